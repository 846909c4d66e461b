//! Counts and sums over a range of any size, by automata.

use grundy_base::{Error, Result};
use grundy_kernel::{Kind, Theory, Verifier, quantities};
use grundy_language::{Binary, Claim, Compare, Expr, Fold, List, Quantity, RuleFile, Term};
use grundy_tables::{Periodic, Question, Range, Rows, Settings};

use crate::discover::{Goal, Solved, Tables};
use crate::measure;
use crate::needs::{base_for_claims, can_state, numeration};
use crate::period::MAX_LISTED;
use crate::prove::solve;

/// The answer to a question, with the solution that it rests on unless it needs none.
///
/// Bad input is an expression that is undefined in the range. Any other error is a limit, even one
/// in the rules, since that may lie outside the range.
pub fn count(
    file: &RuleFile,
    question: &Question,
    range: &Range,
    settings: &Settings,
) -> Result<(Rows, Option<Solved>)> {
    let (rules, budget) = (file.rules(), &settings.budget);
    let statement = Statement::new(question, range)?;
    let claim = statement.as_claim();
    let needed = quantities(&claim.condition);
    if let Some(other) = needed.iter().find(|&&own| own != Quantity::Grundy) {
        return Err(Error::limit(format!("only a table counts by `{}`", other.name())));
    }
    let stated = |kind| can_state(rules, &claim, kind, budget).map_err(Error::into_limit);
    let goal = match stated(Kind::Outcome) {
        Ok(()) => Goal::Outcomes,
        Err(_) => stated(Kind::Value)
            .or_else(|why| stated(Kind::Place).or(Err(why)))
            .map(|()| Goal::Values)?,
    };
    if needed.is_empty() {
        // A table would refuse a game in which play does not end.
        let verifier = Verifier::new(file, numeration(rules, &[claim], budget), budget);
        let mut verifier = verifier.map_err(Error::into_limit)?;
        measure::find(&mut verifier).map_err(Error::into_limit)?;
        return Ok((statement.tally(verifier.theory(), settings)?, None));
    }
    let base = base_for_claims(rules, [&claim]);
    let solved = solve(file, goal, base, Tables::Cheap, settings).map_err(Error::into_limit)?;
    let rows = count_from(&solved, question, range, settings)?;
    Ok((rows, Some(solved)))
}

/// The same, by a solution that is at hand.
pub fn count_from(
    solved: &Solved,
    question: &Question,
    range: &Range,
    settings: &Settings,
) -> Result<Rows> {
    let mut verifier = Verifier::resume(&solved.proved, &settings.budget)?;
    Statement::new(question, range)?.tally(verifier.theory(), settings)
}

/// The same for one heap, with a formula for the period in place of `grundy`.
pub fn count_by_period(
    file: &RuleFile,
    Periodic { first, turn }: &Periodic,
    question: &Question,
    range: &Range,
    settings: &Settings,
) -> Result<Rows> {
    let (rules, statement) = (file.rules(), Statement::new(question, range)?);
    let claim = statement.as_claim();
    if turn.len() as u64 > MAX_LISTED || claim.condition.contains(Term::looks_around) {
        return Err(Error::limit("automata cannot follow this period"));
    }
    let (span, start) = (question.by.span(), first.len() as u64);
    let (heap, number) = (Expr::coordinate(0, span), |n: u64| Expr::constant(n, span));
    let place =
        heap.binary(Binary::Sub, &number(start)).binary(Binary::Mod, &number(turn.len() as u64));
    let formula =
        Expr::new(Term::Index(List::of(turn.iter().copied().map(number)), place), span.clone());
    let later =
        |expr: &Expr| expr.replacing(&|own| (*own.term() == Term::Grundy).then(|| formula.clone()));
    let is_later = heap.compare(Compare::GreaterEq, &number(start));
    let later = Statement {
        condition: Expr::all([is_later, later(&statement.condition)], span),
        numbers: statement.numbers.each_ref().map(later),
    };

    let early =
        start.checked_sub(1).map(|last| Range::new(rules, vec![last.min(range.bounds()[0])]));
    let early = early.map(|early| question.by_table(rules, &early?, settings));
    let mut rows = early.transpose()?.unwrap_or_default();
    let mut verifier =
        Verifier::new(file, numeration(rules, &[claim], &settings.budget), &settings.budget)?;
    for (value, (count, sum)) in later.tally(verifier.theory(), settings)? {
        let row = rows.entry(value).or_default();
        row.0 += count;
        row.1 += sum;
    }
    Ok(rows)
}

/// A question, with its range as a part of the filter.
struct Statement {
    condition: Expr,
    /// What is counted by, and what is added up.
    numbers: [Expr; 2],
}

impl Statement {
    fn new(Question { filter, by, summand }: &Question, range: &Range) -> Result<Self> {
        if range.start().is_some() {
            return Err(Error::limit("automata cannot tell what play can reach"));
        }
        // No table can answer this, and the size of the range must not change what may be asked.
        if let Some(own) =
            filter.iter().chain([by]).chain(summand).find(|own| own.contains(Term::is_endless))
        {
            return Err(Error::limit("only a proof goes through all numbers").at(own.span()));
        }
        let span = by.span();
        let at_most =
            |expr: Expr, most: u64| expr.compare(Compare::LessEq, &Expr::constant(most, span));
        let coordinates = (0..range.max().len()).map(|k| Expr::coordinate(k, span));
        let total = range
            .total()
            .map(|total| at_most(Expr::fold(Fold::Sum, coordinates.clone(), span), total));
        let bounds = coordinates.zip(range.max()).map(|(own, &max)| at_most(own, max));
        Ok(Self {
            condition: Expr::all(bounds.chain(total).chain(filter.clone()), span),
            numbers: [by.clone(), summand.clone().unwrap_or_else(|| Expr::constant(0, span))],
        })
    }

    /// A claim that needs all that this does.
    fn as_claim(&self) -> Claim {
        let numbers = self.numbers.iter().map(|own| own.compare(Compare::Equal, own));
        let condition = Expr::all(numbers.chain([self.condition.clone()]), self.condition.span());
        Claim { name: "counted".to_owned(), condition }
    }

    fn tally(&self, theory: &mut Theory, settings: &Settings) -> Result<Rows> {
        theory.tally(&self.condition, self.numbers.each_ref(), Question::most_rows(settings))
    }
}
