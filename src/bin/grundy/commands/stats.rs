use std::path::PathBuf;

use clap::ArgGroup;
use grundy::report::{self, Asked};
use grundy::{Plot, Stats};

use crate::arguments::{GameArgs, RangeArgs, RunArgs};
use crate::checkpoint::CheckpointArgs;
use crate::exit::{Exit, Result};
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
    #[command(flatten)]
    game: GameArgs,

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

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (game, bounds) = (args.game.load()?, args.range.bounds()?);
    let (by, filter) = (args.by.as_deref(), args.filter.as_deref());
    let asked = Asked { by, sum: args.sum.as_deref(), filter };
    let prepare = |path| PictureFile::prepare(Some(path), None);
    let file = args.output.as_deref().map(|path| prepare(path)?.apart_from("the counts"));
    let file = file.transpose()?;
    let draw = |stats: &Stats| -> Result<()> {
        let Some(file) = file else { return Ok(()) };
        let plot =
            filter.into_iter().fold(by.into_iter().fold(Plot::new(), Plot::by), Plot::filter);
        file.write(&game.plot_stats(&plot, stats)?)?.iter().for_each(|note| args.run.note(note));
        Ok(())
    };
    if let Some(summand) = asked.sum {
        let sum = args
            .keep
            .compute(&args.run, |options| game.sum(summand, by, &bounds, filter, options))?;
        draw(sum.stats())?;
        return args.run.show(&report::stats(&game, sum.stats(), Some(&sum), &asked));
    }
    let by = by.expect("required without --sum");
    let stats = args.keep.compute(&args.run, |options| game.stats(by, &bounds, filter, options))?;
    draw(&stats)?;
    args.run.show(&report::stats(&game, &stats, None, &asked))
}
