//! One bit for each line of a ray, laid out so that many cells of a row are read at once.
//!
//! A *row* is the cells that differ only in the last coordinate, and a *plane* is the rows that
//! differ only in the one before, which is their *height*.

use grundy_language::Rules;
use grundy_search::{Declined, Layout};

use super::bundles::{Bundle, Directions, Extent, bundles, covers_row, stays_in_row};
use super::open::{self, Search};
use super::runs::{Leaps, Runs};
use crate::storage::Bits;

/// The strings of a row are asked for so many rows before they are read.
const AHEAD: usize = 6;
/// After so many cells of a row without an open one, a search looks for a run to leap over.
const PATIENCE: u64 = 2048;

/// Finds the bit of the line through a cell, in one direction and one bundle.
struct Finder {
    bundle: usize,
    entries: Vec<Entry>,
    runner: Entry,
    /// The first bit of the bundle, and the bits of a string.
    start: u64,
    width: u64,
    course: Course,
}

#[derive(Clone, Copy)]
struct Entry {
    source: usize,
    fall: u64,
    shift: u64,
}

/// How a bit moves from one row of a plane to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    /// Not at all, as the ray lowers the height alone.
    Fixed,
    /// To its neighbour, as the height is the runner.
    Runner,
    /// With this entry of the key, which is the height as it stands.
    Entry(usize),
    Other,
}

/// One thread's view of the bits.
pub(super) struct Lines<'a> {
    bits: &'a Bits,
    runs: Option<Runs>,
    leaps: Leaps,
    layouts: Vec<Layout>,
    /// Those whose runner is the last coordinate.
    across: Vec<Finder>,
    /// For the ray that has a whole row on one line, and for others that stay in the row.
    whole_row: Option<Finder>,
    along: Vec<Finder>,
    /// Those that are read from other arrangements of a cell.
    others: Vec<Finder>,
    /// The rows of the plane that were last listed.
    pub rows: Vec<Row>,
    /// For each of those and each of `across`, the bit where the last coordinate is 0.
    origins: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub height: u64,
    /// The last coordinate of its first cell.
    first: u64,
    /// The cells before this one are known to be on marked lines.
    pub floor: u64,
    /// That of the line which holds the whole row, if there is one.
    bit: u64,
}

impl<'a> Lines<'a> {
    pub fn bytes(rules: &Rules, max: &[u64], directions: &Directions, threads: usize) -> f64 {
        let bytes = |bundle: &Bundle| {
            let Extent { strings, width, .. } = bundle.extent(max);
            let bytes = strings.size() * width as f64 / 8.0;
            bytes
                + threads as f64 * Runs::bytes(bytes, max[max.len() - 1])
                + Layout::overhead(&strings)
        };
        bundles(rules, directions).iter().map(bytes).sum()
    }

    /// The caller has checked [`Lines::bytes`] against its memory.
    pub fn bits(rules: &Rules, max: &[u64], directions: &Directions) -> Result<Bits, Declined> {
        let extents = bundles(rules, directions).into_iter().map(|bundle| bundle.extent(max));
        let count: u64 =
            extents.map(|extent| Layout::new(extent.strings).cells * extent.width).sum();
        Bits::new(count / 8 + open::MARGIN as u64)
    }

    pub fn new(rules: &Rules, max: &[u64], directions: &Directions, bits: &'a Bits) -> Self {
        let (mut layouts, mut across, mut along, mut others) = (vec![], vec![], vec![], vec![]);
        let (mut whole_row, mut start, last) = (None, 0, max.len() - 1);
        for (bundle, lines) in bundles(rules, directions).iter().enumerate() {
            let Extent { shifts, strings, width } = lines.extent(max);
            for (falls, sources) in &lines.users {
                let entry = |(&source, &shift)| Entry { source, fall: falls[source], shift };
                let mut entries: Vec<Entry> = sources.iter().zip(&shifts).map(entry).collect();
                let course = Course::of(&entries);
                let runner = entries.remove(last);
                let finder = Finder { bundle, entries, runner, start, width, course };
                if runner.source == last {
                    across.push(finder);
                } else if covers_row(falls) {
                    whole_row = Some(finder);
                } else if stays_in_row(falls) {
                    along.push(finder);
                } else {
                    others.push(finder);
                }
            }
            let layout = Layout::new(strings);
            start += layout.cells * width;
            layouts.push(layout);
        }
        Self {
            bits,
            leaps: Leaps::new(max[last]),
            runs: Runs::new(start, max[last]),
            layouts,
            rows: Vec::new(),
            origins: Vec::new(),
            across,
            whole_row,
            along,
            others,
        }
    }

    /// How many strings a row is read from, and whether they are in step.
    pub fn strings(&self) -> (usize, bool) {
        (self.across.len(), self.across.iter().all(|finder| finder.runner.fall == 0))
    }

    /// Lists the rows at `heights` in the plane of `cell`. It may leave out those that one line
    /// shows to be won. `first` says where the row of a height begins, and all
    /// of them go up to `end`.
    #[inline(always)]
    pub fn list_rows<S: Search>(
        &mut self,
        cell: &mut [u64],
        (low, high): (u64, u64),
        (first, end): (impl Fn(u64) -> u64, u64),
    ) {
        let Self { bits, runs, layouts, rows, origins, across, .. } = self;
        let (bits, count) = (bits.bytes(), S::STRINGS.unwrap_or(across.len()));
        let row = |height| Row { height, first: first(height), floor: first(height), bit: 0 };
        rows.clear();
        match &self.whole_row {
            Some(finder) if finder.course == Course::Runner => {
                let origin = finder.at(layouts, cell, row(low)).wrapping_sub(low);
                let mut push = |y: u64| rows.push(Row { bit: origin.wrapping_add(y), ..row(y) });
                open::for_each_in_string(bits, origin, (low, high), &mut push);
            }
            Some(finder) => {
                let with_bit = |y| Row { bit: finder.at(layouts, cell, row(y)), ..row(y) };
                rows.extend((low..=high).map(with_bit).filter(|r| !is_set(bits, r.bit)));
            }
            None => rows.extend((low..=high).map(row)),
        }
        origins.resize(rows.len() * count, 0);
        let Some(&lowest) = rows.first() else { return };
        for (k, finder) in across[..count].iter().enumerate() {
            let origin = finder.at(layouts, cell, lowest).wrapping_sub(lowest.first);
            let slots = origins.chunks_exact_mut(count).map(|all| &mut all[k]).zip(&*rows);
            match finder.course {
                Course::Fixed => slots.for_each(|(slot, _)| *slot = origin),
                Course::Entry(entry) => {
                    let axis = &layouts[finder.bundle].axes[entry];
                    let offset = |row: &Row| finder.width * axis.offset(row.height);
                    let base = origin.wrapping_sub(offset(&lowest));
                    slots.for_each(|(slot, row)| *slot = base.wrapping_add(offset(row)));
                }
                _ => slots.for_each(|(slot, &row)| {
                    *slot = finder.at(layouts, cell, row).wrapping_sub(row.first);
                }),
            }
            // A string that stays for the whole plane is in the cache anyway.
            if let Some(runs) = runs.as_mut().filter(|_| finder.course != Course::Fixed) {
                for (row, origins) in rows.iter_mut().zip(origins.chunks_exact(count)) {
                    let bit = |place: u64| origins[k].wrapping_add(place);
                    let skipped = runs.skip(bits, bit(row.first), bit(end + 1));
                    row.floor = row.floor.max(skipped.wrapping_sub(origins[k]));
                }
            }
        }
    }

    #[inline(always)]
    fn origins<S: Search>(&self, row: usize) -> &[u64] {
        let count = S::STRINGS.unwrap_or(self.across.len());
        &self.origins[row * count..(row + 1) * count]
    }

    /// Begins a listed row, unless one line shows that all of it is won.
    #[inline(always)]
    pub fn enter_row<S: Search>(&self, row: usize) -> bool {
        // Where there are runs, the strings have just been read.
        if let (None, Some(later)) = (&self.runs, self.rows.get(row + AHEAD)) {
            for origin in self.origins::<S>(row + AHEAD) {
                open::prefetch(self.bits.bytes(), origin.wrapping_add(later.first), 3);
            }
        }
        self.whole_row.is_none() || !is_set(self.bits.bytes(), self.rows[row].bit)
    }

    /// The first cell of a row from `from` to `end` that is on no marked line across the row.
    #[inline(always)]
    pub fn first_open<S: Search>(
        &mut self,
        search: S,
        row: usize,
        mut from: u64,
        end: u64,
    ) -> Option<u64> {
        let (bits, count) = (self.bits.bytes(), S::STRINGS.unwrap_or(self.across.len()));
        let origins = &self.origins[row * count..(row + 1) * count];
        while from <= end {
            let last = end.min(from + PATIENCE - 1);
            let open = search.first(bits, origins, from, last);
            if open <= last {
                return Some(open);
            }
            from = self.leaps.over(bits, origins, last + 1, end + 1);
        }
        None
    }

    /// Whether a ray that takes longer steps along the row has a P-position for `cell`.
    #[inline(always)]
    pub fn is_marked_along(&self, cell: &[u64]) -> bool {
        let is_marked =
            |finder: &Finder| is_set(self.bits.bytes(), finder.bit(&self.layouts, cell));
        !self.along.is_empty() && self.along.iter().any(is_marked)
    }

    /// Notes a P-position of a listed row on all its lines.
    #[inline(always)]
    pub fn mark<S: Search>(&self, row: usize, cell: &[u64]) {
        let last = cell[cell.len() - 1];
        let count = S::STRINGS.unwrap_or(self.across.len());
        let set = |bit: u64| self.bits.set((bit / 8) as usize, 1 << (bit % 8));
        for origin in &self.origins[row * count..(row + 1) * count] {
            set(origin.wrapping_add(last));
        }
        if self.whole_row.is_some() {
            set(self.rows[row].bit);
        }
        for finder in &self.along {
            set(finder.bit(&self.layouts, cell));
        }
        for finder in &self.others {
            set(finder.bit(&self.layouts, cell));
        }
    }
}

#[inline]
fn is_set(bits: &[u8], bit: u64) -> bool {
    bits[(bit / 8) as usize] >> (bit % 8) & 1 == 1
}

impl Course {
    /// For the entries of a key with its runner.
    fn of(entries: &[Entry]) -> Self {
        let last = entries.len() - 1;
        let place = entries.iter().position(|entry| entry.source == last - 1).unwrap_or(0);
        match place {
            0 if entries.iter().map(|entry| entry.fall).sum::<u64>() == 1 => Self::Fixed,
            _ if entries[place].fall > 0 => Self::Other,
            _ if place == last => Self::Runner,
            _ => Self::Entry(place),
        }
    }
}

impl Finder {
    /// The bit for the first cell of a row in the plane of `cell`.
    fn at(&self, layouts: &[Layout], cell: &mut [u64], row: Row) -> u64 {
        let last = cell.len() - 1;
        (cell[last - 1], cell[last]) = (row.height, row.first);
        self.bit(layouts, cell)
    }

    fn bit(&self, layouts: &[Layout], cell: &[u64]) -> u64 {
        let first = self.entries[0];
        // A division costs more than all the rest.
        let steps = match first.fall {
            ..2 => cell[first.source],
            fall => cell[first.source] / fall,
        };
        let key = |entry: &Entry| cell[entry.source] + entry.shift - steps * entry.fall;
        let axes = self.entries.iter().zip(&layouts[self.bundle].axes);
        let string: u64 = axes.map(|(entry, axis)| axis.offset(key(entry))).sum();
        self.start + string * self.width + key(&self.runner)
    }
}
