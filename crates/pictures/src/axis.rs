//! From numbers to pixels, and ticks.

use crate::colour::{GRID, INK};
use crate::font::{self, MIDDLE};
use crate::scene::{Anchor, Area, Pen};

/// The length of a tick, and the distance of its number from the axis, in ems.
const TICK: f64 = 0.3;
pub(crate) const TICK_ROOM: f64 = 0.55;

/// The least of 1, 2, 5, 10, 20, 50, … that is at least `least`.
pub fn round_step(least: f64) -> i64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    steps.into_iter().find(|&step| step as f64 >= least).unwrap_or(i64::MAX)
}

pub(crate) fn numeral(number: i64) -> String {
    let mut digits = number.unsigned_abs().to_string();
    if digits.len() > 4 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, ','));
    }
    if number < 0 { format!("−{digits}") } else { digits }
}

/// The width of the widest number from `low` to `high`.
pub(crate) fn widest(low: i64, high: i64, em: f64) -> f64 {
    font::width(&numeral(low), em).max(font::width(&numeral(high), em))
}

/// The integers from `low` to `high` along a line of pixels.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    low: i64,
    high: i64,
    /// The pixel of `low`, and how far the next integer is from it.
    origin: f64,
    pub unit: f64,
}

impl Ruler {
    /// From the pixel `start` to `end`, with room for so many more units before and after.
    pub fn new((low, high): (i64, i64), [before, after]: [f64; 2], start: f64, end: f64) -> Self {
        let unit = (end - start) / ((high - low) as f64 + before + after).max(1.0);
        Self { low, high, origin: start + before * unit, unit }
    }

    #[inline]
    pub fn place(self, number: i64) -> f64 {
        self.origin + (number - self.low) as f64 * self.unit
    }

    /// Round numbers, at least `gap` pixels apart.
    fn ticks(self, gap: f64) -> impl Iterator<Item = i64> {
        let least = gap / self.unit.abs();
        // An axis from 0 to 63 was chosen for its binary patterns.
        let is_binary = self.low == 0 && self.high >= 15 && (self.high + 1).count_ones() == 1;
        let step = match is_binary {
            true => (least.ceil() as u64).next_power_of_two() as i64,
            false => round_step(least),
        };
        let multiples = -(-self.low).div_euclid(step)..=self.high.div_euclid(step);
        // Where the steps are too long for the axis, its ends say more.
        let has_few = multiples.start() >= multiples.end();
        let ends = [self.low, self.high].into_iter().take(1 + usize::from(self.low < self.high));
        let round = multiples.map(move |multiple| multiple * step);
        round.filter(move |_| !has_few).chain(ends.filter(move |_| has_few))
    }

    /// Ticks under `area`.
    pub fn draw_below(self, pen: &mut Pen, area: Area, numbered: bool) {
        let (em, stroke) = (pen.em, pen.stroke());
        let gap = (widest(self.low, self.high, em) + 1.2 * em).max(area.width / 12.0);
        for tick in self.ticks(gap) {
            let x = self.place(tick);
            pen.block(Area::new(x - stroke / 2.0, area.bottom(), stroke, TICK * em), INK);
            if numbered {
                let y = area.bottom() + (TICK_ROOM + 2.0 * MIDDLE) * em;
                pen.text(x, y, Anchor::Middle, numeral(tick));
            }
        }
    }

    fn upright_ticks(self, em: f64, area: Area) -> impl Iterator<Item = i64> {
        self.ticks((2.2 * em).max(area.height / 12.0))
    }

    /// Ticks to the left of `area`.
    pub fn draw_left(self, pen: &mut Pen, area: Area, numbered: bool) {
        let em = pen.em;
        for tick in self.upright_ticks(em, area) {
            self.level(pen, tick, area.x - TICK * em, TICK * em, INK);
            if numbered {
                let y = self.place(tick) + MIDDLE * em;
                pen.text(area.x - TICK_ROOM * em, y, Anchor::End, numeral(tick));
            }
        }
    }

    /// Ticks to the right of `area`.
    pub fn draw_right(self, pen: &mut Pen, area: Area) {
        let em = pen.em;
        for tick in self.upright_ticks(em, area) {
            self.level(pen, tick, area.right(), TICK * em, INK);
            let y = self.place(tick) + MIDDLE * em;
            pen.text(area.right() + TICK_ROOM * em, y, Anchor::Start, numeral(tick));
        }
    }

    /// Faint lines across `area`.
    pub fn draw_grid(self, pen: &mut Pen, area: Area) {
        for tick in self.upright_ticks(pen.em, area) {
            self.level(pen, tick, area.x, area.width, GRID);
        }
    }

    fn level(self, pen: &mut Pen, number: i64, x: f64, length: f64, colour: crate::Rgb) {
        let stroke = pen.stroke();
        pen.block(Area::new(x, self.place(number) - stroke / 2.0, length, stroke), colour);
    }
}

#[cfg(test)]
mod tests;
