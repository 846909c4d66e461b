use std::collections::{BTreeMap, BTreeSet};

use grundy_base::{Budget, Int};

use crate::{Design, automorphisms, balance, distribution};

fn budget() -> Budget {
    Budget::new(1 << 30, None)
}

fn subsets(v: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    let sets = (0..1u32 << v).filter(move |set| set.count_ones() as usize == size);
    sets.map(move |set| (0..v).filter(|point| set >> point & 1 == 1).collect())
}

fn permutations(v: usize) -> Vec<Vec<usize>> {
    let Some(last) = v.checked_sub(1) else { return vec![Vec::new()] };
    let insert = |p: Vec<usize>| (0..v).map(move |at| [&p[..at], &[last], &p[at..]].concat());
    permutations(last).into_iter().flat_map(insert).collect()
}

fn images(blocks: &[Vec<usize>], permutation: &[usize]) -> BTreeSet<BTreeSet<usize>> {
    blocks.iter().map(|block| block.iter().map(|&point| permutation[point]).collect()).collect()
}

/// Unions of orbits of a random permutation, so that many have symmetry.
fn random_designs() -> impl Iterator<Item = Design> {
    (0..600).filter_map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let v = random.usize(1..=7);
        let (k, rarity) = (random.usize(1..=v), random.u8(2..8));
        let mut step = Vec::from_iter(0..v);
        random.shuffle(&mut step[..v * (seed % 3) as usize / 2]);
        let mut blocks = BTreeSet::new();
        for mut block in subsets(v, k).filter(|_| random.u8(..rarity) == 0) {
            while blocks.insert(Vec::from_iter(block.iter().map(|&point| point as u64))) {
                block.iter_mut().for_each(|point| *point = step[*point]);
                block.sort_unstable();
            }
        }
        Design::new(&Vec::from_iter(blocks), 0..v as u64).ok()
    })
}

#[test]
fn the_generators_give_the_group_that_brute_force_finds() {
    assert!(random_designs().count() > 200);
    for design in random_designs() {
        let identity = Vec::from_iter(0..design.points());
        let blocks = images(&design.blocks, &identity);
        let all = permutations(design.points()).into_iter();
        let expected: BTreeSet<_> = all.filter(|p| images(&design.blocks, p) == blocks).collect();
        let group = automorphisms(&design, &budget()).unwrap();
        assert_eq!(group.order, Int::from(expected.len()), "{design:?}");
        let (mut generated, mut waiting) = (BTreeSet::new(), vec![identity]);
        while let Some(p) = waiting.pop() {
            if generated.insert(p.clone()) {
                waiting.extend(group.generators.iter().map(|g| p.iter().map(|&x| g[x]).collect()));
            }
        }
        assert_eq!(generated, expected, "{design:?}");
    }
}

#[test]
fn cycles_that_refinement_cannot_tell_apart_are_not_confused() {
    let cycle = |(start, n): (u64, u64)| (0..n).map(move |i| vec![start + i, start + (i + 1) % n]);
    let edges: Vec<_> = [(0, 3), (3, 6), (9, 3), (12, 4)].into_iter().flat_map(cycle).collect();
    let group = automorphisms(&Design::new(&edges, []).unwrap(), &budget()).unwrap();
    assert_eq!(group.order, Int::from(6 * 6 * 2 * 12 * 8));
}

#[test]
fn strength_and_flaw_agree_with_counting() {
    for design in random_designs() {
        let cover = |set: &[usize]| {
            design.blocks.iter().filter(|block| set.iter().all(|p| block.contains(p))).count()
        };
        let counts = |t| BTreeSet::from_iter(subsets(design.points(), t).map(|set| cover(&set)));
        let k = design.block_size();
        let found = balance(&design, &budget()).unwrap();
        assert_eq!(Some(found.strength), (0..=k).rfind(|&t| counts(t).len() == 1), "{design:?}");
        assert_eq!(counts(found.strength), [found.lambda].into());
        assert_eq!(found.flaw.is_none(), (1..=k).any(|t| counts(t) == [1].into()), "{design:?}");
        if let Some((set, count)) = found.flaw {
            assert!(count != 1 && count == cover(&set), "{design:?}");
        }
    }
}

#[test]
fn the_distribution_agrees_with_the_definition() {
    for text in ["0 1", "0 1;2 3", "0 1;2 3;4 5", "0 1 3;1 2 4;2 3 5;3 4 6;4 5 0;5 6 1;6 0 2"] {
        let block = |text: &str| text.split(' ').map(|point| point.parse().unwrap()).collect();
        let design = Design::new(&Vec::from_iter(text.split(';').map(block)), []).unwrap();
        let (v, k) = (design.points(), design.block_size());
        if v == k {
            assert!(distribution(&design, &budget()).is_err());
            continue;
        }
        let systems: BTreeSet<_> =
            permutations(v).iter().map(|p| images(&design.blocks, p)).collect();
        let mut expected = BTreeMap::new();
        for blocks in systems {
            let reaches = |set: &Vec<usize>, block: &BTreeSet<usize>| {
                set.iter().filter(|point| !block.contains(point)).count() <= 1
                    && block.iter().sum::<usize>() <= set.iter().sum()
            };
            let positions = subsets(v, k).filter(|set| blocks.iter().any(|b| reaches(set, b)));
            *expected.entry(positions.count() as u64).or_insert(0) += 1;
        }
        assert_eq!(distribution(&design, &budget()).unwrap(), Vec::from_iter(expected));
    }
}
