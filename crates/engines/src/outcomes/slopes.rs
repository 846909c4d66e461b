//! One bit for each line of a ray of any slope, for the sweep by [`super::levels`].

use grundy_search::Declined;

use crate::planner::{Ray, Site};
use crate::storage::Bits;

/// The lines of one case, in its own arrangement of the coordinates.
pub(super) struct Slope<'a> {
    pub ray: Ray<'a>,
    /// Its arrangements of an ascending form.
    sites: Vec<Site<'a>>,
    /// A line is known by its tuple that is lowest on this axis, along which the ray falls.
    axis: usize,
    /// The bit of that tuple is `origin` plus its coordinates times these.
    strides: Vec<i64>,
    origin: i64,
    /// What one step along the ray adds to that sum.
    step: i64,
    bits: Bits,
    /// How many of the P-positions are marked.
    pub marked: usize,
}

/// The axis, and for each coordinate its least and greatest value in the key of a line.
fn keys(ray: &Ray, max: &[u64]) -> (usize, Vec<(i64, i64)>) {
    let (axis, fall) = ray.falling().next().expect("a ray falls along some axis");
    let span = |(k, &step): (usize, &i64)| {
        let travel = (max[axis] as i64 / fall).saturating_mul(step);
        if k == axis { (0, fall - 1) } else { (travel.min(0), travel.max(0) + max[k] as i64) }
    };
    (axis, ray.direction.iter().enumerate().map(span).collect())
}

impl<'a> Slope<'a> {
    /// `max` bounds the coordinates in every arrangement.
    pub fn bytes(ray: &Ray, max: &[u64]) -> f64 {
        keys(ray, max).1.iter().map(|&(low, high)| high as f64 - low as f64 + 1.0).product::<f64>()
            / 8.0
    }

    /// The caller has checked [`Slope::bytes`] against its memory.
    pub fn new(ray: &Ray<'a>, sites: &[Site<'a>], max: &[u64]) -> Result<Self, Declined> {
        let ((axis, spans), mut strides, mut count) = (keys(ray, max), Vec::new(), 1);
        for (low, high) in &spans {
            strides.push(count);
            count *= high - low + 1;
        }
        let origin = -spans.iter().zip(&strides).map(|(span, stride)| span.0 * stride).sum::<i64>();
        let step = ray.direction.iter().zip(&strides).map(|(step, stride)| step * stride).sum();
        let bits = Bits::new(count as u64 / 8 + 1)?;
        Ok(Self {
            ray: ray.clone(),
            sites: sites.to_vec(),
            axis,
            strides,
            origin,
            step,
            bits,
            marked: 0,
        })
    }

    /// The bit of the line through a tuple, unless a coordinate is negative.
    #[inline(always)]
    fn bit(&self, coordinate: impl Fn(usize) -> i64) -> Option<usize> {
        let mut bit = self.origin;
        for (k, stride) in self.strides.iter().enumerate() {
            bit += stride * Some(coordinate(k)).filter(|&c| c >= 0)?;
        }
        // A division costs more than all the rest.
        let steps = match -self.ray.direction[self.axis] {
            1 => coordinate(self.axis),
            fall => coordinate(self.axis) / fall,
        };
        Some((bit + steps * self.step) as usize)
    }

    /// Marks the lines through every arrangement of a P-position.
    pub fn mark(&mut self, orders: &[Vec<u64>], position: &[u64]) {
        for order in orders {
            let bit =
                self.bit(|k| position[order[k] as usize] as i64).expect("coordinates are natural");
            self.bits.set(bit / 8, 1 << (bit % 8));
        }
    }

    /// Whether the line of some option of `cell` is marked.
    #[inline(always)]
    pub fn is_marked(&self, cell: &[u64]) -> bool {
        self.sites.iter().any(|site| {
            let bit = self.bit(|k| cell[site.source[k]] as i64 + self.ray.offset[k]);
            bit.is_some_and(|bit| self.bits.bytes()[bit / 8] >> (bit % 8) & 1 == 1)
        })
    }
}
