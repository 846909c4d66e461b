use serde_json::{Value, json};

use crate::support::{Run, command, finish, grundy, with_rules};

const FANO: &str = "0 1 3\n1 2 4\n2 3 5\n3 4 6\n4 5 0\n5 6 1\n6 0 2\n";

fn with_blocks(blocks: &str, flags: &str) -> Run {
    with_rules(blocks, &format!("design --blocks - {flags}"))
}

#[track_caller]
fn summary(run: Run) -> Value {
    let found = run.exits(0).json();
    ["points", "block_size", "blocks", "strength", "lambda", "steiner", "automorphisms"]
        .map(|field| found[field].clone())
        .into()
}

fn pairs(count: u32) -> String {
    (0..count).map(|i| format!("{} {}\n", 2 * i, 2 * i + 1)).collect()
}

#[test]
fn the_hexads_are_a_steiner_system() {
    assert_eq!(summary(grundy("design hexad --json")), json!([12, 6, 132, 5, 1, true, 95_040]));
}

#[test]
fn the_fano_plane_reads_in_any_encoding() {
    let text = format!("\u{feff}The Fano plane\n\n{FANO}").replace('\n', "\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = finish(&mut command("design --blocks - --json"), &bytes).says("line 1 is taken");
    assert_eq!(summary(run), json!([7, 3, 7, 2, 1, true, 168]));
}

#[test]
fn the_octads_have_the_largest_mathieu_group() {
    // The multiples of the generator polynomial of the Golay code, each with a parity bit.
    let word = |m: u32| (0..12).fold(0u32, |word, i| word ^ ((m >> i & 1) * (0xc75 << i)));
    let words = (0..4096).map(word).map(|word| word | (word.count_ones() % 2) << 23);
    let points = |word: u32| Vec::from_iter((0..24).filter(|point| word >> point & 1 == 1));
    let octads = Vec::from_iter(words.map(points).filter(|points| points.len() == 8));
    let run = with_blocks(&format!("{octads:?}"), "--json");
    assert_eq!(summary(run), json!([24, 8, 759, 5, 1, true, 244_823_040]));
}

#[test]
fn a_large_order_is_exact() {
    let order = (1..=20u128).product::<u128>() << 20;
    assert_eq!(with_blocks(&pairs(20), "--json").json()["automorphisms"], order.to_string());
}

#[test]
fn generators_count_from_1() {
    with_blocks("0 1\n1 2", "").prints("p + 1").prints("Group([\n  (1,3)\n])");
    with_blocks("1 2\n2 3", "").prints("as they are").prints("(1,3)");
    with_blocks("5 7\n5 9", "")
        .prints("5, 7, 9 are written 1 to 3")
        .prints("(2,3)")
        .says("6 is in");
    let rigid = "1 2;2 3;3 4;4 5;5 6;3 7";
    assert_eq!(with_blocks(rigid, "--json").json()["group"], "Group([()])");
}

#[test]
fn a_wrongly_covered_subset_is_shown() {
    let found = with_blocks(&FANO.replace("3 4 6\n", ""), "--json").exits(0).json();
    assert_eq!(found["steiner"], false);
    assert_eq!(found["flaw"], json!({ "subset": [3, 4], "blocks": 0 }));
    with_blocks(&FANO.replace("0 1 3", "0 1 2"), "").prints("{0, 2} lies in 2 blocks");
}

#[test]
fn a_point_of_a_game_counts_though_no_block_has_it() {
    let rules = "position c[2]\ndistinct c\nlegal c[1] <= 2\nmove c[0] -> s for s < c[0]";
    assert_eq!(summary(with_rules(rules, "design - --json")), json!([3, 2, 1, 0, 1, false, 2]));
}

#[test]
fn the_game_of_a_system_has_its_blocks_for_p_positions() {
    let rows = |run: Run| run.exits(0).json()["rows"].clone();
    let rules = grundy("design hexad --game").exits(0).out;
    let table = rows(with_rules(&rules, "table - --json"));
    assert_eq!(table.as_array().unwrap().len(), 905);
    assert_eq!(table, rows(grundy("table hexad --json")));

    let rules = with_blocks("misere \u{1b}[31m\n1 4\n2 6\n3 5", "--game").exits(0).out;
    assert!(!rules.contains("misere"));
    let blocks = rows(with_rules(&rules, "table - --where P --json"));
    assert_eq!(blocks, json!([[0, 3, 0], [1, 5, 0], [2, 4, 0]]));
    with_rules(&rules, "check -").exits(0).prints("holds");
}

#[test]
fn the_hexad_game_is_the_one_smallest_of_its_kind() {
    let found = grundy("design hexad --distribution --json").exits(0).json();
    let counts = [1, 10, 42, 150, 351, 650, 1012, 1237, 939, 532, 115, 1];
    let rows = (905..).zip(counts).map(|(size, n)| json!({ "positions": size, "systems": n }));
    assert_eq!(found["distribution"], Value::from_iter(rows));
    assert_eq!(found["systems"], 5040);
}

#[test]
fn what_is_too_large_is_refused() {
    let lines = (1..16u8).flat_map(|a| (a + 1..16).map(move |b| [a, b, a ^ b]));
    let space = format!("{:?}", Vec::from_iter(lines.filter(|line| line.is_sorted())));
    with_blocks(&space, "--distribution").exits(3).says("64864800 relabellings");
    with_blocks(&pairs(9), "--distribution").exits(3).says("18 points");
    with_blocks(&pairs(2000), "--game").exits(3).says("1 MiB");
    with_blocks(FANO, "--timeout 0").exits(3).says("time");
    with_blocks(&pairs(200), "--memory 100K").exits(3).says("memory");
}

#[test]
fn bad_input_is_refused_with_the_reason() {
    grundy("design wythoff").refuses("`distinct`");
    grundy("design welter").refuses("not known to be finite");
    grundy("design").refuses("GAME");
    grundy("design hexad --blocks -").refuses("cannot be used with");
    grundy("design --blocks missing.txt").refuses("cannot read `missing.txt`");
    with_blocks("title\n1 2 3\n\n1 4\n", "").refuses("line 4");
    with_blocks("1 2 3\n4 5 6", "--game").refuses("are an S(1, 3, 6)");
    with_blocks("1 2\n2 3", "--distribution").refuses("no Steiner system");
}
