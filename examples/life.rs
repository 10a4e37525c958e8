//! A short animation of a starter or a pattern file. With no terminal, it prints a few frames.
//!
//! ```text
//! cargo run --example life [STARTER | FILE]
//! ```

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{env, thread};

use torula::Starter;
use torula::grid::{BitGrid, Pos, Size};
use torula::life::{Window, World};

/// The most cells shown. At two rows a line, they fit a terminal of 80 by 24.
const SCREEN: Size = Size::new(44, 80);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";

fn main() -> anyhow::Result<()> {
    let world = match env::args().nth(1) {
        Some(path) if path.contains(['.', '/']) => torula::io::load(path)?.world,
        Some(name) => Starter::named(&name)?.world(),
        None => Starter::named("diehard")?.world(),
    };
    let viewport = viewport_on(&world);
    let mut engine = world.start()?;

    let animated = io::stdout().is_terminal();
    let (last, clear) = if animated { (130, CLEAR_SCREEN) } else { (2, "") };
    for _ in 0..=last {
        let (generation, population) = (engine.generation(), engine.population()?);
        let picture = draw(&engine.view(&viewport)?);
        println!("{clear}{picture}generation {generation}, population {population}");
        if animated {
            thread::sleep(Duration::from_millis(80));
        }
        engine.step_by(1)?;
    }
    Ok(())
}

/// The whole board if it fits on the screen, and otherwise a screenful from the middle.
fn viewport_on(world: &World) -> Window {
    let board = world.topology().size().unwrap_or(SCREEN);
    let size = Size::new(board.rows.min(SCREEN.rows), board.cols.min(SCREEN.cols));
    let frame = world.framed_pattern().frame().clone();
    let mut corner = frame.top_left;
    corner.row = corner.row + (frame.rows >> 1) - size.rows / 2;
    corner.col = corner.col + (frame.cols >> 1) - size.cols / 2;
    Window::new(corner, size)
}

/// Half blocks make the cells about square.
fn draw(cells: &BitGrid) -> String {
    let alive = |row, col| cells.get(Pos::new(row, col)) == Some(true);
    let symbol = |row, col| match (alive(row, col), alive(row + 1, col)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    let line = |row| (0..cells.size().cols).map(move |col| symbol(row, col)).chain(['\n']);
    (0..cells.size().rows).step_by(2).flat_map(line).collect()
}
