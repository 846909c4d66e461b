//! The solution of a game, from its rules alone.

use fieldwork::Fieldwork;
use grundy_automata::{Base, Order};
use grundy_kernel::Kind;
use grundy_language::{Claim, Compare, Term};
use grundy_prover::{End, Goal, Solved, Tables};

use crate::certificate::{ListedClaim, plain_line};
use crate::stack::with_deep_stack;
use crate::{Certificate, Error, Game, Options, ProofStatus, Range, Result, Solution};

/// The answer of [`Game::discover`]. Whatever it gives of a solution is proved.
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Discovery {
    /// The certificate of the solution. Its only claim is the formula, if there is one.
    certificate: Option<Certificate>,
    /// The solution in the rule language, if a short form was found: the `E` of `grundy == E`, or
    /// where only outcomes are solved, the `C` of `P iff C`.
    formula: Option<String>,
    /// A phrase that describes a solution without a formula.
    description: Option<String>,
    /// Why the Grundy function was not found, even where the P-positions were.
    reason: Option<Error>,
    /// What was tried and did not lead to the solution.
    attempts: Vec<Attempt>,
    #[field(skip)]
    reach: Option<(Range, u64)>,
}

/// A try at learning an automaton that did not lead to the solution.
#[derive(Clone, Debug)]
pub struct Attempt(grundy_prover::Attempt);

/// Why an [`Attempt`] was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum AttemptEnd {
    /// The states passed a limit, so the last figure of the growth is a lower bound.
    #[strum(to_string = "too many states")]
    TooManyStates,
    /// Each larger table called for more states.
    Growing,
    /// Its guesses were refuted again and again, or were too costly to check.
    Unproved,
    /// Another attempt succeeded, or time ran out.
    Unfinished,
}

impl Game {
    /// Looks for the Grundy function, or failing that the P-positions, and proves what it finds.
    /// The claims of the file play no part. A limit leaves the game
    /// [undecided](ProofStatus::Undecided); an undefined move or a cycle is an error.
    ///
    /// ```
    /// use grundy::{Game, Options};
    ///
    /// let game: Game = "position n\nmove n -> n - s for s in {1, 2}".parse()?;
    /// let discovery = game.discover(&Options::new())?;
    /// assert_eq!(discovery.formula(), Some("n % 3"));
    /// assert!(discovery.solution().unwrap().gives_values());
    /// discovery.certificate().unwrap().verify(&Options::new())?;
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn discover(&self, options: &Options) -> Result<Discovery> {
        let settings = options.start_proof();
        with_deep_stack(|| {
            let found =
                grundy_prover::discover(&self.file, Goal::Everything, None, Tables::Any, &settings)
                    .map_err(Error::new)?;
            let mut discovery = Discovery {
                certificate: None,
                formula: None,
                description: None,
                reason: found.reason.map(Error::new),
                attempts: found.attempts.into_iter().map(Attempt).collect(),
                reach: found.reach.map(|reach| (Range::new(self, reach.range), reach.positions)),
            };
            if let Some(solved) = found.solved {
                let kind = solved.solution().kind;
                let Solved { proved, formula, description, .. } = solved;
                let claim = formula.as_deref().map(|formula| self.theorem(kind, formula));
                let claims = Vec::from_iter(claim.transpose()?);
                let certificate =
                    Some(Certificate::new(self, claims, Some(proved.proof().clone())));
                discovery = Discovery { certificate, formula, description, ..discovery };
            }
            Ok(discovery)
        })
    }

    /// A formula as a claim, under a name that no claim of the file has.
    fn theorem(&self, kind: Kind, formula: &str) -> Result<ListedClaim> {
        let mut name = "discovered".to_owned();
        while self.claims().any(|taken| taken == name) {
            name.push('\'');
        }
        let subject = if kind == Kind::Outcome { "P iff" } else { "grundy ==" };
        let read = |text: String| {
            let text = plain_line(&text);
            let condition = self.file.condition("the formula", &text).map_err(Error::new)?;
            Ok(ListedClaim::new(Claim { name: name.clone(), condition }, text))
        };
        // A formula needs parentheses only if it binds more loosely than the sign before it.
        let is_whole = |bare: &ListedClaim| match bare.claim.condition.term() {
            Term::Compare(Compare::Equal, left, _) if matches!(left.term(), Term::Grundy) => true,
            _ => kind == Kind::Outcome,
        };
        let bare = read(format!("{subject} {formula}")).ok().filter(is_whole);
        bare.map_or_else(|| read(format!("{subject} ({formula})")), Ok)
    }
}

impl Discovery {
    /// `Proved` if the values or at least the P-positions were found, else `Undecided`.
    pub fn status(&self) -> ProofStatus {
        if self.certificate.is_some() { ProofStatus::Proved } else { ProofStatus::Undecided }
    }

    /// The solution: what it gives, its base and its number of states.
    pub fn solution(&self) -> Option<Solution<'_>> {
        self.certificate.as_ref()?.solution()
    }

    /// The range of the largest table, and its number of positions.
    pub fn reach(&self) -> Option<(&Range, u64)> {
        self.reach.as_ref().map(|(range, positions)| (range, *positions))
    }
}

impl Attempt {
    /// What the automaton was to give, such as `the P-positions` or `grundy xor x xor y`.
    pub fn subject(&self) -> &str {
        &self.0.subject
    }

    /// The base in which it read numbers, or `None` for a numeration such as Fibonacci's.
    pub fn radix(&self) -> Option<u32> {
        self.base().radix()
    }

    pub(crate) fn base(&self) -> Base {
        self.0.numeration.base
    }

    /// Whether it read the most significant digit first.
    pub fn is_most_first(&self) -> bool {
        self.0.numeration.order == Order::MostFirst
    }

    /// The digits of each table, ascending, with the states of the automaton learned from it.
    pub fn growth(&self) -> &[(u32, usize)] {
        &self.0.growth
    }

    /// The number of counterexamples that the prover gave to its guesses.
    pub fn repairs(&self) -> usize {
        self.0.repairs
    }

    /// Why it was given up.
    pub fn end(&self) -> AttemptEnd {
        match self.0.end {
            End::TooManyStates => AttemptEnd::TooManyStates,
            End::Growing => AttemptEnd::Growing,
            End::Unproved => AttemptEnd::Unproved,
            End::Unfinished => AttemptEnd::Unfinished,
        }
    }
}
