//! Reading, writing and verifying certificates.

use std::path::PathBuf;

use grundy::report;
use pyo3::prelude::*;

use crate::answer::{Answer, answer, exception};
use crate::limits::Limits;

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

    fn verify(&self, py: Python<'_>, limits: &Limits) -> PyResult<Answer> {
        limits.run(py, |options| Ok(answer(report::verify(&self.0, options))))
    }
}
