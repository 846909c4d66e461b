//! The counts of [`Game::count`] as bars.

use grundy_base::Int;
use grundy_pictures::{Axis, Chart, Marks, Panel, round_step};

use super::scale::Measure;
use super::{Plot, wording};
use crate::words::{counted, grouped, within};
use crate::{Counts, Game, Integer};

/// About so many bars at most.
const MAX_BARS: f64 = 256.0;
/// Counts with more digits are drawn in larger units.
const MAX_DIGITS: usize = 15;

pub(super) fn chart(game: &Game, plot: &Plot, stats: &Counts) -> Chart {
    let rows = stats.rows();
    let value = |row: Option<&(Integer, Integer)>| row.map_or(Int::ZERO, |row| row.0.0.clone());
    let measure = Measure::new(&value(rows.first()), &value(rows.last()));
    let width = round_step((measure.high - measure.low + 1) as f64 / MAX_BARS);
    let [first, last] = [measure.low, measure.high].map(|end| end.div_euclid(width));
    let mut heights = vec![Int::ZERO; (last - first + 1) as usize];
    for (value, count) in rows {
        heights[(measure.of_integer(&value.0).div_euclid(width) - first) as usize] += &count.0;
    }
    let digits = heights.iter().max().map_or(0, |highest| highest.to_string().len());
    let zeros = if digits > MAX_DIGITS { digits - 4 } else { 0 };
    // Rounded up, so that what occurs is seen.
    let unit = Int::from(10).pow(zeros);
    let in_units = |height: Int| {
        i64::try_from((height + &unit - Int::ONE) / &unit).expect("it has few digits")
    };
    let heights: Vec<i64> = heights.into_iter().map(in_units).collect();
    let label = if zeros > 0 { format!("positions / 10^{zeros}") } else { "positions".to_owned() };

    let mut notes = Vec::from_iter(measure.note());
    if width > 1 {
        notes.push(format!("Each bar takes {} numbers of the axis together.", grouped(width)));
    }
    if rows.is_empty() {
        notes.push(wording::NOTHING.to_owned());
    }
    let (positions, name) = (counted(stats.positions(), "position"), wording::expression(plot));
    let of = if measure.is_plain() { String::new() } else { format!("Values of {name} at ") };
    let contents = format!("{of}{positions} {}{}", within(stats.range()), wording::clause(plot));
    let (title, subtitle) = wording::titles(game, plot, contents);
    let highest = heights.iter().copied().fold(1, i64::max);
    Chart {
        title,
        subtitle,
        notes,
        across: Axis {
            label: measure.label(&name),
            low: first * width,
            high: (last + 1) * width - 1,
        },
        up: Axis { label, low: 0, high: highest },
        panels: vec![Panel { caption: String::new(), marks: Marks::Bars(heights) }],
        legend: None,
        size: plot.size,
    }
}
