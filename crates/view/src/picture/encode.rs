//! From spots to the bytes of a PNG or a GIF.

use std::io::{self, Write};
use std::iter;

use torula::grid::{Pos, Rect, Size};

use super::Picture;
use crate::Error;
use crate::spots::Spots;

/// The shortest frame delay. Browsers replace a shorter one with a tenth of a second.
const LEAST_CENTISECONDS: u128 = 2;

pub(super) fn png(picture: &Picture, out: &mut dyn Write) -> Result<(), Error> {
    let size = picture.size();
    let spots = picture.frames().next_back().expect("a picture has a frame")?;
    let scale = picture.layout.zoom.scale as usize;

    let mut encoder = png::Encoder::new(out, size.cols as u32, size.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    let has_two = picture.palette.len() == 2;
    encoder.set_depth(if has_two { png::BitDepth::One } else { png::BitDepth::Eight });
    encoder.set_palette(picture.palette.as_flattened());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut stream = writer.stream_writer().map_err(io::Error::other)?;
    for row in 0..spots.size().rows {
        let mut line = vec![0; if has_two { size.cols.div_ceil(8) } else { size.cols }];
        for col in (0..spots.size().cols).filter(|&col| spots.lit[Pos::new(row, col)]) {
            let pixels = col * scale..(col + 1) * scale;
            match has_two {
                true => pixels.for_each(|x| line[x / 8] |= 0x80 >> (x % 8)),
                false => line[pixels].fill(spots.state(Pos::new(row, col))),
            }
        }
        (0..scale).try_for_each(|_| stream.write_all(&line))?;
    }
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
        let frame =
            gif::Frame { delay, ..patch(&spots, part, picture.layout.zoom.scale as usize)? };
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
fn patch(spots: &Spots, part: Rect, scale: usize) -> io::Result<gif::Frame<'static>> {
    let width = part.cols().len() * scale;
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(width * part.rows().len() * scale)?;
    for row in part.rows() {
        let start = pixels.len();
        for col in part.cols() {
            pixels.extend(iter::repeat_n(spots.state(Pos::new(row, col)), scale));
        }
        (1..scale).for_each(|_| pixels.extend_from_within(start..start + width));
    }
    Ok(gif::Frame {
        top: (part.rows().start * scale) as u16,
        left: (part.cols().start * scale) as u16,
        height: (part.rows().len() * scale) as u16,
        width: width as u16,
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    })
}
