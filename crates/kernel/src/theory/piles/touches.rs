//! The moves, in terms of the few piles that they name and a summary of all.

use grundy_base::Result;
use grundy_language::{Binary, Case, Clause, Compare, Expr, Fold, Move, Part, Term};

use super::folds::{MAX_TOUCHED, Summary, not_covered};
use super::shares::bound_by;

/// A case of a move, where it is settled which of its indices are equal and which are out of range.
pub(super) struct Touch<'a> {
    pub family: &'a Move,
    /// The number of different piles that it names.
    pub piles: usize,
    /// Its one part has the coordinates of the game, and then the new size of each of those piles:
    /// as a remainder and a quotient, if the piles are divided.
    pub case: Case,
}

impl<'a> Summary<'a> {
    pub fn touches(&mut self) -> Result<Vec<Touch<'a>>> {
        let mut touches = Vec::new();
        for family in &self.rules.moves {
            for case in &family.cases {
                if case.single().is_none() {
                    return Err(not_covered("a move with `plus`", &family.span));
                }
                let indices = self.indices(case);
                if indices.len() > MAX_TOUCHED {
                    return Err(not_covered(
                        &format!("a move that names more than {MAX_TOUCHED} of them"),
                        &family.span,
                    ));
                }
                for slots in patterns(&indices) {
                    touches.push(self.touch(family, case, &indices, &slots)?);
                }
            }
        }
        Ok(touches)
    }

    /// The indices that a case names, apart from those that a fold runs through.
    fn indices(&self, case: &Case) -> Vec<Expr> {
        let (own, part) =
            (Vec::from_iter(case.clauses.iter().filter_map(bound_by)), &case.parts[0]);
        let mut named = Vec::from_iter(part.piles.iter().map(|[index, _]| index.clone()));
        let mut look = |expr: &Expr| {
            expr.walk(&mut |inner| {
                if let Term::Index(list, index) = inner.term()
                    && self.is_array(list)
                    && !index.contains(|term| matches!(term, Term::Var(var) if !own.contains(var) && *var != self.piles.var))
                {
                    named.push(index.clone());
                }
            });
        };
        case.clauses.iter().for_each(|clause| clause.for_each_expr(&mut look));
        part.coordinates.iter().chain(part.piles.as_flattened()).for_each(look);
        let mut indices = Vec::new();
        for index in named {
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
        indices
    }

    /// `slots` has for each index which of the touched piles it is, if it is in range.
    fn touch(
        &mut self,
        family: &'a Move,
        case: &Case,
        indices: &[Expr],
        slots: &[Option<usize>],
    ) -> Result<Touch<'a>> {
        let (span, part) = (&family.span, &case.parts[0]);
        let piles = slots.iter().flatten().max().map_or(0, |last| last + 1);
        let slot_of = |index: &Expr| Some(slots[indices.iter().position(|own| own == index)?]);

        // Each index is settled as soon as its binders are, so that no clause sees the wrong pile.
        let mut clauses = case.clauses.clone();
        for (index, slot) in indices.iter().zip(slots) {
            let is_settled = match slot {
                Some(slot) => index.compare(Compare::Equal, &self.touched(*slot, span)[1]),
                None => {
                    let below = index.compare(Compare::Less, &Expr::constant(0, span));
                    Expr::fold(
                        Fold::Any,
                        [below, index.compare(Compare::GreaterEq, &self.piles.length)],
                        span,
                    )
                }
            };
            let binds = |clause: &Clause| {
                bound_by(clause).is_some_and(|var| index.contains(|term| *term == Term::Var(var)))
            };
            let place = clauses.iter().rposition(binds).map_or(0, |last| last + 1);
            clauses.insert(place, Clause::If(is_settled));
        }

        let out_of_range = Expr::undefined("an index is out of range", span);
        let (mut coordinates, mut sizes) = (part.coordinates.clone(), vec![None; piles]);
        for [index, size] in &part.piles {
            match slot_of(index).flatten().map(|slot| &mut sizes[slot]) {
                Some(new @ None) => *new = Some(size.clone()),
                Some(Some(_)) => {
                    coordinates[0] = Expr::undefined("the move names this coordinate twice", span)
                }
                None => coordinates[0] = out_of_range.clone(),
            }
        }
        for (slot, size) in sizes.into_iter().enumerate() {
            let size = size.unwrap_or_else(|| self.touched(slot, span)[0].clone());
            match &self.piles.divisor {
                Some(divisor) => coordinates
                    .extend([Binary::Mod, Binary::Div].map(|op| size.binary(op, divisor))),
                None => coordinates.push(size),
            }
        }

        let touched = |expr: &Expr| match expr.term() {
            Term::Index(list, index) if self.is_array(list) => Some(slot_of(index)?.map_or_else(
                || out_of_range.clone(),
                |slot| self.touched(slot, expr.span())[0].clone(),
            )),
            _ => None,
        };
        let clauses = Clause::with_exprs(&clauses, &mut |expr| Ok(expr.replacing(&touched)))?;
        let coordinates = Vec::from_iter(coordinates.iter().map(|expr| expr.replacing(&touched)));
        let coordinates =
            coordinates.iter().map(|expr| self.of_move(expr)).collect::<Result<_>>()?;
        let part = Part { clauses: Vec::new(), coordinates, piles: Vec::new() };
        Ok(Touch { family, piles, case: Case::new(self.of_clauses(&clauses)?, vec![part], &[]) })
    }
}

/// All the ways in which indices can be equal or out of range, but for some that constants rule out.
fn patterns(indices: &[Expr]) -> Vec<Vec<Option<usize>>> {
    let Some((last, earlier)) = indices.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for pattern in patterns(earlier) {
        let used = pattern.iter().flatten().max().map_or(0, |slot| slot + 1);
        let has_constant = |slot| {
            earlier
                .iter()
                .zip(&pattern)
                .any(|(index, own)| *own == slot && index.as_constant().is_some())
        };
        let is_possible = |slot: &Option<usize>| match (slot, last.as_constant()) {
            (_, None) => true,
            (None, Some(index)) => !index.is_zero(),
            (Some(_), Some(_)) => !has_constant(*slot),
        };
        let slots = (0..=used).map(Some).chain([None]).filter(is_possible);
        all.extend(slots.map(|slot| [&pattern[..], &[slot]].concat()));
    }
    all
}
