//! Reads a rule table from a `RuleBook`, and runs it on a torus of random states.
//!
//! Give it any other rule too, such as `345/2/4`, `bosco` or `WireWorld`, and a file to save to.
//!
//! ```text
//! cargo run --release --example rule_book [RULE [FILE.rle]]
//! ```

use std::env;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::io::{self, Document, Format};
use torula::life::{RuleBook, Topology, Viewport};
use torula::prelude::*;

const SIZE: Size = Size::new(120, 160);
const SHOWN: Size = Size::new(24, 78);

fn main() -> anyhow::Result<()> {
    let mut book = RuleBook::new().folder(".");
    book.add_table(include_str!("rules/Cyclic.rule"))?;
    let rule = book.rule(&env::args().nth(1).unwrap_or("Cyclic".to_owned()))?;

    // In the default rule, state 0 takes no part.
    let least = u32::from(env::args().len() == 1);
    let mut random = Pcg64::seed_from_u64(1);
    let state = |_| (least + random.next_u32() % (rule.states() as u32 - least)) as u8;
    let cells = Pattern::from_states(&Grid::from_fn(SIZE, state));

    let world = World::builder(cells).rule(rule.clone()).topology(Topology::torus(SIZE));
    let mut engine = world.build()?.start()?;
    engine.step_by(200)?;

    let corner = engine.view_states(&Viewport::new(Point::ORIGIN, SHOWN))?;
    let symbol = |state: u8| char::from(*b" #.o".get(usize::from(state)).unwrap_or(&b'-'));
    println!("{}", corner.display_with(|&state| symbol(state)));
    for state in (0..=u8::MAX).take(rule.states()) {
        rule.state_name(state).inspect(|name| println!("{} is {name}", symbol(state)));
    }
    if let Some(path) = env::args().nth(2) {
        io::save(path, &Document::new(engine.to_world()?), Format::Rle)?;
    }
    Ok(())
}
