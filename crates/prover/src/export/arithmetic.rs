//! Linear comparisons in terms of addition and order, and the helper predicates that they need.

use dashu_int::ops::Abs;
use grundy_automata::Binary;
use grundy_base::{Int, Result};

use super::names::Names;
use super::script::{Library, Notation, Script, Text, caption};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    Less,
    Plus,
    Times(Int),
    Number(Int),
    Digits(Binary),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Equal,
    Unequal,
    Less,
    AtMost,
}

/// A sum in which nothing is negative.
#[derive(Default)]
pub(super) struct Side {
    pub terms: Vec<(String, Int)>,
    pub constant: Int,
}

pub(super) struct Comparison {
    pub left: Side,
    pub sign: Sign,
    pub right: Side,
}

impl Comparison {
    /// Says that the terms add up to the constant, or to at most the constant; or the opposite.
    pub fn new(terms: Vec<(String, Int)>, equal: bool, constant: &Int, negated: bool) -> Self {
        let (mut left, mut right) = (Side::default(), Side::default());
        for (name, factor) in terms {
            let side = if factor > Int::ZERO { &mut left } else { &mut right };
            side.terms.push((name, factor.abs()));
        }
        let mut constant = constant.clone();
        if negated && !equal {
            (left, right, constant) = (right, left, -constant - 1);
        }
        let sign = match equal {
            true if negated => Sign::Unequal,
            true => Sign::Equal,
            false if constant < Int::ZERO => {
                constant += 1;
                Sign::Less
            }
            false => Sign::AtMost,
        };
        let side = if constant < Int::ZERO { &mut left } else { &mut right };
        side.constant = constant.abs();
        Self { left, sign, right }
    }
}

impl Side {
    /// The side as a variable or a number, if it is one.
    pub fn term<N: Notation>(&self) -> Option<String> {
        match &self.terms[..] {
            [] => N::number(&self.constant),
            [(name, factor)] if factor.is_one() && self.constant.is_zero() => Some(name.clone()),
            _ => None,
        }
    }
}

impl Library {
    /// The name of a helper. On its first use `define` turns the name into its definition.
    pub fn helper(
        &mut self,
        helper: Helper,
        hint: &str,
        define: impl FnOnce(&str) -> String,
    ) -> String {
        let name = self.known.entry(helper).or_insert_with(|| {
            let name = self.names.predicate(hint);
            self.helpers += &define(&name);
            name
        });
        name.clone()
    }
}

impl<N: Notation> Script<'_, N> {
    pub fn compare(&mut self, comparison: Comparison) -> Text {
        if let Some(atom) = N::atom(&comparison) {
            return atom;
        }
        let Comparison { left, sign, right } = comparison;
        let (mut conjuncts, mut bound) = (Vec::new(), Vec::new());
        let last = if matches!(sign, Sign::Equal | Sign::Unequal) {
            let (simple, other) =
                if left.term::<N>().is_some() { (left, right) } else { (right, left) };
            let total = self.operand(&simple, &mut conjuncts, &mut bound);
            self.sum(&other, &total)
        } else {
            let [a, b] = [left, right].map(|side| self.operand(&side, &mut conjuncts, &mut bound));
            let (a, b) = if sign == Sign::Less { (a, b) } else { (b, a) };
            Self::signed(N::less(&a, &b, self.library), sign == Sign::AtMost)
        };
        conjuncts.push(last);
        Self::close(&mut conjuncts, &bound);
        Self::signed(Text::join("&", &conjuncts), sign == Sign::Unequal)
    }

    /// A term for a sum: if need be a new variable, which joins `bound` and is defined in `conjuncts`.
    fn operand(
        &mut self,
        side: &Side,
        conjuncts: &mut Vec<Text>,
        bound: &mut Vec<String>,
    ) -> String {
        side.term::<N>().unwrap_or_else(|| {
            let total = N::variable(self.variables.variable("s"));
            conjuncts.push(self.sum(side, &total));
            bound.push(total.clone());
            total
        })
    }

    /// Says that a side equals `total`, by adding from left to right.
    fn sum(&mut self, side: &Side, total: &str) -> Text {
        if let Some(term) = side.term::<N>() {
            return Text::loose(format!("{total} = {term}"));
        }
        let terms =
            side.terms.iter().map(|term| Side { terms: vec![term.clone()], constant: Int::ZERO });
        let constant = (!side.constant.is_zero())
            .then(|| Side { terms: Vec::new(), constant: side.constant.clone() });
        let summands: Vec<Side> = terms.chain(constant).collect();
        if let [only] = &summands[..] {
            let (name, arguments) = match only.terms.first() {
                Some((var, factor)) => {
                    (self.doubling(factor, true), vec![var.clone(), total.to_owned()])
                }
                None => (self.doubling(&only.constant, false), vec![total.to_owned()]),
            };
            return N::call(&name, &arguments, &mut self.variables);
        }
        let (mut conjuncts, mut bound) = (Vec::new(), Vec::new());
        let mut so_far = self.operand(&summands[0], &mut conjuncts, &mut bound);
        for (index, summand) in summands.iter().enumerate().skip(1) {
            let next = self.operand(summand, &mut conjuncts, &mut bound);
            let sum = if index + 1 == summands.len() {
                total.to_owned()
            } else {
                N::variable(self.variables.variable("s"))
            };
            conjuncts.push(N::plus(&so_far, &next, &sum, self.library));
            Self::close(&mut conjuncts, &bound);
            (so_far, bound) = (sum.clone(), vec![sum]);
        }
        Text::join("&", &conjuncts)
    }

    /// The predicate `b = number * a` if `multiplies`, else `b = number`, for a number above 1.
    /// Each link of the chain doubles the one before it, or adds one to it.
    fn doubling(&mut self, number: &Int, multiplies: bool) -> String {
        let mut chain = vec![number.clone()];
        while let Some(last) = chain.last().filter(|last| **last > Int::from(2)) {
            chain.push(if last % 2 == 0 { last / 2 } else { last - 1 });
        }
        let [a, b, t] = ["a", "b", "t"].map(|name| N::variable(name.to_owned()));
        let (unit, leading) =
            if multiplies { (a.clone(), vec![a.clone()]) } else { ("1".to_owned(), Vec::new()) };
        let with = |last: &String| [&leading[..], std::slice::from_ref(last)].concat();
        let mut previous: Option<String> = None;
        for link in chain.into_iter().rev() {
            let body = match &previous {
                None => N::plus(&unit, &unit, &b, self.library),
                Some(name) => {
                    let step =
                        N::plus(&t, if &link % 2 == 0 { &t } else { &unit }, &b, self.library);
                    let before = N::call(name, &with(&t), &mut Names::default());
                    N::quantify(false, std::slice::from_ref(&t), &Text::join("&", &[before, step]))
                }
            };
            let (hint, meaning, helper) = match multiplies {
                true => {
                    (format!("times{link}"), format!("{b} = {link} * {a}"), Helper::Times(link))
                }
                false => (format!("is{link}"), format!("{b} = {link}"), Helper::Number(link)),
            };
            let define = |name: &str| {
                caption(name, &with(&b), &meaning) + &N::define(name, &with(&b), &body)
            };
            previous = Some(self.library.helper(helper, &hint, define));
        }
        previous.expect("the chain starts with the number")
    }

    pub fn digits(&mut self, relation: &Binary, arguments: &[String]) -> Result<Text> {
        if let Binary::PlaceMod { modulus, residue } | Binary::PopcountMod { modulus, residue } =
            relation
            && residue >= modulus
        {
            let same = arguments.iter().map(|name| Text::loose(format!("{name} = {name}")));
            return Ok(N::not(&Text::join("&", &same.collect::<Vec<_>>())));
        }
        let helper = Helper::Digits(relation.clone());
        if !self.library.known.contains_key(&helper) {
            let parameters = ["a", "b", "c"].map(|name| N::variable(name.to_owned()));
            let (hint, meaning) = describe(relation, &parameters);
            let name = self.library.names.predicate(&hint);
            let definition = self.notation.digits(&name, relation, &mut self.library.names)?;
            self.library.helpers +=
                &(caption(&name, &parameters[..relation.arity()], &meaning) + &definition);
            self.library.known.insert(helper.clone(), name);
        }
        Ok(N::call(&self.library.known[&helper], arguments, &mut self.variables))
    }
}

/// A name for the relation, and its meaning.
fn describe(relation: &Binary, [a, b, c]: &[String; 3]) -> (String, String) {
    let (name, meaning) = match relation {
        Binary::And => ("bit_and", format!("{c} is the bitwise and of {a} and {b}")),
        Binary::Or => ("bit_or", format!("{c} is the bitwise or of {a} and {b}")),
        Binary::Xor => ("xor", format!("{c} is the nim-sum of {a} and {b}")),
        Binary::Power => ("power", format!("{a} is a power of 2")),
        Binary::LowestBit => {
            ("lowest_bit", format!("{a} > 0, and {b} is the largest power of 2 that divides it"))
        }
        Binary::BitLength => ("next_power", format!("{b} is the least power of 2 above {a}")),
        Binary::PlaceMod { modulus, residue } => {
            return (
                format!("place_{residue}_mod_{modulus}"),
                format!("{a} = 2^k with k % {modulus} = {residue}"),
            );
        }
        Binary::PopcountMod { modulus, residue } => {
            return (
                format!("ones_{residue}_mod_{modulus}"),
                format!("the number of 1 bits of {a} is {residue} modulo {modulus}"),
            );
        }
    };
    (name.to_owned(), meaning)
}
