//! The nearest known name to a mistyped one.

/// Names are compared on this many characters, which bounds the work.
const COMPARED: usize = 40;

/// The first of the nearest candidates, and whether it is near enough to be a slip of the hand.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, bool)> {
    let key = |text: &str| text.chars().take(COMPARED).collect::<String>().to_lowercase();
    let name = key(name);
    let scored = candidates.into_iter().map(|c| (c, strsim::osa_distance(&name, &key(c))));
    let (best, distance) = scored.min_by_key(|&(_, distance)| distance)?;
    Some((best, distance <= (name.chars().count() + 1) / 3))
}

/// A hint that names the nearest candidate.
pub(crate) fn suggestion<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(name, candidates).map(|(best, near)| match near {
        true => format!("did you mean `{best}`?"),
        false => format!("the nearest known name is `{best}`"),
    })
}
