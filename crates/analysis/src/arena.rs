//! A plane that takes spaceships off once nothing can meet them again.
//!
//! A rule has a *speed limit* along each diagonal, which no pattern's front can exceed. In Life,
//! gliders and the light, middle and heavy ships all travel at that limit. Such a ship has escaped
//! once it is a little ahead of every other cell, whatever those go on to do.

use torula_grid::Offset;
use torula_life::internal::{DIAGONALS, cells_beyond, fronts, level, levels_behind, load_pattern};
use torula_life::{Engine, EngineError, Pattern, Rule, Tiled};

use crate::ash::cache::OrbitCache;
use crate::ash::{Ash, Body, Populations, REACH};

/// The generations between two looks at the fronts.
const INTERVAL: u64 = 64;

/// The levels by which a ship must lead. Cells that interact are at most twice [`REACH`] apart, and
/// in an odd generation a front can be two ahead of the limit.
const LEAD: isize = 2 * REACH + 2 + 1;

/// How many levels behind a front are searched for ships.
const DEPTH: isize = 32;

/// Ships of longer periods are rare, and stay on the plane.
const MAX_PERIOD: u64 = 8;

/// Until more ships than this have escaped, one is seldom followed by another. That can wait a look.
const FEW_SHIPS: usize = 8;

#[derive(Debug)]
pub(crate) struct Arena {
    /// All but the ships that have escaped.
    pub plane: Tiled,
    age: u64,
    /// The levels that a front can gain in two generations, along each diagonal. They take longer to
    /// find than a small pattern does to identify.
    limits: Option<[isize; 4]>,
    /// As they were at the last look.
    fronts: [isize; 4],
    /// Each with the age that is its time 0.
    escaped: Vec<(Body, u64)>,
    escaped_populations: Populations,
}

impl Arena {
    pub(crate) fn new(plane: Tiled) -> Self {
        Self {
            age: 0,
            limits: None,
            fronts: [isize::MIN; 4],
            escaped: Vec::new(),
            escaped_populations: Populations::default(),
            plane,
        }
    }

    /// Starts again with a pattern.
    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<(), EngineError> {
        (self.age, self.fronts) = (0, [isize::MIN; 4]);
        self.escaped.clear();
        self.escaped_populations = Populations::default();
        load_pattern(&mut self.plane, pattern)
    }

    /// Runs a number of generations that divides [`INTERVAL`].
    pub(crate) fn run(&mut self, generations: u64, cache: &mut OrbitCache<'_>) {
        self.plane.run(generations);
        self.age += generations;
        if !self.age.is_multiple_of(INTERVAL) {
            return;
        }
        let before = std::mem::replace(&mut self.fronts, fronts(&self.plane));
        let rule = self.plane.rule();
        let limits = *self.limits.get_or_insert_with(|| DIAGONALS.map(|it| speed_limit(rule, it)));
        for (side, before) in before.into_iter().enumerate() {
            let at_limit = limits[side] * INTERVAL as isize / 2;
            if at_limit > 0 && self.fronts[side] == before + at_limit {
                while self.take_leaders(side, limits[side], cache).is_some() {
                    self.fronts = fronts(&self.plane);
                    if self.escaped.len() <= FEW_SHIPS {
                        break;
                    }
                }
            }
        }
    }

    /// Takes the cells at one front off the plane, if they are ships that have escaped.
    fn take_leaders(
        &mut self,
        side: usize,
        limit: isize,
        cache: &mut OrbitCache<'_>,
    ) -> Option<()> {
        let (leaders, next_front) = self.leaders(side, DEPTH, LEAD)?;
        let ships = Ash::of(leaders.iter().copied(), MAX_PERIOD, cache)?.bodies;
        let diagonal = DIAGONALS[side];
        let has_escaped = |ship: &Body| {
            let (motion, corners) = (ship.orbit.motion, ship.moving_box().extent().corners());
            2 * level(motion.shift, diagonal) == limit * motion.period as isize
                && corners.into_iter().all(|corner| level(corner, diagonal) >= next_front + LEAD)
        };
        if !ships.iter().all(has_escaped) {
            return None;
        }
        for cell in leaders {
            self.plane.set(cell, false).ok()?;
        }
        for ship in ships {
            self.escaped_populations.add(&ship.orbit.populations, self.age);
            self.escaped.push((ship, self.age));
        }
        Some(())
    }

    /// The cells ahead of the first `gap` within `depth` of a front, and a bound on the rest's front.
    pub(crate) fn leaders(
        &self,
        side: usize,
        depth: isize,
        gap: isize,
    ) -> Option<(Vec<Offset>, isize)> {
        let (diagonal, front) = (DIAGONALS[side], self.fronts[side]);
        // Bit `i` is set if a cell is `i` levels behind the front.
        let levels = levels_behind(&self.plane, diagonal, front);
        let empty_from = |behind: isize| (levels >> behind).trailing_zeros() as isize;
        let len = (1..depth).find(|&len| empty_from(len) >= gap - 1).filter(|_| levels != 0)?;
        let next_front = front - (len + empty_from(len)).min(u128::BITS as isize);
        Some((cells_beyond(&self.plane, diagonal, front - len + 1), next_front))
    }

    /// The fronts of what is on the plane, at the last multiple of [`INTERVAL`].
    pub(crate) fn fronts(&self) -> [isize; 4] {
        self.fronts
    }

    /// How many cells are alive, with those of the ships that have escaped.
    pub(crate) fn population(&self) -> u64 {
        self.plane.count_alive() + self.escaped_populations.at(self.age as i64)
    }

    /// The live cells, with the ships that have escaped put back where they would be by now.
    pub(crate) fn cells(&self, cache: &mut OrbitCache<'_>) -> Option<Vec<Offset>> {
        let mut cells: Vec<_> = self.plane.cells().collect();
        for (ship, left_at) in &self.escaped {
            cells.extend(ship.cells_at((self.age - left_at) as i64, cache)?);
        }
        Some(cells)
    }

    pub(crate) fn escaped(&self) -> impl Iterator<Item = &Body> {
        self.escaped.iter().map(|(ship, _)| ship)
    }
}

/// The most levels that a front gains in two generations, by trying all the cells that can cause it.
fn speed_limit(rule: &Rule, diagonal: Offset) -> isize {
    let around = |center: Offset, is_alive: &dyn Fn(Offset) -> bool| {
        let row = |rows| [-1, 0, 1].map(|cols| is_alive(center + Offset::new(rows, cols)));
        rule.next_state([-1, 0, 1].map(row))
    };
    let can_gain = |levels: isize| {
        let window = (-2..=2).flat_map(|rows| (-2..=2).map(move |cols| Offset::new(rows, cols)));
        let behind: Vec<_> = window.filter(|&cell| level(cell, diagonal) <= -levels).collect();
        (0..1 << behind.len()).any(|alive: u32| {
            let first =
                |cell| behind.iter().zip(0..).any(|(&it, i)| it == cell && alive >> i & 1 == 1);
            around(Offset::ZERO, &|cell| around(cell, &first))
        })
    };
    (1..=4).rev().find(|&levels| can_gain(levels)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use torula_grid::Size;
    use torula_life::{Control, Simd, Soup};

    use super::*;
    use crate::shape::sorted;

    #[test]
    fn speed_limits_are_the_known_ones() {
        let limits = |rule: &str| DIAGONALS.map(|it| speed_limit(&rule.parse().unwrap(), it));
        assert_eq!(limits("B3/S23"), [1; 4]);
        assert_eq!(limits("B2/S"), [2; 4]);
        assert_eq!(limits("B1/S"), [4; 4]);
        assert_eq!(limits("B4/S23"), [0; 4]);
    }

    /// Runs each pattern with and without an arena, and counts the ships that escaped.
    fn compare(rule: &str, generations: u64, patterns: impl Iterator<Item = Vec<Offset>>) -> usize {
        let rule: Rule = rule.parse().unwrap();
        let mut cache = OrbitCache::new(&rule, Simd::best(), &Control::new()).unwrap();
        let mut plain = cache.plane_of([]).unwrap().clone();
        let escaped = patterns.map(|cells| {
            plain.load(cells).unwrap();
            let mut arena = Arena::new(plain.clone());
            for _ in 0..generations {
                plain.step();
                arena.run(1, &mut cache);
                assert_eq!(arena.population(), plain.count_alive(), "{rule}");
            }
            assert_eq!(sorted(arena.cells(&mut cache).unwrap()), sorted(plain.cells()));
            arena.escaped().count()
        });
        escaped.sum()
    }

    fn soups() -> impl Iterator<Item = Vec<Offset>> {
        let soup = |seed| Soup::new(seed).with_density(0.4).unwrap().to_bits(Size::square(16));
        (0..200).map(move |seed| soup(seed).unwrap().ones().map(Offset::from).collect())
    }

    #[test]
    fn taking_ships_off_changes_nothing() {
        for rule in ["B3/S23", "B36/S23", "B38/S238", "tlife"] {
            assert!(compare(rule, 1001, soups()) > 0, "{rule}");
        }
    }

    #[test]
    fn a_ship_can_escape_an_explosion_that_keeps_up_with_it() {
        let scenes = soups().zip(0..30).map(|(mut cells, lead)| {
            let moon = [(6, -1), (7, -2), (8, -2), (9, -1)];
            cells.extend(moon.map(|(rows, cols)| Offset::new(rows, cols - lead)));
            cells
        });
        assert!(compare("B2/S", 200, scenes) > 0);
    }
}
