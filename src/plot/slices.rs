//! The slices of a picture: those that were named, and a choice for the other coordinates.

use std::collections::BTreeMap;

use grundy_base::Budget;
use grundy_language::Rules;
use grundy_tables::Table;

use super::{MAX_SLICES, Plot};
use crate::wording::Input;
use crate::{Error, Game, Result};

/// A value for each coordinate that is no axis.
pub(super) type Slice = Vec<(usize, u64)>;

/// Every combination of the values that were asked for.
pub(super) fn named_slices(game: &Game, plot: &Plot) -> Result<Vec<Slice>> {
    let (names, mut slices) = (game.coordinates(), vec![Slice::new()]);
    let refuse =
        |fault: String| Error::worded(|front| format!("{} {fault}", front.name(Input::At)));
    for (name, values) in &plot.at {
        let Some(coordinate) = names.iter().position(|known| known == name) else {
            let fault = format!("names `{name}`, which is no coordinate of the game");
            let hint = format!("the coordinates are {}", names.join(", "));
            return Err(refuse(fault).hint(hint));
        };
        if values.is_empty() {
            return Err(refuse(format!("has no value for `{name}`")));
        }
        if slices.len() * values.len() > MAX_SLICES {
            return Err(Error::limit(format!(
                "there are more slices than the limit of {MAX_SLICES}"
            )));
        }
        let extended = slices.iter().flat_map(|slice| {
            values.iter().map(move |&value| [slice, &[(coordinate, value)][..]].concat())
        });
        slices = extended.collect();
    }
    Ok(slices)
}

/// The coordinates that can change places with this one, itself too.
pub(super) fn peers(rules: &Rules, coordinate: usize) -> Vec<usize> {
    let group = rules.groups.iter().find(|group| group.members.contains(&coordinate));
    group.map_or(vec![coordinate], |group| group.members.clone())
}

/// `slice` with the least values for `rest`. The first of those takes several, within its bound.
pub(super) fn least_slices(
    rules: &Rules,
    slice: &Slice,
    rest: &[usize],
    given: &[Option<u64>],
    wanted: usize,
) -> Vec<Slice> {
    let Some((&first, others)) = rest.split_first() else { return vec![slice.clone()] };
    let is_vacant = |slice: &Slice, coordinate: usize, value: u64| {
        let mut groups = rules.groups.iter().filter(|group| group.distinct);
        let group = groups.find(|group| group.members.contains(&coordinate));
        group.is_none_or(|group| group.members.iter().all(|&m| !slice.contains(&(m, value))))
    };
    let mut slice = slice.clone();
    for &coordinate in others {
        let least = (0..u64::MAX).find(|&value| is_vacant(&slice, coordinate, value));
        slice.push((coordinate, least.unwrap_or(0)));
    }
    let values = (0..u64::MAX).filter(|&value| is_vacant(&slice, first, value)).take(wanted);
    let is_within = |value: u64| given[first].is_none_or(|max| value <= max);
    (values.enumerate().filter(|&(place, value)| place == 0 || is_within(value)))
        .map(|(_, value)| [&slice, &[(first, value)][..]].concat())
        .collect()
}

/// `slice` with the values for `rest` that most rows have; of equals, the least.
pub(super) fn fullest_slices(
    rules: &Rules,
    table: &Table,
    slice: &Slice,
    rest: &[usize],
    wanted: usize,
    budget: &Budget,
) -> grundy_base::Result<Vec<Slice>> {
    let mut counts = BTreeMap::<Vec<u64>, u64>::new();
    let (mut arranger, mut key) = (Arranger::new(rules, slice), Vec::new());
    table.for_each_row(|row, _| {
        if let Some(tuple) = arranger.arrange(row) {
            key.clear();
            key.extend(rest.iter().map(|&coordinate| tuple[coordinate]));
            match counts.get_mut(&key) {
                Some(count) => *count += 1,
                None => drop(counts.insert(key.clone(), 1)),
            }
        }
        budget.check_memory((counts.len() * (96 + 8 * rest.len())) as u64)?;
        budget.check_time()
    })?;
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut keys = Vec::from_iter(ranked.into_iter().take(wanted).map(|(key, _)| key));
    keys.sort();
    if keys.is_empty() {
        keys.push(vec![0; rest.len()]);
    }
    let whole =
        |key: Vec<u64>| slice.iter().copied().chain(rest.iter().copied().zip(key)).collect();
    Ok(keys.into_iter().map(whole).collect())
}

/// Turns ascending forms into arrangements that lie in a slice.
pub(super) struct Arranger {
    /// A fixed coordinate, its value, and the places that the value may come from.
    steps: Vec<(usize, u64, Vec<usize>)>,
    tuple: Vec<u64>,
}

impl Arranger {
    pub fn new(rules: &Rules, slice: &Slice) -> Self {
        let step = |(place, &(coordinate, value)): (usize, &(usize, u64))| {
            let mut sources = peers(rules, coordinate);
            sources.retain(|&source| slice[..place].iter().all(|earlier| earlier.0 != source));
            (coordinate, value, sources)
        };
        Self { steps: slice.iter().enumerate().map(step).collect(), tuple: Vec::new() }
    }

    pub fn arrange(&mut self, row: &[u64]) -> Option<&[u64]> {
        row.clone_into(&mut self.tuple);
        for (coordinate, value, sources) in &self.steps {
            let source = sources.iter().find(|&&source| self.tuple[source] == *value)?;
            self.tuple.swap(*source, *coordinate);
        }
        Some(&self.tuple)
    }
}
