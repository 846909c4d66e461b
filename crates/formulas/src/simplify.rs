//! Makes a formula shorter for as long as it fits the rows. What cancels goes, and so does what
//! never makes a difference.

use std::sync::Arc;

use grundy_base::Result;

use crate::context::Context;
use crate::lanes::{self, Lanes, UNDEFINED, WIDTH};
use crate::term::{
    Node, Op, Term, binary, by, chain, choice, combination, constant, join, like_terms, negation,
    operands, side, step,
};

pub fn simplify(context: &Context, mut term: Term) -> Result<Term> {
    let is_symmetric = context.is_symmetric(&term);
    // A formula that fails mostly does so where an earlier one did.
    let mut telling = Vec::new();
    loop {
        let length = context.printer.length(&term);
        let variants = Parts::of(context, &term).variants(&term);
        let measured = variants.into_iter().map(|new| (context.printer.length(&new), new));
        let mut shorter = Vec::from_iter(measured.filter(|new| new.0 < length));
        shorter.sort_by_key(|new| new.0);
        context.budget.check_time()?;
        let is_as_good = |new: &Term| {
            let rows = &context.rows;
            if is_symmetric && !context.is_symmetric(new)
                || rows.misfits(new, &telling).next().is_some()
            {
                return false;
            }
            let misfit = rows.misfits(new, &rows.order).next();
            telling.extend(misfit);
            misfit.is_none() && context.allows(new)
        };
        match shorter.into_iter().map(|new| new.1).find(is_as_good) {
            Some(new) => term = new,
            None => return Ok(term),
        }
    }
}

/// The numbers that occur in a formula, with their values at a sample.
struct Parts {
    block: Vec<Lanes>,
    numbers: Vec<(Term, Lanes)>,
}

impl Parts {
    fn of(context: &Context, term: &Term) -> Self {
        let (block, mut open) = (context.rows.block(&context.rows.order), vec![term]);
        let mut numbers = vec![(constant(0), [0; WIDTH])];
        while let Some(part) = open.pop() {
            if !part.is_condition() && numbers.iter().all(|(known, _)| known != part) {
                numbers.push((part.clone(), part.at(&block)));
            }
            open.extend(operands(part));
        }
        Self { block, numbers }
    }

    /// The term with one part replaced by something that might do as well.
    fn variants(&self, term: &Term) -> Vec<Term> {
        let mut all = replacements(term);
        if !term.is_condition() {
            all.extend(self.in_other_parts(term));
        }
        for (place, operand) in operands(term).into_iter().enumerate() {
            let new = self.variants(operand).into_iter();
            all.extend(new.map(|new| with_operand(term, place, new)));
        }
        all
    }

    /// The term as another part and a constant, or with what its cases share in front.
    fn in_other_parts(&self, term: &Term) -> Vec<Term> {
        let mut all = Vec::new();
        for (part, values) in self.numbers.iter().filter(|(part, _)| !part.is_place()) {
            let rest = |op: Op| self.without(term, op, values);
            all.extend(rest(Op::Sub).map(|rest| step(Op::Add, part, &rest)));
            all.extend(rest(Op::Add).map(|rest| binary(Op::Sub, &rest, part)));
            if matches!(**term, Node::If(..)) {
                all.extend(rest(Op::Xor).map(|rest| binary(Op::Xor, part, &rest)));
            }
        }
        all
    }

    /// `term op values`, if that is constant in each case.
    fn without(&self, term: &Term, op: Op, values: &Lanes) -> Option<Term> {
        if let Node::If(condition, a, b) = &**term {
            let [a, b] = [a, b].map(|case| self.without(case, op, values));
            return Some(choice(condition, &a?, &b?));
        }
        let rest = lanes::binary(op, &term.at(&self.block), values);
        (rest[0] != UNDEFINED && rest == [rest[0]; WIDTH]).then(|| constant(rest[0]))
    }
}

fn replacements(term: &Term) -> Vec<Term> {
    let near = operands(term).into_iter().flat_map(|a| [a].into_iter().chain(operands(a)));
    let mut all = Vec::from_iter(near.cloned());
    match &**term {
        Node::Binary(Op::Add | Op::Sub, ..) => {
            let (parts, offset) = like_terms(&[(1, term)]);
            all.extend([combination(&parts, offset), constant(0)]);
        }
        Node::Binary(Op::Xor, ..) => {
            let items = chain(Op::Xor, term);
            let is_odd = |item: &Term| items.iter().filter(|other| *other == item).count() % 2 == 1;
            let kept =
                items.iter().enumerate().filter(|&(k, a)| is_odd(a) && !items[..k].contains(a));
            all.push(join(Op::Xor, kept.map(|(_, item)| item.clone())).unwrap_or(constant(0)));
        }
        Node::Binary(op, a, b) if op.is_comparison() => {
            let (parts, offset) = like_terms(&[(1, a), (-1, b)]);
            all.push(binary(*op, &side(&parts, 1), &by(Op::Add, &side(&parts, -1), -offset)));
            if let (Node::Binary(Op::Div, a, k), &Node::Constant(c)) = (&**a, &**b)
                && let Node::Constant(k) = **k
            {
                for bound in [c, c + 1].map(|c| c.saturating_mul(k)) {
                    all.extend([Op::Less, Op::AtLeast].map(|op| by(op, a, bound)));
                }
            }
        }
        // One case is often the other with its last bit flipped.
        Node::If(condition, a, b) => {
            for (condition, rest) in [(condition.clone(), b), (negation(condition), a)] {
                all.push(binary(Op::Xor, rest, &condition));
                all.push(binary(Op::And, &negation(&condition), rest));
                all.push(binary(Op::Or, &condition, rest));
                all.push(condition);
            }
        }
        _ => {}
    }
    all.retain(|new| match &**new {
        Node::Binary(Op::And | Op::Or, a, b) => a.is_condition() && b.is_condition(),
        _ => new.is_condition() || !term.is_condition(),
    });
    all
}

fn with_operand(term: &Term, place: usize, new: Term) -> Term {
    let at = |here: usize, old: &Term| if here == place { new.clone() } else { old.clone() };
    Arc::new(match &**term {
        Node::Unary(op, _) => Node::Unary(*op, new),
        Node::Floor(slope, _) => Node::Floor(*slope, new),
        Node::Index(list, _) => Node::Index(list.clone(), new),
        Node::In(_, set, inside) => Node::In(new, set.clone(), *inside),
        Node::Binary(Op::Add, a, _) if let (1, &Node::Constant(k)) = (place, &*new) => {
            return by(Op::Add, a, k);
        }
        Node::Binary(op, a, b) => Node::Binary(*op, at(0, a), at(1, b)),
        Node::If(condition, a, b) => Node::If(at(0, condition), at(1, a), at(2, b)),
        _ => return term.clone(),
    })
}
