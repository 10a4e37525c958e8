//! Which symbol of a drawing is alive, and which is dead.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::symbols::{self, BAR, BLANK, MINUS};
use crate::tools::Ambiguity;

/// How a symbol is commonly meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    /// Dead beside any darker symbol.
    Empty,
    /// Alive beside an empty symbol, and dead beside a solid one.
    Hollow,
    Solid,
    /// Alive beside an empty symbol, and otherwise anyone's guess.
    Unknown,
}

fn shade(symbol: char) -> Shade {
    match symbol {
        BLANK | '.' | '-' | '_' | '·' | '∙' | '⋅' | '–' | '—' => Shade::Empty,
        MINUS | '0' | 'F' | 'f' | '□' | '▢' | '◻' | '☐' | '○' | '◯' | '░' => {
            Shade::Hollow
        }
        '*' | '#' | '@' | '+' | '1' | 'X' | 'x' | 'O' | 'o' | 'T' | 't' => Shade::Solid,
        '■' | '▪' | '◼' | '█' | '▓' | '●' | '•' | '×' => Shade::Solid,
        _ => Shade::Unknown,
    }
}

pub(super) fn is_empty(symbol: char) -> bool {
    shade(symbol) == Shade::Empty
}

fn lives_beside(alive: char, dead: char) -> bool {
    match (shade(dead), shade(alive)) {
        // Some programs draw dead cells as waves.
        (Shade::Empty, darker) => darker != Shade::Empty && alive != '~',
        (Shade::Hollow, Shade::Solid) => !matches!((dead, alive), ('0', 'O' | 'o')),
        _ => false,
    }
}

/// How often each symbol occurs, and how many others came before it.
#[derive(Default)]
pub(super) struct Tally(HashMap<char, (usize, usize)>);

impl Extend<char> for Tally {
    fn extend<T: IntoIterator<Item = char>>(&mut self, symbols: T) {
        for symbol in symbols {
            let order = self.0.len();
            self.0.entry(symbol).or_insert((0, order)).0 += 1;
        }
    }
}

impl Tally {
    /// The symbols, likeliest first. A typo is then blamed on a strange symbol before a usual one.
    pub(super) fn ranked(&self) -> Vec<char> {
        let weight = |symbol| if shade(symbol) == Shade::Unknown { 1 } else { 4 };
        let mut ranked: Vec<_> = self.0.keys().copied().collect();
        ranked.sort_by_key(|symbol| {
            let (count, order) = self.0[symbol];
            (Reverse(count * weight(*symbol)), order)
        });
        ranked
    }

    /// Whether two symbols make up so much of the text that the others could be typos.
    pub(super) fn is_drawing(&self) -> bool {
        let mut counts: Vec<_> =
            self.0.iter().filter(|it| *it.0 != BAR).map(|(_, &(count, _))| count).collect();
        counts.sort_unstable();
        3 * counts.iter().rev().take(2).sum::<usize>() > 2 * counts.iter().sum::<usize>()
    }
}

/// One side is open while only the other has been seen.
#[derive(Default)]
pub(super) struct Alphabet {
    alive: Vec<char>,
    dead: Option<char>,
    /// Whether the user said what is alive.
    is_told: bool,
}

impl Alphabet {
    /// The alphabet of a drawing with the `ranked` symbols, of which the user `told` the live ones.
    pub(super) fn new(ranked: &[char], told: &str) -> Result<Self, Ambiguity> {
        if !told.is_empty() {
            let alive = symbols::word(told).map_or_else(|| told.chars().collect(), |it| vec![it]);
            let dead = ranked.iter().copied().find(|symbol| !alive.contains(symbol));
            return Ok(Self { alive, dead, is_told: true });
        }
        let mut alphabet = Self::default();
        match *ranked {
            [] => {}
            [only] if shade(only) == Shade::Solid => alphabet.alive.push(only),
            [only] if shade(only) != Shade::Unknown => alphabet.dead = Some(only),
            [only] => return Err(Ambiguity::Alive(vec![only])),
            // Both kinds of cross are alive, if something else is dead.
            [cross @ ('X' | 'x'), 'X' | 'x', dead, ..] => alphabet.set(cross, dead)?,
            [first, second, ..] if lives_beside(first, second) => alphabet.set(first, second)?,
            [first, second, ..] => alphabet.set(second, first)?,
        }
        Ok(alphabet)
    }

    fn set(&mut self, alive: char, dead: char) -> Result<(), Ambiguity> {
        if !self.is_told && !lives_beside(alive, dead) {
            return Err(Ambiguity::Alive(vec![dead.max(alive), dead.min(alive)]));
        }
        self.dead = Some(dead);
        if !self.is_told {
            self.alive = match alive {
                'X' => vec!['X', 'x'],
                'x' => vec!['x', 'X'],
                _ => vec![alive],
            };
        }
        Ok(())
    }

    /// Takes `symbol` for the side that is open. It is false if neither is.
    pub(super) fn learn(&mut self, symbol: char) -> Result<bool, Ambiguity> {
        match (self.alive.first(), self.dead) {
            (Some(_), Some(_)) => return Ok(false),
            (Some(&alive), None) => self.set(alive, symbol)?,
            (None, Some(dead)) => self.set(symbol, dead)?,
            (None, None) => *self = Self::new(&[symbol], "")?,
        }
        Ok(true)
    }

    /// Whether the symbol is alive, if it is in the alphabet.
    #[inline]
    pub(super) fn state(&self, symbol: char) -> Option<bool> {
        // With no short cuts, a soup costs no mispredicted branches.
        let is_alive = self.alive.iter().fold(false, |found, &it| found | (it == symbol));
        (is_alive | (self.dead == Some(symbol))).then_some(is_alive)
    }

    pub(super) fn has_dead(&self) -> bool {
        self.dead.is_some()
    }

    pub(super) fn has(&self, symbol: char) -> bool {
        self.state(symbol).is_some()
    }

    /// The dead symbol and the live one, with the usual partner for one that was never seen.
    pub(super) fn symbols(&self) -> [char; 2] {
        let alive = self.alive.first().copied();
        let dead = self.dead.unwrap_or(if alive == Some('1') { '0' } else { '.' });
        [dead, alive.unwrap_or(if dead == '0' { '1' } else { 'X' })]
    }

    /// What to say of a symbol that is not in the alphabet.
    pub(super) fn complaint(&self, found: char) -> String {
        let [dead, alive] = self.symbols();
        format!("expected {dead:?} or {alive:?}, but found {found:?}")
    }
}
