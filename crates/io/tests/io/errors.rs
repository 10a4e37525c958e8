use std::error::Error;
use std::io;

use torula_io::{Format, ReadOptions, WriteErrorKind};

use crate::support::*;

#[test]
fn what_is_no_pattern_is_called_what_it_is() {
    assert_refused(&[
        ("", "the file is empty"),
        ("\u{FEFF} \r\n,,,\n", "the file is empty"),
        ("<!DOCTYPE html>\n<p>Not found", "this is a web page, not a pattern"),
        ("PK\x03\x04", "this is a zip archive or a spreadsheet"),
        ("@RULE Banks\n@TABLE\n111000\n011101", "this is a rule table, not a pattern"),
        ("Dear reader,\nthis is a letter.", "this is not a pattern in any known format"),
        ("Title\n(a + b) / 7\n", "line 2, column 1: this is not a pattern"),
        ("Notes\n-----\nBuy milk.\nCall home.\nSleep.", "this is not a pattern"),
        ("P2\r\n3 1\r\n255\r\n0 255 0", "this is a grayscale picture (PGM)"),
        ("#B g\n#P\n***\n#E\n#I :g 0 0 0 1 0", "line 5, column 1: XLife's #I lines"),
    ]);
}

#[test]
fn a_format_that_is_named_is_not_guessed() {
    let error = ReadOptions::new().format(Format::Numeric).read("3o!".as_bytes()).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(1), Some(1)));
    let pairs = ReadOptions::new().format(Format::Life106).read("2 1\n0 1".as_bytes()).unwrap();
    assert_eq!(cells(&pairs), [(1, 0), (1, 2)]);
}

#[test]
fn the_excerpt_of_a_long_line_is_cut_around_the_caret() {
    let text = format!("x = 0, y = 0\n\t{0}é{0}!", "bo".repeat(500));
    let error = torula_io::read(text.as_bytes()).unwrap_err();
    assert_eq!(error.column(), Some(1002));
    let side = "bo".repeat(19);
    assert_eq!(error.excerpt().unwrap(), format!("…{side}é{}…\n{}^", &side[..37], " ".repeat(39)));
}

#[test]
fn messages_hold_no_control_codes_and_stay_short() {
    let long_rule = format!("x = 1, y = 1, rule = {}\no!", "Q\x1B".repeat(10_000));
    for text in ["o\x1B[2Jo!", "#Life 1.06\n\u{9B}31m\u{202E} 0", &long_rule] {
        let error = torula_io::read(text.as_bytes()).unwrap_err().in_file("\x1B]0;title\x07");
        let message = format!("{error}{}", error.excerpt().unwrap().replacen('\n', "", 1));
        assert!(!message.contains(|c: char| c.is_control() || c == '\u{202E}'), "{message:?}");
        assert!(message.len() < 600);
    }
}

#[test]
fn a_file_that_cannot_be_opened_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent.rle");
    let error = torula_io::load(&path).unwrap_err();
    assert!(error.to_string().starts_with(&format!("{}: ", path.display())));
    let torula_io::ReadErrorKind::Io(cause) = error.kind() else { panic!("{error}") };
    assert_eq!(cause.kind(), io::ErrorKind::NotFound);
    // A reporter that follows the sources must not print the cause a second time.
    assert!(error.to_string().ends_with(&cause.to_string()) && error.source().is_none());
}

#[test]
fn a_failing_output_is_the_source_of_the_error() {
    for format in writable() {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let error = torula_io::write(writer, &read("3o!"), format).unwrap_err();
        let cause = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
        assert_eq!(cause.kind(), io::ErrorKind::BrokenPipe);
    }
}

#[test]
fn formats_that_are_only_read_are_refused_by_name() {
    for format in [Format::MCell, Format::Apgcode] {
        let error = torula_io::write(Vec::new(), &read("3o!"), format).unwrap_err();
        assert!(matches!(error.kind(), WriteErrorKind::NotWritable(_)));
        assert!(error.to_string().contains(format.name()));
    }
}
