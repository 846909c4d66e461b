//! Where an engine gets its tallies, and saves its state with them.

use grundy_checkpoint::{Checkpoint, Reader, Writer};
use grundy_language::Result;
use grundy_search::batch::Accumulator;

pub(crate) struct Ledger<'a, T> {
    new: &'a (dyn Fn() -> T + Sync),
    checkpoint: Option<&'a Checkpoint>,
}

/// The ledger in the hands of one engine.
pub(crate) struct Account<'a, T> {
    ledger: Ledger<'a, T>,
    /// Its name in checkpoints.
    engine: &'static str,
}

/// What an engine has done before: its tallies as one, and then its own state.
/// [`Reader::finish`] follows the last of that.
pub(crate) struct Resumed<'a, T> {
    pub tally: T,
    pub input: Reader<'a>,
}

impl<'a, T: Accumulator> Ledger<'a, T> {
    pub fn new(new: &'a (dyn Fn() -> T + Sync), checkpoint: Option<&'a Checkpoint>) -> Self {
        Self { new, checkpoint }
    }

    pub fn tally(&self) -> T {
        (self.new)()
    }

    /// The same for tallies that wrap these.
    pub fn around<'b, U>(&'b self, new: &'b (dyn Fn() -> U + Sync)) -> Ledger<'b, U> {
        Ledger { new, checkpoint: self.checkpoint }
    }

    pub fn account(&self, engine: &'static str) -> Account<'a, T> {
        Account { ledger: Self { ..*self }, engine }
    }

    /// Lets an engine work, or decline with `None`. It does not start if the checkpoint has its
    /// result already, or the state of another engine.
    pub fn run(
        &self,
        engine: &'static str,
        work: impl FnOnce(&Account<'a, T>, Option<Resumed<'a, T>>) -> Result<Option<Vec<T>>>,
    ) -> Result<Option<Vec<T>>> {
        let account = self.account(engine);
        let Some(checkpoint) = self.checkpoint else { return work(&account, None) };
        if checkpoint.bars(engine) {
            return Ok(None);
        }
        let mut resumed = None;
        if let Some(mut input) = checkpoint.resume(engine)? {
            let mut tally = self.tally();
            tally.load(&mut input)?;
            if !input.flag()? {
                return input.finish().map(|()| Some(vec![tally]));
            }
            resumed = Some(Resumed { tally, input });
        }
        let Some(tallies) = work(&account, resumed)? else { return Ok(None) };
        // The result may yet be lost on its way to the disk.
        if tallies.iter().all(T::is_whole) {
            checkpoint.store(engine, |out| head(&Vec::from_iter(&tallies), false, out))?;
        }
        Ok(Some(tallies))
    }

    /// As [`Ledger::run`], for the engine that comes last and never declines.
    pub fn run_last(
        &self,
        engine: &'static str,
        work: impl FnOnce(&Account<'a, T>, Option<Resumed<'a, T>>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let tallies =
            self.run(engine, |account, resumed| Ok(Some(vec![work(account, resumed)?])))?;
        tallies.ok_or_else(|| self.checkpoint.expect("only a checkpoint bars it").unclaimed())
    }
}

impl<T: Accumulator> Account<'_, T> {
    pub fn tally(&self) -> T {
        self.ledger.tally()
    }

    pub fn has_checkpoint(&self) -> bool {
        self.ledger.checkpoint.is_some()
    }

    /// Cheap enough to ask at every point where the state could be saved.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.ledger.checkpoint.is_some_and(Checkpoint::is_due)
    }

    /// The tallies must have had just the positions that `state` says are done. After saving, this
    /// fails if the run has to stop.
    pub fn save(&self, tallies: &[&T], state: impl FnOnce(&mut Writer)) -> Result<()> {
        let checkpoint = self.ledger.checkpoint.filter(|_| tallies.iter().all(|t| t.is_whole()));
        let Some(checkpoint) = checkpoint else { return Ok(()) };
        checkpoint.save(self.engine, |out| {
            head(tallies, true, out);
            state(out);
        })
    }
}

fn head<T: Accumulator>(tallies: &[&T], goes_on: bool, out: &mut Writer) {
    T::save(tallies, out);
    out.number(goes_on.into());
}
