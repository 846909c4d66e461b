//! Sorts the lines of all rays into bundles, and works out the room that these take.
//!
//! The *key* of a line is the tuple on it whose first entry is as low as it can be, with
//! interchangeable entries in ascending order. One entry, the *runner*, picks the bit, and the others
//! pick a string of bits. A line is marked once for each entry that can be the last coordinate of a
//! cell on it.

use std::collections::BTreeSet;

use grundy_language::Rules;
use grundy_search::{Chain, Shape};

use crate::planner::Site;

const MAX_DIRECTIONS: usize = 4096;

/// By how much each coordinate falls in one step of a ray, for every arrangement of every ray.
pub(super) struct Directions(BTreeSet<Vec<u64>>);

impl Directions {
    pub fn of(rules: &Rules, sites: &[Site]) -> Option<Self> {
        let rays = sites.iter().filter_map(|site| site.ray.as_ref());
        let mut pending: Vec<Vec<u64>> = rays
            .map(|ray| ray.direction.iter().map(|step| step.unsigned_abs()).collect())
            .collect();
        let mut all = BTreeSet::new();
        while let Some(falls) = pending.pop() {
            if all.insert(falls.clone()) {
                for pair in rules.groups.iter().flat_map(|group| group.members.windows(2)) {
                    let mut swapped = falls.clone();
                    swapped.swap(pair[0], pair[1]);
                    pending.push(swapped);
                }
            }
            if all.len() > MAX_DIRECTIONS {
                return None;
            }
        }
        Some(Self(all))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether each cell of a row is an option of all later ones, so that at most one is lost.
    pub fn cover_rows(&self) -> bool {
        self.0.iter().any(|falls| covers_row(falls))
    }

    /// Whether each lowers a single coordinate. Then two cells that mark one string lie in the same
    /// plane, or at the same height, or else the one in the later plane is no lower.
    pub fn are_axes(&self) -> bool {
        self.0.iter().all(|falls| falls.iter().filter(|&&fall| fall > 0).count() == 1)
    }

    /// Whether some ray has a step to take from `tuple`.
    pub fn have_room(&self, tuple: &[u64]) -> bool {
        self.0.iter().any(|falls| falls.iter().zip(tuple).all(|(fall, c)| fall <= c))
    }
}

pub(super) fn stays_in_row(falls: &[u64]) -> bool {
    falls[..falls.len() - 1].iter().all(|&fall| fall == 0)
}

pub(super) fn covers_row(falls: &[u64]) -> bool {
    stays_in_row(falls) && falls[falls.len() - 1] == 1
}

/// Entries of a key are interchangeable if they have the same fall and the same group, which is
/// named by its first member.
type Kind = (u64, usize);

/// Parallel lines, with one choice of the runner.
pub(super) struct Bundle<'a> {
    /// For each entry of a key. The first falls, and the last is the runner.
    kinds: Vec<Kind>,
    /// The directions that use it, each with the coordinate behind every entry.
    pub users: Vec<(&'a [u64], Vec<usize>)>,
}

pub(super) fn bundles<'a>(rules: &Rules, directions: &'a Directions) -> Vec<Bundle<'a>> {
    let last = rules.dimension() - 1;
    let group = |axis: usize| {
        rules.groups.iter().find(|g| g.members.contains(&axis)).map_or(axis, |g| g.members[0])
    };
    let mut bundles: Vec<Bundle> = Vec::new();
    for falls in &directions.0 {
        let kind = |axis: usize| (falls[axis], group(axis));
        let can_run = |&axis: &usize| {
            group(axis) == group(last)
                && (axis + 1..=last).all(|later| kind(later) != kind(axis))
                && (0..=last).any(|other| other != axis && falls[other] > 0)
        };
        let mut runners: Vec<usize> = (0..=last).filter(can_run).collect();
        if runners.is_empty() {
            runners.push(last - 1);
        }
        for runner in runners {
            let mut sources: Vec<usize> = (0..=last).filter(|&axis| axis != runner).collect();
            sources.sort_by_key(|&axis| std::cmp::Reverse(kind(axis)));
            sources.push(runner);
            let kinds: Vec<Kind> = sources.iter().map(|&axis| kind(axis)).collect();
            match bundles.iter_mut().find(|bundle| bundle.kinds == kinds) {
                Some(bundle) => bundle.users.push((falls, sources)),
                None => bundles.push(Bundle { kinds, users: vec![(falls, sources)] }),
            }
        }
    }
    bundles
}

/// The room that a bundle takes in a box.
pub(super) struct Extent {
    /// For each entry, what is added to keep it natural.
    pub shifts: Vec<u64>,
    /// The keys without their runner.
    pub strings: Shape,
    /// The bits of a string, which fill whole bytes.
    pub width: u64,
}

impl Bundle<'_> {
    pub fn extent(&self, max: &[u64]) -> Extent {
        let (kinds, runner) = (&self.kinds, self.kinds.len() - 1);
        let reach = |entry: usize| self.users.iter().map(|u| max[u.1[entry]]).max().unwrap_or(0);
        let longest = reach(0) / kinds[0].0;
        // Entries of the first kind are at least the first entry.
        let shift = |&kind: &Kind| if kind == kinds[0] { 0 } else { longest * kind.0 };
        let shifts: Vec<u64> = kinds.iter().map(shift).collect();
        let mut key_max: Vec<u64> = (0..runner).map(|entry| reach(entry) + shifts[entry]).collect();
        key_max[0] = key_max[0].min(kinds[0].0 - 1);
        let entries: Vec<usize> = (0..runner).collect();
        let alike = entries.chunk_by(|&a, &b| kinds[a] == kinds[b]);
        let chains = alike.map(|members| Chain { members: members.to_vec(), strict: false });
        let width = (reach(runner) + shifts[runner] + 1).next_multiple_of(8);
        // Strings a large power of two apart would compete for a few places in the caches.
        let width = if width.is_multiple_of(2048) { width + 512 } else { width };
        Extent { shifts, strings: Shape::new(key_max, chains.collect()), width }
    }
}
