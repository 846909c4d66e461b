//! `Proof/Bridge.lean`: the game of the statement as the checker has games, and its moves as formulas.

use crate::print::{arguments, binders, listed, tuple};
use crate::statement::{Constructor, Game, positions};
use crate::term::{Head, Sort, Term};

/// What a formula says of the positions that a move leaves.
pub type OfParts<'a> = &'a dyn Fn(&[Vec<Term>]) -> Term;

pub fn variables(stem: &str, count: usize) -> Vec<Term> {
    (0..count).map(|k| Term::var(&format!("{stem}{k}"), Sort::Nat)).collect()
}

/// The coordinates of the position `p`, each with a space before it.
pub fn fields(p: &str, game: &Game) -> String {
    (1..=game.coordinates.len()).map(|k| format!(" {p}.{k}")).collect()
}

impl Game {
    /// Says that every move from the coordinates, as they are arranged, meets a test.
    pub fn every_move(&self, test: OfParts) -> Term {
        Term::all(self.moves.iter().map(|own| test(&own.parts).for_all(&own.vars, &own.conditions)))
    }

    /// Says that some move from some arrangement of the coordinates does.
    pub fn some_move(&self, test: OfParts) -> Term {
        Term::any(self.moves.iter().map(|own| {
            let formula = test(&own.parts).for_some(&own.vars, &own.conditions);
            Term::any(
                own.arrangements
                    .iter()
                    .map(|sources| formula.substituted(&self.coordinates, &self.arranged(sources))),
            )
        }))
    }

    /// Says that what holds of the coordinates holds after each swap.
    pub fn respects(&self, test: &dyn Fn(&[Term]) -> Term) -> Term {
        let swapped = |&[a, b]: &[usize; 2]| {
            let mut tuple = self.coordinates.clone();
            tuple.swap(a, b);
            test(&self.coordinates).with(Head::Implies, &test(&tuple))
        };
        Term::all(self.swaps.iter().map(swapped)).for_all(&self.coordinates, &[])
    }

    fn arranged(&self, sources: &[usize]) -> Vec<Term> {
        sources.iter().map(|&k| self.coordinates[k].clone()).collect()
    }

    /// The proof that an arrangement is the same position.
    fn same(&self, sources: &[usize]) -> String {
        // Sorting it back gives the swaps, the last one first.
        let (mut sources, mut swaps) = (sources.to_vec(), Vec::new());
        while let Some(k) = self.swaps.iter().position(|&[a, b]| sources[a] > sources[b]) {
            sources.swap(self.swaps[k][0], self.swaps[k][1]);
            swaps.push(k + 1);
        }
        let start = if self.swaps.is_empty() { "rfl" } else { "Statement.Same.refl" };
        swaps.iter().rfold(start.to_owned(), |proof, k| format!("(Statement.Same.swap{k} {proof})"))
    }
}

/// The proof of the `k`th of `count` conjuncts, from that of all.
pub fn conjunct(all: &str, k: usize, count: usize) -> String {
    format!("{all}{}{}", ".2".repeat(k), if k + 1 < count { ".1" } else { "" })
}

/// The names for the variables and the conditions of a constructor.
fn given(own: &Constructor) -> Vec<String> {
    own.vars
        .iter()
        .map(Term::to_string)
        .chain((0..own.conditions.len()).map(|k| format!("h{k}")))
        .collect()
}

pub fn text(game: &Game) -> String {
    let ranging = variables("t", game.parameters.len());
    let (parameters, t) = (binders(&ranging), arguments(&ranging));
    let same = if game.is_unordered() { "Statement.Same" } else { "Eq" };
    let moves = if game.splits {
        format!("Statement.Move{t}")
    } else {
        format!("Game.single (Statement.Move{t})")
    };
    let unfolded = if game.is_unordered() {
        "Iff.rfl"
    } else {
        "⟨fun h => ⟨_, rfl, h⟩, fun ⟨_, same, h⟩ => by cases same; exact h⟩"
    };
    let (follows, grundy) = if game.splits {
        let both = format!(
            "(Game.of_sums (G := game{t}) (option := Statement.IsOption{t}) (fun p qs => {unfolded}) rfl)"
        );
        (format!("{both}.1"), format!("{both}.2 g"))
    } else {
        let options = format!(
            "(Game.has_options (option := Statement.IsOption{t}) (fun p q => {unfolded}) : (game{t}).HasOptions _)"
        );
        (
            format!("{options}.follows"),
            format!("{options}.{} rfl g", if game.is_misere { "misere" } else { "normal" }),
        )
    };
    // Moves on any number of piles become formulas only by way of a summary, which each proof chooses.
    let formulas = match game.piles() {
        Some(_) => String::new(),
        None => formulas(&game.instance(&ranging, &variables("x", game.coordinates.len()))),
    };
    format!(
        "import Statement
import Checker

namespace Proof
open Checker Classical
open Statement (Position)

def game{parameters} : Game Position := ⟨Statement.Legal{t}, {same}, {moves}, {misere}⟩

theorem grundy_iff{parameters} (g : Position → Nat) : (game{t}).IsGrundy g ↔ Statement.IsGrundy{t} g :=
  {grundy}

theorem well_defined{parameters} (ends : WellFounded (game{t}).Follows) (some : ∃ g, (game{t}).IsGrundy g) :
    Statement.PlayEnds{t} ∧ Statement.HasOneGrundy{t} :=
  ⟨cast (congrArg WellFounded ({follows})) ends, some.choose, (grundy_iff{t} _).mp some.choose_spec,
    fun other h => Game.unique ends ((grundy_iff{t} other).mpr h) some.choose_spec⟩

{formulas}end Proof
",
        misere = game.is_misere,
    )
}

/// The theorems that lead from formulas to the moves.
fn formulas(game: &Game) -> String {
    let (parameters, t) = (binders(&game.parameters), arguments(&game.parameters));
    let (coordinates, here) = (binders(&game.coordinates), tuple(&game.coordinates));
    let f = |parts: &[Vec<Term>]| {
        Term::new(Head::Opaque(format!("f {}", positions(parts))), Vec::new())
    };
    let about = |tuple: &[Term]| {
        Term::new(Head::Opaque(format!("f {}", crate::print::tuple(tuple))), Vec::new())
    };

    let mut respects = "fun _ _ same own => same ▸ own".to_owned();
    if !game.swaps.is_empty() {
        respects =
            "by\n  intro p r same own\n  induction same with\n  | refl => exact own".to_owned();
        let all = format!("(h{})", " _".repeat(game.coordinates.len()));
        let count = game.swaps.len();
        respects.extend(
            (0..count).map(|k| {
                format!("\n  | swap{} _ ih => exact {} ih", k + 1, conjunct(&all, k, count))
            }),
        );
    }

    let (mut cases, mut ways) = (String::new(), Vec::new());
    for (k, own) in game.moves.iter().enumerate() {
        let given = given(own);
        let spaced: String = given.iter().map(|name| format!(" {name}")).collect();
        cases += &format!(
            "\n  | {}{spaced} => exact {}{spaced}",
            own.name,
            conjunct("h", k, game.moves.len())
        );
        let made = format!("Statement.Move.{}{spaced}", own.name);
        let made = if game.splits { made } else { format!("⟨_, rfl, {made}⟩") };
        let pattern = listed(given.iter().map(String::as_str).chain(["own"]));
        let pattern = if given.is_empty() { pattern } else { format!("⟨{pattern}⟩") };
        let way = |sources: &Vec<usize>| {
            format!(
                "fun {pattern} => ⟨{}, _, {}, {made}, own⟩",
                tuple(&game.arranged(sources)),
                game.same(sources)
            )
        };
        ways.push(either(own.arrangements.iter().map(way)));
    }
    let single = if game.splits { "intro qs move" } else { "rintro _ ⟨q, rfl, move⟩" };
    let cases = if cases.is_empty() { cases } else { format!(" with{cases}") };

    format!(
        "theorem respects{parameters} (f : Position → Prop) (h : {symmetric}) :
    (game{t}).Respects f := {respects}

theorem every_move{parameters}{coordinates} (f : List Position → Prop)
    (h : {every}) :
    ∀ qs, (game{t}).move {here} qs → f qs := by
  {single}
  cases move{cases}

theorem some_move{parameters}{coordinates} (f : List Position → Prop) :
    {some} →
    ∃ r qs, (game{t}).same {here} r ∧ (game{t}).move r qs ∧ f qs :=
  {ways}

",
        symmetric = game.respects(&about),
        every = game.every_move(&f),
        some = some_move_text(game).within(26),
        ways = either(ways),
    )
}

/// [`Game::some_move`] for an unknown `f`. Its text is made after the coordinates are arranged.
fn some_move_text(game: &Game) -> Term {
    fn spelt(term: &Term, dimension: usize) -> Term {
        match term.head() {
            Head::Opaque(_) => {
                let parts = Vec::from_iter(term.parts().chunks(dimension).map(<[Term]>::to_vec));
                Term::new(Head::Opaque(format!("f {}", positions(&parts))), Vec::new())
            }
            _ => term.map(|part| spelt(part, dimension)),
        }
    }
    spelt(
        &game.some_move(&|parts| Term::new(Head::Opaque(String::new()), parts.concat())),
        game.coordinates.len(),
    )
}

/// What follows from a disjunction, given what follows from each side.
fn either(ways: impl IntoIterator<Item = String>) -> String {
    let ways = Vec::from_iter(ways).into_iter().rev();
    ways.reduce(|rest, way| format!("either ({way})\n    ({rest})"))
        .unwrap_or_else(|| "False.elim".to_owned())
}
