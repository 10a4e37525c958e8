//! The mouse on the board.

use eframe::egui::{CursorIcon, Event, PointerButton, Pos2, Response, Vec2};

use crate::controls::{Controls, Pixel, Tool};

/// So many points of scrolling make one stop of zoom: about a notch of a wheel.
const SCROLL_PER_STOP: f32 = 36.0;

#[derive(Debug, Default)]
pub(super) struct Mouse {
    /// What is left over from whole stops of zoom.
    scrolled: f32,
}

impl Mouse {
    /// Reads individual events, since a quick click can begin and end within one frame.
    pub(super) fn read(&mut self, board: &Response, controls: &mut Controls) {
        let (context, on_board) = (&board.ctx, |at: Pos2| pixel(at - board.rect.min));
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                    controls.release();
                }
                Event::PointerButton { pos, button, modifiers, .. } if is_exposed(board, pos) => {
                    controls
                        .press(on_board(pos), button == PointerButton::Primary && !modifiers.shift);
                }
                Event::PointerMoved(pos) if controls.is_held() || is_exposed(board, pos) => {
                    controls.hover(on_board(pos));
                }
                Event::PointerMoved(_) | Event::PointerGone => controls.leave(),
                _ => {}
            }
        }
        let Some(pointer) = board.hover_pos() else { return };
        context.set_cursor_icon(match controls.active_tool() {
            _ if controls.is_on_piece() => CursorIcon::Move,
            Tool::Pan if controls.is_held() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            Tool::Draw => CursorIcon::Crosshair,
            Tool::Select => CursorIcon::Cell,
        });
        let (wheel, pinch) = context.input(|it| (it.smooth_scroll_delta.y, it.zoom_delta()));
        self.scrolled += wheel / SCROLL_PER_STOP + 2.0 * pinch.log2();
        while self.scrolled.abs() >= 1.0 && self.scrolled.is_finite() {
            controls.camera.step_zoom(self.scrolled > 0.0, on_board(pointer));
            self.scrolled -= self.scrolled.signum();
        }
    }
}

/// Whether a press here is meant for the board, and not for a menu or a dialog, or to close one.
fn is_exposed(board: &Response, at: Pos2) -> bool {
    let context = &board.ctx;
    board.rect.contains(at)
        && context.layer_id_at(at).is_none_or(|layer| layer == board.layer_id)
        && context.memory(|memory| memory.top_modal_layer().is_none())
        && !context.any_popup_open()
}

pub(super) fn pixel(offset: Vec2) -> Pixel {
    [offset.y.floor() as i64, offset.x.floor() as i64]
}
