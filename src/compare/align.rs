//! Lays the terms of a file over a table of the game.

use std::collections::HashSet;
use std::convert::Infallible;

use grundy_tables::Table;

use super::Difference;
use crate::table::{by_antidiagonals, integer};
use crate::tabular::values::Term;
use crate::{Game, Position};

/// The terms of a file, and the part of the game that they are held against.
pub(super) struct Overlay<'a> {
    pub game: &'a Game,
    pub terms: &'a [Term],
    /// Terms at positions beyond these bounds are left out.
    pub max: Vec<u64>,
    pub total: Option<u64>,
    /// If the terms run through these positions, with the index of the first.
    pub order: Option<(Vec<Vec<u64>>, u64)>,
    /// Whether a position that the table lacks is merely not asked about.
    pub is_aside: &'a dyn Fn(&[u64]) -> bool,
}

/// How well the terms fit after one shift.
pub(super) struct Fit {
    pub shift: i64,
    pub compared: u64,
    pub differences: u64,
    /// The place in the file of the first term that differs.
    pub first: Option<usize>,
    /// The largest value of each coordinate among the terms compared.
    pub extent: Vec<u64>,
    /// The largest sum of the coordinates among them.
    pub total: u64,
}

fn sum(position: &[u64]) -> u64 {
    position.iter().fold(0, |sum, &at| sum.saturating_add(at))
}

impl Overlay<'_> {
    /// The position of a term in ascending form, once `shift` is added to its index or to each of
    /// its coordinates; `None` if that is out of bounds.
    fn position(&self, term: &Term, shift: i64) -> Option<Vec<u64>> {
        let shifted = term.key.iter().map(|key| key.checked_add_signed(shift));
        let mut position: Vec<u64> = shifted.collect::<Option<_>>()?;
        if let Some((order, first)) = &self.order {
            return order.get(usize::try_from(position[0].checked_sub(*first)?).ok()?).cloned();
        } else if position.len() < self.max.len() {
            position = by_antidiagonals(position[0]).into();
        }
        self.game.rules().sort(&mut position);
        let is_within = position.iter().zip(&self.max).all(|(at, max)| at <= max);
        (is_within && self.total.is_none_or(|total| sum(&position) <= total)).then_some(position)
    }

    /// Without a table, only counts the terms and finds their extent.
    pub fn fit(&self, shift: i64, table: Option<&Table>) -> Fit {
        let extent = vec![0; self.max.len()];
        let mut fit = Fit { shift, compared: 0, differences: 0, first: None, extent, total: 0 };
        let rank = |&place: &usize| (self.terms[place].key.iter().max(), &self.terms[place].key);
        for (place, term) in self.terms.iter().enumerate() {
            let Some(position) = self.position(term, shift) else { continue };
            let agrees = match table.map(|table| (table, table.get(&position))) {
                None => true,
                Some((_, None)) if (self.is_aside)(&position) => continue,
                Some((_, None)) => false,
                Some((table, Some(code))) => {
                    term.value.as_ref().is_none_or(|value| *value == integer(table.entry(code)))
                }
            };
            fit.compared += 1;
            fit.total = fit.total.max(sum(&position));
            fit.extent.iter_mut().zip(&position).for_each(|(most, &at)| *most = at.max(*most));
            if !agrees {
                fit.differences += 1;
                fit.first = fit.first.into_iter().chain([place]).min_by_key(rank);
            }
        }
        fit
    }

    pub fn first_difference(&self, fit: &Fit, table: &Table) -> Option<Difference> {
        let term = &self.terms[fit.first?];
        let position = self.position(term, fit.shift)?;
        Some(Difference {
            ours: table.get(&position).map(|code| integer(table.entry(code))),
            position: Position::from_iter(position).of(self.game.rules()),
            theirs: term.value.clone(),
            line: term.line,
        })
    }

    /// How many positions of the table, with coordinates that sum to at most `total`, the file
    /// lacks, and the first of them.
    pub fn missing(&self, table: &Table, total: u64) -> (u64, Option<Difference>) {
        let listed: HashSet<_> = self.terms.iter().filter_map(|t| self.position(t, 0)).collect();
        let (mut count, mut first) = (0, None);
        let Ok(()) = table.for_each_row(|position, code| {
            if sum(position) <= total && !listed.contains(position) {
                count += 1;
                first.get_or_insert_with(|| Difference {
                    position: Position::from_iter(position.iter().copied()).of(self.game.rules()),
                    ours: Some(integer(table.entry(code))),
                    theirs: None,
                    line: 0,
                });
            }
            Ok::<(), Infallible>(())
        });
        (count, first)
    }
}
