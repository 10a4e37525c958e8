use torula_grid::{BitGrid, Size};
use torula_io::{Document, Format, Limit, PbmReader, PbmWriter, ReadOptions, Warning};
use torula_life::World;

use crate::support::*;

#[test]
fn a_picture_is_a_torus() {
    assert_sample(
        Format::Pbm,
        "B3/S23:T4,3",
        &[
            "P1\n4 3\n1 0 1 1\n1 1 1 0\n0 1 0 0\n",
            "P1 # plain\n4 # wide\n3 10111\n110 # more\n0100",
        ],
    );
    for header in ["P4\n4 3\n", "P4 4 3 ", "P4#a\r\n4\n# 9 9\n3#b\n"] {
        let document = read([header.as_bytes(), &[0xBF, 0xE0, 0x40]].concat());
        assert_eq!(picture(&document), SAMPLE);
        assert_eq!(document.world.rule_spec().to_string(), "B3/S23:T4,3");
    }
}

#[test]
fn rows_may_look_like_blanks_or_comments() {
    assert_eq!(picture(&read("P4 8 3\n\n #")), "....X.X./..X...../..X...XX");
}

#[test]
fn one_comment_holds_the_rule_and_the_generation() {
    let document = read("P1\n# From an editor\n# torula rule=B36/S23 generation=12\n2 1\n01");
    assert_eq!(document.world.rule_spec().to_string(), "B36/S23:T2,1");
    assert_eq!(*document.world.generation(), 12);
    assert_eq!(document.comments, ["From an editor"]);
}

#[test]
fn rows_wider_than_one_piece_are_kept_in_order() {
    let bits = BitGrid::from_fn(Size::new(2, 131_072 + 77), |pos| (pos.row + pos.col) % 13 == 0);
    let document = Document::new(World::torus(bits).unwrap());
    assert_eq!(read(written(&document, Format::Pbm)).world, document.world);
}

#[test]
fn a_title_is_not_taken_for_the_magic_word() {
    assert_eq!(read("P4 oscillator\nx = 1, y = 1\no!").name.unwrap(), "P4 oscillator");
}

#[test]
fn faults_are_named() {
    assert_refused(&[
        ("P4\n8 3\nab", "the header promises 3 rows, but the file ends after 2"),
        ("P4\n8 1\nab", "there is more data than the header's size accounts for"),
        ("P4\r\n8 2\r\na\n", "there is more data"),
        ("P4\n8", "the header ends before its width and height"),
        ("P4\n8 x\n", "line 2, column 3: expected the height"),
        ("P4\n0 1\n", "a board must be at least 1 cell wide"),
        ("P1 2 2\n01 1", "the header promises 2 rows, but the file ends after 1"),
        ("P1 2 1\n02", "line 2, column 2: expected '0' or '1', but found '2'"),
        ("P1 2 1\n01 1", "line 2, column 4: expected nothing after the last row"),
        ("P1\n# torula rule=B3/S23:T9,9\n2 1 01", "the picture is 2 wide and 1 high, but its rule"),
    ]);
}

#[test]
fn a_band_reader_checks_the_whole_file_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.pbm");
    let open = |content: &str| {
        std::fs::write(&path, content).unwrap();
        PbmReader::open(&path, &ReadOptions::new().max_board_bytes(8))
    };
    for faulty in ["P4\n8 3\nab", "P4\n8 1\nab", "P4\r\n8 2\r\na\n", "P4\n8", "P4\n0 1\n"] {
        let whole = || torula_io::load(&path).unwrap_err().to_string();
        assert_eq!(open(faulty).unwrap_err().to_string(), whole());
    }
    assert!(open("P1 1 1 1").unwrap().is_none());

    let mut reader = open("P4\n# torula rule=B2/S generation=5\n8 3\nabc\n").unwrap().unwrap();
    assert_eq!(reader.blank().world.rule_spec().to_string(), "B2/S:T8,3");
    assert_eq!(reader.read_band(2..9).unwrap().to_string(), ".##...##");
    assert_eq!(reader.read_band(0..2).unwrap_err().limit(), Some(Limit::BoardBytes));
}

#[test]
fn a_draft_that_is_dropped_leaves_only_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.pbm");
    std::fs::write(&path, "old").unwrap();
    let (document, size) = (read("P1 2 2 0110"), Size::new(2, 2));
    let writer = PbmWriter::create(&path, &document).unwrap().unwrap();
    assert!(PbmWriter::write_band(writer.draft(), size, 1, &BitGrid::new(size)).is_err());
    drop(writer);
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn what_follows_the_first_picture_is_left_with_a_warning() {
    let (raw, plain) = (b"P4 4 3 \xB0\xE0\x40", b"P1 4 3 1011 1110 0100\n");
    for parts in [[&raw[..], raw], [plain, plain], [plain, b"Made by hand.\n"]] {
        let document = read(parts.concat());
        assert_eq!(picture(&document), SAMPLE);
        assert_eq!(document.warnings, [Warning::TrailingData]);
    }
}
