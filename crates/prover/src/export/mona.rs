//! Scripts for MONA, in WS1S: a natural number is the set of the places of its 1 bits.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use grundy_automata::{Automaton, Base, Binary, Numeration, Order};
use grundy_base::{Budget, Error, Int, Remedy, Result};

use super::Statement;
use super::arithmetic::{Comparison, Helper};
use super::heading::{Heading, comment, section};
use super::names::Names;
use super::script::{self, Library, Notation, Text, caption};
use super::{listing, mona_run};

const WIDTH: usize = 100;
/// MONA's parser has a stack of 10,000 places, and each declaration keeps one.
const MAX_PREDICATES: usize = 9000;

const USAGE: &str = "\
Numbers. A natural number is the finite set of the places of its 1 bits: 0 is `empty`, and
5 is {0, 2}, which MONA also writes `pconst(5)`. So `all2` and `ex2` range over the natural
numbers, and `all1` and `ex1` over places.

To check the proof, run `mona -q FILE` (MONA 1.4). The first line of the answer is
    Formula is valid
exactly if all obligations hold. Otherwise MONA prints a counter-example, in which each
obligation that fails shows as `holds_NAME = false`.";

const LESS: &str = "ex1 i: i in B & i notin A & (all1 j: j > i => (j in A <=> j in B))";
const PLUS: &str = "ex2 Carry: 0 notin Carry & (all1 i: \
    (i + 1 in Carry <=> ((i in A & i in B) | (i in A & i in Carry) | (i in B & i in Carry))) & \
    (i in C <=> ((i in A <=> i in B) <=> i in Carry)))";

#[derive(Default)]
struct Mona(Budget);

/// A script that MONA finds valid exactly if all the obligations hold.
pub fn mona(statements: &[Statement], heading: &Heading) -> Result<String> {
    let (body, obligations, mut names) = script::write(statements, &mut Mona::default())?;
    check_size(body.lines().filter(|line| line.starts_with("pred ")).count())?;
    let mut text =
        heading.comment(statements, USAGE) + "\nws1s;\n" + &body + &section("The verdict");
    if obligations.is_empty() {
        return Ok(text + "\ntrue;\n");
    }
    let flags: Vec<String> =
        obligations.iter().map(|name| names.predicate(&format!("holds_{name}"))).collect();
    text += &format!(
        "\n{}",
        comment("Each flag is tied to its obligation, and then all of them are demanded.")
    );
    text += &wrap(&format!("var0 {};", flags.join(", ")));
    let ties: Vec<String> =
        flags.iter().zip(&obligations).map(|(flag, name)| format!("({flag} <=> {name})")).collect();
    text += &format!("( {}\n) =>\n", ties.join(" &\n  "));
    Ok(text + &wrap(&format!("({});", flags.join(" & "))))
}

pub(super) fn check_size(predicates: usize) -> Result<()> {
    if predicates <= MAX_PREDICATES {
        return Ok(());
    }
    let reason =
        format!("the script needs more than {MAX_PREDICATES} predicates, which MONA cannot read");
    Err(Error::limit(reason)
        .hint("`grundy verify` checks the certificate itself, and Walnut may have room for it")
        .remedy(Remedy::ExportToWalnut))
}

/// Breaks a line at spaces, and ends it.
pub(super) fn wrap(line: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in line.split(' ') {
        if column > 0 {
            let gap = if column + word.len() < WIDTH { " " } else { "\n    " };
            text += gap;
            column = if gap == " " { column + 1 } else { 4 };
        }
        text += word;
        column += word.len();
    }
    text + "\n"
}

fn parameters(count: usize) -> Vec<String> {
    ["A", "B", "C"][..count].iter().map(|&name| name.to_owned()).collect()
}

fn fixed(
    library: &mut Library,
    helper: Helper,
    [hint, meaning, body]: [&str; 3],
    arguments: &[&str],
) -> Text {
    let parameters = parameters(arguments.len());
    let define = |name: &str| {
        caption(name, &parameters, meaning) + &Mona::define(name, &parameters, &Text::loose(body))
    };
    Text::tight(format!("{}({})", library.helper(helper, hint, define), arguments.join(", ")))
}

impl Notation for Mona {
    const RESERVED: &str = "all0 all1 all2 allpos assert const defaultwhere1 defaultwhere2 empty end \
        ex0 ex1 ex2 execute export false guide i import in in_state_space include inter j k lastpos \
        let0 let1 let2 macro max min notin pconst pred prefix restrict root sometype sub succ tree \
        tree_root true type union universe var0 var1 var2 variant verify where ws1s ws2s";
    const ALPHABETICAL: bool = false;

    fn begin(&mut self, statement: &Statement, _: &mut Library) -> Result<()> {
        self.0 = statement.budget.clone();
        Ok(())
    }

    /// Sets have capitals, which keeps them apart from keywords and predicates.
    fn variable(mut name: String) -> String {
        name[..1].make_ascii_uppercase();
        name
    }

    fn constant(truth: bool) -> Text {
        Text::tight(truth.to_string())
    }

    fn not(formula: &Text) -> Text {
        Text::tight(format!("~{}", formula.operand()))
    }

    fn quantify(all: bool, variables: &[String], body: &Text) -> Text {
        Text::loose(format!(
            "{} {}: {}",
            if all { "all2" } else { "ex2" },
            variables.join(", "),
            body.bare
        ))
    }

    fn call(name: &str, arguments: &[String], _: &mut Names) -> Text {
        Text::tight(format!("{name}({})", arguments.join(", ")))
    }

    fn mention(_: &str) -> Option<Text> {
        None
    }

    fn define(name: &str, parameters: &[String], body: &Text) -> String {
        let kind = if parameters.is_empty() { "" } else { "var2 " };
        wrap(&format!("pred {name}({kind}{}) = {};", parameters.join(", "), body.bare))
    }

    fn obligation(name: &str, sentence: &Text) -> String {
        wrap(&format!("pred {name} = {};", sentence.bare))
    }

    fn number(number: &Int) -> Option<String> {
        let number = UBig::try_from(number.clone()).ok()?;
        Some(match number.bit_len() {
            0 => "empty".to_owned(),
            // `pconst` takes a machine integer.
            1..=30 => format!("pconst({number})"),
            length => {
                let places =
                    (0..length).filter(|&place| number.bit(place)).map(|place| place.to_string());
                format!("{{{}}}", places.collect::<Vec<_>>().join(", "))
            }
        })
    }

    fn atom(_: &Comparison) -> Option<Text> {
        None
    }

    fn less(a: &str, b: &str, library: &mut Library) -> Text {
        fixed(library, Helper::Less, ["less", "A < B", LESS], &[a, b])
    }

    fn plus(a: &str, b: &str, sum: &str, library: &mut Library) -> Text {
        fixed(library, Helper::Plus, ["plus", "A + B = C", PLUS], &[a, b, sum])
    }

    fn digits(&self, name: &str, relation: &Binary, names: &mut Names) -> Result<String> {
        let body = match relation {
            Binary::And => "all1 i: i in C <=> (i in A & i in B)",
            Binary::Or => "all1 i: i in C <=> (i in A | i in B)",
            Binary::Xor => "all1 i: i in C <=> ~(i in A <=> i in B)",
            Binary::Power => "ex1 i: A = {i}",
            Binary::LowestBit => "ex1 i: B = {i} & i in A & (all1 j: j in A => j >= i)",
            Binary::BitLength => {
                "ex1 i: B = {i} & (all1 j: j in A => j < i) & (all1 j: j + 1 = i => j in A)"
            }
            // `Marks` leads down from the place to the residue, in steps of the modulus.
            Binary::PlaceMod { modulus, residue } => &format!(
                "ex2 Marks: (ex1 i: A = {{i}} & i in Marks) & (all1 i: (i in Marks & i ~= {residue}) => \
                 (ex1 j: j in Marks & j + {modulus} = i & (all1 k: (j < k & k < i) => k notin Marks)))"
            ),
            Binary::PopcountMod { .. } => {
                let numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };
                let counter =
                    listing::build(numeration, &self.0, |context| context.binary(relation, &[0]))?;
                return mona_run::write(name, &parameters(1), &counter, names);
            }
        };
        Ok(Self::define(name, &parameters(relation.arity()), &Text::loose(body)))
    }

    fn automaton(
        &mut self,
        name: &str,
        parameters: &[String],
        automaton: &Automaton,
        names: &mut Names,
    ) -> Result<String> {
        let numeration = automaton.numeration();
        if !numeration.suits_mona() {
            let reason =
                format!("MONA reads only base 2, and the proof has an automaton in {numeration}");
            return Err(Error::limit(reason)
                .hint("Walnut reads other bases")
                .remedy(Remedy::ExportToWalnut));
        }
        mona_run::write(
            name,
            parameters,
            &listing::in_order(automaton, Order::LeastFirst, &self.0)?,
            names,
        )
    }
}
