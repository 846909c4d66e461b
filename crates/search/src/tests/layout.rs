use crate::layout::{Chain, Layout, Shape};

#[test]
fn every_tuple_gets_its_own_index_and_none_is_left_over() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let chains = vec![
            Chain { members: vec![0, 2, 3], strict: random.bool() },
            Chain { members: vec![1, 4], strict: random.bool() },
        ];
        let shape = Shape::new((0..5).map(|_| random.u64(0..5)).collect(), chains);
        let ascends = |tuple: &[u64], chain: &Chain| {
            let gap = u64::from(chain.strict);
            chain.members.windows(2).all(|pair| tuple[pair[0]] + gap <= tuple[pair[1]])
        };
        let layout = if random.bool() { Layout::new } else { Layout::by_rows }(shape.clone());
        let mut indices: Vec<usize> = (0..5u64.pow(5))
            .map(|code| (0..5).map(|k| code / 5u64.pow(k) % 5).collect::<Vec<_>>())
            .filter(|t| shape.contains(t) && shape.chains.iter().all(|c| ascends(t, c)))
            .map(|tuple| layout.index(&tuple))
            .collect();
        indices.sort_unstable();
        assert_eq!(indices, (0..layout.cells as usize).collect::<Vec<_>>(), "{shape:?}");
        assert_eq!(shape.size().round(), layout.cells as f64, "{shape:?}");
    }
}
