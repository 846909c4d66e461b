//! The way in: a rule file, and further expressions about its game.

use std::sync::Arc;

use grundy_base::{Budget, Error, Result, Source, Span, on_large_stack};

use crate::Claim;
use crate::lower::{Scope, lower_expression, lower_file};
use crate::misere::misere_text;
use crate::syntax::{parse_expression, parse_file};
use crate::{Expr, MAX_FILE_BYTES, Rules, decode};

/// A checked rule file. Clones share it.
#[derive(Clone, Debug)]
pub struct RuleFile(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    source: Arc<Source>,
    rules: Rules,
    scope: Scope,
}

impl RuleFile {
    /// Reads a rule file, which messages will call `name`. Each override is the name of a
    /// parameter and the text of its new value.
    pub fn parse(name: &str, bytes: &[u8], overrides: &[(String, String)]) -> Result<Self> {
        Self::parse_within(name, bytes, overrides, &Budget::default())
    }

    /// The same, until the time of `budget` is up.
    pub fn parse_within(
        name: &str,
        bytes: &[u8],
        overrides: &[(String, String)],
        budget: &Budget,
    ) -> Result<Self> {
        let source = source(name, bytes)?;
        on_large_stack(|| {
            let (rules, scope) =
                lower_file(&source, parse_file(&source)?, overrides, Scope::default(), budget)?;
            Ok(Self(Arc::new(Parsed { source, rules, scope })))
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The same game under `misere`, with other claims. Its text is still that of this file.
    pub fn misere_twin(&self, claims: Vec<Claim>) -> Self {
        let Parsed { source, rules, scope } = &*self.0;
        let misere = Some(Span { source: source.clone(), start: 0, end: 0 });
        let rules = Rules { misere, claims, ..rules.clone() };
        Self(Arc::new(Parsed { source: source.clone(), rules, scope: scope.clone() }))
    }

    /// The decoded text of the file.
    pub fn text(&self) -> &str {
        &self.0.source.text
    }

    /// The text in pieces, of which every second is the value of a parameter as it is written.
    pub fn split_at_parameters(&self) -> Result<Vec<&str>> {
        crate::syntax::split_at_parameters(&self.0.source)
    }

    /// The text of the misère form of a game in normal play. It makes no claims.
    pub fn misere_text(&self) -> Result<String> {
        on_large_stack(|| misere_text(&self.0.source))
    }

    /// A condition as a claim at the end of the file would read it. Messages call it `label`.
    pub fn condition(&self, label: &str, text: &str) -> Result<Expr> {
        self.expression(label, text, true)
    }

    /// Like [`condition`](Self::condition), for a number. A condition counts as 1 or 0.
    pub fn number(&self, label: &str, text: &str) -> Result<Expr> {
        self.expression(label, text, false)
    }

    fn expression(&self, label: &str, text: &str, condition: bool) -> Result<Expr> {
        let source = source(label, text.as_bytes())?;
        on_large_stack(|| lower_expression(&self.0.scope, parse_expression(&source)?, condition))
    }
}

fn source(name: &str, bytes: &[u8]) -> Result<Arc<Source>> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::input(format!("{name} is larger than the limit of 1 MiB")));
    }
    Ok(Arc::new(Source { name: name.into(), text: decode(bytes) }))
}
