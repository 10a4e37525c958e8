//! Keys, the clipboard and dropped files.

use eframe::egui::{Context, Event, Key, Modifiers};

use crate::controls::{Command, Controls, Question};
use crate::playback::Action;

pub(super) fn read(context: &Context, controls: &mut Controls) {
    let dropped =
        context.input(|it| it.raw.dropped_files.first().map(|file| file.path().to_owned()));
    if let Some(path) = dropped {
        controls.execute(Command::Dismiss);
        controls.act(Action::Open(path));
    }
    // Keys belong to a field or a button that has the focus.
    if context.egui_wants_keyboard_input() || controls.dialog.is_some() {
        return;
    }
    for command in context.input(|input| Vec::from_iter(input.events.iter().filter_map(command))) {
        controls.execute(command);
    }
}

fn command(event: &Event) -> Option<Command> {
    match event {
        Event::Text(text) => Command::of_key(text.chars().next()?),
        Event::Copy => Some(Command::Act(Action::Copy)),
        Event::Paste(text) => Some(Command::Act(Action::Paste(text.clone()))),
        Event::Key { key, pressed: true, modifiers, .. } => shortcut(*key, *modifiers),
        _ => None,
    }
}

fn shortcut(key: Key, Modifiers { command, shift, .. }: Modifiers) -> Option<Command> {
    Some(match key {
        Key::ArrowUp => Command::of_arrow([-1, 0], shift),
        Key::ArrowDown => Command::of_arrow([1, 0], shift),
        Key::ArrowLeft => Command::of_arrow([0, -1], shift),
        Key::ArrowRight => Command::of_arrow([0, 1], shift),
        Key::Escape => Command::Dismiss,
        Key::F1 => Command::Help,
        Key::O if command => Command::Ask(Question::Open),
        Key::S if command => Command::Ask(Question::Save),
        Key::Y if command => Command::Act(Action::Redo),
        Key::Z if command => Command::Act(if shift { Action::Redo } else { Action::Undo }),
        Key::Q | Key::W if command => Command::Quit,
        _ => return None,
    })
}
