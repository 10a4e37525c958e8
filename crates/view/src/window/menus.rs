//! The bar over the board: menus, tools and zoom.

use eframe::egui::{Align, Button, Layout, MenuBar, RichText, ScrollArea, Ui};
use torula::Starter;
use torula::life::Boundary;

use super::widgets::{color, command_button};
use crate::Theme;
use crate::controls::keys::{Entry, MENUS, key_name};
use crate::controls::wording::state;
use crate::controls::{Command, Controls, Question, Tool};
use crate::playback::Action;

/// The keys of the entries that begin a group within their menu.
const GROUP_STARTS: &str = "qAxmir]KG";

pub(super) fn show(ui: &mut Ui, controls: &mut Controls) {
    ui.add_space(3.0);
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for (title, entries) in MENUS {
            menu(ui, title, &mut |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                entries.iter().for_each(|it| entry(ui, controls, it));
            });
        }
        command_button(ui, controls, ["Help", "Help", "List the keys (?)"], Command::Help);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let fit = Command::Act(Action::Fit);
            command_button(ui, controls, ["Fit", "Fit", "Show everything (f)"], fit);
            command_button(ui, controls, ["+", "Closer", "Zoom in (+)"], Command::ZoomIn);
            command_button(ui, controls, ["−", "Farther", "Zoom out (-)"], Command::ZoomOut);
            ui.separator();
            tools(ui, controls);
        });
    });
}

/// With `dyn`, egui's long code for a menu is compiled once.
fn menu(ui: &mut Ui, title: &str, entries: &mut dyn FnMut(&mut Ui)) {
    ui.menu_button(title, entries);
}

/// From right to left.
fn tools(ui: &mut Ui, controls: &mut Controls) {
    for (tool, label, tip) in [
        (Tool::Pan, "Pan", "Drag the view, as the right button always does"),
        (Tool::Select, "Select", "Drag over a rectangle, and then drag it to move it (v)"),
        (Tool::Draw, "Draw", "Draw or erase cells (v)"),
    ] {
        if ui.selectable_label(controls.tool == tool, label).on_hover_text(tip).clicked() {
            controls.tool = tool;
        }
    }
    if controls.status().palette.len() > 2 {
        menu(ui, "Pen", &mut |ui| {
            ScrollArea::vertical().max_height(400.0).show(ui, |ui| pen_menu(ui, controls));
        });
    }
}

fn entry(ui: &mut Ui, controls: &mut Controls, (key, label, command): &Entry) {
    if GROUP_STARTS.contains(*key) {
        ui.separator();
    }
    let status = controls.status();
    let (is_enabled, is_on) = match command {
        Command::Ask(Question::Starter) => {
            return menu(ui, label, &mut |ui| starter_menu(ui, controls));
        }
        Command::NextEdges => return menu(ui, label, &mut |ui| edges_menu(ui, controls)),
        Command::Act(Action::Cut | Action::Lift) => (status.selection.is_some(), false),
        Command::Act(Action::Turn(_)) => {
            (status.selection.is_some() || status.piece.is_some(), false)
        }
        Command::Act(Action::Follow(kind)) => (true, status.following == Some(*kind)),
        Command::Act(Action::NextTheme) => (true, status.theme == Theme::Light),
        Command::Graph => (true, controls.shows_graph),
        Command::Numbers => (true, controls.shows_numbers),
        _ => (true, false),
    };
    if ui.add_enabled_ui(is_enabled, |ui| item(ui, label, &key_name(*key), is_on)).inner {
        controls.execute(command.clone());
    }
}

/// A line of a menu, with a remark at its right.
fn item(ui: &mut Ui, label: &str, remark: &str, is_on: bool) -> bool {
    let mut button = Button::new(label).shortcut_text(remark);
    if is_on {
        button = button.selected(true);
    }
    ui.add(button).accessible_name(label).clicked()
}

fn starter_menu(ui: &mut Ui, controls: &mut Controls) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if item(ui, "random", "a fresh soup", false) {
        controls.act(Action::Random);
    }
    for &starter in Starter::ALL {
        if item(ui, starter.name(), &starter.kind().to_string(), false) {
            controls.act(Action::Starter(starter));
        }
    }
}

fn edges_menu(ui: &mut Ui, controls: &mut Controls) {
    for (edges, remark) in [
        (Boundary::Wrap, "opposite edges are joined"),
        (Boundary::Dead, "nothing lives beyond the border"),
        (Boundary::Frozen, "border cells never change"),
        (Boundary::Unbounded, "the endless plane"),
    ] {
        if item(ui, edges.name(), remark, controls.status().topology.boundary() == Some(edges)) {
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
            controls.tool = Tool::Draw;
        }
    }
}
