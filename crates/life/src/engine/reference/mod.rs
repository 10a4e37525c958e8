//! The plain stepper that defines every rule and topology. Each fast engine is tested against it.

mod states;

use std::array;
use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use torula_grid::{BitGrid, Pos};

use self::states::States;
use crate::clock;
use crate::engine::dense::board_bytes;
use crate::engine::{Control, Engine, EngineError, Result, advance_by, check_state, wide};
use crate::geometry::{Count, Point, Surface, Topology, Viewport};
use crate::memory::process_limit;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{World, wide_part};

/// Steps any world one cell at a time, by looking its neighborhood up in the rule.
///
/// It is simple and slow. For speed, use [`World::start`].
#[derive(Clone, Debug)]
pub struct Reference {
    cells: Cells,
    rule: Rule,
    generation: Count,
    cap: usize,
}

#[derive(Clone, Debug)]
enum Cells {
    Board { surface: Surface, now: Arc<BitGrid>, next: BitGrid },
    Plane(HashSet<Point>),
    States(States),
}

/// The most live cells that are expanded into a set.
const MAX_POPULATION: u64 = 1 << 25;

/// A step on the plane holds a live cell in one set, and it and up to eight more in another.
const BYTES_PER_LIVE_CELL: usize = 20 * size_of::<Point>();

const NANOSECONDS_PER_WORD: u64 = 2000;
const NANOSECONDS_PER_LIVE_CELL: u64 = 5000;

/// The next state of one cell of a board. `alive` reads the present generation.
pub(crate) fn next_on_board(
    rule: &Rule,
    surface: Surface,
    pos: Pos,
    alive: impl Fn(Pos) -> bool,
) -> bool {
    if surface.is_frozen(pos) {
        return alive(pos);
    }
    let (row, col) = (pos.row as isize, pos.col as isize);
    rule.next_state(neighborhood(|down, right| {
        surface.locate(row + down, col + right).is_some_and(&alive)
    }))
}

/// The next generation of the plane. Only a cell beside a live one can be alive in it.
fn next_on_plane(rule: &Rule, live: &HashSet<Point>) -> HashSet<Point> {
    let around = |point: &Point| neighborhood(|down, right| point + &Point::new(down, right));
    let mut next: HashSet<Point> = live.iter().flat_map(around).flatten().collect();
    next.retain(|point| rule.next_state(around(point).map(|row| row.map(|p| live.contains(&p)))));
    next
}

/// Three rows of three, from what lies at each offset.
fn neighborhood<T>(at: impl Fn(isize, isize) -> T) -> [[T; 3]; 3] {
    array::from_fn(|row| array::from_fn(|col| at(row as isize - 1, col as isize - 1)))
}

impl Reference {
    /// Starts on a world.
    ///
    /// # Errors
    ///
    /// If the cells do not fit in memory, or the rule does not go with the surface.
    pub fn new(world: World) -> Result<Self> {
        Self::start(world, None)
    }

    pub(crate) fn start(world: World, cap: Option<usize>) -> Result<Self> {
        let cap = cap.unwrap_or_else(process_limit);
        wide::check_surface(&world, "reference")?;
        let cells = match world.topology.0 {
            _ if wide_part(&world).is_some() => Cells::States(States::new(&world, cap)?),
            Some(surface) if board_bytes(surface.size) > cap => {
                return Err(EngineError::OutOfMemory { cap });
            }
            Some(surface) => {
                let cells = world.framed_pattern();
                drop(world.pattern);
                let (now, next) = (cells.into_shared()?, BitGrid::try_new(surface.size)?);
                Cells::Board { surface, now, next }
            }
            None if world.pattern.population() > MAX_POPULATION => {
                let what = "more than 2^25 live cells on the plane";
                return Err(EngineError::Unsupported { engine: "reference", what });
            }
            None if world.pattern.population() > (cap / BYTES_PER_LIVE_CELL) as u64 => {
                return Err(EngineError::OutOfMemory { cap });
            }
            None => Cells::Plane(world.pattern.points().collect()),
        };
        Ok(Self { cells, rule: world.rule, generation: world.generation, cap })
    }

    /// Runs one generation.
    pub fn step(&mut self) {
        match &mut self.cells {
            Cells::Board { surface, now, next } => {
                for pos in surface.size.positions() {
                    next.set(pos, next_on_board(&self.rule, *surface, pos, |pos| now[pos]));
                }
                clock::spend(NANOSECONDS_PER_WORD * next.words().len() as u64);
                mem::swap(Arc::make_mut(now), next);
            }
            Cells::Plane(live) => {
                clock::spend(NANOSECONDS_PER_LIVE_CELL * (live.len() as u64 + 1));
                *live = next_on_plane(&self.rule, live);
            }
            Cells::States(states) => states.step(&self.rule, self.generation.0.bit(0)),
        }
        self.generation += 1u32;
    }
}

impl Engine for Reference {
    fn name(&self) -> &'static str {
        "reference"
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        match &self.cells {
            Cells::States(states) => states.topology,
            Cells::Board { surface, .. } => Topology::from(*surface),
            Cells::Plane(_) => Topology::PLANE,
        }
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        advance_by(generations, control, |_| match &self.cells {
            Cells::Plane(live) if live.len() > self.cap / BYTES_PER_LIVE_CELL => {
                Err(EngineError::OutOfMemory { cap: self.cap })
            }
            Cells::States(states) if states.len() > self.cap / BYTES_PER_LIVE_CELL => {
                Err(EngineError::OutOfMemory { cap: self.cap })
            }
            _ => {
                self.step();
                Ok(1u32.into())
            }
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        self.set_state(point, alive.into())
    }

    fn set_state(&mut self, point: &Point, state: u8) -> Result<()> {
        check_state(&self.rule, state)?;
        let alive = state > 0;
        match &mut self.cells {
            Cells::States(states) => states.set(point, state)?,
            Cells::Board { surface, now, .. } => {
                let outside = || EngineError::Outside(point.clone());
                Arc::make_mut(now).set(surface.pos_of(point).ok_or_else(outside)?, alive);
            }
            Cells::Plane(live) if alive => drop(live.insert(point.clone())),
            Cells::Plane(live) => drop(live.remove(point)),
        }
        Ok(())
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(match &self.cells {
            Cells::Board { surface, now, .. } => surface.pos_of(point).is_some_and(|pos| now[pos]),
            Cells::Plane(live) => live.contains(point),
            Cells::States(states) => states.has(point),
        })
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        let Cells::Plane(live) = &self.cells else {
            return Ok(self.to_world()?.pattern().view(viewport)?);
        };
        let mut picture = BitGrid::try_new(viewport.size())?;
        picture.extend(live.iter().filter_map(|point| viewport.pixel_of(point)));
        Ok(picture)
    }

    fn to_world(&self) -> Result<World> {
        let pattern = match &self.cells {
            Cells::Board { now, .. } => Pattern::from_shared(now.clone()),
            Cells::Plane(live) => Pattern::from_points(live.iter().cloned())?,
            Cells::States(states) => states.pattern(self.rule.states())?,
        };
        let (rule, generation) = (self.rule.clone(), self.generation.clone());
        Ok(World { pattern, rule, topology: self.topology(), generation })
    }
}
