//! Counts and sums over a finite set of positions, by the solutions that are adopted.

use std::collections::BTreeMap;

use grundy_automata::{Tally, Track};
use grundy_base::{Error, Int, Result};
use grundy_language::{Claim, Compare, Expr, Term};

use super::{Step, Theory};
use crate::decide::{Stop, tracks};
use crate::logic::{Formula, Var};
use crate::translate::{Linear, Place, Value};

/// How the tracks of an automaton carry the value of an expression.
enum Carrier {
    /// The first less the second, of which one is 0.
    Signed([Var; 2]),
    /// The place of the one binary digit of the track, plus a constant.
    Place(Var, Int),
}

impl Carrier {
    fn tracks(&self) -> Vec<Track> {
        match self {
            Self::Signed(vars) => tracks(vars),
            Self::Place(power, _) => tracks(&[*power]),
        }
    }

    fn read(&self, numbers: &[Int]) -> Int {
        match self {
            Self::Signed(_) => &numbers[0] - &numbers[1],
            Self::Place(_, offset) => offset + numbers[0].trailing_zeros().expect("it is a power"),
        }
    }
}

impl Theory<'_> {
    /// For each value of `by`: how many ascending forms meet `condition`, and the sum of `summand`
    /// over them. Only finitely many may meet it. What is undefined at one of them is bad input.
    pub fn tally(
        &mut self,
        condition: &Expr,
        [by, summand]: [&Expr; 2],
        most_rows: u64,
    ) -> Result<BTreeMap<Int, (Int, Int)>> {
        self.require_defined(condition, [by, summand])?;
        self.translator.begin(&self.tuple());
        let meets = self.translator.condition(condition)?;
        let ((by, is_by), (summand, is_summand)) = (self.carry(by)?, self.carry(summand)?);
        let (position, ascends) = (self.is_position(), self.ascends());
        let counted = self.logic().and([meets, position].into_iter().chain(ascends));
        let keyed = self.logic().and([counted, is_by]);
        let whole = self.logic().and([keyed, is_summand]);
        let values = self.translator.logic.exists(&self.coordinates, keyed);

        // Places cannot be added up digit by digit, but there are few of them.
        let (mut keys, mut summed) = (by.tracks(), summand.tracks());
        if matches!(summand, Carrier::Place(..)) {
            keys.append(&mut summed);
        }
        let logic = &self.translator.logic;
        let tallies = self.decider.run(|builder| {
            let values = builder.automaton(logic, values)?;
            let rows = builder.context.tally(&values, &[], &[])?.pop().map(|all| all.count);
            if let Some(rows) = rows.filter(|rows| *rows > most_rows.into()) {
                let reason = format!("the counts have {rows} rows, which do not fit in memory");
                return Err(Stop::Refused(Error::limit(reason)));
            }
            let whole = builder.automaton(logic, whole)?;
            // Counting takes as long in either order, so it gets no turns.
            builder.context.set_work_limit(u64::MAX);
            Ok(builder.context.tally(&whole, &keys, &summed)?)
        })?;

        let mut rows = BTreeMap::<Int, (Int, Int)>::new();
        for Tally { keys, count, sums } in tallies {
            let numbers = Vec::from_iter(keys.into_iter().chain(sums).map(Int::from));
            let (of_by, of_summand) = numbers.split_at(by.tracks().len());
            let (row, count) = (rows.entry(by.read(of_by)).or_default(), Int::from(count));
            row.1 += match summand {
                Carrier::Signed(_) => summand.read(of_summand),
                Carrier::Place(..) => summand.read(of_summand) * &count,
            };
            row.0 += count;
        }
        Ok(rows)
    }

    /// Fails unless `condition` is defined at every position, and `numbers` where it holds.
    fn require_defined(&mut self, condition: &Expr, numbers: [&Expr; 2]) -> Result<()> {
        let span = condition.span();
        let evaluated = Expr::all(numbers.map(|own| own.compare(Compare::Equal, own)), span);
        let condition = Expr::new(Term::Implies(condition.clone(), evaluated), span.clone());
        let claim = Step::Claim(Claim { name: "counted".to_owned(), condition });
        let obligations = self.obligations(&claim)?;
        let Some(broken) = self.first_broken(&obligations)? else { return Ok(()) };
        self.refuse_undefined(&obligations[broken])?;
        Err(Error::limit(format!("it could not be shown that {}", obligations[broken].meaning)))
    }

    /// New variables, and the formula that makes them stand for an expression.
    fn carry(&mut self, expr: &Expr) -> Result<(Carrier, Formula)> {
        let (anchor, t) = (self.rules.dimension(), &mut self.translator);
        let value = t.value(expr)?;
        let first = t.logic.variable("counted", anchor);
        if let Value::Place(Place { power, offset }) = value {
            let is_it = t.compare_numbers(Compare::Equal, &first.into(), &power);
            return Ok((Carrier::Place(first, offset), is_it));
        }
        let vars = [first, t.logic.variable("negated", anchor)];
        let [plus, minus] = vars.map(Linear::from);
        let are_zero =
            [&plus, &minus].map(|own| t.compare_numbers(Compare::Equal, own, &Linear::default()));
        let one_is_zero = t.logic.or(are_zero);
        let is_it =
            t.compare_numbers(Compare::Equal, &plus.minus(&minus), value.number(expr.span())?);
        Ok((Carrier::Signed(vars), t.logic.and([one_is_zero, is_it])))
    }
}
