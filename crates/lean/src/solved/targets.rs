//! Conditions 3 and 4 in an order that keeps automata small where numbers have two tracks each.
//!
//! An automaton that reads a position, the amounts of a move and a value has thousands of states.
//! So each move first becomes a relation between a position and its *targets*, the new coordinates,
//! and that meets the solution only for the values that are in question.

use grundy_base::Result;

use super::Writer;
use crate::bridge::OfParts;
use crate::print::arguments;
use crate::statement::Constructor;
use crate::term::{Head, Sort, Term};

/// A move from one arrangement of the coordinates.
struct Way {
    targets: Vec<Term>,
    /// What the constructor has for each of them.
    values: Vec<Term>,
    parts: Vec<Vec<Term>>,
    /// That some move has these targets.
    leads: Term,
    /// Its proof from the constructor's variables and its conditions `h0`, `h1` and so on. It is a pattern too.
    proof: String,
}

impl Way {
    fn new(own: &Constructor, here: &[Term], arranged: &[Term]) -> Self {
        let (mut targets, mut values, mut items) = (Vec::new(), Vec::new(), Vec::new());
        let mut named = |value: &Term| {
            let value = value.substituted(here, arranged);
            if here.contains(&value) {
                return value;
            }
            let target = Term::var(&format!("e{}", targets.len()), Sort::Nat);
            items.push((target.equals(&value), "rfl".to_owned()));
            values.push(value);
            targets.push(target.clone());
            target
        };
        let parts = own.parts.iter().map(|part| part.iter().map(&mut named).collect()).collect();
        let conditions = own.conditions.iter().enumerate();
        items.extend(conditions.map(|(k, own)| (own.substituted(here, arranged), format!("h{k}"))));

        // Each variable is bound around no more than what speaks of it.
        let and = |(a, first): (Term, String), (b, second): (Term, String)| {
            (a.and(&b), format!("⟨{first}, {second}⟩"))
        };
        let truth = || (Term::truth(true), "trivial".to_owned());
        let mut inner = None;
        for var in own.vars.iter().rev() {
            let own = items.extract_if(.., |item| item.0.free().contains(var)).reduce(and);
            let (body, proof) = own.into_iter().chain(inner).reduce(and).unwrap_or_else(truth);
            inner = Some((var.with(Head::Exists, &body), format!("⟨{var}, {proof}⟩")));
        }
        let (leads, proof) = items.into_iter().chain(inner).reduce(and).unwrap_or_else(truth);
        Self { targets, values, parts, leads, proof }
    }

    /// The first entries of a tuple.
    fn witnesses(&self) -> String {
        self.targets.iter().map(|own| format!("{own}, ")).collect()
    }

    fn reaches(&self, test: OfParts) -> Term {
        self.leads.and(&test(&self.parts)).for_some(&self.targets, &[])
    }
}

fn hypotheses(own: &Constructor) -> impl DoubleEndedIterator<Item = String> {
    (0..own.conditions.len()).map(|k| format!("h{k}"))
}

/// A proof of the `k`th of `count` alternatives, as one of them all.
fn alternative(proof: &str, k: usize, count: usize) -> String {
    let own = if k + 1 < count { format!("(Or.inl {proof})") } else { proof.to_owned() };
    format!("{}{own}{}", "(Or.inr ".repeat(k), ")".repeat(k))
}

/// From an implication for each alternative, one between the disjunctions.
fn each(proofs: impl DoubleEndedIterator<Item = String>) -> String {
    proofs.rev().reduce(|rest, own| format!("(Or.imp {own} {rest})")).unwrap_or("id".to_owned())
}

impl Writer<'_> {
    fn ways(&self, own: &Constructor) -> Vec<Way> {
        let here = &self.game.coordinates;
        let arranged =
            |sources: &Vec<usize>| Vec::from_iter(sources.iter().map(|&k| here[k].clone()));
        own.arrangements.iter().map(|sources| Way::new(own, here, &arranged(sources))).collect()
    }

    /// Says what `Game::some_move` does, with the proof that it implies that. `test` may speak of `value`.
    pub(super) fn some_target(&mut self, value: &Term, test: OfParts) -> (Term, String) {
        let moves = self.game.moves.iter();
        let reaches = |own| Term::any(self.ways(own).iter().map(|way| way.reaches(test)));
        let formula = Term::any(moves.clone().map(reaches));
        let proof = each(moves.map(|own| {
            let given = own.vars.iter().map(|_| "_".to_owned()).chain(hypotheses(own));
            let given = given.rfold("own".to_owned(), |rest, own| format!("⟨{own}, {rest}⟩"));
            each(self.ways(own).into_iter().map(|way| {
                format!("(by rintro ⟨{}{}, own⟩; exact {given})", way.witnesses(), way.proof)
            }))
        }));
        let vars = [&self.game.coordinates[..], std::slice::from_ref(value)].concat();
        let statement = self.game.some_move(test).for_all(&vars, std::slice::from_ref(&formula));
        self.theorem(
            "moves",
            &statement.to_string(),
            &format!("fun{} => {proof}", arguments(&vars)),
        );
        (formula, format!("(moves{}{} h)", self.members().1, arguments(&vars)))
    }

    /// The proof of `every_move` of a test, from the proof `own` of a premise about `value`.
    pub(super) fn every_target(
        &mut self,
        meaning: &str,
        value: &Term,
        premise: &Term,
        test: OfParts,
    ) -> Result<String> {
        let (here, mut proofs) = (self.game.coordinates.clone(), Vec::new());
        for (k, own) in self.game.moves.clone().iter().enumerate() {
            let Way { targets, values, parts, leads, proof } = Way::new(own, &here, &here);
            let meets = test(&parts)
                .for_all(std::slice::from_ref(value), &[premise.clone(), self.all_legal(&parts)]);
            let meets = self.prove(
                &format!("changes{k}"),
                meaning,
                &meets.for_all(&[&here[..], &targets].concat(), &[leads]),
            )?;
            let given = arguments(&own.vars)
                + &String::from_iter(hypotheses(own).map(|own| format!(" {own}")));
            proofs.push(format!(
                "fun{given} legal => {meets}{}{} {proof} {value} own legal",
                arguments(&here),
                arguments(&values)
            ));
        }
        let all = proofs.into_iter().rev().reduce(|rest, own| format!("⟨{own}, {rest}⟩"));
        Ok(all.unwrap_or("trivial".to_owned()))
    }

    /// The proof of [`Self::some_target`] of `test`, or else `otherwise`, for any `value` with
    /// `premise`. Each move in turn is tried for
    /// the values that the earlier ones left, and those with few targets come first.
    pub(super) fn by_turns(
        &mut self,
        meaning: &str,
        value: &Term,
        premise: &Term,
        test: OfParts,
        otherwise: Option<&Term>,
    ) -> Result<String> {
        let (here, mut all) = (self.game.coordinates.clone(), Vec::new());
        for (k, own) in self.game.moves.iter().enumerate() {
            for (j, way) in self.ways(own).into_iter().enumerate() {
                let own = alternative(
                    &format!("⟨{}leads, own⟩", way.witnesses()),
                    j,
                    own.arrangements.len(),
                );
                all.push((way, alternative(&own, k, self.game.moves.len())));
            }
        }
        all.sort_by_key(|own| own.0.targets.len());
        let (mut left, mut proof) = (premise.clone(), "left".to_owned());
        for (k, (way, reached)) in all.iter().enumerate() {
            let tried = left.and(&test(&way.parts)).and(&way.leads).for_some(&way.targets, &[]);
            let def = self.define(&format!("left{k}"), Some(value), left.and(&tried.negated()));
            left = self.call(&def, &here, value);
            let targets = way.witnesses();
            let reached = alternative(reached, 0, 1 + usize::from(otherwise.is_some()));
            proof = format!("⟨{proof}, fun ⟨{targets}⟨_, own⟩, leads⟩ => no {reached}⟩");
        }
        let vars = [&here[..], std::slice::from_ref(value)].concat();
        let last = otherwise.cloned().unwrap_or_else(|| Term::truth(false)).for_all(&vars, &[left]);
        let last =
            format!("({}{} {proof})", self.prove("smaller", meaning, &last)?, arguments(&vars));
        let last = if otherwise.is_some() { format!("no (Or.inr {last})") } else { last };
        Ok(format!("fun {value} left => Classical.byContradiction fun no => {last}"))
    }
}
