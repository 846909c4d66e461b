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

/// Nothing here is known to be true.
pub struct Statement {
    pub logic: Logic,
    /// The numeration of any automaton among the definitions. Without one, any base will do
    /// unless binary digits are mentioned.
    pub numeration: Numeration,
    pub coordinates: Vec<Var>,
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
    let offered = |quantity, kind: Kind, is_part: bool| {
        let mut offers = claims.iter().filter_map(|claim| Offer::of(quantity, &claim.condition));
        let offer =
            offers.find(|own| own.is_outcome == (kind == Kind::Outcome) && own.part.is_none());
        let step = |offer| Step::Solution(quantity, Given::Formula(offer, Reading::AsWritten));
        offer.filter(|_| source == Source::Claims && !is_part).map(step)
    };
    let (mut steps, mut numeration) =
        (proof.steps(file, claims, budget)?, numeration(rules, claims));
    if matches!(proof, Proof::Induction { .. } | Proof::Summary(_)) {
        numeration = proof.numeration().unwrap_or(numeration);
    }
    for step in &mut steps {
        if let Step::Solution(quantity, Given::Automaton(automaton, kind, part)) = step {
            match offered(*quantity, *kind, part.is_some()) {
                Some(formula) => *step = formula,
                None => numeration = automaton.numeration(),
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
        let solution = offered(Quantity::Grundy, Kind::Value, false)
            .map_or_else(|| tabulate(rules, numeration, settings).map(listed), Ok)?;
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
    let (coordinates, budget) = (theory.coordinates().to_vec(), budget.clone());
    if arguments.is_empty() {
        notes.push(guide::ARITHMETIC.to_owned());
    }
    let (logic, subject) = (theory.translator.logic, guide::subject(claims));
    Ok(Statement { logic, numeration, coordinates, subject, arguments, notes, obligations, budget })
}
