//! The statements of a proof about a family.

use grundy_base::{Error, ErrorKind, Int, Result};
use grundy_kernel::{Proof, few_members};
use grundy_language::{Claim, ClaimText, Compare, Expr, Family, Fold, RuleFile};
use grundy_tables::Settings;

use super::{Source, Statement, statement};

/// One for the family as one game; or, member by member, one for each. The arguments are those of
/// [`verify_family`](crate::verify_family).
pub fn family_statements(
    family: &Family,
    divisors: &[(String, String)],
    claims: &[ClaimText],
    proof: &Proof,
    source: Source,
    settings: &Settings,
) -> Result<Vec<Statement>> {
    let budget = &settings.budget;
    let about = |file: &RuleFile, proof: &Proof, scope: String| {
        let claims = claims.iter().map(|claim| file.state(claim)).collect::<Result<Vec<_>>>()?;
        let own = statement(file, &claims, proof, source, settings)?;
        Ok(Statement { subject: format!("{} for {scope}", own.subject), ..own })
    };
    let Proof::Members(proofs) = proof else {
        let file = family.as_one_game(budget)?.divided(divisors)?;
        return Ok(vec![about(&file, proof, format!("all {}", family.quantifier()))?]);
    };
    let (members, mut statements) = (few_members(family, budget)?, Vec::new());
    for values in &members {
        let (shown, own) = (family.show_member(values), proofs.iter().find(|own| own.0 == *values));
        let own = own
            .ok_or_else(|| Error::input("there is no proof"))
            .and_then(|(_, proof)| about(&family.member(values, budget)?, proof, shown.clone()));
        statements.push(own.map_err(|error| error.hint(format!("this is for {shown}")))?);
    }
    match are_all(family, &members, settings) {
        Ok(own) => statements.push(own),
        // Such a condition as `n * n < 10` is beyond the other prover.
        Err(error) if error.kind() == ErrorKind::Limit && !statements.is_empty() => {
            budget.check_time()?;
            statements[0].notes.push(format!(
                "Left to the reader: that this member and those that follow are all with {}.",
                family.quantifier()
            ));
        }
        Err(error) => return Err(error),
    }
    Ok(statements)
}

/// Says that the family has no members but these.
fn are_all(family: &Family, members: &[Vec<Int>], settings: &Settings) -> Result<Statement> {
    let file = family.members();
    let span = file.rules().legal.first().expect("a family has a condition").span.clone();
    let is_member = |values: &Vec<Int>| {
        let has_value = |(k, value): (usize, &Int)| {
            Expr::coordinate(k, &span)
                .compare(Compare::Equal, &Expr::constant(value.clone(), &span))
        };
        Expr::all(Vec::from_iter(values.iter().enumerate().map(has_value)), &span)
    };
    let condition = Expr::fold(Fold::Any, Vec::from_iter(members.iter().map(is_member)), &span);
    let claim = Claim { name: "no_other_member".to_owned(), condition };
    Ok(Statement {
        subject: format!("there is no other member with {}", family.quantifier()),
        notes: vec![format!(
            "Here a position is a member: a value of {}.",
            family.names().join(", ")
        )],
        ..statement(file, &[claim], &Proof::Arithmetic, Source::Claims, settings)?
    })
}
