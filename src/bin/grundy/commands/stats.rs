use std::path::PathBuf;

use clap::ArgGroup;
use grundy::query::{Command, Query};
use grundy::report::Exit;
use grundy::{Plot, Result};

use super::Ask;
use crate::arguments::RangeArgs;
use crate::checkpoint::CheckpointArgs;
use crate::picture_file::PictureFile;

const EXAMPLES: &str = "\
Examples:
  grundy stats hexad --by grundy
  grundy stats hexad --where P --by 'sum(coin)' -o sums.svg
  grundy stats amalgamation --max 255 --by 'grundy xor x xor y xor z'
  grundy stats wythoff --max 1000 --where P --sum 'x + y'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("question").args(["by", "sum"]).required(true).multiple(true))]
pub struct Args {
    /// The expression whose values to count
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,

    /// The expression to add up; with --by, also for each row
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum: Option<String>,

    /// Count only the positions that meet this condition
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Also draw the counts as a histogram, in this .png or .svg file
    #[arg(short, long, value_name = "FILE", requires = "by")]
    output: Option<PathBuf>,

    #[command(flatten)]
    range: RangeArgs,

    #[command(flatten)]
    keep: CheckpointArgs,
}

pub fn run(ask @ Ask { own: args, .. }: &Ask<Args>) -> Result<Exit> {
    let (game, by, sum) = (ask.game.load()?, args.by.clone(), args.sum.clone());
    let query = Query { by, sum, filter: args.filter.clone(), ..args.range.query(Command::Stats) };
    let prepare = |path| PictureFile::prepare(Some(path), None)?.apart_from("the counts");
    let file = args.output.as_deref().map(prepare).transpose()?;
    let report = ask.keeping(&args.keep, &game, &query)?;
    if let Some((file, counts)) = file.zip(report.counts.as_ref()) {
        let plot =
            args.filter.iter().fold(args.by.iter().fold(Plot::new(), Plot::by), Plot::filter);
        file.write(&game.plot_stats(&plot, counts)?)?.iter().for_each(|note| ask.run.note(note));
    }
    ask.run.show(&report)
}
