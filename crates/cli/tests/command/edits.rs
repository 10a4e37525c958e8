//! `--crop`, `--clear`, `--turn` and `--add`.

use crate::scratch::{GLIDER_RLE, Scratch};

#[test]
fn a_script_sets_up_a_collision() {
    let scratch = Scratch::new().with("g.rle", GLIDER_RLE);
    let start = scratch.text("convert g.rle - --add g.rle@0,6:flip-lr --to printed");
    assert_eq!(start, ".X.....X.\n..X...X..\nXXX...XXX\n");
    assert_eq!(scratch.json("identify g.rle --add g.rle@10,10:half")["kind"], "dies");
    assert_eq!(
        scratch.json("run g.rle --add xs4_33@-9,-9 --add xp2_7@0,-9 -n 0")["population"],
        "12"
    );
}

#[test]
fn a_board_takes_the_shape_of_what_is_cropped_and_turned() {
    let scratch = Scratch::new().with("b.txt", "X....\n.XXX.\n...X.\n");
    let edited = |flags| scratch.board(&format!("run b.txt --edges dead -n 0 {flags}"));
    assert_eq!(edited("--crop 9,9:1,1"), "XXX./..X.");
    assert_eq!(edited("--clear -5,2:1,2 --clear 0,0:0,0"), "...../.X.X./...X.");
    assert_eq!(edited("--add xs4_33@0,0 --turn right --crop 0,0:1,2"), "XX/XX/X.");
    assert_eq!(scratch.json("run b.txt --edges dead --turn left")["rule"], "B3/S23:P3,5");
}

#[test]
fn an_edit_that_cannot_be_made_is_refused() {
    let scratch = Scratch::new().with("g.rle", GLIDER_RLE);
    scratch.refuses(
        "run --starter block --add g.rle@28,0",
        &["g.rle", "row 28", "not all on the board"],
    );
    scratch.refuses("run --starter block --crop 30,0:40,9", &["outside the board"]);
    scratch.refuses("run g.rle --add g.rle", &["glider.rle@10,20"]);
    scratch.refuses("run g.rle --add g.rle@1,1:up", &["flip-lr"]);
    scratch.refuses("run g.rle --crop 1,2,3,4", &["two corners"]);
}
