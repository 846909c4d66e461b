//! A parameter as a divisor. Automata read a *divided* variable `x` as `x / m` and `x % m`, and
//! compare sums of such variables with one case for each carry. `Checker/Multiples.lean` has the lemmas.
//!
//! A theorem about them keeps the names of the divisor's parameters, and assumes `pos : 0 < m`.

use grundy_base::{Int, Result};
use grundy_language::Compare;

use super::atoms::{Combination, beyond, obstacles, replaced};
use super::{Fact, Replay, places};
use crate::bridge::variables;
use crate::print::{arguments, binders, listed};
use crate::statement::uncovered;
use crate::term::{Function, Head, Sort, Term};

/// No carry is further from 0.
const MOST_CARRY: i64 = 40;

/// A sum of parameters and a constant.
#[derive(Clone)]
pub struct Divisor {
    pub term: Term,
    sum: Combination,
}

fn combination(term: &Term) -> Combination {
    Combination::of(term, &Term::number(0))
}

fn is_divided(term: &Term) -> bool {
    matches!(term.head(), Head::Var(_, Sort::Divided))
}

impl Divisor {
    /// The one that all coordinates have, if any is divided.
    pub fn of(divisors: &[Term]) -> Result<Option<Self>> {
        let Some(term) = divisors.first().cloned() else { return Ok(None) };
        let sum = combination(&term);
        let is_added = |(own, factor): &(Term, Int)| own.is_var() && *factor > Int::ZERO;
        if term.sort() != Sort::Nat || sum.terms.is_empty() || !sum.terms.iter().all(is_added) {
            return Err(uncovered("a divisor that is not a sum of parameters and a constant"));
        }
        let divisor = Self { term, sum };
        if divisors.iter().any(|own| divisor.times(own) != Some(Int::ONE)) {
            return Err(uncovered("two different divisors in one proof"));
        }
        Ok(Some(divisor))
    }

    /// The quotient and the remainder of a divided variable.
    fn tracks(&self, var: &Term) -> [Term; 2] {
        [Head::Quotient, Head::Remainder].map(|head| var.with(head, &self.term))
    }

    fn has(&self, parameter: &Term) -> bool {
        self.sum.terms.iter().any(|own| own.0 == *parameter)
    }

    fn is_positive(&self) -> Term {
        Term::number(0).compare(Compare::Less, &self.term)
    }

    /// How many times the divisor a term is, if it is a multiple.
    fn times(&self, term: &Term) -> Option<Int> {
        let (first, factor) = &self.sum.terms[0];
        let times = combination(term).terms.iter().find(|own| own.0 == *first)?.1.clone() / factor;
        let rest = Combination::of(term, &Term::number(times.clone()).with(Head::Mul, &self.term));
        (times > Int::ZERO && rest.terms.is_empty() && rest.constant.is_zero()).then_some(times)
    }

    /// `c` and `e`, of a product `c * m * e` in which `e` varies.
    fn multiple<'a>(&self, term: &'a Term) -> Option<(Int, &'a Term)> {
        let (Head::Mul, [a, b]) = (term.head(), term.parts()) else { return None };
        let mut orders = [(a, b), (b, a)].into_iter().filter(|own| own.1.as_constant().is_none());
        orders.find_map(|(own, other)| Some((self.times(own)?, other)))
    }

    /// Whether a term multiplies or divides by it.
    fn is_used_in(&self, term: &Term) -> bool {
        term.contains(&|own| match (own.head(), own.parts()) {
            (Head::Div | Head::Mod, [_, by]) => self.times(by).is_some(),
            (Head::Call(def), given) => self.is_used_in(&def.body_for(given)),
            _ => self.multiple(own).is_some(),
        })
    }

    /// The variables and the multiples of the divisor that a number grows with.
    fn summands(&self, term: &Term) -> Vec<Term> {
        use Function::{Max, Min, NatAbs, ToNat};
        let parts = match (term.head(), term.parts()) {
            (Head::Var(..), _) if !self.has(term) => return vec![term.clone()],
            (Head::Mul, _) if self.multiple(term).is_some() => return vec![term.clone()],
            (Head::Mod, [_, by]) if self.times(by) > Some(Int::ONE) => return vec![term.clone()],
            (Head::Div, [_, by]) if by.as_constant().is_none() => &[],
            (Head::If, parts) => &parts[1..],
            (Head::Cast | Head::Neg | Head::Add | Head::Sub | Head::Mul | Head::Div, parts)
            | (Head::Function(Min | Max | NatAbs | ToNat), parts) => parts,
            _ => &[],
        };
        parts.iter().flat_map(|part| self.summands(part)).collect()
    }

    /// Adds to `found` the free variables that are divided in a term, or that stand in a sum or a
    /// comparison with one that is, or with a multiple of the divisor.
    fn spread(&self, term: &Term, found: &mut Vec<Term>) {
        let (linked, is_dividend) = match (term.head(), term.parts()) {
            (Head::Call(def), given) => return self.spread(&def.body_for(given), found),
            (Head::Forall | Head::Exists, [var, body])
                if self.bound(var, body, term.head()).is_some() =>
            {
                return self.spread(&body.with_value(var, &Term::number(0)), found);
            }
            (Head::Forall | Head::Exists, [var, body]) => {
                // A variable outside may have the same name.
                let hidden = Vec::from_iter(found.extract_if(.., |own| own == var));
                self.spread_fully(body, found);
                found.retain(|own| own != var);
                return found.extend(hidden);
            }
            (Head::Compare(_), parts) => (parts, false),
            (Head::Div | Head::Mod | Head::Quotient | Head::Remainder, parts) => {
                (&parts[..1], self.times(&parts[1]).is_some())
            }
            _ => (&[][..], false),
        };
        let linked = Vec::from_iter(linked.iter().flat_map(|own| self.summands(own)));
        if is_dividend
            || linked.iter().any(|own| !own.is_var() || is_divided(own) || found.contains(own))
        {
            for var in linked {
                found.extend((var.is_var() && !found.contains(&var)).then_some(var));
            }
        }
        term.parts().iter().for_each(|part| self.spread(part, found));
    }

    fn spread_fully(&self, term: &Term, found: &mut Vec<Term>) {
        let mut count = None;
        while count.replace(found.len()) != Some(found.len()) {
            self.spread(term, found);
        }
    }

    /// If a condition keeps a bound variable below the divisor: the number of binders and
    /// conditions of the body up to that one.
    fn bound(&self, var: &Term, body: &Term, quantifier: &Head) -> Option<usize> {
        // A definition takes variables, so it would only give the remainder a name again.
        if body.contains(&|own| matches!(own.head(), Head::Call(_)) && own.parts().contains(var)) {
            return None;
        }
        let link = if *quantifier == Head::Exists { Head::And } else { Head::Implies };
        let is_step = |own: &&Term| own.head() == quantifier || *own.head() == link;
        let steps = std::iter::successors(Some(body), |own| own.parts().get(1)).take_while(is_step);
        let mut conditions =
            steps.map(|own| if *own.head() == Head::And { own } else { &own.parts()[0] });
        conditions.position(|own| self.keeps_small(own, var)).map(|k| k + 1)
    }

    fn keeps_small(&self, condition: &Term, var: &Term) -> bool {
        match (condition.head(), condition.parts()) {
            (Head::And, parts) => parts.iter().any(|own| self.keeps_small(own, var)),
            (Head::Compare(op @ (Compare::Less | Compare::LessEq)), [a, b]) => {
                let b =
                    if *b.head() == Head::Sub && b.sort() == Sort::Nat { &b.parts()[0] } else { b };
                let spare =
                    Combination::of(&a.with(Head::Add, &self.term), &b.with(Head::Add, var));
                let is_natural = |own: &Term| own.is_var() || *own.head() == Head::Remainder;
                spare.constant >= Int::from(u8::from(*op == Compare::LessEq))
                    && spare
                        .terms
                        .iter()
                        .all(|(own, factor)| is_natural(own) && *factor > Int::ZERO)
            }
            _ => false,
        }
    }

    /// The greatest `c` for which `c * m + rest ≤ 0` is sure, if `rest` is bounded by parameters.
    fn greatest_carry(&self, rest: &Term) -> Option<i64> {
        let (rest, mut most) = (combination(rest), Combination::default());
        most.constant = rest.constant;
        for (own, factor) in &rest.terms {
            if *own.head() != Head::Remainder {
                most.add(own, factor);
            } else if *factor > Int::ZERO {
                most.add(&self.term, factor);
                most.constant -= factor;
            }
        }
        (-MOST_CARRY..=MOST_CARRY).rev().find(|&carry| {
            let mut sum = most.clone();
            sum.add(&self.term, &carry.into());
            // A divisor without a constant has a parameter that is not 0.
            let is_low = |(own, factor): &(Term, Int)| {
                let least = if self.sum.constant.is_zero() { factor } else { &Int::ZERO };
                self.has(own) && *factor <= Int::ZERO && least + &sum.constant <= Int::ZERO
            };
            sum.terms.iter().all(is_low)
        })
    }

    /// With the quotients and remainders of divided variables known as such.
    fn with_tracks(&self, term: &Term) -> Term {
        match (term.head(), term.parts()) {
            (Head::Div | Head::Mod, [var, by]) if is_divided(var) && *by == self.term => {
                self.tracks(var)[usize::from(*term.head() == Head::Mod)].clone()
            }
            _ => term.map(|part| self.with_tracks(part)),
        }
    }

    fn is_needed_for(&self, free: &[Term]) -> bool {
        free.iter().any(|var| is_divided(var) || self.has(var))
    }

    /// The binders of a theorem that needs the divisor, and what is passed to one.
    fn context(&self) -> [String; 2] {
        let parameters = self.term.free();
        [
            format!("{} (pos : {})", binders(&parameters), self.is_positive()),
            arguments(&parameters) + " pos",
        ]
    }
}

impl Replay<'_> {
    /// Takes the divisor's parameters out of the variables of a theorem, and gives its [`Divisor::context`].
    pub(super) fn context(&self, free: &mut Vec<Term>) -> [String; 2] {
        let Some(m) = self.divisor.as_ref().filter(|m| m.is_needed_for(free)) else {
            return Default::default();
        };
        free.retain(|var| !m.has(var));
        m.context()
    }

    /// Writes the theorem `name`, that a formula holds for all parameters that meet the conditions.
    pub fn prove_for(
        &mut self,
        name: &str,
        meaning: &str,
        ranging: &[Term],
        conditions: &[Term],
        formula: &Term,
    ) -> Result<()> {
        let sentence = formula.for_all(ranging, conditions);
        let Some(m) = self.divisor.clone().filter(|m| m.is_used_in(&sentence)) else {
            return self.prove(name, meaning, &sentence);
        };
        if self.declared.insert("positive".to_owned()) {
            let positive = m.is_positive().for_all(ranging, conditions);
            let fact = self.decide(&positive)?;
            if !self.answer(fact.automaton, 0) {
                return Err(uncovered("a divisor that the conditions of `for all` allow to be 0"));
            }
            self.prove("positive", "the divisor is positive", &positive)?;
        }
        let (own, others) =
            (m.term.free(), Vec::from_iter(ranging.iter().filter(|own| !m.has(own)).cloned()));
        let fact = self.decide(&formula.for_all(&others, conditions))?;
        self.prove(
            &format!("{name}_accepted"),
            meaning,
            &fact.holds().for_all(&own, &[m.is_positive()]),
        )?;
        let hypotheses = String::from_iter((0..conditions.len()).map(|k| format!(" h{k}")));
        let [all, own, others] = [ranging, &own, &others].map(arguments);
        self.text += &format!(
            "theorem {name} : {sentence} :=\n  fun{all}{hypotheses} => have pos := positive{all}{hypotheses}\n  \
             ({}).mp ({name}_accepted{own} pos){others}{hypotheses}\n",
            fact.proof
        );
        Ok(())
    }

    /// `None` unless the variable has to be divided.
    pub(super) fn divided_quantifier(
        &mut self,
        is_exists: bool,
        var: &Term,
        body: &Term,
    ) -> Result<Option<Fact>> {
        let Some(m) = self.divisor.clone().filter(|m| m.is_needed_for(&body.free())) else {
            return Ok(None);
        };
        let mut found = Vec::new();
        m.spread_fully(body, &mut found);
        if !found.contains(var) {
            return Ok(None);
        }
        let (head, link, kind, congruence) = match is_exists {
            true => (Head::Exists, Head::And, "exists", "exists_congr"),
            false => (Head::Forall, Head::Implies, "forall", "forall_congr'"),
        };
        let (divided, bound) = (Term::var("d", Sort::Divided), m.bound(var, body, &head));
        let tracks = m.tracks(&divided);
        let inner = self
            .decide(&body.with_value(var, if bound.is_some() { &tracks[1] } else { &divided }))?;
        if inner.tracks.contains(&divided) {
            return Err(uncovered("the digits of a number beside its quotient by a parameter"));
        }
        let [q, r] = ["q", "r"].map(|name| Term::var(name, Sort::Nat));
        let holds = replaced(&replaced(&inner.holds(), &tracks[0], &q), &tracks[1], &r);
        let (below, rest) = (r.compare(Compare::Less, &m.term), q.with(head.clone(), &holds));
        let fact = self.decide(&r.with(head, &below.with(link, &rest)))?;
        let fact = fact.then(&format!("{kind}_divided pos fun q r => {holds}"));
        let fact = fact.then(&format!("{congruence} fun d => {}", inner.proof));
        let Some(count) = bound else { return Ok(Some(fact)) };
        let opening = match is_exists {
            true => format!("rintro _ ⟨{}_⟩", "_, ".repeat(count)),
            false => format!("intro _ _{}; exfalso", " _".repeat(count)),
        };
        Ok(Some(fact.then(&format!(
            "{kind}_small (m := {}) (fun {var} => {body}) (by {opening}; omega)",
            m.term
        ))))
    }

    /// `None` if the atom has to be taken apart as any other.
    pub(super) fn divided_atom(&mut self, atom: &Term) -> Result<Option<Fact>> {
        let Some(m) = self.divisor.clone().filter(|m| m.is_needed_for(&atom.free())) else {
            return Ok(None);
        };
        let known = m.with_tracks(atom);
        if known != *atom {
            return self.atom(&known).map(Some);
        }
        let (Head::Compare(op), [a, b]) = (atom.head(), atom.parts()) else { return Ok(None) };
        if let Some(fact) = self.on_tracks(&m, atom)? {
            return Ok(Some(fact));
        }
        let mut factors = Vec::new();
        for own in obstacles(atom) {
            let Some((_, factor)) = m.multiple(&own) else { return Ok(None) };
            factors.extend(obstacles(factor));
        }
        Ok(Some(match (op, factors.first()) {
            (Compare::NotEqual, _) => return Ok(None),
            (_, Some(part)) => self.named(atom, part, part.sort())?,
            (Compare::Equal, _) => self
                .decide(&a.compare(Compare::LessEq, b).and(&b.compare(Compare::LessEq, a)))?
                .then("by omega"),
            (Compare::Less | Compare::LessEq, _) => {
                self.carries(&m, atom, [a, b], *op == Compare::Less)?
            }
            _ => self.carries(&m, atom, [b, a], *op == Compare::Greater)?,
        }))
    }

    /// A comparison that speaks only of tracks is decided with plain variables in their place,
    /// since `omega` does not know that a quotient is natural. `None` for any other.
    fn on_tracks(&mut self, m: &Divisor, atom: &Term) -> Result<Option<Fact>> {
        let mut tracks = Vec::new();
        let plain = with_variables(atom, &mut tracks, &|own| {
            matches!(own.head(), Head::Quotient | Head::Remainder)
        });
        if plain.free().iter().any(is_divided) || m.is_used_in(&plain) {
            return Ok(None);
        }
        let plain = with_variables(&plain, &mut tracks, &|own| m.has(own));
        let (vars, fact) = (variables("z", tracks.len()), self.decide(&plain)?);
        Ok(Some(Fact {
            automaton: fact.automaton,
            tracks: fact.tracks.iter().map(|own| own.substituted(&vars, &tracks)).collect(),
            proof: format!("(fun{} => {}){}", binders(&vars), fact.proof, arguments(&tracks)),
        }))
    }

    /// `a ≤ b` or `a < b` is brought into the form `m * whole + rest ≤ 0`.
    fn carries(
        &mut self,
        m: &Divisor,
        atom: &Term,
        [a, b]: [&Term; 2],
        is_strict: bool,
    ) -> Result<Fact> {
        let number = |value: i64| Term::number(value).as_int();
        // A cast is not taken inside, where `omega` would no longer know a product again.
        let [a, b] = [a, b]
            .map(|own| if own.sort() == Sort::Nat { own.under(Head::Cast) } else { own.clone() });
        let difference = a.with(Head::Sub, &b).with(Head::Add, &number(is_strict.into()));
        let (all, mut whole, mut rest) =
            (combination(&difference), Combination::default(), Combination::default());
        let (mut laws, mut bounds) = (String::new(), String::new());
        rest.constant = all.constant.clone();
        for (own, factor) in &all.terms {
            if let Some((times, other)) = m.multiple(own) {
                whole.add(other, &(times * factor));
            } else if is_divided(own) {
                let [quotient, remainder] = m.tracks(own);
                whole.add(&quotient, factor);
                rest.add(&remainder, factor);
                laws += &format!("have := div_add_mod {own} {}; ", m.term.argument());
            } else {
                rest.add(own, factor);
            }
        }
        if whole.terms.iter().any(|own| is_divided(&own.0)) {
            return Err(beyond("a product of two numbers that vary", atom));
        }
        for (own, _) in rest.terms.iter().filter(|own| *own.0.head() == Head::Remainder) {
            bounds += &format!("have := Nat.mod_lt {} pos; ", own.parts()[0]);
        }
        let (whole, rest, divisor) = (whole.term(), rest.term(), m.term.as_int());
        let [Some(low), Some(high)] =
            [&rest, &number(1).with(Head::Sub, &rest)].map(|own| m.greatest_carry(own))
        else {
            return Err(beyond(
                "a number that is compared with a divided one, and may be far above the divisor",
                atom,
            ));
        };
        let at_most = |carry| whole.compare(Compare::LessEq, &number(carry));
        let given = arguments(&[divisor.clone(), whole.clone(), rest.clone(), number(low)]);
        let (mut cases, mut proof) =
            (at_most(low), format!("Carries.first{given} (by {bounds}omega)"));
        for carry in low + 1..-high {
            let left = number(carry).with(Head::Mul, &divisor).with(Head::Add, &rest);
            cases = cases.or(&at_most(carry).and(&left.compare(Compare::LessEq, &number(0))));
            proof = format!("({proof}).next {}", number(carry).argument());
        }
        let step = format!(
            "({proof}).last (by {bounds}omega) ({difference}) (by {laws}grobner) (by omega)"
        );
        // What the automaton would make of other remainders costs many states later on.
        let divided =
            Vec::from_iter(all.terms.iter().map(|own| &own.0).filter(|own| is_divided(own)));
        let below =
            Term::all(divided.iter().map(|own| m.tracks(own)[1].compare(Compare::Less, &m.term)));
        let laws = listed(divided.iter().map(|own| format!("Nat.mod_lt {own} pos")));
        let laws = if divided.len() == 1 { laws } else { format!("⟨{laws}⟩") };
        Ok(self.decide(&below.and(&cases))?.then(&format!("and_iff_right ({laws})")).then(&step))
    }

    /// Says that `known` is a quotient or a remainder by something that varies.
    pub(super) fn division(&mut self, known: &Term, term: &Term) -> Result<Fact> {
        let [a, by] = [&term.parts()[0], &term.parts()[1]];
        let Some((m, times)) =
            self.divisor.as_ref().and_then(|m| Some((m.term.clone(), m.times(by)?)))
        else {
            return Err(beyond("a divisor that varies", term));
        };
        let (is_div, c) = (*term.head() == Head::Div, Term::number(times.clone()));
        let [x, q] = ["x", "q"].map(|name| Term::var(name, Sort::Nat));
        let (formula, step) = if term.sort() == Sort::Int {
            let m = if times == Int::ONE { m } else { m.with(Head::Mul, &c) };
            let own = x.with(term.head().clone(), &m).as_int();
            let own = if is_div { own.with(Head::Sub, &q.as_int()) } else { own };
            let shifted = x.as_int().equals(&a.with(Head::Add, &by.with(Head::Mul, &q.as_int())));
            let motive = known.equals(&Term::var(if is_div { "q" } else { "r" }, Sort::Int));
            let given = arguments(&[a.clone(), by.clone(), m]);
            (
                known.equals(&own).for_some(&[x, q], &[shifted]),
                format!("int_divided (fun q r => {motive}){given} (by omega)"),
            )
        } else if *by == m {
            let own = known.equals(&x.with(term.head().clone(), &m));
            (
                own.for_some(std::slice::from_ref(&x), &[x.equals(a)]),
                format!("name_nat (fun x => {own}) {}", a.argument()),
            )
        } else if times == Int::ONE {
            let side = if is_div { '/' } else { '%' };
            let step = format!(
                "Iff.of_eq (congrArg (fun m => {} = {} {side} m) (by omega))",
                known.argument(),
                a.argument()
            );
            (known.equals(&a.with(term.head().clone(), &m)), step)
        } else {
            let own = a.with(Head::Div, &m).with(term.head().clone(), &c);
            let own = if is_div {
                own
            } else {
                a.with(Head::Mod, &m).with(Head::Add, &m.with(Head::Mul, &own))
            };
            (
                known.equals(&own),
                format!(
                    "{}_multiple {} {c} (by omega)",
                    if is_div { "div" } else { "mod" },
                    m.argument()
                ),
            )
        };
        Ok(self.decide(&formula)?.then(&step))
    }
}

/// With `z0`, `z1` and so on for the parts that meet a test, which are added to `tracks`.
fn with_variables(term: &Term, tracks: &mut Vec<Term>, test: &dyn Fn(&Term) -> bool) -> Term {
    match test(term) {
        true => {
            Term::var(&format!("z{}", places(std::slice::from_ref(term), tracks)[0]), Sort::Nat)
        }
        false => term.map(|part| with_variables(part, tracks, test)),
    }
}
