//! The viewer in a window.
//!
//! It is drawn again only on input or on an update from the playback, so it costs nothing when idle.

mod board;
mod dialogs;
mod input;
mod status;
#[cfg(test)]
mod tests;
mod toolbar;

use eframe::egui::{
    CentralPanel, Color32, Context, Frame, Panel, Theme, Ui, Vec2, ViewportBuilder,
    ViewportCommand, vec2,
};
use torula::grid::Size;
use torula::life::Bounds;

use self::board::BoardView;
use self::dialogs::Picker;
use crate::controls::{Camera, Controls, Prepared, printable};
use crate::zoom::Sizing;
use crate::{Error, Viewer};

const TITLE: &str = "torula";
const ALIVE: Color32 = color(crate::ALIVE);
const DEAD: Color32 = color(crate::DEAD);

const fn color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const TOOLBAR_HEIGHT: f32 = 68.0;
const STATUS_HEIGHT: f32 = 48.0;
const BARS: Vec2 = vec2(0.0, TOOLBAR_HEIGHT + STATUS_HEIGHT);

/// The toolbar and the help need this much.
const LEAST_SIZE: Vec2 = vec2(680.0, 456.0);

/// The most room that a window asks for, when its cells may be as large as fits.
const FILL_ROOM: Size = Size::new(720, 1200);

/// The rest of the screen is left for the window's frame and the desktop's bars.
const SHARE_OF_SCREEN: f32 = 0.9;

pub(crate) fn show(viewer: &Viewer) -> Result<(), Error> {
    let prepared = Prepared::new(viewer)?;
    let size = window_size(&prepared.area, viewer.sizing, vec2(1920.0, 1080.0));
    let viewport = ViewportBuilder::default().with_app_id(TITLE).with_inner_size(size);
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let create: eframe::AppCreator<'_> =
        Box::new(|creation| Ok(Box::new(App::new(prepared, viewer.sizing, &creation.egui_ctx)?)));
    eframe::run_native(TITLE, options, create).map_err(|error| {
        // The cause comes last, after the place in a dependency's source where it was noticed.
        Error::NoWindow(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    })
}

/// Enough for the area and the bars, if the screen has it.
fn window_size(area: &Bounds, sizing: Sizing, screen: Vec2) -> Vec2 {
    let most = (screen * SHARE_OF_SCREEN).floor();
    let mut room = Size::new((most.y - BARS.y) as usize, most.x as usize);
    if sizing == Sizing::FILL {
        room = Size::new(room.rows.min(FILL_ROOM.rows), room.cols.min(FILL_ROOM.cols));
    }
    let zoom = sizing.zoom(area, room);
    let spots = zoom.viewport_over(area).map_or(room, |viewport| viewport.size());
    let board = vec2(spots.cols as f32, spots.rows as f32) * zoom.scale as f32;
    (board + BARS).max(LEAST_SIZE).min(most)
}

struct App {
    controls: Controls,
    /// What is typed as N in the toolbar.
    count: String,
    board: BoardView,
    picker: Picker,
    title: String,
    /// What to size the window for, once the size of the screen is known.
    opening: Option<(Bounds, Sizing)>,
}

impl App {
    fn new(prepared: Prepared, sizing: Sizing, context: &Context) -> Result<Self, Error> {
        context.set_theme(Theme::Dark);
        context.all_styles_mut(|style| {
            style.spacing.button_padding = vec2(8.0, 4.0);
            style.spacing.interact_size.y = 24.0;
            style.spacing.item_spacing = vec2(6.0, 6.0);
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(175);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(230);
        });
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
        controls.receive();
        self.picker.receive(controls);
        let had_dialog = controls.dialog.is_some();
        input::read(ui, controls);

        let top = Panel::top("toolbar").exact_size(TOOLBAR_HEIGHT).resizable(false);
        top.show(ui, |ui| toolbar::show(ui, controls, &mut self.count));
        let bottom = Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false);
        bottom.show(ui, |ui| status::show(ui, controls));
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.board.show(ui, controls));

        // The key that opens a dialog must not also be typed into it.
        match &controls.dialog {
            Some(_) if had_dialog => dialogs::ask(ui, controls, &mut self.picker),
            Some(_) => ui.request_repaint(),
            None if controls.shows_help => dialogs::help(ui, controls),
            None => {}
        }
        self.tell_the_desktop(ui);
    }

    fn tell_the_desktop(&mut self, context: &Context) {
        if let Some(screen) = context.input(|input| input.viewport().monitor_size)
            && let Some((area, sizing)) = self.opening.take()
        {
            let size = window_size(&area, sizing, screen);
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
        if self.controls.wants_to_quit {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
