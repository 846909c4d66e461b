//! Finds the numeration from the slope of the P-positions.
//!
//! Where they lie along a line with a quadratic irrational slope, only a numeration of that field
//! can describe them. The estimate is in floating point, since it is only a guess.

use std::collections::BTreeMap;

use grundy_automata::Base;

use crate::learn::Data;

/// A line has at least so many P-positions in the outer three quarters of the table.
const FEWEST_POINTS: usize = 12;
/// None of them is further from it than this.
const WIDTH: f64 = 6.0;
/// The largest coefficient in the equation of a slope.
const MAX_HEIGHT: i64 = 24;
/// Beyond this, a table has too few digits to learn from.
const MAX_DIGITS: u32 = 11;

type Point = [f64; 2];

/// The base for the fullest line of P-positions whose slope seems to be a quadratic irrational.
pub(super) fn base(data: &Data) -> Option<Base> {
    let mut lines = Vec::from_iter(planes(data).into_iter().flat_map(rays));
    lines.sort_by_key(|points| std::cmp::Reverse(points.len()));
    lines.iter().filter_map(|points| fit(points)).find_map(base_of_slope)
}

/// The P-positions away from the origin, in each plane of the two coordinates that are unbounded.
fn planes(data: &Data) -> Vec<Vec<Point>> {
    let bounds = data.table.bounds();
    let (long, short): (Vec<usize>, Vec<usize>) =
        (0..bounds.len()).partition(|&k| bounds[k] == data.max);
    let [x, y] = long[..] else { return Vec::new() };
    let mut planes: BTreeMap<Vec<u64>, Vec<Point>> = BTreeMap::new();
    let mut room = 64 * data.max;
    // Many more P-positions than a few lines have fill an area.
    let listed = data.table.for_each_row(|position, value| {
        if value == 0 && 4 * position[x].max(position[y]) >= data.max {
            room = room.checked_sub(1).ok_or(())?;
            let plane = planes.entry(short.iter().map(|&k| position[k]).collect()).or_default();
            plane.push([position[x] as f64, position[y] as f64]);
        }
        Ok::<_, ()>(())
    });
    listed.map_or(Vec::new(), |()| planes.into_values().collect())
}

/// Splits points into those that lie in about one direction.
fn rays(mut points: Vec<Point>) -> Vec<Vec<Point>> {
    let angle = |[x, y]: &Point| y.atan2(*x);
    points.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    let reach = points.iter().map(|[x, y]| x.hypot(*y)).fold(1.0, f64::max);
    let rays = points.chunk_by(|a, b| angle(b) - angle(a) < 2.0 * WIDTH / reach);
    rays.filter(|ray| ray.len() >= FEWEST_POINTS).map(<[Point]>::to_vec).collect()
}

/// The slope of the line of least squares, or its inverse if that is larger, and how far off it may
/// be. `None` if the points stray from the line.
fn fit(points: &[Point]) -> Option<[f64; 2]> {
    let count = points.len() as f64;
    let sum = |term: &dyn Fn(&Point) -> f64| points.iter().map(term).sum::<f64>();
    let means = [0, 1].map(|axis| sum(&|point| point[axis]) / count);
    // The smaller coordinate is fitted to the larger, which has the wider range.
    let (small, large) = if means[0] < means[1] { (0, 1) } else { (1, 0) };
    let off = |point: &Point, axis: usize| point[axis] - means[axis];
    let spread = sum(&|point| off(point, large).powi(2));
    let rise = sum(&|point| off(point, large) * off(point, small)) / spread;
    let miss = |point: &Point| off(point, small) - rise * off(point, large);
    let error = (sum(&|point| miss(point).powi(2)) / count / spread).sqrt();
    let is_line = rise > 0.0 && points.iter().all(|point| miss(point).abs() <= WIDTH);
    // Rounding errors are more even than random ones, so one standard error is ample.
    is_line.then_some([1.0 / rise, (error + 1e-9) / (rise * rise)])
}

/// Takes the equation `a r² + b r + c = 0` with the least coefficients that the slope meets, if it
/// is too simple to do so by chance.
fn base_of_slope([slope, error]: [f64; 2]) -> Option<Base> {
    // About so many roots of equations up to a height lie as near to any number of this size.
    let by_chance = |height: i64| 2.0 * (height as f64).powi(3) * error / (slope * slope);
    let heights = (1..=MAX_HEIGHT).take_while(|&height| by_chance(height) < 0.1);
    let mut equations = heights.flat_map(|height| {
        let pairs = (0..=height).flat_map(move |a| (-height..=height).map(move |b| [a, b]));
        pairs.filter_map(move |[a, b]| {
            let (start, rate) = ((a as f64 * slope + b as f64) * slope, 2.0 * a as f64 * slope);
            let c = -start.round();
            let is_met = (start + c).abs() < error * (rate + b as f64).abs();
            (is_met && c.abs() <= height as f64).then_some([a, b, c as i64])
        })
    });
    let [a, b, c] = equations.next()?;
    // If the slope is itself a ratio, one coordinate is the other shifted by a place.
    let own = Base::named().find(|base| a == 1 && base.recurrence() == [-b, -c]);
    let radicand = u64::try_from(b * b - 4 * a * c).ok()?;
    own.or_else(|| Base::for_root(&radicand.into())).filter(|base| base.digit_count() <= MAX_DIGITS)
}
