use grundy::{Game, Stats};
use serde_json::json;

use crate::arguments::{GameArgs, RangeArgs, RunArgs};
use crate::exit::{Exit, Result};
use crate::json;
use crate::report::{self, STRONG, counted, grouped, one_line, paint};

const EXAMPLES: &str = "\
Examples:
  grundy stats hexad --by grundy
  grundy stats hexad --where P --by 'sum(coin)'
  grundy stats amalgamation --max 255 --by 'grundy xor x xor y xor z'";

/// The length of the longest bar, in characters.
const BAR: u128 = 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The expression whose values to count
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: String,

    /// Count only the positions that meet this condition
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    filter: Option<String>,

    #[command(flatten)]
    range: RangeArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (game, bounds) = (args.game.load()?, args.range.bounds()?);
    let filter = args.filter.as_deref();
    let stats = args.run.compute(|options| game.stats(&args.by, &bounds, filter, options))?;
    if args.run.json {
        let rows = stats.rows().iter();
        let rows =
            rows.map(|(v, n)| json!({ "value": json::integer(v), "count": json::count(*n) }));
        let fields = json!({ "positions": json::count(stats.positions()), "rows": rows.collect::<Vec<_>>() });
        json::print(&game, Some(stats.range()), fields)?;
    } else {
        report::print(&describe(args, &game, &stats))?;
    }
    Ok(Exit::Answered)
}

fn describe(args: &Args, game: &Game, stats: &Stats) -> Vec<String> {
    let total = stats.positions();
    let mut scope = format!("{} {}", counted(total, "position"), report::within(stats.range()));
    if let Some(filter) = &args.filter {
        scope += &format!(" where {}", one_line(filter));
    }
    let mut lines = vec![paint(STRONG, game), scope];
    let Some(tallest) = stats.rows().iter().map(|&(_, count)| count).max() else { return lines };

    let by = one_line(&args.by);
    let values: Vec<String> = stats.rows().iter().map(|(value, _)| value.to_string()).collect();
    let left = report::width(values.iter().chain([&by]));
    let right = report::width([grouped(tallest).as_str(), "count"]);
    lines.push(String::new());
    lines.push(paint(STRONG, format!("{by:>left$}  {:>right$}   share", "count")));
    for (value, &(_, count)) in values.iter().zip(stats.rows()) {
        let (share, bar) = (share(count, total), bar(count, tallest));
        lines.push(format!("{value:>left$}  {:>right$}  {share:>6}  {bar}", grouped(count)));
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
