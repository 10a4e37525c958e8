//! Lightning strikes a forest on a cylindrical world, and the fire spreads from tree to tree.
//!
//! The argument is the share of the land that is wooded. Somewhere near 0.59, fires stop being
//! local and start to cross the world:
//!
//! ```text
//! cargo run --example forest_fire -- 0.5
//! ```

use std::env;

use anyhow::{Context, Result};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::grid::prelude::*;
use torula::spatial::{flood, regions};

const SIZE: Size = Size::new(16, 72);
const LIGHTNING: Pos = Pos::new(8, 4);
const SPREAD: Neighborhood = Neighborhood::FOUR;
/// East joins west, but nothing crosses the poles.
const EDGES: Edges = Edges::WRAPPED_COLS;

#[derive(Clone, Copy, PartialEq)]
enum Land {
    Bare,
    Tree,
    Fire,
    Ash,
}

fn burn(site: Site<Land>) -> Land {
    match site.cell() {
        Land::Tree if site.neighbors().any(|&land| land == Land::Fire) => Land::Fire,
        Land::Fire => Land::Ash,
        &unchanged => unchanged,
    }
}

fn show(fire: &Automaton<Land>) {
    let map = fire.grid().display_with(|land| match land {
        Land::Bare => ' ',
        Land::Tree => '^',
        Land::Fire => '#',
        Land::Ash => '.',
    });
    println!("Hour {}\n{map}\n", fire.generation());
}

fn main() -> Result<()> {
    let wooded = env::args().nth(1).map_or(Some(0.62), |share| share.parse().ok());
    let wooded: f64 = wooded
        .filter(|share| (0.0..=1.0).contains(share))
        .context("the wooded share must be a number from 0 to 1")?;

    let mut rng = Pcg64::seed_from_u64(7);
    let mut forest = Grid::from_fn(SIZE, |_| {
        let chance = f64::from(rng.next_u32()) / f64::from(u32::MAX);
        if chance < wooded { Land::Tree } else { Land::Bare }
    });
    forest[LIGHTNING] = Land::Fire;
    let fuel = forest.mask(|&land| land != Land::Bare);
    let at_risk = flood(&fuel, LIGHTNING, SPREAD, EDGES).count_ones();
    println!("The lightning puts {at_risk} of {} trees at risk.\n", fuel.count_ones());

    let mut fire = Automaton::new(forest, SPREAD, EDGES);
    while fire.grid().iter().any(|&land| land == Land::Fire) {
        if fire.generation().is_multiple_of(25) {
            show(&fire);
        }
        fire.step(burn);
    }
    show(&fire);

    let burned = fire.grid().mask(|&land| land == Land::Ash);
    let groves = regions(&(fuel - &burned), SPREAD, EDGES).count();
    println!("{} trees burned. Groves left standing: {groves}.", burned.count_ones());
    Ok(())
}
