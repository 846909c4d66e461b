//! A game in first-order logic, and the obligations that make a proof about it.

mod decisions;
mod induction;
mod moves;
mod options;
mod part;
mod piles;
mod remoteness;
mod solution;
mod steps;
mod tally;
mod termination;

use grundy_automata::{Automaton, Numeration};
use grundy_base::{Budget, Result};
use grundy_language::{Claim, Compare, Divided, Expr, Offer, Quantity, Rules};
use hashbrown::HashSet;

use crate::decide::Decider;
use crate::logic::{Body, FALSE, Formula, Logic, Predicate, Var};
use crate::proof::Kind;
use crate::translate::{DefinednessCondition, Linear, Translator};
pub use piles::{Closure, Growth, Invariants, Summaries};
pub use solution::Recursion;
pub use steps::{Given, Reading, Step, quantities};

/// One thing that has to be shown.
#[derive(Clone, Debug)]
pub struct Obligation {
    /// Not always unique, and it may hold the name of a user's move or claim.
    pub name: String,
    /// What it says, as a sentence without its full stop.
    pub meaning: String,
    /// The obligation is that no values of its free variables meet this formula.
    pub violation: Formula,
    pub topic: Topic,
    /// For an obligation that something is defined: the parts of `violation`, in order of evaluation.
    definedness: Vec<DefinednessCondition>,
}

/// The obligations that a search may be able to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// `legal`, or the solution, is the same in every arrangement.
    Symmetry,
    /// The solution gives every position one value.
    Function,
    Other,
}

/// A theory only states and answers. Nothing in it is known to be true, unless a
/// [`Verifier`](crate::Verifier) has accepted it.
pub struct Theory<'a> {
    pub translator: Translator<'a>,
    /// That of the last step that gave a solution.
    pub recursion: Option<Recursion>,
    decider: Decider<'a>,
    rules: &'a Rules,
    budget: &'a Budget,
    coordinates: Vec<Var>,
    /// The second is there only for the quotient of a [`Kind::Divided`].
    value: [Var; 2],
}

impl Obligation {
    fn new(name: &str, meaning: &str, violation: Formula) -> Self {
        let (name, meaning) = (name.to_owned(), meaning.to_owned());
        Self { name, meaning, violation, topic: Topic::Other, definedness: Vec::new() }
    }
}

impl<'a> Theory<'a> {
    pub fn new(rules: &'a Rules, numeration: Numeration, budget: &'a Budget) -> Self {
        let mut translator = Translator::new(rules, numeration.base, budget);
        let names = rules.coordinates.iter().enumerate();
        let coordinates = names.map(|(k, name)| translator.logic.variable(name, k)).collect();
        let value = ["value", "value_quotient"]
            .map(|name| translator.logic.variable(name, rules.dimension()));
        let decider = Decider::new(numeration, budget);
        Self { translator, recursion: None, decider, rules, budget, coordinates, value }
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub fn logic(&mut self) -> &mut Logic {
        &mut self.translator.logic
    }

    /// The coordinates of the position that every obligation speaks of, in any arrangement.
    pub fn coordinates(&self) -> &[Var] {
        &self.coordinates
    }

    /// For another prover, which has no reason to trust the automaton that roots are taken with.
    pub fn slope_obligation(&mut self) -> Option<Obligation> {
        let meaning =
            "the automaton for the slope follows its continued fraction, as no other does";
        Some(Obligation::new("slope_is_right", meaning, self.translator.slope_violation()?))
    }

    /// Stands for a value beside them.
    pub fn value(&self) -> Var {
        self.value[0]
    }

    /// The tracks that a solution has after the coordinates.
    pub fn value_tracks(&self, kind: Kind) -> &[Var] {
        &self.value[..kind.tracks()]
    }

    fn parameters(&self, kind: Kind) -> Vec<Var> {
        [&self.coordinates, self.value_tracks(kind)].concat()
    }

    /// Whether the solution for a quantity is of misère play.
    fn is_misere(&self, quantity: Quantity) -> bool {
        self.rules.is_misere() || quantity == Quantity::MisereGrundy
    }

    fn tuple_for(&mut self, reading: Reading) -> Vec<Linear> {
        match reading {
            Reading::AsWritten | Reading::Arranged => self.tuple(),
            Reading::Sorted => self.translator.ascending(&self.tuple()),
        }
    }

    pub fn tuple(&self) -> Vec<Linear> {
        self.coordinates.iter().map(|&var| var.into()).collect()
    }

    /// Says that each variable is equal to its number.
    fn are_equal(&mut self, vars: &[Var], numbers: &[Linear]) -> Formula {
        let t = &mut self.translator;
        let equal = vars
            .iter()
            .zip(numbers)
            .map(|(&var, own)| t.compare_numbers(Compare::Equal, &var.into(), own));
        let equal = Vec::from_iter(equal);
        t.logic.and(equal)
    }

    pub fn is_position(&mut self) -> Formula {
        self.translator.is_position(&self.tuple())
    }

    /// Defines the positions. The obligations are that this definition is the rules' own.
    fn define_positions(&mut self, reading: Reading) -> Result<Vec<Obligation>> {
        self.admit_divisors()?;
        let tuple = self.tuple_for(reading);
        let (body, meaning) = (Body::Formula(self.legal(&tuple)?), "the tuple is a position");
        let position = self.translator.logic.define("position", meaning, &self.coordinates, body);
        let symmetry = self.symmetry(position, "whether a tuple is a position");
        let symmetry = symmetry.map(|symmetry| Obligation { topic: Topic::Symmetry, ..symmetry });
        self.translator.defined.position = Some(position);
        self.legal(&self.tuple())?;
        let (distinct, ascends) = (self.distinct(), self.ascends());
        Ok(self
            .defined("legal", "`legal`", distinct, &ascends)
            .into_iter()
            .chain(symmetry)
            .collect())
    }

    /// Tells the translator of the divided coordinates. `legal` keeps each remainder below its
    /// divisor before anything is made of it.
    fn admit_divisors(&mut self) -> Result<()> {
        for Divided { remainder, quotient, divisor } in &self.rules.divided {
            let divisor = self.divisor(divisor)?;
            self.translator.divided([remainder, quotient].map(|&k| self.coordinates[k]), &divisor);
        }
        Ok(())
    }

    fn divisor(&mut self, expr: &Expr) -> Result<Linear> {
        self.translator.begin(&self.tuple());
        let divisor = self.translator.number(expr)?;
        self.translator.admit_divisor(&divisor);
        Ok(divisor)
    }

    /// Says that the coordinates, read as `tuple` by `legal`, are a position.
    fn legal(&mut self, tuple: &[Linear]) -> Result<Formula> {
        let mut so_far = self.distinct();
        self.translator.begin(tuple);
        for legal in &self.rules.legal {
            let holds = self.translator.assuming(so_far, |t| t.condition(&legal.condition))?;
            so_far = self.translator.logic.and([so_far, holds]);
        }
        Ok(so_far)
    }

    fn distinct(&mut self) -> Formula {
        let (tuple, t, mut differ) = (self.tuple(), &mut self.translator, Vec::new());
        for group in self.rules.groups.iter().filter(|group| group.distinct) {
            for (k, &later) in group.members.iter().enumerate() {
                let pair = |&earlier: &usize| {
                    t.compare_numbers(Compare::NotEqual, &tuple[earlier], &tuple[later])
                };
                differ.extend(group.members[..k].iter().map(pair));
            }
        }
        t.logic.and(differ)
    }

    /// One comparison for each pair of neighbours in a group. They go last in a violation, which is
    /// often empty without them.
    pub fn ascends(&mut self) -> Vec<Formula> {
        self.is_ascending(&self.tuple())
    }

    fn is_ascending(&mut self, tuple: &[Linear]) -> Vec<Formula> {
        let pairs = self.rules.groups.iter().flat_map(|g| g.members.windows(2));
        pairs
            .map(|pair| {
                self.translator.compare_numbers(Compare::LessEq, &tuple[pair[0]], &tuple[pair[1]])
            })
            .collect()
    }

    /// Permutations from which all arrangements are made: a swap and a rotation for each group.
    fn generators<T: Clone>(&self, tuple: &[T]) -> Vec<Vec<T>> {
        let mut images = Vec::new();
        for members in self.rules.groups.iter().map(|group| &group.members) {
            let mut image = tuple.to_vec();
            for (k, pair) in members.windows(2).enumerate() {
                image.swap(pair[0], pair[1]);
                if k == 0 || k + 2 == members.len() {
                    images.push(image.clone());
                }
            }
        }
        images
    }

    /// The obligation that a predicate, whose first parameters are the coordinates, does not
    /// depend on their arrangement. `None` if there is only one.
    fn symmetry(&mut self, predicate: Predicate, what: &str) -> Option<Obligation> {
        let definition = self.translator.logic.definition(predicate).clone();
        let images = self.generators(&definition.parameters);
        let logic = &mut self.translator.logic;
        let holds = logic.call(predicate, &definition.parameters);
        let moved: Vec<Formula> = images.iter().map(|image| logic.call(predicate, image)).collect();
        let violations: Vec<Formula> =
            moved.into_iter().map(|moved| logic.unless(holds, moved)).collect();
        let violation = logic.or(violations);
        let meaning = format!("rearranging a group of coordinates does not change {what}");
        let trivial = violation == FALSE;
        (!trivial).then(|| {
            Obligation::new(&format!("{}_is_symmetric", definition.name), &meaning, violation)
        })
    }

    /// The obligation, if there is any doubt, that what was just translated is defined where
    /// `domain` and `last` hold.
    fn defined(
        &mut self,
        name: &str,
        what: &str,
        domain: Formula,
        last: &[Formula],
    ) -> Option<Obligation> {
        let (mut conditions, logic) =
            (std::mem::take(&mut self.translator.definedness), &mut self.translator.logic);
        let mut seen: HashSet<Formula> = HashSet::from([FALSE]);
        conditions.retain_mut(|DefinednessCondition { formula, .. }| {
            *formula = logic.and([*formula, domain].into_iter().chain(last.iter().copied()));
            seen.insert(*formula)
        });
        let violation = logic.or(conditions.iter().map(|condition| condition.formula));
        let meaning = format!("{what} is defined wherever it is evaluated");
        let obligation = Obligation::new(&format!("{name}_is_defined"), &meaning, violation);
        (violation != FALSE).then_some(Obligation { definedness: conditions, ..obligation })
    }

    /// Says that a tuple meets a condition on the coordinates, wherever that is defined.
    pub fn meets(&mut self, tuple: &[Linear], condition: &Expr) -> Result<Formula> {
        self.translator.begin(tuple);
        self.translator.condition(condition)
    }

    /// The obligation that the formula for a solution is defined. No proof needs it, since any
    /// relation that meets the four conditions is the solution; but a user has to hear of it.
    pub fn formula_is_defined(&mut self, offer: &Offer) -> Result<Option<Obligation>> {
        self.translator.begin(&self.tuple());
        self.offered(offer)?;
        let (position, ascends) = (self.is_position(), self.ascends());
        Ok(self.defined("solution", "the solution", position, &ascends))
    }

    /// The obligations that a claim is defined, and last that it holds.
    fn claim(&mut self, claim: &Claim) -> Result<Vec<Obligation>> {
        self.translator.begin(&self.tuple());
        let holds = self.translator.condition(&claim.condition)?;
        let (position, ascends) = (self.is_position(), self.ascends());
        let (name, what) = (format!("claim_{}", claim.name), format!("claim `{}`", claim.name));
        let defined = self.defined(&name, &what, position, &ascends);
        let fails = self.logic().not(holds);
        let violation = self.logic().and([position, fails].into_iter().chain(ascends));
        let holds = Obligation::new(&name, &format!("{what} holds at every position"), violation);
        Ok(defined.into_iter().chain([holds]).collect())
    }

    fn agreement(
        &mut self,
        positions: &Automaton,
        says: &Automaton,
        by_values: bool,
    ) -> Result<Obligation> {
        let (is_theirs, they_say) = (self.borrow(positions)?, self.borrow(says)?);
        let (is_ours, we_say) = (self.is_position(), self.says_of_play(by_values));
        let same = self.logic().iff(they_say, we_say);
        let differ = self.logic().not(same);
        let violation = self.logic().and([differ, is_theirs, is_ours]);
        let meaning = "the two games agree at every position that they share";
        Ok(Obligation::new("games_agree", meaning, violation))
    }
}
