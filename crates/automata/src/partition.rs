//! A partition of the states whose blocks can be split in time proportional to the part that moves.

/// The members of a block lie together in `Partition::members`, the marked ones first.
#[derive(Clone, Copy)]
struct Block {
    start: u32,
    marked: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct Member {
    state: u32,
    key: u32,
}

pub(crate) struct Partition {
    members: Vec<Member>,
    /// Where each state is in `members`.
    places: Vec<u32>,
    blocks: Vec<Block>,
    /// The blocks with marked members.
    touched: Vec<u32>,
}

impl Partition {
    /// All states in block 0.
    pub fn new(states: usize) -> Self {
        let mut blocks = Vec::with_capacity(states);
        blocks.push(Block { start: 0, marked: 0, end: states as u32 });
        Self {
            members: (0..states as u32).map(|state| Member { state, key: 0 }).collect(),
            places: (0..states as u32).collect(),
            blocks,
            touched: Vec::with_capacity(states / 2),
        }
    }

    /// Marks `state`, which lies in `block` and is not marked yet.
    #[inline]
    pub fn mark(&mut self, state: u32, block: u32, key: u32) {
        let Block { start, marked, end } = &mut self.blocks[block as usize];
        if *end - *start == 1 {
            return;
        }
        if *marked == 0 {
            self.touched.push(block);
        }
        let (from, to) = (self.places[state as usize], *start + *marked);
        *marked += 1;
        let displaced = self.members[to as usize];
        self.members[from as usize] = displaced;
        self.places[displaced.state as usize] = from;
        self.members[to as usize] = Member { state, key };
        self.places[state as usize] = to;
    }

    /// Splits each block into its unmarked states and its marked states of each key, and reports
    /// every state that `moves` to a new block. The largest part stays, so that no state moves more
    /// than a logarithmic number of times.
    pub fn split(&mut self, mut moves: impl FnMut(u32, u32)) {
        while let Some(block) = self.touched.pop() {
            let Block { start, marked, end } = self.blocks[block as usize];
            let unmarked = start + marked;
            let members = &mut self.members[start as usize..unmarked as usize];
            if !members.is_sorted_by_key(|member| member.key) {
                members.sort_unstable_by_key(|member| member.key);
                for (place, member) in (start..).zip(members) {
                    self.places[member.state as usize] = place;
                }
            }
            let mut largest = unmarked..end;
            let mut next = start;
            let members = &self.members[start as usize..unmarked as usize];
            for group in members.chunk_by(|a, b| a.key == b.key) {
                let mut part = next..next + group.len() as u32;
                next = part.end;
                if part.len() > largest.len() {
                    std::mem::swap(&mut part, &mut largest);
                }
                if !part.is_empty() {
                    for member in &self.members[part.start as usize..part.end as usize] {
                        moves(member.state, self.blocks.len() as u32);
                    }
                    self.blocks.push(Block { start: part.start, marked: 0, end: part.end });
                }
            }
            self.blocks[block as usize] =
                Block { start: largest.start, marked: 0, end: largest.end };
        }
    }
}
