//! Decides, from the shape of the rules, what to sweep, in which order, and with what storage.

mod lines;
mod order;
mod ray;
mod region;
mod sample;
mod site;
mod stage;
mod union;
mod window;

use grundy_base::Budget;
use grundy_language::{Expr, Rules, Term};
use grundy_search::{Declined, Layout, Request, Shape};

pub(crate) use lines::Upkeep;
pub(crate) use order::{Order, least_weights, weigh};
pub(crate) use ray::Ray;
use region::{Cover, Obstacle, widen};
pub(crate) use sample::MAX_COORDINATE;
use sample::Sampler;
pub(crate) use site::{MAX_TERMS, Site, permutations};
pub(crate) use stage::Stage;
use stage::{NARROW, Purpose};
pub(crate) use union::{Orthant, Prefix, Union};

/// Values below this fit a cell of 32 bits, beside the bit that marks the cell as known.
const WIDE: u64 = 1 << 31;

pub(crate) struct Plan<'a> {
    pub rules: &'a Rules,
    /// The first holds the range; they are swept last to first.
    pub stages: Vec<Stage<'a>>,
    /// Whether a column asks about another position.
    pub looks_around: bool,
    purpose: Purpose,
}

impl<'a> Plan<'a> {
    /// A plan for the values of the positions up to `bounds`, or the reason why there is none.
    pub fn new(
        rules: &'a Rules,
        bounds: &[u64],
        columns: &[Expr],
        budget: &'a Budget,
    ) -> Result<Self, Declined> {
        Self::of_quantity(rules, bounds, columns, false, budget)
    }

    /// The same for values or for remoteness.
    pub fn of_quantity(
        rules: &'a Rules,
        bounds: &[u64],
        columns: &[Expr],
        is_remoteness: bool,
        budget: &'a Budget,
    ) -> Result<Self, Declined> {
        if rules.binds_lists() {
            return Err(Declined::Shape("a binder runs through partitions or subsets"));
        }
        let sites = Site::all(rules)
            .ok_or(Declined::Shape("the moves have too many arrangements to compile"))?;
        if bounds.iter().any(|bound| *bound > MAX_COORDINATE) {
            return Err(Declined::Shape("a coordinate is above 2^31"));
        }
        let mut sampler = Sampler::new(rules, budget);
        let looks_around = columns.iter().any(|column| column.contains(Term::looks_around));
        let mut needed = bounds.to_vec();
        if looks_around {
            needed = with_mentioned(rules, bounds, columns, &mut sampler);
        }

        let range_cells = Shape::of(rules, &needed).size();
        let max_cells = 100.0 * range_cells + 1e6;
        let mut cover =
            Cover { rules, sites: &sites, sampler: &mut sampler, with_faces: true, max_cells };
        let regions = cover.regions(&needed).or_else(|obstacle| match obstacle {
            Obstacle::Faces => Cover { with_faces: false, ..cover }.regions(&needed),
            other => Err(other),
        });
        let regions = regions.map_err(|obstacle| match obstacle {
            Obstacle::NoOrder => Declined::Shape("no order was found in which options come first"),
            Obstacle::TooFar | Obstacle::Faces => {
                Declined::Shape("play leaves the range too far behind")
            }
        })?;

        let is_browsed = columns.iter().any(|column| column.contains(Term::binds_options));
        let purpose = Purpose { is_remoteness, has_unions: true, is_browsed, range_cells };
        let stages = regions.into_iter().map(|region| Stage::new(rules, region, purpose)).collect();
        let mut plan = Self { rules, stages, looks_around, purpose };
        plan.stages[0].stored |= looks_around;
        let memory = budget.memory() as f64;
        if plan.bytes(1) > memory / 4.0 {
            plan.restage(false);
        }
        if plan.bytes(1) > memory / 2.0 {
            plan.stages.iter_mut().for_each(|stage| stage.mirrored = false);
        }
        Ok(plan)
    }

    /// Chooses the storage anew. Without unions, it takes less memory.
    pub fn restage(&mut self, has_unions: bool) {
        self.purpose.has_unions = has_unions;
        let anew = |stage: Stage<'a>| Stage::new(self.rules, stage.region, self.purpose);
        self.stages = std::mem::take(&mut self.stages).into_iter().map(anew).collect();
        self.stages[0].stored |= self.looks_around;
    }

    /// A plan for a scan, which may forget the values that it has reported.
    pub fn for_scan(request: &'a Request) -> Result<Self, Declined> {
        let budget = &request.resources.budget;
        let mut plan = Self::new(request.rules, request.range.bounds(), request.columns, budget)?;
        plan.follow_frontier(budget.memory());
        Ok(plan)
    }

    /// Keeps every value of the range.
    pub fn keep_values(&mut self) {
        (self.stages[0].stored, self.stages[0].window) = (true, None);
    }

    /// The stage in which to look for `part` of a move from `stage`.
    pub fn target(&self, stage: usize, site: &Site, part: usize) -> usize {
        let face = self.stages[stage].region.face(self.rules, site, &site.case.parts[part]);
        self.stages.iter().position(|other| Some(other.region.zeros) == face).unwrap_or(stage)
    }

    /// A power of two above every value, and so above every xor of values.
    pub fn value_bound(&self) -> u64 {
        self.stages.iter().map(|stage| stage.limit).max().unwrap_or(1).next_power_of_two()
    }

    pub fn cell_bytes(&self) -> u64 {
        if self.value_bound() <= NARROW { 2 } else { 4 }
    }

    /// Whether a cell can hold every value that there is room for.
    pub fn fits_cells(&self) -> bool {
        self.value_bound() <= WIDE
    }

    /// The memory that the sweep takes.
    pub fn bytes(&self, threads: usize) -> f64 {
        let table = |stage: &Stage| {
            let shape = stage.table_shape();
            let cells = stage.window.as_ref().map_or(shape.size(), |window| window.cells(&shape));
            cells * self.cell_bytes() as f64 + Layout::overhead(&shape)
        };
        let tables: f64 = self.stages.iter().filter(|stage| stage.stored).map(table).sum();
        // The lines of a stage are given back before the next begins.
        let lines = self.stages.iter().map(Stage::line_bytes).fold(0.0, f64::max);
        tables + lines + 4.0 * self.value_bound() as f64 * threads as f64
    }

    /// What the notes say of the plan.
    pub fn describe(&self) -> Vec<String> {
        let main = &self.stages[0];
        let mut notes = Vec::new();
        for (index, family) in self.rules.moves.iter().enumerate() {
            let sites = (0..main.unions.len()).filter(|&k| main.region.sites[k].family == index);
            let mut ways: Vec<&str> = sites.map(|site| main.treatment(site)).collect();
            ways.sort_unstable();
            ways.dedup();
            notes.extend(ways.iter().map(|way| format!("move `{}` {way}", family.name)));
        }
        for stage in self.stages.iter().rev() {
            let order = match &stage.region.order {
                Order::Tiles if stage.is_parallel() => "in tiles, on all threads",
                Order::Tiles => "in tiles, on one thread",
                _ if stage.region.weights.is_some() => {
                    "by levels, as some move raises a coordinate"
                }
                Order::Lexicographic { .. } => "on one thread, as some move raises a coordinate",
            };
            let kept = match stage.window {
                Some(_) => "kept while a later position can need them",
                None if stage.stored => "kept",
                None => "not kept",
            };
            let corner = grundy_base::show_position(&stage.region.swept.max);
            notes.push(format!("sweeps up to {corner} {order}; values are {kept}"));
        }
        notes
    }
}

/// `bounds`, widened to the positions that the columns ask about, as far as that is cheap.
fn with_mentioned(
    rules: &Rules,
    bounds: &[u64],
    columns: &[Expr],
    sampler: &mut Sampler,
) -> Vec<u64> {
    let max_cells = 10.0 * Shape::of(rules, bounds).size() + 1e4;
    let mut needed = bounds.to_vec();
    for position in sampler.positions(&Shape::of(rules, bounds).max) {
        for other in columns.iter().flat_map(|column| sampler.mentioned(column, &position)) {
            let mut wider = needed.clone();
            widen(&mut wider, &other);
            if Shape::of(rules, &wider).size() <= max_cells {
                needed = wider;
            }
        }
    }
    needed
}
