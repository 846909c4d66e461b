//! A sweep in a checkpoint: the choices of its plan, how far it has come, its tables and its lines.
//!
//! Unsafe because it reads memory that compiled code writes.
#![allow(unsafe_code)]

use grundy_base::Result;
use grundy_checkpoint::{Reader, Writer};

use crate::planner::{Order, Plan, Stage, Upkeep};
use crate::storage::{CHUNK_BITS, Lines, Stores};

/// How far a sweep has come.
#[derive(Default)]
pub(super) struct Place {
    /// The stages in the order of their sweeps, and then the reading of the table.
    pub pass: usize,
    pub steps: u64,
    pub cells: u64,
}

/// # Safety
/// No compiled code may be running.
pub(super) unsafe fn save(
    plan: &Plan,
    place: &Place,
    stores: &Stores,
    lines: Option<&Lines>,
    out: &mut Writer,
) {
    for stage in &plan.stages {
        let thickness = stage.window.as_ref().map_or(0, |window| window.thickness);
        let choices = [stage.stored.into(), stage.mirrored.into(), stage.limit, thickness];
        choices.into_iter().for_each(|choice| out.number(choice));
    }
    out.list(&plan.stages, |out, stage| out.numbers(&outline(stage)));
    [place.pass as u64, place.steps, place.cells].into_iter().for_each(|n| out.number(n));
    // SAFETY: by the contract above, for both.
    stores.0.iter().flatten().for_each(|store| unsafe { store.save(out) });
    if let Some((stage, lines)) = stage_of(plan, place).zip(lines) {
        running(stage).for_each(|bundle| unsafe { lines.save(bundle, out) });
    }
}

/// Takes over what the earlier run chose by its memory, or found out by starting again.
pub(super) fn adopt(plan: &mut Plan, input: &mut Reader) -> Result<()> {
    let mut choices = Vec::new();
    for _ in &plan.stages {
        let (stored, mirrored) = (input.flag()?, input.flag()?);
        choices.push((stored, mirrored, input.at_most(1 << 31)?, input.at_most(1 << 32)?));
    }
    let outlines = (0..input.count()?).map(|_| input.numbers()).collect::<Result<Vec<_>>>()?;
    let fits = |plan: &mut Plan| {
        for (number, &(stored, mirrored, limit, thickness)) in choices.iter().enumerate() {
            let window =
                plan.window(thickness).filter(|_| thickness > 0 && number == 0 && !mirrored);
            let stage = &mut plan.stages[number];
            if (stage.stored && !stored)
                || (mirrored && !stage.can_be_mirrored)
                || window.is_some() != (thickness > 0)
            {
                return false;
            }
            (stage.stored, stage.mirrored, stage.limit) = (stored, mirrored, limit);
            stage.window = window;
        }
        plan.stages.iter().map(outline).eq(outlines.iter().cloned())
    };
    input.require(
        choices.iter().all(|&(_, _, limit, _)| limit > 0 && limit.is_multiple_of(CHUNK_BITS)),
    )?;
    let is_known = [true, false].into_iter().any(|has_unions| {
        plan.restage(has_unions);
        fits(plan)
    });
    if is_known { Ok(()) } else { Err(input.refuse("its sweep was planned in another way")) }
}

/// Fills the stores, and gives the lines of the stage that was under way.
pub(super) fn load(
    plan: &Plan,
    stores: &mut Stores,
    input: &mut Reader,
) -> Result<(Place, Option<Lines>)> {
    let pass = input.at_most(plan.stages.len() as u64)? as usize;
    let place = Place { pass, steps: input.number()?, cells: input.at_most(1 << 62)? };
    for (store, stage) in stores.0.iter_mut().zip(&plan.stages) {
        store.iter_mut().try_for_each(|store| store.load(stage.limit, input))?;
    }
    let Some(stage) = stage_of(plan, &place) else { return Ok((place, None)) };
    let mut lines = stage.lines()?;
    running(stage).try_for_each(|bundle| lines.load(bundle, input))?;
    Ok((place, Some(lines)))
}

fn stage_of<'a, 'b>(plan: &'a Plan<'b>, place: &Place) -> Option<&'a Stage<'b>> {
    plan.stages.iter().rev().nth(place.pass)
}

/// The other bundles start empty, and catch up from the table.
fn running(stage: &Stage) -> impl Iterator<Item = usize> {
    (0..stage.bundles.len()).filter(|&bundle| stage.bundles[bundle].upkeep != Upkeep::CatchUp)
}

/// All that gives the steps, the cells and the lines of a stage their meaning. A state with another
/// outline would give wrong values.
fn outline(stage: &Stage) -> Vec<u64> {
    let region = &stage.region;
    let mut outline = vec![cfg!(target_endian = "big").into(), region.zeros];
    outline.extend(region.needed.iter().chain(&region.swept.max));
    match &region.order {
        Order::Tiles => outline.extend(stage.tiling().block_sides()),
        Order::Lexicographic { by_sum, priority } => {
            outline.extend([0, u64::from(*by_sum)]);
            outline.extend(priority.iter().map(|&axis| axis as u64));
        }
    }
    outline.extend(stage.window.iter().flat_map(|window| [window.axis as u64, window.depth]));
    for bundle in &stage.bundles {
        outline.push((bundle.upkeep != Upkeep::CatchUp).into());
        outline.extend(&bundle.keys.max);
        for (site, sources) in &bundle.users {
            outline.extend([site].into_iter().chain(sources).map(|&index| index as u64));
        }
    }
    outline
}
