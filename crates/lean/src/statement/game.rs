//! A game in Lean's terms.

use std::rc::Rc;

use grundy_base::{Error, Result};
use grundy_language::{Case, Claim, Compare, Expr, Group, Rules};

use super::names::Names;
use super::translate::{Binding, Translator, uncovered};
use crate::term::{Def, Function, Head, Sort, Term};

/// A formula that depends on the order of a group is written out for so many arrangements at most.
const MOST_ARRANGEMENTS: usize = 120;

#[derive(Clone)]
pub struct Game {
    pub parameters: Vec<Term>,
    pub coordinates: Vec<Term>,
    /// Pairs of coordinates that may change places. They generate all arrangements.
    pub swaps: Vec<[usize; 2]>,
    /// Of the parameters and the coordinates. `Legal` is its body.
    pub legal: Rc<Def>,
    pub moves: Vec<Constructor>,
    /// Whether a move may leave other than one position.
    pub splits: bool,
    pub is_misere: bool,
}

/// One case of a move.
#[derive(Clone)]
pub struct Constructor {
    pub name: String,
    /// The move as the file has it, if this is its first case.
    pub source: Option<String>,
    /// Of any number of piles: those that it names, and then the list of the rest.
    pub piles: Vec<Term>,
    pub vars: Vec<Term>,
    /// For each variable, the number that it stays below, if it ranges.
    pub ends: Vec<Option<Term>>,
    pub conditions: Vec<Term>,
    pub parts: Vec<Vec<Term>>,
    /// The arrangements that it tells apart. Each has the coordinate that comes to each place.
    pub arrangements: Vec<Vec<usize>>,
}

impl Translator<'_> {
    pub fn game(&mut self) -> Result<Game> {
        let rules = self.file.rules();
        if let Some(piles) = rules.piles.as_ref().filter(|piles| !piles.is_unordered) {
            return Err(uncovered("any number of piles that are not `unordered`").at(&piles.span));
        }
        let (mut moves, mut names) = (Vec::new(), Names::default());
        for family in &rules.moves {
            for (k, case) in family.cases.iter().enumerate() {
                let name = if family.cases.len() == 1 {
                    family.name.clone()
                } else {
                    format!("{}_{}", family.name, k + 1)
                };
                let own = self
                    .apart(|this| match rules.piles {
                        Some(_) => this.move_on_piles(case),
                        None => this.constructor(case),
                    })
                    .map_err(|error| error.at(&family.span))?;
                let source = (k == 0).then(|| family.span.text().to_owned());
                moves.push(Constructor { name: names.fresh(&name, |_| true), source, ..own });
            }
        }
        let pairs = rules.groups.iter().flat_map(|group| group.members.windows(2));
        let (parameters, coordinates) = self.coordinates.split_at(rules.varying);
        Ok(Game {
            parameters: parameters.to_vec(),
            coordinates: coordinates.to_vec(),
            swaps: pairs.map(|pair| [pair[0] - rules.varying, pair[1] - rules.varying]).collect(),
            legal: self.legal()?,
            moves,
            splits: rules.splitting_move().is_some(),
            is_misere: rules.is_misere(),
        })
    }

    pub(super) fn constructor(&mut self, case: &Case) -> Result<Constructor> {
        let rules = self.file.rules();
        let (Binding { vars, ends, mut conditions }, mut parts) =
            (self.clauses(&case.clauses)?, Vec::new());
        for part in &case.parts {
            if !part.clauses.is_empty() {
                return Err(uncovered("a move that leaves a varying number of positions"));
            }
            let mut coordinates = Vec::new();
            for coordinate in &part.coordinates[rules.varying..] {
                let (value, condition) = self.natural(coordinate)?;
                condition.iter().for_each(|condition| self.assume(condition));
                conditions.extend(condition);
                coordinates.push(value);
            }
            parts.push(coordinates);
        }
        let arrangements = arrangements(rules, case)?;
        Ok(Constructor {
            name: String::new(),
            source: None,
            piles: Vec::new(),
            vars,
            ends,
            conditions,
            parts,
            arrangements,
        })
    }

    fn legal(&mut self) -> Result<Rc<Def>> {
        let (rules, all) = (self.file.rules(), self.coordinates.clone());
        let mut conditions = Vec::new();
        for Group { members, .. } in rules.groups.iter().filter(|group| group.distinct) {
            for (k, &a) in members.iter().enumerate() {
                conditions.extend(
                    members[k + 1..].iter().map(|&b| all[a].compare(Compare::NotEqual, &all[b])),
                );
            }
        }
        let Some(first) = rules.legal.first() else {
            return Ok(Def::new("Legal", &all, Term::all(conditions)));
        };
        if rules.piles.is_some() {
            let each = rules.legal.iter().map(|own| self.condition(&own.condition));
            conditions = each.collect::<Result<_>>()?;
            conditions.retain(|own| *own != Term::truth(true));
            return Ok(Def::new("Legal", &all, Term::all(conditions)));
        }
        let legal = Expr::all(rules.legal.iter().map(|own| own.condition.clone()), &first.span);
        let order = self.order_for(&legal);
        if order.is_empty() {
            conditions.push(self.condition(&legal)?);
            return Ok(Def::new("Legal", &all, Term::all(conditions)));
        }
        let in_order = Def::new(
            "LegalInOrder",
            &all,
            Term::all(order.into_iter().chain([self.condition(&legal)?])),
        );
        self.defs.push((String::new(), in_order.clone()));
        let singly = rules
            .groups_ordered_by(&legal)
            .into_iter()
            .flat_map(|group| &group.members)
            .map(|&k| vec![k]);
        let apart = Case { clauses: Vec::new(), parts: Vec::new(), classes: singly.collect() };
        let arranged = |sources: Vec<usize>| {
            let own = sources.into_iter().map(|k| all[k + rules.varying].clone());
            in_order.call(&Vec::from_iter(all[..rules.varying].iter().cloned().chain(own)))
        };
        conditions.push(Term::any(arrangements(rules, &apart)?.into_iter().map(arranged)));
        Ok(Def::new("Legal", &all, Term::all(conditions)))
    }

    /// The conditions that the groups ascend whose order an expression may rely on.
    fn order_for(&self, expr: &Expr) -> Vec<Term> {
        let groups = self.file.rules().groups_ordered_by(expr);
        let pairs = groups.into_iter().flat_map(|group| group.members.windows(2));
        pairs
            .map(|pair| {
                self.coordinates[pair[0]].compare(Compare::LessEq, &self.coordinates[pair[1]])
            })
            .collect()
    }

    /// The order that a claim is read in, and what it says.
    pub fn claim(&mut self, claim: &Claim) -> Result<(Vec<Term>, Term)> {
        let order = self.order_for(&claim.condition);
        self.apart(|this| {
            order.iter().for_each(|condition| this.assume(condition));
            Ok((order, this.condition(&claim.condition)?))
        })
    }

    /// A natural number that is read on the ascending form of a position, for any arrangement.
    pub fn symmetric(&mut self, expr: &Expr) -> Result<Term> {
        let (term, mut sorted) = (self.natural(expr)?.0, self.coordinates.clone());
        for Group { members, .. } in self.file.rules().groups_ordered_by(expr) {
            if members.len() > 4 {
                return Err(uncovered(
                    "a measure that depends on the order of over four coordinates",
                ));
            }
            for end in 1..members.len() {
                for pair in members[..=end].windows(2).rev() {
                    let (a, b) = (sorted[pair[0]].clone(), sorted[pair[1]].clone());
                    [sorted[pair[0]], sorted[pair[1]]] =
                        [Function::Min, Function::Max].map(|own| a.with(Head::Function(own), &b));
                }
            }
        }
        Ok(term.unfolded().substituted(&self.coordinates, &sorted))
    }
}

fn arrangements(rules: &Rules, case: &Case) -> Result<Vec<Vec<usize>>> {
    let mut all = Vec::new();
    rules.for_each_arrangement(case, &Vec::from_iter(0..rules.dimension()), &mut |sources| {
        all.push(sources[rules.varying..].iter().map(|k| k - rules.varying).collect());
        match all.len() > MOST_ARRANGEMENTS {
            true => Err(Error::too_large(format!(
                "the export to Lean writes out at most {MOST_ARRANGEMENTS} arrangements of a position"
            ))),
            false => Ok(true),
        }
    })?;
    Ok(all)
}

impl Game {
    /// The list of any number of piles, which is the last coordinate.
    pub fn piles(&self) -> Option<&Term> {
        self.coordinates.last().filter(|last| last.sort() == Sort::List)
    }

    /// Whether a position has other arrangements.
    pub fn is_unordered(&self) -> bool {
        !self.swaps.is_empty() || self.piles().is_some()
    }

    /// The same game with these terms for its parameters and its coordinates, and no definitions.
    pub fn instance(&self, parameters: &[Term], coordinates: &[Term]) -> Self {
        let (old, new) = (
            [&self.parameters[..], &self.coordinates].concat(),
            [parameters, coordinates].concat(),
        );
        let constructor = |own: &Constructor| {
            let vars =
                Vec::from_iter((0..own.vars.len()).map(|k| Term::var(&format!("u{k}"), Sort::Nat)));
            let (old, new) = ([&old[..], &own.vars].concat(), [&new[..], &vars].concat());
            let one = |term: &Term| term.unfolded().substituted(&old, &new).unfolded();
            let each = |terms: &Vec<Term>| Vec::from_iter(terms.iter().map(one));
            let ends = own.ends.iter().map(|end| end.as_ref().map(one)).collect();
            Constructor {
                conditions: each(&own.conditions),
                parts: own.parts.iter().map(each).collect(),
                vars,
                ends,
                ..own.clone()
            }
        };
        Self {
            parameters: parameters.to_vec(),
            coordinates: coordinates.to_vec(),
            legal: Def::new("Legal", coordinates, self.legal.call(&new).unfolded()),
            moves: self.moves.iter().map(constructor).collect(),
            ..self.clone()
        }
    }
}
