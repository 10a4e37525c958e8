//! Numbers that must be the same on every target. `run.mjs` prints them as `main` does.

use torula::analysis::identify;
use torula::io;
use torula::life::{Simd, checksum};
use torula::prelude::*;
use torula::spatial::walking_distances;

fn soup(rows: usize, cols: usize) -> BitGrid {
    Soup::new(1).to_bits(Size::new(rows, cols)).unwrap()
}

/// Boards that take each route, in a compiled rule and an interpreted one, at every SIMD level.
#[unsafe(no_mangle)]
extern "C" fn boards() -> u64 {
    let mut total = 0_u64;
    for (rule, cells) in [("B3/S23", soup(1500, 2000)), ("B36/S23", soup(70, 100))] {
        let builder = World::torus(cells).unwrap().into_builder();
        let world = builder.rule(rule.parse::<Rule>().unwrap()).build().unwrap();
        let run = |simd| {
            let mut board = Board::with_simd(world.clone(), simd).unwrap();
            board.step();
            board.run(299);
            checksum(board.cells())
        };
        let best = run(Simd::best());
        assert!(Simd::available().all(|simd| run(simd) == best));
        total = total.wrapping_add(best);
    }
    total
}

/// Only the tiles are quick at the start of this, and only HashLife can finish it.
#[unsafe(no_mangle)]
extern "C" fn plane() -> u64 {
    let mut engine = World::new(soup(400, 400)).start().unwrap();
    engine.step_by(1 << 40).unwrap();
    let text = io::to_rle(&engine.to_world().unwrap());
    let world = io::read(text.unwrap().as_bytes()).unwrap().world;
    world.pattern().population().try_into().unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn analysis() -> u64 {
    let acorn = World::new(Starter::named("acorn").unwrap().pattern());
    identify(&acorn).unwrap().from_generation()
}

#[unsafe(no_mangle)]
extern "C" fn walks() -> u64 {
    let (open, middle) = (!&soup(200, 300), Rect::from_ranges(100..103, 100..103).positions());
    let distances = walking_distances(&open, middle, Neighborhood::FOUR, Edges::WRAPPED);
    distances.iter().flatten().map(|&steps| steps as u64).sum()
}

#[unsafe(no_mangle)]
extern "C" fn has_simd128() -> bool {
    Simd::best() == Simd::Simd128
}

fn main() {
    println!("{} {} {} {}", boards(), plane(), analysis(), walks());
}
