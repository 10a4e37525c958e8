//! The bar of facts at the bottom.

use eframe::egui::accesskit::Role;
use eframe::egui::{Label, RichText, Ui, WidgetInfo, vec2};

use super::graph;
use crate::controls::Controls;
use crate::controls::wording::{edges, number, pointed, size, state};

/// No fact takes more room than this, however long its rule.
const MAX_WIDTH: f32 = 190.0;

pub(super) fn show(ui: &mut Ui, controls: &mut Controls) {
    let status = controls.status();
    ui.add_space(2.0);
    let is_clicked = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(14.0, 1.0);
        fact(ui, "Generation", &number(&status.generation), 76.0);
        fact(ui, "Population", &number(&status.population), 76.0);
        fact(ui, "Rule", &status.rule.to_string(), 0.0);
        fact(ui, "Edges", &edges(status.topology), 0.0);
        fact(ui, "Zoom", &controls.camera.zoom().to_string(), 36.0);
        if status.palette.len() > 2 || status.pen != 1 {
            fact(ui, "Pen", &state(&status.rule, status.pen), 0.0);
        }
        if let Some(selection) = &status.selection {
            fact(ui, "Selection", &size(selection), 0.0);
        }
        let (place, neighbors) = pointed(controls).unwrap_or_default();
        fact(ui, &place, &neighbors.unwrap_or_default(), 116.0);
        !controls.shows_graph && graph::small(ui, status)
    });
    controls.shows_graph |= is_clicked.inner;
}

/// `width` is kept free, so that a changing number does not move the labels beside it.
fn fact(ui: &mut Ui, name: &str, value: &str, width: f32) {
    ui.vertical(|ui| {
        ui.set_width_range(width..=MAX_WIDTH);
        ui.add(Label::new(RichText::new(name).size(11.0)).extend());
        let label = ui.add(Label::new(RichText::new(value).size(16.0).strong()).truncate());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {value}")));
    });
}
