use std::io;

use torula_io::{Format, Limit, ReadOptions, Warning, WriteOptions};

use crate::support::*;

/// Checks that `bytes` are read if the limit is `least`, and refused by its name if it is lower.
#[track_caller]
fn assert_needs(bytes: &[u8], limit: Limit, least: u64, set: fn(ReadOptions, u64) -> ReadOptions) {
    set(ReadOptions::new(), least).read(bytes).unwrap();
    let error = set(ReadOptions::new(), least - 1).read(bytes).unwrap_err();
    assert_eq!(error.limit(), Some(limit));
    assert!(error.to_string().contains(&limit.to_string()));
}

#[test]
fn each_limit_on_reading_is_exact() {
    let padded = gzip(format!("3o!{}", "\n".repeat(997)));
    assert_needs(&padded, Limit::DecompressedBytes, 1000, ReadOptions::max_decompressed_bytes);
    assert_needs(b"bo$\r\n2bo$3o!\r\n", Limit::LineBytes, 7, ReadOptions::max_line_bytes);
    for board in ["* .\n. *\n* *", "P1 1 3 101", "P4 8 3 abc"] {
        assert_needs(board.as_bytes(), Limit::BoardBytes, 24, ReadOptions::max_board_bytes);
    }
    assert_needs(full_square(9).as_bytes(), Limit::MacrocellLevel, 9, |options, level| {
        options.max_macrocell_level(level as u32)
    });
}

#[test]
fn cells_that_are_listed_count_against_the_memory() {
    for three_items in [
        "obobo!",
        "x = 999, y = 999\nobobo!",
        "x = 4, y = 1\nobobo!",
        "!\nO.O..O",
        "#Life 1.05\n***",
        "#Life 1.06\n0 0\n1 0\n2 0",
        "#MCell\n#L A.A.A",
        "xp2_7",
        "[M2]\n*\n4 1 0 0 0\n5 2 0 0 0",
    ] {
        assert_needs(three_items.as_bytes(), Limit::BoardBytes, 72, ReadOptions::max_board_bytes);
    }
    assert_needs(b"x = 5, y = 1\nobobo!", Limit::BoardBytes, 8, ReadOptions::max_board_bytes);
}

#[test]
fn an_endless_line_is_refused() {
    let error = ReadOptions::new().max_line_bytes(1 << 20).read(io::repeat(0)).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::LineBytes));
}

#[test]
fn endless_blank_lines_are_refused() {
    let error = ReadOptions::new().read(io::repeat(b'\n')).unwrap_err();
    assert!(error.to_string().contains("1000000 blank lines"), "{error}");
}

#[test]
fn a_header_that_lies_is_refused() {
    assert_refused(&[
        ("4000000000 4000000000\n0 1\n", "line 1, column 1: the header promises 4000000000 rows"),
        ("P4\n900000 900000\n\0", "the cells need over 4294967296 bytes"),
        ("P4\n65536 65536\n\0", "the header promises 65536 rows, but the file ends after 0"),
    ]);
    let unlimited = ReadOptions::new().max_board_bytes(u64::MAX);
    for header in ["P4 4000000000 4000000000 0", "P1 4000000000 4000000000 0"] {
        assert!(unlimited.read(header.as_bytes()).unwrap_err().to_string().contains("memory"));
    }
}

#[test]
fn a_flood_of_comments_is_cut_off_with_a_warning() {
    let document = read(format!("{}3o!", format!("#C {}\n", "w".repeat(1 << 20)).repeat(17)));
    assert_eq!(document.comments.len(), 15);
    assert_eq!(document.warnings, [Warning::CommentsDropped]);
}

#[test]
fn a_grid_of_a_vast_box_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "o1000000$1000000bo!").unwrap();
    let error = torula_io::load_grid(&file).unwrap_err();
    assert_eq!((error.limit(), error.path()), (Some(Limit::BoardBytes), Some(file.path())));
}

#[test]
fn each_format_counts_the_cells_that_it_spells_out() {
    let document = read("3o$$$7bo!");
    for format in writable() {
        let least = match format {
            Format::Macrocell => continue,
            Format::Rle | Format::Life105 | Format::Life106 | Format::Pbm => 4,
            _ => 32,
        };
        let write = |max| WriteOptions::new().max_cells(max).write(Vec::new(), &document, format);
        assert!(write(least).is_ok(), "{format}");
        assert_eq!(write(least - 1).unwrap_err().limit(), Some(Limit::Cells), "{format}");
    }
}

#[test]
fn a_refusal_comes_before_any_byte() {
    let too_wide = read("#Life 1.06\n0 0\n36893488147419103232 0");
    for (document, able) in [(read(full_square(40)), None), (too_wide, Some(Format::Life106))] {
        for format in writable().filter(|&format| format != Format::Macrocell) {
            let mut bytes = Vec::new();
            let is_written = torula_io::write(&mut bytes, &document, format).is_ok();
            assert_eq!([is_written, !bytes.is_empty()], [able == Some(format); 2], "{format}");
        }
    }
}

#[test]
fn the_cap_on_memory_holds_for_every_way_to_store_cells() {
    let options = ReadOptions::new().max_memory(1 << 16);
    let bitmap = "P4 1000 1000\n".to_owned();
    let runs = "ob$".repeat(2000) + "!";
    let points = "#Life 1.06\n".to_owned() + &"1 2\n".repeat(2000);
    let line = format!("#C {}\no!", "x".repeat(1 << 15));
    for text in [bitmap, runs, points, line] {
        let error = options.read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("cap of 65536 bytes"), "{error}");
    }
}

#[test]
fn a_read_error_tells_its_cause_once() {
    let error = torula_io::load("no/such/file").unwrap_err();
    assert!(std::error::Error::source(&error).is_none());
    assert!(
        error.to_string().starts_with("no/such/file: ") && error.to_string().contains("os error")
    );
}
