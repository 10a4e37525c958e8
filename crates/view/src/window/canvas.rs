//! Painting the cells, and what lies around and over them.
//!
//! The cells and their surround fill each pixel once, since filling is slow without a GPU.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, TextureId, Vec2, pos2, vec2,
};
use torula::life::{Boundary, Bounds, Point};

use super::mouse::pixel;
use super::widgets::color;
use crate::axis::round_step;
use crate::controls::Camera;
use crate::playback::Status;
use crate::theme::{ACCENT, FROST, against};
use crate::zoom::surface_in;

/// The room for the numbers of the rows, and of the columns.
pub(super) const GUTTERS: Vec2 = vec2(56.0, 20.0);

/// From this scale up, cells have lines between them.
const GRID_SCALE: u32 = 8;

/// The most characters of a row's number. A longer one is shown by its end.
const LONGEST_NUMBER: usize = 7;

/// The picture of an area, with a texel a spot.
pub(super) struct Texture {
    pub id: TextureId,
    pub area: Bounds,
}

pub(super) struct Canvas<'a> {
    /// Clipped to the screen.
    pub painter: Painter,
    pub camera: &'a Camera,
    pub status: &'a Status,
    /// The part of the window that the camera fills.
    pub screen: Rect,
}

impl Canvas<'_> {
    pub(super) fn place(&self, area: &Bounds) -> Rect {
        let [rows, cols] = self.camera.place(area);
        let corner = |row: i64, col: i64| self.screen.min + vec2(col as f32, row as f32);
        Rect::from_min_max(corner(rows.start, cols.start), corner(rows.end, cols.end))
    }

    /// Where the board lies. Along an endless axis, it goes a little past the screen.
    fn surface(&self) -> Rect {
        self.place(&surface_in(self.status.topology, &self.camera.viewport().bounds()))
    }

    /// Fills what `painter` reaches around the board.
    pub(super) fn surround(&self, painter: &Painter) {
        let shade = color(against(self.status.palette[0], 0.16));
        fill_around(painter, painter.clip_rect(), self.surface().intersect(self.screen), shade);
    }

    /// Fills the board with an opaque texture, and with dead cells where that does not reach.
    pub(super) fn cells(&self, texture: Option<Texture>) {
        let board = self.surface().intersect(self.screen);
        if board.is_positive() {
            let painter = self.painter.with_clip_rect(board);
            let covered = texture.map_or(Rect::NOTHING, |it| self.lay(&painter, &it));
            fill_around(&painter, board, covered.intersect(board), color(self.status.palette[0]));
        }
    }

    /// Paints a texture, and says where.
    pub(super) fn lay(&self, painter: &Painter, texture: &Texture) -> Rect {
        let (place, whole) =
            (self.place(&texture.area), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        painter.image(texture.id, place, whole, Color32::WHITE);
        place
    }

    /// Tints the border cells of a frozen board, alive or dead.
    pub(super) fn frost(&self) {
        if self.status.topology.boundary() != Some(Boundary::Frozen) {
            return;
        }
        let (outer, tint) = (self.surface(), color(FROST.0).gamma_multiply(FROST.1));
        let inner = outer.shrink(self.camera.zoom().scale as f32);
        fill_around(&self.painter, outer, inner, tint);
    }

    pub(super) fn grid(&self) {
        let (scale, over) = (self.camera.zoom().scale, self.surface().intersect(self.screen));
        if scale < GRID_SCALE || !over.is_positive() {
            return;
        }
        // Lines that are closer together stand out more, so draw them fainter.
        let share = (16 + scale).min(44) as f32 / 255.0;
        let stroke = Stroke::new(1.0, color(against(self.status.palette[0], share)));
        let corner = self.place(&self.camera.cells_at(pixel(over.min - self.screen.min))).min;
        let lines = |start: f32, end: f32| {
            (1..)
                .map(move |line| start + line as f32 * scale as f32)
                .take_while(move |&at| at < end)
        };
        for x in lines(corner.x, over.right()) {
            self.painter.vline(x, over.y_range(), stroke);
        }
        for y in lines(corner.y, over.bottom()) {
            self.painter.hline(over.x_range(), y, stroke);
        }
    }

    /// Outlines an area, and tints it by a share.
    pub(super) fn mark(&self, area: &Bounds, tint: f32) {
        let place = self.place(area).intersect(self.screen.expand(4.0));
        if place.is_positive() {
            let stroke = Stroke::new(1.5, color(ACCENT));
            self.painter.rect(
                place,
                0.0,
                color(ACCENT).gamma_multiply(tint),
                stroke,
                StrokeKind::Outside,
            );
        }
    }

    /// Along each axis on which the board goes off the screen, a bar shows which part is seen.
    pub(super) fn scroll_bars(&self) {
        let (board, screen) = (self.surface(), self.screen);
        for (axis, side) in [1, 0].into_iter().zip(self.status.topology.sides()) {
            // Centering can leave a pixel over.
            let room = screen.expand(1.0);
            if side.is_none()
                || room.min[axis] <= board.min[axis] && board.max[axis] <= room.max[axis]
            {
                continue;
            }
            let whole = board.union(screen);
            let scaled = |at: f32| {
                screen.min[axis] + (at - whole.min[axis]) / whole.size()[axis] * screen.size()[axis]
            };
            let mut track = screen;
            track.min[1 - axis] = screen.max[1 - axis] - 7.0;
            let mut bar = track.shrink(1.0);
            (bar.min[axis], bar.max[axis]) =
                (scaled(screen.min[axis]) - 3.0, scaled(screen.max[axis]) + 3.0);
            fill(&self.painter, track, color(against(self.status.palette[0], 0.2)));
            self.painter.rect_filled(bar, 2.5, color(against(self.status.palette[0], 0.6)));
        }
    }

    /// Numbers the rows and the columns, beside the board or else in the [`GUTTERS`].
    pub(super) fn numbers(&self, painter: &Painter, ink: Color32) {
        let seen = self.camera.seen();
        let Some(seen) = seen.intersection(&surface_in(self.status.topology, &seen)) else {
            return;
        };
        let (zoom, corner) = (self.camera.zoom(), self.surface().min.max(self.screen.min));
        let cell_size = f64::from(zoom.scale) / f64::from(zoom.shift).exp2();
        let font = FontId::proportional((zoom.scale as f32 * 0.5).clamp(11.0, 15.0));
        let (first, end) = (&seen.top_left, seen.end());
        for (is_row, first, end) in [(true, &first.row, &end.row), (false, &first.col, &end.col)] {
            let [Ok(first), Ok(end)] = [first, end].map(i64::try_from) else { continue };
            let digits = label(first).chars().count().max(label(end).chars().count());
            let room = if is_row { 1.2 } else { 0.56 * digits as f32 + 0.5 } * font.size;
            let step = round_step(f64::from(room) / cell_size) as i64;
            for number in (first.div_euclid(step)..=end.div_euclid(step))
                .filter_map(|it| it.checked_mul(step))
            {
                let cell = if is_row {
                    Point::new(number, &seen.top_left.col)
                } else {
                    Point::new(&seen.top_left.row, number)
                };
                let middle = self.place(&Bounds::spanning(&cell, &cell)).center();
                let (at, anchor) = match is_row {
                    true => (pos2(corner.x - 5.0, middle.y), Align2::RIGHT_CENTER),
                    false => (pos2(middle.x, corner.y - 2.0), Align2::CENTER_BOTTOM),
                };
                if (first..end).contains(&number) {
                    painter.text(at, anchor, label(number), font.clone(), ink);
                }
            }
        }
    }
}

fn fill(painter: &Painter, rect: Rect, color: Color32) {
    let seen = rect.intersect(painter.clip_rect());
    if seen.is_positive() {
        painter.rect_filled(seen, 0.0, color);
    }
}

/// Fills `outer`, but for `inner`, which is empty or lies within it.
fn fill_around(painter: &Painter, outer: Rect, inner: Rect, color: Color32) {
    if !inner.is_positive() {
        return fill(painter, outer, color);
    }
    let between = Rect::from_x_y_ranges(outer.x_range(), inner.y_range());
    fill(painter, outer.with_max_y(inner.top()), color);
    fill(painter, outer.with_min_y(inner.bottom()), color);
    fill(painter, between.with_max_x(inner.left()), color);
    fill(painter, between.with_min_x(inner.right()), color);
}

fn label(number: i64) -> String {
    let digits = number.to_string();
    match digits.len().checked_sub(LONGEST_NUMBER) {
        None | Some(0) => digits,
        Some(_) if number % 1000 == 0 && format!("{number:e}").len() <= LONGEST_NUMBER => {
            format!("{number:e}")
        }
        Some(extra) => format!("…{}", &digits[extra + 1..]),
    }
}
