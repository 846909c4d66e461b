//! A game, and the questions that are answered by a report.

use std::path::PathBuf;

use grundy::report::{self, Asked};
use grundy::{Position, RuleFile};
use pyo3::prelude::*;

use crate::answer::{Answer, answer, exception};
use crate::certificate::Certificate;
use crate::limits::Limits;
use crate::scope::{Scope, bound};

#[pyclass(frozen)]
pub struct Game(pub grundy::Game);

#[pyfunction]
pub fn catalogue() -> Vec<&'static str> {
    grundy::catalogue().collect()
}

/// The game of a rule file, a built-in name or a code.
#[pyfunction]
pub fn find(py: Python<'_>, name: PathBuf, set: Vec<(String, String)>) -> PyResult<Game> {
    parse(py, RuleFile::find(name).map_err(exception)?, &set)
}

fn parse(py: Python<'_>, file: RuleFile, set: &[(String, String)]) -> PyResult<Game> {
    let file = set.iter().fold(file, |file, (name, value)| file.set(name, value));
    Limits::default().run(py, |options| file.parse_within(options).map(Game))
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        text: &str,
        set: Vec<(String, String)>,
        misere: bool,
    ) -> PyResult<Self> {
        let file = RuleFile::new(name, text);
        parse(py, if misere { file.misere() } else { file }, &set)
    }

    fn describe(&self) -> String {
        let mut fields = report::game(&self.0);
        fields["heading"] = self.0.to_string().into();
        fields["misere"] = self.0.is_misere().into();
        fields.to_string()
    }

    fn value(
        &self,
        py: Python<'_>,
        sum: &str,
        moves: &str,
        fastest: bool,
        solution: Option<&Certificate>,
        limits: &Limits,
    ) -> PyResult<Answer> {
        let moves = bound(moves)?.try_into().unwrap_or(usize::MAX);
        limits.run(py, |options| {
            let parts = Position::parse_sum(sum)?;
            let options = options.clone().moves(moves).fastest(fastest);
            let value = match solution {
                Some(certificate) => self.0.value_from(&certificate.0, &parts, &options)?,
                None => self.0.value_of_sum(&parts, &options)?,
            };
            Ok(answer(report::value(&self.0, &value)))
        })
    }

    fn stats(
        &self,
        py: Python<'_>,
        by: &str,
        sum: Option<&str>,
        filter: Option<&str>,
        scope: &Scope,
        limits: &Limits,
    ) -> PyResult<Answer> {
        let (game, asked) = (&self.0, Asked { by: Some(by), sum, filter });
        limits.run(py, |options| {
            let Some(summand) = sum else {
                let stats = game.stats(by, &scope.0, filter, options)?;
                return Ok(answer(report::stats(game, &stats, None, &asked)));
            };
            let sum = game.sum(summand, Some(by), &scope.0, filter, options)?;
            Ok(answer(report::stats(game, sum.stats(), Some(&sum), &asked)))
        })
    }

    fn check(
        &self,
        py: Python<'_>,
        claims: Vec<String>,
        scope: &Scope,
        limits: &Limits,
    ) -> PyResult<Answer> {
        let claims: Vec<&str> = claims.iter().map(String::as_str).collect();
        limits.run(py, |options| {
            report::check(&self.0, &self.0.check(&claims, &scope.0, options)?).map(answer)
        })
    }

    fn prove(
        &self,
        py: Python<'_>,
        claims: Vec<String>,
        limits: &Limits,
    ) -> PyResult<(Answer, Option<Certificate>)> {
        let claims: Vec<&str> = claims.iter().map(String::as_str).collect();
        limits.run(py, |options| {
            let proof = self.0.prove(&claims, options)?;
            let certificate = proof.certificate().cloned().map(Certificate);
            Ok((answer(report::prove(&self.0, &proof, None)), certificate))
        })
    }

    fn discover(&self, py: Python<'_>, limits: &Limits) -> PyResult<(Answer, Option<Certificate>)> {
        limits.run(py, |options| {
            let discovery = self.0.discover(options)?;
            let certificate = discovery.certificate().cloned().map(Certificate);
            Ok((answer(report::discover(&self.0, &discovery, None)), certificate))
        })
    }

    fn period(&self, py: Python<'_>, max: Option<&str>, limits: &Limits) -> PyResult<Answer> {
        let max = max.map(bound).transpose()?;
        limits.run(py, |options| Ok(answer(report::period(&self.0, &self.0.period(max, options)?))))
    }

    fn genus(&self, py: Python<'_>, sum: &str, limits: &Limits) -> PyResult<Answer> {
        limits.run(py, |options| {
            let genus = self.0.genus(&Position::parse_sum(sum)?, options)?;
            Ok(answer(report::genus(&self.0, &genus)))
        })
    }
}
