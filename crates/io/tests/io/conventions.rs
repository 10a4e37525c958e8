//! A random board, drawn by any convention, reads back the same or is refused.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use torula_io::Warning;

use crate::support::*;

const MARKS: [[&str; 2]; 14] = [
    [".", "*"],
    [".", "X"],
    [".", "O"],
    [".", "#"],
    ["-", "X"],
    ["-", "#"],
    ["_", "@"],
    ["0", "1"],
    ["0", "#"],
    ["□", "■"],
    ["o", "*"],
    [" ", "#"],
    [" ", "X"],
    [" ", "*"],
];
const WORDS: [[&str; 2]; 5] = [
    ["FALSE", "TRUE"],
    ["False", "True"],
    ["0.0", "1.0"],
    ["0.000000000000000000e+00", "1.000000000000000000e+00"],
    ["0", "1"],
];
const SIZES: [&str; 7] =
    ["", "", "R C\n", "R\nC\n", "CxR\n", "rows = R\ncols = C\n", "Size: R by C\n"];
const TITLES: [&str; 4] = ["", "", "Generation 7:\n", "# my board\n"];
const WRAPPERS: [[&str; 2]; 4] =
    [["", ""], ["", "\n"], ["```\n", "\n```"], ["[code]\n", "[/code]"]];

type Board = Vec<Vec<bool>>;

fn boards() -> impl Strategy<Value = Board> {
    let cols = prop_oneof![4 => 1..12_usize, 1 => 63..67_usize];
    (1..12_usize, cols, select(&[0.0, 0.1, 0.5, 0.9, 1.0][..]))
        .prop_flat_map(|(rows, cols, density)| vec(vec(prop::bool::weighted(density), cols), rows))
}

#[derive(Clone, Debug)]
struct Style {
    symbols: [String; 2],
    between_cells: &'static str,
    between_rows: &'static str,
    around: [&'static str; 2],
}

fn styles() -> impl Strategy<Value = Style> {
    let lines = |symbols: [&str; 2], between_cells| Style {
        symbols: symbols.map(str::to_owned),
        between_cells,
        between_rows: "\n",
        around: ["", ""],
    };
    let quoted = select(&MARKS[..]).prop_map(|marks| marks.map(|mark| format!("'{mark}'")));
    let values = prop_oneof![quoted, select(&WORDS[..]).prop_map(|words| words.map(str::to_owned))];
    let lists = (
        values,
        select(&[", ", ","][..]),
        select(&["],\n [", "],["][..]),
        select(&["[[", "grid = [["][..]),
    );
    prop_oneof![
        3 => (select(&MARKS[..]), select(&["", "", " ", ",", "\t"][..])).prop_map(move |(marks, gap)| lines(marks, gap)),
        1 => (select(&WORDS[..]), select(&[" ", ",", ";"][..])).prop_map(move |(words, gap)| lines(words, gap)),
        1 => lists.prop_map(|(symbols, between_cells, between_rows, start)| {
            Style { symbols, between_cells, between_rows, around: [start, "]]"] }
        }),
    ]
}

fn drawn(
    board: &Board,
    symbols: &[impl AsRef<str>; 2],
    between_cells: &str,
    between_rows: &str,
) -> String {
    let row = |row: &Vec<bool>| {
        Vec::from_iter(row.iter().map(|&it| symbols[usize::from(it)].as_ref())).join(between_cells)
    };
    Vec::from_iter(board.iter().map(row)).join(between_rows)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_board_is_never_misread(
        board in boards(),
        style in styles(),
        size in select(&SIZES[..]),
        title in select(&TITLES[..]),
        [opening, closing] in select(&WRAPPERS[..]),
    ) {
        let (rows, cols) = (board.len(), board[0].len());
        let size = size.replace('R', &rows.to_string()).replace('C', &cols.to_string());
        let cells = drawn(&board, &style.symbols, style.between_cells, style.between_rows);
        let text = [opening, title, &size, style.around[0], &cells, style.around[1], closing].concat();
        let dead = style.symbols[0].trim_matches('\'');
        let has_both = board.concat().contains(&true) && board.concat().contains(&false);
        // Only dead `o`s are the same text as only live ones, and only blanks are no drawing.
        prop_assume!(!["o", " "].contains(&dead) || board.concat().contains(&true));
        // On two lines, the size of one cell is two live cells itself.
        prop_assume!(size != "1\n1\n");

        match torula_io::read(text.as_bytes()) {
            Ok(document) => {
                let is_in_doubt = document.warnings.iter().any(|it| {
                    dead == " " && matches!(it, Warning::BlankMargins | Warning::BlanksBetweenCells)
                });
                let is_same = picture(&document) == drawn(&board, &[".", "X"], "", "/");
                // A full board may have a blank or a separator after each cell.
                let is_full = dead == " " && size.is_empty() && !picture(&document).contains('.');
                prop_assert!(is_same || is_in_doubt || is_full, "{text:?} gave {}", picture(&document));
            }
            Err(error) => {
                let is_plain = has_both && cols > 2 && !["o", " "].contains(&dead);
                prop_assert!(!is_plain, "{text:?} gave {error}");
            }
        }
    }
}
