//! Linear relations, bit relations and finite sets.

use dashu_int::{IBig, UBig};
use fastrand::Rng;
use grundy_automata::{Base, Binary, Relation};

use crate::{ORDERS, accepts, context, contexts, cube, linear};

#[test]
fn digits_are_those_of_the_base() {
    assert_eq!(Base::Radix(10).digits(&1203_u32.into()), [3, 0, 2, 1]);
    assert_eq!(Base::Fibonacci.digits(&12_u32.into()), [1, 0, 1, 0, 1]);
    for base in (2..=256).map(Base::Radix).chain(Base::named()) {
        for number in [UBig::ZERO, UBig::from(7_u8).pow(99), UBig::from(base.digit_count()).pow(70)]
        {
            let digits = base.digits(&number);
            assert_ne!(digits.last(), Some(&0));
            assert_eq!(base.number(&digits), number);
        }
    }
}

#[test]
fn linear_relations_hold_up_to_their_boundary() {
    let mut rng = Rng::with_seed(10);
    let wide = [7, 64, 256]
        .into_iter()
        .flat_map(|radix| ORDERS.map(|order| context(Base::Radix(radix), order)));
    for mut context in contexts().chain(wide) {
        let base = context.numeration().base;
        let is_costly = base.digit_count() > if base.radix().is_some() { 10 } else { 2 };
        for _ in 0..if is_costly { 4 } else { 30 } {
            let weights = [(); 3].map(|()| rng.i64(-4..=4));
            let sum =
                |values: [u64; 3]| (0..3).map(|at| weights[at] * values[at] as i64).sum::<i64>();
            let size = rng.choice([3, 30, 5000]).unwrap();
            let centre = [(); 3].map(|()| rng.u64(..size));
            let constant = sum(centre) + rng.i64(-1..=1);
            let terms: Vec<_> = (0..).zip(weights).collect();
            let equal = linear(&mut context, &terms, Relation::Equal, constant);
            let at_most = linear(&mut context, &terms, Relation::AtMost, constant);
            let near =
                cube(5).map(|step| [0, 1, 2].map(|at| (centre[at] + step[at]).saturating_sub(2)));
            let far: Vec<_> =
                (0..99).map(|_| [(); 3].map(|()| rng.u64(..1 << 40) >> rng.u32(..40))).collect();
            for values in near.chain(cube(4)).chain(far) {
                let found = [&equal, &at_most].map(|a| accepts(a, &[0, 1, 2], &values));
                let expected = [sum(values) == constant, sum(values) <= constant];
                assert_eq!(
                    found,
                    expected,
                    "{:?} {weights:?} {constant} {values:?}",
                    context.numeration()
                );
            }
        }
    }
}

#[test]
fn long_constants_take_linear_work() {
    for mut context in contexts() {
        let mut work = Vec::new();
        for digits in [250, 1000] {
            let before = context.work();
            let constant = UBig::from(10_u8).pow(digits) / 7_u8;
            let a = linear(&mut context, &[(0, 1), (1, -1)], Relation::AtMost, constant.clone());
            let y = UBig::from(3_u8).pow(900);
            assert!(a.accepts(&[(0, &constant + &y), (1, y.clone())]));
            assert!(!a.accepts(&[(0, &constant + &y + 1_u8), (1, y)]));
            work.push(context.work() - before);
        }
        assert!(work[1] < 6 * work[0], "{:?} {work:?}", context.numeration());
    }
}

#[test]
fn many_terms_do_not_list_the_letters() {
    for mut context in contexts().filter(|context| context.numeration().base.radix().is_some()) {
        let tracks: Vec<_> = (0..24).collect();
        let terms: Vec<_> = tracks.iter().map(|&track| (track, 1)).collect();
        let a = linear(&mut context, &terms, Relation::Equal, 24_000);
        assert!(accepts(&a, &tracks, &[1000; 24]));
        assert!(!accepts(&a, &tracks, &[1001; 24]));
    }
}

#[test]
fn a_large_common_factor_is_divided_out() {
    for mut context in contexts() {
        let factor = IBig::from(10).pow(40);
        let terms = [(0, factor.clone()), (1, -&factor)];
        let less = linear(&mut context, &[(0, 1), (1, -1)], Relation::AtMost, -1);
        assert_eq!(context.linear(&terms, Relation::AtMost, &IBig::from(-1)).unwrap(), less);
        assert!(context.linear(&terms, Relation::Equal, &IBig::ONE).unwrap().is_empty());
    }
}

fn holds(relation: &Binary, [a, b, c]: [u64; 3]) -> bool {
    match *relation {
        Binary::And => c == a & b,
        Binary::Or => c == a | b,
        Binary::Xor => c == a ^ b,
        Binary::Power => a.is_power_of_two(),
        Binary::LowestBit => a > 0 && b == 1 << a.trailing_zeros(),
        Binary::BitLength => b == 1 << (64 - a.leading_zeros()),
        Binary::PlaceMod { modulus, residue } => {
            a.is_power_of_two() && a.ilog2().checked_rem(modulus) == Some(residue)
        }
        Binary::PopcountMod { modulus, residue } => {
            a.count_ones().checked_rem(modulus) == Some(residue)
        }
    }
}

#[test]
fn bit_relations_hold_on_any_tracks() {
    use Binary::*;
    let mut relations = vec![And, Or, Xor, Power, LowestBit, BitLength];
    for [modulus, residue] in [[0, 0], [1, 0], [2, 1], [3, 0], [3, 2], [3, 3]] {
        relations.extend([PlaceMod { modulus, residue }, PopcountMod { modulus, residue }]);
    }
    for mut context in ORDERS.map(|order| context(Base::Radix(2), order)) {
        for relation in &relations {
            for tracks in [[0, 1, 2], [2, 0, 1], [1, 1, 0], [0, 2, 0]] {
                let a = context.binary(relation, &tracks[..relation.arity()]).unwrap();
                for values in cube(18) {
                    let expected = holds(relation, tracks.map(|track| values[track as usize]));
                    assert_eq!(
                        accepts(&a, &[0, 1, 2], &values),
                        expected,
                        "{relation:?} {values:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_finite_set_is_the_union_of_its_tuples() {
    let mut rng = Rng::with_seed(11);
    for mut context in contexts() {
        for tracks in [&[][..], &[4], &[9, 2], &[1, 5, 1]] {
            for (count, size) in [(0, 1), (1, 1), (12, 3), (12, 200), (2, u64::MAX)] {
                let tuple = |_| tracks.iter().map(|_| rng.u64(..size)).collect();
                let tuples: Vec<Vec<u64>> = (0..count).map(tuple).collect();
                let mut union = context.constant(false);
                for tuple in &tuples {
                    let mut point = context.constant(true);
                    for (&track, &value) in tracks.iter().zip(tuple) {
                        let equal = linear(&mut context, &[(track, 1)], Relation::Equal, value);
                        point = context.and(&point, &equal).unwrap();
                    }
                    union = context.or(&union, &point).unwrap();
                }
                assert_eq!(context.from_tuples(tracks, &tuples).unwrap(), union, "{tuples:?}");
            }
        }
    }
}
