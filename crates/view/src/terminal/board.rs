//! Cells as half blocks and braille.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::symbols::braille::BRAILLE;
use torula::grid::Pos;
use torula::life::Bounds;

use super::{BLOCK, DOTS};
use crate::controls::{Controls, Pixel};
use crate::playback::Image;
use crate::zoom::surface_in;

/// From the fixed part of the 256-color palette, which themes leave alone.
pub(super) const ALIVE: Color = Color::Indexed(196);
#[cfg(test)]
pub(super) const DEAD: Color = Color::Indexed(16);
pub(super) const BEYOND: Color = Color::Indexed(236);
const PEN_ON_ALIVE: Color = Color::Indexed(217);
const PEN_ON_DEAD: Color = Color::Indexed(244);

type Place = [Range<i64>; 2];

/// Where things lie, in dots.
struct Canvas<'a> {
    image: Option<(&'a Image, Place)>,
    board: Place,
    palette: Vec<Color>,
    pen: Option<Place>,
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, controls: &Controls) {
    let (camera, image) = (&controls.camera, controls.scene().image.as_deref());
    let canvas = Canvas {
        image: image.map(|image| (image, camera.place(&image.viewport.bounds()))),
        board: camera.place(&surface_in(controls.status().topology, &camera.viewport().bounds())),
        palette: controls.status().palette.iter().copied().map(nearest).collect(),
        pen: controls.pen.as_ref().map(|pen| camera.place(&Bounds::spanning(pen, pen))),
    };
    for at in area.positions() {
        let (top, left) = (i64::from(at.y - area.y) * DOTS[0], i64::from(at.x - area.x) * DOTS[1]);
        let (symbol, front, back) = match camera.zoom().scale {
            1 => canvas.braille(top, left),
            _ => canvas.blocks(top, left),
        };
        buffer[at].set_char(symbol).set_fg(front).set_bg(back);
    }
}

impl Canvas<'_> {
    /// Live cells are always drawn in the foreground, so that they show without color too.
    fn blocks(&self, top: i64, left: i64) -> (char, Color, Color) {
        let dots = [[top, left], [top + i64::from(BLOCK), left]];
        let [upper, lower] = dots.map(|dot| self.color(dot));
        match dots.map(|dot| self.is_alive(dot)) {
            [true, true] if upper == lower => ('█', upper, lower),
            [false, true] => ('▄', lower, upper),
            _ if upper == lower => (' ', ALIVE, lower),
            _ => ('▀', upper, lower),
        }
    }

    fn braille(&self, top: i64, left: i64) -> (char, Color, Color) {
        let dots = || (0..8).map(|dot| [top + dot / 2, left + dot % 2]);
        let lit = dots().rfold(0, |bits, dot| bits << 1 | usize::from(self.is_alive(dot)));
        let back = match dots().any(|dot| self.is_on_board(dot)) {
            _ if dots().any(|dot| self.is_under_pen(dot)) => PEN_ON_DEAD,
            true => self.palette[0],
            false => BEYOND,
        };
        // A character has one color, which is that of the lowest live state in it.
        let lowest = dots().map(|dot| self.state(dot)).filter(|&state| state > 0).min();
        (if lit == 0 { ' ' } else { BRAILLE[lit] }, self.color_of(lowest.unwrap_or(1)), back)
    }

    fn color(&self, dot: Pixel) -> Color {
        match (self.is_alive(dot), self.is_under_pen(dot)) {
            (true, true) => PEN_ON_ALIVE,
            (false, true) => PEN_ON_DEAD,
            (false, false) if !self.is_on_board(dot) => BEYOND,
            _ => self.color_of(self.state(dot)),
        }
    }

    fn color_of(&self, state: u8) -> Color {
        self.palette.get(usize::from(state)).copied().unwrap_or(ALIVE)
    }

    fn is_alive(&self, dot: Pixel) -> bool {
        self.state(dot) > 0
    }

    fn state(&self, dot: Pixel) -> u8 {
        let Some((image, place)) = self.image.as_ref().filter(|(_, place)| covers(place, dot))
        else {
            return 0;
        };
        let spot = |axis: usize, spots: usize| {
            let Range { start, end } = place[axis];
            ((dot[axis] - start) * spots as i64 / (end - start)) as usize
        };
        let size = image.spots.size();
        image.spots.state(Pos::new(spot(0, size.rows), spot(1, size.cols)))
    }

    fn is_on_board(&self, dot: Pixel) -> bool {
        covers(&self.board, dot)
    }

    fn is_under_pen(&self, dot: Pixel) -> bool {
        self.pen.as_ref().is_some_and(|pen| covers(pen, dot))
    }
}

fn covers([rows, cols]: &Place, [row, col]: Pixel) -> bool {
    rows.contains(&row) && cols.contains(&col)
}

/// The nearest color in the cube of the 256-color palette, whose levels are 0, and 95 to 255 by 40.
fn nearest(color: [u8; 3]) -> Color {
    let level = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    Color::Indexed(16 + color.into_iter().fold(0, |index, value| 6 * index + level(value)))
}
