//! Reads a file that may be anything.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use grundy_kernel::Proof;
use grundy_language::{Claim, Quantity, StoredText, decode};
use serde::Deserialize;
use serde_json::Value;

use super::fields::*;
use super::{Certificate, FORMAT, ListedClaim, MAX_BYTES, VERSION, own, plain_line, printable};
use crate::rule_file::unreadable;
use crate::{Error, Game, Result, RuleFile};

const HOW_TO_MAKE: &str =
    "`grundy prove GAME -o FILE` writes a certificate, and so does `discover`";

/// What every version has.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

impl Certificate {
    /// Reads the certificate in a file. It is not verified.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        if path.is_dir() {
            return Err(Error::input(format!("`{name}` is a directory, not a certificate")));
        }
        let file = File::open(path).map_err(|error| {
            unreadable(&name, &error)
                .hints_apart(HOW_TO_MAKE, "`prove()` and `discover()` give a `certificate`")
        })?;
        if file.metadata().is_ok_and(|entry| entry.len() > MAX_BYTES) {
            return Err(too_large(&name));
        }
        Self::read(&name, file)
    }

    /// Reads a certificate of at most 256 MiB, which messages call `name`. It is not verified.
    pub fn read(name: &str, reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let outcome = reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        if outcome.map_err(|error| unreadable(name, &error))? as u64 > MAX_BYTES {
            return Err(too_large(name));
        }
        let text = decode(&bytes);
        check_header(name, &text)?;
        let mut fields: Fields = serde_json::from_str(&text).map_err(|why| malformed(name, why))?;
        fields.spell_out();

        let is_plain = fields.claims.is_empty() && fields.further.is_empty();
        let own = proof(&fields.method, fields.measure, fields.automaton, fields.further);
        let own = own.map_err(|why| malformed(name, why))?;
        let first = game(name, &fields.rules, &fields.parameters)?;
        let certificate = Self::new(&first, claims(name, &first, fields.claims)?, own);
        let Some(against) = fields.against else { return Ok(certificate) };

        if !is_plain {
            return Err(malformed(
                name,
                "a comparison of two games has no claims and no `further`",
            ));
        }
        let aspect = named(&ASPECTS, &against.compares)
            .ok_or_else(|| malformed(name, "`compares` must be `values` or `outcomes`"))?;
        let theirs = proof(&fields.method, against.measure, against.automaton, Vec::new());
        let theirs = theirs.map_err(|why| malformed(name, why))?;
        let second = game(name, &against.rules, &against.parameters)?;
        Ok(certificate.agreeing_with(Self::new(&second, Vec::new(), theirs), aspect))
    }
}

impl Fields {
    /// Rewrites what a rule file may no longer say, so that it is read and shown as it was proved.
    fn spell_out(&mut self) {
        let further = self.further.iter_mut().flat_map(|further| &mut further.measure);
        let claims = self.claims.iter_mut().map(|claim| &mut claim.condition);
        let texts = claims.chain(self.measure.iter_mut().flatten()).chain(further).collect();
        spell_out(&mut self.rules, &self.parameters, texts, self.version);
        if let Some(AgainstFields { rules, parameters, measure, .. }) = &mut self.against {
            spell_out(rules, parameters, measure.iter_mut().flatten().collect(), self.version);
        }
    }
}

fn spell_out(
    rules: &mut Vec<String>,
    parameters: &[ParameterFields],
    texts: Vec<&mut String>,
    version: u64,
) {
    let expressions = texts.iter().map(|text| plain_line(text)).collect();
    let stored =
        StoredText { rules: rules.join("\n"), overrides: overrides(parameters), expressions };
    let current = stored.spelt_out(version == 1);
    *rules = vec![current.rules];
    texts.into_iter().zip(current.expressions).for_each(|(text, current)| *text = current);
}

fn overrides(parameters: &[ParameterFields]) -> Vec<(String, String)> {
    parameters.iter().map(|p| (p.name.clone(), plain_line(&p.value))).collect()
}

fn proof(
    method: &str,
    measure: Option<Vec<String>>,
    automaton: Option<AutomatonFields>,
    further: Vec<FurtherFields>,
) -> std::result::Result<Proof, String> {
    let mut solutions = Vec::new();
    for FurtherFields { quantity, measure, automaton } in further {
        let unused = |known: &Quantity| solutions.iter().all(|(listed, _)| listed != known);
        let mut known = [Quantity::MisereGrundy, Quantity::Remoteness].into_iter().filter(unused);
        let quantity = known.find(|known| known.name() == quantity);
        let quantity =
            quantity.ok_or("`quantity` must be `misere_grundy` or `remoteness`, each once")?;
        solutions.push((quantity, automaton.solution(measure)?));
    }
    match (method, measure, automaton, solutions.is_empty()) {
        ("exhaustion", None, None, true) => Ok(Proof::Exhaustion),
        ("arithmetic", None, None, true) => Ok(Proof::Arithmetic),
        ("solution", None, None, false) => Ok(Proof::of(solutions)),
        ("solution", Some(measure), Some(automaton), _) => {
            solutions.insert(0, (Quantity::Grundy, automaton.solution(measure)?));
            Ok(Proof::of(solutions))
        }
        ("solution", ..) => Err("the method `solution` needs `measure` and `automaton`".into()),
        ("exhaustion" | "arithmetic", ..) => {
            Err("only a solution has a measure or an automaton".into())
        }
        _ => Err("`method` must be `exhaustion`, `arithmetic` or `solution`".into()),
    }
}

fn check_header(name: &str, text: &str) -> Result<()> {
    let foreign = |why: &str| {
        Error::input(format!("`{name}` {why}"))
            .hints_apart(HOW_TO_MAKE, "`prove()` and `discover()` give a `certificate`")
    };
    if text.trim().is_empty() {
        return Err(foreign("is empty"));
    } else if !text.trim_start().starts_with('{') {
        let is_rule_file = text.lines().any(|line| line.trim_start().starts_with("position "));
        let why = if is_rule_file {
            "is a rule file, not a certificate"
        } else {
            "is not a grundy certificate"
        };
        return Err(foreign(why));
    }
    let header: Header = serde_json::from_str(text).map_err(|why| match why.is_eof() {
        true => foreign(&format!("is cut short: it ends too soon, in line {}", why.line())),
        false => malformed(name, why),
    })?;
    if header.format.is_none_or(|format| format != FORMAT) {
        return Err(foreign(&format!(
            "is not a grundy certificate: its `format` is not \"{FORMAT}\""
        )));
    }
    match header.version.as_ref().and_then(Value::as_u64) {
        Some(1..=VERSION) => Ok(()),
        Some(later) if later > VERSION => Err(Error::input(format!(
            "`{name}` is a certificate of version {later}, and this grundy reads only versions up to {VERSION}"
        ))
        .hint("update grundy")),
        _ => Err(malformed(name, "`version` must be a whole number, 1 or more")),
    }
}

fn game(name: &str, rules: &[String], parameters: &[ParameterFields]) -> Result<Game> {
    let file = RuleFile::new("certified rules", rules.join("\n"));
    let mut seen = HashSet::new();
    for parameter in parameters {
        admit("parameter", &parameter.name, &mut seen).map_err(|why| malformed(name, why))?;
    }
    let game = file.set_all(overrides(parameters)).parse_as_stored();
    let game = game
        .map_err(|error| error.hint(format!("the rules or parameters in `{name}` are damaged")))?;
    if let Some((missing, _)) = game.parameters().find(|(name, _)| !seen.contains(*name)) {
        return Err(malformed(name, format!("the parameter `{missing}` is not listed")));
    }
    Ok(game)
}

fn claims(file: &str, game: &Game, listed: Vec<ClaimFields>) -> Result<Vec<ListedClaim>> {
    let mut seen = HashSet::new();
    let claim = |ClaimFields { name, condition }: ClaimFields| {
        admit("claim", &name, &mut seen).map_err(|why| malformed(file, why))?;
        let text = plain_line(&condition);
        let condition = match own(game, &name) {
            // It means what it means in its place: a later `def` may take the name of a function.
            Some((claim, stated)) if stated == text => claim.condition.clone(),
            _ => game
                .file
                .condition(&format!("claim `{name}` of {file}"), &text)
                .map_err(Error::new)?,
        };
        Ok(ListedClaim { claim: Claim { name, condition }, text })
    };
    listed.into_iter().map(claim).collect()
}

/// A name has to be new and one word, so that it cannot pass for anything else in a report.
fn admit(what: &str, name: &str, seen: &mut HashSet<String>) -> std::result::Result<(), String> {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}');
    let word = name.trim_end_matches('\'');
    if word.is_empty() || !word.chars().all(in_word) {
        Err(format!("the name of a {what} must be one word, and `{name}` is not"))
    } else if !seen.insert(name.to_owned()) {
        Err(format!("the {what} `{name}` is listed twice"))
    } else {
        Ok(())
    }
}

fn malformed(name: &str, why: impl ToString) -> Error {
    Error::input(format!("`{name}` is a malformed certificate: {}", printable(&why.to_string())))
}

fn too_large(name: &str) -> Error {
    Error::input(format!("`{name}` is larger than the limit of 256 MiB for a certificate"))
}
