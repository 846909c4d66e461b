//! Which coordinates to carry as a quotient and a remainder, and by what.

use std::collections::BTreeSet;

use grundy_base::{Budget, Int, Result, one_line};
use grundy_kernel::{BINARY, Closure, Kind, Step, Summaries, Summarised, Theory, context};
use grundy_language::{
    Binary, Claim, ClaimText, Clause, Expr, Offer, Quantity, RuleFile, Rules, Term, arithmetic,
};

use crate::needs::can_state;

/// So many choices are tried. Each takes a translation, but no automata.
const MAX_CHOICES: usize = 300;
/// Discovery tries so many steps as the divisor.
const MAX_STEPS: usize = 2;

/// The forms of a family as one game in which automata can state a claim, with those first that can
/// also state a solution. The error says why there is none.
pub(super) fn forms(file: &RuleFile, claim: &ClaimText, budget: &Budget) -> Result<Vec<RuleFile>> {
    let own = file.state(claim)?;
    let offers = |claim: &&Claim| Offer::of(Quantity::Grundy, &claim.condition).is_some();
    let lenders = file.rules().claims.iter().filter(offers).filter(|_| !offers(&&own));
    let lenders =
        Vec::from_iter(lenders.map(|claim| ClaimText { name: claim.name.clone(), text: None }));
    let (mut forms, mut reason) = (Vec::new(), None);
    for divisors in choices(file.rules(), &own).into_iter().take(MAX_CHOICES) {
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
            Err(error)
                if reason.is_none() || divisors.len() == own_coordinates(file.rules()).len() =>
            {
                reason = Some(error)
            }
            Err(_) => {}
        }
    }
    reason.filter(|_| forms.is_empty()).map_or(Ok(forms), Err)
}

/// Forms in which an amount that moves take is the divisor. No expression calls for them, but the
/// solution may repeat with such a step.
pub(super) fn forms_by_steps(file: &RuleFile, claim: &ClaimText, budget: &Budget) -> Vec<RuleFile> {
    let (rules, mut choices) = (file.rules(), Vec::new());
    for case in rules.moves.iter().flat_map(|family| &family.cases) {
        let Some(coordinates) = case.single() else { continue };
        let mut amounts = Vec::new();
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
        for amount in amounts {
            let choice = Vec::from_iter(
                changed.iter().map(|&k| (rules.coordinates[k].clone(), amount.clone())),
            );
            choices.extend((!choices.contains(&choice)).then_some(choice));
        }
    }
    let forms = choices.iter().filter_map(|divisors| file.divided(divisors).ok());
    forms.filter(|form| is_stated(form, claim, budget).is_ok()).take(MAX_STEPS).collect()
}

/// Adds the divisors of the outermost parts of an expression that are linear in the parameters.
fn add_amounts(rules: &Rules, expr: &Expr, amounts: &mut Vec<String>) {
    match expr.as_linear() {
        Some((terms, _)) if terms.last_key_value().is_some_and(|(&k, _)| k < rules.varying) => {
            amounts.extend(divisor(rules, expr));
        }
        _ => expr.term().for_each_child(&mut |child| add_amounts(rules, child, amounts)),
    }
}

/// Fails if the rules or the claim are beyond automata in this form.
fn is_stated(form: &RuleFile, text: &ClaimText, budget: &Budget) -> Result<()> {
    let (rules, claim) = (form.rules(), form.state(text)?);
    let mut theory = Theory::new(rules, BINARY, budget);
    if rules.piles.is_none() {
        theory.obligations(&Step::Moves)?;
        let kinds = [Kind::Outcome, Kind::Divided, Kind::Place].into_iter();
        let mut others = kinds.filter(|&kind| kind != Kind::Divided || !rules.divided.is_empty());
        let stated = |kind| can_state(rules, &claim, kind, budget);
        return stated(Kind::Value).or_else(|error| {
            if others.any(|kind| stated(kind).is_ok()) { Ok(()) } else { Err(error) }
        });
    }
    let anything = &mut |_: &mut Theory, _: &Closure| Ok(context(BINARY, budget).constant(true));
    let mut hints = Summarised::default();
    theory.termination_by_summaries(&Summaries::read(&hints, form, budget)?, anything)?;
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
fn choices(rules: &Rules, claim: &Claim) -> Vec<Vec<(String, String)>> {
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
    look(&claim.condition);
    rules.for_each_expr(&mut look);
    rules.claims.iter().for_each(|claim| look(&claim.condition));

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
