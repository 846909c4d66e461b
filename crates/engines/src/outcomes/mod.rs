//! The engine for outcomes alone, in a game that does not split.
//!
//! A position is lost if no option is. So a line of a ray needs one bit, which says that it holds a
//! P-position already (`lines`), and only a cell that is on no such line has its other options
//! looked up (`sweep`). The rest are never visited, so `descent` shows beforehand that every
//! move is defined and that play ends. The planner guesses how far play leaves the range
//! (`boxes`); an option that it missed makes this engine decline. Where a ray raises a coordinate,
//! the sweep goes by `levels` in place of rows.

mod boxes;
mod bundles;
mod descent;
mod legs;
mod levels;
mod lines;
mod open;
mod report;
mod runs;
mod slopes;
mod sweep;

use grundy_search::{About, Declined, Engine, Plan, Request, Wanted};

use crate::planner::{Ray, Site};
use boxes::Boxes;
use levels::Levels;
use report::Reporter;

pub struct OutcomeEngine;

impl Engine for OutcomeEngine {
    fn about(&self) -> About {
        About { lists_p_positions: true, ..About::new("engine for outcomes", "outcomes") }
    }

    fn plan<'a>(&self, request: &'a Request<'a>) -> Result<Plan<'a>, Declined> {
        let Request { rules, range, wanted, resources, .. } = request;
        let has_planes = rules.dimension() > 1 && rules.partition.is_none();
        // Under a total it sweeps the whole box, and leaves out what lies beyond.
        if *wanted == Wanted::Values
            || !has_planes
            || rules.splitting_move().is_some()
            || range.start().is_some()
            || !range.fills_box() && request.is_sparse()
        {
            return Err(Declined::Unsuited);
        }
        let sites =
            Site::all(rules).ok_or(Declined::Shape("the moves have too many arrangements"))?;
        let raises = |ray: &Ray| (0..rules.dimension()).any(|axis| levels::raises(ray, axis));
        let mut rays = sites.iter().filter_map(|site| site.ray.as_ref());
        let rises = rays.any(|ray| levels::is_whole(ray) && raises(ray));
        let is_lined = if rises { levels::is_whole } else { has_lines };
        let (lined, others): (Vec<Site>, Vec<Site>) =
            sites.into_iter().partition(|site| site.ray.as_ref().is_some_and(is_lined));
        if rises {
            let mut levels = Levels::new(rules, range.bounds(), (&lined, &others), resources)?;
            return Ok(Plan::new(levels.bytes() as f64, move |session, saved| {
                let mut reporter = Reporter::new(request, session, 0)?;
                let swept = levels.run(&mut reporter, saved);
                Reporter::conclude(vec![reporter], swept)
            }));
        }
        let boxes = Boxes::new(rules, range.bounds(), (&lined, others), resources)?;
        Ok(Plan::new(boxes.bytes as f64, move |session, saved| boxes.run(request, session, saved)))
    }
}

/// Whether the options are, at every position, all that comes before it on its line.
fn has_lines(ray: &Ray) -> bool {
    ray.is_own_line() && levels::is_whole(ray)
}
