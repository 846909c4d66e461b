//! The members of a family by the exact evaluator alone, and the one game held against them.

use std::collections::{BTreeMap, BTreeSet};

use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Evaluator, Expr, Family, RuleFile, Rules};
use grundy_prover::small_members;

use super::named;

/// Play is taken not to end if it lasts longer than this.
const MAX_DEPTH: usize = 150;

type Values = BTreeMap<Vec<Int>, usize>;

/// Each option, as the positions of its sum.
fn options(rules: &Rules, position: &[Int]) -> Result<BTreeSet<Vec<Vec<Int>>>> {
    let mut found = BTreeSet::new();
    rules.for_each_option(position, &Budget::default(), &mut |_, parts| {
        found.insert(parts.chunks(rules.dimension()).map(<[_]>::to_vec).collect());
        Ok(true)
    })?;
    Ok(found)
}

fn grundy(rules: &Rules, position: &[Int], depth: usize, known: &mut Values) -> Result<usize> {
    if let Some(&value) = known.get(position) {
        return Ok(value);
    }
    let depth = depth.checked_sub(1).ok_or_else(|| Error::input("play does not end"))?;
    let sum = |parts: &Vec<Vec<Int>>| {
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ grundy(rules, part, depth, known)?))
    };
    let values = options(rules, position)?.iter().map(sum).collect::<Result<Vec<_>>>()?;
    let mex = (0..=values.len()).find(|value| !values.contains(value)).unwrap();
    let value = if rules.is_misere() && values.is_empty() { 1 } else { mex };
    Ok(*known.entry(position.to_vec()).or_insert(value))
}

fn holds(rules: &Rules, claim: &Expr, position: &[Int], known: &mut Values) -> Result<bool> {
    let mut oracle = |other: &[Int]| grundy(rules, other, MAX_DEPTH, known).map(Int::from);
    Evaluator::new(position, &Budget::default()).with_values(rules, &mut oracle).truth(claim)
}

/// The tuples of a box with at most so many, in any arrangement.
fn tuples(dimension: usize, cells: u64) -> impl Iterator<Item = Vec<Int>> {
    let places = dimension as u32;
    let side = (2..25u64).take_while(|side| side.pow(places) <= cells).last().unwrap_or(2);
    let tuple = move |rank: u64| (0..places).map(|k| (rank / side.pow(k) % side).into()).collect();
    (0..side.pow(places)).map(tuple)
}

/// The first members, as far as they have few coordinates.
fn members(family: &Family, count: usize) -> Vec<(Vec<Int>, Result<RuleFile>)> {
    let budget = Budget::default();
    let members = small_members(family, count, &budget).unwrap().into_iter();
    let members = members.map(|values| (values.clone(), family.member(&values, &budget)));
    members.filter(|(_, own)| !own.as_ref().is_ok_and(|own| own.rules().dimension() > 6)).collect()
}

/// Fails where claim `c` is false or undefined in a small member, or where play does not end.
pub fn check_members(family: &Family) -> Result<()> {
    for (values, member) in members(family, 16) {
        let (member, mut known) = (member?, Values::new());
        let (rules, claim) = (member.rules(), member.state(&named("c"))?.condition);
        for mut position in tuples(rules.dimension(), 250) {
            if rules.admit(&mut position, &Budget::default())?
                && !holds(rules, &claim, &position, &mut known)?
            {
                return Err(Error::input(format!("it is false at {position:?} for {values:?}")));
            }
        }
    }
    Ok(())
}

/// The one game has the positions, the options and the truth of claim `c` that the members have,
/// wherever it has no error. Returns the number of positions that were compared.
pub fn compare_with_members(family: &Family, game: &RuleFile) -> usize {
    let (budget, ours, mut compared) = (Budget::default(), game.rules(), 0);
    let Ok(our_claim) = game.state(&named("c")) else { return 0 };
    for (values, member) in members(family, 6) {
        let context = |tuple: &[Int]| format!("{}\nat {tuple:?} for {values:?}", game.text());
        let divided = |tuple: &[Int]| {
            let mut own = [&values, tuple].concat();
            for part in &ours.divided {
                let divisor = Evaluator::new(&own, &budget).number(&part.divisor).unwrap();
                let whole = own[part.remainder].clone();
                own.push(&whole / (&divisor).max(&Int::ONE));
                own[part.remainder] = whole % divisor.max(Int::ONE);
            }
            own
        };
        let Ok(member) = member else {
            let mut origin = vec![Int::ZERO; ours.dimension() - ours.divided.len() - values.len()];
            origin = divided(&origin);
            assert!(ours.admit(&mut origin, &budget).is_err(), "{}", context(&origin));
            continue;
        };
        let (rules, claim) = (member.rules(), member.state(&named("c")).unwrap().condition);
        let (mut known, mut we_know) = (Values::new(), Values::new());
        for tuple in tuples(rules.dimension(), 50) {
            let (mut position, mut own) = (tuple.clone(), divided(&tuple));
            let Ok(is_ours) = ours.admit(&mut own, &budget) else { continue };
            let is_position = rules.admit(&mut position, &budget).ok();
            assert_eq!(Some(is_ours), is_position, "{}", context(&tuple));
            let (true, Ok(found)) = (is_ours, options(ours, &own)) else { continue };
            let in_member = |part: &Vec<Int>| {
                let mut whole = ours.multiplied_out(part);
                let mut part = whole.split_off(values.len());
                assert_eq!(whole, values);
                rules.sort(&mut part);
                part
            };
            let sorted = |mut sum: Vec<Vec<Int>>| {
                sum.sort();
                sum
            };
            let found = found.iter().map(|sum| sorted(sum.iter().map(in_member).collect()));
            let wanted = options(rules, &position).map(|all| all.into_iter().map(sorted).collect());
            assert_eq!(Some(BTreeSet::from_iter(found)), wanted.ok(), "{}", context(&tuple));
            if let Ok(truth) = holds(ours, &our_claim.condition, &own, &mut we_know) {
                let wanted = holds(rules, &claim, &position, &mut known).ok();
                assert_eq!(Some(truth), wanted, "{}", context(&tuple));
            }
            compared += 1;
        }
    }
    compared
}
