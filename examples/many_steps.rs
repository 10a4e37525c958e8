//! Keeps asking how many steps to take, and prints each generation of a board with a frozen border.
//!
//! An answer of 0 ends it, and so does the end of input. There are boards in `examples/boards/`.
//!
//! ```text
//! cargo run --example many_steps [FILE]
//! ```

use std::io::{self, Write};
use std::{env, mem};

use torula::grid::Grid;
use torula::io::{load_grid, to_printed};
use torula::life::lab::eval_board;

const GLIDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/boards/glider.txt");

fn main() -> anyhow::Result<()> {
    let mut board = load_grid(env::args_os().nth(1).unwrap_or(GLIDER.into()))?;
    let mut spare = board.clone();
    let mut generation = 0;
    show(generation, &board);

    while let steps @ 1.. = ask()? {
        for _ in 0..steps {
            eval_board(&board, &mut spare);
            mem::swap(&mut board, &mut spare);
            generation += 1;
            show(generation, &board);
        }
    }
    Ok(())
}

fn show(generation: u64, board: &Grid<bool>) {
    println!("Generation {generation}:\n{}", to_printed(board));
}

/// Asks until the answer is a number.
fn ask() -> io::Result<u64> {
    loop {
        print!("How many steps (0 to stop)? ");
        io::stdout().flush()?;
        let Some(answer) = io::stdin().lines().next().transpose()? else {
            println!();
            return Ok(0);
        };
        match answer.trim().parse() {
            Ok(steps) => return Ok(steps),
            Err(_) => println!("Please answer with a whole number, such as 3."),
        }
    }
}
