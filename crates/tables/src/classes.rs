//! Gurvich and Ho's classes of games, by how normal and misère values go together.

mod suspicion;

use std::sync::Mutex;

use grundy_base::{Budget, Int, Result};
use grundy_language::{Quantity, Rules};
use grundy_search::range::Range;
use grundy_search::{
    Accumulator, Batch, Completion, Wanted, exact, keep_first, lock, witness_order,
};

use crate::deferred_columns::{DEFERRED, Deferred};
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

/// The first witness so far, with its position.
type First = Option<(Vec<u64>, Witness)>;

fn is_swap(values: Pair) -> bool {
    matches!(values, (0, 1) | (1, 0))
}

/// The answer is the same with and without `misere`.
pub fn classify(rules: &Rules, range: &Range, settings: &Settings) -> Result<Classes> {
    let (rules, first) = (&rules.with_misere(false), Mutex::default());
    let settings = Settings { checkpoint: None, ..settings.clone() };
    let scan = Scan::new(rules, range, &[], Wanted::Values, &settings);
    let suspicions = Class::ALL.map(|class| suspicion::of(class, rules));
    let ground = scan.groundwork(&suspicions)?;
    let deferred = Deferred::new(&ground);
    let feeder = || Feeder {
        rules,
        budget: &settings.budget,
        deferred: &deferred,
        first: &first,
        positions: 0,
    };
    let all = Scan { settings: &ground.settings, ..scan }.run(&feeder)?.accumulators;
    let positions = all.iter().map(|one| one.positions).sum();
    let witnesses =
        std::mem::take(&mut *lock(&first)).map(|first| first.map(|(_, witness)| witness));
    Ok(Classes { positions, witnesses })
}

/// Asks of each position only about the classes that no earlier one has ruled out.
struct Feeder<'a, 'b> {
    rules: &'a Rules,
    budget: &'a Budget,
    deferred: &'b Deferred<'a>,
    /// It outlives an engine that starts over.
    first: &'b Mutex<[First; 6]>,
    positions: u64,
}

impl Accumulator for Feeder<'_, '_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        self.positions += batch.len as u64;
        let is_earlier = |row: usize, first: &First| {
            first
                .as_ref()
                .is_none_or(|(first, _)| witness_order(batch.position(row), first).is_lt())
        };
        let open = |first| {
            (0..batch.len).map(|row| i64::from(is_earlier(row, first)) * DEFERRED).collect()
        };
        let columns = lock(self.first).iter().map(open).collect();
        let (coordinates, values) =
            (batch.positions().to_vec(), batch.values[..batch.len].to_vec());
        let mut suspects = Batch { coordinates, values, columns, wide: Vec::new(), ..*batch };
        self.deferred.complete(&mut suspects)?;
        for (place, class) in Class::ALL.into_iter().enumerate() {
            for row in (0..suspects.len).filter(|&row| suspects.columns[place][row] != 0) {
                if !is_earlier(row, &lock(self.first)[place]) {
                    continue;
                }
                let witness = self.deferred.with_play(|play| {
                    let mut classifier =
                        Classifier { rules: self.rules, budget: self.budget, play };
                    let here = classifier.pair(exact(batch.position(row)))?;
                    classifier.objection(class, &here)
                })?;
                if let Some(witness) = witness {
                    keep_first(&mut lock(self.first)[place], batch.position(row), witness);
                }
            }
        }
        self.budget.check_time()
    }
}

/// Holds one position against the definitions.
struct Classifier<'a, 'b> {
    rules: &'a Rules,
    budget: &'a Budget,
    play: &'b mut Play<'a>,
}

impl Classifier<'_, '_> {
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
            for option in rules.options(part, self.budget)? {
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
