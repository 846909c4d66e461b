//! Tests of the questions, on small rule files.

mod operations;

use grundy_base::{Budget, Int};
use grundy_language::RuleFile;

use crate::{Engine, Range, Settings};

const NIM: &str = "position x, y, z\nunordered x, y, z\nmove take: x -> u for u < x";
const HEXAD: &str = "position coin[6]\ndistinct coin\nlegal max(coin) <= 11 and sum(coin) >= 21
move coin[0] -> s for s < coin[0]";

fn game(text: &str) -> RuleFile {
    RuleFile::parse("test.game", text.as_bytes(), &[]).unwrap()
}

fn plain() -> Settings {
    Settings { engine: Engine::Plain, ..Settings::default() }
}

fn with_memory(bytes: u64) -> Settings {
    Settings { budget: Budget::new(bytes, None), ..plain() }
}

fn up_to(file: &RuleFile, max: u64) -> Range {
    Range::new(file.rules(), vec![max; file.rules().dimension()]).unwrap()
}

fn ints(numbers: &[u64]) -> Vec<Int> {
    numbers.iter().map(|&number| number.into()).collect()
}
