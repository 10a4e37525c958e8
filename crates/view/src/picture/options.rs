//! From a world or a run to the frames of a picture, within the limits.

use std::time::Duration;

use torula::analysis::Identity;
use torula::grid::Size;
use torula::life::internal::age_planes;
use torula::life::{
    Bounds, Control, Count, Engine, Pacer, Pattern, Point, Rule, Topology, Viewport, World,
};

use super::{Frame, Layout, Picture, PictureFormat};
use crate::drift::{Drift, wrapped};
use crate::spots::Spots;
use crate::theme::{Color, Theme, against};
use crate::zoom::{Sizing, area, around, extent, surface_in, widened};
use crate::{Error, USUAL_INTERVAL, series};

/// With no scale given, these are the longest sides in pixels.
const STILL_SIDE: usize = 2048;
const ANIMATION_SIDE: usize = 1024;

/// Below this scale, a grid would hide the cells.
const GRID_SCALE: u32 = 3;

/// How to draw. Unless told otherwise, a picture shows the whole board or on the plane all that is
/// alive, red on black or in the rule's colors.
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
    area: Option<Bounds>,
    margin: u64,
    drift: Option<Drift>,
    has_grid: bool,
    theme: Theme,
    colors: Vec<Color>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            sizing: Sizing::USUAL,
            interval: USUAL_INTERVAL,
            every: 1u32.into(),
            max_pixels: 1 << 32,
            max_memory: usize::MAX,
            area: None,
            margin: 0,
            drift: None,
            has_grid: false,
            theme: Theme::Dark,
            colors: Vec::new(),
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

    /// Shows this rectangle of cells.
    pub fn area(self, area: Bounds) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Shows so many more cells on each side.
    pub fn margin(self, cells: u64) -> Self {
        Self { margin: cells, ..self }
    }

    /// Moves an animation along with a spaceship, a rake or a puffer. Anything else has no effect.
    ///
    /// A spaceship that is run for its period then loops with no seam, as an oscillator does.
    pub fn follow(self, identity: &Identity) -> Self {
        Self { drift: Drift::of(identity), ..self }
    }

    /// Draws lines around the cells, if they are 3 pixels wide or more. The picture is then one
    /// pixel wider and higher.
    pub fn grid(self, has_grid: bool) -> Self {
        Self { has_grid, ..self }
    }

    /// Sets the colors of all states.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Gives the states from 0 on these colors, as red, green and blue. The rest keep the theme's.
    pub fn colors(self, colors: impl IntoIterator<Item = [u8; 3]>) -> Self {
        Self { colors: colors.into_iter().collect(), ..self }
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
        Ok(self.picture(vec![Frame::new(spots, &layout)], layout, world.rule()))
    }

    /// Runs an engine, and draws the generations that it starts and ends with and those between.
    ///
    /// The last is left out if it is the same as the first, since the animation loops.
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
        let start = engine.generation();
        loop {
            let followed = self.drift.map(|drift| held_still(engine, drift, &start)).transpose()?;
            let extent = match &followed {
                _ if self.area.is_some() => None,
                Some(pattern) if engine.topology().size().is_none() => pattern.bounds(),
                _ => extent(engine)?,
            };
            covered = around(covered.into_iter().chain(extent));
            let layout =
                self.lay_out(&covered.clone().unwrap_or_default(), ANIMATION_SIDE, planned)?;
            // A frame is kept as bit planes, and encoded from a byte a pixel.
            let bytes = series::total(area(layout.viewport.size()), planned)
                * bits_for(engine.rule())
                / 8.0
                + area(layout.size());
            series::check_memory(self.max_memory, engine.topology(), bytes)?;
            let spots = match &followed {
                Some(pattern) => {
                    Spots::of_pattern(pattern, engine.rule().states(), &layout.viewport)?
                }
                None => Spots::of(engine, &layout.viewport)?,
            };
            frames.push(Frame::new(spots, &layout));
            if !pacer.advance(engine, control)? {
                if let [first, .., last] = &frames[..]
                    && last.zoom.shift == 0
                    && first.spots == last.spots
                {
                    frames.pop();
                }
                return Ok(self.picture(frames, layout, engine.rule()));
            }
        }
    }

    fn picture(&self, frames: Vec<Frame>, layout: Layout, rule: &Rule) -> Picture {
        let mut palette = self.theme.palette(rule);
        palette.iter_mut().zip(&self.colors).for_each(|(color, &given)| *color = given);
        if layout.has_grid {
            let line = against(palette[0], 0.18);
            // With 256 states, the lines have to take the color of the last.
            palette.extend((palette.len() < 256).then_some(line));
        }
        Picture { frames, layout, states: rule.states(), palette, interval: self.interval }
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
        let shown = &widened(self.area.as_ref().unwrap_or(shown).clone(), &self.margin.into());
        let zoom = self.sizing.zoom(shown, Size::square(side));
        let within_limit = |viewport: &Viewport| {
            let pixels = area(viewport.size()) * f64::from(zoom.scale).powi(2);
            series::total(pixels, frames) <= self.max_pixels as f64
        };
        let viewport = zoom.viewport_over(shown).filter(within_limit);
        let viewport = viewport.ok_or(Error::TooManyPixels { max: self.max_pixels })?;
        Ok(Layout { viewport, zoom, has_grid: self.has_grid && zoom.scale >= GRID_SCALE })
    }
}

/// The cells, moved back by as much as they have drifted since generation `start`.
fn held_still(engine: &dyn Engine, drift: Drift, start: &Count) -> Result<Pattern, Error> {
    let (topology, back) = (engine.topology(), drift.between(&engine.generation(), start));
    let pattern = engine.to_world()?.into_pattern().moved_by(&wrapped(back, topology));
    let Some(live) = pattern.bounds().filter(|_| topology != Topology::PLANE) else {
        return Ok(pattern);
    };
    // What has gone over an edge comes in at the opposite one.
    let (surface, [rows, cols]) =
        (surface_in(topology, &live), topology.sides().map(Option::unwrap_or_default));
    let mut rolled = Pattern::default();
    for (rows, cols) in [(0, 0), (0, cols), (rows, 0), (rows, cols)] {
        let copy = pattern.clone().moved_by(&(Point::ORIGIN - Point::new(rows, cols)));
        rolled = rolled.union(&copy.cropped(&surface)?)?;
    }
    Ok(rolled)
}

/// The bits that a spot is kept in.
fn bits_for(rule: &Rule) -> f64 {
    (1 + age_planes(rule.states())) as f64
}
