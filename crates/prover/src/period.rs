//! The period of a heap game, proved by a theorem or else by automata.

use std::time::Duration;

use grundy_base::{Error, Int, Result};
use grundy_kernel::Proved;
use grundy_language::{Claim, RuleFile};
use grundy_tables::{Period, Settings, Theorem, find_period};

use crate::evidence::on_clock;
use crate::prove::prove_as_claimed;
use crate::verdict::Verdict;

/// The automata get a period with at most so many values to list, each time for this long or for
/// its share of the time limit.
const MAX_LISTED: u64 = 2000;
const PROOF_TIME: Duration = Duration::from_secs(5);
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
pub fn period(file: &RuleFile, max: Option<u64>, settings: &Settings) -> Result<PeriodReport> {
    let (mut tried, mut proved) = (Vec::new(), None);
    let mut refuted = Vec::new();
    let found = find_period(file.rules(), max, settings, &mut |period, least, value| {
        let is_short = period.preperiod - least + period.period <= MAX_LISTED;
        if is_short && tried.len() < MAX_TRIES && !tried.contains(&period) {
            tried.push(period);
            match verdict(file, &formula(file, period, least, value), settings) {
                Some(Verdict::Proved(proof)) => proved = Some((period, proof)),
                Some(Verdict::Refuted(found)) => refuted.push((period, found.position[0].clone())),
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

/// The claim that gives the value of every heap, with operators only: a file may have taken the
/// name of any function.
fn formula(file: &RuleFile, period: Period, least: u64, value: &dyn Fn(u64) -> u64) -> String {
    let (Period { period, preperiod, saltus }, n) = (period, &file.rules().coordinates[0]);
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

fn verdict(file: &RuleFile, formula: &str, settings: &Settings) -> Option<Verdict> {
    let claim = |text: &str| {
        let condition = file.condition("the period", text).ok()?;
        Some(Claim { name: "period".to_owned(), condition })
    };
    let mut claims = vec![claim(formula)?];
    // A claim speaks only of positions. This one is undefined where `legal` leaves a gap or ends.
    if !file.rules().legal.is_empty() {
        claims.push(claim(&format!("grundy({} + 1) >= 0", file.rules().coordinates[0]))?);
    }
    let share = settings.budget.timeout().unwrap_or_default() / MAX_TRIES as u32;
    let budget = settings.budget.within(PROOF_TIME.max(share)).unobserved();
    let report = prove_as_claimed(file, &claims, &on_clock(settings, budget)).ok()?;
    report.verdicts.into_iter().min_by_key(|verdict| matches!(verdict, Verdict::Proved(_)))
}
