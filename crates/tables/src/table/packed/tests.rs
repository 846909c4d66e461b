use std::collections::BTreeSet;

use super::*;

#[test]
fn tuples_of_any_size_come_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let shifts = Vec::from_iter((0..1 + round % 4).map(|_| random.u32(..=56)));
        let mut tuple =
            || Vec::from_iter(shifts.iter().map(|s| random.u64(..=MAX_COORDINATE) >> s));
        let tuples: BTreeSet<Vec<u64>> = (0..4 * round).map(|_| tuple()).collect();
        let flat = Vec::from_iter(tuples.iter().flatten().copied());
        let mut list = Packed::new(shifts.len());
        assert!(flat.chunks(shifts.len() * (1 + round)).all(|some| list.extend(some)));
        assert!(tuples.last().is_none_or(|last| !list.extend(last)));
        let mut back: Vec<u64> = Vec::new();
        let Ok(()) = list.for_each::<Infallible>(|tuple| {
            back.extend(tuple);
            Ok(())
        });
        assert_eq!((list.len(), &back), (tuples.len() as u64, &flat));
        for tuple in tuples.iter().cloned().chain((0..50).map(|_| tuple())) {
            assert_eq!(list.contains(&tuple), tuples.contains(&tuple));
        }
    }
}
