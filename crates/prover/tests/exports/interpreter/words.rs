//! Predicates that are given by their words: files of automata, and regular expressions.

use std::collections::{BTreeSet, HashMap};

use grundy_automata::{Automaton, Base, Edge, ListedNode, ListedState, Listing, Numeration, Order};

use super::context;

type Letter = Vec<u32>;
/// Whether it accepts, and its transitions. A missing one rejects.
type State = (bool, HashMap<Letter, usize>);

pub fn file(text: &str) -> (usize, Automaton) {
    let mut lines = text.lines().filter(|line| !line.is_empty());
    let systems: Vec<&str> = lines.next().unwrap().split(' ').collect();
    let numbers =
        |text: &str| text.split(' ').map(|word| word.parse().unwrap()).collect::<Letter>();
    let mut states: Vec<State> = Vec::new();
    for line in lines {
        if let Some((letter, target)) = line.split_once(" -> ") {
            assert_eq!(numbers(letter).len(), systems.len());
            let again =
                states.last_mut().unwrap().1.insert(numbers(letter), target.parse().unwrap());
            assert!(again.is_none(), "not deterministic: {line}");
        } else {
            let [id, output] = numbers(line)[..] else { panic!("no state: {line}") };
            assert_eq!(id as usize, states.len());
            states.push((output != 0, HashMap::new()));
        }
    }
    assert!(states.iter().flat_map(|state| state.1.values()).all(|&target| target < states.len()));
    if context(systems[0]).numeration().base == Base::Fibonacci {
        for (first, &middle) in states.iter().flat_map(|state| &state.1) {
            let apart = |second: &Letter| first.iter().zip(second).all(|(a, b)| a & b == 0);
            assert!(states[middle].1.keys().all(apart), "the file reads adjacent ones");
        }
    }
    if let Numeration { base: Base::Ostrowski(a), order } = context(systems[0]).numeration() {
        let is_most_first = order == Order::MostFirst;
        for (source, state) in states.iter().enumerate() {
            for (first, &middle) in &state.1 {
                let at_units = if is_most_first { states[middle].0 } else { source == 0 };
                assert!(!at_units || !first.contains(&a), "the file has {a} units");
                for second in states[middle].1.keys() {
                    let (high, low) = if is_most_first { (first, second) } else { (second, first) };
                    assert!(high.iter().zip(low).all(|(&high, &low)| high < a || low == 0));
                }
            }
        }
    }
    automaton(&systems, &states)
}

/// Panics if the answer depends on padding, which Walnut would not notice.
fn automaton(systems: &[&str], states: &[State]) -> (usize, Automaton) {
    assert!(systems.iter().all(|system| *system == systems[0]));
    let mut context = context(systems[0]);
    let tracks = (0..systems.len() as u32).collect();
    let mut listing =
        Listing { numeration: context.numeration(), tracks, states: Vec::new(), nodes: Vec::new() };
    let dead = states.len();
    for (accepting, next) in states.iter().chain([&(false, HashMap::new())]) {
        let transitions =
            tree(&mut listing, &[], &|letter| next.get(letter).copied().unwrap_or(dead));
        listing.states.push(ListedState { accepting: *accepting, transitions });
    }
    (systems.len(), context.from_listing(&listing).unwrap())
}

fn tree(listing: &mut Listing, prefix: &[u32], next: &dyn Fn(&[u32]) -> usize) -> Edge {
    if prefix.len() == listing.tracks.len() {
        return Edge::State(next(prefix) as u32);
    }
    let digits = 0..listing.numeration.base.digit_count();
    let children = digits.map(|digit| tree(listing, &[prefix, &[digit]].concat(), next)).collect();
    listing.nodes.push(ListedNode { track: prefix.len() as u32, children });
    Edge::Node(listing.nodes.len() as u32 - 1)
}

/// Glushkov's construction: the states are the letters of the expression, after a start.
struct Pattern<'a> {
    rest: &'a str,
    letters: Vec<Letter>,
    follows: Vec<BTreeSet<usize>>,
}

#[derive(Default)]
struct Ends {
    may_be_empty: bool,
    first: BTreeSet<usize>,
    last: BTreeSet<usize>,
}

pub fn regular(systems: &[&str], expression: &str) -> (usize, Automaton) {
    let mut pattern =
        Pattern { rest: expression, letters: vec![Vec::new()], follows: vec![BTreeSet::new()] };
    let Ends { may_be_empty, first, mut last } = pattern.choice();
    assert_eq!(pattern.rest, "");
    assert!(pattern.letters[1..].iter().all(|letter| letter.len() == systems.len()));
    pattern.follows[0] = first;
    last.extend(may_be_empty.then_some(0));

    let (mut subsets, mut states) = (vec![BTreeSet::from([0])], Vec::new());
    while let Some(subset) = subsets.get(states.len()).cloned() {
        let mut targets: HashMap<Letter, BTreeSet<usize>> = HashMap::new();
        for &next in subset.iter().flat_map(|&at| &pattern.follows[at]) {
            targets.entry(pattern.letters[next].clone()).or_default().insert(next);
        }
        let numbered = targets.into_iter().map(|(letter, target)| {
            if !subsets.contains(&target) {
                subsets.push(target.clone());
            }
            (letter, subsets.iter().position(|known| *known == target).unwrap())
        });
        states.push((!subset.is_disjoint(&last), numbered.collect()));
    }
    automaton(systems, &states)
}

impl Pattern<'_> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn link(&mut self, from: &BTreeSet<usize>, to: &BTreeSet<usize>) {
        from.iter().for_each(|&at| self.follows[at].extend(to));
    }

    fn choice(&mut self) -> Ends {
        let mut ends = self.sequence();
        while self.eat('|') {
            let other = self.sequence();
            ends.may_be_empty |= other.may_be_empty;
            ends.first.extend(other.first);
            ends.last.extend(other.last);
        }
        ends
    }

    fn sequence(&mut self) -> Ends {
        let mut ends = Ends { may_be_empty: true, ..Ends::default() };
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let next = self.factor();
            self.link(&ends.last, &next.first);
            if ends.may_be_empty {
                ends.first.extend(next.first);
            }
            if !next.may_be_empty {
                (ends.may_be_empty, ends.last) = (false, BTreeSet::new());
            }
            ends.last.extend(next.last);
        }
        ends
    }

    fn factor(&mut self) -> Ends {
        let mut ends = if self.eat('(') {
            let inner = self.choice();
            assert!(self.eat(')'));
            inner
        } else {
            let (letter, rest) = if self.eat('[') {
                self.rest.split_once(']').unwrap()
            } else {
                self.rest.split_at(1)
            };
            let only = BTreeSet::from([self.letters.len()]);
            self.letters.push(letter.split(',').map(|digit| digit.parse().unwrap()).collect());
            self.follows.push(BTreeSet::new());
            self.rest = rest;
            Ends { may_be_empty: false, first: only.clone(), last: only }
        };
        if self.eat('*') {
            self.link(&ends.last, &ends.first);
            ends.may_be_empty = true;
        }
        ends
    }
}
