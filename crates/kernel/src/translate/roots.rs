//! Multiples of a square root, rounded down: `isqrt(c * n ** 2)`.
//!
//! In a numeration without a radix, an automaton tells whether `s <= m θ` for its ratio θ. That
//! gives the roots which lie in the field of θ, and no others.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Int, Result, Span};
use grundy_language::{Binary, Compare, Expr, Fold, Term, Unary, arithmetic};
use hashbrown::HashMap;

use super::{Linear, Scope, Translator, Value, beyond};
use crate::decide::{context, exhausted};
use crate::logic::{Body, Formula, Predicate};

pub(super) struct Roots {
    base: Base,
    /// `(s, m)`: `s <= m θ`.
    slope: Option<Predicate>,
    /// For each radicand `c`, `(n, t)`: `t = isqrt(c * n ** 2)`.
    known: HashMap<Int, Predicate>,
}

impl Roots {
    pub fn new(base: Base) -> Self {
        Self { base, slope: None, known: HashMap::new() }
    }
}

/// The positive `c` and the `n` of `isqrt(c * n ** 2)`, in any order of the factors.
pub fn multiple_of_root(term: &Term) -> Option<(Int, &Expr)> {
    let Term::Unary(Unary::Isqrt, product) = term else { return None };
    let (mut radicand, mut others) = (Int::ONE, Vec::new());
    let mut pending = vec![(product, false)];
    while let Some((factor, is_squared)) = pending.pop() {
        let copies = 1 + usize::from(is_squared);
        match factor.term() {
            Term::Const(number) => radicand *= number.pow(copies),
            Term::Binary(Binary::Mul, a, b) => pending.extend([(a, is_squared), (b, is_squared)]),
            Term::Binary(Binary::Pow, a, b)
                if !is_squared && b.as_constant() == Some(&2.into()) =>
            {
                pending.push((a, true))
            }
            _ => others.extend([factor].repeat(copies)),
        }
    }
    let [n, again] = others[..] else { return None };
    (n == again && radicand > Int::ZERO).then_some((radicand, n))
}

/// Whether a term binds no name, and so has the same names around all its operands.
fn is_operator(term: &Term) -> bool {
    matches!(term, Term::Unary(..) | Term::Binary(..) | Term::Compare(..) | Term::If(..))
}

/// Whether a term has a value wherever its operands have.
fn is_total(term: &Term) -> bool {
    match term {
        Term::Const(_) | Term::Coord(_) | Term::Var(_) => true,
        Term::Unary(op, _) => matches!(op, Unary::Neg | Unary::Abs),
        Term::Binary(Binary::Div | Binary::Mod, _, b) => {
            b.as_constant().is_some_and(|divisor| !divisor.is_zero())
        }
        Term::Binary(op, ..) => matches!(op, Binary::Add | Binary::Sub | Binary::Mul),
        Term::Fold(Fold::Min | Fold::Max | Fold::Sum, list) => {
            list.items().is_some_and(|items| !items.is_empty())
        }
        _ => false,
    }
}

impl Translator<'_> {
    /// Takes a comparison such as `x == f((y - x) // 3)`, where `f` has a root, as "`x == f(n)` for
    /// the `n` that is `(y - x) // 3`". The automata for `f` then read one number, and are far smaller.
    pub(super) fn comparison_with_root(&mut self, comparison: &Expr) -> Result<Option<Formula>> {
        let Some((operand, number)) = self.compound_operand(comparison)? else { return Ok(None) };
        let name = grundy_language::Var(u32::MAX - self.bindings.len() as u32);
        let comparison = comparison.replacing(&|part| match part == operand {
            true => Some(Expr::new(Term::Var(name), part.span().clone())),
            false => (!is_operator(part.term())).then(|| part.clone()),
        });
        let var = self.logic.variable("n", number.anchor());
        let mut cases = Vec::new();
        for n in [Linear::from(var), Linear::constant(-1).minus(&var.into())] {
            let guards = vec![self.compare_numbers(Compare::Equal, &n, &number)];
            let scope = Scope { vars: vec![var], guards, doubts: Vec::new() };
            self.bindings.push((name, n.into()));
            self.scopes.push(scope.clone());
            let holds = self.condition(&comparison)?;
            self.scopes.pop();
            self.bindings.pop();
            cases.push(self.somewhere(&scope, holds));
        }
        Ok(Some(self.logic.or(cases)))
    }

    /// The first `n` under a root that is always defined, unbounded, and more than one variable.
    fn compound_operand<'e>(&mut self, expr: &'e Expr) -> Result<Option<(&'e Expr, Linear)>> {
        let mut pending = vec![expr];
        while let Some(term) = pending.pop().map(Expr::term) {
            if let Some((_, operand)) = multiple_of_root(term)
                && !operand.contains(|term| !is_total(term))
                && let Value::Number(number) = self.value(operand)?
                && !matches!(self.bounds(&number), (Some(_), Some(_)))
                && (number.terms.len() > 1 || number.terms.keys().any(|&v| self.is_auxiliary(v)))
            {
                return Ok(Some((operand, number)));
            } else if is_operator(term) {
                term.for_each_child(&mut |child| pending.push(child));
            }
        }
        Ok(None)
    }

    /// `isqrt(radicand * n ** 2)`.
    pub(super) fn root(&mut self, radicand: &Int, n: &Linear, span: &Span) -> Result<Value> {
        let exact = |n: &Int| arithmetic::unary(Unary::Isqrt, radicand * n * n);
        if let Some(n) = n.as_constant() {
            return Ok(exact(n)?.into());
        }
        let case = |t: &mut Self, n: Value| t.root(radicand, n.number(span)?, span);
        if let Some(value) = self.by_cases(&n.clone().into(), span, case)? {
            return Ok(value);
        }
        let size = match self.bounds(n) {
            (Some(low), _) if low >= Int::ZERO => n.clone(),
            (_, Some(high)) if high <= Int::ZERO => n.times(&Int::NEG_ONE),
            _ => self.unary(Unary::Abs, &n.clone().into(), span)?.number(span)?.clone(),
        };
        let whole = exact(&Int::ONE)?;
        if &whole * &whole == *radicand {
            return Ok(size.times(&whole).into());
        }
        let root = self.root_predicate(radicand, size.anchor(), span)?;
        Ok(self.results_of(root, &[size])[0].into())
    }

    fn root_predicate(&mut self, radicand: &Int, anchor: usize, span: &Span) -> Result<Predicate> {
        if let Some(&known) = self.roots.known.get(radicand) {
            return Ok(known);
        }
        let base = self.roots.base;
        let natural = radicand.clone().try_into().expect("a radicand is positive");
        let Some([r, d]) = base.root_by_ratio(&natural).map(|pair| pair.map(Int::from)) else {
            let Some(needed) = Base::for_root(&natural) else {
                let reason = format!("the numeration for sqrt({radicand}) has too many digits");
                return Err(beyond(&reason, span));
            };
            let reason = format!("sqrt({radicand}) needs {needed}, and this proof is in {base}");
            return Err(beyond(&reason, span).hint(
                "a proof has one base, so binary digits and unlike roots need proofs apart",
            ));
        };
        // The root is `r (2 θ - a) / d`, so `t` is at most `n` times it if `d t + a r n <= 2 r n θ`.
        let factors = [d, &r * base.recurrence()[0], &r * 2];
        let common = factors.iter().cloned().fold(Int::ZERO, arithmetic::gcd);
        let [d, ar, twice] = factors.map(|factor| factor / &common);
        let slope = self.slope(anchor)?;
        let parameters = ["n", "root"].map(|name| self.logic.variable(name, anchor));
        let [n, t] = parameters.map(Linear::from);

        let below = self.apply(slope, &[t.times(&d).plus_times(&n, &ar), n.times(&twice)]);
        let meaning = format!("root <= n * sqrt({radicand})");
        let below = self.logic.define("below_root", &meaning, &parameters, Body::Formula(below));
        let next = self.apply(below, &[n.clone(), t.plus_constant(1)]);
        let own = self.apply(below, &[n, t]);
        let body = Body::Formula(self.logic.unless(own, next));
        let meaning = format!("root = isqrt({radicand} * n ** 2)");
        let root = self.logic.define("root", &meaning, &parameters, body);
        self.roots.known.insert(radicand.clone(), root);
        Ok(root)
    }

    fn slope(&mut self, anchor: usize) -> Result<Predicate> {
        if let Some(slope) = self.roots.slope {
            return Ok(slope);
        }
        let (base, budget) = (self.roots.base, self.budget);
        let [s, m] = ["s", "m"].map(|name| self.logic.variable(name, anchor));
        let automaton = context(Numeration { base, order: Order::MostFirst }, budget)
            .below_slope(s.0, m.0)
            .map_err(|limit| exhausted(limit, budget))?;
        let [a, b] = base.recurrence();
        let meaning = format!("s <= m * ({a} + sqrt({})) / 2", a * a + 4 * b);
        let slope = self.logic.define("below_slope", &meaning, &[s, m], Body::Automaton(automaton));
        Ok(*self.roots.slope.insert(slope))
    }

    /// If a root has been taken: where the automaton for `s <= m θ` breaks the recursion that only
    /// this relation meets. With `θ = a + b / θ`, it compares `m` with the distance from `s` to `a m`.
    pub(crate) fn slope_violation(&mut self) -> Option<Formula> {
        let (slope, [a, b]) = (self.roots.slope?, self.roots.base.recurrence());
        let [s, m] = ["s", "m"].map(|name| Linear::from(self.logic.variable(name, 0)));
        let distance = s.plus_times(&m, &Int::from(-a)).times(&b.into());
        let turned = self.apply(slope, &[m.clone(), distance]);
        let rest = if b == 1 {
            let positive = self.compare_numbers(Compare::Greater, &m, &Linear::default());
            self.logic.unless(positive, turned)
        } else {
            turned
        };
        let small = self.compare_numbers(Compare::LessEq, &s, &m);
        let (expected, said) = (self.logic.or([small, rest]), self.apply(slope, &[s, m]));
        let agree = self.logic.iff(said, expected);
        Some(self.logic.not(agree))
    }
}
