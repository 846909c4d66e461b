//! Printing results, remarks and errors.

use std::io::{self, Write};

use grundy::report::Exit;
use grundy::words::{BAD, DOUBTFUL, paint};
use grundy::{Error, ErrorKind, Result};

/// Prints lines to standard output, in colour only on a terminal.
pub fn lines(lines: &[String]) -> Result<()> {
    finish(writeln!(anstream::stdout(), "{}", lines.join("\n"))).map(drop)
}

pub fn json(value: &serde_json::Value) -> Result<()> {
    exactly(format!("{value}\n").as_bytes())
}

/// Prints to standard output, byte for byte.
pub fn exactly(bytes: &[u8]) -> Result<()> {
    finish(io::stdout().write_all(bytes)).map(drop)
}

/// The same, and says whether anyone is still reading.
pub fn while_read(text: &str) -> Result<bool> {
    finish(io::stdout().write_all(text.as_bytes()))
}

/// A closed pipe is no failure, so the exit code still tells the answer.
fn finish(written: io::Result<()>) -> Result<bool> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::input(format!("cannot write the result: {error}"))),
        Ok(()) => Ok(true),
    }
}

/// A remark on standard error. Losing it is no reason to stop.
pub fn aside(label: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{}: {text}", paint(DOUBTFUL, label));
}

/// Explains on standard error why the program ends.
pub fn failure(error: Error) -> Exit {
    let mut text = error.render(true);
    match error.kind() {
        // The reader has seen all that it wanted.
        ErrorKind::Output(io::ErrorKind::BrokenPipe) => return Exit::Answered,
        ErrorKind::Invalid => text += &format!("\nThe certificate is {}.", paint(BAD, "invalid")),
        _ => {}
    }
    // The stream drops the colours unless it is a terminal. If it is closed, no one is left to tell.
    let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    Exit::from(&error)
}
