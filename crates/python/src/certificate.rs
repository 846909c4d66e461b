//! Reading, writing and verifying certificates.

use std::path::PathBuf;

use grundy::output::save_export;
use grundy::{StatedBy, Tool, report};
use pyo3::prelude::*;

use crate::answer::{Answer, answer, exception};
use crate::limits::Limits;
use crate::output::failure;

#[pyclass(frozen)]
pub struct Certificate(pub grundy::Certificate);

#[pymethods]
impl Certificate {
    #[new]
    fn new(py: Python<'_>, json: &[u8]) -> PyResult<Self> {
        Limits::default().run(py, |_| grundy::Certificate::read("certificate", json).map(Self))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Limits::default().run(py, |_| grundy::Certificate::open(path).map(Self))
    }

    fn heading(&self) -> String {
        self.0.game().to_string()
    }

    fn json(&self) -> PyResult<Vec<u8>> {
        let mut json = Vec::new();
        self.0.write(&mut json).map_err(exception)?;
        Ok(json)
    }

    /// Gives the notes of the export.
    fn save_lean(
        &self,
        py: Python<'_>,
        directory: PathBuf,
        limits: &Limits,
    ) -> PyResult<Vec<String>> {
        let export =
            limits.run(py, |options| self.0.export(Tool::Lean, StatedBy::default(), options))?;
        py.detach(|| save_export(&export, &directory, &[])).map_err(failure)?;
        Ok(export.notes().to_vec())
    }

    fn verify(&self, py: Python<'_>, limits: &Limits) -> PyResult<Answer> {
        limits.run(py, |options| Ok(answer(report::verify(&self.0, options))))
    }
}
