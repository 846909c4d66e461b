//! One encoding in one numeration, followed from table to table.

use grundy_automata::{Automaton, Context, Numeration, Track};
use grundy_base::{Budget, Result, show_position};
use grundy_formulas::Target;
use grundy_language::Rules;

use super::describe::describe;
use super::verifier::{GuessVerifier, Ruling};
use super::{Attempt, End, Solved, target_of};
use crate::learn::{Data, Encoding, Example, Fit, Guess, Learner};

/// The arrangements of a counterexample that become examples.
const MAX_ARRANGEMENTS: usize = 120;
const MAX_STATES: usize = 1000;
const MAX_TESTS: u64 = 400_000;
/// An automaton that is nearly complete grows by less than this factor from table to table.
const SLOW_GROWTH: f64 = 1.35;
/// A guess that holds this many times beyond the table is nearly right, and the next table will not
/// mend it. Its exception takes a few repairs for each digit, so it gets as many times the work.
const FAR: u64 = 8;
/// A guess this small is worth a try however it has grown.
const FEW_STATES: usize = 24;
/// A large guess that a larger table did not enlarge is most likely right. Once, it gets this work.
const STANDING_WORK: u64 = 1 << 28;

#[derive(Clone)]
pub(super) struct LearnerRun {
    pub encoding: Encoding,
    pub attempt: Attempt,
    /// Whether its base is an unlikely one.
    pub long_shot: bool,
    /// Whether it fell so far behind the others that it gets no more tables.
    pub dropped: bool,
    suited: bool,
    /// The prover's counterexamples, which later tables may not reach either.
    lessons: Vec<Example>,
    /// What refuted guesses said below their first mistakes, which later ones should say too.
    sayings: Vec<Example>,
    /// The cells of each table, and the states of the guess that it led to.
    sizes: Vec<(f64, usize)>,
    /// Whether the last table's guess passed its tests, and the repairs did not inflate it.
    steady: bool,
    /// Whether it has had the work for a guess that stands.
    has_stood: bool,
}

/// What a run may spend on one table.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub learning: u64,
    pub proving: u64,
}

impl Allowance {
    /// For another round of repairs on the same table.
    pub fn with_more_proving(self) -> Self {
        Self { proving: 4 * self.proving, ..self }
    }
}

impl LearnerRun {
    pub fn new(encoding: Encoding, numeration: Numeration, long_shot: bool) -> Self {
        let subject = encoding.subject().to_owned();
        let attempt =
            Attempt { subject, numeration, growth: Vec::new(), repairs: 0, end: End::Unfinished };
        Self {
            long_shot,
            encoding,
            attempt,
            dropped: false,
            suited: true,
            lessons: Vec::new(),
            sayings: Vec::new(),
            sizes: Vec::new(),
            steady: false,
            has_stood: false,
        }
    }

    pub fn states(&self) -> usize {
        self.attempt.growth.last().map_or(0, |&(_, states)| states)
    }

    /// Whether it has seen no table yet.
    pub fn is_new(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The factor by which the last table raised the number of states.
    fn growth(&self) -> f64 {
        let [.., before, after] = self.sizes[..] else { return f64::INFINITY };
        growth(before, after)
    }

    /// Whether it is worth going on with even if others look better.
    pub fn is_cheap_or_promising(&self) -> bool {
        self.states() <= 4 * FEW_STATES || self.is_promising()
    }

    /// Whether a larger table, or more repairs, may well lead to the solution.
    pub fn is_promising(&self) -> bool {
        self.steady && self.growth() <= SLOW_GROWTH
    }

    /// Whether its next guess may well be right as it stands.
    pub fn is_ripe(&self) -> bool {
        self.is_promising() || self.steady && self.states() <= FEW_STATES
    }

    /// Says whether its encoding suits the table at hand.
    pub fn set_suited(&mut self, suited: bool) {
        self.suited = suited;
        if !suited && self.attempt.end != End::TooManyStates {
            (self.attempt.end, self.steady) = (End::Unfinished, false);
        }
    }

    pub fn is_in(&self) -> bool {
        self.suited && !self.dropped && self.attempt.end != End::TooManyStates
    }

    pub fn target(&self) -> Target {
        target_of(self.encoding.kind())
    }

    /// Learns from a table, and repairs the guess for as long as that seems worth it.
    pub fn take_turn(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        allowance: Allowance,
        budget: &Budget,
    ) -> Result<Option<Solved>> {
        let mut learner = Learner::new(data, self.encoding, self.attempt.numeration);
        self.lessons.iter().for_each(|lesson| learner.teach(lesson.clone()));
        learner.expect(&self.sayings);
        let mut fit = learner.fit(self.max_states(), allowance.learning, budget)?;
        // A large guess that is wrong costs the prover dearly, so it is tested much harder first.
        if let (Fit::Guess(guess), Some(&before)) = (&fit, self.sizes.last())
            && guess.states() > FEW_STATES
            && growth(before, (data.cells, guess.states())) <= SLOW_GROWTH
        {
            learner.add_tests((allowance.proving / 200).min(MAX_TESTS) as usize);
            let most = learner.work() + allowance.learning + allowance.proving / 2;
            fit = learner.fit(self.max_states(), most, budget)?;
        }
        self.record(&fit, data, budget);
        let proving = match self.growth() {
            _ if self.is_promising() => allowance.proving,
            _ if self.states() <= FEW_STATES => allowance.proving / 8,
            growth if growth <= 2.0 && self.is_cheap_or_promising() => allowance.proving / 8,
            _ => 0,
        };
        let Fit::Guess(guess) = fit else { return Ok(None) };
        let allowance = Allowance { learning: allowance.learning + proving / 2, proving };
        let solved = self.repair(guess, learner, (data, verifier), allowance, budget)?;
        if solved.is_none() {
            budget.check_time()?;
        }
        Ok(solved)
    }

    fn max_states(&self) -> usize {
        if self.long_shot { MAX_STATES / 5 } else { MAX_STATES }
    }

    /// Takes guesses to the prover, and learns from its counterexamples.
    fn repair(
        &mut self,
        mut guess: Guess,
        mut learner: Learner,
        (data, verifier): (&Data, &GuessVerifier),
        allowance: Allowance,
        budget: &Budget,
    ) -> Result<Option<Solved>> {
        let (mut work, mut most) = (allowance.proving, learner.work() + allowance.learning);
        let (kind, table) = (self.encoding.kind(), Some(&data.table));
        let mut context = grundy_kernel::context(self.attempt.numeration, budget);
        let stands = self.steady
            && matches!(self.sizes[..], [.., (_, a), (_, b)] if FEW_STATES < b && b <= a);
        let mut first_work = (stands && (1..STANDING_WORK).contains(&work))
            .then_some(STANDING_WORK)
            .filter(|_| !std::mem::replace(&mut self.has_stood, true));
        while work > 0 {
            self.attempt.end = End::Unproved;
            let Ok(automaton) = guess.automaton(&mut context) else { break };
            let mut own = first_work.take();
            let purse = own.as_mut().unwrap_or(&mut work);
            let (position, value) = match verifier
                .automaton(&automaton, kind, table, purse, budget)?
            {
                Ruling::Right(proved) => {
                    let solved = Solved::new(proved, true);
                    let description = describe(&guess, solved.solution(), data.rules, &mut context);
                    return Ok(Some(Solved { description: Some(description), ..solved }));
                }
                Ruling::WrongAt(position, value) => (position, value),
                Ruling::Unclear => break,
            };
            let (states, shown) = (guess.states(), show_position(&position));
            budget.note(|| format!("the guess with {states} states is wrong at {shown}"));
            let largest = position.iter().copied().max().unwrap_or(0);
            if self.attempt.repairs == 0 && !self.long_shot && largest > FAR * data.max {
                work *= FAR;
                most += work;
            }
            self.attempt.repairs += 1;

            let lessons =
                self.lessons_at(&position, value, &learner, &automaton, data.rules, &mut context);
            if lessons.iter().all(|lesson| guess.agrees(lesson)) {
                self.steady = false;
                break;
            }
            if verifier.goes_by_sum && largest > data.max {
                let sayings = learner.variations(&guess, &lessons[0], position.iter().sum());
                learner.expect(&sayings);
                self.sayings.extend(sayings);
            }
            lessons.iter().for_each(|lesson| learner.teach(lesson.clone()));
            self.lessons.extend(lessons);
            match learner.fit(self.max_states(), most, budget)? {
                Fit::Guess(next) if next.states() <= 2 * self.states() + 4 * FEW_STATES => {
                    guess = next
                }
                _ => {
                    self.steady = false;
                    break;
                }
            }
        }
        Ok(None)
    }

    fn record(&mut self, fit: &Fit, data: &Data, budget: &Budget) {
        let (states, end) = match *fit {
            Fit::Guess(ref guess) => (guess.states(), End::Growing),
            Fit::Unsettled(states) => (states, End::Growing),
            Fit::TooManyStates(states) => (states, End::TooManyStates),
        };
        let Attempt { subject, numeration, growth, .. } = &mut self.attempt;
        let digits = numeration.base.digits(&data.max.into()).len() as u32;
        // In a large base, two tables may have the same number of digits.
        growth.retain(|&(earlier, _)| earlier != digits);
        growth.push((digits, states));
        self.sizes.retain(|&(cells, _)| cells != data.cells);
        self.sizes.push((data.cells, states));
        budget.note(|| format!("{subject} in {numeration}: {states} states"));
        (self.attempt.end, self.steady) = (end, matches!(fit, Fit::Guess(_)));
    }

    /// That a position has its true value in every arrangement, and none that the guess gave it.
    fn lessons_at(
        &self,
        position: &[u64],
        value: u64,
        learner: &Learner,
        guess: &Automaton,
        rules: &Rules,
        context: &mut Context,
    ) -> Vec<Example> {
        let (mut lessons, mut arrangements) = (Vec::new(), 0);
        // An error would only be the end of the time, which the caller looks at.
        let _ = rules.for_all_arrangements(position, &mut |tuple| {
            lessons.extend(learner.example(tuple, Some(value)));
            if self.encoding.has_value_track() {
                let fixed: Vec<_> = (0..).zip(tuple.iter().map(|&x| x.into())).collect();
                let given = context.solutions(guess, &fixed, &[tuple.len() as Track], 3);
                let given =
                    given.iter().flatten().filter_map(|track| u64::try_from(&track[0]).ok());
                let wrong = given.filter(|&track| Some(track) != self.encoding.track(value));
                lessons.extend(wrong.filter_map(|track| learner.counterexample(tuple, track)));
            }
            arrangements += 1;
            Ok(arrangements < MAX_ARRANGEMENTS)
        });
        lessons
    }
}

/// The growth of the states between two tables, or what it would be for eight times the cells.
fn growth((few, before): (f64, usize), (many, after): (f64, usize)) -> f64 {
    let steps = if many > few { 8f64.log(many / few) } else { 1.0 };
    (after as f64 / (before + 2) as f64).powf(steps.max(1.0))
}
