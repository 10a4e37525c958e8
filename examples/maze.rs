//! Solves a maze, and shows what can be seen from its entrance.
//!
//! With the argument `wrap`, the left side joins the right, and there is a shorter way.

use std::env;

use anyhow::{Context, Result};
use torula::prelude::*;
use torula::spatial::{field_of_view, shortest_path, walking_distances};

const MAZE: &str = "
    #########################
    ..S.....#.......#........
    #.......#.#####.#.#####.#
    #..##...#.#...#...#...#.#
    #.........#.#.#####.#.#.#
    #########.#.#.......#.#.#
    #.........#.#########.#.#
    #.#########.........#..E#
    #...........#######.#####
    #########################
    ";

fn main() -> Result<()> {
    let wraps = env::args().any(|argument| argument == "wrap");
    let edges = if wraps { Edges::WRAPPED_COLS } else { Edges::CLIPPED };

    let mut maze: Grid<char> = MAZE.parse()?;
    let start = maze.position(|&cell| cell == 'S').context("the maze has no start")?;
    let end = maze.position(|&cell| cell == 'E').context("the maze has no end")?;
    let walls = maze.mask(|&cell| cell == '#');
    let floor = !&walls;

    let seen = field_of_view(&walls, start, Neighborhood::disc(12), edges);
    println!("{}\n", maze.zip_with(&seen, |&cell, &is_seen| if is_seen { cell } else { ' ' })?);

    let path =
        shortest_path(&floor, start, end, Neighborhood::FOUR, edges).context("no way out")?;
    for &[from, to] in path[1..].array_windows() {
        let step = maze.size().offset_between(from, to, edges);
        maze[from] =
            Direction::CARDINAL.iter().find(|it| it.offset() == step).map_or('?', |it| it.arrow());
    }
    println!("{maze}\n");

    let distances = walking_distances(&floor, [start], Neighborhood::FOUR, edges);
    let farthest = distances.iter().flatten().max().unwrap_or(&0);
    println!("The way out takes {} steps, and the farthest corner {farthest}.", path.len() - 1);
    Ok(())
}
