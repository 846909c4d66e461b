//! Terms as Lean reads them.

use std::fmt;

use grundy_language::{Compare, Fold};

use crate::term::{AutomatonName, Def, Function, Head, Sort, Term};

/// How tightly things bind, in Lean's own numbers.
const ATOM: u32 = 1024;
const APPLICATION: u32 = 1000;

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().0)
    }
}

impl fmt::Display for AutomatonName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a{}{}", self.number, ".not".repeat(self.negations))
    }
}

impl fmt::Display for Def {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grundy = if self.asks { " (grundy : Position → Nat)" } else { "" };
        let (parameters, sort) = (binders(&self.parameters), self.body.sort().name());
        write!(f, "{}{grundy}{parameters} : {sort} :=\n  {}", self.name, self.body)
    }
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Sort::Nat | Sort::Place | Sort::Divided => "Nat",
            Sort::Int => "Int",
            Sort::Prop => "Prop",
            Sort::List => "List Nat",
        }
    }
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Function::ToNat => "Int.toNat",
            Function::NatAbs => "Int.natAbs",
            Function::Min => "min",
            Function::Max => "max",
            Function::Gcd => "Int.gcd",
            Function::FloorDiv => "Int.fdiv",
            Function::FloorMod => "Int.fmod",
            Function::BitLength => "bitLength",
            Function::V2 => "v2",
            Function::Sqrt => "Nat.sqrt",
            Function::Popcount => "popcount",
        }
    }
}

impl Term {
    /// In parentheses, unless it binds at least so tightly.
    pub fn within(&self, least: u32) -> String {
        match self.text() {
            (text, level) if level >= least => text,
            (text, _) => format!("({text})"),
        }
    }

    /// As the argument of a function.
    pub fn argument(&self) -> String {
        self.within(ATOM)
    }

    fn text(&self) -> (String, u32) {
        let parts = self.parts();
        // Readers do not know how the bitwise operators rank, so only a chain of one goes bare.
        let bitwise = |sign| {
            let left = if parts[0].head() == self.head() { 0 } else { APPLICATION };
            (format!("{} {sign} {}", parts[0].within(left), parts[1].within(APPLICATION)), 55)
        };
        match self.head() {
            Head::Var(name, _) => (name.replace('·', "_"), ATOM),
            Head::Number(value) => (value.to_string(), ATOM),
            Head::Truth(value) => ((if *value { "True" } else { "False" }).to_owned(), ATOM),
            Head::Cast if parts[0].parts().is_empty() => (format!("({} : Int)", parts[0]), ATOM),
            Head::Cast => (format!("(({} : Nat) : Int)", parts[0]), ATOM),
            Head::Neg => (format!("-{}", parts[0].argument()), 65),
            Head::Add => self.infix("+", 65, [65, 66]),
            Head::Sub => self.infix("-", 65, [65, 66]),
            Head::Mul => self.infix("*", 70, [70, 71]),
            Head::Div | Head::Quotient => self.infix("/", 70, [70, 71]),
            Head::Mod | Head::Remainder => self.infix("%", 70, [70, 71]),
            Head::Pow => (format!("{} ^ {}", parts[0].argument(), parts[1].argument()), 75),
            Head::BitAnd => bitwise("&&&"),
            Head::BitOr => bitwise("|||"),
            Head::Xor => bitwise("^^^"),
            Head::Shl => bitwise("<<<"),
            Head::Shr => bitwise(">>>"),
            Head::Function(function) => applied(function.name(), parts),
            Head::If => {
                (format!("if {} then {} else {}", parts[0], parts[1].within(1), parts[2]), 0)
            }
            Head::Compare(op) => self.infix(sign(*op), 50, [51, 51]),
            Head::Not => (format!("¬ {}", parts[0].within(APPLICATION)), 40),
            Head::And => self.infix("∧", 35, [36, 35]),
            Head::Or => self.infix("∨", 30, [31, 30]),
            Head::Implies if parts[1].binds() => self.infix("→", 0, [26, 0]),
            Head::Implies => self.infix("→", 25, [26, 25]),
            Head::Iff => self.infix("↔", 20, [26, 26]),
            Head::Forall | Head::Exists => {
                let (mut vars, mut body) = (Vec::new(), self);
                while body.head() == self.head() {
                    vars.push(body.parts()[0].clone());
                    body = &body.parts()[1];
                }
                let sign = if *self.head() == Head::Forall { '∀' } else { '∃' };
                (format!("{sign}{} : Nat, {body}", arguments(&vars)), 0)
            }
            Head::Sum => {
                let [var, body, end] = [&parts[0], &parts[1], &parts[2]];
                (
                    format!(
                        "((List.range {}).map fun ({var} : Nat) => {body}).sum",
                        end.argument()
                    ),
                    ATOM,
                )
            }
            Head::Fold(fold) => self.of_piles(*fold),
            Head::Cons => self.infix("::", 67, [68, 67]),
            Head::Call(def) if def.asks => applied(&format!("{} grundy", def.name), parts),
            Head::Call(def) if parts.is_empty() => (def.name.clone(), ATOM),
            Head::Call(def) => applied(&def.name, parts),
            Head::Grundy => (format!("grundy {}", tuple(parts)), APPLICATION),
            Head::Opaque(text) => (text.clone(), APPLICATION),
            Head::Holds(automaton) => {
                (format!("N.Holds {automaton} [{}]", listed(parts)), APPLICATION)
            }
        }
    }

    fn of_piles(&self, fold: Fold) -> (String, u32) {
        let (var, mut list) = (&self.parts()[0], self.parts()[2].argument());
        let [condition, element] = [0, 1].map(|k| &self.parts()[1].parts()[k]);
        let conditions =
            Vec::from_iter(Some(condition.clone()).filter(|own| *own != Term::truth(true)));
        let (function, level) = match fold {
            Fold::All => {
                return (format!("∀ {var} ∈ {list}, {}", element.for_all(&[], &conditions)), 0);
            }
            Fold::Any => {
                return (format!("∃ {var} ∈ {list}, {}", element.for_some(&[], &conditions)), 0);
            }
            Fold::Len => ("length", ATOM),
            Fold::Sum => ("sum", ATOM),
            Fold::Nimsum => ("foldr (· ^^^ ·) 0", APPLICATION),
            Fold::Min => ("min?.getD 0", APPLICATION),
            Fold::Max => ("max?.getD 0", APPLICATION),
            Fold::Gcd => ("foldr Nat.gcd 0", APPLICATION),
        };
        if !conditions.is_empty() {
            list = format!("({list}.filter fun {var} : Nat => {condition})");
        }
        if element != var {
            list = format!("({list}.map fun {var} : Nat => {element})");
        }
        (format!("{list}.{function}"), level)
    }

    fn infix(&self, sign: &str, level: u32, least: [u32; 2]) -> (String, u32) {
        // A numeral takes its type from the other side.
        let is_numeral = |part: &Term| *part.head() == Head::Cast && part.as_constant().is_some();
        let side = |k: usize| match (&self.parts()[k], &self.parts()[1 - k]) {
            (own, other) if is_numeral(own) && !is_numeral(other) => own.parts()[0].to_string(),
            (own, _) => own.within(least[k]),
        };
        (format!("{} {sign} {}", side(0), side(1)), level)
    }
}

fn sign(op: Compare) -> &'static str {
    match op {
        Compare::Less => "<",
        Compare::LessEq => "≤",
        Compare::Greater => ">",
        Compare::GreaterEq => "≥",
        Compare::Equal => "=",
        Compare::NotEqual => "≠",
    }
}

fn applied(function: &str, parts: &[Term]) -> (String, u32) {
    (format!("{function}{}", arguments(parts)), APPLICATION)
}

/// Each with a space before it.
pub fn arguments(terms: &[Term]) -> String {
    terms.iter().map(|term| format!(" {}", term.argument())).collect()
}

pub fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

pub fn tuple(terms: &[Term]) -> String {
    format!("⟨{}⟩", listed(terms))
}

/// Such as ` (x y : Nat) (d : Int)`.
pub fn binders(vars: &[Term]) -> String {
    let alike = vars.chunk_by(|a, b| a.sort() == b.sort());
    alike
        .map(|vars| format!(" ({} : {})", arguments(vars).trim_start(), vars[0].sort().name()))
        .collect()
}

/// Any text as line comments, which nothing in it can end early.
pub fn comment(indent: &str, text: &str) -> String {
    let shown = |character: char| match character {
        '\t' => " ".to_owned(),
        ' '..='~' => character.to_string(),
        _ if character.is_alphanumeric() => character.to_string(),
        _ => character.escape_unicode().to_string(),
    };
    let line = |line: &str| format!("{indent}-- {}", line.chars().map(shown).collect::<String>());
    text.lines().map(|own| line(own).trim_end().to_owned() + "\n").collect()
}
