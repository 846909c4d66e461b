//! Where sequences and small tables come from: single coordinates, short terms, and residues.

use std::sync::Arc;

use grundy_base::Result;
use grundy_tables::Table;

use crate::bank::Bank;
use crate::context::Context;
use crate::grammar::{LARGEST_CONSTANT, fold};
use crate::meet::Meeting;
use crate::sequence::{Sequence, lookup, where_true};
use crate::term::{Node, Op, Term, binary, by, combination, constant, coordinate, join, operands};
use crate::{Problem, Target};

const LONGEST_SEQUENCE: usize = 1 << 14;
const LARGEST_TABLE: u64 = 200;
/// For a table of more characters, a shorter term is looked for among so many.
const SHORT_TABLE: usize = 60;
const TERMS_FOR_A_TABLE: usize = 20_000;

/// The periods of the values, or the outcomes, where one coordinate grows and the others are 0.
pub fn along_axes(problem: &Problem) -> Vec<i32> {
    let period = |index: usize| {
        let mut axis = axis(problem.table, index);
        if problem.target == Target::Outcome {
            axis.values.iter_mut().for_each(|value| *value = (*value == 0).into());
        }
        Some(axis.period(LARGEST_CONSTANT as usize)?.cycle.len() as i32)
    };
    (0..problem.table.bounds().len()).filter_map(period).collect()
}

fn axis(table: &Table, index: usize) -> Sequence {
    let mut position = vec![0; table.bounds().len()];
    Sequence::of((0..=table.bounds()[index].min(LONGEST_SEQUENCE as u64)).map(|size| {
        position[index] = size;
        table.get(&position).and_then(|value| i32::try_from(value).ok())
    }))
}

/// Leaves for games that are nearly a sum of heaps: the values of each coordinate alone, and
/// their nim sum.
pub fn heaps(context: &Context) -> Vec<(usize, Term)> {
    let (table, dimension) = (context.problem.table, context.problem.table.bounds().len());
    let heap = |index: usize, size: Term| {
        let sequence = axis(table, index);
        sequence.number(&size, &context.printer).filter(|_| sequence.first == 0)
    };
    let mut leaves = Vec::new();
    if dimension == 1 {
        return leaves;
    }
    let each = Vec::from_iter((0..dimension).filter_map(|index| heap(index, coordinate(index))));
    if context.grammar.binary {
        for family in &context.grammar.families {
            let body = heap(family.members[0], Arc::new(Node::Element));
            leaves.extend(body.map(|body| (6, fold(Op::Xor, family, &body))));
        }
        let varying = each.iter().filter(|term| !matches!(***term, Node::Constant(_)));
        leaves.extend(join(Op::Xor, varying.cloned()).map(|sum| (6, sum)));
    }
    leaves.extend(each.into_iter().map(|term| (6, term)));
    leaves
}

/// The answer as a periodic function of one short term, perhaps joined to a second term.
pub fn of_one_term(context: &Context, scale: usize) -> Result<Option<Term>> {
    let rows = &context.rows;
    if let ([only], []) = (&context.free()[..], context.problem.parameters) {
        let found = function_of(context, &coordinate(*only), Op::Add, &constant(0));
        return Ok(found.filter(|term| context.is_answer(term)));
    }
    let bank = Bank::grow(context, &rows.block(&rows.order), 200 * scale)?;
    let terms = bank.entries.iter().filter(|entry| entry.is_natural && !entry.is_place);
    let terms = Vec::from_iter(terms.map(|entry| bank.term(entry)));
    let mut others = vec![(Op::Add, constant(0))];
    if context.problem.target == Target::Value {
        for term in terms.iter().take(12 + scale / 2) {
            others.push((Op::Add, term.clone()));
            others.extend(context.grammar.binary.then(|| (Op::Xor, term.clone())));
        }
    }
    for (count, (op, other)) in others.iter().enumerate() {
        context.budget.check_time()?;
        let keys = terms.iter().take(if count == 0 { terms.len() } else { terms.len() / 4 });
        let found = keys.filter_map(|key| function_of(context, key, *op, other));
        let found = found.take(4).filter(|term| context.is_answer(term));
        if let Some(term) = context.printer.shortest(found) {
            return Ok(Some(term));
        }
    }
    Ok(None)
}

/// `other op f(key)`, if the rows determine an `f` that is periodic or a small table.
fn function_of(context: &Context, key: &Term, op: Op, other: &Term) -> Option<Term> {
    let (rows, mut values) = (&context.rows, Vec::new());
    let keys = rows.evaluate(key, &rows.order);
    for ((row, key), (_, other)) in keys.zip(rows.evaluate(other, &rows.order)) {
        let key = usize::try_from(key).ok().filter(|_| (0..1 << 28).contains(&other))?;
        let value = if op == Op::Xor { rows.value(row) ^ other } else { rows.value(row) - other };
        if key < LONGEST_SEQUENCE {
            values.resize(values.len().max(key + 1), None);
            if *values[key].get_or_insert(value) != value {
                return None;
            }
        }
    }
    let list = key.is_bounded().then(|| Vec::from_iter(values.iter().map(|v| v.unwrap_or(0))));
    let (list, sequence) = (list.filter(|list| !list.is_empty()), Sequence::of(values));
    let function = match (context.problem.target, list) {
        (Target::Outcome, Some(list)) => where_true(&list, key),
        (Target::Outcome, None) => sequence.condition(key, &context.printer)?,
        (Target::Value, Some(list)) => lookup(&list, key),
        (Target::Value, None) => sequence.number(key, &context.printer)?,
    };
    Some(if **other == Node::Constant(0) { function } else { binary(op, other, &function) })
}

/// A table in the residues of all coordinates, and a saltus for each. Each period has to hold
/// at this share of the rows, and each cell has the value that most rows give it.
pub fn of_residues(context: &Context, share: f64) -> Option<Term> {
    let (table, rows) = (context.problem.table, &context.rows);
    let is_outcome = context.problem.target == Target::Outcome;
    let value = |position: &[u64]| {
        let value = i32::try_from(table.get(position)?).ok()?;
        Some(if is_outcome { (value == 0).into() } else { value })
    };
    let free = context.free();
    let period = |index: usize| {
        if !free.contains(&index) && !context.problem.parameters.contains(&index) {
            return Some((1, 0));
        }
        (1..=(table.bounds()[index] / 2).min(24)).find_map(|period| {
            let rises = rows.order.iter().rev().take(1000).filter_map(|&row| {
                let mut position = rows.tuple(row);
                position[index] += period;
                Some(value(&position)? - rows.value(row))
            });
            let (saltus, agreeing) = commonest(rises.collect())?;
            (agreeing >= share && (saltus == 0 || !is_outcome)).then_some((period, saltus))
        })
    };
    let periods = (0..table.bounds().len()).map(period).collect::<Option<Vec<_>>>()?;
    let mut size = 1;
    let (mut digits, mut parts) = (Vec::new(), Vec::new());
    for (index, &(period, saltus)) in periods.iter().enumerate().rev() {
        let [residue, turns] =
            [Op::Mod, Op::Div].map(|op| by(op, &coordinate(index), period as i32));
        digits.splice(..0, (period > 1).then_some((size as i32, residue)));
        parts.insert(0, (saltus, turns));
        size = Some(size * period).filter(|&size| size <= LARGEST_TABLE)?;
    }
    let (index, rise) = (combination(&digits, 0), combination(&parts, 0));
    let (mut cells, sample) =
        (vec![Vec::new(); size as usize], &rows.order[..rows.order.len().min(8000)]);
    for ((row, cell), (_, rise)) in rows.evaluate(&index, sample).zip(rows.evaluate(&rise, sample))
    {
        cells[cell as usize].extend(rows.value(row).checked_sub(rise));
    }
    let list =
        Vec::from_iter(cells.into_iter().map(|cell| commonest(cell).map_or(0, |most| most.0)));
    parts.push((1, lookup(&list, &index)));
    Some(if is_outcome { where_true(&list, &index) } else { combination(&parts, 0) })
}

/// A shorter term with the values of a table of residues, or else the table. The residues count as
/// coordinates, which lets the bank reach terms that it otherwise would not.
pub fn without_list(context: &Context, table: Term) -> Result<Term> {
    let (rows, length) = (&context.rows, context.printer.length(&table));
    if length <= SHORT_TABLE {
        return Ok(table);
    }
    let (mut leaves, mut parts) = (context.grammar.leaves.clone(), vec![&table]);
    while let Some(part) = parts.pop() {
        leaves.extend(matches!(**part, Node::Binary(Op::Mod, ..)).then(|| (3, part.clone())));
        parts.extend(operands(part));
    }
    let bank = Bank::grow_from(context, &leaves, &rows.block(&rows.order), TERMS_FOR_A_TABLE)?;
    let is_equal =
        |term: &Term| rows.evaluate(term, &rows.order).eq(rows.evaluate(&table, &rows.order));
    let terms = Meeting::new(context, &bank).fits(&table.at(&bank.block))?;
    let shorter =
        terms.into_iter().find(|term| context.printer.length(term) < length && is_equal(term));
    Ok(shorter.unwrap_or(table))
}

/// The commonest number, and its share.
fn commonest(mut numbers: Vec<i32>) -> Option<(i32, f64)> {
    numbers.sort_unstable();
    let run = numbers.chunk_by(i32::eq).max_by_key(|run| run.len())?;
    Some((run[0], run.len() as f64 / numbers.len() as f64))
}
