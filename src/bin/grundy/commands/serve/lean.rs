//! The project for Lean as one file, since a page cannot save a directory.

use std::io::Write;

use grundy::{Certificate, Error, Options, Result, StatedBy, Tool};
use rawzip::ZipArchiveWriter;
use serde_json::json;

use super::request::Answer;

pub fn project(certificate: &str, options: &Options) -> Result<Answer> {
    let certificate = Certificate::read("certificate", certificate.as_bytes())?;
    let export = certificate.export(Tool::Lean, StatedBy::default(), options)?;
    let file = zipped(export.files())
        .map_err(|error| Error::input(format!("cannot make the zip file: {error}")))?;
    Ok(Answer { fields: json!({ "notes": export.notes() }), file })
}

/// All is in one folder, so that unpacking does not scatter files among the user's own.
fn zipped(files: &[(String, String)]) -> std::result::Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for (path, text) in files {
        let path = format!("lean-proof/{path}");
        let (mut entry, config) = zip.new_file(path.as_str()).start()?;
        let mut content = config.wrap(&mut entry);
        content.write_all(text.as_bytes())?;
        let (_, descriptor) = content.finish()?;
        entry.finish(descriptor)?;
    }
    zip.finish()
}
