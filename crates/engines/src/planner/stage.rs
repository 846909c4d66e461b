//! The lines and the table that the sweep of one region needs.

use grundy_language::{Group, Rules};
use grundy_search::{Chain, Layout, Shape};

use super::lines::{self, Bundle, Upkeep};
use super::order::Order;
use super::ray::Ray;
use super::region::Region;
use super::site::Site;
use super::union::Union;
use super::window::Window;
use crate::storage::{CHUNK_BITS, Lines};
use crate::tiling::Tiling;

/// Values below this fit a cell of 16 bits, beside the bit that marks the cell as known.
pub(crate) const NARROW: u64 = 1 << 15;
/// With more lines than this, a page that is partly used hardly counts.
const MANY_LINES: f64 = 1e6;
/// A table that holds every arrangement is not worth more stores per position than this.
const MAX_MIRRORS: f64 = 120.0;

/// What all stages of a plan have in common.
#[derive(Clone, Copy)]
pub(crate) struct Purpose {
    /// Whether a cell gets its remoteness in place of its value.
    pub is_remoteness: bool,
    /// Whether loops keep running unions where they can.
    pub has_unions: bool,
    /// Whether columns will go through the options of each position.
    pub is_browsed: bool,
    pub range_cells: f64,
}

/// A region with the storage that its sweep needs.
pub(crate) struct Stage<'a> {
    pub region: Region<'a>,
    pub bundles: Vec<Bundle>,
    /// For each site.
    pub unions: Vec<Option<Union<'a>>>,
    /// Whether values are kept. If not, they go to the command as they are found.
    pub stored: bool,
    /// Whether the table holds every arrangement, so that an option need not be sorted.
    pub mirrored: bool,
    pub can_be_mirrored: bool,
    /// Given if only a part of the table is kept at a time.
    pub window: Option<Window>,
    /// There is room for values below this.
    pub limit: u64,
    pub is_remoteness: bool,
}

impl<'a> Stage<'a> {
    pub(super) fn new(rules: &Rules, region: Region<'a>, purpose: Purpose) -> Self {
        let Purpose { is_remoteness, has_unions, is_browsed, range_cells } = purpose;
        let (max, sites) = (&region.swept.max, &region.sites);
        let mut bundles = lines::bundles(rules, sites, max, region.is_gapless());
        let (unions, more) = match has_unions {
            true => lines::unions(rules, sites, max, region.is_gapless()),
            false => (vec![None; sites.len()], Vec::new()),
        };
        bundles.extend(more);
        let catches_up = bundles.iter().any(|bundle| bundle.upkeep == Upkeep::CatchUp);
        let stored = region.zeros != 0 || region.reads_itself || catches_up;

        // A value is at most the number of options. For loops that is far too much: guess.
        let is_loop = |site: &Site| site.ray.is_none() && site.loops();
        let guess = if sites.iter().any(is_loop) { max.iter().sum() } else { 0 };
        let limit = if bundles.is_empty() || is_remoteness {
            NARROW
        } else {
            (most_options(&region, max) + guess + 2).next_multiple_of(CHUNK_BITS)
        };

        let free = |group: &Group| group.members.iter().filter(|&&member| max[member] > 0).count();
        let mirrors: f64 =
            rules.groups.iter().flat_map(|g| 1..=free(g)).map(|k| k as f64).product();
        let loops = sites.iter().zip(&unions).any(|(site, union)| is_loop(site) && union.is_none());
        let much_read = (loops && region.reads_itself)
            || (is_browsed && sites.iter().any(Site::loops))
            || mirrors * region.swept.size() < 2.0 * range_cells;
        let mirrored = much_read
            && (2.0..=MAX_MIRRORS).contains(&mirrors)
            && whole_box(&region.swept).size() <= 3.0 * mirrors * region.swept.size();
        let (can_be_mirrored, window) = (mirrored, None);
        Self {
            region,
            bundles,
            unions,
            stored,
            mirrored,
            can_be_mirrored,
            window,
            limit,
            is_remoteness,
        }
    }

    /// The sites that read a line of the bundle at each cell, with the sources of its key.
    pub fn readers<'b>(&self, bundle: &'b Bundle) -> &'b [(usize, Vec<usize>)] {
        match (bundle.upkeep, &self.unions[bundle.users[0].0]) {
            (Upkeep::Layer(layer), Some(Union::Orthant(orthant)))
                if layer >= orthant.layers_read =>
            {
                &[]
            }
            _ => &bundle.users,
        }
    }

    /// The bits of a line. For remoteness it holds one number.
    fn line_limit(&self) -> u64 {
        if self.is_remoteness { CHUNK_BITS } else { self.limit }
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
        Lines::new(self.bundles.iter().map(|bundle| bundle.keys.clone()), self.line_limit())
    }

    /// The memory that the lines take. Where they are interleaved, the chunks that no value can
    /// reach take none, and lines with small keys have small values.
    pub(super) fn line_bytes(&self) -> f64 {
        const BANDS: u64 = 32;
        let (Self { region, bundles, .. }, limit) = (self, self.line_limit());
        let count: f64 = bundles.iter().map(|bundle| bundle.keys.size()).sum();
        let is_bounded = !region.sites.iter().any(|site| site.ray.is_none() && site.loops());
        let is_thrifty = is_bounded && !Lines::are_long(count, limit) && count > MANY_LINES;
        let bytes = |bundle: &Bundle| {
            let keys = &bundle.keys;
            let band = keys.chains.get(1).filter(|_| is_thrifty && bundle.is_along_axis());
            let Some((members, &outer)) = band.and_then(|c| Some((&c.members, c.members.last()?)))
            else {
                return keys.size() * Lines::bytes_each(limit) as f64;
            };
            let (mut bytes, mut below) = (0.0, 0.0);
            for top in (1..=BANDS).map(|band| keys.max[outer] * band / BANDS) {
                let reach = |(_, sources): &(usize, Vec<usize>)| {
                    let mut max = region.swept.max.clone();
                    members.iter().map(|&k| sources[k]).for_each(|k| max[k] = max[k].min(top));
                    most_options(region, &max) + 2
                };
                let bits = bundle.users.iter().map(reach).max().unwrap_or(0).min(limit);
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

    pub(super) fn treatment(&self, number: usize) -> &'static str {
        let site = &self.region.sites[number];
        match &site.ray {
            Some(ray) if ray.is_own_line() && self.region.is_gapless() => {
                "is a ray: each line keeps a running bitset of its values"
            }
            Some(_) => "is a ray beside the position's own line: bitsets catch up from the table",
            None if let Some(union) = &self.unions[number] => match union {
                Union::Prefix(_) => "gains options along an axis: bitsets catch up from the table",
                Union::Orthant(_) => "covers an orthant: lines keep running unions of its values",
            },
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
