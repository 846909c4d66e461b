use std::cell::RefCell;

use super::*;

/// Few heaps have large values, so that a pair that is passed over shows as a missing sum.
#[test]
fn the_filter_leaves_exactly_the_missing_sums() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut partly_found = 0;
    for (limit, rarity) in [(8, 9000), (64, 3000), (PAGE, 1), (PAGE, 900), (LIMIT, 1), (LIMIT, 500)]
    {
        let Some(mut filter) = Filter::new() else { return };
        let mut values = Vec::new();
        while values.len() < 300_000 {
            for _ in 0..=random.usize(..=values.len() / 3) {
                let bound = if random.u32(..rarity) == 0 { limit } else { 2 };
                values.push(random.usize(..bound) as u16);
            }
            let pairs = [(); 2].map(|()| {
                let total = values.len() - 1 - (random.usize(..values.len()) >> random.u8(..9));
                let end = total / 2 + 1 - (random.usize(..=total / 2) >> random.u8(..9));
                Pairs { total, first: random.usize(..=end) >> random.u8(..9), end }
            });
            let pairs = &pairs[..random.usize(1..=2)];
            let mut seen = vec![false; limit];
            for &Pairs { total, first, end } in pairs {
                (first..end).for_each(|a| seen[usize::from(values[a] ^ values[total - a])] = true);
            }
            let missing = Vec::from_iter((0..limit).filter(|&value| !seen[value]));
            let asked = RefCell::new(Vec::new());
            let all_taken = |value| {
                asked.borrow_mut().push(value);
                true
            };
            assert_eq!(filter.mex(&values, pairs.iter().copied(), limit, all_taken), limit);
            assert_eq!(asked.into_inner(), missing);
            let mex = filter.mex(&values, pairs.iter().copied(), limit, |_| false);
            assert_eq!(mex, missing.first().copied().unwrap_or(limit));
            partly_found += usize::from(values.len() > 20_000 && !missing.is_empty());
        }
    }
    assert!(partly_found > 30, "{partly_found}");
}
