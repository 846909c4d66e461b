//! A family in which a parameter is a divisor, as a game whose coordinates are quotients and
//! remainders.
//!
//! Only the names of the positions change. Wherever the rules have `x` they get `q * m + r`, and
//! where a move gives `x` the value `e`, it gives `e // m` and `e % m` to `q` and `r`. A group would
//! have to move its pairs together, so the new game has none: every arrangement is a position.

use grundy_base::{Budget, Error, Int, Result};

use crate::{Binary, Case, Claim, Clause, Compare, Divided, Evaluator, Expr, Group, Legal};
use crate::{List, Move, Part, Piece, Rules, Term};

/// All arrangements of all moves become cases, of which there may be this many.
const MAX_CASES: usize = 720;

/// The new rules, and the claims that they cannot state. Each divisor has the name of a coordinate
/// or of the piles.
pub(crate) fn divide(
    whole: &Rules,
    divisors: &[(String, Expr)],
) -> Result<(Rules, Vec<(String, Error)>)> {
    let mut rules =
        Rules { groups: Vec::new(), partition: None, decreasing: None, ..whole.clone() };
    for (name, divisor) in divisors {
        let is_foreign = |term: &Term| match term {
            Term::Coord(k) => {
                *k >= whole.varying || divisors.iter().any(|own| own.0 == whole.coordinates[*k])
            }
            _ => term.is_about_play() || term.list().is_some(),
        };
        let (span, place) = (divisor.span(), whole.coordinates.iter().position(|own| own == name));
        let remainder = place.filter(|&k| rules.divided.iter().all(|own| own.remainder != k));
        if divisor.contains(is_foreign) {
            return Err(
                Error::input("a divisor is made of parameters that are not divided").at(span)
            );
        }
        match (&mut rules.piles, remainder) {
            (Some(piles), _) if piles.name == *name && piles.divisor.is_none() => {
                piles.divisor = Some(divisor.clone());
            }
            (_, Some(remainder)) => {
                let (quotient, by) = (rules.dimension(), span.source.text.trim());
                let by = if by.chars().all(char::is_alphanumeric) {
                    by.to_owned()
                } else {
                    format!("({by})")
                };
                rules.coordinates[remainder] = format!("({name} % {by})");
                rules.coordinates.push(format!("({name} // {by})"));
                rules.divided.push(Divided { remainder, quotient, divisor: divisor.clone() });
            }
            _ => {
                return Err(Error::input(format!(
                    "`{name}` is no coordinate, or is divided twice"
                )));
            }
        }
    }

    // A member whose divisor is not positive would lose its positions, so that is an error. It is
    // looked for only once the conditions on the parameters alone have been met.
    let is_about_parameters = |legal: &&Legal| {
        !legal.condition.contains(|term| match term {
            Term::Coord(k) => {
                *k >= whole.varying || rules.divided.iter().any(|own| own.remainder == *k)
            }
            _ => whole.piles.as_ref().is_some_and(|piles| *term == Term::Var(piles.var)),
        })
    };
    let early = whole.legal.iter().take_while(is_about_parameters).count();
    let division = Division::of(whole, &rules.divided);
    let positive = divisors.iter().map(|(_, divisor)| {
        let [zero, one] = [0, 1].map(|number| Expr::constant(number, divisor.span()));
        let refusal = Expr::undefined("this divisor is not positive", divisor.span());
        divisor.compare(Compare::Greater, &zero).choose(&one, &refusal)
    });
    let below = rules.divided.iter().map(|Divided { remainder, divisor, .. }| {
        Expr::coordinate(*remainder, divisor.span()).compare(Compare::Less, divisor)
    });
    let legal = positive.chain(below).map(Ok);
    let distinct =
        whole.groups.iter().filter(|group| group.distinct).map(|group| Ok(division.differ(group)));
    let own = |legal: &Legal| division.statement(&legal.condition);
    let (early, late) = whole.legal.split_at(early);
    let legal = early.iter().map(own).chain(legal).chain(distinct).chain(late.iter().map(own));
    let legal = legal.map(|condition: Result<Expr>| {
        condition.map(|condition| Legal { span: condition.span().clone(), condition })
    });
    let legal = legal.collect::<Result<_>>()?;

    if let Some(piles) = &mut rules.piles {
        piles.length = division.statement(&piles.length)?;
    }
    let moves = whole.moves.iter().map(|family| division.family(family)).collect::<Result<_>>()?;
    let (mut claims, mut unstated) = (Vec::new(), Vec::new());
    for Claim { name, condition } in &whole.claims {
        match division.statement(condition) {
            Ok(condition) => claims.push(Claim { name: name.clone(), condition }),
            Err(error) => unstated.push((name.clone(), error)),
        }
    }
    Ok((Rules { legal, moves, claims, ..rules }, unstated))
}

#[derive(Clone, Copy)]
pub(crate) struct Division<'a> {
    whole: &'a Rules,
    divided: &'a [Divided],
}

impl<'a> Division<'a> {
    pub fn of(whole: &'a Rules, divided: &'a [Divided]) -> Self {
        Self { whole, divided }
    }

    /// An expression about the ascending form, for any arrangement of the new coordinates.
    pub fn statement(self, expr: &Expr) -> Result<Expr> {
        let mut tuple = self.tuple(expr);
        for Group { members, span, .. } in self.whole.groups_ordered_by(expr) {
            let sorted =
                List(vec![Piece::Sorted(List::of(members.iter().map(|&k| tuple[k].clone())))]);
            for (rank, &k) in members.iter().enumerate() {
                let term = Term::Index(sorted.clone(), Expr::constant(rank, span));
                tuple[k] = Expr::new(term, span.clone());
            }
        }
        self.at(expr, &tuple)
    }

    /// The old coordinates in terms of the new.
    fn tuple(self, place: &Expr) -> Vec<Expr> {
        let coordinate = |k| Expr::coordinate(k, place.span());
        let mut tuple = Vec::from_iter((0..self.whole.dimension()).map(coordinate));
        for Divided { remainder, quotient, divisor } in self.divided {
            let multiple = coordinate(*quotient).binary(Binary::Mul, divisor);
            tuple[*remainder] = multiple.binary(Binary::Add, &coordinate(*remainder));
        }
        tuple
    }

    /// `expr`, with `tuple` in place of its coordinates.
    fn at(self, expr: &Expr, tuple: &[Expr]) -> Result<Expr> {
        let inner = expr.with_children(&mut |child| self.at(child, tuple))?;
        let term = match inner.term() {
            Term::Coord(k) => tuple[*k].term().clone(),
            Term::GrundyAt(other) => Term::GrundyAt(self.split(other)),
            term if term.needs_more_than_values() => {
                let reason =
                    "with a parameter as a divisor, a claim can speak of no more than `grundy`";
                return Err(Error::limit(reason).at(expr.span()));
            }
            _ => return Ok(inner),
        };
        Ok(Expr::new(term, expr.span().clone()))
    }

    /// The new coordinates for these values of the old.
    fn split(self, values: &[Expr]) -> Vec<Expr> {
        let (mut tuple, unchanged) = (values.to_vec(), self.tuple(&values[0]));
        for &Divided { remainder, quotient, ref divisor } in self.divided {
            let value = &values[remainder];
            let [high, low] = match *value == unchanged[remainder] {
                true => [quotient, remainder].map(|k| Expr::coordinate(k, value.span())),
                false => [Binary::Div, Binary::Mod].map(|op| value.binary(op, divisor)),
            };
            tuple[remainder] = low;
            tuple.push(high);
        }
        tuple
    }

    fn differ(self, Group { members, span, .. }: &Group) -> Expr {
        let tuple = &self.tuple(&Expr::constant(0, span));
        let with_earlier = |(rank, &k): (usize, &usize)| {
            members[..rank]
                .iter()
                .map(move |&other| tuple[other].compare(Compare::NotEqual, &tuple[k]))
        };
        Expr::all(members.iter().enumerate().flat_map(with_earlier), span)
    }

    fn family(self, family: &Move) -> Result<Move> {
        let (own, mut cases) = (self.tuple(&Expr::constant(0, &family.span)), Vec::new());
        let places = Vec::from_iter(0..own.len());
        for case in &family.cases {
            self.whole.for_each_arrangement(case, &places, &mut |sources| {
                if cases.len() == MAX_CASES {
                    let reason =
                        format!("this move applies in more than {MAX_CASES} different ways");
                    return Err(Error::limit(reason).at(&family.span));
                }
                let arranged = Vec::from_iter(sources.iter().map(|&k| own[k].clone()));
                let new = &mut |expr: &Expr| self.at(expr, &arranged);
                let mut parts = Vec::new();
                for Part { clauses, coordinates, piles } in &case.parts {
                    let mut values = own.clone();
                    for (&source, value) in sources.iter().zip(coordinates) {
                        values[source] = new(value)?;
                    }
                    let piles = piles.iter().map(|[index, size]| Ok([new(index)?, new(size)?]));
                    let piles = piles.collect::<Result<_>>()?;
                    let clauses = Clause::with_exprs(clauses, new)?;
                    parts.push(Part { clauses, coordinates: self.split(&values), piles });
                }
                cases.push(Case::new(Clause::with_exprs(&case.clauses, new)?, parts, &[]));
                Ok(true)
            })?;
        }
        Ok(Move { cases, ..family.clone() })
    }
}

impl Rules {
    /// A position of divided rules, with each quotient and remainder put together again.
    pub fn multiplied_out(&self, position: &[Int]) -> Vec<Int> {
        let mut whole = position[..self.dimension() - self.divided.len()].to_vec();
        for Divided { remainder, quotient, divisor } in &self.divided {
            let divisor = Evaluator::new(position, &Budget::default()).number(divisor);
            whole[*remainder] += divisor.unwrap_or_default() * &position[*quotient];
        }
        whole
    }
}
