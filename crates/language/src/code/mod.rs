//! Take-and-break codes, such as `0.77`. A code means the rule file that is written for it.

mod read;
mod write;

use std::collections::BTreeSet;

use grundy_base::Result;

/// The point, as it is typed and as it is printed in books.
const POINTS: [char; 4] = ['.', '·', '⋅', '∙'];

/// What may be left of a heap, for each number of tokens taken.
struct Code {
    /// The first is the digit before the point, which takes nothing.
    digits: Vec<Digit>,
    /// These follow again and again.
    tail: Vec<Digit>,
}

type Digit = BTreeSet<Remainder>;

/// One way to leave the tokens that were not taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remainder {
    /// One heap or none.
    Whole,
    Nothing,
    OneHeap,
    /// At least two heaps.
    Split {
        heaps: usize,
        or_more: bool,
        sizes: Sizes,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sizes {
    Any,
    Different,
    NotAllEqual,
    Equal,
}

/// The text of the rule file for a code, or `None` if `name` is not even meant as one.
pub fn rules_of_code(name: &str) -> Option<Result<String>> {
    let name = name.trim();
    is_meant_as_code(name).then(|| Ok(write::rules(name, &read::code(name)?)))
}

/// Letters are digits too, so the name of a missing file, such as `g.game`, can spell a code.
fn is_meant_as_code(name: &str) -> bool {
    let Some((before, _)) = name.split_once(POINTS) else {
        let digits = name.strip_prefix("0,").or(name.strip_prefix('0')).unwrap_or_default();
        return !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    };
    let ending = name.rsplit(POINTS).next().unwrap_or_default();
    let is_word = ending.len() > 1
        && ending.bytes().all(|byte| byte.is_ascii_lowercase())
        && ending.bytes().any(|byte| byte > b'f');
    let is_path = name.contains(['/', '\\']) || name.chars().all(|sign| sign == '.');
    let begins_well = before.starts_with(|sign: char| sign.is_ascii_digit() || sign == '{')
        || before.trim_end_matches(['!', '?', '=']).len() <= 1;
    begins_well && !is_path && !is_word && !ending.eq_ignore_ascii_case("game")
}
