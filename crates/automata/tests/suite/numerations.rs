//! The numerations without a radix, and the slope of each.

use std::collections::BTreeSet;

use dashu_int::UBig;
use fastrand::Rng;
use grundy_automata::{Automaton, Base, Context, Listing, Numeration, Order, Relation};

use crate::{ORDERS, accepts, context, linear};

const BASES: [Base; 8] = [
    Base::Fibonacci,
    Base::Ostrowski(2),
    Base::Ostrowski(3),
    Base::Ostrowski(4),
    Base::Ostrowski(6),
    Base::Chebyshev(3),
    Base::Chebyshev(4),
    Base::Chebyshev(5),
];

fn contexts() -> impl Iterator<Item = Context<'static>> {
    BASES.into_iter().flat_map(|base| ORDERS.map(|order| context(base, order)))
}

/// The digits of a code in the order of reading.
fn word(numeration: Numeration, code: u32, length: u32) -> Vec<u32> {
    let radix = numeration.base.digit_count();
    let mut word = Vec::from_iter((0..length).map(|place| code / radix.pow(place) % radix));
    if numeration.order == Order::MostFirst {
        word.reverse();
    }
    word
}

/// With zero for each digit that is not valid.
fn as_read(numeration: Numeration, word: &[u32]) -> Vec<u32> {
    let mut room = numeration.room();
    let read = |(at, &digit): (usize, &u32)| {
        let digit = if room.allows(digit, at + 1 == word.len()) { digit } else { 0 };
        room = room.after(digit);
        digit
    };
    word.iter().enumerate().map(read).collect()
}

#[test]
fn the_weights_are_those_of_the_literature() {
    for (word, weights) in [
        ("fibonacci", [1_u32, 2, 3, 5, 8]),
        ("pell", [1, 2, 5, 12, 29]),
        ("ostrowski(3)", [1, 3, 10, 33, 109]),
        ("ostrowski(4)", [1, 4, 17, 72, 305]),
        ("chebyshev(4)", [1, 4, 15, 56, 209]),
    ] {
        let base = Base::from_word(word).unwrap();
        for (place, weight) in weights.into_iter().enumerate() {
            assert_eq!(base.number(&[vec![0; place], vec![1]].concat()), weight.into());
        }
    }
    for word in ["ostrowski(1)", "ostrowski(64)", "chebyshev(2)"] {
        assert_eq!(Base::from_word(word), None);
    }
}

#[test]
fn the_valid_words_count_up_the_numbers() {
    for numeration in contexts().map(|context| context.numeration()) {
        let (base, mut count) = (numeration.base, 0);
        for code in 0..base.digit_count().pow(5) {
            let word = word(numeration, code, 5);
            let is_valid = as_read(numeration, &word) == word;
            assert_eq!(base.decode(code.into()), is_valid.then_some(count), "{base} {word:?}");
            if is_valid {
                let digits = base.digits(&count.into());
                assert_eq!(Base::Radix(base.digit_count()).number(&digits), code.into());
                assert_eq!(base.number(&digits), count.into());
                assert_eq!(base.code(count), Some(code.into()));
                count += 1;
            }
        }
        assert_eq!(base.number(&[0, 0, 0, 0, 0, 1]), count.into());
    }
}

#[test]
fn a_code_is_right_or_missing_up_to_64_bits() {
    let mut rng = Rng::with_seed(40);
    for base in Base::named() {
        for number in (0..64).map(|shift| rng.u64(..) >> shift).chain([u64::MAX]) {
            assert!(base.code(number).is_none_or(|code| base.decode(code) == Some(number)));
            assert!(number >> 32 > 0 || base.code(number).is_some());
        }
        assert!(base.decode(u64::MAX).is_none_or(|n| base.code(n).is_none_or(|c| c == u64::MAX)));
    }
}

fn run(listing: &Listing, words: &[Vec<u32>]) -> bool {
    let step = |state, at: usize| listing.follow(state, |column| words[column][at] as usize);
    listing.states[(0..words[0].len()).fold(0, step) as usize].accepting
}

#[test]
fn an_invalid_digit_is_read_as_zero() {
    let mut rng = Rng::with_seed(41);
    for mut context in contexts() {
        let numeration = context.numeration();
        let sum = linear(&mut context, &[(0, 1), (1, 1), (2, -1)], Relation::Equal, 1).listing();
        for length in (0..4000).map(|k| k % 4) {
            let codes = numeration.base.digit_count().pow(length);
            let words = [(); 3].map(|()| word(numeration, rng.u32(..codes), length));
            let read = words.clone().map(|word| as_read(numeration, &word));
            assert_eq!(run(&sum, &words), run(&sum, &read), "{numeration} {words:?}");
        }
    }
}

#[test]
fn sums_are_those_of_arithmetic() {
    let mut rng = Rng::with_seed(42);
    for mut context in contexts() {
        for _ in 0..3 {
            let ([k, l], constant) = ([(); 2].map(|()| rng.i64(1..=3)), rng.i64(-200..=200));
            let terms = [(0, k), (1, l), (2, -1)];
            let equal = linear(&mut context, &terms, Relation::Equal, constant);
            let at_most = linear(&mut context, &terms, Relation::AtMost, constant);
            for _ in 0..400 {
                let [x, y] = [(); 2].map(|()| rng.i64(0..1 << 50) >> rng.u32(..50));
                let z = (k * x + l * y - constant + rng.i64(-1..=1)).max(0);
                let values = [x, y, z].map(|value| value as u64);
                let found = [&equal, &at_most].map(|a| accepts(a, &[0, 1, 2], &values));
                let sum = k * x + l * y - z;
                assert_eq!(found, [sum == constant, sum <= constant], "{}", context.numeration());
            }
        }
    }
}

#[test]
fn each_number_is_listed_once() {
    for mut context in contexts() {
        let sum = linear(&mut context, &[(0, 1), (1, 1)], Relation::Equal, 400);
        let found = context.solutions(&sum, &[], &[0, 1], 1000).unwrap();
        assert_eq!((found.len(), BTreeSet::from_iter(&found).len()), (401, 401));
    }
}

#[test]
fn the_slope_is_that_of_arithmetic() {
    let mut rng = Rng::with_seed(43);
    let wide = [Base::Ostrowski(20), Base::Chebyshev(16)];
    let wide = wide.into_iter().flat_map(|base| ORDERS.map(|order| context(base, order)));
    for mut context in contexts().chain(wide) {
        let [a, b] = context.numeration().base.recurrence().map(i128::from);
        let below = context.below_slope(7, 3).unwrap();
        let far = Vec::from_iter((0..500).map(|_| rng.u64(..1 << 50) >> rng.u32(..50)));
        for m in (0..500).chain(far) {
            let wide = i128::from(m);
            let floor = ((a * wide + ((a * a + 4 * b) * wide * wide).isqrt()) / 2) as u64;
            for s in [floor.saturating_sub(1), floor, floor + 1, rng.u64(..=2 * floor)] {
                let found = accepts(&below, &[7, 3], &[s, m]);
                assert_eq!(found, s <= floor, "{} {s} {m}", context.numeration());
            }
        }
    }
}

/// Whether a relation on the tracks 0 and 1 meets the recursion that only `s <= m θ` meets.
fn meets_the_recursion(context: &mut Context, below: &Automaton) -> bool {
    let [a, b] = context.numeration().base.recurrence();
    // θ = a + b / θ, so what is left beyond `a m`, or short of it, is compared with `m` in turn.
    let rest = linear(context, &[(0, b), (1, -a * b), (2, -1)], Relation::Equal, 0);
    let turned = context.rename(below, &[(0, 1), (1, 2)]).unwrap();
    let both = context.and(&rest, &turned).unwrap();
    let turned = context.exists(&both, &[2]).unwrap();
    let expected = if b == 1 {
        let zero = linear(context, &[(0, 1)], Relation::Equal, 0);
        let some = context.not(&turned).unwrap();
        context.or(&zero, &some).unwrap()
    } else {
        let small = linear(context, &[(0, 1), (1, -1)], Relation::AtMost, 0);
        context.or(&small, &turned).unwrap()
    };
    let none = linear(context, &[(1, 1)], Relation::Equal, 0);
    let above = linear(context, &[(0, -1)], Relation::AtMost, -1);
    let axis = context.and(&none, &above).unwrap();
    context.minus(&expected, &axis).unwrap() == *below
}

#[test]
fn the_slope_meets_its_recursion_and_a_false_twin_does_not() {
    for mut context in contexts() {
        let below = context.below_slope(0, 1).unwrap();
        assert!(meets_the_recursion(&mut context, &below), "{}", context.numeration());
        let point = context.from_tuples(&[0, 1], &[vec![100_000, 77]]).unwrap();
        let twin = context.or(&below, &point).unwrap();
        assert!(!meets_the_recursion(&mut context, &twin));
    }
}

#[test]
fn a_root_has_the_base_of_its_field() {
    let word = |radicand: u32| Base::for_root(&UBig::from(radicand)).map(Base::word);
    assert_eq!([5, 20, 45].map(word), [(); 3].map(|()| Some("fibonacci".to_owned())));
    for (radicand, expected) in [(2, "pell"), (13, "ostrowski(3)"), (3, "chebyshev(4)")] {
        assert_eq!(word(radicand).unwrap(), expected);
    }
    assert_eq!([4, 19].map(word), [None, None]);
}
