//! Which moose have three empty squares on every side? And which would, on a torus?
//!
//! Give it a file to read another field: `cargo run --example free_to_roam FILE`.

use std::env;

use torula::grid::{Edges, Grid, GridLike, Pos, Size};
use torula::spatial::{clearance, free_to_roam};

fn labs_field() -> Grid<Option<char>> {
    let mut field = Grid::filled(Size::new(20, 16), None);
    for (row, col) in [(0, 15), (4, 13), (5, 4), (11, 3), (13, 8), (13, 11), (15, 3)] {
        field[Pos::new(row, col)] = Some('m');
    }
    field
}

fn main() -> anyhow::Result<()> {
    let field = match env::args_os().nth(1) {
        Some(path) => torula::io::load_field(path)?,
        None => labs_field(),
    };
    println!("{:2}\n", field.display_with(|square| square.unwrap_or('.')));

    println!("Free to roam:");
    for pos in free_to_roam(&field) {
        println!("  {pos}");
    }

    println!("With no fence, on a torus:");
    let moose = field.mask(|&square| square == Some('m'));
    let roomy = clearance(&field.mask(Option::is_some), 3, Edges::WRAPPED);
    for pos in (moose & roomy).ones() {
        println!("  {pos}");
    }
    Ok(())
}
