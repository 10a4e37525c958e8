//! The boards of the `one_step` and `many_steps` examples, stepped with a frozen border.

use std::mem;
use std::path::Path;

use torula::grid::Grid;
use torula::io::{load_grid, to_printed};
use torula::life::lab::eval_board;
use torula::life::{Topology, World};

/// A sample board after some steps, with `/` between its rows.
///
/// The engine that large boards use has to agree with the two buffers of the examples.
fn after(name: &str, steps: u64) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/boards");
    let mut board = load_grid(folder.join(name)).unwrap();
    let world = World::builder(&board).topology(Topology::frozen(board.size())).build().unwrap();

    let mut spare = board.clone();
    for _ in 0..steps {
        eval_board(&board, &mut spare);
        mem::swap(&mut board, &mut spare);
    }

    let mut engine = world.start().unwrap();
    engine.step_by(steps).unwrap();
    assert_eq!(Grid::from(&*engine.to_world().unwrap().to_bits().unwrap()), board);

    to_printed(&board).trim_end().replace('\n', "/")
}

#[test]
fn the_block_stays() {
    assert_eq!(after("block.txt", 1), "....../....../..XX../..XX../....../......");
}

#[test]
fn the_blinker_turns_and_turns_back() {
    assert_eq!(after("blinker.txt", 1), "...../..X../..X../..X../.....");
    assert_eq!(after("blinker.txt", 2), after("blinker.txt", 0));
}

#[test]
fn the_toad_opens_and_shuts() {
    assert_eq!(after("toad.txt", 1), "....../...X../.X..X./.X..X./..X.../......");
    assert_eq!(after("toad.txt", 2), after("toad.txt", 0));
}

#[test]
fn the_glider_ends_as_a_block_in_the_corner() {
    let dead_row = "........../";
    let block = ".......XX./.......XX./..........";
    assert_eq!(after("glider.txt", 40), dead_row.repeat(7) + block);
}

#[test]
fn the_diagonal_fades_from_both_ends() {
    let populations = [0, 1, 2, 3].map(|steps| after("fading.txt", steps).matches('X').count());
    assert_eq!(populations, [5, 3, 1, 0]);
}

#[test]
fn live_border_cells_stay_and_count_as_neighbors() {
    assert_eq!(after("border.txt", 1), "....../XXXXX./....XX/X.X.../X...XX/..XX..");
}
