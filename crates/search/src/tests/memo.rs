use grundy_base::Int;

use crate::reference::Memo;

#[test]
fn positions_of_any_size_come_back_as_they_went_in() {
    let powers = [0, 6, 7, 13, 62, 63, 64, 128, 1000].map(|bits| Int::ONE << bits);
    let numbers: Vec<Int> = powers.iter().flat_map(|n| [n - 1, n.clone()]).collect();
    let pairs = numbers.iter().flat_map(|a| numbers.iter().map(|b| vec![a.clone(), b.clone()]));
    let mut memo = Memo::default();
    for _ in 0..2 {
        for (id, pair) in (0..).zip(pairs.clone()) {
            assert_eq!(memo.meet(&pair).unwrap(), id);
            assert_eq!(memo.position(id), pair);
        }
    }
}
