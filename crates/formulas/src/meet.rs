//! One term for all values. The last operations are not enumerated: they are undone on the
//! values, and what is left is looked up in the bank.

use grundy_base::Result;

use crate::bank::{Bank, Entry, hash};
use crate::context::Context;
use crate::lanes::{self, Lanes, UNDEFINED, WIDTH};
use crate::rows::Row;
use crate::term::{Op, Term, Unary, binary, by, combination, constant, step, unary};

/// So many terms that fit the samples are tried on the other rows.
const TRIES: usize = 8;

/// A bank of this size is tried first. If it gives a term this short, no larger one is grown.
const SMALL_BANK: usize = 1500;
const SHORT: usize = 24;

/// The shortest term found that is right at all the rows.
pub fn term(context: &Context, rows: &[Row], capacity: usize) -> Result<Option<Term>> {
    match from_bank(context, rows, SMALL_BANK)? {
        Some(term) if context.printer.length(&term) <= SHORT => Ok(Some(term)),
        _ => from_bank(context, rows, capacity),
    }
}

fn from_bank(context: &Context, rows: &[Row], capacity: usize) -> Result<Option<Term>> {
    let mut rows = rows.to_vec();
    for _ in 0..3 {
        let bank = Bank::grow(context, &context.rows.block(&rows), capacity)?;
        let mut misfits = Vec::new();
        for term in Meeting::new(context, &bank).fits(&context.rows.values(&rows))? {
            let misfit = context.rows.misfits(&term, &rows).next();
            match misfit {
                Some(row) => misfits.push(row),
                None if context.allows(&term) => return Ok(Some(term)),
                None => {}
            }
        }
        if misfits.is_empty() {
            break;
        }
        misfits.dedup();
        rows.splice(..0, misfits);
    }
    Ok(None)
}

pub struct Meeting<'a> {
    context: &'a Context<'a>,
    bank: &'a Bank,
}

impl<'a> Meeting<'a> {
    pub fn new(context: &'a Context, bank: &'a Bank) -> Self {
        Self { context, bank }
    }

    /// Terms with these values on the samples, shortest first.
    pub fn fits(&self, values: &Lanes) -> Result<Vec<Term>> {
        let mut found = self.pairs(values, &self.bank.entries)?;
        found.splice(..0, self.images(values));
        found.sort_by_cached_key(|term| self.context.printer.length(term));
        let few = &self.bank.entries[..self.bank.entries.len() / 16];
        for k in self.context.grammar.divisors() {
            let part = |op: Op| lanes::binary(op, values, &k.at(&self.bank.block));
            if found.is_empty()
                && !part(Op::Div).contains(&UNDEFINED)
                && let Some(high) = self.pairs(&part(Op::Div), few)?.first()
                && let Some(low) = self.pairs(&part(Op::Mod), few)?.first()
                && !(high.is_place() || low.is_place())
            {
                found.push(binary(Op::Add, low, &step(Op::Mul, high, &k)));
            }
        }
        Ok(found)
    }

    /// The forms `f(a + c)`, for the functions `f` that cannot be undone.
    fn images(&self, values: &Lanes) -> Vec<Term> {
        let (grammar, mut found) = (&self.context.grammar, Vec::new());
        let mut scan = |f: &dyn Fn(i32) -> Option<i32>, term: &dyn Fn(&Term) -> Term| {
            let mut sums = self.bank.entries.iter().flat_map(|a| [(a, 0), (a, 1), (a, -1)]);
            let fit = sums.find(|&(a, c)| {
                !a.is_place
                    && (0..WIDTH).rev().all(|i| f(a.lanes[i].wrapping_add(c)) == Some(values[i]))
            });
            found.extend(fit.map(|(a, c)| term(&by(Op::Add, &self.bank.term(a), c))));
        };
        let largest = values.iter().copied().max().unwrap_or(0);
        if grammar.binary && largest < 32 {
            scan(&|a| (a > 0).then(|| a.trailing_zeros() as i32), &|a| unary(Unary::V2, a));
            scan(&|a| (a >= 0).then(|| 32 - a.leading_zeros() as i32), &|a| {
                unary(Unary::BitLength, a)
            });
        }
        if (1..32).contains(&largest) {
            scan(&|a| Some(a.rem_euclid(largest + 1)), &|a| by(Op::Mod, a, largest + 1));
        }
        for &k in grammar.constants.iter().take(3) {
            scan(&|a| Some(a.div_euclid(k)), &|a| by(Op::Div, a, k));
        }
        found
    }

    fn single(&self, values: &Lanes) -> Option<Term> {
        match hash(values) {
            0 => Some(constant(values[0])),
            hash => {
                let entry = self.bank.with_hash(hash)?;
                Some(by(Op::Add, &self.bank.term(entry), values[0].checked_sub(entry.lanes[0])?))
            }
        }
    }

    /// The forms `b + c`, `k * a ± b + c` and `a xor (b + c)`, with `a` among `firsts`.
    fn pairs(&self, values: &Lanes, firsts: &[Entry]) -> Result<Vec<Term>> {
        let mut found = Vec::from_iter(self.single(values));
        let (goal, grammar) = (hash(values), &self.context.grammar);
        let factors = [&[1, -1, -2], &grammar.constants[..]].concat();
        for (rank, a) in firsts.iter().enumerate().filter(|(_, a)| !a.is_place) {
            let factors = if rank < 64 + firsts.len() / 8 { &factors[..] } else { &factors[..1] };
            self.context.spend(WIDTH * (2 + factors.len() / 2))?;
            if goal == 0 || found.len() > 16 * TRIES {
                break;
            }
            for &k in factors {
                let rest = goal.wrapping_sub(a.hash.wrapping_mul(k as u64));
                let offset = i64::from(values[0]) - i64::from(k) * i64::from(a.lanes[0]);
                if rest == 0
                    && let Ok(offset) = i32::try_from(offset)
                {
                    found.push(combination(&[(k, self.bank.term(a))], offset));
                }
                for (sign, rest) in [(1, rest), (-1, rest.wrapping_neg())] {
                    if let Some(b) = self.bank.with_hash(rest).filter(|b| !b.is_place)
                        && let Ok(offset) = i32::try_from(offset - i64::from(sign * b.lanes[0]))
                    {
                        found.push(combination(
                            &[(sign, self.bank.term(b)), (k, self.bank.term(a))],
                            offset,
                        ));
                    }
                }
            }
            if grammar.binary && a.is_natural {
                let b = self.single(&lanes::binary(Op::Xor, values, &a.lanes));
                found.extend(
                    b.filter(|b| !b.is_place()).map(|b| binary(Op::Xor, &self.bank.term(a), &b)),
                );
            }
        }
        // Among so many hashes, a few agree by chance.
        found.retain(|term| term.at(&self.bank.block) == *values);
        found.sort_by_cached_key(|term| self.context.printer.length(term));
        found.truncate(TRIES);
        Ok(found)
    }
}
