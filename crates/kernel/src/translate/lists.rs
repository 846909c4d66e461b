//! Binders become quantifiers, and lists become their elements.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Clause, Compare, Expr, Fold, List, Piece, Term};

use super::arithmetic::FEW;
use super::auxiliary::{Meaning, swaps};
use super::{Linear, Multiple, Place, Translator, Value, beyond};
use crate::logic::{FALSE, Formula, TRUE, Var};

/// A constant range up to this long is written out where a quantifier will not do.
const MAX_EXPANDED: usize = 256;
/// So is one whose ends vary, if it stays below this.
const MAX_GUARDED: usize = 16;
/// Sorting takes a comparison for each pair.
const MAX_SORTED: usize = 128;

/// Variables, and the conditions that they meet.
#[derive(Clone, Default)]
pub struct Scope {
    pub vars: Vec<Var>,
    pub guards: Vec<Formula>,
    /// Where the guards may let in too much. It is demanded that this makes no difference.
    pub doubts: Vec<Formula>,
}

/// An element for every way to meet the scope.
pub(super) struct Element {
    pub scope: Scope,
    pub value: Value,
}

enum Item<'e> {
    Expr(&'e Expr),
    Value(Value),
}

type Visit<'v, 'a> = dyn FnMut(&mut Translator<'a>, Item) -> Result<()> + 'v;

impl<'a> Translator<'a> {
    /// The binders and conditions that were entered since there were `mark` of them.
    pub(super) fn scope_since(&self, mark: usize) -> Scope {
        let scopes = &self.scopes[mark..];
        Scope {
            vars: scopes.iter().flat_map(|scope| &scope.vars).copied().collect(),
            guards: scopes.iter().flat_map(|scope| &scope.guards).copied().collect(),
            doubts: scopes.iter().flat_map(|scope| &scope.doubts).copied().collect(),
        }
    }

    pub(super) fn mark(&self) -> usize {
        self.scopes.len()
    }

    /// Says that `body` holds for some way to meet the scope.
    pub fn somewhere(&mut self, scope: &Scope, body: Formula) -> Formula {
        let all = self.in_scope(scope, body);
        if self.divisors.is_empty() {
            self.dismiss_far_places(scope, all);
        } else {
            self.dismiss_doubts(scope, all);
        }
        self.logic.exists(&scope.vars, all)
    }

    /// Says that `body` and the guards hold.
    pub(super) fn in_scope(&mut self, scope: &Scope, body: Formula) -> Formula {
        // The last binder first, so that it can be dropped first.
        self.logic.and([body].into_iter().chain(scope.guards.iter().rev().copied()))
    }

    /// Notes the binders that `expr` uses as a number of places, or multiplies by a parameter.
    pub(super) fn look_for_shifts(&mut self, expr: &Expr) {
        expr.walk(&mut |expr| {
            self.look_for_steps(expr);
            if let Term::Binary(Binary::Shl | Binary::Shr | Binary::Pow, _, places) = expr.term() {
                let operand = if let Term::Binary(Binary::Add | Binary::Sub, a, _) = places.term() {
                    a
                } else {
                    places
                };
                if let Term::Var(var) = operand.term() {
                    self.shifts.insert(*var);
                }
            }
        });
    }

    /// Calls `body` within scopes that together cover every way to meet the clauses. If `counted`,
    /// each way is covered once, and without a quantifier if that can be done.
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        counted: bool,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.check_limits()?;
        let Some((first, rest)) = clauses.split_first() else { return body(self) };
        let mut within =
            |t: &mut Self, scope: Scope, binding: Option<(grundy_language::Var, Value)>| {
                if scope.guards.contains(&FALSE) {
                    return Ok(());
                }
                let bound = t.bindings.len();
                t.bindings.extend(binding);
                t.within(scope, |t| t.each(rest, counted, body))?;
                t.bindings.truncate(bound);
                Ok(())
            };
        match first {
            Clause::If(condition) => {
                let guards = vec![self.condition(condition)?];
                within(self, Scope { guards, ..Scope::default() }, None)
            }
            Clause::Lists { family, span, .. } => {
                let reason = format!("the prover cannot follow a binder over `{}`", family.name());
                Err(beyond(&reason, span))
            }
            Clause::Endless { var: name, low, span } => {
                let (low, var) =
                    (self.value(low)?, self.logic.variable("u", self.coordinates.len()));
                let (mut guards, mut value) = (Vec::new(), Value::from(var));
                if matches!(low, Value::Place(_)) || self.shifts.contains(name) {
                    guards.push(self.logic.binary(Digits::Power, &[var]));
                    value = Value::Place(Place { power: var.into(), offset: Int::ZERO });
                }
                guards.push(self.compare(Compare::GreaterEq, &value, &low, span)?);
                within(
                    self,
                    Scope { vars: vec![var], guards, doubts: Vec::new() },
                    Some((*name, value)),
                )
            }
            Clause::Options { vars: names, of } => {
                let owner = self.owner(of)?;
                let vars: Vec<Var> =
                    (0..names.len()).map(|k| self.logic.variable("o", k)).collect();
                let guards = vec![
                    self.is_option(&owner, &Vec::from_iter(vars.iter().map(|&var| var.into())))?,
                ];
                let bound = self.bindings.len();
                self.bindings
                    .extend(names.iter().zip(&vars).map(|(&name, &var)| (name, var.into())));
                within(self, Scope { vars, guards, doubts: Vec::new() }, None)?;
                self.bindings.truncate(bound);
                Ok(())
            }
            Clause::In { var, list } => {
                let mut elements = self.elements(list, counted)?;
                if !counted && self.lazy_from.is_some() && is_rearranged(list) {
                    // Where `all` or `any` stops depends on an order that these elements have
                    // lost. An idle quantifier keeps them from sheltering one another's errors.
                    let idle = self.logic.variable("u", 0);
                    elements.iter_mut().for_each(|element| element.scope.vars.push(idle));
                }
                elements.into_iter().try_for_each(|e| within(self, e.scope, Some((*var, e.value))))
            }
            Clause::Range { var, low, high } => {
                let (span, low, high) = (high.span(), self.value(low)?, self.value(high)?);
                let (high, is_shift) = (self.flattened(high, span)?, self.shifts.contains(var));
                if let (Some(low), Some(high), true) =
                    (low.constant(), high.constant(), counted || is_shift)
                    && let low = low.clone().max(Int::ZERO)
                    && high - &low < MAX_EXPANDED.into()
                {
                    let mut values =
                        (0..MAX_EXPANDED).map(|step| &low + step).take_while(|value| value <= high);
                    return values.try_for_each(|value| {
                        within(self, Scope::default(), Some((*var, value.into())))
                    });
                }
                if let (Value::Number(low), Value::Number(high), true) = (&low, &high, counted)
                    && rest.iter().all(|clause| matches!(clause, Clause::If(_)))
                    && let Some(last) = self.bounds(high).1.filter(|n| *n < MAX_GUARDED.into())
                {
                    let mut values = (0..MAX_GUARDED).map(Int::from).take_while(|n| *n <= last);
                    return values.try_for_each(|value| {
                        let value = Linear::constant(value);
                        let guards = [(low, &value), (&value, high)]
                            .map(|(a, b)| self.compare_numbers(Compare::LessEq, a, b));
                        let scope = Scope { guards: guards.into(), ..Scope::default() };
                        within(self, scope, Some((*var, value.into())))
                    });
                }
                let (scope, value) = self.binder(*var, &low, &high, span)?;
                within(self, scope, Some((*var, value)))
            }
        }
    }

    fn binder(
        &mut self,
        name: grundy_language::Var,
        low: &Value,
        high: &Value,
        span: &Span,
    ) -> Result<(Scope, Value)> {
        let beside = match high {
            Value::Number(high) | Value::Multiple(Multiple { plus: high, .. }) => high.anchor(),
            _ => self.coordinates.len(),
        };
        let var = self.logic.variable("u", self.anchors.get(&name).copied().unwrap_or(beside));
        let is_place = |bound: &Value| matches!(bound, Value::Place(_));
        let long_shift = self.shifts.contains(&name) && high.constant().is_some();
        let (mut vars, mut guards) = (vec![var], Vec::new());
        let value = match high {
            _ if is_place(low) || is_place(high) || long_shift => {
                guards.push(self.logic.binary(Digits::Power, &[var]));
                Value::Place(Place { power: var.into(), offset: Int::ZERO })
            }
            Value::Multiple(high) if self.steps.contains(&name) => {
                return self.count_of_steps(var, low, high, span);
            }
            Value::Multiple(Multiple { times, divisor, .. }) => {
                vars.push(self.logic.variable("u", times.anchor()));
                guards.push(self.compare_numbers(Compare::Less, &var.into(), divisor));
                self.divided([var, vars[1]], divisor)
            }
            Value::Number(high)
                if self.shifts.contains(&name)
                    && self.divisors.is_empty()
                    && self.bounds(high).1.is_none_or(|highest| highest >= FEW.into()) =>
            {
                return self.place_up_to_number(var, low, high, span);
            }
            Value::Number(high) => {
                let highest = self.bounds(high).1.map(|highest| (var, highest.max(Int::ZERO)));
                self.auxiliaries.highest.extend(highest);
                self.auxiliaries.ceilings.insert(var, vec![high.clone()]);
                var.into()
            }
            _ => var.into(),
        };
        guards.push(self.compare(Compare::GreaterEq, &value, low, span)?);
        guards.push(self.compare(Compare::LessEq, &value, high, span)?);
        Ok((Scope { vars, guards, doubts: Vec::new() }, value))
    }

    fn within(&mut self, scope: Scope, inner: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.entered += 1;
        self.scopes.push(scope);
        inner(self)?;
        self.scopes.pop();
        Ok(())
    }

    /// Unless `counted`, elements may come in any order and more than once.
    fn each_item(&mut self, list: &List, counted: bool, visit: &mut Visit<'_, 'a>) -> Result<()> {
        for piece in &list.0 {
            match piece {
                Piece::Item(expr) => visit(self, Item::Expr(expr))?,
                Piece::Bound(name) => {
                    return Err(beyond("the prover cannot follow a bound list", name.span()));
                }
                Piece::For(clauses, body) => {
                    clauses
                        .iter()
                        .for_each(|c| c.for_each_expr(&mut |expr| self.look_for_shifts(expr)));
                    body.for_each_expr(&mut |expr| self.look_for_shifts(expr));
                    self.each(clauses, counted, &mut |t| t.each_item(body, counted, visit))?;
                }
                Piece::Sorted(inner) | Piece::Set(inner) => {
                    let mut elements = self.elements(inner, counted)?;
                    if counted && !elements.is_empty() {
                        elements =
                            self.arranged(inner, elements, matches!(piece, Piece::Set(_)))?;
                    }
                    for Element { scope, value } in elements {
                        self.within(scope, |t| visit(t, Item::Value(value)))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The elements of `list` in ascending order, and without repeats if `once`.
    fn arranged(
        &mut self,
        list: &List,
        elements: Vec<Element>,
        once: bool,
    ) -> Result<Vec<Element>> {
        let mut span = None;
        list.for_each_expr(&mut |expr| span = Some(expr.span()));
        let span = span.expect("a list with elements has expressions");
        let (mut present, mut values) = self.bounded(elements, span)?;
        if values.len() > MAX_SORTED {
            return Err(beyond(&format!("the prover sorts at most {MAX_SORTED} numbers"), span));
        }
        for k in swaps(values.len()) {
            let (pair, [a, b]) = ([present[k - 1], present[k]], [&values[k - 1], &values[k]]);
            [values[k - 1], values[k]] = if pair == [TRUE; 2] {
                self.values_in_order(a, b, span)?
            } else {
                // An element that is absent goes last.
                let is_less = self.compare(Compare::Less, b, a, span)?;
                let overtakes = self.logic.and([pair[1], is_less]);
                let stays = self.logic.unless(pair[0], overtakes);
                let goes = self.logic.not(stays);
                let mut either = |a: &Value, b: &Value| {
                    self.select(vec![(stays, a.clone()), (goes, b.clone())], span)
                };
                [either(a, b)?, either(b, a)?]
            };
            (present[k - 1], present[k]) = (self.logic.or(pair), self.logic.and(pair));
        }
        let element = |k: usize| {
            let is_new = (once && k > 0)
                .then(|| self.compare(Compare::Less, &values[k - 1], &values[k], span));
            let guards = [present[k]].into_iter().chain(is_new.transpose()?).collect();
            let scope = Scope { guards, ..Scope::default() };
            Ok(Element { scope, value: values[k].clone() })
        };
        (0..values.len()).map(element).collect()
    }

    /// For a list of bounded length: where each element is present, and what it is there.
    fn bounded(
        &mut self,
        elements: Vec<Element>,
        span: &Span,
    ) -> Result<(Vec<Formula>, Vec<Value>)> {
        if elements.iter().any(|element| !element.scope.vars.is_empty()) {
            return Err(beyond("no automaton sorts or indexes a list of unbounded length", span));
        }
        Ok(elements.into_iter().map(|own| (self.logic.and(own.scope.guards), own.value)).unzip())
    }

    pub(super) fn elements(&mut self, list: &List, counted: bool) -> Result<Vec<Element>> {
        let (mark, mut elements) = (self.mark(), Vec::new());
        self.each_item(list, counted, &mut |t, item| {
            let value = match item {
                Item::Expr(expr) => t.value(expr)?,
                Item::Value(value) => value,
            };
            elements.push(Element { scope: t.scope_since(mark), value });
            Ok(())
        })?;
        Ok(elements)
    }

    /// `all` or `any`.
    pub(super) fn quantify(&mut self, fold: Fold, list: &List, span: &Span) -> Result<Formula> {
        let (mark, assumed) = (self.mark(), self.assumed.len());
        let (lazy_from, approximate) = (self.lazy_from, self.approximate);
        self.lazy_from = lazy_from.or(Some(mark));
        let mut unsettled = Vec::new();
        self.each_item(list, false, &mut |t, item| {
            let holds = match item {
                Item::Expr(expr) => t.condition(expr)?,
                Item::Value(value) => {
                    t.compare(Compare::NotEqual, &value, &Int::ZERO.into(), span)?
                }
            };
            let settles = if fold == Fold::All { t.logic.not(holds) } else { holds };
            let settled = t.somewhere(&t.scope_since(mark), settles);
            unsettled.push(t.logic.not(settled));
            // What comes after a quantified element is not always evaluated after all of it.
            if t.scope_since(mark).vars.is_empty() {
                t.assumed.extend(unsettled.last());
            } else {
                t.approximate = true;
            }
            Ok(())
        })?;
        self.assumed.truncate(assumed);
        (self.lazy_from, self.approximate) = (lazy_from, approximate);
        if fold == Fold::All {
            return Ok(self.logic.and(unsettled));
        }
        let settled: Vec<Formula> =
            unsettled.into_iter().map(|part| self.logic.not(part)).collect();
        Ok(self.logic.or(settled))
    }

    pub(super) fn member(&mut self, element: &Expr, list: &List, span: &Span) -> Result<Formula> {
        let (element, elements) = (self.value(element)?, self.elements(list, false)?);
        self.some_element(&elements, Compare::Equal, &element, span)
    }

    /// Says that `element op bound` for some element.
    fn some_element(
        &mut self,
        elements: &[Element],
        op: Compare,
        bound: &Value,
        span: &Span,
    ) -> Result<Formula> {
        let mut ways = Vec::new();
        for Element { scope, value } in elements {
            let holds = self.compare(op, value, bound, span)?;
            ways.push(self.somewhere(scope, holds));
        }
        Ok(self.logic.or(ways))
    }

    pub(super) fn index(&mut self, list: &List, index: &Expr, span: &Span) -> Result<Value> {
        let (elements, index) = (self.elements(list, true)?, self.value(index)?);
        let (present, values) = self.bounded(elements, span)?;
        // Of the elements so far, `sure` are always there. `more[k]` says that just k others are.
        let (mut sure, mut more, mut cases) = (0, vec![TRUE], Vec::new());
        for (present, value) in present.into_iter().zip(values) {
            self.check_limits()?;
            let mut ways = Vec::new();
            for (place, &so_many) in (sure..).zip(&more) {
                let is_asked =
                    self.compare(Compare::Equal, &index, &Int::from(place).into(), span)?;
                ways.push(self.logic.and([is_asked, so_many, present]));
            }
            cases.push((self.logic.or(ways), value));
            if present == TRUE {
                sure += 1usize;
                continue;
            }
            let before = [&[FALSE], &more[..], &[FALSE]].concat();
            let after = before.windows(2).map(|pair| {
                let ways =
                    [self.logic.and([pair[0], present]), self.logic.unless(pair[1], present)];
                self.logic.or(ways)
            });
            more = after.collect();
        }
        let inside = self.logic.or(cases.iter().map(|(condition, _)| *condition));
        let outside = self.logic.not(inside);
        self.undefined_where(outside, Error::input("an index is out of range").at(span));
        self.select(cases, span)
    }

    pub(super) fn fold(&mut self, fold: Fold, list: &List, span: &Span) -> Result<Value> {
        let op = match fold {
            Fold::Min => return self.extreme(Compare::Less, list, span),
            Fold::Max => return self.extreme(Compare::Greater, list, span),
            Fold::Gcd => return Err(beyond("no automaton finds greatest common divisors", span)),
            Fold::Nimsum => Binary::Xor,
            Fold::Sum | Fold::Len | Fold::All | Fold::Any => Binary::Add,
        };
        let mut total = Value::from(Int::ZERO);
        let elements = self.elements(list, true)?;
        if elements.iter().any(|element| !element.scope.vars.is_empty()) {
            return self.count(fold, list, span);
        }
        for Element { scope, value } in elements {
            self.check_limits()?;
            let value = if fold == Fold::Len { Int::ONE.into() } else { value };
            let present = self.logic.and(scope.guards);
            let absent = self.logic.not(present);
            let term = self.select(vec![(present, value), (absent, Int::ZERO.into())], span)?;
            total = self.binary(op, &total, &term, span)?;
        }
        Ok(total)
    }

    /// The element that no other `beats`.
    fn extreme(&mut self, beats: Compare, list: &List, span: &Span) -> Result<Value> {
        let mut elements = self.elements(list, false)?;
        // Above a constant beside them, ones make no difference to the least.
        let cap = elements.iter().find(|own| own.is_fixed() && own.value.constant().is_some());
        if let Some(cap) = cap.filter(|_| beats == Compare::Less).map(|own| own.value.clone()) {
            for Element { value, .. } in &mut elements {
                if let Value::Ones(sum) = value {
                    *value = self.ones_up_to(sum, &cap, span)?;
                }
            }
        }
        let some: Vec<Formula> = elements.iter().map(|e| self.somewhere(&e.scope, TRUE)).collect();
        let some = self.logic.or(some);
        let none = self.logic.not(some);
        self.undefined_where(none, Error::input("`min` or `max` of nothing is undefined").at(span));
        if elements.iter().all(Element::is_fixed) {
            let mut values = elements.into_iter().map(|element| element.value);
            let first = values.next().unwrap_or(Int::ZERO.into());
            return values.try_fold(first, |best, value| {
                self.check_limits()?;
                let better = self.compare(beats, &value, &best, span)?;
                let worse = self.logic.not(better);
                self.select(vec![(better, value), (worse, best)], span)
            });
        }
        let numbers =
            elements.iter().map(|e| e.value.number(span)).collect::<Result<Vec<&Linear>>>()?;
        let low = numbers.iter().map(|number| self.bounds(number).0).min().flatten();
        let (meaning, anchor) = (Meaning::Unique(self.logic.size()), self.coordinates.len());
        let best = self.auxiliary(meaning, (low, None), anchor, |t, best| {
            let mut some = |op| {
                t.some_element(&elements, op, &best.clone().into(), span).expect("numbers compare")
            };
            let (attained, beaten) = (some(Compare::Equal), some(beats));
            t.logic.unless(attained, beaten)
        });
        Ok(best.into())
    }
}

impl Element {
    fn is_fixed(&self) -> bool {
        self.scope.vars.is_empty() && self.scope.guards.iter().all(|guard| *guard == TRUE)
    }
}

/// Whether the order of a list depends on `sorted` or a set.
fn is_rearranged(list: &List) -> bool {
    let draws = |clause: &Clause| matches!(clause, Clause::In { list, .. } if is_rearranged(list));
    list.0.iter().any(|piece| match piece {
        Piece::Item(_) | Piece::Bound(_) => false,
        Piece::For(clauses, body) => clauses.iter().any(draws) || is_rearranged(body),
        Piece::Sorted(_) | Piece::Set(_) => true,
    })
}
