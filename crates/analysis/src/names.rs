//! The common names of what is well known under Conway's rule.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each line is an apgcode, a space and the name that LifeWiki or the Life Lexicon gives it.
const OBJECTS: &str = include_str!("names.txt");

fn objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    OBJECTS.lines().filter_map(|line| line.split_once(' '))
}

pub(crate) fn of_object(apgcode: &str) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| objects().collect());
    NAMES.get(apgcode).copied()
}

/// The name of a puffer that moves at c/12 diagonally, and emits so many objects in a period.
pub(crate) fn of_switch_engine(period: u64, objects: u64) -> Option<&'static str> {
    match (period, objects) {
        (288, 8) => Some("block-laying switch engine"),
        (384, 13) => Some("glider-producing switch engine"),
        (1344, 125) => Some("Noah's ark"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_canonical_and_has_one_name() {
        assert_eq!(objects().count(), OBJECTS.lines().count());
        for (code, name) in objects() {
            let found = crate::identify(&torula_io::read(code.as_bytes()).unwrap().world).unwrap();
            assert_eq!((found.name(), found.from_generation()), (Some(name), 0), "{found:?}");
        }
    }
}
