//! Values and winning moves from a certificate.

use grundy_kernel::Proof;
use grundy_prover::Validity;

use super::Certificate;
use super::rules_outline::outline;
use crate::stack::with_deep_stack;
use crate::{Error, Game, Options, Position, Result, Value};

impl Game {
    /// Like [`Game::value_of_sum`], but verifies a certificate and answers from its solution, for
    /// coordinates of any size. After a proof by exhaustion the answer comes from a search.
    ///
    /// The certificate must be for the same rules and parameters. Comments, layout, the title and
    /// claims may differ.
    ///
    /// ```
    /// use grundy::{Game, Integer, Options, Position};
    ///
    /// let (nim, options) = (Game::load("nim")?, Options::new());
    /// let proof = nim.prove(&[], &options)?;
    /// let position = Position::from([1, 2, 1u128 << 100]);
    /// let value = nim.value_from(proof.certificate().unwrap(), &[position], &options)?;
    /// assert_eq!(value.grundy(), Some(&Integer::from((1u128 << 100) + 3)));
    /// assert_eq!(value.winning_moves()[0].to(), [Position::from([1, 2, 3])]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value_from(
        &self,
        certificate: &Certificate,
        parts: &[Position],
        options: &Options,
    ) -> Result<Value> {
        let settings = options.start_proof();
        let parts: Vec<_> = parts.iter().map(Position::to_exact).collect();
        with_deep_stack(|| {
            let certified = &certificate.game;
            self.match_certified(certified)?;
            let (solution, proof) = match (certificate.solution(), &certificate.proof) {
                (Some(solution), Some(proof)) => (solution.0, proof),
                (_, Some(proof @ Proof::Exhaustion)) => {
                    certificate.verify_own(proof, &settings)?;
                    return self.search(&parts, options.moves, &settings);
                }
                _ => {
                    return Err(Error::input("the certificate holds no solution").hints_apart(
                        "`grundy discover GAME -o FILE` looks for one",
                        "`discover()` looks for one",
                    ));
                }
            };
            let budget = &settings.budget;
            grundy_prover::admit(self.rules(), solution.kind, &parts, budget)
                .map_err(Error::new)?;
            let mut proved = certificate.verify_own(proof, &settings)?;
            // Equal outlines prove nothing, so the solution is proved for these rules too.
            if self.text().trim_end() != certified.text().trim_end() {
                let proof = Proof::Solved(solution.clone());
                proved = match grundy_prover::verify(&self.file, &[], &proof, &settings) {
                    Validity::Valid(proved) => proved,
                    Validity::Invalid(why) => {
                        return Err(other_rules(certified).hint(format!("for these rules, {why}")));
                    }
                    Validity::Undecided(why) => return Err(Error::new(why)),
                };
            }
            let found =
                grundy_prover::value(&proved, &parts, options.moves, budget).map_err(Error::new)?;
            Ok(Value::from_solution(self, found, crate::value::Source::Solution))
        })
    }

    fn match_certified(&self, certified: &Game) -> Result<()> {
        let differing = self.parameters().find_map(|(name, here)| {
            let (_, there) = certified.parameters().find(|(other, _)| *other == name)?;
            (here != there).then_some((name, here, there))
        });
        match differing {
            Some((name, here, there)) if self.title() == certified.title() => Err(Error::input(
                format!("the certificate is for other parameters: {name} = {there}, not {here}"),
            )
            .advise(|front| {
                format!(
                    "give {}, or prove the game for {name} = {here}",
                    front.setting(name, there, true)
                )
            })),
            None if outline(self.rules()) == outline(certified.rules()) => Ok(()),
            _ => Err(other_rules(certified)),
        }
    }
}

fn other_rules(certified: &Game) -> Error {
    Error::input(format!("the certificate is for other rules: {certified}"))
        .hint("`grundy verify` shows them")
}
