//! Random boards of every shape, and soups on the plane.

use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{BitGrid, Pos, Size};
use torula_life::{Boundary, Point, Rule, Soup, Topology, World};

use super::{GLIDER, drawn};

/// Widths at and beside the borders of words, vectors, rings and strips.
pub(crate) fn widths() -> impl Strategy<Value = usize> {
    let borders =
        [64, 128, 256, 384, 512, 896, 1024, 1920, 2048, 3968, 4096, 4352, 8064, 8192, 8448];
    prop_oneof![
        1..70usize,
        70..4500usize,
        (select(borders.to_vec()), 0..3usize).prop_map(|(at, by)| at + by - 1)
    ]
}

pub(crate) fn topology(suffix: &str, cols: usize, rows: usize) -> Topology {
    suffix.replace('w', &cols.to_string()).replace('h', &rows.to_string()).parse().unwrap()
}

pub(crate) fn shapes() -> impl Strategy<Value = &'static str> {
    select(vec![
        "Tw,h", "Tw,h", "Pw,h", "Fw,h", "Fw,h", "Yw*,h", "Yw,h*", "Tw+3,h", "Tw,h-2", "Kw*,h",
        "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sh",
    ])
}

pub(crate) fn soup(seed: u64, rule: Rule, topology: Topology) -> World {
    let soup = Soup::new(seed).with_density(0.4).unwrap();
    World::random(soup).rule(rule).topology(topology).build().unwrap()
}

/// A few small things on an empty board, most of them at the corners of tiles and of the board.
pub(crate) fn scattered(size: Size, things: &[(&str, usize, usize)]) -> BitGrid {
    let mut cells = BitGrid::new(size);
    for &(thing, row, col) in things {
        for pos in drawn(thing).points().filter_map(|point| point.to_pos()) {
            cells.set(Pos::new((row + pos.row) % size.rows, (col + pos.col) % size.cols), true);
        }
    }
    cells
}

pub(crate) fn things() -> impl Strategy<Value = Vec<(&'static str, usize, usize)>> {
    let shapes = vec![
        GLIDER,
        "***/*../.*.",
        "***",
        "**/**",
        "**********",
        ".**/**./.*.",
        "*..*./....*/*...*/.****",
    ];
    let near = |step: usize| {
        (0..6usize, 0..20usize).prop_map(move |(n, by)| (n * step + by).saturating_sub(12))
    };
    prop::collection::vec((select(shapes), near(64), near(384)), 1..6)
}

/// Soups near the origin of the plane, under `side` cells across.
pub(crate) fn plane_soups(
    rules: impl Strategy<Value = Rule>,
    side: usize,
) -> impl Strategy<Value = World> {
    let rules = rules.prop_filter("B0 fills the plane", |rule| !rule.has_b0());
    (any::<u64>(), rules, 1..side, 1..side, -80..80, -80..80).prop_map(
        |(seed, rule, rows, cols, row, col)| {
            let soup = World::random(Soup::new(seed).with_density(0.4).unwrap()).rule(rule);
            let soup = soup.boundary(Boundary::Unbounded).height(rows).width(cols);
            soup.position(Point::new(row, col)).build().unwrap()
        },
    )
}
