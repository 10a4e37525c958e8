//! The viewer in a window.
//!
//! It is drawn again only on input or on an update from the playback, so it costs nothing when idle.

mod board;
mod canvas;
mod dialogs;
mod graph;
mod input;
mod menus;
mod mouse;
mod picker;
mod status;
#[cfg(test)]
mod tests;
mod transport;
mod widgets;

use std::mem;

use eframe::egui::{
    CentralPanel, Context, Frame, Panel, Ui, Vec2, ViewportBuilder, ViewportCommand, vec2,
};
use torula::grid::Size;
use torula::life::Bounds;

use self::board::BoardView;
use self::canvas::GUTTERS;
use self::picker::Picker;
use crate::controls::{Camera, Controls, Prepared, printable};
use crate::playback::Action;
use crate::zoom::Sizing;
use crate::{Error, Viewer};

const TITLE: &str = "torula";

const MENU_HEIGHT: f32 = 32.0;
const TRANSPORT_HEIGHT: f32 = 38.0;
const STATUS_HEIGHT: f32 = 46.0;
const BARS: Vec2 = vec2(0.0, MENU_HEIGHT + TRANSPORT_HEIGHT + STATUS_HEIGHT);
const GRAPH_HEIGHT: f32 = 130.0;

/// The bars and the help need this much.
const LEAST_SIZE: Vec2 = vec2(740.0, 456.0);

/// The most room that a window asks for, when its cells may be as large as fits.
const FILL_ROOM: Size = Size::new(720, 1200);

/// The rest of the screen is left for the window's frame and the desktop's bars.
const SHARE_OF_SCREEN: f32 = 0.9;

pub(crate) fn show(viewer: &Viewer) -> Result<(), Error> {
    let prepared = Prepared::new(viewer)?;
    let size = window_size(&prepared.area, viewer.sizing, viewer.has_numbers, vec2(1920.0, 1080.0));
    let viewport = ViewportBuilder::default().with_app_id(TITLE).with_inner_size(size);
    // Only shadows have a gradient to dither, and without a GPU it slows every pixel.
    let options =
        eframe::NativeOptions { viewport, centered: true, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> =
        Box::new(|creation| Ok(Box::new(App::new(prepared, viewer.sizing, &creation.egui_ctx)?)));
    eframe::run_native(TITLE, options, create).map_err(|error| {
        // The cause comes last, after the place in a dependency's source where it was noticed.
        Error::NoWindow(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    })
}

/// Enough for the area and the bars, if the screen has it.
fn window_size(area: &Bounds, sizing: Sizing, has_numbers: bool, screen: Vec2) -> Vec2 {
    let bars = if has_numbers { BARS + GUTTERS } else { BARS };
    let most = (screen * SHARE_OF_SCREEN).floor();
    let mut room = Size::new((most.y - bars.y) as usize, (most.x - bars.x) as usize);
    if sizing == Sizing::FILL {
        room = Size::new(room.rows.min(FILL_ROOM.rows), room.cols.min(FILL_ROOM.cols));
    }
    let zoom = sizing.zoom(area, room);
    let spots = zoom.viewport_over(area).map_or(room, |viewport| viewport.size());
    let board = vec2(spots.cols as f32, spots.rows as f32) * zoom.scale as f32;
    (board + bars).max(LEAST_SIZE).min(most)
}

struct App {
    controls: Controls,
    /// What is typed as N in the transport bar.
    count: String,
    board: BoardView,
    picker: Picker,
    title: String,
    /// What to size the window for, once the size of the screen is known.
    opening: Option<(Bounds, Sizing)>,
}

impl App {
    fn new(prepared: Prepared, sizing: Sizing, context: &Context) -> Result<Self, Error> {
        widgets::set_style(context);
        let (opening, context) = (Some((prepared.area.clone(), sizing)), context.clone());
        Ok(Self {
            controls: prepared.begin(Camera::new(1), sizing, move || context.request_repaint())?,
            count: "10".to_owned(),
            board: BoardView::default(),
            picker: Picker::default(),
            title: TITLE.to_owned(),
            opening,
        })
    }

    fn show(&mut self, ui: &mut Ui) {
        let controls = &mut self.controls;
        let popup_before = controls.popup.as_ref().map(mem::discriminant);
        controls.receive();
        self.picker.receive(controls);
        input::read(ui, controls);
        widgets::set_theme(ui, controls.status().theme);

        let bar = |panel: Panel, height| panel.exact_size(height).resizable(false);
        bar(Panel::top("menus"), MENU_HEIGHT).show(ui, |ui| menus::show(ui, controls));
        bar(Panel::bottom("status"), STATUS_HEIGHT).show(ui, |ui| status::show(ui, controls));
        bar(Panel::bottom("transport"), TRANSPORT_HEIGHT)
            .show(ui, |ui| transport::show(ui, controls, &mut self.count));
        if controls.shows_graph {
            bar(Panel::bottom("graph"), GRAPH_HEIGHT)
                .show(ui, |ui| graph::large(ui, controls.status()));
        }
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.board.show(ui, controls));

        // The key that opens a popup must not also be typed into it.
        if controls.popup.as_ref().map(mem::discriminant) == popup_before {
            dialogs::show(ui, controls, &mut self.picker);
        }
        if controls.popup.as_ref().map(mem::discriminant) != popup_before {
            ui.request_repaint();
        }
        self.tell_the_desktop(ui);
    }

    fn tell_the_desktop(&mut self, context: &Context) {
        if let Some(screen) = context.input(|input| input.viewport().monitor_size)
            && let Some((area, sizing)) = self.opening.take()
        {
            let size = window_size(&area, sizing, self.controls.shows_numbers, screen);
            context.send_viewport_cmd(ViewportCommand::MinInnerSize(LEAST_SIZE.min(size)));
            if size != context.content_rect().size() {
                context.send_viewport_cmd(ViewportCommand::InnerSize(size));
            }
        }
        let name = self.controls.status().name.as_deref();
        let title = name.map_or(TITLE.to_owned(), |name| format!("{} - {TITLE}", printable(name)));
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if let Some(text) = self.controls.copied.take() {
            context.copy_text(text);
        }
        if self.controls.wants_clipboard.take().is_some() {
            context.send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        if self.controls.wants_to_quit {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.controls.act(Action::Quit);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
