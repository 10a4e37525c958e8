//! Answers are made here by a student's program, which can be told to make each mistake.

use torula::grid::{BitGrid, Pos, Size, Symmetry};
use torula::io::Document;
use torula::life::{Boundary, Rule, Soup, World};
use torula_view::classroom::{Check, Mistake, check};

use crate::{GLIDER_ON_PLANE, document};

const LAB_START: &str = "....../XXX.../...XXX/X.X.X./XX..XX/..XX..";

fn student(past: &BitGrid, edges: Boundary, mistake: Option<&Mistake>) -> BitGrid {
    let (rows, cols) = (past.size().rows as isize, past.size().cols as isize);
    let mut next = past.clone();
    for pos in past.size().positions() {
        let (row, col) = (pos.row as isize, pos.col as isize);
        let seen = if mistake == Some(&Mistake::InPlace) { &next } else { past };
        let mut count = 0;
        for (mut r, mut c) in
            (row - 1..=row + 1).flat_map(|r| (col - 1..=col + 1).map(move |c| (r, c)))
        {
            let counts = (r, c) != (row, col) || mistake == Some(&Mistake::CountsItself);
            if edges == Boundary::Wrap {
                (r, c) = (r.rem_euclid(rows), c.rem_euclid(cols));
            }
            count += u8::from(counts && seen.get(Pos::new(r as usize, c as usize)) == Some(true));
        }
        let on_border = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
        if on_border && mistake == Some(&Mistake::ClearedBorder) {
            next.set(pos, false);
        } else if !on_border || edges != Boundary::Frozen {
            next.set(pos, count == 3 || count == 2 && past[pos]);
        }
    }
    next
}

fn checked(before: &World, after: &Document, generations: u32) -> Check {
    check(before, after, &generations.into(), World::start).unwrap()
}

#[test]
fn each_classic_mistake_is_named_under_each_kind_of_edge() {
    let all_edges = [Boundary::Wrap, Boundary::Dead, Boundary::Frozen];
    for (seed, edges) in (0..).zip(all_edges) {
        let start = Soup::new(seed).with_density(0.4).unwrap().to_bits(Size::new(9, 14)).unwrap();
        let before =
            World::builder(start.clone()).width(14).height(9).boundary(edges).build().unwrap();
        let run = |generations: u32, edges, mistake: Option<&Mistake>| {
            (0..generations).fold(start.clone(), |past, _| student(&past, edges, mistake))
        };
        let found = |after: BitGrid| checked(&before, &World::torus(after).unwrap().into(), 2);

        assert!(found(run(2, edges, None)).is_right());
        for bug in [Mistake::ClearedBorder, Mistake::InPlace, Mistake::CountsItself] {
            assert_eq!(found(run(2, edges, Some(&bug))).mistakes(), [bug]);
        }
        for other in all_edges.into_iter().filter(|&other| other != edges) {
            assert_eq!(found(run(2, other, None)).mistakes(), [Mistake::Edges(other)]);
            let both = [Mistake::InPlace, Mistake::Edges(other)];
            assert_eq!(found(run(2, other, Some(&both[0]))).mistakes(), both);
        }
        for count in [1, 3] {
            assert_eq!(
                found(run(count, edges, None)).mistakes(),
                [Mistake::Generations(count.into())]
            );
        }
        let swapped = found(run(2, edges, None).transformed(Symmetry::Transpose));
        assert_eq!(swapped.mistakes(), [Mistake::Transposed]);
        assert!(swapped.to_string().contains("14 rows of 9 columns, not 9 rows of 14 columns"));
    }
}

#[test]
fn the_first_wrong_cell_is_named_with_its_neighbors() {
    let before = document(LAB_START).world;
    let dead = document(".X..../.XXXX./X...XX/X.X.../X...XX/.XXXX.");
    let report = checked(&before, &dead, 1).to_string();
    let cell = "row 0, column 1, counting from 0. It was dead with 4 live neighbors, so it should be dead.";
    assert!(report.contains(cell) && report.contains(".X....  ...X..\n"), "{report}");

    let frozen = before.into_builder().boundary(Boundary::Frozen).build().unwrap();
    let report = checked(&frozen, &dead, 1).to_string();
    assert!(
        report.contains("3 live neighbors, but on a frozen border it should be dead"),
        "{report}"
    );
}

#[test]
fn a_stray_cell_is_no_classic_mistake() {
    let stray = document("...X../XXXXXX/....X./..X..X/X...X./XXXXXX");
    let found = checked(&document(LAB_START).world, &stray, 1);
    assert!(!found.is_right() && found.mistakes().is_empty());
    assert!(found.to_string().contains("Wrong in 1 cell "), "{found}");
}

#[test]
fn an_empty_board_of_the_wrong_size_is_wrong() {
    let before = document(".../.X./...").world;
    assert!(checked(&before, &document(".../.../..."), 1).is_right());
    assert!(!checked(&before, &document(".../..."), 1).is_right());
}

#[test]
fn on_the_plane_a_place_counts_only_if_the_file_has_one() {
    let glider = document(GLIDER_ON_PLANE);
    assert!(checked(&glider.world, &glider, 4).is_right());
    assert_eq!(checked(&glider.world, &glider, 5).mistakes(), [Mistake::Generations(4u32.into())]);

    let moved = document("#Life 1.06/2 1/3 2/1 3/2 3/3 3");
    assert!(checked(&glider.world, &moved, 4).is_right());
    assert!(checked(&glider.world, &moved, 8).to_string().contains("row 1, column 2"));
    let far = checked(&glider.world, &moved, 4_000_000);
    assert!(far.to_string().starts_with("Wrong: the cells differ"), "{far}");
}

#[test]
fn only_the_neighbors_that_the_rule_sees_are_counted() {
    let (ring, full) = (document("XXX/X.X/XXX").world, document("XXX/XXX/XXX"));
    for (rule, neighbors) in [("B/S012345678", 8), ("B/S0123456H", 6), ("B/S01234V", 4)] {
        let rule: Rule = rule.parse().unwrap();
        let before = ring.clone().into_builder().rule(rule).build().unwrap();
        let report = checked(&before, &full, 1).to_string();
        assert!(report.contains(&format!("dead with {neighbors} live neighbors")), "{report}");
    }
}

#[test]
fn neighbors_across_the_twisted_edge_of_a_klein_bottle_are_counted() {
    // On the bottle, the bottom right cells lie above the top left corner. On a torus, one does.
    let cells = document("....../....../....../....XX").world;
    let answer = document("X...../....../....../......");
    for (grid, neighbors) in [("K6*,4", "2 live neighbors"), ("T6,4", "1 live neighbor,")] {
        let before = cells.clone().into_builder().topology(grid.parse().unwrap()).build().unwrap();
        let report = checked(&before, &answer, 1).to_string();
        let cell = format!("row 0, column 0, counting from 0. It was dead with {neighbors}");
        assert!(report.contains(&cell), "{report}");
    }
}
