//! Seeded random inputs.

use grundy_language::RuleFile;

use crate::catalogue::games;
use crate::{evaluate, file};

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// Fills in a pattern: `#` is a number, `?` a condition, `@` a list, and `$` the bound name.
    fn fill(&mut self, pattern: &str, depth: usize) -> String {
        let mut text = String::new();
        for c in pattern.chars() {
            let choices: &[&str] = match (c, depth) {
                ('#', 0) => &["a", "b", "x", "0", "1", "2"],
                ('?', 0) => &["a < b", "x == a", "true", "false", "b == 0"],
                ('@', 0) => &["[]", "[a, b]", "{b, x, 1}", "[x]"],
                ('#', _) => NUMBERS,
                ('?', _) => CONDITIONS,
                ('@', _) => LISTS,
                ('$', _) => {
                    text += &format!("i{depth}");
                    continue;
                }
                _ => {
                    text.push(c);
                    continue;
                }
            };
            let (choice, depth) = (self.pick(choices), depth.saturating_sub(1));
            text += &format!("({})", self.fill(choice, depth));
        }
        text
    }
}

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "a", "b", "x", "# + #", "# - #", "# * #", "# // #", "# % #", "# xor #", "# >> #", "v2(#)", "?",
    "if ? then # else #", "sum(@)", "min(@)", "nimsum(@)", "gcd(@)", "len(@)", "@[#]", "@[0]",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "# < #", "# <= # < #", "# in @", "? and ?", "? or ? or ?", "not ?", "? implies ?", "? iff ?",
    "all($ < # for $ in @)", "any(# // ($ - 1) < 0 for $ < # % 4 if ?)",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[#, #]", "{#, #}", "[@, #]", "sorted(@)", "if ? then @ else @", "[# for $ in @]",
    "[$ + # for $ in @ if ?]", "[$ - $j for x + a - 2 <= $ < $j <= # % 5]",
    "[$ * $j for $ < # % 3, $j in @]",
];

/// With `a` and `b` as parameters much is folded and unrolled, and as coordinates little is.
#[test]
fn folding_changes_no_value_and_no_error() {
    let symbolic = file("position x, a, b");
    let constant = |k: i64| file(&format!("param a = {}\nparam b = {}\nposition x", k / 3, k % 3));
    let (mut random, mut defined, files) = (Random(1), 0, Vec::from_iter((0..9).map(constant)));
    for _ in 0..3000 {
        let (text, k, x) = (random.fill("#", 4), random.below(9), random.below(3) as i64);
        let wanted = evaluate(&symbolic, &text, &[x, k as i64 / 3, k as i64 % 3]).ok();
        assert!(symbolic.number("--by", &text).is_ok(), "{text}");
        assert_eq!(evaluate(&files[k], &text, &[x]).ok(), wanted, "{text} with {k}, {x}");
        defined += usize::from(wanted.is_some());
    }
    assert!((500..2500).contains(&defined), "{defined}");
}

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", ";", "\n", "\t", "#", " ", "-", "/", "**", "<", "=", "0",
    "99", " for ", " if ", " in ", " plus ", " mod ", "\nmove ", "\ndef ", "\ngame", "P", "len", "()",
    "山", "≤", "\u{300}", "\u{200d}", "\0", "\u{feff}", "😀",
];

#[test]
fn a_damaged_file_is_read_or_refused_with_a_message() {
    let (mut random, games, mut refused) = (Random(2), games(), 0);
    for _ in 0..6000 {
        let original = games[random.below(games.len())].1.as_bytes();
        let mut bytes = original.to_vec();
        for _ in 0..=random.below(3) {
            let (at, from) = (random.below(bytes.len() + 1), random.below(original.len()));
            let new = match random.below(5) {
                0 => Vec::new(),
                1 => vec![random.below(256) as u8],
                2 => original[from..].iter().copied().take(random.below(20)).collect(),
                _ => random.pick(SCRAPS).into(),
            };
            bytes.splice(at..(at + random.below(4)).min(bytes.len()), new);
        }
        if let Err(error) = RuleFile::parse("test.game", &bytes, &[]) {
            assert!(error.render(false).starts_with("error: "));
            refused += 1;
        }
    }
    assert!((1000..5500).contains(&refused), "{refused}");
}
