//! Puts batches into the cells of a table.

use std::sync::Mutex;

use grundy_base::{Budget, Error, Int, Result};
use grundy_checkpoint::{Reader, Writer as Output};
use grundy_language::{Expr, Rules};
use grundy_search::range::trimmed;
use grundy_search::{Accumulator, Batch, lock, zeroed};
use hashbrown::HashMap;

use super::packed::Packed;
use super::{Cells, stored};
use crate::wanted::is_p;

/// What the engine for outcomes has to evaluate at each P-position.
pub(super) fn filter_columns(filter: &Expr) -> &[Expr] {
    if is_p(filter) { &[] } else { std::slice::from_ref(filter) }
}

/// Visits the positions that meet the [`filter_columns`], some at a time and laid end to end.
pub(super) fn for_each_kept(
    batch: &Batch,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    let Some(meets) = batch.columns.first() else { return visit(batch.positions()) };
    (0..batch.len).filter(|&row| meets[row] != 0).try_for_each(|row| visit(batch.position(row)))
}

/// Keeps those positions, which come in order.
pub(super) struct Lister<'a> {
    pub list: Packed,
    pub bounds: &'a [u64],
    pub budget: &'a Budget,
    /// The bytes that the engine takes.
    pub beside: u64,
}

impl Accumulator for Lister<'_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        // Only a list that was read back can be ahead of the sweep.
        let misfit = || Error::input("the checkpoint is damaged: its list does not fit its state");
        for_each_kept(batch, |rows| self.list.extend(rows).then_some(()).ok_or_else(misfit))?;
        self.budget.check_memory(self.list.bytes().saturating_add(self.beside))
    }

    fn save(all: &[&Self], out: &mut Output) {
        all[0].list.save(out);
    }

    fn load(&mut self, input: &mut Reader) -> Result<()> {
        self.list.load(self.bounds, input)?;
        self.budget.check_memory(self.list.bytes().saturating_add(self.beside))
    }
}

/// Numbers the entries that are no small natural numbers.
#[derive(Default)]
pub(super) struct Others {
    places: HashMap<Int, u64>,
    bytes: usize,
}

impl Others {
    fn place(&mut self, number: Int) -> u64 {
        let next = self.places.len() as u64;
        *self.places.entry(number).or_insert_with_key(|number| {
            self.bytes += 128 + size_of_val(number.as_sign_words().1);
            next
        })
    }

    pub fn in_order(&self) -> Vec<Int> {
        let mut numbers = vec![Int::ZERO; self.places.len()];
        self.places.iter().for_each(|(number, &place)| numbers[place as usize] = number.clone());
        numbers
    }
}

/// Writing a row twice does no harm, so an engine may start over with new writers.
pub(super) struct Writer<'a> {
    pub cells: &'a Mutex<Cells>,
    pub rules: &'a Rules,
    pub bounds: &'a [u64],
    /// Given if the last column takes the place of the value.
    pub others: Option<&'a Mutex<Others>>,
    /// Whether column 0 is a filter.
    pub filtered: bool,
    pub budget: &'a Budget,
    /// The bytes of a sparse row.
    pub entry: usize,
    pub rows: u64,
    pub largest: u64,
    // Scratch space: what the rows of a batch show, and where in the planes.
    pub codes: Vec<u64>,
    pub places: Vec<u64>,
}

impl Accumulator for Writer<'_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        let (filter, codes) = (batch.columns.first().filter(|_| self.filtered), &mut self.codes);
        let rows = (0..batch.len).filter(|&row| filter.is_none_or(|meets| meets[row] != 0));
        let mut beside = 0;
        batch.values[..batch.len].clone_into(codes);
        if let Some(others) = self.others {
            let (column, exact, mut others) =
                (batch.columns.len() - 1, batch.exact(), lock(others));
            for row in rows.clone() {
                codes[row] = match u64::try_from(batch.columns[column][row]) {
                    Ok(natural) => {
                        self.largest = self.largest.max(natural);
                        2 * natural
                    }
                    Err(_) => 2 * others.place(exact(column, row)) + 1,
                };
            }
            beside = others.bytes as u64;
        }
        let (highest, count) = match filter {
            Some(_) => {
                rows.clone().fold((0, 0), |(most, count), row| (codes[row].max(most), count + 1))
            }
            // Most batches have no new record, and that is quicker to see.
            None if self.others.is_none()
                && codes.iter().fold(0, |signs, code| signs | self.largest.wrapping_sub(*code))
                    >> 63
                    == 0 =>
            {
                (self.largest, batch.len as u64)
            }
            None => (codes.iter().copied().max().unwrap_or(0), batch.len as u64),
        };
        if self.others.is_none() {
            self.largest = self.largest.max(highest);
        }
        self.rows += count;
        let check_memory = |bytes: u64| self.budget.check_memory(bytes.saturating_add(beside));
        match &mut *lock(self.cells) {
            Cells::Lost(_) => unreachable!("only a `Lister` keeps these"),
            Cells::Sparse(map) => {
                map.extend(rows.map(|row| (trimmed(batch.position(row)).into(), codes[row])));
                check_memory((map.len() * self.entry) as u64)
            }
            Cells::Dense { layout, planes } => {
                while planes.len() <= (highest + 1).ilog(256) as usize {
                    check_memory(layout.cells.saturating_mul(planes.len() as u64 + 1))?;
                    planes.push(zeroed(layout.cells)?);
                }
                check_memory(layout.cells.saturating_mul(planes.len() as u64))?;
                let places = &mut self.places;
                layout.indices(batch.positions(), places);
                if let ([low, high], None) = (planes.as_mut_slice(), filter) {
                    let (low, high) = (&mut low[..], &mut high[..]);
                    for (&place, &code) in places.iter().zip(&*codes) {
                        [low[place as usize], high[place as usize]] =
                            (code as u16 + 1).to_le_bytes();
                    }
                    return Ok(());
                }
                for (plane, shift) in planes.iter_mut().zip((0..).step_by(8)) {
                    rows.clone().for_each(|row| {
                        plane[places[row] as usize] = ((codes[row] + 1) >> shift) as u8
                    });
                }
                Ok(())
            }
        }
    }

    fn save(all: &[&Self], out: &mut Output) {
        out.number(all.iter().map(|one| one.rows).sum());
        out.number(all.iter().map(|one| one.largest).max().unwrap_or(0));
        if let Some(others) = all[0].others {
            out.list(&lock(others).in_order(), Output::integer);
        }
        stored::save(&lock(all[0].cells), out);
    }

    fn load(&mut self, input: &mut Reader) -> Result<()> {
        input.add_to(&mut self.rows)?;
        self.largest = input.number()?;
        let mut count = None;
        if let Some(mut others) = self.others.map(lock) {
            for _ in 0..input.count()? {
                others.place(input.integer()?);
            }
            count = Some(others.places.len() as u64);
        }
        let is_code = |code: u64| count.is_none_or(|count| code & 1 == 0 || code / 2 < count);
        *lock(self.cells) = stored::load(self, &is_code, input)?;
        Ok(())
    }
}
