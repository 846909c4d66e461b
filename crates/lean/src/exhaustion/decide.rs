//! How Lean's kernel evaluates a formula, and why a claim may be evaluated on the table.

use grundy_base::Result;
use grundy_language::Compare;

use crate::print::{arguments, binders};
use crate::statement::uncovered;
use crate::term::{Head, Sort, Term};

/// A `Decidable` for a formula, which tries its parts from left to right. A definition `d` that it
/// uses has to come with one, `d.test`.
pub fn test(formula: &Term) -> Result<String> {
    let parts = formula.parts();
    let both = |name: &str| Ok(format!("({name} {} {})", test(&parts[0])?, test(&parts[1])?));
    match formula.head() {
        Head::And => both("tryAnd"),
        Head::Or => both("tryOr"),
        Head::Implies => both("tryImplies"),
        Head::Iff => both("@instDecidableIff _ _"),
        Head::Not => Ok(format!("(@instDecidableNot _ {})", test(&parts[0])?)),
        Head::Call(def) => Ok(format!("({}.test{})", def.name, arguments(parts))),
        Head::Forall | Head::Exists => quantified(formula),
        _ if formula.contains(&|own| matches!(own.head(), Head::Forall | Head::Exists)) => {
            Err(uncovered("`all` or `any` over a range inside a number, in a proof by exhaustion"))
        }
        Head::Compare(op) if parts[0].sort() == Sort::Nat => {
            let (name, a, b) = match op {
                Compare::Less => ("tryLess", 0, 1),
                Compare::LessEq => ("tryAtMost", 0, 1),
                Compare::Greater => ("tryLess", 1, 0),
                Compare::GreaterEq => ("tryAtMost", 1, 0),
                Compare::Equal => ("tryEqual", 0, 1),
                Compare::NotEqual => ("tryUnequal", 0, 1),
            };
            Ok(format!("({name} {} {})", parts[a].argument(), parts[b].argument()))
        }
        _ => Ok(format!("(inferInstance : Decidable ({formula}))")),
    }
}

/// A quantifier is tried up to the end that one of its conditions sets.
fn quantified(formula: &Term) -> Result<String> {
    let (var, body) = (&formula.parts()[0], &formula.parts()[1]);
    let is_all = *formula.head() == Head::Forall;
    let link = if is_all { Head::Implies } else { Head::And };
    let (mut rest, mut inner, mut skipped) = (body, Vec::new(), 0);
    let end = loop {
        if rest.head() == formula.head() {
            inner.push(&rest.parts()[0]);
        } else if *rest.head() != link {
            return Err(uncovered("a binder with such a bound, in a proof by exhaustion"));
        } else if let Some(end) = end(var, &rest.parts()[0])
            && !rest.parts()[0].free().iter().any(|own| inner.contains(&own))
        {
            break end;
        }
        (rest, skipped) = (&rest.parts()[1], skipped + 1);
    };
    let condition = &rest.parts()[0];
    let (name, given) = match is_all {
        true => ("tryAll", format!("{}within", "_ ".repeat(skipped))),
        false => ("trySome", format!("⟨{}within, _⟩", "_, ".repeat(skipped))),
    };
    // On its own, `omega` is not distracted by what else is known.
    let others = condition.free();
    let beyond = end.compare(Compare::LessEq, var).with(Head::Implies, &condition.negated());
    Ok(format!(
        "({name} {} (fun {var} : Nat => {}) fun {var} beyond {given} => absurd within ((by intros; omega : {}){} beyond))",
        end.argument(),
        test(body)?,
        beyond.for_all(&others, &[]),
        arguments(&others),
    ))
}

/// A number that `var` stays below if it meets the condition.
fn end(var: &Term, condition: &Term) -> Option<Term> {
    fn is_at_least(side: &Term, var: &Term) -> bool {
        let grows =
            *side.head() == Head::Cast || *side.head() == Head::Add && side.sort() == Sort::Nat;
        side == var || grows && side.parts().iter().any(|own| is_at_least(own, var))
    }
    match (condition.head(), condition.parts()) {
        (Head::Or, [a, b]) => Some(end(var, a)?.with(Head::Add, &end(var, b)?)),
        (Head::Compare(op), [low, high]) if is_at_least(low, var) && !high.free().contains(var) => {
            match op {
                Compare::Less => Some(high.as_nat()),
                Compare::LessEq | Compare::Equal => {
                    Some(high.as_nat().with(Head::Add, &Term::number(1)))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// That a term has the same value for the table as for a Grundy function, which agrees with the
/// table on positions (`agree`) and may be anything elsewhere.
pub struct Agreement {
    /// Says that the term asks only for the values of positions.
    pub condition: Term,
    pub proof: String,
}

/// `given` is the proof of the condition.
pub fn agreement(term: &Term, given: &str, legal: &dyn Fn(&[Term]) -> Term) -> Agreement {
    let parts = term.parts();
    if !term.asks() {
        let proof = format!("(@Eq.refl {} {})", term.sort().name(), term.argument());
        return Agreement { condition: Term::truth(true), proof };
    }
    // Longer than the name of any hypothesis around it.
    let h = format!("c{}", given.len());
    let part = |k: usize, path: &str| agreement(&parts[k], &format!("({given}{path})"), legal);
    let (condition, proof) = match term.head() {
        head @ (Head::And | Head::Implies | Head::Or) => {
            let (name, premise) = match head {
                Head::And => ("and_agrees", parts[0].clone()),
                Head::Or => ("or_agrees", parts[0].negated()),
                _ => ("implies_congr_ctx", parts[0].clone()),
            };
            let (a, b) = (part(0, ".1"), part(1, &format!(".2 {h}")));
            let second =
                if parts[1].asks() { b.condition.for_all(&[], &[premise]) } else { b.condition };
            (a.condition.and(&second), format!("({name} {} fun {h} => {})", a.proof, b.proof))
        }
        Head::If => {
            let [test, yes, no] =
                [part(0, ".1"), part(1, &format!(".2.1 {h}")), part(2, &format!(".2.2 {h}"))];
            let case = |k: usize, own: Term, premise: Term| {
                if parts[k].asks() { own.for_all(&[], &[premise]) } else { own }
            };
            (
                Term::all([
                    test.condition,
                    case(1, yes.condition, parts[0].clone()),
                    case(2, no.condition, parts[0].negated()),
                ]),
                format!(
                    "(ite_congr {} (fun {h} => {}) fun {h} => {})",
                    test.proof, yes.proof, no.proof
                ),
            )
        }
        head @ (Head::Forall | Head::Exists) => {
            return bound(head, &parts[0], &parts[1], given, legal);
        }
        Head::Sum => {
            let (var, end, body) =
                (&parts[0], part(2, ".1"), part(1, &format!(".2 {} {h}", parts[0])));
            let each = body
                .condition
                .for_all(std::slice::from_ref(var), &[var.compare(Compare::Less, &parts[2])]);
            (
                end.condition.and(&each),
                format!("(sum_agrees {} fun {var} {h} => {})", end.proof, body.proof),
            )
        }
        head => {
            let (mut holes, mut conditions, mut proofs, mut shape) =
                (Vec::new(), Vec::new(), Vec::new(), parts.to_vec());
            for k in (0..parts.len()).filter(|&k| parts[k].asks()) {
                let own = part(k, &format!("{}.1", ".2".repeat(holes.len())));
                shape[k] = Term::var(&format!("hole{k}"), parts[k].sort());
                holes.push(shape[k].clone());
                conditions.push(own.condition);
                proofs.push(own.proof);
            }
            let (sort, shape) = match head {
                Head::Grundy => ("Position", crate::print::tuple(&shape)),
                _ => (term.sort().name(), Term::new(head.clone(), shape).to_string()),
            };
            let function = if holes.is_empty() {
                format!("({shape} : {sort})")
            } else {
                format!("(fun{} => (({shape}) : {sort}))", binders(&holes))
            };
            let mut proof = proofs
                .iter()
                .fold(format!("(Eq.refl {function})"), |rest, own| format!("(congr {rest} {own})"));
            if *head == Head::Grundy {
                proof = format!("(agree {proof} ({given}{}))", ".2".repeat(holes.len()));
            }
            conditions.push(if *head == Head::Grundy { legal(parts) } else { Term::truth(true) });
            (Term::all(conditions), proof)
        }
    };
    Agreement { condition, proof }
}

/// A quantifier with its conditions. Those that ask for no values stay in front, to bound it.
fn bound(
    head: &Head,
    var: &Term,
    body: &Term,
    given: &str,
    legal: &dyn Fn(&[Term]) -> Term,
) -> Agreement {
    let (name, link, linking) = match head {
        Head::Forall => ("forall_congr", Head::Implies, "implies_congr_ctx"),
        _ => ("exists_agrees", Head::And, "and_agrees"),
    };
    let (mut rest, mut given, mut proof) =
        (body, format!("{given} {var}"), format!("({name} fun {var} : Nat => "));
    let mut around = vec![(Head::Forall, var)];
    while let [first, next] = rest.parts() {
        if rest.head() == head {
            proof += &format!("{name} fun {first} : Nat => ");
            given += &format!(" {first}");
            around.push((Head::Forall, first));
        } else if *rest.head() == link && !first.asks() {
            let h = format!("c{}", given.len());
            proof += &format!("{linking} (@Eq.refl Prop ({first})) fun {h} => ");
            given += &format!(" {h}");
            around.push((Head::Implies, first));
        } else {
            break;
        }
        rest = next;
    }
    let inner = agreement(rest, &format!("({given})"), legal);
    let condition =
        around.into_iter().rfold(inner.condition, |rest, (head, own)| own.with(head, &rest));
    Agreement { condition, proof: format!("{proof}{})", inner.proof) }
}
