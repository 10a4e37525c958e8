//! The colors of cells.

use std::array;

use torula::life::Rule;
use torula::life::internal::named;

/// Red, green and blue.
pub(crate) type Color = [u8; 3];

/// The labs' colors.
pub(crate) const RED: Color = [255, 0, 0];
const BLACK: Color = [0, 0, 0];

const WHITE: Color = [255, 255, 255];
const INK: Color = [24, 32, 56];

/// Of the selection, the floating piece and the cursor.
pub(crate) const ACCENT: Color = [0, 200, 110];

/// What frozen cells are tinted with, and how much.
pub(crate) const FROST: (Color, f32) = ([40, 130, 255], 0.42);

/// The colors of a viewer or a picture. A rule table that has a color for state 0 keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Red on black, as in the labs.
    #[default]
    Dark,
    /// Dark blue on white, for paper and projectors.
    Light,
}

named!(Theme { Dark => "dark", Light => "light" });

impl Theme {
    /// The color of each state.
    pub(crate) fn palette(self, rule: &Rule) -> Vec<Color> {
        let is_light = self == Self::Light && rule.color(0).is_none();
        let color = |state: usize| match (rule.color(state as u8), is_light) {
            (Some(own), false) => own,
            // They were chosen to show on black.
            (Some(own), true) => mix(own, BLACK, 0.25),
            (None, false) => [BLACK, RED][state.min(1)],
            (None, true) => [WHITE, INK][state.min(1)],
        };
        (0..rule.states()).map(color).collect()
    }
}

/// The color that is `share` of the way from one to the other.
pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8
    })
}

/// A color that stands out from the `ground` by a `share` of the most that one can.
pub(crate) fn against(ground: Color, share: f32) -> Color {
    let is_dark = ground.into_iter().map(u32::from).sum::<u32>() < 3 * 128;
    mix(ground, if is_dark { WHITE } else { BLACK }, share)
}
