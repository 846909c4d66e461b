//! Printed terms mean in the rule language what they mean here, and are simplified.

use std::sync::Arc;

use fastrand::Rng;
use grundy_base::{Budget, Crew, Int};
use grundy_language::{Evaluator, RuleFile};
use grundy_tables::{Range, Settings, table};

use crate::context::Context;
use crate::grammar::Grammar;
use crate::lanes::{Lanes, UNDEFINED};
use crate::print::Printer;
use crate::rows::Rows;
use crate::sequence::Sequence;
use crate::simplify::simplify;
use crate::slope::{PHI, Slope};
use crate::term::*;
use crate::{Effort, Problem, Target};

struct Maker {
    random: Rng,
    grammar: Grammar,
    dimension: usize,
}

impl Maker {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn number(&mut self, depth: u32) -> Term {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.u8(..4) {
                0 => constant(self.random.i32(-3..6)),
                1 => self.grammar.leaves[self.random.usize(..self.grammar.leaves.len())].1.clone(),
                _ => coordinate(self.random.usize(..self.dimension)),
            };
        };
        let (a, b, k) = (self.number(depth), self.number(depth), self.random.i32(-3..4));
        match self.random.u8(..11) {
            0 => by(self.pick(&[Op::Div, Op::Mod]), &a, k + 4),
            1 => by(self.pick(&[Op::Add, Op::Mul]), &a, k),
            2 => unary(self.pick(&[Unary::Abs, Unary::V2, Unary::BitLength, Unary::Popcount]), &a),
            3 => unary(Unary::TwoToThe, &by(Op::Mod, &a, 4)),
            4 => choice(&self.condition(depth), &a, &b),
            5 => Arc::new(Node::Index(vec![3, -1, 4], by(Op::Mod, &a, 4))),
            6 => combination(&[(k, a), (-1, b)], self.random.i32(-1..2)),
            7 => self.condition(depth),
            8 => {
                let other = Slope { whole: k, factor: self.pick(&[-1, 1, 2]), root: 13, over: 3 };
                Arc::new(Node::Floor(self.pick(&[PHI, other, Slope { over: 1, ..other }]), a))
            }
            _ => {
                use Op::*;
                binary(self.pick(&[Add, Sub, Xor, BitAnd, BitOr, Min, Max]), &a, &b)
            }
        }
    }

    /// The search puts no count inside a loop.
    fn count(&mut self) -> Term {
        let (family, size) = (self.pick(&self.grammar.families.clone()), self.random.usize(1..=2));
        let [first, last] = [0, size - 1].map(|place| coordinate(family.members[place]));
        let form = combination(&[(2, first), (-1, last)], 0);
        Arc::new(Node::Count(family, size, by(Op::Less, &form, self.random.i32(1..8))))
    }

    fn condition(&mut self, depth: u32) -> Term {
        use Op::*;
        let op = self.pick(&[Equal, NotEqual, Less, AtMost, Greater, AtLeast]);
        let (a, b) = (self.number(depth), self.number(depth));
        match self.random.u8(..if depth == 0 { 3 } else { 6 }) {
            0 => binary(op, &a, &b),
            1 => by(op, &a, self.random.i32(-1..3)),
            2 => among(&a, &[-1, 2, 3], self.random.bool()),
            3 => negation(&self.condition(depth - 1)),
            _ => binary(
                self.pick(&[And, Or]),
                &self.condition(depth - 1),
                &self.condition(depth - 1),
            ),
        }
    }
}

fn read(text: &str) -> RuleFile {
    RuleFile::parse("test", text.as_bytes(), &[]).unwrap()
}

#[test]
fn printed_terms_have_the_same_values() {
    let (mut defined, mut undefined, budget) = (0, 0, Budget::default());
    for rules in ["position p[4]", "position x, y, z\ndistinct x, y", "position i, pile[3]"] {
        let file = read(rules);
        let (printer, dimension) = (Printer::new(&file), file.rules().dimension());
        let grammar = Grammar::new(file.rules(), true, &[], &[]);
        let ring = grammar.families.iter().find(|family| family.members.len() == dimension);
        let ring = ring.filter(|family| family.array.is_some()).cloned();
        let mut maker = Maker { random: Rng::with_seed(7), grammar, dimension };
        for round in 0..600 {
            let term = match (round % 4, &ring) {
                (0, Some(ring)) => Arc::new(Node::Rotated(ring.clone(), maker.condition(1))),
                (1, _) => maker.condition(2),
                (2, _) if round % 5 == 0 => maker.count(),
                _ => maker.number(3),
            };
            let text = printer.text(&term).unwrap();
            let expr = if term.is_condition() {
                file.condition("c", &text)
            } else {
                file.number("e", &text)
            };
            let lanes = |_| std::array::from_fn(|_| maker.random.i32(0..12));
            let block: Vec<Lanes> = (0..dimension).map(lanes).collect();
            for (lane, value) in term.at(&block).into_iter().enumerate().take(12) {
                let position = Vec::from_iter(block.iter().map(|lanes| Int::from(lanes[lane])));
                let exact =
                    expr.clone().and_then(|e| Evaluator::new(&position, &budget).number(&e));
                let ours = (value != UNDEFINED).then(|| Int::from(value));
                assert_eq!(exact.clone().ok(), ours, "{text} at {position:?}: {exact:?}");
                *if ours.is_some() { &mut defined } else { &mut undefined } += 1;
            }
        }
    }
    assert!(defined > 10_000 && undefined > 500, "{defined}, {undefined}");
}

#[test]
fn what_cancels_or_makes_no_difference_goes() {
    let (file, budget) = (read("position x, y\nmove x -> u for u < x"), &Budget::default());
    let range = Range::with_cells(file.rules(), 400.0).unwrap();
    let table = &table(file.rules(), &range, None, &Settings::default()).unwrap();
    let (target, effort) = (Target::Value, Effort::Glance);
    let problem = Problem {
        file: &file,
        table,
        target,
        binary: true,
        parameters: &[],
        effort,
        budget,
        crew: &Crew::new(1),
    };
    let mut context = Context::new(&problem, Rows::sample(&problem, 400).unwrap(), &[]);
    context.longest = 100;
    let (x, y) = (coordinate(0), coordinate(1));
    let odd = by(Op::Mod, &y, 2);
    for term in [
        combination(
            &[
                (1, y.clone()),
                (2, x.clone()),
                (1, odd.clone()),
                (-1, x.clone()),
                (-1, y.clone()),
                (-1, odd),
            ],
            0,
        ),
        join(Op::Xor, [&y, &by(Op::Div, &y, 3), &x, &y, &by(Op::Div, &y, 3)].map(Arc::clone))
            .unwrap(),
        choice(&by(Op::Equal, &x, 3), &constant(3), &x),
    ] {
        assert!(context.fits(&term));
        assert_eq!(simplify(&context, term).unwrap(), x);
    }
}

#[test]
fn division_by_a_small_number_is_exact() {
    let mut random = Rng::with_seed(3);
    for (k, bound) in (1..=520).flat_map(|k| [(k, 1 << 20), (k, 1 << 21)]) {
        let mut a: Lanes = std::array::from_fn(|_| random.i32(-bound..bound));
        let top = (bound - 1) / k * k;
        a[..5].copy_from_slice(&[-bound, bound - 1, top, top - 1, -1]);
        let by_k = |op: Op| crate::lanes::binary(op, &a, &[k; _]);
        assert_eq!(by_k(Op::Div), a.map(|a| a.div_euclid(k)));
        assert_eq!(by_k(Op::Mod), a.map(|a| a.rem_euclid(k)));
    }
}

#[test]
fn the_least_period_is_that_of_the_definition() {
    let mut random = Rng::with_seed(5);
    for _ in 0..2000 {
        let cycle = Vec::from_iter((0..random.usize(1..7)).map(|_| random.i32(..).rem_euclid(2)));
        let (length, saltus) = (random.usize(..40), random.i32(0..2));
        let value = |n: usize| cycle[n % cycle.len()] + saltus * (n / cycle.len()) as i32;
        let values =
            Vec::from_iter((0..length).map(|n| value(n) + i32::from(random.u8(..30) == 0)));
        let holds = |&p: &usize| {
            let rise = |n: usize| values[n + p] - values[n];
            ((length / 2).min(length - 2 * p - 2)..length - p)
                .all(|n| rise(n) == rise(length - p - 1))
        };
        let least = (1..=length.saturating_sub(3) / 2).find(holds);
        let found = Sequence { first: 0, values }.period(length);
        assert_eq!(found.map(|period| period.cycle.len()), least);
    }
}

#[test]
fn names_of_the_file_are_avoided() {
    let file = read("param max = 3\nposition p[2] # def sum\ndef q(a) = a");
    let family = Grammar::new(file.rules(), true, &[], &[]).families[0].clone();
    let odd = by(Op::Mod, &Arc::new(Node::Element), 2);
    let text = |op: Op| Printer::new(&file).text(&Node::Fold(op, family.clone(), odd.clone()));
    assert_eq!(text(Op::Add).as_deref(), Some("sum(h % 2 for h in p)"));
    assert_eq!(text(Op::Max), None);
}
