//! Time, memory and work.

use std::sync::atomic::{AtomicBool, Ordering};

use dashu_int::IBig;
use grundy_automata::{Automaton, Base, Context, Exhausted, Numeration, Order, Relation};

use crate::{contexts, linear, welter};

const BINARY: Numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };

#[test]
fn each_limit_is_named_and_can_be_lifted() {
    let stop = AtomicBool::new(false);
    let mut context = Context::new(BINARY, &stop);
    let a = linear(&mut context, &[(0, 101), (1, -1)], Relation::AtMost, 0);
    let b = linear(&mut context, &[(2, 103), (1, -1)], Relation::AtMost, 0);
    let before = context.work();
    let both = context.and(&a, &b).unwrap();
    let work = context.work() - before;

    stop.store(true, Ordering::Relaxed);
    assert_eq!(context.and(&a, &b), Err(Exhausted::Time));
    stop.store(false, Ordering::Relaxed);

    context.set_memory(both.bytes() / 2);
    assert_eq!(context.and(&a, &b), Err(Exhausted::Memory));
    context.set_memory(u64::MAX);

    let before = context.work();
    context.set_work_limit(before + work / 10);
    assert_eq!(context.and(&a, &b), Err(Exhausted::Work));
    assert!(context.work() - before < work / 5);
    context.set_work_limit(u64::MAX);

    let before = context.work();
    assert_eq!(context.and(&a, &b), Ok(both));
    assert_eq!(context.work() - before, work);
}

#[test]
fn the_work_limit_ends_a_proof_at_any_point() {
    for limit in (0..40).map(|step| step * 500) {
        let mut context = crate::context(BINARY.base, BINARY.order);
        context.set_work_limit(limit);
        assert_eq!(welter::counterexamples(&mut context, 4, true), Err(Exhausted::Work));
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    for mut context in contexts() {
        context.set_memory(1 << 20);
        for coefficient in [IBig::from(1) << 35, IBig::from(1) << 99] {
            let terms = [(0, coefficient), (1, IBig::from(-1))];
            assert_eq!(
                context.linear(&terms, Relation::Equal, &IBig::ZERO),
                Err(Exhausted::Memory)
            );
        }
        let terms: Vec<_> = (0..5000).map(|track| (track, IBig::ONE)).collect();
        assert_eq!(context.linear(&terms, Relation::Equal, &IBig::ZERO), Err(Exhausted::Memory));
        let everything = context.constant(true);
        assert_eq!(context.solutions(&everything, &[], &[0], usize::MAX), Err(Exhausted::Memory));
    }
}

#[test]
fn the_deepest_diagrams_fit_on_a_thread() {
    fn shared(_: &(impl Send + Sync)) {}
    let mut context = crate::context(BINARY.base, Order::MostFirst);
    let tracks: Vec<_> = (0..4096).collect();
    let a: Automaton = context.from_tuples(&tracks, &[vec![1; 4096]]).unwrap();
    shared(&a);
    let b = context.exists(&a, &[4095]).unwrap();
    assert_eq!(context.and(&a, &b).as_ref(), Ok(&a));
    assert_eq!(context.from_listing(&a.listing()), Ok(a));
}
