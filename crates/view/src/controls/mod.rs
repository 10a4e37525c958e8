//! The state that the window and the terminal share: the camera, the pointer, and what pops up.

mod camera;
mod dialog;
mod folder;
pub(crate) mod keys;
mod pointer;
pub(crate) mod wording;

use std::mem;
use std::time::Instant;

pub(crate) use camera::{Camera, Pixel};
pub(crate) use dialog::{Dialog, Question};
pub(crate) use keys::Command;
use pointer::Gesture;
pub(crate) use pointer::Tool;
pub(crate) use torula::io::internal::printable;
use torula::life::{Boundary, Bounds, Point, RuleBook};

use crate::playback::{Action, Event, Look, Notice, Page, Playback, Player, Scene, Status};
use crate::zoom::Sizing;
use crate::{Error, Viewer};

/// What lies over the board until it is closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Popup {
    Dialog(Box<Dialog>),
    Page(Page),
    Help,
    /// Asks whether to quit.
    Unsaved,
}

/// What the clipboard's text has been asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PasteUse {
    Float,
    Open,
}

#[derive(Debug)]
pub(crate) struct Controls {
    player: Player,
    rules: Option<RuleBook>,
    pub camera: Camera,
    /// What the player was last asked for.
    looking: Option<Look>,
    /// The cell that the camera has moved along with.
    focus: Option<Point>,
    pub popup: Option<Popup>,
    /// The dialog whose answer is being acted on. It comes back if that fails.
    submitted: Option<Box<Dialog>>,
    pub notice: Option<Notice>,
    pub tool: Tool,
    gesture: Option<Gesture>,
    /// Where the mouse is, unless it has left or the cursor has moved since.
    mouse: Option<Pixel>,
    pointer: Option<Point>,
    /// The cell that the keyboard points at.
    pub cursor: Option<Point>,
    /// Text for the screen to put on the clipboard.
    pub copied: Option<String>,
    /// For the screen to answer with [`paste`](Self::paste).
    pub wants_clipboard: Option<PasteUse>,
    opens_next_paste: bool,
    pub shows_graph: bool,
    pub shows_numbers: bool,
    pub wants_to_quit: bool,
}

/// A playback whose engine has started, before there is a screen to show it on.
pub(crate) struct Prepared {
    playback: Playback,
    has_numbers: bool,
    /// What is to be shown first.
    pub area: Bounds,
}

impl Prepared {
    pub(crate) fn new(viewer: &Viewer) -> Result<Self, Error> {
        let playback = Playback::new(viewer, Instant::now())?;
        Ok(Self { area: playback.area_of_interest()?, has_numbers: viewer.has_numbers, playback })
    }

    /// Starts the clock, with the area in view. `wake` is called with each update.
    pub(crate) fn begin(
        mut self,
        mut camera: Camera,
        sizing: Sizing,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Controls, Error> {
        camera.frame(self.area, sizing);
        self.playback.restart_clock(Instant::now());
        Ok(Controls {
            rules: self.playback.rules(),
            player: Player::spawn(self.playback, wake)?,
            camera,
            looking: None,
            focus: None,
            popup: None,
            submitted: None,
            notice: None,
            tool: Tool::Draw,
            gesture: None,
            mouse: None,
            pointer: None,
            cursor: None,
            copied: None,
            wants_clipboard: None,
            opens_next_paste: false,
            shows_graph: false,
            shows_numbers: self.has_numbers,
            wants_to_quit: false,
        })
    }
}

impl Controls {
    pub(crate) fn scene(&self) -> &Scene {
        self.player.scene()
    }

    pub(crate) fn status(&self) -> &Status {
        &self.scene().status
    }

    pub(crate) fn dialog(&mut self) -> Option<&mut Dialog> {
        if let Some(Popup::Dialog(dialog)) = &mut self.popup { Some(dialog) } else { None }
    }

    /// Whether the playback will send an update.
    pub(crate) fn is_busy(&self) -> bool {
        self.player.is_behind() || self.status().is_running
    }

    /// Applies the playback's updates, and returns whether there were any.
    pub(crate) fn receive(&mut self) -> bool {
        self.wants_to_quit |= self.player.has_panicked();
        let Some(events) = self.player.receive() else { return false };
        let focus = self.status().focus.clone();
        focus.iter().for_each(|focus| self.camera.follow(self.focus.as_ref(), focus));
        self.focus = focus;
        for event in events {
            match event {
                Event::Fit(area) => {
                    self.camera.frame(area, Sizing::FILL);
                    self.cursor = None;
                }
                Event::Reveal(area) => self.camera.reveal(area),
                Event::Copied(text) => self.copied = Some(text),
                Event::Notice(notice) => match self.submitted.take_if(|_| notice.is_error) {
                    Some(mut dialog) => {
                        dialog.object(notice.text);
                        self.popup = Some(Popup::Dialog(dialog));
                    }
                    None => self.notice = Some(notice),
                },
                Event::Page(page) => self.popup = Some(Popup::Page(page)),
                Event::Quit { is_unsaved: true } => self.popup = Some(Popup::Unsaved),
                Event::Quit { is_unsaved: false } => self.wants_to_quit = true,
            }
        }
        self.submitted.take_if(|_| !self.player.is_behind());
        true
    }

    /// Tells the playback where the camera is, if it has moved.
    pub(crate) fn look(&mut self) {
        let look = Look { viewport: self.camera.viewport(), focus: self.focus.clone() };
        if self.looking.as_ref() != Some(&look) {
            self.player.look(self.looking.insert(look).clone());
            // Another cell has come under the mouse.
            self.mouse.into_iter().for_each(|pixel| self.hover(pixel));
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        (self.notice, self.submitted, self.opens_next_paste) = (None, None, false);
        self.player.act(action);
    }

    /// Takes text from the clipboard.
    pub(crate) fn paste(&mut self, text: String) {
        self.act(if self.opens_next_paste { Action::OpenText(text) } else { Action::Paste(text) });
    }

    pub(crate) fn execute(&mut self, command: Command) {
        let middle = self.camera.middle();
        match command {
            Command::Act(action) => self.act(action),
            Command::Ask(question) => {
                self.popup = Some(Popup::Dialog(Box::new(Dialog::new(question, self.status()))));
            }
            Command::Delete if self.status().selection.is_some() => self.act(Action::Clear),
            Command::Delete => {}
            Command::Paste => {
                (self.wants_clipboard, self.opens_next_paste) = (Some(PasteUse::Float), false);
            }
            Command::OpenClipboard => {
                (self.wants_clipboard, self.opens_next_paste) = (Some(PasteUse::Open), true);
                self.notice = Some(Notice::plain("Paste a pattern to open it, or press Esc."));
            }
            Command::NextEdges => {
                let present = self.status().topology.boundary();
                let next = Boundary::ALL.iter().skip_while(|&&it| Some(it) != present).nth(1);
                self.act(Action::Edges(next.copied().unwrap_or(Boundary::Wrap)));
            }
            Command::NextPen(step) => {
                let (pen, states) =
                    (isize::from(self.status().pen), self.status().palette.len() as isize);
                self.act(Action::Pen((pen + step).rem_euclid(states) as u8));
            }
            Command::Tool(tool) => {
                self.release();
                self.tool = if self.tool == tool { Tool::Draw } else { tool };
            }
            Command::ZoomIn => self.camera.step_zoom(true, middle),
            Command::ZoomOut => self.camera.step_zoom(false, middle),
            Command::Arrow(way, has_shift) => {
                if has_shift || self.status().piece.is_some() || self.gesture.is_some() {
                    self.move_cursor(way);
                } else {
                    self.camera.pan(way.map(|it| it * middle[0].min(middle[1]) / 4));
                }
            }
            Command::PressAtCursor => self.press_at_cursor(),
            Command::Graph => self.shows_graph = !self.shows_graph,
            Command::Numbers => self.shows_numbers = !self.shows_numbers,
            Command::Help => self.popup = (self.popup != Some(Popup::Help)).then_some(Popup::Help),
            Command::Dismiss => {
                if self.popup.take().is_none() && !mem::take(&mut self.opens_next_paste) {
                    (self.gesture, self.cursor) = (None, None);
                    self.act(Action::Deselect);
                }
                self.notice = None;
            }
            Command::Quit => self.wants_to_quit = true,
        }
    }

    /// Submits the answer in the dialog, and closes it unless there is an objection.
    pub(crate) fn submit(&mut self) {
        if let Some(Popup::Dialog(mut dialog)) = self.popup.take() {
            match dialog.submit(self.rules.as_ref()) {
                Some(action) => {
                    self.act(action);
                    self.submitted = Some(dialog);
                }
                None => self.popup = Some(Popup::Dialog(dialog)),
            }
        }
    }
}
