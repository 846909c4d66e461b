//! `GRUNDY_SEEDS` gives the random tests another count of seeds, or a range `FIRST..END`.

pub fn seeds(default: u64) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("GRUNDY_SEEDS") else { return 0..default };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("GRUNDY_SEEDS is a count or FIRST..END");
    number(first)..number(end)
}
