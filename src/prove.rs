//! Whether claims hold at every position.

use fieldwork::Fieldwork;
use grundy_base::Budget;
use grundy_kernel::Proved;
use grundy_prover::Verdict;
use grundy_prover::premise::is_vacuous;

use crate::certificate::{ListedClaim, plain_line};
use crate::check::sides;
use crate::stack::with_deep_stack;
use crate::{Certificate, Error, Game, Integer, Options, Outcome, Position, Range, Result, Side};

/// What the prover found. It speaks of every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ProofStatus {
    /// True at every position of the game.
    Proved,
    /// False at some position.
    Refuted,
    /// Neither was shown.
    Undecided,
}

/// The answer of [`Game::prove`].
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Proof {
    /// One finding for each claim, in order.
    findings: Vec<Finding>,
    /// The certificate for the claims that are proved, if any is.
    certificate: Option<Certificate>,
    #[field(skip)]
    proved: Option<Proved>,
    /// Whether the proof rests on a solution that was [discovered](Game::discover), and not given
    /// by a claim.
    #[field(rename = is_discovered)]
    discovered: bool,
}

/// What the prover found about one claim.
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Finding {
    /// The name of the claim.
    name: String,
    /// The claim, on one line and without comments.
    condition: String,
    /// The order of unordered coordinates that the claim is read in, such as `x ≤ y`. `None` if
    /// the claim is seen to be the same in any order.
    #[field(rename = assumes)]
    order: Option<String>,
    #[field(skip)]
    result: Found,
}

#[derive(Clone, Debug)]
enum Found {
    Proved { is_vacuous: bool },
    Refuted(Refutation),
    Undecided { reason: Error, checked: Option<(Range, u64)> },
}

/// A position at which a claim is false. It may lie beyond any table.
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Refutation {
    /// The position, in ascending form.
    position: Position,
    /// Its true Grundy value, if the refutation found it.
    grundy: Option<Integer>,
    /// Who really wins from it, if the refutation found that.
    #[field(copy)]
    outcome: Option<Outcome>,
    #[field(skip)]
    comparison: Option<(String, [Side; 2])>,
}

impl Game {
    /// Proves or refutes claims for every position, or says why it cannot. `claims` are chosen as
    /// for [`Game::check`]. A limit makes claims [undecided](ProofStatus::Undecided); one that is
    /// undefined at some position is an error.
    ///
    /// ```
    /// use grundy::{Game, Options, Position, ProofStatus};
    ///
    /// let claims = ["conjecture1", "grundy == x xor y xor z"];
    /// let proof = Game::load("amalgamation")?.prove(&claims, &Options::new())?;
    /// let [conjecture, guess] = proof.findings() else { unreachable!() };
    /// assert_eq!(conjecture.status(), ProofStatus::Proved);
    /// assert_eq!(guess.refutation().unwrap().position(), &Position::from([0, 2, 4]));
    /// assert_eq!(proof.certificate().unwrap().claims().count(), 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn prove(&self, claims: &[&str], options: &Options) -> Result<Proof> {
        let settings = options.start_proof();
        with_deep_stack(|| {
            let listed = self.list_claims(claims, &settings.budget)?;
            let claims: Vec<_> = listed.iter().map(|listed| listed.claim.clone()).collect();
            let report =
                grundy_prover::prove(&self.file, &claims, &settings).map_err(Error::new)?;
            let (proved, discovered) = (report.proved().cloned(), report.discovered);
            let (mut findings, mut covered) = (Vec::new(), Vec::new());
            for (listed, verdict) in listed.into_iter().zip(report.verdicts) {
                let (name, condition) = (listed.claim.name.clone(), listed.text.clone());
                let order = self.rules().assumed_order(&listed.claim.condition);
                if let Verdict::Proved(proved) = &verdict {
                    assert!(proved.covers(&listed.claim), "the kernel has proved this very claim");
                }
                let is_vacuous = matches!(&verdict, Verdict::Proved(proved)
                    if is_vacuous(proved, &listed.claim, &settings));
                let result = Found::new(self, verdict, is_vacuous);
                findings.push(Finding { name, condition, order, result });
                if proved.as_ref().is_some_and(|proved| proved.covers(&listed.claim)) {
                    covered.push(listed);
                }
            }
            let proof = proved.as_ref().map(|proved| proved.proof().clone());
            let certificate = proof.map(|proof| Certificate::new(self, covered, proof));
            Ok(Proof { findings, certificate, proved, discovered })
        })
    }

    /// The chosen claims as a certificate lists them: each once, and no new one under the name of
    /// a claim of the file.
    fn list_claims(&self, wanted: &[&str], budget: &Budget) -> Result<Vec<ListedClaim>> {
        let own = &self.rules().claims;
        let mut listed: Vec<ListedClaim> = Vec::new();
        for (mut claim, text) in self.select_claims(wanted, budget)? {
            let identity = claim.condition.identity();
            while own.iter().any(|c| c.name == claim.name && c.condition.identity() != identity) {
                claim.name.push('\'');
            }
            if listed.iter().all(|earlier| earlier.claim.name != claim.name) {
                listed.push(ListedClaim { claim, text: plain_line(&text) });
            }
        }
        Ok(listed)
    }
}

impl Proof {
    /// `Refuted` if any claim is refuted, else `Undecided` if any is undecided, else `Proved`.
    pub fn status(&self) -> ProofStatus {
        let occurs = |status: &ProofStatus| self.findings.iter().any(|f| f.status() == *status);
        let worst = [ProofStatus::Refuted, ProofStatus::Undecided].into_iter().find(occurs);
        worst.unwrap_or(ProofStatus::Proved)
    }

    /// The number of positions of the game, where the proof is by exhaustion.
    pub fn positions(&self) -> Option<u64> {
        self.proved.as_ref()?.positions()
    }

    /// The engine that was trusted, where the proof is by exhaustion and the reference search did
    /// not go through the game.
    pub fn trusted_engine(&self) -> Option<&str> {
        self.proved.as_ref()?.engine()
    }
}

impl Found {
    fn new(game: &Game, verdict: Verdict, is_vacuous: bool) -> Self {
        match verdict {
            Verdict::Proved(_) => Self::Proved { is_vacuous },
            Verdict::Refuted(found) => Self::Refuted(Refutation {
                position: Position::from_exact(found.position).of(game.rules()),
                grundy: found.grundy.map(Integer),
                outcome: found.lost.map(|lost| if lost { Outcome::P } else { Outcome::N }),
                comparison: found.comparison.map(sides),
            }),
            Verdict::Undecided { reason, checked } => Self::Undecided {
                reason: Error::new(reason),
                checked: checked.map(|c| (Range::new(game, c.range), c.positions)),
            },
        }
    }
}

impl Finding {
    /// Whether the claim is true at every position.
    pub fn status(&self) -> ProofStatus {
        match self.result {
            Found::Proved { .. } => ProofStatus::Proved,
            Found::Refuted(_) => ProofStatus::Refuted,
            Found::Undecided { .. } => ProofStatus::Undecided,
        }
    }

    /// Whether the claim is proved only because no position meets its premise.
    pub fn is_vacuous(&self) -> bool {
        matches!(self.result, Found::Proved { is_vacuous: true })
    }

    /// Where a refuted claim is false.
    pub fn refutation(&self) -> Option<&Refutation> {
        if let Found::Refuted(refutation) = &self.result { Some(refutation) } else { None }
    }

    /// Why the claim is undecided.
    pub fn reason(&self) -> Option<&Error> {
        if let Found::Undecided { reason, .. } = &self.result { Some(reason) } else { None }
    }

    /// A range on which an undecided claim holds, and its number of positions.
    pub fn checked(&self) -> Option<(&Range, u64)> {
        let Found::Undecided { checked, .. } = &self.result else { return None };
        checked.as_ref().map(|(range, positions)| (range, *positions))
    }
}

impl Refutation {
    /// The text and both sides of the comparison that is to blame, if one is known.
    pub fn comparison(&self) -> Option<(&str, &[Side; 2])> {
        self.comparison.as_ref().map(|(text, sides)| (text.as_str(), sides))
    }
}
