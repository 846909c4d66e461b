//! The least tuple of a set.
//!
//! It is among the shortest accepted words. These are walked from the most significant end, first
//! to find the least largest entry, the *bound*, and then once for each track to make it least.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::diagram::is_state;
use crate::unroll::{Arrow, Unrolled};
use crate::{Automaton, Context, Order, Result, Track};

/// For each vertex of a layer, sets of columns as bit masks, none of which contains another.
type Layer = BTreeMap<u32, Vec<UBig>>;

impl Context<'_> {
    /// Among the tuples of `a` whose largest entry is least, the first in lexicographic order, as
    /// values of `tracks`. These must include the tracks of `a`.
    pub fn least(&mut self, a: &Automaton, tracks: &[Track]) -> Result<Option<Vec<UBig>>> {
        assert!(a.tracks.iter().all(|track| tracks.contains(track)), "a track is missing");
        self.begin(&[a])?;
        if a.is_empty() {
            return Ok(None);
        }
        let mut words = self.shortest_words(a)?;
        let bound = words.bound(self)?;
        let mut tuple = Vec::with_capacity(tracks.len());
        for &track in tracks {
            tuple.push(match a.column(track) {
                Some(column) => {
                    self.numeration.base.number(&words.fix_least(self, column, &bound)?)
                }
                None => UBig::ZERO,
            });
        }
        Ok(Some(tuple))
    }

    fn shortest_words(&mut self, a: &Automaton) -> Result<Words> {
        let width = a.tracks.len();
        let digits = 0..=(self.numeration.base.digit_count() - 1) as u8;
        let mut unrolled = Unrolled::new(a, vec![0]);
        // A shortest word meets each state as early as any word can.
        let mut seen = vec![false; a.states()];
        while !unrolled.accepts() {
            unrolled.last.iter().for_each(|&state| seen[state as usize] = true);
            unrolled.begin_letter();
            for column in 0..width {
                let wanted = |link| !is_state(link) || !seen[link as usize];
                unrolled.step(self, Some(column), digits.clone(), wanted)?;
            }
        }
        let mut steps: Vec<_> = (0..width).cycle().zip(unrolled.trim()).collect();
        for (_, arrows) in &mut steps {
            // Of parallel arrows the least digit is best. That also drops every digit that would
            // make a word invalid, since it is read as zero.
            arrows.sort_unstable_by_key(|arrow| (arrow.from, arrow.to, arrow.digit));
            arrows.dedup_by_key(|arrow| (arrow.from, arrow.to));
        }
        if self.numeration.order == Order::LeastFirst {
            steps.reverse();
            for arrow in steps.iter_mut().flat_map(|step| &mut step.1) {
                std::mem::swap(&mut arrow.from, &mut arrow.to);
            }
        }
        Ok(Words { width: width.max(1), steps })
    }
}

/// Words of one length, most significant letter first.
struct Words {
    width: usize,
    /// The column that each step reads, and its arrows.
    steps: Vec<(usize, Vec<Arrow>)>,
}

impl Words {
    /// The first layer. Going forward, a mask holds the columns that equal the bound so far.
    fn start(&self) -> Layer {
        let all = (UBig::ONE << self.width) - UBig::ONE;
        let arrows = self.steps.iter().take(1).flat_map(|step| &step.1);
        arrows.map(|arrow| (arrow.from, vec![all.clone()])).collect()
    }

    /// The digits of the least largest entry, most significant first.
    fn bound(&self, context: &mut Context) -> Result<Vec<u8>> {
        let (mut layer, mut bound) = (self.start(), Vec::new());
        for letter in self.steps.chunks(self.width) {
            for digit in 0..=u8::MAX {
                let mut next = layer.clone();
                for (column, arrows) in letter {
                    next = forward(context, &next, *column, arrows, digit)?;
                }
                if !next.is_empty() {
                    layer = next;
                    bound.push(digit);
                    break;
                }
            }
        }
        Ok(bound)
    }

    /// For the layer after each step: masks of the columns in which the rest of a word exceeds the
    /// rest of the bound. Such a column must have fallen below the bound before.
    fn excesses(&self, context: &mut Context, bound: &[u8]) -> Result<Vec<Layer>> {
        let arrows = self.steps.last().into_iter().flat_map(|step| &step.1);
        let mut layer: Layer = arrows.map(|arrow| (arrow.to, vec![UBig::ZERO])).collect();
        let (mut layers, mut bytes) = (Vec::with_capacity(self.steps.len()), 0);
        for (at, (column, arrows)) in self.steps.iter().enumerate().rev() {
            let mut before = Layer::new();
            for arrow in arrows {
                for mut mask in layer.get(&arrow.to).into_iter().flatten().cloned() {
                    match arrow.digit.cmp(&bound[at / self.width]) {
                        std::cmp::Ordering::Less => mask.clear_bit(*column),
                        std::cmp::Ordering::Equal => {}
                        std::cmp::Ordering::Greater => mask.set_bit(*column),
                    }
                    insert(context, before.entry(arrow.from).or_default(), mask)?;
                }
            }
            bytes += 400 + layer.values().map(|masks| 128 + 24 * masks.len()).sum::<usize>();
            context.poll(bytes)?;
            layers.push(std::mem::replace(&mut layer, before));
        }
        layers.reverse();
        Ok(layers)
    }

    /// Keeps only the words within the bound that are least in `column`, and gives their digits
    /// there, least significant first.
    fn fix_least(&mut self, context: &mut Context, column: usize, bound: &[u8]) -> Result<Vec<u8>> {
        let excesses = self.excesses(context, bound)?;
        let (mut layer, mut digits) = (self.start(), Vec::new());
        for (at, (read, arrows)) in self.steps.iter_mut().enumerate() {
            let limit = bound[at / self.width];
            if *read == column {
                arrows.sort_unstable_by_key(|arrow| arrow.digit);
                let mut least = 0;
                for group in arrows.chunk_by(|a, b| a.digit == b.digit) {
                    least = group[0].digit;
                    if meet(&forward(context, &layer, column, group, limit)?, &excesses[at]) {
                        break;
                    }
                }
                arrows.retain(|arrow| arrow.digit == least);
                digits.push(least);
            }
            layer = forward(context, &layer, *read, arrows, limit)?;
        }
        digits.reverse();
        Ok(digits)
    }
}

/// The layer after a step in `column`, at a place where the bound has the digit `limit`.
fn forward(
    context: &mut Context,
    layer: &Layer,
    column: usize,
    arrows: &[Arrow],
    limit: u8,
) -> Result<Layer> {
    let mut next = Layer::new();
    for arrow in arrows {
        for mut mask in layer.get(&arrow.from).into_iter().flatten().cloned() {
            if arrow.digit < limit {
                mask.clear_bit(column);
            }
            if arrow.digit <= limit || !mask.bit(column) {
                insert(context, next.entry(arrow.to).or_default(), mask)?;
            }
        }
    }
    Ok(next)
}

/// Whether some beginning and some end join to a word within the bound.
fn meet(beginnings: &Layer, ends: &Layer) -> bool {
    beginnings.iter().any(|(vertex, masks)| {
        let mut excesses = ends.get(vertex).into_iter().flatten();
        excesses.any(|excess| masks.iter().any(|mask| (mask & excess).is_zero()))
    })
}

/// Adds a mask. A smaller set of columns is never worse, so only the minimal ones are kept.
fn insert(context: &mut Context, masks: &mut Vec<UBig>, mask: UBig) -> Result<()> {
    if masks.iter().all(|other| other & &mask != *other) {
        masks.retain(|other| other & &mask != mask);
        masks.push(mask);
    }
    context.spend(4 + masks.len(), || 0)
}
