//! A sequence as a period, perhaps with a saltus, and its exceptions.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::READABLE;
use crate::print::Printer;
use crate::term::{Node, Op, Term, among, binary, by, choice, combination, constant};

/// A longer one makes no formula.
const LONGEST_PERIOD: usize = 200;

/// The values of a function at `first`, `first + 1` and so on.
pub struct Sequence {
    pub first: usize,
    pub values: Vec<i32>,
}

/// From some point on, the value at n is `cycle[n % p] + saltus * (n // p)`.
pub struct Cycle {
    pub cycle: Vec<i32>,
    pub saltus: i32,
}

impl Cycle {
    fn at(&self, n: usize) -> i64 {
        let turns = (n / self.cycle.len()) as i64;
        i64::from(self.cycle[n % self.cycle.len()]) + i64::from(self.saltus) * turns
    }
}

impl Sequence {
    /// The first unbroken run of known values.
    pub fn of(values: impl IntoIterator<Item = Option<i32>>) -> Self {
        let mut first = 0;
        let known = values.into_iter().skip_while(|value| {
            first += usize::from(value.is_none());
            value.is_none()
        });
        let values = known.map_while(|value| value).collect();
        Self { first, values }
    }

    /// The least period that holds on the second half, and is seen twice there or nearly so.
    pub fn period(&self, longest: usize) -> Option<Cycle> {
        let (values, length) = (&self.values, self.values.len());
        let longest = longest.min(length.saturating_sub(3) / 2);
        let rises = Vec::from_iter(values.windows(2).rev().map(|two| two[1].wrapping_sub(two[0])));
        let repeats = repeats(&rises, longest);
        (1..=longest).find_map(|p| {
            let saltus = values[length - 1] - values[length - 1 - p];
            let from = (length / 2).min(length - 2 * p - 2);
            if from + repeats[p] + p + 1 < length {
                return None;
            }
            let mut cycle = vec![0; p];
            for (n, &value) in (self.first..).zip(values).skip(length - p) {
                cycle[n % p] = value.checked_sub(saltus.checked_mul((n / p) as i32)?)?;
            }
            Some(Cycle { cycle, saltus })
        })
    }

    /// The places that break the period, by their values.
    pub fn exceptions(&self, period: &Cycle) -> BTreeMap<i32, Vec<i32>> {
        let mut exceptions = BTreeMap::<_, Vec<_>>::new();
        for (n, &value) in (self.first..).zip(&self.values) {
            if i64::from(value) != period.at(n) {
                exceptions.entry(value).or_default().push(n as i32);
            }
        }
        exceptions
    }

    /// The sequence as a function of `n`.
    pub fn number(&self, n: &Term, printer: &Printer) -> Option<Term> {
        let period = self.period(LONGEST_PERIOD)?;
        let (Cycle { cycle, saltus }, p) = (&period, period.cycle.len() as i32);
        let mut forms = vec![with_cycle(cycle, n, (*saltus, by(Op::Div, n, p)))];
        if saltus % p == 0 {
            let rest = Vec::from_iter((0..).zip(cycle).map(|(r, value)| value - saltus / p * r));
            forms.push(with_cycle(&rest, n, (saltus / p, n.clone())));
        }
        let (regular, exceptions) = (printer.shortest(forms)?, self.exceptions(&period));
        let plain = self.with_exceptions(n, regular.clone(), &exceptions, printer)?;
        if printer.length(&plain) <= READABLE {
            return Some(plain);
        }
        let second = with_second_cycle(n, p, regular, exceptions);
        printer.shortest([plain].into_iter().chain(second).chain(self.by_runs(n, printer)))
    }

    /// As a function of `n // k`, if the values come in runs of `k`.
    fn by_runs(&self, n: &Term, printer: &Printer) -> Option<Term> {
        let run = run_length(&self.values, 8).filter(|_| self.first == 0)?;
        let values = self.values.iter().step_by(run).copied().collect();
        Self { first: 0, values }.number(&by(Op::Div, n, run as i32), printer)
    }

    /// The term that is `regular` but at some places, which are given by their values.
    pub fn with_exceptions(
        &self,
        n: &Term,
        regular: Term,
        exceptions: &BTreeMap<i32, Vec<i32>>,
        printer: &Printer,
    ) -> Option<Term> {
        let Some(&last) = exceptions.values().flatten().max() else { return Some(regular) };
        let by_value = but_at(n, exceptions, regular.clone());
        let start = &self.values[..=last as usize - self.first];
        let start = lookup(start, &by(Op::Add, n, -(self.first as i32)));
        printer.shortest([by_value, choice(&by(Op::AtMost, n, last), &start, &regular)])
    }

    /// A sequence of zeros and ones as a condition on `n`.
    pub fn condition(&self, n: &Term, printer: &Printer) -> Option<Term> {
        let period = self.period(LONGEST_PERIOD).filter(|period| period.saltus == 0)?;
        let exceptions = self.exceptions(&period);
        let [missing, extra] = [0, 1].map(|value| exceptions.get(&value));
        let regular = match period.cycle[..] {
            [0] => return Some(among(n, extra?, true)),
            [_] => return Some(among(n, missing?, false)),
            _ => where_true(&period.cycle, &by(Op::Mod, n, period.cycle.len() as i32)),
        };
        let or = |places: Option<&Vec<i32>>, rest: Term| match places {
            Some(places) => binary(Op::Or, &among(n, places, true), &rest),
            None => rest,
        };
        let Some(missing) = missing else { return Some(or(extra, regular)) };
        let last = *missing.last()?;
        let ones = (self.first as i32..).zip(&self.values).filter(|&(_, &value)| value == 1);
        let is_listed = |n: &i32| *n < last || extra.is_some_and(|extra| extra.contains(n));
        let listed = Vec::from_iter(ones.map(|(n, _)| n).filter(is_listed));
        let beyond = binary(Op::And, &regular, &by(Op::Greater, n, last));
        printer.shortest([
            or(extra, binary(Op::And, &regular, &among(n, missing, false))),
            or(Some(&listed).filter(|listed| !listed.is_empty()), beyond),
        ])
    }
}

/// `regular`, but for the places of each value.
fn but_at(n: &Term, exceptions: &BTreeMap<i32, Vec<i32>>, regular: Term) -> Term {
    let exceptions = exceptions.iter().filter(|(_, places)| !places.is_empty());
    exceptions.rfold(regular, |rest, (&value, places)| {
        choice(&among(n, places, true), &constant(value), &rest)
    })
}

/// Exceptions tend to have the value of earlier ones with their residue. Those that do are listed
/// together, and take their values from a cycle of their own.
fn with_second_cycle(
    n: &Term,
    period: i32,
    regular: Term,
    mut exceptions: BTreeMap<i32, Vec<i32>>,
) -> Option<Term> {
    let commonest = |residue: i32| {
        let count = |places: &[i32]| places.iter().filter(|&n| n % period == residue).count();
        exceptions.iter().rev().max_by_key(|(_, places)| count(places)).map(|(&value, _)| value)
    };
    let (cycle, mut listed) = ((0..period).map(commonest).collect::<Option<Vec<_>>>()?, Vec::new());
    for (&value, places) in &mut exceptions {
        listed.extend(places.extract_if(.., |n| cycle[(*n % period) as usize] == value));
    }
    listed.sort_unstable();
    let second = lookup(&cycle, &by(Op::Mod, n, period));
    Some(but_at(n, &exceptions, choice(&among(n, &listed, true), &second, &regular)))
}

/// The greatest length from 2 to `most` such that the list consists of runs of it.
fn run_length(list: &[i32], most: usize) -> Option<usize> {
    let has_runs = |run: &usize| list.chunks(*run).all(|run| run.iter().all(|v| *v == run[0]));
    (2..=most).rev().find(has_runs)
}

/// For each shift up to `most`, the length of the start that the list has in common with itself so
/// shifted. This is the Z-algorithm, which takes linear time even if the list has long runs.
fn repeats(list: &[i32], most: usize) -> Vec<usize> {
    // The shift whose match has reached furthest, and how far.
    let (mut repeats, mut best, mut end) = (vec![0; most + 1], 0, 0);
    for shift in 1..=most {
        let known = if shift < end { repeats[shift - best].min(end - shift) } else { 0 };
        let pairs = list[known..].iter().zip(&list[shift + known..]);
        repeats[shift] = known + pairs.take_while(|(a, b)| a == b).count();
        if shift + repeats[shift] > end {
            (best, end) = (shift, shift + repeats[shift]);
        }
    }
    repeats
}

/// `cycle[n % p]` and a multiple of a term.
fn with_cycle(cycle: &[i32], n: &Term, multiple: (i32, Term)) -> Term {
    let periodic = lookup(cycle, &by(Op::Mod, n, cycle.len() as i32));
    match *periodic {
        Node::Constant(offset) => combination(&[multiple], offset),
        _ => combination(&[multiple, (1, periodic)], 0),
    }
}

/// `list[index]`, or less where the list is a progression or has runs of one length.
pub fn lookup(list: &[i32], index: &Term) -> Term {
    let step = list.get(1).map_or(0, |second| second - list[0]);
    if list.windows(2).all(|pair| pair[1] - pair[0] == step) {
        return combination(&[(step, index.clone())], list[0]);
    }
    match run_length(list, list.len() - 1).filter(|&run| list.len() - list.len().div_ceil(run) > 3)
    {
        Some(run) => {
            let firsts = Vec::from_iter(list.iter().step_by(run).copied());
            lookup(&firsts, &by(Op::Div, index, run as i32))
        }
        None => Arc::new(Node::Index(list.to_vec(), index.clone())),
    }
}

/// `list[index] == 1`, for a list of zeros and ones.
pub fn where_true(list: &[i32], index: &Term) -> Term {
    let places =
        |value: i32| Vec::from_iter((0..list.len() as i32).filter(|&i| list[i as usize] == value));
    let (zeros, ones) = (places(0), places(1));
    if ones.is_empty() || zeros.is_empty() {
        return by(if zeros.is_empty() { Op::AtLeast } else { Op::Less }, index, 0);
    }
    if ones.len() > 2 && zeros[0] == ones.len() as i32 {
        by(Op::Less, index, zeros[0])
    } else if 2 * zeros.len() <= ones.len() {
        among(index, &zeros, false)
    } else {
        among(index, &ones, true)
    }
}
