//! The buttons.

use std::time::Duration;

use eframe::egui::{
    Align, Button, DragValue, Layout, RichText, ScrollArea, TextEdit, Ui, ViewportCommand, vec2,
};
use torula::Starter;
use torula::life::Boundary;

use super::color;
use crate::controls::{Command, Controls, Question, state};
use crate::playback::{Action, Notice};

/// `count` is what is typed as N.
pub(super) fn show(ui: &mut Ui, controls: &mut Controls, count: &mut String) {
    ui.add_space(5.0);
    ui.horizontal(|ui| world_row(ui, controls));
    ui.horizontal(|ui| time_row(ui, controls, count));
}

fn time_row(ui: &mut Ui, controls: &mut Controls, count: &mut String) {
    let label = if controls.status().is_running { "Pause" } else { "Run" };
    let run = Button::new(label).min_size(vec2(60.0, 0.0)).selected(true);
    if ui.add(run).on_hover_text("Run or pause (space)").clicked() {
        controls.act(Action::RunOrPause);
    }
    button(ui, controls, "Step", "Take one step (s)", Command::Act(Action::Step));
    button(ui, controls, "Reset", "Go back to the start (r)", Command::Act(Action::Reset));
    ui.separator();

    let label = ui.label("N");
    let field = TextEdit::singleline(count).desired_width(56.0).margin(vec2(4.0, 4.0));
    ui.add(field).labelled_by(label.id);
    for (label, tip, question) in [
        ("Step N", "Run N generations at the set speed (n)", Question::Play),
        ("Jump N", "Run N generations at once (j)", Question::Jump),
    ] {
        if ui.button(label).on_hover_text(tip).clicked() {
            match question.action(count, None) {
                Ok(action) => controls.act(action),
                Err(error) => controls.notice = Some(Notice::error(&*error)),
            }
        }
    }
    ui.separator();

    button(ui, controls, "Slower", "More time between steps ([)", Command::Slower);
    let label = "Milliseconds between steps";
    let mut millis = controls.status().interval.as_millis() as u64;
    let field = DragValue::new(&mut millis).suffix(" ms").update_while_editing(false);
    if ui.add_sized([66.0, 24.0], field).accessible_name(label).on_hover_text(label).changed() {
        controls.act(Action::Interval(Duration::from_millis(millis)));
    }
    button(ui, controls, "Faster", "Less time between steps (])", Command::Faster);
    button(ui, controls, "Every…", "Generations a step (k)", Command::Ask(Question::Every));
}

fn world_row(ui: &mut Ui, controls: &mut Controls) {
    let tip = "Open a file (o), or drop one here";
    button(ui, controls, "Open…", tip, Command::Ask(Question::Open));
    button(ui, controls, "Save…", "Save this generation (w)", Command::Ask(Question::Save));
    ui.menu_button("Starters", |ui| starter_menu(ui, controls));
    ui.menu_button("Edit", |ui| edit_menu(ui, controls));
    ui.separator();
    button(ui, controls, "Rule…", "Change the rule (l)", Command::Ask(Question::Rule));
    ui.menu_button("Edges", |ui| edges_menu(ui, controls));
    button(ui, controls, "Size…", "Change the board's size (b)", Command::Ask(Question::Size));
    if controls.status().palette.len() > 2 {
        ui.menu_button("Pen", |ui| {
            ScrollArea::vertical().max_height(400.0).show(ui, |ui| pen_menu(ui, controls))
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        button(ui, controls, "Help", "List the keys (?)", Command::Help);
        ui.separator();
        button(ui, controls, "Fit", "Show everything (f)", Command::Act(Action::Fit));
        button(ui, controls, "+", "Zoom in (+)", Command::ZoomIn);
        button(ui, controls, "−", "Zoom out (-)", Command::ZoomOut);
    });
}

fn button(ui: &mut Ui, controls: &mut Controls, label: &str, tip: &str, command: Command) {
    if ui.add(Button::new(label).min_size(vec2(26.0, 0.0))).on_hover_text(tip).clicked() {
        controls.execute(command);
    }
}

/// A line of a menu, with a remark at its right.
fn item(ui: &mut Ui, label: &str, remark: &str) -> bool {
    ui.add(Button::new(label).shortcut_text(remark)).accessible_name(label).clicked()
}

fn starter_menu(ui: &mut Ui, controls: &mut Controls) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if item(ui, "random", "a fresh soup") {
        controls.act(Action::Random);
    }
    for &starter in Starter::ALL {
        if item(ui, starter.name(), &starter.kind().to_string()) {
            controls.act(Action::Starter(starter));
        }
    }
}

fn edit_menu(ui: &mut Ui, controls: &mut Controls) {
    for (label, key, action) in [
        ("Undo", "u", Action::Undo),
        ("Redo", "U", Action::Redo),
        ("Clear", "x", Action::Clear),
        ("Copy as RLE", "c", Action::Copy),
    ] {
        if item(ui, label, key) {
            controls.act(action);
        }
    }
    if item(ui, "Paste a pattern", "") {
        ui.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
}

fn edges_menu(ui: &mut Ui, controls: &mut Controls) {
    for (edges, remark) in [
        (Boundary::Wrap, "opposite edges are joined"),
        (Boundary::Dead, "nothing lives beyond the border"),
        (Boundary::Frozen, "border cells never change"),
        (Boundary::Unbounded, "the endless plane"),
    ] {
        if item(ui, edges.name(), remark) {
            controls.act(Action::Edges(edges));
        }
    }
}

fn pen_menu(ui: &mut Ui, controls: &mut Controls) {
    let status = controls.status().clone();
    for (&shade, number) in status.palette.iter().zip(0..=u8::MAX) {
        let (swatch, name) =
            (RichText::new("    ").background_color(color(shade)), state(&status.rule, number));
        let button = Button::new((swatch, name.as_str())).selected(number == status.pen);
        if ui.add(button).accessible_name(format!("State {name}")).clicked() {
            controls.act(Action::Pen(number));
        }
    }
}
