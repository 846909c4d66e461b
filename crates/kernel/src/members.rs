//! Proofs that go through the members of a finite family.

use std::sync::Arc;

use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Claim, ClaimText, Family, RuleFile};
use grundy_search::exact;
use grundy_search::range::Range;

use crate::proof::Proof;
use crate::proved::{Proved, Shown, Theorem};

const MAX_MEMBERS: usize = 100;

/// The parameters of all members, if the conditions are shown to leave only a few.
pub fn few_members(family: &Family, budget: &Budget) -> Result<Vec<Vec<Int>>> {
    let (rules, mut members) = (family.members().rules(), Vec::new());
    let too_many =
        || Error::limit(format!("the family is not shown to have at most {MAX_MEMBERS} members"));
    let whole = Range::whole(rules).ok_or_else(too_many)?;
    whole.for_each(rules, budget, |values| {
        members.push(exact(values));
        if members.len() > MAX_MEMBERS { Err(too_many()) } else { Ok(()) }
    })?;
    Ok(members)
}

/// Has `prove` prove a claim for each member. The file of the result is [`Family::members`].
pub fn by_members(
    family: &Family,
    claim: &ClaimText,
    budget: &Budget,
    mut prove: impl FnMut(&[Int], &RuleFile, &Claim) -> Result<Proved>,
) -> Result<Proved> {
    let (mut proofs, mut engine) = (Vec::new(), None);
    for values in few_members(family, budget)? {
        let member = family.member(&values, budget)?;
        let claim = member.state(claim)?;
        let proved = prove(&values, &member, &claim)?;
        assert!(std::ptr::eq(proved.file().rules(), member.rules()) && proved.covers(&claim));
        engine = engine.or(proved.0.engine.clone());
        proofs.push((values, proved.proof().clone()));
    }
    let theorem = Theorem::new(family.members(), Proof::Members(proofs), Shown::default());
    Ok(Proved(Arc::new(Theorem { engine, ..theorem })))
}
