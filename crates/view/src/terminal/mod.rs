//! The viewer in a terminal.
//!
//! The camera's pixels are braille dots, two across and four down in a character, which makes them
//! about square. Cells of two dots or more are drawn in half blocks.

mod board;
mod draw;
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

use crate::controls::{Camera, Command, Controls, Pixel, Prepared, printable};
use crate::playback::Action;
use crate::zoom::Sizing;
use crate::{Error, Viewer};

/// The dots in a character, down and across.
const DOTS: Pixel = [4, 2];

/// A half block is this many dots on a side.
const BLOCK: u32 = 2;

/// How long to wait for a key before looking for an update from the playback, or for a signal.
const BUSY_WAIT: Duration = Duration::from_millis(16);
const IDLE_WAIT: Duration = Duration::from_millis(250);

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
            screen.0.draw(|frame| draw::draw(frame, &mut view.controls))?;
        }
        if let Some(text) = view.controls.copied.take() {
            execute!(stdout(), CopyToClipboard::to_clipboard_from(text))?;
        }
        is_stale = event::poll(if view.controls.is_busy() { BUSY_WAIT } else { IDLE_WAIT })?;
        while event::poll(Duration::ZERO)? && !view.controls.wants_to_quit {
            view.handle(event::read()?);
            is_stale = true;
        }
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
    /// Where the mouse was last seen.
    mouse: Pixel,
    /// Whether the button that is held began a stroke.
    is_drawing: bool,
    is_interrupted: bool,
}

impl View {
    fn new(viewer: &Viewer) -> Result<Self, Error> {
        let controls = Prepared::new(viewer)?.begin(Camera::new(BLOCK), Sizing::FILL, || ())?;
        Ok(Self { controls, mouse: [0, 0], is_drawing: false, is_interrupted: false })
    }

    fn handle(&mut self, event: Event) {
        match (event, &mut self.controls.dialog) {
            (Event::Key(key), _) if key.kind != KeyEventKind::Release => self.press(key),
            (Event::Paste(text), Some(dialog)) => dialog.answer += &printable(text.trim()),
            // Terminals send the ends of pasted lines as carriage returns.
            (Event::Paste(text), None) => {
                self.controls.act(Action::Paste(text.replace("\r\n", "\n").replace('\r', "\n")));
            }
            (Event::Mouse(mouse), None) => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        let arrow =
            |direction| Command::of_arrow(direction, modifiers.contains(KeyModifiers::SHIFT));
        let command = match (code, &mut self.controls.dialog) {
            (KeyCode::Char('c'), _) if modifiers == KeyModifiers::CONTROL => {
                self.is_interrupted = true;
                Command::Quit
            }
            _ if modifiers == KeyModifiers::CONTROL => return,
            (KeyCode::Esc, _) => Command::Dismiss,
            (KeyCode::Enter, Some(_)) => return self.controls.submit(),
            (KeyCode::Backspace, Some(dialog)) => {
                dialog.answer.pop();
                return;
            }
            (KeyCode::Char(symbol), Some(dialog)) => return dialog.answer.push(symbol),
            (KeyCode::Char(key), None) if let Some(command) = Command::of_key(key) => command,
            (KeyCode::Up, None) => arrow([-1, 0]),
            (KeyCode::Down, None) => arrow([1, 0]),
            (KeyCode::Left, None) => arrow([0, -1]),
            (KeyCode::Right, None) => arrow([0, 1]),
            _ => return,
        };
        self.controls.execute(command);
    }

    fn point(&mut self, MouseEvent { kind, row, column, .. }: MouseEvent) {
        let (controls, last) = (&mut self.controls, self.mouse);
        self.mouse = [i64::from(row) * DOTS[0], i64::from(column) * DOTS[1]];
        let cell = controls.camera.cell_at(self.mouse);
        let can_draw = controls.can_draw() && self.mouse[0] < 2 * controls.camera.middle()[0];
        match kind {
            MouseEventKind::Down(MouseButton::Left) if can_draw => {
                self.is_drawing = true;
                controls.act(Action::Flip(cell));
            }
            MouseEventKind::Down(_) | MouseEventKind::Up(_) => self.is_drawing = false,
            MouseEventKind::Drag(_) if self.is_drawing => controls.act(Action::StrokeTo(cell)),
            MouseEventKind::Drag(_) => {
                controls.camera.pan([0, 1].map(|axis| last[axis] - self.mouse[axis]));
            }
            MouseEventKind::ScrollUp => controls.camera.step_zoom(true, self.mouse),
            MouseEventKind::ScrollDown => controls.camera.step_zoom(false, self.mouse),
            _ => {}
        }
    }
}
