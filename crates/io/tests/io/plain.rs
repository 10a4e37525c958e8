//! The smaller formats: plaintext, Life 1.05 and 1.06, MCell and apgcodes.

use torula_io::{Format, extended_wechsler};

use crate::support::*;

#[test]
fn plaintext_rows_may_be_short_or_empty() {
    assert_sample(
        Format::Cells,
        "B3/S23",
        &[
            "!Name: Sample\nO.OO\nOOO\n.O\n",
            "O.OO\nOOO.\n.O..",
            "!one\n\n!two\n*.**\n!three\n***\n.*\n\n\n",
            "  !indented\n  o.oo\n  ooo\n  .o",
        ],
    );
    assert_eq!(cells(&read("!\n\nO\n\n\n.O")), [(1, 0), (4, 1)]);
    assert_refused(&[
        ("!\n.O\n.Q", "line 3, column 2: expected '.' or 'O', but found 'Q'"),
        ("!\n O\n  O\nOOO", "line 3, column 3: the rows are unevenly indented"),
    ]);
}

#[test]
fn life105_blocks_lie_where_they_say() {
    let document = read("#Life 1.05\n#R 23/36\n#N Two blocks\n#P -3 -4\n*\n.\n\n.*\n#P\n**");
    assert_eq!(cells(&document), [(-4, -3), (-2, -2), (0, 0), (0, 1)]);
    assert_eq!(document.world.rule().to_string(), "B36/S23");
    assert_sample(
        Format::Life105,
        "B3/S23",
        &["#P 2 2\n*.**\n***\n.*", "#Life 1.05\n#N\n*.**\n***\n.*"],
    );
    assert_refused(&[
        ("#Life 1.05\n#P 0 0\n.*O", "line 3, column 3: expected '.' or '*'"),
        ("#Life 1.05\n#P 7\n*", "line 2, column 5: expected a whole number for y"),
    ]);
}

#[test]
fn life105_is_written_in_blocks_of_short_lines() {
    let text = converted("#CXRLE Pos=-5,7\n200o1000000$o!", Format::Life105);
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    assert!(text.ends_with("#P 187 7\n********\n#P -5 1000007\n*\n"), "{text}");
}

#[test]
fn life106_has_the_column_first() {
    let document = read("#Life 1.06\n5 -2\n\n  -1\t0 \n5,-2\n+3 36893488147419103232");
    assert_eq!(cells(&document), [(-2, 5), (0, -1), (1 << 65, 3)]);
    assert_eq!(read(written(&document, Format::Life106)).world, document.world);
    assert_refused(&[
        ("#Life 1.06\n0 0\n7\n", "line 3, column 2: expected a whole number for y"),
        ("#Life 1.06\n0 0 1\n", "line 2, column 5: expected nothing after x and y"),
        ("#Life 1.06\n0.5 0\n", "line 2, column 1: expected a whole number for x"),
        ("#Life 1.06\n#P 3 3\n0 0\n", "line 2, column 1: Life 1.06 has no #P blocks"),
    ]);
}

#[test]
fn mcell_rows_continue_across_lines() {
    assert_sample(
        Format::MCell,
        "B36/S23",
        &[
            "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#L A.AA$AA\n#L A$.A",
            "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,0\n#GOLLY HighLife\n#L A.2A$3A$.A",
        ],
    );
}

#[test]
fn mcell_centers_a_pattern_on_its_board() {
    for (wrap, rule) in [(1, "B3/S23:T7,6"), (0, "B3/S23:P7,6")] {
        let document = read(format!("#MCell 4.20\n#BOARD 7x6\n#WRAP {wrap}\n#L $3.2A"));
        assert_eq!(document.world.rule_spec().to_string(), rule);
        assert_eq!(cells(&document), [(3, 3), (3, 4)]);
    }
}

#[test]
fn mcells_other_games_are_refused_by_name() {
    assert_refused(&[
        (
            "#MCell 4\n#GAME Vote for Life\n#RULE 46789\n#L A",
            "line 2, column 7: MCell's game \"Vote",
        ),
        ("#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L AB", "line 3, column 7: Generations"),
        ("#MCell 4\n#L AbA", "line 2, column 5: a cell is in state 49"),
        ("#MCell 4\n#BOARD 2x2\n#L 3A", "the pattern needs a board 3 wide"),
        ("#MCell 4\n#BOARD 0x2\n#L A", "a board must be at least"),
    ]);
}

#[test]
fn apgcodes_are_read_in_strips() {
    assert_eq!(picture(&read("xq4_153\n")), "XXX/..X/.X.");
    assert_eq!(cells(&read("xs5_1w1x1y01zzyz1")), [(0, 0), (0, 3), (0, 7), (0, 12), (10, 39)]);
    assert_eq!(cells(&read("xs0_0")), []);
    assert_refused(&[
        ("xs8_33y", "line 1, column 8: expected a digit or a small letter in the apgcode"),
        ("xp2_", "line 1, column 5: expected a digit"),
        ("xp2_7É", "line 1, column 6: expected a digit"),
        ("xs8_33", "line 1, column 3: the apgcode promises 8 cells, but holds 4"),
        ("yl144_1_16_afb5f3db", "line 1, column 1: an apgcode that starts with yl holds no cells"),
        ("xs4_33\nxp2_7", "line 2, column 1: expected nothing after the apgcode"),
    ]);
}

#[test]
fn gaps_are_encoded_in_the_fewest_letters() {
    let encoded = |text: &str| extended_wechsler(read(text).world.pattern()).unwrap();
    let gaps = [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (83, "yzyzy1")];
    for (gap, letters) in gaps {
        assert_eq!(encoded(&format!("o{gap}bo!")), format!("1{letters}1"));
    }
    assert_eq!(encoded("3$5b2o11$5bo!"), "11zz2");
    assert_eq!(encoded("b!"), "0");
}
