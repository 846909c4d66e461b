//! A game in first-order logic, and the obligations that make a proof about it.

mod candidate;
mod exchange;
mod moves;
mod options;
mod remoteness;
mod solution;
mod termination;

use grundy_automata::Numeration;
use grundy_language::{Budget, Claim, Compare, Error, Int, Quantity, Result, Rules, Term};
use hashbrown::HashSet;

use crate::decide::Decider;
use crate::logic::{Body, FALSE, Formula, Predicate, Var};
use crate::translate::{DefinednessCondition, Linear, Translator};
pub use candidate::Candidate;
pub use moves::Branch;
pub use solution::Mex;

/// One thing that has to be shown.
#[derive(Clone, Debug)]
pub struct Obligation {
    /// Not always unique, and it may hold the name of a user's move or claim.
    pub name: String,
    /// What it says, as a sentence without its full stop.
    pub meaning: String,
    /// The obligation is that no values of its free variables meet this formula.
    pub violation: Formula,
    /// For an obligation that something is defined: the parts of `violation`, in order of evaluation.
    pub definedness: Vec<DefinednessCondition>,
}

pub struct Theory<'a> {
    pub translator: Translator<'a>,
    pub decider: Decider<'a>,
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    /// The coordinates of the position that every obligation speaks of, in any arrangement.
    pub coordinates: Vec<Var>,
    /// Stands for a value beside them.
    pub value: Var,
    /// What the solution in the translator is for. Claims are stated with `Grundy` here.
    quantity: Quantity,
    /// The ways to move, for each case of each move, once they are translated.
    branches: Vec<Vec<Vec<Branch>>>,
}

impl Obligation {
    pub fn new(name: &str, meaning: &str, violation: Formula) -> Self {
        Self {
            name: name.to_owned(),
            meaning: meaning.to_owned(),
            violation,
            definedness: Vec::new(),
        }
    }
}

impl<'a> Theory<'a> {
    /// Defines the positions. The obligations are that this definition is the rules' own.
    pub fn new(
        rules: &'a Rules,
        numeration: Numeration,
        budget: &'a Budget,
    ) -> Result<(Self, Vec<Obligation>)> {
        let mut translator = Translator::new(rules, budget);
        let names = rules.coordinates.iter().enumerate();
        let coordinates = names.map(|(k, name)| translator.logic.variable(name, k)).collect();
        let value = translator.logic.variable("value", rules.dimension());
        let decider = Decider::new(numeration, budget);
        let mut theory = Self {
            translator,
            decider,
            rules,
            budget,
            coordinates,
            value,
            quantity: Quantity::Grundy,
            branches: Vec::new(),
        };

        let parameters = theory.coordinates.clone();
        let (meaning, what) = ("the tuple is a position", "whether a tuple is a position");
        let (position, mut obligations) =
            theory.in_any_arrangement("position", meaning, what, &parameters, Self::legal)?;
        theory.translator.position = Some(position);
        theory.legal(&theory.tuple())?;
        let (distinct, ascends) = (theory.distinct(), theory.ascends());
        obligations.splice(0..0, theory.defined("legal", "`legal`", distinct, &ascends));
        Ok((theory, obligations))
    }

    /// Puts the solution at hand aside, and takes up the one for another quantity.
    pub fn turn_to(&mut self, quantity: Quantity) {
        let t = &mut self.translator;
        t.others.extend(t.solution.map(|solution| (self.quantity, solution)));
        t.solution =
            t.others.extract_if(.., |(own, _)| *own == quantity).last().map(|(_, found)| found);
        self.quantity = quantity;
    }

    /// Whether the solution at hand is for misère values.
    fn is_misere(&self) -> bool {
        self.rules.is_misere() || self.quantity == Quantity::MisereGrundy
    }

    pub fn tuple(&self) -> Vec<Linear> {
        self.coordinates.iter().map(|&var| var.into()).collect()
    }

    pub fn is_position(&mut self) -> Formula {
        self.translator.is_position(&self.tuple())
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
        let (tuple, mut differ) = (self.tuple(), Vec::new());
        for group in self.rules.groups.iter().filter(|group| group.distinct) {
            for (k, &later) in group.members.iter().enumerate() {
                let pair = |&earlier: &usize| {
                    self.translator.compare_numbers(
                        Compare::NotEqual,
                        &tuple[earlier],
                        &tuple[later],
                    )
                };
                differ.extend(group.members[..k].iter().map(pair));
            }
        }
        self.translator.logic.and(differ)
    }

    /// One comparison for each pair of neighbours in a group. They go last in a violation, which is
    /// often empty without them.
    fn ascends(&mut self) -> Vec<Formula> {
        let (tuple, pairs) =
            (self.tuple(), self.rules.groups.iter().flat_map(|g| g.members.windows(2)));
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

    /// Defines a predicate by a formula that is meant for the ascending form, with the obligation
    /// that the result is symmetric. Most such formulas are so as they stand; the others get to
    /// read the coordinates sorted, which costs more.
    fn in_any_arrangement(
        &mut self,
        name: &str,
        meaning: &str,
        what: &str,
        parameters: &[Var],
        formula: impl Fn(&mut Self, &[Linear]) -> Result<Formula>,
    ) -> Result<(Predicate, Vec<Obligation>)> {
        let define = |theory: &mut Self, tuple: &[Linear]| {
            let body = Body::Formula(formula(theory, tuple)?);
            let predicate = theory.translator.logic.define(name, meaning, parameters, body);
            Ok::<_, Error>((predicate, Vec::from_iter(theory.symmetry(predicate, what))))
        };
        let tuple = self.tuple();
        let (predicate, symmetry) = define(self, &tuple)?;
        if self.first_broken(&symmetry)?.is_none() {
            return Ok((predicate, symmetry));
        }
        let ascending = self.translator.ascending(&tuple);
        define(self, &ascending)
    }

    /// The obligation, if there is any doubt, that what was just translated is defined where
    /// `domain` and `last` hold.
    fn defined(
        &mut self,
        name: &str,
        what: &str,
        domain: Formula,
        last: &[Formula],
    ) -> Vec<Obligation> {
        let (mut conditions, logic) =
            (std::mem::take(&mut self.translator.definedness), &mut self.translator.logic);
        let mut seen: HashSet<Formula> = HashSet::from([FALSE]);
        conditions.retain_mut(|DefinednessCondition { formula, .. }| {
            *formula = logic.and([*formula, domain].into_iter().chain(last.iter().copied()));
            seen.insert(*formula)
        });
        if conditions.is_empty() {
            return Vec::new();
        }
        let violation = logic.or(conditions.iter().map(|condition| condition.formula));
        let meaning = format!("{what} is defined wherever it is evaluated");
        vec![Obligation {
            definedness: conditions,
            ..Obligation::new(&format!("{name}_is_defined"), &meaning, violation)
        }]
    }

    /// The obligations that a claim is defined, and last that it holds.
    pub fn claim(&mut self, claim: &Claim) -> Result<Vec<Obligation>> {
        let has_options = claim.condition.contains(mentions_options);
        let mut obligations = if has_options { self.define_options()? } else { Vec::new() };
        self.translator.begin(&self.tuple());
        let holds = self.translator.condition(&claim.condition)?;
        let (position, ascends) = (self.is_position(), self.ascends());
        let (name, what) = (format!("claim_{}", claim.name), format!("claim `{}`", claim.name));
        obligations.extend(self.defined(&name, &what, position, &ascends));
        let fails = self.translator.logic.not(holds);
        let violation = self.translator.logic.and([position, fails].into_iter().chain(ascends));
        obligations.push(Obligation::new(
            &name,
            &format!("{what} holds at every position"),
            violation,
        ));
        Ok(obligations)
    }

    /// The first obligation that does not hold.
    pub fn first_broken<'o>(
        &mut self,
        obligations: &'o [Obligation],
    ) -> Result<Option<&'o Obligation>> {
        for obligation in obligations {
            let broken =
                self.decider.is_satisfiable(&self.translator.logic, obligation.violation)?;
            self.budget.note(|| {
                format!("{}: {}", if broken { "false" } else { "shown" }, obligation.meaning)
            });
            if broken {
                return Ok(Some(obligation));
            }
        }
        Ok(None)
    }

    /// The first tuple at which a satisfiable formula can hold, in ascending form.
    pub fn witness(&mut self, formula: Formula) -> Result<Vec<Int>> {
        let least = self.decider.least(&self.translator.logic, formula, &self.coordinates)?;
        let mut position = least
            .ok_or_else(|| Error::limit("the prover lost a counterexample; please report this"))?;
        self.rules.sort(&mut position);
        Ok(position)
    }

    /// As [`Theory::first_broken`], but an undefined expression is an error.
    pub fn first_false<'o>(
        &mut self,
        obligations: &'o [Obligation],
    ) -> Result<Option<&'o Obligation>> {
        let Some(broken) = self.first_broken(obligations)? else { return Ok(None) };
        // What is evaluated after an undefined expression means nothing, so the first one counts.
        for DefinednessCondition { error, formula, exact } in &broken.definedness {
            if !self.decider.is_satisfiable(&self.translator.logic, *formula)? {
                continue;
            }
            if *exact {
                return Err(error.clone().in_position(&self.witness(*formula)?));
            }
            let doubt = Error::limit(format!(
                "it could not be shown that evaluation never meets this error: {}",
                error.message()
            ));
            return Err(error.span().into_iter().fold(doubt, Error::at));
        }
        Ok(Some(broken))
    }
}

fn mentions_options(term: &Term) -> bool {
    let mut found = matches!(term, Term::IsOption(_));
    if let Some(list) = term.list() {
        list.for_each_clause(&mut |clause| found |= clause.binds_options());
    }
    found
}
