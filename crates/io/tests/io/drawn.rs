//! Boards as people type them.

use torula_io::{Ambiguity, Format, ReadErrorKind, ReadOptions, Warning};

use crate::support::*;

#[track_caller]
fn assert_read(cases: &[(&str, &str, &[Warning])]) {
    for &(text, board, warnings) in cases {
        let document = torula_io::read(text.as_bytes()).unwrap_or_else(|e| panic!("{text:?}: {e}"));
        assert_eq!((&*picture(&document), &*document.warnings), (board, warnings), "{text:?}");
        assert!(document.world.topology().size().is_some(), "{text:?}");
    }
}

#[test]
fn any_two_symbols_are_read_if_one_is_plainly_alive() {
    assert_read(&[
        ("...\n###\n...", ".../XXX/...", &[]),
        ("# a blinker\n.....\n.###.", "...../.XXX.", &[]),
        ("#.#\n###", "X.X/XXX", &[]),
        ("-----\n-XXX-", "...../.XXX.", &[]),
        ("_ @\n@ _", ".X/X.", &[]),
        (".$.\n$$.", ".X./XX.", &[]),
        ("■□■\n□□■", "X.X/..X", &[]),
        ("+---+\n|.O.|\n|O..|\n+---+", ".X./X..", &[]),
        ("0|1|0\n1|1|0", ".X./XX.", &[Warning::MissingSize]),
        ("-1 1 -1\n1 1 -1", ".X./XX.", &[]),
        ("FALSE,TRUE\nTRUE,TRUE", ".X/XX", &[Warning::MissingSize]),
        ("0.00e+00 1.00e+00\n1.00e+00 0.00e+00", ".X/X.", &[Warning::MissingSize]),
        ("Step 3\n=======\n.X.\nX..\nPopulation: 2", ".X./X..", &[]),
    ]);
}

#[test]
fn blanks_are_dead_where_nothing_else_is() {
    assert_read(&[
        (" #\n  #\n###", ".X./..X/XXX", &[Warning::BlankMargins]),
        ("XX  XX\nXX  XX", "XX..XX/XX..XX", &[Warning::BlankMargins]),
        ("   \nXXX\n   ", ".../XXX/...", &[]),
        ("3 4\n\n XX\n\n", "..../.XX./....", &[Warning::BlankMargins]),
        ("2 3\nX   X\n  X", "X.X/.X.", &[Warning::BlankMargins]),
        ("X,,\n,,\n,,X", "X../.../..X", &[]),
        ("*\t\t*\n\t*\t*", "X.X/.XX", &[]),
        ("|X| |\n| |X|", "X./.X", &[]),
        ("* *\n* *", "XX/XX", &[]),
        ("# #\n# #", "XX/XX", &[Warning::BlanksBetweenCells]),
    ]);
}

#[test]
fn a_size_is_checked_however_it_is_written() {
    for size in [
        "2 3",
        "2\n3",
        "2x3",
        "3 X 2",
        "2 by 3",
        "rows = 2\ncols = 3",
        "width: 3, height: 2",
        "2 rows, 3 columns",
    ] {
        assert_read(&[(&format!("{size}\n.O.\nOO."), ".X./XX.", &[])]);
        assert!(
            refusal(format!("{size}\n.O.\nOO.\n...")).contains("the header promises"),
            "{size}"
        );
    }
    assert_read(&[
        ("2\n.#\n#.", ".X/X.", &[]),
        ("1\n10\n0100000000", ".X........", &[]),
        ("2 2\n50\n.X\nX.", ".X/X.", &[Warning::UnusedSize(2)]),
        ("A glider on a 12x12 torus\n.X\nX.", ".X/X.", &[Warning::UnusedSize(1)]),
        ("Board 3\n.X\nX.", ".X/X.", &[]),
    ]);
}

#[test]
fn lists_are_read_as_languages_write_them() {
    for text in [
        "[[0,1,0],[1,1,0]]",
        "{\n  \"rows\": 2,\n  \"cells\": [\n    [false, true, false],\n    [true, true, false]\n  ]\n}",
        "# my board\ngrid = [['.', '*', '.'],  # top\n        ['*', '*', '.']]\nprint(grid)",
        "b = np.array([[0., 1.,\n 0.], [1., 1., 0.]], dtype=\"float\")",
        "[[0 1 0]\n [1 1 0]]",
        "int b[2][3] = {{0, 1, 0}, {1, 1, 0}};",
        "[' ', 'X', ' ']\n['X', 'X', ' ']",
        "board = [\".#.\",\n \"##.\"]",
        "((None, 1, None), (1, 1, None))",
    ] {
        assert_read(&[(text, ".X./XX.", &[])]);
    }
    assert_refused(&[
        ("[[0,1],[1,1,0]]", "line 1, column 14: this row has 3 cells"),
        ("[[0,1],[1,1]", "the list is not closed"),
        ("[[0 0 ... 0 1]]", "line 1, column 7: '...' stands for cells"),
        ("[[0]*5]", "line 1, column 5: expected a row in brackets"),
        ("[[0,1]] * 3", "line 1, column 9: lists must be written out"),
        ("[[0,1]]\n[[1,0]]", "line 2, column 6: the board ended on line 1"),
        ("[X][.]", "line 1, column 4: a second list begins"),
    ]);
}

#[test]
fn what_is_ambiguous_is_refused_by_its_cause() {
    for (text, doubt) in [
        ("ooo\no*o", Ambiguity::Alive(vec!['o', '*'])),
        ("DDD\nDDD", Ambiguity::Alive(vec!['D'])),
        ("ooo\n###", Ambiguity::Alive(vec!['o', '#'])),
        ("X   X\n  X", Ambiguity::Blanks),
        ("1 0\n2 1\n0 2", Ambiguity::Coordinates),
        ("8 8\n2,1\n3,2", Ambiguity::Coordinates),
        ("[(1, 0), (2, 1)]", Ambiguity::Coordinates),
        ("3 1\n0 1 0", Ambiguity::SwappedSize(torula_grid::Size::new(1, 3))),
    ] {
        let error = torula_io::read(text.as_bytes()).unwrap_err();
        assert!(
            matches!(error.kind(), ReadErrorKind::Ambiguous(it) if *it == doubt),
            "{text:?}: {error}"
        );
    }
    assert!(refusal(",0,1,2\n0,0,1,0\n1,0,0,1").contains("this header numbers the columns"));
}

#[test]
fn the_live_symbols_can_be_named() {
    let told = |alive: &str, text: &str| ReadOptions::new().alive(alive).read(text.as_bytes());
    for (alive, text) in [
        ("o", "*o*\noo*"),
        ("ab", "~a~\nba~"),
        ("0", "1 0 1\n0 0 1"),
        (" ", "2 3\n# #\n  #"),
        ("FALSE", "[[True,False,True],[False,False,True]]"),
    ] {
        assert_eq!(picture(&told(alive, text).unwrap()), ".X./XX.", "{text:?}");
    }
    assert_eq!(told("o", "3o!").unwrap().format, Format::Rle);
    assert!(told("o", ".*.\n**.").is_err());
    assert!(told(&"o".repeat(65), "o.").unwrap_err().to_string().contains("64 bytes"));
}

#[test]
fn nothing_like_a_row_or_a_header_is_passed_over_in_silence() {
    assert_read(&[
        (".X.\n###\n.X.\n...", ".X./.X./...", &[Warning::SkippedRow(2), Warning::SeveralBoards]),
        ("-#-- top row\n--#-", "..X.", &[Warning::SkippedRow(1)]),
        (".X\nX.\n\nX.\n.X", ".X/X./X./.X", &[Warning::SeveralBoards]),
        (".X  X.\nX.  .X", ".XX./X..X", &[Warning::SeveralBoards]),
        (".X\n\nX.\n\n..", ".X/X./..", &[]),
        ("Rule B36/S23\n.X", ".X", &[Warning::UnusedRule(1)]),
        ("Rule B3/S23\n.X", ".X", &[]),
    ]);
    assert_eq!(read("HighLife (B36/S23)\n3o!").warnings, [Warning::UnusedRule(1)]);
    assert_eq!(read("!\n.O.\n###").warnings, [Warning::SkippedRow(3)]);
}

#[test]
fn wrappers_are_passed_over_around_any_format() {
    for text in [
        "x = 3, y = 1, rule = B36/S23\n3o!",
        "!\n.O\nO.",
        "#Life 1.06\n0 1",
        "P1\n2 1\n0 1",
        "xp2_7",
        "2 3\n.#.\n##.",
    ] {
        for (before, after) in [
            ("[code]", "[/code]"),
            ("Look: [CODE]\n", "\n[/CODE]"),
            ("```text\n", "\n```\n"),
            ("~~~\n", "\n~~~"),
            ("Code: Select all ", ""),
        ] {
            assert_eq!(read(format!("{before}{text}{after}")), read(text), "{before}{text}");
        }
    }
    assert_eq!(read("Try x = 3, y = 1, rule = B36/S23\n3o!").world.rule().to_string(), "B36/S23");
    assert_eq!(read("#C [code]a[/code]\no!").comments, ["[code]a[/code]"]);
}

#[test]
fn a_symbol_may_first_come_past_the_lookahead() {
    let document =
        read(format!("{}{}", format!("{}\n", "-".repeat(999)).repeat(2000), "#".repeat(999)));
    assert_eq!(document.world.pattern().population(), 999);
}

#[test]
fn decoration_in_a_board_s_own_symbols_is_no_row() {
    assert_read(&[
        ("Blinker\n---\n- X -\n- X -", ".X./.X.", &[Warning::SkippedRow(2)]),
        (" _ _ _\n|_|X|_|\n|X|_|_|", ".X./X..", &[Warning::SkippedRow(1)]),
        ("Board\n-----\n-XXX-", "...../.XXX.", &[Warning::UnderlineAsRow(2)]),
        ("Blinker\n-----\n-XXX-", "...../.XXX.", &[]),
        ("┌───┐\n│.X.│\n│X..│\n└───┘", ".X./X..", &[]),
        ("┌───┐\n│ XX│\n│X  │\n└───┘", ".XX/X..", &[]),
        ("..██..\n....██\n██████", "..XX../....XX/XXXXXX", &[Warning::DoubledCells]),
        ("XX....\nXX..XX\n....XX", "XX..../XX..XX/....XX", &[]),
    ]);
}

#[test]
fn code_around_a_list_is_not_taken_for_runs() {
    for name in ["board", "b", "x", "old"] {
        for list in ["[[0,1,0],[1,1,0]]", "np.array([[0,1,0],\n[1,1,0]])"] {
            assert_read(&[(&format!("{name} = {list}"), ".X./XX.", &[])]);
        }
    }
}

#[test]
fn rows_with_escape_codes_are_refused() {
    for text in ["...\n.\x1b[31mX\x1b[0m.\n...", "\x1b[2J\x1b[H.X.\nXX."] {
        let error = ReadOptions::new().read_series(text.as_bytes(), None).unwrap_err();
        assert!(error.to_string().contains("escape codes"), "{text:?}: {error}");
    }
}
