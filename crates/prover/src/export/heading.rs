//! The comments of a script. Both provers read a line that starts with `#` as a comment.

use grundy_language::Quantity;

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
    /// Names and texts.
    pub claims: Vec<(String, String)>,
}

const ARGUMENT: &str = "\
Why the obligations make a proof. A relation between positions and values is the Grundy
function if
  1. play always ends: every move lowers the measure, a tuple of natural numbers that is
     compared lexicographically;
  2. it gives each position exactly one value, the same in every arrangement;
  3. no option of a position has the position's value; and
  4. every smaller value belongs to some option.
By induction on the measure each value is then the least that no option has. For a set of
P-positions read: no move joins two of them, and every other position has a move to one.
Under misere play a position without options has the value 1 and is exempt from 4.
With the solution established, each claim is one more obligation. An obligation whose
name ends in `is_defined` rules out such things as a division by zero. Where coordinates
are unordered the predicates are shown to be symmetric, so one arrangement stands for all.";

const MISERE_GRUNDY: &str = "\
`misere_grundy` has a solution of its own, which meets the conditions for misere play.";

const REMOTENESS: &str = "\
`remoteness` has a solution of its own, which meets 1 and 2, and in place of 3 and 4 this:
it is 0 without options, and otherwise 1 more than that of the best option. The best is the
P-position with the least remoteness, or else the option with the greatest. The P-positions
are those whose remoteness is even, or in a misere game odd.";

const ARITHMETIC: &str = "\
No claim speaks of the values of the game, so each is a statement of arithmetic about
all positions.";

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

impl Heading {
    /// The opening comment. `usage` tells how numbers are written and how to run the script.
    pub(super) fn comment(&self, statement: &Statement, usage: &str) -> String {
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
        for (quantity, measure) in &statement.measures {
            let whose = match quantity {
                Quantity::Grundy => String::new(),
                other => format!(" for `{}`", other.name()),
            };
            text += &format!("\nThe measure{whose}:\n{}", quoted(&measure.join(", ")));
        }
        text +=
            &format!("\n{}\n", if statement.measures.is_empty() { ARITHMETIC } else { ARGUMENT });
        for (quantity, _) in &statement.measures {
            match quantity {
                Quantity::Grundy => {}
                Quantity::MisereGrundy => text += &format!("\n{MISERE_GRUNDY}\n"),
                Quantity::Remoteness => text += &format!("\n{REMOTENESS}\n"),
            }
        }
        text += "\nWhat is left to the reader: that the formulas below say what the rules and claims say.\n\n";
        comment(&(text + usage))
    }
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("  | {line}\n")).collect()
}
