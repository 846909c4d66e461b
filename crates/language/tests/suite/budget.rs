//! Limits are named as they were given, and no part of the work outlasts them.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use grundy_base::{Budget, CancelToken, Error, ErrorKind, Remedy};
use grundy_language::RuleFile;

const HOUR: Duration = Duration::from_secs(3600);

fn timed(seconds: f64) -> Budget {
    Budget::new(1 << 30, Some(Duration::from_secs_f64(seconds)))
}

fn ended(budget: &Budget) -> Error {
    budget.expired().store(true, Ordering::Relaxed);
    budget.check_time().unwrap_err()
}

#[test]
fn time_is_named_as_it_was_given() {
    for seconds in ["0", "0.3", "1.14", "15", "1500.07"] {
        let whole = timed(seconds.parse().unwrap());
        let parts =
            [whole.share(2), whole.share(3).share(7), whole.within(HOUR), whole.aside(HOUR)];
        for error in parts.iter().chain([&whole]).map(ended) {
            assert!(error.message().contains(&format!("time limit of {seconds} s ")), "{error}");
            assert_eq!(error.remedies(), [Remedy::MoreTime]);
        }
    }
    assert!(!ended(&timed(1500.0).share(2)).message().contains("was reached"));
}

#[test]
fn more_time_is_not_advised_where_a_step_would_not_get_it() {
    let step = Duration::from_secs(10);
    for budget in [Budget::default(), timed(3600.0)] {
        assert!(ended(&budget.within(step)).remedies().is_empty());
        assert!(ended(&budget.aside(step)).remedies().is_empty());
    }
}

#[test]
fn a_side_task_ends_soon_after_the_limit() {
    let late = timed(3600.0).ending_after(Duration::ZERO);
    assert!(late.within(HOUR).check_time().is_err());
    assert!(late.aside(HOUR).left().unwrap() < Duration::from_millis(500));
}

#[test]
fn memory_is_named_as_it_was_given() {
    for (bytes, shown) in [(1500 << 20, "1500 MiB"), (5 << 28, "1.25 GiB"), (1000, "1000 B")] {
        let part = Budget::new(bytes, None).with_memory(bytes / 3);
        let error = part.check_memory(bytes).unwrap_err();
        assert_eq!(error.message(), format!("the memory limit of {shown} was reached"));
    }
}

#[test]
fn work_that_cannot_poll_is_left_behind() {
    let token = Arc::new(CancelToken::default());
    let budget = Budget::default().tied_to(Arc::clone(&token));
    assert_eq!(budget.wait_for(|| 7).unwrap(), 7);
    let (_held, never) = mpsc::channel::<()>();
    let endless = move || {
        token.cancel();
        never.recv()
    };
    assert!(budget.wait_for(endless).unwrap_err().message().contains("cancelled"));
}

#[test]
fn reading_long_rules_is_on_the_clock() {
    let read = |text: &str, budget| RuleFile::parse_within("", text.as_bytes(), &[], &budget);
    for text in [
        "param t = sum(1 for i < 200, j < 200)\nposition n",
        "position p[64]\nunordered p\nclaim sum(p[i] * p[j] + 1 for i < 64, j < 64) > 0",
    ] {
        assert_eq!(read(text, timed(0.0)).unwrap_err().kind(), ErrorKind::Limit);
        assert!(read(text, timed(3600.0)).is_ok());
    }
    assert!(read("position n\nmove n -> n - 1", timed(0.0)).is_ok());
}
