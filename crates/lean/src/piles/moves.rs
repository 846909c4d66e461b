//! The game as the checker has it, and what can be said of all its moves.

use grundy_base::Result;

use super::problem::Problem;
use super::summary::verbatim;
use super::{Writer, hypotheses, position};
use crate::bridge::variables;
use crate::print::{arguments, binders, tuple};
use crate::statement::{listing, premises};
use crate::term::{Head, Sort, Term};

/// Says something of the states before and after a move.
type OfMove<'f> = &'f dyn Fn(&[Term], &[Term]) -> Term;

impl Writer<'_> {
    /// The game as the checker has it, the moves in terms of summaries, and which summaries occur.
    pub fn rules(&mut self, allowed: &Term) -> Result<()> {
        let (Problem { legal, count, .. }, length) = (self.game, &self.game.hints.length.as_nat());
        let (t, folds, others) = (self.game.t.clone(), self.folds.clone(), self.game.y.len());
        let (y, here) = (self.game.y.clone(), position(&self.game.y, &[], "rest"));
        let fields = Vec::from_iter((1..=others).map(|k| verbatim(&format!("p.{k}"))));
        let list = format!("p.{}", others + 1);
        self.replay.text += &format!(
            "structure State where\n {}\ndef state{} (p : Position) : State := {}\n",
            binders(&self.game.state),
            binders(&self.game.summary.ranging),
            tuple(&[fields.clone(), self.game.summary.of_list(&list)].concat())
        );
        let splits = legal.with(Head::Iff, &count.equals(length).and(allowed));
        let splits = self.prove(
            "splits",
            "a state tells what is legal",
            &splits.for_all(&self.game.state, &[]),
        )?;
        let read = Vec::from_iter((0..others).map(|k| verbatim(&format!("xs.getD {k} 0"))));
        let body = format!(
            "{{ legal := Statement.Legal{t}, same := Statement.Same, move := Statement.Move{t}, misere := {misere}
    state := state{ranging}
    write := fun p => {write}
    read := fun xs => {read}
    length := fun count => count - {others} = {length}
    allowed := fun s => {of_state}
    faithful := fun _ => rfl
    legal_iff := fun {here} =>
      show Statement.Legal{t} {here} ↔ rest.length = {length} ∧ {of_position} from cast {folds} ({splits}{state})
    symmetric := by rintro _ _ ⟨h⟩; exact ⟨by simp only [state, Piles.fold_perm h], h{conses}⟩
    keeps := by intro _ _ move; cases move <;> rfl }}",
            misere = self.game.is_misere,
            ranging = self.ranging(),
            write = listing(&[&fields[..], &[verbatim(&list)]].concat()).expect("it has the list"),
            read = position(&read, &[], &format!("xs.drop {others}")),
            length = length.within(51),
            of_state = self.at(allowed, "s"),
            of_position = self.at(allowed, &self.state_of(&here)),
            state = arguments(&[y.clone(), self.game.summary.of_list("rest")].concat()),
            conses = " |>.cons _".repeat(others),
        );
        self.declare("def", "piles", "Piles Position State", &body);

        for (k, own) in self.game.cases.iter().enumerate() {
            let (p, rest) = (variables("p", own.touched), self.game.summary.of_list("rest"));
            let each = |terms: &[Term]| {
                Vec::from_iter(terms.iter().map(|own| own.substituted(&self.game.r, &rest)))
            };
            let vars = [&y[..], &p, &[Term::var("rest", Sort::List)], &own.vars].concat();
            let statement = format!(
                "∀{},{} Statement.Move{t} {} {}",
                binders(&vars),
                premises(&each(&own.conditions)),
                position(&y, &p, "rest"),
                position(&each(&own.coordinates), &each(&own.sizes), "rest")
            );
            let vars = arguments(&vars);
            let proof =
                format!("fun{vars} => cast {folds} (@Statement.Move.{}{t}{vars})", own.name);
            self.declare("theorem", &format!("move{k}"), &statement, &proof);
        }
        let (occurs, proof) = self.closure("summaries", &[], &Term::truth(true), "trivial")?;
        let statement = format!(
            "∀ rest : List Nat, {}",
            occurs.substituted(&self.game.r, &self.game.summary.of_list("rest"))
        );
        self.declare("theorem", "occurs", &statement, &format!("fun rest => {proof}"));
        self.occurs = occurs;
        Ok(())
    }

    /// Proves `∀ p q, Move p q → test`, of their states.
    pub fn every_move(&mut self, name: &str, meaning: &str, test: OfMove) -> Result<String> {
        let (mut proof, folds) =
            ("fun _ _ move => by\n  cases move".to_owned(), self.folds.clone());
        for (k, own) in self.game.cases.iter().enumerate() {
            let p = variables("p", own.touched);
            let formula = test(&self.game.before(own.touched), &self.game.after(own))
                .for_all(&own.vars, &own.conditions);
            let formula = formula.for_all(&p, &[]).for_all(
                &[&self.game.y[..], &self.game.r].concat(),
                std::slice::from_ref(&self.occurs),
            );
            let theorem = self.prove(&format!("{name}{k}"), meaning, &formula)?;
            let [y, p, u, rest] = [&self.game.y, &p, &own.vars, &self.game.summary.of_list("rest")]
                .map(|own| arguments(own));
            let conditions = (0..own.conditions.len()).map(|k| format!(" (cast {folds} h{k})"));
            proof += &format!(
                "{}\n  | @{}{y}{p} rest{u}{} =>\n    exact cast {folds} ({theorem}{y}{rest} (occurs{} rest){p}{u}{})",
                if k == 0 { " with" } else { "" },
                own.name,
                hypotheses("h", own.conditions.len()),
                self.members(),
                String::from_iter(conditions)
            );
        }
        let [before, after] = ["p", "q"].map(|position| self.fields(&self.state_of(position)));
        let statement =
            format!("∀ p q, Statement.Move{} p q → {}", self.game.t, test(&before, &after));
        Ok(self.declare("theorem", name, &statement, &proof))
    }

    /// Says that a move may meet a test, for all that summaries show.
    pub fn may_move(&self, test: OfMove) -> Term {
        Term::any(self.game.cases.iter().map(|own| {
            let formula = test(&self.game.before(own.touched), &self.game.after(own))
                .for_some(&own.vars, &own.conditions);
            let formula = formula.for_some(&variables("p", own.touched), &[]);
            formula.for_some(
                &[&self.game.y[..], &self.game.r].concat(),
                std::slice::from_ref(&self.occurs),
            )
        }))
    }

    /// Says that a state is the one at hand, as far as invariants speak of it.
    pub fn is_here(&self, state: &[Term]) -> Term {
        let pairs = self.game.state.iter().zip(state).take(self.game.y.len() + self.game.known);
        Term::all(pairs.map(|(own, other)| own.equals(other)))
    }
}
