//! A certificate as a Lake project.

use grundy_base::{Budget, Error, ErrorKind, Result};
use grundy_kernel::Proof;
use grundy_language::Family;
use grundy_lean::Section;

use super::{Certificate, Export, ListedClaim};

macro_rules! checker {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../lean/", $path)))),*] };
}

const CHECKER: &[(&str, &str)] = &checker![
    "Checker.lean",
    "Checker/Automaton.lean",
    "Checker/Bits.lean",
    "Checker/Closure.lean",
    "Checker/Finite.lean",
    "Checker/Game.lean",
    "Checker/Linear.lean",
    "Checker/Multiples.lean",
    "Checker/Numeration.lean",
    "Checker/Ostrowski.lean",
    "Checker/Piles.lean",
    "Checker/Product.lean",
    "Checker/Projection.lean",
    "Checker/Roots.lean",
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
        let own = self.proof.as_ref().map(|proof| Section {
            family: None,
            divisors: &[],
            proof,
            claims: claims(None, None),
        });
        let families = Vec::from_iter(self.arguments.iter().enumerate().map(|(k, argument)| {
            let (family, divisors) = (argument.family.as_ref(), &argument.divisors);
            Section { family, divisors, proof: &argument.proof, claims: claims(Some(k), family) }
        }));
        let write = |own: Option<Section>, others: &[Section]| {
            let own = own.filter(|own| !own.claims.is_empty() || others.is_empty());
            let all = Vec::from_iter(own.into_iter().chain(others.iter().cloned()));
            grundy_lean::project(&self.game.file, &all, budget)
        };
        let mut notes = Vec::new();
        let project = match (write(own.clone(), &families), own) {
            // Where Lean cannot follow the proof for a family, it can still have the member at hand.
            (Err(refusal), Some(mut own @ Section { proof: Proof::Solved(_), .. }))
                if refusal.kind() == ErrorKind::Limit =>
            {
                let mut others = Vec::new();
                for (k, section) in families.into_iter().enumerate() {
                    let refusal = write(None, std::slice::from_ref(&section)).err();
                    budget.check_time()?;
                    match (refusal, section.family) {
                        (Some(refusal), Some(family))
                            if refusal.kind() == ErrorKind::Limit
                                && family.quantifier().holds_in(&self.game.file)? =>
                        {
                            own.claims.extend(claims(Some(k), None));
                            let names = section.claims.iter().map(|(claim, _)| &claim.name);
                            notes.extend(names.map(|name| self.narrowed(name, family, &refusal)));
                        }
                        _ => others.push(section),
                    }
                }
                if notes.is_empty() { Err(refusal) } else { write(Some(own), &others) }
            }
            (project, _) => project,
        }?;
        let checker = CHECKER.iter().map(|&(path, text)| (path.to_owned(), text.to_owned()));
        let files = Vec::from_iter(project.into_iter().chain(checker));
        Ok(Export { text: files[0].1.clone(), files, notes, ..Export::default() })
    }

    /// The warning that Lean gets a claim for one member only.
    fn narrowed(&self, claim: &str, family: &Family, refusal: &Error) -> String {
        let ranges = |(name, _): &(&str, _)| family.names().iter().any(|own| own == name);
        let values = self.game.parameters().filter(ranges);
        format!(
            "Lean gets `{claim}` only for {}, and not for all {}: {}",
            Vec::from_iter(values.map(|(name, value)| format!("{name} = {value}"))).join(", "),
            family.quantifier(),
            refusal.message()
        )
    }
}
