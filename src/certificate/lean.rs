//! A certificate as a Lake project.

use grundy_base::{Budget, Result};
use grundy_kernel::Proof;
use grundy_language::Family;
use grundy_lean::Section;

use super::{Certificate, Export, ListedClaim};

macro_rules! checker {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../lean/", $path)))),*] };
}

const CHECKER: [(&str, &str); 13] = checker![
    "Checker.lean",
    "Checker/Automaton.lean",
    "Checker/Bits.lean",
    "Checker/Closure.lean",
    "Checker/Fibonacci.lean",
    "Checker/Finite.lean",
    "Checker/Game.lean",
    "Checker/Linear.lean",
    "Checker/Numeration.lean",
    "Checker/Product.lean",
    "Checker/Projection.lean",
    "Checker/Rows.lean",
    "Checker/Rules.lean"
];

impl Certificate {
    pub(super) fn for_lean(&self, budget: &Budget) -> Result<Export> {
        let claims = |place, family: Option<&Family>| {
            let for_all =
                family.map(|own| format!(" for all {}", own.quantifier())).unwrap_or_default();
            let shown = |ListedClaim { claim, text, .. }: &ListedClaim| {
                (
                    self.game.claim_text(&claim.name, text),
                    format!("claim {}{for_all}: {text}", claim.name),
                )
            };
            Vec::from_iter(self.listed(place).map(shown))
        };
        let mut own = self.proof.as_ref().map(|proof| Section {
            family: None,
            is_divided: false,
            proof,
            claims: claims(None, None),
        });
        let (mut others, mut notes) = (Vec::new(), Vec::new());
        for (k, argument) in self.arguments.iter().enumerate() {
            let (family, is_divided) = (argument.family.as_ref(), !argument.divisors.is_empty());
            let section = Section {
                family,
                is_divided,
                proof: &argument.proof,
                claims: claims(Some(k), family),
            };
            // Where Lean cannot follow the proof for a family, it can still have the member at hand.
            match (section.uncovered_method(), family, &mut own) {
                (Some(method), Some(family), Some(own))
                    if matches!(own.proof, Proof::Solved(_))
                        && family.quantifier().holds_in(&self.game.file)? =>
                {
                    own.claims.extend(claims(Some(k), None));
                    let values = self
                        .game
                        .parameters()
                        .filter(|(name, _)| family.names().iter().any(|own| own == name));
                    let member =
                        Vec::from_iter(values.map(|(name, value)| format!("{name} = {value}")))
                            .join(", ");
                    notes.extend(section.claims.iter().map(|(claim, _)| {
                        format!(
                            "Lean gets `{}` only for {member}, and not for all {}: the export does not cover {method}",
                            claim.name,
                            family.quantifier()
                        )
                    }));
                }
                _ => others.push(section),
            }
        }
        let own = own.filter(|own| !own.claims.is_empty() || others.is_empty());
        let project = grundy_lean::project(
            &self.game.file,
            &Vec::from_iter(own.into_iter().chain(others)),
            budget,
        )?;
        let checker = CHECKER.iter().map(|&(path, text)| (path.to_owned(), text.to_owned()));
        let files = Vec::from_iter(project.into_iter().chain(checker));
        Ok(Export { text: files[0].1.clone(), files, notes, ..Export::default() })
    }
}
