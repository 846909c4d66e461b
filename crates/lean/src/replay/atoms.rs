//! Comparisons. One lemma at a time rewrites each, until only linear inequalities and bitwise
//! operations on variables are left.

use grundy_automata::Base;
use grundy_base::{Error, Int, Result};
use grundy_language::Compare;

use super::{Check, Fact, Replay};
use crate::cost::Cost;
use crate::print::{arguments, listed};
use crate::statement::uncovered;
use crate::term::{Function, Head, Sort, Term};

/// No automaton for a larger factor or constant stays within the limits.
const LARGEST: i64 = 1 << 20;

/// A linear combination of the terms that are not linear themselves.
#[derive(Clone, Default)]
pub struct Combination {
    pub terms: Vec<(Term, Int)>,
    pub constant: Int,
}

fn is_linear_step(term: &Term) -> bool {
    match term.head() {
        Head::Number(_) | Head::Cast | Head::Neg | Head::Add => true,
        Head::Sub => term.sort() == Sort::Int,
        Head::Mul => term.parts().iter().any(|part| part.as_constant().is_some()),
        _ => false,
    }
}

/// Whether an automaton can read it.
pub(super) fn is_track(term: &Term) -> bool {
    match (term.head(), term.parts()) {
        (Head::Var(..), _) => !term.is_place(),
        (Head::Quotient | Head::Remainder, _) => true,
        (Head::Pow, [two, place]) => *two == Term::number(2) && place.is_place(),
        _ => false,
    }
}

impl Combination {
    /// The left side of a comparison less the right one.
    pub fn of(a: &Term, b: &Term) -> Self {
        let mut sum = Self::default();
        sum.add(a, &Int::ONE);
        sum.add(b, &Int::NEG_ONE);
        sum.terms.retain(|(_, factor)| !factor.is_zero());
        sum
    }

    /// As an `Int`.
    pub fn term(&self) -> Term {
        let number = |value: &Int| Term::number(value.clone()).as_int();
        let terms =
            self.terms.iter().map(|(own, factor)| number(factor).with(Head::Mul, &own.as_int()));
        terms.fold(number(&self.constant), |sum, own| sum.with(Head::Add, &own))
    }

    pub fn add(&mut self, term: &Term, factor: &Int) {
        match (term.head(), term.parts()) {
            _ if !is_linear_step(term) => match self.terms.iter_mut().find(|own| own.0 == *term) {
                Some(own) => own.1 += factor,
                None => self.terms.push((term.clone(), factor.clone())),
            },
            (Head::Number(value), _) => self.constant += factor * value,
            (Head::Neg, [a]) => self.add(a, &-factor),
            (Head::Sub, [a, b]) => [(a, factor), (b, &-factor)]
                .into_iter()
                .for_each(|(own, factor)| self.add(own, factor)),
            (Head::Mul, [times, own] | [own, times]) if let Some(times) = times.as_constant() => {
                self.add(own, &(factor * times))
            }
            (_, parts) => parts.iter().for_each(|part| self.add(part, factor)),
        }
    }
}

/// The terms that have to be rewritten for it to be linear.
pub fn obstacles(term: &Term) -> Vec<Term> {
    match is_linear_step(term) || matches!(term.head(), Head::Compare(_)) {
        true => term.parts().iter().flat_map(obstacles).collect(),
        false if term.is_var() || is_track(term) => Vec::new(),
        false => vec![term.clone()],
    }
}

/// With `new` for each use of `old` that is not under a condition or a quantifier, or inside a track.
pub fn replaced(term: &Term, old: &Term, new: &Term) -> Term {
    match term.head() {
        _ if term == old => new.clone(),
        Head::If | Head::Forall | Head::Exists | Head::Sum => term.clone(),
        Head::Quotient | Head::Remainder => term.clone(),
        _ => term.map(|part| replaced(part, old, new)),
    }
}

fn gives_place(term: &Term) -> bool {
    term.is_place() || matches!(term.head(), Head::Function(Function::BitLength | Function::V2))
}

/// Whether a variable is an exponent, or is compared with the place of a digit.
pub fn is_used_as_place(var: &Term, body: &Term) -> bool {
    body.contains(&|term| match (term.head(), term.parts()) {
        (Head::Pow | Head::Shl | Head::Shr, [_, exponent]) => {
            Combination::of(exponent, &Term::number(0)).terms.iter().any(|own| own.0 == *var)
        }
        (Head::Compare(_), [a, b]) => {
            let terms = Combination::of(a, b).terms;
            terms.iter().any(|own| own.0 == *var) && terms.iter().any(|own| gives_place(&own.0))
        }
        _ => false,
    })
}

pub fn beyond(what: &str, term: &Term) -> Error {
    uncovered(what).hint(format!("it occurs in the form `{term}`"))
}

impl Replay<'_> {
    /// A formula that has no connective at its top.
    pub(super) fn atom(&mut self, atom: &Term) -> Result<Fact> {
        if let Some(fact) = self.divided_atom(atom)? {
            return Ok(fact);
        }
        let awkward = atom.parts().iter().find(|part| !is_track(part));
        match (atom.head(), atom.parts()) {
            (Head::If, [test, a, b]) => Ok(self
                .decide(&test.and(a).or(&test.negated().and(b)))?
                .then("ite_rule fun h => h")),
            (Head::Holds(automaton), tracks) => match awkward {
                Some(part) => self.named(atom, part, Sort::Nat),
                None => Ok(Fact {
                    automaton: *automaton,
                    tracks: tracks.to_vec(),
                    proof: "Iff.rfl".to_owned(),
                }),
            },
            (Head::Call(def), given) => {
                match given.iter().zip(&def.parameters).find(|(own, _)| !own.is_var()) {
                    Some((part, parameter)) => self.named(
                        atom,
                        part,
                        if parameter.is_place() { Sort::Place } else { Sort::Nat },
                    ),
                    None => self.decide(&def.body_for(given)),
                }
            }
            (Head::Compare(Compare::NotEqual), [a, b]) => self.decide(&a.equals(b).negated()),
            (Head::Compare(op), [a, b]) => match &obstacles(atom)[..] {
                [] => self.linear(atom, *op, Combination::of(a, b)),
                [only] if *op == Compare::Equal && only == a && *only.head() != Head::If => {
                    Ok(self.decide(&b.equals(a))?.then("eq_comm"))
                }
                all @ [first, ..] => {
                    let branching = all.iter().find(|own| {
                        matches!(
                            own.head(),
                            Head::If | Head::Function(Function::Min | Function::Max)
                        )
                    });
                    // A long sum is taken term by term, so that it needs few tracks at once.
                    let partial =
                        [a, b].into_iter().flat_map(|side| [side].into_iter().chain(side.parts()));
                    let mut partial = partial.filter(|own| {
                        is_linear_step(own) && (2..all.len()).contains(&obstacles(own).len())
                    });
                    match (partial.next(), branching) {
                        (Some(sum), _) => self.named(atom, sum, sum.sort()),
                        (_, Some(choice)) => self.branched(atom, choice),
                        _ if *op == Compare::Equal && all.len() == 1 && first == b => {
                            self.equation(atom, a, b)
                        }
                        _ => self.named(
                            atom,
                            first,
                            if gives_place(first) { Sort::Place } else { first.sort() },
                        ),
                    }
                }
            },
            _ => Err(beyond("this condition", atom)),
        }
    }

    /// Gives a part of an atom a variable of its own. An integer gets two, and is their difference.
    pub(super) fn named(&mut self, atom: &Term, part: &Term, sort: Sort) -> Result<Fact> {
        let (vars, value, rule) = match sort {
            Sort::Int => {
                let vars = ["p", "n"].map(|name| Term::var(name, Sort::Nat));
                (vars.to_vec(), vars[0].as_int().with(Head::Sub, &vars[1].as_int()), "name_int")
            }
            _ => (vec![Term::var("t", sort)], Term::var("t", sort), "name_nat"),
        };
        let formula = replaced(atom, part, &value).for_some(&vars, &[value.equals(part)]);
        Ok(self.decide(&formula)?.then(&format!(
            "{rule} {} {}",
            motive(atom, part),
            part.argument()
        )))
    }

    /// Takes the two cases of an `if`, a `min` or a `max` apart.
    fn branched(&mut self, atom: &Term, choice: &Term) -> Result<Fact> {
        let (test, a, b) = match (choice.head(), choice.parts()) {
            (Head::Function(Function::Min), [a, b]) => (a.compare(Compare::LessEq, b), a, b),
            (Head::Function(Function::Max), [a, b]) => (a.compare(Compare::LessEq, b), b, a),
            (_, parts) => (parts[0].clone(), &parts[1], &parts[2]),
        };
        let formula = test
            .and(&replaced(atom, choice, a))
            .or(&test.negated().and(&replaced(atom, choice, b)));
        Ok(self.decide(&formula)?.then(&format!("ite_rule {}", motive(atom, choice))))
    }

    /// `known` is linear, and `term` is not.
    fn equation(&mut self, atom: &Term, known: &Term, term: &Term) -> Result<Fact> {
        let (zero, one, two) = (Term::number(0), Term::number(1), Term::number(2));
        let power = |exponent: &Term| two.with(Head::Pow, exponent);
        let (parts, is_int) = (term.parts(), term.sort() == Sort::Int);
        let divisor = parts.get(1).and_then(Term::as_constant).filter(|own| *own > Int::ZERO);
        let (t, ints) = (known.argument(), if is_int { "Int." } else { "" });
        let is_digit = |part: &Term| *part.head() == Head::Shr && part.parts()[1].is_place();
        let (formula, step) = match (term.head(), parts) {
            (Head::BitAnd, [a, b]) if *b == one => {
                (known.equals(&a.with(Head::Mod, &two)), "by rw [Nat.and_one_is_mod]".to_owned())
            }
            (Head::Mod, [a, b]) if *b == two && is_digit(a) => {
                let (x, i) = (&a.parts()[0], &a.parts()[1]);
                let digit = x.with(Head::BitAnd, &power(i)).equals(&zero).choose(&zero, &one);
                (known.equals(&digit), format!("eq_digit {t} {} {i}", x.argument()))
            }
            (Head::Mod, [a, b]) if *b == two && *a.head() == Head::Function(Function::Popcount) => {
                let (x, y) = (&a.parts()[0], Term::var("y", Sort::Nat));
                let code = x.equals(&y.with(Head::Xor, &y.with(Head::Div, &two)));
                let step = format!(
                    "eq_parity (popcount := popcount) (fun n => by rw [popcount]) {t} {}",
                    x.argument()
                );
                (known.equals(&y.with(Head::Mod, &two)).for_some(&[y], &[code]), step)
            }
            (Head::Mod, [i, _])
                if let (true, Some(Ok(period @ 2..=16))) =
                    (i.is_place(), divisor.as_ref().map(usize::try_from)) =>
            {
                let cycle = Term::number((1u32 << period) - 1);
                let case = |r: usize| {
                    known
                        .equals(&Term::number(r))
                        .and(&power(i).with(Head::Mod, &cycle).equals(&Term::number(1u32 << r)))
                };
                let laws = (0..period)
                    .map(|r| format!("have := place_mod {i} {period} {r} (by decide); "));
                (Term::any((0..period).map(case)), format!("by {}omega", String::from_iter(laws)))
            }
            (Head::Shr | Head::Shl, [a, b])
                if let Some(Ok(places @ 0..=20)) = b.as_constant().map(u32::try_from) =>
            {
                let (head, law) = if *term.head() == Head::Shr {
                    (Head::Div, "shiftRight_eq_div_pow")
                } else {
                    (Head::Mul, "shiftLeft_eq")
                };
                (
                    known.equals(&a.with(head, &Term::number(1u32 << places))),
                    format!("by rw [Nat.{law}]"),
                )
            }
            (Head::Shl, [a, b]) if *a == one => {
                (known.equals(&power(b)), "by rw [Nat.one_shiftLeft]".to_owned())
            }
            (Head::Function(Function::Sqrt), _) => return self.root(atom, known, term),
            (Head::Pow, [a, b]) if *a == two => return self.named(atom, b, Sort::Place),
            (Head::BitAnd | Head::BitOr | Head::Xor, [a, b]) => {
                return match [a, b, known].into_iter().find(|part| !is_track(part)) {
                    Some(part) if part == known => self.named(atom, term, Sort::Nat),
                    Some(part) => self.named(atom, part, Sort::Nat),
                    None => self.bitwise(term, vec![a.clone(), b.clone(), known.clone()]),
                };
            }
            (Head::Sub | Head::Div | Head::Mod | Head::Function(_), _)
                if let Some(part) = parts.iter().find(|own| !obstacles(own).is_empty()) =>
            {
                return self.named(
                    atom,
                    part,
                    if gives_place(part) { Sort::Place } else { part.sort() },
                );
            }
            (Head::Sub, [a, b]) => {
                let stopped = known.equals(&zero).and(&a.compare(Compare::Less, b));
                (known.with(Head::Add, b).equals(a).or(&stopped), "by omega".to_owned())
            }
            (Head::Div, [a, b]) if divisor.is_some() => {
                let whole = b.with(Head::Mul, known);
                let formula = whole
                    .compare(Compare::LessEq, a)
                    .and(&a.compare(Compare::Less, &whole.with(Head::Add, b)));
                (formula, "by omega".to_owned())
            }
            (Head::Mod, [a, b]) if divisor.is_some() => {
                let whole = b.with(Head::Mul, &a.with(Head::Div, b));
                (
                    known.with(Head::Add, &whole).equals(a),
                    format!(
                        "Checker.{ints}eq_mod{}",
                        arguments(&[known.clone(), a.clone(), b.clone()])
                    ),
                )
            }
            (Head::Function(own @ (Function::ToNat | Function::NatAbs)), [a]) => {
                let other = if *own == Function::ToNat {
                    known.equals(&zero)
                } else {
                    known.under(Head::Cast).equals(&a.under(Head::Neg))
                };
                (
                    known
                        .under(Head::Cast)
                        .equals(a)
                        .or(&a.compare(Compare::Less, &zero.as_int()).and(&other)),
                    "by omega".to_owned(),
                )
            }
            (Head::Function(Function::BitLength | Function::V2), _) if !known.is_place() => {
                return self.named(atom, term, Sort::Place);
            }
            (Head::Function(Function::BitLength), [x]) => {
                let reaches = known
                    .equals(&zero)
                    .or(&power(known).compare(Compare::LessEq, &two.with(Head::Mul, x)));
                (
                    x.compare(Compare::Less, &power(known)).and(&reaches),
                    format!("eq_bit_length {t} {}", x.argument()),
                )
            }
            (Head::Function(Function::V2), [x]) => {
                let clear = |mask: &Term| x.with(Head::BitAnd, mask).equals(&zero);
                let lowest =
                    clear(&power(known).with(Head::Sub, &one)).and(&clear(&power(known)).negated());
                let step = format!("eq_v2 (v2 := v2) (fun n => by rw [v2]) {t} {}", x.argument());
                (x.equals(&zero).and(&known.equals(&zero)).or(&lowest), step)
            }
            (Head::Mul, _) => return Err(beyond("a product of two numbers that vary", term)),
            (Head::Div | Head::Mod, _) => return self.division(known, term),
            (Head::Grundy, _) => {
                return Err(beyond("the value of a position that depends on a binder", term));
            }
            _ => return Err(beyond("this function", term)),
        };
        Ok(self.decide(&formula)?.then(&step))
    }

    fn bitwise(&mut self, term: &Term, tracks: Vec<Term>) -> Result<Fact> {
        if self.digits.base != Base::Radix(2) {
            return Err(beyond("binary digits in another numeration", term));
        }
        let (name, op): (_, fn(usize, usize) -> usize) = match term.head() {
            Head::BitAnd => ("and", |a, b| a & b),
            Head::BitOr => ("or", |a, b| a | b),
            _ => ("bne", |a, b| a ^ b),
        };
        let step = |&agrees: &bool, letter: usize| {
            agrees && op(letter >> 2, letter >> 1 & 1) == letter & 1
        };
        let automaton =
            self.declare(self.digits.build(3, true, step, |&agrees| agrees)?.automaton)?;
        let proof =
            format!("bitwise_rule (op := {name}) (by decide +kernel) rfl{}", arguments(&tracks));
        Ok(Fact { automaton, tracks, proof })
    }

    /// Compares a combination of tracks, or of places, with 0.
    fn linear(
        &mut self,
        atom: &Term,
        op: Compare,
        Combination { terms, constant }: Combination,
    ) -> Result<Fact> {
        let [a, b] = [&atom.parts()[0], &atom.parts()[1]];
        // Where every term pulls the same way, the constant may settle it.
        let far = |sign: i8| {
            let all = terms.iter().all(|own| own.1.signum() == sign.into());
            all.then(|| op.holds(&Int::from(sign), &Int::ZERO))
        };
        let at_zero = op.holds(&constant, &Int::ZERO);
        let is_order = !matches!(op, Compare::Equal | Compare::NotEqual);
        if terms.is_empty() || is_order && far(1).or(far(-1)) == Some(at_zero) {
            let step = format!("by rw [{at_zero}_iff] <;> omega");
            return Ok(self.decide(&Term::truth(at_zero))?.then(&step));
        }
        let (sign, strict) = match op {
            Compare::Less | Compare::LessEq => (1, op == Compare::Less),
            Compare::Greater | Compare::GreaterEq => (-1, op == Compare::Greater),
            _ => {
                return Ok(self
                    .decide(&a.compare(Compare::LessEq, b).and(&b.compare(Compare::LessEq, a)))?
                    .then("by omega"));
            }
        };
        let small = |value: &Int| {
            let value =
                i64::try_from(value).ok().filter(|value| (-LARGEST..=LARGEST).contains(value));
            value.map(|value| sign * value).ok_or_else(|| beyond("a constant above 2^20", atom))
        };
        let factors = terms.iter().map(|own| small(&own.1)).collect::<Result<Vec<_>>>()?;
        let (most, tracks) = (
            -small(&constant)? - i64::from(strict),
            Vec::from_iter(terms.into_iter().map(|own| own.0)),
        );
        if tracks.iter().any(Term::is_place) {
            return self.places(atom, &tracks, &factors, most);
        }
        let key = format!("[{}] ({most})", listed(&factors));
        if !self.checks.contains_key(&key) {
            let automaton = self.digits.linear(&factors, most)?;
            let negated = Vec::from_iter(factors.iter().map(|factor| -factor));
            let (below, above) = (
                self.digits.bounds(&automaton, &factors, true)?,
                self.digits.bounds(&automaton, &negated, false)?,
            );
            let steps = automaton.letters * automaton.states() * (4 + automaton.states() / 4);
            let (automaton, name) = (self.declare(automaton)?, format!("c{}", self.checks.len()));
            let text = format!(
                "theorem {name} : N.isLinear {automaton} {key} {below} {above} = true := by decide +kernel\n"
            );
            self.written.add_check(text, Cost::of_check(steps, 0))?;
            self.checks.insert(key.clone(), Check { name, automaton, kept: Vec::new() });
        }
        let Check { name, automaton, .. } = &self.checks[&key];
        let proof = format!("linear {name} [{}] rfl", listed(&tracks));
        let fact =
            Fact { automaton: *automaton, tracks, proof }.then("by simp only [dot] <;> omega");
        self.on_numbers_only(fact)
    }

    /// `i ≤ j + most` is said of `2 ^ i` and `2 ^ j`. Either place may be missing.
    fn places(&mut self, atom: &Term, tracks: &[Term], factors: &[i64], most: i64) -> Result<Fact> {
        let side = |sign| {
            tracks
                .iter()
                .zip(factors)
                .find(|(own, factor)| own.is_place() && **factor == sign)
                .map(|own| own.0)
        };
        let sides = [side(1), side(-1)];
        if sides.iter().flatten().count() < tracks.len() || most.abs() > 12 {
            return Err(beyond("this use of the place of a digit", atom));
        }
        let (shifts, zero) = ([(-most).max(0), most.max(0)], Term::number(0));
        let power = |k: usize| {
            let power =
                sides[k].map_or(Term::number(1), |place| Term::number(2).with(Head::Pow, place));
            Term::number(1 << shifts[k]).with(Head::Mul, &power)
        };
        let [i, j] = sides.map(|place| place.unwrap_or(&zero));
        let fact = self.decide(&power(0).compare(Compare::LessEq, &power(1)))?;
        Ok(fact.then(&format!("place_le {i} {j} {} {}", shifts[0], shifts[1])).then("by omega"))
    }
}

/// An atom as a function of one of its parts.
fn motive(atom: &Term, part: &Term) -> String {
    format!(
        "(fun t : {} => {})",
        part.sort().name(),
        replaced(atom, part, &Term::var("t", part.sort()))
    )
}
