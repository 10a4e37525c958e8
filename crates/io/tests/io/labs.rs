use torula_io::{Format, ReadOptions, Warning};

use crate::support::*;

const TORUS: &str = "B3/S23:T4,3";

#[test]
fn spaced_boards_come_as_typed_and_as_saved() {
    assert_sample(
        Format::Spaced,
        TORUS,
        &[
            "* . * *\n* * * .\n. * . .\n",
            "\n *  . * * \n\n*\t*\t*\t.\n. * . .\n\n",
            "My board,,,\n,,,\n*,.,*,*\n*,*,*,.\n.,*,.,.\n",
            "sep=;\n;\"*\";\".\";\"*\";\"*\";\n;*;*;*;.;\n;.;*;.;.;\n",
            "# by the teacher\nFirst board\n* . * *\n* * * .\n# the last row\n. * . .",
        ],
    );
}

#[test]
fn numeric_boards_come_as_typed_and_as_saved() {
    assert_sample(
        Format::Numeric,
        TORUS,
        &[
            "3 4\n1 0 1 1\n1 1 1 0\n0 1 0 0\n",
            "3 4\n1011\n1110\n0100",
            "Board 1 of 10\n3 4\nThe cells:\n1011\n1110\n0100",
            "Lab 3, board 10\n\n3,4,,\n1,0,1,1\n1, 1, 1, 0\n0,1,0,0\n,,,\n",
            "3.0;4.0;;\n1.0;0.0;1.0;1.0\n1;1;1;0\n0;1;0;0\n",
            "1 0 1 1\n1 1 1 0\n0 1 0 0\n",
        ],
    );
    assert_eq!(read("101\n010").warnings, [Warning::MissingSize]);
    assert_eq!(picture(&read("3 2\n1 0\n1 1\n0 1")), "X./XX/.X");
}

#[test]
fn printed_boards_come_as_typed_and_as_saved() {
    assert_sample(
        Format::Printed,
        TORUS,
        &["X.XX\nXXX.\n.X..\n", "Generation 0:\nx.xx\nxxx.\n\n.x..", "X,.,X,X\nX,X,X,.\n.,X,.,.\n"],
    );
}

#[test]
fn pictures_that_could_be_several_formats_are_settled() {
    for (text, format) in [
        ("...\n...", Format::Printed),
        (". .\n. .", Format::Spaced),
        (".\n*\n.", Format::Spaced),
        (".\n.", Format::Spaced),
        (".\nX", Format::Printed),
        ("*\n**", Format::Cells),
        ("..\n.O", Format::Cells),
        ("..\n!late comment\n..", Format::Cells),
    ] {
        assert_eq!(read(text).format, format, "{text:?}");
    }
    let packed = ReadOptions::new().format(Format::Spaced).read("*.\n.*".as_bytes()).unwrap();
    assert_eq!(packed.world.rule_spec().to_string(), "B3/S23:T2,2");
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(&[
        (". * . .\n. * .\n", "line 2, column 6: this row has 3 cells, but line 1 has 4"),
        ("\n.X\n.X.\n", "line 3, column 3: this row has 3 cells, but line 2 has 2"),
        (
            "2 3\n0 1\n",
            "line 1, column 1: the header promises 2 rows of 3 cells, but the board has 1 row of 2",
        ),
        (
            "1 2\n0 1\n1 1\n",
            "line 1, column 1: the header promises 1 row of 2 cells, but the board has 2",
        ),
        (
            "4 1\n0\n1\n",
            "line 1, column 1: the header promises 4 rows of 1 cell, but the board has 2",
        ),
        ("1 4\n0 2 0 1\n", "line 2, column 3: expected '0' or '1', but found '2'"),
        ("5x7\n0101", "line 1, column 1: the header promises 5 rows of 7 cells"),
        ("0 1\n1 0\n", "line 1, column 1: the size 'rows cols' must be at least 1 by 1"),
        ("X.\n.O\n", "line 2, column 2: expected '.' or 'X', but found 'O'"),
        (
            "* .\nthe end\n. *",
            "line 3, column 1: the board ended on line 2, but here are more rows",
        ),
    ]);
}

#[test]
fn a_slip_in_the_first_row_does_not_make_it_a_title() {
    assert_refused(&[
        (". q . *\n. . . *\n", "line 1, column 3"),
        ("0 l l 0\n0 1 1 0\n", "line 1, column 3"),
        ("..cc.X...\n.........\n", "line 1, column 3"),
        ("* . . top row\n. * .\n", "line 1, column 7"),
        ("..X the first\n.X.\n", "line 1, column 5"),
        ("NaN,1,0,0\n0,0,1,1\n", "line 1, column 1"),
    ]);
}

#[test]
fn a_row_that_starts_with_a_hash_is_not_a_comment() {
    assert_refused(&[
        ("#.#\n.X.\n", "line 1, column 1: expected '.' or 'X', but found '#'"),
        (". . *\n# . .\n", "line 2, column 1: expected '.' or '*', but found '#'"),
        ("2,3\n#DIV/0!,0,0\n0,1,0\n", "line 2, column 1: expected '0' or '1', but found '#'"),
    ]);
    assert_eq!(picture(&read("###\n# 1\n101\n010")), "X.X/.X.");
}

#[test]
fn separators_that_would_shift_a_row_are_refused() {
    assert_refused(&[
        ("1,,0,1\n0,1,1,\n", "line 1, column 3: this cell is empty"),
        ("1,0;0,0\n0,0;1,0\n", "line 1, column 2: the row has both commas and semicolons"),
    ]);
}

#[test]
fn what_a_format_cannot_hold_is_a_warning() {
    let warnings = |text: &str, format| {
        let warnings = torula_io::write(Vec::new(), &read(text), format).unwrap();
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("x = 1, y = 1, rule = B36/S23:F3,3\no!", Format::Numeric),
        [
            "the numeric format cannot hold the rule B36/S23; it will read back as B3/S23",
            "the numeric format cannot hold the edges :F3,3; it will read back on a torus",
        ]
    );
    assert!(warnings("o!", Format::Spaced)[0].contains("the unbounded edges of the plane"));
    assert!(warnings("* .", Format::Cells)[0].ends_with("read back on the unbounded plane"));
    assert!(warnings("* .", Format::Printed).is_empty());
}

#[test]
fn an_empty_plane_is_written_as_one_dead_cell() {
    assert_eq!(converted("x = 0, y = 0\n!", Format::Numeric), "1 1\n0\n");
}
