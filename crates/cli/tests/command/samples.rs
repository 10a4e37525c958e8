//! The outputs that `torula-io` does not write, kept as a release wrote them.

use std::fs;
use std::path::Path;

use crate::scratch::Scratch;

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

fn written(name: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.text(&format!("run --starter glider --width 8 --height 6 -n 4 --scale 2 -o {name}"));
    fs::read(scratch.path(name)).unwrap()
}

#[test]
fn an_apgcode_is_written_and_read_as_it_was() {
    let kept = String::from_utf8(sample("glider.apgcode")).unwrap();
    assert_eq!(written("glider.apgcode"), kept.as_bytes());
    assert_eq!(Scratch::new().with("kept", &kept).board("run ./kept -n 0"), "XXX/..X/.X.");
}

// Pictures are compared decoded, since a compressor may improve.
#[test]
fn a_png_has_the_pixels_that_it_had() {
    let pixels = |bytes: Vec<u8>| {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width, pixels)
    };
    assert_eq!(pixels(written("glider.png")), pixels(sample("glider.png")));
}

#[test]
fn a_gif_has_the_frames_that_it_had() {
    let frames = |bytes: Vec<u8>| -> Vec<_> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
        frames.map(|frame| (frame.delay, frame.width, frame.buffer.into_owned())).collect()
    };
    assert_eq!(frames(written("glider.gif")), frames(sample("glider.gif")));
}
