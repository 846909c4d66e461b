//! Identifiers that are legal and different, whatever the user called things.

use hashbrown::{HashMap, HashSet};

const LONGEST: usize = 60;

/// Hands out names of lower-case ASCII letters, digits and inner underscores.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// The last number that was put after each stem.
    counts: HashMap<String, usize>,
}

impl Names {
    pub fn reserving(words: &str) -> Self {
        Self { taken: words.split_whitespace().map(str::to_owned).collect(), ..Self::default() }
    }

    pub fn predicate(&mut self, hint: &str) -> String {
        self.fresh(stem(hint, "_", "p"), "_")
    }

    /// Without underscores, so that the alphabetical order of variables is beyond doubt.
    pub fn variable(&mut self, hint: &str) -> String {
        let stem = stem(&hint.replace('%', "mod").replace("//", "div"), "", "v");
        let joint = if stem.ends_with(|c: char| c.is_ascii_digit()) { "v" } else { "" };
        self.fresh(stem, joint)
    }

    fn fresh(&mut self, stem: String, joint: &str) -> String {
        let mut name = stem.clone();
        let count = self.counts.entry(stem.clone()).or_insert(1);
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}{joint}{count}");
        }
        name
    }
}

fn stem(hint: &str, joint: &str, initial: &str) -> String {
    let words = hint.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join(joint).to_ascii_lowercase();
    stem.truncate(LONGEST);
    if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
        stem.insert_str(0, initial);
    }
    stem
}
