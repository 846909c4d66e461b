//! A proof by summaries, for any number of piles. `Checker/Piles.lean` has the argument.
//!
//! A *state* is the other coordinates `x` and the summary `w` of all piles. A move starts from the
//! coordinates `y`, the piles `p` that it touches and the summary `r` of the rest.

mod conditions;
mod invariant;
mod moves;
mod problem;
mod summary;
mod useless;

use std::collections::BTreeSet;

use grundy_automata::Base;
use grundy_base::{Budget, Error, ErrorKind, Result};
use grundy_kernel::Summarised;

use crate::bridge::variables;
use crate::modules::Declarations;
use crate::print::{arguments, binders, tuple};
use crate::replay::Replay;
use crate::statement::{Assertions, Game, StatedClaim, Translator, listing, uncovered};
use crate::term::{Def, Function, Term};
use invariant::Widening;
use problem::{Hints, Problem};
use summary::verbatim;

/// Whether summaries count the piles, and how far they tell sums apart. The cheapest come first.
const ATTEMPTS: [(bool, u32); 3] = [(false, 2), (true, 2), (true, 8)];

struct Writer<'a> {
    replay: Replay<'a>,
    game: &'a Problem,
    widening: Widening,
    /// Proves that a term of the statement is the one that the summary gives.
    folds: String,
    /// Holds of `r` if that is the summary of some piles.
    occurs: Term,
}

fn in_doubt(what: &str) -> Error {
    uncovered("this proof for any number of piles")
        .hint(format!("the summaries that Lean can have leave in doubt that {what}"))
}

/// The declarations `well_defined`, if there is a solution, and `claim0`, `claim1` and so on.
/// The statement has the first `defs` of the translator's definitions, and these `functions`.
pub fn write(
    translator: &mut Translator,
    game: &Game,
    assertions: &Assertions,
    written: &Summarised,
    defs: usize,
    functions: &BTreeSet<Function>,
    budget: &Budget,
) -> Result<Declarations> {
    let hints = Hints::read(translator, written)?;
    let defs = translator.defs[..defs].iter().map(|own| &own.1.name);
    let defs = String::from_iter(defs.map(|name| format!(", Statement.{name}")));
    let attempt = |(counts, threshold)| {
        let game = &Problem::new(game, assertions, &hints, counts)?;
        let mut replay = Replay::new(Base::Radix(2), budget);
        for function in [Function::BitLength, Function::V2, Function::Popcount] {
            replay.lend(function, functions);
        }
        let (widening, folds) = (
            Widening { threshold, modulus: game.modulus },
            format!("(by folds [Statement.Legal{defs}])"),
        );
        Writer { replay, game, widening, folds, occurs: Term::truth(true) }
            .write(&assertions.claims)
    };
    ATTEMPTS[1..].iter().fold(attempt(ATTEMPTS[0]), |so_far, &finer| match so_far {
        Err(error) if !error.is_too_large() => budget.check_time().and_then(|()| attempt(finer)),
        settled => settled,
    })
}

/// ` h0 h1` and so on.
fn hypotheses(stem: &str, count: usize) -> String {
    arguments(&variables(stem, count))
}

fn position(coordinates: &[Term], piles: &[Term], rest: &str) -> String {
    let list = listing(&[piles, &[verbatim(rest)]].concat());
    tuple(&[coordinates, list.as_slice()].concat())
}

impl Writer<'_> {
    fn write(mut self, claims: &[StatedClaim]) -> Result<Declarations> {
        let allowed = self.define("allowed", self.game.allowed.clone());
        self.rules(&allowed)?;
        let mut fits = None;
        if let Some(solution) = self.game.hints.solution.clone() {
            self.ends(&allowed)?;
            fits = Some(self.solves(solution, &allowed)?);
        }
        for (k, (claim, condition)) in claims.iter().zip(&self.game.claims).enumerate() {
            if claim.condition.asks() && fits.is_none() {
                return Err(Error::input(
                    "a claim speaks of values, but the certificate has no solution",
                ));
            }
            let fits = fits.as_ref().filter(|_| claim.condition.asks());
            self.claim(k, &claim.name, condition, &allowed, fits)?;
        }
        Ok(self.replay.finish())
    }

    /// What a theorem about the members is given.
    fn members(&self) -> String {
        self.ranging() + &hypotheses("m", self.game.conditions.len())
    }

    fn ranging(&self) -> String {
        arguments(&self.game.summary.ranging)
    }

    /// Proves a formula for all members, and returns its proof for the one at hand.
    fn prove(&mut self, name: &str, meaning: &str, formula: &Term) -> Result<String> {
        let sentence = formula.for_all(&self.game.summary.ranging, &self.game.conditions);
        self.replay.prove(name, meaning, &sentence).map_err(|error| {
            let is_false = error.kind() == ErrorKind::Input && !error.is_too_large();
            if is_false { in_doubt(meaning) } else { error }
        })?;
        Ok(format!("{name}{}", self.members()))
    }

    /// Writes a declaration for all members, and returns it for the one at hand.
    fn declare(&mut self, kind: &str, name: &str, statement: &str, body: &str) -> String {
        let given =
            self.game.conditions.iter().enumerate().map(|(k, own)| format!(" (m{k} : {own})"));
        let given = binders(&self.game.summary.ranging) + &String::from_iter(given);
        self.replay.text += &format!("{kind} {name}{given} :\n    {statement} :=\n  {body}\n");
        format!("({name}{})", self.members())
    }

    /// A name for a formula.
    fn define(&mut self, name: &str, body: Term) -> Term {
        let def = Def::new(name, &body.free(), body);
        self.replay.define(name, &format!("def {def}\n"));
        def.call(&def.parameters)
    }

    /// What a formula says of a `State` that Lean has in sight.
    fn at(&self, term: &Term, state: &str) -> Term {
        term.substituted(&self.game.state, &self.fields(state))
    }

    fn fields(&self, state: &str) -> Vec<Term> {
        (1..=self.game.state.len()).map(|k| verbatim(&format!("{state}.{k}"))).collect()
    }

    fn state_of(&self, position: &str) -> String {
        format!("(state{} {position})", self.ranging())
    }
}
