//! Decides, from the shape of the rules, what to sweep, in which order, and with what storage.

mod lines;
mod order;
mod ray;
mod region;
mod sample;
mod site;
mod window;

use grundy_base::Budget;
use grundy_language::{Expr, Group, Rules, Term};
use grundy_search::{Chain, Declined, Layout, Request, Shape};

use crate::storage::{CHUNK_BITS, Lines};
use crate::tiling::Tiling;
pub(crate) use lines::{Bundle, Upkeep};
pub(crate) use order::Order;
pub(crate) use ray::Ray;
pub(crate) use region::Region;
use region::{Cover, Obstacle, widen};
pub(crate) use sample::MAX_COORDINATE;
use sample::Sampler;
pub(crate) use site::{MAX_TERMS, Site, permutations};
use window::Window;

/// Values below this fit a cell of 16 bits, beside the bit that marks the cell as known.
const NARROW: u64 = 1 << 15;
/// Likewise for 32 bits.
const WIDE: u64 = 1 << 31;
/// With more lines than this, a page that is partly used hardly counts.
const MANY_LINES: f64 = 1e6;
/// A table that holds every arrangement is not worth more stores per position than this.
const MAX_MIRRORS: f64 = 120.0;

pub(crate) struct Plan<'a> {
    pub rules: &'a Rules,
    /// The first holds the range; they are swept last to first.
    pub stages: Vec<Stage<'a>>,
    /// Whether a column asks for the value of another position.
    looks_around: bool,
}

/// A region with the storage that its sweep needs.
pub(crate) struct Stage<'a> {
    pub region: Region<'a>,
    pub bundles: Vec<Bundle>,
    /// Whether values are kept. If not, they go to the command as they are found.
    pub stored: bool,
    /// Whether the table holds every arrangement, so that an option need not be sorted.
    pub mirrored: bool,
    pub can_be_mirrored: bool,
    /// Given if only a part of the table is kept at a time.
    pub window: Option<Window>,
    /// There is room for values below this.
    pub limit: u64,
}

impl<'a> Plan<'a> {
    /// A plan for the positions up to `bounds`, or the reason why there is none.
    pub fn new(
        rules: &'a Rules,
        bounds: &[u64],
        columns: &[Expr],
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
        let looks_around = |column: &Expr| column.contains(|t| matches!(t, Term::GrundyAt(_)));
        let looks_around = columns.iter().any(looks_around);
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

        let stages =
            regions.into_iter().map(|region| Stage::new(rules, region, range_cells)).collect();
        let mut plan = Self { rules, stages, looks_around };
        plan.stages[0].stored |= looks_around;
        if plan.bytes(1) > budget.memory() as f64 / 2.0 {
            plan.stages.iter_mut().for_each(|stage| stage.mirrored = false);
        }
        Ok(plan)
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
            let sites = main.region.sites.iter().filter(|site| site.family == index);
            let mut ways: Vec<&str> = sites.map(|site| main.treatment(site)).collect();
            ways.sort_unstable();
            ways.dedup();
            notes.extend(ways.iter().map(|way| format!("move `{}` {way}", family.name)));
        }
        for stage in self.stages.iter().rev() {
            let order = match &stage.region.order {
                Order::Tiles if stage.is_parallel() => "in tiles, on all threads",
                Order::Tiles => "in tiles, on one thread",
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

impl<'a> Stage<'a> {
    fn new(rules: &Rules, region: Region<'a>, range_cells: f64) -> Self {
        let max = &region.swept.max;
        let bundles = lines::bundles(rules, &region.sites, max, region.is_gapless());
        let catches_up = bundles.iter().any(|bundle| bundle.upkeep == Upkeep::CatchUp);
        let stored = region.zeros != 0 || region.reads_itself || catches_up;

        // A value is at most the number of options. For loops that is far too much: guess.
        let loops = region.sites.iter().any(|site| site.ray.is_none() && site.loops());
        let guess = if loops { max.iter().sum() } else { 0 };
        let limit = if bundles.is_empty() {
            NARROW
        } else {
            (most_options(&region, max) + guess + 2).next_multiple_of(CHUNK_BITS)
        };

        let free = |group: &Group| group.members.iter().filter(|&&member| max[member] > 0).count();
        let mirrors: f64 =
            rules.groups.iter().flat_map(|g| 1..=free(g)).map(|k| k as f64).product();
        let much_read =
            (loops && region.reads_itself) || mirrors * region.swept.size() < 2.0 * range_cells;
        let mirrored = much_read
            && (2.0..=MAX_MIRRORS).contains(&mirrors)
            && whole_box(&region.swept).size() <= 3.0 * mirrors * region.swept.size();
        Self { region, bundles, stored, mirrored, can_be_mirrored: mirrored, window: None, limit }
    }

    pub fn table_shape(&self) -> Shape {
        match &self.window {
            Some(window) => window.arrange(&self.region.swept),
            None if self.mirrored => whole_box(&self.region.swept),
            None => self.region.swept.clone(),
        }
    }

    pub fn tiling(&self) -> Tiling<'_> {
        let tiling = Tiling::new(&self.region.swept);
        self.window
            .iter()
            .fold(tiling, |tiling, window| tiling.in_slabs(window.axis, window.thickness))
    }

    /// Empty lines for its bundles.
    pub fn lines(&self) -> grundy_base::Result<Lines> {
        Lines::new(self.bundles.iter().map(|bundle| bundle.keys.clone()), self.limit)
    }

    /// The memory that the lines take. Where they are interleaved, the chunks that no value can
    /// reach take none, and lines with small keys have small values.
    fn line_bytes(&self) -> f64 {
        const BANDS: u64 = 32;
        let Self { region, bundles, limit, .. } = self;
        let count: f64 = bundles.iter().map(|bundle| bundle.keys.size()).sum();
        let is_bounded = !region.sites.iter().any(|site| site.ray.is_none() && site.loops());
        let is_thrifty = is_bounded && !Lines::are_long(count, *limit) && count > MANY_LINES;
        let bytes = |bundle: &Bundle| {
            let keys = &bundle.keys;
            let band = keys.chains.get(1).filter(|_| is_thrifty && bundle.is_along_axis());
            let Some((members, &outer)) = band.and_then(|c| Some((&c.members, c.members.last()?)))
            else {
                return keys.size() * Lines::bytes_each(*limit) as f64;
            };
            let (mut bytes, mut below) = (0.0, 0.0);
            for top in (1..=BANDS).map(|band| keys.max[outer] * band / BANDS) {
                let reach = |(_, sources): &(usize, Vec<usize>)| {
                    let mut max = region.swept.max.clone();
                    members.iter().map(|&k| sources[k]).for_each(|k| max[k] = max[k].min(top));
                    most_options(region, &max) + 2
                };
                let bits = bundle.users.iter().map(reach).max().unwrap_or(0).min(*limit);
                let lines = keys.cut(outer, top).size();
                bytes += (lines - below) * (bits.next_multiple_of(CHUNK_BITS) / 8) as f64;
                below = lines;
            }
            bytes
        };
        bundles.iter().map(|bundle| bytes(bundle) + Layout::overhead(&bundle.keys)).sum()
    }

    /// Whether tiles on one wavefront touch different lines.
    pub fn is_parallel(&self) -> bool {
        let mut rays = self.region.sites.iter().filter_map(|site| site.ray.as_ref());
        self.region.order == Order::Tiles && rays.all(Ray::descends)
    }

    fn treatment(&self, site: &Site) -> &'static str {
        match &site.ray {
            Some(ray) if ray.is_own_line() && self.region.is_gapless() => {
                "is a ray: each line keeps a running bitset of its values"
            }
            Some(_) => "is a ray beside the position's own line: bitsets catch up from the table",
            None if site.loops() => "is no ray: a compiled loop looks up each option",
            None => "has one option for each arrangement, which is looked up",
        }
    }
}

/// How many options a position up to `max` can have, counting a loop as one.
fn most_options(region: &Region, max: &[u64]) -> u64 {
    let options = |site: &Site| site.ray.as_ref().map_or(1, |ray| ray.room(&site.arrange(max)));
    region.sites.iter().map(options).sum()
}

/// The least box that holds every arrangement of the tuples of `shape`, but for the zeros that
/// all of them begin with.
fn whole_box(shape: &Shape) -> Shape {
    let mut max = shape.max.clone();
    for Chain { members, .. } in &shape.chains {
        members
            .iter()
            .filter(|&&member| shape.max[member] > 0)
            .for_each(|&member| max[member] = shape.max[members[members.len() - 1]]);
    }
    let alone = (0..max.len()).map(|index| Chain { members: vec![index], strict: false });
    Shape::new(max.clone(), alone.collect())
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
