//! What passes between a screen and the playback.

use std::error;
use std::path::PathBuf;
use std::time::Duration;

use torula::Starter;
use torula::grid::{Size, Symmetry};
use torula::life::{Boundary, Bounds, Count, Point, Rule, RuleSpec, Topology};

use crate::theme::{Color, Theme};

/// What the user can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    RunOrPause,
    Step,
    StepBack,
    /// Runs so many generations at the set speed, then pauses.
    Play(Count),
    /// Runs so many generations as fast as can be.
    Jump(Count),
    GoTo(Count),
    Reset,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "only the window has a field for it")
    )]
    Interval(Duration),
    Every(Count),
    Faster,
    Slower,

    Rule(RuleSpec),
    Edges(Boundary),
    Resize(Size),
    Starter(Starter),
    Random,
    /// Fills the selection with a soup, or else is as `Random`.
    Fill,
    /// Clears the selection, or else the world.
    Clear,

    /// Chooses the state to draw in.
    Pen(u8),
    /// Puts a cell in the pen's state or else clears it, and begins a stroke that gives other cells its new state.
    Flip(Point),
    StrokeTo(Point),
    /// Ends a stroke, as most other actions do. Until then, no generation is run.
    EndStroke,
    Undo,
    Redo,

    /// Says which cell the pointer is on. A floating piece goes with it.
    PointAt(Option<Point>),
    Select(Bounds),
    SelectAll,
    /// Drops the floating piece, or else the selection.
    Deselect,
    /// Makes the selection a floating piece.
    Lift,
    /// Turns the floating piece, or else the selection.
    Turn(Symmetry),
    /// Puts the floating piece down.
    Place,
    /// Copies the selection, or else the world.
    Copy,
    Cut,
    /// Makes a pattern in any format a floating piece.
    Paste(String),

    Open(PathBuf),
    /// Opens a pattern in any format in place of the world.
    OpenText(String),
    Save(PathBuf),
    /// Asks for [`Event::Quit`].
    Quit,

    Fit,
    /// Begins or ends following.
    Follow(Follow),
    NextTheme,
    Identify,
    Comments,
}

/// What the camera goes along with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Follow {
    Ship,
    AllCells,
}

/// A one-time message from the playback to the screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// This area is to be brought into view.
    Fit(Bounds),
    /// The same, unless the user has chosen a view that shows some of it.
    Reveal(Bounds),
    Copied(String),
    Notice(Notice),
    Page(Page),
    Quit {
        is_unsaved: bool,
    },
}

/// A message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    pub(crate) fn error(error: &dyn error::Error) -> Self {
        Self { text: error.to_string(), is_error: true }
    }
}

/// Some lines for the user to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub title: String,
    pub text: String,
}

/// A cell under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pointed {
    pub cell: Point,
    /// Those in state 1, unless there are too many to ask for.
    pub neighbors: Option<usize>,
}

/// All that a screen shows besides the cells.
#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub name: Option<String>,
    pub generation: Count,
    pub population: Count,
    /// The latest generations that were shown and their populations, oldest first.
    pub graph: Vec<[f64; 2]>,
    pub rule: Rule,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "only the window has bars to color")
    )]
    pub theme: Theme,
    /// The color of each state.
    pub palette: Vec<Color>,
    /// The state that is drawn in.
    pub pen: u8,
    pub topology: Topology,
    pub is_running: bool,
    pub interval: Duration,
    pub every: Count,
    pub pointed: Option<Pointed>,
    pub selection: Option<Bounds>,
    /// The frame of the floating piece.
    pub piece: Option<Bounds>,
    pub following: Option<Follow>,
    /// A cell that moves with the ship that is followed.
    pub focus: Option<Point>,
}
