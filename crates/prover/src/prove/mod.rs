//! Settles claims for every position, or says why it cannot.

mod claimed;
mod discovered;
mod further;
mod solve;

use grundy_base::{Error, Result};
use grundy_kernel::{Proof, Proved, Step, Verifier, quantities};
use grundy_language::{Claim, Quantity, RuleFile};
use grundy_tables::{Range, Settings};

use crate::evidence::{
    Claims, GLANCE, LOOK, QUICK_EXHAUSTION, REFERENCE_TO_PROVE, SEARCH, Subject, on_clock,
    small_game,
};
use crate::needs::numeration;
use crate::refute::counterexample;
use crate::verdict::{Verdict, inconsistent, is_limit};
pub use solve::solve;

#[derive(Clone, Debug)]
pub struct Report {
    /// One for each claim, in order. Those that are proved share one proof.
    pub verdicts: Vec<Verdict>,
    /// Whether the solution in the proof comes from discovery, and not from a claim.
    pub discovered: bool,
}

/// Claims on their way to a verdict.
struct Session<'a> {
    file: &'a RuleFile,
    claims: &'a [Claim],
    verdicts: Vec<Verdict>,
    discovered: bool,
}

/// Calls on discovery where the claims give no solution that settles them.
pub fn prove(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    let mut session = Session::new(file, claims);
    let work = || session.settle(true, settings).map(|()| session.verdicts.clone());
    let verdicts = Claims(file, claims).with_late_search(claims.len(), settings, work)?;
    Ok(Report { verdicts, discovered: session.discovered })
}

/// As [`prove`], without discovery.
pub fn prove_as_claimed(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Report> {
    let mut session = Session::new(file, claims);
    session.settle(false, settings)?;
    Ok(Report { verdicts: session.verdicts, discovered: session.discovered })
}

impl Report {
    /// The proof of the claims that are proved, if any is.
    pub fn proved(&self) -> Option<&Proved> {
        proof_among(&self.verdicts)
    }
}

fn proof_among(verdicts: &[Verdict]) -> Option<&Proved> {
    verdicts.iter().find_map(|verdict| match verdict {
        Verdict::Proved(proved) => Some(proved),
        _ => None,
    })
}

impl<'a> Session<'a> {
    fn new(file: &'a RuleFile, claims: &'a [Claim]) -> Self {
        let reason = Error::limit("no claim gives a solution to start from")
            .hint("add one of the form `grundy == E` or `P iff C`");
        let verdicts = vec![Verdict::Undecided { reason, checked: None }; claims.len()];
        Self { file, claims, verdicts, discovered: false }
    }

    fn settle(&mut self, discover: bool, settings: &Settings) -> Result<()> {
        let (rules, tables) = (self.file.rules(), Claims(self.file, self.claims));
        let (is_finite, all) = (Range::whole(rules).is_some(), self.open(|_| true));
        if small_game(rules).is_some() {
            self.exhaust(settings)?;
        }
        tables.gather(GLANCE, &mut self.verdicts, settings)?;
        if !self.verdicts.iter().any(Verdict::is_open) {
            return Ok(());
        }
        if let Err(error) = self.by_automata(settings) {
            self.blame(&all, &error)?;
        } else if discover {
            // Discovery may take all the time there is, so the tables have a short turn before it.
            tables.gather(LOOK, &mut self.verdicts, settings)?;
            let mut budget = settings.budget.clone();
            if is_finite {
                self.exhaust(&on_clock(settings, budget.aside(QUICK_EXHAUSTION)))?;
                // The other half is for going through the game after all.
                budget = budget.share(2);
            }
            self.by_discovery(&on_clock(settings, budget))
                .or_else(|error| self.blame(&all, &error))?;
        }
        self.by_further_solutions(settings).or_else(|error| self.blame(&all, &error))?;
        tables.gather(SEARCH, &mut self.verdicts, settings)?;
        if is_finite { self.exhaust(settings) } else { Ok(()) }
    }

    /// The indices of the open claims whose quantities are wanted.
    fn open(&self, is_wanted: impl Fn(&[Quantity]) -> bool) -> Vec<usize> {
        let open = (0..self.claims.len()).filter(|&k| self.verdicts[k].is_open());
        open.filter(|&k| is_wanted(&quantities(&self.claims[k].condition))).collect()
    }

    fn proved_claims(&self) -> impl Iterator<Item = &'a Claim> {
        let pairs = self.claims.iter().zip(&self.verdicts);
        pairs.filter(|(_, verdict)| matches!(verdict, Verdict::Proved(_))).map(|(claim, _)| claim)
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
        let numeration = numeration(self.file.rules(), self.claims);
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
        self.record(&verifier.proved())
    }
}
