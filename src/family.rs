//! Claims about all members of a family of games.

use std::fmt;

use grundy_base::{Budget, Int};
use grundy_language::{ClaimText, Family, Quantifier};

use crate::certificate::plain_line;
use crate::wording::Input;
use crate::words::listed;
use crate::{Error, Game, Integer, Result};

/// One game of a family, by the values of the parameters that range. It is shown as `n = 3, k = 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member(Vec<(String, Integer)>);

/// The games that one claim is about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    /// `None` for the game alone, with the values that its parameters have.
    pub family: Option<Family>,
    /// What the claim says after `for all` of parameters that were given values, if those break it.
    pub broken: Option<String>,
}

impl Extent {
    /// A line for a verdict, where the claim was put to a game that it is not meant for.
    pub fn caveat(&self) -> Option<String> {
        self.broken
            .as_ref()
            .map(|conditions| format!("the rules claim it only for all {conditions}"))
    }
}

impl Member {
    pub(crate) fn new(family: &Family, values: &[Int]) -> Self {
        Self(family.names().iter().cloned().zip(values.iter().cloned().map(Integer)).collect())
    }

    /// The name and the value of each parameter that ranges.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &Integer)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.parameters().map(|(name, value)| format!("{name} = {value}"));
        f.pad(&Vec::from_iter(pairs).join(", "))
    }
}

impl Game {
    /// The games that the claim of this name is about. `conditions` take the place of what it says
    /// itself of the parameters that they name. A parameter that was given a value keeps it.
    pub(crate) fn extent(&self, conditions: &[&str], claim: &str) -> Result<Extent> {
        let (file, conditions) =
            (&self.file, Vec::from_iter(conditions.iter().map(|text| plain_line(text))));
        let given =
            Quantifier::parse(file, &Input::ForAll.source(), &conditions).map_err(Error::new)?;
        let [free, fixed] = given.split(file);
        let clash = |fault: &str| {
            Error::worded(|front| {
                format!("{} {fault} that were given values: `{fixed}`", front.name(Input::ForAll))
            })
        };
        if free.is_empty() && !fixed.is_empty() {
            return Err(clash("names only parameters")
                .hint("a parameter can range, or have a value, but not both"));
        }
        if !fixed.holds_in(file).map_err(Error::new)? {
            return Err(clash("is false for parameters"));
        }
        let extent = || {
            let [free, fixed] = Quantifier::of_claim(file, claim)?.overruled_by(&given).split(file);
            let family = (!free.is_empty()).then(|| Family::new(file, &free)).transpose()?;
            Ok(Extent { family, broken: (!fixed.holds_in(file)?).then(|| fixed.to_string()) })
        };
        extent().map_err(Error::new)
    }

    /// A claim by its name and text, in the form in which any member can state it.
    pub(crate) fn claim_text(&self, name: &str, text: &str) -> ClaimText {
        let is_own = self.claims().any(|own| own == name);
        ClaimText { name: name.to_owned(), text: (!is_own).then(|| text.to_owned()) }
    }

    /// The order of unordered coordinates that a claim is read in throughout a family. `None` if
    /// the family has no form as one game.
    pub(crate) fn order_for_all(family: &Family, claim: &ClaimText) -> Option<Option<String>> {
        let game = family.as_one_game(&Budget::default()).ok()?;
        Some(game.rules().assumed_order(&game.state(claim).ok()?.condition))
    }

    /// As `Display` gives it, but without the parameters that vary in all these families.
    pub(crate) fn heading_for<'a>(
        &self,
        families: impl Iterator<Item = Option<&'a Family>> + Clone,
    ) -> String {
        let varies =
            |name: &str| families.clone().all(|family| family.is_some_and(|own| own.varies(name)));
        self.line(|name| families.clone().next().is_none() || !varies(name))
    }
}

/// A claim with its quantifier, as a rule file would have it.
pub(crate) fn theorem(for_all: Option<&str>, condition: &str) -> String {
    for_all.map_or_else(
        || condition.to_owned(),
        |conditions| format!("for all {conditions}: {condition}"),
    )
}

/// `n = 1, 2 and 3`, or `(n, k) = (1, 1) and (1, 2)`.
pub(crate) fn members(all: &[Member]) -> String {
    let tuple = |items: Vec<String>| {
        if let [only] = &items[..] { only.clone() } else { format!("({})", items.join(", ")) }
    };
    let names = tuple(
        all.iter().take(1).flat_map(Member::parameters).map(|own| own.0.to_owned()).collect(),
    );
    let values =
        all.iter().map(|member| tuple(member.parameters().map(|own| own.1.to_string()).collect()));
    format!("{names} = {}", listed(values))
}
