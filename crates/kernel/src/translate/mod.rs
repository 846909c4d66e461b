//! Turns expressions of the rule language into first-order formulas.
//!
//! A number becomes a linear combination of variables. Whatever is not linear gets an *auxiliary*
//! variable, with a formula that allows it at most one value. Each comparison quantifies the
//! auxiliaries in it, so formulas mention only coordinates and binders. Where an expression is
//! undefined its formula means nothing; each such place is recorded as a `DefinednessCondition`, which the
//! caller has to rule out.

mod arithmetic;
mod auxiliary;
mod count;
mod linear;
mod lists;
mod moves;
mod multiples;
mod ones;
mod places;
mod powers;
mod roots;
mod steps;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;

use grundy_automata::Base;
use grundy_base::{Budget, Error, Int, Result, Span};
use grundy_language::{Compare, Expr, Fold, Owner, Quantity, Rules, Term, Unary};
use hashbrown::{HashMap, HashSet};

use crate::logic::{FALSE, Formula, Logic, Predicate, TRUE, Var};
use auxiliary::Auxiliaries;
pub use linear::Linear;
pub use lists::Scope;
pub use moves::{Branch, MoveCase};
pub use multiples::Multiple;
pub use ones::Ones;
pub use places::Place;
use roots::Roots;
pub use roots::multiple_of_root;
pub use values::Adopted;
pub(crate) use values::Assumed;

/// No more formulas and variables than this are made.
const MAX_SIZE: usize = 2_000_000;

const NO_VALUE: &str = "the value of what is no position is asked for";
const NO_OPTIONS: &str = "the options of what is no position are asked for";

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Linear),
    Place(Place),
    Multiple(Multiple),
    Ones(Ones),
    /// A value of which is known only whether it is 0.
    Outcome {
        zero: Formula,
    },
    /// A count of which is known whether it is at least 1, at least 2, and so on for a while.
    Count {
        at_least: Vec<Formula>,
    },
}

/// Where an expression is undefined.
#[derive(Clone, Debug)]
pub(crate) struct DefinednessCondition {
    pub error: Error,
    /// Holds at the coordinates at which evaluation meets the error.
    pub formula: Formula,
    /// If not, the formula also holds where `all` or `any` stops before it gets that far.
    pub exact: bool,
}

/// What the steps of a proof have defined so far.
#[derive(Clone, Default)]
pub(crate) struct Definitions<'a> {
    /// The positions, in any arrangement.
    pub position: Option<Predicate>,
    pub moves: Option<Arc<[MoveCase<'a>]>>,
    /// By the number of their quantity.
    pub solutions: [Option<Adopted>; 3],
    /// A position in any arrangement with an option in ascending form, once a claim needs that.
    pub options: Option<Predicate>,
    /// What takes the place of a solution while one claim is stated.
    pub assumed: Option<Assumed>,
}

pub struct Translator<'a> {
    pub logic: Logic,
    rules: &'a Rules,
    budget: &'a Budget,
    auxiliaries: Auxiliaries,
    roots: Roots,
    /// What `Coord` stands for.
    coordinates: Vec<Value>,
    /// Those that a [`Multiple`] may have. The first is that of values.
    pub(crate) divisors: Vec<Linear>,
    bindings: Vec<(grundy_language::Var, Value)>,
    /// The binders that are used as a number of places, and the coordinates that binders set.
    shifts: HashSet<grundy_language::Var>,
    anchors: HashMap<grundy_language::Var, usize>,
    /// The binders that are multiplied by a parameter.
    steps: HashSet<grundy_language::Var>,
    /// The enclosing binders and conditions of lists and moves.
    scopes: Vec<Scope>,
    /// What else must hold for evaluation to get here.
    assumed: Vec<Formula>,
    /// The scopes from here on are inside an `all` or `any`.
    lazy_from: Option<usize>,
    /// Whether `assumed` leaves out that an earlier, quantified element did not settle a list.
    approximate: bool,
    pub(crate) definedness: Vec<DefinednessCondition>,
    /// How many binders were entered since `begin`. Constant ones add nothing to `logic`.
    entered: usize,
    pub(crate) defined: Definitions<'a>,
}

/// The error for what automata cannot express.
pub(crate) fn beyond(reason: &str, span: &Span) -> Error {
    Error::limit(reason).at(span)
}

impl<'a> Translator<'a> {
    pub(crate) fn new(rules: &'a Rules, base: Base, budget: &'a Budget) -> Self {
        Self {
            logic: Logic::new(),
            rules,
            budget,
            auxiliaries: Auxiliaries::default(),
            roots: Roots::new(base),
            coordinates: Vec::new(),
            divisors: Vec::new(),
            bindings: Vec::new(),
            shifts: HashSet::new(),
            anchors: HashMap::new(),
            steps: HashSet::new(),
            scopes: Vec::new(),
            assumed: Vec::new(),
            lazy_from: None,
            approximate: false,
            definedness: Vec::new(),
            entered: 0,
            defined: Definitions::default(),
        }
    }

    /// Starts on expressions about `coordinates`, and forgets the definedness conditions of earlier ones.
    pub(crate) fn begin<T: Clone + Into<Value>>(&mut self, coordinates: &[T]) {
        self.coordinates = coordinates.iter().cloned().map(T::into).collect();
        self.bindings.clear();
        self.shifts.clear();
        self.anchors.clear();
        self.steps.clear();
        self.scopes.clear();
        self.assumed.clear();
        self.definedness.clear();
        (self.lazy_from, self.approximate, self.entered) = (None, false, 0);
    }

    pub(crate) fn condition(&mut self, expr: &Expr) -> Result<Formula> {
        self.check_limits()?;
        Ok(match expr.term() {
            Term::Compare(..) if let Some(formula) = self.comparison_with_root(expr)? => formula,
            Term::Compare(op, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.compare(*op, &a, &b, expr.span())?
            }
            Term::Unary(Unary::Not, a) => {
                let a = self.condition(a)?;
                self.logic.not(a)
            }
            Term::Implies(a, b) => {
                let a = self.condition(a)?;
                let b = self.assuming(a, |t| t.condition(b))?;
                let broken = self.logic.unless(a, b);
                self.logic.not(broken)
            }
            Term::Iff(a, b) => {
                let (a, b) = (self.condition(a)?, self.condition(b)?);
                self.logic.iff(a, b)
            }
            Term::If(test, a, b) => {
                let [(yes, a), (no, b)] = self.branches(test, [a, b], Self::condition)?;
                let either = [self.logic.and([yes, a]), self.logic.and([no, b])];
                self.logic.or(either)
            }
            Term::Fold(fold @ (Fold::All | Fold::Any), list) => {
                self.quantify(*fold, list, expr.span())?
            }
            Term::Member(element, list) => self.member(element, list, expr.span())?,
            Term::IsOption(tuple, of) => {
                let (tuple, owner) = (self.numbers(tuple)?, self.owner(of)?);
                // The tuple may be a sum, but the options are defined only where none of them is.
                if tuple.len() != self.coordinates.len() {
                    return Ok(FALSE);
                }
                let option = self.ascending(&tuple);
                self.is_option(&owner, &option)?
            }
            _ => {
                let value = self.value(expr)?;
                self.compare(Compare::NotEqual, &value, &Value::from(Int::ZERO), expr.span())?
            }
        })
    }

    pub(crate) fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.check_limits()?;
        let span = expr.span();
        Ok(match expr.term() {
            Term::Const(number) => number.clone().into(),
            Term::Coord(index) => self.coordinates[*index].clone(),
            Term::Var(var) => {
                let binding = self.bindings.iter().rev().find(|(bound, _)| bound == var);
                binding.ok_or_else(|| beyond("this name has no value here", span))?.1.clone()
            }
            Term::Compare(..)
            | Term::Unary(Unary::Not, _)
            | Term::Implies(..)
            | Term::Iff(..)
            | Term::Fold(Fold::All | Fold::Any, _)
            | Term::Member(..)
            | Term::IsOption(..) => {
                let condition = self.condition(expr)?;
                self.indicator(condition).into()
            }
            root if let Some((radicand, n)) = multiple_of_root(root)
                && let Value::Number(n) = self.value(n)? =>
            {
                self.root(&radicand, &n, span)?
            }
            Term::Unary(op, a) => {
                let a = self.value(a)?;
                self.unary(*op, &a, span)?
            }
            Term::Binary(op, a, b) => self.operation(*op, a, b, span)?,
            Term::If(test, a, b) => {
                let cases = self.branches(test, [a, b], Self::value)?;
                self.select(cases.into(), span)?
            }
            Term::Fold(fold, list) => self.fold(*fold, list, span)?,
            Term::Index(list, index) => self.index(list, index, span)?,
            Term::Grundy => self.own_value(span)?,
            Term::GrundyAt(tuple) => {
                let other = self.position_at(tuple, NO_VALUE, span)?;
                self.solved(Quantity::Grundy, &other, span)?
            }
            Term::Other(quantity, tuple) => {
                let other = match tuple {
                    Some(tuple) => self.position_at(tuple, NO_VALUE, span)?,
                    None => self.at_hand(),
                };
                self.solved(*quantity, &other, span)?
            }
            Term::OfSum(..) => {
                return Err(beyond("the prover cannot follow the value of a sum", span));
            }
            Term::Undefined(message) => self.undefined(Error::input(message).at(span)),
        })
    }

    fn numbers(&mut self, tuple: &[Expr]) -> Result<Vec<Linear>> {
        tuple.iter().map(|coordinate| self.number(coordinate)).collect()
    }

    /// A tuple that has to be a position.
    fn position_at(&mut self, tuple: &[Expr], fault: &str, span: &Span) -> Result<Vec<Linear>> {
        let other = self.numbers(tuple)?;
        let is_position = self.is_position(&other);
        let is_none = self.logic.not(is_position);
        self.undefined_where(is_none, Error::input(fault).at(span));
        Ok(other)
    }

    /// The position whose options are meant.
    fn owner(&mut self, of: &Option<Owner>) -> Result<Vec<Linear>> {
        match of {
            Some(Owner { tuple, span }) => self.position_at(tuple, NO_OPTIONS, span),
            None => Ok(self.at_hand()),
        }
    }

    /// Whether an ascending form is an option of a position.
    fn is_option(&mut self, owner: &[Linear], option: &[Linear]) -> Result<Formula> {
        let options = self
            .defined
            .options
            .ok_or_else(|| Error::limit("only a claim can speak of options"))?;
        Ok(self.apply(options, &[owner, option].concat()))
    }

    /// The position whose values or options are asked for.
    fn at_hand(&self) -> Vec<Linear> {
        let number = |coordinate: &Value| match coordinate {
            Value::Number(number) => number.clone(),
            _ => {
                unreachable!("only a summary has other coordinates, and it refuses such questions")
            }
        };
        self.coordinates.iter().map(number).collect()
    }

    pub(crate) fn number(&mut self, expr: &Expr) -> Result<Linear> {
        let value = self.value(expr)?;
        self.flattened(value, expr.span())?.number(expr.span()).cloned()
    }

    pub fn compare(&mut self, op: Compare, a: &Value, b: &Value, span: &Span) -> Result<Formula> {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => Ok(self.compare_numbers(op, a, b)),
            (Value::Ones(sum), bound) => {
                let sum = self.ones_up_to(sum, bound, span)?;
                self.compare(op, &sum, bound, span)
            }
            (bound, Value::Ones(sum)) => {
                let sum = self.ones_up_to(sum, bound, span)?;
                self.compare(op, bound, &sum, span)
            }
            (Value::Count { at_least }, bound) => {
                self.count_is(at_least, bound, |count, bound| op.holds(count, bound), span)
            }
            (bound, Value::Count { at_least }) => {
                self.count_is(at_least, bound, |count, bound| op.holds(bound, count), span)
            }
            (Value::Outcome { zero }, other) | (other, Value::Outcome { zero }) => {
                let bound = other.constant().ok_or_else(|| only_outcomes(span))?;
                let holds = |value: &Int| match a {
                    Value::Outcome { .. } => op.holds(value, bound),
                    _ => op.holds(bound, value),
                };
                // A comparison with a constant can change its truth only at that constant.
                let others = [bound.clone().max(Int::ONE), bound.clone().max(Int::ONE) + 1];
                if others.iter().any(|value| holds(value) != holds(&Int::ONE)) {
                    return Err(only_outcomes(span));
                }
                Ok(match (holds(&Int::ZERO), holds(&Int::ONE)) {
                    (true, false) => *zero,
                    (false, true) => self.logic.not(*zero),
                    (always, _) => Logic::constant(always),
                })
            }
            (Value::Multiple(_), _) | (_, Value::Multiple(_)) => {
                self.compare_multiples(op, a, b, span)
            }
            _ => self.compare_places(op, a, b, span),
        }
    }

    /// Whether a tuple, in any arrangement, is a position.
    pub(crate) fn is_position(&mut self, tuple: &[Linear]) -> Formula {
        self.apply(self.defined.position.expect("positions are defined first"), tuple)
    }

    /// Both branches of an `if`, each with the condition under which it is taken.
    fn branches<T>(
        &mut self,
        test: &Expr,
        [a, b]: [&Expr; 2],
        translate: fn(&mut Self, &Expr) -> Result<T>,
    ) -> Result<[(Formula, T); 2]> {
        let yes = self.condition(test)?;
        let no = self.logic.not(yes);
        Ok([
            (yes, self.assuming(yes, |t| translate(t, a))?),
            (no, self.assuming(no, |t| translate(t, b))?),
        ])
    }

    pub(crate) fn assuming<T>(
        &mut self,
        assumption: Formula,
        inner: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.assumed.len();
        self.assumed.push(assumption);
        let result = inner(self);
        self.assumed.truncate(before);
        result
    }

    /// Records that evaluation ends in `error` if it gets here while `bad` holds. If the error is a
    /// limit, it is only the formula that then means nothing.
    fn undefined_where(&mut self, bad: Formula, error: Error) {
        if bad == FALSE {
            return;
        }
        let Scope { vars, guards, doubts } = self.scope_since(0);
        let reached = [bad].into_iter().chain(guards).chain(self.assumed.iter().copied());
        let reached = self.logic.and(reached);
        let formula = self.logic.exists(&vars, reached);
        let exact = !self.approximate
            && doubts.is_empty()
            && self.lazy_from.is_none_or(|from| self.scope_since(from).vars.is_empty());
        self.definedness.push(DefinednessCondition { error, formula, exact });
    }

    fn undefined(&mut self, error: Error) -> Value {
        self.undefined_where(TRUE, error);
        Int::ZERO.into()
    }

    fn check_limits(&self) -> Result<()> {
        if self.logic.size() + self.entered > MAX_SIZE {
            return Err(Error::limit("the formulas pass the limit of two million terms"));
        }
        self.budget.check_time()
    }
}

fn only_outcomes(span: &Span) -> Error {
    beyond("this needs values, and only the P-positions are known", span)
        .hint("add a claim of the form `grundy == E`")
}

impl Value {
    pub fn constant(&self) -> Option<&Int> {
        if let Value::Number(number) = self { number.as_constant() } else { None }
    }

    pub fn number(&self, span: &Span) -> Result<&Linear> {
        match self {
            Value::Number(number) => Ok(number),
            Value::Place(_) => Err(places::mixed(span)),
            Value::Multiple(_) => Err(multiples::not_plain(span)),
            Value::Ones(_) => Err(ones::only_few_ones(span)),
            Value::Outcome { .. } => Err(only_outcomes(span)),
            Value::Count { .. } => Err(count::only_small_counts(span)),
        }
    }
}

impl From<Linear> for Value {
    fn from(number: Linear) -> Self {
        Value::Number(number)
    }
}

impl From<Int> for Value {
    fn from(number: Int) -> Self {
        Value::Number(Linear::constant(number))
    }
}

impl From<Var> for Value {
    fn from(var: Var) -> Self {
        Value::Number(var.into())
    }
}
