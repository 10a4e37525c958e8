//! The viewer in a terminal.
//!
//! The camera's pixels are braille dots, two across and four down in a character, which makes them
//! about square. Cells of two dots or more are drawn in half blocks.

mod board;
mod draw;
mod paste;
#[cfg(test)]
mod tests;

use std::io::{self, stdout};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::execute;
use ratatui::DefaultTerminal;

use crate::controls::{
    Camera, Command, Controls, Dialog, PasteUse, Pixel, Popup, Prepared, Question, printable,
};
use crate::playback::{Action, Notice};
use crate::zoom::Sizing;
use crate::{Error, Viewer};

/// The dots in a character, down and across.
const DOTS: Pixel = [4, 2];

/// A half block is this many dots on a side.
const BLOCK: u32 = 2;

/// How long to wait for a key before looking for an update from the playback, or for a signal.
const BUSY_WAIT: Duration = Duration::from_millis(16);
const IDLE_WAIT: Duration = Duration::from_millis(250);

/// On Windows a paste comes as keys, with less than this between them.
const PASTE_GAP: Duration = Duration::from_millis(if cfg!(windows) { 5 } else { 0 });

/// Returns whether it was interrupted.
pub(crate) fn show(viewer: &Viewer, stop: &dyn Fn() -> bool) -> Result<bool, Error> {
    let mut view = View::new(viewer)?;
    let mut screen = Screen::take_over()?;
    let mut is_stale = true;
    while !view.controls.wants_to_quit {
        if stop() {
            return Ok(true);
        }
        if view.controls.receive() || is_stale {
            screen.0.draw(|frame| draw::draw(frame, &mut view))?;
        }
        if let Some(text) = view.take_copied() {
            execute!(stdout(), CopyToClipboard::to_clipboard_from(text))?;
        }
        is_stale = event::poll(if view.controls.is_busy() { BUSY_WAIT } else { IDLE_WAIT })?;
        let mut events = Vec::new();
        while is_stale && event::poll(PASTE_GAP)? {
            events.push(event::read()?);
        }
        let events = if cfg!(windows) { paste::recognize(events) } else { events };
        events.into_iter().for_each(|event| view.handle(event));
    }
    Ok(view.is_interrupted)
}

/// The terminal. Dropping this restores its settings, even during a panic.
struct Screen(DefaultTerminal);

impl Screen {
    fn take_over() -> io::Result<Self> {
        let screen = Self(ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?);
        // An old console supports neither. The keys still work, so ignore a failure.
        let _ = execute!(stdout(), EnableMouseCapture, EnableBracketedPaste);
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only if the terminal is gone, and then there is nothing to restore.
        let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}

/// Turns the terminal's events into commands.
struct View {
    controls: Controls,
    /// What was last copied. A terminal does not let its clipboard be read.
    clipboard: Option<String>,
    /// The lines of a popup that are above its top.
    scroll: u16,
    is_interrupted: bool,
}

impl View {
    fn new(viewer: &Viewer) -> Result<Self, Error> {
        let controls = Prepared::new(viewer)?.begin(Camera::new(BLOCK), Sizing::FILL, || ())?;
        Ok(Self { controls, clipboard: None, scroll: 0, is_interrupted: false })
    }

    fn take_copied(&mut self) -> Option<String> {
        self.controls.copied.take().inspect(|text| self.clipboard = Some(text.clone()))
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Paste(text) if let Some(dialog) = self.controls.dialog() => {
                dialog.type_in(&printable(text.trim()));
            }
            // Terminals send the ends of pasted lines as carriage returns.
            Event::Paste(text) => {
                self.controls.paste(text.replace("\r\n", "\n").replace('\r', "\n"));
            }
            Event::Mouse(MouseEvent { kind: MouseEventKind::Up(_), .. }) => self.controls.release(),
            Event::Mouse(mouse) if self.controls.popup.is_none() => self.point(mouse),
            _ => {}
        }
        if self.controls.wants_clipboard.take() == Some(PasteUse::Float) {
            match self.clipboard.clone() {
                Some(text) => self.controls.paste(text),
                None => {
                    self.controls.notice = Some(Notice::plain(
                        "Nothing has been copied here. The terminal's own paste works too.",
                    ));
                }
            }
        }
    }

    fn press(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        let arrow = |way| Command::Arrow(way, modifiers.contains(KeyModifiers::SHIFT));
        let command = match (code, &mut self.controls.popup) {
            (KeyCode::Char('c'), _) if modifiers == KeyModifiers::CONTROL => {
                self.is_interrupted = true;
                Command::Quit
            }
            _ if modifiers == KeyModifiers::CONTROL => return,
            (KeyCode::Esc, _) => Command::Dismiss,
            (KeyCode::Enter, Some(Popup::Dialog(_))) => return self.controls.submit(),
            (_, Some(Popup::Dialog(dialog))) => return edit(dialog, code),
            (KeyCode::Char('q'), Some(Popup::Unsaved)) => Command::Quit,
            (KeyCode::Char('w'), Some(Popup::Unsaved)) => Command::Ask(Question::Save),
            (_, Some(Popup::Unsaved)) => return,
            (KeyCode::Up, Some(_)) => return self.scroll = self.scroll.saturating_sub(4),
            (KeyCode::Down, Some(_)) => return self.scroll = self.scroll.saturating_add(4),
            (KeyCode::Char(key), _) if let Some(command) = Command::of_key(key) => command,
            (KeyCode::Enter, _) => Command::Act(Action::Place),
            (KeyCode::Delete | KeyCode::Backspace, _) => Command::Delete,
            (KeyCode::Up, _) => arrow([-1, 0]),
            (KeyCode::Down, _) => arrow([1, 0]),
            (KeyCode::Left, _) => arrow([0, -1]),
            (KeyCode::Right, _) => arrow([0, 1]),
            _ => return,
        };
        self.scroll = 0;
        self.controls.execute(command);
    }

    fn point(&mut self, MouseEvent { kind, row, column, .. }: MouseEvent) {
        let (controls, pixel) =
            (&mut self.controls, [i64::from(row) * DOTS[0], i64::from(column) * DOTS[1]]);
        let is_on_board = pixel[0] < 2 * controls.camera.middle()[0];
        match kind {
            MouseEventKind::Down(button) => {
                controls.press(pixel, button == MouseButton::Left && is_on_board);
            }
            MouseEventKind::Drag(_) | MouseEventKind::Moved => controls.hover(pixel),
            MouseEventKind::ScrollUp => controls.camera.step_zoom(true, pixel),
            MouseEventKind::ScrollDown => controls.camera.step_zoom(false, pixel),
            _ => {}
        }
    }
}

fn edit(dialog: &mut Dialog, code: KeyCode) {
    match code {
        KeyCode::Char(symbol) => dialog.type_in(&symbol.to_string()),
        KeyCode::Backspace => drop(dialog.answer.pop()),
        KeyCode::Tab => dialog.complete(),
        _ => {}
    }
    dialog.is_preset = false;
}
