//! The look of the window, and the small parts that its bars share.

use eframe::egui::{self, Button, Color32, Context, Response, Ui, vec2};

use crate::controls::{Command, Controls};
use crate::theme::{Color, Theme};

pub(super) const fn color([red, green, blue]: Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn set_style(context: &Context) {
    context.all_styles_mut(|style| {
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.interaction.selectable_labels = false;
        let [text, button] = if style.visuals.dark_mode { [175, 230] } else { [70, 25] };
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(text);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(button);
    });
}

pub(super) fn set_theme(context: &Context, theme: Theme) {
    context.set_theme(if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
}

/// A button that has a frame only under the mouse. `name` is for screen readers.
pub(super) fn flat_button(ui: &mut Ui, face: &str, name: &str, tip: &str) -> Response {
    let button = Button::new(face).min_size(vec2(28.0, 0.0)).frame_when_inactive(false);
    ui.add(button).accessible_name(name).on_hover_text(tip)
}

pub(super) fn command_button(
    ui: &mut Ui,
    controls: &mut Controls,
    [face, name, tip]: [&str; 3],
    command: Command,
) {
    if flat_button(ui, face, name, tip).clicked() {
        controls.execute(command);
    }
}
