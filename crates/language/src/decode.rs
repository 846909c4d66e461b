//! Bytes to text.

/// Reads UTF-8, or UTF-16 with its byte-order mark, and ends every line with `\n`. What cannot be
/// decoded becomes U+FFFD, which each reader refuses wherever the text matters.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // DOS tools end a file with Control-Z.
    let text = text.trim_end_matches('\u{1a}');
    let ends = ["\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];
    let ends = ends.into_iter().filter(|end| text.contains(end));
    ends.fold(text.to_owned(), |text, end| text.replace(end, "\n"))
}
