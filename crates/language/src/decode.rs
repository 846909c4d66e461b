//! Bytes to text, however an editor saved them.

/// What Windows-1252 has at the bytes 0x80 to 0x9F; its other bytes are their own code points.
const WINDOWS_1252: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";

/// Reads UTF-8, UTF-16 or UTF-32, drops a byte-order mark and ends every line with `\n`.
/// A byte that is not UTF-8 is read as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes),
        _ if many_zeros(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if many_zeros(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    // DOS tools end a file with Control-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// UTF-16 without a mark shows by the zero halves of its ASCII characters.
fn many_zeros(bytes: &[u8], half: usize) -> bool {
    let (pairs, _) = bytes.as_chunks::<2>();
    let ascii = pairs.iter().filter(|pair| pair[half] == 0 && pair[1 - half] != 0).count();
    ascii * 4 > pairs.len()
}

fn utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| {
            WINDOWS_1252.chars().nth(usize::from(byte & 0x7F)).unwrap_or(char::from(byte))
        }));
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (units, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    collect(characters, rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, rest) = bytes.as_chunks();
    collect(units.iter().copied().map(unit).map(char::from_u32), rest)
}

/// A character that is broken or cut short stays visible.
fn collect(characters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> String {
    let cut = rest.first().map(|_| None);
    characters.chain(cut).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
