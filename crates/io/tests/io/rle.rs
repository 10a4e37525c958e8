use torula_io::{Format, Warning};
use torula_life::Count;

use crate::support::*;

#[test]
fn the_quirks_of_real_files_change_nothing() {
    assert_sample(
        Format::Rle,
        "B3/S23",
        &[
            "x = 4, y = 3, rule = B3/S23\nob2o$3o$bo!\n",
            "x=4,y=3\nob2o$3o$bo!",
            "Y = 3, X = 4,\nRule = life,\nob2o$3o$bo!",
            "x = 4, y = 3, rule = 23/3 ob2o$3o$bo!",
            "x = 2, y = 0, rule =\nob2o$3o$bo!",
            "ob2o$3o$bo!",
            "A title\nob2o$3o$bo!",
            "#P 5 5\nob2o$3o$bo!",
            "#C Try x = 9, y = 9! It grows.\n#\nob2o$\n#C between rows!\n3o$bo!",
            "A title\n#C a comment that was\nwrapped by a mailer\nx = 4, y = 3\nob2o$3o$bo!",
            "\n  x = 4,\ty = 3  \n  o b 2 o$\t\n\n  03o $bo!  ",
            "x = 4, y = 3\n1o1boo$0\n3\no$bo2b7!",
            "x = 4, y = 3\nob2o$3o$bo! [[ STOP 10 ]]\nx = 1, y = 1\no!",
            "x = 4, y = 3\nA.2A$\nxyo$.A!",
            "x = 4, y = 3, rule = LifeHistory\nABCE$3AD$DA!",
            "x = 4, y = 3, rule = b3/s23super\npAXGI$3A$.A!",
        ],
    );
}

#[test]
fn the_rule_comes_from_the_header_or_else_a_tag() {
    assert_sample(
        Format::Rle,
        "B36/S23",
        &[
            "#r 23/36\nx = 4, y = 3\nob2o$3o$bo!",
            "#R B36/S23\nob2o$3o$bo!",
            "#r nonsense\nx = 4, y = 3, rule = B36 / S23\nob2o$3o$bo!",
            "x = 4, y = 3, rule = B36/S23History\n#r 23/3\nob2o$3o$bo!",
        ],
    );
}

#[test]
fn a_missing_end_is_a_warning() {
    assert_eq!(read("x = 3, y = 1\n3o").warnings, [Warning::MissingEnd]);
    assert_eq!(read("x = 3, y = 1\n3o!").warnings, []);
}

#[test]
fn position_and_generation_have_no_bound() {
    let document = read("#CXRLE Pos=-7,36893488147419103232 Gen=73786976294838206464\nbo!");
    assert_eq!(cells(&document), [(1 << 65, -6)]);
    assert_eq!(*document.world.generation(), Count::from(1_u32) << 66);
    assert_eq!(cells(&read("#R -22 -57\nx = 1, y = 1\no!")), [(-57, -22)]);
}

#[test]
fn a_pattern_is_placed_on_its_board_as_golly_places_it() {
    let corner = |header: &str| cells(&read(format!("{header}, rule = B3/S23:T8,7\no!")));
    assert_eq!(corner("x = 3, y = 2"), [(2, 3)]);
    assert_eq!(corner("x = 0, y = 2"), [(0, 0)]);
    assert_eq!(corner("x = 9, y = 2"), [(0, 0)]);
    assert_eq!(corner("#R 1 1\nx = 3, y = 2"), [(2, 3)]);
    assert_eq!(corner("#CXRLE Pos=-4,3\nx = 3, y = 2"), [(6, 0)]);
}

#[test]
fn a_vast_box_costs_only_its_live_cells() {
    let text = "x = 17000000, y = 19000000, rule = B3/S23\no18999999$16999999bo!\n";
    assert_eq!(cells(&read(text)), [(0, 0), (18_999_999, 16_999_999)]);
    assert_eq!(converted(text, Format::Rle), text);
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(&[
        ("x = 3, y = 1\n2oz!", "line 2, column 3: expected a count, 'b', 'o', '$' or '!', but"),
        ("x = 3, y = 1\no0o!", "line 2, column 3: the count before this is 0"),
        ("x = 3, y = 1\n1 2o!", "line 2, column 2: there is a blank inside the count"),
        ("18446744073709551619o!", "line 1, column 20: the count does not fit in 64 bits"),
        ("o18446744073709551615b!", "line 1, column 22: the pattern is 2^64 cells or more"),
        ("x = 2, y = 1\nAB!", "line 2, column 2: a cell is in state 2, but the rule has only 2"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "line 2, column 2: state 6 kills"),
        ("x = 2, y = 1, rule = LifeSuper\np\nA!", "line 2, column 2: expected a letter"),
        ("x = -3, y = 1\no!", "line 1, column 5: expected the width, but found \"-3\""),
        ("x = 3, w = 1\no!", "line 1, column 8: expected 'x =', 'y =' or 'rule ='"),
        ("3D version=1\nx=1 y=1 z=1 rule=3D3/3H\no!", "line 2, column 9: three-dimensional"),
        ("x = 1, y = 1, rule = B39/S23\no!", "line 1, column 24: the rule counts 9 neighbors"),
        ("#r nonsense\no!", "line 1, column 4: unknown rule"),
        ("#CXRLE Pos=3\no!", "line 1, column 13: expected a whole number for y"),
        (
            "setrule('B36/S23')\nlocal line = pattern([[\n3o!]])",
            "line 3, column 1: these runs follow",
        ),
        ("#C only this", "there are only comments"),
        ("x = 6, y = 1, rule = B3/S23:T4,4\n6o!", "the pattern needs a board 6 wide"),
        ("#CXRLE Pos=-3,0\nx = 1, y = 1, rule = B3/S23:T4,4\no!", "the pattern starts at row 2"),
    ]);
}

#[test]
fn other_automata_are_refused_by_name() {
    for (rule, name) in [
        ("345/2/4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM:T400,400", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("B3/S23:T0,68", "tubes"),
        ("B3/S23Investigator", "Investigator"),
    ] {
        assert!(refusal(format!("x = 1, y = 1, rule = {rule}\nB!")).contains(name), "{rule}");
    }
}

#[test]
fn gollys_complement_under_b0_is_a_warning_both_ways() {
    for (rule, generation, is_complement) in
        [("B03/S238", 0, true), ("B03/S23", 3, true), ("B03/S23", 4, false), ("B3/S238", 1, false)]
    {
        let document =
            read(format!("#CXRLE Gen={generation}\nx = 1, y = 1, rule = {rule}:T4,4\no!"));
        let expected = Vec::from_iter(is_complement.then_some(Warning::GollyComplement));
        assert_eq!(document.warnings, expected);
        assert_eq!(torula_io::write(Vec::new(), &document, Format::Macrocell).unwrap(), expected);
        assert_eq!(torula_io::write(Vec::new(), &document, Format::Pbm).unwrap(), []);
    }
}

#[test]
fn lines_are_filled_to_seventy_and_end_between_items() {
    let text = converted(&format!("{}!", "123b4567o".repeat(100)), Format::Rle);
    let lines: Vec<_> = text.lines().skip(1).collect();
    for line in &lines[..lines.len() - 1] {
        assert!((66..=70).contains(&line.len()) && line.ends_with(['b', 'o']), "{line}");
    }
    assert_eq!(lines.concat(), format!("{}!", "123b4567o".repeat(100)));
}
