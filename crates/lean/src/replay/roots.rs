//! The square root of `c * n ^ 2`, in a numeration whose ratio has that root. `Checker/Roots.lean`
//! has the argument.

use grundy_automata::{Context, Numeration, Order};
use grundy_base::{Error, Int, Result};
use grundy_language::Compare;

use super::atoms::{beyond, is_track};
use super::{Fact, Replay};
use crate::print::arguments;
use crate::term::{AutomatonName, Function, Head, Sort, Term};

/// The factors of a product, with a square as two.
fn factors(term: &Term) -> Vec<Term> {
    match (term.head(), term.parts()) {
        (Head::Mul, parts) => parts.iter().flat_map(factors).collect(),
        (Head::Pow, [base, two]) if *two == Term::number(2) => vec![base.clone(); 2],
        _ => vec![term.clone()],
    }
}

fn times(factor: &Term, term: &Term) -> Term {
    factor.with(Head::Mul, term)
}

impl Replay<'_> {
    /// `known` is linear, and `root` is `Nat.sqrt` of something.
    pub(super) fn root(&mut self, atom: &Term, known: &Term, root: &Term) -> Result<Fact> {
        let whole = &root.parts()[0];
        let is_signed = *whole.head() == Head::Function(Function::ToNat);
        let radicand = if is_signed { &whole.parts()[0] } else { whole };
        let (constants, rest): (Vec<_>, Vec<_>) =
            factors(radicand).into_iter().partition(|own| own.as_constant().is_some());
        let c: Int = constants.iter().filter_map(Term::as_constant).product();
        let ratio = c.clone().try_into().ok().and_then(|c| self.digits.base.root_by_ratio(&c));
        let (n, [q, p]) = match (&rest[..], ratio) {
            ([n, same], Some(ratio)) if n == same => (n, ratio.map(Int::from)),
            _ => return Err(beyond("this square root", root)),
        };
        let c = Term::number(c);
        if is_signed {
            let size = n.under(Head::Function(Function::NatAbs));
            let plain = times(&c, &times(&size, &size)).under(Head::Function(Function::Sqrt));
            let given = arguments(&[known.clone(), c, n.clone(), radicand.clone()]);
            return Ok(self
                .decide(&known.equals(&plain))?
                .then(&format!("eq_sqrt_abs{given} (by grind)")));
        } else if !is_track(n) {
            return self.named(atom, n, Sort::Nat);
        }
        let common = grundy_language::arithmetic::gcd(p.clone(), q.clone());
        let [p, q] = [p, q].map(|own| Term::number(own / &common));
        let (a, slope) = (Term::number(self.digits.base.recurrence()[0]), self.slope()?);
        let below = |t: &Term| {
            let s = times(&p, t).with(Head::Add, &times(&times(&a, &q), n));
            let m = times(&times(&Term::number(2), &q), n);
            Term::new(Head::Holds(slope), vec![s, m]).unfolded()
        };
        let formula = below(known).and(&below(&known.with(Head::Add, &Term::number(1))).negated());
        let given = arguments(&[c, p, q, known.clone(), n.clone(), radicand.clone()]);
        Ok(self.decide(&formula)?.then(&format!("eq_sqrt is_slope{given} (by decide) (by grind)")))
    }

    /// The automaton of `s ≤ m * θ`, with the theorem `is_slope` that it is that.
    fn slope(&mut self) -> Result<AutomatonName> {
        let (base, budget) = (self.digits.base, self.digits.budget);
        let numeration = Numeration { base, order: Order::MostFirst };
        let built = Context::new(numeration, budget.expired()).below_slope(0, 1);
        budget.check_time()?;
        let listing =
            built.map_err(|_| Error::too_large("the numeration is too large for Lean"))?.listing();
        let automaton = self.declare(self.digits.of_listing(&listing)?.automaton)?;
        if !self.declared.insert("is_slope".to_owned()) {
            return Ok(automaton);
        }
        let holds =
            |s: &Term, m: &Term| Term::new(Head::Holds(automaton), vec![s.clone(), m.clone()]);
        let ([s, m], zero) = (["s", "m"].map(|name| Term::var(name, Sort::Nat)), Term::number(0));
        let a = Term::number(base.recurrence()[0]);
        let (both, am) = ([s.clone(), m.clone()], times(&a, &m));
        let step = holds(&am.with(Head::Add, &s), &m).with(Head::Iff, &holds(&m, &s).negated());
        let laws = [
            ("slope_zero", s.equals(&zero).for_all(&both[..1], &[holds(&s, &zero)])),
            ("slope_low", holds(&s, &m).for_all(&both, &[s.compare(Compare::LessEq, &am)])),
            (
                "slope_step",
                step.for_all(&both, &both.clone().map(|own| zero.compare(Compare::Less, &own))),
            ),
        ];
        for (name, law) in &laws {
            self.prove(name, "the slope follows Euclid's algorithm", law)?;
        }
        self.text += &format!(
            "theorem is_slope : ∀ s m : Nat, {} ↔ s * s ≤ {a} * s * m + m * m :=\n  \
             slope (by decide) slope_zero slope_low slope_step\n",
            holds(&s, &m)
        );
        Ok(automaton)
    }
}
