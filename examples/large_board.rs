//! Makes a large random torus, steps it, and saves it if a file is named.
//!
//! The engine keeps two buffers of one bit a cell, so a side of 65536 needs just over 1 GiB.
//!
//! ```text
//! cargo run --release --example large_board [SIDE] [FILE.pbm]
//! ```

use std::env;
use std::time::Instant;

use anyhow::Context;
use torula::io::{self, Document, Format};
use torula::life::{Soup, World};

const GENERATIONS: u64 = 256;

fn main() -> anyhow::Result<()> {
    let side: usize = match env::args().nth(1) {
        Some(side) => side.parse().context("the side must be a whole number, such as 16384")?,
        None => 8192,
    };
    let mut engine = World::random(Soup::new(1)).width(side).height(side).build()?.start()?;
    println!("{side} by {side} cells, of which {} are alive", engine.population()?);

    let start = Instant::now();
    engine.step_by(GENERATIONS)?;
    let seconds = start.elapsed().as_secs_f64();
    let rate = (side as f64).powi(2) * GENERATIONS as f64 / seconds;
    println!("{GENERATIONS} generations took {seconds:.3} s: {rate:.2e} cell updates a second");
    println!("{} cells are now alive", engine.population()?);

    if let Some(path) = env::args().nth(2) {
        // The world shares the engine's cells, so saving copies nothing.
        io::save(&path, &Document::new(engine.to_world()?), Format::Pbm)?;
        println!("saved in {path}");
    }
    Ok(())
}
