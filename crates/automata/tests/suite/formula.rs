//! Random formulas, with their meaning in integers and as automata.

use fastrand::Rng;
use grundy_automata::{Automaton, Base, Context, Relation, Track};

use crate::linear;

/// The track of each variable: three free ones, then those of nested quantifiers in between.
pub const TRACKS: [Track; 5] = [70, 3, u32::MAX, 0, 900];
pub const FREE: &[Track] = TRACKS.split_at(3).0;

#[derive(Debug)]
pub enum Formula {
    Linear(Vec<(usize, i64)>, Relation, i64),
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Or(Box<[Formula; 2]>),
    Iff(Box<[Formula; 2]>),
    Minus(Box<[Formula; 2]>),
    /// `variable` ranges up to twice `bound` plus 9, so it often has the most digits.
    Exists {
        variable: usize,
        bound: usize,
        body: Box<Formula>,
    },
}

impl Formula {
    pub fn random(rng: &mut Rng) -> Self {
        Self::nested(rng, 3, FREE.len())
    }

    fn nested(rng: &mut Rng, depth: u32, scope: usize) -> Self {
        let pair = |rng: &mut Rng| Box::new([(); 2].map(|()| Self::nested(rng, depth - 1, scope)));
        match if depth == 0 { 0 } else { rng.u8(..9) } {
            1 => Self::Not(Box::new(Self::nested(rng, depth - 1, scope))),
            2 => Self::And(pair(rng)),
            3 => Self::Or(pair(rng)),
            4 => Self::Iff(pair(rng)),
            5 => Self::Minus(pair(rng)),
            6.. if scope < TRACKS.len() => Self::Exists {
                variable: scope,
                bound: rng.usize(..FREE.len()),
                body: Box::new(Self::nested(rng, depth - 1, scope + 1)),
            },
            _ => {
                let mut terms = vec![(scope - 1, rng.i64(-2..=2))];
                terms.extend((0..rng.u8(1..=2)).map(|_| (rng.usize(..scope), rng.i64(-1..=1))));
                let relation = if rng.bool() { Relation::Equal } else { Relation::AtMost };
                Self::Linear(terms, relation, rng.i64(-6..=9))
            }
        }
    }

    pub fn holds(&self, [x, y, z]: [u64; 3]) -> bool {
        self.holds_at([x as i64, y as i64, z as i64, 0, 0])
    }

    fn holds_at(&self, mut values: [i64; 5]) -> bool {
        match self {
            Self::Linear(terms, relation, constant) => {
                let sum: i64 = terms.iter().map(|&(at, weight)| values[at] * weight).sum();
                if *relation == Relation::Equal { sum == *constant } else { sum <= *constant }
            }
            Self::Not(a) => !a.holds_at(values),
            Self::And(p) => p[0].holds_at(values) && p[1].holds_at(values),
            Self::Or(p) => p[0].holds_at(values) || p[1].holds_at(values),
            Self::Iff(p) => p[0].holds_at(values) == p[1].holds_at(values),
            Self::Minus(p) => p[0].holds_at(values) && !p[1].holds_at(values),
            Self::Exists { variable, bound, body } => (0..=2 * values[*bound] + 9).any(|value| {
                values[*variable] = value;
                body.holds_at(values)
            }),
        }
    }

    /// The automaton with each variable on the track that `tracks` gives.
    pub fn build_on(&self, context: &mut Context, tracks: &[Track; 5]) -> Automaton {
        match self {
            Self::Linear(terms, relation, constant) => {
                let terms: Vec<_> =
                    terms.iter().map(|&(at, weight)| (tracks[at], weight)).collect();
                Ok(linear(context, &terms, *relation, *constant))
            }
            Self::Not(a) => {
                let a = a.build_on(context, tracks);
                context.not(&a)
            }
            Self::And(p) | Self::Or(p) | Self::Iff(p) | Self::Minus(p) => {
                let (a, b) = (p[0].build_on(context, tracks), p[1].build_on(context, tracks));
                match self {
                    Self::And(_) => context.and(&a, &b),
                    Self::Or(_) => context.or(&a, &b),
                    Self::Iff(_) => context.iff(&a, &b),
                    _ => context.minus(&a, &b),
                }
            }
            Self::Exists { variable, bound, body } => {
                let terms = [(tracks[*variable], 1), (tracks[*bound], -2)];
                let range = linear(context, &terms, Relation::AtMost, 9);
                let body = body.build_on(context, tracks);
                let both = context.and(&range, &body).unwrap();
                context.exists(&both, &[tracks[*variable]])
            }
        }
        .unwrap()
    }

    pub fn build(&self, context: &mut Context) -> Automaton {
        self.build_on(context, &TRACKS)
    }
}

/// Runs `test` on `count` formulas in every numeration.
pub fn for_each(
    seed: u64,
    count: usize,
    test: impl Fn(&mut Context, &mut Rng, &Formula, Automaton),
) {
    let mut rng = Rng::with_seed(seed);
    for mut context in crate::contexts() {
        let is_costly =
            matches!(context.numeration().base, Base::Ostrowski(_) | Base::Chebyshev(_));
        for _ in 0..if is_costly { count / 6 } else { count } {
            let formula = Formula::random(&mut rng);
            println!("{:?} {formula:?}", context.numeration());
            let automaton = formula.build(&mut context);
            test(&mut context, &mut rng, &formula, automaton);
        }
    }
}
