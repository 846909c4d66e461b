//! `check --against GAME` and `prove --against GAME`.

use std::path::Path;

use grundy::report::method::{self, noun, statement};
use grundy::{Aspect, Divergence, Game, Outcome, PairProof, RuleFile};
use serde_json::{Value, json};

use super::prove::{prepare, report_unwritten, save};
use crate::arguments::{GameArgs, RangeArgs, RunArgs, assignment};
use crate::exit::{Exit, Failure, Result};
use crate::json;
use crate::report::{self, BAD, DOUBTFUL, GOOD, STRONG, counted, grouped, paint};

#[derive(clap::Args)]
pub struct PairArgs {
    /// Compare two games by their outcomes alone; for `check`, a file then lists the P-positions
    #[arg(long, requires = "against")]
    pub outcomes: bool,

    /// Give a parameter of the second game a value of its own; --set goes to both (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, requires = "against")]
    pub set_against: Vec<(String, String)>,
}

impl PairArgs {
    fn aspect(&self) -> Aspect {
        if self.outcomes { Aspect::Outcomes } else { Aspect::Values }
    }

    fn load(&self, first: &GameArgs, second: RuleFile) -> Result<[Game; 2]> {
        first.load_pair(second, &self.set_against)
    }
}

/// The rules at a path, under a name or with a code, unless the path holds something else.
pub fn rules_at(path: &Path) -> Option<Result<RuleFile>> {
    let ending = path.extension().map(|ending| ending.to_string_lossy());
    let is_named_so = ending.as_deref() == Some("game");
    // What follows the point of a code is no ending of a file.
    let is_bare = ending.is_none_or(|ending| !ending.starts_with(char::is_alphabetic));
    // A pipe can be read only once, and is taken for values.
    if path == "-" || path.exists() && !path.is_file() && !path.is_dir() {
        return None;
    }
    match RuleFile::find(path) {
        Ok(file) if file.is_in_the_way() => Some(Ok(file)),
        Ok(file) => (is_named_so || !path.is_file() || file.looks_like_rules()).then_some(Ok(file)),
        Err(error) => (is_named_so || is_bare && !path.exists()).then(|| Err(error.into())),
    }
}

pub fn check(
    first: &GameArgs,
    second: RuleFile,
    pair: &PairArgs,
    range: &RangeArgs,
    run: &RunArgs,
) -> Result<Exit> {
    let ([game, other], bounds, aspect) =
        (pair.load(first, second)?, range.bounds()?, pair.aspect());
    let check = run.compute(|options| game.check_against(&other, aspect, &bounds, options))?;
    if run.json {
        let mut fields = fields(&other, aspect, check.divergence());
        fields["status"] = check.status().to_string().into();
        fields["positions"] = json::count(check.compared());
        fields["vacuous"] = (check.compared() == 0).into();
        fields["left_out"] = json::count(check.left_out());
        fields["differences"] = json::count(check.differences());
        json::print(&game, Some(check.range()), fields)?;
    } else {
        let mut lines = heading(&game, &other);
        lines.push(format!(
            "{} {}",
            counted(check.compared(), "position"),
            report::within(check.range())
        ));
        if check.left_out() > 0 {
            lines.push(format!(
                "{} more that the second game does not have",
                grouped(check.left_out())
            ));
        }
        lines.push(String::new());
        lines.extend(match check.divergence() {
            None if check.compared() == 0 => {
                vec!["The games share no position of this range, so they agree vacuously.".into()]
            }
            None => vec![format!("The {} {} on this range.", noun(aspect), paint(GOOD, "agree"))],
            Some(found) => {
                let count = counted(check.differences(), "position");
                vec![
                    format!("The {} {} at {count}.", noun(aspect), paint(BAD, "differ")),
                    format!("The first is {}", explain(found)),
                ]
            }
        });
        report::print(&lines)?;
    }
    Ok(if check.divergence().is_some() { Exit::ClaimFails } else { Exit::Answered })
}

pub fn prove(
    first: &GameArgs,
    second: &Path,
    pair: &PairArgs,
    output: Option<&Path>,
    run: &RunArgs,
) -> Result<Exit> {
    let rules = rules_at(second).unwrap_or_else(|| {
        Err(Failure::input(format!(
            "`{}` is no game; `check --against` compares with a file of values",
            second.display()
        )))
    });
    let ([game, other], aspect) = (pair.load(first, rules?)?, pair.aspect());
    let file = output.map(prepare).transpose()?;
    let proof = run.compute(|options| game.prove_against(&other, aspect, options))?;

    // The finding is printed even if the certificate cannot be written.
    let saved = file.zip(proof.certificate()).map(save).transpose();
    let written = output.filter(|_| matches!(saved, Ok(Some(()))));
    if run.json {
        let mut fields = fields(&other, aspect, proof.divergence());
        fields["status"] = proof.status().to_string().into();
        fields["method"] = json!(proof.certificate().map(|proof| proof.method().to_string()));
        fields["positions"] = json!(proof.positions().map(json::count));
        fields["vacuous"] = (proof.positions() == Some(0)).into();
        fields["reason"] = json!(proof.reason().map(ToString::to_string));
        fields["checked"] = json!(proof.checked().map(json::reach));
        fields["certificate"] = json!(written.map(|path| path.display().to_string()));
        json::print(&game, None, fields)?;
    } else {
        report::print(
            &[heading(&game, &other), vec![String::new()], describe(&proof, aspect)].concat(),
        )?;
    }
    saved?;
    match (output, written) {
        (_, Some(path)) => run.note(&format!("wrote a certificate to {}", path.display())),
        (Some(path), None) => report_unwritten(run, path),
        _ => {}
    }
    Ok(proof.status().into())
}

fn describe(proof: &PairProof, aspect: Aspect) -> Vec<String> {
    let statement = statement(aspect);
    if let Some(certificate) = proof.certificate() {
        let shared = proof.positions();
        return [method::agreement(aspect, shared), method::describe(certificate, shared)].concat();
    } else if let Some(found) = proof.divergence() {
        return vec![
            format!("{}  {statement}", paint(BAD, "refuted")),
            format!("         at {}", explain(found)),
        ];
    }
    let mut details = proof.reason().map(report::reason).unwrap_or_default();
    details.extend(proof.checked().map(|(range, positions)| {
        format!("it holds for {range} ({}), which is no proof", counted(positions, "position"))
    }));
    let details = details.iter().map(|detail| format!("           {detail}"));
    [format!("{}  {statement}", paint(DOUBTFUL, "undecided"))].into_iter().chain(details).collect()
}

fn heading(game: &Game, other: &Game) -> Vec<String> {
    vec![paint(STRONG, game), format!("against {}", paint(STRONG, other))]
}

fn explain(found: &Divergence) -> String {
    let side = |k: usize| match (found.values()[k], found.outcomes()[k]) {
        (Some(value), _) => format!("has value {value}"),
        (None, Outcome::P) => "is a P-position".to_owned(),
        (None, _) => "is an N-position".to_owned(),
    };
    format!(
        "{}, which {} in the first game and {} in the second.",
        paint(STRONG, found.position()),
        side(0),
        side(1)
    )
}

fn fields(other: &Game, aspect: Aspect, found: Option<&Divergence>) -> Value {
    json!({
        "against": { "coordinates": other.coordinates(), "parameters": json::parameters(other) },
        "compares": noun(aspect),
        "counterexample": found.map(|found| json::position(found.position())),
        "grundy": found.map(|found| found.values().map(|value| value.map(json::integer))),
        "outcomes": found.map(|found| found.outcomes().map(|outcome| outcome.to_string())),
    })
}
