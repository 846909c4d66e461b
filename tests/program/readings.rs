//! No verdict is about something that the author did not write.

use serde_json::json;

use crate::certificate::{altered, given};
use crate::support::{grundy, with_rules};

const TWO_READINGS: &str = include_str!("../certificates/v1-two-readings.json");
const DIAGONAL: &str = include_str!("../certificates/v1-diagonal.json");
const SIGNED: &str = include_str!("../certificates/v2-signed.json");

#[test]
fn notation_with_two_readings_gets_no_verdict() {
    grundy("prove ryuo --claim 'x + y mod 3 = 0 implies x = 0'")
        .refuses("write `(x + y) mod 3`, or `x + (y mod 3)`");
    grundy("prove welter --set n=2 --claim 'grundy = coin[0] ⊕ coin[1] − 1'")
        .refuses("write `(coin[0] ⊕ coin[1]) − 1`, or `coin[0] ⊕ (coin[1] − 1)`");
    grundy("stats nim --by 'grundy xor pile[0] + 1'").refuses("two ways");
    grundy("table subtraction --set 'S={1,000}'").refuses("two ways");
    with_rules("param t = 2\nposition n\nmove n -> n - k for 1 <= t <= k <= n", "discover -")
        .refuses("`t` is a parameter");
}

#[test]
fn a_negative_lower_bound_counts_for_tables_and_proofs() {
    grundy("prove wythoff --claim 'all(k >= 0 for -5 <= k <= 5)'").exits(1).prints("refuted");
    grundy("prove nim --claim 'any(pile[0] + d == 0 for -pile[0] <= d <= 0)'").exits(0);
    let game = |d: &str| {
        format!(
            "position x, y\nmove x -> u for u < x\nmove x, y -> x - k, y - k - d for 1 <= k <= x, {d}"
        )
    };
    let listed = with_rules(&game("d in {-1, 0, 1}"), "table - --max 30 --engine plain").exits(0);
    for (range, engine) in
        [("-1 <= d <= 1", "plain"), ("-1 <= d <= 1", "auto"), ("-2 < d < 2", "auto")]
    {
        let line = format!("table - --max 30 --engine {engine}");
        assert_eq!(with_rules(&game(range), &line).exits(0).out, listed.out);
    }
    let wide =
        |engine| with_rules(&game("-k <= d <= k"), &format!("table - --max 30 --engine {engine}"));
    assert_eq!(wide("auto").exits(0).out, wide("plain").out);
}

#[test]
fn a_condition_for_another_order_is_refused() {
    for premise in ["x > y", "y == 0", "x == 2 * y", "P and x > y + 10 ** 9", "x == y * y + 2"] {
        for command in ["prove", "check"] {
            grundy(&format!("{command} wythoff --claim '{premise} implies P'"))
                .refuses("only with x > y")
                .says("in the order x ≤ y");
        }
    }
    for claim in [
        "(x > y implies P) and (x < y implies N)",
        "if x > y then P else true",
        "all(P for k < 2 if x > y)",
    ] {
        grundy(&format!("prove ryuo --claim '{claim}'")).refuses("only with x > y");
    }
    grundy("check amalgamation --claim 'y == 0 implies grundy == x xor z'").refuses("x > y");
    grundy("check welter --claim 'coin[3] == 0 implies P'").refuses("coin[0] < coin[1]");
    grundy("stats wythoff --where 'y == 0' --by grundy").refuses("only with x > y");
    let legal = |condition| {
        format!("position x, y\nunordered x, y\nlegal {condition}\nmove x -> u for u < x")
    };
    with_rules(&legal("x >= y"), "discover -").refuses("only with x > y").says("`min`, `max`");
    with_rules(&legal("x <= 3"), "table - --max 4").exits(0);
}

#[test]
fn a_condition_that_fits_the_ascending_order_is_taken() {
    for (game, premise) in [
        ("wythoff", "x == 0"),
        ("wythoff", "x == y"),
        ("wythoff", "x > y or 7 * y == 123456789 * x + 5"),
        ("amalgamation", "x == y"),
        ("amalgamation", "count(x == 0, y == 0, z == 0) >= 2"),
    ] {
        grundy(&format!("check {game} --max 5 --claim '{premise} implies grundy >= 0'")).exits(0);
    }
}

#[test]
fn a_game_without_a_position_is_refused() {
    for rules in [
        "position x\nlegal false",
        "position x\nlegal x > 5\nlegal x < 3",
        "position x, y\nlegal 2 * x == 2 * y + 1",
        "position x\nlegal x * x == 2",
        "position c[3]\ndistinct c\nlegal max(c) <= 1",
    ] {
        with_rules(&format!("{rules}\nclaim P"), "prove -").refuses("the game has no position");
    }
    with_rules("position x\nlegal 7 * x == 864197523\nclaim P", "prove -").exits(0);
}

#[test]
fn a_verdict_names_the_order_that_it_assumes() {
    let claims = "--claim 'x == 0 implies grundy == y' --claim value --claim 'grundy == y'";
    for command in ["check", "prove"] {
        let found = grundy(&format!("{command} ryuo {claims} --json")).exits(1).json();
        let assumed = [0, 1, 2].map(|k| found["claims"][k]["assumes"].clone());
        assert_eq!(assumed, [json!("x ≤ y"), json!(null), json!("x ≤ y")]);
        assert_eq!(
            grundy(&format!("{command} ryuo {claims}")).out.matches("with x ≤ y").count(),
            2
        );
    }
    grundy("check nim --set n=6 --max 2 --claim 'pile[0] <= pile[5]'")
        .prints("with pile[0] ≤ pile[1] ≤ … ≤ pile[5]");
    grundy("check euclid --max 5 --claim 'grundy >= 0'").prints("with x ≤ y");
    grundy("discover yama").exits(0).prints("with x ≤ y");
}

#[test]
fn a_vacuous_verdict_says_so() {
    for (game, premise, vacuous) in [
        ("ryuo", "x + y < 0", true),
        ("ryuo", "m == 4", true),
        ("ryuo", "P and grundy > 0", true),
        ("ryuo", "grundy == 10 ** 9", false),
        ("ryuo", "x == 10 ** 9", false),
        ("hexad", "sum(coin) < 21", true),
        ("hexad", "P and sum(coin) == 22", true),
    ] {
        let line = format!("prove {game} --claim '{premise} implies grundy >= 0'");
        let found = grundy(&format!("{line} --json")).exits(0).json();
        assert_eq!(found["claims"][0]["vacuous"], vacuous, "{premise}");
    }
    grundy("prove ryuo --claim 'x + y < 0 implies P'")
        .prints("vacuously: no position meets the premise")
        .prints("proved for every position, but only vacuously.");
    grundy("prove ryuo --claim '(x + y < 0 implies P) and (x < 0 implies N)'").prints("vacuously");
    let check = "check ryuo --max 9 --claim 'm == 4 implies P'";
    grundy(check).exits(0).prints("so it holds vacuously");
    assert_eq!(grundy(&format!("{check} --json")).json()["claims"][0]["vacuous"], true);
}

#[test]
fn two_games_that_share_no_position_agree_vacuously() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (name, parity) in [("even.game", 0), ("odd.game", 1)] {
        std::fs::write(path(name), format!("position n\nlegal n % 2 == {parity}\nmove n -> n - 2"))
            .unwrap();
    }
    let games = format!("'{}' --against '{}'", path("even.game"), path("odd.game"));
    let certificate = path("proof.json");
    for line in [
        format!("check {games}"),
        format!("prove {games} -o '{certificate}'"),
        format!("verify '{certificate}'"),
    ] {
        grundy(&line).exits(0).prints("vacuously");
        assert_eq!(grundy(&format!("{line} --json")).json()["vacuous"], true, "{line}");
    }
}

#[test]
fn a_comma_between_thousands_is_refused() {
    for position in ["1,000 2", "1,500 2", "1 000 2", "1,000,2", "'(2, 1,500)'"] {
        grundy(&format!("value nim {position}")).refuses("two ways");
    }
    grundy("value nim 1,000 2").says("`1000` for one number, or `1, 0` for several");
    grundy("table wythoff --max x=1,000").refuses("two ways");
    grundy("sweep value ryuo --set m=1,000 --position 1,2").refuses("two ways");
    grundy("plot nim --at pile[0]=1,000").refuses("two ways");
    grundy("table wythoff --from 1,000").refuses("two ways");
    for position in ["1,500,2", "1, 500, 2", "100,200,300", "'(1,200,3) plus (4,500,6)'"] {
        grundy(&format!("value nim {position}")).exits(0);
    }
    grundy("table wythoff --max x=5 --max 100").exits(0);
}

#[test]
fn a_stored_certificate_is_shown_as_it_was_proved() {
    given(TWO_READINGS, "verify -")
        .exits(0)
        .prints("for 1 <= t_ <= k <= x")
        .prints("grundy == x xor (y + 0)")
        .prints("x + (y mod 3) = 0 implies x = 0")
        .prints("all(k >= 0 for 0 <= k <= 5)")
        .prints("x in ([0, 2]) implies (y == 1 implies N)");
    let order = &given(TWO_READINGS, "verify - --json").json()["claims"][3];
    assert_eq!((&order["assumes"], &order["vacuous"]), (&json!("x ≤ y"), &json!(true)));
    given(DIAGONAL, "verify -").exits(0);
}

#[test]
fn a_range_below_0_needs_version_2_of_the_certificate() {
    given(SIGNED, "verify -").exits(0).prints("-1 <= d <= 1");
    given(altered(SIGNED, "/version", json!(1)), "verify -").exits(1);
    let certificate = grundy::Certificate::read("signed", SIGNED.as_bytes()).unwrap();
    let mut written = Vec::new();
    certificate.write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), SIGNED);
}

#[test]
fn a_file_in_another_encoding_is_refused_where_its_text_matters() {
    let shift_jis = b"\x8e\x4f\x8e\x52\x95\xf6\x82\xb5";
    let file = |start: &[u8]| [start, shift_jis, b"\nposition n\nmove n -> n - 1"].concat();
    given(file(b"game "), "table - --max 3").refuses("save the file as UTF-8");
    given(file(b"def "), "table - --max 3").refuses("save the file as UTF-8");
    given(file(b"# "), "table - --max 3").exits(0);
}
