//! Takes guesses to the kernel's verifier, and brings back what the learners can use.

use grundy_automata::{Automaton, Base, Numeration, Order};
use grundy_base::{Budget, Int, Result};
use grundy_formulas::Target;
use grundy_kernel::{Failure, Given, Kind, Proved, Step, Topic, Verifier};
use grundy_language::{Claim, Quantity, RuleFile};
use grundy_tables::Table;

use crate::candidate::Candidate;
use crate::measure;
use crate::needs::{base_for_claims, base_for_game};
use crate::refute::{Truth, first_mistake, true_at};

/// What checking one formula may cost, in the work of automata.
const FORMULA_WORK: u64 = 200_000_000;

pub(crate) struct GuessVerifier<'a> {
    file: &'a RuleFile,
    /// That play ends, which every guess starts from.
    ends: Proved,
    /// The one in which formulas are proved, if they have no choice.
    base: Option<Base>,
    /// Whether a guess is right at every position with a smaller sum than its first mistake.
    pub goes_by_sum: bool,
}

pub(crate) enum Ruling {
    Right(Proved),
    /// A position where the guess is wrong, with its true value; for outcomes, only its being 0 counts.
    WrongAt(Vec<u64>, u64),
    /// The work ran out, or the first mistake is too large to learn from.
    Unclear,
}

impl<'a> GuessVerifier<'a> {
    /// Fails where no guess could be proved: the rules are beyond automata, or play may not end.
    pub fn new(file: &'a RuleFile, base: Option<Base>, budget: &Budget) -> Result<Self> {
        let base = base.or_else(|| base_for_game(file.rules(), budget));
        let mut verifier = Verifier::new(file, least_first(base), budget)?;
        let measure = measure::find(&mut verifier)?;
        let goes_by_sum = measure.texts().first() == Some(&file.rules().coordinates.join(" + "));
        Ok(Self { file, ends: verifier.proved(), base, goes_by_sum })
    }

    /// What it spends is taken from `work`.
    pub fn automaton(
        &self,
        guess: &Automaton,
        kind: Kind,
        table: Option<&Table>,
        work: &mut u64,
        budget: &Budget,
    ) -> Result<Ruling> {
        let step = Step::Solution(Quantity::Grundy, Given::Automaton(guess.clone(), kind, None));
        self.rule(guess.numeration(), work, budget, |verifier| {
            let Some(failure) = verifier.attempt(&step)? else {
                return Ok(Ruling::Right(verifier.proved()));
            };
            // Conditions 3 and 4 are costly for a wrong guess, so the table speaks first if it can.
            if let Some(table) = table.filter(|_| failure.broken.topic != Topic::Other)
                && let Some(position) = small(&verifier.theory().witness(failure.broken.violation)?)
                && let Some(value) = table.get(&position)
            {
                return Ok(Ruling::WrongAt(position, value));
            }
            first_mistake(verifier, &failure).map(Ruling::from)
        })
    }

    /// Whether a formula is itself the solution.
    pub fn formula(&self, target: Target, text: &str, budget: &Budget) -> Result<Ruling> {
        let Some(claim) = claim(self.file, target, text) else { return Ok(Ruling::Unclear) };
        let Some(candidate) = Candidate::of(&claim) else { return Ok(Ruling::Unclear) };
        let base = self.base.or_else(|| base_for_claims(self.file.rules(), [&claim]));
        self.rule(least_first(base), &mut { FORMULA_WORK }, budget, |verifier| {
            match candidate.propose(verifier)? {
                Some(failure) => first_mistake(verifier, &failure).map(Ruling::from),
                None => Ok(compare(verifier, claim)),
            }
        })
    }

    /// An error is the end of the time.
    fn rule(
        &self,
        numeration: Numeration,
        work: &mut u64,
        budget: &Budget,
        examine: impl FnOnce(&mut Verifier) -> Result<Ruling>,
    ) -> Result<Ruling> {
        let quiet = budget.unobserved();
        let mut verifier = Verifier::new(self.file, numeration, &quiet)?;
        verifier.recall(&self.ends)?;
        verifier.theory().allow(*work);
        let ruling = examine(&mut verifier).unwrap_or(Ruling::Unclear);
        *work = work.saturating_sub(verifier.theory().work());
        ruling.in_time(budget)
    }
}

fn least_first(base: Option<Base>) -> Numeration {
    Numeration { base: base.unwrap_or(Base::Radix(2)), order: Order::LeastFirst }
}

/// Whether a formula is equal to the solution that the verifier has accepted.
pub(super) fn compare_formula(
    verifier: &mut Verifier,
    target: Target,
    text: &str,
) -> Result<Ruling> {
    let claim = claim(verifier.file(), target, text);
    let ruling = claim.map_or(Ruling::Unclear, |claim| compare(verifier, claim));
    ruling.in_time(verifier.theory().budget())
}

/// Whether a claim can be proved from the solution that the verifier has accepted.
pub(super) fn follows(verifier: &mut Verifier, text: &str) -> bool {
    let Ok(condition) = verifier.file().condition("the claim", text) else { return false };
    matches!(compare(verifier, Claim { name: "claim".to_owned(), condition }), Ruling::Right(_))
}

fn compare(verifier: &mut Verifier, claim: Claim) -> Ruling {
    verifier.theory().allow(FORMULA_WORK);
    match verifier.check(&Step::Claim(claim)) {
        Ok(None) => Ruling::Right(verifier.proved()),
        Ok(Some(Failure { broken, .. })) => {
            let theory = verifier.theory();
            let truth = theory.witness(broken.violation).and_then(|at| true_at(theory, &at));
            truth.map_or(Ruling::Unclear, Ruling::from)
        }
        Err(_) => Ruling::Unclear,
    }
}

fn claim(file: &RuleFile, target: Target, text: &str) -> Option<Claim> {
    let subject = if target == Target::Value { "grundy ==" } else { "P iff" };
    let condition = file.condition("the formula", &format!("{subject} ({text})")).ok()?;
    Some(Claim { name: "formula".to_owned(), condition })
}

impl Ruling {
    /// Fails at the end of the time, unless a proof was finished just before.
    fn in_time(self, budget: &Budget) -> Result<Self> {
        if matches!(self, Self::Right(_)) { Ok(self) } else { budget.check_time().map(|()| self) }
    }
}

impl From<Truth> for Ruling {
    fn from(Truth { position, value, .. }: Truth) -> Self {
        let small = small(&position).zip(small(&[value]));
        small.map_or(Self::Unclear, |(position, value)| Self::WrongAt(position, value[0]))
    }
}

/// The numbers, if each has at most 48 bits.
fn small(numbers: &[Int]) -> Option<Vec<u64>> {
    numbers.iter().map(|number| u64::try_from(number).ok().filter(|&n| n < 1 << 48)).collect()
}
