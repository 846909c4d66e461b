//! The expressions of the rules as Lean terms with the same values.
//!
//! Where an expression is undefined, its term has whatever value Lean gives it. A proof by grundy
//! shows that no such expression is ever evaluated.

use std::rc::Rc;

use grundy_base::{Error, Int, Result};
use grundy_language::Term as Rule;
use grundy_language::{
    Binary, Clause, Compare, DefUse, Expr, Fold, List, Piece, RuleFile, Unary, Var,
};

use super::names::Names;
use super::signs::{Known, signed_parts, sum};
use crate::term::{Def, Function, Head, Sort, Term};

pub struct Translator<'a> {
    pub file: &'a RuleFile,
    /// The parameters that vary, and then the coordinates. Any number of piles come last, as one list.
    pub coordinates: Vec<Term>,
    /// The identifiers of the claims and of the `def`s.
    pub globals: Names,
    /// Each with the name that the author gave it.
    pub defs: Vec<(String, Rc<Def>)>,
    pub(super) sight: Sight,
}

/// What a place in an expression has in sight.
#[derive(Clone, Default)]
pub(super) struct Sight {
    names: Names,
    bound: Vec<(Var, Term)>,
    known: Known,
    /// Of any number of piles, the first few, which a move names.
    pub touched: Vec<Term>,
}

/// The variables that some clauses bind, each with the number that it stays below if it has one,
/// and the conditions that they have to meet.
#[derive(Clone, Default)]
pub struct Binding {
    pub vars: Vec<Term>,
    pub ends: Vec<Option<Term>>,
    pub conditions: Vec<Term>,
}

pub fn uncovered(what: &str) -> Error {
    Error::limit(format!("the export to Lean does not cover {what}"))
}

impl<'a> Translator<'a> {
    pub fn new(file: &'a RuleFile) -> Self {
        let mut sight = Sight::default();
        let own = |(name, sort): (&String, Sort)| {
            Term::var(&sight.names.fresh(name, |new| new == name || !file.declares(new)), sort)
        };
        let numbers = file.rules().coordinates.iter().map(|name| (name, Sort::Nat));
        let piles = file.rules().piles.iter().map(|piles| (&piles.name, Sort::List));
        let coordinates = numbers.chain(piles).map(own).collect();
        Self { file, coordinates, globals: sight.names.clone(), defs: Vec::new(), sight }
    }

    /// Forgets afterwards what is bound or assumed inside.
    pub fn apart<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.sight.clone();
        let result = inside(self);
        self.sight = outer;
        result
    }

    pub fn assume(&mut self, condition: &Term) {
        self.sight.known.assume(condition, true);
    }

    fn assuming(
        &mut self,
        condition: &Term,
        inside: impl FnOnce(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        self.apart(|this| {
            this.assume(condition);
            inside(this)
        })
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Term> {
        Ok(as_condition(self.term(expr)?))
    }

    pub fn number(&mut self, expr: &Expr) -> Result<Term> {
        Ok(as_number(self.term(expr)?))
    }

    /// A number that has to be natural, and the condition that it is, unless that is known.
    pub fn natural(&mut self, expr: &Expr) -> Result<(Term, Option<Term>)> {
        let number = self.number(expr)?;
        Ok(match signed_parts(&number) {
            _ if number.sort() == Sort::Nat => (number, None),
            Some([added, subtracted]) if subtracted.is_empty() => (sum(added), None),
            Some([added, subtracted]) => {
                let (high, low) = (sum(added), sum(subtracted));
                let is_known = self.sight.known.is_at_most(&low, &high);
                (
                    high.with(Head::Sub, &low),
                    (!is_known).then(|| low.compare(Compare::LessEq, &high)),
                )
            }
            None => (number.as_nat(), Some(compare(Compare::LessEq, &Term::number(0), &number))),
        })
    }

    /// One that is natural wherever the expression around it is defined.
    fn operand(&mut self, expr: &Expr) -> Result<Term> {
        Ok(self.natural(expr)?.0)
    }

    fn term(&mut self, expr: &Expr) -> Result<Term> {
        if let Some(def) = self.file.def_used_by(expr) {
            return self.call(&def);
        }
        let refuse = |what: &str| Err(uncovered(what).at(expr.span()));
        Ok(match expr.term() {
            Rule::Const(value) => Term::number(value.clone()),
            Rule::Undefined(_) => Term::number(0),
            Rule::Coord(k) => self.coordinates[*k].clone(),
            Rule::Var(var) => match self.sight.bound.iter().rfind(|own| own.0 == *var) {
                Some((_, term)) => term.clone(),
                None => return refuse("a list of any length"),
            },
            Rule::Unary(op, a) => match op {
                Unary::Neg => self.number(a)?.as_int().under(Head::Neg),
                Unary::Not => self.condition(a)?.negated(),
                Unary::Abs => self.number(a)?.as_int().under(Head::Function(Function::NatAbs)),
                Unary::Popcount => self.operand(a)?.under(Head::Function(Function::Popcount)),
                Unary::BitLength => self.operand(a)?.under(Head::Function(Function::BitLength)),
                Unary::V2 => self.operand(a)?.under(Head::Function(Function::V2)),
                Unary::Isqrt => self.operand(a)?.under(Head::Function(Function::Sqrt)),
                Unary::Prime => return refuse("`prime`"),
                Unary::Fibonacci => return refuse("`fibonacci`"),
                Unary::TrialBound => return refuse("`divisors`"),
            },
            Rule::Binary(op, a, b) => self.binary(*op, a, b)?,
            Rule::Compare(op, a, b) => compare(*op, &self.number(a)?, &self.number(b)?),
            Rule::Implies(a, b) => {
                let premise = self.condition(a)?;
                premise.with(Head::Implies, &self.assuming(&premise, |this| this.condition(b))?)
            }
            Rule::Iff(a, b) => self.condition(a)?.with(Head::Iff, &self.condition(b)?),
            Rule::If(_, only, other) | Rule::If(_, other, only)
                if matches!(other.term(), Rule::Undefined(_)) =>
            {
                self.term(only)?
            }
            Rule::If(test, a, b) => {
                let test = self.condition(test)?;
                // `floor(n * phi)` has a case for a negative `n`.
                if let (Head::Compare(Compare::Less), [n, zero]) = (test.head(), test.parts())
                    && n.sort() == Sort::Nat
                    && *zero == Term::number(0)
                {
                    return self.term(b);
                }
                let a = self.assuming(&test, |this| this.term(a))?;
                let b = self.assuming(&test.negated(), |this| this.term(b))?;
                let [a, b] =
                    if [&a, &b].map(Term::sort) == [Sort::Prop; 2] { [a, b] } else { alike(a, b) };
                test.choose(&a, &b)
            }
            Rule::Fold(fold, list) => {
                self.fold(*fold, list).map_err(|error| error.at(expr.span()))?
            }
            Rule::Member(element, list) => {
                let element = self.number(element)?;
                self.member(&element, list).map_err(|error| error.at(expr.span()))?
            }
            Rule::Index(list, index) if self.is_array(list) => {
                self.touched(index).map_err(|error| error.at(expr.span()))?
            }
            Rule::Index(list, index) => {
                let Some(items) = list.items() else { return refuse("an index into such a list") };
                let (index, mut chosen) = (self.number(index)?, None);
                for (k, item) in items.into_iter().enumerate().rev() {
                    let item = self.number(item)?;
                    chosen = Some(chosen.map_or(item.clone(), |later| {
                        let [item, later] = alike(item, later);
                        compare(Compare::Equal, &index, &Term::number(k)).choose(&item, &later)
                    }));
                }
                chosen.unwrap_or_else(|| Term::number(0))
            }
            Rule::Grundy => {
                Term::new(Head::Grundy, self.coordinates[self.file.rules().varying..].to_vec())
            }
            Rule::GrundyAt(tuple) => {
                let own = tuple[self.file.rules().varying..].iter().map(|part| self.operand(part));
                Term::new(Head::Grundy, own.collect::<Result<_>>()?)
            }
            Rule::Other(quantity, _) => return refuse(&format!("`{}`", quantity.name())),
            Rule::IsOption(..) => return refuse("`options`"),
            Rule::OfSum(..) => return refuse("the value of a sum of positions"),
        })
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr) -> Result<Term> {
        let head = match op {
            Binary::BitAnd => Head::BitAnd,
            Binary::BitOr => Head::BitOr,
            Binary::Xor => Head::Xor,
            Binary::Shl => Head::Shl,
            Binary::Shr => Head::Shr,
            Binary::Pow => return Ok(self.number(a)?.with(Head::Pow, &self.operand(b)?)),
            _ => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                let is_exact = a.sort() == Sort::Nat && b.sort() == Sort::Nat;
                let head = match op {
                    Binary::Add => Head::Add,
                    Binary::Mul => Head::Mul,
                    Binary::Sub if is_exact && self.sight.known.is_at_most(&b, &a) => Head::Sub,
                    Binary::Sub => return Ok(a.as_int().with(Head::Sub, &b.as_int())),
                    // Lean's `/` rounds down only where the divisor is not negative.
                    Binary::Div if b.sort() == Sort::Int => Head::Function(Function::FloorDiv),
                    Binary::Mod if b.sort() == Sort::Int => Head::Function(Function::FloorMod),
                    Binary::Div => Head::Div,
                    _ => Head::Mod,
                };
                return Ok(Term::new(head, alike(a, b).into()));
            }
        };
        Ok(self.operand(a)?.with(head, &self.operand(b)?))
    }

    /// The use of a `def`, which gets the parameters and coordinates that it speaks of as arguments too.
    fn call(&mut self, DefUse { name, parameters, body, arguments }: &DefUse) -> Result<Term> {
        let given =
            arguments.iter().map(|argument| self.number(argument)).collect::<Result<Vec<_>>>()?;
        let (own, body) = self.apart(|this| {
            this.sight = Self::new(this.file).sight;
            let own = parameters
                .iter()
                .zip(&given)
                .map(|((var, name), value)| this.bind(*var, name, value.sort()));
            Ok((Vec::from_iter(own), this.term(body)?))
        })?;
        let free = body.free();
        let outer =
            Vec::from_iter(self.coordinates.iter().filter(|own| free.contains(own)).cloned());
        let parameters = [&outer[..], &own].concat();
        let is_same = |own: &&(String, Rc<Def>)| {
            own.0 == *name && own.1.parameters == parameters && own.1.body == body
        };
        let def = self.defs.iter().find(is_same).map(|own| own.1.clone()).unwrap_or_else(|| {
            // No bound name is that of a `def`, or ends like a second form of one.
            let count = self.defs.iter().filter(|own| own.0 == *name).count();
            let wanted = if count == 0 { name.clone() } else { format!("{name}'{}", count + 1) };
            let def = Def::new(&self.globals.fresh(&wanted, |_| true), &parameters, body);
            self.defs.push((name.clone(), def.clone()));
            def
        });
        Ok(def.call(&[outer, given].concat()))
    }

    pub(super) fn bind(&mut self, var: Var, name: &str, sort: Sort) -> Term {
        let term = self.fresh(name, sort);
        self.sight.bound.push((var, term.clone()));
        term
    }

    /// A variable that hides no other, and no name that the file declares.
    pub(super) fn fresh(&mut self, name: &str, sort: Sort) -> Term {
        // A declared name that begins with `_` gets a `u` before it.
        let is_declared = |new: &str| {
            self.file.declares(new)
                || self.file.declares(&format!("u{new}")) && new.starts_with('_')
                || new.starts_with("u_") && self.file.declares(&new[1..])
        };
        let mut name = name.replace('\'', "_");
        while is_declared(&name) {
            name.push('_');
        }
        Term::var(&self.sight.names.fresh(&name, |_| true), sort)
    }

    /// Brings the variables of some clauses into sight.
    pub fn clauses(&mut self, clauses: &[Clause]) -> Result<Binding> {
        let mut binding = Binding::default();
        for clause in clauses {
            let mut conditions = Vec::new();
            match clause {
                Clause::If(condition) => conditions.push(self.condition(condition)?),
                Clause::Range { var, low, high } => {
                    let ((low, above), (high, below)) =
                        (self.bound(low, Binary::Add)?, self.bound(high, Binary::Sub)?);
                    let var = self.bind(*var, &self.file.name_of(*var), Sort::Nat);
                    conditions.extend(
                        (low != Term::number(0) || above == Compare::Less)
                            .then(|| compare(above, &low, &var)),
                    );
                    conditions.push(compare(below, &var, &high));
                    let [high, one] = alike(high, Term::number(1));
                    let end = match high.as_constant() {
                        _ if below == Compare::Less => high,
                        Some(high) => Term::number(high + 1),
                        None => high.with(Head::Add, &one),
                    };
                    binding.ends.push(Some(end.as_nat()));
                    binding.vars.push(var);
                }
                Clause::In { var, list } => {
                    let items =
                        list.items().ok_or_else(|| uncovered("a binder over such a list"))?;
                    if items
                        .iter()
                        .any(|item| item.as_constant().is_none_or(|value| *value < Int::ZERO))
                    {
                        return Err(uncovered("a binder over such a list"));
                    }
                    let var = self.bind(*var, &self.file.name_of(*var), Sort::Nat);
                    conditions.push(self.member(&var, list)?);
                    binding.ends.push(None);
                    binding.vars.push(var);
                }
                Clause::Lists { family, span, .. } => {
                    return Err(uncovered(&format!("`{}`", family.name())).at(span));
                }
                Clause::Endless { span, .. } => {
                    return Err(uncovered("`all` or `any` over all numbers").at(span));
                }
                Clause::Options { .. } => return Err(uncovered("`options`")),
            }
            conditions.iter().for_each(|condition| self.assume(condition));
            binding.conditions.extend(conditions);
        }
        Ok(binding)
    }

    /// The end of a range. One that is shifted by 1 was written with `<`.
    fn bound(&mut self, end: &Expr, shift: Binary) -> Result<(Term, Compare)> {
        Ok(match end.term() {
            Rule::Binary(op, end, by) if *op == shift && by.as_constant() == Some(&Int::ONE) => {
                (self.number(end)?, Compare::Less)
            }
            _ => (self.number(end)?, Compare::LessEq),
        })
    }

    fn member(&mut self, element: &Term, list: &List) -> Result<Term> {
        self.logic(Fold::Any, list, &|this, item| {
            Ok(compare(Compare::Equal, element, &this.number(item)?))
        })
    }

    /// Says that all the elements of a list meet a test, or that any does.
    fn logic(
        &mut self,
        fold: Fold,
        list: &List,
        test: &dyn Fn(&mut Self, &Expr) -> Result<Term>,
    ) -> Result<Term> {
        let is_all = fold == Fold::All;
        self.apart(|this| {
            let mut items = Vec::new();
            for piece in &list.0 {
                let item = match piece {
                    _ if this.draws_on_piles(piece) => this.of_piles(fold, piece, test)?,
                    Piece::Item(item) => test(this, item)?,
                    Piece::Sorted(list) | Piece::Set(list) => this.logic(fold, list, test)?,
                    Piece::For(clauses, body) => this.apart(|this| {
                        let Binding { vars, conditions, .. } = this.clauses(clauses)?;
                        let body = this.logic(fold, body, test)?;
                        Ok(if is_all {
                            body.for_all(&vars, &conditions)
                        } else {
                            body.for_some(&vars, &conditions)
                        })
                    })?,
                    Piece::Bound(_) => return Err(uncovered("a list of any length")),
                };
                this.sight.known.assume(&item, is_all);
                items.push(item);
            }
            Ok(if is_all { Term::all(items) } else { Term::any(items) })
        })
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Result<Term> {
        let head = match fold {
            Fold::All | Fold::Any => return self.logic(fold, list, &Self::condition),
            Fold::Sum | Fold::Len => Head::Add,
            Fold::Nimsum => Head::Xor,
            Fold::Min => Head::Function(Function::Min),
            Fold::Max => Head::Function(Function::Max),
            Fold::Gcd => return self.gcd(list),
        };
        self.refuse_empty_extreme(fold, list)?;
        let mut items = Vec::new();
        // The 0 that stands for an empty list must not get into a `min` or a `max`.
        for piece in list.0.iter().filter(|piece| !is_empty(piece)) {
            items.push(match piece {
                _ if self.draws_on_piles(piece) => self.of_piles(fold, piece, &Self::share)?,
                Piece::Item(_) if fold == Fold::Len => Term::number(1),
                Piece::Item(item) if fold == Fold::Nimsum => self.operand(item)?,
                Piece::Item(item) => self.number(item)?,
                Piece::Sorted(list) => self.fold(fold, list)?,
                Piece::Set(list) if matches!(fold, Fold::Min | Fold::Max) => {
                    self.fold(fold, list)?
                }
                Piece::For(clauses, body) if !matches!(fold, Fold::Min | Fold::Max) => {
                    self.apart(|this| this.total(fold, clauses, body))?
                }
                _ => return Err(uncovered("this function of such a list")),
            });
        }
        let joined = items.into_iter().reduce(|a, b| Term::new(head.clone(), alike(a, b).into()));
        Ok(joined.unwrap_or_else(|| Term::number(0)))
    }

    fn gcd(&mut self, list: &List) -> Result<Term> {
        let items = list.items().ok_or_else(|| uncovered("`gcd` of such a list"))?;
        items.into_iter().try_fold(Term::number(0), |divisor, item| {
            Ok(divisor.as_int().with(Head::Function(Function::Gcd), &self.number(item)?.as_int()))
        })
    }

    /// A sum over the ways to meet some clauses.
    fn total(&mut self, fold: Fold, clauses: &[Clause], body: &List) -> Result<Term> {
        let Binding { vars, ends, mut conditions } = self.clauses(clauses)?;
        let [mut item, zero] = alike(self.fold(fold, body)?, Term::number(0));
        let ends = ends
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .filter(|_| fold != Fold::Nimsum || vars.is_empty());
        let ends = ends.ok_or_else(|| uncovered("this function of such a list"))?;
        for (var, end) in vars.iter().zip(&ends) {
            let last =
                end.as_constant().map(|end| var.compare(Compare::LessEq, &Term::number(end - 1)));
            conditions.retain(|own| {
                *own != var.compare(Compare::Less, end) && Some(own) != last.as_ref()
            });
        }
        if !conditions.is_empty() {
            item = match (item.head(), item.parts()) {
                (Head::If, [test, yes, no]) if *no == zero => {
                    Term::all(conditions.into_iter().chain([test.clone()])).choose(yes, no)
                }
                _ => Term::all(conditions).choose(&item, &zero),
            };
        }
        Ok(vars
            .into_iter()
            .zip(ends)
            .rfold(item, |item, (var, end)| Term::new(Head::Sum, vec![var, item, end])))
    }
}

fn is_empty(piece: &Piece) -> bool {
    matches!(piece, Piece::Sorted(list) | Piece::Set(list) if list.0.iter().all(is_empty))
}

fn as_condition(term: Term) -> Term {
    match (term.head(), term.parts(), term.as_constant()) {
        _ if term.sort() == Sort::Prop => term,
        (_, _, Some(value)) => Term::truth(!value.is_zero()),
        (Head::If, [test, yes, no], _) => match [yes, no].map(|own| as_condition(own.clone())) {
            cases if cases == [true, false].map(Term::truth) => test.clone(),
            [yes, no] => test.choose(&yes, &no),
        },
        _ => compare(Compare::NotEqual, &term, &Term::number(0)),
    }
}

fn as_number(term: Term) -> Term {
    if term.sort() == Sort::Prop { term.choose(&Term::number(1), &Term::number(0)) } else { term }
}

/// Two numbers of one type.
fn alike(a: Term, b: Term) -> [Term; 2] {
    let both = [a, b].map(as_number);
    if both.iter().all(|own| own.sort() == Sort::Nat) { both } else { both.map(|own| own.as_int()) }
}

/// What is subtracted goes to the other side, so that most comparisons stay within `Nat`.
fn compare(op: Compare, a: &Term, b: &Term) -> Term {
    match (signed_parts(a), signed_parts(b)) {
        (Some([a, from_a]), Some([b, from_b])) => {
            sum([a, from_b].concat()).compare(op, &sum([b, from_a].concat()))
        }
        _ => a.as_int().compare(op, &b.as_int()),
    }
}
