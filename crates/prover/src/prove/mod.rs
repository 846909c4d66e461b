//! Settles claims for every position, or says why it cannot.

mod claimed;
mod discovered;
mod enclosure;
mod further;
mod induction;
mod part;
mod solve;
mod summands;

use std::time::Duration;

use grundy_base::{Error, Int, Result};
use grundy_kernel::{Proof, Proved, Step, Verifier, quantities};
use grundy_language::{Claim, Quantity, RuleFile};
use grundy_tables::{Range, Settings};

use crate::evidence::{
    Claims, GLANCE, LOOK, QUICK_EXHAUSTION, REFERENCE_TO_PROVE, SEARCH, Subject, on_clock,
    small_game,
};
use crate::measure;
use crate::needs::numeration;
use crate::refute::counterexample;
use crate::verdict::{Verdict, inconsistent, is_limit};
pub use solve::{may_solve_as_claimed, solve};

/// Discovery gets this long before the methods that solve less than the whole game.
const BRIEF_DISCOVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Report {
    /// One for each claim, in order. Those that are proved share one proof, unless they are proved
    /// on a part or by induction.
    pub verdicts: Vec<Verdict>,
    /// Whether the solution in the proof comes from discovery, and not from a claim.
    pub discovered: bool,
    /// Positions at which a proof that was tried has failed.
    pub(crate) suspects: Vec<Vec<Int>>,
}

/// How far to look for a solution that no claim gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Methods {
    /// Take one for the whole game from a claim.
    Claimed,
    /// Or one for a part, or do without by induction.
    Direct,
    /// Or discover one.
    All,
}

/// Claims on their way to a verdict.
struct Session<'a> {
    file: &'a RuleFile,
    claims: &'a [Claim],
    verdicts: Vec<Verdict>,
    discovered: bool,
    suspects: Vec<Vec<Int>>,
}

/// Calls on discovery where the claims give no solution that settles them.
pub fn prove(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    let mut session = Session::new(file, claims);
    let work = || session.settle(Methods::All, settings).map(|()| session.verdicts.clone());
    let verdicts = Claims(file, claims).with_late_search(claims.len(), settings, work)?;
    Ok(Report { verdicts, discovered: session.discovered, suspects: session.suspects })
}

/// As [`prove`], but only by a solution for the whole game that a claim gives.
pub fn prove_as_claimed(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    prove_by(Methods::Claimed, file, claims, settings)
}

pub(crate) fn prove_by(
    methods: Methods,
    file: &RuleFile,
    claims: &[Claim],
    settings: &Settings,
) -> Result<Report> {
    let mut session = Session::new(file, claims);
    session.settle(methods, settings)?;
    let Session { verdicts, discovered, suspects, .. } = session;
    Ok(Report { verdicts, discovered, suspects })
}

impl Report {
    /// The proof that the claims share, if there is one.
    pub fn proved(&self) -> Option<&Proved> {
        proof_among(&self.verdicts)
    }
}

fn proof_among(verdicts: &[Verdict]) -> Option<&Proved> {
    verdicts.iter().find_map(shared_proof)
}

fn shared_proof(verdict: &Verdict) -> Option<&Proved> {
    let Verdict::Proved(proved) = verdict else { return None };
    (!matches!(proved.proof(), Proof::Part { .. } | Proof::Induction { .. })).then_some(proved)
}

impl<'a> Session<'a> {
    fn new(file: &'a RuleFile, claims: &'a [Claim]) -> Self {
        let reason = Error::limit("no claim gives a solution to start from")
            .hint("add one of the form `grundy == E` or `P iff C`");
        let verdicts = vec![Verdict::Undecided { reason, checked: None }; claims.len()];
        Self { file, claims, verdicts, discovered: false, suspects: Vec::new() }
    }

    fn settle(&mut self, methods: Methods, settings: &Settings) -> Result<()> {
        let (rules, tables) = (self.file.rules(), Claims(self.file, self.claims));
        let (is_finite, all) = (Range::whole(rules).is_some(), self.open(|_| true));
        // The members of a family have tables of their own.
        if rules.varying > 0 {
            return self.settle_family(methods, settings).or_else(|error| self.blame(&all, &error));
        }
        if small_game(rules).is_some() {
            self.exhaust(settings)?;
        }
        tables.gather(GLANCE, &mut self.verdicts, settings)?;
        if !self.verdicts.iter().any(Verdict::is_open) {
            return Ok(());
        }
        if let Err(error) = self.by_automata(settings) {
            self.blame(&all, &error)?;
        } else if methods > Methods::Claimed {
            // Discovery may take all the time there is, so the tables have a short turn before it.
            tables.gather(LOOK, &mut self.verdicts, settings)?;
            let mut budget = settings.budget.clone();
            if is_finite {
                self.exhaust(&on_clock(settings, budget.aside(QUICK_EXHAUSTION)))?;
                // The other half is for going through the game after all.
                budget = budget.share(2);
            }
            self.beyond_the_claims(methods, &on_clock(settings, budget))
                .or_else(|error| self.blame(&all, &error))?;
        }
        self.by_further_solutions(settings).or_else(|error| self.blame(&all, &error))?;
        tables.gather(SEARCH, &mut self.verdicts, settings)?;
        if is_finite { self.exhaust(settings) } else { Ok(()) }
    }

    fn settle_family(&mut self, methods: Methods, settings: &Settings) -> Result<()> {
        self.by_automata(settings)?;
        self.beyond_the_claims(methods, settings)?;
        self.by_further_solutions(settings)
    }

    /// For the claims about values that no claim gives the solution for.
    fn beyond_the_claims(&mut self, methods: Methods, settings: &Settings) -> Result<()> {
        let (discovers, mut is_exhausted) = (methods == Methods::All, false);
        let open = self.open(|needed| needed == [Quantity::Grundy]);
        let has_other_way =
            |&k: &usize| self.premise(k).is_some() || self.allows_induction(k, &settings.budget);
        if open.iter().any(has_other_way) {
            // A certificate that solves the whole game also gives values and moves.
            if discovers && self.file.rules().varying == 0 {
                let brief = on_clock(settings, settings.budget.aside(BRIEF_DISCOVERY));
                self.by_discovery(&brief).or_else(|error| self.blame(&open, &error))?;
                is_exhausted = brief.budget.check_time().is_ok();
            }
            self.without_the_whole(discovers, settings)?;
        }
        if discovers && !is_exhausted { self.by_discovery(settings) } else { Ok(()) }
    }

    /// By a solution on a part, or by induction.
    fn without_the_whole(&mut self, discovers: bool, settings: &Settings) -> Result<()> {
        let open = self.open(|needed| needed == [Quantity::Grundy]);
        if open.is_empty() {
            return Ok(());
        }
        let mut verifier = Verifier::new(
            self.file,
            numeration(self.file.rules(), self.claims, &settings.budget),
            &settings.budget,
        )?;
        measure::find(&mut verifier)?;
        let ends = verifier.proved();
        type Method<'a> = fn(&mut Session<'a>, usize, &Proved, &Settings) -> Result<()>;
        let methods: [Method; 3] =
            [Self::by_claimed_part, Self::by_induction, Self::by_discovered_part];
        for method in &methods[..if discovers { 3 } else { 2 }] {
            for &k in &open {
                if self.verdicts[k].is_open() {
                    let left = settings.budget.left().unwrap_or(Duration::MAX);
                    let most = on_clock(settings, settings.budget.ending_after(left / 4 * 3));
                    method(self, k, &ends, &most).or_else(|error| self.blame(&[k], &error))?;
                }
            }
        }
        Ok(())
    }

    /// The indices of the open claims whose quantities are wanted.
    fn open(&self, is_wanted: impl Fn(&[Quantity]) -> bool) -> Vec<usize> {
        let open = (0..self.claims.len()).filter(|&k| self.verdicts[k].is_open());
        open.filter(|&k| is_wanted(&quantities(&self.claims[k].condition))).collect()
    }

    fn proved_claims(&self) -> impl Iterator<Item = &'a Claim> {
        let pairs = self.claims.iter().zip(&self.verdicts);
        pairs.filter(|(_, verdict)| shared_proof(verdict).is_some()).map(|(claim, _)| claim)
    }

    fn blame(&mut self, chosen: &[usize], error: &Error) -> Result<()> {
        chosen.iter().try_for_each(|&k| self.verdicts[k].blame(error))
    }

    /// Makes this the proof of all claims that it covers, if an open one is among them. Says
    /// whether it did.
    fn record(&mut self, proved: &Proved) -> Result<bool> {
        // There is one proof for all claims, so it must also cover what was proved before.
        if !self.proved_claims().all(|claim| proved.covers(claim)) {
            return Err(inconsistent());
        }
        let pairs = self.claims.iter().zip(&mut self.verdicts);
        let covered = pairs.filter_map(|(claim, verdict)| proved.covers(claim).then_some(verdict));
        let covered: Vec<&mut Verdict> = covered.collect();
        let is_news = covered.iter().any(|verdict| verdict.is_open());
        for verdict in covered.into_iter().filter(|_| is_news) {
            *verdict = Verdict::Proved(proved.clone());
        }
        self.discovered &= !(is_news && *proved.proof() == Proof::Exhaustion);
        Ok(is_news)
    }

    /// Goes through a finite game, as far as the limits allow.
    fn exhaust(&mut self, settings: &Settings) -> Result<()> {
        if !self.verdicts.iter().any(Verdict::is_open) {
            return Ok(());
        }
        let pairs = self.claims.iter().cloned().zip(&mut self.verdicts);
        let (claims, verdicts): (Vec<Claim>, Vec<&mut Verdict>) =
            pairs.filter(|(_, verdict)| !matches!(verdict, Verdict::Refuted(_))).unzip();
        let mut found = vec![Verdict::open(); claims.len()];
        let proved = Claims(self.file, &claims).exhaust(REFERENCE_TO_PROVE, &mut found, settings);
        verdicts.into_iter().zip(found).for_each(|(verdict, found)| verdict.merge(found));
        if !is_limit(&proved) {
            proved?.map(|proved| self.record(&proved)).transpose()?;
        }
        Ok(())
    }

    /// An error is the reason for all that is still open.
    fn by_automata(&mut self, settings: &Settings) -> Result<()> {
        let numeration = numeration(self.file.rules(), self.claims, &settings.budget);
        let mut verifier = Verifier::new(self.file, numeration, &settings.budget)?;
        self.decide(&mut verifier, &self.open(<[_]>::is_empty))?;
        let with_values = self.open(|needed| needed == [Quantity::Grundy]);
        match self.solve_as_claimed(&mut verifier, &with_values) {
            Ok(true) => self.decide(&mut verifier, &with_values).map(|_| ()),
            Ok(false) => Ok(()),
            Err(error) => self.blame(&with_values, &error),
        }
    }

    /// Decides the chosen claims that are open, with what the verifier has accepted. Says whether
    /// any of them is proved.
    fn decide(&mut self, verifier: &mut Verifier, chosen: &[usize]) -> Result<bool> {
        for claim in self.proved_claims() {
            if verifier.attempt(&Step::Claim(claim.clone()))?.is_some() {
                return Err(inconsistent());
            }
        }
        self.try_claims(verifier, chosen)?;
        self.record(&verifier.proved())
    }

    /// Has the verifier try the chosen claims that are open, and refutes those that are false.
    fn try_claims(&mut self, verifier: &mut Verifier, chosen: &[usize]) -> Result<()> {
        for &k in chosen {
            let (claim, verdict) = (&self.claims[k], &mut self.verdicts[k]);
            if !verdict.is_open() {
                continue;
            }
            let refuted = verifier.check(&Step::Claim(claim.clone())).and_then(|failure| {
                failure
                    .map(|failure| counterexample(verifier.theory(), claim, &failure))
                    .transpose()
            });
            match refuted {
                Ok(Some(found)) => *verdict = Verdict::Refuted(found),
                Ok(None) => {}
                Err(error) => verdict.blame(&error)?,
            }
        }
        Ok(())
    }
}
