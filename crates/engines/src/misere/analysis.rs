//! From positions to canonical forms, and from those to answers.

use grundy_base::{Budget, Int, Result};
use grundy_language::Rules;
use grundy_search::reference::{Graph, Lists, Numbering, OverGraph, Parts, Question, Sums};

use super::forms::{Forms, ValueOfForms};
use super::genus::{Genera, Genus};

/// Misère play of one game, whether or not its rules say `misere`. The parts of a sum are in
/// ascending form and laid end to end.
pub struct Analysis<'a> {
    parts: Parts<'a>,
    theory: Theory<'a>,
    /// If given, a part is a place here and not a form, so that no sum is simplified on the way.
    graph: Option<Graph>,
    values_of_sums: Sums,
    genera: Genera,
}

struct Theory<'a> {
    budget: &'a Budget,
    forms: Forms,
    forms_of_sums: Sums,
}

impl<'a> Analysis<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self> {
        budget.note(|| "misère values do not add: sums of canonical forms are searched".to_owned());
        Self::with(rules, budget, None)
    }

    /// For [`Analysis::genus`] alone.
    pub fn of_graph(rules: &'a Rules, budget: &'a Budget) -> Result<Self> {
        budget.note(|| "the plain engine searches whole sums of positions, as asked".to_owned());
        Self::with(rules, budget, Some(Graph::default()))
    }

    fn with(rules: &'a Rules, budget: &'a Budget, graph: Option<Graph>) -> Result<Self> {
        let theory = Theory { budget, forms: Forms::new()?, forms_of_sums: Sums::default() };
        let (values_of_sums, genera) = Default::default();
        Ok(Self { parts: Parts::new(rules, budget), theory, graph, values_of_sums, genera })
    }

    /// The misère value of a sum.
    pub(super) fn value(&mut self, sum: &[Int]) -> Result<u64> {
        assert!(self.graph.is_none(), "values come from forms");
        let parts = self.parts.of(sum, &mut self.theory, self.values_of_sums.bytes())?;
        let Theory { budget, forms, forms_of_sums } = &self.theory;
        let (parts, beside) = (forms.spell(&parts), self.parts.bytes() + forms_of_sums.bytes());
        self.values_of_sums.solve(&mut ValueOfForms(forms), &parts, budget, beside).map(u64::from)
    }

    /// The genus of a sum, while the caller keeps `kept` bytes.
    pub fn genus(&mut self, sum: &[Int], kept: usize) -> Result<Genus> {
        let Self { parts, theory, graph, genera, .. } = self;
        let (budget, beside) = (theory.budget, genera.bytes() + kept);
        let form = if let Some(graph) = graph {
            let sum = parts.of(sum, graph, beside + theory.bytes())?;
            let mut question = OverGraph { graph, combine: &mut theory.forms };
            theory.forms_of_sums.solve(&mut question, &sum, budget, beside + parts.bytes())?
        } else {
            let sum = parts.of(sum, theory, beside)?;
            theory.form(&sum, beside + parts.bytes())?
        };
        let beside = kept + parts.bytes() + theory.bytes() + graph.as_ref().map_or(0, Graph::bytes);
        budget.check_memory((beside + genera.bytes()) as u64)?;
        genera.of(&theory.forms, form, budget, beside)
    }
}

impl Theory<'_> {
    fn form(&mut self, sum: &[u32], beside: usize) -> Result<u32> {
        let sum = self.forms.spell(sum);
        self.forms_of_sums.solve(&mut self.forms, &sum, self.budget, beside)
    }
}

impl Numbering for Theory<'_> {
    fn define(&mut self, options: &Lists, beside: usize) -> Result<u32> {
        let form = |sum: &[u32]| if let [form] = sum { Ok(*form) } else { self.form(sum, beside) };
        let mut options = options.iter().map(form).collect::<Result<_>>()?;
        self.forms.with_options(&mut options, None)
    }

    fn bytes(&self) -> usize {
        self.forms.bytes() + self.forms_of_sums.bytes()
    }
}
