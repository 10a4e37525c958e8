//! The GPU against the reference. Run the ignored tests where there is an adapter, if only software.

#[path = "../../life/tests/common/mod.rs"]
mod common;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_gpu::{GpuBoard, GpuOptions};
use torula_grid::Size;
use torula_life::*;

/// Widths at and beside the borders of strips and of their halos.
fn widths() -> impl Strategy<Value = usize> {
    let borders = (1..5usize, 0..7usize).prop_map(|(strips, by)| 120 * strips + by - 1);
    prop_oneof![1..6usize, 6..700usize, borders]
}

fn edges() -> impl Strategy<Value = Boundary> {
    select(vec![Boundary::Wrap, Boundary::Dead, Boundary::Frozen])
}

fn soup(seed: u64, rule: Rule, edges: Boundary, size: Size) -> World {
    let soup = World::random(Soup::new(seed).with_density(0.4).unwrap());
    soup.rule(rule).boundary(edges).width(size.cols).height(size.rows).build().unwrap()
}

/// A board whose buffers hold no more than so many rows.
fn in_slabs(world: &World, rows: usize) -> GpuBoard {
    let row_bytes = world.topology().size().unwrap().cols.div_ceil(120) * 16;
    GpuOptions::new().max_buffer_bytes((rows * row_bytes) as u64).start(world.clone()).unwrap()
}

/// Runs both through the same steps, with an edit after each.
fn check(mut board: GpuBoard, mut reference: impl Engine, steps: &[u64]) {
    let size = board.topology().size().unwrap();
    for (&generations, turn) in steps.iter().zip(1..) {
        let edit = Point::new(turn * 7919 % size.rows, turn * 104_729 % size.cols);
        for engine in [&mut board as &mut dyn Engine, &mut reference] {
            engine.step_by(generations).unwrap();
            engine.set_cell(&edit, turn % 2 == 1).unwrap();
        }
        assert_same(&board, &reference);
    }
}

proptest! {
    // Each new rule costs a driver some compiling, so there are fewer of these cases.
    #![proptest_config(seeded(20))]

    #[test]
    #[ignore = "needs a GPU adapter"]
    fn any_rule(seed: u64, rule in rules(), edges in edges(), cols in 244..500usize, rows in 37..70usize, passes in 1..4u64) {
        let world = soup(seed, rule, edges, Size::new(rows, cols));
        check(GpuBoard::new(world.clone()).unwrap(), Reference::new(world).unwrap(), &[12 * passes]);
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    /// The second rule has no symmetry, and is born from nothing.
    #[test]
    #[ignore = "needs a GPU adapter"]
    fn any_shape(
        seed: u64,
        rule in select(vec!["B3/S23", "B3/S23", "B02/S1H"]),
        edges in edges(),
        cols in widths(),
        rows in prop_oneof![1..6usize, 6..130usize],
        slab_rows in select(vec![8, 9, 45, 1000, 1000]),
        deep in 4..40u64,
    ) {
        let world = soup(seed, rule.parse().unwrap(), edges, Size::new(rows, cols));
        check(in_slabs(&world, slab_rows), Reference::new(world).unwrap(), &[1, deep]);
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_large_board_has_taller_bands_and_is_copied_in_pieces() {
    let world = soup(3, Rule::LIFE, Boundary::Wrap, Size::new(600_001, 481));
    let (mut board, mut dense) = (GpuBoard::new(world.clone()).unwrap(), world.start().unwrap());
    board.step_by(8).unwrap();
    dense.step_by(8).unwrap();
    assert!(board.to_world().unwrap().to_bits() == dense.to_world().unwrap().to_bits());
    assert_eq!(board.population().unwrap(), dense.population().unwrap());
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_window_shows_the_same_at_any_zoom() {
    let world = soup(2, Rule::LIFE, Boundary::Wrap, Size::new(100, 300));
    let board = in_slabs(&world, 16);
    for (top, zoom) in [(-50, 0), (-3, 0), (37, 0), (95, 1), (-9, 5), (500, 0)] {
        let viewport = Viewport::new(Point::new(top, 110), Size::new(20, 40)).zoomed_out(zoom);
        assert_eq!(board.view(&viewport).unwrap(), world.pattern().view(&viewport).unwrap());
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_stopped_advance_says_how_far_it_got() {
    let world = soup(4, Rule::LIFE, Boundary::Wrap, Size::new(40, 40));
    let (mut board, mut dense) = (in_slabs(&world, 8), Board::new(world).unwrap());
    let asked = AtomicU32::new(0);
    let stop = || asked.fetch_add(1, Relaxed) == 5;
    let ran = board.advance(&(Count::from(1u32) << 100), &Control::new().stop_when(&stop)).unwrap();
    assert!(!ran.is_zero());
    dense.advance(&ran, &Control::new()).unwrap();
    assert_same(&board, &dense);
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let refusal = |options: GpuOptions, world: WorldBuilder| {
        options.start(world.build().unwrap()).unwrap_err().to_string()
    };
    let glider = || World::builder(drawn(GLIDER));
    assert_eq!(
        refusal(GpuOptions::new(), glider()),
        "the gpu engine cannot run the unbounded plane"
    );
    let klein = glider().topology("K8*,6".parse().unwrap());
    assert!(refusal(GpuOptions::new(), klein).contains("cannot run the grid :K8*,6"));
    assert!(refusal(GpuOptions::new().memory(900), glider().width(30)).contains("cap"));
    assert!(refusal(GpuOptions::new().adapter("abacus"), glider().width(30)).starts_with("no GPU"));
}
