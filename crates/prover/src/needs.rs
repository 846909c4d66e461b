//! What it takes to state rules and claims for automata: which solutions, and which base.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Budget, Result};
use grundy_kernel::translate::multiple_of_root;
use grundy_kernel::{BINARY, Kind, MAX_RADIX, Reading, Step, Theory, context, quantities};
use grundy_language::{Binary, Claim, Expr, Fold, Quantity, RuleFile, Rules, Term, Unary};

/// Fails if a claim is beyond automata even with solutions of this kind. Remoteness is a number.
pub(crate) fn can_state(rules: &Rules, claim: &Claim, kind: Kind, budget: &Budget) -> Result<()> {
    let numeration = numeration(rules, std::slice::from_ref(claim), budget);
    let mut theory = Theory::new(rules, numeration, budget);
    theory.obligations(&Step::Positions(Reading::AsWritten))?;
    let nothing = context(numeration, budget).constant(false);
    for quantity in quantities(&claim.condition) {
        let is_number = quantity == Quantity::Remoteness && kind == Kind::Outcome;
        theory.adopt_automaton(
            quantity,
            &nothing,
            if is_number { Kind::Value } else { kind },
            None,
        )?;
    }
    theory.obligations(&Step::Claim(claim.clone())).map(|_| ())
}

/// Whether a claim speaks of a quantity other than the game's own values.
pub(crate) fn needs_further_solution(claim: &Claim) -> bool {
    quantities(&claim.condition).iter().any(|&quantity| quantity != Quantity::Grundy)
}

/// A spelling of a function that the file has not taken for something else.
pub(crate) fn builtin(file: &RuleFile, name: &str) -> String {
    if file.declares(name) { name.to_uppercase() } else { name.to_owned() }
}

fn mentions_binary(expr: &Expr) -> bool {
    expr.contains(|term| match term {
        Term::Binary(Binary::Pow, base, _) => base.as_constant() == Some(&2.into()),
        Term::Binary(op, ..) => {
            matches!(op, Binary::BitAnd | Binary::BitOr | Binary::Xor | Binary::Shl | Binary::Shr)
        }
        Term::Unary(op, _) => matches!(op, Unary::Popcount | Unary::BitLength | Unary::V2),
        term => matches!(term, Term::Fold(Fold::Nimsum, _)),
    })
}

/// Its root is taken case by case, in any base.
fn is_small_remainder(expr: &Expr) -> bool {
    let Term::Binary(Binary::Mod, _, divisor) = expr.term() else { return false };
    divisor.as_constant().is_some_and(|n| i8::try_from(n).is_ok_and(|n| n.unsigned_abs() <= 64))
}

/// The base for the first root among the expressions: that which the file asks for, if it will do.
fn base_for_roots<'e>(rules: &Rules, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Base> {
    let base_for = |part: &Expr| {
        let (radicand, factor) = multiple_of_root(part.term())?;
        let radicand = radicand.try_into().ok().filter(|_| !is_small_remainder(factor))?;
        let asked = asked_base(rules).filter(|base| base.root_by_ratio(&radicand).is_some());
        asked.or_else(|| Base::for_root(&radicand))
    };
    let mut found = None;
    for expr in exprs {
        expr.walk(&mut |part| found = found.or_else(|| base_for(part)));
    }
    found
}

pub(crate) fn asked_base(rules: &Rules) -> Option<Base> {
    rules.base.as_deref().and_then(Base::from_word)
}

/// The base that claims need for their binary digits, or else for their roots.
pub(crate) fn base_for_claims<'c>(
    rules: &Rules,
    claims: impl IntoIterator<Item = &'c Claim>,
) -> Option<Base> {
    let conditions = Vec::from_iter(claims.into_iter().map(|claim| &claim.condition));
    let binary = conditions.iter().any(|condition| mentions_binary(condition));
    binary.then_some(Base::Radix(2)).or_else(|| base_for_roots(rules, conditions))
}

/// The base that the game itself needs, whatever is claimed of it.
pub(crate) fn base_for_game(rules: &Rules, budget: &Budget) -> Option<Base> {
    let mut exprs = Vec::from_iter(rules.decreasing.iter().flatten().cloned());
    rules.for_each_expr(&mut |expr| exprs.push(expr.clone()));
    if rules.splitting_move().is_some() || exprs.iter().any(mentions_binary) {
        return Some(Base::Radix(2));
    }
    // The root of a number with few values is taken case by case, in any base.
    let needs_it = |_: &Base| {
        let mut theory = Theory::new(rules, BINARY, budget);
        let steps = [Step::Positions(Reading::AsWritten), Step::Moves];
        steps.iter().any(|step| theory.obligations(step).is_err())
    };
    let of_measure = base_for_roots(rules, rules.decreasing.iter().flatten());
    base_for_roots(rules, &exprs).filter(needs_it).or(of_measure)
}

/// The base that the game needs, or the claims, or those of the file, which may lend a solution.
/// Failing that, the one that the file asks for, unless it is too large.
pub(crate) fn numeration(rules: &Rules, claims: &[Claim], budget: &Budget) -> Numeration {
    let base = base_for_game(rules, budget)
        .or_else(|| base_for_claims(rules, claims))
        .or_else(|| base_for_claims(rules, &rules.claims))
        .or_else(|| asked_base(rules).filter(|base| base.digit_count() <= MAX_RADIX));
    Numeration { base: base.unwrap_or(Base::Radix(2)), order: Order::LeastFirst }
}
