//! What a solution on a part has to show of the moves that leave the part.
//!
//! The value of such an option is not known. But if it has an option in the part with some value,
//! then it does not have that value itself, and no more is needed for the mex.

use grundy_base::Result;

use super::{Obligation, Theory};
use crate::logic::{Body, Formula, Predicate, TRUE, Var};
use crate::translate::{Adopted, MoveCase};

impl Theory<'_> {
    /// `unanswered` says of the coordinates that they may have the value `self.value`, for all
    /// that their options in the part show.
    pub(super) fn leaving_moves(
        &mut self,
        solution: Adopted,
        part: Predicate,
        unanswered: &[Formula],
    ) -> Result<Vec<Obligation>> {
        let beside = 0..self.coordinates.len();
        let option: Vec<Var> = beside.map(|k| self.logic().variable("option", k)).collect();
        let parameters = [&option, self.value_tracks(solution.kind)].concat();
        let (has_value, inside) = (self.says(solution), self.domain(Some(part)));
        let position = self.is_position();
        let outside = self.logic().unless(position, inside);

        // The part and the solution are symmetric, so one arrangement of each case stands for all.
        let mut obligations = Vec::new();
        for MoveCase { index, branches, .. } in &*self.cases() {
            let (name, mut ways, mut sums) =
                (&self.rules.moves[*index].name, Vec::new(), Vec::new());
            for branch in branches {
                if let [(TRUE, tuple)] = &branch.parts[..] {
                    let equal = self.are_equal(&option, tuple);
                    ways.push(self.translator.somewhere(&branch.scope, equal));
                } else {
                    let (is_move, stays) =
                        (self.is_move(branch), self.all_parts_meet(part, branch));
                    let leaves = self.logic().unless(is_move, stays);
                    sums.push(self.translator.somewhere(&branch.scope, leaves));
                }
            }
            let (own, logic) = (self.parameters(solution.kind), &mut self.translator.logic);
            let (leads, splits) = (logic.or(ways), logic.or(sums));
            let from_value = logic.and([has_value, leads]);
            let body = Body::Formula(logic.exists(&self.coordinates, from_value));
            let meaning =
                format!("move `{name}` leads here from a position of the part with the value");
            let reached = logic.define(&format!("{name}_comes_from"), &meaning, &parameters, body);
            let reached = logic.call(reached, &own);
            let violation =
                logic.and([outside, reached].into_iter().chain(unanswered.iter().copied()));
            let meaning = format!(
                "condition 3: where move `{name}` leaves the part, another move comes back to the same value"
            );
            obligations.push(Obligation::new(&format!("{name}_is_answered"), &meaning, violation));
            if branches.iter().any(|branch| !matches!(branch.parts[..], [(TRUE, _)])) {
                let meaning =
                    format!("condition 3: move `{name}` leaves a sum of positions of the part");
                let violation = logic.and([inside, splits]);
                obligations.push(Obligation::new(&format!("{name}_stays"), &meaning, violation));
            }
        }
        Ok(obligations)
    }
}
