//! The threads of an engine.

use grundy_base::Machine;
use grundy_search::Resources;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// `None` if the caller's own thread is to do the work, as where the system grants no others.
pub(crate) fn pool(resources: &Resources) -> Option<ThreadPool> {
    // The plain evaluator recurses as deep as expressions nest.
    let builder =
        ThreadPoolBuilder::new().num_threads(resources.threads).stack_size(Machine::this().stack());
    (resources.threads > 1).then(|| builder.build().ok()).flatten()
}

/// What `work` gives on each thread, which it is told the number of.
pub(crate) fn on_each<T: Send>(
    pool: Option<&ThreadPool>,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    pool.map_or_else(|| vec![work(0)], |pool| pool.broadcast(|thread| work(thread.index())))
}
