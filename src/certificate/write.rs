//! A certificate as JSON, with one rule, claim, state or node to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::fields::*;
use super::{Argument, Certificate, FORMAT, ListedClaim, MAX_BYTES, plain_line};
use crate::{Error, Result};

impl Certificate {
    /// Writes the certificate as JSON. The same certificate always gives the same bytes.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let mut text = Vec::new();
        let mut serializer = Serializer::with_formatter(&mut text, Lines::default());
        self.fields().serialize(&mut serializer).map_err(|error| Error::output(error.into()))?;
        text.push(b'\n');
        if text.len() as u64 > MAX_BYTES {
            return Err(Error::limit("the certificate would be larger than the limit of 256 MiB"));
        }
        out.write_all(&text).and_then(|()| out.flush()).map_err(Error::output)
    }

    fn fields(&self) -> Fields {
        let parameter = |(name, value): (&str, &str)| ParameterFields {
            name: name.into(),
            value: value.into(),
        };
        let claim = |ListedClaim { claim, text, argument }: &ListedClaim| ClaimFields {
            name: claim.name.clone(),
            condition: text.clone(),
            proof: *argument,
        };
        let argument = |Argument { family, divisors, proof }: &Argument| ProofFields {
            for_all: family
                .iter()
                .flat_map(|own| own.quantifier().conditions())
                .map(plain_line)
                .collect(),
            set: family
                .iter()
                .flat_map(|own| own.file().overrides())
                .map(|(name, _)| name.trim().to_owned())
                .collect(),
            divisors: divisors
                .iter()
                .cloned()
                .map(|(coordinate, divisor)| DivisorFields { coordinate, divisor })
                .collect(),
            ..ProofFields::new(proof)
        };
        let own = self.proof.as_ref().map(ProofFields::new).unwrap_or_default();
        let against = |(other, aspect): (&Self, _)| {
            let Fields { rules, parameters, measure, automaton, .. } = other.fields();
            AgainstFields {
                compares: name_of(&ASPECTS, aspect),
                rules,
                parameters,
                measure,
                automaton,
            }
        };
        Fields {
            format: FORMAT.to_owned(),
            version: self.version(),
            rules: self.game.text().trim_end().lines().map(str::to_owned).collect(),
            parameters: self.game.parameters().map(parameter).collect(),
            claims: self.claims.iter().map(claim).collect(),
            method: self.proof.is_some().then_some(own.method),
            measure: own.measure,
            automaton: own.automaton,
            further: own.further,
            against: self.against().map(against),
            proofs: self.arguments.iter().map(argument).collect(),
        }
    }
}

/// Indents JSON, but leaves on one line what is short, and each item of a list that holds no automata.
#[derive(Default)]
struct Lines {
    /// For each open bracket: whether its items get a line each, and whether theirs do.
    open: Vec<(bool, bool)>,
    /// The last string, which before a bracket in an object is its key.
    key: String,
    has_items: bool,
}

impl Lines {
    fn begin(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        let is_short = bracket == b"["
            && ["tracks", "for_all", "set", "member"].contains(&&*self.key)
            || bracket == b"{" && self.key == "reach";
        let breaks = self.open.last().is_none_or(|outer| outer.1 && !is_short);
        self.open.push((
            breaks,
            breaks
                && (bracket == b"{"
                    || ["further", "proofs", "invariants", "members"].contains(&&*self.key)),
        ));
        self.has_items = false;
        out.write_all(bracket)
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.has_items = true;
        let (comma, gap) = if is_first { ("", "") } else { (",", ", ") };
        match self.open.last() {
            Some((true, _)) => write!(out, "{comma}\n{}", "  ".repeat(self.open.len())),
            _ => write!(out, "{gap}"),
        }
    }

    fn end(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        if self.open.pop().is_some_and(|(breaks, _)| breaks && self.has_items) {
            write!(out, "\n{}", "  ".repeat(self.open.len()))?;
        }
        self.has_items = true;
        out.write_all(bracket)
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"}")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.clone_into(&mut self.key);
        out.write_all(text.as_bytes())
    }
}
