//! Linear equations and inequalities.
//!
//! The constant is read like one more track whose digits are known, so states hold only small
//! numbers however long it is.

use dashu_int::ops::{DivEuclid, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::automaton::{ascending, first_tracks};
use crate::diagram::Graph;
use crate::{Automaton, Base, Context, Exhausted, Order, Result, Track};

/// How a sum compares with a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Relation {
    Equal,
    AtMost,
}

impl Relation {
    /// Whether it holds when the sum exceeds the constant by `excess`.
    fn holds(self, excess: i64) -> bool {
        excess == 0 || (self == Relation::AtMost && excess < 0)
    }
}

/// The number of states grows with the coefficients, so larger ones would not fit into memory. With
/// at most 4,096 terms and 256 digits, this also keeps the states' arithmetic within 64 bits.
const MAX_COEFFICIENT: u64 = 1 << 36;

impl Context<'_> {
    /// The tuples whose sum of `terms`, each a track with its coefficient, is in `relation` to
    /// `constant`. Tracks may repeat.
    pub fn linear(
        &mut self,
        terms: &[(Track, IBig)],
        relation: Relation,
        constant: &IBig,
    ) -> Result<Automaton> {
        self.begin(&[])?;
        let mut tracks = ascending(terms.iter().map(|term| term.0));
        let mut coefficients = vec![IBig::ZERO; tracks.len()];
        for (track, coefficient) in terms {
            coefficients[tracks.partition_point(|other| other < track)] += coefficient;
        }
        let mut used = coefficients.iter().map(|coefficient| !coefficient.is_zero());
        tracks.retain(|_| used.next() == Some(true));
        coefficients.retain(|coefficient| !coefficient.is_zero());
        if tracks.is_empty() {
            let holds =
                constant.is_zero() || (relation == Relation::AtMost && *constant > IBig::ZERO);
            return Ok(self.constant(holds));
        }
        self.levels(tracks.len())?;

        let divisor =
            coefficients.iter().fold(UBig::ZERO, |gcd, next| gcd.gcd(next.unsigned_abs()));
        let divisor = IBig::from(divisor);
        if relation == Relation::Equal && !(constant % &divisor).is_zero() {
            return Ok(self.constant(false));
        }
        let weight = |coefficient: &IBig| {
            let weight = i64::try_from(coefficient / &divisor).ok();
            weight
                .filter(|weight| weight.unsigned_abs() <= MAX_COEFFICIENT)
                .ok_or(Exhausted::Memory)
        };
        let weights = coefficients.iter().map(weight).collect::<Result<Vec<i64>>>()?;
        let constant = constant.div_euclid(&divisor);
        let equation = Equation {
            base: self.numeration.base,
            relation,
            constant_weight: if constant < IBig::ZERO {
                1
            } else {
                -i64::from(!constant.is_zero())
            },
            digits: self.numeration.base.digits(&constant.unsigned_abs()),
            weights,
        };
        let graph = match (self.numeration.order, self.numeration.base.radix()) {
            (Order::MostFirst, _) => self.most_first(&equation)?,
            (Order::LeastFirst, Some(radix)) => self.least_first(&equation, radix.into())?,
            (Order::LeastFirst, None) => {
                let automaton = self.least_first_by_reversal(equation)?;
                return self.place_on(&automaton, &tracks);
            }
        };
        let automaton = self.minimise(graph, &tracks)?;
        self.settle(automaton)
    }

    /// A state is a place in the constant and the carry into it. Carries round up, which keeps the
    /// truth of "at most zero".
    fn least_first(&mut self, equation: &Equation, radix: i64) -> Result<Graph> {
        let Equation { relation, constant_weight, ref digits, ref weights, .. } = *equation;
        // What is left of the constant from each place on, or a number beyond every carry.
        let mut rest = vec![0_i64; digits.len() + 1];
        for (place, &digit) in digits.iter().enumerate().rev() {
            rest[place] = (rest[place + 1] * radix + i64::from(digit)).min(1 << 52);
        }
        let step = |state: &Option<(usize, i64)>, sum| {
            let (place, carry) = (*state)?;
            let total: i64 = carry + sum + equation.constant_term(place);
            let possible = relation == Relation::AtMost || total % radix == 0;
            possible.then(|| (digits.len().min(place + 1), -(-total).div_euclid(radix)))
        };
        self.explore(weights, Some((0, 0)), step, |state| {
            state
                .is_some_and(|(place, carry)| relation.holds(carry + constant_weight * rest[place]))
        })
    }

    /// The automaton does not know how many digits are still to come, and so not which digit of the
    /// constant it is at. A state therefore holds the excess for each number of digits to come (the
    /// last entry stands for all larger numbers too). All but a few of these are decided, so they
    /// are kept as runs: an excess, and the first number of digits for which it stands.
    fn most_first(&mut self, equation: &Equation) -> Result<Graph> {
        let length = equation.digits.len();
        let reach = equation.reach();
        let advance = |excess, sum, place| {
            equation.advance(excess, sum + equation.constant_term(place), reach)
        };
        let push = |runs: &mut Vec<(usize, Excess)>, first, excess: Excess| {
            if excess.is_open() || runs.last().is_none_or(|run| run.1 != excess) {
                runs.push((first, excess));
            }
        };
        let mut before = vec![Excess::Open(0, 0); length + 1];
        for place in (0..length).rev() {
            before[place] = advance(before[place + 1], 0, place);
        }
        let mut start = Vec::new();
        before.into_iter().enumerate().for_each(|(first, excess)| push(&mut start, first, excess));

        let step = |runs: &Vec<(usize, Excess)>, sum| {
            let mut next = Vec::with_capacity(runs.len() + 1);
            for (at, &(first, excess)) in runs.iter().enumerate() {
                let end = runs.get(at + 1).map_or(length + 1, |run| run.0);
                if end > 1 {
                    let place = first.saturating_sub(1);
                    push(&mut next, place, advance(excess, sum, place));
                }
                if end > length {
                    push(&mut next, length, advance(excess, sum, length));
                }
            }
            next
        };
        self.explore(&equation.weights, start, step, |runs| match runs[0].1 {
            Excess::Open(u, v) => equation.relation.holds(equation.base.last_sums(u, v)[0]),
            Excess::Decided(holds) => holds,
        })
    }

    /// Without a radix, carries run both ways. What is reversed is the relation with the
    /// constant as a variable, whose size does not depend on the constant. On the tracks 0, 1, ...
    fn least_first_by_reversal(&mut self, mut equation: Equation) -> Result<Automaton> {
        let digits = std::mem::take(&mut equation.digits);
        let extra = equation.weights.len() as Track;
        if !digits.is_empty() {
            equation.weights.push(std::mem::take(&mut equation.constant_weight));
        }
        let graph = self.most_first(&equation)?;
        let automaton = self.minimise(graph, &first_tracks(equation.weights.len()))?;
        let automaton = self.turn(automaton)?;
        if digits.is_empty() {
            return Ok(automaton);
        }
        let constant = self.finite_set(&[extra], digits.len(), vec![digits])?;
        let both = self.and(&automaton, &constant)?;
        self.exists(&both, &[extra])
    }
}

/// The weighted sum of the tracks and of the constant's absolute value, compared with zero.
struct Equation {
    base: Base,
    relation: Relation,
    weights: Vec<i64>,
    constant_weight: i64,
    digits: Vec<u8>,
}

/// The weighted sum of the leading digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Excess {
    /// With `i` digits to come it is `u w(i) + v w(i - 1)`, where `w` gives the weight of a place.
    Open(i64, i64),
    /// So far from zero that it settles whether the relation holds.
    Decided(bool),
}

impl Excess {
    fn is_open(self) -> bool {
        matches!(self, Excess::Open(..))
    }
}

impl Equation {
    fn constant_term(&self, place: usize) -> i64 {
        self.digits.get(place).map_or(0, |&digit| self.constant_weight * i64::from(digit))
    }

    /// The sums of the negative and of the positive weights. The last `i` digits add between these
    /// multiples of `w(i)`.
    fn reach(&self) -> (i64, i64) {
        let weights = self.weights.iter().chain([&self.constant_weight]);
        weights.fold((0, 0), |(low, high), &weight| (low + weight.min(0), high + weight.max(0)))
    }

    fn advance(&self, excess: Excess, sum: i64, (low, high): (i64, i64)) -> Excess {
        let Excess::Open(u, v) = excess else { return excess };
        let (u, v) = self.base.carry_down(u, v);
        let u = u + sum;
        let sums = |u| self.base.last_sums(u, v);
        if sums(u + low).iter().all(|&value| value > 0) {
            Excess::Decided(false)
        } else if sums(u + high).iter().all(|&value| value < 0) {
            Excess::Decided(self.relation == Relation::AtMost)
        } else {
            Excess::Open(u, v)
        }
    }
}
