//! The bar under the board: the facts, and a graph of the population.

use eframe::egui::accesskit::Role;
use eframe::egui::{Label, RichText, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::{ALIVE, DEAD};
use crate::controls::{Controls, edges, number, state};
use crate::playback::GRAPH_LENGTH;

/// No fact takes more room than this, however long its rule.
const MAX_WIDTH: f32 = 150.0;

pub(super) fn show(ui: &mut Ui, controls: &Controls) {
    let status = controls.status();
    ui.add_space(3.0);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(14.0, 1.0);
        fact(ui, "Generation", &number(&status.generation), 84.0);
        fact(ui, "Population", &number(&status.population), 84.0);
        fact(ui, "Rule", &status.rule.to_string(), 0.0);
        fact(ui, "Edges", &edges(status.topology), 0.0);
        fact(ui, "Zoom", &controls.camera.zoom().to_string(), 40.0);
        if status.palette.len() > 2 || status.pen != 1 {
            fact(ui, "Pen", &state(&status.rule, status.pen), 0.0);
        }
        if status.every != 1 {
            fact(ui, "Every", &number(&status.every), 0.0);
        }
        graph(ui, &status.graph);
    });
}

/// `width` is kept free, so that a changing number does not move the labels beside it.
fn fact(ui: &mut Ui, name: &str, value: &str, width: f32) {
    ui.vertical(|ui| {
        ui.set_width_range(width..=MAX_WIDTH);
        ui.label(RichText::new(name).size(11.0));
        let label = ui.add(Label::new(RichText::new(value).size(16.0).strong()).truncate());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {value}")));
    });
}

fn graph(ui: &mut Ui, populations: &[f64]) {
    let room = ui.available_width().max(0.0);
    let width = room.min(2.0 * GRAPH_LENGTH as f32);
    ui.add_space(room - width);
    let (response, painter) = ui.allocate_painter(vec2(width, 36.0), Sense::hover());
    painter.rect_filled(response.rect, 3.0, DEAD);
    let area = response.rect.shrink(4.0);
    let most = populations.iter().copied().fold(1.0, f64::max) * 1.1;
    // The line grows to the right, and is squeezed once it gets there.
    let span = populations.len().max(GRAPH_LENGTH / 4) - 1;
    let point = |(index, population): (usize, &f64)| {
        let x = area.left() + area.width() * index as f32 / span as f32;
        pos2(x, area.bottom() - area.height() * (population / most).min(1.0) as f32)
    };
    painter.line(populations.iter().enumerate().map(point).collect(), Stroke::new(1.2, ALIVE));
    response.on_hover_text("The population over time");
}
