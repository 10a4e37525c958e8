//! Pictures of a world, and animations of a run.
//!
//! Frames are kept as bit planes until they are encoded. So a pattern on the plane is run only
//! once, though what it will cover is known only at the end.

mod encode;
mod format;
mod options;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

pub use format::PictureFormat;
pub use options::PictureOptions;
use torula::grid::Size;
use torula::life::{Pattern, Viewport};

use crate::spots::Spots;
use crate::theme::Color;
use crate::zoom::{Zoom, area};
use crate::{Error, series};

/// One frame or many, ready to be encoded. [`PictureOptions`] makes it.
#[derive(Clone, Debug)]
pub struct Picture {
    frames: Vec<Frame>,
    layout: Layout,
    states: usize,
    /// The color of each state, and last that of any grid.
    palette: Vec<Color>,
    interval: Duration,
}

/// The lit spots of one generation, at a zoom that fits all the generations up to it.
#[derive(Clone, Debug)]
struct Frame {
    spots: Pattern,
    zoom: Zoom,
}

/// Which spots a picture shows, and how large.
#[derive(Clone, Debug)]
struct Layout {
    viewport: Viewport,
    zoom: Zoom,
    has_grid: bool,
}

impl Picture {
    /// The height and width in pixels.
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// Leaves out frames, evenly, until the rest have at most so many pixels in all. The first and
    /// the last always stay.
    ///
    /// Encoding takes time in proportion to the pixels, so this bounds it.
    #[must_use]
    pub fn thinned(mut self, max_pixels: u64) -> Self {
        let room = series::most(area(self.size()), max_pixels as f64).max(2);
        let last = self.frames.len() - 1;
        let step = last.div_ceil(room - 1).max(1);
        let kept = self.frames.into_iter().enumerate();
        let kept = kept.filter(|&(index, _)| index % step == 0 || index == last);
        self.frames = kept.map(|(_, frame)| frame).collect();
        self
    }

    /// The bytes of a file: for PNG the last frame, and for GIF all of them in a loop.
    ///
    /// # Errors
    ///
    /// If the picture is too wide for the format, or does not fit in memory.
    pub fn encode(&self, format: PictureFormat) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, format).map(|()| bytes)
    }

    fn write(&self, out: &mut dyn Write, format: PictureFormat) -> Result<(), Error> {
        format.check(self.size())?;
        match format {
            PictureFormat::Png => encode::png(self, out),
            PictureFormat::Gif => encode::gif(self, out),
        }
    }

    /// Replaces a file, all at once or not at all. A name that ends in `.gz` is compressed.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode), or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>, format: PictureFormat) -> Result<(), Error> {
        let saved = torula::io::replace_file(&path, |file| self.write(file, format));
        saved.map_err(|error| match error {
            Error::Io(source) => Error::Save { path: path.as_ref().to_owned(), source },
            error => error,
        })
    }

    /// The frames in the final layout.
    fn frames(&self) -> impl DoubleEndedIterator<Item = Result<Spots, Error>> {
        let Layout { viewport, zoom, .. } = &self.layout;
        self.frames.iter().map(move |frame| {
            let corner = frame.zoom.spot_of(&viewport.bounds().top_left);
            let further_out = zoom.shift - frame.zoom.shift;
            let viewport = Viewport::new(corner, viewport.size()).zoomed_out(further_out);
            Ok(Spots::of_pattern(&frame.spots, self.states, &viewport)?)
        })
    }
}

impl Layout {
    fn size(&self) -> Size {
        let (spots, scale) = (self.viewport.size(), self.zoom.scale as usize);
        let pixels =
            |spots: usize| spots.saturating_mul(scale).saturating_add(self.has_grid.into());
        Size::new(pixels(spots.rows), pixels(spots.cols))
    }
}

impl Frame {
    fn new(spots: Spots, layout: &Layout) -> Self {
        let corner = layout.zoom.spot_of(&layout.viewport.bounds().top_left);
        Self { spots: spots.into_pattern().moved_to(corner), zoom: layout.zoom }
    }
}
