//! Periods that take turns by the ruler sequence: `v2` of the heap, shifted or divided, says which
//! applies. They arise where a move halves a heap.

use std::collections::BTreeMap;

use crate::Target;
use crate::context::Context;
use crate::sequence::{Sequence, lookup, where_true};
use crate::term::{Op, Term, Unary, among, binary, by, choice, coordinate, unary};

/// The values that are looked at. With fewer than a quarter of them, too much would fit by chance.
const LENGTH: usize = 1024;
const LONGEST_PERIOD: usize = 30;
/// Only heaps below this may be exceptions.
const START: usize = 24;

/// `v2((n + shift) // divisor) % turns`.
#[derive(Clone, Copy)]
struct Ruler {
    shift: i32,
    divisor: i32,
    turns: u32,
    /// With two turns, the odd number whose multiples by powers of two take the other turn. One
    /// exception among the small heaps spreads to these.
    odd: Option<i32>,
}

/// For each turn and each residue, the value if any heap has shown it.
type Cycles = Vec<Vec<Option<i32>>>;

/// The answer for a single heap, with the least period that will do.
pub fn term(context: &Context) -> Option<Term> {
    let (rows, [heap]) = (&context.rows, <[usize; 1]>::try_from(context.free()).ok()?);
    let mut values = vec![None; LENGTH];
    for &row in &rows.order {
        if let Some(value) = values.get_mut(rows.position(row)[heap] as usize) {
            *value = Some(rows.value(row));
        }
    }
    let sequence = Sequence::of(values);
    if !context.grammar.binary || sequence.values.len() < LENGTH / 4 {
        return None;
    }
    let kinds = (2..=4).map(|turns| (turns, None)).chain([1, 3, 5, 7].map(|odd| (2, Some(odd))));
    let rulers = kinds.flat_map(|(turns, odd)| {
        let ruler = move |divisor, shift| Ruler { shift, divisor, turns, odd };
        (1..=8).flat_map(move |divisor| (-8..=8).map(move |shift| ruler(divisor, shift)))
    });
    let rulers = Vec::from_iter(rulers.map(|ruler| {
        let heaps = (sequence.first..).take(sequence.values.len().min(LENGTH / 4));
        (ruler, Vec::from_iter(heaps.map(|n| ruler.at(n))))
    }));
    (1..=LONGEST_PERIOD).find_map(|period| {
        let terms = rulers.iter().filter_map(|(ruler, turns)| {
            let early = cycles(&sequence, turns.iter().copied(), period);
            let all = (sequence.first..).map(|n| ruler.at(n));
            let cycles = early.and_then(|_| cycles(&sequence, all, period))?;
            written(context, &sequence, &coordinate(heap), *ruler, cycles)
        });
        context.printer.shortest(terms.filter(|term| context.is_answer(term)).take(8))
    })
}

impl Ruler {
    fn at(self, n: usize) -> Option<usize> {
        let number = (n as i32 + self.shift).div_euclid(self.divisor);
        let twos = (number > 0).then(|| number.trailing_zeros())?;
        Some(((twos + u32::from(self.odd == Some(number >> twos))) % self.turns) as usize)
    }

    /// That it is one of these turns.
    fn condition(self, n: &Term, turns: &[i32]) -> Term {
        let number = by(Op::Div, &by(Op::Add, n, self.shift), self.divisor);
        let twos = unary(Unary::V2, &number);
        let usual = among(&by(Op::Mod, &twos, self.turns as i32), turns, true);
        let Some(odd) = self.odd else { return usual };
        let multiple = by(Op::Mul, &unary(Unary::TwoToThe, &twos), odd);
        binary(Op::NotEqual, &usual, &binary(Op::Equal, &number, &multiple))
    }
}

/// `None` if the turn and the residue of a heap do not determine its value.
fn cycles(
    sequence: &Sequence,
    turns: impl Iterator<Item = Option<usize>>,
    period: usize,
) -> Option<Cycles> {
    let mut cycles = [[None; LONGEST_PERIOD]; 4];
    for ((n, &value), turn) in (sequence.first..).zip(&sequence.values).zip(turns).skip(START) {
        if *cycles[turn?][n % period].get_or_insert(value) != value {
            return None;
        }
    }
    Some(cycles.iter().map(|cycle| cycle[..period].to_vec()).collect())
}

fn written(
    context: &Context,
    sequence: &Sequence,
    n: &Term,
    ruler: Ruler,
    cycles: Cycles,
) -> Option<Term> {
    // Turns share a case if their cycles agree as far as they are known.
    let mut cases = Vec::<(Vec<i32>, Vec<Option<i32>>)>::new();
    for (turn, cycle) in (0..ruler.turns as i32).zip(&cycles) {
        let agrees =
            |other: &[Option<i32>]| other.iter().zip(cycle).all(|(a, b)| a.or(*b) == b.or(*a));
        match cases.iter_mut().find(|(_, other)| agrees(other)) {
            Some((turns, other)) => {
                turns.push(turn);
                other.iter_mut().zip(cycle).for_each(|(a, b)| *a = a.or(*b));
            }
            None => cases.push((vec![turn], cycle.clone())),
        }
    }
    let (period, is_outcome) = (cycles[0].len(), context.problem.target == Target::Outcome);
    let case = |cycle: &[Option<i32>]| {
        let value = |r: usize| cycle[r].or(cycles.iter().find_map(|other| other[r])).unwrap_or(0);
        let (list, residue) =
            (Vec::from_iter((0..period).map(value)), by(Op::Mod, n, period as i32));
        if is_outcome { where_true(&list, &residue) } else { lookup(&list, &residue) }
    };
    let ((_, last), others) = cases.split_last()?;
    let regular = others.iter().rfold(case(last), |rest, (turns, cycle)| {
        choice(&ruler.condition(n, turns), &case(cycle), &rest)
    });
    let (rows, mut exceptions) = (&context.rows, BTreeMap::<i32, Vec<i32>>::new());
    let small = (sequence.first as i32..).zip(&sequence.values).take(START);
    let block =
        vec![std::array::from_fn(|lane| (sequence.first + lane) as i32); rows.position(0).len()];
    for ((heap, &value), given) in small.zip(regular.at(&block)) {
        if given != value {
            exceptions.entry(value).or_default().push(heap);
        }
    }
    if !is_outcome {
        return sequence.with_exceptions(n, regular, &exceptions, &context.printer);
    }
    Some(exceptions.iter().fold(regular, |rest, (&value, heaps)| {
        binary(if value == 1 { Op::Or } else { Op::And }, &among(n, heaps, value == 1), &rest)
    }))
}
