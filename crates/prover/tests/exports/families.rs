//! A small true statement and a false twin for each method that a version 3 certificate can hold.

use grundy_kernel::{Proof, Proved};
use grundy_language::{ClaimText, Family, Quantifier, RuleFile};
use grundy_prover::export::{Heading, Source, family_statements, statement};
use grundy_prover::{Verdict, prove, prove_family};
use grundy_tables::Settings;

use crate::cases::{Broken, Case, SOURCES, parse};

const MEX: &[&str] = &["changes_the_value", "smaller_values_are_reached"];

/// Rules with one claim, and an edit that makes the claim false.
pub struct Example {
    rules: &'static str,
    for_all: &'static str,
    is_its_method: fn(&Proved) -> bool,
    edit: [&'static str; 2],
    breaks: &'static [&'static str],
}

pub const PARAMETER: Example = Example {
    rules: "param t = 2\nposition x\nmove take: x -> u for t <= u < x\n\
            claim value: grundy == max(x - t, 0)",
    for_all: "t >= 0",
    is_its_method: |own| matches!(own.proof(), Proof::Solved(_)),
    edit: ["u < x\n", "u < x if t != 5000000\n"],
    breaks: MEX,
};

pub const DIVIDED: Example = Example {
    rules: "param k = 2\nposition x\nmove take: x -> x - s for 1 <= s < k\n\
            claim value: grundy == x % k",
    for_all: "k >= 1",
    is_its_method: |own| !own.file().divisors().is_empty(),
    edit: ["1 <= s < k", "2 <= s < k"],
    breaks: MEX,
};

/// The values are divided too, and a move has two carries.
pub const RYUO: Example = Example {
    rules: "param m = 3\nposition x, y\nunordered x, y\nmove rook: x -> u for u < x\n\
            move king: x, y -> x - s, y - t for 1 <= s < m, 1 <= t < m - s\n\
            claim value: grundy == (x + y) % m + m * (x // m xor y // m)",
    for_all: "m >= 1",
    is_its_method: |own| !own.file().divisors().is_empty(),
    edit: ["1 <= t < m - s", "1 <= t <= m - s"],
    breaks: &["king_changes_the_value"],
};

pub const PART: Example = Example {
    rules: "param t = 2\nposition w, x, y, z\nunordered w, x, y, z\nmove take: w -> u for u < w\n\
            move merge: w, x -> w + x, 0 if w >= t and x >= t\n\
            claim equal_pairs: w == x and y == z implies P",
    for_all: "t >= 1",
    is_its_method: |own| matches!(own.proof(), Proof::Part { .. }),
    edit: ["u < w", "1 <= u < w"],
    breaks: &["is_answered"],
};

pub const INDUCTION: Example = Example {
    rules: "param a = 2\nparam b = 3\nposition x\nmove x -> x - a\nmove x -> x - b\n\
            claim period: P iff P(x + a + b)",
    for_all: "a >= 1 and b >= 1",
    is_its_method: |own| matches!(own.proof(), Proof::Induction { .. }),
    edit: ["x + a + b", "x + a + a"],
    breaks: &["claim_period"],
};

pub const SUMMARY: Example = Example {
    rules: "param n = 3\nposition pile[n]\nunordered pile\nmove take: pile[0] -> u for u < pile[0]\n\
            claim bouton: grundy == nimsum(pile)",
    for_all: "n >= 1",
    is_its_method: |own| matches!(own.proof(), Proof::Summary(_)),
    edit: ["u < pile[0]", "u < pile[0] if n < 50"],
    breaks: &["useless", "smaller_values_are_reached"],
};

pub const MEMBERS: Example = Example {
    rules: "param k = 1\nposition x\nmove take: x -> x - s for 1 <= s <= 3 ** k\n\
            claim value: grundy == x % (3 ** k + 1)",
    for_all: "k <= 1",
    is_its_method: |own| matches!(own.proof(), Proof::Members(_)),
    edit: ["s <= 3 ** k", "s <= 2 ** k"],
    breaks: &["p2_smaller_values_are_reached"],
};

impl Example {
    fn family(&self, file: &RuleFile) -> (Family, [ClaimText; 1]) {
        let quantifier = Quantifier::parse(file, "for all", &[self.for_all]).unwrap();
        let claim = ClaimText { name: file.rules().claims[0].name.clone(), text: None };
        (Family::new(file, &quantifier).unwrap(), [claim])
    }

    /// The true statement and its false twin, from either source.
    pub fn cases(&self) -> Vec<Case> {
        let settings = &Settings::default();
        let (family, claims) = self.family(&parse(self.rules, ""));
        let verdict = prove_family(&family, &claims, settings).unwrap().remove(0).verdict;
        let Verdict::Proved(proved) = verdict else { panic!("{verdict:?}") };
        assert!((self.is_its_method)(&proved), "{:?}", proved.proof());

        let case = |rules: &str, source, broken| {
            let (family, claims) = self.family(&parse(rules, ""));
            let (divisors, proof) = (proved.file().divisors(), proved.proof());
            let statements =
                family_statements(&family, divisors, &claims, proof, source, settings).unwrap();
            let label = format!("{rules} by {source:?}");
            Case { label, statements, heading: Heading::default(), broken }
        };
        let twin = self.rules.replace(self.edit[0], self.edit[1]);
        let both = |source| {
            let truth = case(self.rules, source, Broken::Exactly(Vec::new()));
            [truth, case(&twin, source, Broken::Among(self.breaks))]
        };
        SOURCES.into_iter().flat_map(both).collect()
    }
}

/// A part that is the premise of the claim, and one that is larger.
pub fn parts() -> [Case; 2] {
    let chomp = crate::cases::rules("chomp");
    let claims = [
        (PART.rules, "w == x and y == z implies P"),
        (&chomp, "row[2] == 2 implies (P iff row[0] == row[1] + 2)"),
    ];
    claims.map(|(rules, text)| {
        let (file, settings) = (parse(rules, ""), &Settings::default());
        let claim = ClaimText { name: "own".to_owned(), text: Some(text.to_owned()) };
        let claims = [file.state(&claim).unwrap()];
        let verdict = prove(&file, &claims, settings).unwrap().verdicts.remove(0);
        let Verdict::Proved(proved) = verdict else { panic!("{verdict:?}") };
        assert!(matches!(proved.proof(), Proof::Part { .. }));
        let statement = statement(&file, &claims, proved.proof(), Source::Claims, settings);
        Case {
            label: text.to_owned(),
            statements: vec![statement.unwrap()],
            heading: Heading::default(),
            broken: Broken::Exactly(Vec::new()),
        }
    })
}
