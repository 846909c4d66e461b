//! What Python sends as JSON or by name, and what it gets back: a report, or an exception.

use grundy::report::Report;
use grundy::wording::FrontEnd;
use grundy::{Error, ErrorKind};
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(grundy._errors, CertificateError);
import_exception!(grundy._errors, InputError);
import_exception!(grundy._errors, LimitError);

/// The JSON, the text with a terminal's colours, the warnings and the status.
pub type Answer = (String, String, Vec<String>, String);

pub fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| InputError::new_err(error.to_string()))
}

/// The one of `all` that has this name, for the argument `what`.
pub fn choose<T: Copy + Into<&'static str>>(what: &str, all: &[T], name: &str) -> PyResult<T> {
    all.iter().copied().find(|&choice| choice.into() == name).ok_or_else(|| {
        let mut names = Vec::from_iter(all.iter().map(|&choice| format!("`{}`", choice.into())));
        let last = names.pop().unwrap_or_default();
        InputError::new_err(format!("invalid `{what}`: choose {} or {last}", names.join(", ")))
    })
}

pub fn answer(report: Report) -> Answer {
    (report.fields.to_string(), report.lines.join("\n"), report.warnings, report.status)
}

pub fn exception(error: Error) -> PyErr {
    let message = error.lines(FrontEnd::Python).join("\n");
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Invalid => CertificateError::new_err(message),
        _ => InputError::new_err(message),
    }
}
