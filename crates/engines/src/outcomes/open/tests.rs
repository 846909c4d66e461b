use super::*;

struct Once<'a>(&'a [u8], &'a [u64], u64, u64);

impl Job for Once<'_> {
    type Output = u64;

    fn run<S: Search>(self, search: S) -> u64 {
        search.first(self.0, self.1, self.2, self.3)
    }
}

#[test]
fn every_search_finds_the_first_open_place() {
    const BYTES: u64 = 600;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let (in_step, strings) = (random.bool(), random.usize(..6));
        let (from, end) = (random.u64(..700), random.u64(700..2000));
        let step = if in_step { 8 } else { 1 };
        // Each string lies in the bytes, though its origin may lie before them.
        let origin = |_| random.u64(..8 * BYTES - end).wrapping_sub(from / 8 * 8) / step * step;
        let origins: Vec<u64> = (0..strings).map(origin).collect();
        let mut bits = vec![u8::MAX; BYTES as usize + MARGIN];
        for _ in 0..random.u8(..3) {
            let place = random.u64(from / 8 * 8..end + 8);
            for origin in origins.iter().filter(|_| random.u8(..8) > 0) {
                let bit = origin.wrapping_add(place) as usize;
                bits[bit / 8] &= !(1 << (bit % 8));
            }
        }
        let expected = (from..=end).find(|&place| {
            let mut all = origins.iter().map(|origin| origin.wrapping_add(place) as usize);
            all.all(|bit| bits[bit / 8] >> (bit % 8) & 1 == 0)
        });
        for is_portable in [false, true] {
            let found = run(Once(&bits, &origins, from, end), is_portable, strings, in_step);
            assert_eq!(Some(found).filter(|&place| place <= end), expected);
        }
    }
}
