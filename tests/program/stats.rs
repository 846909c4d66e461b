use serde_json::json;

use crate::support::grundy;

#[test]
fn a_finite_game_is_taken_whole() {
    let stats = grundy("stats hexad --by grundy --json").exits(0).json();
    let rows = stats["rows"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row["count"].as_u64().unwrap()).sum::<u64>(), 905);
    assert_eq!(rows[0], json!({ "value": 0, "count": 132 }));
    assert_eq!(stats["exhaustive"], true);
    grundy("stats hexad --by grundy").prints("905 positions of the whole game");
    assert_eq!(grundy("stats hexad --by grundy --max 10 --json").json()["exhaustive"], false);
}

#[test]
fn the_chart_has_a_bar_for_each_value() {
    let run = grundy("stats kayles --max 3 --by 'n // 3'").exits(0);
    let chart = format!(
        "n // 3  count   share\n     0      3   75.0%  {}\n     1      1   25.0%  {}▎\n",
        "█".repeat(40),
        "█".repeat(13)
    );
    assert_eq!(run.out, format!("Kayles\n4 positions with n ≤ 3\n\n{chart}"));
}

#[test]
fn expressions_may_use_the_defs_of_the_file() {
    let stats = grundy("stats hexad --where P --by welter --json").json();
    assert_eq!(stats["positions"], 132);
    assert_eq!(stats["rows"][0], json!({ "value": 0, "count": 12 }));
}

#[test]
fn values_may_be_negative_or_huge() {
    let rows = grundy("stats kayles --max 1 --by '-n * 2 ** 70' --json").json()["rows"].take();
    let huge = "-1180591620717411303424";
    assert_eq!(rows, json!([{ "value": huge, "count": 1 }, { "value": 0, "count": 1 }]));
}

#[test]
fn a_filter_may_leave_nothing() {
    grundy("stats nim --by grundy --where false --max 3").exits(0).prints("0 positions");
}

#[test]
fn a_wrong_expression_names_its_flag() {
    grundy("stats wythoff --by grundi").refuses("--by").says("grundy");
    grundy("stats wythoff --by x --where x").refuses("--where");
    grundy("stats wythoff --by 'y // x' --max 3").refuses("(0, 0)");
}
