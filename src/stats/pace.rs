//! Gives up a table that is seen to be slow, while little of it is done.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use grundy_base::{CancelToken, Observer};
use grundy_tables::Settings;

use crate::Options;

/// A table is judged once, by its first report after this long.
const TRIAL: Duration = Duration::from_millis(500);
/// It is slow if less than one part in so many is done by then.
const PARTS: f64 = 20.0;

pub(super) struct Pace {
    start: Instant,
    /// For a slow table, the seconds that it would take.
    verdict: OnceLock<Option<f64>>,
    stop: Arc<CancelToken>,
    observer: Option<Arc<dyn Observer>>,
}

impl Pace {
    /// What `table` gives, unless it was given up. The error is how long it would have taken.
    pub fn watch<T>(
        options: &Options,
        table: impl FnOnce(&Settings) -> grundy_base::Result<T>,
    ) -> Result<grundy_base::Result<T>, Duration> {
        let (start, observer) = (Instant::now(), options.observer.clone());
        let pace =
            Arc::new(Self { start, verdict: OnceLock::new(), stop: Arc::default(), observer });
        let mut settings = options.start();
        settings.budget = settings.budget.observed_by(pace.clone()).tied_to(pace.stop.clone());
        match (table(&settings), pace.verdict.get()) {
            (Err(_), Some(&Some(seconds))) => {
                Err(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            (answer, _) => Ok(answer),
        }
    }
}

impl Observer for Pace {
    fn progress(&self, done: u64, total: Option<u64>) {
        self.observer.iter().for_each(|observer| observer.progress(done, total));
        let spent = self.start.elapsed();
        let Some(total) = total.filter(|_| spent >= TRIAL) else { return };
        let parts = total as f64 / done.max(1) as f64;
        if self
            .verdict
            .get_or_init(|| (parts > PARTS).then_some(parts * spent.as_secs_f64()))
            .is_some()
        {
            self.stop.cancel();
        }
    }

    fn note(&self, text: &str) {
        self.observer.iter().for_each(|observer| observer.note(text));
    }
}
