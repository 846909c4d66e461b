//! The members of a family, from the smallest on.

use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Compare, Expr, Family, Fold};

use crate::premise::example;

/// So many tuples are tried before automata are asked for members.
const MAX_TRIED: usize = 20_000;

/// The parameters of the first members: by the largest parameter, and then in lexicographic order.
/// It is an error if there is none.
pub fn small_members(family: &Family, count: usize, budget: &Budget) -> Result<Vec<Vec<Int>>> {
    let (rules, mut members) = (family.members().rules(), Vec::new());
    let all = (0..).flat_map(|largest| tuples(rules.dimension(), largest, false));
    for mut values in all.take(MAX_TRIED) {
        if members.len() == count {
            return Ok(members);
        }
        if rules.admit(&mut values, budget)? {
            members.push(values);
        }
    }
    let span = &rules.legal[0].span;
    while members.len() < count {
        let differs = |known: &Vec<Int>| {
            let own = |(k, value): (usize, &Int)| {
                Expr::coordinate(k, span)
                    .compare(Compare::NotEqual, &Expr::constant(value.clone(), span))
            };
            Expr::fold(Fold::Any, known.iter().enumerate().map(own), span)
        };
        match example(rules, &Expr::all(members.iter().map(differs), span), budget) {
            Ok(Some(values)) => members.push(values),
            Ok(None) if members.is_empty() => {
                return Err(Error::input(format!(
                    "no natural numbers meet `{}`",
                    family.quantifier()
                )));
            }
            Err(error) if members.is_empty() => {
                return Err(error.hint(format!("no small numbers meet `{}`", family.quantifier())));
            }
            Ok(None) | Err(_) => break,
        }
    }
    Ok(members)
}

/// The tuples of numbers up to `largest`, in lexicographic order. Each has it, unless it `is_met` already.
fn tuples(length: usize, largest: u64, is_met: bool) -> Box<dyn Iterator<Item = Vec<Int>>> {
    let Some(rest) = length.checked_sub(1) else { return Box::new([Vec::new()].into_iter()) };
    let least = if rest == 0 && !is_met { largest } else { 0 };
    Box::new((least..=largest).flat_map(move |first| {
        tuples(rest, largest, is_met || first == largest)
            .map(move |rest| [vec![first.into()], rest].concat())
    }))
}
