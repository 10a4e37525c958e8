//! Steps a grid whose edges wrap around, and prints it before and after.
//!
//! ```text
//! cargo run --example next_grid [FILE]
//! ```

use std::env;

use torula::io::{load_grid, to_spaced};
use torula::life::lab::next_grid;

const GLIDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/starters/glider.txt");

fn main() -> anyhow::Result<()> {
    let grid = load_grid(env::args_os().nth(1).unwrap_or(GLIDER.into()))?;
    print!("Before:\n{}", to_spaced(&grid));
    print!("After:\n{}", to_spaced(&next_grid(&grid)));
    Ok(())
}
