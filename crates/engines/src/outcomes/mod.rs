//! The engine for outcomes alone, in a game that does not split.
//!
//! A position is lost if no option is. So a line of a ray needs one bit, which says that it holds a
//! P-position already ([`lines`]), and only a cell that is on no such line has its other options
//! looked up ([`sweep`]). The rest are never visited, so [`descent`] shows beforehand that every
//! move is defined and that play ends. The tuned engine's plan guesses how far play leaves the
//! range ([`boxes`]); an option that it missed makes this engine decline. Where a ray raises a coordinate, the
//! sweep goes by [`levels`] in place of rows.

mod boxes;
mod bundles;
mod descent;
mod levels;
mod lines;
mod open;
mod report;
mod runs;
mod slopes;
mod store;
mod sweep;
mod wanted;

use grundy_language::{Budget, Error, Expr, Result, Rules};
use grundy_search::batch::Accumulator;
use grundy_search::range::Region;

use crate::ledger::{Ledger, Resumed};
use crate::tuned::plan::{Ray, Site};
use crate::{Engine, Range, Settings};
use boxes::Boxes;
use levels::Levels;
use report::Reporter;
pub(crate) use store::Store;
pub(crate) use wanted::{Wanted, is_outcome, is_p};

/// Stands in a batch for the value of an N-position, of which only that is known.
pub(crate) const NOT_ZERO: u64 = u32::MAX as u64;

enum Halt {
    Decline(String),
    /// It declines for want of so many bytes.
    TooLarge(f64),
    Error(Error),
}

enum Way<'a> {
    Rows(Boxes<'a>),
    Levels(Box<Levels<'a>>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Error(error)
    }
}

impl From<&str> for Halt {
    fn from(reason: &str) -> Self {
        Halt::Decline(reason.to_owned())
    }
}

/// Reports the positions that are wanted to a tally, in lexicographic order, or declines with `None`.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    wanted: Wanted,
    settings: &Settings,
    ledger: &Ledger<T>,
) -> Result<Option<T>> {
    if wanted == Wanted::Values || !suits(rules, range, settings) {
        return Ok(None);
    }
    let bounds = range.bounds();
    let tallies = ledger.run("outcomes", |account, resumed| {
        let swept = with_way(rules, bounds, settings, |way| {
            let (tally, saved) = match resumed {
                Some(Resumed { tally, input }) => (tally, Some(input)),
                None => (account.tally(), None),
            };
            let mut reporter =
                Reporter::new(rules, bounds, columns, wanted, settings, account, tally)?;
            let swept = match way {
                Way::Rows(boxes) => boxes.run(&mut reporter, saved),
                Way::Levels(mut levels) => levels.run(&mut reporter, saved),
            };
            reporter.finish(swept)
        });
        let reason = match swept {
            Ok(tally) => return Ok(Some(vec![tally])),
            Err(Halt::Error(error)) => return Err(error),
            Err(Halt::Decline(reason)) => reason,
            Err(Halt::TooLarge(bytes)) => format!("it needs {}", Budget::show_bytes(bytes)),
        };
        settings.budget.note(|| format!("the engine for outcomes declines: {reason}"));
        Ok(None)
    })?;
    Ok(tallies.and_then(|mut tallies| tallies.pop()))
}

/// The bytes that [`scan`] takes beside its tally, unless it would decline whatever the memory.
pub(crate) fn memory(rules: &Rules, range: &Range, settings: &Settings) -> Option<f64> {
    let bytes = |way: Way| match way {
        Way::Rows(boxes) => Ok(boxes.bytes),
        Way::Levels(levels) => Ok(levels.bytes()),
    };
    match suits(rules, range, settings).then(|| with_way(rules, range.bounds(), settings, bytes))? {
        Ok(bytes) => Some(bytes as f64),
        Err(Halt::TooLarge(bytes)) => Some(bytes),
        Err(_) => None,
    }
}

fn suits(rules: &Rules, range: &Range, settings: &Settings) -> bool {
    let has_planes = rules.dimension() > 1 && range.is_box(rules);
    has_planes && rules.splitting_move().is_none() && settings.engine != Engine::Plain
}

/// Plans a sweep that fits in memory, and hands it to `work`.
fn with_way<R>(
    rules: &Rules,
    bounds: &[u64],
    settings: &Settings,
    work: impl FnOnce(Way) -> std::result::Result<R, Halt>,
) -> std::result::Result<R, Halt> {
    Region::below(rules, bounds).ok_or("the range is empty")?;
    let sites = Site::all(rules).ok_or("the moves have too many arrangements")?;
    let raises = |ray: &Ray| (0..bounds.len()).any(|axis| levels::raises(ray, axis));
    let mut rays = sites.iter().filter_map(|site| site.ray.as_ref());
    let rises = rays.any(|ray| levels::is_whole(ray) && raises(ray));
    let is_lined = if rises { levels::is_whole } else { has_lines };
    let (lined, others): (Vec<Site>, Vec<Site>) =
        sites.into_iter().partition(|site| site.ray.as_ref().is_some_and(is_lined));
    work(match rises {
        true => Way::Levels(Levels::new(rules, bounds, (&lined, &others), settings)?.into()),
        false => Way::Rows(Boxes::new(rules, bounds, (&lined, &others), settings)?),
    })
}

/// Whether the options are, at every position, all that comes before it on its line.
fn has_lines(ray: &Ray) -> bool {
    ray.is_own_line() && levels::is_whole(ray)
}

fn not_compiled(failure: crate::tuned::jit::Failure) -> Halt {
    debug_assert!(!format!("{failure:?}").contains("Verifier"), "{failure:?}");
    Halt::Decline(format!("the rules cannot be compiled here: {failure}"))
}

fn zeroed(bytes: u64) -> std::result::Result<memmap2::MmapMut, Halt> {
    crate::pages::zeroed(bytes).map_err(|error| Halt::Decline(error.to_string()))
}
