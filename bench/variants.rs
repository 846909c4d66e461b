//! Seeded rule files of the kind that papers vary: other thresholds, bounds, sets and extra moves.

use std::path::Path;
use std::{env, fs};

use crate::Result;

/// Unless `GRUNDY_VARIANT_SEED` gives another.
const SEED: u64 = 2026;
/// The variants of each family. A larger number only adds to them.
const MEMBERS: usize = 4;

pub struct Variant {
    pub family: &'static str,
    /// Also the name of its file, without the ending.
    pub name: String,
    pub rules: String,
}

/// Writes the `k`th member of a family: `k` picks the form of the rules, and chance their numbers.
type Family = fn(usize, &mut Random) -> String;

pub const FAMILIES: &[(&str, Family)] = &[
    ("subtraction", subtraction),
    ("division", division),
    ("splitting", splitting),
    ("bounded-nim", bounded_nim),
    ("queens", queens),
    ("transfer", transfer),
    ("merging", merging),
    ("boards", boards),
    ("several-piles", several_piles),
    ("misere", misere),
];

pub fn generate() -> Result<Vec<Variant>> {
    let seed = env::var("GRUNDY_VARIANT_SEED").map_or(Ok(SEED), |seed| seed.parse());
    let seed = seed.map_err(|_| "GRUNDY_VARIANT_SEED must be a natural number")?;
    let mut variants = Vec::new();
    for (place, (family, write)) in FAMILIES.iter().enumerate() {
        let mut random = Random(seed.wrapping_add(place as u64));
        for k in 0..MEMBERS {
            let name = format!("{family}-{}", k + 1);
            let rules = format!("game {name}\n{}\n", write(k, &mut random));
            variants.push(Variant { family, name, rules });
        }
    }
    Ok(variants)
}

pub fn write(directory: &Path) -> Result<()> {
    fs::create_dir_all(directory)?;
    for variant in generate()? {
        fs::write(directory.join(format!("{}.game", variant.name)), variant.rules)?;
    }
    say!("Wrote the variants to {}.", directory.display());
    Ok(())
}

const TWO_PILES: &str = "position x, y\nunordered x, y";
const THREE_PILES: &str = "position x, y, z\nunordered x, y, z";
const TAKE: &str = "move take: x -> u for u < x";

fn piles(n: u64) -> String {
    format!("position pile[{n}]\nunordered pile")
}

fn subtraction(k: usize, random: &mut Random) -> String {
    let (small, large) = (random.set(2, 6), random.set(3, 11));
    match k % 4 {
        0 => format!("position n\nmove n -> n - s for s in {large}"),
        1 => format!("position n\nmove n -> n - s for 1 <= s <= n if s not in {small}"),
        2 => format!(
            "position n\nmove even: n -> n - s for s in {small} if n % 2 == 0\n\
             move odd: n -> n - s for s in {large} if n % 2 == 1"
        ),
        _ => format!("{TWO_PILES}\nmove x -> x - s for s in {small}"),
    }
}

fn division(k: usize, random: &mut Random) -> String {
    let (d, set) = (random.between(2, 4), random.set(2, 4));
    let moves = match k % 4 {
        0 => format!("move n -> n - s for s in {set}\nmove n -> n // {d} if n > 0"),
        1 => format!("move n -> n - s for 1 <= s <= n // {d}"),
        2 => {
            format!("move n -> n - s for s in {set}\nmove n -> n // {d} if n > 0 and n % {d} == 0")
        }
        _ => format!("move n -> u for u < n if {d} * (n - u) >= n"),
    };
    format!("position n\n{moves}")
}

fn splitting(k: usize, random: &mut Random) -> String {
    let (t, takes, breaks) = (random.between(2, 4), random.set(2, 4), random.set(1, 3));
    let moves = match k % 4 {
        0 => format!("move n -> u for u < n\nmove n -> a plus n - a for {t} <= a <= n - {t}"),
        1 => format!("move n -> a plus n - s - a for s in {takes}, a <= n - s"),
        2 => format!("move n -> n - s for 1 <= s <= {t}\nmove n -> a plus n - a for 1 <= a < n"),
        _ => format!(
            "move n -> n - s for s in {takes}\n\
             move n -> a plus n - s - a for s in {breaks}, 1 <= a < n - s"
        ),
    };
    format!("position n\n{moves}")
}

fn bounded_nim(k: usize, random: &mut Random) -> String {
    let (n, t) = (random.between(2, 4), random.between(2, 5));
    match k % 4 {
        0 => format!("{}\nmove pile[0] -> pile[0] - s for 1 <= s <= {t}", piles(n)),
        1 => format!("{}\nmove pile[0] -> pile[0] - s for {t} <= s <= pile[0]", piles(n)),
        2 => format!(
            "position x, y\nmove x -> x - s for 1 <= s <= {t}\nmove y -> v for v < y\n\
             move both: x, y -> x - 1, y - 1"
        ),
        _ => format!(
            "position x, y, pass\nunordered x, y\nlegal pass <= 1\n\
             move x -> x - s for 1 <= s <= {t}\nmove pass -> 0 if pass == 1 and x + y > 0"
        ),
    }
}

fn queens(k: usize, random: &mut Random) -> String {
    let (a, b) = (random.between(1, 2), random.between(2, 4));
    let moves = match k % 4 {
        0 => format!("{TAKE}\nmove both: x, y -> x - s, y - s for 1 <= s <= {b}"),
        1 => format!("{TAKE}\nmove leap: x, y -> x - {a}, y - {b}"),
        2 => format!("{TAKE}\nmove both: x, y -> x - s, y - s for {b} <= s <= min(x, y)"),
        _ => format!(
            "move x -> x - s for 1 <= s <= {b}\nmove both: x, y -> x - s, y - s for 1 <= s <= {a}"
        ),
    };
    format!("{TWO_PILES}\n{moves}")
}

fn transfer(k: usize, random: &mut Random) -> String {
    let (a, b) = (random.between(1, 3), random.between(2, 4));
    match k % 4 {
        0 => format!("{TWO_PILES}\nmove x, y -> x - s, y + {a} for {a} < s <= x"),
        1 => format!("{TWO_PILES}\nmove x, y -> x - {b} * s, y + s for 1 <= s <= x // {b}"),
        2 => format!("position x, y\n{TAKE}\nmove down: x, y -> x + s, y - s for 1 <= s <= {b}"),
        _ => format!("{TWO_PILES}\nmove x, y -> u, x - {b} - u for u <= x - {b}"),
    }
}

fn merging(k: usize, random: &mut Random) -> String {
    let t = random.between(2, 5);
    let (position, merge) = match k % 4 {
        0 => (TWO_PILES, format!("x + y, 0 if x >= {t} and y >= {t}")),
        1 => (THREE_PILES, format!("x + y, 0 if x >= {t} and y >= {t}")),
        2 => (THREE_PILES, format!("x + y, 0 if x > 0 and y > 0 and x + y <= {}", 2 * t)),
        _ => (THREE_PILES, format!("x + y, 0 if x == y and x >= {t}")),
    };
    format!("{position}\n{TAKE}\nmove merge: x, y -> {merge}")
}

fn boards(k: usize, random: &mut Random) -> String {
    let (d, h) = (random.between(2, 6), random.between(1, 3));
    match k % 4 {
        0 => format!(
            "position y, z\nlegal y <= (z + {h}) // {d}\nmove y -> v for v < y\n\
             move y, z -> min(y, (w + {h}) // {d}), w for w < z"
        ),
        1 => format!(
            "position x, y, z\nlegal y <= z // {d}\nmove x -> u for u < x\nmove y -> v for v < y\n\
             move y, z -> min(y, w // {d}), w for w < z"
        ),
        2 => format!(
            "position x, y, z\nlegal x < y < z\nmove x -> x - s for 1 <= s <= {d}\n\
             move y -> y - s for 1 <= s <= {d}\nmove z -> z - s for 1 <= s <= {d}"
        ),
        _ => format!("position x, y\ndistinct x, y\nmove x -> x - s for 1 <= s <= {d}"),
    }
}

fn several_piles(k: usize, random: &mut Random) -> String {
    let (n, t) = (3 + k as u64 % 2, random.between(1, 3));
    let moves = match k % 4 {
        0 => "move pile[0], pile[1] -> pile[0] - 1, pile[1] - 1".to_owned(),
        1 => {
            format!("move pile[0], pile[1] -> pile[0] - a, pile[1] - b for 1 <= a <= {t}, b <= {t}")
        }
        2 => format!(
            "move one: pile[0] -> pile[0] - s for 1 <= s <= {t}\n\
             move every: pile -> [p - 1 for p in pile]"
        ),
        _ => "move greedy: pile[0] -> u for u < pile[0] if pile[0] == max(pile)".to_owned(),
    };
    format!("{}\n{moves}", piles(n))
}

fn misere(k: usize, random: &mut Random) -> String {
    let families: [Family; 4] = [subtraction, bounded_nim, queens, transfer];
    let form = random.between(0, 3) as usize;
    format!("misere\n{}", families[k % 4](form, random))
}

/// SplitMix64, so that the variants are the same with every release of every library.
pub struct Random(u64);

impl Random {
    fn between(&mut self, least: u64, most: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (mixed ^ mixed >> 31) % (most - least + 1)
    }

    /// So many different numbers from 1 to `most`, as the rule language writes a set.
    fn set(&mut self, size: usize, most: u64) -> String {
        let mut set = std::collections::BTreeSet::new();
        while set.len() < size {
            set.insert(self.between(1, most));
        }
        format!("{set:?}")
    }
}
