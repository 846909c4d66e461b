//! The boxes that are swept by rows: the faces that merges lead to, and then the range.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use grundy_checkpoint::{Reader, Writer};
use grundy_language::Rules;
use grundy_search::{Declined, EngineSession, Halt, Request, Resources, Shape, Wanted, lock};
use rayon::ThreadPool;

use super::bundles::Directions;
use super::descent;
use super::legs::Legs;
use super::lines::Lines;
use super::report::Reporter;
use super::sweep::{Found, Sweep};
use crate::compiler::{self, Lookups};
use crate::planner::{Order, Plan, Site};
use crate::storage::{Bits, OutcomeStore};
use crate::threads;

/// A smaller box is swept before a second thread has begun.
const FEW_CELLS: f64 = 2000.0;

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

/// The threads, each with its reporter.
struct Team<'a> {
    pool: Option<ThreadPool>,
    reporters: Vec<Mutex<Reporter<'a>>>,
    session: &'a EngineSession<'a>,
    needs_all: bool,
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
        let lines =
            corners.iter().map(|max| Lines::bytes(rules, max, &directions, resources.threads));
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
    pub fn run<'b>(
        &self,
        request: &'b Request<'b>,
        session: &'b EngineSession<'b>,
        saved: Option<Reader>,
    ) -> Result<(), Halt> {
        let Self { rules, resources, directions, corners, .. } = self;
        resources.budget.note(|| {
            let (lines, singly) = (directions.len(), self.others.len());
            format!(
                "engine for outcomes: a bit for each line in {lines} directions; \
                 {singly} arrangements of other moves are looked up"
            )
        });
        // In a plane each row waits for the one before, and only the N-positions can be shared out.
        let needs_all = request.wanted != Wanted::PPositions;
        let is_shared = (needs_all || rules.dimension() > 2)
            && Shape::of(rules, &corners[0]).size() > FEW_CELLS;
        let pool = is_shared.then(|| threads::pool(resources)).flatten();
        let reporters = (0..pool.as_ref().map_or(1, ThreadPool::current_num_threads))
            .map(|thread| Reporter::new(request, session, thread).map(Mutex::new));
        let team =
            Team { pool, reporters: reporters.collect::<Result<_, _>>()?, session, needs_all };
        let swept = self.sweep_all(&team, saved);
        let reporters = team.reporters.into_iter().filter_map(|one| one.into_inner().ok());
        Reporter::conclude(reporters.collect(), swept)
    }

    fn sweep_all(&self, team: &Team, mut saved: Option<Reader>) -> Result<(), Halt> {
        let Self { rules, directions, corners, .. } = self;
        let end = self.stores.iter().flatten().last().map_or(0, OutcomeStore::end) as u64;
        let mut stored = Bits::new(end)?;
        stored.is_contended = team.pool.is_some() && !directions.cover_rows();
        // A state names its box and then the whole plan, which must still be the same.
        let place = |stage: usize| [&[stage as u64, end], &*corners.concat()].concat();
        let mut first = corners.len() - 1;
        if let Some(input) = &mut saved {
            let named = input.numbers()?;
            first = (0..=first).find(|&k| place(k) == named).ok_or_else(|| input.damaged())?;
        }
        for (stage, max) in corners.iter().enumerate().take(first + 1).rev() {
            let mut bits = Lines::bits(rules, max, directions)?;
            bits.is_contended = team.pool.is_some() && !directions.are_axes();
            let is_brief = directions.cover_rows() && !(team.needs_all && stage == 0);
            let mut legs = Legs::new(rules, max, is_brief);
            // Any bits will do, since none of them is used as an index.
            if let Some(mut input) = saved.take() {
                for (coordinate, max) in legs.start.iter_mut().zip(max) {
                    *coordinate = input.at_most(max + 1)?;
                }
                legs.done = input.number()?;
                input.pages(stored.bytes_mut())?;
                input.pages(bits.bytes_mut())?;
                input.finish()?;
            }
            self.sweep(stage, team, legs, (&stored, &bits), &|legs, out| {
                out.numbers(&place(stage));
                legs.start.iter().for_each(|&coordinate| out.number(coordinate));
                out.number(legs.done);
                out.pages(stored.bytes());
                out.pages(bits.bytes());
            })?;
        }
        Ok(())
    }

    fn sweep(
        &self,
        stage: usize,
        Team { pool, reporters, session, .. }: &Team,
        legs: Legs,
        (stored, bits): (&Bits, &Bits),
        save: &dyn Fn(&Legs, &mut Writer),
    ) -> Result<(), Halt> {
        let (&Self { rules, resources, ref directions, .. }, lookups) = (self, self.lookups(stage));
        let sweep = Sweep {
            rules,
            directions,
            resources,
            probe: compiler::probe(rules, &lookups, resources)?,
            own: lookups.own,
            stored,
            end: legs.end,
            threads: reporters.len() as u64,
            has_failed: false.into(),
        };
        let (legs, total) = (Mutex::new(legs), Shape::of(rules, lookups.max).size() as u64);
        let views =
            reporters.iter().map(|_| Mutex::new(Lines::new(rules, lookups.max, directions, bits)));
        let views = Vec::from_iter(views);
        // Says whether it stopped for the checkpoint.
        let work = |thread: usize| {
            let (mut lines, mut reporter) = (lock(&views[thread]), lock(&reporters[thread]));
            let mut found = Found::default();
            while !sweep.has_failed.load(Relaxed) {
                let Some(mut leg) = lock(&legs).next() else { break };
                let reporter = Some(&mut *reporter).filter(|_| stage == 0);
                let swept = sweep.run(&mut leg, &mut lines, &mut found, reporter);
                swept.inspect_err(|_| sweep.has_failed.store(true, Relaxed))?;
                resources.budget.progress(leg.done.min(total), Some(total));
                if session.is_due() {
                    return Ok(true);
                }
            }
            Ok::<_, Halt>(false)
        };
        while threads::on_each(pool.as_ref(), work)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?
            .contains(&true)
        {
            if reporters.iter().all(|reporter| lock(reporter).is_whole()) {
                session.save(|out| save(&lock(&legs), out))?;
            }
        }
        Ok(())
    }

    fn lookups(&self, stage: usize) -> Lookups<'_> {
        let face = |site| Some(self.plan.target(stage, site, 0)).filter(|&target| target > stage);
        let store = |stage: usize| self.stores[stage].as_ref();
        let sites = self.others.iter().map(|site| (site, face(site).and_then(store)));
        Lookups { max: &self.corners[stage], sites: sites.collect(), own: store(stage) }
    }
}
