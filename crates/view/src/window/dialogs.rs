//! What pops up over the board.

use std::mem;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Button, Context, Frame, Grid, Id, Key, Label, Layout, Modal, Modifiers, RichText,
    ScrollArea, TextEdit, Ui, vec2,
};

use super::picker::Picker;
use crate::controls::keys::help;
use crate::controls::{Command, Controls, Dialog, Popup, Question, printable};
use crate::playback::Page;

/// The height that a popup's heading, buttons and margins take, and the room around it.
const CHROME: f32 = 130.0;

/// Of the monospace font, and a little to spare.
const CHARACTER_WIDTH: f32 = 8.2;

/// How a popup was left.
enum Exit {
    Submit,
    Command(Command),
}

pub(super) fn show(context: &Context, controls: &mut Controls, picker: &mut Picker) {
    let Some(popup) = &mut controls.popup else { return };
    let frame = Frame::popup(&context.global_style()).inner_margin(16.0);
    // Each kind has an ID of its own, since egui remembers a popup's size.
    let modal = Modal::new(Id::unique(mem::discriminant(popup))).frame(frame);
    let response = modal.show(context, |ui| match popup {
        Popup::Dialog(dialog) => ask(ui, dialog, picker),
        Popup::Page(page) => show_page(ui, page),
        Popup::Help => show_help(ui),
        Popup::Unsaved => ask_to_quit(ui),
    });
    let should_close = response.should_close();
    match response.inner.or(should_close.then_some(Exit::Command(Command::Dismiss))) {
        Some(Exit::Submit) => controls.submit(),
        Some(Exit::Command(command)) => controls.execute(command),
        None => {}
    }
}

fn ask(ui: &mut Ui, dialog: &mut Dialog, picker: &mut Picker) -> Option<Exit> {
    ui.set_width(440.0);
    let title = ui.heading(dialog.question.title());
    let is_for_file = dialog.question.is_for_file();
    let mut is_replaced =
        is_for_file && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Tab));
    if is_replaced {
        dialog.complete();
    }
    let field =
        TextEdit::singleline(&mut dialog.answer).margin(vec2(6.0, 5.0)).lock_focus(is_for_file);
    let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(title.id);
    let mut is_submitted = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
        is_replaced = true;
    }
    match dialog.objection() {
        Some(objection) => ui.colored_label(ui.visuals().warn_fg_color, printable(objection)),
        None => ui.label(dialog.question.hint()),
    };
    if is_for_file && let Some(name) = choose_name(ui, dialog.names()) {
        dialog.choose(&name);
        is_replaced = true;
        is_submitted |= dialog.question == Question::Open;
    }
    if is_replaced {
        let mut state = TextEdit::load_state(ui, field.id).unwrap_or_default();
        let end = dialog.answer.chars().count();
        let start = if mem::take(&mut dialog.is_preset) { 0 } else { end };
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
        state.store(ui, field.id);
    }
    ui.add_space(4.0);
    let buttons = ui.horizontal(|ui| {
        is_submitted |= ui.button("OK").clicked();
        let is_canceled = ui.button("Cancel").clicked();
        if is_for_file && ui.add_enabled(!picker.is_open(), Button::new("Browse…")).clicked() {
            picker.open(dialog.question, ui);
        }
        is_canceled.then_some(Exit::Command(Command::Dismiss))
    });
    is_submitted.then_some(Exit::Submit).or(buttons.inner)
}

fn choose_name(ui: &mut Ui, names: &[String]) -> Option<String> {
    let mut chosen = None;
    Frame::group(ui.style()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let list =
            ScrollArea::vertical().min_scrolled_height(192.0).max_height(192.0).auto_shrink(false);
        list.show_rows(ui, 24.0, names.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                for name in &names[rows] {
                    if ui.add(Button::selectable(false, printable(name)).truncate()).clicked() {
                        chosen = Some(name.clone());
                    }
                }
            });
        });
    });
    chosen
}

/// A heading, what may be too long for the window, and a button to close it.
fn readable(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) -> Option<Exit> {
    ui.heading(printable(title));
    let height = (ui.content_rect().height() - CHROME).max(60.0);
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, body);
    ui.add_space(4.0);
    ui.button("Close").clicked().then_some(Exit::Command(Command::Dismiss))
}

fn show_page(ui: &mut Ui, page: &Page) -> Option<Exit> {
    let longest = page.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let width = CHARACTER_WIDTH * longest.clamp(44, 100) as f32;
    ui.set_width(width.min(ui.content_rect().width() - 60.0).max(0.0));
    let text = Vec::from_iter(page.text.lines().map(printable)).join("\n");
    readable(ui, &page.title, |ui| {
        ui.add(Label::new(RichText::new(text).monospace()).wrap().selectable(true));
    })
}

fn show_help(ui: &mut Ui) -> Option<Exit> {
    readable(ui, "Keys", |ui| {
        ui.horizontal_top(|ui| {
            for (index, sections) in help().chunks(2).enumerate() {
                let width =
                    sections.iter().flat_map(|it| &it.1).map(|it| it.0.len()).max().unwrap_or(0);
                Grid::new(index).spacing([10.0, 2.0]).min_row_height(15.0).min_col_width(0.0).show(
                    ui,
                    |ui| {
                        for (title, lines) in sections {
                            ui.label("");
                            ui.label(RichText::new(*title).size(14.0).strong());
                            ui.end_row();
                            for (keys, job) in lines {
                                ui.label(
                                    RichText::new(format!("{keys:>width$}")).monospace().strong(),
                                );
                                ui.label(*job);
                                ui.end_row();
                            }
                        }
                    },
                );
                ui.add_space(8.0);
            }
        });
    })
}

fn ask_to_quit(ui: &mut Ui) -> Option<Exit> {
    ui.heading("Quit without saving?");
    ui.label("The cells that you have changed are in no file.");
    ui.add_space(4.0);
    let choices = [
        ("Save…", Some(Key::W), Command::Ask(Question::Save)),
        ("Quit anyway", Some(Key::Q), Command::Quit),
        ("Cancel", None, Command::Dismiss),
    ];
    let chosen = ui.horizontal(|ui| {
        choices.into_iter().fold(None, |chosen, (label, key, command)| {
            let is_pressed = key.is_some_and(|key| ui.input(|it| it.key_pressed(key)));
            (ui.button(label).clicked() || is_pressed).then_some(command).or(chosen)
        })
    });
    chosen.inner.map(Exit::Command)
}
