//! Where the cells of a tile, and the copies of its lines, lie for a sweep in lanes.

use std::array::from_fn;

pub(super) const SIDE: usize = 16;
pub(super) const LANES: usize = 8;
/// The x of a tile lie in strips of one vector, and each strip takes so many steps s.
pub(super) const STRIPS: usize = SIDE / LANES;
pub(super) const STEPS: usize = SIDE + LANES - 1;
/// The lines along one axis make so many vectors.
pub(super) const VECTORS: usize = SIDE * STRIPS;
pub(super) const MAX_SINGLES: usize = 6;
/// In place of a value: none yet for a cell, and no option for a move.
pub(super) const OPEN: u16 = u16::MAX;

/// A number for each cell of a tile, by strip, step, z and lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Cells(pub [[[[u16; LANES]; SIDE]; STEPS]; STRIPS]);
pub(super) const CELLS: usize = size_of::<Cells>() / 2;

/// Where cell (x, y, z) lies in [`Cells`].
pub(super) const fn place(x: usize, y: usize, z: usize) -> usize {
    let (strip, lane) = (x / LANES, x % LANES);
    ((strip * STEPS + y + lane) * SIDE + z) * LANES + lane
}

impl Cells {
    fn filled(with: u16) -> Self {
        Self([[[[with; _]; _]; _]; _])
    }

    #[inline]
    pub fn flat(&self) -> &[u16] {
        self.0.as_flattened().as_flattened().as_flattened()
    }
}

/// One word of every line through a tile.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Words {
    /// For each z, by falling y from place 8 on. The rest is for lanes that are outside the tile.
    pub along_x: [[u64; 2 * SIDE]; SIDE],
    /// By strip and z.
    pub along_y: [[u64; LANES]; VECTORS],
    /// By strip and step. Steps that are a side apart have no lane in common, and share a vector.
    pub along_z: [[u64; LANES]; VECTORS],
}

impl Words {
    #[inline]
    pub fn vector(&mut self, axis: usize, number: usize) -> &mut [u64; LANES] {
        match axis {
            0 => &mut self.along_x[number % SIDE].as_chunks_mut().0[1 + number / SIDE],
            1 => &mut self.along_y[number],
            _ => &mut self.along_z[number],
        }
    }
}

/// The line behind each lane of each [`Words::vector`].
pub(super) struct Addresses(pub [[[usize; LANES]; VECTORS]; 3]);

impl Addresses {
    /// For the lines along each axis, what each coordinate adds to an address.
    pub fn new([x, y, z]: [[[usize; SIDE]; 3]; 3]) -> Self {
        fn all(line: impl Fn(usize, usize, usize) -> usize) -> [[usize; LANES]; VECTORS] {
            let mut vectors = [[0; LANES]; VECTORS];
            for (number, lanes) in vectors.iter_mut().enumerate() {
                *lanes = from_fn(|lane| line(number / SIDE * LANES + lane, number % SIDE, lane));
            }
            vectors
        }
        Self([
            all(|place, other, _| x[1][SIDE - 1 - place] + x[2][other]),
            all(|place, other, _| y[0][place] + y[2][other]),
            all(|place, step, lane| z[0][place] + z[1][(step + SIDE - lane) % SIDE]),
        ])
    }
}

/// The working memory of one thread.
pub(crate) struct Cube {
    /// Up to a whole chunk of the lines.
    pub(super) words: [Words; 8],
    pub(super) values: Cells,
    /// The values of the options that lie on no line.
    pub(super) singles: [Cells; MAX_SINGLES],
    /// A tile with all its cells [`OPEN`], and 0 between them.
    pub(super) blank: Cells,
    /// Whether the values of the last tile were spread over several words.
    pub(super) is_spread: bool,
    /// The place of each cell, in the order of the tile's pattern.
    places: Vec<u16>,
}

impl Cube {
    pub fn new(pattern: &[u32]) -> Box<Self> {
        let place = |&[x, y, z]: &[u32; 3]| place(x as usize, y as usize, z as usize) as u16;
        let (places, mut blank) =
            (Vec::from_iter(pattern.as_chunks().0.iter().map(place)), Cells::filled(0));
        let cells = blank.0.as_flattened_mut().as_flattened_mut().as_flattened_mut();
        places.iter().for_each(|&place| cells[usize::from(place)] = OPEN);
        let words = Words { along_x: [[0; _]; _], along_y: [[0; _]; _], along_z: [[0; _]; _] };
        let singles = [Cells::filled(OPEN); _];
        Box::new(Self {
            words: [words; _],
            values: blank,
            singles,
            blank,
            is_spread: false,
            places,
        })
    }

    /// The first so many singles, end to end.
    pub(super) fn singles_mut(&mut self, count: usize) -> &mut [u16] {
        // SAFETY: `Cells` holds nothing but these numbers.
        unsafe {
            std::slice::from_raw_parts_mut(self.singles[..count].as_mut_ptr().cast(), count * CELLS)
        }
    }

    /// The values of the cells from number `first` of the pattern on.
    pub fn read(&self, first: usize, out: &mut [u64]) {
        let values = self.values.flat();
        for (out, &place) in out.iter_mut().zip(&self.places[first..]) {
            *out = values[usize::from(place)].into();
        }
    }
}
