//! The cases of a move as formulas.

use grundy_base::Result;
use grundy_language::{Case, Move, Term};

use super::{Linear, Scope, Translator, beyond};
use crate::logic::Formula;

/// One case of the move with this index.
pub struct MoveCase<'a> {
    pub index: usize,
    pub case: &'a Case,
    pub branches: Vec<Branch>,
}

/// For every way to meet the scope, a sum that is an option if its parts are positions.
pub struct Branch {
    pub scope: Scope,
    /// Each with the condition under which it is there.
    pub parts: Vec<(Formula, Vec<Linear>)>,
}

impl Translator<'_> {
    pub(crate) fn case_branches(&mut self, family: &Move, case: &Case) -> Result<Vec<Branch>> {
        for clause in case.clauses.iter().chain(case.parts.iter().flat_map(|part| &part.clauses)) {
            clause.for_each_expr(&mut |expr| self.look_for_shifts(expr));
        }
        for (index, value) in case.parts.iter().flat_map(|part| part.coordinates.iter().enumerate())
        {
            self.look_for_shifts(value);
            value.walk(&mut |expr| {
                if let Term::Var(var) = expr.term() {
                    self.anchors.entry(*var).or_insert(index);
                }
            });
        }
        let mut branches = Vec::new();
        self.each(&case.clauses, false, &mut |t| {
            let (mark, mut parts) = (t.mark(), Vec::new());
            for part in &case.parts {
                t.each(&part.clauses, true, &mut |t| {
                    let Scope { vars, guards, .. } = t.scope_since(mark);
                    if !vars.is_empty() {
                        return Err(beyond(
                            "no automaton follows a sum with any number of parts",
                            &family.span,
                        ));
                    }
                    let tuple = part
                        .coordinates
                        .iter()
                        .map(|value| t.number(value))
                        .collect::<Result<_>>()?;
                    parts.push((t.logic.and(guards), tuple));
                    Ok(())
                })?;
            }
            let branch = Branch { scope: t.scope_since(0), parts };
            t.dismiss_doubts_of_move(&branch);
            branches.push(branch);
            Ok(())
        })?;
        Ok(branches)
    }
}
