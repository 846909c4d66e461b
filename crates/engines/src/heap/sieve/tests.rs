use super::super::nibbles::choose;
use super::*;

#[test]
fn the_sieve_finds_the_mex_of_any_pairs() {
    let Some(sift) = choose() else { return };
    let mut random = fastrand::Rng::with_seed(1);
    let mut found = std::collections::BTreeSet::new();
    for limit in [16, 64, 512, 1024, LIMIT] {
        let (mut sieve, mut values) = (Sieve::new(sift), Vec::new());
        for _ in 0..150 {
            values.extend((0..random.u8(1..)).map(|_| random.usize(..limit) as u16));
            let pair = |_| {
                let total = random.usize(..values.len());
                let end = random.usize(..=total / 2 + 1);
                Pairs { total, first: random.usize(..=end) >> random.u8(..4), end }
            };
            let pairs = [(); 3].map(pair);
            let pairs = &pairs[..random.usize(..=3)];
            let (marked, taken) = (random.u8(..), random.usize(2..9));
            let mut marks = Vec::from_iter((0..limit).map(|_| (random.u8(..) < marked).into()));
            let mut seen = Vec::from_iter((0..limit).map(|v| marks[v] == 1 || v % taken == 0));
            for &Pairs { total, first, end } in pairs {
                (first..end).for_each(|a| seen[usize::from(values[a] ^ values[total - a])] = true);
            }
            let (mex, _) =
                sieve.mex(&values, pairs.iter().copied(), &mut marks, |v| v % taken == 0);
            assert_eq!(mex, seen.iter().take_while(|&&seen| seen).count());
            found.insert(mex);
        }
    }
    assert!(found.len() > 50 && found.last() > Some(&PAGE), "{found:?}");
}
