//! Connectives, quantifiers, renaming and reversal.

use grundy_automata::Relation;

use crate::formula::{FREE, TRACKS, for_each};
use crate::{accepts, context, contexts, cube, linear};

#[test]
fn formulas_mean_what_they_mean_in_integers() {
    for_each(1, 60, |_, rng, formula, automaton| {
        let far: Vec<_> = (0..100).map(|_| [(); 3].map(|()| rng.u64(..130))).collect();
        for values in cube(7).chain(far) {
            assert_eq!(accepts(&automaton, FREE, &values), formula.holds(values), "{values:?}");
        }
        assert!(automaton.tracks().iter().all(|track| FREE.contains(track)));
    });
}

#[test]
fn equal_sets_are_equal_automata() {
    for_each(2, 20, |context, _, _, a| {
        let b = linear(context, &[(FREE[0], 1), (50, -1)], Relation::AtMost, 2);
        let (inside, outside) = (context.and(&b, &a).unwrap(), context.minus(&a, &b).unwrap());
        assert_eq!(context.or(&inside, &outside).unwrap(), a);
        assert!(context.and(&inside, &outside).unwrap().is_empty());
        let not_a = context.not(&a).unwrap();
        assert!(context.or(&a, &not_a).unwrap().is_universal());
        assert_eq!(context.iff(&a, &not_a).unwrap(), context.constant(false));
    });
}

#[test]
fn tracks_can_be_projected_together_or_in_turn() {
    for_each(3, 20, |context, _, _, a| {
        let first = context.exists(&a, &FREE[..1]).unwrap();
        assert_eq!(context.exists(&first, &FREE[1..2]), context.exists(&a, &FREE[..2]));
        assert_eq!(context.exists(&a, FREE).unwrap(), context.constant(!a.is_empty()));
        assert_eq!(context.for_all(&a, FREE).unwrap(), context.constant(a.is_universal()));
    });
}

#[test]
fn renaming_permutes_and_identifies() {
    for_each(4, 30, |context, rng, formula, a| {
        let mut tracks = TRACKS;
        tracks[..3].fill_with(|| rng.choice([3, 5, 70, 1000]).unwrap());
        let map: Vec<_> = FREE.iter().copied().zip(tracks).collect();
        assert_eq!(context.rename(&a, &map).unwrap(), formula.build_on(context, &tracks));
    });
}

#[test]
fn reversal_gives_the_same_set_in_the_other_order() {
    for_each(5, 20, |this, _, formula, a| {
        let mut other = context(this.numeration().base, this.numeration().order.reversed());
        assert_eq!(other.reverse(&a).unwrap(), formula.build(&mut other));
        assert_eq!(this.reverse(&a).unwrap(), a);
    });
}

#[test]
fn a_witness_may_be_far_longer_than_the_other_numbers() {
    for mut context in contexts() {
        let far = linear(&mut context, &[(1, 1), (2, -1)], Relation::Equal, 1_000_000_007);
        assert!(context.exists(&far, &[1]).unwrap().is_universal());
        let large = linear(&mut context, &[(1, -1)], Relation::AtMost, -1_000_000_007);
        assert_eq!(context.exists(&far, &[2]).unwrap(), large);
    }
}
