//! A game, and the queries that are put to it.

use std::path::PathBuf;

use grundy::query::{Command, Query, value};
use grundy::{RuleFile, RuleText, report};
use pyo3::prelude::*;

use crate::answer::{Answer, answer, exception, from_json};
use crate::certificate::Certificate;
use crate::limits::Limits;

#[pyclass(frozen)]
pub struct Game(pub grundy::Game);

#[pyfunction]
pub fn catalogue() -> Vec<&'static str> {
    grundy::catalogue().collect()
}

#[pyfunction]
pub fn commands() -> Vec<&'static str> {
    Command::all().iter().map(Into::into).collect()
}

/// The game of a rule file, a built-in name or a code.
#[pyfunction]
pub fn find(py: Python<'_>, name: PathBuf, set: Vec<(String, String)>) -> PyResult<Game> {
    let file = RuleFile::find(name).map_err(exception)?;
    let file = set.iter().fold(file, |file, (name, value)| file.set(name, value));
    Limits::default().run(py, |options| file.parse_within(options).map(Game))
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python<'_>,
        name: String,
        text: String,
        set: Vec<(String, String)>,
        misere: bool,
    ) -> PyResult<Self> {
        let rules = RuleText { name, text, set, misere };
        Limits::default().run(py, |options| rules.parse(options).map(Self))
    }

    fn describe(&self) -> String {
        let mut fields = report::game(&self.0);
        fields["heading"] = self.0.to_string().into();
        fields["misere"] = self.0.is_misere().into();
        fields.to_string()
    }

    /// Only `value` has a `solution`.
    fn ask(
        &self,
        py: Python<'_>,
        query: &str,
        solution: Option<&Certificate>,
        limits: &Limits,
    ) -> PyResult<(Answer, Option<Certificate>)> {
        let query: Query = from_json(query)?;
        let mut report = limits.run(py, |options| match solution {
            Some(solution) => value::answer_from(Some(&solution.0), &query, &self.0, options),
            None => query.answer(&self.0, options),
        })?;
        let certificate = report.certificate.take().map(Certificate);
        Ok((answer(report), certificate))
    }
}
