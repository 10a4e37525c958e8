//! What a screen is given to draw: the spots of a viewport, shaded by density when zoomed out.

use torula::grid::{BitGrid, Grid, Pos, Rect, Size};
use torula::life::{Engine, Pattern, Point, Viewport};

use crate::Error;
use crate::spots::Spots;
use crate::theme::{Color, RED, mix};
use crate::zoom::area;

/// If fewer than one in so many spots are lit, each is drawn bright and with a halo of 1, or of 2.
const SPARSE: [usize; 2] = [200, 5000];

/// Shades, out of 255.
const FAINTEST: f32 = 70.0;
const HALO: u8 = 150;

/// Zoomed out, up to so many cells are drawn in the colors of their states.
const MAX_STATES_FETCHED: f64 = (1 << 22) as f64;

/// The most rows of a spot that are counted. Of each, at most a word is.
const SAMPLED_ROWS: usize = 4;

/// On the plane, density is judged from a view that is so many powers of two finer.
const FINER: u32 = 2;

/// Until the next image arrives, a screen redraws this one at the camera's position, so panning
/// stays smooth during a slow step.
#[derive(Debug)]
pub(crate) struct Image {
    pub viewport: Viewport,
    pub spots: Spots,
    /// How far each spot is from the color of state 0 towards that of state 1.
    shades: Option<Grid<u8>>,
}

impl Image {
    pub(crate) fn of(engine: &dyn Engine, viewport: Viewport) -> Result<Self, Error> {
        let (mut spots, size) = (Spots::of(engine, &viewport)?, viewport.size());
        let lit = spots.lit.count_ones();
        let is_sparse = |&one_in: &usize| lit * one_in < size.rows * size.cols;
        let shades = match (viewport.zoom(), SPARSE.into_iter().take_while(is_sparse).count()) {
            (0, _) => None,
            (_, 0) if let Some(states) = lowest_states(engine, &viewport, &spots.lit)? => {
                spots = Spots::of_states(states);
                None
            }
            (_, 0) => Some(densities(engine, &viewport, &spots.lit)?),
            (_, radius) => Some(halos(&spots.lit, radius)),
        };
        Ok(Self { viewport, spots, shades })
    }

    pub(crate) fn of_pattern(
        pattern: &Pattern,
        states: usize,
        viewport: Viewport,
    ) -> Result<Self, Error> {
        Ok(Self { spots: Spots::of_pattern(pattern, states, &viewport)?, viewport, shades: None })
    }

    /// The color of a spot, unless it shows nothing.
    pub(crate) fn color(&self, spot: Pos, palette: &[Color]) -> Option<Color> {
        let tone = self.shades.as_ref().map_or_else(|| self.spots.state(spot), |it| it[spot]);
        self.color_of_tone(tone, palette)
    }

    /// Each spot's [`color`](Self::color) as a pixel, in reading order.
    #[cfg(feature = "window")]
    pub(crate) fn pixels<P: Copy>(
        &self,
        palette: &[Color],
        pixel: impl Fn(Option<Color>) -> P,
    ) -> Vec<P> {
        let of_tone: [P; 256] =
            std::array::from_fn(|tone| pixel(self.color_of_tone(tone as u8, palette)));
        if let Some(tones) = self.shades.as_ref().or(self.spots.states.as_ref()) {
            return tones.iter().map(|&tone| of_tone[usize::from(tone)]).collect();
        }
        let Size { rows, cols } = self.spots.size();
        let mut pixels = vec![of_tone[0]; rows * cols];
        self.spots.lit.paint(&mut pixels, cols, 1, [of_tone[0], of_tone[1]]);
        pixels
    }

    /// A spot's tone is its shade if the image has shades, and else its state.
    fn color_of_tone(&self, tone: u8, palette: &[Color]) -> Option<Color> {
        (tone > 0).then(|| match self.shades {
            Some(_) => mix(palette[0], palette[1], f32::from(tone) / 255.0),
            // An image can be older than the rule.
            None => *palette.get(usize::from(tone)).unwrap_or(&RED),
        })
    }
}

fn halos(lit: &BitGrid, radius: usize) -> Grid<u8> {
    let mut shades = Grid::filled(lit.size(), 0);
    for Pos { row, col } in lit.ones() {
        let near = |at: usize, len: usize| at.saturating_sub(radius)..len.min(at + radius + 1);
        for row in near(row, lit.size().rows) {
            near(col, lit.size().cols).for_each(|col| shades[Pos::new(row, col)] = HALO);
        }
    }
    lit.ones().for_each(|spot| shades[spot] = u8::MAX);
    shades
}

/// The lowest live state in each spot, if the rule has several and the cells are few enough to fetch.
fn lowest_states(
    engine: &dyn Engine,
    viewport: &Viewport,
    lit: &BitGrid,
) -> Result<Option<Grid<u8>>, Error> {
    let zoom = viewport.zoom();
    let is_small = |part: &Rect| area(part.size) * f64::from(2 * zoom).exp2() <= MAX_STATES_FETCHED;
    let Some(Rect { origin, size }) =
        lit.bounding_rect().filter(|it| engine.rule().states() > 2 && is_small(it))
    else {
        return Ok(None);
    };
    let corner = viewport.bounds().top_left + Point::new(origin.row << zoom, origin.col << zoom);
    let cells = engine
        .view_states(&Viewport::new(corner, Size::new(size.rows << zoom, size.cols << zoom)))?;
    let mut states = Grid::filled(lit.size(), 0);
    for (cell, &state) in cells.cells().filter(|&(_, &state)| state > 0) {
        let lowest =
            &mut states[Pos::new(origin.row + (cell.row >> zoom), origin.col + (cell.col >> zoom))];
        *lowest = if *lowest == 0 { state } else { state.min(*lowest) };
    }
    Ok(Some(states))
}

fn densities(engine: &dyn Engine, viewport: &Viewport, lit: &BitGrid) -> Result<Grid<u8>, Error> {
    let (zoom, corner) = (viewport.zoom(), viewport.bounds().top_left);
    if engine.topology().size().is_some()
        && let [Ok(top), Ok(left)] = [&corner.row, &corner.col].map(isize::try_from)
        && zoom < 32
    {
        return Ok(shade(lit, &*engine.to_world()?.to_bits()?, [top, left], zoom, true));
    }
    let (finer, Size { rows, cols }) = (zoom.min(FINER), lit.size());
    let fine =
        Viewport::new(corner, Size::new(rows << finer, cols << finer)).zoomed_out(zoom - finer);
    Ok(shade(lit, &engine.view(&fine)?, [0, 0], finer, zoom == finer))
}

/// Each lit spot covers 2^`zoom` bits of `fine` each way, and the first starts at `corner`.
fn shade(
    lit: &BitGrid,
    fine: &BitGrid,
    corner: [isize; 2],
    zoom: u32,
    are_cells: bool,
) -> Grid<u8> {
    let side = 1usize << zoom;
    let (rows, width) = (side.min(SAMPLED_ROWS), side.min(64));
    // Few patterns have more than half of their cells alive.
    let full = (rows * width) as f32 / if are_cells { 2.0 } else { 1.0 };
    let shade_of = |count| FAINTEST + (255.0 - FAINTEST) * (count as f32 / full).min(1.0).sqrt();
    let shade_of: Vec<_> = (0..=rows * width).map(|count| shade_of(count) as u8).collect();

    let mut shades = Grid::filled(lit.size(), 0);
    for spot in lit.ones() {
        let top = (spot.row << zoom).wrapping_add_signed(corner[0]);
        let left = (spot.col << zoom).wrapping_add_signed(corner[1]);
        let count = |sample: usize| {
            let word = (top + sample * (side / rows)) * fine.words_per_row() + left / 64;
            let cells = fine.words().get(word).map_or(0, |word| word >> (left % 64));
            (cells << (64 - width)).count_ones() as usize
        };
        shades[spot] = shade_of[(0..rows).map(count).sum::<usize>()];
    }
    shades
}

#[cfg(test)]
mod tests {
    use torula::life::{Boundary, RuleBook, Soup, World};

    use super::*;
    use crate::Theme;

    fn redness(world: &World, zoom: u32, spot: Pos) -> u8 {
        let viewport = Viewport::new(Point::new(-64, -64), Size::square(50)).zoomed_out(zoom);
        let image = Image::of(&*world.clone().start().unwrap(), viewport).unwrap();
        image.color(spot, &Theme::Dark.palette(world.rule())).map_or(0, |[red, ..]| red)
    }

    #[test]
    fn a_denser_soup_is_brighter() {
        for edges in [Boundary::Wrap, Boundary::Unbounded] {
            let brightness = [0.01, 0.05, 0.5].map(|density| {
                let soup = World::random(Soup::new(1).with_density(density).unwrap());
                let soup = soup.size(Size::square(300)).boundary(edges).build().unwrap();
                assert_eq!(redness(&soup, 3, Pos::new(7, 20)), 0);
                (8..40).map(|col| u32::from(redness(&soup, 3, Pos::new(20, col)))).sum::<u32>() / 32
            });
            assert!(
                brightness[0] + 30 < brightness[1] && brightness[1] + 30 < brightness[2],
                "{brightness:?}"
            );
        }
    }

    #[test]
    fn a_circuit_keeps_its_colors() {
        let wire = Grid::from_fn(Size::new(8, 40), |pos| if pos == Pos::new(5, 5) { 1 } else { 3 });
        let rule = RuleBook::new().rule("WireWorld").unwrap();
        let world = World::builder(Pattern::from_states(&wire)).rule(rule.clone()).build().unwrap();
        let [_, head, _, wire] = Theme::Dark.palette(&rule)[..] else { panic!("four states") };
        assert_eq!([16, 17].map(|col| redness(&world, 2, Pos::new(17, col))), [wire[0], head[0]]);
    }

    #[test]
    #[cfg(feature = "window")]
    fn the_pixels_are_the_colors_of_the_spots() {
        for (rule, zoom) in [("B3/S23", 0), ("B3/S23", 2), ("345/2/4", 0), ("345/2/4", 2)] {
            let rule = RuleBook::new().rule(rule).unwrap();
            let soup = World::random(Soup::new(1)).size(Size::square(100)).rule(rule.clone());
            let mut engine = soup.build().unwrap().start().unwrap();
            engine.step_by(5).unwrap();
            let viewport = Viewport::new(Point::new(-8, -8), Size::new(30, 75)).zoomed_out(zoom);
            let (image, palette) =
                (Image::of(&*engine, viewport).unwrap(), Theme::Dark.palette(&rule));
            let colors = image.spots.size().positions().map(|spot| image.color(spot, &palette));
            let pixels = image.pixels(&palette, |color| color);
            assert_eq!(pixels, Vec::from_iter(colors), "{rule} at {zoom}");
            assert!(pixels.contains(&None) && pixels.iter().any(Option::is_some));
        }
    }

    #[test]
    fn a_lone_cell_is_bright_and_has_a_halo() {
        let world = World::new(Pattern::from_points([Point::ORIGIN]).unwrap());
        assert_eq!([4, 5, 6].map(|col| redness(&world, 4, Pos::new(4, col))), [255, HALO, 0]);
    }
}
