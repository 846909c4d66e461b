//! A certificate in the languages of other tools.

use grundy_base::{self as base, Budget};
use grundy_kernel::{Proof, Solution};
use grundy_language::{Family, Quantity, RuleFile};
use grundy_prover::export::{self, Heading, Source, Statement};
use grundy_tables::Settings;

use super::Certificate;
use super::argument::{Argument, texts};
use crate::stack::with_deep_stack;
use crate::{Error, Options, Result};

/// A tool that a certificate can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tool {
    /// The whole proof, for MONA to check.
    Mona,
    /// The whole proof, for Walnut to check.
    Walnut,
    /// A picture of the automaton, for Graphviz.
    Dot,
    /// A Lake project with the theorems and their proofs, for Lean to check.
    Lean,
}

/// How an exported proof states the solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StatedBy {
    /// By the formula of a claim where one gives the solution, and else by the automaton.
    #[default]
    Formula,
    /// By the automaton.
    Automaton,
}

/// The answer of [`Certificate::export`].
#[derive(Clone, Debug, Default)]
pub struct Export {
    pub(super) text: String,
    pub(super) automata: Vec<(String, String)>,
    pub(super) files: Vec<(String, String)>,
    pub(super) notes: Vec<String>,
}

impl Certificate {
    /// Writes out the proofs, or draws an automaton. The certificate is not verified: a script is there
    /// to let the other tool do that.
    ///
    /// ```
    /// use grundy::{Game, Options, StatedBy, Tool};
    ///
    /// let options = Options::new();
    /// let proof = Game::load("nim")?.prove(&[], &options)?;
    /// let script = proof.certificate().unwrap().export(Tool::Mona, StatedBy::Formula, &options)?;
    /// assert!(script.text().contains("ws1s;"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn export(&self, tool: Tool, solution: StatedBy, options: &Options) -> Result<Export> {
        if self.against.is_some() && tool != Tool::Dot {
            return Err(Error::input("a comparison of two games cannot be exported as a proof")
                .hint("prove one formula for both games, and export each"));
        }
        let settings = options.start_proof();
        let source = match solution {
            StatedBy::Formula => Source::Claims,
            StatedBy::Automaton => Source::Automaton,
        };
        let work = || {
            self.refuse_impostors()?;
            let alone = |text| Export { text, ..Export::default() };
            let statements = || self.statements(source, &settings);
            match tool {
                Tool::Mona => export::mona(&statements()?, &self.heading()).map(alone),
                Tool::Walnut => export::walnut(&statements()?, &self.heading())
                    .map(|files| Export { automata: files.automata, ..alone(files.script) }),
                Tool::Lean => self.for_lean(&settings.budget),
                Tool::Dot => self.picture(&settings.budget).map(alone),
            }
        };
        with_deep_stack(|| work().map_err(Error::new))
    }

    /// The proof about the game as it stands, unless the claims are all proved by others.
    fn exported_proof(&self) -> Option<&Proof> {
        let is_needed = self.arguments.is_empty() || self.listed(None).next().is_some();
        self.proof.as_ref().filter(|_| is_needed)
    }

    fn statements(&self, source: Source, settings: &Settings) -> base::Result<Vec<Statement>> {
        let as_it_stands = |place, proof| {
            let claims = Vec::from_iter(self.listed(place).map(|listed| listed.claim.clone()));
            export::statement(&self.game.file, &claims, proof, source, settings)
        };
        let own = self.exported_proof().map(|proof| as_it_stands(None, proof));
        let mut statements = Vec::from_iter(own.transpose()?);
        for (k, Argument { family, divisors, proof }) in self.arguments.iter().enumerate() {
            let claims = texts(&self.game, &Vec::from_iter(self.listed(Some(k))));
            statements.extend(match family {
                Some(family) => {
                    export::family_statements(family, divisors, &claims, proof, source, settings)?
                }
                None => vec![as_it_stands(Some(k), proof)?],
            });
        }
        Ok(statements)
    }

    /// Draws the solution of the game as it stands, or else the first automaton of values.
    fn picture(&self, budget: &Budget) -> base::Result<String> {
        let draw = |file: &RuleFile, family: Option<&Family>, proof: &Proof| {
            let mut heading = self.heading();
            heading.parameters = self.parameters(|name| family.is_some_and(|own| own.varies(name)));
            heading.title.extend(family.map(|own| format!(", for all {}", own.quantifier())));
            if matches!(proof, Proof::Part { .. }) {
                heading.title += ", on a part of the game";
            }
            let solution = values(proof).expect("the proof was chosen for it");
            export::dot(solution, &file.rules().coordinates, &heading)
        };
        if let Some(proof) = self.proof.as_ref().filter(|proof| values(proof).is_some()) {
            return draw(&self.game.file, None, proof);
        }
        match self.arguments.iter().find(|own| values(&own.proof).is_some()) {
            Some(Argument { family: Some(family), divisors, proof }) => {
                draw(&family.as_one_game(budget)?.divided(divisors)?, Some(family), proof)
            }
            Some(Argument { proof, .. }) => draw(&self.game.file, None, proof),
            None => Err(base::Error::input(format!(
                "the proof is by {}, and has no automaton of the Grundy values to draw",
                self.method()
            ))),
        }
    }

    fn heading(&self) -> Heading {
        let theorem = |(name, text): (&str, &str)| {
            let for_all = self.for_all(name).map(|conditions| format!(" for all {conditions}"));
            let order =
                self.assumes(name).map(|order| format!(", where {}", order.replace('≤', "<=")));
            (
                name.to_owned() + &for_all.unwrap_or_default(),
                text.to_owned() + &order.unwrap_or_default(),
            )
        };
        let always_varies = |name: &str| {
            let varies = |own: &Argument| own.family.as_ref().is_some_and(|own| own.varies(name));
            self.exported_proof().is_none() && self.arguments.iter().all(varies)
        };
        Heading {
            title: self.game.title().unwrap_or("A game without a title").to_owned(),
            rules: self.game.text().trim_end().to_owned(),
            parameters: self.parameters(always_varies),
            claims: self.claims().map(theorem).collect(),
        }
    }

    /// Those that have one value, each with it.
    fn parameters(&self, varies: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let fixed = self.game.parameters().filter(|(name, _)| !varies(name));
        fixed.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }
}

/// The solution for the Grundy values, of the whole game or of a part.
fn values(proof: &Proof) -> Option<&Solution> {
    match proof {
        Proof::Part { solution, .. } => Some(solution),
        _ => proof.solution(Quantity::Grundy),
    }
}

impl Export {
    /// The script, the source of the picture, or for Lean the statement.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name and the text of each file that the script needs in Walnut's `Automata Library`.
    pub fn automata(&self) -> &[(String, String)] {
        &self.automata
    }

    /// For Lean, the text of each file of the project, after its path within the directory.
    pub fn files(&self) -> &[(String, String)] {
        &self.files
    }

    /// Where the export says less than the certificate does. These have to be shown to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
