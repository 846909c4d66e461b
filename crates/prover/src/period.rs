//! The period of a game along one coordinate, proved by a theorem or else by automata.

use std::time::Duration;

use grundy_base::{Error, Int, Result};
use grundy_kernel::Proved;
use grundy_language::{Claim, RuleFile};
use grundy_tables::{Line, Period, Settings, Theorem, find_period};

use crate::evidence::on_clock;
use crate::premise::is_met;
use crate::prove::{Methods, prove_by};
use crate::verdict::Verdict;

/// The automata get a period with at most so many values to list, each time for this long or for
/// its share of the time limit.
pub(crate) const MAX_LISTED: u64 = 2000;
const PROOF_TIME: Duration = Duration::from_secs(5);
/// Beside other coordinates, the solution around the line may have to be discovered first.
const DISCOVERY_TIME: Duration = Duration::from_secs(10);
const MAX_TRIES: usize = 4;

#[derive(Clone, Debug)]
pub struct PeriodReport {
    pub period: Option<Period>,
    pub proof: Option<PeriodProof>,
    /// A heap beyond the last whose value is not the one that the period gives.
    pub fails_at: Option<Int>,
    pub last_heap: u64,
    pub largest_value: u64,
    /// A limit of the caller's that ended the search early.
    pub stopped: Option<Error>,
}

#[derive(Clone, Debug)]
pub enum PeriodProof {
    /// By the code for heap games, which the kernel does not check.
    Theorem(Theorem),
    Prover(Proved),
}

/// Looks at the heaps up to `max`, or without it as far as a default effort goes.
pub fn period(
    file: &RuleFile,
    line: &Line,
    max: Option<u64>,
    settings: &Settings,
) -> Result<PeriodReport> {
    let stretches = stretches(file, line);
    refuse_empty(file, &stretches, settings)?;
    let others: Int = line.tuple(0).into_iter().map(Int::from).sum();
    let (mut tried, mut proved) = (Vec::new(), None);
    let mut refuted = Vec::new();
    let found = find_period(file.rules(), line, max, settings, &mut |period, least, value| {
        let is_short = period.preperiod - least + period.period <= MAX_LISTED;
        if is_short && tried.len() < MAX_TRIES && !tried.contains(&period) {
            tried.push(period);
            let law = |heap: &str| formula(heap, period, least, value);
            match verdict(file, &stretches, least, &law, settings) {
                Some(Verdict::Proved(proof)) => proved = Some((period, proof)),
                Some(Verdict::Refuted(found)) => {
                    refuted.push((period, found.position.iter().sum::<Int>() - &others))
                }
                _ => {}
            }
        }
        proved.is_some()
    })?;
    let proved = proved.filter(|(period, _)| Some(*period) == found.period);
    let proved = proved.map(|(_, proof)| PeriodProof::Prover(proof));
    let proof = found.theorem.map(PeriodProof::Theorem).or(proved);
    let refutation = refuted.into_iter().find(|(period, _)| Some(*period) == found.period);
    Ok(PeriodReport {
        period: found.period,
        fails_at: refutation.map(|(_, heap)| heap),
        last_heap: found.last_heap,
        largest_value: found.largest_value,
        stopped: found.stopped.filter(|_| proof.is_none()),
        proof,
    })
}

/// The part of a line on which the heap has one place in the ascending form, in the rule language.
struct Stretch {
    heap: String,
    /// That the other coordinates have their values.
    conditions: Vec<String>,
    /// The tuple with the next heap.
    next: String,
}

fn stretches(file: &RuleFile, line: &Line) -> Vec<Stretch> {
    let (rules, mut values) = (file.rules(), line.tuple(0));
    let group = rules.groups.iter().find(|group| group.members.contains(&line.free));
    let places = group.map_or(std::slice::from_ref(&line.free), |group| &group.members);
    // A heap of 0 comes first in its group, and passes the others one by one.
    rules.sort(&mut values);
    let stretch = |(rank, &place): (usize, &usize)| {
        values.swap(places[rank.saturating_sub(1)], place);
        let (names, others) = (&rules.coordinates, (0..values.len()).filter(|&k| k != place));
        let mut next = names.clone();
        next[place] += " + 1";
        Stretch {
            heap: names[place].clone(),
            conditions: others.map(|k| format!("{} == {}", names[k], values[k])).collect(),
            next: next.join(", "),
        }
    };
    places.iter().enumerate().map(stretch).collect()
}

/// The tables would look for the first position until their time is up.
fn refuse_empty(file: &RuleFile, stretches: &[Stretch], settings: &Settings) -> Result<()> {
    if file.rules().dimension() == 1 {
        return Ok(());
    }
    let cases = Vec::from_iter(stretches.iter().map(|own| own.conditions.join(" and ")));
    match is_met(file.rules(), &file.condition("the line", &cases.join(" or "))?, settings) {
        Some(false) => Err(Error::input("no position has the values that are fixed")),
        _ => Ok(()),
    }
}

/// The claim that gives the value of every heap, with operators only: a file may have taken the
/// name of any function.
fn formula(n: &str, period: Period, least: u64, value: &dyn Fn(u64) -> u64) -> String {
    let Period { period, preperiod, saltus } = period;
    let list = |heaps: std::ops::Range<u64>| format!("{:?}", Vec::from_iter(heaps.map(value)));
    let turn = list(preperiod..preperiod + period);
    let later = format!(
        "{turn}[({n} - {preperiod}) % {period}] + {saltus} * (({n} - {preperiod}) // {period})"
    );
    if preperiod == least {
        return format!("grundy == {later}");
    }
    format!(
        "grundy == (if {n} < {preperiod} then {}[{n} - {least}] else {later})",
        list(least..preperiod)
    )
}

fn verdict(
    file: &RuleFile,
    stretches: &[Stretch],
    least: u64,
    law: &dyn Fn(&str) -> String,
    settings: &Settings,
) -> Option<Verdict> {
    let claim = |said: &dyn Fn(&Stretch) -> String| {
        let case = |own: &Stretch| match own.conditions.join(" and ") {
            fixed if fixed.is_empty() => said(own),
            fixed if least == 0 => format!("({fixed} implies {})", said(own)),
            fixed => format!("({fixed} and {} >= {least} implies {})", own.heap, said(own)),
        };
        let text = Vec::from_iter(stretches.iter().map(case)).join(" and ");
        let condition = file.condition("the period", &text).ok()?;
        Some(Claim { name: "period".to_owned(), condition })
    };
    let mut claims = vec![claim(&|own| law(&own.heap))?];
    // A claim speaks only of positions. This one is undefined where `legal` leaves a gap or ends.
    if !file.rules().legal.is_empty() {
        claims.push(claim(&|own| format!("grundy({}) >= 0", own.next))?);
    }
    let share = settings.budget.timeout().unwrap_or_default() / MAX_TRIES as u32;
    let (methods, time) = match file.rules().dimension() {
        1 => (Methods::Claimed, PROOF_TIME),
        _ => (Methods::All, DISCOVERY_TIME),
    };
    let budget = settings.budget.within(time.max(share)).unobserved();
    let report = prove_by(methods, file, &claims, &on_clock(settings, budget)).ok()?;
    report.verdicts.into_iter().min_by_key(|verdict| matches!(verdict, Verdict::Proved(_)))
}
