//! The search for one piece of a set: a conjunction of atoms that holds at a given row of the
//! set, at many others, and at no row outside it.

use grundy_base::Result;

use crate::atoms::Atoms;
use crate::context::Context;
use crate::lanes::WIDTH;
use crate::rows::Row;

const MOST_ATOMS: usize = 8;

/// A piece may cost one unit more if it holds at this share of rows more.
const PRICE: f64 = 0.015;

/// Up to 64 rows, all inside the set or all outside.
pub struct Block {
    pub rows: Vec<Row>,
    pub inside: bool,
    /// The rows that count: outside the set all, inside it those that are in no piece yet.
    pub open: u64,
    truths: Vec<u64>,
}

pub struct Sample<'a> {
    pub context: &'a Context<'a>,
    pub atoms: Atoms,
    pub blocks: Vec<Block>,
    /// The work that has to be left to others.
    pub floor: usize,
}

/// The truths of some atoms, side by side for each block, so that counting runs straight through.
struct Columns(Vec<Vec<u64>>);

/// A conjunction, and how many open rows inside and outside the set meet it.
#[derive(Clone)]
struct Conjunction {
    atoms: Vec<usize>,
    inside: u32,
    outside: u32,
}

impl Sample<'_> {
    pub fn has_work(&self) -> bool {
        self.context.work.get() > self.floor
    }

    pub fn add(&mut self, rows: &[Row], inside: bool) -> Result<()> {
        for rows in rows.chunks(WIDTH) {
            let (truths, open) =
                (self.atoms.truths(self.context, rows)?, u64::MAX >> (WIDTH - rows.len()));
            self.blocks.push(Block { rows: rows.to_vec(), inside, open, truths });
        }
        Ok(())
    }

    /// The atoms of the best piece through `seed` that a beam of this width finds, and its merit.
    pub fn piece(&self, seed: Row, width: usize) -> Result<Option<(Vec<usize>, f64)>> {
        let truths = self.atoms.truths(self.context, &[seed])?;
        let usable = Vec::from_iter((0..truths.len()).filter(|&atom| truths[atom] != 0));
        let root = self.count(Vec::new());
        let precision = |inside, outside| f64::from(inside) / f64::from(inside + outside);
        let chance = precision(root.inside, root.outside);
        let plain = self.plainest(&usable)?.map(|piece| self.polish(piece, &usable)).transpose()?;
        let (mut beam, mut best) = (vec![root], plain.clone());
        let mut to_beat = best.as_ref().map_or(0.0, |best| self.merit(best));
        let columns = self.columns(&usable);
        for _ in 0..MOST_ATOMS {
            let mut children = Vec::new();
            let count = |parent: &Conjunction| self.counts(&parent.atoms, &columns);
            let counts = self.context.problem.crew.map(&beam, &count);
            for (rank, (parent, counts)) in beam.iter().zip(counts).enumerate() {
                let cost = self.cost(&parent.atoms);
                for (&atom, (inside, outside)) in usable.iter().zip(counts?) {
                    let discount = 1.0 / (1.0 + PRICE * (cost + self.atoms.list[atom].cost) as f64);
                    let merit = f64::from(inside) * discount;
                    if outside == parent.outside || merit <= to_beat {
                        continue;
                    }
                    if outside == 0 {
                        to_beat = self.merit(best.insert(parent.with(atom, inside, 0)));
                    } else {
                        // The information gain of Quinlan's FOIL, from the empty conjunction.
                        let gain = merit * (precision(inside, outside) / chance).ln();
                        children.push((gain, rank, atom, inside, outside));
                    }
                }
            }
            let by_gain = |a: &(f64, _, _, _, _), b: &(f64, _, _, _, _)| b.0.total_cmp(&a.0);
            if children.len() > 40 * width {
                children.select_nth_unstable_by(40 * width, by_gain);
                children.truncate(40 * width);
            }
            children.sort_by(by_gain);
            let mut next: Vec<Conjunction> = Vec::new();
            for (_, rank, atom, inside, outside) in children {
                // Equal counts mostly mean the same rows.
                if next.len() < width
                    && next.iter().all(|c| (c.inside, c.outside) != (inside, outside))
                {
                    next.push(beam[rank].with(atom, inside, outside));
                }
            }
            beam = next;
        }
        let Some(best) = best else { return Ok(None) };
        let is_polished = plain.is_some_and(|plain| plain.atoms == best.atoms);
        let best = if is_polished { best } else { self.polish(best, &usable)? };
        Ok(Some((best.atoms.clone(), self.merit(&best))))
    }

    /// The piece whose dearest atoms are cheapest. It finds what a beam misses: atoms that gain
    /// nothing until they stand together.
    fn plainest(&self, usable: &[usize]) -> Result<Option<Conjunction>> {
        let mut by_cost = usable.to_vec();
        by_cost.sort_by_key(|&atom| self.atoms.list[atom].cost);
        let mut atoms = Vec::new();
        while atoms.len() <= MOST_ATOMS + 2 {
            // How far down the list one has to go to exclude every row outside.
            let mut needed = None;
            for block in self.blocks.iter().filter(|block| !block.inside) {
                let mut met = block.meeting(&atoms);
                if met != 0 {
                    let Some(last) = by_cost.iter().position(|&atom| {
                        met &= block.truths[atom];
                        met == 0
                    }) else {
                        return Ok(None);
                    };
                    self.context.spend(2 * last)?;
                    needed = needed.max(Some(last));
                }
            }
            let Some(needed) = needed else { return Ok(Some(self.count(atoms))) };
            atoms.push(by_cost[needed]);
        }
        Ok(None)
    }

    /// Drops atoms, and puts one in the place of one or two, for as long as that helps.
    fn polish(&self, mut piece: Conjunction, usable: &[usize]) -> Result<Conjunction> {
        loop {
            let mut best = piece.clone();
            let length = piece.atoms.len();
            for (a, b) in (0..length).flat_map(|a| (a..length).map(move |b| (a, b))) {
                let kept = (0..length).filter(|&k| k != a && k != b).map(|k| piece.atoms[k]);
                let rest = self.count(kept.collect());
                let mut consider = |other: Conjunction| {
                    if other.outside == 0 && self.merit(&other) > self.merit(&best) {
                        best = other;
                    }
                };
                // One atom has to exclude every row that the others let in.
                let mut fit = usable.to_vec();
                for block in self.blocks.iter().filter(|block| !block.inside) {
                    let met = block.meeting(&rest.atoms);
                    if met != 0 {
                        self.context.spend(2 * fit.len())?;
                        fit.retain(|&atom| block.truths[atom] & met == 0);
                    }
                }
                if rest.outside == 0 {
                    consider(rest);
                    continue;
                }
                let counts = self.counts(&rest.atoms, &self.columns(&fit))?;
                for (&atom, (inside, outside)) in fit.iter().zip(counts) {
                    consider(rest.with(atom, inside, outside));
                }
            }
            if best.atoms == piece.atoms {
                return Ok(piece);
            }
            piece = best;
        }
    }

    fn cost(&self, atoms: &[usize]) -> usize {
        atoms.iter().map(|&atom| self.atoms.list[atom].cost).sum()
    }

    fn merit(&self, piece: &Conjunction) -> f64 {
        f64::from(piece.inside) / (1.0 + PRICE * self.cost(&piece.atoms) as f64)
    }

    fn count(&self, atoms: Vec<usize>) -> Conjunction {
        let count = |inside: bool| {
            let blocks = self.blocks.iter().filter(|block| block.inside == inside);
            blocks.map(|block| block.meeting(&atoms).count_ones()).sum()
        };
        Conjunction { inside: count(true), outside: count(false), atoms }
    }

    fn columns(&self, atoms: &[usize]) -> Columns {
        let of = |block: &Block| atoms.iter().map(|&atom| block.truths[atom]).collect();
        Columns(self.blocks.iter().map(of).collect())
    }

    /// The counts of a conjunction with each of the further atoms.
    fn counts(
        &self,
        atoms: &[usize],
        Columns(further): &Columns,
    ) -> Result<impl Iterator<Item = (u32, u32)> + use<>> {
        let length = further.first().map_or(0, Vec::len);
        let mut counts = [vec![0u64; length], vec![0; length]];
        self.context.spend(30 * length)?;
        for (block, truths) in self.blocks.iter().zip(further) {
            let met = block.meeting(atoms);
            if met != 0 {
                self.context.spend(3 * length)?;
                for (count, truth) in counts[usize::from(block.inside)].iter_mut().zip(truths) {
                    *count += u64::from((truth & met).count_ones());
                }
            }
        }
        let [outside, inside] = counts.map(|counts| counts.into_iter().map(|count| count as u32));
        Ok(inside.zip(outside))
    }
}

impl Conjunction {
    fn with(&self, atom: usize, inside: u32, outside: u32) -> Self {
        Self { atoms: [&self.atoms[..], &[atom]].concat(), inside, outside }
    }
}

impl Block {
    fn meeting(&self, atoms: &[usize]) -> u64 {
        atoms.iter().fold(self.open, |met, &atom| met & self.truths[atom])
    }
}
