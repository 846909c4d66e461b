//! Misère play of sums, and of games that split, where values do not add.

mod analysis;
mod forms;
mod genus;

use grundy_base::{Budget, Int};
use grundy_language::Rules;
use grundy_search::reference::{SEARCH, search_bytes, search_each};
use grundy_search::{
    About, Declined, Engine, Halt, Plan, Request, Result, Searcher, is_misere_sum,
};

pub use analysis::Analysis;
pub use genus::Genus;

pub struct MisereEngine;

impl Engine for MisereEngine {
    fn about(&self) -> About {
        About { takes_misere_sums: true, ..About::new("engine for misère sums", SEARCH) }
    }

    fn plan<'a>(&self, request: &'a Request<'a>) -> Result<Plan<'a>, Declined> {
        if !is_misere_sum(request.rules, 1) {
            return Err(Declined::Unsuited);
        }
        // How many sums there will be cannot be told beforehand.
        Ok(Plan::new(search_bytes(request), |session, resumed| {
            let mut analysis = Analysis::new(request.rules, &request.resources.budget)?;
            search_each(request, &mut analysis, session, resumed)
        }))
    }

    fn sums<'a>(
        &self,
        rules: &'a Rules,
        budget: &'a Budget,
    ) -> Result<Box<dyn Searcher + 'a>, Halt> {
        Ok(Box::new(Analysis::new(rules, budget)?))
    }
}

impl Searcher for Analysis<'_> {
    fn solve(&mut self, sum: &[Int]) -> Result<u64> {
        self.value(sum)
    }
}
