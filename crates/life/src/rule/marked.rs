//! History and Super: a two-state rule whose further states mark cells. Odd states are alive.
//!
//! History is the first seven of Super's states.

use super::Rule;
use super::family::Nine;

pub(super) const HISTORY_STATES: usize = 7;
pub(super) const SUPER_STATES: usize = 26;

pub(super) const NAMES: [&str; HISTORY_STATES] =
    ["off", "on", "once on", "marked on", "marked off", "start on", "boundary"];

const BOUNDARY: u8 = 6;

/// From state 1 up.
const HISTORY_COLORS: [u32; HISTORY_STATES - 1] =
    [0x00FF00, 0x000080, 0xD8FFD8, 0xFF0000, 0xFFFF00, 0x606060];
const SUPER_COLORS: [u32; SUPER_STATES - 1] = [
    0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080, 0x00BFFF,
    0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500, 0xF5DEB3,
    0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F,
];

pub(super) fn suffix(states: usize) -> &'static str {
    if states == HISTORY_STATES { "History" } else { "Super" }
}

pub(super) fn color(states: usize, state: u8) -> Option<[u8; 3]> {
    let colors = if states == HISTORY_STATES { &HISTORY_COLORS[..] } else { &SUPER_COLORS };
    let [_, red, green, blue] = colors.get(usize::from(state).checked_sub(1)?)?.to_be_bytes();
    Some([red, green, blue])
}

/// A set of states, a bit each.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

const ODD: u32 = 0xAAAA_AAAA;

/// The states from 13 up, which leave no trail.
const TRAILLESS: u32 = !0 << 13;

pub(super) fn next(rule: &Rule, cells: Nine) -> u8 {
    let is_neighbor = |place: &usize| rule.neighbors.mask() & super::NW >> place != 0;
    let near = (0..9).filter(is_neighbor).fold(0, |near, place| near | 1 << cells[place]);
    let is_near = |states: u32| near & states != 0;
    let (own, lives) = (cells[4], rule.decides(cells, |state| state % 2 == 1));
    match own {
        7 | 8 | 13.. if is_near(set(&[BOUNDARY])) => 0,
        _ if own % 2 == 1 && lives && !is_near(set(&[BOUNDARY])) => own,
        1 | 3 | 7 | 9 | 11 => own + 1,
        5 => 4,
        _ if own % 2 == 1 => 0,
        4 | 8 if lives => own - 1,
        BOUNDARY => own,
        _ if lives => newborn(near & ODD),
        14 => 0,
        16 if is_near(ODD | set(&[14])) => 14,
        24 if is_near(ODD | set(&[14, 18])) => 18,
        18 if is_near(set(&[22])) => 22,
        20 if is_near(set(&[18])) => 18,
        22 if is_near(set(&[20])) => 20,
        _ => own,
    }
}

/// The state of a cell that is born among a set of live states.
fn newborn(parents: u32) -> u8 {
    // The one parent that is left besides `others`, if it is among `heritable`.
    let only = |others: u32, heritable: u32| {
        let rest = parents & !others;
        (parents & others == others && rest.is_power_of_two() && rest & heritable != 0)
            .then(|| rest.ilog2() as u8)
    };
    let inherited =
        only(0, !0 << 9).or(only(set(&[3]), TRAILLESS)).or(only(set(&[7]), set(&[9, 11])));
    let is_trailless = parents != 0 && parents & !(set(&[7]) | TRAILLESS) == 0;
    inherited.unwrap_or(if is_trailless { 13 } else { 1 })
}
