//! Derives from the rules everything that a proof has to show.

use grundy_automata::{Automaton, Base, Context, Exhausted, ListingError, Numeration, Track};
use grundy_language::{Budget, Claim, Error, Quantity, Result, RuleFile, Rules};
use grundy_tables::{Range, Settings};

use crate::measure::Measure;
use crate::needs::{MAX_RADIX, needs_further_solution, numeration};
use crate::stack::on_large_stack;
use crate::{Kind, Proof, Solution};
use grundy_kernel::logic::{Logic, Var};
use grundy_kernel::theory::{Candidate, Obligation, Theory};

/// A finite game is written out as an automaton up to this many arrangements.
const MAX_LISTED: usize = 1_000_000;

/// The obligations of a proof, for another prover to check. Nothing here is known to be true.
pub struct Statement {
    pub logic: Logic,
    /// The numeration of any automaton among the definitions. Without one, any base will do
    /// unless binary digits are mentioned.
    pub numeration: Numeration,
    pub coordinates: Vec<Var>,
    /// The measure of each solution, as the rule language has it.
    pub measures: Vec<(Quantity, Vec<String>)>,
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

/// What a solution is taken from.
pub(crate) enum Given {
    Formula(Candidate),
    Automaton(Automaton, Kind),
}

pub fn statement(
    file: &RuleFile,
    claims: &[Claim],
    proof: &Proof,
    source: Source,
    settings: &Settings,
) -> Result<Statement> {
    on_large_stack(|| derive(file, claims, proof, source, settings))
}

fn derive(
    file: &RuleFile,
    claims: &[Claim],
    proof: &Proof,
    source: Source,
    settings: &Settings,
) -> Result<Statement> {
    let (rules, budget) = (file.rules(), &settings.budget);
    let mut numeration = numeration(rules, claims);
    let offered = |quantity, outcomes: bool| {
        let offers = claims.iter().filter_map(|claim| Candidate::about(quantity, claim));
        let mut offers = offers.filter(|_| source == Source::Claims);
        offers.find(|offer| matches!(offer, Candidate::Outcome(_)) == outcomes).map(Given::Formula)
    };
    let mut solutions = Vec::new();
    if *proof == Proof::Exhaustion {
        if let Some(claim) = claims.iter().find(|claim| needs_further_solution(rules, claim)) {
            let reason = "a proof by exhaustion can be exported only if its claims speak of no value but `grundy`";
            return Err(Error::limit(reason).at(claim.condition.span()));
        }
        numeration.base = Base::Radix(2);
        let listed =
            || tabulate(rules, numeration, settings).map(|a| Given::Automaton(a, Kind::Value));
        solutions.push((
            Quantity::Grundy,
            offered(Quantity::Grundy, false).map_or_else(listed, Ok)?,
            None,
        ));
    }
    for (quantity, solution) in proof.solutions() {
        let automaton = || {
            numeration = solution.automaton.numeration;
            read(rules, solution, budget)
        };
        let given = offered(quantity, solution.kind == Kind::Outcome).map_or_else(automaton, Ok)?;
        solutions.push((quantity, given, Some(solution.measure.clone())));
    }
    let is_other_base = |given: &Given| matches!(given, Given::Automaton(a, _) if a.numeration().base != numeration.base);
    if solutions.iter().any(|(_, given, _)| is_other_base(given)) {
        return Err(Error::input("the solutions are in different bases"));
    }
    let (mut theory, mut obligations) = Theory::new(rules, numeration, budget)?;
    let mut measures = Vec::new();
    if !solutions.is_empty() {
        obligations.extend(theory.define_moves()?);
    }
    for (quantity, given, texts) in solutions {
        let found = match texts {
            Some(texts) => Measure::parse(file, texts)?,
            None => Measure::find(file, &mut theory)?,
        };
        theory.turn_to(quantity);
        obligations.extend(four_conditions(&mut theory, &found, &given)?);
        measures.push((quantity, found.texts));
    }
    theory.turn_to(Quantity::Grundy);
    for claim in claims {
        obligations.extend(theory.claim(claim)?);
    }
    Ok(Statement {
        logic: theory.translator.logic,
        numeration,
        coordinates: theory.coordinates,
        measures,
        obligations,
        budget: budget.clone(),
    })
}

/// Adopts a solution, and returns all that makes it the true one. The moves are defined.
pub(crate) fn four_conditions(
    theory: &mut Theory,
    measure: &Measure,
    given: &Given,
) -> Result<Vec<Obligation>> {
    let ends = theory.termination(&measure.components)?;
    let function = match given {
        Given::Formula(candidate) => theory.adopt_formula(candidate)?,
        Given::Automaton(automaton, kind) => theory.adopt_automaton(automaton, *kind)?,
    };
    let mex = theory.mex()?;
    Ok([ends, function, mex.groundwork, mex.conditions].concat())
}

/// The automaton of a certificate, which may be anything.
pub(crate) fn read(rules: &Rules, solution: &Solution, budget: &Budget) -> Result<Given> {
    let malformed =
        |why: &str| Error::input(format!("the automaton of the certificate is malformed: {why}"));
    let listing = &solution.automaton;
    if matches!(listing.numeration.base, Base::Radix(radix) if !(2..=MAX_RADIX).contains(&radix)) {
        return Err(malformed(&format!("its base is not between 2 and {MAX_RADIX}")));
    }
    let mut context = Context::new(listing.numeration, budget.expired());
    context.set_memory(budget.memory());
    let automaton = context.from_listing(listing).map_err(|error| match error {
        ListingError::Malformed(why) => malformed(&why),
        ListingError::Exhausted(exhausted) => limit(exhausted, budget),
    })?;
    let tracks = rules.dimension() + usize::from(solution.kind != Kind::Outcome);
    if automaton.tracks().iter().any(|&track| track as usize >= tracks) {
        return Err(malformed("it has more tracks than the game has coordinates"));
    }
    Ok(Given::Automaton(automaton, solution.kind))
}

fn limit(exhausted: Exhausted, budget: &Budget) -> Error {
    let spent = if exhausted == Exhausted::Time {
        budget.check_time()
    } else {
        budget.check_memory(u64::MAX)
    };
    spent.err().unwrap_or_else(|| Error::limit("the automaton is too large"))
}

/// The table of a finite game, in every arrangement, as an automaton.
pub(crate) fn tabulate(
    rules: &Rules,
    numeration: Numeration,
    settings: &Settings,
) -> Result<Automaton> {
    let whole = Range::whole(rules)
        .ok_or_else(|| Error::input("`legal` is not shown to bound the game"))?;
    let mut tuples = Vec::new();
    grundy_tables::table(rules, &whole, None, settings)?.for_each_row(|position, value| {
        settings.budget.check_time()?;
        let complete = rules.for_all_arrangements(position, &mut |arranged| {
            tuples.push([arranged, &[value]].concat());
            Ok(tuples.len() <= MAX_LISTED)
        })?;
        if complete {
            Ok(())
        } else {
            Err(Error::limit("the game has more than a million arrangements to write out"))
        }
    })?;
    let mut context = Context::new(numeration, settings.budget.expired());
    context.set_memory(settings.budget.memory());
    let tracks: Vec<Track> = (0..=rules.dimension() as Track).collect();
    context.from_tuples(&tracks, &tuples).map_err(|exhausted| limit(exhausted, &settings.budget))
}
