//! Where an engine hands its batches, and saves its state with what they came to.

use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_base::{Error, Result};
use grundy_checkpoint::{Checkpoint, Reader, Writer};

use crate::batch::{Accumulator, Batch};

/// Takes a lock, also after a thread has panicked with it: that panic ends the run anyway.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fills in the entries of a batch that an engine could only begin.
pub trait Completion: Sync {
    fn complete(&self, batch: &mut Batch) -> Result<()>;

    /// Whether it has passed on every row so far.
    fn is_whole(&self) -> bool;
}

/// The accumulators of one scan, each made when its thread first needs it.
pub struct Accumulators<'a, T> {
    new: &'a (dyn Fn() -> T + Sync),
    slots: Vec<Slot<T>>,
}

/// No two threads write to one line of the cache.
#[repr(align(128))]
struct Slot<T>(Mutex<Option<T>>);

impl<'a, T> Accumulators<'a, T> {
    pub fn new(threads: usize, new: &'a (dyn Fn() -> T + Sync)) -> Self {
        let slot = |thread| Slot(Mutex::new((thread == 0).then(new)));
        Self { new, slots: (0..threads.max(1)).map(slot).collect() }
    }

    /// At least one.
    pub fn into_vec(self) -> Vec<T> {
        self.slots.iter().filter_map(|slot| lock(&slot.0).take()).collect()
    }
}

/// [`Accumulators`] of any kind, so that an engine is compiled once and calls them once a batch.
trait Sink: Sync {
    fn add(&self, thread: usize, batch: &Batch) -> Result<()>;
    fn restart(&self);
    fn save(&self, out: &mut Writer);
    fn load(&self, input: &mut Reader) -> Result<()>;
}

impl<T: Accumulator> Sink for Accumulators<'_, T> {
    fn add(&self, thread: usize, batch: &Batch) -> Result<()> {
        lock(&self.slots[thread].0).get_or_insert_with(self.new).add(batch)
    }

    fn restart(&self) {
        for (thread, slot) in self.slots.iter().enumerate() {
            *lock(&slot.0) = (thread == 0).then(self.new);
        }
    }

    fn save(&self, out: &mut Writer) {
        let slots = Vec::from_iter(self.slots.iter().map(|slot| lock(&slot.0)));
        T::save(&Vec::from_iter(slots.iter().filter_map(|slot| slot.as_ref())), out);
    }

    fn load(&self, input: &mut Reader) -> Result<()> {
        lock(&self.slots[0].0).get_or_insert_with(self.new).load(input)
    }
}

/// The accumulators and the checkpoint of a scan, in the hands of one engine.
pub struct EngineSession<'a> {
    sink: &'a dyn Sink,
    completion: Option<&'a dyn Completion>,
    /// With the name that the engine has there.
    checkpoint: Option<(&'a Checkpoint, &'static str)>,
    /// If not, the coordinates may be left out of a batch without columns.
    pub needs_positions: bool,
}

impl<'a> EngineSession<'a> {
    pub fn new<T: Accumulator>(
        sink: &'a Accumulators<T>,
        completion: Option<&'a dyn Completion>,
        checkpoint: Option<(&'a Checkpoint, &'static str)>,
    ) -> Self {
        Self { sink, completion, checkpoint, needs_positions: T::NEEDS_POSITIONS }
    }

    /// Lets the engine work, unless the checkpoint has its result already. It is given its own
    /// state, if there is one, and [`Reader::finish`] follows the last of that.
    pub fn run<E: From<Error>>(
        &self,
        work: impl FnOnce(&Self, Option<Reader>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let Some((checkpoint, engine)) = self.checkpoint else { return work(self, None) };
        let mut resumed = checkpoint.resume(engine)?;
        if let Some(mut input) = resumed.take() {
            self.sink.load(&mut input)?;
            if !input.flag()? {
                return Ok(input.finish()?);
            }
            resumed = Some(input);
        }
        work(self, resumed)?;
        // The result may yet be lost on its way to the disk.
        if self.is_whole() {
            checkpoint.store(engine, |out| self.head(false, out))?;
        }
        Ok(())
    }

    /// Takes a batch from the thread with this number, and may change it.
    pub fn add(&self, thread: usize, batch: &mut Batch) -> Result<()> {
        let completed = self.completion.map_or(Ok(()), |completion| completion.complete(batch));
        // Even after a limit the last rows count, for one may be a counterexample.
        self.sink.add(thread, batch).and(completed)
    }

    /// Forgets all batches so far.
    pub fn restart(&self) {
        self.sink.restart();
    }

    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Cheap enough to ask at every point where the state could be saved.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.checkpoint.is_some_and(|(checkpoint, _)| checkpoint.is_due())
    }

    /// It must have had just the positions that `state` says are done. After saving, this fails
    /// if the run has to stop.
    pub fn save(&self, state: impl FnOnce(&mut Writer)) -> Result<()> {
        let checkpoint = self.checkpoint.filter(|_| self.is_whole());
        let Some((checkpoint, engine)) = checkpoint else { return Ok(()) };
        checkpoint.save(engine, |out| {
            self.head(true, out);
            state(out);
        })
    }

    fn is_whole(&self) -> bool {
        self.completion.is_none_or(Completion::is_whole)
    }

    fn head(&self, goes_on: bool, out: &mut Writer) {
        self.sink.save(out);
        out.number(goes_on.into());
    }
}
