//! The JSON of a certificate, as it is read and written. docs/certificates.md describes it.

use grundy_automata::{Base, Edge, ListedNode, ListedState, Listing, Numeration, Order};
use grundy_kernel::{Kind, Solution};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Aspect;

pub(super) const ASPECTS: [(Aspect, &str); 2] =
    [(Aspect::Values, "values"), (Aspect::Outcomes, "outcomes")];
const KINDS: [(Kind, &str); 4] = [
    (Kind::Value, "value"),
    (Kind::Place, "place"),
    (Kind::Divided, "divided"),
    (Kind::Outcome, "outcome"),
];
const ORDERS: [(Order, &str); 2] =
    [(Order::LeastFirst, "least-first"), (Order::MostFirst, "most-first")];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields {
    pub format: String,
    pub version: u64,
    pub rules: Vec<String>,
    pub parameters: Vec<ParameterFields>,
    pub claims: Vec<ClaimFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<AutomatonFields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<FurtherFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<AgainstFields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<ProofFields>,
}

/// Which fields it has depends on the method.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "an object that describes a proof")]
pub(super) struct ProofFields {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub for_all: Vec<String>,
    /// The parameters that keep their listed values throughout the family.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub divisors: Vec<DivisorFields>,
    /// In the proof for one member, its parameters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub member: Vec<String>,
    pub method: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<ReachFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solution: Vec<OfferFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folds: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<AutomatonFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<AutomatonFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<FurtherFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invariants: Vec<AutomatonFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<ProofFields>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `coordinate` and `divisor`")]
pub(super) struct DivisorFields {
    pub coordinate: String,
    pub divisor: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `recursion` and `hypothesis`")]
pub(super) struct ReachFields {
    pub recursion: usize,
    pub hypothesis: usize,
}

/// A claim that gives a solution. One of the rules has only its name.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name`, and perhaps `condition`")]
pub(super) struct OfferFields {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `quantity`, `measure` and `automaton`")]
pub(super) struct FurtherFields {
    pub quantity: String,
    pub measure: Vec<String>,
    pub automaton: AutomatonFields,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes a second game")]
pub(super) struct AgainstFields {
    pub compares: String,
    pub rules: Vec<String>,
    pub parameters: Vec<ParameterFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<AutomatonFields>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `value`")]
pub(super) struct ParameterFields {
    pub name: String,
    pub value: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `condition`")]
pub(super) struct ClaimFields {
    pub name: String,
    pub condition: String,
    /// Its place in `proofs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes an automaton")]
pub(super) struct AutomatonFields {
    /// Only for a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    base: Value,
    order: String,
    tracks: Vec<u32>,
    states: Vec<(bool, Reference)>,
    nodes: Vec<(u32, Vec<Reference>)>,
}

/// `s3` for a state, `n5` for a node.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Reference(Edge);

impl AutomatonFields {
    pub fn of_solution(solution: &Solution) -> Self {
        Self { kind: Some(name_of(&KINDS, solution.kind)), ..Self::new(&solution.automaton) }
    }

    pub fn new(automaton: &Listing) -> Self {
        let state = |state: &ListedState| (state.accepting, Reference(state.transitions));
        let node = |node: &ListedNode| {
            (node.track, node.children.iter().copied().map(Reference).collect())
        };
        Self {
            kind: None,
            base: base_json(automaton.numeration.base),
            order: name_of(&ORDERS, automaton.numeration.order),
            tracks: automaton.tracks.clone(),
            states: automaton.states.iter().map(state).collect(),
            nodes: automaton.nodes.iter().map(node).collect(),
        }
    }

    pub fn solution(mut self, measure: Vec<String>) -> Result<Solution, String> {
        let kind = self.kind.take().and_then(|kind| named(&KINDS, &kind));
        let kind = kind.ok_or("`kind` must be `value`, `place`, `divided` or `outcome`")?;
        Ok(Solution { measure, kind, automaton: self.listing()? })
    }

    pub fn listing(self) -> Result<Listing, String> {
        if self.kind.is_some() {
            return Err("only the automaton of a solution has a `kind`".into());
        }
        let mut bases = (2..=64).map(Base::Radix).chain(Base::named());
        let base = bases.find(|&base| base_json(base) == self.base).ok_or(
            "`base` must be a number from 2 to 64, `fibonacci`, `pell`, or `ostrowski(a)` or \
             `chebyshev(a)` with a from 3 to 63",
        )?;
        let order =
            named(&ORDERS, &self.order).ok_or("`order` must be `least-first` or `most-first`")?;
        let state = |(accepting, Reference(transitions))| ListedState { accepting, transitions };
        let node = |(track, children): (u32, Vec<Reference>)| ListedNode {
            track,
            children: children.into_iter().map(|child| child.0).collect(),
        };
        Ok(Listing {
            numeration: Numeration { base, order },
            tracks: self.tracks,
            states: self.states.into_iter().map(state).collect(),
            nodes: self.nodes.into_iter().map(node).collect(),
        })
    }
}

/// A number for a radix, and else a word.
pub(crate) fn base_json(base: Base) -> Value {
    base.radix().map_or_else(|| base.word().into(), Value::from)
}

pub(super) fn named<T: Copy>(names: &[(T, &str)], name: &str) -> Option<T> {
    names.iter().find(|pair| pair.1 == name).map(|pair| pair.0)
}

pub(super) fn name_of<T: PartialEq>(names: &[(T, &str)], thing: T) -> String {
    names.iter().find(|pair| pair.0 == thing).expect("each has a name").1.to_owned()
}

impl TryFrom<String> for Reference {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = |letter: char| {
            let digits = text.strip_prefix(letter)?;
            digits.parse().ok().filter(|_| !digits.starts_with('+'))
        };
        let edge = number('s').map(Edge::State).or_else(|| number('n').map(Edge::Node));
        edge.map(Self).ok_or("expected a state such as `s3` or a node such as `n5`")
    }
}

impl From<Reference> for String {
    fn from(Reference(edge): Reference) -> Self {
        match edge {
            Edge::State(state) => format!("s{state}"),
            Edge::Node(node) => format!("n{node}"),
        }
    }
}
