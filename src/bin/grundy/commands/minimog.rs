use clap::{Subcommand, ValueEnum};
use grundy::minimog::{Exchange, Labelling, Point, Set, hexads};
use grundy::report::Exit;
use grundy::words::{STRONG, counted, paint};
use grundy::{Error, Result};
use serde_json::{Value, json};

use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy minimog complete 2 3 4 5 8
  grundy minimog complete 1 2 3 4 inf --labelling modulo-11
  grundy minimog move K 2 4 6 7 J         Cards: A = 1, J = 11, K or Q = 0
  grundy minimog list
  grundy minimog show 0 1 2 3 4 11 --format tex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    /// How the points are named
    #[arg(long, alias = "labeling", global = true, value_enum, default_value = "shuffle")]
    labelling: LabellingName,

    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Extend five points to their hexad, and show the working
    Complete(Points),
    /// Find every winning move of a position of the hexad game, and show the working
    Move(Points),
    /// Print all the hexads
    List,
    /// Draw a set of points in the MINIMOG and in Curtis's kitten
    Show {
        #[command(flatten)]
        points: Points,

        /// How to draw it
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
}

#[derive(clap::Args)]
struct Points {
    /// Numbers, `inf` or cards (A = 1, J = 11, K or Q = 0), separated by spaces or commas
    #[arg(allow_negative_numbers = true)]
    points: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LabellingName {
    /// 0 to 11, as in the hexad game
    Shuffle,
    /// 0 to 10 and `inf`
    #[value(name = "modulo-11", aliases = ["modulo11", "mod11"])]
    Modulo11,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "latex")]
    Tex,
}

/// A result, as text and as JSON fields.
type Answer = (Vec<String>, Value);

pub fn run(args: &Args) -> Result<Exit> {
    let (labelling, other) = match args.labelling {
        LabellingName::Shuffle => (Labelling::Shuffle, Labelling::Modulo11),
        LabellingName::Modulo11 => (Labelling::Modulo11, Labelling::Shuffle),
    };
    let read = |words: &Points| Set::parse(&words.points.join(" "), labelling);
    let (lines, mut fields) = match &args.action {
        Action::Complete(points) => complete(read(points)?)?,
        Action::Move(points) => moves(read(points)?)?,
        Action::List => list(labelling),
        Action::Show { format: Format::Tex, .. } if args.json => {
            return Err(Error::input("choose one of `--json` and `--format tex`"));
        }
        Action::Show { points, format } => show(read(points)?, other, *format),
    };
    if args.json {
        fields["labelling"] = labelling.to_string().into();
        print::json(&fields)?;
    } else {
        print::lines(&lines)?;
    }
    Ok(Exit::Answered)
}

fn point(point: Point) -> Value {
    match point {
        Point::Number(number) => number.into(),
        Point::Infinity => point.to_string().into(),
    }
}

fn points(set: Set) -> Value {
    set.points().into_iter().map(point).collect()
}

fn complete(five: Set) -> Result<Answer> {
    let found = five.complete()?;
    let (added, hexad) = (found.added(), found.hexad());
    let answer = format!("Add {added}: the hexad is {}.", paint(STRONG, hexad));
    let fields = json!({ "points": points(five), "added": point(added), "hexad": points(hexad) });
    Ok((vec![found.working(), String::new(), answer], fields))
}

fn moves(position: Set) -> Result<Answer> {
    let exchanges = position.exchanges()?;
    let mut wins: Vec<_> = exchanges.iter().filter(|exchange| exchange.wins()).collect();
    wins.sort_by_key(|win| win.completion().hexad().points());

    let mut lines = vec![position.in_minimog(), String::new()];
    if position.is_hexad() {
        lines.push(format!("{position} is a hexad: any five of its coins complete to it again."));
        lines.push("It is a P-position: the player to move loses.".to_owned());
    } else {
        lines.push("Drop each coin, and complete the other five:".to_owned());
        lines.extend(exchanges.iter().map(working));
        lines.push(String::new());
        lines.push(format!("{}:", counted(wins.len(), "winning move")));
        lines.extend(wins.iter().map(|win| {
            let (from, to) = (win.dropped(), win.completion());
            format!("  slide {from} to {} → {}", to.added(), paint(STRONG, to.hexad()))
        }));
    }
    let fields =
        |win: &&Exchange| json!({ "move": "slide", "to": [points(win.completion().hexad())] });
    let fields = json!({
        "position": [points(position)],
        "outcome": if position.is_hexad() { "P" } else { "N" },
        "winning_moves": wins.iter().map(fields).collect::<Value>(),
    });
    Ok((lines, fields))
}

fn working(exchange: &Exchange) -> String {
    let (from, to) = (exchange.dropped(), exchange.completion());
    let way = if exchange.wins() { "down" } else { "up" };
    format!("  {from:>2} → {:<2} {way:<4}  {}", to.added(), to.reason())
}

fn list(labelling: Labelling) -> Answer {
    let all = hexads(labelling);
    let fields = json!({ "hexads": all.iter().copied().map(points).collect::<Value>() });
    (all.iter().map(Set::to_string).collect(), fields)
}

fn show(set: Set, other: Labelling, format: Format) -> Answer {
    let image = set.relabel(other);
    let fields =
        json!({ "points": points(set), "is_hexad": set.is_hexad(), "relabelled": points(image) });
    if format == Format::Tex {
        return (vec![set.to_latex()], fields);
    }
    let mut lines = vec![paint(STRONG, "MINIMOG"), set.in_minimog(), String::new()];
    lines.extend([paint(STRONG, "Kitten"), set.in_kitten()]);
    if !set.points().is_empty() {
        lines.push(String::new());
        lines.push(format!("{set} is {} hexad.", if set.is_hexad() { "a" } else { "not a" }));
        lines.push(format!("In the {other} labelling it is {image}."));
    }
    (lines, fields)
}
