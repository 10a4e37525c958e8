//! What passes between a screen and the playback.

use std::error;
use std::path::PathBuf;
use std::time::Duration;

use torula::Starter;
use torula::grid::Size;
use torula::life::{Boundary, Bounds, Count, Point, Rule, RuleSpec, Topology};

/// What the user can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    RunOrPause,
    Step,
    /// Runs so many generations at the set speed, then pauses.
    Play(Count),
    /// Runs so many generations as fast as can be.
    Jump(Count),
    Reset,
    Interval(Duration),
    Every(Count),
    Rule(RuleSpec),
    Edges(Boundary),
    Resize(Size),
    Starter(Starter),
    Random,
    Clear,
    /// Chooses the state to draw in.
    Pen(u8),
    /// Puts a cell in the pen's state or else clears it, and begins a stroke that gives other cells its new state.
    Flip(Point),
    StrokeTo(Point),
    Undo,
    Redo,
    Open(PathBuf),
    Save(PathBuf),
    Paste(String),
    Copy,
    Fit,
}

/// A one-time message from the playback to the screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// This area is to be brought into view.
    Fit(Bounds),
    Copied(String),
    Notice(Notice),
}

/// A message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub(crate) fn error(error: &dyn error::Error) -> Self {
        Self { text: error.to_string(), is_error: true }
    }
}

/// The values in the status bar.
#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub name: Option<String>,
    pub generation: Count,
    pub population: Count,
    /// The latest populations that were shown, oldest first.
    pub graph: Vec<f64>,
    pub rule: Rule,
    /// The color of each state.
    pub palette: Vec<[u8; 3]>,
    /// The state that is drawn in.
    pub pen: u8,
    pub topology: Topology,
    pub is_running: bool,
    pub interval: Duration,
    pub every: Count,
}
