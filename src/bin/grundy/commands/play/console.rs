//! The lines that go to and from whoever plays.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use grundy::words::printable;
use grundy::{Error, Result};

const LONGEST_LINE: usize = 1 << 20;

pub struct Console {
    output: Box<dyn Write>,
    /// Unless a terminal shows what is typed, it is repeated after the prompt.
    echoes: bool,
    /// Whether the reader of the output has gone.
    closed: bool,
}

impl Console {
    /// `aside` leaves standard output free.
    pub fn new(aside: bool) -> Self {
        let (output, is_seen): (Box<dyn Write>, _) = match aside {
            true => (Box::new(anstream::stderr()), io::stderr().is_terminal()),
            false => (Box::new(anstream::stdout()), io::stdout().is_terminal()),
        };
        Self { output, echoes: !(is_seen && io::stdin().is_terminal()), closed: false }
    }

    pub fn say(&mut self, text: impl AsRef<str>) -> Result<()> {
        self.write(&format!("{}\n", text.as_ref()))
    }

    /// The next line, or `None` once the input has ended or nobody reads the output.
    pub fn ask(&mut self) -> Result<Option<String>> {
        self.write("> ")?;
        if self.closed {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes);
        if !matches!(read, Ok(1..=LONGEST_LINE)) {
            self.say("")?;
            return match read {
                Ok(0) => Ok(None),
                Ok(_) => Err(Error::input("a line of input is longer than the limit of 1 MiB")),
                Err(error) => Err(Error::input(format!("cannot read a move: {error}"))),
            };
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = printable(line.trim_start_matches('\u{feff}').trim());
        if self.echoes {
            self.say(&line)?;
        }
        Ok(Some(line))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            Err(error) => return Err(Error::input(format!("cannot write the game: {error}"))),
            Ok(()) => {}
        }
        Ok(())
    }
}
