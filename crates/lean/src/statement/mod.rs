//! `Statement.lean`: the rules and the claims, and nothing of their proof.

mod game;
mod names;
mod piles;
mod signs;
mod translate;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use game::{Constructor, Game};
pub use piles::listing;
pub use signs::sum;
pub use translate::{Translator, uncovered};

use crate::print::{arguments, binders, comment, listed, tuple};
use crate::term::{Def, Function, Head, Sort, Term};

/// The members of the family that some theorems are about.
#[derive(Clone, PartialEq)]
pub struct Members {
    /// For each parameter of the game: itself if it ranges, and else its value.
    pub parameters: Vec<Term>,
    pub conditions: Vec<Term>,
}

pub struct StatedClaim {
    pub name: String,
    pub source: String,
    /// The order of the coordinates that it is read in.
    pub order: Vec<Term>,
    pub condition: Term,
}

/// All that is asserted of some members.
pub struct Assertions {
    pub members: Members,
    /// The name of the theorem that play ends and gives one Grundy function, if there is one.
    pub well_defined: Option<String>,
    pub claims: Vec<StatedClaim>,
}

impl Members {
    pub fn ranging(&self) -> Vec<Term> {
        self.parameters.iter().filter(|own| own.is_var()).cloned().collect()
    }

    /// Such as `∀ t : Nat, t ≥ 2 →`, on a line of its own.
    fn quantifier(&self) -> String {
        match self.ranging() {
            vars if vars.is_empty() => String::new(),
            vars => format!("  ∀{} : Nat,{}\n", arguments(&vars), premises(&self.conditions)),
        }
    }
}

/// Each with a space before it and an arrow after it.
pub fn premises(conditions: &[Term]) -> String {
    conditions.iter().map(|own| format!(" {} →", own.within(26))).collect()
}

/// `heading` is the user's text.
pub fn text(heading: &str, translator: &Translator, game: &Game, all: &[Assertions]) -> String {
    let mut text = comment("", heading);
    text += "\n-- This file is all that has to be read. Theorems.lean proves the propositions at its end.\n\n";
    text += "namespace Statement\nnoncomputable section\nopen Classical\n\n";
    let defs = Vec::from_iter(translator.defs.iter().map(|own| &own.1));
    text.extend(functions(translator, game, all).into_iter().map(explained));
    text += &format!("structure Position where\n {}\n\n", binders(&game.coordinates));

    // A `def` stands before the first thing that may use it.
    let in_rules = |def: &&Rc<Def>| {
        let rules = game
            .moves
            .iter()
            .flat_map(|own| own.conditions.iter().chain(own.parts.iter().flatten()));
        rules
            .chain([&game.legal.body])
            .any(|term| uses(term, &|head| matches!(head, Head::Call(own) if own == *def)))
    };
    let (early, late): (Vec<&Rc<Def>>, Vec<_>) = defs.iter().copied().partition(in_rules);
    text.extend(early.iter().map(|def| format!("abbrev {def}\n\n")));
    text += &rules(game);
    text += &values(game);
    text.extend(late.iter().map(|def| format!("abbrev {def}\n\n")));
    text += "/-! The propositions that are proved. -/\n\n";
    text.extend(all.iter().map(|own| assertions(game, own)));
    text + "end\nend Statement\n"
}

/// Whether a term, or a definition that it rests on, has such a head.
fn uses(term: &Term, test: &dyn Fn(&Head) -> bool) -> bool {
    term.contains(&|own| {
        test(own.head()) || matches!(own.head(), Head::Call(def) if uses(&def.body, test))
    })
}

/// The functions of the rule language that Lean lacks, and that the statement has to define.
pub fn functions(translator: &Translator, game: &Game, all: &[Assertions]) -> BTreeSet<Function> {
    let claims = all.iter().flat_map(|own| &own.claims).map(|claim| &claim.condition);
    let conditions = all.iter().flat_map(|own| &own.members.conditions);
    let moves =
        game.moves.iter().flat_map(|own| own.conditions.iter().chain(own.parts.iter().flatten()));
    let terms = translator
        .defs
        .iter()
        .map(|own| &own.1.body)
        .chain([&game.legal.body])
        .chain(moves)
        .chain(claims)
        .chain(conditions);
    let lacking = [Function::BitLength, Function::V2, Function::Popcount];
    let used = terms.flat_map(|term| {
        lacking.into_iter().filter(|&own| uses(term, &|head| *head == Head::Function(own)))
    });
    used.collect()
}

fn explained(function: Function) -> String {
    let meaning = match function {
        Function::BitLength => "The number of binary digits",
        Function::V2 => "The exponent of the largest power of 2 that divides `n`",
        _ => "The number of ones among the binary digits",
    };
    format!("/-- {meaning}. -/\n{}\n", definition(function))
}

pub fn definition(function: Function) -> String {
    let body = match function {
        Function::BitLength => "if n = 0 then 0 else n.log2 + 1",
        Function::V2 => "if n % 2 = 1 ∨ n = 0 then 0 else v2 (n / 2) + 1",
        _ => "if n = 0 then 0 else popcount (n / 2) + n % 2",
    };
    format!("def {} (n : Nat) : Nat := {body}\n", function.name())
}

/// Names for the statement's own variables, which no parameter or coordinate hides.
fn own_names<const N: usize>(game: &Game, wanted: [&str; N]) -> [String; N] {
    let taken = Vec::from_iter(game.parameters.iter().map(Term::to_string));
    let in_same = Vec::from_iter(game.coordinates.iter().map(Term::to_string));
    wanted.map(|name| {
        let is_free = |own: &String| {
            !taken.contains(own) && (!["p", "others"].contains(&name) || !in_same.contains(own))
        };
        (0..)
            .map(|primes| name.to_owned() + &"'".repeat(primes))
            .find(is_free)
            .expect("names do not run out")
    })
}

fn rules(game: &Game) -> String {
    let (parameters, given, here) =
        (binders(&game.parameters), arguments(&game.parameters), tuple(&game.coordinates));
    let implicit = |vars: &[Term]| binders(vars).replace('(', "{").replace(')', "}");
    let [p, q, r, qs, others] = own_names(game, ["p", "q", "r", "qs", "others"]);
    let numbers = &game.coordinates[..game.coordinates.len() - usize::from(game.piles().is_some())];
    let with = |piles: &[Term]| [numbers, piles].concat();
    let mut text = String::new();
    if game.is_unordered() {
        text += "/-- The arrangements of one position. -/\n";
    }
    if let Some(piles) = game.piles() {
        let both = [piles.clone(), Term::var(&others, Sort::List)];
        text += &format!(
            "inductive Same : Position → Position → Prop\n  | perm{} : List.Perm {piles} {others} → Same {here} {}\n\n",
            implicit(&with(&both)),
            tuple(&with(&both[1..]))
        );
    } else if game.is_unordered() {
        text += &format!(
            "inductive Same ({p} : Position) : Position → Prop\n  | refl : Same {p} {p}\n"
        );
        for (k, &[a, b]) in game.swaps.iter().enumerate() {
            let mut swapped = game.coordinates.clone();
            swapped.swap(a, b);
            text += &format!(
                "  | swap{}{} : Same {p} {here} → Same {p} {}\n",
                k + 1,
                implicit(numbers),
                tuple(&swapped)
            );
        }
        text += "\n";
    }
    text +=
        &format!("def Legal{parameters} : Position → Prop\n  | {here} => {}\n\n", game.legal.body);
    if game.splits {
        text += "/-- A move leaves some positions, which are then played side by side. -/\n";
    }
    let result = if game.splits { "List Position" } else { "Position" };
    text += &format!("inductive Move{parameters} : Position → {result} → Prop\n");
    for own in &game.moves {
        text.extend(own.source.iter().map(|source| comment("  ", source)));
        let (vars, conditions) = (binders(&own.vars), premises(&own.conditions));
        text += &format!(
            "  | {}{}{vars} :{conditions} Move{given} {} {}\n",
            own.name,
            implicit(&with(&own.piles)),
            tuple(&with(listing(&own.piles).as_slice())),
            game.result(&own.parts)
        );
    }
    let (to, legal) = match game.splits {
        true => (&qs, format!("∀ {q} ∈ {qs}, Legal{given} {q}")),
        false => (&q, format!("Legal{given} {q}")),
    };
    let moves = match game.is_unordered() {
        false => format!("Move{given} {p} {to}"),
        true => format!("∃ {r}, Same {p} {r} ∧ Move{given} {r} {to}"),
    };
    text + &format!(
        "\ndef IsOption{parameters} ({p} : Position) ({to} : {result}) : Prop :=\n  {moves} ∧ {legal}\n\n"
    )
}

fn values(game: &Game) -> String {
    let (parameters, given) = (binders(&game.parameters), arguments(&game.parameters));
    let [p, q, qs, v, other] = own_names(game, ["p", "q", "qs", "v", "other"]);
    let (follows, taken) = match game.splits {
        true => (
            format!("∃ {qs}, IsOption{given} {p} {qs} ∧ {q} ∈ {qs}"),
            format!("∃ {qs}, IsOption{given} {p} {qs} ∧ ({qs}.map grundy).foldr (· ^^^ ·) 0 = {v}"),
        ),
        false => (
            format!("IsOption{given} {p} {q}"),
            format!("∃ {q}, IsOption{given} {p} {q} ∧ grundy {q} = {v}"),
        ),
    };
    let (mut mex, mut misere) = (format!("IsMex (fun {v} => {taken}) (grundy {p})"), "");
    if game.is_misere {
        mex = format!(
            "\n    ((∀ {q}, ¬ {follows}) → grundy {p} = 1) ∧\n    ((∃ {q}, {follows}) → {mex})"
        );
        misere = " Under misère play it is 1 where there is none.";
    } else {
        mex.insert(0, ' ');
    }
    format!(
        "/-- `n` is the least number that is not taken. -/
def IsMex (taken : Nat → Prop) (n : Nat) : Prop := ¬ taken n ∧ ∀ k < n, taken k

/-- The value of a position is the mex of its options' values.{misere} -/
def IsGrundy{parameters} (grundy : Position → Nat) : Prop :=
  ∀ {p}, Legal{given} {p} →{mex}

def PlayEnds{parameters} : Prop := WellFounded fun {q} {p} => Legal{given} {p} ∧ {follows}

def HasOneGrundy{parameters} : Prop :=
  ∃ grundy, IsGrundy{given} grundy ∧ ∀ {other}, IsGrundy{given} {other} → ∀ {p}, Legal{given} {p} → {other} {p} = grundy {p}

"
    )
}

fn assertions(game: &Game, Assertions { members, well_defined, claims }: &Assertions) -> String {
    let (quantifier, given) = (members.quantifier(), arguments(&members.parameters));
    let mut text = String::new();
    if let Some(name) = well_defined {
        text += &format!(
            "def {name} : Prop :=\n{quantifier}  PlayEnds{given} ∧ HasOneGrundy{given}\n\n"
        );
    }
    for StatedClaim { name, source, order, condition } in claims {
        let fixed =
            game.parameters.iter().zip(&members.parameters).filter(|(_, value)| !value.is_var());
        let values: String =
            fixed.map(|(name, value)| format!("  let {name} : Nat := {value}\n")).collect();
        let (given, coordinates) = (arguments(&game.parameters), &game.coordinates);
        text += &comment("", source);
        text += &format!("def {name} : Prop :=\n{values}{quantifier}");
        if condition.asks() {
            text += &format!("  ∀ grundy, IsGrundy{given} grundy →\n");
        }
        text += &format!(
            "  ∀{}, Legal{given} {} →{}\n",
            game.piles()
                .map_or_else(|| arguments(coordinates) + " : Nat", |_| binders(coordinates)),
            tuple(coordinates),
            premises(order)
        );
        text += &format!("    {}\n\n", condition.within(25));
    }
    text
}

impl Game {
    /// What a move leaves, as `Move` has it.
    pub fn result(&self, parts: &[Vec<Term>]) -> String {
        if self.splits { positions(parts) } else { tuple(&parts[0]) }
    }
}

pub fn positions(parts: &[Vec<Term>]) -> String {
    format!("[{}]", listed(parts.iter().map(|part| tuple(part))))
}
