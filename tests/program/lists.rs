//! Lists of values and sizes as they are typed, and files that list games.

use grundy::sweep::values;
use grundy::words::size;

fn read(text: &str) -> grundy::Result<Vec<String>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    grundy::sweep::listed_games(file.path())
}

#[test]
fn a_list_of_games_reads_alike_however_it_is_saved() {
    for saved in [
        "0.77\n0.07\n0.{0,1}\n",
        "My list\n\nName,Code,Remarks\nKayles,0.77,\"12, as known\"\n,0.07\n,0.{0,1},",
        "0.77 0.07 0.{0,1} # three \u{fffd}",
        "Code\n\n\"0.77\",\"0.07\",\n0.{0,1}",
        "code\n0,77\n0,07\n0.{0,1}",
        "sep=;\ncodes;\n0,77;solved\n0,07\n;\n\"0.{0,1}\";",
        "code,note\n0.77,\"like\n0.137\n# or not\"\n0.07,\n\"0.{0,1}\",",
        "#,note,code\n1,\"game #1, \"\"Kayles\"\"\",0.77\n2,a; b,0.07\n3,,0.{0,1}",
    ] {
        assert_eq!(read(saved).unwrap(), ["0.77", "0.07", "0.{0,1}"], "{saved}");
    }
    assert_eq!(read("my games/a b.game").unwrap(), ["my games/a b.game"]);
}

#[test]
fn no_member_is_dropped_or_made_up() {
    for (saved, cause) in [
        ("code,note\n0.77,\"open\n0.07,", "never closed"),
        ("note,code\ngame #1,0.77", "do not match"),
        ("note,code\n12, as known,0.77", "do not match"),
        ("0.77\ncode\n0.07", "may be a game"),
        ("0.77,\"two\nlines\"", "line break"),
        ("caf\u{fffd}.game", "as UTF-8"),
        ("nim \0\0\0\0", "as UTF-8"),
    ] {
        assert!(read(saved).unwrap_err().render(false).contains(cause), "{saved}");
    }
}

#[test]
fn values_are_lists_ranges_and_sets() {
    assert_eq!(values("1, 3..5,-2..4:3").unwrap(), ["1", "3", "4", "5", "-2", "1", "4"]);
    assert_eq!(values("{1, 2},{1..4}").unwrap(), ["{1, 2}", "{1..4}"]);
    for wrong in ["", "1,,2", "5..1", "1..", "1..9:0", "1.5", "1..9999999999999999999"] {
        assert!(values(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn sizes_have_binary_units() {
    assert_eq!(size("4G"), Ok(4 << 30));
    assert_eq!(size("1.5 MiB"), Ok(3 << 19));
    assert_eq!(size("2048"), Ok(2048));
    for same in [" 512mb ", ".5G", "0.5 gib", "524288K", "536870912B", "536870912.0"] {
        assert_eq!(size(same), Ok(512 << 20), "{same}");
    }
    for wrong in ["", "G", "0", "-1G", "4X", "inf", "4é", "1,5G"] {
        assert!(size(wrong).is_err(), "{wrong}");
    }
}
