//! Families with faults in their rules or claims. The kernel gets them as one game, so that no
//! table can refute them first, and what it accepts is held against many members.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use grundy_base::{Budget, Result};
use grundy_kernel::{BINARY, Proof, Reach, Verifier};
use grundy_language::{Family, RuleFile};
use grundy_prover::{Verdict, prove_as_claimed};
use grundy_tables::Settings;

use super::members::{check_members, compare_with_members};
use super::{by_summaries, family, named, one_game, verdict};
use crate::mutated_rules::mutated;
use crate::seeds::seeds;
use crate::support::parse;

/// For the invariants of one proof, and again for its obligations.
const WORK: u64 = 20_000_000;

// A form has the condition on the parameters, the divisors, and the rules with a claim `c`.

const ADDED: &[&str] = &[
    "a «>= 1¦>= 0¦!= 3» @ @ position x\nmove x -> u for u < x if x >= a and u >= «a - 1¦a¦a - 2¦min(a - 1, 4)»
     «¦misere¦legal x != a + 2¦move x -> x - k for a - 2 <= k <= 1 if x > a + 1 and k != 0»
     claim c: grundy == max(0, x - a + «1¦2») «¦+ (a == 9 and x == 11)»",
    "a >= «2¦0¦1» @ @ position x\nmove x -> x - 1 - k for a - «2¦1¦3» <= k <= a if k <= «0¦1» and k >= «0¦-1»
     claim c: grundy == (if a <= «2¦3¦1» then x % 2 else 0)",
    "«a, b¦b <= a» @ @ param d = «a + b¦a - b¦a // b¦max(a, b)»\nparam S = {«a, b¦a, d¦a, b, 1¦a - 1, b»}\nposition x
     move x -> «0¦x - k» for k in S if x > k «¦and len(S) == 2¦and sum(S) > a¦and S[0] < S[1]»
     claim c: «P iff x <= min(a, b)¦grundy == (x > min(S))¦P iff x <= min(d, b)¦grundy == (x > a)»",
    "a >= «1¦0» @ @ position x, y\n«unordered¦distinct» x, y\nlegal «x >= a¦y >= a¦x >= a or y == 1»
     move x -> u for u < x «¦if u != a + 2¦if y > a¦if a != 7»\n«¦move x, y -> x + y, a if x > a and y > 2 * a»
     claim c: «grundy == (x - a) xor (y - a)¦P iff x == y¦grundy == ((x - a) xor (y - a)) - 1»",
    "a, b @ @ position x\nmove x -> u for u < x
     claim c: (any(k == b - 2 for «a - 2¦a - 1¦-a¦min(a, 1) - 3» <= k < «b¦b - a») iff a <= b)\
     «¦ and all(k + j >= 0 for a - 1 <= k < j <= 2)¦ and all(j >= 0 for k in {a, b}, k - 1 <= j <= 1)\
     ¦ and all(j >= 0 for k in {a - 1, b}, k <= j <= 1)¦ and all(j >= 0 for a <= k <= 3, k - 2 <= j <= 1)\
     ¦ and all(j >= 0 for x + a - 3 <= j <= 1)¦ and all(j >= -1 for a - 3 < j <= x)»",
];

const DIVIDED: &[&str] = &[
    "a >= «1¦0¦2» @ x: a @ position x\nmove x -> x - s for «1¦2» <= s «<¦<=» a «¦if s != 5¦if x != 2 * a + 1»
     «¦misere¦legal x != 3 * a¦move x -> x - a - 1¦move x -> x - 2 * a if x % a == 3»
     claim c: «grundy == x % a¦P iff x % a == 0¦grundy == (x + (a > 6)) % a¦grundy == min(x % a, 8)»",
    "a @ x: a + 1 @ position x\nmove x -> x - s for 1 <= s <= «a¦a + 1¦min(a, 7)»\n«misere¦»
     claim c: «P iff x % (a + 1) == 1 % (a + 1) and a > 0¦P iff x % (a + 1) == 1¦P iff (x - 1) % (a + 1) == 0»",
    "a >= 1 @ x: a @ position x\nmove x -> x - «a¦2 * a¦a - 1» «¦if x != 4 * a + 2»\n«¦move x -> x - 3 * a¦move x -> x - 2 * a»
     claim c: «grundy == x // a % 2¦P iff x % (2 * a) < a¦P iff x % (2 * a) <= a¦grundy == x // a % 3¦P iff x // 2 % a == 0»",
    "a >= 1 @ x: a @ position x\nmove x -> x - a * q «¦+ 2 * a¦- 1» for «1¦2¦3» <= q <= «x¦x // a¦x - 1¦x // 2¦x - a» «¦if q != 4»
     claim c: grundy == x // «a¦(2 * a)» «¦and any(a * q == x - x % a for q <= x)¦and all(a * q <= x + a for q <= x)»",
    "a >= 1, b >= «1¦0» @ x: a; y: b @ position x, y\nmove x -> x - a\nmove y -> y - «b¦2 * b¦1»
     «¦move x, y -> x - a, y - b¦move x, y -> x - 2 * a, y - b¦legal x >= a or y % b != 2»
     claim c: grundy == (x // a + y // b) % 2 «¦+ (x % a == 2 and y % b == 1)»",
    "a >= 1 @ x: a; y: a @ position x, y\n«unordered¦distinct» x, y\nmove x -> x - a «¦if x <= y¦if x != y + a»
     «¦legal x >= a¦legal y < 4 * a¦legal y - x != a¦move x -> x - 2 * a plus x - 3 * a»
     claim c: «P iff (x // a + y // a) % 2 == 0¦P iff y // a % 2 == x // a % 2 and x <= y¦P iff x // a % 2 == 0»",
    "a >= 1, b @ x: a; b: a @ position x\nmove x -> x - a if x «>=¦>» b + a\n«¦legal x >= b % a¦legal b < 2 * a»
     claim c: P iff x < b or (x - «b¦b % a¦b - 1») // a % 2 == 0",
];

const PARTS: &[&str] = &[
    "a @ @ position x, y\nunordered x, y\nmove x -> u for u < x\n«¦misere¦legal x != a + 1»
     move x, y -> x - 1, y - «2¦1¦3» if x > a and y > x «+ 1¦¦- 1»\nclaim c: «x == y¦y - x <= 1¦x == y and x != a» implies «P¦grundy == 0¦grundy == y - x¦N»",
    "a @ @ position x, y\nmove x -> u for u < x\nmove y -> u for u < y «¦if u != a»\n«¦misere»
     move x, y -> x - 1, y - 1 if x «>¦>=» a and y > 0\nclaim c: «x <= a¦x <= a + 1¦x == a¦x <= a and y != 3¦x == 0» implies «grundy == x xor y¦(P iff x == y)¦grundy(y, x) == grundy»",
    "a @ @ position x, y\nunordered x, y\n«misere¦»\nmove x -> u for u < x «¦if x != a¦if u > 0 or y > 0»
     claim c: «x == y or x + y == 1¦x == y¦x == y and x >= 2¦x == y or y <= 2¦x + y == 1» implies «(P iff x == y and x >= 2 or x + y == 1)¦grundy == (x == y and x <= 1) * (x + 1)¦P¦(P iff x >= 2)»",
    "a @ @ position x\nmove x -> u for u < x\nmove x -> u plus «u¦x - 1 - u¦u plus u¦0» for u < x if x «>¦>=» a or u == 0
     claim c: «x <= a + 2¦x <= a¦x % 2 == 0¦x != a» implies «grundy == x¦grundy == x + (x == a + 1)¦(P iff x == 0)»",
    "a >= 1 @ x: a @ position x\nmove x -> x - s for 1 <= s «<¦<=» a «¦if x != 3 * a - 1¦if s != 3»\n«¦misere»
     claim c: «x % a == 0¦x % a <= 1¦x % (2 * a) == 0¦x < 3 * a» implies «P¦grundy == x % a»",
];

const INDUCTIONS: &[&str] = &[
    "a >= «1¦0», b >= 1 @ @ position x\nmove x -> x - a\nmove x -> x - b «¦if x != 7¦if x > b»\n«¦misere¦move x -> x - 1¦legal x != 5»
     claim c: «P iff P(x + a + b)¦P implies N(x + a)¦P iff N(x + a)¦P iff P(x + 2 * a)¦N implies P(x + b)¦grundy == grundy(x + a + b)»",
    "a >= 1 @ @ position x\nmove x -> x - a\n«¦move x -> x - 2 * a¦move x -> x - 3 * a¦move x -> x - 1 if x == 9»\n«¦misere»
     claim c: «grundy + grundy(x + a) == 1¦grundy <= 1¦grundy <= 2¦grundy != grundy(x + 2 * a)¦grundy == grundy(x + 3 * a)¦P iff N(x - a)¦6 // (2 - grundy) > 0»",
    "a >= 1 @ @ position x, y\n«unordered x, y¦¦distinct x, y»\nmove x -> x - a «¦if x <= y¦if x != y¦if y != 2»\n«¦misere¦move x, y -> x - a, y - a»
     claim c: «P iff N(x + a, y)¦P iff N(x, y + a)¦P iff P(x + a, y + a)¦P iff P(y, x)¦x == y implies (P iff P(0, 0))¦P iff P(x, x)»",
];

/// Results that are undefined where their guards fail, and no `legal` to rule those tuples out. Most
/// faults lie at just those positions.
const PARTIAL: &[&str] = &[
    "a @ @ position x, y\nmove x, y -> x - 1, «y & (y - 1)¦y xor (y - 1)¦(y - 1) >> 1¦y | (y - 1)¦2 ** v2(y)» if y > 0\n«¦move x -> x - 1 if y == 0»
     decreasing x\nclaim c: y > 0 or y == 0 and «(x == 0 implies P)¦(x > 3 implies N)¦(x > a implies N)¦grundy == 2¦x != 5»",
    "a @ @ position x, y\nmove x, y -> x - 1, «2 ** v2(y - 1)¦6 // (2 * (y > 1))¦y % (3 * (y > 1))¦(y - 2) & a¦max(u for 2 <= u <= y)» if y > 1\n«¦misere»
     decreasing x\nclaim c: y > 1 or y <= 1 and «P¦N¦(x > 3 implies N)¦(P iff N(x + 1, y))¦x != a + 2»",
    "a >= 1 @ x: a @ position x, y\nmove x, y -> x - a, «y & (y - 1)¦y xor (y - 1)» if y > 0\n«¦move x -> a * ((x // a - 1) & x // a) if x >= a and y > 0»
     decreasing x\nclaim c: y > 0 or y == 0 and «P¦(x > 2 * a implies N)¦x // a != 3¦(P iff N(x + a, y))»",
];

const PILES: &[&str] = &[
    "n >= 1 @ @ «unordered pile¦»\nmove pile[«0¦n - 1»] -> u for u < pile[0] «¦if u != 2¦if pile[0] < max(pile)¦if n != 4¦if 0 in pile¦if u > 0»
     «¦misere¦legal max(pile) <= 2¦legal min(pile) >= 1¦legal pile[n - 1] != 3¦legal nimsum(pile) != 3»
     claim c: «grundy == nimsum(pile)¦P iff nimsum(pile) == 0¦P iff nimsum(p % 4 for p in pile) == 0¦grundy == nimsum(p for p in pile if p != 3)»",
    "n >= 1 @ @ «¦unordered pile»\nmove pile[i] -> pile[i] - «1¦2¦1 - i % 2» for «0¦1» <= i < «n¦n - 1¦min(n, 3)¦n + 1» «¦if i != 2¦if pile[i] == min(pile)¦if pile[i] >= pile[0]»
     claim c: «grundy == sum(pile) % 2¦P iff count(p % 2 == 1 for p in pile) % 2 == 0¦P iff sum(pile[j] for j < n) % 2 == 0¦P iff max(pile) % 2 == 0»",
    "n >= 1 @ @ unordered pile\n«misere¦»\nmove pile[0] -> «0¦pile[0] - 1¦pile[0] % 2» if pile[0] > «0¦1» «¦and pile[0] == max(pile)¦and any(p == 0 for p in pile)¦and count(p > 0 for p in pile) != 3»
     claim c: «P iff count(p > 0 for p in pile) % 2 == 1¦grundy == 1 - count(p > 0 for p in pile) % 2¦grundy == count(p > 0 for p in pile) % 2¦P iff count(p > 0 for p in pile) == 1»",
    "n >= «2¦1» @ @ «unordered pile¦»\nlegal max(pile) <= «1¦2»\nmove pile[0], pile[1] -> 0, «0¦pile[1]¦pile[0]» if pile[0] > 0 and pile[1] «> 0¦>= 0¦== pile[0]»
     «¦move pile[0] -> 0 if pile[0] > 0 and all(p > 0 for p in pile)¦move pile[i], pile[j] -> 0, 0 for j < n, i < j if pile[i] * pile[j] > 0¦misere»
     claim c: «grundy == count(p > 0 for p in pile) // 2 % 2¦P iff sum(pile) % 4 < 2¦P iff pile[n - 2] == 0»",
    "n >= «3¦2» @ @ «unordered pile¦»\nlegal all(p <= 1 for p in pile)\nmove pile[0], pile[1], pile[2] -> 0, 0, «0¦pile[2]¦1 - pile[2]» if pile[0] + pile[1] + pile[2] «== 3¦>= 2»
     legal sum(pile) <= «5¦6¦2»\nclaim c: P iff «sum(pile) < 3¦pile[n - 3] == 0¦sum(pile) < 2¦pile[1] == 0»",
    "n >= 1 @ @ position x\nunordered pile\nmove pile[0] -> pile[0] - 1 «¦if x == 0¦if x != 2»\nmove x -> x - «1¦2» «¦if max(pile) == 0¦if all(p <= x for p in pile)¦if any(p > x for p in pile)»
     «¦move x, pile[0] -> x - 2, pile[0] + 1¦move x, pile[0] -> x - 1, pile[0] - 1¦move x, pile[0] -> x + 1, pile[0] - 1»
     claim c: grundy == (count(p % 2 == 1 for p in pile) + «x¦min(x, 2)») % 2",
    "n >= 1 @ @ unordered pile\nmove pile[0] -> u for u < pile[0] «¦if u != 1¦if pile[0] == max(pile)»\n«¦misere¦move pile[0] -> 0 if pile[0] == 3 and nimsum(pile) == 3»
     claim c: «nimsum(pile) == 0¦max(pile) <= 1¦nimsum(pile) <= 1¦nimsum(pile) == 0 and min(pile) > 0¦max(pile) == min(pile)» implies «P¦grundy == nimsum(pile)¦(P iff nimsum(pile) == 1)»",
    "n >= 1, a >= «1¦0» @ pile: a @ unordered pile\nmove pile[0] -> pile[0] - «a¦2 * a¦1» «¦if pile[0] % a != 2¦if pile[0] < 3 * a»\n«¦misere¦move pile[0] -> pile[0] - 3 * a¦move pile[0] -> pile[0] - 2 * a»
     claim c: «grundy == nimsum(p // a % 2 for p in pile)¦P iff count(p % (2 * a) >= a for p in pile) % 2 == 0¦P iff sum(pile) // a % 2 == 0»",
    "n >= 1 @ @ unordered pile\nmove pile[0] -> u for u < pile[0] «¦if pile[0] != 3»\nclaim s: P iff nimsum(pile) == 0
     claim c: «P iff all(sum(p >> i & 1 for p in pile) % 2 == 0 for i < bit_length(max(pile)))¦P iff all(sum(p >> i & 1 for p in pile) % 3 == 0 for i < bit_length(max(pile)))\
     ¦P implies count(p == max(pile) for p in pile) % 2 == 0¦P implies n > 1 or 0 in pile¦N implies any(p > 0 for p in pile)¦P implies sum(0 for p in pile if 6 // p > 0) == 0»",
];

/// A family and its divisors, with as many faults as the seed says. The first seeds have none.
fn mutant(forms: &[&str], seed: u64) -> (Family, String) {
    let (round, form) = (seed as usize / forms.len(), forms[seed as usize % forms.len()]);
    let text = mutated(&mut Rng::with_seed(seed), form, round.min(1 + round % 3));
    let [condition, by, rules] = text.splitn(3, '@').map(str::trim).collect::<Vec<_>>()[..] else {
        panic!("{text}")
    };
    let rules = match rules.strip_prefix("position x") {
        _ if !form.contains("pile") => rules.to_owned(),
        Some(rest) => format!("position x, pile[n]{rest}"),
        None => format!("position pile[n]\n{rules}"),
    };
    let text = format!("# for all {condition}\nparam n = 3\nparam a = 2\nparam b = 3\n{rules}");
    (family(&parse(&text), condition), by.to_owned())
}

/// Whether the kernel accepts claim `c` of the one game: by induction, if the rules give a measure.
fn is_accepted(game: &RuleFile) -> Result<bool> {
    // Little memory cuts the rare huge automaton short.
    let (claims, budget) = ([game.state(&named("c"))?], Budget::new(32 << 20, None));
    if game.rules().decreasing.is_some() {
        let mut verifier = Verifier::new(game, BINARY, &budget)?;
        let reach = Reach { recursion: 1, hypothesis: 1 };
        let steps = Proof::Induction { measure: vec!["x".to_owned()], reach };
        let steps = steps.steps(game, &claims, &budget)?;
        return Ok(steps.iter().all(|step| verifier.require(step).is_ok()));
    }
    if game.rules().piles.is_none() {
        let report = prove_as_claimed(game, &claims, &Settings { budget, ..Settings::default() })?;
        return Ok(matches!(report.verdicts[0], Verdict::Proved(_)));
    }
    let has_x = game.rules().coordinates.iter().any(|name| name == "x");
    let proof = by_summaries(game, &[if has_x { "sum(pile) + x" } else { "sum(pile)" }], WORK)?;
    let mut verifier = Verifier::new(game, BINARY, &budget)?;
    verifier.theory().allow(WORK);
    Ok(verifier.attempt(&proof.steps(game, &claims, &budget)?[0])?.is_none())
}

fn hold_against_members(forms: &[&str], count: u64) {
    let (mut accepted, mut false_ones) = (0, 0);
    for seed in seeds(count) {
        let (family, by) = mutant(forms, seed);
        let (answer, truth) =
            (one_game(&family, &by).and_then(|game| is_accepted(&game)), check_members(&family));
        let context = format!("seed {seed}\n{}\n{answer:?}\n{truth:?}", family.file().text());
        let is_accepted = answer.unwrap_or(false);
        assert!(if is_accepted { truth.is_ok() } else { seed >= forms.len() as u64 }, "{context}");
        accepted += usize::from(is_accepted);
        false_ones += usize::from(truth.is_err());
    }
    let all = seeds(count).count();
    println!("of {all} families, {accepted} were proved and {false_ones} are false");
    assert!(all < count as usize || 12 * accepted.min(false_ones) >= all);
}

#[test]
fn parameters_that_are_added_and_compared() {
    hold_against_members(ADDED, 60);
}

#[test]
fn parameters_that_divide() {
    hold_against_members(DIVIDED, 63);
}

#[test]
fn solutions_on_parts() {
    hold_against_members(PARTS, 60);
}

#[test]
fn inductions() {
    hold_against_members(INDUCTIONS, 30);
}

#[test]
fn inductions_over_results_that_may_be_undefined() {
    hold_against_members(PARTIAL, 90);
}

#[test]
fn summaries() {
    hold_against_members(PILES, 54);
}

#[test]
fn the_one_game_is_its_members_side_by_side() {
    let (forms, mut compared) = ([ADDED, DIVIDED, PARTS, INDUCTIONS].concat(), 0);
    for seed in seeds(200) {
        let (family, by) = mutant(&forms, seed);
        let games = BTreeSet::from(["", &by]).into_iter().flat_map(|by| one_game(&family, by));
        let positions: usize = games.map(|game| compare_with_members(&family, &game)).sum();
        compared += usize::from(positions > 0);
    }
    assert!(4 * compared >= 3 * seeds(200).count(), "only {compared} were compared");
}

/// The same families by the whole prover, whose refutations `verdict` confirms.
#[test]
fn every_verdict_agrees_with_the_members() {
    let (forms, mut settled) = ([ADDED, DIVIDED, PARTS, INDUCTIONS, PILES].concat(), 0);
    for seed in seeds(forms.len() as u64) {
        let (family, _) = mutant(&forms, seed + forms.len() as u64);
        // Discovery would go on for as long as it may.
        let budget = Budget::default().ending_after(Duration::from_secs(2));
        let text = family.file().text();
        match verdict(&family, "c", &Settings { budget, ..Settings::default() }) {
            Ok(Verdict::Proved(_)) => check_members(&family).expect(text),
            Ok(Verdict::Refuted(_)) => {}
            Ok(Verdict::Undecided { reason, .. }) | Err(reason) => {
                assert!(!reason.message().contains("disagree"), "{text}\n{reason}");
                continue;
            }
        }
        settled += 1;
    }
    assert!(3 * settled >= seeds(forms.len() as u64).count(), "only {settled} were settled");
}
