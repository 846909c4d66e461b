//! Files of blocks, as people and programs write them.

use std::collections::{HashMap, HashSet};

use grundy_designs::MAX_POINTS;

use super::row::{quote, words};
use super::{OPENING, Row, SEPARATORS, Source, bracketed, counts_up};
use crate::{Error, Result};

/// Ranges can make a short file stand for very many.
const MAX_INCIDENCES: usize = 1 << 23;
/// The words in the heading of a column that numbers the rows.
const ROW_WORDS: &str = "block blockid blockno i id idx index line n no nr num number row unnamed";
const IN_BRACES: &str = "put each block in braces, as in `{1, 2, 4}`";

/// The blocks, and the lines that were taken for a title.
pub(crate) fn read(source: &Source) -> Result<(Vec<Vec<u64>>, Vec<usize>)> {
    let text = source.numerals()?;
    let mut rows = source.rows(&text)?;
    let is_named = |row: &Row| row.labelled().is_some_and(|(_, rest)| !rest.cells.is_empty());
    let all_named = rows.len() > 1 && rows.iter().rev().take(2).all(is_named);
    for row in &mut rows {
        let list = row.labelled().map(|(_, rest)| rest);
        if let Some(list) = list.filter(|rest| all_named || rest.text.starts_with(OPENING)) {
            *row = list;
        }
    }
    let heads = |k: usize| rows[k].separator != ' ' && rows[k].cell(0).is_empty();
    let is_frame = |k: usize| heads(k) && rows.get(k + 1).is_some() && !heads(k + 1);
    let is_data = |&k: &usize| {
        let (row, above) = (&rows[k], &rows[k.saturating_sub(1)]);
        // Under a header, most cells may hold names and remarks.
        let is_entry = k > 0 && row.separator != ' ' && row.cells.len() <= above.cells.len();
        !row.is_title(rows.get(k + 1)) && !is_frame(k)
            || is_entry && row.filled().any(|cell| row.natural(cell).is_some())
    };
    let start = (0..rows.len()).find(is_data).unwrap_or(rows.len());
    let (titles, body) = rows.split_at_mut(start);
    body.iter().try_for_each(Row::check_text)?;
    // A row of units may stand between the header and the blocks.
    let mut header = None;
    for title in titles.iter().rev().take(2) {
        let Some(left) = points_only(title, body)? else { break };
        let is_cut = left.len() < title.cells.len();
        header = header.filter(|_| !is_cut).or(Some(left));
        if is_cut {
            break;
        }
    }

    let is_explicit = body.iter().any(|row| row.text.contains(OPENING));
    let lists = bracketed(body)?.unwrap_or_else(|| body.iter().flat_map(runs).collect());
    let (mut blocks, mut incidences) = (Vec::new(), 0);
    for list in &lists {
        blocks.push(points(list)?);
        incidences += blocks.last().map_or(0, Vec::len);
        if incidences > MAX_INCIDENCES {
            return Err(Error::limit("the sizes of the blocks add up to more than 2^23"));
        }
    }
    let Some(first) = lists.first() else {
        let error = source.lacks("has no blocks", &text);
        return Err(error.hint("write one block on each line, such as `0 1 3`"));
    };
    if !is_explicit && blocks.iter().all(|block| block.len() == blocks[0].len()) {
        refuse_other_readings(first, header.as_deref(), &blocks)?;
    }
    check(&lists, &mut blocks)?;
    Ok((blocks, titles.iter().map(|row| row.line).collect()))
}

/// If `header` heads the rows, takes the columns of names, remarks and row numbers out of them,
/// and gives the headings that are left.
fn points_only(header: &Row, rows: &mut [Row]) -> Result<Option<Vec<String>>> {
    let names = &header.cells;
    let is_spaced = header.separator == ' ';
    let fits = |row: &Row| row.cells.len() <= names.len() && (row.separator == ' ') == is_spaced;
    let stem = |k: usize| names[k].to_lowercase().replace(|c: char| !c.is_alphabetic(), " ");
    let is_prose = is_spaced && !is_uniform(&names[usize::from(names.len() > 2)..]);
    if names.len() < 2 || is_prose || !rows.iter().all(fits) {
        return Ok(None);
    }
    header.check_text()?;
    let last = rows.len() as u64;
    let holds_points = |&k: &usize| {
        let column = Vec::from_iter(rows.iter().map(|row| row.cell(k)));
        let is_text = |cell: &&str| cell.is_empty() || cell.contains(char::is_alphabetic);
        let has_number = column.iter().any(|cell| header.natural(cell).is_some());
        let is_kin = (0..names.len()).any(|j| j != k && stem(j) == stem(k));
        // As in `i,j,k`. The numbers that pandas puts above its columns have no stem.
        let is_series = matches!((&*names[k], header.cell(k + 1)), ("i", "j") | ("n", "m" | "o"));
        let numbers_rows = stem(k).split_whitespace().all(|w| ROW_WORDS.split(' ').any(|r| r == w))
            && (k == 0 && names[k].is_empty() || !is_kin && !is_series)
            && column.iter().all(|cell| header.natural(cell).is_some_and(|n| k == 0 || n <= last))
            && column.iter().collect::<HashSet<_>>().len() == column.len();
        !numbers_rows && (has_number || !column.iter().all(is_text))
    };
    let kept = Vec::from_iter((0..names.len()).filter(holds_points));
    for row in rows.iter_mut().filter(|_| kept.len() < names.len()) {
        *row = row.with_text(&Vec::from_iter(kept.iter().map(|&k| row.cell(k))).join(" "));
    }
    Ok(Some(kept.iter().map(|&k| names[k].clone()).collect()))
}

/// Whether the headings are of one kind, such as `a,b,c` or `p1,p2,p3`.
fn is_uniform(names: &[String]) -> bool {
    let stems = Vec::from_iter(names.iter().map(|name| name.replace(char::is_numeric, "")));
    stems.iter().all(|stem| *stem == stems[0]) || stems.iter().all(|s| s.chars().count() == 1)
}

/// A line is one block, unless its semicolons or commas separate runs of points.
fn runs<'a>(row: &Row<'a>) -> Vec<Row<'a>> {
    let sizes = |mark: char| row.text.split(mark).map(|run| words(run).count());
    let separates = |&mark: &char| {
        sizes(mark).filter(|&size| size > 0).count() > 1 && sizes(mark).any(|size| size > 1)
    };
    let mark = SEPARATORS.into_iter().find(separates);
    let mark = mark.filter(|&mark| mark != '\t' || sizes(mark).all(|size| size != 1));
    let mark = mark.filter(|&mark| mark != ',' || !row.text.contains(".."));
    let runs = row.text.split(|c| Some(c) == mark).map(|run| row.with_text(run));
    runs.filter(|run| !run.cells.is_empty()).collect()
}

/// GAP writes 1, 2, 3 as `[ 1 .. 3 ]`, and 1, 4, 7 as `[ 1, 4 .. 7 ]`.
fn points(list: &Row) -> Result<Vec<u64>> {
    let point = |word: &str| {
        // With a thousands separator, a point is not told from a decimal fraction.
        let is_plain = word.split_once('.').is_none_or(|(_, rest)| rest.len() != 3);
        list.natural(word).filter(|_| is_plain).ok_or_else(|| {
            list.error(&format!("{} is no point", quote(word)))
                .hint("points are natural numbers, and a comment begins with `#`")
        })
    };
    let all = |text: &str| words(text).map(point).collect::<Result<Vec<_>>>();
    let Some((start, end)) = list.text.split_once("..") else { return all(&list.text) };
    let (first, step, last) = match (&all(start)?[..], &all(end)?[..]) {
        (&[first], &[last]) => (first, 1, last),
        (&[first, second], &[last]) if list.text.trim().starts_with('[') => {
            (first, i128::from(second) - i128::from(first), last)
        }
        _ => {
            let error = list.two_readings("a range with a step", "points and a range");
            return Err(error.hint("list the points, or write `[ 1, 4 .. 7 ]` for 1, 4, 7"));
        }
    };
    let span = i128::from(last) - i128::from(first);
    if step == 0 || span % step != 0 || span / step < 0 {
        return Err(list.error("the steps of this range do not lead to its end"));
    }
    let points = (0..=span / step).map(|k| (i128::from(first) + k * step) as u64);
    Ok(points.take(MAX_POINTS + 1).collect())
}

/// Without brackets, a column may number the rows, and a number may stand for its digits.
fn refuse_other_readings(row: &Row, header: Option<&[String]>, blocks: &[Vec<u64>]) -> Result<()> {
    let (size, as_written) = (blocks[0].len(), evenness(blocks));
    let points = blocks.concat();
    let spells = |point: &u64| {
        let digits = point.to_string();
        digits.len() > 1 && digits.bytes().collect::<HashSet<_>>().len() == digits.len()
    };
    let is_partition = points.iter().collect::<HashSet<_>>().len() == points.len();
    let spelt = points.iter().filter(|point| spells(point)).count();
    if is_partition && 2 * spelt > points.len() && (size == 1 || spelt == points.len()) {
        let error = row.two_readings("points of several digits", "blocks of one-digit points");
        return Err(error.hint(format!("put spaces between the points, or {IN_BRACES}")));
    }
    let counts_columns = size > 2 && blocks.len() > 3 && blocks[0][0] == 0 && counts_up(&blocks[0]);
    if counts_columns && as_written < 3 && evenness(&blocks[1..]) == 3 {
        let error = row.two_readings("a block", "the numbers of the columns");
        return Err(error.hint(format!("delete the line, or {IN_BRACES}")));
    }
    for k in [0, size.saturating_sub(1)].into_iter().filter(|_| size > 1 && blocks.len() > 2) {
        let mut column = Vec::from_iter(blocks.iter().map(|block| block[k]));
        column.sort_unstable();
        let is_count = column[0] <= 1 && counts_up(&column);
        let rest = Vec::from_iter(blocks.iter().map(|b| [&b[..k], &b[k + 1..]].concat()));
        let stands_out = header.filter(|names| names.len() == size).is_some_and(|names| {
            !is_uniform(names) && (is_count || is_uniform(&[&names[..k], &names[k + 1..]].concat()))
        });
        let without =
            if size > 2 && column.is_sorted_by(|a, b| a < b) { evenness(&rest) } else { 0 };
        let is_spelt = is_count && rest.iter().all(|r| r.len() == 1 && r[0] > 99 && spells(&r[0]));
        if without == 3
            || is_spelt
            || is_count && without == 2 && as_written < 2
            || stands_out && as_written < 3
        {
            let column = format!("a table whose column {} holds points", k + 1);
            let error = row.two_readings(&column, "one in which it numbers or describes the rows");
            return Err(error.hint(format!("give that column the heading `block`, or {IN_BRACES}")));
        }
    }
    Ok(())
}

/// 0 if a block repeats a point, 2 if all points lie in equally many blocks, 3 if all pairs do too,
/// and else 1. Pairs are counted only where that takes a moment.
fn evenness(blocks: &[Vec<u64>]) -> u8 {
    let (mut points, mut pairs) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for block in blocks {
        if block.iter().collect::<HashSet<_>>().len() < block.len() {
            return 0;
        }
        for &a in block {
            *points.entry(a).or_default() += 1;
            if blocks.len().saturating_mul(block.len().saturating_pow(2)) < 1 << 22 {
                let later = block.iter().filter(|&&b| b > a);
                later.for_each(|&b| *pairs.entry((a, b)).or_default() += 1);
            }
        }
    }
    let is_even = |counts: HashSet<&usize>| counts.len() == 1;
    let has_all = 2 * pairs.len() + points.len() == points.len() * points.len();
    1 + u8::from(is_even(points.values().collect()))
        + u8::from(has_all && is_even(pairs.values().collect()))
}

/// Sorts each block, and sees that they are different sets of one size.
fn check(lists: &[Row], blocks: &mut [Vec<u64>]) -> Result<()> {
    // The usual size, so that the odd block is blamed even if it is the first.
    let mut sizes: HashMap<usize, usize> = HashMap::new();
    blocks.iter().for_each(|block| *sizes.entry(block.len()).or_default() += 1);
    let usual = (0..blocks.len()).rev().max_by_key(|&k| sizes[&blocks[k].len()]).unwrap_or(0);
    let (size, other, mut seen) = (blocks[usual].len(), lists[usual].line, HashMap::new());
    for (count, (list, block)) in (1..).zip(lists.iter().zip(blocks)) {
        block.sort_unstable();
        let problem = if block.is_empty() {
            "is empty".to_owned()
        } else if let Some(pair) = block.windows(2).find(|pair| pair[0] == pair[1]) {
            format!("has the point {} twice", pair[0])
        } else if block.len() != size {
            format!("has size {}, but one on line {other} has size {size}", block.len())
        } else if let Some((first, line)) = seen.insert(&*block, (count, list.line)) {
            format!("repeats block {first}, on line {line}")
        } else {
            continue;
        };
        return Err(list.error(&format!("block {count} {problem}")));
    }
    Ok(())
}
