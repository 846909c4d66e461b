//! What a reader has to know to follow a script: why its obligations make a proof, and what its
//! variables stand for.

use grundy_base::Result;
use grundy_kernel::{Given, Reach, Step, Theory};
use grundy_language::{Claim, Quantity, RuleFile};

/// A kind of reasoning. A script explains each once, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Argument {
    Solution,
    MisereGrundy,
    Remoteness,
    Part,
    Induction,
    Summaries,
}

const SOLUTION: &str = "\
Why the obligations make a proof. A relation between positions and values is the Grundy
function if
  1. play always ends: every move lowers the measure, a tuple of natural numbers that is
     compared lexicographically;
  2. it gives each position exactly one value, the same in every arrangement;
  3. no option of a position has the position's value; and
  4. every smaller value belongs to some option.
By induction on the measure each value is then the least that no option has. For a set of
P-positions read: no move joins two of them, and every other position has a move to one.
Under misere play a position without options has the value 1 and is exempt from 4.
With the solution established, each claim is one more obligation. An obligation whose
name ends in `is_defined` rules out such things as a division by zero. Where coordinates
are unordered the predicates are shown to be symmetric, so one arrangement stands for all.";

const MISERE_GRUNDY: &str = "\
`misere_grundy` has a solution of its own, which meets the conditions for misere play.";

const REMOTENESS: &str = "\
`remoteness` has a solution of its own, which meets 1 and 2, and in place of 3 and 4 this:
it is 0 without options, and otherwise 1 more than that of the best option. The best is the
P-position with the least remoteness, or else the option with the greatest. The P-positions
are those whose remoteness is even, or in a misere game odd.";

pub(super) const ARITHMETIC: &str = "\
No claim speaks of the values of the game, so each is a statement of arithmetic about
all positions.";

const PART: &str = "\
A solution on a part gives values only to the positions of the part, and meets the four
conditions there. The value of an option outside the part is not known. But that option has
an option in the part with the value of the position, and so cannot have this value itself.
A claim may ask for a value only inside the part; elsewhere it counts as undefined.";

const INDUCTION: &str = "\
A proof by induction leaves the values unknown: each tuple that it meets has variables of its
own for its value. Every move lowers the measure, a tuple of natural numbers that is compared
lexicographically. So a false claim has a counterexample with the least measure. There each
value is the least that no option has, and the claim holds wherever the measure is lower.
The obligation named after the claim says that no values at all meet these facts and break it.";

const SUMMARIES: &str = "\
A proof by summaries is for any number of piles. A summary is a tuple of numbers that is made
by taking in one pile after the other, as the predicate `adds` says, starting from zeros. The
variables `all` are the summary of all piles, `pile` and `index` are the few piles that a move
touches, and `rest` is the summary of the others. An invariant is an automaton that holds of
no piles at all (`start`) and survives one more pile (`step`), so it holds of any number.
The invariant `summaries` covers the summaries that piles can have. With it, conditions 1 to 3
need only the touched piles and the rest. For condition 4, suppose that no move will do. Then
each pile is useless beside those touched so far, so the rest is made of useless piles, which
the invariant `useless_beside` covers; `smaller_values_are_reached` says that this cannot be.
The names begin with `ending` for condition 1, `solving` for 2 to 4, and `claim` for the claim.";

impl Argument {
    /// Those on which a step rests.
    pub fn of(step: &Step) -> Vec<Self> {
        let beside = |other| vec![Self::Solution, other];
        match step {
            Step::Solution(Quantity::MisereGrundy, _) => beside(Self::MisereGrundy),
            Step::Solution(Quantity::Remoteness, _) => beside(Self::Remoteness),
            Step::Solution(_, Given::Automaton(.., Some(_))) => beside(Self::Part),
            Step::Solution(_, Given::Formula(offer, _)) if offer.part.is_some() => {
                beside(Self::Part)
            }
            Step::Solution(..) => vec![Self::Solution],
            Step::Induction(..) => vec![Self::Induction],
            Step::Summary(..) => beside(Self::Summaries),
            _ => Vec::new(),
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Solution => SOLUTION,
            Self::MisereGrundy => MISERE_GRUNDY,
            Self::Remoteness => REMOTENESS,
            Self::Part => PART,
            Self::Induction => INDUCTION,
            Self::Summaries => SUMMARIES,
        }
    }
}

pub(super) fn subject(claims: &[Claim]) -> String {
    let names = Vec::from_iter(claims.iter().map(|claim| format!("`{}`", claim.name)));
    if names.is_empty() { "the solution".to_owned() } else { names.join(", ") }
}

/// What becomes of the parameters that range, and of the numbers that are divided.
pub(super) fn coordinates(file: &RuleFile) -> Vec<String> {
    let rules = file.undivided().rules();
    let parameters = (rules.varying > 0).then(|| {
        format!(
            "Parameters that range: {}. Each is a coordinate that no move changes, and the condition\n\
             after `for all` is a part of the predicate `position`.",
            rules.coordinates[..rules.varying].join(", ")
        )
    });
    let divided = file.divisors().iter().map(|(name, by)| match &rules.piles {
        Some(piles) if piles.name == *name => format!(
            "Each element of {name} is two variables, its remainder and its quotient by {by}.\n\
             So is a number of a summary that can grow far beyond {by}."
        ),
        _ => format!(
            "{name} is two variables, its remainder (`mod`) and its quotient (`div`) by {by}."
        ),
    });
    parameters.into_iter().chain(divided).collect()
}

/// The hints that a step carries, other than automata. A solution rests on the measure `lowered`.
pub(super) fn notes(step: &Step, lowered: &[String], theory: &Theory) -> Result<Vec<String>> {
    let measure = |texts: &[String]| format!("The measure:\n  | {}", texts.join(", "));
    Ok(match step {
        Step::Solution(Quantity::Grundy, _) => vec![measure(lowered)],
        Step::Solution(other, _) => {
            vec![format!("The measure for `{}`:\n  | {}", other.name(), lowered.join(", "))]
        }
        Step::Induction(_, own, Reach { recursion, hypothesis }) => vec![
            measure(own.texts()),
            format!(
                "The rule for the value is used up to {recursion} moves from the positions that the claim names,\n\
                 and the claim is assumed up to {hypothesis} moves from the position."
            ),
        ],
        Step::Summary(claim, summaries) => {
            let (written, folds) = (summaries.written(), theory.folds_of(claim, summaries)?);
            let folds = (!folds.is_empty())
                .then(|| format!("A summary keeps track of:\n  | {}", folds.join("\n  | ")));
            let offers = Vec::from_iter(written.solution.iter().map(|own| match &own.text {
                Some(text) => format!("{}: {text}", own.name),
                None => format!("the claim `{}` of the rules", own.name),
            }));
            let solution = (!offers.is_empty()).then(|| {
                let offers = offers.join("\n  | ");
                [
                    format!("The solution is the formula in:\n  | {offers}"),
                    measure(&written.measure),
                ]
            });
            folds.into_iter().chain(solution.into_iter().flatten()).collect()
        }
        _ => Vec::new(),
    })
}
