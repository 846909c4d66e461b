//! The tuned engine: compiles the rules and sweeps a range in an order in which options come first.
//!
//! The planner guesses the shape of the game from samples, the compiler writes the code, and
//! `passes` runs it.
//!
//! A cell gets a value only from the values of all its options. Wherever one is missing, or an
//! expression leaves 64 bits or is undefined, the plain search takes that cell. So a bad guess
//! costs time and never a wrong value.

mod lanes;
mod mex_lower_bound;
mod passes;
mod scheduler;
mod state;
mod worker;

use grundy_base::ErrorKind;
use grundy_checkpoint::Reader;
use grundy_language::{Expr, Rules};
use grundy_search::{About, Declined, Engine, Halt, Known, Request, Resources};

use crate::planner::Plan;
use crate::storage::Stores;
pub use crate::storage::Stores as QuantityTable;
use worker::{Job, Report, Setback};

pub struct SweepEngine;

impl Engine for SweepEngine {
    fn about(&self) -> About {
        About::new("tuned engine", "tuned")
    }

    fn plan<'a>(&self, request: &'a Request<'a>) -> Result<grundy_search::Plan<'a>, Declined> {
        let Request { rules, range, columns, resources, .. } = request;
        if request.is_sparse() {
            return Err(Declined::Unsuited);
        }
        let plan = Plan::for_scan(request)?;
        Ok(grundy_search::Plan::new(plan.bytes(resources.threads), move |session, resumed| {
            let report = Some(Report { session, within: request.within() });
            let job = Job { rules, bounds: range.bounds(), columns, report, resources };
            match attempt(plan, &job, resumed) {
                // The fault may lie in the box but outside the range, and a search may take less.
                Err(Halt::Error(error))
                    if !(range.is_box(rules)
                        || range.fills_box() && error.kind() == ErrorKind::Input)
                        && resources.budget.check_time().is_ok() =>
                {
                    Err(Declined::Fault(format!("in the whole box, {error}")).into())
                }
                swept => swept.map(drop),
            }
        }))
    }

    fn table(
        &self,
        rules: &Rules,
        bounds: &[u64],
        resources: &Resources,
    ) -> Result<(Box<dyn Known>, u64), Halt> {
        let stores = Tabulation::new(rules, bounds, &[], false, resources)?.run()?;
        let bytes = stores.bytes();
        Ok((Box::new(stores), bytes))
    }
}

/// The plan of a table that is kept whole.
pub struct Tabulation<'a> {
    plan: Plan<'a>,
    job: Job<'a>,
}

impl<'a> Tabulation<'a> {
    /// For the values up to `bounds`, or else the remoteness, and what `columns` ask about from there.
    pub fn new(
        rules: &'a Rules,
        bounds: &'a [u64],
        columns: &[Expr],
        is_remoteness: bool,
        resources: &'a Resources,
    ) -> Result<Self, Declined> {
        let mut plan = Plan::of_quantity(rules, bounds, columns, is_remoteness, &resources.budget)?;
        plan.keep_values();
        Ok(Self { plan, job: Job { rules, bounds, columns: &[], report: None, resources } })
    }

    pub fn bytes(&self) -> f64 {
        self.plan.bytes(self.job.resources.threads)
    }

    pub fn run(self) -> Result<QuantityTable, Halt> {
        attempt(self.plan, &self.job, None)
    }
}

/// Sweeps, and starts again with more room for as long as that is what was lacking.
fn attempt(mut plan: Plan, job: &Job, mut resumed: Option<Reader>) -> Result<Stores, Halt> {
    let resources = job.resources;
    if let Some(input) = &mut resumed {
        state::adopt(&mut plan, input)?;
    }
    loop {
        let bytes = plan.bytes(resources.threads);
        if bytes > resources.budget.memory() as f64 {
            // The lines of unions may have outgrown the memory.
            if resumed.is_none() && plan.stages.iter().flat_map(|s| &s.unions).any(Option::is_some)
            {
                plan.restage(false);
                plan.keep_values();
                continue;
            }
            return Err(Declined::Memory(bytes).into());
        } else if !plan.fits_cells() {
            return Err(Declined::Shape("values may need more than 31 bits").into());
        }
        plan.describe().into_iter().for_each(|line| note(resources, || line));
        match passes::run(&plan, job, resumed.take()) {
            Ok(stores) => return Ok(stores),
            Err(Setback::Halt(halt)) => return Err(halt),
            Err(Setback::KeepValues) => {
                note(resources, || "starts again, since a position needs the table".into());
                plan.keep_values();
            }
            Err(Setback::Overflow(stage)) => {
                note(resources, || "starts again with room for larger values".into());
                plan.stages[stage].limit *= 4;
            }
        }
        job.report.iter().for_each(|report| report.session.restart());
    }
}

fn note(resources: &Resources, text: impl FnOnce() -> String) {
    resources.budget.note(|| format!("tuned engine: {}", text()));
}
