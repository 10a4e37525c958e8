use torula_io::Format;

use crate::support::*;

#[test]
fn names_and_comments_are_kept_without_their_tags() {
    let document = read("#N  Sample \n#O Nobody\n#C   indented\n#ctight\n#\n#D old\n# bare\no!");
    assert_eq!(document.name.unwrap(), "Sample");
    assert_eq!(document.comments, ["Author: Nobody", "  indented", "tight", "", "old", "bare"]);
}

#[test]
fn a_title_is_the_name() {
    let document = read("\"Board one\",,\nfor the lab\n*,.,*");
    assert_eq!(document.name.unwrap(), "Board one");
    assert_eq!(document.comments, ["for the lab"]);
}

#[test]
fn control_characters_are_dropped_on_reading() {
    let document = read("#N \x1B]0;title\x07\n#C a\tb\0\u{9B}\u{202E}c\no!");
    assert_eq!(document.name.unwrap(), "]0;title");
    assert_eq!(document.comments, ["a bc"]);
}

#[test]
fn comments_stay_comments_whatever_they_hold() {
    let comments = [
        "Name: not the name",
        "x = 1, y = 1, rule = B2/S",
        "XRLE Pos=5,5 Gen=9",
        "torula rule=B2/S generation=3",
        "#R B2/S",
        "Life 1.06",
        "  3o!",
        "",
    ];
    for name in [None, Some("#P 3 3".to_owned())] {
        let mut document = read("bo$2bo$3o!");
        (document.name, document.comments) = (name, comments.map(String::from).into());
        for format in writable().filter(|format| !format.is_lab()) {
            let back = read(written(&document, format));
            assert_eq!(back.world, document.world, "{format}");
            assert_eq!(
                (&back.name, &back.comments),
                (&document.name, &document.comments),
                "{format}"
            );
        }
    }
}

#[test]
fn line_breaks_and_long_comments_are_written_as_more_comments() {
    let mut document = read("o!");
    document.name = Some("one\nline".to_owned());
    document.comments = vec!["two\r\n5o!\r\x1B".to_owned(), "€".repeat(6000)];
    let back = read(written(&document, Format::Rle));
    assert_eq!(back.world, document.world);
    assert_eq!(back.name.unwrap(), "one line");
    assert_eq!(back.comments, ["two".into(), "5o!".into(), "€".repeat(3300), "€".repeat(2700)]);
}
