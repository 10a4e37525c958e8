//! The middle of the window.
//!
//! The cells are one texture with a texel a spot, so a frame costs the same for any pattern.

use std::sync::Arc;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Color32, ColorImage, Frame, Label, Layout, Rect, RichText, Sense, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, WidgetInfo,
};
use torula::grid::Size;
use torula::life::Bounds;

use super::canvas::{Canvas, GUTTERS, Texture};
use super::mouse::Mouse;
use super::widgets::color;
use crate::controls::{Controls, printable};
use crate::image::Image;
use crate::playback::Notice;
use crate::theme::{ACCENT, Color, against, mix};

#[derive(Default)]
pub(super) struct BoardView {
    mouse: Mouse,
    cells: Layer,
    piece: Layer,
}

impl BoardView {
    pub(super) fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let whole = ui.available_rect_before_wrap();
        let gutters = if controls.shows_numbers { GUTTERS } else { Vec2::ZERO };
        let screen = Rect::from_min_max(whole.min + gutters, whole.max);
        let response = ui.allocate_rect(screen, Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        controls.camera.resize(Size::new(screen.height() as usize, screen.width() as usize));
        self.mouse.read(&response, controls);
        controls.look();

        let (scene, status) = (controls.scene(), controls.status());
        let canvas =
            Canvas { painter: ui.painter_at(screen), camera: &controls.camera, status, screen };
        canvas.surround(&ui.painter_at(whole));
        let dead = color(status.palette[0]);
        canvas.cells(self.cells.texture(ui, scene.image.as_ref(), &status.palette, dead));
        canvas.frost();
        let share = if status.palette.len() == 2 { 1.0 } else { 0.25 };
        let tinted: Vec<_> = status.palette.iter().map(|&it| mix(it, ACCENT, share)).collect();
        if let Some(piece) =
            self.piece.texture(ui, scene.piece.as_ref(), &tinted, Color32::TRANSPARENT)
        {
            canvas.lay(&canvas.painter, &piece);
        }
        canvas.grid();
        status.selection.iter().for_each(|area| canvas.mark(area, 0.18));
        status.piece.iter().for_each(|area| canvas.mark(area, 0.0));
        controls.cursor.iter().for_each(|cell| canvas.mark(&Bounds::spanning(cell, cell), 0.0));
        canvas.scroll_bars();
        if controls.shows_numbers {
            canvas.numbers(&ui.painter_at(whole), color(against(status.palette[0], 0.8)));
        }
        if let Some(notice) = &controls.notice {
            show_notice(ui, screen, notice);
        }
    }
}

/// A texture, and the image and the palette that it was made from.
#[derive(Default)]
struct Layer(Option<(Arc<Image>, Vec<Color>, TextureHandle)>);

impl Layer {
    /// The spots that show nothing are `blank`, which changes only with the palette.
    fn texture(
        &mut self,
        ui: &Ui,
        image: Option<&Arc<Image>>,
        palette: &[Color],
        blank: Color32,
    ) -> Option<Texture> {
        self.0.take_if(|(shown, colors, _)| {
            !image.is_some_and(|it| Arc::ptr_eq(it, shown)) || colors != palette
        });
        let image = image?;
        let upload = || {
            let Size { rows, cols } = image.spots.size();
            let texels = image.pixels(palette, |it| it.map_or(blank, color));
            let texels = ColorImage::new([cols, rows], texels);
            let texture = ui.load_texture("cells", texels, TextureOptions::NEAREST);
            (Arc::clone(image), palette.to_vec(), texture)
        };
        Some(Texture {
            id: self.0.get_or_insert_with(upload).2.id(),
            area: image.viewport.bounds(),
        })
    }
}

fn show_notice(ui: &mut Ui, screen: Rect, notice: &Notice) {
    let color = match (notice.is_error, ui.visuals().dark_mode) {
        (true, true) => Color32::from_rgb(255, 150, 130),
        (true, false) => Color32::from_rgb(180, 30, 10),
        (false, _) => ui.visuals().strong_text_color(),
    };
    let text = RichText::new(printable(&notice.text)).color(color);
    let corner =
        UiBuilder::new().max_rect(screen.shrink(10.0)).layout(Layout::top_down(Align::LEFT));
    let mut ui = ui.new_child(corner);
    Frame::popup(ui.style()).inner_margin(8.0).show(&mut ui, |ui| ui.add(Label::new(text).wrap()));
}
