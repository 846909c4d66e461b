//! Looks for a proof by summaries: a measure, a solution from the claims, and invariants.

use grundy_automata::Listing;
use grundy_base::{Budget, Error, Int, Result};
use grundy_kernel::{
    BINARY, Closure, Invariants, Obligation, Proved, Step, Summaries, Summarised, Theory, Verifier,
    context,
};
use grundy_language::{Binary, Claim, ClaimText, Expr, Fold, Piles, RuleFile, Term, arithmetic};

use super::invariants::{Widening, invariant};
use super::lenders::gives_a_solution;
use crate::needs::builtin;

/// Sums are told apart up to at most this, and modulo at most that.
const MAX_THRESHOLD: u64 = 10;
const MAX_MODULUS: u64 = 24;

/// Where an obligation is false, the parameters there are added to `suspects`.
pub(super) fn by_summaries(
    file: &RuleFile,
    claim: &Claim,
    text: &ClaimText,
    lenders: &[ClaimText],
    suspects: &mut Vec<Vec<Int>>,
    budget: &Budget,
) -> Result<Proved> {
    let piles = file.rules().piles.as_ref().expect("the number of piles varies");
    let mut search = Search { file, piles, claim, suspects, budget };
    let (mut solutions, ending) = match claim.condition.contains(Term::is_about_play) {
        true => (solutions(text, claim, lenders)?, search.measure()?),
        false => (vec![Vec::new()], Summarised::default()),
    };
    let mut reason = None;
    // Every solution gets a coarse summary before any gets a fine one, which may take long.
    for (widening, folds) in search.attempts() {
        for solution in std::mem::take(&mut solutions) {
            let hints =
                Summarised { solution: solution.clone(), folds: folds.clone(), ..ending.clone() };
            match search.attempt(hints, widening) {
                Ok(Ok(proved)) => return Ok(proved),
                Ok(Err(failure)) => {
                    reason = reason.or(Some(failure));
                    solutions.push(solution);
                }
                Err(error) => {
                    reason = reason.filter(|_| budget.check_time().is_ok()).or(Some(error))
                }
            }
        }
    }
    Err(reason.expect("something was tried"))
}

/// The sets of claims from which to take a solution: the first, all, and each other.
fn solutions(
    text: &ClaimText,
    claim: &Claim,
    lenders: &[ClaimText],
) -> Result<Vec<Vec<ClaimText>>> {
    let all =
        Vec::from_iter(gives_a_solution(claim).then_some(text).into_iter().chain(lenders).cloned());
    if all.is_empty() {
        return Err(Error::limit("for any number of piles, a claim has to give the solution")
            .hint("add one of the form `grundy == E` or `P iff C`"));
    }
    let mut sets = Vec::from_iter(all.iter().map(|own| vec![own.clone()]));
    if all.len() > 1 {
        sets.insert(1, all);
    }
    Ok(sets)
}

/// A name that the file has not taken.
fn binder(file: &RuleFile) -> String {
    let mut names = (0..).map(|primes| format!("p{}", "_".repeat(primes)));
    names.find(|name| !file.declares(name)).expect("it declares only so many")
}

struct Search<'a> {
    file: &'a RuleFile,
    piles: &'a Piles,
    claim: &'a Claim,
    suspects: &'a mut Vec<Vec<Int>>,
    budget: &'a Budget,
}

impl Search<'_> {
    /// Ever finer summaries.
    fn attempts(&self) -> Vec<(Widening, Vec<String>)> {
        let (mut modulus, mut threshold) = (Int::ONE, 2);
        let mut look = |expr: &Expr| {
            expr.walk(&mut |inner| match inner.term() {
                Term::Binary(Binary::Mod, _, by)
                    if let Some(by) = by.as_constant().filter(|by| **by > Int::ZERO) =>
                {
                    let multiple = &modulus * by / arithmetic::gcd(modulus.clone(), by.clone());
                    modulus =
                        if multiple <= MAX_MODULUS.into() { multiple } else { modulus.clone() };
                }
                Term::Const(number) => {
                    threshold = u64::try_from(number).map_or(threshold, |own| {
                        own.saturating_add(2).clamp(threshold, MAX_THRESHOLD)
                    })
                }
                _ => {}
            });
        };
        self.file.rules().for_each_expr(&mut look);
        self.file
            .rules()
            .claims
            .iter()
            .chain([self.claim])
            .for_each(|claim| look(&claim.condition));
        let modulus = u64::try_from(modulus).unwrap_or(1);
        let coarse = Widening { threshold: 1, modulus, is_detailed: false };
        let usual = Widening { threshold: 2, is_detailed: true, ..coarse };
        let fine = Widening { threshold, modulus: modulus << (modulus % 2), ..usual };
        // Misère play has to know where it ends, which these folds tell better and better.
        let [any, max, min] = ["any", "max", "min"].map(|fold| builtin(self.file, fold));
        let (name, p) = (&self.piles.name, binder(self.file));
        let folds = [
            format!("{any}({p} > 0 for {p} in {name})"),
            format!("{max}({name})"),
            format!("{min}({name})"),
        ];
        let has_max =
            self.claim.condition.contains(|term| matches!(term, Term::Fold(Fold::Max, _)));
        let first = &folds[..usize::from(self.file.rules().is_misere() && !has_max)];
        let attempts = [
            (coarse, first),
            (usual, first),
            (fine, first),
            (usual, &folds[1..2]),
            (fine, &folds[1..]),
        ];
        let mut attempts =
            Vec::from_iter(attempts.map(|(widening, folds)| (widening, folds.to_vec())));
        attempts.dedup();
        attempts
    }

    /// The inner error says which obligation is false.
    fn attempt(
        &mut self,
        mut hints: Summarised,
        widening: Widening,
    ) -> Result<std::result::Result<Proved, Error>> {
        let summaries = Summaries::read(&hints, self.file, self.budget)?;
        self.with_invariants(Some(widening), &mut hints.invariants, |theory, invariants| {
            if !summaries.written().solution.is_empty() {
                theory.solution_by_summaries(&summaries, invariants)?;
            }
            theory.claim_by_summaries(self.claim, &summaries, invariants)
        })?;
        let mut verifier = Verifier::new(self.file, BINARY, self.budget)?;
        let step =
            Step::Summary(self.claim.clone(), Summaries::read(&hints, self.file, self.budget)?);
        let Some(failure) = verifier.attempt(&step)? else { return Ok(Ok(verifier.proved())) };
        let position = verifier.theory().witness(failure.broken.violation)?;
        let shown = self.file.show_position(&position);
        self.suspects.push(position);
        Ok(Err(Error::limit(format!(
            "the summaries of the piles leave this in doubt at {shown}: {}",
            failure.broken.meaning
        ))))
    }

    /// States obligations in a new theory, and adds the invariants that they ask for to `found`.
    /// Without a widening those say nothing.
    fn with_invariants(
        &self,
        widening: Option<Widening>,
        found: &mut Vec<Listing>,
        state: impl FnOnce(&mut Theory, &mut Invariants) -> Result<Vec<Obligation>>,
    ) -> Result<(Theory<'_>, Vec<Obligation>)> {
        let mut theory = Theory::new(self.file.rules(), BINARY, self.budget);
        let obligations = state(&mut theory, &mut |theory: &mut Theory, closure: &Closure| {
            let automaton = match widening {
                Some(widening) => invariant(theory, closure, widening)?,
                None => context(BINARY, self.budget).constant(true),
            };
            found.push(automaton.listing());
            Ok(automaton)
        })?;
        Ok((theory, obligations))
    }

    /// Hints that have a measure which every move lowers, and the invariant for that.
    fn measure(&mut self) -> Result<Summarised> {
        let (mut reason, mut suspect) = (
            Error::limit("no measure was found that every move lowers, so play may not end"),
            None,
        );
        for widening in [None, Some(Widening { threshold: 2, modulus: 1, is_detailed: true })] {
            for measure in self.measures() {
                let mut hints = Summarised { measure, ..Summarised::default() };
                let Ok(summaries) = Summaries::read(&hints, self.file, self.budget) else {
                    continue;
                };
                let stated =
                    self.with_invariants(widening, &mut hints.invariants, |theory, invariants| {
                        theory.termination_by_summaries(&summaries, invariants)
                    });
                self.budget.check_time()?;
                let Ok((mut theory, obligations)) = stated else { continue };
                let Some(broken) = theory.first_broken(&obligations)? else { return Ok(hints) };
                if suspect.is_none() && widening.is_some() {
                    let position = theory.witness(obligations[broken].violation)?;
                    let (shown, meaning) =
                        (self.file.show_position(&position), &obligations[broken].meaning);
                    reason = reason.hint(format!(
                        "for ({}) this is in doubt at {shown}: {meaning}",
                        hints.measure.join(", ")
                    ));
                    suspect = Some(position);
                }
            }
        }
        self.suspects.extend(suspect);
        Err(reason.hint("if play does end, say why with `decreasing E1, E2, ...`"))
    }

    /// The file's own hint, and then the usual ones.
    fn measures(&self) -> Vec<Vec<String>> {
        let (rules, name) = (self.file.undivided().rules(), &self.piles.name);
        let [sum, count] = ["sum", "count"].map(|fold| builtin(self.file, fold));
        let (stones, others) =
            (format!("{sum}({name})"), rules.coordinates[rules.varying..].to_vec());
        let p = binder(self.file);
        let [used, empty] = [">", "=="].map(|op| format!("{count}({p} {op} 0 for {p} in {name})"));
        let total = [std::slice::from_ref(&stones), &others].concat().join(" + ");
        let hinted = rules
            .decreasing
            .iter()
            .map(|hint| hint.iter().map(|own| own.span().text().to_owned()).collect());
        let usual = [
            vec![total.clone()],
            vec![total.clone(), used],
            vec![total, empty],
            [std::slice::from_ref(&stones), &others].concat(),
            [&others[..], &[stones]].concat(),
        ];
        let mut all = Vec::from_iter(hinted.chain(usual));
        all.dedup();
        all
    }
}
