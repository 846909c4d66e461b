//! Discovery from the rules alone: the catalogue against limits of time, and the share of
//! generated variants that it solves. Every solution is verified and held against a table.

use std::{env, fs};

use serde_json::Value;

use crate::answer::{agree, json, list};
use crate::measure::{Program, Run};
use crate::programs::{grundy, grundy_alone, scratch};
use crate::replay::confirm;
use crate::report::verdict;
use crate::variants::{FAMILIES, generate};
use crate::{Result, Scale};
use Found::{Formula, Outcomes, Undecided, Values};

const VARIANT_SECONDS: u32 = 20;
/// The most characters of a formula that counts as short.
const SHORT: usize = 200;
const ANSWER_OR_NONE: &[i32] = &[0, 3];

/// How much was found, from the least to the most. A formula is one for the values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Undecided,
    Outcomes,
    Values,
    Formula,
}

/// Each game with the least that is to be found, and in how many seconds. The quick run takes the
/// first.
const GAMES: &[(&str, Found, u32)] = &[
    ("subtraction", Formula, 60),
    ("nim --set n=2", Formula, 60),
    ("nim --set n=3", Formula, 60),
    ("nim --set n=4", Formula, 60),
    ("nim --set n=5", Formula, 60),
    ("amalgamation", Formula, 10),
    ("amalgamation --set t=4", Values, 120),
    ("amalgamation --set t=6", Values, 120),
    ("yama", Formula, 60),
    ("chocolate", Formula, 60),
    ("ryuo", Formula, 60),
    ("lasker", Formula, 60),
    ("delete-nim", Formula, 60),
    ("kayles", Values, 60),
    ("misere-nim", Values, 60),
    ("welter --set n=2", Values, 60),
    ("welter --set n=3", Values, 60),
    ("wythoff", Outcomes, 60),
    ("mark3", Outcomes, 60),
    ("sharing", Outcomes, 60),
    ("moore", Outcomes, 60),
    ("circular", Outcomes, 60),
    ("nim-with-pass --set n=2", Outcomes, 60),
    ("amalgamation --set t=1", Undecided, 60),
    ("amalgamation-n", Undecided, 60),
    ("chomp", Undecided, 60),
];

pub fn run(scale: Scale) -> Result<()> {
    let games = &GAMES[..scale.pick(GAMES.len(), 1)];
    catalogue(scale, games)?;
    say!("\n| Work | Time | Found | Target | Result |\n|---|--:|---|---|---|");
    // The claims of amalgamation are for t = 2, and have a row of their own.
    for (game, ..) in games.iter().filter(|g| g.1 > Undecided && !g.0.starts_with("amalgamation")) {
        prove(&format!("`prove {game}`"), of_catalogue("prove", game), 60)?;
    }
    if scale == Scale::Full {
        conjecture_alone()?;
        huge_position("wythoff", 2)?;
    }
    huge_position("amalgamation", 3)?;
    share_of_variants(scale)
}

/// On one thread and on two, and by the earlier build that `GRUNDY_EARLIER` names, if any.
fn catalogue(scale: Scale, games: &[(&str, Found, u32)]) -> Result<()> {
    say!("| Game | One thread | Two threads | Earlier release | Found | Target | Result |");
    say!("|---|--:|--:|--:|---|---|---|");
    let (mut to_earlier, mut gains) = (Vec::new(), Vec::new());
    for &(game, mut least, seconds) in games {
        let on = |threads: u32| {
            move |command: &str| of_catalogue(command, game).arg("--threads").arg(threads)
        };
        let (one, answer) = discover(scale, &on(1), seconds)?;
        let two =
            on(2)("discover").arg("--timeout").arg(seconds).succeeds_with(ANSWER_OR_NONE).run()?;
        gains.extend((one.seconds > 1.0).then_some(one.seconds / two.seconds));
        let mut earlier = String::new();
        if let Some(path) = env::var_os("GRUNDY_EARLIER") {
            let line = format!("discover {game} --json --quiet --threads 1 --timeout {seconds}");
            let run = Program::new(path).args(&line).succeeds_with(ANSWER_OR_NONE).run()?;
            (earlier, least) =
                (format!("{:.2} s", run.seconds), least.max(Found::of(&json(&run)?)));
            to_earlier.push(one.seconds / run.seconds);
        }
        let is_met = Found::of(&answer).min(Found::of(&json(&two)?)) >= least
            && one.seconds <= seconds.into();
        let times = format!("{:.2} s | {:.2} s | {earlier}", one.seconds, two.seconds);
        let target = format!("{} in {seconds} s", least.name());
        say!("| `{game}` | {times} | {} | {target} | {} |", summary(&answer), verdict(is_met));
    }
    let mean =
        |ratios: &[f64]| (ratios.iter().map(|r| r.ln()).sum::<f64>() / ratios.len() as f64).exp();
    say!("\n| Geometric mean | Games | Ratio | Target | Result |\n|---|--:|---|---|---|");
    if let (count @ 1.., mean) = (to_earlier.len(), mean(&to_earlier)) {
        let (work, result) = ("One thread against the earlier release", verdict(mean <= 0.33));
        say!("| {work} | {count} | {mean:.2}× the time | at most 0.33× | {result} |");
    }
    if let (count @ 1.., mean) = (gains.len(), mean(&gains)) {
        let (work, result) =
            ("Two threads against one, where that takes over 1 s", verdict(mean >= 1.6));
        say!("| {work} | {count} | {mean:.2}× as fast | at least 1.6× | {result} |");
    }
    Ok(())
}

/// `game` is a name, and any flags.
fn of_catalogue(command: &str, game: &str) -> Program {
    let (name, flags) = game.split_once(' ').unwrap_or((game, ""));
    grundy(command, name, flags)
}

/// `game` makes a command about the game.
fn discover(scale: Scale, game: &dyn Fn(&str) -> Program, seconds: u32) -> Result<(Run, Value)> {
    let path = scratch("discovered.json");
    let program = game("discover").arg("-o").arg(&path).arg("--timeout").arg(seconds);
    let run = program.succeeds_with(ANSWER_OR_NONE).run()?;
    let answer = json(&run)?;
    if Found::of(&answer) > Undecided {
        confirm(&path, game, scale.pick(2e5, 200.0))?;
    }
    Ok((run, answer))
}

/// Every claim is to be proved, but for those that automata cannot express.
fn prove(work: &str, program: Program, seconds: u32) -> Result<()> {
    let run = program.succeeds_with(ANSWER_OR_NONE).run()?;
    let answer = json(&run)?;
    let claims = list(&answer["claims"])?;
    let proved = claims.iter().filter(|claim| claim["status"] == "proved").count();
    let beyond = claims.iter().filter(|claim| claim["expression"].is_string()).count();
    let mut found = format!("{proved} of {} claims", claims.len());
    if beyond > 0 {
        found += &format!("; {beyond} beyond its arithmetic");
    }
    let met = proved > 0 && proved + beyond == claims.len() && run.seconds <= seconds.into();
    print_row(work, &run, &found, &format!("the claims in {seconds} s"), met);
    Ok(())
}

fn conjecture_alone() -> Result<()> {
    let is_kept = |line: &&str| !line.starts_with("claim") || line.starts_with("claim conjecture1");
    let lines = include_str!("../games/amalgamation.game").lines().filter(is_kept);
    let path = scratch("conjecture.game");
    fs::write(&path, lines.collect::<Vec<_>>().join("\n"))?;
    let program = grundy_alone("prove").arg(path).args("--set t=2");
    prove("`prove amalgamation --set t=2` with `conjecture1` alone", program, 10)
}

fn huge_position(game: &str, dimension: usize) -> Result<()> {
    let work = format!("`value {game}`, 100 digits");
    let piles = ["1234567890", "2718281828", "9141592653"].map(|digits| digits.repeat(10));
    let program = grundy("value", game, &piles[..dimension].join(" "));
    let run = program.run()?;
    let answer = json(&run)?;
    let moves = list(&answer["winning_moves"])?;
    for win in moves {
        let to = win["to"][0].to_string().replace('"', "");
        let after = json(&grundy("value", game, &to).run()?)?;
        agree(&work, after["outcome"].as_str(), Some("P"))?;
    }
    let method = answer["method"].as_str().unwrap_or_default();
    let found = format!("winning moves: {}; method: {method}", moves.len());
    print_row(&work, &run, &found, "a winning move", !moves.is_empty());
    Ok(())
}

fn share_of_variants(scale: Scale) -> Result<()> {
    say!("\n| Variant | Time | Found |\n|---|--:|---|");
    let mut answers = Vec::new();
    for variant in generate()?.into_iter().take(scale.pick(usize::MAX, 1)) {
        let path = scratch(&format!("{}.game", variant.name));
        fs::write(&path, &variant.rules)?;
        let game = |command: &str| grundy_alone(command).arg(&path);
        let (run, answer) = discover(scale, &game, VARIANT_SECONDS)?;
        say!("| {} | {:.2} s | {} |", variant.name, run.seconds, summary(&answer));
        answers.push((variant.family, answer));
    }

    say!("\n| Family | Variants | Values | Outcomes only | With a formula | Undecided |");
    say!("|---|--:|--:|--:|--:|--:|");
    for name in FAMILIES.iter().map(|family| family.0).chain(["all"]) {
        let members = answers.iter().filter(|(family, _)| name == "all" || name == *family);
        let all = members.clone().count();
        let share = |field: &str, test: fn(&Value) -> bool| {
            let count = members.clone().filter(|(_, answer)| test(&answer[field])).count();
            format!("{count} ({:.0}%)", 100.0 * count as f64 / all as f64)
        };
        if all > 0 {
            let shares = [
                share("solved", |solved| solved == "grundy"),
                share("solved", |solved| solved == "outcome"),
                share("formula", Value::is_string),
                share("solved", Value::is_null),
            ];
            say!("| {name} | {all} | {} |", shares.join(" | "));
        }
    }

    let solved = answers.iter().map(|(_, answer)| answer).filter(|a| Found::of(a) > Undecided);
    let is_short = |formula: &Value| formula.as_str().is_some_and(|text| text.len() <= SHORT);
    let (short, rest): (Vec<_>, Vec<_>) = solved.partition(|answer| is_short(&answer["formula"]));
    let for_outcomes = rest.iter().filter(|answer| is_short(&answer["outcome_formula"])).count();
    let (short, solved) = (short.len(), short.len() + rest.len());
    say!(
        "\n| Solved | With a formula of at most {SHORT} characters | With one for the P-positions alone | Target | Result |"
    );
    say!("|--:|--:|--:|---|---|");
    say!(
        "| {solved} | {short} | {for_outcomes} | 9 in 10 | {} |",
        verdict(10 * short >= 9 * solved)
    );
    Ok(())
}

fn summary(answer: &Value) -> String {
    let found = Found::of(answer);
    if found == Undecided {
        return found.name().to_owned();
    }
    let base = answer["base"].to_string().replace('"', "");
    let mut text = format!("{}; base {base}, states: {}", found.name(), answer["states"]);
    if let Some(formula) = answer["formula"].as_str().filter(|text| text.len() <= SHORT) {
        text += &format!("; `{}`", formula.replace('|', "\\|"));
    }
    text
}

fn print_row(work: &str, run: &Run, found: &str, target: &str, met: bool) {
    say!("| {work} | {:.2} s | {found} | {target} | {} |", run.seconds, verdict(met));
}

impl Found {
    fn of(answer: &Value) -> Self {
        match answer["solved"].as_str() {
            Some("grundy") if answer["formula"].is_string() => Formula,
            Some("grundy") => Values,
            Some(_) => Outcomes,
            None => Undecided,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Undecided => "undecided",
            Outcomes => "outcomes",
            Values => "values",
            Formula => "values with a formula",
        }
    }
}
