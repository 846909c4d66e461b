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
    /// Checks a condition, and takes it apart.
    pub fn conjuncts(&self, mut node: Node) -> Result<Vec<Conjunct>> {
        let scope = self.parameters_alone(&[]);
        self.refuse_other_names(&node)?;
        scope.resolve(&mut node, Context::Rules)?;
        let parts = match &node.form {
            Form::Logic(Fold::All, parts) => parts.iter().collect(),
            _ => vec![&node],
        };
        let conjunct = |part: &Node| {
            let (mut names, text) = (Vec::new(), one_line(part.span.text()));
            scope.add_names(part, &mut names)?;
            scope.lower_conjunct(part)?;
            let is_loose = matches!(
                part.form,
                Form::Logic(..) | Form::Implies(..) | Form::Iff(..) | Form::If(_)
            );
            Ok(Conjunct { text: if is_loose { format!("({text})") } else { text }, names })
        };
        let conjuncts = parts.into_iter().map(conjunct).collect::<Result<Vec<_>>>()?;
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
