//! Which coordinates to carry as a quotient and a remainder, and by what.

use std::collections::BTreeSet;

use grundy_base::{Budget, Int, Result, one_line};
use grundy_kernel::{BINARY, Closure, Kind, Step, Summaries, Summarised, Theory, context};
use grundy_language::{
    Binary, Claim, ClaimText, Clause, Expr, Offer, Quantity, RuleFile, Rules, Term, arithmetic,
};

use super::lenders::gives_a_solution;
use crate::needs::can_state;

/// So many choices are tried. Each takes a translation, but no automata.
const MAX_CHOICES: usize = 300;
/// Discovery tries so many steps as the divisor.
const MAX_STEPS: usize = 2;

/// The forms of a family as one game in which automata can state a claim, with those first that can
/// also state a solution. The error says why there is none.
pub(super) fn forms(
    file: &RuleFile,
    claim: &ClaimText,
    lenders: &[ClaimText],
    budget: &Budget,
) -> Result<Vec<RuleFile>> {
    let own = file.state(claim)?;
    let claims = [own.clone()].into_iter().chain(lenders.iter().flat_map(|own| file.state(own)));
    let choices = choices(file.rules(), &Vec::from_iter(claims));
    let lenders = if gives_a_solution(&own) { &[] } else { lenders };
    let (mut forms, mut reason) = (Vec::new(), None);
    for divisors in choices.into_iter().take(MAX_CHOICES) {
        budget.check_time()?;
        let Ok(form) = file.divided(&divisors) else { continue };
        match is_stated(&form, claim, budget) {
            Ok(())
                if lenders.is_empty()
                    || lenders.iter().any(|lender| is_stated(&form, lender, budget).is_ok()) =>
            {
                forms.insert(0, form);
                break;
            }
            Ok(()) if forms.is_empty() => forms.push(form),
            Ok(()) => {}
            // What stops the choice that gets furthest is what the methods lack.
            Err(error) if divisors.len() == own_coordinates(file.rules()).len() => {
                let is_claim = with_moves(&form, budget).is_ok();
                reason = reason
                    .filter(|(was_claim, _)| *was_claim && !is_claim)
                    .or(Some((is_claim, error)));
            }
            Err(error) => reason = reason.or(Some((false, error))),
        }
    }
    reason.filter(|_| forms.is_empty()).map_or(Ok(forms), |(_, error)| Err(error))
}

/// Forms in which an amount that moves take is the divisor. No expression calls for them, but the
/// solution may repeat with such a step. The most promising come first.
pub(super) fn forms_by_steps(file: &RuleFile, claim: &ClaimText, budget: &Budget) -> Vec<RuleFile> {
    let (rules, mut choices) = (file.rules(), Vec::new());
    for case in rules.moves.iter().flat_map(|family| &family.cases) {
        let Some(coordinates) = case.single() else { continue };
        let mut amounts = Vec::new();
        for clause in &case.clauses {
            // Taking from a to b stones has the period a + b.
            if let Clause::Range { low, high, .. } = clause {
                add_amount(rules, &low.binary(Binary::Add, high), 0, &mut amounts);
            }
        }
        let binders = case.clauses.iter().filter(|clause| !matches!(clause, Clause::If(_)));
        binders.for_each(|clause| {
            clause.for_each_expr(&mut |expr| add_amounts(rules, expr, &mut amounts))
        });
        let changed = (rules.varying..rules.dimension())
            .filter(|&k| *coordinates[k].term() != Term::Coord(k));
        changed.clone().for_each(|k| add_amounts(rules, &coordinates[k], &mut amounts));
        let with_group = |k| {
            rules
                .groups
                .iter()
                .find(|own| own.members.contains(&k))
                .map_or(vec![k], |own| own.members.clone())
        };
        let changed = BTreeSet::from_iter(changed.flat_map(with_group));
        for (rank, amount) in amounts {
            let choice = Vec::from_iter(
                changed.iter().map(|&k| (rules.coordinates[k].clone(), amount.clone())),
            );
            choices.push((rank, choice));
        }
    }
    choices.sort_by_key(|(rank, _)| *rank);
    let mut seen = BTreeSet::new();
    let choices = choices.iter().map(|(_, choice)| choice).filter(|&choice| seen.insert(choice));
    let forms = choices.filter_map(|divisors| file.divided(divisors).ok());
    forms.filter(|form| is_stated(form, claim, budget).is_ok()).take(MAX_STEPS).collect()
}

/// Adds the outermost parts of an expression that are linear in the parameters, and each plus 1.
fn add_amounts(rules: &Rules, expr: &Expr, amounts: &mut Vec<(u8, String)>) {
    if add_amount(rules, expr, 1, amounts) {
        add_amount(rules, &expr.binary(Binary::Add, &Expr::constant(1, expr.span())), 2, amounts);
    } else {
        expr.term().for_each_child(&mut |child| add_amounts(rules, child, amounts));
    }
}

/// Adds the divisor of an expression with this rank, if it is linear in the parameters.
fn add_amount(rules: &Rules, expr: &Expr, rank: u8, amounts: &mut Vec<(u8, String)>) -> bool {
    let last = expr.as_linear().and_then(|(terms, _)| terms.into_keys().next_back());
    let is_amount = last.is_some_and(|k| k < rules.varying);
    amounts.extend(divisor(rules, expr).filter(|_| is_amount).map(|text| (rank, text)));
    is_amount
}

/// A theory that has stated the moves. Fails if they are beyond automata in this form.
fn with_moves<'a>(form: &'a RuleFile, budget: &'a Budget) -> Result<Theory<'a>> {
    let mut theory = Theory::new(form.rules(), BINARY, budget);
    if form.rules().piles.is_none() {
        theory.obligations(&Step::Moves)?;
    } else {
        let summaries = Summaries::read(&Summarised::default(), form, budget)?;
        let anything =
            &mut |_: &mut Theory, _: &Closure| Ok(context(BINARY, budget).constant(true));
        theory.termination_by_summaries(&summaries, anything)?;
    }
    Ok(theory)
}

/// Fails if the rules or the claim are beyond automata in this form.
fn is_stated(form: &RuleFile, text: &ClaimText, budget: &Budget) -> Result<()> {
    let (rules, claim) = (form.rules(), form.state(text)?);
    let mut theory = with_moves(form, budget)?;
    if rules.piles.is_none() {
        let kinds = [Kind::Outcome, Kind::Divided, Kind::Place].into_iter();
        let mut others = kinds.filter(|&kind| kind != Kind::Divided || !rules.divided.is_empty());
        let stated = |kind| can_state(rules, &claim, kind, budget);
        return stated(Kind::Value).or_else(|error| {
            if others.any(|kind| stated(kind).is_ok()) { Ok(()) } else { Err(error) }
        });
    }
    let anything = &mut |_: &mut Theory, _: &Closure| Ok(context(BINARY, budget).constant(true));
    let mut hints = Summarised::default();
    match Offer::of(Quantity::Grundy, &claim.condition) {
        Some(_) => hints.solution.push(text.clone()),
        // It depends on the solution that another claim lends.
        None if claim.condition.contains(Term::is_about_play) => return Ok(()),
        None => {}
    }
    let summaries = Summaries::read(&hints, form, budget)?;
    if !hints.solution.is_empty() {
        theory.solution_by_summaries(&summaries, anything)?;
    }
    theory.claim_by_summaries(&claim, &summaries, anything).map(drop)
}

/// The names of the piles and of the coordinates that are no parameters.
fn own_coordinates(rules: &Rules) -> Vec<&String> {
    rules.coordinates[rules.varying..]
        .iter()
        .chain(rules.piles.iter().map(|piles| &piles.name))
        .collect()
}

/// Divisors for some coordinates, the simplest first: none, one for all, and then any mixture.
fn choices(rules: &Rules, claims: &[Claim]) -> Vec<Vec<(String, String)>> {
    let mut divisors = Vec::new();
    let mut look = |expr: &Expr| {
        expr.walk(&mut |inner| {
            let operands = match inner.term() {
                Term::Binary(Binary::Div | Binary::Mod, _, divisor) => vec![divisor],
                Term::Binary(Binary::Mul, a, b)
                    if a.as_constant().is_none() && b.as_constant().is_none() =>
                {
                    vec![a, b]
                }
                _ => return,
            };
            let texts = operands.into_iter().filter_map(|operand| divisor(rules, operand));
            divisors.extend(Vec::from_iter(texts.filter(|text| !divisors.contains(text))));
        });
    };
    look(&claims[0].condition);
    rules.for_each_expr(&mut look);
    claims.iter().chain(&rules.claims).for_each(|claim| look(&claim.condition));

    // The members of a group are divided alike.
    let mut classes: Vec<Vec<&String>> = Vec::new();
    for (k, name) in (rules.varying..).zip(own_coordinates(rules)) {
        match rules.groups.iter().find(|group| group.members.contains(&k)) {
            Some(group) if group.members[0] == k => {
                classes.push(group.members.iter().map(|&k| &rules.coordinates[k]).collect())
            }
            Some(_) => {}
            None => classes.push(vec![name]),
        }
    }
    let own = classes.len();
    classes.extend(rules.coordinates[..rules.varying].iter().map(|name| vec![name]));
    let uniform =
        (0..=divisors.len()).map(|choice| [vec![choice; own], vec![0; rules.varying]].concat());
    let radix = divisors.len() + 1;
    let mixed = (1..radix.saturating_pow(classes.len() as u32).min(MAX_CHOICES)).map(|number| {
        Vec::from_iter(
            (0..classes.len() as u32).map(|place| number / radix.saturating_pow(place) % radix),
        )
    });
    let named = |choice: Vec<usize>| {
        let chosen = classes
            .iter()
            .zip(choice)
            .filter_map(|(class, k)| Some((class, &divisors[k.checked_sub(1)?])));
        chosen
            .flat_map(|(class, divisor)| class.iter().map(|&name| (name.clone(), divisor.clone())))
            .collect()
    };
    uniform.chain(mixed).map(named).collect()
}

/// The text of the least divisor of which an expression of parameters is a multiple.
fn divisor(rules: &Rules, expr: &Expr) -> Option<String> {
    let is_foreign = |term: &Term| {
        matches!(term, Term::Coord(k) if *k >= rules.varying) || matches!(term, Term::Var(_))
    };
    if expr.contains(is_foreign) || !expr.contains(|term| matches!(term, Term::Coord(_))) {
        return None;
    }
    let Some((terms, constant)) = expr.as_linear() else {
        return Some(one_line(expr.span().text()));
    };
    let common = terms.values().cloned().fold(constant.clone(), arithmetic::gcd).max(Int::ONE);
    let terms = terms.iter().map(|(&k, factor)| match factor / &common {
        factor if factor.is_one() => rules.coordinates[k].clone(),
        factor => format!("{factor} * {}", rules.coordinates[k]),
    });
    let constant = (!constant.is_zero()).then(|| (constant / &common).to_string());
    Some(Vec::from_iter(terms.chain(constant)).join(" + ").replace("+ -", "- "))
}
