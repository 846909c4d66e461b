//! From the formulas of some members to formulas in the parameters: each number may stand for a
//! linear expression in them. A fold over an array has the same text for every length already.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

/// The factors that a parameter may have.
const FACTORS: RangeInclusive<i64> = -2..=12;
/// A number has at most so many readings, and a formula so many generalisations.
const MAX_READINGS: usize = 24;
const MAX_FORMULAS: usize = 200;
/// With more numbers than this, one member alone leaves too much to guess.
const MAX_NUMBERS: usize = 8;

/// The formula of one member, cut at its numbers.
pub(super) struct Instance {
    parameters: Vec<i64>,
    /// The text before, between and after the numbers.
    shape: Vec<String>,
    numbers: Vec<i64>,
}

/// Multiples of the parameters, and a constant.
#[derive(Clone)]
struct Linear(Vec<i64>, i64);

impl Instance {
    /// `None` if a number is too large.
    pub fn new(parameters: &[i64], formula: &str) -> Option<Self> {
        let (mut shape, mut numbers) = (vec![String::new()], Vec::new());
        let is_in_word = |c: &char| c.is_alphanumeric() || *c == '_';
        let characters = Vec::from_iter(formula.chars());
        for run in characters.chunk_by(|a, b| is_in_word(a) == is_in_word(b)) {
            if run.iter().all(char::is_ascii_digit) {
                numbers.push(String::from_iter(run).parse::<i32>().ok()?.into());
                shape.push(String::new());
            } else {
                shape.last_mut()?.extend(run);
            }
        }
        Some(Self { parameters: parameters.to_vec(), shape, numbers })
    }

    /// Formulas in the parameters that become this one in its member, the likeliest first. Those
    /// that also become the `others` of its shape go before all the rest.
    pub fn generalisations(&self, others: &[Instance], names: &[String]) -> Vec<String> {
        let alike =
            |other: &&Self| other.shape == self.shape && other.parameters != self.parameters;
        let alike = Vec::from_iter([self].into_iter().chain(others.iter().filter(alike)));
        let mut formulas = Vec::new();
        for members in [&alike[..], &[self]] {
            if members.len() == 1 && self.numbers.len() > MAX_NUMBERS {
                break;
            }
            // Equal numbers most often stand for the same thing.
            for tied in [true, false] {
                for formula in self.common_to(members, tied, names) {
                    if !formulas.contains(&formula) {
                        formulas.push(formula);
                    }
                }
            }
        }
        formulas
    }

    /// With `tied`, numbers that are equal in all the members are read alike.
    fn common_to(&self, members: &[&Self], tied: bool, names: &[String]) -> Vec<String> {
        let places = 0..self.numbers.len();
        let is_equal = |a: usize, b: usize| members.iter().all(|m| m.numbers[a] == m.numbers[b]);
        let leader = |place| (0..place).find(|&own| tied && is_equal(own, place)).unwrap_or(place);
        let leaders = Vec::from_iter(places.clone().map(leader));
        // The cheapest ways to read the numbers so far.
        let mut choices: Vec<(i64, Vec<Linear>)> = vec![(0, Vec::new())];
        for place in places {
            if leaders[place] < place {
                choices.iter_mut().for_each(|(_, read)| read.push(read[leaders[place]].clone()));
                continue;
            }
            let readings = readings(members, place);
            let longer = choices.iter().flat_map(|(cost, read)| {
                let with = |own: &Linear| read.iter().chain([own]).cloned().collect();
                readings.iter().map(move |own| (cost + own.cost(), with(own)))
            });
            choices = longer.collect();
            choices.sort_by_key(|(cost, _)| *cost);
            choices.truncate(MAX_FORMULAS);
        }
        choices.iter().map(|(_, read)| self.text(read, names)).collect()
    }

    fn text(&self, read: &[Linear], names: &[String]) -> String {
        let mut text = self.shape[0].clone();
        for (linear, after) in read.iter().zip(&self.shape[1..]) {
            let own = linear.text(names);
            let is_bare = !own.contains(' ') || admits_a_sum(&text, after);
            text += &if is_bare { own } else { format!("({own})") };
            text += after;
        }
        text
    }
}

/// The simplest expressions that give the number at a place in each of the members.
fn readings(members: &[&Instance], place: usize) -> Vec<Linear> {
    let count = members[0].parameters.len();
    let with = |factors: &Vec<i64>, index: usize, factor: i64| {
        Vec::from_iter((0..count).map(|k| if k == index { factor } else { factors[k] }))
    };
    // Two parameters may have any factors. More of them can only be added.
    let mut all = vec![vec![0; count]];
    for index in 0..count {
        let longer = all.iter().flat_map(|own| FACTORS.map(move |k| with(own, index, k)));
        let is_plain = |own: &Vec<i64>| {
            own.iter().filter(|&&k| k != 0).count() <= 2 || own.iter().all(|k| (0..=1).contains(k))
        };
        all = longer.filter(is_plain).collect();
    }
    let fit = |factors: Vec<i64>| {
        let rest = |member: &&Instance| {
            let multiples = factors.iter().zip(&member.parameters).map(|(k, value)| k * value);
            member.numbers[place] - multiples.sum::<i64>()
        };
        let constant = rest(&members[0]);
        members.iter().all(|own| rest(own) == constant).then(|| Linear(factors.clone(), constant))
    };
    let mut found = Vec::from_iter(all.into_iter().filter_map(fit));
    found.sort_by_key(Linear::cost);
    found.truncate(MAX_READINGS);
    found
}

/// Whether a sum needs no parentheses between these texts.
fn admits_a_sum(before: &str, after: &str) -> bool {
    const LOOSE: [&str; 14] =
        ["==", "!=", "<", "<=", ">", ">=", "and", "or", "if", "then", "else", "for", "in", "+"];
    let last = before.split_whitespace().next_back();
    let next = after.split_whitespace().next();
    last.is_none_or(|word| LOOSE.contains(&word) || word.ends_with(['(', '[', '{', ',']))
        && next.is_none_or(|word| {
            LOOSE.contains(&word) || word == "-" || word.starts_with([')', ']', '}', ','])
        })
}

impl Linear {
    /// How unlikely it is. Small numbers usually stand for themselves, and large ones do not.
    fn cost(&self) -> i64 {
        let Self(factors, constant) = self;
        let multiples: i64 =
            factors.iter().map(|&k| if k < 0 { 2 - k } else { k + k.min(1) }).sum();
        if multiples == 0 { (*constant).min(6) } else { multiples + constant.abs() }
    }

    /// What is added comes before what is taken away.
    fn text(&self, names: &[String]) -> String {
        let multiple = |(&k, name): (&i64, &String)| match k.abs() {
            1 => (k, name.clone()),
            size => (k, format!("{size} * {name}")),
        };
        let constant = (self.1, self.1.abs().to_string());
        let terms = Vec::from_iter(self.0.iter().zip(names).map(multiple).chain([constant]));
        let with_sign =
            |sign: i64| terms.iter().filter(move |(k, _)| k.signum() == sign).map(|own| &*own.1);
        let added = Vec::from_iter(with_sign(1)).join(" + ");
        let first = if added.is_empty() { "0" } else { &added };
        Vec::from_iter([first].into_iter().chain(with_sign(-1))).join(" - ")
    }
}
