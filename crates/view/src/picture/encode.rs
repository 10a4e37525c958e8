//! From spots to the bytes of a PNG or a GIF.

use std::io::{self, Write};
use std::iter;
use std::ops::Range;

use torula::grid::{Pos, Rect, Size};

use super::Picture;
use crate::Error;
use crate::spots::Spots;

/// The shortest frame delay. Browsers replace a shorter one with a tenth of a second.
const LEAST_CENTISECONDS: u128 = 2;

pub(super) fn png(picture: &Picture, out: &mut dyn Write) -> Result<(), Error> {
    let size = picture.size();
    let spots = picture.frames().next_back().expect("a picture has a frame")?;

    let mut encoder = png::Encoder::new(out, size.cols as u32, size.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    let has_two = picture.palette.len() == 2;
    encoder.set_depth(if has_two { png::BitDepth::One } else { png::BitDepth::Eight });
    encoder.set_palette(picture.palette.as_flattened());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut stream = writer.stream_writer().map_err(io::Error::other)?;
    let mut line = Vec::new();
    paint(picture, &spots, spots.size().into(), |runs, repeats| {
        line.clear();
        line.resize(if has_two { size.cols.div_ceil(8) } else { size.cols }, 0);
        for (pixels, color) in runs.filter(|&(_, color)| color > 0) {
            match has_two {
                true => pixels.for_each(|x| line[x / 8] |= 0x80 >> (x % 8)),
                false => line[pixels].fill(color),
            }
        }
        (0..repeats).try_for_each(|_| stream.write_all(&line))
    })?;
    stream.finish().map_err(io::Error::other)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}

pub(super) fn gif(picture: &Picture, out: &mut dyn Write) -> Result<(), Error> {
    let size = picture.size();
    let centiseconds = ((picture.interval.as_millis() + 5) / 10).max(LEAST_CENTISECONDS);
    let delay = centiseconds.try_into().unwrap_or(u16::MAX);

    let mut encoder =
        gif::Encoder::new(out, size.cols as u16, size.rows as u16, picture.palette.as_flattened())
            .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut previous = None;
    for spots in picture.frames() {
        let spots = spots?;
        let part = previous.map_or(spots.size().into(), |previous| changed(&previous, &spots));
        let frame = gif::Frame { delay, ..patch(picture, &spots, part)? };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        previous = Some(spots);
    }
    Ok(encoder.into_inner().map(drop).map_err(io::Error::other)?)
}

/// The rectangle to draw again. A frame cannot be empty, so it has at least one spot.
fn changed(before: &Spots, after: &Spots) -> Rect {
    after.changes_from(before).unwrap_or(Size::square(1).into())
}

/// A frame that paints `part` over the frames before it.
fn patch(picture: &Picture, spots: &Spots, part: Rect) -> io::Result<gif::Frame<'static>> {
    let (scale, border) =
        (picture.layout.zoom.scale as usize, usize::from(picture.layout.has_grid));
    let [height, width] = [part.size.rows, part.size.cols].map(|spots| spots * scale + border);
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(width * height)?;
    paint(picture, spots, part, |runs, repeats| {
        let start = pixels.len();
        pixels.resize(start + width, 0);
        runs.for_each(|(run, color)| pixels[start..][run].fill(color));
        (1..repeats).for_each(|_| pixels.extend_from_within(start..start + width));
        Ok(())
    })?;
    Ok(gif::Frame {
        top: (part.origin.row * scale) as u16,
        left: (part.origin.col * scale) as u16,
        height: height as u16,
        width: width as u16,
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    })
}

/// Some pixels of a line, and their place in the palette.
type Runs<'a> = &'a mut dyn Iterator<Item = (Range<usize>, u8)>;

/// Gives `put` each line of the pixels of a `part`, and how many times it comes. Later runs of a line
/// are painted over earlier ones.
fn paint(
    picture: &Picture,
    spots: &Spots,
    part: Rect,
    mut put: impl FnMut(Runs<'_>, usize) -> io::Result<()>,
) -> io::Result<()> {
    let (scale, has_grid) = (picture.layout.zoom.scale as usize, picture.layout.has_grid);
    let (cols, grid_color) = (part.size.cols, (picture.palette.len() - 1) as u8);
    let across = || iter::once((0..cols * scale + 1, grid_color));
    for row in part.rows() {
        if has_grid {
            put(&mut across(), 1)?;
        }
        let cell =
            |(index, col)| (index * scale..(index + 1) * scale, spots.state(Pos::new(row, col)));
        let lines =
            (0..=cols).take_while(|_| has_grid).map(|it| (it * scale..it * scale + 1, grid_color));
        put(&mut part.cols().enumerate().map(cell).chain(lines), scale - usize::from(has_grid))?;
    }
    if has_grid { put(&mut across(), 1) } else { Ok(()) }
}
