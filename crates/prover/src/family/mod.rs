//! Settles claims for all members of a family at once. docs/families.md describes the methods.
//!
//! A proof is about the family as one game. A refutation is always one of a member, which is found
//! and checked like that of any other game: what fails for the family only says where to look.

mod discovery;
mod divisors;
mod generalise;
mod invariants;
mod lenders;
mod members;
mod summaries;
mod vacuity;

use std::time::Duration;

use grundy_base::{Budget, Error, ErrorKind, Int, Result};
use grundy_kernel::{Proved, by_members, few_members};
use grundy_language::{Claim, ClaimText, Family, RuleFile};
use grundy_tables::Settings;

use crate::evidence::{Claims, GLANCE, LOOK, Subject, on_clock};
use crate::prove::{Methods, prove, prove_by};
use crate::verdict::{Counterexample, Verdict};
pub use discovery::{FamilyDiscovery, FamilyFormula, discover_family};
use lenders::lenders;
pub use members::small_members;
use summaries::by_summaries;
pub use vacuity::is_vacuous_for_all;

/// Tables try so many members, within about this time, before a proof is looked for and after.
const MEMBERS: usize = 12;
const FOR_TABLES: Duration = Duration::from_secs(2);
/// Discovery gets this long in each form of the one game, before any gets its full share.
const FOR_EACH_FORM: Duration = Duration::from_secs(2);
/// For a member in which a claim seems to fail.
const FOR_A_SUSPECT: Duration = Duration::from_secs(8);
/// So many members are proved in place of the family, within about this time.
const PROVED_INSTEAD: usize = 6;
const FOR_PROOFS_INSTEAD: Duration = Duration::from_secs(3);

/// What is known of one claim.
#[derive(Clone, Debug)]
pub struct FamilyFinding {
    pub verdict: Verdict<MemberCounterexample>,
    /// Whether the proof rests on a solution from discovery.
    pub discovered: bool,
    /// For a claim that is undecided: the parameters of the members for which it is proved,
    pub proved: Vec<Vec<Int>>,
    /// and of others in which it holds on a table.
    pub checked: Vec<Vec<Int>>,
}

#[derive(Clone, Debug)]
pub struct MemberCounterexample {
    pub parameters: Vec<Int>,
    pub member: RuleFile,
    pub found: Counterexample,
}

struct Search<'a> {
    family: &'a Family,
    claims: &'a [ClaimText],
    findings: Vec<FamilyFinding>,
    /// The members that were looked into because something failed there, with the claim.
    suspected: Vec<(usize, Vec<Int>)>,
}

/// One finding for each claim. It is an error if the rules or a claim are undefined in a member.
pub fn prove_family(
    family: &Family,
    claims: &[ClaimText],
    settings: &Settings,
) -> Result<Vec<FamilyFinding>> {
    let (mut search, members) = settle(family, claims, settings)?;
    search.instead(&members[..members.len().min(PROVED_INSTEAD)], settings)?;
    Ok(search.findings)
}

/// Tries all methods on the whole family. It also returns the first members.
fn settle<'a>(
    family: &'a Family,
    claims: &'a [ClaimText],
    settings: &Settings,
) -> Result<(Search<'a>, Vec<Vec<Int>>)> {
    let open = FamilyFinding {
        verdict: Verdict::open(),
        discovered: false,
        proved: Vec::new(),
        checked: Vec::new(),
    };
    let mut search =
        Search { family, claims, findings: vec![open; claims.len()], suspected: Vec::new() };
    let (budget, members) = (&settings.budget, small_members(family, MEMBERS, &settings.budget)?);
    search.by_tables(&members, GLANCE.0, settings)?;

    // Some time is kept for the members.
    let left = budget.left().unwrap_or(Duration::MAX);
    let most =
        &on_clock(settings, budget.ending_after(left - (left / 6).min(FOR_PROOFS_INSTEAD * 2)));
    let is_finite = few_members(family, budget).is_ok();
    let game = family.as_one_game(budget);
    let brief = &on_clock(settings, most.budget.ending_after(left / 8));
    search.as_one_game(&game, Methods::Direct, if is_finite { brief } else { most })?;
    search.by_tables(&members, &LOOK.0[..1], settings)?;
    if is_finite {
        search.member_by_member(most)?;
    } else {
        search.as_one_game(&game, Methods::All, most)?;
    }
    Ok((search, members))
}

impl Search<'_> {
    fn open(&self) -> Vec<usize> {
        (0..self.claims.len()).filter(|&k| self.findings[k].verdict.is_open()).collect()
    }

    /// Puts the chosen claims that are open to a member, and takes over the refutations. A limit
    /// leaves them all open.
    fn ask_member(
        &mut self,
        parameters: &[Int],
        chosen: &[usize],
        budget: &Budget,
        ask: impl FnOnce(&RuleFile, &[Claim]) -> Result<Vec<Verdict>>,
    ) -> Result<Vec<(usize, Verdict)>> {
        let chosen =
            Vec::from_iter(chosen.iter().copied().filter(|&k| self.findings[k].verdict.is_open()));
        if chosen.is_empty() || budget.check_time().is_err() {
            return Ok(Vec::new());
        }
        let answer = self.family.member(parameters, budget).and_then(|member| {
            let claims = chosen
                .iter()
                .map(|&k| member.state(&self.claims[k]))
                .collect::<Result<Vec<_>>>()?;
            Ok((ask(&member, &claims)?, member))
        });
        let (verdicts, member) = match answer {
            // A member that is past the limits of a rule file is a game all the same.
            Err(error) if error.kind() == ErrorKind::Limit || error.is_too_large() => {
                return Ok(Vec::new());
            }
            answer => answer.map_err(|error| {
                error.hint(format!("this is for {}", self.family.show_member(parameters)))
            })?,
        };
        for (&k, verdict) in chosen.iter().zip(&verdicts) {
            if let Verdict::Refuted(found) = verdict {
                let (parameters, member, found) =
                    (parameters.to_vec(), member.clone(), found.clone());
                self.findings[k].verdict =
                    Verdict::Refuted(MemberCounterexample { parameters, member, found });
            }
        }
        Ok(chosen.into_iter().zip(verdicts).collect())
    }

    fn by_tables(
        &mut self,
        members: &[Vec<Int>],
        sizes: &[f64],
        settings: &Settings,
    ) -> Result<()> {
        let settings = &on_clock(settings, settings.budget.aside(FOR_TABLES));
        for parameters in members {
            let answers =
                self.ask_member(parameters, &self.open(), &settings.budget, |member, claims| {
                    let mut verdicts = vec![Verdict::open(); claims.len()];
                    let brief = on_clock(settings, settings.budget.within(FOR_TABLES / 4));
                    Claims(member, claims).climb(sizes, &mut verdicts, &brief).map(|()| verdicts)
                })?;
            for (k, verdict) in answers {
                let checked = &mut self.findings[k].checked;
                if matches!(verdict, Verdict::Undecided { checked: Some(_), .. })
                    && !checked.contains(parameters)
                {
                    checked.push(parameters.clone());
                }
            }
        }
        Ok(())
    }

    fn as_one_game(
        &mut self,
        game: &Result<RuleFile>,
        methods: Methods,
        settings: &Settings,
    ) -> Result<()> {
        // Claims that take the same form share their proof.
        let mut forms: Vec<(RuleFile, Vec<usize>)> = Vec::new();
        for k in self.open() {
            let (claim, budget) = (&self.claims[k], &settings.budget);
            let own = game.clone().and_then(|game| {
                let by_steps = (methods == Methods::All)
                    .then(|| divisors::forms_by_steps(&game, claim, budget));
                let forms =
                    divisors::forms(&game, claim, &lenders(&game, claim, self.claims), budget)?;
                Ok([forms, by_steps.unwrap_or_default()].concat())
            });
            for form in own.inspect_err(|error| self.blame(k, error)).unwrap_or_default() {
                match forms.iter_mut().find(|known| known.0.divisors() == form.divisors()) {
                    Some((_, chosen)) => chosen.extend((!chosen.contains(&k)).then_some(k)),
                    None => forms.push((form, vec![k])),
                }
            }
        }
        // An easy form should not have to wait for a hopeless one.
        if methods == Methods::All && forms.len() > 1 {
            let first = (FOR_EACH_FORM * forms.len() as u32)
                .min(settings.budget.left().unwrap_or(Duration::MAX) / 4);
            self.in_turn(
                &forms,
                methods,
                &on_clock(settings, settings.budget.ending_after(first)),
            )?;
        }
        self.in_turn(&forms, methods, settings)
    }

    /// Tries each form on those of its claims that are open.
    fn in_turn(
        &mut self,
        forms: &[(RuleFile, Vec<usize>)],
        methods: Methods,
        settings: &Settings,
    ) -> Result<()> {
        for (done, (form, chosen)) in forms.iter().enumerate() {
            let chosen = Vec::from_iter(self.open().into_iter().filter(|k| chosen.contains(k)));
            // Only discovery is likely to take all the time that it gets.
            let turns = if methods == Methods::All { forms.len() - done } else { 1 };
            let left = settings.budget.left().unwrap_or(Duration::MAX);
            let settings = &on_clock(settings, settings.budget.ending_after(left / turns as u32));
            match form.rules().piles {
                _ if chosen.is_empty() => {}
                None => self.by_automata(form, &chosen, methods, settings)?,
                Some(_) if methods == Methods::All => {}
                Some(_) => {
                    chosen.into_iter().try_for_each(|k| self.by_summaries(form, k, settings))?
                }
            }
        }
        Ok(())
    }

    fn by_automata(
        &mut self,
        form: &RuleFile,
        chosen: &[usize],
        methods: Methods,
        settings: &Settings,
    ) -> Result<()> {
        let claims =
            chosen.iter().map(|&k| form.state(&self.claims[k])).collect::<Result<Vec<_>>>()?;
        let report = match prove_by(methods, form, &claims, settings) {
            Ok(report) => report,
            Err(error) => {
                chosen.iter().for_each(|&k| self.blame(k, &error));
                return error
                    .position()
                    .map_or(Ok(()), |position| self.suspect(form, position, chosen, settings));
            }
        };
        for (&k, verdict) in chosen.iter().zip(report.verdicts) {
            match verdict {
                Verdict::Proved(proved) => self.accept(k, proved, report.discovered),
                Verdict::Undecided { reason, .. } => self.blame(k, &reason),
                Verdict::Refuted(Counterexample { position, .. }) => {
                    let shown = form.show_position(&position);
                    self.blame(k, &Error::limit(format!("automata find it false at {shown}, but that member is too large to confirm this")));
                    self.suspect(form, &position, &[k], settings)?;
                }
            }
        }
        report
            .suspects
            .iter()
            .try_for_each(|position| self.suspect(form, position, chosen, settings))
    }

    fn by_summaries(&mut self, form: &RuleFile, k: usize, settings: &Settings) -> Result<()> {
        let (text, mut suspects) = (&self.claims[k], Vec::new());
        let lenders = lenders(form, text, self.claims);
        match by_summaries(
            form,
            &form.state(text)?,
            text,
            &lenders,
            &mut suspects,
            &settings.budget,
        ) {
            Ok(proved) => self.accept(k, proved, false),
            Err(error) => self.blame(k, &error),
        }
        suspects.iter().try_for_each(|position| self.suspect(form, position, &[k], settings))
    }

    /// Looks into the member to which a position of the one game belongs.
    fn suspect(
        &mut self,
        form: &RuleFile,
        position: &[Int],
        chosen: &[usize],
        settings: &Settings,
    ) -> Result<()> {
        let (rules, budget) = (form.rules(), &settings.budget);
        let mut parameters = rules.multiplied_out(position)[..rules.varying].to_vec();
        let mut chosen = chosen.to_vec();
        chosen.retain(|&k| !self.suspected.contains(&(k, parameters.clone())));
        self.suspected.extend(chosen.iter().map(|&k| (k, parameters.clone())));
        if self.family.members().rules().admit(&mut parameters, budget)? {
            let brief = &on_clock(settings, budget.aside(FOR_A_SUSPECT));
            self.ask_member(&parameters, &chosen, &brief.budget, |member, claims| {
                Ok(prove_by(Methods::Direct, member, claims, brief)?.verdicts)
            })?;
        }
        Ok(())
    }

    fn member_by_member(&mut self, settings: &Settings) -> Result<()> {
        let (family, claims) = (self.family, self.claims);
        for k in self.open() {
            let (mut discovered, mut fault) = (false, None);
            let proved =
                by_members(family, &claims[k], &settings.budget, |parameters, member, claim| {
                    let about = |error: Error| {
                        error.hint(format!("this is for {}", family.show_member(parameters)))
                    };
                    let mut report =
                        prove(member, std::slice::from_ref(claim), settings).map_err(about)?;
                    discovered |= report.discovered;
                    match report.verdicts.remove(0) {
                        Verdict::Proved(proved) => {
                            self.findings[k].proved.push(parameters.to_vec());
                            Ok(proved)
                        }
                        Verdict::Undecided { reason, .. } => Err(about(reason)),
                        Verdict::Refuted(found) => {
                            fault = Some(MemberCounterexample {
                                parameters: parameters.to_vec(),
                                member: member.clone(),
                                found,
                            });
                            Err(Error::limit("the claim is false"))
                        }
                    }
                });
            match (proved, fault) {
                (Ok(proved), _) => self.accept(k, proved, discovered),
                (_, Some(fault)) => self.findings[k].verdict = Verdict::Refuted(fault),
                (Err(error), None) => self.findings[k].verdict.blame(&error)?,
            }
        }
        Ok(())
    }

    /// Proves the open claims for some members.
    fn instead(&mut self, members: &[Vec<Int>], settings: &Settings) -> Result<()> {
        let settings = &on_clock(settings, settings.budget.aside(FOR_PROOFS_INSTEAD));
        for parameters in members {
            let mut chosen = self.open();
            chosen.retain(|&k| !self.findings[k].proved.contains(parameters));
            let brief = &on_clock(settings, settings.budget.within(FOR_PROOFS_INSTEAD / 2));
            let answers =
                self.ask_member(parameters, &chosen, &settings.budget, |member, claims| {
                    Ok(prove_by(Methods::All, member, claims, brief)?.verdicts)
                })?;
            for (k, _) in
                answers.into_iter().filter(|(_, verdict)| matches!(verdict, Verdict::Proved(_)))
            {
                self.findings[k].proved.push(parameters.clone());
            }
        }
        for FamilyFinding { proved, checked, .. } in &mut self.findings {
            checked.retain(|member| !proved.contains(member));
        }
        Ok(())
    }

    fn accept(&mut self, k: usize, proved: Proved, discovered: bool) {
        (self.findings[k].verdict, self.findings[k].discovered) =
            (Verdict::Proved(proved), discovered);
    }

    /// Only a member can show that the rules are wrong, so for the one game every error is a limit.
    fn blame(&mut self, k: usize, error: &Error) {
        if let Verdict::Undecided { reason, .. } = &mut self.findings[k].verdict {
            *reason = error.clone().into_limit();
        }
    }
}
