//! Settles claims for every position, or says why it cannot.

mod claimed;
mod discovered;
mod further;

use std::time::Duration;

use grundy_language::{Claim, Error, ErrorKind, Int, Quantity, Result, RuleFile, Rules};
use grundy_tables::{Comparison, Range, Settings};

use crate::Proof;
use crate::evidence::{self, Checked};
use crate::needs::{numeration, quantities};
use crate::refute::inconsistent;
use crate::stack::on_large_stack;
use grundy_kernel::theory::{Obligation, Theory};

/// A finite game up to this size is gone through before automata are tried.
pub(crate) const SMALL_GAME: f64 = 3e5;
/// A larger one gets this long before discovery is tried.
pub(crate) const QUICK_EXHAUSTION: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Report {
    /// One for each claim, in order.
    pub verdicts: Vec<Verdict>,
    /// The proof of the claims that are proved, if any is.
    pub proof: Option<Proof>,
    /// The number of positions, where the proof is by exhaustion.
    pub positions: Option<u64>,
    /// Whether the solution in the proof comes from discovery, and not from a claim.
    pub discovered: bool,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Proved,
    Refuted(Counterexample),
    Undecided { reason: Error, checked: Option<Checked> },
}

/// A position at which a claim is false.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub position: Vec<Int>,
    /// Its value and whether it is a P-position, as far as the refutation found them.
    pub grundy: Option<Int>,
    pub lost: Option<bool>,
    pub comparison: Option<Comparison>,
}

impl Verdict {
    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Verdict::Undecided { .. })
    }

    /// Gives a limit as the reason for an open verdict. Bad input stays an error.
    fn blame(&mut self, error: &Error) -> Result<()> {
        match self {
            _ if error.kind() == ErrorKind::Input => return Err(error.clone()),
            Verdict::Undecided { reason, .. } => *reason = error.clone(),
            _ => {}
        }
        Ok(())
    }
}

/// Calls on discovery where the claims give no solution that settles them.
pub fn prove(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    let search = |late: &Settings| {
        let open = Verdict::Undecided { reason: inconsistent(), checked: None };
        let mut found = vec![open; claims.len()];
        evidence::climb(file.rules(), claims, &mut found, evidence::SEARCH.0, late).map(|()| found)
    };
    let work = || on_large_stack(|| settle(file, claims, true, settings));
    let (report, found) = evidence::with_late_search(settings, search, work);
    let mut report = report?;
    if let Some(found) = found.filter(|_| report.verdicts.iter().any(Verdict::is_open)) {
        evidence::merge(&mut report.verdicts, found?);
    }
    Ok(report)
}

/// As [`prove`], without discovery.
pub fn prove_as_claimed(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    on_large_stack(|| settle(file, claims, false, settings))
}

fn settle(
    file: &RuleFile,
    claims: &[Claim],
    discover: bool,
    settings: &Settings,
) -> Result<Report> {
    let rules = file.rules();
    let reason = Error::limit("no claim gives a solution to start from")
        .hint("add one of the form `grundy == E` or `P iff C`");
    let verdicts = vec![Verdict::Undecided { reason, checked: None }; claims.len()];
    let mut report = Report { verdicts, proof: None, positions: None, discovered: false };
    let whole = Range::whole(rules);
    if let Some(whole) = whole.as_ref().filter(|whole| whole.cells(rules) <= SMALL_GAME)
        && report.exhaust(rules, claims, whole, settings)?
    {
        return Ok(report);
    }

    evidence::gather(rules, claims, &mut report.verdicts, evidence::GLANCE, settings)?;
    if report.verdicts.iter().any(Verdict::is_open)
        && let Err(error) = report.by_automata(file, claims, settings)
    {
        report.verdicts.iter_mut().try_for_each(|verdict| verdict.blame(&error))?;
    } else if discover {
        // Discovery may take all the time there is, so the tables have a short turn before it.
        evidence::gather(rules, claims, &mut report.verdicts, evidence::LOOK, settings)?;
        let mut budget = settings.budget.clone();
        if let Some(whole) = &whole {
            let quick = Settings { budget: budget.aside(QUICK_EXHAUSTION), ..settings.clone() };
            report.exhaust(rules, claims, whole, &quick)?;
            // The other half is for going through the game after all, if only time was lacking.
            if quick.budget.check_time().is_err() {
                budget = budget.share(2);
            }
        }
        let settings = Settings { budget, ..settings.clone() };
        if let Err(error) = report.by_discovery(file, claims, &settings) {
            report.verdicts.iter_mut().try_for_each(|verdict| verdict.blame(&error))?;
        }
    }
    if let Err(error) = report.by_further_solutions(file, claims, settings) {
        report.verdicts.iter_mut().try_for_each(|verdict| verdict.blame(&error))?;
    }
    evidence::gather(rules, claims, &mut report.verdicts, evidence::SEARCH, settings)?;
    if let Some(whole) = whole.filter(|_| report.verdicts.iter().any(Verdict::is_open)) {
        let had_time = settings.budget.check_time().is_ok();
        report.exhaust(rules, claims, &whole, settings)?;
        if had_time && let Err(error) = settings.budget.check_time() {
            report.verdicts.iter_mut().try_for_each(|verdict| verdict.blame(&error))?;
        }
    }
    Ok(report)
}

impl Report {
    fn proved(&self, claims: &[Claim]) -> Vec<Claim> {
        let pairs = claims.iter().zip(&self.verdicts);
        let proved = pairs.filter(|(_, verdict)| matches!(verdict, Verdict::Proved));
        proved.map(|(claim, _)| claim.clone()).collect()
    }

    /// Goes through a finite game, and says whether it got to the end.
    fn exhaust(
        &mut self,
        rules: &Rules,
        claims: &[Claim],
        whole: &Range,
        settings: &Settings,
    ) -> Result<bool> {
        assert!(whole.is_exhaustive());
        let Some(positions) = evidence::check(rules, claims, &mut self.verdicts, whole, settings)?
        else {
            return Ok(false);
        };
        // There is one proof for all claims, so it must also cover what automata have proved.
        let proved = self.proved(claims);
        if !proved.is_empty() && self.verdicts.iter().any(Verdict::is_open) {
            match grundy_tables::check(rules, whole, &proved, settings) {
                Ok(check) if check.claims.iter().all(|c| c.counterexample.is_none()) => {}
                Err(unfinished) if unfinished.error.kind() == ErrorKind::Limit => return Ok(false),
                _ => return Err(inconsistent()),
            }
        }
        for verdict in self.verdicts.iter_mut().filter(|verdict| verdict.is_open()) {
            (*verdict, self.proof, self.positions) =
                (Verdict::Proved, Some(Proof::Exhaustion), Some(positions));
            self.discovered = false;
        }
        Ok(true)
    }

    /// An error is the reason for all that is still open.
    fn by_automata(
        &mut self,
        file: &RuleFile,
        claims: &[Claim],
        settings: &Settings,
    ) -> Result<()> {
        let rules = file.rules();
        let (mut theory, groundwork) =
            Theory::new(rules, numeration(rules, claims), &settings.budget)?;
        demand(&mut theory, &groundwork)?;
        let needing = |wanted: &[Quantity]| -> Vec<usize> {
            (0..claims.len())
                .filter(|&k| quantities(rules, &claims[k].condition) == wanted)
                .collect()
        };
        let (with_values, without) = (needing(&[Quantity::Grundy]), needing(&[]));
        self.decide(&mut theory, claims, &without, Proof::Arithmetic)?;
        match self.solve(file, &mut theory, claims, &with_values) {
            Ok(Some(solution)) => {
                self.decide(&mut theory, claims, &with_values, Proof::Solved(solution)).map(|_| ())
            }
            Ok(None) => Ok(()),
            Err(error) => with_values.iter().try_for_each(|&k| self.verdicts[k].blame(&error)),
        }
    }

    /// Decides the chosen claims that are open, with what `proof` has established. Says whether
    /// any of them is proved.
    fn decide(
        &mut self,
        theory: &mut Theory,
        claims: &[Claim],
        chosen: &[usize],
        proof: Proof,
    ) -> Result<bool> {
        let mut used = false;
        for &k in chosen {
            if self.verdicts[k].is_open() {
                match decide(theory, &claims[k]) {
                    Ok(verdict) => self.verdicts[k] = verdict,
                    Err(error) => self.verdicts[k].blame(&error)?,
                }
                used |= matches!(self.verdicts[k], Verdict::Proved);
            }
        }
        if used {
            self.proof = Some(proof);
        }
        Ok(used)
    }
}

fn decide(theory: &mut Theory, claim: &Claim) -> Result<Verdict> {
    let obligations = theory.claim(claim)?;
    let Some(broken) = theory.first_false(&obligations)? else { return Ok(Verdict::Proved) };
    let position = theory.witness(broken.violation)?;
    crate::refute::counterexample(theory, claim, position).map(Verdict::Refuted)
}

/// For obligations that can fail only where an expression is undefined.
pub(crate) fn demand(theory: &mut Theory, obligations: &[Obligation]) -> Result<()> {
    theory.first_false(obligations)?.map_or(Ok(()), |_| Err(inconsistent()))
}
