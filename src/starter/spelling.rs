//! Guessing which name was meant.

/// The name that `typed` is a slip for, or a part of.
pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let is_part_of = |name: &str| typed.len() >= 3 && name.contains(&typed);
    let scored = names.map(|name| (edits_between(&typed, name), name));
    let plausible = scored.filter(|&(edits, name)| edits <= name.len() / 3 || is_part_of(name));
    plausible.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// How many letters must be added, dropped or changed to turn one word into the other.
fn edits_between(from: &str, to: &str) -> usize {
    // `edits[n]` turns the letters of `from` seen so far into the first `n` letters of `to`.
    let mut edits: Vec<usize> = (0..=to.chars().count()).collect();
    for old in from.chars() {
        let before = edits.clone();
        edits[0] += 1;
        for (n, new) in to.chars().enumerate() {
            let (added, dropped) = (edits[n] + 1, before[n + 1] + 1);
            let changed = before[n] + usize::from(old != new);
            edits[n + 1] = added.min(dropped).min(changed);
        }
    }
    edits[edits.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_edit_counts_once() {
        for (from, edits) in [("toad", 0), ("tad", 1), ("toads", 1), ("road", 1), ("", 4)] {
            assert_eq!(edits_between(from, "toad"), edits, "{from}");
        }
    }
}
