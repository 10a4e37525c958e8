//! What the mouse does on the board, and the cursor that stands in for it.

use torula::life::{Bounds, Point};

use super::{Controls, Pixel};
use crate::playback::Action;

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Draw,
    Select,
    Pan,
}

/// What a button that is held is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Draw,
    /// From these cells.
    Select(Bounds),
    Carry,
    /// From this pixel.
    Pan(Pixel),
}

impl Controls {
    /// The tool that a press would use. Zoomed out, single cells cannot be drawn in.
    pub(crate) fn active_tool(&self) -> Tool {
        match (&self.gesture, self.tool) {
            (Some(Gesture::Pan(_)), _) => Tool::Pan,
            (_, Tool::Draw) if self.camera.zoom().shift > 0 => Tool::Pan,
            (_, tool) => tool,
        }
    }

    /// Whether the pointer holds a piece, or a press would lift one.
    pub(crate) fn is_on_piece(&self) -> bool {
        let status = self.status();
        let is_on_selection = |(area, cell): (&Bounds, _)| area.contains(cell);
        status.piece.is_some()
            || self.tool == Tool::Select
                && !matches!(self.gesture, Some(Gesture::Select(_)))
                && status.selection.as_ref().zip(self.pointer.as_ref()).is_some_and(is_on_selection)
    }

    /// A button goes down. Any but the left one pans.
    pub(crate) fn press(&mut self, pixel: Pixel, is_left: bool) {
        self.release();
        self.hover(pixel);
        if is_left && (self.active_tool() != Tool::Pan || self.status().piece.is_some()) {
            self.press_on(self.camera.cells_at(pixel));
        } else {
            self.gesture = Some(Gesture::Pan(pixel));
        }
    }

    fn press_on(&mut self, cells: Bounds) {
        let (action, gesture) = if self.status().piece.is_some() {
            (Action::Place, None)
        } else if self.is_on_piece() {
            (Action::Lift, Some(Gesture::Carry))
        } else if self.tool == Tool::Select {
            (Action::Select(cells.clone()), Some(Gesture::Select(cells)))
        } else {
            (Action::Flip(cells.top_left), Some(Gesture::Draw))
        };
        self.act(action);
        self.gesture = gesture;
    }

    /// The mouse has moved, with a button held or not.
    pub(crate) fn hover(&mut self, pixel: Pixel) {
        self.mouse = Some(pixel);
        match &mut self.gesture {
            Some(Gesture::Pan(last)) => {
                self.camera.pan([0, 1].map(|axis| last[axis] - pixel[axis]));
                *last = pixel;
            }
            _ => self.point_at(&self.camera.cells_at(pixel)),
        }
    }

    fn point_at(&mut self, cells: &Bounds) {
        if self.pointer.replace(cells.top_left.clone()).as_ref() == Some(&cells.top_left) {
            return;
        }
        self.player.act(Action::PointAt(self.pointer.clone()));
        match &self.gesture {
            Some(Gesture::Draw) => self.player.act(Action::StrokeTo(cells.top_left.clone())),
            Some(Gesture::Select(first)) => self.player.act(Action::Select(first.union(cells))),
            _ => {}
        }
    }

    pub(crate) fn release(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Draw) => self.player.act(Action::EndStroke),
            Some(Gesture::Carry) => self.player.act(Action::Place),
            _ => {}
        }
    }

    /// The mouse has left the board.
    #[cfg(feature = "window")]
    pub(crate) fn leave(&mut self) {
        self.mouse = None;
        if self.gesture.is_none() && self.pointer.take().is_some() {
            self.player.act(Action::PointAt(None));
        }
    }

    #[cfg(feature = "window")]
    pub(crate) fn is_held(&self) -> bool {
        self.gesture.is_some()
    }

    /// Moves the cursor, and the pointer with it. If it is hidden or off the screen, it starts from
    /// where a piece is held, or else from the middle.
    pub(super) fn move_cursor(&mut self, [down, right]: [i64; 2]) -> Bounds {
        let held = self.pointer.clone().filter(|_| self.status().piece.is_some());
        let start = held.or(self.cursor.take()).filter(|it| self.camera.seen().contains(it));
        let start = start.unwrap_or_else(|| self.camera.cell_at(self.camera.middle()));
        self.mouse = None;
        let cell = self.cursor.insert(start + Point::new(down, right));
        let cell = Bounds::spanning(cell, cell);
        self.point_at(&cell);
        cell
    }

    /// A selection is begun by one press, and ended by the next. So is a move.
    pub(super) fn press_at_cursor(&mut self) {
        if self.gesture.is_some() {
            return self.release();
        }
        let cell = self.move_cursor([0, 0]);
        self.press_on(cell);
        if self.gesture == Some(Gesture::Draw) {
            self.release();
        }
    }
}
