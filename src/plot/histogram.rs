//! The counts of [`Game::stats`] as bars.

use grundy_base::Int;
use grundy_pictures::{Axis, Chart, Marks, Panel, round_step};

use super::scale::Measure;
use super::{Plot, wording};
use crate::words::{counted, grouped, within};
use crate::{Game, Integer, Stats};

/// About so many bars at most.
const MAX_BARS: f64 = 256.0;

pub(super) fn chart(game: &Game, plot: &Plot, stats: &Stats) -> Chart {
    let rows = stats.rows();
    let value = |row: Option<&(Integer, u64)>| row.map_or(Int::ZERO, |row| row.0.0.clone());
    let measure = Measure::new(&value(rows.first()), &value(rows.last()));
    let width = round_step((measure.high - measure.low + 1) as f64 / MAX_BARS);
    let [first, last] = [measure.low, measure.high].map(|end| end.div_euclid(width));
    let mut heights = vec![0; (last - first + 1) as usize];
    for (value, count) in rows {
        heights[(measure.of_integer(&value.0).div_euclid(width) - first) as usize] += *count as i64;
    }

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
        up: Axis { label: "positions".to_owned(), low: 0, high: highest },
        panels: vec![Panel { caption: String::new(), marks: Marks::Bars(heights) }],
        legend: None,
        size: plot.size,
    }
}
