//! Colourings of the points that depend on the design and the points singled out, not on labels.

use grundy_base::{Budget, Result};

use crate::Design;

/// An ordered partition of the points into cells.
#[derive(Clone)]
pub(crate) struct Colouring {
    /// The colour of a point is the number of points in earlier cells.
    pub colours: Vec<usize>,
    /// The size of the cell of each colour.
    sizes: Vec<usize>,
    /// A digest of what refinement saw. A collision costs only time.
    trace: u64,
}

impl Colouring {
    pub fn new(design: &Design, budget: &Budget) -> Result<Self> {
        let mut sizes = vec![0; design.points()];
        sizes[0] = design.points();
        Self { colours: vec![0; design.points()], sizes, trace: 0 }.refined(design, budget)
    }

    /// Leaves `point` alone with its colour, which it keeps from then on.
    pub fn single_out(&self, point: usize, design: &Design, budget: &Budget) -> Result<Self> {
        let (mut next, colour) = (self.clone(), self.colours[point]);
        for other in self.cell(colour).filter(|&other| other != point) {
            next.colours[other] += 1;
        }
        next.sizes[colour] = 1;
        next.sizes[colour + 1] = self.sizes[colour] - 1;
        next.refined(design, budget)
    }

    pub fn cell(&self, colour: usize) -> impl Iterator<Item = usize> {
        (0..self.colours.len()).filter(move |&point| self.colours[point] == colour)
    }

    /// A point of a largest cell, unless every point is alone. Small cells tend to lie within a
    /// block, and to tell little about the rest.
    pub fn branch_point(&self) -> Option<usize> {
        let size = |&point: &usize| self.sizes[self.colours[point]];
        (0..self.colours.len()).rev().max_by_key(size).filter(|point| size(point) > 1)
    }

    /// False only if no automorphism takes the one to the other.
    pub fn resembles(&self, other: &Self) -> bool {
        self.trace == other.trace && self.sizes == other.sizes
    }

    /// Splits cells by the colours in the blocks through each point, until none splits.
    fn refined(mut self, design: &Design, budget: &Budget) -> Result<Self> {
        let mut order = Vec::from_iter(0..self.colours.len());
        loop {
            budget.check_time()?;
            let weights: Vec<u64> = self.colours.iter().map(|&colour| mix(colour as u64)).collect();
            let mut keys: Vec<(usize, u64)> = self.colours.iter().map(|&c| (c, 0)).collect();
            for block in &design.blocks {
                let digest = mix(block.iter().fold(0, |sum, &p| weights[p].wrapping_add(sum)));
                for &point in block {
                    keys[point].1 = keys[point].1.wrapping_add(digest);
                }
            }
            order.sort_unstable_by_key(|&point| keys[point]);
            let (mut colour, mut has_split) = (0, false);
            for cell in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
                has_split |= self.sizes[colour] != cell.len();
                self.sizes[colour] = cell.len();
                self.trace = mix(self.trace ^ keys[cell[0]].1);
                cell.iter().for_each(|&point| self.colours[point] = colour);
                colour += cell.len();
            }
            if !has_split {
                return Ok(self);
            }
        }
    }
}

/// Scrambles a number, with the constants of SplitMix64.
fn mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}
