//! Least tuples and lists of solutions.

use std::collections::BTreeSet;

use dashu_int::UBig;
use grundy_automata::Relation;

use crate::formula::{FREE, for_each};
use crate::{big, contexts, cube, linear};

fn rank(tuple: &[u64]) -> (Option<u64>, Vec<u64>) {
    (tuple.iter().copied().max(), tuple.to_vec())
}

#[test]
fn the_least_tuple_is_that_of_a_search() {
    for_each(20, 40, |context, rng, formula, a| {
        let floor = rng.u64(..24);
        let terms: Vec<_> = FREE.iter().map(|&track| (track, -1)).collect();
        let large = linear(context, &terms, Relation::AtMost, -(floor as i64));
        let a = context.and(&a, &large).unwrap();
        let mut tuples: Vec<_> = cube(14).filter(|t| t.iter().sum::<u64>() >= floor).collect();
        tuples.sort_by_cached_key(|tuple| rank(tuple));
        let least = context.least(&a, FREE).unwrap();
        match tuples.into_iter().find(|&tuple| formula.holds(tuple)) {
            Some(tuple) => assert_eq!(least, Some(big(&tuple))),
            None => assert!(least.is_none_or(|t| t.iter().any(|value| *value >= 14_u8.into()))),
        }
    });
}

#[test]
fn the_least_tuple_of_a_finite_set_is_its_minimum() {
    let mut rng = fastrand::Rng::with_seed(21);
    for mut context in contexts() {
        for _ in 0..40 {
            let values = [(); 3].map(|()| rng.u64(..300));
            let tuple = |_| (0..4).map(|_| rng.choice(values).unwrap()).collect();
            let tuples: Vec<Vec<u64>> = (0..9).map(tuple).collect();
            let a = context.from_tuples(&[5, 1, 7, 2], &tuples).unwrap();
            let least = tuples.iter().min_by_key(|tuple| rank(tuple)).map(|tuple| big(tuple));
            assert_eq!(context.least(&a, &[5, 1, 7, 2]).unwrap(), least);
        }
    }
}

#[test]
fn solutions_are_different_true_and_complete() {
    for_each(22, 40, |context, rng, formula, a| {
        let (x, limit) = (rng.u64(..40), rng.usize(..60));
        let found = context.solutions(&a, &[(FREE[0], x.into())], &FREE[1..], limit).unwrap();
        let small = |value: &UBig| u64::try_from(value).unwrap();
        let set: BTreeSet<_> = found.iter().map(|t| [x, small(&t[0]), small(&t[1])]).collect();
        assert!(set.len() == found.len() && found.len() <= limit);
        assert!(set.iter().all(|&tuple| formula.holds(tuple)));
        if found.len() < limit {
            let fixed = linear(context, &[(FREE[0], 1)], Relation::Equal, x);
            let tuples: Vec<_> = set.iter().map(|tuple| tuple.to_vec()).collect();
            assert_eq!(context.from_tuples(FREE, &tuples), context.and(&a, &fixed));
        }
    });
}

#[test]
fn witnesses_may_have_a_thousand_digits() {
    let huge = UBig::from(10_u8).pow(1000) / 7_u8;
    for mut context in contexts() {
        let sum = linear(&mut context, &[(0, 1), (1, 1), (2, -1)], Relation::Equal, 0);
        let fixed = [(0, huge.clone()), (1, huge.clone())];
        assert_eq!(context.solutions(&sum, &fixed, &[2], 5).unwrap(), [[&huge * 2_u8]]);

        let gap = UBig::from(3_u8).pow(99);
        let far = linear(&mut context, &[(0, 1), (1, -1)], Relation::Equal, gap.clone());
        let found = context.solutions(&far, &[(1, 3_u8.into())], &[0], 5).unwrap();
        assert_eq!(found, [[gap + 3_u8]]);

        let large = linear(&mut context, &[(0, -1), (1, -1)], Relation::AtMost, -huge.clone());
        let half = &huge / 2_u8;
        assert_eq!(context.least(&large, &[1, 0]).unwrap(), Some(vec![half.clone(), &huge - half]));
    }
}

#[test]
fn tracks_that_are_not_mentioned_are_unconstrained() {
    for mut context in contexts() {
        let everything = context.constant(true);
        assert_eq!(context.least(&everything, &[4]).unwrap(), Some(big(&[0])));
        assert_eq!(context.solutions(&everything, &[], &[], 9).unwrap(), [big(&[])]);
        let found = context.solutions(&everything, &[], &[4], 50).unwrap();
        assert_eq!(found.into_iter().collect::<BTreeSet<_>>().len(), 50);

        let sum = linear(&mut context, &[(0, 1), (1, 1), (2, -1)], Relation::Equal, 0);
        let mut found = context.solutions(&sum, &[(2, 2_u8.into())], &[0], 9).unwrap();
        found.sort();
        assert_eq!(found, [big(&[0]), big(&[1]), big(&[2])]);
    }
}
