//! `@COLORS` and `@NAMES`. They change no cell, so a line that cannot be read is left out.

use std::collections::BTreeMap;

use super::Line;
use crate::rule::family::gradient;

#[derive(Debug, Default)]
pub(crate) struct Looks {
    pub colors: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
}

impl Looks {
    pub(super) fn parse(colors: &[Line<'_>], names: &[Line<'_>], states: usize) -> Self {
        let mut looks = Self::default();
        for line in colors {
            let words = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
                [r, g, b, last_r, last_g, last_b, ..] => {
                    let color = |state| {
                        (state, gradient([r, g, b], [last_r, last_g, last_b], state, states))
                    };
                    looks.colors.extend((1..=(states - 1) as u8).map(color));
                }
                [state, r, g, b, ..] => drop(looks.colors.insert(state, [r, g, b])),
                _ => {}
            }
        }
        let named = |line: &Line<'_>| {
            let (state, name) = line.text.split_once([' ', '\t'])?;
            Some((state.parse().ok()?, name.trim().replace(char::is_control, " ")))
        };
        looks.names.extend(names.iter().filter_map(named));
        looks
    }

    /// Takes from `other` the colors or the names, if it has none itself.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            colors: if self.colors.is_empty() { other.colors } else { self.colors },
            names: if self.names.is_empty() { other.names } else { self.names },
        }
    }
}
