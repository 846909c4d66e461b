//! A formula as a claim.

use grundy_language::{ClaimText, Compare, RuleFile, Term};

/// `grundy == formula` or `P iff formula`, under a name that no claim of the file has.
pub fn theorem(file: &RuleFile, is_outcome: bool, formula: &str) -> ClaimText {
    let mut name = "discovered".to_owned();
    while file.rules().claims.iter().any(|claim| claim.name == name) {
        name.push('\'');
    }
    let subject = if is_outcome { "P iff" } else { "grundy ==" };
    let bare = format!("{subject} {formula}");
    // A formula needs parentheses only if it binds more loosely than the sign before it.
    let is_whole = file.condition("the formula", &bare).is_ok_and(|claim| match claim.term() {
        Term::Compare(Compare::Equal, left, _) if matches!(left.term(), Term::Grundy) => true,
        _ => is_outcome,
    });
    ClaimText { name, text: Some(if is_whole { bare } else { format!("{subject} ({formula})") }) }
}
