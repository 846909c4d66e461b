//! That some move exists, although nobody can say on which piles.
//!
//! Suppose that a position has no such move. Then whichever piles are touched, they are *stuck*:
//! no move on just those will do. And each of the other piles is *useless* beside them: touching it
//! as well still fails. So the summary of the others is among the summaries of useless piles, which
//! an invariant covers. The obligation is that this cannot be when no pile is touched yet.

use grundy_base::Result;

use super::touches::Touch;
use super::tracks::{OfResult, Tracks, numbers};
use crate::logic::{Formula, Predicate, Var};

impl<'t, 'a> Tracks<'t, 'a> {
    /// Demands a move whose result meets `will_do`, wherever `owed` holds of a position and `value`.
    pub(super) fn demand_a_move(
        &mut self,
        (name, meaning): (&str, &str),
        owed: Formula,
        value: &[Var],
        touches: &[Touch],
        will_do: &mut OfResult<'_, Self>,
    ) -> Result<()> {
        let (rest, whole) = (self.rest.clone(), self.whole.clone());
        let most = touches.iter().map(|touch| touch.piles).max().unwrap_or(0);
        let mut with_one_more: Option<Predicate> = None;
        for touched in (0..=most).rev() {
            let own = touches.iter().filter(|touch| touch.piles == touched);
            let ways =
                own.map(|touch| self.some_result(touch, will_do)).collect::<Result<Vec<_>>>()?;
            let some_way = self.theory.logic().or(ways);
            let all = [self.is_split(touched), owed, self.no_way(name, touched, some_way, value)?];
            let all = self.theory.logic().and(all);
            let mut fails = self.theory.logic().exists(&whole, all);

            let context =
                [&self.theory.coordinates[..], value, &self.sizes[..touched].concat(), &rest]
                    .concat();
            if let Some(fails_too) = with_one_more {
                let (pile, others) = (self.sizes[touched].clone(), self.fresh("others"));
                let arguments = [&context[..context.len() - rest.len()], &pile, &others].concat();
                let both = [
                    self.theory.logic().call(fails_too, &arguments),
                    self.adds(&others, &[numbers(&pile)], &rest),
                ];
                let both = self.theory.logic().and(both);
                let is_useless = self.theory.logic().exists(&others, both);
                let useless = self.closure(
                    &format!("useless_beside_{touched}"),
                    &context,
                    fails,
                    &pile,
                    is_useless,
                )?;
                let all_are = self.theory.logic().call(useless, &[&context[..], &rest].concat());
                fails = self.theory.logic().and([fails, all_are]);
            }
            if touched == 0 {
                self.demand(name, meaning, fails);
            } else {
                let meaning =
                    "it may be that no move on these piles, or on these and more, will do";
                with_one_more =
                    Some(self.define(&format!("fails_with_{touched}"), meaning, &context, fails));
            }
        }
        Ok(())
    }

    /// Says that the touched piles may be such that `some_way` is false for every order of them.
    fn no_way(
        &mut self,
        name: &str,
        touched: usize,
        some_way: Formula,
        value: &[Var],
    ) -> Result<Formula> {
        let outer = [&self.state()[..], value, &self.rest].concat();
        let in_order = |order: &[usize]| {
            let piles =
                order.iter().flat_map(|&slot| self.sizes[slot].iter().chain([&self.indices[slot]]));
            Vec::from_iter(outer.iter().chain(piles).copied())
        };
        let orders = Vec::from_iter(orders(touched).iter().map(|order| in_order(order)));
        let meaning = format!("a move on these piles is one that `{name}` asks for");
        let predicate = self.define(&format!("move_on_{touched}"), &meaning, &orders[0], some_way);
        let (are_indices, logic) = (self.are_indices(touched)?, &mut self.theory.translator.logic);
        let ways = Vec::from_iter(orders.iter().map(|arguments| logic.call(predicate, arguments)));
        let some_way = logic.or(ways);
        // Unordered piles can be given any indices. Others have theirs, which are not known.
        Ok(if self.summary.piles.is_unordered {
            let possible = logic.and([are_indices, some_way]);
            let possible = logic.exists(&self.indices, possible);
            logic.not(possible)
        } else {
            let impossible = logic.unless(are_indices, some_way);
            logic.exists(&self.indices, impossible)
        })
    }
}

/// All orders of the numbers below `count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |order: Vec<usize>| {
        (0..count).rev().map(move |place| [&order[..place], &[last], &order[place..]].concat())
    };
    orders(last).into_iter().flat_map(with_last).collect()
}
