//! How a computation is run, and what it may spend.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use grundy_base::{Budget, CancelToken, Machine, Observer};
use grundy_tables::Settings;

use crate::wording::FrontEnd;

/// Automata can grow without bound, so a proof always has limits.
const PROOF_TIME: Duration = Duration::from_secs(120);
const PROOF_MEMORY: u64 = 4 << 30;

/// Which engine computes values. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that the shape of the rules allows.
    #[default]
    Auto,
    /// A memoised search with exact arithmetic: slow, simple, and good for a second opinion.
    Plain,
    /// As `Auto`, without the instructions that only some processors have.
    Portable,
    /// As `Auto`, but values need no prover and counts come from a table, however long that takes.
    Table,
}

impl Engine {
    #[doc(hidden)]
    pub const ALL: &[Self] = &[Self::Auto, Self::Plain, Self::Portable, Self::Table];
}

/// Ends computations from another thread. Clones are one and the same handle.
///
/// A cancelled call ends as one does at its limit of time: with an error of the kind
/// [`Limit`](crate::ErrorKind::Limit), or with what it has settled and the rest undecided.
///
/// ```
/// use grundy::{Bounds, Cancel, Game, Options};
///
/// let cancel = Cancel::new();
/// let options = Options::new().cancelled_by(&cancel);
/// cancel.cancel();
/// let stats = Game::load("nim")?.stats("grundy", &Bounds::up_to(500), None, &options);
/// assert_eq!(stats.unwrap_err().to_string(), "the computation was cancelled");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<CancelToken>);

impl Cancel {
    /// A handle that has not cancelled anything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the calls under way that have this handle, and all later ones.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Limits and choices for a computation. Each call that takes them has its own clock, unless
/// [`Options::counted_from`] gives them one.
///
/// ```
/// use std::time::Duration;
/// use grundy::{Bounds, ErrorKind, Game, Options};
///
/// let options = Options::new().threads(2).memory(1 << 20).timeout(Duration::from_secs(60));
/// let too_much = Game::load("nim")?.table(&Bounds::up_to(5000), None, &options);
/// assert_eq!(too_much.err().map(|error| error.kind()), Some(ErrorKind::Limit));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    threads: Option<usize>,
    memory: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    since: Option<Instant>,
    /// For a stage of the work: one of so many shares of the time, and at most so long.
    stage: Option<(u32, Option<Duration>)>,
    pub(crate) moves: usize,
    pub(crate) fastest: bool,
    pub(crate) observer: Option<Arc<dyn Observer>>,
    cancel: Option<Cancel>,
    at_once: usize,
    pub(crate) front_end: FrontEnd,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) checkpoint_interval: Option<Duration>,
}

impl Options {
    /// Every core, three quarters of the memory (4 GiB where that cannot be found out), no limit
    /// of time, and at most 1,000 winning moves. Proofs, discovery and certificates get 120 seconds
    /// and at most 4 GiB, unless other limits are set.
    pub fn new() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            memory: None,
            timeout: None,
            since: None,
            stage: None,
            moves: 1000,
            fastest: false,
            observer: None,
            cancel: None,
            at_once: 1,
            front_end: FrontEnd::CommandLine,
            checkpoint: None,
            checkpoint_interval: None,
        }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses this many threads, and at least one. Results never depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Gives up rather than use more than about this many bytes, or than a cap on the process allows.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Gives up after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Counts the [`timeout`](Options::timeout) from `start`, so that several calls share it.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use grundy::{Options, RuleFile};
    ///
    /// let options = Options::new().timeout(Duration::from_secs(60)).counted_from(Instant::now());
    /// let nim = RuleFile::builtin("nim")?.parse_within(&options)?;
    /// nim.prove(&[], &options)?;
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn counted_from(self, start: Instant) -> Self {
        Self { since: Some(start), ..self }
    }

    /// For a call that is made of others.
    pub(crate) fn with_one_clock(&self) -> Self {
        self.clone().counted_from(self.since.unwrap_or_else(Instant::now))
    }

    /// A limit of grundy's own, from now on, where the caller has set none.
    pub(crate) fn or_timeout(&self, default: Option<Duration>) -> Self {
        match self.timeout {
            Some(_) => self.clone(),
            None => Self { timeout: default, since: None, stage: None, ..self.clone() },
        }
    }

    /// Lists at most this many winning moves.
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Makes [`Game::value`](crate::Game::value) and its form for sums find the
    /// [remoteness](crate::Value::remoteness), and list the fastest wins first. That takes a search
    /// of all that can be reached, so it is for small positions.
    pub fn fastest(self, fastest: bool) -> Self {
        Self { fastest, ..self }
    }

    /// Reports progress and notes to `observer`.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Lets `cancel` end the computation.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Keeps the state of the work in this directory, and goes on from a state that is there. It is
    /// for one call of [`table`](crate::Game::table), [`table_by`](crate::Game::table_by),
    /// [`outcomes`](crate::Game::outcomes), [`check`](crate::Game::check),
    /// [`stats`](crate::Game::stats), [`sum`](crate::Game::sum) or [`period`](crate::Game::period).
    ///
    /// A call that is cancelled or out of time saves first, which may take some seconds more. The
    /// state of another question or game, a damaged one, and a directory in use are refused.
    ///
    /// ```
    /// use grundy::{Bounds, Game, Options};
    ///
    /// let directory = tempfile::tempdir().unwrap();
    /// let (nim, options) = (Game::load("nim")?, Options::new().checkpoint(directory.path()));
    /// let first = nim.stats("grundy", &Bounds::up_to(50), None, &options)?;
    /// let again = nim.stats("grundy", &Bounds::up_to(50), None, &options)?;
    /// assert_eq!(first.rows(), again.rows());
    /// assert!(nim.stats("grundy", &Bounds::up_to(60), None, &options).is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn checkpoint(self, directory: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(directory.into()), ..self }
    }

    /// Saves the checkpoint this often. Otherwise that is once a minute, or less often where it
    /// would take over a tenth of the time.
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self { checkpoint_interval: Some(interval), ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// For one of so many computations at once, which share the cores and the memory unless
    /// limits are set.
    #[doc(hidden)]
    pub fn one_of(self, at_once: usize) -> Self {
        Self { at_once: at_once.max(1), ..self }
    }

    /// Whose words the reports use.
    #[doc(hidden)]
    pub fn front_end(self, front_end: FrontEnd) -> Self {
        Self { front_end, ..self }
    }

    fn default_memory(&self) -> u64 {
        Machine::this().default_memory() / self.at_once as u64
    }

    /// For a stage of the work: one of so many equal shares of the time, and at most `most`.
    pub(crate) fn share(&self, shares: u32, most: Option<Duration>) -> Self {
        Self { stage: Some((shares, most)), ..self.clone() }.or_timeout(most)
    }

    /// Starts the clock for work with the prover.
    pub(crate) fn start_proof(&self) -> Settings {
        let memory = self.memory.unwrap_or_else(|| self.default_memory().min(PROOF_MEMORY));
        self.or_timeout(Some(PROOF_TIME)).memory(memory).start()
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Settings {
        let memory = self.memory.unwrap_or_else(|| self.default_memory());
        let machine = Machine::this();
        let most = machine.most_memory().map_or(u64::MAX, |most| most / self.at_once as u64);
        let start = self.since.unwrap_or_else(Instant::now);
        let mut budget = Budget::since(start, memory.min(most), self.timeout);
        if let Some(observer) = &self.observer {
            budget = budget.observed_by(Arc::clone(observer));
        }
        if let Some(Cancel(switch)) = &self.cancel {
            budget = budget.tied_to(Arc::clone(switch));
        }
        if let Some((shares, most)) = self.stage {
            budget = most.into_iter().fold(budget.share(shares), |share, most| share.within(most));
        }
        let engine = match self.engine {
            Engine::Auto | Engine::Table => grundy_tables::Engine::Auto,
            Engine::Plain => grundy_tables::Engine::Plain,
            Engine::Portable => grundy_tables::Engine::Portable,
        };
        let cores =
            || thread::available_parallelism().map_or(1, usize::from).div_ceil(self.at_once);
        let most = machine.most_threads().div_ceil(self.at_once);
        Settings {
            switched_off: Vec::new(),
            choices: None,
            engine,
            threads: self.threads.unwrap_or_else(cores).min(most),
            budget,
            checkpoint: None,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("engine", &self.engine)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("timeout", &self.timeout)
            .field("moves", &self.moves)
            .field("fastest", &self.fastest)
            .finish_non_exhaustive()
    }
}
