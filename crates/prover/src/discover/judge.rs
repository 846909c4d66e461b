//! The prover's word on a guess.

use grundy_automata::{Automaton, Base, Numeration, Order};
use grundy_formulas::{Judgement, Target};
use grundy_language::{Budget, Claim, Error, ErrorKind, Int, Result, RuleFile};
use grundy_tables::Table;

use crate::measure::Measure;
use crate::prove::demand;
use crate::refute::inconsistent;
use crate::verify::establish;
use crate::{Kind, Proof, Solution};
use grundy_kernel::theory::{Candidate, Obligation, Theory};

/// What checking one formula may cost, in the work of automata.
const FORMULA_WORK: u64 = 200_000_000;

pub(crate) struct Judge<'a> {
    file: &'a RuleFile,
    budget: &'a Budget,
    measure: Measure,
    /// The one in which formulas are proved.
    numeration: Numeration,
}

pub(crate) enum Ruling {
    Right(Solution),
    /// A position where the guess is wrong, with its true value; for outcomes, only its being 0 counts.
    WrongAt(Vec<u64>, u64),
    /// The work ran out, or the first mistake is too large to learn from.
    Unclear,
}

impl<'a> Judge<'a> {
    /// Fails where no guess could be proved: the rules are beyond automata, or play may not end.
    /// Without a `base` it takes 2, which can say everything that the rule language has.
    pub fn new(file: &'a RuleFile, base: Option<Base>, budget: &'a Budget) -> Result<Self> {
        let numeration =
            Numeration { base: base.unwrap_or(Base::Radix(2)), order: Order::LeastFirst };
        let (mut theory, groundwork) = Theory::new(file.rules(), numeration, budget)?;
        demand(&mut theory, &groundwork)?;
        let defined = theory.define_moves()?;
        demand(&mut theory, &defined)?;
        Ok(Self { file, budget, numeration, measure: Measure::find(file, &mut theory)? })
    }

    /// Whether a guess is right at every position with a smaller sum than its first mistake.
    pub fn goes_by_sum(&self) -> bool {
        self.measure.texts.first() == Some(&self.file.rules().coordinates.join(" + "))
    }

    /// What it spends is taken from `work`.
    pub fn automaton(
        &self,
        guess: &Automaton,
        kind: Kind,
        table: Option<&Table>,
        work: &mut u64,
    ) -> Result<Ruling> {
        let adopt = |theory: &mut Theory| theory.adopt_automaton(guess, kind);
        self.rule(guess.numeration(), &[], table, work, adopt)
    }

    pub fn formula(&self, target: Target, text: &str) -> Result<Ruling> {
        let Some(claim) = self.claim(target, text) else { return Ok(Ruling::Unclear) };
        let Some(candidate) = Candidate::of(&claim) else { return Ok(Ruling::Unclear) };
        self.rule(self.numeration, &[claim], None, &mut { FORMULA_WORK }, |theory| {
            let defined = theory.candidate_is_defined(&candidate)?;
            match theory.first_broken(&defined)? {
                Some(_) => Err(Error::limit("the formula is not defined everywhere")),
                None => theory.adopt_formula(&candidate),
            }
        })
    }

    /// A judge of formulas for a game whose solution is known.
    pub fn comparing_with(
        &self,
        solution: &Solution,
        target: Target,
    ) -> Result<impl FnMut(&str) -> Result<Judgement>> {
        let mut theory = establish(self.file, &[], &Proof::Solved(solution.clone()), self.budget)?;
        Ok(move |text: &str| {
            let Some(claim) = self.claim(target, text) else { return Ok(Judgement::Unusable) };
            theory.decider.allow(FORMULA_WORK);
            let judgement = compare(&mut theory, &claim);
            self.budget.check_time()?;
            Ok(judgement.unwrap_or(Judgement::Unusable))
        })
    }

    fn claim(&self, target: Target, text: &str) -> Option<Claim> {
        let subject = if target == Target::Value { "grundy ==" } else { "P iff" };
        let condition = self.file.condition("the formula", &format!("{subject} ({text})")).ok()?;
        Some(Claim { name: "formula".to_owned(), condition })
    }

    /// An error is the end of the time, or a fault in grundy.
    fn rule(
        &self,
        numeration: Numeration,
        claims: &[Claim],
        table: Option<&Table>,
        work: &mut u64,
        adopt: impl FnOnce(&mut Theory) -> Result<Vec<Obligation>>,
    ) -> Result<Ruling> {
        let quiet = self.budget.unobserved();
        let (mut theory, _) = Theory::new(self.file.rules(), numeration, &quiet)?;
        theory.decider.allow(*work);
        let ruling = self.examine(&mut theory, table, adopt);
        *work = work.saturating_sub(theory.decider.work());
        self.budget.check_time()?;
        let Ok(Ruling::Right(solution)) = ruling else {
            return Ok(ruling.unwrap_or(Ruling::Unclear));
        };
        // Nothing counts as proved that the checker of certificates has not accepted.
        match establish(self.file, claims, &Proof::Solved(solution.clone()), self.budget) {
            Ok(_) => Ok(Ruling::Right(solution)),
            Err(error) if error.kind() == ErrorKind::Input => Err(inconsistent()),
            Err(_) => self.budget.check_time().map(|()| Ruling::Unclear),
        }
    }

    fn examine(
        &self,
        theory: &mut Theory,
        table: Option<&Table>,
        adopt: impl FnOnce(&mut Theory) -> Result<Vec<Obligation>>,
    ) -> Result<Ruling> {
        theory.define_moves()?;
        let function = adopt(theory)?;
        let broken = theory.first_broken(&function)?;
        // Conditions 3 and 4 are costly for a wrong guess, so the table speaks first if it can.
        if let (Some(broken), Some(table)) = (broken, table)
            && let Some((position, _)) = small(&theory.witness(broken.violation)?, &Int::ZERO)
            && let Some(value) = table.get(&position)
        {
            return Ok(Ruling::WrongAt(position, value));
        }
        let mex = theory.mex()?;
        if broken.is_none() && theory.first_broken(&mex.conditions)?.is_none() {
            let (kind, automaton) = theory.solution_listing()?;
            let measure = self.measure.texts.clone();
            return Ok(Ruling::Right(Solution { measure, kind, automaton }));
        }
        let truth =
            crate::refute::first_mistake(theory, &function, &mex, &self.measure.components)?;
        let small = small(&truth.position, &truth.value);
        Ok(small.map_or(Ruling::Unclear, |(position, value)| Ruling::WrongAt(position, value)))
    }
}

fn compare(theory: &mut Theory, claim: &Claim) -> Result<Judgement> {
    let obligations = theory.claim(claim)?;
    let Some(broken) = theory.first_false(&obligations)? else { return Ok(Judgement::Right) };
    let position = theory.witness(broken.violation)?;
    let small = theory.look_up(&position)?.and_then(|value| small(&position, &value));
    Ok(small.map_or(Judgement::Unusable, |(position, value)| Judgement::WrongAt(position, value)))
}

/// The numbers, if each has at most 48 bits.
fn small(position: &[Int], value: &Int) -> Option<(Vec<u64>, u64)> {
    let narrow = |number: &Int| u64::try_from(number).ok().filter(|&n| n < 1 << 48);
    Some((position.iter().map(narrow).collect::<Option<_>>()?, narrow(value)?))
}
