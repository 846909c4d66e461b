//! The number of sums with each value, from the number of summands with each value.
//!
//! Values add by xor. So give each position the sign (-1)^popcount(value & s), for some number s:
//! the sign of a sum is then the product of the signs of its parts. The Walsh-Hadamard transform
//! leads from counts by value to signed counts by s, and back.

use grundy_base::{Budget, Int, Result};

/// Some positions: how many they are, and a sum over them that adds when games are added.
#[derive(Clone, Debug, Default)]
pub(super) struct Weight {
    pub count: Int,
    pub sum: Int,
}

/// Positions of a summand that are alike for the bounds.
pub(super) struct Stretch {
    /// Whether each copy may lie here.
    pub admits: Vec<bool>,
    /// By value, and after the transform by s.
    pub weights: Vec<Weight>,
}

impl Weight {
    const ONE: Self = Self { count: Int::ONE, sum: Int::ZERO };

    pub fn add(&mut self, other: &Self) {
        self.count += &other.count;
        self.sum += &other.sum;
    }

    /// That of all pairs of one position from each.
    fn times(&self, other: &Self) -> Self {
        let sum = &self.count * &other.sum + &self.sum * &other.count;
        Self { count: &self.count * &other.count, sum }
    }

    fn over(self, divisor: usize) -> Self {
        Self { count: self.count / divisor, sum: self.sum / divisor }
    }
}

/// The positions of the whole game by their values. Each summand is its stretches, ascending.
pub(super) fn combine(mut summands: Vec<Vec<Stretch>>, budget: &Budget) -> Result<Vec<Weight>> {
    let lengths = Vec::from_iter(summands.iter().flatten().map(|own| own.weights.len()));
    let width = lengths.iter().copied().fold(1, usize::max).next_power_of_two();
    budget.check_memory((2 * (lengths.len() + 1) * width * size_of::<Weight>()) as u64)?;
    for Stretch { weights, .. } in summands.iter_mut().flatten() {
        weights.resize(width, Weight::default());
        transform(weights, budget)?;
    }
    let mut whole = Vec::with_capacity(width);
    for s in 0..width {
        budget.check_time()?;
        whole.push(summands.iter().fold(Weight::ONE, |all, own| all.times(&ascending(own, s))));
    }
    transform(&mut whole, budget)?;
    Ok(whole.into_iter().map(|weight| weight.over(width)).collect())
}

/// The signed weight of the ascending tuples with one position for each copy.
fn ascending(stretches: &[Stretch], s: usize) -> Weight {
    let Some(copies) = stretches.first().map(|own| own.admits.len()) else {
        return Weight::default();
    };
    // By how many copies lie in the stretches so far.
    let mut placed = vec![Weight::default(); copies + 1];
    placed[0] = Weight::ONE;
    for Stretch { admits, weights } in stretches {
        let multisets = multisets(copies, &weights[0], &weights[s]);
        for end in (1..=copies).rev() {
            for start in (0..end).rev().take_while(|&copy| admits[copy]) {
                let more = placed[start].times(&multisets[end - start]);
                placed[end].add(&more);
            }
        }
    }
    placed.swap_remove(copies)
}

/// The signed weights of the multisets of up to `most` positions, by Newton's identities.
fn multisets(most: usize, unsigned: &Weight, signed: &Weight) -> Vec<Weight> {
    // One position, so many times over. An even number of equal values cancel.
    let repeated = |times: usize| {
        let Weight { count, sum } = if times.is_multiple_of(2) { unsigned } else { signed };
        Weight { count: count.clone(), sum: sum * times }
    };
    let mut multisets = vec![Weight::ONE];
    for size in 1..=most {
        let mut total = Weight::default();
        (1..=size).for_each(|times| total.add(&repeated(times).times(&multisets[size - times])));
        multisets.push(total.over(size));
    }
    multisets
}

/// Done twice, it multiplies by the length.
fn transform(weights: &mut [Weight], budget: &Budget) -> Result<()> {
    for half in (0..weights.len().ilog2()).map(|digit| 1 << digit) {
        for (low, high) in weights.chunks_mut(2 * half).map(|both| both.split_at_mut(half)) {
            budget.check_time()?;
            for (a, b) in low.iter_mut().zip(high) {
                let difference = Weight { count: &a.count - &b.count, sum: &a.sum - &b.sum };
                a.add(b);
                *b = difference;
            }
        }
    }
    Ok(())
}
