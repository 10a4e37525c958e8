//! Follows a pattern on the unbounded plane for 2^100 generations.
//!
//! With no file, it is the ten cells that become a switch engine and lay blocks for ever.
//!
//! ```text
//! cargo run --release --example deep_time [FILE]
//! ```

use std::env;
use std::time::Instant;

use torula::life::{Control, Count, World};
use torula::{Starter, io};

fn main() -> anyhow::Result<()> {
    let world = match env::args().nth(1) {
        Some(path) => io::load(path)?.world,
        None => World::new(Starter::named("engine")?.pattern()),
    };
    let mut engine = world.start()?;
    let (start, mut done) = (Instant::now(), Count::ZERO);

    println!("{:>10} {:>31} {:>31} {:>8}", "generation", "population", "width", "seconds");
    for log in (0..=100).step_by(10) {
        let goal = Count::from(1u32) << log;
        let more = goal.checked_sub(&done).unwrap_or_default();
        done += engine.advance(&more, &Control::new())?;

        let (generation, population) = (format!("2^{log}"), engine.population()?);
        let width = engine.bounds()?.map_or(Count::ZERO, |bounds| bounds.cols);
        let seconds = start.elapsed().as_secs_f64();
        println!("{generation:>10} {population:>31} {width:>31} {seconds:>8.3}");
    }
    Ok(())
}
