//! The cells, and the mouse on them.
//!
//! The cells are one texture with a texel a spot, so a frame costs the same for any pattern.

use std::sync::Arc;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Color32, ColorImage, CursorIcon, Event, Frame, Label, Layout, Painter, PointerButton,
    Pos2, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};
use torula::grid::Size;
use torula::life::{Boundary, Bounds, Point};

use super::{ALIVE, color};
use crate::controls::{Camera, Controls, Pixel, printable};
use crate::playback::{Action, Image, Notice};
use crate::zoom::surface_in;

const BEYOND: Color32 = Color32::from_gray(44);
const FROZEN: Color32 = Color32::from_rgb(4, 10, 36);
const PEN: Color32 = Color32::from_gray(220);

/// From this scale up, cells have lines between them.
const GRID_SCALE: u32 = 8;

/// So many points of scrolling make one stop of zoom: about a notch of a wheel.
const SCROLL_PER_STOP: f32 = 36.0;

#[derive(Default)]
pub(super) struct BoardView {
    texture: Option<(Arc<Image>, TextureHandle)>,
    /// The last cell of the stroke, while the button is held.
    tip: Option<Point>,
    /// What is left over from whole pixels of panning, and from whole stops of zoom.
    dragged: Vec2,
    scrolled: f32,
}

impl BoardView {
    pub(super) fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let screen = response.rect;
        controls.camera.resize(Size::new(screen.height() as usize, screen.width() as usize));
        self.draw_with_mouse(&response, controls);
        self.move_camera(&response, controls);
        controls.look();

        let canvas = Canvas { painter, camera: &controls.camera, screen };
        let board = canvas.ground(controls);
        if let Some(image) = &controls.scene().image {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let place = canvas.place(&image.viewport.bounds());
            canvas.painter.image(
                self.texture(ui, image, &controls.status().palette).id(),
                place,
                whole,
                Color32::WHITE,
            );
        }
        canvas.grid(board);
        if let Some(pen) = &controls.pen {
            let place = canvas.place(&Bounds::spanning(pen, pen));
            canvas.painter.rect_stroke(place, 0.0, Stroke::new(1.5, PEN), StrokeKind::Outside);
        }
        if let Some(notice) = &controls.notice {
            show_notice(ui, screen, notice);
        }
    }

    /// Reads individual events, since a quick click can begin and end within one frame.
    fn draw_with_mouse(&mut self, response: &Response, controls: &mut Controls) {
        let (context, screen) = (&response.ctx, response.rect);
        for event in context.input(|input| input.events.clone()) {
            let cell_at = |at: Pos2| controls.camera.cell_at(pixel(at - screen.min));
            match event {
                Event::PointerButton { pressed: false, .. } => self.tip = None,
                Event::PointerButton { pos, button: PointerButton::Primary, modifiers, .. }
                    if controls.can_draw() && !modifiers.shift && is_exposed(response, pos) =>
                {
                    let cell = self.tip.insert(cell_at(pos)).clone();
                    controls.act(Action::Flip(cell));
                }
                Event::PointerMoved(pos)
                    if self.tip.as_ref().is_some_and(|tip| *tip != cell_at(pos)) =>
                {
                    let cell = self.tip.insert(cell_at(pos)).clone();
                    controls.act(Action::StrokeTo(cell));
                }
                _ => {}
            }
        }
    }

    fn move_camera(&mut self, response: &Response, controls: &mut Controls) {
        let context = &response.ctx;
        if response.dragged() && self.tip.is_none() {
            context.set_cursor_icon(CursorIcon::Grabbing);
            self.dragged -= response.drag_delta();
            controls.camera.pan(pixel(self.dragged));
            self.dragged -= self.dragged.floor();
        } else if response.hovered() {
            let icon = if controls.can_draw() { CursorIcon::Crosshair } else { CursorIcon::Grab };
            context.set_cursor_icon(icon);
        }
        if let Some(pointer) = response.hover_pos() {
            let (wheel, pinch) = context.input(|it| (it.smooth_scroll_delta.y, it.zoom_delta()));
            self.scrolled += wheel / SCROLL_PER_STOP + 2.0 * pinch.log2();
            while self.scrolled.abs() >= 1.0 && self.scrolled.is_finite() {
                controls.camera.step_zoom(self.scrolled > 0.0, pixel(pointer - response.rect.min));
                self.scrolled -= self.scrolled.signum();
            }
        }
    }

    fn texture(&mut self, ui: &Ui, image: &Arc<Image>, palette: &[[u8; 3]]) -> &TextureHandle {
        self.texture.take_if(|(shown, _)| !Arc::ptr_eq(shown, image));
        let upload = || {
            let Size { rows, cols } = image.spots.size();
            let mut texels = vec![Color32::TRANSPARENT; rows * cols];
            for spot in image.spots.lit.ones() {
                let state = usize::from(image.spots.state(spot));
                texels[spot.row * cols + spot.col] =
                    palette.get(state).map_or(ALIVE, |&it| color(it));
            }
            let texels = ColorImage::new([cols, rows], texels);
            (Arc::clone(image), ui.load_texture("cells", texels, TextureOptions::NEAREST))
        };
        &self.texture.get_or_insert_with(upload).1
    }
}

/// Whether a press here is meant for the board, and not for a menu or a dialog, or to close one.
fn is_exposed(board: &Response, at: Pos2) -> bool {
    let context = &board.ctx;
    board.rect.contains(at)
        && context.layer_id_at(at).is_none_or(|layer| layer == board.layer_id)
        && context.memory(|memory| memory.top_modal_layer().is_none())
        && !context.any_popup_open()
}

fn pixel(offset: Vec2) -> Pixel {
    [offset.y.floor() as i64, offset.x.floor() as i64]
}

struct Canvas<'a> {
    painter: Painter,
    camera: &'a Camera,
    screen: Rect,
}

impl Canvas<'_> {
    fn place(&self, area: &Bounds) -> Rect {
        let [rows, cols] = self.camera.place(area);
        let corner = |row: i64, col: i64| self.screen.min + vec2(col as f32, row as f32);
        Rect::from_min_max(corner(rows.start, cols.start), corner(rows.end, cols.end))
    }

    /// Paints what lies under the cells, and returns the part of the screen that the world covers.
    fn ground(&self, controls: &Controls) -> Rect {
        let topology = controls.status().topology;
        let board = self.place(&surface_in(topology, &self.camera.viewport().bounds()));
        let mut inner = board;
        self.painter.rect_filled(self.screen, 0.0, BEYOND);
        if topology.boundary() == Some(Boundary::Frozen) && controls.can_draw() {
            self.painter.rect_filled(board.intersect(self.screen), 0.0, FROZEN);
            inner = board.shrink(self.camera.zoom().scale as f32);
        }
        if inner.intersect(self.screen).is_positive() {
            self.painter.rect_filled(
                inner.intersect(self.screen),
                0.0,
                color(controls.status().palette[0]),
            );
        }
        board.intersect(self.screen)
    }

    fn grid(&self, over: Rect) {
        let scale = self.camera.zoom().scale;
        if scale < GRID_SCALE || !over.is_positive() {
            return;
        }
        // Lines that are closer together look brighter, so draw them fainter.
        let stroke = Stroke::new(1.0, Color32::from_gray((12 + scale).min(40) as u8));
        let first = self.camera.cell_at(pixel(over.min - self.screen.min));
        let corner = self.place(&Bounds::spanning(&first, &first)).min;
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
}

fn show_notice(ui: &mut Ui, screen: Rect, notice: &Notice) {
    let color = if notice.is_error { Color32::from_rgb(255, 150, 130) } else { PEN };
    let text = RichText::new(printable(&notice.text)).color(color);
    let corner =
        UiBuilder::new().max_rect(screen.shrink(10.0)).layout(Layout::top_down(Align::LEFT));
    let mut ui = ui.new_child(corner);
    Frame::popup(ui.style()).inner_margin(8.0).show(&mut ui, |ui| ui.add(Label::new(text).wrap()));
}
