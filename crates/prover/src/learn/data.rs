//! A table, and the rows of it on which every guess is tested.

use std::convert::Infallible;

use fastrand::Rng;
use grundy_language::Rules;
use grundy_tables::{Range, Table};

use super::Guide;

const SMALL_TUPLES: u64 = 2048;
const RANDOM_TUPLES: usize = 6000;
/// P-positions are rare, so they are looked for: this many for each number of binary digits.
const LOST_PER_LENGTH: usize = 300;
/// A larger residue is not worth a state for each of its values.
const MAX_RESIDUE: u64 = 128;

pub(crate) struct Data<'a> {
    pub rules: &'a Rules,
    pub table: Table,
    /// If not, the table says only whether a value is 0.
    pub has_values: bool,
    /// The table has every position with no coordinate above this.
    pub max: u64,
    pub cells: f64,
    rows: Vec<(Vec<u64>, Option<u64>)>,
}

impl<'a> Data<'a> {
    pub fn new(rules: &'a Rules, table: Table, range: &Range) -> Self {
        let max = range.max().iter().copied().max().unwrap_or(0);
        let cells = range.cells(rules);
        let mut data = Self { rules, table, has_values: true, max, cells, rows: Vec::new() };
        let (mut random, dimension) = (Rng::with_seed(0), rules.dimension());
        let small_box = |side: u64| {
            (0..side.pow(dimension as u32)).map(move |index| -> Vec<u64> {
                (0..dimension as u32).map(|place| index / side.pow(place) % side).collect()
            })
        };
        let mut tuples = Vec::new();
        if (max as f64 + 1.0).powi(dimension as i32) <= RANDOM_TUPLES as f64 {
            tuples.extend(small_box(max + 1));
        } else {
            tuples = lost_positions(&data.table, &mut random);
            tuples.iter_mut().for_each(|tuple| data.rearrange(tuple, &mut random));
            let side = (SMALL_TUPLES as f64).powf(1.0 / dimension as f64) as u64;
            tuples.extend(small_box(side.min(max + 1)));
            tuples.extend((0..RANDOM_TUPLES).map(|_| data.random_tuple(&mut random)));
        }
        let mut tuples = Vec::from_iter(tuples.into_iter().map(|x| (x.iter().copied().max(), x)));
        tuples.sort_unstable();
        tuples.dedup();
        let rows = tuples.into_iter().map(|(_, tuple)| (data.table.get(&tuple), tuple));
        data.rows = rows.map(|(value, tuple)| (tuple, value)).collect();
        data
    }

    /// Coordinates of very different sizes, and nearly equal ones, are where special cases lie.
    pub fn random_tuple(&self, random: &mut Rng) -> Vec<u64> {
        let digits = u64::BITS - self.max.leading_zeros();
        let shorter = if random.bool() { 0 } else { random.u32(..=digits) };
        let mut tuple: Vec<u64> = Vec::with_capacity(self.rules.dimension());
        for &bound in self.table.bounds() {
            let coordinate = match (random.u8(..8), tuple.len()) {
                (0, _) => random.u64(..=bound) >> random.u32(..=digits),
                (1, known @ 1..) => tuple[random.usize(..known)] + random.u64(..3),
                _ => random.u64(..=bound.min((1 << (digits - shorter)) - 1)),
            };
            tuple.push(coordinate.min(bound));
        }
        self.rearrange(&mut tuple, random);
        tuple
    }

    fn rearrange(&self, tuple: &mut [u64], random: &mut Rng) {
        for members in self.rules.groups.iter().map(|group| &group.members) {
            for end in 1..members.len() {
                tuple.swap(members[end], members[random.usize(..=end)]);
            }
        }
    }

    /// Tuples in any arrangement, the smallest first, with their values if they are positions.
    pub fn rows(&self) -> &[(Vec<u64>, Option<u64>)] {
        &self.rows
    }

    /// The largest residue, if the upper half of the table does not raise it.
    pub fn bound_on(&self, guide: Guide) -> Option<u64> {
        let largest = |max: u64| {
            let inside = self.rows.iter().filter(|(tuple, _)| tuple.iter().all(|&x| x <= max));
            inside.filter_map(|(x, value)| Some(guide.residue(x, (*value)?).unsigned_abs())).max()
        };
        let overall = largest(self.max)?;
        (overall <= MAX_RESIDUE && largest(self.max / 2) == Some(overall)).then_some(overall)
    }

    /// Whether the values grow no faster than the number of digits.
    pub fn has_places(&self) -> bool {
        self.table.largest() <= u64::from((self.max + 1).ilog2()) + 4
    }
}

fn lost_positions(table: &Table, random: &mut Rng) -> Vec<Vec<u64>> {
    let mut reservoirs = vec![(0, Vec::new()); u64::BITS as usize + 1];
    let Ok(()) = table.for_each_row::<Infallible>(|position, value| {
        if value == 0 {
            let all = position.iter().fold(0, |all, x| all | x);
            let (seen, kept) = &mut reservoirs[all.leading_zeros() as usize];
            *seen += 1;
            if kept.len() < LOST_PER_LENGTH {
                kept.push(position.to_vec());
            } else if let Some(place) = kept.get_mut(random.usize(..*seen)) {
                place.copy_from_slice(position);
            }
        }
        Ok(())
    });
    reservoirs.into_iter().flat_map(|(_, kept)| kept).collect()
}
