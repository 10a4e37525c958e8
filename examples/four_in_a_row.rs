//! Do four ducks stand in a line? If so, where?
//!
//! Give it a file to read another pond: `cargo run --example four_in_a_row FILE`.

use std::env;

use torula::grid::{Edges, Grid, GridLike};
use torula::spatial::{four_in_a_row, lines};

const PONDS: [&str; 2] = [
    "\
.....d
....d.
...d..
..d...
......
......",
    "\
......
......
......
......
.ddd..
......",
];

fn main() -> anyhow::Result<()> {
    if let Some(path) = env::args_os().nth(1) {
        describe(&torula::io::load_field(path)?);
        return Ok(());
    }
    for picture in PONDS {
        let squares: Grid<char> = picture.parse()?;
        describe(&squares.map(|&square| (square != '.').then_some(square)));
    }
    Ok(())
}

fn describe(pond: &Grid<Option<char>>) {
    println!("{:2}", pond.display_with(|square| square.unwrap_or('.')));
    println!("Four in a row: {}", four_in_a_row(pond));

    let ducks = pond.mask(|&square| square == Some('d'));
    for line in lines(&ducks, 4, Edges::CLIPPED) {
        println!("{} ducks run {} from {}", line.length(), line.direction(), line.start());
    }
    println!();
}
