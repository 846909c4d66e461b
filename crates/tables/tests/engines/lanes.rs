//! The sweep in lanes, against the plain engine and, where that is too slow, the portable path.
//! A processor without AVX-512 has no lanes, and compares its usual path.

use grundy_tables::{Engine, Range, stats};

use crate::support::{Notes, parse, rows, settings};

const NIM: &str = "move x -> u for u < x\nmove y -> u for u < y\nmove z -> u for u < z";
const PILES: &str = "unordered x, y, z\nmove x -> u for u < x";
const MERGE: &str = "move x, y -> x + y, 0 if x > 0 and y > 0";

fn has_lanes() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[test]
fn lanes_agree() {
    let partly = "unordered x, z\nmove x -> u for u < x\nmove y -> u for u < y";
    for (rules, max, other, takes) in [
        (format!("{NIM}\nmove x, z -> 0, z // 2 if x % 3 == 1"), [17, 15, 33], Engine::Plain, true),
        (format!("{PILES}\n{MERGE}"), [16, 31, 47], Engine::Plain, true),
        (format!("{partly}\nmove y -> 0 plus 0 if y > x"), [15, 16, 31], Engine::Plain, true),
        ("distinct x, y, z\nmove x -> u for u < x".to_owned(), [15, 31, 47], Engine::Plain, true),
        (format!("{PILES}\n{MERGE}"), [100, 200, 420], Engine::Portable, true),
        (format!("{PILES}\n{MERGE} and (x xor y) % 3 == 0"), [150; 3], Engine::Portable, true),
        (format!("{PILES}\nmisere"), [47; 3], Engine::Portable, false),
        (format!("{PILES} if y % 5 != 1"), [47; 3], Engine::Portable, false),
    ] {
        let text = format!("position x, y, z\n{rules}");
        let file = parse(&text);
        let (rules, range) = (file.rules(), Range::new(file.rules(), max.to_vec()).unwrap());
        let value = file.number("--by", "grundy").unwrap();
        let ask = |with| {
            (rows(rules, &range, with).unwrap(), stats(rules, &range, &value, None, with).unwrap())
        };
        let (other, mut fast) = (settings(other, 1), settings(Engine::Auto, 2));
        let notes = Notes::attach(&mut fast);
        assert!(ask(&fast) == ask(&other), "{text}");
        assert_eq!(
            notes.text().contains("in lanes"),
            takes && has_lanes(),
            "{text}\n{}",
            notes.text()
        );
    }
}
