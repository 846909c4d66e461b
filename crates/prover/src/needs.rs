//! What it takes to state rules and claims for automata: which solutions, and which base.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Budget, Result};
use grundy_kernel::{Kind, MAX_RADIX, Reading, Step, Theory, context, quantities};
use grundy_language::{Binary, Claim, Expr, Fold, Quantity, RuleFile, Rules, Term, Unary};

/// Fails if a claim is beyond automata even with solutions of this kind. Remoteness is a number.
pub(crate) fn can_state(rules: &Rules, claim: &Claim, kind: Kind, budget: &Budget) -> Result<()> {
    let numeration = numeration(rules, &[]);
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

pub(crate) fn mentions_binary(expr: &Expr) -> bool {
    expr.contains(|term| match term {
        Term::Binary(Binary::Pow, base, _) => base.as_constant() == Some(&2.into()),
        Term::Binary(op, ..) => {
            matches!(op, Binary::BitAnd | Binary::BitOr | Binary::Xor | Binary::Shl | Binary::Shr)
        }
        Term::Unary(op, _) => matches!(op, Unary::Popcount | Unary::BitLength | Unary::V2),
        term => matches!(term, Term::Fold(Fold::Nimsum, _)),
    })
}

/// Whether the game itself, whatever is claimed of it, can be stated in base 2 only.
pub(crate) fn needs_binary(rules: &Rules) -> bool {
    let mut binary = rules.splitting_move().is_some();
    rules.for_each_expr(&mut |expr| binary |= mentions_binary(expr));
    binary || rules.decreasing.iter().flatten().any(mentions_binary)
}

/// The base that the file asks for, unless it is too large or binary digits are involved.
pub(crate) fn numeration(rules: &Rules, claims: &[Claim]) -> Numeration {
    let mut claims = claims.iter().chain(&rules.claims);
    let binary = needs_binary(rules) || claims.any(|claim| mentions_binary(&claim.condition));
    let asked = rules.base.as_deref().and_then(Base::from_word);
    let base = asked.filter(|base| !binary && base.digit_count() <= MAX_RADIX);
    Numeration { base: base.unwrap_or(Base::Radix(2)), order: Order::LeastFirst }
}
