//! The translation against the exact evaluator, position by position.

use fastrand::Rng;
use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Budget, ErrorKind, Int};
use grundy_language::{Compare, Evaluator, Family, Quantifier, RuleFile};

use super::{Linear, Place, Value};
use crate::random::{Grammar, seeds, write};
use crate::theory::{Reading, Step, Theory};

/// In a form, `#` stands for a number, `?` for a condition, `@` for a list, `~` for a place and
/// `$` for a binder, which the rest of the form may use.
const NUMBERS: &str = "# + #; # - #; -#; 3 * #; # * -2; # // 2; # // -3; # % 3; # % -4; abs(#); \
    # // (x % 3); # % (y % 3 - 1); (# % 3) * #; # ** (x % 2); (# % 4) ** (y % 3 - 1); \
    isqrt(# % 7 - 1); if ? then # else #; min(#, #); max(#, #, #); count(?, ?); sum(@); len(@); \
    min(@); max(@); [#, #, #][#]; sorted(#, #, #)[x % 3]; max(# for $ < x); sum(# for $ < 3 if ?); \
    mex(#, #); mex(@); sum(@[#:]); max(0, @[:#:-1]); @[#]; @[1]; sorted(@)[x % 2]; sum(# for # <= $ < y % 4)";
const DIGITS: &str = "# xor #; # & #; # | #; # << 2; # >> 1; # >> (y % 3 - 1); nimsum(@); \
    popcount(#) % 3; (~ + #) % 3; 2 ** ~; 3 << ~; # >> ~ & 1; # % 2 ** ~; # % (2 ** ~ // 2); ~; \
    # % (2 * 2 ** ~); # // 2 ** ~ % 2; # // (1 << ~) & 1; min(popcount(#), 2)";
const PLACES: &str = "v2(#); bit_length(#); ~ + 1; ~ - 1; min(~, ~); max(~, 1); if ? then ~ else 2";
const CONDITIONS: &str = "# < #; # <= #; # == #; # != #; # > #; # >= #; not ?; ? and ?; ? or ?; \
    ? implies ?; ? iff ?; if ? then ? else ?; # in @; all(? for $ < x); any(? for y <= $ <= x); \
    all(? for $ in @); any(? for $ in @); any(? for $ < y if ?); all([? for $ < y], ?)";
const PLACE_CONDITIONS: &str = "~ < ~; ~ == ~; ~ >= x % 3; \
    any(x >> $ & 1 == 1 and ? for $ < bit_length(y)); all((x >> $) % 2 == 0 for 1 <= $ <= ~); \
    popcount(#) == 1; 2 > popcount(#); popcount(#) + popcount(#) - 1 <= # % 3; \
    any(# % 2 ** $ == 2 ** $ - 1 for 1 <= $ <= #); any(2 ** $ == # for $ < #)";
const LISTS: &str = "[#, #]; {#, #, #}; sorted(#, #); [@, #]; [# for $ < x]; [# for $ in @ if ?]; \
    [# for $ < 2 if ?]; {# for $ <= y}";

struct Writer {
    rng: Rng,
    binary: bool,
    binders: usize,
}

impl Writer {
    fn write(&mut self, sort: char, depth: u32, names: &[String]) -> String {
        if depth == 0 || (sort == '#' && self.rng.u8(..4) == 0) {
            let mut leaf = || match self.rng.usize(..names.len() + 1) {
                0 => format!("({})", self.rng.i8(-2..6)),
                k => names[k - 1].clone(),
            };
            return match sort {
                '#' => leaf(),
                '?' => format!("({} < {})", leaf(), leaf()),
                '@' => format!("[{}, {}]", leaf(), leaf()),
                _ => format!("bit_length({})", leaf()),
            };
        }
        let digits = self.binary && self.rng.u8(..3) == 0;
        let forms = match sort {
            '#' if digits => DIGITS,
            '#' => NUMBERS,
            '?' if digits => PLACE_CONDITIONS,
            '?' => CONDITIONS,
            '@' => LISTS,
            _ => PLACES,
        };
        let forms: Vec<&str> = forms.split("; ").collect();
        let form = forms[self.rng.usize(..forms.len())];
        self.binders += 1;
        let binder = format!("u{}", self.binders);
        let inner = [names, &[binder.clone(), binder.clone()]].concat();
        let unseen = form
            .find(" for ")
            .map_or(0..form.len(), |from| from..form.find(" if ").unwrap_or(form.len()));
        let text: String = (form.char_indices())
            .map(|(at, symbol)| match symbol {
                '$' => binder.clone(),
                '#' | '?' | '@' | '~' => {
                    self.write(symbol, depth - 1, if unseen.contains(&at) { names } else { &inner })
                }
                other => other.to_string(),
            })
            .collect();
        if sort == '@' { text } else { format!("({text})") }
    }
}

/// Returns whether the expression could be translated.
fn agrees(text: &str, base: Base) -> bool {
    // Little memory cuts the rare huge automaton short.
    let (file, budget) =
        (RuleFile::parse("", b"position x, y", &[]).unwrap(), Budget::new(4 << 20, None));
    let expr = file.number("", text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let numeration = Numeration { base, order: Order::LeastFirst };
    let mut theory = Theory::new(file.rules(), numeration, &budget);
    let (coordinates, tuple, out) = (theory.coordinates().to_vec(), theory.tuple(), theory.value());
    let t = &mut theory.translator;
    t.begin(&tuple);
    let Ok(value) = t.value(&expr) else { return false };
    let formulas = match &value {
        Value::Place(Place { power: number, .. }) | Value::Number(number) => [1, -1].map(|sign| {
            t.compare_numbers(Compare::Equal, &Linear::from(out).times(&sign.into()), number)
        }),
        Value::Outcome { .. } => unreachable!("there is no solution"),
        Value::Multiple(_) => unreachable!("there is no divisor"),
        Value::Count { .. } | Value::Ones(_) => return false,
    };
    let definedness = t.definedness.clone();
    for position in (0..49).map(|k| [Int::from(k / 7), Int::from(k % 7)]) {
        let fixed: Vec<_> = coordinates.iter().copied().zip(position.clone()).collect();
        let mut solve = |formula, free| theory.solutions(formula, &fixed, free, 2);
        let (mut met, mut is_in_doubt) = (Vec::new(), false);
        for condition in &definedness {
            let Ok(found) = solve(condition.formula, &[]) else { return false };
            is_in_doubt |= !found.is_empty() && condition.error.kind() == ErrorKind::Limit;
            met.extend(found.first().map(|_| condition.exact));
        }
        // Where a binder is in doubt, the formula means nothing.
        if is_in_doubt {
            continue;
        }
        let context = format!("{text} in {base:?} at {position:?}");
        let wanted = match Evaluator::new(&position, &budget).number(&expr) {
            Ok(wanted) => wanted,
            Err(error) => {
                assert!(error.kind() == ErrorKind::Limit || !met.is_empty(), "missed: {context}");
                continue;
            }
        };
        assert!(!met.contains(&true), "wrongly undefined: {context}");
        let mut found = Vec::new();
        for (formula, sign) in formulas.into_iter().zip([1, -1]) {
            let Ok(tuples) = solve(formula, std::slice::from_ref(&out)) else { return false };
            found.extend(tuples.into_iter().map(|tuple| &tuple[0] * sign));
        }
        found.dedup();
        let wanted = match &value {
            Value::Place(place) => Int::ONE << usize::try_from(wanted - &place.offset).unwrap(),
            _ => wanted,
        };
        assert_eq!(found, [wanted], "{context}");
    }
    true
}

#[test]
fn roots_have_the_values_and_errors_of_the_evaluator() {
    let bases = [Base::Fibonacci, Base::Ostrowski(2), Base::Ostrowski(3), Base::Chebyshev(4)];
    for (base, c) in bases.into_iter().zip([5, 2, 13, 3]) {
        for form in [
            "isqrt(C * x ** 2)",
            "isqrt((x - 3) * C * (x - 3))",
            "isqrt((2 * y) ** 2 * C)",
            "x == isqrt(C * (y - x) ** 2)",
            "x + 2 != ceil((y - 2 * x) // 3 * -sqrt(C))",
            "1 // (isqrt(C * (y - x) ** 2) % 3) < 1",
            "any(floor(u * sqrt(C)) == y for u < x)",
        ] {
            assert!(agrees(&form.replace('C', &c.to_string()), base), "{form} in {base}");
        }
    }
    for text in ["isqrt(9 * (x - y) ** 2) < 7", "isqrt(7 * (x % 5 - 2) ** 2) > y"] {
        assert!(agrees(text, Base::Radix(2)), "{text}");
    }
    for text in ["isqrt(2 * x ** 2)", "isqrt(5 * x * y)", "isqrt(5 * x ** 3)", "isqrt(-5 * x * x)"]
    {
        assert!(!agrees(text, Base::Fibonacci), "{text}");
    }
}

#[test]
fn random_expressions_have_the_values_and_errors_of_the_evaluator() {
    let (seeds, mut translated) = (seeds(1200), 0);
    for seed in seeds.clone() {
        let base =
            [Base::Radix(2), Base::Radix(2), Base::Radix(3), Base::Fibonacci][seed as usize % 4];
        let mut writer = Writer { rng: Rng::with_seed(seed), binary: seed % 4 < 2, binders: 0 };
        let (sort, depth) =
            (if writer.rng.bool() { '#' } else { '?' }, 2 + u32::from(seed % 12 == 0));
        let text = writer.write(sort, depth, &["x".into(), "y".into()]);
        translated += usize::from(agrees(&text, base));
    }
    assert!(2 * translated >= seeds.count(), "only {translated} were translated");
}

#[test]
fn all_stops_in_the_order_of_a_sorted_list() {
    assert!(agrees("all(6 // (p % 8) < 2 for p in sorted(x, y))", Base::Radix(2)));
    assert!(agrees("any(6 // (p % 8 - 3) < 0 for p in {x, y})", Base::Radix(2)));
}

#[test]
fn what_is_regular_is_translated_however_it_is_spelt() {
    for text in [
        "popcount(x + y) == 1",
        "popcount(3 * x - y) in {0, 3}",
        "sum(popcount(p) for p in [x, y]) <= x % 4",
        "min(popcount(9 * x + y), 3)",
        "max((x - y) % 2 ** i for i <= 3 + bit_length(y))",
        "any((x - y) // 2 ** i % 2 == 0 for 1 <= i < 20)",
        "all((x - 2) % (2 * 2 ** i) != y for i < x)",
        "[q for q in [x, 3, y - 1, x - y] if q % 3 > 0][y % 3]",
        "sorted(q - 2 for q in [x, y, 4, 6 // (x % 4)] if q != 1)[1]",
        "{6 // (q % 4) for q in [x, y, x + y] if q % 4 > 0}[1]",
        "sum(y + i for 1 <= i < x % 5)",
        "mex(u - 1 for u < x if u != y)",
        "sum([x, 3, y, 1][x - 3:y:2])",
        "[q for q in [x, 3, y] if q != 2][::-1][1]",
        "any(3 * k == x + y for k >= 1)",
        "all(x % 2 ** i != y for i > 0)",
    ] {
        assert!(agrees(text, Base::Radix(2)), "{text}");
    }
}

#[test]
fn half_a_power_of_two_may_be_zero() {
    let text = "(if y > 0 then 2 ** (bit_length(y) - 1) else 0) + x % (2 ** bit_length(y) // 2)";
    assert!(agrees(text, Base::Radix(2)));
}

#[test]
fn a_difference_has_a_remainder_by_a_power_of_two() {
    assert!(agrees("(x >> 2 & 1) + (0 + abs(x) - y) % (4 + x - x)", Base::Radix(2)));
}

/// Beside the divisor `D`: `#` is any number, `^` one that is not far above the divisor, `!` one
/// that has nothing to do with it, and `?` a condition.
const MULTIPLES: &Grammar = &[
    (
        '#',
        "x; y; x + y; x - y",
        "# + #; # - #; -#; 2 * #; # + ^; # - ^; ^; D * !; ! * (2 * D); # % (2 * D); # // 2; # // 3; \
        abs(#); min(#, #); max(#, ^); if ? then # else #; sorted(#, #)[1]; [#, ^][y % 2]; \
        sum({#, #}); max(x - D * $ for $ <= # if D * $ <= y); min(# - $ for $ < D); \
        max(0, [$ for $ <= # if $ % D == ^])",
    ),
    (
        '^',
        "D; D - 1; 1; 3; -2; x % D; y % D; m",
        "# % D; # % 3; ^ + ^; ^ - ^; -^; 2 * ^; ^ // 2; ^ // -2; ^ % 3; ^ xor ^; ^ | 1; ^ & ^; \
        ^ >> 1; abs(^); min(^, ^); if ? then ^ else ^; ?; (# % (2 * D)) xor 1; ^ % D",
    ),
    (
        '!',
        "x // D; y // D; 2",
        "# // D; # // (2 * D); ^ // D; ! + 1; ! - !; ! xor !; # % 2; max($ for $ <= x if D * $ <= #)",
    ),
    (
        '?',
        "x < y; x == D; y % D == 0",
        "# < #; # <= #; # == #; # != #; # > ^; ^ >= #; ^ < ^; ! < !; not ?; ? and ?; # in [#, ^]; \
        any(# + $ == # for $ < ^); all((# - $) % D != ^ for ^ <= $ <= ^); any(2 * $ == # for $ <= #); \
        all($ % D != ^ for # <= $ < #); any(# - D * $ == ^ for $ <= #); any($ * D > # for $ <= #); \
        all(D * $ != # for 1 <= $ < #); count(D * $ <= # for $ <= #) >= 2; \
        # in [D * $ for $ <= #]; any(any(D * $ + v == # for v < D) for $ <= #); \
        len([$ for $ <= # if D * $ >= #]) == 1; count($ % D == 0 for $ <= #) == 2",
    ),
];

/// Holds the translation for divided coordinates against the evaluator on the whole ones. Returns
/// whether it ever had a value.
fn agrees_when_divided(text: &str, divisor: &str, rng: &mut Rng) -> bool {
    let rules = format!("param m = 1\nposition x, y\ndef D = {divisor}");
    let (file, budget) =
        (RuleFile::parse("", rules.as_bytes(), &[]).unwrap(), Budget::new(4 << 20, None));
    let family = Family::new(&file, &Quantifier::parse(&file, "", &["m >= 1"]).unwrap()).unwrap();
    let whole = family.as_one_game(&budget).unwrap();
    let form = whole.divided(&["x", "y"].map(|name| (name.into(), divisor.into()))).unwrap();
    // Some ranges are refused, because it is not clear whether they reach below 0.
    let Ok(expr) = whole.number("", text) else { return false };
    let mut theory = Theory::new(form.rules(), crate::BINARY, &budget);
    theory.obligations(&Step::Positions(Reading::AsWritten)).unwrap();
    let (coordinates, tuple, out) = (theory.coordinates().to_vec(), theory.tuple(), theory.value());
    let t = &mut theory.translator;
    t.begin(&tuple);
    let numbers = match t.value(&form.number("", text).unwrap()) {
        Ok(Value::Multiple(own)) => [own.times, own.plus],
        Ok(Value::Number(number)) => [Linear::default(), number],
        _ => return false,
    };
    let formulas = numbers.map(|number| {
        let signed = |sign: i8| Linear::from(out).times(&sign.into());
        [1, -1].map(|sign| (t.compare_numbers(Compare::Equal, &signed(sign), &number), sign))
    });
    let doubts = Vec::from_iter(t.definedness.iter().map(|condition| condition.formula));
    let (is_undefined, mut had_a_value) = (t.logic.or(doubts), false);
    for _ in 0..30 {
        let m = Int::from(rng.u8(1..6));
        let by = Evaluator::new(std::slice::from_ref(&m), &budget)
            .number(&form.rules().divided[0].divisor)
            .unwrap();
        let [x, y] = [(); 2].map(|()| Int::from(rng.u8(..)) % (&by * 4));
        let position = [m, &x % &by, &y % &by, &x / &by, &y / &by];
        let fixed: Vec<_> = coordinates.iter().copied().zip(position.clone()).collect();
        if !theory.solutions(is_undefined, &fixed, &[], 1).is_ok_and(|met| met.is_empty()) {
            continue;
        }
        let mut found = [Vec::new(), Vec::new()];
        for (found, formulas) in found.iter_mut().zip(formulas) {
            for (formula, sign) in formulas {
                let Ok(tuples) = theory.solutions(formula, &fixed, &[out], 2) else { return false };
                found.extend(tuples.into_iter().map(|tuple| &tuple[0] * sign));
            }
            found.dedup();
        }
        let position = form.rules().multiplied_out(&position);
        let context = format!("{text} with D = {divisor} at {position:?}: {found:?}");
        let ([times], [plus]) = (&found[0][..], &found[1][..]) else { panic!("{context}") };
        let wanted = Evaluator::new(&position, &budget).number(&expr).ok();
        assert_eq!(Some(times * by + plus), wanted, "{context}");
        had_a_value = true;
    }
    had_a_value
}

#[test]
fn random_multiples_have_the_values_of_the_evaluator() {
    let mut translated = 0;
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let divisor = ["m", "m", "m + 1", "2 * m - 1", "m // 2 + 1"][seed as usize % 5];
        let sort = ['#', '?', '?', '!'][seed as usize % 4];
        let text = write(rng, MULTIPLES, sort, 1 + u32::from(seed % 3 == 0));
        translated += usize::from(agrees_when_divided(&text, divisor, rng));
    }
    assert!(2 * translated >= seeds(60).count(), "only {translated} were translated");
}
