use std::fs;

use serde_json::json;

use crate::support::{command, finish, grundy, inside, with_rules};

#[test]
fn the_catalogue_is_proved_and_its_certificates_verify() {
    let directory = tempfile::tempdir().unwrap();
    let games = "amalgamation; amalgamation-every-even-threshold; nim --set n=1; nim --set n=6; \
        misere-nim; yama; delete-nim; chocolate; chocolate --set k=4; chocolate --set k=6; ryuo; \
        ryuo --set m=4; ryuo --set m=5; sharing; moore; circular; lasker; hexad; \
        welter --set n=2; welter --set n=4";
    for game in games.split("; ") {
        let run = inside(directory.path(), &format!("prove {game} -o proof.json --json"));
        let proved = run.exits(0).json();
        let claims = proved["claims"].as_array().unwrap();
        assert!(claims.iter().all(|claim| claim["status"] == "proved"), "{game}");
        assert_eq!(proved["method"], if game == "hexad" { "exhaustion" } else { "solution" });

        let verified = inside(directory.path(), "verify proof.json --json").exits(0).json();
        assert_eq!(verified["status"], "valid");
        assert_eq!(verified["claims"].as_array().unwrap().len(), claims.len(), "{game}");
        for field in ["parameters", "method", "measure", "states", "positions"] {
            assert_eq!(verified[field], proved[field], "{game}: {field}");
        }
    }
}

#[test]
fn the_output_says_how_it_was_proved() {
    let run = grundy("prove amalgamation").exits(0).prints("All 3 claims are proved for every");
    assert!(!run.prints("states in base 2").prints("the measure").out.contains("hold"));
    grundy("prove hexad").exits(0).prints("by exhaustion of all 905 positions");
    grundy("prove nim --claim 'pile[0] <= pile[1]'").exits(0).prints("by arithmetic");
}

#[test]
fn a_proof_by_exhaustion_names_the_engine_that_it_trusts() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| inside(directory.path(), line).exits(0);
    // The reference search has a limit of time, which `steiner` may pass on a busy machine.
    run("prove hexad --claim nimsum_is_never_0 -o hexad.json");
    assert!(run("verify hexad.json --json").json()["trusted_engine"].is_null());
    assert!(!run("verify hexad.json").out.contains("trusts"));

    let rules =
        "position x, y\nlegal x < 1100 and y < 1100\nmove x -> x - 1\nclaim P iff x * x % 2 == 0";
    std::fs::write(directory.path().join("large.game"), rules).unwrap();
    for line in ["prove large.game -o large.json", "verify large.json"] {
        let fields = run(&format!("{line} --json")).json();
        run(line).prints(&format!("It trusts the {}", fields["trusted_engine"].as_str().unwrap()));
    }
}

#[test]
fn a_counterexample_has_the_value_that_a_search_finds() {
    for game in ["amalgamation --set t=1 ", "amalgamation-n", "chocolate --set k=3"] {
        let found = grundy(&format!("prove {game} --json")).exits(1).json();
        let claim = &found["claims"][0];
        assert_eq!(claim["status"], "refuted", "{game}");
        let value = grundy(&format!("value {game} {} --json", claim["counterexample"])).json();
        assert_eq!(value["grundy"], claim["grundy"], "{game}");
        let checked = grundy(&format!("check {game} --max 12 --json")).exits(1).json();
        assert_eq!(checked["claims"][0]["counterexample"], claim["counterexample"], "{game}");
    }
}

#[test]
fn a_counterexample_may_lie_beyond_any_table() {
    let rules = "position x, y\nunordered x, y\nmove x -> u for u < x\n\
        move x, y -> 0, 0 if x == y and x > 10 ** 12\nclaim grundy == x xor y";
    let found = with_rules(rules, "prove - --json").exits(1).json();
    let (claim, pile) = (&found["claims"][0], 1_000_000_000_001u64);
    assert_eq!(claim["counterexample"], json!([pile, pile]));
    // Its options have the values 0 and `pile xor u` for every smaller u, and so 1 but not 2.
    assert_eq!(claim["grundy"], 2);
    assert_eq!(found["method"], json!(null));
}

#[test]
fn undecided_comes_with_the_reason_and_a_range() {
    let run = grundy("prove euclid").exits(3).prints("undecided").prints("^^^");
    assert!(!run.prints("it holds for x, y ≤").prints("no proof").out.contains("proved"));
    let claim = &grundy("prove euclid --json").exits(3).json()["claims"][0];
    assert!(claim["reason"].as_str().unwrap().contains("variable"));
    assert!(claim["expression"].as_str().unwrap().contains('y'));
    assert!(claim["checked"]["positions"].as_u64().unwrap() > 0);
}

#[test]
fn endless_play_is_never_proved() {
    let rules = "position x\nmove x -> x + 1\nclaim grundy == x % 2";
    let found = with_rules(rules, "prove - --json").exits(3).json();
    assert!(found["claims"][0]["reason"].as_str().unwrap().contains("may never end"));
}

#[test]
fn limits_and_undefined_claims_have_their_exit_codes() {
    grundy("prove amalgamation --timeout 0").exits(3).prints("time limit");
    grundy("prove nim --claim '1 // pile[0] >= 0'").refuses("division by 0");
    grundy("prove nim --claim boton").refuses("bouton");
}

#[test]
fn a_certificate_holds_only_what_was_proved() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line| inside(directory.path(), line);
    run("prove amalgamation --claim formula --claim P --claim formula -o proof.json")
        .exits(1)
        .says("for 1 claim");
    let claims = &run("verify proof.json --json").exits(0).json()["claims"];
    let condition = "grundy == x xor y xor z xor delta";
    assert_eq!(
        claims,
        &json!([{ "name": "formula", "condition": condition, "for_all": "t >= 2 and t % 2 == 0", "status": "proved", "method": "solution", "assumes": null, "vacuous": false }])
    );
    run("verify proof.json").prints("not covered: conjecture1, theorem2.");

    let before = fs::read(directory.path().join("proof.json")).unwrap();
    run("prove nim --claim P -o proof.json").exits(1).says("no certificate was written");
    assert_eq!(fs::read(directory.path().join("proof.json")).unwrap(), before);
    assert_eq!(run("prove nim --claim P -o new.json --json").json()["certificate"], json!(null));
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_path_is_refused_before_the_work() {
    let directory = tempfile::tempdir().unwrap();
    let rules = grundy("games nim").out;
    fs::write(directory.path().join("my.game"), &rules).unwrap();
    inside(directory.path(), "prove my.game -o missing/proof.json").refuses("cannot write");
    inside(directory.path(), "prove my.game -o -").refuses("name a file");
    inside(directory.path(), "prove my.game -o ./my.game").refuses("the rule file itself");
    assert_eq!(fs::read_to_string(directory.path().join("my.game")).unwrap(), rules);
}

#[test]
fn the_same_proof_gives_the_same_bytes() {
    let directory = tempfile::tempdir().unwrap();
    inside(directory.path(), "prove amalgamation -o a.json --threads 1").exits(0);
    let rules = grundy("games amalgamation").out.replace('\n', "\r\n");
    let mut second = command("prove - -o b.json --threads 3");
    finish(second.current_dir(directory.path()), rules.as_bytes()).exits(0);
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert_eq!(read("a.json"), read("b.json"));
}
