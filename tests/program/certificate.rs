//! Reading and verifying certificates, sound and otherwise.

use grundy::{Certificate, ErrorKind, Game, Options, ProofStatus, RuleFile, StatedBy, Tool};
use serde_json::{Value, json};

use crate::support::{Run, command, finish, grundy};

// These files stay as they are: every later release has to accept them.
pub const SOLUTION: &str = include_str!("../certificates/v1-solution.json");
pub const OUTCOME: &str = include_str!("../certificates/v1-outcome.json");
pub const PLACE: &str = include_str!("../certificates/v1-place.json");
pub const EXHAUSTION: &str = include_str!("../certificates/v1-exhaustion.json");
pub const ARITHMETIC: &str = include_str!("../certificates/v1-arithmetic.json");
pub const UNCLAIMED: &str = include_str!("../certificates/v1-unclaimed.json");
pub const FAMILY: &str = include_str!("../certificates/v3-family.json");
pub const DIVIDED: &str = include_str!("../certificates/v3-divided.json");
pub const PART: &str = include_str!("../certificates/v3-part.json");
pub const INDUCTION: &str = include_str!("../certificates/v3-induction.json");
pub const SUMMARY: &str = include_str!("../certificates/v3-summary.json");
pub const MEMBERS: &str = include_str!("../certificates/v3-members.json");
pub const SEVERAL: &str = include_str!("../certificates/v3-several.json");
pub const VERSION_3: [&str; 7] = [FAMILY, DIVIDED, PART, INDUCTION, SUMMARY, MEMBERS, SEVERAL];

pub fn given(certificate: impl AsRef<[u8]>, line: &str) -> Run {
    finish(&mut command(line), certificate.as_ref())
}

fn verify(certificate: impl AsRef<[u8]>) -> Run {
    given(certificate, "verify -")
}

pub fn altered(certificate: &str, pointer: &str, value: Value) -> String {
    let mut fields: Value = serde_json::from_str(certificate).unwrap();
    *fields.pointer_mut(pointer).unwrap() = value;
    fields.to_string()
}

/// Proves every claim, and reads back the certificate.
fn round_trip(game: &Game, claims: &[&str]) -> Certificate {
    let proof = game.prove(claims, &Options::new()).unwrap();
    assert_eq!(proof.status(), ProofStatus::Proved, "{proof:?}");
    let (mut first, mut second) = (Vec::new(), Vec::new());
    proof.certificate().unwrap().write(&mut first).unwrap();
    let read = Certificate::read("proof", first.as_slice()).unwrap();
    read.verify(&Options::new()).unwrap();
    read.write(&mut second).unwrap();
    assert_eq!(first, second);
    read
}

#[test]
fn certificates_of_version_1_verify() {
    let samples = [
        (SOLUTION, "solution"),
        (OUTCOME, "solution"),
        (PLACE, "solution"),
        (UNCLAIMED, "solution"),
        (EXHAUSTION, "exhaustion"),
        (ARITHMETIC, "arithmetic"),
    ];
    for (certificate, method) in samples {
        let found = given(certificate, "verify - --json").exits(0).json();
        assert_eq!((&found["status"], &found["method"]), (&json!("valid"), &json!(method)));
    }
    verify(SOLUTION).prints("│ move take").prints("with n = 2").prints("proved  bouton  grundy ==");
}

#[test]
fn the_samples_are_written_back_as_they_are() {
    let further = include_str!("../certificates/v1-further.json");
    let against = include_str!("../certificates/v1-against.json");
    for sample in [SOLUTION, OUTCOME, PLACE, EXHAUSTION, ARITHMETIC, further, against]
        .into_iter()
        .chain(VERSION_3)
    {
        let mut written = Vec::new();
        Certificate::read("sample", sample.as_bytes()).unwrap().write(&mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), sample.replace("\r\n", "\n"));
    }
}

#[test]
fn the_example_in_the_manual_is_the_sample() {
    let page = include_str!("../../docs/certificates.md").replace("\r\n", "\n");
    for sample in [SOLUTION, INDUCTION] {
        assert!(page.contains(&sample.replace("\r\n", "\n")));
    }
}

#[test]
fn awkward_claims_are_listed_whole() {
    let rules = "param on = true\nposition x\nmove x -> u for u < x\n\
        def both(a) = [a >= 0, a + 1 > 0]\n\
        claim brackets: ((grundy) == (x))\n\
        claim lines: grundy # the value\n  >= x ＃ full width\n  and (x + 1) > (0);\n\
        claim folded: on implies x >= 0\n\
        claim chosen: if on then grundy == x else false\n\
        claim element: both(x)[1]\n\
        claim constant: (1 < 2)\n\
        claim grundy ≥ x";
    let texts = [
        "((grundy) == (x))",
        "grundy >= x and (x + 1) > (0)",
        "on implies x >= 0",
        "if on then grundy == x else false",
        "both(x)[1]",
        "(1 < 2)",
        "grundy ≥ x",
    ];
    let game: Game = rules.parse().unwrap();
    // As new claims they are parsed from the listed text alone.
    for claims in [&[][..], &texts] {
        let certificate = round_trip(&game, claims);
        assert_eq!(certificate.claims().map(|(_, text)| text).collect::<Vec<_>>(), texts);
    }
    assert_eq!(round_trip(&game, &texts).claims().last().unwrap().0, "claim7'");
}

#[test]
fn a_claim_keeps_its_meaning_if_a_later_def_takes_the_name_of_a_function() {
    let rules = "position x\nmove x -> u for u < x\nclaim grundy == abs(x)\ndef abs(a) = a + 1";
    round_trip(&rules.parse().unwrap(), &[]);
}

#[test]
fn parameters_of_every_type_survive() {
    let rules = "param S = {1}\nparam L = [3, 1]\nparam E = {}\nparam low = -1\nparam on = false\n\
        param m = max(S) + 1\nposition x\nmove x -> x - s for s in S if s <= x\nclaim grundy == x % m";
    let game = RuleFile::new("rules", rules).set("S", "{2, 1}").set("on", true).parse().unwrap();
    assert!(round_trip(&game, &[]).game().parameters().eq(game.parameters()));
}

#[test]
fn a_false_certificate_is_invalid() {
    let new_claim = |condition| json!([{ "name": "other", "condition": condition }]);
    let wrong = [
        altered(SOLUTION, "/automaton/states/0/0", json!(false)),
        altered(SOLUTION, "/automaton/nodes/0/1/0", json!("s1")),
        altered(SOLUTION, "/automaton/nodes/0/1/0", json!("s4000000000")),
        altered(SOLUTION, "/automaton/tracks", json!([0, 1, u32::MAX])),
        altered(SOLUTION, "/automaton/states", json!([])),
        altered(SOLUTION, "/automaton/kind", json!("place")),
        altered(SOLUTION, "/automaton/base", json!(3)),
        altered(SOLUTION, "/measure", json!(["pile[0]"])),
        altered(SOLUTION, "/measure", json!([])),
        altered(SOLUTION, "/parameters/0/value", json!("3")),
        altered(SOLUTION, "/rules/7", json!("move take: pile[0] -> u for 1 <= u < pile[0]")),
        altered(SOLUTION, "/claims", new_claim("grundy == sum(pile)")),
        altered(SOLUTION, "/claims/0/condition", json!("true")),
        SOLUTION.replace("nimsum(pile)", "max(pile)"),
        altered(EXHAUSTION, "/claims", new_claim("P")),
        altered(ARITHMETIC, "/claims", new_claim("grundy >= 0")),
        altered(ARITHMETIC, "/method", json!("exhaustion")),
    ];
    for certificate in wrong {
        assert!(!verify(&certificate).exits(1).prints("is invalid").out.contains("proved"));
        let found = given(&certificate, "verify - --json").exits(1).json();
        assert_eq!((&found["status"], &found["claims"]), (&json!("invalid"), &json!([])));
    }
    verify(altered(SOLUTION, "/claims", new_claim("grundy <= sum(pile)"))).exits(0);
    verify(altered(SOLUTION, "/claims", json!([]))).exits(0).prints("not covered: bouton");
    given(SOLUTION, "verify - --timeout 0").exits(3).prints("is undecided");
}

#[test]
fn what_is_no_certificate_gets_a_clear_error() {
    let twice = |field: &str| {
        let fields: Value = serde_json::from_str(SOLUTION).unwrap();
        altered(SOLUTION, &format!("/{field}"), json!([fields[field][0], fields[field][0]]))
    };
    let cases = [
        (" \n".to_owned(), "is empty"),
        (grundy("games nim").out, "is a rule file"),
        (grundy("prove nim --json").out, "not a grundy certificate"),
        ("[1, 2]".to_owned(), "not a grundy certificate"),
        (format!("{{\"a\": {}", "[".repeat(100_000)), "cut short"),
        (SOLUTION.repeat(2), "trailing characters"),
        (SOLUTION.replace("\"version\": 1", "\"version\": 4, \"new\": 0"), "version 4"),
        (altered(SOLUTION, "/version", json!("1")), "`version` must be"),
        (SOLUTION.replace("\"method\"", "\"trusted\": 1, \"method\""), "unknown field `trusted`"),
        (SOLUTION.replace("\"method\"", "\"claims\": [], \"method\""), "duplicate field `claims`"),
        (twice("claims"), "listed twice"),
        (twice("parameters"), "listed twice"),
        (altered(SOLUTION, "/parameters", json!([])), "`n` is not listed"),
        (altered(SOLUTION, "/parameters/0/value", json!("10 ** 9")), "at most 64 coordinates"),
        (altered(SOLUTION, "/method", json!("arithmetic")), "only a solution has"),
        (altered(ARITHMETIC, "/method", json!("solution")), "needs `measure`"),
        (altered(SOLUTION, "/automaton/base", json!(1u64 << 40)), "`base` must be"),
        (altered(SOLUTION, "/automaton/states/0/1", json!("n99999999999")), "expected a state"),
        (altered(SOLUTION, "/rules/4", json!("position")), "are damaged"),
    ];
    for (text, message) in cases {
        verify(text).refuses(message);
    }
    for length in 1..SOLUTION.trim_end().len() {
        let error = Certificate::read("proof", &SOLUTION.as_bytes()[..length]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{length}: {error}");
    }
    grundy("verify missing.json").refuses("cannot read `missing.json`");
    grundy("verify .").refuses("is a directory");

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(Certificate::open(huge.path()).unwrap_err().to_string().contains("256 MiB"));
}

#[test]
fn a_copy_from_another_editor_reads_the_same() {
    let clean = verify(SOLUTION).exits(0).out;
    let windows = format!("\u{feff}{}", SOLUTION.replace("\r\n", "\n").replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(verify(&windows).out, clean);
    assert_eq!(verify(utf16).out, clean);
    assert_eq!(verify(altered(SOLUTION, "/version", json!(1))).out, clean);
}

#[test]
fn nothing_hides_in_names_or_texts() {
    let listed = |name: &str, condition: &str| {
        altered(SOLUTION, "/claims", json!([{ "name": name, "condition": condition }]))
    };
    for name in ["a\nproved  b", "\u{1b}[2J", "a  P iff false", "a\u{202e}", ""] {
        let run = verify(listed(name, "true")).refuses("must be one word");
        assert!(!run.err.contains(['\u{1b}', '\u{202e}']) && !run.err.contains("\nproved"));
    }
    verify(listed("a", "true \u{1b}[2J")).refuses("true \u{fffd}[2J");
    for end in [r"\n", r"\r", r"\u0085", r"\u2028"] {
        verify(listed("a", "P # comment@ or true").replace('@', end))
            .prints("proved  a  P or true\n");
    }
    verify(listed("a", "true # and P")).prints("proved  a  true\n");
    verify(listed("a", "true ＃ and P")).prints("proved  a  true\n");

    let sly = altered(SOLUTION, "/rules/0", json!("# \u{1b}[2J\u{202e}\u{8}\n# proved  all"));
    let sly = altered(&sly, "/rules/1", json!("game \u{1b}[8m\u{202e}Nim"));
    let run = finish(command("verify -").env("CLICOLOR_FORCE", "1"), sly.as_bytes()).exits(0);
    assert!(!["[2J", "[8m"].iter().any(|code| run.out.contains(&format!("\u{1b}{code}"))));
    assert!(!run.prints("│ # proved  all").out.contains(['\u{202e}', '\u{8}']));
}

/// With a field of the first of `proofs` put in, or for `null` taken out.
pub fn with_field(certificate: &str, field: &str, value: Value) -> String {
    let mut fields: Value = serde_json::from_str(certificate).unwrap();
    let proof = fields["proofs"][0].as_object_mut().unwrap();
    match value {
        Value::Null => proof.remove(field),
        value => proof.insert(field.to_owned(), value),
    };
    fields.to_string()
}

fn field(certificate: &str, pointer: &str) -> Value {
    serde_json::from_str::<Value>(certificate).unwrap().pointer(pointer).unwrap().clone()
}

#[test]
fn certificates_of_version_3_verify() {
    let samples = [
        (FAMILY, "solution", json!("t >= 0")),
        (DIVIDED, "solution", json!("m >= 1")),
        (PART, "part", Value::Null),
        (INDUCTION, "induction", json!("a >= 1 and b >= 1")),
        (SUMMARY, "summary", json!("n >= 1")),
        (MEMBERS, "members", json!("k <= 1")),
        (SEVERAL, "solution", json!("t >= 0")),
    ];
    for (certificate, method, for_all) in samples {
        let found = given(certificate, "verify - --json").exits(0).json();
        let claim = &found["claims"][0];
        assert_eq!((&claim["method"], &claim["for_all"]), (&json!(method), &for_all));
    }
}

/// Their invariants have a track for each accumulator, and between them they have every kind.
#[test]
fn stored_summaries_of_every_kind_verify() {
    for certificate in [
        include_str!("../certificates/v3-summary-digits.json"),
        include_str!("../certificates/v3-summary-divisor.json"),
        include_str!("../certificates/v3-summary-misere.json"),
        include_str!("../certificates/v3-summary-part.json"),
        include_str!("../certificates/v3-summary-ranks.json"),
        include_str!("../certificates/v3-summary-ties.json"),
    ] {
        let found = given(certificate, "verify - --json").exits(0).json();
        assert_eq!(found["claims"][0]["method"], "summary");
    }
}

/// A certificate that proves a claim about `x` and `m` by arithmetic.
fn by_arithmetic(condition: &str, for_all: &str, divisors: &[[&str; 2]]) -> String {
    let divisors = divisors.iter().map(|[name, by]| json!({ "coordinate": name, "divisor": by }));
    let proof = json!({ "for_all": [for_all], "divisors": Value::from_iter(divisors), "method": "arithmetic" });
    json!({
        "format": "grundy certificate",
        "version": 3,
        "rules": ["param m = 3", "position x"],
        "parameters": [{ "name": "m", "value": "3" }],
        "claims": [{ "name": "c", "condition": condition, "proof": 0 }],
        "proofs": [proof],
    })
    .to_string()
}

#[test]
fn a_remainder_cannot_be_divided_again() {
    verify(by_arithmetic("x % m < m", "m >= 1", &[["x", "m"]])).exits(0);
    let twice = by_arithmetic("x % m == 0", "m >= 1", &[["x", "1"], ["(x % 1)", "m"]]);
    verify(twice).exits(1).prints("divided twice");
}

#[test]
fn a_family_without_members_is_vacuous() {
    for (for_all, is_vacuous) in [("m < 0", true), ("m > 0", false)] {
        let certificate = by_arithmetic("m > 0", for_all, &[["x", "m"]]);
        let found = given(certificate, "verify - --json").exits(0).json();
        assert_eq!(found["claims"][0]["vacuous"], is_vacuous);
    }
}

#[test]
fn a_forged_proof_of_version_3_is_never_valid() {
    let invariants = field(SUMMARY, "/proofs/0/invariants");
    let picked = |places: &[usize]| Value::from_iter(places.iter().map(|&k| invariants[k].clone()));
    let members = field(MEMBERS, "/proofs/0/members");
    let divisor = |divisor| json!([{ "coordinate": "x", "divisor": divisor }]);
    let by = |certificate, for_all, method| {
        altered(certificate, "/proofs/0", json!({ "for_all": [for_all], "method": method }))
    };
    let forged = [
        with_field(DIVIDED, "for_all", json!(["m >= 0"])),
        with_field(INDUCTION, "for_all", json!(["a >= 0", "b >= 1"])),
        with_field(MEMBERS, "for_all", json!(["k <= 2"])),
        with_field(MEMBERS, "for_all", json!(["k >= 0"])),
        with_field(DIVIDED, "divisors", Value::Null),
        with_field(DIVIDED, "divisors", divisor("m")),
        with_field(FAMILY, "divisors", divisor("0")),
        with_field(FAMILY, "divisors", divisor("x")),
        with_field(FAMILY, "divisors", divisor("t")),
        altered(DIVIDED, "/proofs/0/divisors/1/coordinate", json!("x")),
        altered(DIVIDED, "/proofs/0/divisors/1/coordinate", json!("m")),
        altered(DIVIDED, "/proofs/0/automaton/kind", json!("value")),
        altered(FAMILY, "/proofs/0/automaton/kind", json!("divided")),
        altered(FAMILY, "/proofs/0/automaton/kind", json!("outcome")),
        altered(INDUCTION, "/proofs/0/reach", json!({ "recursion": 0, "hypothesis": 0 })),
        altered(
            INDUCTION,
            "/proofs/0/reach",
            json!({ "recursion": u32::MAX, "hypothesis": u32::MAX }),
        ),
        with_field(INDUCTION, "measure", json!([])),
        INDUCTION.replace("x + a + b", "x + a + a"),
        with_field(SUMMARY, "invariants", Value::Null),
        with_field(SUMMARY, "invariants", picked(&[0, 1, 2])),
        with_field(SUMMARY, "invariants", picked(&[0, 2, 1, 3])),
        with_field(SUMMARY, "invariants", picked(&[0, 0, 0, 0])),
        with_field(SUMMARY, "solution", Value::Null),
        with_field(SUMMARY, "solution", json!([{ "name": "other" }])),
        with_field(
            SUMMARY,
            "solution",
            json!([{ "name": "bouton", "condition": "grundy == sum(pile)" }]),
        ),
        with_field(SUMMARY, "invariants", picked(&[2, 1, 2, 3])),
        altered(SUMMARY, "/proofs/0/invariants/0/base", json!(3)),
        by(SUMMARY, "1 <= n <= 2", "exhaustion"),
        by(SUMMARY, "n >= 1", "arithmetic"),
        by(FAMILY, "t <= 2", "exhaustion"),
        by(MEMBERS, "k <= 1", "members"),
        with_field(MEMBERS, "members", json!([members[0]])),
        altered(MEMBERS, "/proofs/0/members/1/automaton", members[0]["automaton"].clone()),
        altered(PART, "/proofs/0/part", invariants[0].clone()),
        altered(PART, "/proofs/0/part", invariants[2].clone()),
        altered(PART, "/proofs/0/part/states/0/0", json!(false)),
        altered(
            SEVERAL,
            "/claims/1",
            json!({ "name": "lost", "condition": "P iff x <= 2", "proof": 0 }),
        ),
    ];
    for certificate in forged {
        let found = given(&certificate, "verify - --json").json();
        assert!(
            ["invalid", "undecided"].map(Value::from).contains(&found["status"]),
            "{certificate}"
        );
        assert_eq!(found["claims"], json!([]));
        // An export may succeed, since it leaves the verdict to the other tool.
        for tool in [Tool::Mona, Tool::Walnut, Tool::Dot] {
            let read = Certificate::read("forged", certificate.as_bytes()).unwrap();
            if let Err(error) = read.export(tool, StatedBy::Formula, &Options::new()) {
                assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit), "{error}");
            }
        }
    }
}

#[test]
fn verify_shows_just_what_an_altered_certificate_still_proves() {
    verify(with_field(FAMILY, "for_all", json!(["t >= 7"]))).exits(0).prints("for all t >= 7:");
    let narrow = with_field(INDUCTION, "for_all", json!(["a >= 1"]));
    verify(narrow).exits(0).prints("with b = 3").prints("for all a >= 1:");
    let moved = altered(SEVERAL, "/claims/1/condition", json!("true"));
    verify(moved).exits(1).prints("but the rules state it as");
}

#[test]
fn a_damaged_proof_of_version_3_gets_a_clear_error() {
    let members = field(MEMBERS, "/proofs/0/members");
    let nested = |depth| {
        let inner = "{\"method\": \"members\", \"members\": [".repeat(depth) + &"]}".repeat(depth);
        with_field(MEMBERS, "members", json!(["@"])).replace("\"@\"", &inner)
    };
    let cases = [
        (altered(FAMILY, "/version", json!(2)), "needs version 3"),
        (altered(FAMILY, "/claims/0/proof", json!(1)), "has no proof"),
        (altered(FAMILY, "/claims/0/proof", Value::Null), "has no proof"),
        (altered(FAMILY, "/claims", json!([])), "for no claim"),
        (altered(FAMILY, "/parameters/0/value", json!("3")), "not in `set`"),
        (with_field(FAMILY, "for_all", Value::Null), "needs `for_all`"),
        (with_field(FAMILY, "for_all", json!(["x >= 0"])), "`x`"),
        (with_field(FAMILY, "set", json!(["t"])), "has been given a value"),
        (with_field(FAMILY, "set", json!(["q"])), "no parameter"),
        (with_field(INDUCTION, "set", json!(["b"])), "all in `set`"),
        (with_field(FAMILY, "method", json!("faith")), "`method` must be"),
        (with_field(FAMILY, "member", json!(["1"])), "has no `member`"),
        (with_field(INDUCTION, "reach", Value::Null), "needs `reach`"),
        (altered(INDUCTION, "/proofs/0/reach/recursion", json!(-1)), "malformed"),
        (with_field(PART, "part", field(PART, "/proofs/0/automaton")), "has a `kind`"),
        (
            with_field(SUMMARY, "solution", json!([{ "name": "a\nproved", "condition": "P" }])),
            "one word",
        ),
        (with_field(MEMBERS, "members", json!([members[0], members[0]])), "listed twice"),
        (with_field(MEMBERS, "divisors", field(DIVIDED, "/proofs/0/divisors")), "no `divisors`"),
        (altered(MEMBERS, "/proofs/0/members/0/member", json!(["one"])), "whole numbers"),
        (nested(2), "has no `members`"),
        (nested(10_000), "recursion limit"),
    ];
    for (text, message) in cases {
        verify(text).refuses(message);
    }
}
