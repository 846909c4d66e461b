//! The automorphism group, by backtracking over a chain of stabilisers.
//!
//! Base points are singled out until refinement tells all points apart, so that only the identity
//! fixes them all. The order of the group is the product, over the base points, of the length of
//! each one's orbit under the stabiliser of those before it.

use grundy_base::{Budget, Int, Result};

use crate::Design;
use crate::refine::Colouring;

#[derive(Clone, Debug)]
pub struct Group {
    pub order: Int,
    /// Each lists the images of the points.
    pub generators: Vec<Vec<usize>>,
}

pub fn automorphisms(design: &Design, budget: &Budget) -> Result<Group> {
    let chain = Chain::new(design, budget)?;
    let mut group = Group { order: Int::ONE, generators: Vec::new() };
    // The least point of each point's orbit under the generators so far.
    let mut orbits = Vec::from_iter(0..design.points());
    // From the deepest level up, so that every generator so far lies in the current stabiliser.
    for (level, &base) in chain.base.iter().enumerate().rev() {
        let colouring = &chain.colourings[level];
        let mut unreachable: Vec<usize> = Vec::new();
        for image in colouring.cell(colouring.colours[base]) {
            if unreachable.iter().chain([&base]).any(|&known| orbits[known] == orbits[image]) {
                continue;
            }
            match chain.search(level, colouring, image)? {
                Some(generator) => {
                    join(&mut orbits, &generator);
                    group.generators.push(generator);
                }
                None => unreachable.push(image),
            }
        }
        group.order *= orbits.iter().filter(|&&orbit| orbit == orbits[base]).count();
    }
    Ok(group)
}

fn join(orbits: &mut [usize], generator: &[usize]) {
    for (point, &image) in generator.iter().enumerate() {
        let (a, b) = (orbits[point], orbits[image]);
        if a != b {
            orbits.iter_mut().filter(|orbit| **orbit == a.max(b)).for_each(|o| *o = a.min(b));
        }
    }
}

struct Chain<'a> {
    design: &'a Design,
    budget: &'a Budget,
    base: Vec<usize>,
    /// Before each base point is singled out, and after the last.
    colourings: Vec<Colouring>,
}

impl<'a> Chain<'a> {
    fn new(design: &'a Design, budget: &'a Budget) -> Result<Self> {
        let (mut base, mut colourings) = (Vec::new(), vec![Colouring::new(design, budget)?]);
        loop {
            // A colouring here and one in the search for each level, and a generator for each point.
            let words = (4 * colourings.len() + design.points()) * design.points();
            budget.check_memory(design.bytes() + 8 * words as u64)?;
            let last = &colourings[base.len()];
            let Some(point) = last.branch_point() else {
                return Ok(Self { design, budget, base, colourings });
            };
            colourings.push(last.single_out(point, design, budget)?);
            base.push(point);
        }
    }

    /// An automorphism that takes the earlier base points to the points singled out in `from`,
    /// and that of this level to `image`.
    fn search(&self, level: usize, from: &Colouring, image: usize) -> Result<Option<Vec<usize>>> {
        let found = from.single_out(image, self.design, self.budget)?;
        let wanted = &self.colourings[level + 1];
        if !found.resembles(wanted) {
            return Ok(None);
        }
        let Some(&next) = self.base.get(level + 1) else {
            let mut with_colour = vec![0; self.design.points()];
            found.colours.iter().enumerate().for_each(|(point, &c)| with_colour[c] = point);
            let permutation: Vec<usize> = wanted.colours.iter().map(|&c| with_colour[c]).collect();
            return Ok(self.design.is_kept_by(&permutation).then_some(permutation));
        };
        for image in found.cell(wanted.colours[next]) {
            if let Some(permutation) = self.search(level + 1, &found, image)? {
                return Ok(Some(permutation));
            }
        }
        Ok(None)
    }
}
