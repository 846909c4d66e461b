//! Printing text.

use std::io::{self, Write};

pub use grundy::report::words::*;

use crate::exit::{Failure, Result};

/// Prints lines to standard output, in colour only on a terminal.
pub fn print(lines: &[String]) -> Result<()> {
    finish(writeln!(anstream::stdout(), "{}", lines.join("\n")))
}

/// Prints to standard output, byte for byte.
pub fn print_exactly(bytes: &[u8]) -> Result<()> {
    finish(io::stdout().write_all(bytes))
}

/// A closed pipe is no failure, so the exit code still tells the answer.
fn finish(written: io::Result<()>) -> Result<()> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::input(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// A remark on standard error. Losing it is no reason to stop.
pub fn aside(label: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{}: {text}", paint(DOUBTFUL, label));
}
