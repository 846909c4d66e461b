//! Terms as text of the rule language.

use grundy_language::RuleFile;

use crate::term::{Family, Node, Op, Term, Unary};

// How tightly text binds.
const IF: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const COMPARISON: u8 = 3;
const BITS: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const POWER: u8 = 7;
const ATOM: u8 = 8;

/// The length of a term that has no text.
const UNPRINTABLE: usize = 1 << 20;

pub struct Printer {
    coordinates: Vec<String>,
    /// The names that the file declares, which hide built-in functions.
    taken: Vec<String>,
    element: String,
    index: String,
}

impl Printer {
    pub fn new(file: &RuleFile) -> Self {
        let coordinates = file.rules().coordinates.clone();
        let code = file.text().lines().filter_map(|line| line.split('#').next());
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let declares = |word: &str| ["def", "param"].iter().any(|k| word.eq_ignore_ascii_case(k));
        let declared = words.windows(2).filter(|pair| declares(pair[0])).map(|pair| pair[1]);
        let arrays = coordinates.iter().filter_map(|name| name.split('[').next());
        let taken: Vec<String> = declared.chain(arrays).map(String::from).collect();
        let fresh = |letters: [&str; 3]| {
            let numbered = (1..).map(|number| format!("{}{number}", letters[0]));
            let mut names = letters.into_iter().map(String::from).chain(numbered);
            names.find(|name| !taken.contains(name)).unwrap_or_default()
        };
        Self { element: fresh(["p", "q", "h"]), index: fresh(["i", "j", "r"]), coordinates, taken }
    }

    /// `None` if the term needs a function whose name the file has taken.
    pub fn text(&self, term: &Node) -> Option<String> {
        self.operand(term, IF, None)
    }

    pub fn length(&self, term: &Node) -> usize {
        self.text(term).map_or(UNPRINTABLE, |text| text.len())
    }

    /// The first of the shortest terms.
    pub fn shortest(&self, terms: impl IntoIterator<Item = Term>) -> Option<Term> {
        terms.into_iter().min_by_key(|term| self.length(term))
    }

    /// Inside a [`Node::Rotated`], `turned` is its array.
    fn operand(&self, term: &Node, least: u8, turned: Option<&Family>) -> Option<String> {
        let (text, binds) = self.bare(term, turned)?;
        Some(if binds < least { format!("({text})") } else { text })
    }

    fn call(&self, function: &str, arguments: &str) -> Option<(String, u8)> {
        let is_free = !self.taken.iter().any(|name| name == function);
        is_free.then(|| (format!("{function}({arguments})"), ATOM))
    }

    fn bare(&self, term: &Node, turned: Option<&Family>) -> Option<(String, u8)> {
        let show = |term: &Node, least: u8| self.operand(term, least, turned);
        let (p, i) = (&self.element, &self.index);
        Some(match term {
            Node::Constant(value) => (value.to_string(), if *value < 0 { PRODUCT } else { ATOM }),
            Node::Coordinate(index) => (self.coordinate(*index, turned), ATOM),
            Node::Element => (p.clone(), ATOM),
            Node::Unary(Unary::TwoToThe, a) => (format!("2 ** {}", show(a, ATOM)?), POWER),
            Node::Unary(Unary::Abs, a) => self.call("abs", &show(a, IF)?)?,
            Node::Unary(Unary::V2, a) => self.call("v2", &show(a, IF)?)?,
            Node::Unary(Unary::BitLength, a) => self.call("bit_length", &show(a, IF)?)?,
            Node::Unary(Unary::Popcount, a) => self.call("popcount", &show(a, IF)?)?,
            Node::Binary(op @ (Op::Min | Op::Max), ..) => {
                let items = chain(*op, term).into_iter().map(|item| show(item, OR));
                self.call(function(*op), &items.collect::<Option<Vec<_>>>()?.join(", "))?
            }
            Node::Binary(op, a, b) => {
                let (sign, binds) = sign(*op);
                // Few readers know how the bit operations rank, among themselves or against `+`.
                let (left, right) = match binds {
                    BITS => (PRODUCT, PRODUCT),
                    COMPARISON => (BITS, BITS),
                    _ => (binds, binds + 1),
                };
                if matches!(binds, OR | AND | BITS) || *op == Op::Add {
                    let items = chain(*op, term).into_iter().map(|item| show(item, left));
                    (items.collect::<Option<Vec<_>>>()?.join(&format!(" {sign} ")), binds)
                } else {
                    (format!("{} {sign} {}", show(a, left)?, show(b, right)?), binds)
                }
            }
            Node::Fold(op, family, body) if **body == Node::Element => {
                self.call(function(*op), &self.items(family))?
            }
            Node::Fold(op, family, body) => {
                let counts = *op == Op::Add && body.is_condition();
                let each = format!("{} for {p} in {}", show(body, OR)?, self.list(family));
                self.call(if counts { "count" } else { function(*op) }, &each)?
            }
            Node::Welter(family) => self.call("welter", &self.items(family))?,
            Node::Columns(family, modulus) => {
                let ones = self
                    .call("sum", &format!("{p} >> {i} & 1 for {p} in {}", self.list(family)))?
                    .0;
                let places = self.call("bit_length", &self.call("max", &self.items(family))?.0)?.0;
                self.call("all", &format!("{ones} % {modulus} == 0 for {i} < {places}"))?
            }
            Node::Rotated(family, body) => {
                let body = self.operand(body, OR, Some(family))?;
                self.call("any", &format!("{body} for {i} < {}", family.members.len()))?
            }
            Node::If(condition, a, b) => (
                format!("if {} then {} else {}", show(condition, OR)?, show(a, OR)?, show(b, IF)?),
                IF,
            ),
            Node::Index(list, a) => (format!("[{}][{}]", numbers(list), show(a, IF)?), ATOM),
            Node::In(a, set, inside) => {
                let sign = if *inside { "in" } else { "not in" };
                (format!("{} {sign} {{{}}}", show(a, BITS)?, numbers(set)), COMPARISON)
            }
        })
    }

    fn coordinate(&self, index: usize, turned: Option<&Family>) -> String {
        let i = &self.index;
        if let Some(Family { members, array: Some(array) }) = turned {
            match members.iter().position(|&member| member == index) {
                Some(0) => return format!("{array}[{i}]"),
                Some(step) => return format!("{array}[({i} + {step}) % {}]", members.len()),
                None => {}
            }
        }
        self.coordinates[index].clone()
    }

    fn items(&self, family: &Family) -> String {
        let names = || Vec::from_iter(family.members.iter().map(|&m| &*self.coordinates[m]));
        family.array.clone().unwrap_or_else(|| names().join(", "))
    }

    fn list(&self, family: &Family) -> String {
        family.array.clone().unwrap_or_else(|| format!("[{}]", self.items(family)))
    }
}

/// The operands of a run of one associative operation.
fn chain(op: Op, term: &Node) -> Vec<&Node> {
    match term {
        Node::Binary(inner, a, b) if *inner == op => [chain(op, a), chain(op, b)].concat(),
        _ => vec![term],
    }
}

fn numbers(list: &[i32]) -> String {
    Vec::from_iter(list.iter().map(i32::to_string)).join(", ")
}

fn function(op: Op) -> &'static str {
    match op {
        Op::Min => "min",
        Op::Max => "max",
        Op::Xor => "nimsum",
        _ => "sum",
    }
}

fn sign(op: Op) -> (&'static str, u8) {
    match op {
        Op::Add => ("+", SUM),
        Op::Sub => ("-", SUM),
        Op::Mul => ("*", PRODUCT),
        Op::Div => ("//", PRODUCT),
        Op::Mod => ("%", PRODUCT),
        Op::Xor => ("xor", BITS),
        Op::BitAnd => ("&", BITS),
        Op::BitOr => ("|", BITS),
        Op::Min | Op::Max => (function(op), ATOM),
        Op::Equal => ("==", COMPARISON),
        Op::NotEqual => ("!=", COMPARISON),
        Op::Less => ("<", COMPARISON),
        Op::AtMost => ("<=", COMPARISON),
        Op::Greater => (">", COMPARISON),
        Op::AtLeast => (">=", COMPARISON),
        Op::And => ("and", AND),
        Op::Or => ("or", OR),
    }
}
