//! A certificate in the languages of other tools.

use grundy_language::Quantity;
use grundy_prover::export::{self, Heading, Source};

use super::Certificate;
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
#[derive(Clone, Debug)]
pub struct Export {
    text: String,
    automata: Vec<(String, String)>,
}

impl Certificate {
    /// Writes out the proof or its automaton. The certificate is not verified: a script is there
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
            let claims = Vec::from_iter(self.listed(None).map(|listed| listed.claim.clone()));
            let (heading, proof) = (self.heading(), self.proof.as_ref().expect("TODO"));
            let statement =
                || export::statement(&self.game.file, &claims, proof, source, &settings);
            let alone = |text| Export { text, automata: Vec::new() };
            match (tool, proof.solution(Quantity::Grundy)) {
                (Tool::Mona, _) => export::mona(&statement()?, &heading).map(alone),
                (Tool::Walnut, _) => export::walnut(&statement()?, &heading)
                    .map(|files| Export { text: files.script, automata: files.automata }),
                (Tool::Dot, Some(solution)) => {
                    export::dot(solution, self.game.coordinates(), &heading).map(alone)
                }
                (Tool::Dot, _) => Err(grundy_base::Error::input(format!(
                    "the proof is by {}, and has no automaton of the Grundy values to draw",
                    self.method()
                ))),
            }
        };
        with_deep_stack(|| work().map_err(Error::new))
    }

    fn heading(&self) -> Heading {
        let owned = |(name, text): (&str, &str)| (name.to_owned(), text.to_owned());
        Heading {
            title: self.game.title().unwrap_or("A game without a title").to_owned(),
            rules: self.game.text().trim_end().to_owned(),
            parameters: self.game.parameters().map(owned).collect(),
            claims: self.claims().map(owned).collect(),
        }
    }
}

impl Export {
    /// The script, or the source of the picture.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name and the text of each file that the script needs in Walnut's `Automata Library`.
    pub fn automata(&self) -> &[(String, String)] {
        &self.automata
    }
}
