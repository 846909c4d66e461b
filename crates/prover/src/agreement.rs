//! Whether two games have the same values, or outcomes, at every position that they share.
//!
//! The proof is a solution of each, or the exhaustion of one that is finite. A solution of one game
//! is the first guess for the other, so a variant that changes nothing needs no search.

use std::time::Duration;

use grundy_language::{Budget, Error, ErrorKind, Int, Result, RuleFile, show_position};
use grundy_tables::{Range, Settings, check_comparable, contrast, is_misere_sum};

use crate::discover::{Judge, Ruling};
use crate::evidence::{GLANCE, LOOK, SEARCH, SUM_SIZES, larger, with_late_search};
use crate::prove::QUICK_EXHAUSTION;
use crate::refute::inconsistent;
use crate::solve::solve_in;
use crate::stack::on_large_stack;
use crate::verify::establish;
use crate::{Checked, Goal, Kind, Proof, Solution, Validity};
use grundy_kernel::theory::Theory;

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub files: [&'a RuleFile; 2],
    /// Whether only the outcomes are to agree.
    pub outcomes: bool,
}

#[derive(Clone, Debug)]
pub enum Agreement {
    /// With the number of shared positions, where the proofs are by exhaustion or there are none.
    Proved {
        proofs: [Proof; 2],
        positions: Option<u64>,
    },
    Refuted(Disagreement),
    Undecided {
        reason: Error,
        checked: Option<Checked>,
    },
}

#[derive(Clone, Debug)]
pub struct Disagreement {
    pub position: Vec<Int>,
    /// In each game, whether it is a P-position, and its value if that is known.
    pub sides: [(bool, Option<Int>); 2],
}

pub fn prove_agreement(pair: Pair, settings: &Settings) -> Result<Agreement> {
    check_comparable(pair.files.map(RuleFile::rules))?;
    on_large_stack(|| {
        let mut checked = None;
        for effort in [GLANCE, LOOK] {
            if let Some(found) = pair.tabulate(effort, &mut checked, settings)? {
                return Ok(Agreement::Refuted(found));
            }
        }
        let finite = pair.files.iter().any(|file| Range::whole(file.rules()).is_some());
        let search = |late: &Settings| {
            let mut checked = None;
            Ok((pair.climb(SEARCH.0, &mut checked, late)?, checked))
        };
        let (settled, late) = with_late_search(settings, search, || pair.settle(finite, settings));
        let reason = match settled {
            Err(reason) if reason.kind() == ErrorKind::Limit => reason,
            settled => return settled,
        };
        let (found, further) = late.transpose()?.unwrap_or_default();
        let found = match found {
            None => pair.tabulate(SEARCH, &mut checked, settings)?,
            found => found,
        };
        let checked = larger(checked, further);
        Ok(found.map_or(Agreement::Undecided { reason, checked }, Agreement::Refuted))
    })
}

pub fn verify_agreement(pair: Pair, proofs: [&Proof; 2], settings: &Settings) -> Validity {
    let checked = on_large_stack(|| {
        check_comparable(pair.files.map(RuleFile::rules))?;
        match proofs {
            [Proof::Exhaustion, Proof::Exhaustion] => pair.exhaust(settings),
            [Proof::Solved(a), Proof::Solved(b)] => pair.compare([a, b], &settings.budget),
            _ => {
                Err(Error::input("two games are compared by exhaustion, or by a solution of each"))
            }
        }
    });
    match checked {
        Ok(Agreement::Proved { positions, .. }) => Validity::Valid { positions },
        Ok(Agreement::Refuted(found)) => Validity::Invalid(Error::input(format!(
            "the games differ at {}",
            show_position(&found.position)
        ))),
        Err(error) if error.kind() == ErrorKind::Input => Validity::Invalid(error),
        Ok(Agreement::Undecided { reason, .. }) | Err(reason) => Validity::Undecided(reason),
    }
}

fn is_limit<T>(result: &Result<T>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit)
}

/// The settings for a part of the work that may take one part in so many of the time.
fn share(settings: &Settings, parts: u32) -> Settings {
    Settings { budget: settings.budget.share(parts), ..settings.clone() }
}

impl Disagreement {
    pub fn of_values(position: &[u64], values: [u64; 2]) -> Self {
        let position = position.iter().map(|&coordinate| coordinate.into()).collect();
        Self { position, sides: values.map(|value| (value == 0, Some(value.into()))) }
    }
}

impl Pair<'_> {
    fn tabulate(
        self,
        (sizes, time): (&[f64], Duration),
        checked: &mut Option<Checked>,
        settings: &Settings,
    ) -> Result<Option<Disagreement>> {
        self.climb(
            sizes,
            checked,
            &Settings { budget: settings.budget.aside(time), ..settings.clone() },
        )
    }

    fn climb(
        self,
        sizes: &[f64],
        checked: &mut Option<Checked>,
        settings: &Settings,
    ) -> Result<Option<Disagreement>> {
        let rules = self.files.map(RuleFile::rules);
        let searches_sums = rules.iter().any(|rules| is_misere_sum(rules, 1));
        for &cells in if searches_sums { SUM_SIZES } else { sizes } {
            let range = Range::with_cells(rules[0], cells)?;
            let found = contrast(rules, &range, self.outcomes, settings);
            if is_limit(&found) {
                break;
            }
            let found = found?;
            if let Some((position, values)) = found.first {
                return Ok(Some(Disagreement::of_values(&position, values)));
            }
            let reached =
                (found.compared > 0).then_some(Checked { range, positions: found.compared });
            *checked = larger(checked.take(), reached);
        }
        Ok(None)
    }

    /// A finite game gets a short turn first, and all the time that the automata leave.
    fn settle(self, finite: bool, settings: &Settings) -> Result<Agreement> {
        let quick =
            Settings { budget: settings.budget.aside(QUICK_EXHAUSTION), ..settings.clone() };
        match finite.then(|| self.exhaust(&quick)) {
            Some(settled) if !is_limit(&settled) => settled,
            Some(_) if quick.budget.check_time().is_err() => {
                let settled = self.by_automata(&share(settings, 2));
                if is_limit(&settled) { self.exhaust(settings) } else { settled }
            }
            _ => self.by_automata(settings),
        }
    }

    fn exhaust(self, settings: &Settings) -> Result<Agreement> {
        let rules = self.files.map(RuleFile::rules);
        let (finite, whole) =
            (0..2).find_map(|k| Some((k, Range::whole(rules[k])?))).ok_or_else(|| {
                Error::input(
                    "the proof is by exhaustion, but `legal` is not shown to bound either game",
                )
            })?;
        let found = contrast([rules[finite], rules[1 - finite]], &whole, self.outcomes, settings)?;
        Ok(match found.first {
            Some((position, values)) => Agreement::Refuted(Disagreement::of_values(
                &position,
                [values[finite], values[1 - finite]],
            )),
            None => Agreement::Proved {
                proofs: [Proof::Exhaustion, Proof::Exhaustion],
                positions: Some(found.compared),
            },
        })
    }

    /// Solves one game, tries its solution on the other, and else solves that too.
    fn by_automata(self, settings: &Settings) -> Result<Agreement> {
        let goal = if self.outcomes { Goal::Outcomes } else { Goal::Values };
        let mut solutions: [Option<Solution>; 2] = [None, None];
        let mut reason = None;
        // A game that its share of the time did not solve gets what the other has left.
        let turns = [(0, share(settings, 3)), (1, settings.clone()), (0, settings.clone())];
        let mut was_cut_short = false;
        for (turn, (own, time)) in turns.into_iter().enumerate() {
            if turn == 2 && (!was_cut_short || solutions[0].is_some()) {
                break;
            }
            let base = solutions[1 - own].as_ref().map(|other| other.automaton.numeration.base);
            let solution = match solve_in(base, self.files[own], goal, &time) {
                Ok(found) => solutions[own].insert(found.solution),
                Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                Err(error) => {
                    if turn == 0 && time.budget.check_time().is_err() {
                        was_cut_short = true;
                        continue;
                    }
                    reason.get_or_insert(
                        error.hint(format!("this is about the {} game", ["first", "second"][own])),
                    );
                    continue;
                }
            };
            let is_enough = self.outcomes || solution.kind != Kind::Outcome;
            match self.transfer(own, solution, &share(settings, 3).budget) {
                Ok(Transfer::Solves(other)) => {
                    solutions[1 - own] = Some(other);
                    if is_enough {
                        break;
                    }
                }
                Ok(Transfer::Differs(found)) => return Ok(Agreement::Refuted(found)),
                Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                Ok(Transfer::Unclear) | Err(_) => {}
            }
        }
        match &solutions {
            [Some(a), Some(b)] => self.compare([a, b], &settings.budget),
            _ => Err(reason.unwrap_or_else(inconsistent)),
        }
    }

    /// Tries the solution of game `own` on the other game.
    fn transfer(self, own: usize, solution: &Solution, budget: &Budget) -> Result<Transfer> {
        let (file, other) = (self.files[own], self.files[1 - own]);
        let mut theory = establish(file, &[], &Proof::Solved(solution.clone()), budget)?;
        let by_outcomes = self.outcomes && other.rules().splitting_move().is_none();
        let (formula, kind) =
            if by_outcomes { (theory.is_lost(), Kind::Outcome) } else { theory.solution() };
        let automaton = theory.lend(formula)?;
        Ok(
            match Judge::new(other, None, budget)?
                .automaton(&automaton, kind, None, &mut { u64::MAX })?
            {
                Ruling::Right(solution) => Transfer::Solves(solution),
                Ruling::WrongAt(position, value) => {
                    let mut found = Disagreement::of_values(&position, [value; 2]);
                    if kind == Kind::Outcome && value != 0 {
                        found.sides[1 - own].1 = None;
                    }
                    if !file.rules().admit(&mut found.position.clone(), budget)? {
                        return Ok(Transfer::Unclear);
                    }
                    found.sides[own] = side(&mut theory, &found.position)?;
                    if self.differ(&found.sides) {
                        Transfer::Differs(found)
                    } else {
                        Transfer::Unclear
                    }
                }
                Ruling::Unclear => Transfer::Unclear,
            },
        )
    }

    fn differ(self, [ours, theirs]: &[(bool, Option<Int>); 2]) -> bool {
        let values_differ = ours.1.as_ref().zip(theirs.1.as_ref()).is_some_and(|(a, b)| a != b);
        ours.0 != theirs.0 || values_differ && !self.outcomes
    }

    /// Verifies both solutions, and looks for a shared position of which they say different things.
    fn compare(self, solutions: [&Solution; 2], budget: &Budget) -> Result<Agreement> {
        let proofs = solutions.map(|solution| Proof::Solved(solution.clone()));
        let mut first = establish(self.files[0], &[], &proofs[0], budget)?;
        let mut second = establish(self.files[1], &[], &proofs[1], budget)?;
        if solutions[0].automaton.numeration.base != solutions[1].automaton.numeration.base {
            return Err(Error::limit("the solutions of the two games are in different bases"));
        }
        let [ours, theirs] = solutions.map(|solution| solution.kind);
        let by_values = !self.outcomes && ours == theirs && ours != Kind::Outcome;
        let said =
            |theory: &mut Theory| if by_values { theory.solution().0 } else { theory.is_lost() };
        let lent = [first.is_position(), said(&mut first)];
        let (is_first, first_says) =
            (second.borrow(&first.lend(lent[0])?)?, second.borrow(&first.lend(lent[1])?)?);
        let (is_second, second_says) = (second.is_position(), said(&mut second));
        let logic = &mut second.translator.logic;
        let same = logic.iff(first_says, second_says);
        let other = logic.not(same);
        let (violation, shared) =
            (logic.and([other, is_first, is_second]), logic.and([is_first, is_second]));
        let positions = (!second.decider.is_satisfiable(logic, shared)?).then_some(0);
        let Some(position) =
            second.decider.least(&second.translator.logic, violation, &second.coordinates)?
        else {
            return if by_values || self.outcomes {
                Ok(Agreement::Proved { proofs, positions })
            } else {
                Err(Error::limit(
                    "the outcomes agree, but no solutions were found that compare the values",
                )
                .hint("`--outcomes` asks about the outcomes alone"))
            };
        };
        let sides = [side(&mut first, &position)?, side(&mut second, &position)?];
        if !self.differ(&sides) {
            return Err(inconsistent());
        }
        Ok(Agreement::Refuted(Disagreement { position, sides }))
    }
}

enum Transfer {
    Solves(Solution),
    Differs(Disagreement),
    Unclear,
}

/// What a proved solution says of a position.
fn side(theory: &mut Theory, position: &[Int]) -> Result<(bool, Option<Int>)> {
    let value = theory.look_up(position)?.ok_or_else(inconsistent)?;
    let (lost, kind) = (value.is_zero(), theory.solution().1);
    Ok((lost, (lost || kind != Kind::Outcome).then_some(value)))
}
