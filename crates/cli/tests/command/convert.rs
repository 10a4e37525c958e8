//! `torula convert`

use crate::scratch::{BLINKER_NUMERIC, GLIDER_RLE, Scratch};

#[test]
fn a_board_comes_back_from_another_format() {
    let scratch = Scratch::new().with("board.txt", BLINKER_NUMERIC);
    scratch.text("convert board.txt board.rle");
    assert!(scratch.read("board.rle").contains("rule = B3/S23:T5,3"));
    assert_eq!(scratch.text("convert board.rle - --to numeric"), BLINKER_NUMERIC);
}

#[test]
fn it_works_as_a_filter_and_takes_no_step() {
    let ended = Scratch::new().feed("convert - - --to printed --width 5 --height 3", GLIDER_RLE);
    assert_eq!(ended.stdout, "..X..\n...X.\n.XXX.\n");
}

#[test]
fn the_name_of_a_pattern_is_kept() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    assert!(scratch.text("convert glider.rle - --to cells").contains("!Name: Glider"));
    assert!(scratch.text("run glider.rle").contains("#N Glider"));
}
