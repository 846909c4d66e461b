//! Finds one formula for all members of a family. docs/discovery.md describes the method.
//!
//! Everything here only guesses. A formula is a result once the methods for families have proved it.

use std::time::Duration;

use grundy_base::{Budget, Crew, Error, ErrorKind, Int, Result};
use grundy_formulas::{Effort, Judgement, Problem, Target};
use grundy_kernel::{Proved, few_members};
use grundy_language::{ClaimText, Evaluator, Family, RuleFile};
use grundy_tables::{Range, Settings, Table};

use super::divisors::forms;
use super::generalise::Instance;
use super::{MEMBERS, settle, small_members};
use crate::discover::{Goal, Solved, Tables, discover, theorem};
use crate::evidence::on_clock;
use crate::verdict::Verdict;

/// Formulas are fitted to so many members, which are chosen among so many for each parameter.
const SOURCES: usize = 3;
const CHOICE_OF_SOURCES: usize = 12;
/// The cells of a table to fit formulas to, and of one that only tests them.
const SOURCE_CELLS: f64 = 1e5;
const TEST_CELLS: f64 = 3e3;
const FOR_A_TABLE: Duration = Duration::from_secs(3);
/// A formula is tested on about so many P-positions of each table, and as many others.
const TESTS: usize = 250;
/// So many formulas go to the prover for the values, and so many for the P-positions.
const MAX_PROOFS: usize = 3;
/// So many members are solved in place of the family, each within about this time.
const SOLVED_INSTEAD: u32 = 4;
const FOR_A_MEMBER: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct FamilyDiscovery {
    pub solved: Option<(FamilyFormula, Proved)>,
    /// Why no formula is proved for the values, or for the P-positions if they alone are the goal.
    pub reason: Option<Error>,
    /// A formula that would say more, and that fits all tables but is not proved.
    pub conjecture: Option<FamilyFormula>,
    /// If nothing is proved: the parameters of the first members, and what each has on its own.
    pub members: Vec<(Vec<Int>, Option<Solved>)>,
}

#[derive(Clone, Debug)]
pub struct FamilyFormula {
    /// The `E` of `grundy == E`, or for outcomes the `C` of `P iff C`.
    pub formula: String,
    pub is_outcome: bool,
    pub claim: ClaimText,
}

/// A member, and positions of it with their values.
struct Sample {
    parameters: Vec<Int>,
    member: RuleFile,
    rows: Vec<(Vec<Int>, Int)>,
}

/// A table to fit formulas to: of the member with these parameters, or of the family as one game.
struct Source {
    parameters: Option<Vec<i64>>,
    file: RuleFile,
    table: Table,
}

enum Failure {
    /// The methods cannot state it, though they may state an equal formula.
    Unstated(Error),
    Undecided(Error),
    Refuted,
}

struct Search<'a> {
    family: &'a Family,
    settings: &'a Settings,
    /// Of the members that formulas are fitted to, and of others.
    typical: Vec<Sample>,
    samples: Vec<Sample>,
    /// The first formula that fits the typical members but not another, with that one.
    near_miss: Option<(String, Vec<Int>)>,
    instances: Vec<Instance>,
    /// The formulas that fit the samples and are not proved.
    tried: Vec<(FamilyFormula, Failure)>,
    /// Whether the methods can state the rules. If not, one conjecture is all there is to find.
    is_provable: bool,
    solved: Option<(FamilyFormula, Proved)>,
}

/// Looks for the values and failing that the P-positions, or with `outcomes` for those alone. It is
/// an error if the rules are undefined in a member that is tabulated.
pub fn discover_family(
    family: &Family,
    outcomes: bool,
    settings: &Settings,
) -> Result<FamilyDiscovery> {
    let (family, budget) = (&family.without_claims(), &settings.budget);
    // Some time is kept for the members.
    let left = budget.left().unwrap_or(Duration::MAX);
    let most = budget.ending_after(left - (left / 5).min(FOR_A_MEMBER * SOLVED_INSTEAD));
    let mut search = Search {
        family,
        settings: &on_clock(settings, most),
        typical: Vec::new(),
        samples: Vec::new(),
        near_miss: None,
        instances: Vec::new(),
        tried: Vec::new(),
        is_provable: can_state(family, &theorem(family.file(), false, "0"), budget).is_ok(),
        solved: None,
    };
    let targets: &[Target] = match family.file().rules().splitting_move() {
        _ if outcomes => &[Target::Outcome],
        Some(_) => &[Target::Value],
        None => &[Target::Value, Target::Outcome],
    };
    let stopped = within_limits(search.run(targets))?.err();
    let has = |is_outcome: bool| search.has(is_outcome);
    let unproved = search.tried.iter().filter_map(|(own, failure)| match failure {
        Failure::Unstated(reason) | Failure::Undecided(reason) => Some((own, reason)),
        Failure::Refuted => None,
    });
    let unproved = unproved.filter(|(own, _)| !has(own.is_outcome));
    let (conjecture, why) =
        unproved.min_by_key(|(own, _)| (own.is_outcome, own.formula.len())).unzip();
    let reason = (!has(outcomes)).then(|| {
        let subject = match targets {
            [Target::Outcome] => "the P-positions",
            [_, _] if search.solved.is_none() => "the Grundy function or the P-positions",
            _ => "the Grundy function",
        };
        let none = format!("no formula for {subject} was found that fits all members");
        why.cloned().unwrap_or_else(|| {
            search.near_miss.iter().fold(
                stopped.unwrap_or(Error::limit(none)),
                |error, (text, at)| {
                    let at = family.show_member(at);
                    error.hint(format!(
                        "`{text}` fits the tables of some members, but fails for {at}"
                    ))
                },
            )
        })
    });
    let members = match search.solved {
        Some(_) => Vec::new(),
        None => solve_members(family, outcomes, settings)?,
    };
    Ok(FamilyDiscovery { reason, conjecture: conjecture.cloned(), members, solved: search.solved })
}

fn solve_members(
    family: &Family,
    outcomes: bool,
    settings: &Settings,
) -> Result<Vec<(Vec<Int>, Option<Solved>)>> {
    let goal = if outcomes { Goal::OnlyOutcomes } else { Goal::Everything };
    let (budget, mut members) = (&settings.budget, Vec::new());
    let first = within_limits(small_members(family, SOLVED_INSTEAD as usize, budget))?;
    for (done, parameters) in (0..).zip(first.unwrap_or_default()) {
        let share = budget.left().unwrap_or(Duration::MAX) / (SOLVED_INSTEAD - done);
        let brief = &on_clock(settings, budget.within(share.min(FOR_A_MEMBER)));
        let found = in_member(family, &parameters, budget, |member| {
            Ok(discover(&member, goal, None, Tables::Cheap, brief)?.solved)
        })?;
        members.push((parameters, found.ok().flatten()));
    }
    Ok(members)
}

/// Fails if no method could prove a claim, however long it had.
fn can_state(family: &Family, claim: &ClaimText, budget: &Budget) -> Result<()> {
    if few_members(family, budget).is_ok() {
        return Ok(());
    }
    forms(&family.as_one_game(budget)?, claim, &[], budget).map(drop)
}

/// Only bad input is an outer error. A member past the limits of a rule file is a game all the same.
fn within_limits<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input && !error.is_too_large() => Err(error),
        result => Ok(result.map_err(Error::into_limit)),
    }
}

/// Does some work on a member. The inner error is a limit.
fn in_member<T>(
    family: &Family,
    parameters: &[Int],
    budget: &Budget,
    work: impl FnOnce(RuleFile) -> Result<T>,
) -> Result<Result<T>> {
    let about =
        |error: Error| error.hint(format!("this is for {}", family.show_member(parameters)));
    within_limits(family.member(parameters, budget).and_then(work).map_err(about))
}

/// How much the values of the parameters invite coincidences: with each other, with the small
/// constants that any formula has, and with binary digits.
fn coincidences(parameters: &[i64]) -> usize {
    let own = |(k, &value): (usize, &i64)| {
        let is_power = value.count_ones() <= 1;
        2 * usize::from(value < 3)
            + usize::from(is_power)
            + usize::from(parameters[..k].contains(&value))
    };
    parameters.iter().enumerate().map(own).sum()
}

impl Search<'_> {
    /// Whether what is proved gives the values, or with `is_outcome` at least the P-positions.
    fn has(&self, is_outcome: bool) -> bool {
        self.solved.as_ref().is_some_and(|(own, _)| is_outcome || !own.is_outcome)
    }

    fn wants(&self, target: Target, effort: Effort) -> bool {
        let is_outcome = target == Target::Outcome;
        let tried = self.tried.iter().filter(|(own, _)| own.is_outcome == is_outcome);
        let proofs = tried.clone().filter(|(_, own)| !matches!(own, Failure::Unstated(_))).count();
        // Once a formula fits the tables, a long search would only say the same in more words.
        let is_idle = effort == Effort::Thorough && tried.count() > 0;
        let is_stuck = !self.is_provable && !self.tried.is_empty();
        !(self.has(is_outcome) || proofs >= MAX_PROOFS || is_idle || is_stuck)
    }

    fn run(&mut self, targets: &[Target]) -> Result<()> {
        let sources = self.tabulate()?;
        for effort in [Effort::Glance, Effort::Thorough] {
            for &target in targets {
                for source in &sources {
                    if self.wants(target, effort) {
                        self.fit(source, target, effort)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes samples of the first members, and makes the tables to fit formulas to.
    fn tabulate(&mut self) -> Result<Vec<Source>> {
        let (family, budget) = (self.family, &self.settings.budget);
        let count = CHOICE_OF_SOURCES * family.names().len().min(3).pow(3);
        let members = small_members(family, count, budget)?;
        let small = |own: &Vec<Int>| -> Option<Vec<i64>> {
            own.iter().map(|value| i32::try_from(value).ok().map(i64::from)).collect()
        };
        let mut typical = Vec::from_iter(members.iter().filter_map(|own| Some((small(own)?, own))));
        typical.sort_by_key(|(values, _)| coincidences(values));
        typical.truncate(SOURCES);

        let (mut sources, mut limit) = (Vec::new(), None);
        for parameters in members.iter().take(MEMBERS) {
            if typical.iter().all(|(_, own)| *own != parameters) {
                self.samples.extend(self.sample(parameters, TEST_CELLS)?.map(|own| own.0));
            }
        }
        for (values, parameters) in &typical {
            match self.sample(parameters, SOURCE_CELLS)? {
                Ok((sample, table)) => {
                    let file = sample.member.clone();
                    self.typical.push(sample);
                    sources.push(Source { parameters: Some(values.clone()), file, table })
                }
                Err(error) => limit = Some(error),
            }
        }
        // Formulas in one game find what no member's formula shows, such as a list that grows.
        let largest = typical.iter().flat_map(|(values, _)| values).max();
        let whole = largest.and_then(|&largest| self.as_one_game(largest as u64 + 2));
        let place = sources.len().min(1);
        sources.splice(place..place, whole);
        limit.filter(|_| sources.is_empty()).map_or(Ok(sources), Err)
    }

    /// Tabulates a member, and keeps some rows to test formulas on. The inner error is a limit.
    fn sample(&self, parameters: &[Int], cells: f64) -> Result<Result<(Sample, Table)>> {
        let budget = &self.settings.budget;
        budget.check_time()?;
        let brief = &on_clock(self.settings, budget.aside(FOR_A_TABLE));
        in_member(self.family, parameters, budget, |member| {
            let range = Range::with_cells(member.rules(), cells)?;
            let table = grundy_tables::table(member.rules(), &range, None, brief)?;
            let mut rows = [Vec::new(), Vec::new()];
            table.for_each_row(|position, value| {
                rows[usize::from(value > 0)].push((position.to_vec(), value));
                budget.check_time()
            })?;
            let mut random = fastrand::Rng::with_seed(0);
            let mut chosen = Vec::new();
            for own in &mut rows {
                // The exceptions are mostly among the first positions.
                let first = own.len().min(TESTS / 5);
                random.shuffle(&mut own[first..]);
                chosen.extend(own.iter().take(TESTS).map(|(position, value)| {
                    (position.iter().map(|&x| x.into()).collect(), (*value).into())
                }));
            }
            random.shuffle(&mut chosen);
            Ok((Sample { parameters: parameters.to_vec(), member, rows: chosen }, table))
        })
    }

    /// The members with parameters up to `largest` side by side, if that is a game with a table.
    fn as_one_game(&self, largest: u64) -> Option<Source> {
        let budget = &self.settings.budget;
        let file = self.family.as_one_game(budget).ok()?;
        let rules = Some(file.rules()).filter(|rules| rules.piles.is_none())?;
        let range = |max: u64| {
            let bound = |index| if index < rules.varying { largest } else { max };
            let range = Range::new(rules, (0..rules.dimension()).map(bound).collect()).ok();
            range.filter(|range| range.cells(rules) <= 4.0 * SOURCE_CELLS)
        };
        let range = (1..10).rev().find_map(|digits| range((1 << digits) - 1))?;
        let brief = &on_clock(self.settings, budget.aside(FOR_A_TABLE));
        let table = grundy_tables::table(rules, &range, None, brief).ok()?;
        Some(Source { parameters: None, file, table })
    }

    /// Searches one table for formulas, and takes those that fit all members to the prover.
    fn fit(&mut self, source: &Source, target: Target, effort: Effort) -> Result<()> {
        let (Source { file, table, .. }, budget) = (source, &self.settings.budget);
        let parameters = &Vec::from_iter(0..file.rules().varying);
        let crew = &Crew::new(self.settings.threads);
        let problem =
            Problem { file, table, target, binary: true, parameters, effort, budget, crew };
        let is_outcome = target == Target::Outcome;
        let searched = grundy_formulas::search(&problem, &mut |text| {
            let mut formulas = vec![text.to_owned()];
            if let Some(instance) = source.parameters.as_ref().and_then(|p| Instance::new(p, text))
            {
                formulas.extend(instance.generalisations(&self.instances, self.family.names()));
                self.instances.push(instance);
            }
            budget.note(|| format!("trying the formula {text}"));
            for formula in formulas {
                budget.check_time()?;
                let is_new = self.tried.iter().all(|(own, _)| own.formula != formula);
                if is_new && self.fits(&formula, is_outcome) {
                    self.prove(formula, is_outcome)?;
                    break;
                }
            }
            // This ends the search, whatever has become of the formula.
            Ok(if self.wants(target, effort) { Judgement::Unusable } else { Judgement::Right })
        });
        searched.map(drop)
    }

    /// Whether a formula is defined and right in all samples.
    fn fits(&mut self, formula: &str, is_outcome: bool) -> bool {
        let budget = &self.settings.budget;
        let fits = |Sample { member, rows, .. }: &Sample| {
            let Ok(expr) = member.number("the formula", formula) else { return false };
            rows.iter().all(|(position, value)| {
                Evaluator::new(position, budget).number(&expr).is_ok_and(|own| match is_outcome {
                    true => own.is_zero() != value.is_zero(),
                    false => own == *value,
                })
            })
        };
        if let Some(place) = self.typical.iter().position(|sample| !fits(sample)) {
            // A sample that refutes one formula is likely to refute the next.
            self.typical[..=place].rotate_right(1);
            return false;
        }
        let Some(other) = self.samples.iter().find(|sample| !fits(sample)) else { return true };
        if self.typical.len() > 1 && budget.check_time().is_ok() {
            self.near_miss.get_or_insert_with(|| (formula.to_owned(), other.parameters.clone()));
        }
        false
    }

    fn prove(&mut self, formula: String, is_outcome: bool) -> Result<()> {
        let (family, budget) = (self.family, &self.settings.budget);
        let claims = [theorem(family.file(), is_outcome, &formula)];
        let found = FamilyFormula { formula, is_outcome, claim: claims[0].clone() };
        if let Err(reason) = can_state(family, &found.claim, budget) {
            self.tried.push((found, Failure::Unstated(reason.into_limit())));
            return budget.check_time();
        }
        budget.note(|| format!("proving {} for all {}", found.formula, family.quantifier()));
        let share = budget.left().unwrap_or(Duration::MAX) / 3 * 2;
        let settings = &on_clock(self.settings, budget.ending_after(share));
        let settled = settle(family, &claims, settings);
        let failure = match settled.map(|(mut search, _)| search.findings.remove(0).verdict) {
            Ok(Verdict::Proved(proved)) => {
                self.solved = Some((found, proved));
                return Ok(());
            }
            Ok(Verdict::Refuted(own)) => {
                let row = own.found.grundy.map(|value| (own.found.position, value));
                self.near_miss.get_or_insert((found.formula.clone(), own.parameters.clone()));
                let (parameters, member, rows) = (own.parameters, own.member, Vec::from_iter(row));
                self.samples.insert(0, Sample { parameters, member, rows });
                Failure::Refuted
            }
            // The fault may be the formula's, which is no fault of the input.
            Ok(Verdict::Undecided { reason, .. }) | Err(reason) => {
                Failure::Undecided(reason.into_limit())
            }
        };
        self.tried.push((found, failure));
        Ok(())
    }
}
