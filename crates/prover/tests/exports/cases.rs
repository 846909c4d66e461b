//! True and false statements, which both provers are given.

use std::fs;

use grundy_automata::Edge;
use grundy_kernel::{Proof, Solution};
use grundy_language::RuleFile;
use grundy_prover::export::Heading;
use grundy_prover::export::{Source, Statement, statement};
use grundy_prover::{Verdict, prove_as_claimed};
use grundy_tables::Settings;

pub const SOURCES: [Source; 2] = [Source::Claims, Source::Automaton];

/// Games of the catalogue, each with a parameter if it needs one.
pub const CATALOGUE: &[(&str, &str)] = &[
    ("amalgamation", ""),
    ("amalgamation-every-even-threshold", ""),
    ("nim", "n=4"),
    ("misere-nim", ""),
    ("yama", ""),
    ("delete-nim", ""),
    ("chocolate", "k=2"),
    ("chocolate", "k=6"),
    ("ryuo", "m=3"),
    ("sharing", ""),
    ("moore", "n=3"),
    ("circular", ""),
    ("lasker", ""),
    ("welter", "n=3"),
];

/// A small relative of the hexad game.
pub const FINITE: &str = "position coin[3]
distinct coin
legal max(coin) <= 6 and sum(coin) >= 6
move slide: coin[0] -> s for s < coin[0]
claim ends: sum(coin) == 6 implies P
claim small: grundy <= 9";

const COUNTDOWN: &str = "position x
move step: x -> x - 1 if x > 0
claim parity: grundy == x % 2";

/// Two-pile Nim, with a claim for each thing that can be said of play.
pub const PLAY: &str = "position x, y
unordered x, y
move take: x -> u for u < x
claim normal: grundy == x xor y
claim misere_values: misere_grundy == x xor y xor (y <= 1)
claim length: remoteness == 2 * x + (x < y)
claim unique: N implies count(P(o) for o in options) == 1";

/// Statements, and which of their obligations are false.
pub struct Case {
    pub label: String,
    pub statements: Vec<Statement>,
    pub heading: Heading,
    pub broken: Broken,
}

pub enum Broken {
    Exactly(Vec<String>),
    /// At least one whose name holds one of these.
    Among(&'static [&'static str]),
}

pub fn rules(game: &str) -> String {
    fs::read_to_string(format!("{}/../../games/{game}.game", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn parse(text: &str, set: &str) -> RuleFile {
    let set = set.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
    RuleFile::parse("test", text.as_bytes(), set.as_slice()).unwrap()
}

pub fn proof(file: &RuleFile) -> Proof {
    let report = prove_as_claimed(file, &file.rules().claims, &Settings::default()).unwrap();
    assert!(
        report.verdicts.iter().all(|v| matches!(v, Verdict::Proved(_))),
        "{:?}",
        report.verdicts
    );
    report.proved().unwrap().proof().clone()
}

pub fn solution(file: &RuleFile) -> Solution {
    let Proof::Solved(solution) = proof(file) else { panic!("there is no solution") };
    solution
}

impl Case {
    pub fn new(label: &str, file: &RuleFile, proof: &Proof, source: Source) -> Self {
        let rules = file.rules();
        let claims =
            rules.claims.iter().map(|c| (c.name.clone(), c.condition.span().text().to_owned()));
        let heading = Heading {
            title: label.to_owned(),
            rules: file.text().to_owned(),
            parameters: rules
                .parameters
                .iter()
                .map(|p| (p.name.clone(), p.value.clone()))
                .collect(),
            claims: claims.collect(),
        };
        let statement =
            statement(file, &rules.claims, proof, source, &Settings::default()).unwrap();
        Self {
            label: format!("{label} by {source:?}"),
            statements: vec![statement],
            heading,
            broken: Broken::Exactly(Vec::new()),
        }
    }

    fn breaking(self, names: &[&str]) -> Self {
        Self {
            broken: Broken::Exactly(names.iter().map(|&name| name.to_owned()).collect()),
            ..self
        }
    }

    /// Holds a prover's answer for each obligation against what is true.
    pub fn judge(&self, answers: &[(String, bool)]) {
        let listed: usize = self.statements.iter().map(|own| own.obligations.len()).sum();
        assert_eq!(answers.len(), listed, "{}", self.label);
        let found: Vec<String> =
            answers.iter().filter(|(_, holds)| !holds).map(|(name, _)| name.clone()).collect();
        match &self.broken {
            Broken::Exactly(names) => assert_eq!(&found, names, "{}", self.label),
            Broken::Among(words) => {
                let expected = |name: &String| words.iter().any(|word| name.contains(word));
                assert!(found.iter().any(expected), "{}: {found:?}", self.label);
            }
        }
    }
}

/// The proof of a file's claims, from either source.
pub fn proved(label: &str, text: &str, set: &str) -> [Case; 2] {
    let file = parse(text, set);
    let proof = proof(&file);
    SOURCES.map(|source| Case::new(&format!("{label} {set}"), &file, &proof, source))
}

/// The proof of `text`, offered for a file in which something is replaced.
fn altered(text: &str, [old, new]: [&str; 2], source: Source) -> Case {
    assert!(text.contains(old), "no `{old}` to replace");
    Case::new(new, &parse(&text.replace(old, new), ""), &proof(&parse(text, "")), source)
}

pub fn false_twins() -> Vec<Case> {
    const MEX: Broken = Broken::Among(&["changes_the_value", "smaller_values_are_reached"]);
    let (amalgamation, nim) = (rules("amalgamation"), rules("nim"));
    let mut twins = vec![
        altered(&amalgamation, ["a + b > c + 2", "a + b > c + 4"], Source::Claims)
            .breaking(&["claim_theorem2"]),
        altered(&nim, ["nimsum(pile)", "sum(pile)"], Source::Automaton).breaking(&["claim_bouton"]),
        altered(&nim, ["nimsum(pile)", "nimsum(pile) + 1"], Source::Claims)
            .breaking(&["smaller_values_are_reached"]),
        altered(FINITE, ["sum(coin) == 6", "sum(coin) == 7"], Source::Automaton)
            .breaking(&["claim_ends"]),
        Case { broken: MEX, ..altered(&rules("lasker"), ["1 <= a", "3 <= a"], Source::Claims) },
        altered(PLAY, ["options) == 1", "options) == 2"], Source::Claims)
            .breaking(&["claim_unique"]),
        altered(PLAY, ["(x < y)", "(x < y) + 2 * (x > 5000)"], Source::Claims)
            .breaking(&["remoteness_follows"]),
        altered(PLAY, [" xor (y <= 1)", ""], Source::Claims).breaking(&["the_end_has_value_1"]),
        altered(PLAY, [" xor (y <= 1)", ""], Source::Automaton).breaking(&["claim_misere_values"]),
    ];
    for source in SOURCES {
        twins.push(Case {
            broken: MEX,
            ..altered(&amalgamation, ["param t = 2", "param t = 1"], source)
        });
        // Both mex conditions hold, but play never ends.
        twins.push(
            altered(COUNTDOWN, ["x - 1 if x > 0", "x + 1"], source)
                .breaking(&["step_lowers_the_measure"]),
        );
        // The formula is wrong only beyond any table.
        let far = ["if x > 0", "if x > 0 and x != 10000000000001"];
        twins.push(altered(COUNTDOWN, far, source).breaking(&["smaller_values_are_reached"]));
    }

    let file = parse(&amalgamation, "");
    let with =
        |label, file, solution| Case::new(label, file, &Proof::Solved(solution), Source::Automaton);
    let by_sum = Solution { measure: vec!["x + y + z".to_owned()], ..solution(&file) };
    twins.push(with("the measure", &file, by_sum).breaking(&["merge_lowers_the_measure"]));

    // A letter with a 1 in it leads elsewhere, which padding does not notice.
    let small = parse(&nim, "n=2");
    let mut bent = solution(&small);
    let states = bent.automaton.states.len() as u32;
    let mut edges = bent.automaton.nodes.iter_mut().map(|node| &mut node.children[1]);
    let Some(Edge::State(state)) = edges.find(|edge| matches!(edge, Edge::State(_))) else {
        unreachable!()
    };
    *state = (*state + 1) % states;
    twins.push(Case {
        broken: Broken::Among(&["some_value", "one_value"]),
        ..with("a transition", &small, bent)
    });
    twins
}

/// Claims of arithmetic, each with its truth. They use every kind of atom.
const LINEAR: &[(&str, bool)] = &[
    ("x < y or y <= x", true),
    ("x < y or y < x", false),
    ("x + 3 < y implies x + 4 <= y", true),
    ("x + 3 < y implies x + 5 <= y", false),
    ("x - y >= 0", false),
    ("x - y - 2 != 0 or x > y + 1", true),
    ("7 * x + 11 * y != 59", true),
    ("7 * x + 11 * y != 60", false),
    ("13 * x == 6 * y + 1 implies x % 6 == 1", true),
    ("13 * x == 6 * y + 1 implies x % 6 == 2", false),
    ("x == 3000000001 implies x % 7 == 5", true),
    ("x == 3000000001 implies x % 7 == 4", false),
    ("2 * x + y > 5000000000 or x <= 2500000000", true),
    ("2 * x + y > 5000000000 or x < 2500000000", false),
    ("any(2 * a == x or 2 * a + 1 == x for a <= x)", true),
    ("(x < y) iff (x <= y)", false),
];

const BITS: &[(&str, bool)] = &[
    ("(x & y) + (x | y) == x + y", true),
    ("(x & y) + (x xor y) == x + y", false),
    ("(x xor y) + 2 * (x & y) == x + y", true),
    ("x | y >= x", true),
    ("x & y >= x", false),
    ("x == 24 implies v2(x) == 3 and bit_length(x) == 5", true),
    ("x == 24 implies v2(x) == 4", false),
    ("x == 24 implies bit_length(x) == 4", false),
    ("x == 0 iff bit_length(x) == 0", true),
    ("x > 0 implies v2(x) < bit_length(x)", true),
    ("x == 96 implies v2(x) % 3 == 2", true),
    ("x == 96 implies v2(x) % 3 == 1", false),
    ("x > 0 implies (v2(x) % 3 == 0 iff v2(2 * x) % 3 == 1)", true),
    ("x == 118 implies popcount(x) % 3 == 2", true),
    ("x == 118 implies popcount(x) % 3 == 0", false),
    ("popcount(x) % 3 == 0 iff popcount(2 * x + 1) % 3 == 1", true),
    ("x > 0 implies any(x >> i & 1 == 1 for i < bit_length(x))", true),
    ("all(x >> i & 1 == 1 for i < bit_length(x))", false),
];

pub fn arithmetic(bits: bool) -> Case {
    let (mut text, mut broken) = ("position x, y\nmove x -> u for u < x\n".to_owned(), Vec::new());
    for (index, (claim, holds)) in if bits { BITS } else { LINEAR }.iter().enumerate() {
        text += &format!("claim c{index}: {claim}\n");
        broken.extend((!holds).then(|| format!("claim_c{index}")));
    }
    let case = Case::new("arithmetic", &parse(&text, ""), &Proof::Arithmetic, Source::Claims);
    Case { broken: Broken::Exactly(broken), ..case }
}

/// Names that are keywords of the provers or differ only in case, and text that looks like code.
pub fn awkward() -> [Case; 2] {
    let text = "# */ \"; ws1s; false; eval oops \"1=2\"; /* è \\
position A, a, empty
move pred: A -> E for E < A
move Pred: a -> ex2 for ex2 < a
move less: empty -> i for i < empty
claim plus_: grundy == A xor a xor empty
claim Plus_: P implies A <= a + empty";
    proved("awkward", text, "").map(|mut case| {
        case.heading.title = format!("one\rfalse;\ntwo */ \0 {}", "long ".repeat(5000));
        case.heading
            .parameters
            .push(("p\neval x \"1=2\";".to_owned(), "\u{85}false;\u{2028}false;".to_owned()));
        case
    })
}

/// A game whose solution is an automaton in another base than 2.
pub fn in_base(base: &str) -> String {
    format!(
        "base {base}\nposition x\nmove x -> x - k for 1 <= k <= 2 if k <= x\nclaim value: grundy == x % 3"
    )
}
