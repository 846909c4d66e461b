use serde_json::json;

use super::Query;
use crate::report::{Report, json};
use crate::words::{self, STRONG, counted, grouped, one_line, paint};
use crate::{Game, Integer, Options, Result, Stats, Sum};

/// The length of the longest bar, in characters.
const BAR: u128 = 40;

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    let (by, filter, bounds) = (query.by.as_deref(), query.filter.as_deref(), &query.bounds()?);
    let sum = query.sum.as_ref().map(|summand| game.sum(summand, by, bounds, filter, options));
    let sum = &sum.transpose()?;
    let stats = match sum {
        Some(sum) => sum.stats().clone(),
        None => game.stats(by.unwrap_or_default(), bounds, filter, options)?,
    };
    let mut fields = json!({ "positions": json::count(stats.positions()) });
    if by.is_some() {
        let row = |(place, (value, count)): (usize, &(Integer, u64))| {
            let mut row = json!({ "value": json::integer(value), "count": json::count(*count) });
            if let Some(sum) = sum {
                row["sum"] = json::integer(&sum.sums()[place]);
            }
            row
        };
        fields["rows"] = stats.rows().iter().enumerate().map(row).collect();
    }
    if let Some(sum) = sum {
        fields["sum"] = json::integer(sum.total());
    }
    let lines = describe(query, game, &stats, sum.as_ref());
    let report = Report::new(game, Some(stats.range()), fields, lines);
    Ok(Report { counts: Some(stats), ..report })
}

fn describe(query: &Query, game: &Game, stats: &Stats, sum: Option<&Sum>) -> Vec<String> {
    let total = stats.positions();
    let mut scope = format!("{} {}", counted(total, "position"), words::within(stats.range()));
    if let Some(filter) = &query.filter {
        scope += &format!(" where {}", one_line(filter));
    }
    let mut lines = vec![paint(STRONG, game), scope];
    if let Some((summand, sum)) = query.sum.as_ref().zip(sum) {
        lines.push(format!("Sum of {}: {}", one_line(summand), paint(STRONG, sum.total())));
    }
    let tallest = stats.rows().iter().map(|&(_, count)| count).max();
    let Some((by, tallest)) = query.by.as_deref().map(one_line).zip(tallest) else { return lines };

    let values: Vec<String> = stats.rows().iter().map(|(value, _)| value.to_string()).collect();
    let sums: Vec<String> = sum.iter().flat_map(|sum| sum.sums()).map(Integer::to_string).collect();
    let left = words::width(values.iter().chain([&by]));
    let right = words::width([grouped(tallest).as_str(), "count"]);
    let width = words::width(&sums).max("sum".len());
    let beside =
        |text: Option<&str>| text.map_or(String::new(), |text| format!("  {text:>width$}"));
    lines.push(String::new());
    let heading = beside(sum.map(|_| "sum"));
    lines.push(paint(STRONG, format!("{by:>left$}{heading}  {:>right$}   share", "count")));
    for (place, (value, &(_, count))) in values.iter().zip(stats.rows()).enumerate() {
        let (share, bar) = (share(count, total), bar(count, tallest));
        let (sum, count) = (beside(sums.get(place).map(String::as_str)), grouped(count));
        lines.push(format!("{value:>left$}{sum}  {count:>right$}  {share:>6}  {bar}"));
    }
    lines
}

/// A percentage that is never rounded to nothing or to everything.
fn share(count: u64, total: u64) -> String {
    match format!("{:.1}%", 100.0 * count as f64 / total as f64) {
        rounded if rounded == "0.0%" => "<0.1%".to_owned(),
        rounded if rounded == "100.0%" && count < total => ">99.9%".to_owned(),
        rounded => rounded,
    }
}

fn bar(count: u64, tallest: u64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (u128::from(count) * BAR * 8 / u128::from(tallest)).max(1) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
