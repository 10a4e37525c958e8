//! The worked answers of the two labs, from their own functions and from every engine.

use torula_grid::{Grid, Pos, Size};
use torula_life::lab::{count_neighbors, eval_board, eval_cell, next_grid};
use torula_life::{Boundary, EngineKind, EngineOptions, World};

const START: &str = "....../***.../...***/*.*.*./**..**/..**..";
const WRAP: &str = "...*../******/....*./..*.../*...*./******";
const DEAD: &str = ".*..../.****./*...**/*.*.../*...**/.****.";
const FROZEN: &str = "....../*****./....**/*.*.../*...**/..**..";

fn grid(picture: &str) -> Grid<bool> {
    let rows: Vec<_> = picture.split('/').map(str::as_bytes).collect();
    Grid::from_fn(Size::new(rows.len(), rows[0].len()), |pos| rows[pos.row][pos.col] == b'*')
}

#[test]
fn next_grid_gives_the_nine_by_nine_answer() {
    let before =
        "........./......*../........./..*....../.***...../..*..*.../.......*./......*../.........";
    let after =
        "........./........./........./.***...../.*.*...../.***...../......*../........./.........";
    assert_eq!(next_grid(&grid(before)), grid(after));
}

#[test]
fn next_grid_wraps() {
    assert_eq!(next_grid(&grid(START)), grid(WRAP));
}

#[test]
fn on_a_narrow_torus_a_cell_counts_once_for_each_direction() {
    assert_eq!(next_grid(&grid("*")), grid("."));
    assert_eq!(next_grid(&grid("*...")), grid("**.*"));
    assert_eq!(next_grid(&grid("*./..")), grid("../.."));
}

#[test]
fn eval_board_leaves_the_border_alone() {
    let (past, mut next) = (grid(START), grid(START));
    eval_board(&past, &mut next);
    assert_eq!(next, grid(FROZEN));
    assert_eq!(count_neighbors(&past, Pos::new(2, 1)), 5);
    assert!(eval_cell(&past, Pos::new(1, 3)));

    let mut blank = Grid::filled(past.size(), false);
    eval_board(&past, &mut blank);
    assert_eq!(blank, grid("....../.****./....*./..*.../....*./......"));
}

#[test]
fn the_three_kinds_of_edge_differ() {
    let answers = [(Boundary::Wrap, WRAP), (Boundary::Dead, DEAD), (Boundary::Frozen, FROZEN)];
    for kind in [EngineKind::Reference, EngineKind::Dense] {
        for (boundary, answer) in answers {
            let on_edges =
                |picture| World::torus(grid(picture)).unwrap().into_builder().boundary(boundary);
            let mut engine =
                EngineOptions::new().kind(kind).start(on_edges(START).build().unwrap()).unwrap();
            engine.step_by(1).unwrap();
            assert_eq!(
                engine.to_world().unwrap(),
                on_edges(answer).generation(1u32).build().unwrap()
            );
        }
    }
}
