//! The boxes that are swept by rows: the faces that merges lead to, and then the range.

use grundy_checkpoint::Reader;
use grundy_language::Rules;
use grundy_search::{Declined, Halt, Resources};

use super::bundles::Directions;
use super::lines::Lines;
use super::report::Reporter;
use super::sweep::Sweep;
use super::{descent, zeroed};
use crate::compiler::Lookups;
use crate::planner::{Order, Plan, Site};
use crate::storage::OutcomeStore;

pub(super) struct Boxes<'a> {
    rules: &'a Rules,
    resources: &'a Resources,
    /// The sites that no line stands for.
    others: Vec<Site<'a>>,
    directions: Directions,
    plan: Plan<'a>,
    /// The corner of each box, and its store. The range is the first, and the only one that may need
    /// no store.
    corners: Vec<Vec<u64>>,
    stores: Vec<Option<OutcomeStore>>,
    pub bytes: u64,
}

impl<'a> Boxes<'a> {
    pub fn new(
        rules: &'a Rules,
        bounds: &[u64],
        (rays, others): (&[Site], Vec<Site<'a>>),
        resources: &'a Resources,
    ) -> Result<Self, Declined> {
        // Without a line every cell is looked at, which the tuned engine does on all threads.
        if rays.is_empty() {
            return Err(Declined::Shape("no move is a ray down the whole of its line"));
        }
        if !descent::is_shown(rules, &others, true) {
            return Err(Declined::Shape("the moves are not shown to be defined and to lead down"));
        }
        let directions = Directions::of(rules, rays)
            .ok_or(Declined::Shape("the rays have too many directions"))?;
        let plan = Plan::new(rules, bounds, &[], &resources.budget)?;
        if plan.stages.iter().any(|stage| stage.region.order != Order::Tiles) {
            return Err(Declined::Shape("a move raises a coordinate and empties none"));
        }
        let faces = plan.stages[1..].iter().map(|stage| stage.region.swept.max.clone());
        let corners = Vec::from_iter([bounds.to_vec()].into_iter().chain(faces));
        let reads_itself =
            plan.stages[0].region.reads_itself || others.iter().any(|site| site.ray.is_some());
        let is_stored = |stage: usize| stage > 0 || reads_itself;

        let by_rows = directions.cover_rows();
        let stored = (0..corners.len()).filter(|&stage| is_stored(stage));
        let stores: f64 = stored.map(|k| OutcomeStore::bytes(rules, &corners[k], by_rows)).sum();
        let lines = corners.iter().map(|max| Lines::bytes(rules, max, &directions));
        let bytes = stores + lines.fold(0.0, f64::max);
        if bytes > resources.budget.memory() as f64 {
            return Err(Declined::Memory(bytes));
        }
        let (mut stores, mut end) = (Vec::new(), 0);
        for (stage, max) in corners.iter().enumerate() {
            let store = is_stored(stage).then(|| OutcomeStore::new(rules, max, by_rows, end));
            end = store.as_ref().map_or(end, OutcomeStore::end);
            stores.push(store);
        }
        Ok(Self {
            rules,
            resources,
            others,
            directions,
            plan,
            corners,
            stores,
            bytes: bytes as u64,
        })
    }

    /// Goes on from a `saved` state, if there is one.
    pub fn run(&self, reporter: &mut Reporter, mut saved: Option<Reader>) -> Result<(), Halt> {
        let Self { rules, resources, directions, corners, .. } = self;
        resources.budget.note(|| {
            let (lines, singly) = (directions.len(), self.others.len());
            format!(
                "engine for outcomes: a bit for each line in {lines} directions; \
                 {singly} arrangements of other moves are looked up"
            )
        });
        let end = self.stores.iter().flatten().last().map_or(0, OutcomeStore::end) as u64;
        let mut stored = zeroed(end)?;
        // A state names its box and then the whole plan, which must still be the same.
        let place = |stage: usize| [&[stage as u64, end], &*corners.concat()].concat();
        let mut first = corners.len() - 1;
        if let Some(input) = &mut saved {
            let named = input.numbers()?;
            first = (0..=first).find(|&k| place(k) == named).ok_or_else(|| input.damaged())?;
        }
        (0..=first).rev().try_for_each(|stage| {
            let lookups = self.lookups(stage);
            let mut sweep = Sweep::new(rules, directions, &lookups, &mut stored, resources)?;
            if let Some(mut input) = saved.take() {
                sweep.load(&mut input)?;
                input.finish()?;
            }
            reporter.is_muted = stage > 0;
            sweep.run(reporter, &place(stage))
        })
    }

    fn lookups(&self, stage: usize) -> Lookups<'_> {
        let face = |site| Some(self.plan.target(stage, site, 0)).filter(|&target| target > stage);
        let store = |stage: usize| self.stores[stage].as_ref();
        let sites = self.others.iter().map(|site| (site, face(site).and_then(store)));
        Lookups { max: &self.corners[stage], sites: sites.collect(), own: store(stage) }
    }
}
