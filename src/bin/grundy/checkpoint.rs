//! The flags for checkpoints, and saving one before a signal ends the program.

use std::path::PathBuf;
use std::time::Duration;

use grundy::Options;

use crate::arguments::seconds;
pub use signals::pass_on;

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct CheckpointArgs {
    /// Keep the work in this directory, so that the same command goes on after an interruption
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// Save this often [default: 60, or less often where saving is slow]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

impl CheckpointArgs {
    pub fn add_to(&self, options: &Options) -> Options {
        let Some(directory) = &self.checkpoint else { return options.clone() };
        let options = options.clone().checkpoint(directory).cancelled_by(&signals::catch());
        self.checkpoint_every.into_iter().fold(options, Options::checkpoint_every)
    }
}

#[cfg(unix)]
mod signals {
    use std::sync::OnceLock;
    use std::thread;

    use grundy::Cancel;
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    static CAUGHT: OnceLock<i32> = OnceLock::new();

    /// The first Ctrl-C or SIGTERM cancels the work, and a second ends the program at once.
    pub fn catch() -> Cancel {
        let cancel = Cancel::new();
        let (handle, (ready, is_ready)) = (cancel.clone(), std::sync::mpsc::channel::<()>());
        // If this fails, a signal ends the program as always, and the last checkpoint stands.
        let _ = thread::Builder::new().spawn(move || {
            let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
            drop(ready);
            for signal in &mut signals {
                if CAUGHT.set(signal).is_err() {
                    pass_on();
                }
                handle.cancel();
                crate::print::aside("note", "saving the checkpoint; Ctrl-C stops at once");
            }
        });
        let _ = is_ready.recv();
        cancel
    }

    /// Ends the program by the signal that was caught, if any, so that a shell's loop ends too.
    pub fn pass_on() {
        if let Some(&signal) = CAUGHT.get() {
            let _ = emulate_default_handler(signal);
        }
    }
}

#[cfg(not(unix))]
mod signals {
    pub fn catch() -> grundy::Cancel {
        grundy::Cancel::new()
    }

    pub fn pass_on() {}
}
