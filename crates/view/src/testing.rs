//! What the tests of the playback, the terminal and the window share.

use std::thread;
use std::time::{Duration, Instant};

use torula::io::{read, to_printed};
use torula::life::{Engine, Pattern, World};

use crate::Viewer;
use crate::controls::Controls;

pub(crate) const ACROSS: &str = "...../...../.XXX./...../.....";
pub(crate) const DOWN: &str = "...../..X../..X../..X../.....";
pub(crate) const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23:T4,4\nbo$2bo$3o!";

/// A torus, from rows that end in `/`.
pub(crate) fn world(rows: &str) -> World {
    read(rows.replace('/', "\n").as_bytes()).unwrap().world
}

pub(crate) fn blinker() -> Viewer {
    Viewer::new(world(ACROSS)).paused(true)
}

pub(crate) fn rows_of(engine: &dyn Engine) -> String {
    rows(&engine.to_world().unwrap().framed_pattern())
}

fn rows(pattern: &Pattern) -> String {
    to_printed(&*pattern.to_bits().unwrap()).trim_end().replace('\n', "/")
}

/// The board as the screen has been given it.
pub(crate) fn rows_on_screen(controls: &Controls) -> String {
    let image = controls.scene().image.as_ref().unwrap();
    let corner = image.viewport.bounds().top_left;
    let seen = image.spots.clone().into_pattern().moved_to(corner);
    let size = controls.status().topology.size().unwrap();
    rows(&seen.with_frame(size.into()).unwrap())
}

/// Waits for another thread. The limit is only there so that a failure does not hang.
#[track_caller]
pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}
