//! Files as people type and save them.

use grundy_language::RuleFile;

use crate::{evaluate, file, options};

const CLEAN: &str = "game Misère × 2\nmisere\nposition x, y\nmove x -> u\n  for u < x if u != 1\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_text() {
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(RuleFile::parse("test.game", &bytes, &[]).unwrap().text(), CLEAN);
    }
}

#[test]
fn other_encodings_are_refused() {
    let utf32 =
        format!("\u{feff}{CLEAN}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    let latin1 = CLEAN.chars().map(|c| c as u8).collect();
    for bytes in [utf16(CLEAN, u16::to_le_bytes), utf16(CLEAN, u16::to_be_bytes), utf32, latin1] {
        let error = RuleFile::parse("test.game", &bytes, &[]).unwrap_err();
        assert!(error.hints().concat().contains("as UTF-8"), "{error}");
    }
}

#[test]
fn stray_bytes_in_a_comment_do_no_harm() {
    let file = RuleFile::parse("test.game", b"# \x85\x81\xff\0 x\nposition n # \xe3\x81", &[]);
    assert_eq!(file.unwrap().rules().coordinates, ["n"]);
}

#[test]
fn statements_may_be_typed_in_many_ways() {
    let full_width = |c| match c {
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    for text in [
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.chars().map(full_width).collect(),
        CLEAN.to_uppercase(),
        CLEAN.replace("misere", "Misère;").replace("1\n", "1; # done\n"),
        CLEAN.replace("->", "→").replace("!=", "≠"),
    ] {
        let file = file(&text);
        assert!(file.rules().is_misere());
        assert_eq!(options(&file, &[3, 1]).unwrap(), "(0, 1) (2, 1)", "{text}");
    }
}

#[test]
fn signs_mean_their_plain_forms() {
    let file = file("position x, y");
    for (typed, clean) in [
        ("(x ⊕ y) − 1", "(x xor y) - 1"),
        ("x × y · 2", "x * y * 2"),
        ("x ≤ y ⇒ y ≥ 2", "x <= y implies y >= 2"),
        ("x ∈ {1} ⇔ y ∉ {2}", "x in {1} iff y not in {2}"),
        ("x MOD 2 = 1 AND y = 2;", "x % 2 == 1 and y == 2"),
        ("0 = (x + y) mod 3", "0 == (x + y) % 3"),
        ("Max(x, １２) Xor y", "max(x, 12) xor y"),
    ] {
        for position in (0..16).map(|k| [k / 4, k % 4]) {
            let value = |text| evaluate(&file, text, &position).map_err(|error| error.message());
            assert_eq!(value(typed), value(clean), "{typed}");
        }
    }
    assert!(file.condition("--claim", "GRUNDY = (x + y) mod 3").is_ok());
}
