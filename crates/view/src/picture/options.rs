//! From a world or a run to the frames of a picture, within the limits.

use std::time::Duration;

use torula::grid::Size;
use torula::life::internal::age_planes;
use torula::life::{Bounds, Control, Count, Engine, Pacer, Rule, Viewport, World};

use super::{Frame, Layout, Picture, PictureFormat};
use crate::spots::{Spots, palette};
use crate::zoom::{Sizing, area, around, extent};
use crate::{Error, USUAL_INTERVAL, series};

/// With no scale given, these are the longest sides in pixels.
const STILL_SIDE: usize = 2048;
const ANIMATION_SIDE: usize = 1024;

/// How to draw: live cells red on black or in their rule's colors, the whole board or on the plane all that is alive.
///
/// ```
/// use torula::Starter;
/// use torula::life::Control;
/// use torula_view::{PictureFormat, PictureOptions};
///
/// let mut engine = Starter::named("glider")?.world().start()?;
/// let options = PictureOptions::new().scale(4).every(2u32);
/// let picture = options.animate(&mut *engine, &120u32.into(), &Control::new())?;
/// assert!(picture.encode(PictureFormat::Gif)?.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PictureOptions {
    sizing: Sizing,
    interval: Duration,
    every: Count,
    max_pixels: u64,
    max_memory: usize,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            sizing: Sizing::USUAL,
            interval: USUAL_INTERVAL,
            every: 1u32.into(),
            max_pixels: 1 << 32,
            max_memory: usize::MAX,
        }
    }
}

impl PictureOptions {
    /// Ten pixels a cell or less to fit, and every generation for half a second.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws each cell this many pixels wide, at least 1.
    ///
    /// Without it, a picture is zoomed out to fit in 2,048 pixels and an animation in 1,024.
    pub fn scale(self, pixels: u32) -> Self {
        Self { sizing: Sizing::Exactly(pixels), ..self }
    }

    /// Shows each frame for this long. A GIF counts in hundredths of a second, from two up.
    pub fn interval(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Leaves this many generations between frames, at least 1.
    pub fn every(self, generations: impl Into<Count>) -> Self {
        Self { every: generations.into().max(1u32.into()), ..self }
    }

    /// Refuses more than this many pixels, summed over the frames. The default is 2^32.
    pub fn max_pixels(self, pixels: u64) -> Self {
        Self { max_pixels: pixels, ..self }
    }

    /// Refuses frames that would not fit beside an engine that has this cap on its memory.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Draws a world.
    ///
    /// # Errors
    ///
    /// If the picture would pass the limit, or does not fit in memory.
    pub fn draw(&self, world: &World) -> Result<Picture, Error> {
        let pattern = world.framed_pattern();
        let layout = self.lay_out(pattern.frame(), STILL_SIDE, 1.0)?;
        let bytes = area(layout.viewport.size()) * bits_for(world.rule()) / 8.0;
        series::check_memory(self.max_memory, world.topology(), bytes)?;
        let spots = Spots::of_pattern(&pattern, world.rule().states(), &layout.viewport)?;
        let (frames, palette) = (vec![Frame::new(spots, &layout)], palette(world.rule()));
        Ok(Picture { frames, layout, palette, interval: self.interval })
    }

    /// Runs an engine, and draws the generations that it starts and ends with and those between.
    ///
    /// If `control` stops the run, the animation ends at the generation reached.
    ///
    /// # Errors
    ///
    /// If the engine fails, or as soon as it is plain that the frames would pass the limit.
    pub fn animate(
        &self,
        engine: &mut dyn Engine,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Picture, Error> {
        let planned = series::length(generations, &self.every);
        let (mut frames, mut covered) = (Vec::new(), None);
        let mut pacer = Pacer::new(generations).every(&self.every);
        loop {
            covered = around(covered.into_iter().chain(extent(engine)?));
            let layout =
                self.lay_out(&covered.clone().unwrap_or_default(), ANIMATION_SIDE, planned)?;
            // A frame is kept as bit planes, and encoded from a byte a pixel.
            let bytes = series::total(area(layout.viewport.size()), planned)
                * bits_for(engine.rule())
                / 8.0
                + area(layout.size());
            series::check_memory(self.max_memory, engine.topology(), bytes)?;
            frames.push(Frame::new(Spots::of(engine, &layout.viewport)?, &layout));
            if !pacer.advance(engine, control)? {
                return Ok(Picture {
                    frames,
                    layout,
                    palette: palette(engine.rule()),
                    interval: self.interval,
                });
            }
        }
    }

    /// Says before a long run whether a board of this size can be drawn at all.
    ///
    /// # Errors
    ///
    /// If one frame would pass the limit, or be too wide for the format.
    pub fn check(&self, board: Size, format: PictureFormat) -> Result<(), Error> {
        format.check(self.lay_out(&board.into(), STILL_SIDE, 1.0)?.size())
    }

    fn lay_out(&self, shown: &Bounds, side: usize, frames: f64) -> Result<Layout, Error> {
        let zoom = self.sizing.zoom(shown, Size::square(side));
        let within_limit = |viewport: &Viewport| {
            let pixels = area(viewport.size()) * f64::from(zoom.scale).powi(2);
            series::total(pixels, frames) <= self.max_pixels as f64
        };
        let viewport = zoom.viewport_over(shown).filter(within_limit);
        let viewport = viewport.ok_or(Error::TooManyPixels { max: self.max_pixels })?;
        Ok(Layout { viewport, zoom })
    }
}

/// The bits that a spot is kept in.
fn bits_for(rule: &Rule) -> f64 {
    (1 + age_planes(rule.states())) as f64
}
