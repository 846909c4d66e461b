use super::*;

fn wait_until_stopped(budget: &Budget) {
    while budget.check_time().is_ok() {
        thread::yield_now();
    }
}

#[test]
fn results_end_with_the_first_job_that_says_so_and_later_jobs_are_cancelled() {
    for threads in 1..=4 {
        let crew = Crew::new(threads);
        let job = |index: usize, budget: &Budget| {
            if index > 3 {
                wait_until_stopped(budget);
            }
            (crew.in_order(index, index, budget, |inner, _| (inner, true)).len(), index < 3)
        };
        assert_eq!(crew.in_order(9, 9, &Budget::default(), job), [0, 1, 2, 3]);
        let items = Vec::from_iter(0..20);
        assert_eq!(crew.map(&items, &|&count| crew.map(&items[..count], &|_| ()).len()), items);
        assert_eq!(crew.idle.into_inner(), threads - 1);
    }
}

#[test]
fn the_end_of_the_time_reaches_the_jobs_of_a_job() {
    let (crew, whole) = (Crew::new(3), Budget::default());
    let inner = |_, budget: &Budget| {
        whole.expired().store(true, Relaxed);
        (wait_until_stopped(budget), false)
    };
    let outer = |_, budget: &Budget| (crew.in_order(2, 2, budget, inner).len(), false);
    assert_eq!(crew.in_order(2, 2, &whole, outer), [1]);
}
