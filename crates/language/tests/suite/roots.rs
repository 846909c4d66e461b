//! `floor` and `ceil` of seeded expressions with a root, against floating point on small numbers.

use grundy_base::Int;

use crate::random::Random;
use crate::{evaluate, file};

/// Its text, and its value where it is defined.
fn real(random: &mut Random, depth: usize, leaves: &[(&str, f64)]) -> (String, Option<f64>) {
    if depth == 0 {
        let (text, value) = leaves[random.below(leaves.len())];
        return (text.to_owned(), Some(value));
    }
    let [(a, x), (b, y)] = [(); 2].map(|()| {
        let depth = random.below(depth);
        real(random, depth, leaves)
    });
    let sign = random.pick(&["+", "-", "*", "/"]);
    let value = x.zip(y).and_then(|(x, y)| match sign {
        "+" => Some(x + y),
        "-" => Some(x - y),
        "*" => Some(x * y),
        _ => (y.abs() > 1e-9).then(|| x / y),
    });
    (format!("({a} {sign} {b})"), value)
}

#[test]
fn rounding_agrees_with_floating_point() {
    let (rules, mut random) = (file("position x, y\nmove x -> x - 1"), Random(1));
    let mut compared = 0;
    for _ in 0..4000 {
        let [x, y] = [(); 2].map(|()| random.below(10) as u8);
        let (position, five) = ([x.into(), y.into()], 5.0_f64.sqrt());
        let (x, y) = (f64::from(x), f64::from(y));
        let roots = [
            [("phi", (1.0 + five) / 2.0), ("-sqrt(5)", -five)],
            [("sqrt(y)", y.sqrt()); 2],
            [("sqrt(3)", 3.0_f64.sqrt()), ("sqrt(4)", 2.0)],
        ];
        let leaves = [&[("x", x), ("(y - 4)", y - 4.0), ("3", 3.0)], &roots[random.below(3)][..]];
        let (text, value) = real(&mut random, 3, &leaves.concat());
        // Numbers as small as these are whole if they come that near.
        let value =
            value.map(|own| if (own - own.round()).abs() < 1e-9 { own.round() } else { own });
        for (name, wanted) in [("floor", value.map(f64::floor)), ("ceil", value.map(f64::ceil))] {
            match evaluate(&rules, &format!("{name}{text}"), &position) {
                Err(error) if error.message().contains("only the root of a constant") => {}
                found => {
                    let wanted = wanted.map(|own| Int::from(own as i64));
                    assert_eq!(found.ok(), wanted, "{name}{text} at {position:?}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 7000, "{compared}");
}
