use grundy_language::Quantifier;
use serde_json::json;

use super::argument::describe_all;
use super::{Exit, Report, json, method};
use crate::family::theorem;
use crate::words::{self, BAD, DOUBTFUL, GOOD, STRONG, paint};
use crate::{Aspect, Certificate, ErrorKind, Game, Options, Verification};

pub fn verify(certificate: &Certificate, options: &Options) -> Report {
    let outcome = &certificate.verify(options);
    let (status, style, exit) = match outcome.as_ref().map_err(crate::Error::kind) {
        Ok(_) => ("valid", GOOD, Exit::Answered),
        Err(ErrorKind::Invalid) => ("invalid", BAD, Exit::ClaimFails),
        Err(_) => ("undecided", DOUBTFUL, Exit::NoAnswer),
    };
    let game = certificate.game();
    // Nothing is listed that was not shown.
    let valid = outcome.is_ok().then_some(certificate);
    let claim = |(name, condition)| {
        json!({
            "name": name,
            "condition": condition,
            "for_all": certificate.for_all(name),
            "status": "proved",
            "method": certificate.method_of(name).map(|method| method.to_string()),
            "assumes": certificate.assumes(name),
            "vacuous": outcome.as_ref().is_ok_and(|found| found.is_vacuous(name)),
        })
    };
    let positions = outcome.as_ref().ok().and_then(|found| found.positions());
    let engine = outcome.as_ref().ok().and_then(Verification::trusted_engine);
    let mut fields = method::fields(valid, positions);
    fields["trusted_engine"] = json!(engine);
    fields["status"] = status.into();
    fields["reason"] = json!(outcome.as_ref().err().map(ToString::to_string));
    fields["claims"] = valid.into_iter().flat_map(Certificate::claims).map(claim).collect();
    fields["title"] = json!(game.title());
    fields["rules"] = game.text().into();
    if let Some((other, aspect)) = certificate.against() {
        let (rules, parameters) = (other.game().text(), json::parameters(other.game()));
        fields["against"] =
            json!({ "compares": method::noun(aspect), "rules": rules, "parameters": parameters });
        fields["vacuous"] = (positions == Some(0)).into();
    }

    let heading =
        game.heading_for(Vec::from_iter(certificate.sections().map(|own| own.0)).into_iter());
    let mut lines = vec![format!("Certificate for {}", paint(STRONG, heading)), String::new()];
    match outcome {
        Ok(found) => lines.extend(proved(certificate, found)),
        Err(reason) => lines.extend(reason.lines(options.front_end)),
    }
    lines.extend(method::trust(engine));
    lines.extend([String::new(), format!("The certificate is {}.", paint(style, status))]);
    Report { exit, ..Report::new(game, None, fields, lines) }
}

/// The rules, and words to follow them that give the parameters.
fn quote(game: &Game, is_shown: impl Fn(&str) -> bool) -> (Vec<String>, String) {
    // The margin keeps a line of the rules from passing for one of ours.
    let quoted = |line: &str| format!("  │ {}", words::printable(line)).trim_end().to_owned();
    let shown = game.parameters().filter(|(name, _)| is_shown(name));
    let values: Vec<_> = shown.map(|(name, value)| format!("{name} = {value}")).collect();
    let with =
        if values.is_empty() { String::new() } else { format!(", with {}", values.join(", ")) };
    (game.text().lines().map(quoted).chain([String::new()]).collect(), with)
}

fn compared(games: [&Game; 2], aspect: Aspect, shared: Option<u64>) -> Vec<String> {
    let mut lines = Vec::new();
    for (game, place) in games.into_iter().zip(["first", "second"]) {
        let (rules, with) = quote(game, |_| true);
        lines.push(format!("The {place} game{with}:"));
        lines.extend(rules);
        if game.claims().next().is_some() {
            lines.extend(["Its claims are not covered.".to_owned(), String::new()]);
        }
    }
    lines.extend(method::agreement(aspect, shared));
    lines
}

fn proved(certificate: &Certificate, found: &Verification) -> Vec<String> {
    let (game, positions) = (certificate.game(), found.positions());
    if let Some((other, aspect)) = certificate.against() {
        return [
            compared([game, other.game()], aspect, positions),
            method::describe(certificate, positions),
        ]
        .concat();
    }
    let varies = |name: &str, claim: &str| {
        certificate.family_of(claim).is_some_and(|family| family.varies(name))
    };
    let is_shown = |name: &str| {
        certificate.claims().next().is_none()
            || certificate.claims().any(|(claim, _)| !varies(name, claim))
    };
    let (mut lines, with) = quote(game, is_shown);
    lines.push(format!("For every position of these rules{with}:"));

    let width = words::width(certificate.claims().map(|(name, _)| name));
    for (name, condition) in certificate.claims() {
        let for_all = certificate.for_all(name);
        lines.push(format!(
            "{}  {name:width$}  {}",
            paint(GOOD, "proved"),
            theorem(for_all.as_deref(), condition)
        ));
        let mut details =
            words::assumptions(certificate.assumes(name).as_deref(), found.is_vacuous(name));
        let stated =
            Quantifier::of_claim(&game.file, name).map(|own| own.to_string()).unwrap_or_default();
        if !stated.is_empty() && Some(&stated) != for_all.as_ref() {
            details.push(format!("in place of `for all {stated}`, which the rules say"));
        }
        lines.extend(details.iter().map(|detail| format!("        {detail}")));
    }
    if certificate.claims().next().is_none() {
        lines.push(match certificate.solution() {
            Some(_) => format!(
                "{}  the automaton of the certificate gives {}",
                paint(GOOD, "proved"),
                method::solved(certificate)
            ),
            None => "no claim is listed".to_owned(),
        });
    }
    let is_left_out = |name: &&str| certificate.claims().all(|(listed, _)| listed != *name);
    let left_out: Vec<&str> = game.claims().filter(is_left_out).collect();
    if !left_out.is_empty() {
        lines.push(format!("Stated in the rules, but not covered: {}.", left_out.join(", ")));
    }
    lines.push(String::new());
    lines.extend(describe_all(certificate, &found.proofs));
    lines
}
