use super::*;

#[test]
fn a_late_search_runs_only_beside_work_that_uses_up_the_time() {
    let settings = |seconds| Settings {
        budget: Budget::new(1 << 30, Some(Duration::from_secs(seconds))),
        ..Settings::default()
    };
    assert!(beside(&settings(3600), |_| Ok(()), || ()).1.is_none());
    let (sender, receiver) = mpsc::channel();
    let search = move |_: &Settings| Ok(sender.send(7).is_ok());
    let (heard, found) = beside(&settings(0), search, || receiver.recv());
    assert_eq!((heard, found.unwrap().unwrap()), (Ok(7), true));
}
