//! The conditions after `for all`. They see the parameters of a file, and nothing else of it.

use std::sync::Arc;

use grundy_base::{Error, Result, one_line};

use super::Lowering;
use super::resolve::Context;
use super::scope::{Global, Role, Scope};
use super::value::Value;
use crate::syntax::ast::{Form, Meaning, Node};
use crate::{Expr, Fold};

/// One of the conditions that `and` and commas join. A name alone is one that every number meets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjunct {
    /// In parentheses, if it would need them beside `and`.
    pub text: String,
    /// The parameters that it names.
    pub names: Vec<String>,
}

impl Scope {
    /// Checks the conditions that commas join, and takes them apart.
    pub fn conjuncts(&self, nodes: Vec<Node>) -> Result<Vec<Conjunct>> {
        let parts = Vec::from_iter(nodes.iter().flat_map(parts));
        let clear = parts.windows(2).try_for_each(|pair| refuse_two_readings(pair[0], pair[1]));
        let all = nodes.into_iter().map(|node| self.conjuncts_of(node));
        let all = all.collect::<Result<Vec<_>>>()?;
        clear.map(|()| all.concat())
    }

    fn conjuncts_of(&self, mut node: Node) -> Result<Vec<Conjunct>> {
        let scope = self.parameters_alone(&[]);
        self.refuse_other_names(&node)?;
        scope.resolve(&mut node, Context::Rules)?;
        let conjunct = |part: &Node| {
            let (mut names, text) = (Vec::new(), one_line(part.span.text()));
            scope.add_names(part, &mut names)?;
            scope.lower_conjunct(part)?;
            Ok(Conjunct { text: if is_loose(part) { format!("({text})") } else { text }, names })
        };
        let conjuncts = parts(&node).into_iter().map(conjunct).collect::<Result<Vec<_>>>()?;
        if conjuncts.iter().all(|conjunct| conjunct.names.is_empty()) {
            let error = Error::input("this condition names no parameter").at(&node.span);
            return Err(error.hint(self.list_of_parameters()));
        }
        Ok(conjuncts)
    }

    /// A condition about the parameters, of which those in `varying` are its coordinates.
    pub fn conjunct(&self, mut node: Node, varying: &[String]) -> Result<Expr> {
        let scope = self.parameters_alone(varying);
        scope.resolve(&mut node, Context::Rules)?;
        scope.lower_conjunct(&node)
    }

    fn lower_conjunct(&self, node: &Node) -> Result<Expr> {
        match node.form {
            Form::Name(_) => Ok(Expr::constant(1, &node.span)),
            _ => Lowering::new(self.clone()).condition(node),
        }
    }

    fn parameters_alone(&self, varying: &[String]) -> Self {
        let mut scope = Self::of_family(varying);
        for global in &self.globals {
            let Role::Parameter(value) = &global.role else { continue };
            let value = match (varying.iter().position(|name| *name == global.name), value) {
                (Some(index), Value::Number(own)) => {
                    Value::Number(Expr::coordinate(index, own.span()))
                }
                _ => value.clone(),
            };
            scope.by_name.insert(global.name.clone(), scope.globals.len());
            let role = Role::Parameter(value);
            scope.globals.push(Arc::new(Global { name: global.name.clone(), role }));
        }
        scope
    }

    fn refuse_other_names(&self, node: &Node) -> Result<()> {
        if let Form::Name(name) | Form::Call(name, _) = &node.form
            && let Some(&index) = self.by_name.get(&name.text)
            && let role @ (Role::Coordinates(..) | Role::Def(_)) = &self.globals[index].role
        {
            let (name, what) = (&name.text, role.describe());
            return Err(Error::input(format!(
                "`for all` speaks of parameters, and `{name}` is {what}"
            ))
            .at(&node.span)
            .hint(self.list_of_parameters())
            .hint("a claim is always about all positions; for some, write `A implies B`"));
        }
        node.children().into_iter().try_for_each(|child| self.refuse_other_names(child))
    }

    fn add_names(&self, node: &Node, names: &mut Vec<String>) -> Result<()> {
        if let Form::Name(name) = &node.form
            && let Meaning::Global(index) = name.meaning
            && let Role::Parameter(value) = &self.globals[index].role
            && !names.contains(&name.text)
        {
            if !matches!(value, Value::Number(_)) {
                let (name, what) = (&name.text, value.describe());
                return Err(Error::input(format!(
                    "`for all` ranges over numbers, and `{name}` is {what}"
                ))
                .at(&node.span)
                .hint("give its parts parameters of their own, as in `param S = {a, b}`"));
            }
            names.push(name.text.clone());
        }
        node.children().into_iter().try_for_each(|child| self.add_names(child, names))
    }

    fn list_of_parameters(&self) -> String {
        let parameters = self.globals.iter().filter(|own| matches!(own.role, Role::Parameter(_)));
        match Vec::from_iter(parameters.map(|own| own.name.as_str())).join(", ") {
            names if names.is_empty() => "no `param` comes before it".to_owned(),
            names => format!("the parameters are: {names}"),
        }
    }
}

/// What `and` joins.
fn parts(node: &Node) -> Vec<&Node> {
    match &node.form {
        Form::Logic(Fold::All, parts) => parts.iter().collect(),
        _ => vec![node],
    }
}

/// Whether it needs parentheses beside `and`. An `else` at its end would take in all that follows.
fn is_loose(node: &Node) -> bool {
    match &node.form {
        Form::Logic(..) | Form::Implies(..) | Form::Iff(..) | Form::If(_) => true,
        Form::Not(_) | Form::Negative(_) | Form::Arithmetic(..) | Form::Comparison(..) => {
            node.children().pop().is_some_and(is_loose)
        }
        _ => false,
    }
}

/// In a paper, `a, b >= 1` says that both are at least 1.
fn refuse_two_readings(first: &Node, next: &Node) -> Result<()> {
    let (Form::Name(name), Form::Comparison(..)) = (&first.form, &next.form) else { return Ok(()) };
    let (name, comparison) = (&name.text, one_line(next.span.text()));
    Err(Error::input(format!("`{name}` alone before `{comparison}` has two readings"))
        .at(&first.span)
        .hint(format!("give it a condition of its own, such as `{name} >= 0` or `{name} >= 1`")))
}
