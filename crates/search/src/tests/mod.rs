//! Tests of the ranges and the reference search, on small rule files.

mod check;
mod interval;
mod layout;
mod memo;
mod range;
mod search;

use grundy_base::Int;
use grundy_language::RuleFile;

use crate::range::Range;

const NIM: &str = "position x, y, z\nunordered x, y, z\nmove take: x -> u for u < x";
const HEXAD: &str = "position coin[6]\ndistinct coin\nlegal max(coin) <= 11 and sum(coin) >= 21
move coin[0] -> s for s < coin[0]";

fn game(text: &str) -> RuleFile {
    RuleFile::parse("test.game", text.as_bytes(), &[]).unwrap()
}

fn up_to(file: &RuleFile, max: u64) -> Range {
    Range::new(file.rules(), vec![max; file.rules().dimension()]).unwrap()
}

fn ints(numbers: &[u64]) -> Vec<Int> {
    numbers.iter().map(|&number| number.into()).collect()
}
