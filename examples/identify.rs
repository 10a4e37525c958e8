//! Says what a pattern file is and becomes. With no file, it follows the R-pentomino.
//!
//! ```text
//! cargo run --release --example identify [FILE]
//! ```

use std::env;

use torula::{analysis, io};

const R_PENTOMINO: &str = "b2o$2o$bo!";

fn main() -> anyhow::Result<()> {
    let document = match env::args_os().nth(1) {
        Some(path) => io::load(path)?,
        None => io::read(R_PENTOMINO.as_bytes())?,
    };
    let identity = analysis::identify(&document.world)?;
    println!("{identity}");
    for source in identity.sources() {
        println!("{source}");
    }
    for (apgcode, count) in identity.objects().into_iter().flatten() {
        println!("{count:6} {}", apgcode.name().unwrap_or(apgcode.as_str()));
    }
    Ok(())
}
