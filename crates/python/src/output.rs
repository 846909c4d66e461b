//! Saving a file, under the guard that the command line has.

use std::io;
use std::path::PathBuf;

use grundy::ErrorKind;
use grundy::output::{Contents, OutputFile};
use pyo3::prelude::*;

use crate::answer::exception;

#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, bytes: &[u8], is_certificate: bool) -> PyResult<()> {
    let contents = if is_certificate { Contents::Certificate } else { Contents::Other };
    let saved = py.detach(|| OutputFile::prepare(&path, contents)?.save(bytes));
    saved.map_err(failure)
}

pub fn failure(error: grundy::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Output(kind) => io::Error::new(kind, error.to_string()).into(),
        _ => exception(error),
    }
}
