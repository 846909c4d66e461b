//! Builds the automaton of a formula, in whichever digit order turns out to be cheaper.

use grundy_automata::{Automaton, Base, Context, Exhausted, Numeration, Relation, Track};
use grundy_base::{Budget, Error, Int, Machine, Result};
use hashbrown::HashMap;

use crate::logic::{Body, Formula, Logic, Node, Predicate, Var};

/// The work that the favoured order gets before the other has a turn. It grows with each round.
const FIRST_ROUND: u64 = 400_000;
const GROWTH: u64 = 4;
/// The other order gets this fraction of the favourite's work.
const HANDICAP: u64 = 4;

/// Neither order is always better, and either can be exponentially worse. The turns are measured
/// in work, not time, so the same question always gets its answer from the same order.
pub(crate) struct Decider<'a> {
    /// The favourite comes first.
    builders: [Builder<'a>; 2],
    budget: &'a Budget,
    /// The work of both orders together at which it gives up.
    pub most: u64,
}

/// The automata of one numeration.
pub(crate) struct Builder<'a> {
    pub context: Context<'a>,
    formulas: HashMap<Formula, Automaton>,
    predicates: HashMap<Predicate, Automaton>,
    /// How far an interrupted conjunction had got.
    unfinished: HashMap<Formula, (usize, Automaton)>,
    /// The bytes of `formulas`.
    held: u64,
    memory: u64,
    depth: usize,
}

pub(crate) enum Stop {
    Exhausted(Exhausted),
    Refused(Error),
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Stop::Exhausted(exhausted)
    }
}

type Attempt<T> = std::result::Result<T, Stop>;

impl<'a> Decider<'a> {
    /// The order of `numeration` is the first favourite.
    pub fn new(numeration: Numeration, budget: &'a Budget) -> Self {
        let builder = |order| Builder {
            context: Context::new(Numeration { order, ..numeration }, budget.expired()),
            formulas: HashMap::new(),
            predicates: HashMap::new(),
            unfinished: HashMap::new(),
            held: 0,
            memory: 0,
            depth: 0,
        };
        let builders = [builder(numeration.order), builder(numeration.order.reversed())];
        Self { builders, budget, most: u64::MAX }
    }

    pub fn work(&self) -> u64 {
        self.builders.iter().map(|builder| builder.context.work()).sum()
    }

    pub fn base(&self) -> Base {
        self.builders[0].context.numeration().base
    }

    /// The answer of the first order that finishes `job`.
    pub fn run<T>(&mut self, job: impl Fn(&mut Builder<'a>) -> Attempt<T>) -> Result<T> {
        let (mut allowance, mut fits) = (FIRST_ROUND, [true; 2]);
        while fits.contains(&true) {
            for turn in (0..2).filter(|&turn| fits[turn]).collect::<Vec<_>>() {
                let work =
                    if fits[1 - turn] { allowance / HANDICAP.pow(turn as u32) } else { u64::MAX };
                let Some(work) = self.most.checked_sub(self.work()).map(|left| left.min(work))
                else {
                    return Err(Error::limit("the automata take too much work"));
                };
                let memory = self.budget.memory().saturating_sub(self.builders[1 - turn].bytes());
                let builder = &mut self.builders[turn];
                builder.context.set_work_limit(builder.context.work().saturating_add(work));
                (builder.memory, builder.depth) = (memory, 0);
                builder.make_room();
                match job(builder) {
                    Ok(answer) => {
                        self.builders.swap(0, turn);
                        self.builders.iter_mut().for_each(|builder| builder.unfinished.clear());
                        return Ok(answer);
                    }
                    Err(Stop::Refused(error)) => return Err(error),
                    Err(Stop::Exhausted(Exhausted::Work | Exhausted::Time)) => {
                        self.budget.check_time()?
                    }
                    Err(Stop::Exhausted(Exhausted::Memory)) => {
                        builder.forget();
                        builder.unfinished.clear();
                        fits[turn] = false;
                    }
                }
                self.budget.progress(self.work(), None);
            }
            allowance = allowance.saturating_mul(GROWTH);
        }
        let limit = self.budget.memory_limit();
        Err(Error::limit(format!("the automata outgrew the memory limit of {limit}"))
            .remedy(self.budget.how_to_get_more()))
    }
}

impl Builder<'_> {
    pub fn automaton(&mut self, logic: &Logic, formula: Formula) -> Attempt<Automaton> {
        if let Some(known) = self.formulas.get(&formula) {
            return Ok(known.clone());
        }
        self.depth += 1;
        if self.depth > max_depth() {
            return Err(Stop::Refused(Error::limit("the formulas nest too deeply to decide")));
        }
        let automaton = self.build(logic, formula)?;
        self.depth -= 1;
        self.held += automaton.bytes();
        self.formulas.insert(formula, automaton.clone());
        self.make_room();
        Ok(automaton)
    }

    pub fn in_own_order(&mut self, automaton: &Automaton) -> Attempt<Automaton> {
        let is_own = automaton.numeration() == self.context.numeration();
        Ok(if is_own { automaton.clone() } else { self.context.reverse(automaton)? })
    }

    fn bytes(&self) -> u64 {
        let unfinished = self.unfinished.values().map(|(_, automaton)| automaton);
        self.held + self.predicates.values().chain(unfinished).map(Automaton::bytes).sum::<u64>()
    }

    fn forget(&mut self) {
        self.formulas.clear();
        self.held = 0;
    }

    fn make_room(&mut self) {
        if self.held > self.memory / 8 {
            self.forget();
        }
        self.context.set_memory(self.memory.saturating_sub(self.bytes()));
    }

    fn build(&mut self, logic: &Logic, formula: Formula) -> Attempt<Automaton> {
        Ok(match logic.node(formula) {
            Node::Const(truth) => self.context.constant(*truth),
            Node::Linear { terms, equal, constant } => {
                let terms: Vec<(Track, Int)> =
                    terms.iter().map(|(var, k)| (var.0, k.clone())).collect();
                let relation = if *equal { Relation::Equal } else { Relation::AtMost };
                self.context.linear(&terms, relation, constant)?
            }
            Node::Binary(..) if self.context.numeration().base != Base::Radix(2) => {
                return Err(Stop::Refused(Error::limit(
                    "binary digits, and sums of games, need base 2",
                )));
            }
            Node::Binary(relation, vars) => self.context.binary(relation, &tracks(vars))?,
            Node::Not(inner) => {
                let inner = self.automaton(logic, *inner)?;
                self.context.not(&inner)?
            }
            Node::And(parts) => self.conjunction(logic, formula, parts, &[])?,
            Node::Or(parts) => {
                let mut union = self.context.constant(false);
                for &part in parts {
                    let part = self.automaton(logic, part)?;
                    union = if union.is_empty() { part } else { self.context.or(&union, &part)? };
                }
                union
            }
            Node::Iff(a, b) => {
                let (a, b) = (self.automaton(logic, *a)?, self.automaton(logic, *b)?);
                self.context.iff(&a, &b)?
            }
            Node::Exists(bound, body) => match logic.node(*body) {
                Node::And(parts) => self.conjunction(logic, formula, parts, bound)?,
                _ => self.conjunction(logic, formula, &[*body], bound)?,
            },
            Node::Call(predicate, arguments) => {
                let body = self.predicate(logic, *predicate)?;
                let pairs = logic.definition(*predicate).parameters.iter().zip(arguments);
                self.context
                    .rename(&body, &pairs.map(|(from, to)| (from.0, to.0)).collect::<Vec<_>>())?
            }
        })
    }

    fn predicate(&mut self, logic: &Logic, predicate: Predicate) -> Attempt<Automaton> {
        if let Some(known) = self.predicates.get(&predicate) {
            return Ok(known.clone());
        }
        let automaton = match &logic.definition(predicate).body {
            Body::Formula(body) => self.automaton(logic, *body)?,
            Body::Automaton(given) => self.in_own_order(given)?,
        };
        self.predicates.insert(predicate, automaton.clone());
        Ok(automaton)
    }

    /// Takes the parts in order, and drops each bound variable after the last part that has it.
    fn conjunction(
        &mut self,
        logic: &Logic,
        whole: Formula,
        parts: &[Formula],
        bound: &[Var],
    ) -> Attempt<Automaton> {
        let (start, mut so_far) =
            self.unfinished.remove(&whole).unwrap_or_else(|| (0, self.context.constant(true)));
        for index in start..parts.len() {
            if so_far.is_empty() {
                break;
            }
            let later =
                |var: &&Var| parts[index + 1..].iter().any(|part| logic.free(*part).contains(var));
            let done: Vec<Track> =
                bound.iter().filter(|var| !later(var)).map(|var| var.0).collect();
            match self.conjoin(logic, &so_far, parts[index], &done) {
                Ok(next) => so_far = next,
                Err(stop) => {
                    self.unfinished.insert(whole, (index, so_far));
                    return Err(stop);
                }
            }
        }
        Ok(so_far)
    }

    fn conjoin(
        &mut self,
        logic: &Logic,
        so_far: &Automaton,
        part: Formula,
        done: &[Track],
    ) -> Attempt<Automaton> {
        let both = match *logic.node(part) {
            Node::Not(inner) => {
                let inner = self.automaton(logic, inner)?;
                self.context.minus(so_far, &inner)?
            }
            _ if so_far.is_universal() => self.automaton(logic, part)?,
            _ => {
                let part = self.automaton(logic, part)?;
                self.context.and(so_far, &part)?
            }
        };
        let done: Vec<Track> = done.iter().copied().filter(|t| both.tracks().contains(t)).collect();
        Ok(if done.is_empty() { both } else { self.context.exists(&both, &done)? })
    }
}

/// For automata that are built outside a theory.
pub fn context(numeration: Numeration, budget: &Budget) -> Context<'_> {
    let mut context = Context::new(numeration, budget.expired());
    context.set_memory(budget.memory());
    context
}

/// The error for the limit that such a context has met.
pub fn exhausted(limit: Exhausted, budget: &Budget) -> Error {
    let spent =
        if limit == Exhausted::Time { budget.check_time() } else { budget.check_memory(u64::MAX) };
    spent.err().unwrap_or_else(|| Error::limit("the automaton is too large"))
}

/// Formulas that nest deeper would overflow the stack, which is smaller under a cap on memory.
fn max_depth() -> usize {
    (Machine::this().prover_stack() / 4096).min(20_000)
}

pub(crate) fn tracks(vars: &[Var]) -> Vec<Track> {
    vars.iter().map(|var| var.0).collect()
}
