//! The list of starters. To add one, put its file in `starters/` and a line here.

use super::{Starter, StarterKind};

macro_rules! starters {
    ($($name:literal, $kind:ident, $description:literal;)*) => {
        &[$(Starter {
            name: $name,
            kind: StarterKind::$kind,
            description: $description,
            text: include_str!(concat!("../../starters/", $name, ".txt")),
        }),*]
    };
}

pub(super) const STARTERS: &[Starter] = starters! {
    "block", StillLife, "a square of four";
    "beehive", StillLife, "a ring of six";
    "loaf", StillLife, "a lopsided ring of seven";
    "boat", StillLife, "a tub with a corner filled in";
    "tub", StillLife, "a diamond of four";
    "blinker", Oscillator, "period 2: across, then down";
    "toad", Oscillator, "period 2: opens and shuts";
    "beacon", Oscillator, "period 2: two corners flash";
    "glider", Spaceship, "1 cell diagonally in 4 generations";
    "lightweight_spaceship", Spaceship, "2 cells right in 4 generations";
    "diehard", Methuselah, "vanishes at generation 130";
    "engine", Growth, "lays an endless trail of blocks";
};
