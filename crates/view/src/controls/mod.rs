//! The state that the window and the terminal share: the camera, dialogs, the pen and notices.

mod camera;
mod dialog;
mod keys;
mod wording;

use std::time::{Duration, Instant};

pub(crate) use camera::{Camera, Pixel};
pub(crate) use dialog::{Dialog, Question};
pub(crate) use keys::{Command, HELP};
pub(crate) use torula::io::internal::printable;
use torula::life::{Boundary, Bounds, Count, Point, RuleBook, Viewport};
pub(crate) use wording::{edges, number, state};

use crate::playback::{Action, Event, Notice, Playback, Player, Scene, Status};
use crate::zoom::Sizing;
use crate::{Error, Viewer};

/// The times between steps that `Faster` and `Slower` choose from, in milliseconds.
const INTERVALS: [u64; 13] = [0, 1, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

#[derive(Debug)]
pub(crate) struct Controls {
    player: Player,
    rules: Option<RuleBook>,
    pub camera: Camera,
    /// The viewport that the player was last asked for.
    looking: Option<Viewport>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// The cell that the keyboard draws in.
    pub pen: Option<Point>,
    /// Text for the screen to put on the clipboard.
    pub copied: Option<String>,
    pub shows_help: bool,
    pub wants_to_quit: bool,
}

/// A playback whose engine has started, before there is a screen to show it on.
pub(crate) struct Prepared {
    playback: Playback,
    /// What is to be shown first.
    pub area: Bounds,
}

impl Prepared {
    pub(crate) fn new(viewer: &Viewer) -> Result<Self, Error> {
        let playback = Playback::new(viewer, Instant::now())?;
        Ok(Self { area: playback.area_of_interest()?, playback })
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
            dialog: None,
            notice: None,
            pen: None,
            copied: None,
            shows_help: false,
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

    /// Whether the playback will send an update.
    pub(crate) fn is_busy(&self) -> bool {
        self.player.is_behind() || self.status().is_running
    }

    /// Applies the playback's updates, and returns whether there were any.
    pub(crate) fn receive(&mut self) -> bool {
        self.wants_to_quit |= self.player.has_panicked();
        let Some(events) = self.player.receive() else { return false };
        for event in events {
            match event {
                Event::Fit(area) => {
                    self.camera.frame(area, Sizing::FILL);
                    self.pen = None;
                }
                Event::Copied(text) => self.copied = Some(text),
                Event::Notice(notice) => self.notice = Some(notice),
            }
        }
        true
    }

    /// Tells the playback where the camera is, if it has moved.
    pub(crate) fn look(&mut self) {
        let viewport = self.camera.viewport();
        let shift = viewport.zoom();
        match &self.looking {
            Some(old) if *old == viewport => return,
            Some(old) if old.zoom() > shift => drop(self.notice.take_if(|it| !it.is_error)),
            // Zoomed out, a soup is a solid square, which needs explaining.
            None if shift >= 3 => {
                let side = number(&(Count::from(1u32) << shift));
                let text =
                    format!("Each dot is lit if any of {side}x{side} cells is alive. + zooms in.");
                self.notice = Some(Notice { text, is_error: false });
            }
            _ => {}
        }
        self.player.look(self.looking.insert(viewport).clone());
    }

    pub(crate) fn act(&mut self, action: Action) {
        self.notice = None;
        self.player.act(action);
    }

    pub(crate) fn execute(&mut self, command: Command) {
        let (interval, middle) = (self.status().interval, self.camera.middle());
        let mut stops = INTERVALS.into_iter().map(Duration::from_millis);
        match command {
            Command::Act(action) => self.act(action),
            Command::Ask(question) => self.dialog = Some(Dialog::new(question)),
            Command::Faster => {
                self.act(Action::Interval(stops.rfind(|&it| it < interval).unwrap_or(interval)));
            }
            Command::Slower => {
                self.act(Action::Interval(stops.find(|&it| it > interval).unwrap_or(interval)));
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
            Command::ZoomIn => self.camera.step_zoom(true, middle),
            Command::ZoomOut => self.camera.step_zoom(false, middle),
            Command::Pan(way) => self.camera.pan(way.map(|it| it * middle[0].min(middle[1]) / 4)),
            Command::MovePen([down, right]) => {
                self.pen = Some(&self.pen() + &Point::new(down, right));
            }
            Command::FlipAtPen => {
                self.pen = Some(self.pen());
                self.act(Action::Flip(self.pen()));
            }
            Command::Help => self.shows_help = !self.shows_help,
            Command::Dismiss => {
                (self.dialog, self.notice, self.pen, self.shows_help) = (None, None, None, false);
            }
            Command::Quit => self.wants_to_quit = true,
        }
    }

    /// Where the pen is. If it is hidden or off the screen, this is the middle cell.
    fn pen(&self) -> Point {
        let middle = self.camera.middle();
        let ends = [[0, 0], middle.map(|at| 2 * at - 1)].map(|pixel| self.camera.cell_at(pixel));
        let is_visible = |pen: &Point| Bounds::spanning(&ends[0], &ends[1]).contains(pen);
        self.pen.clone().filter(is_visible).unwrap_or_else(|| self.camera.cell_at(middle))
    }

    /// Whether single cells can be told apart, and so drawn in.
    pub(crate) fn can_draw(&self) -> bool {
        self.camera.zoom().shift == 0
    }

    /// Submits the answer in the dialog, and closes it unless there is an objection.
    pub(crate) fn submit(&mut self) {
        if let Some(action) = self.dialog.as_mut().and_then(|it| it.submit(self.rules.as_ref())) {
            self.dialog = None;
            self.act(action);
        }
    }
}
