//! Counts the objects that random soups leave, and prints the soup that made the rarest.
//!
//! ```text
//! cargo run --release --example soup_census [SOUPS]
//! ```

use std::env;

use anyhow::Context;
use torula::analysis::Census;
use torula::io::{self, Format};
use torula::life::Control;

const SEED: u64 = 1;

fn main() -> anyhow::Result<()> {
    let soups = match env::args().nth(1) {
        Some(soups) => soups.parse().context("give a whole number of soups, such as 10000")?,
        None => 1000,
    };
    let census = Census::new(SEED);
    let tally = census.run(soups, &Control::new())?;
    for (apgcode, sightings) in tally.objects() {
        println!("{:9} {}", sightings.count, apgcode.name().unwrap_or(apgcode.as_str()));
    }

    if let Some((rarest, sightings)) = tally.objects().last() {
        println!("\nThis soup leaves {rarest}:");
        io::write(std::io::stdout(), &census.soup(sightings.first_seed)?.into(), Format::Rle)?;
    }
    Ok(())
}
