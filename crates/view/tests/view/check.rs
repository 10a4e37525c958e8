//! Answers are made here by a student's program, which can be told to make each mistake.

use torula::grid::{BitGrid, Edges, Pos, Size, Symmetry};
use torula::io::{Document, ReadOptions};
use torula::life::{Boundary, Rule, Soup, Topology, World};
use torula_view::classroom::{Check, Mistake, check, check_series};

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
    assert!(report.contains(cell) && report.contains(".X....  ...X..  .!.!..\n"), "{report}");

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

/// A torus, but for the neighbors that are not `seen` from a row and a column.
fn counting(past: &BitGrid, rule: &Rule, seen: impl Fn([isize; 2], [isize; 2]) -> bool) -> BitGrid {
    let (births, survivals) = (rule.births().unwrap(), rule.survivals().unwrap());
    let (rows, cols) = (past.size().rows as isize, past.size().cols as isize);
    BitGrid::from_fn(past.size(), |pos| {
        let from = [pos.row as isize, pos.col as isize];
        let around =
            (0..9).filter(|&it| it != 4).map(|it| [from[0] + it / 3 - 1, from[1] + it % 3 - 1]);
        let is_alive = |&[r, c]: &[isize; 2]| {
            past[Pos::new(r.rem_euclid(rows) as usize, c.rem_euclid(cols) as usize)]
        };
        let count = around.filter(|&to| seen(from, to)).filter(is_alive).count();
        if past[pos] { &survivals } else { &births }.contains(&count)
    })
}

fn soup() -> BitGrid {
    Soup::new(7).with_density(0.4).unwrap().to_bits(Size::new(12, 15)).unwrap()
}

fn diagnosed(generations: u32, step: impl Fn(&BitGrid) -> BitGrid) -> Vec<Mistake> {
    let after = (0..generations).fold(soup(), |past, _| step(&past));
    checked(&World::torus(soup()).unwrap(), &World::torus(after).unwrap().into(), generations)
        .mistakes()
        .to_vec()
}

#[test]
fn neighbors_that_are_left_out_are_named() {
    type Seen = fn([isize; 2], [isize; 2]) -> bool;
    let cylinder = |edges| Mistake::OneAxis(Topology::board(soup().size(), edges));
    let cases: [(Seen, _); 4] = [
        (|_, [_, c]| (0..15).contains(&c), cylinder(Edges::WRAPPED_ROWS)),
        (|_, [r, _]| (0..12).contains(&r), cylinder(Edges::WRAPPED_COLS)),
        (|_, [r, c]| r < 12 && c < 15, Mistake::NegativeIndex),
        (
            |from, to| from[0] == to[0] || from[1] == to[1],
            Mistake::NoDiagonals("B3/S23V".parse().unwrap()),
        ),
    ];
    for (seen, mistake) in cases {
        for generations in [1, 2] {
            let found = diagnosed(generations, |past| counting(past, &Rule::LIFE, seen));
            assert_eq!(found, std::slice::from_ref(&mistake));
        }
    }
}

#[test]
fn a_wrong_rule_is_found_from_the_answer() {
    for (text, generations) in [("B/S23", 1), ("B34/S2345", 1), ("B23/S23", 2), ("B3/S234", 3)] {
        let rule: Rule = text.parse().unwrap();
        let found = diagnosed(generations, |past| counting(past, &rule, |_, _| true));
        assert_eq!(found, [Mistake::Rule(rule)]);
    }
    let rule: Rule = "B23/S3".parse().unwrap();
    let is_inside = |_, [r, c]: [isize; 2]| (0..12).contains(&r) && (0..15).contains(&c);
    let found = diagnosed(1, |past| counting(past, &rule, is_inside));
    assert_eq!(
        found[0].to_string(),
        "The rule is B23/S3: cells are born with 2 or 3, and cells survive with 3."
    );
    assert_eq!(found, [Mistake::Rule(rule), Mistake::Edges(Boundary::Dead)]);
}

fn graded(printout: &str, generations: u32) -> Check {
    let before = document("...../.XXX./...../.....").world;
    let text = printout.replace('/', "\n");
    let answer = ReadOptions::new().read_series(text.as_bytes(), before.topology().size()).unwrap();
    check_series(&before, &answer, &generations.into(), World::start).unwrap()
}

#[test]
fn every_board_of_a_series_must_be_right() {
    let (flat, upright, empty) =
        ("-----/-###-/-----/-----", "--#--/--#--/--#--/-----", "-----/-----/-----/-----");
    assert!(graded(&[flat, upright, flat].join("//"), 2).is_right());
    assert!(graded(&[upright, flat].join("//"), 2).is_right());

    let slip = graded(&[flat, empty, upright].join("//"), 2);
    assert_eq!(slip.headline(), "Wrong in 3 cells after 1 generation, and in 7 in all.");
    assert!(slip.to_string().contains("given  right  wrong\n-----  --#--  ..!..\n"), "{slip}");
    assert!(
        slip.colored().to_string().contains("--\x1B[97;41m-\x1B[0m--  --\x1B[30;42m#\x1B[0m--\n")
    );

    let long = graded(&[flat, upright, flat].join("//"), 1);
    assert_eq!(long.headline(), "Wrong: the answer has 3 boards, and the most is 2.");
    assert_eq!(long.mistakes(), [Mistake::Generations(2u32.into())]);
    assert_eq!(graded("--#--/--#--/-##--", 1).wrong_cells(), Some(1 + 5));
}

#[test]
fn of_a_large_board_the_part_around_the_first_wrong_cell_is_shown() {
    let mut cells = BitGrid::new(Size::square(100));
    let before = World::torus(cells.clone()).unwrap();
    cells.set(Pos::new(99, 50), true);
    let report = checked(&before, &World::torus(cells).unwrap().into(), 1).to_string();
    assert!(
        report.contains("starts at row 62, column 31.") && report.matches('!').count() == 1,
        "{report}"
    );
}
