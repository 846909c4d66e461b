//! A proof by a solution, on the whole game or on a part: its conditions as formulas, and how the
//! theorems follow from them. `Checker/Game.lean` has the argument.

mod targets;

use std::collections::BTreeSet;
use std::rc::Rc;

use grundy_automata::{Base, Listing, Order};
use grundy_base::{Budget, Error, Result};
use grundy_kernel::{Kind, Solution};
use grundy_language::Compare;

use crate::bridge::{fields, variables};
use crate::modules::Declarations;
use crate::print::{arguments, binders, listed, tuple};
use crate::replay::{Divisor, Replay};
use crate::statement::{Assertions, Game, StatedClaim, sum};
use crate::term::{Def, Function, Head, Sort, Term};

/// What a certificate has for the proof.
pub struct Hints<'a> {
    pub solution: &'a Solution,
    pub part: Option<&'a Listing>,
    /// In the terms of the statement.
    pub measure: Vec<Term>,
}

/// The declarations of one proof. They are `well_defined`, and `claim0`, `claim1` and so on; and
/// where there are no claims and the solution is for the whole game, `solved`.
pub struct Writer<'a> {
    replay: Replay<'a>,
    budget: &'a Budget,
    /// As the statement has it.
    stated: &'a Game,
    /// With the values of the parameters that do not range, and names of our own.
    game: Game,
    ranging: Vec<Term>,
    conditions: Vec<Term>,
    /// Those of the parameters and coordinates that the certificate's automata read as a remainder and a quotient.
    divided: Vec<Term>,
}

/// Each is about the parameters that range, a position and a value.
struct Relations {
    solution: Rc<Def>,
    reaches: Rc<Def>,
    value: Term,
    /// Whether the solution gives every position a value.
    is_total: bool,
}

/// What a formula says of a position and a value.
type OfPosition<'a> = &'a dyn Fn(&[Term], &Term) -> Term;

impl<'a> Writer<'a> {
    /// `functions` are those that `Statement.lean` defines.
    pub fn new(
        stated: &'a Game,
        assertions: &Assertions,
        base: Base,
        functions: &BTreeSet<Function>,
        budget: &'a Budget,
    ) -> Self {
        let members = &assertions.members;
        let own = variables("t", members.parameters.len()).into_iter().zip(&members.parameters);
        let parameters = Vec::from_iter(
            own.map(|(var, value)| if value.is_var() { var } else { value.clone() }),
        );
        let game = stated.instance(&parameters, &variables("x", stated.coordinates.len()));
        let ranging = parameters.into_iter().filter(Term::is_var).collect();
        let mut replay = Replay::new(base, budget);
        for function in [Function::BitLength, Function::V2, Function::Popcount] {
            replay.lend(function, functions);
        }
        let mut writer = Self {
            replay,
            budget,
            stated,
            game,
            ranging,
            conditions: Vec::new(),
            divided: Vec::new(),
        };
        writer.conditions = members.conditions.iter().map(|own| writer.instance(own)).collect();
        writer
    }

    /// Has the proof divide coordinates. Each comes with its divisor, in the terms of the statement.
    pub fn dividing(mut self, divisors: &[[Term; 2]]) -> Result<Self> {
        let by = Vec::from_iter(divisors.iter().map(|[_, divisor]| self.instance(divisor)));
        self.replay.divisor = Divisor::of(&by)?;
        self.divided = divisors.iter().map(|[coordinate, _]| self.instance(coordinate)).collect();
        Ok(self)
    }

    fn instance(&self, term: &Term) -> Term {
        let [old, new] = [self.stated, &self.game]
            .map(|game| [&game.parameters[..], &game.coordinates].concat());
        term.unfolded().substituted(&old, &new).unfolded()
    }

    /// The binders of a theorem about the members, and what is passed to one.
    fn members(&self) -> (String, String) {
        let hypotheses =
            self.conditions.iter().enumerate().map(|(k, own)| format!(" (m{k} : {own})"));
        let names = (0..self.conditions.len()).map(|k| format!(" m{k}"));
        (
            binders(&self.ranging) + &String::from_iter(hypotheses),
            arguments(&self.ranging) + &String::from_iter(names),
        )
    }

    /// Proves a formula for all members, and returns its proof for the one at hand.
    fn prove(&mut self, name: &str, meaning: &str, formula: &Term) -> Result<String> {
        self.replay.prove_for(name, meaning, &self.ranging, &self.conditions, formula)?;
        Ok(format!("({name}{})", self.members().1))
    }

    fn theorem(&mut self, name: &str, statement: &str, proof: &str) {
        self.replay.text +=
            &format!("theorem {name}{} :\n    {statement} :=\n  {proof}\n", self.members().0);
    }

    /// A relation of the parameters that range, a position, and perhaps a value.
    fn define(&mut self, name: &str, value: Option<&Term>, body: Term) -> Rc<Def> {
        let parameters = self.ranging.iter().chain(&self.game.coordinates).chain(value);
        let def = Def::new(name, &Vec::from_iter(parameters.cloned()), body);
        self.replay.define(name, &format!("def {def}\n"));
        def
    }

    fn call(&self, def: &Rc<Def>, position: &[Term], value: &Term) -> Term {
        def.call(&[&self.ranging[..], position, std::slice::from_ref(value)].concat())
    }

    /// A relation as a function of a position.
    fn of_position(&self, def: &Def) -> String {
        format!(
            "(fun p : Position => {}{}{})",
            def.name,
            arguments(&self.ranging),
            fields("p", &self.game)
        )
    }

    fn legal(&self, position: &[Term]) -> Term {
        self.game.legal.body_for(position)
    }

    /// Says that every move meets a test, if what it leaves is legal.
    fn every_move(&self, test: &dyn Fn(&[Vec<Term>]) -> Term) -> Term {
        self.game.every_move(&|parts| self.all_legal(parts).with(Head::Implies, &test(parts)))
    }

    fn all_legal(&self, parts: &[Vec<Term>]) -> Term {
        Term::all(parts.iter().map(|part| self.legal(part)))
    }

    /// The proof of `Respects`, for any number `value` if there is one.
    fn respects(
        &mut self,
        name: &str,
        value: Option<&Term>,
        test: &dyn Fn(&[Term]) -> Term,
    ) -> Result<String> {
        let formula =
            self.game.respects(test).for_all(Vec::from_iter(value.cloned()).as_slice(), &[]);
        let proof =
            self.prove(name, "the order of unordered coordinates makes no difference", &formula)?;
        let t = arguments(&self.game.parameters);
        Ok(match value {
            Some(_) => format!("(fun n => respects{t} _ ({proof} n))"),
            None => format!("(respects{t} _ {proof})"),
        })
    }

    /// Condition 1, and that there is a Grundy function.
    fn ends(&mut self, measure: &[Term]) -> Result<()> {
        let (here, t) = (self.game.coordinates.clone(), arguments(&self.game.parameters));
        let (position, x) = (tuple(&here), arguments(&here));
        let measure = Vec::from_iter(measure.iter().map(|own| self.instance(own)));
        let (n, legal) = (Term::var("n", Sort::Nat), self.game.legal.clone());
        let at = |component: &Term, position: &[Term]| component.substituted(&here, position);
        let legal_respects =
            self.respects("legal_respects", None, &|position| legal.body_for(position))?;
        let mut symmetric = Vec::new();
        for (k, own) in measure.iter().enumerate() {
            symmetric.push(self.respects(
                &format!("measure{k}_respects"),
                Some(&n),
                &|position| at(own, position).equals(&n),
            )?);
        }
        let symmetric = symmetric.into_iter().rev().reduce(|rest, own| format!("⟨{own}, {rest}⟩"));
        let lower = |part: &Vec<Term>| {
            let falls =
                measure.iter().rfold(None, |rest: Option<Term>, own| {
                    let less = at(own, part).compare(Compare::Less, own);
                    Some(rest.map_or(less.clone(), |rest| {
                        less.or(&at(own, part).equals(own).and(&rest))
                    }))
                });
            falls.unwrap_or_else(|| Term::truth(false))
        };
        let lowers = self
            .every_move(&|parts| Term::all(parts.iter().map(lower)))
            .for_all(&here, &[self.legal(&here)]);
        let lowers = self.prove("lowers", "every move lowers the measure", &lowers)?;
        let functions =
            listed(measure.iter().map(|own| format!("fun ({position} : Position) => {own}")));
        let proof = format!(
            "Game.ends (G := game{t}) [{functions}] {legal_respects} {}\n    fun {position} legal => every_move{t}{x} _ ({lowers}{x} legal)",
            symmetric.as_deref().unwrap_or("trivial")
        );
        self.theorem("ends", &format!("WellFounded (game{t}).Follows"), &proof);

        // As `List.sum` unfolds.
        let size = |position: &[Term]| {
            position.iter().rfold(sum(Vec::new()), |rest, own| own.with(Head::Add, &rest))
        };
        let same_size =
            self.respects("size_respects", Some(&n), &|position| size(position).equals(&n))?;
        let near = self.every_move(&|parts| {
            Term::all(parts.iter().map(|part| size(part).compare(Compare::LessEq, &n)))
        });
        let finite = self.prove(
            "finite",
            "every position has finitely many options",
            &near.for_some(&[n], &[]).for_all(&here, &[]),
        )?;
        let (count, members) = (here.len(), self.members().1);
        let proof = format!(
            "Proof.well_defined{t} (ends{members}) (Game.exists_grundy (ends{members}) {count} (fun p => [{}]) (fun xs => ⟨{}⟩)\n    \
             (fun _ => ⟨rfl, rfl⟩) {same_size} fun {position} => ({finite}{x}).imp fun _ h => every_move{t}{x} _ h)",
            listed((1..=count).map(|k| format!("p.{k}"))),
            listed((0..count).map(|k| format!("xs.getD {k} 0"))),
        );
        self.theorem(
            "well_defined",
            &format!("Statement.PlayEnds{t} ∧ Statement.HasOneGrundy{t}"),
            &proof,
        );
        Ok(())
    }

    /// Says that the automaton of a listing accepts the parameters that range, the coordinates and `rest`.
    fn accepts(&mut self, listing: &Listing, rest: &[Term]) -> Result<Term> {
        let automaton = grundy_kernel::read_listing(listing, self.budget)?;
        let listing = grundy_kernel::listing::in_order(&automaton, Order::MostFirst, self.budget)?;
        let mut tuple = [&self.ranging[..], &self.game.coordinates].concat();
        for var in &self.divided {
            let [remainder, quotient] = self.divide(var)?;
            tuple.iter_mut().filter(|own| *own == var).for_each(|own| *own = remainder.clone());
            tuple.push(quotient);
        }
        self.replay.adopt(&listing, &[&tuple[..], rest].concat())
    }

    /// The remainder and the quotient.
    fn divide(&self, number: &Term) -> Result<[Term; 2]> {
        let missing = || Error::input("the solution gives quotients, but there is no divisor");
        let divisor = &self.replay.divisor.as_ref().ok_or_else(missing)?.term;
        Ok([Head::Mod, Head::Div].map(|head| number.with(head, divisor)))
    }

    /// Says that the solution gives a sum of positions this value.
    fn sums(solution: OfPosition, parts: &[Vec<Term>], value: &Term) -> Term {
        match parts {
            [] => value.equals(&Term::number(0)),
            [only] => solution(only, value),
            [first, rest @ ..] => {
                let [a, b] =
                    ["a", "b"].map(|name| Term::var(&format!("{name}{}", rest.len()), Sort::Nat));
                let others = value
                    .equals(&a.with(Head::Xor, &b))
                    .for_some(std::slice::from_ref(&b), &[Self::sums(solution, rest, &b)]);
                others.for_some(std::slice::from_ref(&a), &[solution(first, &a)])
            }
        }
    }

    /// Conditions 2 to 4.
    fn solves(&mut self, Hints { solution: listed, part, .. }: &Hints) -> Result<Relations> {
        let (here, t) = (self.game.coordinates.clone(), arguments(&self.game.parameters));
        let (position, x) = (tuple(&here), arguments(&here));
        let sort = if listed.kind == Kind::Place { Sort::Place } else { Sort::Nat };
        let ([v, w], zero) = (["v", "w"].map(|name| Term::var(name, sort)), Term::number(0));
        let with_value = [&here[..], std::slice::from_ref(&v)].concat();
        let mut says = vec![self.legal(&here)];
        says.extend(part.map(|part| self.accepts(part, &[])).transpose()?);
        says.push(match listed.kind {
            Kind::Value => self.accepts(&listed.automaton, std::slice::from_ref(&v))?,
            Kind::Place => {
                self.accepts(&listed.automaton, &[Term::number(2).with(Head::Pow, &v)])?
            }
            Kind::Outcome => self.accepts(&listed.automaton, &[])?.and(&v.equals(&zero)),
            Kind::Divided => self.accepts(&listed.automaton, &self.divide(&v)?)?,
        });
        let solution = self.define("solution", Some(&v), Term::all(says));
        let has = |value: &Term| self.call(&solution, &here, value);
        let (has_v, has_w, has_zero) = (has(&v), has(&w), has(&zero));

        let (ranging, is_divided) = (self.ranging.clone(), self.replay.divisor.is_some());
        let call = |def: &Rc<Def>, position: &[Term], value: &Term| {
            def.call(&[&ranging[..], position, std::slice::from_ref(value)].concat())
        };
        let says = |position: &[Term], value: &Term| call(&solution, position, value);
        let gives_v = |parts: &[Vec<Term>]| Self::sums(&says, parts, &v);
        let (mut reaches, moves) = match is_divided {
            true => self.some_target(&v, &gives_v),
            false => (self.game.some_move(&gives_v), "h".to_owned()),
        };
        let (of_solution, mut ended) = (self.of_position(&solution), None);
        let mut reaches_sound =
            format!("Or.inl (some_move{t}{x} (Game.Sums {of_solution} · v) {moves})");
        let mut alive = "fun h => nomatch h".to_owned();
        if self.game.is_misere {
            let moves = self.game.some_move(&|parts| self.all_legal(parts));
            let stuck = self.define("stuck", None, moves.negated());
            let is_stuck = |position: &[Term]| stuck.call(&[&ranging[..], position].concat());
            let symmetric = self.respects("stuck_respects", None, &is_stuck)?;
            let none = self
                .game
                .every_move(&|parts| self.all_legal(parts).negated())
                .for_all(&here, &[is_stuck(&here)]);
            let none = self.prove(
                "stuck_has_no_move",
                "the order of unordered coordinates makes no difference",
                &none,
            )?;
            let lives = self.prove(
                "alive",
                "the end of play has the value 1",
                &moves.for_all(&here, &[has_zero]),
            )?;
            reaches = reaches.or(ended.insert(v.equals(&zero).and(&is_stuck(&here))));
            reaches_sound = format!(
                "h.elim (fun h => {reaches_sound}) fun h => Or.inr (Game.ended (G := game{t}) (stuck := {}) rfl {symmetric}\n      \
                 (fun {position} h => every_move{t}{x} _ ({none}{x} h)) h)",
                self.of_position(&stuck)
            );
            alive = format!("fun _ {position} own => some_move{t}{x} _ ({lives}{x} own)");
        }
        let reaches = self.define("reaches", Some(&v), reaches);

        let is_total = part.is_none() && listed.kind != Kind::Outcome;
        let differs = w.compare(Compare::NotEqual, &v);
        let known = differs.for_some(std::slice::from_ref(&w), std::slice::from_ref(&has_w));
        let other = if is_total { known } else { known.or(&self.call(&reaches, &here, &v)) };
        let other = self.define("other", Some(&v), other);
        let is_other = |parts: &[Vec<Term>]| match parts {
            [only] => call(&other, only, &v),
            _ => differs.for_some(std::slice::from_ref(&w), &[Self::sums(&says, parts, &w)]),
        };
        let is_smaller = v.compare(Compare::Less, &w).for_some(std::slice::from_ref(&w), &[has_w]);
        let meanings =
            ["every move changes the value", "every smaller value belongs to some option"];
        let (changes, smaller) = if is_divided {
            (
                self.every_target(meanings[0], &v, &has_v, &is_other)?,
                self.by_turns(meanings[1], &v, &is_smaller, &gives_v, ended.as_ref())?,
            )
        } else {
            let changes = self.every_move(&is_other).for_all(&with_value, &[has_v]);
            let smaller = call(&reaches, &here, &v).for_all(&with_value, &[is_smaller]);
            (
                format!("({}{x} v own)", self.prove("changes", meanings[0], &changes)?),
                self.prove("smaller", meanings[1], &smaller)? + &x,
            )
        };
        let symmetric =
            self.respects("solution_respects", Some(&v), &|position| says(position, &v))?;
        let statement = format!(
            "(game{t}).Solves {of_solution} {} {}",
            self.of_position(&reaches),
            self.of_position(&other)
        );
        let proof = format!(
            "{{ legal := fun {position} _ h => h.1
    symmetric := {symmetric}
    reaches_sound := fun {position} v h => {reaches_sound}
    other_sound := fun _ _ h => {}
    changes := fun {position} v own => every_move{t}{x} _ {changes}
    smaller := fun {position} => {smaller}
    alive := {alive} }}",
            if is_total { "Or.inl h" } else { "h" }
        );
        self.theorem("solves", &statement, &proof);
        Ok(Relations { solution, reaches, value: v, is_total })
    }

    /// Says that a position may have a value, for all that the solution shows. `fit` proves it of the true value.
    fn fits(&mut self, Relations { solution, reaches, value, is_total }: &Relations) -> Rc<Def> {
        let (here, t) = (self.game.coordinates.clone(), arguments(&self.game.parameters));
        let w = Term::var("w", if value.is_place() { Sort::Place } else { Sort::Nat });
        let agrees =
            value.equals(&w).for_all(std::slice::from_ref(&w), &[self.call(solution, &here, &w)]);
        let is_free = self.call(reaches, &here, value).negated().for_all(&[], &[self.legal(&here)]);
        let fits =
            self.define("fits", Some(value), if *is_total { agrees } else { agrees.and(&is_free) });
        let (members, position) = (self.members().1, tuple(&here));
        let said = self.call(&fits, &here, &Term::new(Head::Grundy, here.clone()));
        self.theorem(
            "fit",
            &format!("∀ grundy, Statement.IsGrundy{t} grundy → ∀{} : Nat, {said}", arguments(&here)),
            &format!(
                "fun g h{} => ((solves{members}).sound (ends{members}) ((grundy_iff{t} g).mpr h) {position}){}",
                arguments(&here),
                if *is_total { ".1" } else { "" }
            ),
        );
        fits
    }

    /// The proof of a claim, as a function of the Grundy function if it speaks of that, and of a position.
    fn claim(
        &mut self,
        name: &str,
        meaning: &str,
        order: &[Term],
        condition: &Term,
        fits: Option<&Rc<Def>>,
    ) -> Result<String> {
        /// With a variable for each value that is asked for, outside of all binders.
        fn named(term: &Term, here: &[Term], sort: Sort, asked: &mut Vec<(Term, Term)>) -> Term {
            let inner = term.map(|part| named(part, here, sort, asked));
            let is_free = |var: &Term| here.contains(var) || asked.iter().any(|own| own.1 == *var);
            if *term.head() != Head::Grundy || !inner.free().iter().all(is_free) {
                return inner;
            }
            let known = asked.iter().find(|own| own.0 == inner).map(|own| own.1.clone());
            known.unwrap_or_else(|| {
                asked.push((inner, Term::var(&format!("g{}", asked.len()), sort)));
                asked[asked.len() - 1].1.clone()
            })
        }
        let (here, mut asked) = (self.game.coordinates.clone(), Vec::new());
        let is_place = fits.and_then(|fits| fits.parameters.last()).is_some_and(Term::is_place);
        let in_sight = [&self.ranging[..], &here].concat();
        let mut formula =
            named(condition, &in_sight, if is_place { Sort::Place } else { Sort::Nat }, &mut asked);
        let mut given = String::new();
        for (k, (position, value)) in asked.iter().enumerate().rev() {
            let fits = fits.ok_or_else(|| {
                Error::input("a claim speaks of values, but the certificate has no solution")
            })?;
            formula = formula
                .for_all(std::slice::from_ref(value), &[self.call(fits, position.parts(), value)]);
            let spelt = asked[..k].iter().rfold(position.clone(), |term, (own, var)| {
                term.substituted(std::slice::from_ref(var), std::slice::from_ref(own))
            });
            given.insert_str(
                0,
                &format!(
                    " ({spelt}) (fit{} grundy h{})",
                    self.members().1,
                    arguments(spelt.parts())
                ),
            );
        }
        let proof = self.prove(
            name,
            meaning,
            &formula.for_all(&here, &[&[self.legal(&here)], order].concat()),
        )?;
        let hypotheses =
            arguments(&here) + &String::from_iter((0..=order.len()).map(|k| format!(" h{k}")));
        Ok(format!(
            "fun{}{hypotheses} => {proof}{hypotheses}{given}",
            if condition.asks() { " grundy h" } else { "" }
        ))
    }

    /// That the solution is right, for a certificate that claims nothing else.
    fn solved(
        &mut self,
        Relations { solution, is_total, .. }: &Relations,
        fits: &Rc<Def>,
    ) -> Result<()> {
        let (here, t) = (self.game.coordinates.clone(), arguments(&self.game.parameters));
        let value = Term::new(Head::Grundy, here.clone());
        let said = match is_total {
            false => value
                .equals(&Term::number(0))
                .with(Head::Iff, &self.call(solution, &here, &Term::number(0))),
            true => self.call(solution, &here, &value),
        };
        let proof = self.claim(
            "is_solved",
            "the solution speaks of every position",
            &[],
            &said,
            Some(fits),
        )?;
        let statement = format!(
            "∀ grundy, Statement.IsGrundy{t} grundy → ∀{} : Nat, Statement.Legal{t} {} → {}",
            arguments(&here),
            tuple(&here),
            said.within(25)
        );
        self.theorem("solved", &statement, &proof);
        Ok(())
    }

    /// Without hints, the claims are statements of arithmetic.
    pub fn write(mut self, claims: &[StatedClaim], hints: Option<&Hints>) -> Result<Declarations> {
        let mut fits = None;
        if let Some(hints) = hints {
            self.ends(&hints.measure)?;
            let relations = self.solves(hints)?;
            let own = fits.insert(self.fits(&relations));
            if claims.is_empty() && hints.part.is_none() {
                self.solved(&relations, own)?;
            }
        }
        for (k, StatedClaim { name, order, condition, .. }) in claims.iter().enumerate() {
            let order = Vec::from_iter(order.iter().map(|own| self.instance(own)));
            let meaning = format!("the claim `{name}` holds");
            let proof = self.claim(
                &format!("holds{k}"),
                &meaning,
                &order,
                &self.instance(condition),
                fits.as_ref(),
            );
            let proof =
                proof.map_err(|error| error.hint(format!("this is for the claim `{name}`")))?;
            let members = self.members().1;
            let members = if members.is_empty() { members } else { format!("fun{members} => ") };
            self.replay.text +=
                &format!("theorem claim{k} : Statement.{name} :=\n  {members}{proof}\n");
        }
        Ok(self.replay.finish())
    }
}
