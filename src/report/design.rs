use serde_json::{Value, json};

use super::{Report, json};
use crate::words::{STRONG, counted, grouped, paint};
use crate::{Design, DesignAnalysis, Game};

/// `game` is the one whose P-positions are the blocks, if there is one.
pub fn design(game: Option<&Game>, design: &Design, analysis: &DesignAnalysis) -> Report {
    headed(game, fields(design, analysis), describe(design, analysis))
}

fn headed(game: Option<&Game>, fields: Value, lines: Vec<String>) -> Report {
    match game {
        Some(game) => Report::new(game, None, fields, [vec![paint(STRONG, game)], lines].concat()),
        None => Report { fields, lines, ..Report::default() },
    }
}

fn fields(design: &Design, analysis: &DesignAnalysis) -> Value {
    let points = |points: &[u64]| Value::from_iter(points.iter().map(|&point| json::count(point)));
    let flaw =
        analysis.flaw().map(|(set, count)| json!({ "subset": points(set), "blocks": count }));
    json!({
        "points": design.points().len(),
        "labels": points(design.points()),
        "block_size": design.block_size(),
        "blocks": design.blocks().len(),
        "strength": analysis.strength(),
        "lambda": analysis.lambda(),
        "steiner": analysis.is_steiner(),
        "flaw": flaw,
        "automorphisms": json::integer(analysis.automorphisms()),
        "group": format!("Group([{}])", generators(analysis).join(", ")),
    })
}

fn describe(design: &Design, analysis: &DesignAnalysis) -> Vec<String> {
    let (v, k, t) = (design.points().len(), design.block_size(), analysis.strength());
    let verdict = match analysis.flaw() {
        None => format!("It is a Steiner system S({t}, {k}, {v})."),
        Some((subset, count)) => format!(
            "It is no Steiner system: {{{}}} lies in {}, not in exactly one.",
            listed(subset, ", "),
            counted(count, "block")
        ),
    };
    vec![
        format!("{}, {} of size {k}", counted(v, "point"), counted(design.blocks().len(), "block")),
        format!("Strength {t}, lambda {}", grouped(analysis.lambda())),
        paint(STRONG, verdict),
        String::new(),
        format!(
            "{}. For GAP, {}:",
            counted(analysis.automorphisms(), "automorphism"),
            numbering(design.points())
        ),
        format!("Group([\n  {}\n])", generators(analysis).join(",\n  ")),
    ]
}

fn numbering(points: &[u64]) -> String {
    let (v, last) = (points.len() as u64, points[points.len() - 1]);
    if last == v - 1 {
        "where point p is written p + 1".to_owned()
    } else if last == v && points[0] == 1 {
        "with the points as they are".to_owned()
    } else {
        format!("where the points {} are written 1 to {v}", listed(points, ", "))
    }
}

/// As products of cycles on 1, 2, 3, .... GAP makes no group of an empty list.
fn generators(analysis: &DesignAnalysis) -> Vec<String> {
    let written: Vec<String> = analysis.generators().iter().map(|images| cycles(images)).collect();
    if written.is_empty() { vec!["()".to_owned()] } else { written }
}

fn cycles(images: &[usize]) -> String {
    let (mut text, mut seen) = (String::new(), vec![false; images.len()]);
    for mut point in 0..images.len() {
        let mut cycle = Vec::new();
        while !seen[point] {
            seen[point] = true;
            cycle.push(point + 1);
            point = images[point];
        }
        if cycle.len() > 1 {
            text += &format!("({})", listed(&cycle, ","));
        }
    }
    text
}

fn listed(numbers: &[impl ToString], separator: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

pub fn distribution(game: Option<&Game>, rows: &[(u64, u64)]) -> Report {
    let systems: u64 = rows.iter().map(|&(_, systems)| systems).sum();
    let mut lines = vec![
        format!("{}, by the size of their games", counted(systems, "distinct relabelling")),
        String::new(),
        paint(STRONG, "positions  systems"),
    ];
    lines.extend(rows.iter().map(|&(size, n)| format!("{:>9}  {:>7}", grouped(size), grouped(n))));
    let rows = rows.iter().map(|(size, n)| json!({ "positions": size, "systems": n }));
    headed(game, json!({ "systems": systems, "distribution": Value::from_iter(rows) }), lines)
}
