//! Terms as text of the rule language.

use grundy_language::RuleFile;

use crate::slope::{PHI, Slope};
use crate::term::{Family, Node, Op, Term, Unary, chain};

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

#[derive(Clone)]
pub struct Printer {
    coordinates: Vec<String>,
    /// The names that the file declares, which hide built-in functions.
    taken: Vec<String>,
    element: String,
    index: String,
    second_index: String,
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
        let [element, index, second_index] =
            [["p", "q", "h"], ["i", "k", "r"], ["j", "l", "s"]].map(fresh);
        Self { coordinates, taken, element, index, second_index }
    }

    /// `None` if the term needs a function whose name the file has taken.
    pub fn text(&self, term: &Node) -> Option<String> {
        self.operand(term, IF, &self.coordinates)
    }

    pub fn length(&self, term: &Node) -> usize {
        self.text(term).map_or(UNPRINTABLE, |text| text.len())
    }

    /// The first of the shortest terms.
    pub fn shortest(&self, terms: impl IntoIterator<Item = Term>) -> Option<Term> {
        terms.into_iter().min_by_key(|term| self.length(term))
    }

    /// A loop gives the coordinates other `names`.
    fn operand(&self, term: &Node, least: u8, names: &[String]) -> Option<String> {
        let (text, binds) = self.bare(term, names)?;
        Some(if binds < least { format!("({text})") } else { text })
    }

    fn call(&self, function: &str, arguments: &str) -> Option<(String, u8)> {
        let is_free = !self.taken.iter().any(|name| name == function);
        is_free.then(|| (format!("{function}({arguments})"), ATOM))
    }

    fn bare(&self, term: &Node, names: &[String]) -> Option<(String, u8)> {
        let show = |term: &Node, least: u8| self.operand(term, least, names);
        let (p, i) = (&self.element, &self.index);
        Some(match term {
            Node::Constant(value) => (value.to_string(), if *value < 0 { PRODUCT } else { ATOM }),
            Node::Coordinate(index) => (names[*index].clone(), ATOM),
            Node::Element => (p.clone(), ATOM),
            Node::Unary(Unary::TwoToThe, a) => (format!("2 ** {}", show(a, ATOM)?), POWER),
            Node::Unary(Unary::Abs, a) => self.call("abs", &show(a, IF)?)?,
            Node::Unary(Unary::V2, a) => self.call("v2", &show(a, IF)?)?,
            Node::Unary(Unary::BitLength, a) => self.call("bit_length", &show(a, IF)?)?,
            Node::Unary(Unary::Popcount, a) => self.call("popcount", &show(a, IF)?)?,
            Node::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let items = [a, b].into_iter().flat_map(|side| chain(*op, side));
                let items = items.map(|item| show(&item, OR));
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
                    let items = [a, b].into_iter().flat_map(|side| chain(*op, side));
                    let items = items.map(|item| show(&item, left));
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
            Node::Count(family, size, body) => {
                self.call("count", &self.counted(family, *size, body)?)?
            }
            Node::Floor(slope, a) => {
                self.call("floor", &format!("{} * {}", show(a, POWER)?, self.slope(*slope)?))?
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
                let (array, length) = (self.list(family), family.members.len());
                let mut names = names.to_vec();
                for (step, &member) in family.members.iter().enumerate() {
                    names[member] = match step {
                        0 => format!("{array}[{i}]"),
                        _ => format!("{array}[({i} + {step}) % {length}]"),
                    };
                }
                self.call(
                    "any",
                    &format!("{} for {i} < {length}", self.operand(body, OR, &names)?),
                )?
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

    /// The loop of a [`Node::Count`], or for coordinates with names of their own, each condition.
    fn counted(&self, family: &Family, size: usize, body: &Node) -> Option<String> {
        let (p, i, j) = (&self.element, &self.index, &self.second_index);
        let (first, binders) = match &family.array {
            _ if size == 1 => (vec![p.clone()], format!("{p} in {}", self.list(family))),
            Some(array) => (
                vec![format!("{array}[{i}]"), format!("{array}[{j}]")],
                format!("{i} < {}, {i} < {j} < {0}", family.members.len()),
            ),
            None => {
                let each = family.subsets_in_front(size, &self.coordinates);
                let each = each.iter().map(|names| self.operand(body, OR, names));
                return Some(each.collect::<Option<Vec<_>>>()?.join(", "));
            }
        };
        let mut names = self.coordinates.clone();
        family.members.iter().zip(first).for_each(|(&member, name)| names[member] = name);
        Some(format!("{} for {binders}", self.operand(body, OR, &names)?))
    }

    /// The factor that follows `n *` in `floor`.
    fn slope(&self, slope: Slope) -> Option<String> {
        if slope == PHI && !self.taken.iter().any(|name| name == "phi") {
            return Some("phi".to_owned());
        }
        let Slope { whole, factor, root, over } = slope;
        let root = self.call("sqrt", &root.to_string())?.0;
        let root = if factor.abs() == 1 { root } else { format!("{} * {root}", factor.abs()) };
        let sum = match whole {
            _ if factor < 0 => format!("({whole} - {root})"),
            ..0 => format!("({root} - {})", -whole),
            0 => root,
            _ => format!("({whole} + {root})"),
        };
        Some(if over == 1 { sum } else { format!("{sum} / {over}") })
    }

    fn items(&self, family: &Family) -> String {
        let names = || Vec::from_iter(family.members.iter().map(|&m| &*self.coordinates[m]));
        family.array.clone().unwrap_or_else(|| names().join(", "))
    }

    fn list(&self, family: &Family) -> String {
        family.array.clone().unwrap_or_else(|| format!("[{}]", self.items(family)))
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
