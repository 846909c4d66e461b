//! Gurvich and Ho's classes of games, by how normal and misère values go together.

use std::sync::{Mutex, PoisonError};

use grundy_base::{Int, Result};
use grundy_language::{Quantity, Rules};
use grundy_search::range::Range;
use grundy_search::{Accumulator, Batch, Wanted, exact, lock, witness_order};

use crate::quantities::Play;
use crate::scan::Scan;
use crate::selector::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Domestic,
    Tame,
    Miserable,
    Pet,
    Forced,
    Returnable,
}

impl Class {
    pub const ALL: [Self; 6] =
        [Self::Domestic, Self::Tame, Self::Miserable, Self::Pet, Self::Forced, Self::Returnable];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    pub positions: u64,
    /// For each of [`Class::ALL`], the first position that keeps the game out of it.
    pub witnesses: [Option<Witness>; 6],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub position: Paired,
    /// The first option to blame, for the classes that speak of moves.
    pub option: Option<Paired>,
}

/// A position or a sum with its two values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paired {
    /// End to end.
    pub parts: Vec<Int>,
    pub values: Pair,
}

/// The normal value and the misère value.
type Pair = (u64, u64);

fn is_swap(values: Pair) -> bool {
    matches!(values, (0, 1) | (1, 0))
}

/// The answer is the same with and without `misere`.
pub fn classify(rules: &Rules, range: &Range, settings: &Settings) -> Result<Classes> {
    let (normal, misere) = (rules.with_misere(false), rules.with_misere(true));
    // A third each for the scan and the two kinds of values.
    let budget = settings.budget.with_memory(settings.budget.memory() / 3);
    let settings = Settings { budget, threads: 1, checkpoint: None, ..settings.clone() };
    let aside = Settings { budget: settings.budget.unobserved(), ..settings.clone() };
    let play = Play::new(&normal, &misere, range.bounds(), &aside);
    let classifier =
        Mutex::new(Classifier { rules: &normal, settings: &aside, play, first: <_>::default() });
    let scan = Scan::new(&normal, range, &[], Wanted::Values, &settings);
    let all = scan.run(&|| Feeder { classifier: &classifier, positions: 0 })?.accumulators;
    let positions = all.iter().map(|one| one.positions).sum();
    let Classifier { first, .. } = classifier.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Classes { positions, witnesses: first.map(|first| first.map(|(_, witness)| witness)) })
}

/// Passes positions to the classifier, which outlives an engine that starts over.
struct Feeder<'a, 'b> {
    classifier: &'b Mutex<Classifier<'a>>,
    positions: u64,
}

impl Accumulator for Feeder<'_, '_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        self.positions += batch.len as u64;
        let mut classifier = lock(self.classifier);
        (0..batch.len).try_for_each(|row| classifier.consider(batch.position(row)))
    }
}

struct Classifier<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    play: Play<'a>,
    first: [Option<(Vec<u64>, Witness)>; 6],
}

impl Classifier<'_> {
    fn consider(&mut self, tuple: &[u64]) -> Result<()> {
        self.settings.budget.check_time()?;
        let here = self.pair(exact(tuple))?;
        for (place, class) in Class::ALL.into_iter().enumerate() {
            let first = self.first[place].as_ref();
            if first.is_none_or(|(first, _)| witness_order(tuple, first).is_lt())
                && let Some(witness) = self.objection(class, &here)?
            {
                self.first[place] = Some((tuple.to_vec(), witness));
            }
        }
        Ok(())
    }

    fn objection(&mut self, class: Class, here: &Paired) -> Result<Option<Witness>> {
        let (values @ (normal, misere), swap) = (here.values, is_swap(here.values));
        let alone = |breaks: bool| breaks.then(|| Witness { position: here.clone(), option: None });
        let option = match class {
            Class::Domestic => return Ok(alone(matches!(values, (0, 2..) | (2.., 0)))),
            Class::Tame => return Ok(alone(!swap && normal != misere)),
            Class::Pet => return Ok(alone(!swap && (normal != misere || normal < 2))),
            Class::Miserable if !swap => {
                let mut swaps = self.options(&here.parts)?;
                swaps.retain(|option| is_swap(option.values));
                let one_sided = swaps.windows(2).all(|two| two[0].values == two[1].values);
                swaps.into_iter().next().filter(|_| one_sided)
            }
            Class::Forced if swap => {
                let mut options = self.options(&here.parts)?.into_iter();
                options.find(|option| option.values != (misere, normal))
            }
            Class::Returnable if swap => self.without_return(here)?,
            _ => None,
        };
        Ok(option.map(|option| Witness { position: here.clone(), option: Some(option) }))
    }

    /// The first option that has moves, but none to the two values of `here`.
    fn without_return(&mut self, here: &Paired) -> Result<Option<Paired>> {
        for option in self.options(&here.parts)? {
            let answers = self.options(&option.parts)?;
            if !answers.is_empty() && answers.iter().all(|answer| answer.values != here.values) {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    fn options(&mut self, sum: &[Int]) -> Result<Vec<Paired>> {
        let (rules, mut options) = (self.rules, Vec::new());
        for (place, part) in sum.chunks(rules.dimension()).enumerate() {
            let (before, rest) = sum.split_at(place * part.len());
            for option in rules.options(part, &self.settings.budget)? {
                options.push(self.pair([before, &option, &rest[part.len()..]].concat())?);
            }
        }
        Ok(options)
    }

    fn pair(&mut self, parts: Vec<Int>) -> Result<Paired> {
        let normal = self.play.quantity(Quantity::Grundy, &parts)?;
        let misere = self.play.quantity(Quantity::MisereGrundy, &parts)?;
        Ok(Paired { parts, values: (normal, misere) })
    }
}
