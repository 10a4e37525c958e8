//! The plain stepper that defines every rule and topology. Each fast engine is tested against it.

use std::array;
use std::collections::HashSet;

use torula_grid::{BitGrid, Pos};

use crate::engine::{Control, Engine, EngineError};
use crate::geometry::{Count, Point, Surface, Topology};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// Steps any world one cell at a time, by looking its neighborhood up in the rule.
///
/// It is written to be read. To get somewhere, use [`World::start`].
#[derive(Clone, Debug)]
pub struct Reference {
    cells: Cells,
    rule: Rule,
    generation: Count,
}

#[derive(Clone, Debug)]
enum Cells {
    Board { surface: Surface, now: BitGrid, next: BitGrid },
    Plane(HashSet<Point>),
}

/// The most live cells that are expanded into a set, which takes over 100 bytes for each.
const MAX_POPULATION: u64 = 1 << 25;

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
    /// If the cells do not fit in memory, or the rule has B0 on the plane.
    pub fn new(world: World) -> Result<Self, EngineError> {
        let cells = match world.topology.0 {
            Some(surface) => {
                let (now, next) = (world.to_bits()?.into_owned(), BitGrid::try_new(surface.size)?);
                Cells::Board { surface, now, next }
            }
            None if world.rule.has_b0() => return Err(EngineError::B0OnPlane),
            None if world.pattern.population() > MAX_POPULATION => {
                let what = "more than 2^25 live cells on the plane";
                return Err(EngineError::Unsupported { engine: "reference", what });
            }
            None => Cells::Plane(world.pattern.points().collect()),
        };
        Ok(Self { cells, rule: world.rule, generation: world.generation })
    }

    /// Runs one generation.
    pub fn step(&mut self) {
        match &mut self.cells {
            Cells::Board { surface, now, next } => {
                for row in 0..surface.size.rows {
                    for col in 0..surface.size.cols {
                        let pos = Pos::new(row, col);
                        next.set(pos, next_on_board(&self.rule, *surface, pos, |pos| now[pos]));
                    }
                }
                std::mem::swap(now, next);
            }
            Cells::Plane(live) => *live = next_on_plane(&self.rule, live),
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
        match self.cells {
            Cells::Board { surface, .. } => Topology(Some(surface)),
            Cells::Plane(_) => Topology::PLANE,
        }
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        let mut done = Count::ZERO;
        while done < *generations && !control.should_stop() {
            self.step();
            done += 1u32;
            control.report(done.to_f64() / generations.to_f64());
        }
        Ok(done)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        match &mut self.cells {
            Cells::Board { surface, now, .. } => {
                let pos =
                    surface.pos_of(point).ok_or_else(|| EngineError::Outside(point.clone()))?;
                now.set(pos, alive);
            }
            Cells::Plane(live) if alive => drop(live.insert(point.clone())),
            Cells::Plane(live) => drop(live.remove(point)),
        }
        Ok(())
    }

    fn to_world(&self) -> Result<World, EngineError> {
        let pattern = match &self.cells {
            Cells::Board { now, .. } => now.clone().into(),
            Cells::Plane(live) => Pattern::from_points(live.iter().cloned())?,
        };
        let (rule, generation) = (self.rule.clone(), self.generation.clone());
        Ok(World { pattern, rule, topology: self.topology(), generation })
    }
}
