//! An error as the terminal shows it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Error, Span};

/// Characters shown on either side of the place.
const CONTEXT: usize = 100;
/// Characters underlined, and characters of a message, at most.
const LONGEST: usize = 400;

impl Error {
    /// The message, the line with the place underlined, and the hints, without a final newline.
    pub fn render(&self, colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(shorten(&self.message())));
        let mut is_cut = false;
        if let Some(span) = self.span() {
            let Excerpt { text, place, line, column } = Excerpt::of(span);
            is_cut = column.is_some();
            let name = shorten(&span.source.name);
            let snippet = Snippet::source(text).line_start(line).fold(false);
            let snippet = snippet.annotation(AnnotationKind::Primary.span(place));
            group = match column {
                None => group.element(snippet.path(name)),
                Some(column) => group
                    .element(Origin::path(name).line(line).char_column(column))
                    .element(snippet),
            };
        }
        let group = group.elements(self.hints().iter().map(|h| Level::HELP.message(shorten(h))));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // The excerpt is short already, so the renderer never has to cut it.
        let shown = renderer.term_width(8 * (LONGEST + 2 * CONTEXT)).render(&[group]);
        let mut lines: Vec<&str> = shown.split('\n').collect();
        // After an origin of ours, the renderer gives the snippet an empty one of its own.
        if is_cut && let Some(empty) = lines.iter().skip(2).position(|line| line.contains(":::")) {
            lines.remove(2 + empty);
        }
        lines.join("\n")
    }
}

/// The lines around a span, cut to a bounded length and safe to print.
struct Excerpt {
    text: String,
    place: Range<usize>,
    line: usize,
    /// The column of the place, if the start of its line was cut off.
    column: Option<usize>,
}

impl Excerpt {
    fn of(span: &Span) -> Self {
        let source = span.source.text.as_str();
        let start = source.floor_char_boundary(span.start);
        let end = source.floor_char_boundary(span.end).max(start);
        let before = source[..start].rsplit('\n').next().unwrap_or("");
        let (width, mut text) = (before.chars().count(), String::new());
        let cut = width.saturating_sub(CONTEXT);
        if cut > 0 {
            text.push_str("...");
        }
        text.extend(before.chars().skip(cut).map(printable));
        let first = text.len();
        let inside: String = source[start..end].chars().take(LONGEST).collect();
        text.extend(inside.chars().map(printable));
        let place = first..text.len();
        let mut after = source[start + inside.len()..].chars().take_while(|&c| c != '\n');
        text.extend(after.by_ref().take(CONTEXT).map(printable));
        if text.len() > place.end && after.next().is_some() {
            text.push_str("...");
        }
        let line = 1 + source[..start].matches('\n').count();
        Self { text, place, line, column: (cut > 0).then_some(width + 1) }
    }
}

/// Keeps a file from sending commands to the terminal.
fn printable(c: char) -> char {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if reorders || c.is_control() && c != '\n' && c != '\t' {
        char::REPLACEMENT_CHARACTER
    } else {
        c
    }
}

/// Cuts the middle out of every overlong line.
fn shorten(text: &str) -> String {
    let lines = text.split('\n').map(|line| {
        let line: Vec<char> = line.chars().map(printable).collect();
        if line.len() <= 2 * LONGEST {
            return String::from_iter(line);
        }
        let (head, tail) = (&line[..LONGEST], &line[line.len() - CONTEXT..]);
        format!("{}...{}", String::from_iter(head), String::from_iter(tail))
    });
    lines.collect::<Vec<_>>().join("\n")
}
