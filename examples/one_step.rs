//! Reads a board, steps its inner cells once, and prints it before and after.
//!
//! The border is frozen. There are boards to try in `examples/boards/`.
//!
//! ```text
//! cargo run --example one_step [FILE]
//! ```

use std::env;

use torula::io::{load_grid, to_printed};
use torula::life::lab::eval_board;

const TOAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/boards/toad.txt");

fn main() -> anyhow::Result<()> {
    let past = load_grid(env::args_os().nth(1).unwrap_or(TOAD.into()))?;
    // Only inner cells are written, so the border must be there already.
    let mut next = past.clone();
    eval_board(&past, &mut next);

    print!("Before:\n{}", to_printed(&past));
    print!("After:\n{}", to_printed(&next));
    Ok(())
}
