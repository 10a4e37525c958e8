//! PNG and GIF from `run` and `convert`.

use std::fs;

use torula::Starter;
use torula::life::Control;
use torula_view::{PictureFormat, PictureOptions};

use crate::scratch::{GLIDER_RLE, Scratch};

#[test]
fn the_flags_reach_the_picture() {
    let scratch = Scratch::new();
    let report = scratch.json("run --starter glider -n 9 --scale 3 --speed 40 --every 2 -o a.gif");
    scratch.text("run --starter glider -n 9 --scale 3 -o a.png");
    assert_eq!(report["generation"], "9");

    let interval = std::time::Duration::from_millis(40);
    let options = PictureOptions::new().scale(3).interval(interval).every(2u32);
    let mut engine = Starter::named("glider").unwrap().world().start().unwrap();
    let picture = options.animate(&mut *engine, &9u32.into(), &Control::new()).unwrap();
    for &format in PictureFormat::ALL {
        let written = fs::read(scratch.path(&format!("a.{format}"))).unwrap();
        assert!(written == picture.encode(format).unwrap(), "{format}");
    }
}

#[test]
fn a_named_format_beats_the_extension() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    scratch.text("convert glider.rle a.png --to gif");
    scratch.text("convert glider.rle b.png --to rle");
    assert!(fs::read(scratch.path("a.png")).unwrap().starts_with(b"GIF89a\x1e\0\x1e\0"));
    assert_eq!(scratch.read("b.png"), GLIDER_RLE);
}

#[test]
fn too_large_a_picture_is_refused_before_the_run_and_the_old_one_stays() {
    let scratch = Scratch::new().with("a.png", "old").with("a.gif", "old");
    let endless = "run --seed 1 --engine reference -n 1e30";
    scratch.refuses(&format!("{endless} --scale 100000 -o a.png"), &["4294967296", "--max-pixels"]);
    scratch.refuses(&format!("{endless} --max-pixels 100 -o a.png"), &["over 100 pixels"]);
    scratch.refuses(&format!("{endless} -o a.gif"), &["--every", "--max-pixels"]);
    scratch.refuses(&format!("{endless} --width 70000 --scale 1 -o a.gif"), &["65535", "--scale"]);
    scratch.refuses(&format!("{endless} -o a.gif --checkpoint-every 1s"), &["--checkpoint-every"]);
    assert_eq!([scratch.read("a.png"), scratch.read("a.gif")], ["old", "old"]);
}

#[test]
fn a_loop_is_one_period_of_a_ship_in_its_own_frame() {
    let scratch = Scratch::new().with("r.rle", "b2o$2o$bo!");
    let line = "run xq4_153 --loop --margin 2 --grid --colors ffffff,#000080 -o a.gif";
    assert_eq!(scratch.json(line)["generation"], "4");
    // The glider stays within 4 by 4 cells.
    assert!(fs::read(scratch.path("a.gif")).unwrap().starts_with(b"GIF89a\x51\0\x51\0"));
    assert_eq!(scratch.json("run xq4_153 --loop --every 6 -o a.gif")["generation"], "12");

    scratch.refuses("run r.rle --loop -o a.gif", &["settles at generation 1103"]);
    scratch.refuses("run xp2_7 --follow -o a.gif", &["moves as one"]);
    scratch.refuses("run xq4_153 --follow -o a.png", &["for a GIF"]);
    scratch.refuses("convert r.rle a.rle --grid", &["for png and gif"]);
    scratch.refuses("convert r.rle a.png --colors red", &["ff8000"]);
}
