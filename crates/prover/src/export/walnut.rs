//! Command files for Walnut.

use grundy_automata::{Automaton, Base, Binary, Numeration, Order};
use grundy_base::{Budget, Error, Int, Result};
use grundy_kernel::BINARY;

use super::Statement;
use super::arithmetic::{Comparison, Side, Sign};
use super::heading::{Heading, comment};
use super::names::Names;
use super::script::{self, Library, Notation, Text};
use super::{listing, walnut_file};

/// Walnut reads numbers as 32-bit integers. Larger ones than this are built by doubling.
const LARGEST: u32 = 1 << 30;
/// Stands for the numeration until a proof is whole. No name or comment has this character.
const SYSTEM: &str = "\0";

#[derive(Clone, Debug)]
pub struct WalnutFiles {
    /// For the folder `Command Files`.
    pub script: String,
    /// The names and texts of files for the folder `Automata Library`.
    pub automata: Vec<(String, String)>,
}

struct Walnut {
    numeration: Numeration,
    automata: Vec<(String, String)>,
    /// The numerations that the script has defined.
    defined: Vec<Base>,
    budget: Budget,
}

/// Commands to which Walnut answers `TRUE` once for each obligation that holds.
pub fn walnut(statements: &[Statement], heading: &Heading) -> Result<WalnutFiles> {
    let (automata, defined, budget) = Default::default();
    let mut notation = Walnut { numeration: BINARY, automata, defined, budget };
    let (body, obligations, _) = script::write(statements, &mut notation)?;
    let files =
        notation.automata.iter().map(|(name, _)| format!("Put {name} into `Automata Library`.\n"));
    let usage = format!(
        "Numbers. Variables range over the natural numbers, in the numeration that each command names.\n\
         A call gives its arguments in the alphabetical order of the parameters, as the comment on\n\
         each predicate lists them.\n\n\
         To check the proof, take a fresh copy of Walnut 7.1, put this file into `Command Files`, and\n\
         `load` it; its name must be letters, digits or underscores, followed by `.txt`.\n{}\
         Walnut must print the line TRUE {} times, once for each `eval`, and never FALSE. Count\n\
         them with `grep -cx TRUE`: Walnut goes on after an error, and it echoes these comments.",
        files.collect::<String>(),
        obligations.len(),
    );
    let script = heading.comment(statements, &usage) + &body;
    Ok(WalnutFiles { script, automata: notation.automata })
}

/// There is no subtraction in it: Walnut takes an atom with a negative difference to be false.
fn sum(side: &Side) -> Option<String> {
    let term = |(name, factor): &(String, Int)| match factor.is_one() {
        true => Some(name.clone()),
        false => Some(format!("{}*{name}", Walnut::number(factor)?)),
    };
    let constant =
        (side.terms.is_empty() || !side.constant.is_zero()).then(|| Walnut::number(&side.constant));
    Some(side.terms.iter().map(term).chain(constant).collect::<Option<Vec<_>>>()?.join(" + "))
}

/// The alternatives of a regular expression, each as its factors from the most significant end.
fn pattern(relation: &Binary) -> Vec<Vec<String>> {
    const ANY_A: &str = "([0,0]|[1,0])*";
    let word = |factors: &[&str]| factors.iter().map(|&factor| factor.to_owned()).collect();
    match *relation {
        Binary::And => vec![word(&["([0,0,0]|[0,1,0]|[1,0,0]|[1,1,1])*"])],
        Binary::Or => vec![word(&["([0,0,0]|[0,1,1]|[1,0,1]|[1,1,1])*"])],
        Binary::Xor => vec![word(&["([0,0,0]|[0,1,1]|[1,0,1]|[1,1,0])*"])],
        Binary::Power => vec![word(&["0*", "1", "0*"])],
        Binary::LowestBit => vec![word(&[ANY_A, "[1,1]", "[0,0]*"])],
        Binary::BitLength => {
            vec![word(&["[0,0]*", "[0,1]"]), word(&["[0,0]*", "[0,1]", "[1,0]", ANY_A])]
        }
        Binary::PlaceMod { modulus, residue } => {
            let [period, rest] = [modulus, residue].map(|count| "0".repeat(count as usize));
            vec![word(&["0*", "1", &format!("({period})*"), &rest])]
        }
        // The order of the digits does not matter, so it is one factor.
        Binary::PopcountMod { modulus, residue } => {
            let [period, rest] = [modulus, residue].map(|count| "10*".repeat(count as usize));
            vec![vec![format!("0*{rest}({period})*")]]
        }
    }
}

impl Notation for Walnut {
    const RESERVED: &str = "def eval exit false load macro ost quit reg true";
    const ALPHABETICAL: bool = true;

    fn begin(&mut self, statement: &Statement, library: &mut Library) -> Result<()> {
        if statement.numeration != self.numeration {
            library.known.clear();
        }
        (self.numeration, self.budget) = (statement.numeration, statement.budget.clone());
        match self.numeration.base {
            base @ Base::Ostrowski(a) if !self.defined.contains(&base) => {
                let name = base.walnut_name();
                let note = comment(&format!("{name} is {base}, for 1 / ({a} + 1 / ({a} + ...))."));
                library.helpers += &format!("\n{note}ost {name} [0 {a}] [{a}];\n");
                self.defined.push(base);
            }
            base @ Base::Chebyshev(_) => {
                return Err(Error::limit(format!("Walnut has no command that defines {base}"))
                    .hint("`grundy verify` checks the certificate itself"));
            }
            _ => {}
        }
        walnut_file::admit(self.numeration, super::outline::most_variables(statement))
    }

    fn finish(&self, text: String) -> String {
        text.replace(SYSTEM, &self.numeration.walnut_name())
    }

    /// In lower case, since `A`, `E` and `I` are quantifiers.
    fn variable(name: String) -> String {
        name
    }

    fn constant(truth: bool) -> Text {
        Text::loose(if truth { "1 = 1" } else { "1 = 2" })
    }

    fn not(formula: &Text) -> Text {
        Text::loose(format!("~{}", formula.operand()))
    }

    fn quantify(all: bool, variables: &[String], body: &Text) -> Text {
        Text::loose(format!(
            "{}{} ({})",
            if all { "A" } else { "E" },
            variables.join(","),
            body.bare
        ))
    }

    /// A repeated argument is passed as a copy, and a predicate without parameters has a dummy.
    fn call(name: &str, arguments: &[String], variables: &mut Names) -> Text {
        let (mut passed, mut copies, mut conjuncts) = (Vec::new(), Vec::new(), Vec::new());
        for argument in arguments {
            if passed.contains(argument) {
                let copy = variables.variable(argument);
                conjuncts.push(Text::loose(format!("{copy} = {argument}")));
                copies.push(copy.clone());
                passed.push(copy);
            } else {
                passed.push(argument.clone());
            }
        }
        conjuncts.push(Text::tight(format!(
            "${name}({})",
            if passed.is_empty() { "0".to_owned() } else { passed.join(",") }
        )));
        let call = Text::join("&", &conjuncts);
        if copies.is_empty() { call } else { Self::quantify(false, &copies, &call) }
    }

    fn mention(variable: &str) -> Option<Text> {
        Some(Text::loose(format!("{variable} = {variable}")))
    }

    fn define(name: &str, parameters: &[String], body: &Text) -> String {
        let body = if parameters.is_empty() {
            &Text::join("&", &[Text::loose("dummy = 0"), body.clone()])
        } else {
            body
        };
        format!("def {name} \"?{SYSTEM} {}\";\n", body.bare)
    }

    fn obligation(name: &str, sentence: &Text) -> String {
        format!("eval {name} \"?{SYSTEM} {}\";\n", sentence.bare)
    }

    fn number(number: &Int) -> Option<String> {
        (*number <= Int::from(LARGEST)).then(|| number.to_string())
    }

    fn atom(Comparison { left, sign, right }: &Comparison) -> Option<Text> {
        let sign = match sign {
            Sign::Equal => "=",
            Sign::Unequal => "!=",
            Sign::Less => "<",
            Sign::AtMost => "<=",
        };
        Some(Text::loose(format!("{} {sign} {}", sum(left)?, sum(right)?)))
    }

    fn less(a: &str, b: &str, _: &mut Library) -> Text {
        Text::loose(format!("{a} < {b}"))
    }

    fn plus(a: &str, b: &str, sum: &str, _: &mut Library) -> Text {
        Text::loose(format!("{a} + {b} = {sum}"))
    }

    fn digits(&self, name: &str, relation: &Binary, _: &mut Names) -> Result<String> {
        if self.numeration.base != Base::Radix(2) {
            return Err(Error::limit("binary digits, and sums of games, need base 2"));
        }
        let mut words = pattern(relation);
        if self.numeration.order == Order::LeastFirst {
            words.iter_mut().for_each(|factors| factors.reverse());
        }
        let words: Vec<Text> = words.iter().map(|factors| Text::loose(factors.concat())).collect();
        let tracks = vec![SYSTEM; relation.arity()].join(" ");
        Ok(format!("reg {name} {tracks} \"{}\";\n", Text::join("|", &words).bare.replace(' ', "")))
    }

    fn automaton(
        &mut self,
        name: &str,
        _: &[String],
        automaton: &Automaton,
        _: &mut Names,
    ) -> Result<String> {
        assert_eq!(automaton.numeration().base, self.numeration.base, "a statement has one base");
        let file = format!("{name}.txt");
        let note = comment(&format!("Walnut reads it from `Automata Library/{file}`."));
        self.automata.push((
            file,
            walnut_file::write(&listing::in_order(
                automaton,
                self.numeration.order,
                &self.budget,
            )?)?,
        ));
        Ok(note)
    }
}
