//! Runs programs, and measures them from start to exit.

use std::ffi::OsString;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::{Result, peak_memory};

pub struct Program {
    path: OsString,
    arguments: Vec<String>,
    success: &'static [i32],
    is_silent: bool,
}

#[derive(Clone)]
pub struct Run {
    pub output: String,
    pub seconds: f64,
    pub peak_bytes: Option<u64>,
}

/// Why a program gave no answer.
pub enum Failure {
    Ended(ExitStatus),
    TooSlow,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { path: path.into(), arguments: Vec::new(), success: &[0], is_silent: false }
    }

    /// Adds one argument. A relative path counts from the root of the repository.
    pub fn arg(mut self, argument: impl ToString) -> Self {
        self.arguments.push(argument.to_string());
        self
    }

    /// Adds the words of `arguments`.
    pub fn args(self, arguments: &str) -> Self {
        arguments.split_whitespace().fold(self, Self::arg)
    }

    /// Sets the exit codes that mean an answer.
    pub fn succeeds_with(self, success: &'static [i32]) -> Self {
        Self { success, ..self }
    }

    /// Drops its messages, where errors are expected.
    pub fn silent(self) -> Self {
        Self { is_silent: true, ..self }
    }

    pub fn run(&self) -> Result<Run> {
        self.attempt(Duration::MAX)?.map_err(|failure| match failure {
            Failure::Ended(status) => format!("{} failed: {status}", self.shown()).into(),
            Failure::TooSlow => format!("{} did not end", self.shown()).into(),
        })
    }

    /// Runs a program that may fail, and stops it at the limit.
    pub fn attempt(&self, limit: Duration) -> Result<std::result::Result<Run, Failure>> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).current_dir(env!("CARGO_MANIFEST_DIR"));
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        command.stderr(if self.is_silent { Stdio::null() } else { Stdio::inherit() });

        let start = Instant::now();
        let mut child =
            command.spawn().map_err(|error| format!("cannot run {}: {error}", self.shown()))?;
        let pipe = child.stdout.take().ok_or("no pipe to the child")?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(io::read_to_string(pipe)));
        let output = receiver.recv_timeout(limit);
        if output.is_err() {
            child.kill()?;
        }
        let (status, peak_bytes) = peak_memory::wait(child)?;
        let seconds = start.elapsed().as_secs_f64();

        Ok(match output {
            Err(_) => Err(Failure::TooSlow),
            Ok(output) if status.code().is_some_and(|code| self.success.contains(&code)) => {
                Ok(Run { output: output?, seconds, peak_bytes })
            }
            Ok(_) => Err(Failure::Ended(status)),
        })
    }

    fn shown(&self) -> String {
        format!("`{} {}`", self.path.display(), self.arguments.join(" "))
    }
}

/// The least time and the largest memory of each program. They take turns, so that a busy spell
/// of the machine falls on all alike.
pub fn race<const N: usize>(rounds: u32, programs: [&Program; N]) -> Result<[Run; N]> {
    let mut best = programs.iter().map(|program| program.run()).collect::<Result<Vec<_>>>()?;
    for _ in 1..rounds {
        for (program, best) in programs.iter().zip(&mut best) {
            let run = program.run()?;
            if run.output != best.output {
                return Err(format!("two runs of {} differ", program.path.display()).into());
            }
            best.seconds = best.seconds.min(run.seconds);
            best.peak_bytes = best.peak_bytes.max(run.peak_bytes);
        }
    }
    Ok(std::array::from_fn(|k| best[k].clone()))
}
