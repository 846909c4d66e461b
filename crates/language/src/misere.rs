//! A game's misère form.

use std::sync::Arc;

use grundy_base::{Result, Source, Span};

use crate::Rules;
use crate::syntax::ast::StatementForm;
use crate::syntax::parse_file;

impl Rules {
    /// The same moves, in misère play or in normal play, without claims.
    #[must_use]
    pub fn with_misere(&self, misere: bool) -> Self {
        let source = Arc::new(Source { name: "the misère form".into(), text: "misere".into() });
        let span = Span { start: 0, end: source.text.len(), source };
        let (claims, quantifiers) = Default::default();
        Self { misere: misere.then_some(span), claims, quantifiers, ..self.clone() }
    }
}

/// The rules of a game in normal play, with `misere` added and the title marked. The claims are
/// about the other game, and become comments. Every line keeps its number, for messages.
pub(crate) fn misere_text(source: &Arc<Source>) -> Result<String> {
    let (mut text, mut copied, mut has_title) = (String::new(), 0, false);
    for statement in parse_file(source)? {
        let span = &statement.span;
        let new = match statement.form {
            StatementForm::Game(title) => {
                has_title = true;
                format!("game {title}, misère")
            }
            StatementForm::Claim { .. } => {
                format!("# In normal play: {}", span.text().replace('\n', "\n# "))
            }
            _ => continue,
        };
        text += &source.text[copied..span.start];
        text += &new;
        copied = span.end;
    }
    text += &source.text[copied..];
    text += if text.ends_with('\n') { "\nmisere\n" } else { "\n\nmisere\n" };
    if !has_title {
        let name = source.name.replace(|c: char| c == '#' || c.is_whitespace(), " ");
        text += &format!("game {}, misère\n", name.replace(char::is_control, " "));
    }
    Ok(text)
}
