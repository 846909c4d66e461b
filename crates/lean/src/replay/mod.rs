//! Decides formulas by automata, and writes down each step as a theorem that Lean checks.
//!
//! Nothing here has to be trusted: a mistake gives a file that Lean rejects.

mod atoms;
mod automaton;
mod closure;
mod draft;
mod linear;
mod literals;
mod multiples;
mod roots;

use std::collections::BTreeSet;
use std::rc::Rc;

use grundy_automata::{Base, Listing};
use grundy_base::{Budget, Error, Int, Result};
use hashbrown::HashMap;

use crate::modules::Declarations;
use crate::print::{arguments, binders, listed};
use crate::term::{AutomatonName, Function, Head, Sort, Term};
use automaton::{Automaton, Built, Digits, members};
use closure::Work;
pub use multiples::Divisor;

pub struct Replay<'a> {
    digits: Digits<'a>,
    automata: Vec<Rc<Automaton>>,
    /// For each of them, the number of its nodes.
    nodes: Vec<usize>,
    numbers: HashMap<Rc<Automaton>, usize>,
    /// By formulas whose variables are named in order.
    facts: HashMap<Term, Fact>,
    /// By what was done to which automata.
    checks: HashMap<String, Check>,
    declared: BTreeSet<String>,
    pub divisor: Option<Divisor>,
    pub text: String,
    /// What comes before the text.
    written: Declarations,
}

/// That an automaton accepts `tracks` exactly where some formula holds.
#[derive(Clone)]
struct Fact {
    automaton: AutomatonName,
    /// Variables, and 2 to the power of places.
    tracks: Vec<Term>,
    proof: String,
}

/// The theorem that an automaton is the result of an operation, with the tracks that it kept.
#[derive(Clone)]
struct Check {
    name: String,
    automaton: AutomatonName,
    kept: Vec<usize>,
}

impl Fact {
    fn holds(&self) -> Term {
        Term::new(Head::Holds(self.automaton), self.tracks.clone())
    }

    /// The same for an equivalent formula. `step` leads from the old one to the new.
    fn then(self, step: &str) -> Self {
        Self { proof: format!("Iff.trans ({}) ({step})", self.proof), ..self }
    }
}

impl<'a> Replay<'a> {
    pub fn new(base: Base, budget: &'a Budget) -> Self {
        let digits = Digits { base, budget };
        let mut written = Declarations::default();
        written.data = format!("abbrev N : Numeration := {}\n", digits.name());
        Self {
            digits,
            automata: Vec::new(),
            nodes: Vec::new(),
            numbers: HashMap::new(),
            facts: HashMap::new(),
            checks: HashMap::new(),
            declared: BTreeSet::new(),
            divisor: None,
            text: String::new(),
            written,
        }
    }

    pub fn finish(mut self) -> Declarations {
        self.written.text += &self.text;
        self.written
    }

    /// Says that an automaton accepts, whose track `k` is `tuple[k]`.
    pub fn adopt(&mut self, listing: &Listing, tuple: &[Term]) -> Result<Term> {
        let Built { automaton, kept, .. } = self.digits.of_listing(listing)?;
        let track = |k: usize| {
            tuple
                .get(listing.tracks[k] as usize)
                .cloned()
                .ok_or_else(grundy_kernel::too_many_tracks)
        };
        Ok(Term::new(
            Head::Holds(self.declare(automaton)?),
            kept.into_iter().map(track).collect::<Result<_>>()?,
        ))
    }

    /// Writes the theorem `name`, of a formula without free variables. `meaning` is for the error if it is false.
    pub fn prove(&mut self, name: &str, meaning: &str, sentence: &Term) -> Result<()> {
        let fact = self.decide(sentence)?;
        if !self.answer(fact.automaton, 0) {
            return Err(Error::input(format!("the certificate does not show that {meaning}"))
                .hint("`verify` says what is wrong with it"));
        }
        self.text += &format!(
            "theorem {name} : {sentence} :=\n  conclude ({}) (by decide +kernel)\n",
            fact.proof
        );
        Ok(())
    }

    fn answer(&self, name: AutomatonName, state: usize) -> bool {
        self.automata[name.number].accepts[state] == name.negations.is_multiple_of(2)
    }

    fn declare(&mut self, automaton: Automaton) -> Result<AutomatonName> {
        if let Some(&number) = self.numbers.get(&automaton) {
            return Ok(AutomatonName { number, negations: 0 });
        }
        let (number, automaton) = (self.automata.len(), Rc::new(automaton));
        let (text, nodes) = literals::automaton(&automaton, self.digits)?;
        self.written.data += &format!("noncomputable def a{number} : Automaton := {text}\n");
        self.numbers.insert(automaton.clone(), number);
        self.automata.push(automaton);
        self.nodes.push(nodes);
        Ok(AutomatonName { number, negations: 0 })
    }

    /// Lets formulas call a definition, or use a function that the statement has.
    pub fn define(&mut self, name: &str, text: &str) {
        if self.declared.insert(name.to_owned()) {
            self.text += text;
        }
    }

    fn decide(&mut self, formula: &Term) -> Result<Fact> {
        self.digits.budget.check_time()?;
        let mut free = formula.free();
        let [context, passed] = self.context(&mut free);
        let named = |(k, var): (usize, &Term)| var.renamed(&format!("y{k}"));
        let vars = Vec::from_iter(free.iter().enumerate().map(named));
        let general = formula.substituted(&free, &vars);
        if !self.facts.contains_key(&general) {
            let fact = self.derive(&general)?;
            let name = format!("f{}", self.facts.len());
            let theorem = format!(
                "theorem {name}{context}{} : {} ↔ {} :=\n  {}\n",
                binders(&vars),
                fact.holds(),
                general.within(21),
                fact.proof
            );
            self.written.cost.add_text(theorem.len())?;
            self.text += &theorem;
            self.facts.insert(general.clone(), Fact { proof: name + &passed, ..fact });
        }
        let Fact { automaton, tracks, proof } = &self.facts[&general];
        let tracks = tracks.iter().map(|track| track.substituted(&vars, &free)).collect();
        Ok(Fact { automaton: *automaton, tracks, proof: format!("{proof}{}", arguments(&free)) })
    }

    fn derive(&mut self, formula: &Term) -> Result<Fact> {
        match (formula.head(), formula.parts()) {
            (Head::Truth(value), _) => {
                let automaton =
                    self.declare(self.digits.build(0, (), |(), _| (), |()| *value)?.automaton)?;
                let proof =
                    format!("{}_rule (by decide +kernel)", if *value { "true" } else { "false" });
                Ok(Fact { automaton, tracks: Vec::new(), proof })
            }
            (Head::Not, [inner]) => {
                let Fact { mut automaton, tracks, proof } = self.decide(inner)?;
                automaton.negations += 1;
                Ok(Fact { automaton, tracks, proof: format!("not_rule ({proof})") })
            }
            (Head::And, [a, b]) => self.product("and", [a, b], |a, b| a && b),
            (Head::Or, [a, b]) => self.product("or", [a, b], |a, b| a || b),
            (Head::Implies, [a, b]) => self.product("implies", [a, b], |a, b| !a || b),
            (Head::Iff, [a, b]) => self.product("same", [a, b], |a, b| a == b),
            (Head::Forall | Head::Exists, [var, body]) => {
                self.quantifier(*formula.head() == Head::Exists, var, body)
            }
            _ => self.atom(formula),
        }
    }

    fn product(
        &mut self,
        name: &str,
        sides: [&Term; 2],
        op: fn(bool, bool) -> bool,
    ) -> Result<Fact> {
        let sides = [self.decide(sides[0])?, self.decide(sides[1])?];
        self.joined(name, sides, op)
    }

    /// Where not every word of digits is a number: the same fact with an automaton that rejects
    /// the others. What it would make of them costs many states later on.
    fn on_numbers_only(&mut self, fact: Fact) -> Result<Fact> {
        let digits = self.digits;
        if digits.memory() == 1 {
            return Ok(fact);
        }
        let step = |last: &Option<usize>, digit| {
            last.filter(|&kind| digit < digits.room(kind)).map(|_| digits.kind(digit))
        };
        let ends = |last: &Option<usize>| last.is_some_and(|kind| digits.ends(kind));
        let automaton = self.declare(digits.build(1, Some(0), step, ends)?.automaton)?;
        if self.declared.insert("is_number".to_owned()) {
            let var = [Term::var("x", Sort::Nat)];
            let sentence = Term::new(Head::Holds(automaton), var.to_vec()).for_all(&var, &[]);
            self.prove("is_number", "every number has digits", &sentence)?;
        }
        fact.tracks.clone().into_iter().try_fold(fact, |fact, track| {
            let proof = format!("iff_true_intro (is_number {track})");
            let is_number = Fact { automaton, tracks: vec![track], proof };
            Ok(self.joined("and", [fact, is_number], |a, b| a && b)?.then("and_iff_left trivial"))
        })
    }

    fn joined(
        &mut self,
        name: &str,
        [a, b]: [Fact; 2],
        op: fn(bool, bool) -> bool,
    ) -> Result<Fact> {
        // Beside a truth value, the other side is often all that there is to it.
        let keeps = |known: &Fact, op: &dyn Fn(bool, bool) -> bool| {
            let value = self.answer(known.automaton, 0);
            known.tracks.is_empty() && op(value, true) && !op(value, false)
        };
        let both = format!("(op := {name}) ({}) ({}) (by decide +kernel)", a.proof, b.proof);
        if keeps(&a, &op) {
            return Ok(Fact { proof: format!("left_known {both}"), ..b });
        } else if keeps(&b, &|b, a| op(a, b)) {
            return Ok(Fact { proof: format!("right_known {both}"), ..a });
        }
        let mut tracks = Vec::new();
        let places = [&a, &b].map(|side| places(&side.tracks, &mut tracks));
        let inputs = format!("{} {}", used(a.automaton, &places[0]), used(b.automaton, &places[1]));
        let key = format!("{name} {inputs}");
        if !self.checks.contains_key(&key) {
            let [first, second] = [&a, &b].map(|side| self.automata[side.automaton.number].clone());
            let [flip_a, flip_b] = [&a, &b].map(|side| side.automaton.negations % 2 == 1);
            let sides = [(&*first, &places[0][..]), (&*second, &places[1][..])];
            let built =
                self.digits.product(tracks.len(), sides, |a, b| op(a != flip_a, b != flip_b))?;
            let width = width(first.states().max(second.states()).max(built.automaton.states()));
            let triple = |&([a, b], c): &([u32; 2], u32)| {
                Int::from(u64::from(a) | u64::from(b) << width | u64::from(c) << (2 * width))
            };
            let set = built.states.iter().map(triple).collect();
            let nodes = self.nodes[a.automaton.number] + self.nodes[b.automaton.number];
            let call = format!("isProduct {name} {} {width} {inputs}", tracks.len());
            let bits = (3 * width) << (tracks.len() * self.digits.bits());
            self.check(&key, &call, set, built, Work { inputs: nodes, own: 0, bits })?;
        }
        let Check { name, automaton, kept } = &self.checks[&key];
        let proof =
            format!("product_rule {name} [{}] rfl ({}) ({})", listed(&tracks), a.proof, b.proof);
        Ok(Fact {
            automaton: *automaton,
            tracks: kept.iter().map(|&k| tracks[k].clone()).collect(),
            proof,
        })
    }

    fn quantifier(&mut self, is_exists: bool, var: &Term, body: &Term) -> Result<Fact> {
        if !var.is_place() && atoms::is_used_as_place(var, body) {
            let place = Term::var("i", Sort::Place);
            return self.quantifier(
                is_exists,
                &place,
                &body.substituted(std::slice::from_ref(var), std::slice::from_ref(&place)),
            );
        }
        if let Some(fact) = self.divided_quantifier(is_exists, var, body)? {
            return Ok(fact);
        }
        let (inner, kind) = (self.decide(body)?, if is_exists { "exists" } else { "forall" });
        let given = format!("fun {var} => {}", inner.proof);
        let track = if var.is_place() { Term::number(2).with(Head::Pow, var) } else { var.clone() };
        if !inner.tracks.contains(&track) {
            return Ok(Fact { proof: format!("{kind}_idle {given}"), ..inner });
        } else if var.is_place() {
            let (power, one) = (Term::var("p", Sort::Nat), Term::number(1));
            let holds =
                inner.holds().map(|own| if *own == track { power.clone() } else { own.clone() });
            let lower = power.with(Head::BitAnd, &power.with(Head::Sub, &one));
            let is_power =
                [power.equals(&Term::number(0)).negated().and(&lower.equals(&Term::number(0)))];
            let vars = [power];
            let over_powers = if is_exists {
                holds.for_some(&vars, &is_power)
            } else {
                holds.for_all(&vars, &is_power)
            };
            return Ok(self
                .decide(&over_powers)?
                .then(&format!("{kind}_place fun p => {holds}"))
                .then(&format!(
                    "{} {given}",
                    if is_exists { "exists_congr" } else { "forall_congr'" }
                )));
        }
        let mut tracks = vec![track];
        let places = places(&inner.tracks, &mut tracks);
        let (tracks, mut of) = (&tracks[1..], inner.automaton);
        of.negations += usize::from(!is_exists);
        let key = used(of, &places);
        if !self.checks.contains_key(&key) {
            let automaton = self.automata[of.number].clone();
            let (built, zeros) = self.digits.projection(
                tracks.len(),
                &automaton,
                &places,
                of.negations.is_multiple_of(2),
            )?;
            let width = width(built.automaton.states());
            let pair =
                |(set, state): &(Vec<u64>, u32)| (literals::bits(members(set)) << width) + *state;
            let set = built.states.iter().map(pair).collect();
            let guesses: usize = built.states.iter().map(|(set, _)| members(set).count()).sum();
            let bits = (width + automaton.states() * self.digits.memory())
                << (tracks.len() * self.digits.bits());
            let call = format!("isProjection {} {width} {zeros} {key}", tracks.len());
            self.check(
                &key,
                &call,
                set,
                built,
                Work { inputs: self.nodes[of.number], own: guesses / 2, bits },
            )?;
        }
        let Check { name, mut automaton, kept } = self.checks[&key].clone();
        automaton.negations += usize::from(!is_exists);
        let proof = format!("{kind}_rule {name} [{}] rfl {given}", listed(tracks));
        Ok(Fact { automaton, tracks: kept.iter().map(|&k| tracks[k].clone()).collect(), proof })
    }

    /// Has Lean check that `call` gives what was built.
    fn check<S>(
        &mut self,
        key: &str,
        call: &str,
        mut set: Vec<Int>,
        built: Built<S>,
        mut work: Work,
    ) -> Result<()> {
        let (automaton, number) = (self.declare(built.automaton)?, self.checks.len());
        work.own += self.nodes[automaton.number] + built.edges + 2 * set.len();
        set.sort();
        let test = format!("N.{call} {} s{number}", used(automaton, &built.kept));
        closure::write(&mut self.written, &test, &number.to_string(), &set, work)?;
        self.checks.insert(
            key.to_owned(),
            Check { name: format!("c{number}"), automaton, kept: built.kept },
        );
        Ok(())
    }

    /// Gives the proof its own copy of a function, if the statement has no need of it.
    pub fn lend(&mut self, function: Function, stated: &BTreeSet<Function>) {
        let text = if stated.contains(&function) {
            format!("open Statement ({})\n", function.name())
        } else {
            crate::statement::definition(function)
        };
        self.define(function.name(), &text);
    }
}

/// Where some tracks are among `all`, to which the new ones are added.
fn places(tracks: &[Term], all: &mut Vec<Term>) -> Vec<usize> {
    let place = |track: &Term| {
        all.iter().position(|own| own == track).unwrap_or_else(|| {
            all.push(track.clone());
            all.len() - 1
        })
    };
    tracks.iter().map(place).collect()
}

fn used(automaton: AutomatonName, places: &[usize]) -> String {
    format!("⟨{automaton}, [{}]⟩", listed(places))
}

/// The bits that it takes to tell so many states apart.
fn width(states: usize) -> usize {
    states.next_power_of_two().ilog2().max(1) as usize
}
