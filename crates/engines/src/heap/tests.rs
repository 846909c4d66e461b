use grundy_base::Budget;
use grundy_language::RuleFile;
use grundy_search::{Engine, Known, Resources};

use super::Sequence;
use super::filter::Filter;
use crate::sweep::SweepEngine;

fn game(moves: &str) -> RuleFile {
    let text = format!("position n\n{moves}");
    RuleFile::parse("test", text.as_bytes(), &[]).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The sieve or the filter sets in after a thousand heaps, where values are large and few of them rare.
#[test]
fn sequences_without_a_sparse_space_agree_with_the_compiled_engine() {
    let treblecross = "move n -> a plus n - 3 - a for a <= n - 3";
    // The last game outgrows the filter, and then the sieve.
    for (moves, last, value) in [
        (treblecross, 6000, 64),
        ("move n -> a plus n - k - a for k in {3, 7}, 1 <= a < n - k if 2 * a != n - k", 6000, 64),
        (&format!("{treblecross} \n move n -> n - k for 1 <= k <= isqrt(n) // 9"), 6000, 64),
        ("move n -> a plus n - a for 1 <= a < n \n move n -> u for u < n", 6000, 64),
        (&format!("{treblecross} \n move n -> n - k for 1 <= k <= n // 2"), 9000, 4096),
    ] {
        let (file, resources) =
            (game(moves), Resources { budget: Budget::default(), threads: 1, is_portable: false });
        let compiled = SweepEngine.table(file.rules(), &[last], &resources).unwrap().0;
        for filter in [Filter::new(), None] {
            let mut fast = Sequence::with_filter(file.rules(), false, filter).unwrap();
            assert!(fast.extend(last, None, &resources.budget).unwrap());
            let differs = (0..=last).find(|&heap| fast.value(&[heap]) != compiled.value(&[heap]));
            assert_eq!(differs, None, "{moves}");
        }
        assert!((0..last).any(|heap| compiled.value(&[heap]) > Some(value)), "{moves}");
    }
}
