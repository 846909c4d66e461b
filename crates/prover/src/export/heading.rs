//! The comments of a script. Both provers read a line that starts with `#` as a comment.

use std::collections::BTreeSet;

use super::Statement;

/// Longer lines of a comment are continued, because MONA's scanner has a fixed buffer.
const LONGEST_LINE: usize = 400;

/// What an export says about its game. None of it has a part in the proof.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: String,
    /// The text of the rule file.
    pub rules: String,
    /// Names and values.
    pub parameters: Vec<(String, String)>,
    /// Names, each with any `for all`, and texts.
    pub claims: Vec<(String, String)>,
}

/// Any text as comment lines of printable ASCII.
pub(super) fn comment(text: &str) -> String {
    let mut lines = String::new();
    for line in text.lines() {
        let mut printed = String::new();
        for character in line.trim_end().chars() {
            if printed.len() >= LONGEST_LINE {
                lines += &format!("# {} ...\n", std::mem::take(&mut printed));
            }
            match character {
                ' '..='~' => printed.push(character),
                '\t' => printed.push(' '),
                _ => printed.extend(character.escape_unicode()),
            }
        }
        lines += format!("# {printed}").trim_end();
        lines.push('\n');
    }
    lines
}

pub(super) fn section(title: &str) -> String {
    format!("\n# {:-<96}\n", format!("---- {title} "))
}

/// The comment that opens one proof. It has a number if there are several.
pub(super) fn opening(statement: &Statement, number: Option<usize>) -> String {
    let title = number.map_or_else(|| "The proof".to_owned(), |number| format!("Proof {number}"));
    let notes = statement.notes.iter().map(|note| format!("\n{note}\n")).collect::<String>();
    format!("\n# {:=<96}\n", format!("==== {title} "))
        + &comment(&format!("To be shown: {}.\n{notes}", statement.subject))
}

impl Heading {
    /// The opening comment. `usage` tells how numbers are written and how to run the script.
    pub(super) fn comment(&self, statements: &[Statement], usage: &str) -> String {
        let mut text = format!(
            "{}\nA proof written by grundy {}.\n\nThe rules:\n",
            self.title,
            env!("CARGO_PKG_VERSION")
        );
        text += &quoted(&self.rules);
        for (title, sign, pairs) in
            [("The parameters", " =", &self.parameters), ("The claims", ":", &self.claims)]
        {
            if !pairs.is_empty() {
                text += &format!("\n{title}:\n");
                text.extend(
                    pairs.iter().map(|(name, said)| quoted(&format!("{name}{sign} {said}"))),
                );
            }
        }
        let arguments = statements.iter().flat_map(|own| &own.arguments);
        text.extend(BTreeSet::from_iter(arguments).iter().map(|own| format!("\n{}\n", own.text())));
        if statements.len() > 1 {
            text += "\nThe script has several proofs. The names in proof 1 begin with `p1_`, and so on.\n";
            let listed =
                |(own, number): (&Statement, usize)| format!("  {number}. {}\n", own.subject);
            text.extend(statements.iter().zip(1..).map(listed));
        }
        text += "\nWhat is left to the reader: that the formulas below say what the rules and claims say.\n\n";
        comment(&(text + usage))
    }
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("  | {line}\n")).collect()
}
