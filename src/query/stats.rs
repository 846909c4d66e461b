use grundy_language::arithmetic;
use serde_json::json;

use super::Query;
use crate::report::{Report, json};
use crate::stats::Source;
use crate::words::{self, STRONG, counted, grouped, one_line, paint};
use crate::{Counts, Game, Integer, Options, Result};

/// The length of the longest bar, in characters.
const BAR: u128 = 40;

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    let (by, filter, bounds) = (query.by.as_deref(), query.filter.as_deref(), &query.bounds()?);
    let counts = game.count(by, query.sum.as_deref(), bounds, filter, options)?;
    let mut fields =
        json!({ "positions": json::integer(counts.positions()), "method": counts.method() });
    if by.is_some() {
        let row = |(place, (value, count)): (usize, &(Integer, Integer))| {
            let mut row = json!({ "value": json::integer(value), "count": json::integer(count) });
            if let Some(sum) = counts.sums().get(place) {
                row["sum"] = json::integer(sum);
            }
            row
        };
        fields["rows"] = counts.rows().iter().enumerate().map(row).collect();
    }
    if let Some(sum) = counts.total() {
        fields["sum"] = json::integer(sum);
    }
    let report = Report::new(game, Some(counts.range()), fields, describe(query, game, &counts));
    Ok(Report { counts: Some(counts), ..report })
}

fn describe(query: &Query, game: &Game, stats: &Counts) -> Vec<String> {
    let (total, sum) = (stats.positions(), stats.total());
    let mut scope = format!("{} {}", counted(total, "position"), words::within(stats.range()));
    if let Some(filter) = &query.filter {
        scope += &format!(" where {}", one_line(filter));
    }
    let mut lines = vec![paint(STRONG, game), scope];
    if let Some((summand, sum)) = query.sum.as_ref().zip(sum) {
        lines.push(format!("Sum of {}: {}", one_line(summand), paint(STRONG, sum)));
    }
    lines.extend(theorem(stats.source).map(|theorem| format!("The count comes from {theorem}.")));
    let tallest = stats.rows().iter().map(|(_, count)| count).max();
    let Some((by, tallest)) = query.by.as_deref().map(one_line).zip(tallest) else { return lines };

    let values: Vec<String> = stats.rows().iter().map(|(value, _)| value.to_string()).collect();
    let sums: Vec<String> = stats.sums().iter().map(Integer::to_string).collect();
    let left = words::width(values.iter().chain([&by]));
    let right = words::width([grouped(tallest).as_str(), "count"]);
    let width = words::width(&sums).max("sum".len());
    let beside =
        |text: Option<&str>| text.map_or(String::new(), |text| format!("  {text:>width$}"));
    lines.push(String::new());
    let heading = beside(sum.map(|_| "sum"));
    lines.push(paint(STRONG, format!("{by:>left$}{heading}  {:>right$}   share", "count")));
    for (place, (value, (_, count))) in values.iter().zip(stats.rows()).enumerate() {
        let (share, bar) = (share(count, total), bar(count, tallest));
        let (sum, count) = (beside(sums.get(place).map(String::as_str)), grouped(count));
        lines.push(format!("{value:>left$}{sum}  {count:>right$}  {share:>6}  {bar}"));
    }
    lines
}

fn theorem(source: Source) -> Option<&'static str> {
    Some(match source {
        Source::Table => return None,
        Source::Period => "a period that was proved for every heap",
        Source::Sum => "the values of the games of which this one is the sum",
        Source::Claim => "a claim of the file, which was proved for every position",
        Source::Discovery => "a solution that was discovered and proved for every position",
        Source::Arithmetic => "arithmetic alone: it needs no values",
    })
}

/// A percentage that is never rounded to nothing or to everything.
fn share(count: &Integer, total: &Integer) -> String {
    // Counts can be too large for floating point, and their leading digits are enough.
    let spare = arithmetic::bits(&total.0).saturating_sub(64);
    let [part, whole] = [count, total].map(|number| (&number.0 >> spare).to_f64().value());
    match format!("{:.1}%", 100.0 * part / whole) {
        rounded if rounded == "0.0%" => "<0.1%".to_owned(),
        rounded if rounded == "100.0%" && count < total => ">99.9%".to_owned(),
        rounded => rounded,
    }
}

fn bar(count: &Integer, tallest: &Integer) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths =
        usize::try_from(&count.0 * BAR * 8 / &tallest.0).map_or(1, |eighths| eighths.max(1));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
