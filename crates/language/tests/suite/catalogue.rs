use grundy_language::RuleFile;
#[test]
fn every_game_parses() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games")).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        RuleFile::parse("game", &bytes, &[]).unwrap_or_else(|e| panic!("{}", e.render(false)));
    }
}
