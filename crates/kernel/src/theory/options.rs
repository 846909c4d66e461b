//! The relation between a position and its options, for claims that speak of them.

use grundy_base::Result;

use super::Theory;
use crate::logic::{Body, TRUE, Var};
use crate::translate::beyond;

impl Theory<'_> {
    /// Defines the relation, with the option in ascending form.
    pub(super) fn define_options(&mut self) -> Result<()> {
        let beside = 0..self.coordinates.len();
        let option: Vec<Var> = beside.map(|k| self.logic().variable("option", k)).collect();
        let parameters = [&self.coordinates[..], &option].concat();
        let leads = self.for_some_move(
            "leads",
            "leads to the option",
            &parameters,
            |theory, family, branch| {
                let [(TRUE, part)] = &branch.parts[..] else {
                    return Err(beyond(
                        "the prover cannot follow `options` that are sums",
                        &family.span,
                    ));
                };
                let (is_move, ascending) =
                    (theory.is_move(branch), theory.translator.ascending(part));
                let equal = theory.are_equal(&option, &ascending);
                Ok(theory.logic().and([equal, is_move]))
            },
        )?;
        let ways = self.on_all_arrangements(&leads)?;
        let logic = &mut self.translator.logic;
        let body = Body::Formula(logic.or(ways));
        let meaning = "the second tuple is the ascending form of an option of the first";
        self.translator.defined.options = Some(logic.define("option", meaning, &parameters, body));
        Ok(())
    }
}
