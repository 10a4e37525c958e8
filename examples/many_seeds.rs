//! An experiment: how does the density of a soup fall with time? It averages over 1,000 seeds.
//!
//! The argument is a rule, which is Life if there is none:
//!
//! ```text
//! cargo run --release --example many_seeds -- HighLife
//! ```

use std::env;

use anyhow::Result;
use rayon::prelude::*;
use torula::prelude::*;

const SIZE: Size = Size::square(64);
const SEEDS: u64 = 1000;
const STARTS: [f64; 4] = [0.1, 0.3, 0.5, 0.7];
const GENERATIONS: [u64; 5] = [0, 1, 10, 100, 1000];

/// The share of the cells that are alive, at each of the generations.
fn densities(rule: &Rule, soup: Soup) -> Result<[f64; GENERATIONS.len()]> {
    let mut board = Board::from_grid(soup.to_bits(SIZE)?, rule.clone(), Edges::WRAPPED)?;
    let mut now = 0;
    Ok(GENERATIONS.map(|generation| {
        board.run(generation - now);
        now = generation;
        board.count_alive() as f64 / board.cells().area() as f64
    }))
}

fn main() -> Result<()> {
    let rule = env::args().nth(1).map_or(Ok(Rule::LIFE), |text| text.parse())?;
    println!("Mean density under {rule}, on a torus of {SIZE}\n");
    println!("generation{}", GENERATIONS.map(|generation| format!("{generation:8}")).concat());

    for start in STARTS {
        // A small board runs on one thread, so the seeds are what is shared out.
        let run = |seed| densities(&rule, Soup::new(seed).with_density(start)?);
        let runs =
            Grid::from_rows((0..SEEDS).into_par_iter().map(run).collect::<Result<Vec<_>>>()?)?;
        let means = runs.columns().map(|column| column.sum::<f64>() / SEEDS as f64);
        println!("from {start:<5}{}", String::from_iter(means.map(|mean| format!("{mean:8.4}"))));
    }
    Ok(())
}
