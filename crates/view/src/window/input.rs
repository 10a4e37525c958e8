//! Keys, the clipboard and dropped files.

use eframe::egui::{Context, Event, Key, Modifiers};

use crate::controls::{Command, Controls, Question};
use crate::playback::Action;

pub(super) fn read(context: &Context, controls: &mut Controls) {
    let dropped =
        context.input(|it| it.raw.dropped_files.first().map(|file| file.path().to_owned()));
    if let Some(path) = dropped {
        controls.popup = None;
        controls.act(Action::Open(path));
    }
    // Keys belong to a menu, or to a field or a button that has the focus.
    if context.egui_wants_keyboard_input() || context.any_popup_open() && controls.popup.is_none() {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        match event {
            // A dialog's field takes a frame or two to get the focus.
            Event::Text(text) if let Some(dialog) = controls.dialog() => dialog.type_in(&text),
            Event::Key { key: Key::Enter, pressed: true, .. } if controls.dialog().is_some() => {
                controls.submit();
            }
            _ if controls.popup.is_some() => {}
            Event::Paste(text) => controls.paste(text),
            event => command(&event).into_iter().for_each(|it| controls.execute(it)),
        }
    }
}

fn command(event: &Event) -> Option<Command> {
    match event {
        Event::Text(text) => Command::of_key(text.chars().next()?),
        Event::Copy => Some(Command::Act(Action::Copy)),
        Event::Cut => Some(Command::Act(Action::Cut)),
        Event::Key { key, pressed: true, modifiers, .. } => shortcut(*key, *modifiers),
        _ => None,
    }
}

fn shortcut(key: Key, Modifiers { command, shift, .. }: Modifiers) -> Option<Command> {
    Some(match key {
        Key::ArrowUp => Command::Arrow([-1, 0], shift),
        Key::ArrowDown => Command::Arrow([1, 0], shift),
        Key::ArrowLeft => Command::Arrow([0, -1], shift),
        Key::ArrowRight => Command::Arrow([0, 1], shift),
        Key::Escape => Command::Dismiss,
        Key::Enter => Command::Act(Action::Place),
        Key::Delete | Key::Backspace => Command::Delete,
        Key::F1 => Command::Help,
        Key::A if command => Command::Act(Action::SelectAll),
        Key::O if command => Command::Ask(Question::Open),
        Key::S if command => Command::Ask(Question::Save),
        Key::Y if command => Command::Act(Action::Redo),
        Key::Z if command => Command::Act(if shift { Action::Redo } else { Action::Undo }),
        Key::Q | Key::W if command => Command::Act(Action::Quit),
        _ => return None,
    })
}
