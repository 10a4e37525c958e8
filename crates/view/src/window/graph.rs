//! The population over time: small in the status bar, or large with axes.

use eframe::egui::{Align2, FontId, Painter, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::widgets::color;
use crate::axis::Axis;
use crate::playback::Status;
use crate::theme::against;

const SMALL_WIDTH: f32 = 240.0;

/// With less room than this, the small graph is left out.
const LEAST_WIDTH: f32 = 70.0;

/// The line grows to the right until it has so many points, and is then squeezed.
const LEAST_POINTS: usize = 30;

/// Returns whether it was clicked.
pub(super) fn small(ui: &mut Ui, status: &Status) -> bool {
    let width = ui.available_width().min(SMALL_WIDTH);
    if width < LEAST_WIDTH {
        return false;
    }
    ui.add_space(ui.available_width() - width);
    let (response, painter) = ui.allocate_painter(vec2(width, 36.0), Sense::CLICK);
    painter.rect_filled(response.rect, 3.0, color(status.palette[0]));
    let (plot, ink) = (response.rect.shrink(3.0), color(against(status.palette[0], 0.65)));
    let top = axes(status, plot, [1, 4])[1].ticks().last().map(|(_, label)| label);
    let font = FontId::proportional(10.0);
    let label =
        painter.text(plot.left_top(), Align2::LEFT_TOP, top.unwrap_or_default(), font.clone(), ink);
    painter.text(pos2(label.right(), plot.bottom()), Align2::RIGHT_BOTTOM, "0", font, ink);
    curve(&painter, status, axes(status, plot.with_min_x(label.right() + 4.0), [1, 4]));
    response.on_hover_text("The population over time. Click for a larger graph (G)").clicked()
}

pub(super) fn large(ui: &mut Ui, status: &Status) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let plot = Rect::from_min_max(
        response.rect.min + vec2(64.0, 10.0),
        response.rect.max - vec2(24.0, 18.0),
    );
    painter.rect_filled(plot, 0.0, color(status.palette[0]));
    let [x, y] = axes(status, plot, [(plot.width() / 90.0).max(1.0) as u32, 4]);
    let line = Stroke::new(1.0, color(against(status.palette[0], 0.15)));
    let (font, ink) = (FontId::proportional(11.0), ui.visuals().text_color());
    for (at, label) in x.ticks() {
        painter.vline(at as f32, plot.y_range(), line);
        painter.text(
            pos2(at as f32, plot.bottom() + 3.0),
            Align2::CENTER_TOP,
            label,
            font.clone(),
            ink,
        );
    }
    for (at, label) in y.ticks() {
        painter.hline(plot.x_range(), at as f32, line);
        painter.text(
            pos2(plot.left() - 5.0, at as f32),
            Align2::RIGHT_CENTER,
            label,
            font.clone(),
            ink,
        );
    }
    curve(&painter, status, [x, y]);
    response.on_hover_text("The population, by generation. G hides it");
}

fn axes(status: &Status, plot: Rect, steps: [u32; 2]) -> [Axis; 2] {
    let ends = [status.graph.first(), status.graph.last()];
    let [first, last] = ends.map(|point| point.map_or(0.0, |&[generation, _]| generation));
    let stretch = (LEAST_POINTS as f64 / (status.graph.len().max(2) - 1) as f64).max(1.0);
    let end = (first + (last - first).max(1.0) * stretch).min(Axis::MAX);
    let most = status.graph.iter().map(|&[_, population]| population).fold(0.0, f64::max);
    [
        Axis::new([first, end], [plot.left(), plot.right()].map(f64::from), steps[0]),
        Axis::new([0.0, most], [plot.bottom(), plot.top()].map(f64::from), steps[1]).up_to_a_tick(),
    ]
}

fn curve(painter: &Painter, status: &Status, [x, y]: [Axis; 2]) {
    let point = |&[generation, population]: &[f64; 2]| {
        pos2(x.pixel(generation) as f32, y.pixel(population) as f32)
    };
    painter
        .line(status.graph.iter().map(point).collect(), Stroke::new(1.4, color(status.palette[1])));
}
