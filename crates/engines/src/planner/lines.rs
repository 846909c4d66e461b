//! Names the lines along which a ray slides, so that each can keep a bitset of its values.

use grundy_language::Rules;
use grundy_search::{Chain, Shape};

use super::site::Site;
use super::union::Union;

/// Along a shorter axis, a loop costs less than its lines.
const LEAST_PREFIX: u64 = 6;

/// How the bitset of a line comes to hold the options of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Upkeep {
    /// Each position adds its own value as the sweep passes. No table is needed.
    Running,
    /// The line counts the options that it holds, and reads the missing ones from the table.
    CatchUp,
    /// Each position adds the next layer of an orthant, or to the last layer its own value.
    Layer(usize),
}

/// Parallel lines. The key of a line is the tuple on it whose first entry is as low as it can be.
pub(crate) struct Bundle {
    pub upkeep: Upkeep,
    pub keys: Shape,
    /// For each entry of a key: its step along the ray, and what is added to keep it natural.
    /// The first step is negative.
    pub steps: Vec<(i64, i64)>,
    /// The sites that use the bundle, each with the coordinate behind every entry of a key.
    pub users: Vec<(usize, Vec<usize>)>,
}

impl Bundle {
    /// Whether its lines run along an axis, one step at a time, and need no table.
    pub fn is_along_axis(&self) -> bool {
        let (first, others) = (self.steps[0], &self.steps[1..]);
        first.0 == -1 && others.iter().all(|step| step.0 == 0) && self.upkeep == Upkeep::Running
    }
}

/// The bundles for the rays among `sites`, in a region that is swept up to `max`.
///
/// Running lines are right only if every cell gets a value, which `gapless` promises.
pub(crate) fn bundles(rules: &Rules, sites: &[Site], max: &[u64], gapless: bool) -> Vec<Bundle> {
    let numbered: Vec<(usize, &Site)> = sites.iter().enumerate().collect();
    let mut bundles = Vec::new();
    for same_case in numbered.chunk_by(|a, b| a.1.case_number == b.1.case_number) {
        let Some(ray) = &same_case[0].1.ray else { continue };
        let motion = (&*ray.direction, &*ray.offset);
        let has_options = |(_, site): &(usize, &Site)| ray.room(&site.arrange(max)) > 0;
        let live: Vec<(usize, &Site)> = same_case.iter().copied().filter(has_options).collect();
        if !(gapless && ray.is_own_line()) {
            // Two arrangements of one position may need different lengths of the same line.
            let alone = |site| bundle(rules, motion, site, max, Upkeep::CatchUp);
            bundles.extend(live.chunks(1).map(alone));
        } else if !live.is_empty() {
            // A site without options still feeds the lines, unless a falling coordinate is always
            // 0: a line that goes on from such a cell is fed by a site with another 0 in its place.
            let feeds = |(_, site): &(usize, &Site)| {
                ray.falling().all(|(index, _)| max[site.source[index]] > 0)
            };
            let feeding: Vec<(usize, &Site)> = same_case.iter().copied().filter(feeds).collect();
            bundles.push(bundle(rules, motion, &feeding, max, Upkeep::Running));
        }
    }
    bundles
}

/// The union of each site that is to have one, and the bundles for those.
pub(crate) fn unions<'a>(
    rules: &Rules,
    sites: &[Site<'a>],
    max: &[u64],
    gapless: bool,
) -> (Vec<Option<Union<'a>>>, Vec<Bundle>) {
    let numbered: Vec<(usize, &Site)> = sites.iter().enumerate().collect();
    let (mut unions, mut bundles) = (vec![None; sites.len()], Vec::new());
    let is_full = gapless && rules.legal.is_empty() && rules.groups.iter().all(|g| !g.distinct);
    for same_case in numbered.chunk_by(|a, b| a.1.case_number == b.1.case_number) {
        let first = same_case[0].1;
        let union = first.ray.is_none().then(|| Union::of(first.case, is_full)).flatten();
        let before = bundles.len();
        match &union {
            Some(Union::Prefix(prefix)) => {
                let down = Vec::from_iter((0..max.len()).map(|k| -i64::from(k == prefix.axis)));
                let long =
                    same_case.iter().filter(|s| max[s.1.source[prefix.axis]] >= LEAST_PREFIX);
                let alone = |&site| bundle(rules, (&down, &down), &[site], max, Upkeep::CatchUp);
                bundles.extend(long.map(alone));
            }
            Some(Union::Orthant(orthant)) => {
                let step = |k: usize| {
                    let (ray, number) =
                        orthant.rays.iter().zip(1..).find(|r| r.0.direction[k] < 0)?;
                    Some((number << 32) + ray.direction[k])
                };
                let kinds = Vec::from_iter((0..max.len()).map(|k| step(k).unwrap_or(0)));
                let apart = Vec::from_iter(same_case.iter().map(|s| (s.0, s.1.told_apart(&kinds))));
                let users = apart.iter().flat_map(|(number, all)| all.iter().map(|s| (*number, s)));
                let users = Vec::from_iter(users);
                bundles.extend(orthant.rays.iter().enumerate().map(|(layer, ray)| {
                    bundle(rules, (&ray.direction, &kinds), &users, max, Upkeep::Layer(layer))
                }));
            }
            None => {}
        }
        for (site, _) in bundles[before..].iter().flat_map(|bundle| &bundle.users) {
            unions[*site].clone_from(&union);
        }
    }
    (unions, bundles)
}

fn bundle(
    rules: &Rules,
    (direction, kinds): (&[i64], &[i64]),
    sites: &[(usize, &Site)],
    max: &[u64],
    upkeep: Upkeep,
) -> Bundle {
    // Coordinates of one group and one kind that move alike are interchangeable in a key.
    let mut alike: Vec<Chain> = Vec::new();
    for Chain { mut members, strict } in Shape::of(rules, max).chains {
        let motion = |index: usize| (direction[index], kinds[index]);
        members.sort_by_key(|&index| motion(index));
        let runs = members.chunk_by(|&a, &b| motion(a) == motion(b));
        alike.extend(runs.map(|run| Chain { members: run.to_vec(), strict }));
    }
    alike.sort_by_key(|chain| direction[chain.members[0]] >= 0);

    let sources = |site: &Site| -> Vec<usize> {
        let ascending = alike.iter().flat_map(|chain| {
            let mut sources: Vec<usize> = chain.members.iter().map(|&i| site.source[i]).collect();
            sources.sort_unstable();
            sources
        });
        ascending.collect()
    };
    let users: Vec<_> = sites.iter().map(|(number, site)| (*number, sources(site))).collect();
    let reach = |entry: usize| users.iter().map(|(_, from)| max[from[entry]]).max().unwrap_or(0);

    let first_step = direction[alike[0].members[0]].unsigned_abs();
    let longest = reach(0) / first_step;
    let (mut steps, mut key_max, mut chains) = (Vec::new(), Vec::new(), Vec::new());
    for (number, chain) in alike.iter().enumerate() {
        let step = direction[chain.members[0]];
        let travel = if number == 0 { 0 } else { longest * step.unsigned_abs() };
        let members: Vec<usize> = (steps.len()..steps.len() + chain.members.len()).collect();
        key_max.extend(members.iter().map(|&entry| reach(entry) + travel));
        steps.extend(members.iter().map(|_| (step, if step < 0 { travel as i64 } else { 0 })));
        chains.push(Chain { members, strict: chain.strict });
    }
    key_max[0] = key_max[0].min(first_step - 1);
    Bundle { upkeep, keys: Shape::new(key_max, chains), steps, users }
}
