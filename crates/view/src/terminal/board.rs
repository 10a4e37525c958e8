//! Cells as half blocks and braille.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style;
use ratatui::symbols::braille::BRAILLE;
use torula::grid::Pos;
use torula::life::{Boundary, Bounds};

use super::{BLOCK, DOTS};
use crate::controls::{Controls, Pixel};
use crate::image::Image;
use crate::theme::{ACCENT, Color, FROST, against, mix};
use crate::zoom::surface_in;

type Place = [Range<i64>; 2];

/// Where things lie, in dots.
struct Canvas<'a> {
    cells: Option<(&'a Image, Place)>,
    piece: Option<(&'a Image, Place)>,
    board: Place,
    /// The width of a frozen border, or 0.
    frost: i64,
    palette: &'a [Color],
    /// The selection and the cursor, each with its share of the accent.
    marks: Vec<(Place, f32)>,
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, controls: &Controls) {
    let (camera, scene, status) = (&controls.camera, controls.scene(), controls.status());
    let place = |image: &Image| camera.place(&image.viewport.bounds());
    let cursor = controls.cursor.as_ref().map(|cell| Bounds::spanning(cell, cell));
    let marks = [(&status.selection, 0.4), (&cursor, 0.7)].into_iter();
    let is_frozen = status.topology.boundary() == Some(Boundary::Frozen);
    let canvas = Canvas {
        cells: scene.image.as_deref().map(|image| (image, place(image))),
        piece: scene.piece.as_deref().map(|image| (image, place(image))),
        board: camera.place(&surface_in(status.topology, &camera.viewport().bounds())),
        frost: if is_frozen { camera.zoom().scale.into() } else { 0 },
        palette: &status.palette,
        marks: marks
            .filter_map(|(area, share)| Some((camera.place(area.as_ref()?), share)))
            .collect(),
    };
    for at in area.positions() {
        let (top, left) = (i64::from(at.y - area.y) * DOTS[0], i64::from(at.x - area.x) * DOTS[1]);
        let (symbol, front, back) = match camera.zoom().scale {
            1 => canvas.braille(top, left),
            _ => canvas.blocks(top, left),
        };
        buffer[at].set_char(symbol).set_fg(nearest(front)).set_bg(nearest(back));
    }
}

impl Canvas<'_> {
    /// Live cells are always drawn in the foreground, so that they show without color too.
    fn blocks(&self, top: i64, left: i64) -> (char, Color, Color) {
        let dots = [[top, left], [top + i64::from(BLOCK), left]];
        let [upper, lower] = dots.map(|dot| self.live(dot).unwrap_or_else(|| self.ground(dot)));
        match dots.map(|dot| self.live(dot).is_some()) {
            [true, true] if upper == lower => ('█', upper, lower),
            [false, true] => ('▄', lower, upper),
            _ if upper == lower => (' ', upper, lower),
            _ => ('▀', upper, lower),
        }
    }

    /// A character has two colors. Each is that of a dot which stands out most from the plain ground.
    fn braille(&self, top: i64, left: i64) -> (char, Color, Color) {
        let dots = [0, 1, 2, 3, 4, 5, 6, 7].map(|dot| [top + dot / 2, left + dot % 2]);
        let live = dots.map(|dot| self.live(dot));
        let lit = live.iter().rfold(0, |bits, dot| bits << 1 | usize::from(dot.is_some()));
        let contrast = |color: &Color| {
            (0..3).map(|i| u32::from(color[i].abs_diff(self.palette[0][i]))).sum::<u32>()
        };
        let grounds =
            dots.into_iter().filter(|&dot| covers(&self.board, dot)).map(|dot| self.ground(dot));
        let back = grounds.max_by_key(contrast).unwrap_or_else(|| self.ground(dots[0]));
        let front = live.into_iter().flatten().max_by_key(contrast).unwrap_or(back);
        (if lit == 0 { ' ' } else { BRAILLE[lit] }, front, back)
    }

    fn live(&self, dot: Pixel) -> Option<Color> {
        let color_in = |layer: &Option<(&Image, Place)>| {
            let (image, place) = layer.as_ref().filter(|(_, place)| covers(place, dot))?;
            let spot = |axis: usize, spots: usize| {
                let Range { start, end } = place[axis];
                ((dot[axis] - start) * spots as i64 / (end - start)) as usize
            };
            let size = image.spots.size();
            let spot = Pos::new(spot(0, size.rows), spot(1, size.cols));
            image.color(spot, self.palette).filter(|_| image.spots.lit[spot])
        };
        color_in(&self.piece)
            .map(|_| ACCENT)
            .or_else(|| Some(self.tinted(color_in(&self.cells)?, dot)))
    }

    fn ground(&self, dot: Pixel) -> Color {
        match covers(&self.board, dot) {
            true => self.tinted(self.palette[0], dot),
            false => against(self.palette[0], 0.19),
        }
    }

    fn tinted(&self, color: Color, dot: Pixel) -> Color {
        let inner = self.board.clone().map(|span| span.start + self.frost..span.end - self.frost);
        let color = if covers(&inner, dot) { color } else { mix(color, FROST.0, FROST.1) };
        let marks = self.marks.iter().filter(|(place, _)| covers(place, dot));
        marks.fold(color, |color, &(_, share)| mix(color, ACCENT, share))
    }
}

fn covers([rows, cols]: &Place, [row, col]: Pixel) -> bool {
    rows.contains(&row) && cols.contains(&col)
}

/// The nearest color in the fixed part of the 256-color palette, which themes leave alone. That is
/// a cube whose levels are 0, and 95 to 255 by 40, and then grays from 8 to 238 by 10.
pub(super) fn nearest(color: Color) -> style::Color {
    let level = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    style::Color::Indexed(match color {
        [gray @ 4..=242, ..] if color == [gray; 3] => 232 + (gray - 3) / 10,
        _ => 16 + color.into_iter().fold(0, |index, value| 6 * index + level(value)),
    })
}
