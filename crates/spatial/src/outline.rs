//! Regions of equal value, and the measures of their outlines.

use alloc::vec::Vec;

use torula_grid::{BitGrid, Direction, Edges, GridLike, Neighborhood, Pos};

use crate::region::FloodFill;

/// Connected cells of one value, as [`equal_regions`] finds them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    positions: Vec<Pos>,
    perimeter: usize,
    sides: usize,
}

impl Region {
    /// Its cells, in row-major order.
    pub fn positions(&self) -> &[Pos] {
        &self.positions
    }

    /// Its first cell, by which to look up its value.
    pub fn first(&self) -> Pos {
        self.positions[0]
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.positions.len()
    }

    /// How many sides of its cells face another region or a clipped edge. Holes count too.
    pub fn perimeter(&self) -> usize {
        self.perimeter
    }

    /// How many straight stretches the perimeter has. One that goes right around a wrapped grid
    /// counts once.
    pub fn sides(&self) -> usize {
        self.sides
    }

    /// `inside` is a mask of the grid's size. It must be clear, and is left so.
    fn measure(positions: Vec<Pos>, inside: &mut BitGrid, edges: Edges) -> Self {
        inside.extend(positions.iter().copied());
        let size = inside.size();
        let member = |pos, step| size.step(pos, step, edges).filter(|&next| inside[next]);
        let is_fenced = |pos, facing| inside[pos] && member(pos, facing).is_none();
        let (mut perimeter, mut sides) = (0, 0);
        for &pos in &positions {
            for facing in Direction::CARDINAL.into_iter().filter(|&facing| is_fenced(pos, facing)) {
                // Each side is counted at its first cell. A closed one has none, so at the seam.
                let back = facing.turned_left();
                let is_first = !member(pos, back).is_some_and(|before| is_fenced(before, facing));
                let is_at_seam = size.step(pos, back, Edges::CLIPPED).is_none();
                let is_closed = || size.ray(pos, back, edges).all(|it| is_fenced(it, facing));
                perimeter += 1;
                sides += usize::from(is_first || is_at_seam && is_closed());
            }
        }
        positions.iter().for_each(|&pos| inside.set(pos, false));
        Self { positions, perimeter, sides }
    }
}

/// Divides a grid into connected regions of equal cells, in the row-major order of their first ones.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let farm: Grid<char> = "aab\n\
///                         abb\n\
///                         ccc".parse()?;
/// let plots = equal_regions(&farm, Neighborhood::FOUR, Edges::CLIPPED);
/// let measures = plots.map(|it| (farm[it.first()], it.area(), it.perimeter(), it.sides()));
/// assert!(measures.eq([('a', 3, 8, 6), ('b', 3, 8, 6), ('c', 3, 8, 4)]));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "perimeter", alias = "segment")]
pub fn equal_regions<G: GridLike<Cell: PartialEq>>(
    grid: &G,
    neighborhood: Neighborhood,
    edges: Edges,
) -> impl Iterator<Item = Region> {
    let mut inside = BitGrid::new(grid.size());
    let mut fill = FloodFill::new(&!&inside, neighborhood, edges);
    grid.positions().filter_map(move |seed| {
        let positions = fill.take_region(seed, |pos| grid[pos] == grid[seed])?;
        Some(Region::measure(positions, &mut inside, edges))
    })
}
