//! The arguments that several commands share.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use grundy::report::{Report, size};
use grundy::{Bounds, Certificate, Engine, Game, Options, RuleFile};

use crate::clock;
use crate::exit::{Exit, Result};
use crate::json;
use crate::progress::Progress;
use crate::report;

#[derive(Args)]
pub struct GameArgs {
    /// A rule file, `-` for standard input, a built-in game, or a code such as 0.77
    game: PathBuf,

    /// Give a parameter of the game another value (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,

    /// Play the game so that whoever moves last loses
    #[arg(long)]
    misere: bool,
}

impl GameArgs {
    pub fn path(&self) -> &Path {
        &self.game
    }

    pub fn load(&self) -> Result<Game> {
        Ok(self
            .set
            .iter()
            .fold(self.file()?, |file, (name, value)| file.set(name, value))
            .parse_within(&clock::options())?)
    }

    /// This game and another. `--set` goes to each that has the parameter, and `own` to the other.
    pub fn load_pair(&self, other: RuleFile, own: &[(String, String)]) -> Result<[Game; 2]> {
        let mut files = [self.file()?, if self.misere { other.misere() } else { other }];
        let plain =
            [files[0].parse_within(&clock::options())?, files[1].parse_within(&clock::options())?];
        for (name, value) in &self.set {
            let has = plain.each_ref().map(|game| game.parameters().any(|(own, _)| own == name));
            // Where neither has it, the first game says so.
            for k in (0..2).filter(|&k| has[k] || k == 0 && !has[1]) {
                files[k] = files[k].clone().set(name, value);
            }
        }
        let [first, second] = files;
        Ok([
            first.parse_within(&clock::options())?,
            own.iter()
                .fold(second, |file, (name, value)| file.set(name, value))
                .parse_within(&clock::options())?,
        ])
    }

    fn file(&self) -> Result<RuleFile> {
        let file = if self.game.as_os_str() == "-" {
            RuleFile::read("standard input", io::stdin())?
        } else {
            RuleFile::find(&self.game)?
        };
        Ok(if self.misere { file.misere() } else { file })
    }
}

pub fn load_certificate(path: &Path) -> Result<Certificate> {
    if path.as_os_str() == "-" {
        return Ok(Certificate::read("standard input", io::stdin())?);
    }
    Ok(Certificate::open(path)?)
}

#[derive(Args)]
pub struct RangeArgs {
    /// Take every position with no coordinate above N, or bound them by name: x=100,y=20
    /// [default: a finite game whole, else a modest range]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max: Vec<String>,

    /// Take the positions whose coordinates sum to at most N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    total: Option<u64>,

    /// Take a position, such as 5,3,3,1, and all that play from it can reach
    #[arg(long, value_name = "POSITION", num_args = 1.., allow_negative_numbers = true)]
    from: Vec<String>,
}

impl RangeArgs {
    pub fn bounds(&self) -> Result<Bounds> {
        let (max, total, from) = self.as_typed();
        Ok(Bounds::as_typed(max.as_deref(), total, from.as_deref())?)
    }

    /// `--max`, `--total` and `--from`.
    pub fn as_typed(&self) -> (Option<String>, Option<u64>, Option<String>) {
        let joined = |words: &[String], between| (!words.is_empty()).then(|| words.join(between));
        (joined(&self.max, ", "), self.total, joined(&self.from, " "))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct RunArgs {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Limit of memory, such as 500M or 4G [default: three quarters of what there is, less
    /// under `ulimit`, and for proofs at most 4G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,

    /// Give up after this long [default: never, but for proofs 120]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// Which engine computes the values; all give the same results
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,

    /// Say which engine took which move, and why
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,

    /// Show no progress, notes or warnings
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Plain,
    Portable,
}

impl RunArgs {
    /// Runs `work` within the limits, and shows its progress meanwhile.
    pub fn compute<T>(&self, work: impl FnOnce(&Options) -> T) -> T {
        let (options, _progress) = self.start();
        let answer = work(&options);
        clock::work_ends();
        answer
    }

    /// The options, and a display of progress that lasts until it is dropped.
    pub fn start(&self) -> (Options, Progress) {
        clock::work_begins();
        let progress = Progress::start(self.quiet, self.verbose);
        (self.options(&progress), progress)
    }

    /// The options of each of so many computations at once, which no one bar can show.
    pub fn one_of(&self, at_once: usize) -> Options {
        self.options(&Progress::start(true, self.verbose)).one_of(at_once)
    }

    fn options(&self, progress: &Progress) -> Options {
        let mut options = clock::options().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Plain => Engine::Plain,
            EngineName::Portable => Engine::Portable,
        });
        if let Some(threads) = self.threads {
            options = options.threads(threads.into());
        }
        if let Some(memory) = self.memory {
            options = options.memory(memory);
        }
        if let Some(timeout) = self.timeout {
            options = options.timeout(timeout);
        }
        if let Some(observer) = progress.observer() {
            options = options.observer(observer);
        }
        options
    }

    /// Prints a result as text or as JSON, and then its warnings.
    pub fn show(&self, found: &Report) -> Result<Exit> {
        if self.json {
            json::print_bare(&found.fields)?;
        } else {
            report::print(&found.lines)?;
        }
        found.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(found.exit)
    }

    pub fn note(&self, text: &str) {
        if !self.quiet {
            report::aside("note", text);
        }
    }

    pub fn warn(&self, text: &str) {
        if !self.quiet {
            report::aside("warning", text);
        }
    }
}

pub fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => {
            Ok((name.to_owned(), value.to_owned()))
        }
        _ => Err("write NAME=VALUE, such as t=4 or 'S={2, 5, 7}'"),
    }
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|time| Duration::try_from_secs_f64(time).ok());
    time.ok_or("write a number of seconds, such as 60 or 0.5")
}
