//! A statement as named predicates and obligations, in the notation of some prover.

use grundy_automata::{Automaton, Binary};
use grundy_base::{Int, Result};
use hashbrown::HashMap;

use super::Statement;
use super::arithmetic::{Comparison, Helper};
use super::carries;
use super::heading::{comment, opening, section};
use super::names::Names;
use super::outline::{Entry, outline};
use grundy_kernel::logic::{Body, Formula, Logic, Node, Predicate, Var};

/// The text of a formula.
#[derive(Clone)]
pub(super) struct Text {
    pub bare: String,
    /// Whether it needs no parentheses as an operand.
    tight: bool,
}

/// The names of the predicates so far, and the helpers among them.
pub(super) struct Library {
    pub names: Names,
    pub helpers: String,
    pub known: HashMap<Helper, String>,
}

/// The syntax of a prover. Both have `~`, `&`, `|`, `=>` and `<=>`.
pub(super) trait Notation {
    /// Words that may not name a predicate.
    const RESERVED: &str;
    /// Whether arguments go to the parameters in their alphabetical order.
    const ALPHABETICAL: bool;

    /// Gets ready for a proof. The helpers of those before it may be of no use.
    fn begin(&mut self, _: &Statement, _: &mut Library) -> Result<()> {
        Ok(())
    }
    /// The last word on the text of a proof.
    fn finish(&self, text: String) -> String {
        text
    }

    fn variable(name: String) -> String;
    fn constant(truth: bool) -> Text;
    fn not(formula: &Text) -> Text;
    fn quantify(all: bool, variables: &[String], body: &Text) -> Text;
    fn call(name: &str, arguments: &[String], variables: &mut Names) -> Text;
    /// A true formula in a variable, if the prover minds a variable that does not occur.
    fn mention(variable: &str) -> Option<Text>;
    /// `body` mentions each of the parameters.
    fn define(name: &str, parameters: &[String], body: &Text) -> String;
    fn obligation(name: &str, sentence: &Text) -> String;

    /// The term for a number, if it has one.
    fn number(number: &Int) -> Option<String>;
    /// The comparison as one atom, if the prover has such.
    fn atom(comparison: &Comparison) -> Option<Text>;
    fn less(a: &str, b: &str, library: &mut Library) -> Text;
    fn plus(a: &str, b: &str, sum: &str, library: &mut Library) -> Text;

    /// The definition of a relation between binary digits.
    fn digits(&self, name: &str, relation: &Binary, names: &mut Names) -> Result<String>;
    /// Makes `name` stand for an automaton, with a parameter for each track in order.
    fn automaton(
        &mut self,
        name: &str,
        parameters: &[String],
        automaton: &Automaton,
        names: &mut Names,
    ) -> Result<String>;
}

pub(super) struct Script<'a, N> {
    logic: &'a Logic,
    pub notation: &'a mut N,
    pub library: &'a mut Library,
    /// What the names in this proof begin with.
    prefix: String,
    /// The variables of the predicate that is being written.
    pub variables: Names,
    scope: HashMap<Var, String>,
    /// Each name with the parameters that matter, in the order in which a call gives them.
    predicates: HashMap<Predicate, (String, Vec<Var>)>,
    parts: HashMap<Formula, (String, Vec<Var>)>,
    /// The parts by their anonymous text, each with its name and the order of its free variables.
    shapes: HashMap<(usize, String), (String, Vec<usize>)>,
    /// Whether variables are numbered instead of named.
    anonymous: bool,
    has_carries: bool,
}

impl Text {
    pub fn tight(bare: impl Into<String>) -> Self {
        Self { bare: bare.into(), tight: true }
    }

    pub fn loose(bare: impl Into<String>) -> Self {
        Self { bare: bare.into(), tight: false }
    }

    pub fn operand(&self) -> String {
        if self.tight { self.bare.clone() } else { format!("({})", self.bare) }
    }

    pub fn join(sign: &str, parts: &[Text]) -> Self {
        match parts {
            [only] => only.clone(),
            _ => Self::loose(
                parts.iter().map(Text::operand).collect::<Vec<_>>().join(&format!(" {sign} ")),
            ),
        }
    }
}

/// The text of all proofs; the names of their obligations; and all names that are taken.
pub(super) fn write<N: Notation>(
    statements: &[Statement],
    notation: &mut N,
) -> Result<(String, Vec<String>, Names)> {
    let mut library = Library {
        names: Names::reserving(N::RESERVED),
        helpers: String::new(),
        known: HashMap::new(),
    };
    let (mut text, mut obligations) = (String::new(), Vec::new());
    for (statement, number) in statements.iter().zip(1..) {
        let number = (statements.len() > 1).then_some(number);
        notation.begin(statement, &mut library)?;
        let (own, names) = write_one(statement, number, notation, &mut library)?;
        text += &(opening(statement, number) + &notation.finish(own));
        obligations.extend(names);
    }
    Ok((text, obligations, library.names))
}

/// The text of the new helpers, the definitions and the obligations, and the names of the last.
fn write_one<N: Notation>(
    statement: &Statement,
    number: Option<usize>,
    notation: &mut N,
    library: &mut Library,
) -> Result<(String, Vec<String>)> {
    let mut script = Script {
        logic: &statement.logic,
        notation,
        library,
        prefix: number.map_or_else(String::new, |number| format!("p{number}_")),
        variables: Names::default(),
        scope: HashMap::new(),
        predicates: HashMap::new(),
        parts: HashMap::new(),
        shapes: HashMap::new(),
        anonymous: false,
        has_carries: statement.has_carries,
    };
    let mut definitions = String::new();
    for entry in outline(statement) {
        definitions += &match entry {
            Entry::Definition(predicate) => script.definition(predicate)?,
            Entry::Part(formula) => script.part(formula)?,
        };
    }
    let (mut obligations, mut names) = (String::new(), Vec::new());
    for obligation in &statement.obligations {
        let name = script.name(&obligation.name);
        let variables = script.begin(statement.logic.free(obligation.violation));
        let holds = script.formula(obligation.violation, true)?;
        let sentence =
            if variables.is_empty() { holds } else { N::quantify(true, &variables, &holds) };
        obligations +=
            &format!("\n{}{}", comment(&obligation.meaning), N::obligation(&name, &sentence));
        names.push(name);
    }
    let sections = [
        ("Arithmetic", std::mem::take(&mut script.library.helpers)),
        ("Definitions", definitions),
        ("Obligations", obligations),
    ];
    let sections = sections.iter().filter(|(_, text)| !text.is_empty());
    Ok((sections.map(|(title, text)| section(title) + text).collect(), names))
}

/// The comment that stands before a predicate.
pub(super) fn caption(name: &str, parameters: &[String], meaning: &str) -> String {
    format!("\n{}", comment(&format!("{name}({}): {meaning}", parameters.join(", "))))
}

impl<N: Notation> Script<'_, N> {
    fn name(&mut self, hint: &str) -> String {
        self.library.names.predicate(&format!("{}{hint}", self.prefix))
    }

    /// Starts a predicate or an obligation, and names its variables.
    fn begin(&mut self, vars: &[Var]) -> Vec<String> {
        self.variables = Names::default();
        self.scope.clear();
        vars.iter().map(|&var| self.bind(var)).collect()
    }

    fn bind(&mut self, var: Var) -> String {
        let hint = if self.anonymous { "v" } else { self.logic.name(var) };
        let name = N::variable(self.variables.variable(hint));
        self.scope.insert(var, name.clone());
        name
    }

    pub fn names(&self, vars: &[Var]) -> Vec<String> {
        vars.iter().map(|var| self.scope[var].clone()).collect()
    }

    /// Starts a predicate with a formula as its body, and gives the order of its parameters.
    fn parameters(&mut self, mut vars: Vec<Var>) -> Vec<Var> {
        self.begin(&vars);
        if N::ALPHABETICAL {
            vars.sort_by_key(|var| &self.scope[var]);
        }
        vars
    }

    fn definition(&mut self, predicate: Predicate) -> Result<String> {
        let definition = self.logic.definition(predicate);
        let name = self.name(&definition.name);
        let (vars, text) = match &definition.body {
            Body::Formula(body) => {
                let used =
                    definition.parameters.iter().filter(|var| self.logic.free(*body).contains(var));
                let vars = self.parameters(used.copied().collect());
                let body = self.formula(*body, false)?;
                let text = N::define(&name, &self.names(&vars), &body);
                (vars, text)
            }
            Body::Automaton(automaton) => {
                let vars: Vec<Var> = automaton.tracks().iter().map(|&track| Var(track)).collect();
                let parameters = self.begin(&vars);
                let text = if vars.is_empty() {
                    N::define(&name, &[], &N::constant(automaton.is_universal()))
                } else {
                    self.notation.automaton(
                        &name,
                        &parameters,
                        automaton,
                        &mut self.library.names,
                    )?
                };
                (vars, text)
            }
        };
        let caption = caption(&name, &self.names(&vars), &definition.meaning);
        self.predicates.insert(predicate, (name, vars));
        Ok(caption + &text)
    }

    /// Parts that differ only in the names of their variables share one predicate.
    fn part(&mut self, formula: Formula) -> Result<String> {
        let free = self.logic.free(formula);
        self.anonymous = true;
        self.begin(free);
        let shape = (free.len(), self.formula(formula, false)?.bare);
        self.anonymous = false;
        if let Some((name, order)) = self.shapes.get(&shape) {
            self.parts.insert(formula, (name.clone(), order.iter().map(|&k| free[k]).collect()));
            return Ok(String::new());
        }

        let name = self.name(&format!("part{}", self.shapes.len() + 1));
        let vars = self.parameters(free.to_vec());
        let (body, parameters) = (self.formula(formula, false)?, self.names(&vars));
        let caption = match N::ALPHABETICAL {
            true => caption(&name, &parameters, "a part of what follows"),
            false => "\n".to_owned(),
        };
        let text = caption + &N::define(&name, &parameters, &body);
        let order = vars.iter().map(|var| free.partition_point(|other| other < var)).collect();
        self.shapes.insert(shape, (name.clone(), order));
        self.parts.insert(formula, (name, vars));
        Ok(text)
    }

    fn formula(&mut self, formula: Formula, negated: bool) -> Result<Text> {
        if let Some((name, vars)) = self.parts.get(&formula) {
            let arguments = self.names(vars);
            return Ok(Self::signed(N::call(name, &arguments, &mut self.variables), negated));
        }
        let positive = match self.logic.node(formula) {
            Node::Const(truth) => return Ok(N::constant(*truth != negated)),
            Node::Not(inner) => return self.formula(*inner, !negated),
            Node::And(parts) => return self.conjunction(parts, &[], negated),
            Node::Exists(bound, body) => {
                let parts = match self.logic.node(*body) {
                    Node::And(parts) if !self.parts.contains_key(body) => &parts[..],
                    _ => std::slice::from_ref(body),
                };
                let cases =
                    self.has_carries.then(|| carries::cases(self.logic, formula, bound, *body));
                let Some(cases) = cases.filter(|cases| cases.len() > 1) else {
                    return self.conjunction(parts, bound, negated);
                };
                let (first, rest) = parts.split_at(1);
                let each = cases
                    .iter()
                    .map(|case| self.conjunction(&[first, case, rest].concat(), bound, false));
                Text::join("|", &each.collect::<Result<Vec<_>>>()?)
            }
            Node::Linear { terms, equal, constant } => {
                let terms =
                    terms.iter().map(|(var, factor)| (self.scope[var].clone(), factor.clone()));
                return Ok(self.compare(Comparison::new(
                    terms.collect(),
                    *equal,
                    constant,
                    negated,
                )));
            }
            Node::Binary(relation, vars) => self.digits(relation, &self.names(vars))?,
            Node::Or(parts) => {
                let parts = parts.iter().map(|&part| self.formula(part, false));
                Text::join("|", &parts.collect::<Result<Vec<_>>>()?)
            }
            Node::Iff(a, b) => {
                Text::join("<=>", &[self.formula(*a, false)?, self.formula(*b, false)?])
            }
            Node::Call(predicate, arguments) => {
                let parameters = &self.logic.definition(*predicate).parameters;
                let given: HashMap<&Var, &Var> = parameters.iter().zip(arguments).collect();
                let (name, vars) = &self.predicates[predicate];
                let passed: Vec<String> =
                    vars.iter().map(|var| self.scope[given[var]].clone()).collect();
                let call = N::call(name, &passed, &mut self.variables);
                let unused = self.names(self.logic.free(formula));
                let unused = unused.iter().filter(|name| !passed.contains(name));
                let mentions = unused.filter_map(|name| N::mention(name));
                Text::join("&", &[call].into_iter().chain(mentions).collect::<Vec<_>>())
            }
        };
        Ok(Self::signed(positive, negated))
    }

    pub fn signed(text: Text, negated: bool) -> Text {
        if negated { N::not(&text) } else { text }
    }

    /// The parts from left to right, with each bound variable quantified after its last use.
    fn conjunction(&mut self, parts: &[Formula], bound: &[Var], negated: bool) -> Result<Text> {
        let outer = self.scope.clone();
        let mut ending = vec![Vec::new(); parts.len()];
        for &var in bound {
            let last = parts.iter().rposition(|&part| self.logic.free(part).contains(&var));
            ending[last.expect("a bound variable occurs")].push(self.bind(var));
        }
        let (&last, before) = parts.split_last().expect("a conjunction has parts");
        let outermost = ending.pop().unwrap_or_default();
        let mut so_far = Vec::new();
        for (&part, ending) in before.iter().zip(&ending) {
            so_far.push(self.formula(part, false)?);
            Self::close(&mut so_far, ending);
        }
        let is_denial = |part: &Formula| matches!(self.logic.node(*part), Node::Not(_));
        let body = match before.last() {
            None => self.formula(last, negated)?,
            Some(previous) if negated && is_denial(&last) && !is_denial(previous) => {
                Text::join("=>", &[Text::join("&", &so_far), self.formula(last, true)?])
            }
            Some(_) => {
                so_far.push(self.formula(last, false)?);
                Self::signed(Text::join("&", &so_far), negated)
            }
        };
        self.scope = outer;
        Ok(if outermost.is_empty() { body } else { N::quantify(negated, &outermost, &body) })
    }

    /// Puts the conjuncts under an existential quantifier.
    pub fn close(conjuncts: &mut Vec<Text>, variables: &[String]) {
        if !variables.is_empty() {
            *conjuncts = vec![N::quantify(false, variables, &Text::join("&", conjuncts))];
        }
    }
}
