//! The obligations of a certificate, as the kernel lists them, for another prover to check.

use grundy_automata::{Base, Numeration};
use grundy_base::{Budget, Error, Result};
use grundy_kernel::logic::{Logic, Var};
use grundy_kernel::{Given, Kind, Obligation, Proof, Reading, Step, Theory, Topic, Verifier};
use grundy_language::{Claim, Offer, Quantity, RuleFile};
use grundy_tables::Settings;

use super::guide::{self, Argument};
use crate::evidence::tabulate;
use crate::measure;
use crate::needs::{needs_further_solution, numeration};

/// With more, a formula that is not symmetric is no better than the automaton.
const MAX_ARRANGEMENTS: usize = 120;

/// Nothing here is known to be true.
pub struct Statement {
    pub logic: Logic,
    /// The numeration of any automaton among the definitions. Without one, any base will do
    /// unless binary digits are mentioned.
    pub numeration: Numeration,
    pub coordinates: Vec<Var>,
    /// Whether some coordinates are remainders and quotients.
    pub(super) has_carries: bool,
    /// What it proves, and for which parameters.
    pub subject: String,
    /// The kinds of reasoning by which the obligations make a proof.
    pub(super) arguments: Vec<Argument>,
    /// For the reader: what the variables stand for, the measures and the like.
    pub(super) notes: Vec<String>,
    pub obligations: Vec<Obligation>,
    /// For writing it out.
    pub budget: Budget,
}

/// How a [`Statement`] gives the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// By the formula of a claim, if one of the claims has the right form; else by the automaton.
    Claims,
    Automaton,
}

pub fn statement(
    file: &RuleFile,
    claims: &[Claim],
    proof: &Proof,
    source: Source,
    settings: &Settings,
) -> Result<Statement> {
    let (rules, budget) = (file.rules(), &settings.budget);
    let offered = |quantity, kind: Kind| {
        let mut offers = claims.iter().filter_map(|claim| Offer::of(quantity, &claim.condition));
        let offer =
            offers.find(|own| own.is_outcome == (kind == Kind::Outcome) && own.part.is_none());
        let step = |offer| Step::Solution(quantity, Given::Formula(offer, Reading::AsWritten));
        offer.filter(|_| source == Source::Claims).map(step)
    };
    let (mut steps, mut numeration) =
        (proof.steps(file, claims, budget)?, numeration(rules, claims, budget));
    if matches!(proof, Proof::Induction { .. } | Proof::Summary(_)) {
        numeration = proof.numeration().unwrap_or(numeration);
    }
    for step in &mut steps {
        if let Step::Solution(quantity, Given::Automaton(automaton, kind, part)) = step {
            let own = automaton.numeration();
            let formula = match (part, source) {
                (None, _) => offered(*quantity, *kind),
                (Some(_), Source::Claims) => formula_on_a_part(file, claims, step, own, budget)?,
                (Some(_), Source::Automaton) => None,
            };
            match formula {
                Some(formula) => *step = formula,
                None => numeration = own,
            }
        }
    }
    // Other provers cannot go through a game, so they get its table as a solution.
    if *proof == Proof::Exhaustion {
        if let Some(claim) = claims.iter().find(|claim| needs_further_solution(claim)) {
            let reason = "a proof by exhaustion can be exported only if its claims speak of no value but `grundy`";
            return Err(Error::limit(reason).at(claim.condition.span()));
        }
        numeration.base = Base::Radix(2);
        let listed =
            |table| Step::Solution(Quantity::Grundy, Given::Automaton(table, Kind::Value, None));
        let solution = offered(Quantity::Grundy, Kind::Value)
            .map_or_else(|| tabulate(rules, Kind::Value, numeration, settings).map(listed), Ok)?;
        let measure = measure::find(&mut Verifier::new(file, numeration, budget)?)?;
        steps.splice(0..0, [Step::Termination(measure), solution]);
    }

    let mut theory = Theory::new(rules, numeration, budget);
    let (mut obligations, mut arguments, mut notes) =
        (Vec::new(), Vec::new(), guide::coordinates(file));
    let mut measure = Vec::new();
    for mut step in [Step::Positions(Reading::AsWritten)].into_iter().chain(steps) {
        let mut listed = theory.obligations(&step)?;
        // A certificate does not say how a formula is to be read, so that hint is looked for here.
        if let Step::Positions(reading) | Step::Solution(_, Given::Formula(_, reading)) = &mut step
            && *reading == Reading::AsWritten
            && let Some(symmetry) = listed.iter().find(|own| own.topic == Topic::Symmetry)
            && theory.is_satisfiable(symmetry.violation)?
        {
            *reading = Reading::Sorted;
            listed = theory.obligations(&step)?;
        }
        arguments.extend(Argument::of(&step));
        if let Step::Termination(own) = &step {
            measure = own.texts().to_vec();
        }
        for note in guide::notes(&step, &measure, &theory)? {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        obligations.extend(listed);
    }
    obligations.extend(theory.slope_obligation());
    let (coordinates, budget) = (theory.coordinates().to_vec(), budget.clone());
    if arguments.is_empty() {
        notes.push(guide::ARITHMETIC.to_owned());
    }
    let (logic, subject) = (theory.translator.logic, guide::subject(claims));
    let has_carries = !rules.divided.is_empty();
    Ok(Statement {
        logic,
        numeration,
        coordinates,
        has_carries,
        subject,
        arguments,
        notes,
        obligations,
        budget,
    })
}

/// The step that says by the formulas of claims just what `given` says by automata, if there is one.
/// The part of a certificate may be larger than the premise of a claim, so the form does not tell.
fn formula_on_a_part(
    file: &RuleFile,
    claims: &[Claim],
    given: &Step,
    numeration: Numeration,
    budget: &Budget,
) -> Result<Option<Step>> {
    let mut theory = Theory::new(file.rules(), numeration, budget);
    let adopt = |theory: &mut Theory, step: &Step| -> Result<_> {
        theory.obligations(step)?;
        let own = theory.solution(Quantity::Grundy).expect("the step has adopted it");
        Ok((own.kind, [theory.domain(own.part), theory.says(own)]))
    };
    let (kind, wanted) = adopt(&mut theory, given)?;
    let others = file.rules().claims.iter().filter(|own| claims.iter().all(|c| c.name != own.name));
    let offers =
        claims.iter().chain(others).filter_map(|own| Offer::of(Quantity::Grundy, &own.condition));
    let mut offers = Vec::from_iter(offers.filter(|own| own.part.is_some()));
    offers.extend(offers.iter().cloned().reduce(Offer::or).filter(|_| offers.len() > 1));
    let factors = file.rules().groups.iter().flat_map(|group| 1..=group.members.len());
    let is_few = factors.fold(1, usize::saturating_mul) <= MAX_ARRANGEMENTS;
    for offer in offers {
        for reading in [Reading::AsWritten].into_iter().chain(is_few.then_some(Reading::Arranged)) {
            let step = Step::Solution(Quantity::Grundy, Given::Formula(offer.clone(), reading));
            let is_same = adopt(&mut theory, &step).and_then(|(own, said)| {
                let mut is_same = own == kind;
                for (a, b) in said.into_iter().zip(wanted) {
                    let same = theory.logic().iff(a, b);
                    let differ = theory.logic().not(same);
                    is_same = is_same && !theory.is_satisfiable(differ)?;
                }
                Ok(is_same)
            });
            // A formula that is beyond automata is of no use, and the next may be.
            budget.check_time()?;
            if is_same.unwrap_or(false) {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}
