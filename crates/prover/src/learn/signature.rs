//! What the table says of a prefix: its entry for each of a list of suffixes.

use fastrand::Rng;
use hashbrown::{HashMap, HashSet};

use super::alphabet::{Alphabet, Letter, MAX_TRACKS, Piece};
use super::{Data, Encoding, Label};

/// The suffixes of one length are all there are, or this many random ones.
const FIRST_SUFFIXES: usize = 96;
/// Those of examples are added, up to this many.
const MAX_SUFFIXES: usize = 768;
/// The entry of a word that lies beyond the table.
const UNKNOWN: Label = Label(i32::MAX);
const HEAD: usize = 16;
/// So many entries are compared at once.
const STRETCH: usize = 32;
const LOOKUP_WORK: u64 = 4;

/// A prefix, by its place among all that were looked at.
#[derive(Clone, Copy)]
pub(super) struct Prefix(usize);

pub(super) struct Signatures<'a> {
    pub data: &'a Data<'a>,
    pub encoding: Encoding,
    pub alphabet: Alphabet,
    pub work: u64,
    /// By length. They have no value's track: the entry says what that has to hold.
    suffixes: Vec<Vec<Piece>>,
    known_suffixes: HashSet<Piece>,
    /// Those of a [`Head`].
    first_suffixes: Vec<Piece>,
    prefixes: HashMap<Vec<Letter>, Prefix>,
    rows: Vec<Row>,
    /// Room for a word that is put together.
    word: Vec<Letter>,
}

/// The entries of a prefix for the first few suffixes, which tell most prefixes apart.
#[derive(Clone, Copy)]
pub(super) struct Head([Label; HEAD]);

impl Head {
    #[inline]
    pub fn allows(&self, other: &Self) -> bool {
        agree(&self.0, &other.0)
    }
}

/// Whether two lists have the same entry wherever both have one.
#[inline]
fn agree(ours: &[Label], theirs: &[Label]) -> bool {
    // Without an early exit, this compiles to vector instructions.
    let differ = |(a, b): (&Label, &Label)| u32::from((a != b) & (*a != UNKNOWN) & (*b != UNKNOWN));
    ours.iter().zip(theirs).fold(0, |so_far, pair| so_far | differ(pair)) == 0
}

struct Row {
    head: Head,
    piece: Option<Piece>,
    /// For each length of suffix that can stay within the table, the entries worked out so far.
    entries: Vec<Vec<Label>>,
}

impl<'a> Signatures<'a> {
    pub fn new(data: &'a Data, encoding: Encoding, alphabet: Alphabet, random: &mut Rng) -> Self {
        let digits = alphabet.length(alphabet.numeration.base.code(data.max).unwrap_or(u64::MAX));
        let mut signatures = Self {
            data,
            encoding,
            alphabet,
            work: 0,
            suffixes: vec![Vec::new(); digits + 1],
            known_suffixes: HashSet::new(),
            first_suffixes: Vec::new(),
            prefixes: HashMap::new(),
            rows: Vec::new(),
            word: Vec::new(),
        };
        let letters = Alphabet { tracks: data.rules.dimension(), ..alphabet }.letters();
        for length in 0..=digits {
            match letters.checked_pow(length as u32).filter(|&all| all <= 3 * FIRST_SUFFIXES) {
                Some(all) => (0..all).for_each(|index| {
                    let letter = |place| (index / letters.pow(place) % letters) as Letter;
                    signatures.add_suffix(&Vec::from_iter((0..length as u32).map(letter)));
                }),
                None => (0..FIRST_SUFFIXES).for_each(|_| {
                    signatures.add_suffix(&random_word(alphabet, letters, length, random));
                }),
            }
        }
        signatures.first_suffixes =
            signatures.suffixes.iter().flatten().take(HEAD).copied().collect();
        signatures
    }

    /// The number of digits of the largest coordinate in the table.
    pub fn digits(&self) -> usize {
        self.suffixes.len() - 1
    }

    pub fn add_suffixes(&mut self, word: &[Letter]) {
        for length in 1..=self.digits().min(word.len()) {
            self.add_suffix(&word[word.len() - length..]);
        }
    }

    fn add_suffix(&mut self, word: &[Letter]) {
        let Some(mut piece) = self.alphabet.piece(word) else { return };
        piece.codes[self.data.rules.dimension()..].fill(0);
        let list = &mut self.suffixes[word.len()];
        if list.len() < MAX_SUFFIXES && self.known_suffixes.insert(piece) {
            list.push(piece);
        }
    }

    pub fn prefix(&mut self, word: &[Letter]) -> Prefix {
        if let Some(&known) = self.prefixes.get(word) {
            return known;
        }
        let piece = self.alphabet.piece(word);
        let taken = match &piece {
            Some(Piece { codes, .. }) if !self.alphabet.is_least_first() => {
                let coordinates = codes[..self.data.rules.dimension()].iter();
                self.alphabet.length(coordinates.copied().max().unwrap_or(0))
            }
            _ => word.len(),
        };
        let entries = vec![Vec::new(); self.digits().saturating_sub(taken) + 1];
        let mut head = Head([UNKNOWN; _]);
        for (entry, suffix) in head.0.iter_mut().zip(&self.first_suffixes) {
            *entry = piece.as_ref().and_then(|piece| self.entry(piece, suffix)).unwrap_or(UNKNOWN);
        }
        self.work += LOOKUP_WORK * head.0.len() as u64;
        self.rows.push(Row { head, piece, entries });
        self.prefixes.insert(word.to_vec(), Prefix(self.rows.len() - 1));
        Prefix(self.rows.len() - 1)
    }

    pub fn head(&self, prefix: Prefix) -> Head {
        self.rows[prefix.0].head
    }

    /// Whether the table cannot tell two prefixes apart. Entries are looked up as they are needed.
    pub fn are_alike(&mut self, a: Prefix, b: Prefix) -> bool {
        let lengths = self.rows[a.0].entries.len().min(self.rows[b.0].entries.len());
        (0..lengths).all(|length| {
            let count = self.suffixes[length].len();
            (0..count).step_by(STRETCH).all(|start| {
                let end = count.min(start + STRETCH);
                self.fill(a, length, end);
                self.fill(b, length, end);
                self.work += 3;
                let [ours, theirs] = [a, b].map(|p| &self.rows[p.0].entries[length][start..end]);
                agree(ours, theirs)
            })
        })
    }

    /// Works out the entries of a prefix for the first `count` suffixes of a length.
    #[inline]
    fn fill(&mut self, prefix: Prefix, length: usize, count: usize) {
        let done = self.rows[prefix.0].entries[length].len();
        if done >= count {
            return;
        }
        let mut entries = std::mem::take(&mut self.rows[prefix.0].entries[length]);
        let piece = self.rows[prefix.0].piece.as_ref();
        let entry = |suffix| piece.and_then(|piece| self.entry(piece, suffix)).unwrap_or(UNKNOWN);
        entries.extend(self.suffixes[length][done..count].iter().map(entry));
        self.work += LOOKUP_WORK * (count - done) as u64;
        self.rows[prefix.0].entries[length] = entries;
    }

    /// The label of two parts of a word, if the table knows it.
    pub fn label(&mut self, start: &[Letter], rest: &[Letter]) -> Option<Label> {
        self.work += 5 * LOOKUP_WORK;
        self.word.clear();
        self.word.extend(start.iter().chain(rest));
        let whole = self.alphabet.piece(self.alphabet.trim(&self.word))?;
        let entry = self.entry(&whole, &self.suffixes[0][0])?;
        let lacks_digits = self.encoding.has_value_track() && entry != Label::ACCEPT;
        Some(if lacks_digits { Label::NOTHING } else { entry })
    }

    /// With a value's track, the entry is the digits that the suffix needs on it.
    fn entry(&self, prefix: &Piece, suffix: &Piece) -> Option<Label> {
        let least_first = self.alphabet.is_least_first();
        let (low, high) = if least_first { (prefix, suffix) } else { (suffix, prefix) };
        let mut buffer = [0; MAX_TRACKS];
        let tuple = &mut buffer[..self.data.rules.dimension()];
        for (track, coordinate) in tuple.iter_mut().enumerate() {
            let code = high.codes[track].checked_mul(low.scale)?.checked_add(low.codes[track])?;
            let Some(number) = self.alphabet.numeration.base.decode(code) else {
                return Some(Label::NOTHING);
            };
            *coordinate = number;
        }
        if tuple.iter().any(|&coordinate| coordinate > self.data.max) {
            return None;
        }
        let Some(value) = self.data.table.get(tuple) else { return Some(Label::NOTHING) };
        if !self.encoding.has_value_track() {
            return Some(self.encoding.label(tuple, value));
        }
        let read = prefix.codes[tuple.len()];
        let code = self.alphabet.numeration.base.code(self.encoding.track(value)?)?;
        let (upper, lower) = (code / low.scale, code % low.scale);
        let (ours, rest) = if least_first { (lower, upper) } else { (upper, lower) };
        // Zero stays zero; other entries are only compared with one another.
        let rest = Label::of(rest.checked_sub(1).map_or(0, |n| n % 1_000_000_007 + 1) as i64);
        Some(if ours == read { rest } else { Label::NOTHING })
    }
}

/// Words over a few letters get into states that uniformly random ones seldom reach.
fn random_word(alphabet: Alphabet, letters: usize, length: usize, random: &mut Rng) -> Vec<Letter> {
    let few: Vec<Letter> = (0..random.usize(2..=4)).map(|_| random.u16(..letters as u16)).collect();
    let uniform = random.u8(..3) == 0;
    let letter =
        |_| if uniform { random.u16(..letters as u16) } else { few[random.usize(..few.len())] };
    let mut word: Vec<Letter> = (0..length).map(letter).collect();
    alphabet.make_valid(&mut word);
    word
}
