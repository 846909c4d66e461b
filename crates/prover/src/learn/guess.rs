//! A learned automaton, and its way into the prover.

use fastrand::Rng;
use grundy_automata::{
    Automaton, Binary, Context, Edge, ListedNode, ListedState, Listing, ListingError, Relation,
    Track,
};
use hashbrown::HashMap;

use super::alphabet::{Alphabet, Letter};
use super::{Encoding, Example, Guide, Label};

/// State 0 is the start.
pub(crate) struct Guess {
    pub(super) alphabet: Alphabet,
    pub encoding: Encoding,
    pub(super) letters: usize,
    /// By state and then by letter.
    pub(super) next: Vec<u32>,
    pub(super) labels: Vec<Label>,
}

impl Guess {
    pub fn states(&self) -> usize {
        self.labels.len()
    }

    pub(super) fn transitions(&self) -> usize {
        self.next.len()
    }

    fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.letters..][..self.letters]
    }

    pub(super) fn label(&self, word: &[Letter]) -> Label {
        let step = |state, &letter| self.next[state * self.letters + usize::from(letter)] as usize;
        self.labels[word.iter().fold(0, step)]
    }

    pub fn agrees(&self, example: &Example) -> bool {
        self.label(&example.word) == example.label
    }

    /// Random words that it accepts, the shortest first.
    pub(super) fn accepted_words(
        &self,
        count: usize,
        longest: usize,
        random: &mut Rng,
    ) -> Vec<Vec<Letter>> {
        // For each length, the states from which a word of that length is accepted.
        let mut alive = vec![Vec::from_iter(self.labels.iter().map(|&l| l == Label::ACCEPT))];
        for length in 0..longest {
            let leads_on = |state| self.row(state).iter().any(|&to| alive[length][to as usize]);
            alive.push((0..self.states()).map(leads_on).collect());
        }
        // For each length and state, once a word has come there, the letters that lead on.
        let mut ways = vec![Vec::new(); longest * self.states()];
        let mut words = Vec::new();
        for length in (0..count).map(|k| 1 + k * longest / count).filter(|&n| alive[n][0]) {
            let (mut state, mut word) = (0, Vec::with_capacity(length));
            for left in (0..length).rev() {
                let (row, ways) = (self.row(state), &mut ways[left * self.states() + state]);
                if ways.is_empty() {
                    let letters = (0..).zip(row).filter(|&(_, &to)| alive[left][to as usize]);
                    ways.extend(letters.map(|(letter, _)| letter));
                }
                let letter: Letter = ways[random.usize(..ways.len())];
                word.push(letter);
                state = row[usize::from(letter)] as usize;
            }
            words.push(word);
        }
        words
    }

    /// The residues that it can give, ascending.
    pub fn residues(&self) -> Vec<i32> {
        let given = self.labels.iter().filter(|&&label| label != Label::NOTHING);
        let mut residues: Vec<i32> = given.map(|label| label.0).collect();
        residues.sort_unstable();
        residues.dedup();
        residues
    }

    /// The automaton with the tracks of a [`grundy_kernel::Solution`].
    pub fn automaton(&self, context: &mut Context) -> Result<Automaton, ListingError> {
        let Encoding::Residue(guide) = self.encoding else {
            return self.set(Label::ACCEPT.0, context);
        };
        let mut relation = context.constant(false);
        for residue in self.residues() {
            let set = self.set(residue, context)?;
            let value = corrected(guide, residue, self.alphabet.tracks as Track, context)?;
            let both = context.and(&set, &value)?;
            relation = context.or(&relation, &both)?;
        }
        Ok(relation)
    }

    /// The tuples to which it gives one label.
    pub fn set(&self, label: i32, context: &mut Context) -> Result<Automaton, ListingError> {
        let (mut nodes, mut unique) = (Vec::new(), HashMap::new());
        let state = |state: usize| ListedState {
            accepting: self.labels[state].0 == label,
            transitions: self.diagram(self.row(state).to_vec(), 0, &mut nodes, &mut unique),
        };
        let states = (0..self.states()).map(state).collect();
        let tracks = (0..self.alphabet.tracks as Track).collect();
        context.from_listing(&Listing {
            numeration: self.alphabet.numeration,
            tracks,
            states,
            nodes,
        })
    }

    /// `targets` are by the digits of `track` and the tracks after it.
    fn diagram(
        &self,
        targets: Vec<u32>,
        track: Track,
        nodes: &mut Vec<ListedNode>,
        unique: &mut HashMap<ListedNode, u32>,
    ) -> Edge {
        if targets.iter().all(|&target| target == targets[0]) {
            return Edge::State(targets[0]);
        }
        let radix = self.alphabet.radix as usize;
        let child = |digit: usize| {
            let rest = targets[digit..].iter().step_by(radix).copied().collect();
            self.diagram(rest, track + 1, nodes, unique)
        };
        let node = ListedNode { track, children: (0..radix).map(child).collect() };
        Edge::Node(*unique.entry(node).or_insert_with_key(|node| {
            nodes.push(node.clone());
            nodes.len() as u32 - 1
        }))
    }
}

/// Says that track `value` holds the guide of the tracks before it, corrected by a residue.
fn corrected(
    guide: Guide,
    residue: i32,
    value: Track,
    context: &mut Context,
) -> grundy_automata::Result<Automaton> {
    let summands = (0..value).filter(|_| guide == Guide::Sum).map(|track| (track, (-1).into()));
    let terms: Vec<_> = summands.chain([(value, 1.into())]).collect();
    let mut relation = context.linear(&terms, Relation::Equal, &residue.into())?;
    for coordinate in (0..value).filter(|_| guide == Guide::NimSum) {
        let before = context.rename(&relation, &[(value, value + 1)])?;
        let step = context.binary(&Binary::Xor, &[coordinate, value + 1, value])?;
        let both = context.and(&before, &step)?;
        relation = context.exists(&both, &[value + 1])?;
    }
    Ok(relation)
}
