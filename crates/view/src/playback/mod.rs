//! The model behind both viewers: a world, a clock, and all that the user can do to them.
//!
//! A [`Playback`] has no screen and no thread. Its caller gives the time that schedules steps; it reads
//! the real clock only to limit how long they take. A [`Player`] runs one on a thread of its own.

mod board;
mod clock;
mod drawing;
mod files;
mod follow;
mod history;
mod inspect;
mod player;
mod protocol;
mod selection;
mod stepping;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;
use std::time::Instant;
use std::{error, mem};

pub(crate) use player::{Look, Player, Scene};
pub(crate) use protocol::{Action, Event, Follow, Notice, Page, Pointed, Status};
use torula::grid::Size;
use torula::io::Document;
use torula::life::{Bounds, Count, Engine, Pacer, Pattern, Point, RuleBook};

use self::clock::Clock;
use self::drawing::Stroke;
use self::follow::Tracker;
use self::history::{History, Snapshot, Way};
use self::selection::Piece;
use self::stepping::Mode;
use self::timeline::{Shortcuts, Timeline};
use crate::axis::Axis;
use crate::{Error, Theme, Viewer};

/// How many populations the graph shows.
const GRAPH_LENGTH: usize = 600;

/// The result of an action. An error is only shown to the user, so it needs no type.
type Outcome<T = ()> = Result<T, Box<dyn error::Error>>;

pub(crate) struct Playback {
    /// The settings. Its document is what a reset goes back to.
    viewer: Viewer,
    engine: Box<dyn Engine>,
    /// The size of the last board, used when switching from the plane to a board.
    board_size: Size,
    mode: Mode,
    clock: Clock,
    /// Generations that are due, and not yet run.
    due: Pacer,
    history: History,
    /// Whether the last step of the history undoes the generations that are being run.
    is_in_run: bool,
    timeline: Timeline,
    shortcuts: Shortcuts,
    /// Whether cells have been edited since the last save, though they may be only in the history.
    is_unsaved: bool,
    /// The state that is drawn in.
    pen: u8,
    stroke: Option<Stroke>,
    pointer: Option<Point>,
    /// What is on the screen, and just around it.
    view: Bounds,
    selection: Option<Bounds>,
    piece: Option<Piece>,
    tracker: Option<Tracker>,
    /// How many times the cells have changed.
    revision: u64,
    /// Counted only when the cells have changed, since that can take as long as a step.
    population: Option<Count>,
    /// Generations, and their populations.
    graph: VecDeque<(Count, f64)>,
    events: Vec<Event>,
}

impl Playback {
    pub(crate) fn new(viewer: &Viewer, now: Instant) -> Result<Self, Error> {
        let world = &viewer.document.world;
        Ok(Self {
            engine: (viewer.start)(world.clone())?,
            board_size: world.topology().size().unwrap_or(Size::square(30)),
            mode: if viewer.paused { Mode::Paused } else { Mode::Running },
            clock: Clock::starting(now),
            due: Pacer::new(0u32),
            history: History::default(),
            is_in_run: false,
            timeline: Timeline::default(),
            shortcuts: Shortcuts::default(),
            is_unsaved: false,
            pen: 1,
            stroke: None,
            pointer: None,
            view: Bounds::default(),
            selection: None,
            piece: None,
            tracker: None,
            revision: 0,
            population: None,
            graph: VecDeque::new(),
            events: Vec::new(),
            viewer: viewer.clone(),
        })
    }

    pub(crate) fn rules(&self) -> Option<RuleBook> {
        self.viewer.rules.clone()
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// The floating piece.
    fn piece(&self) -> Option<&Pattern> {
        self.piece.as_ref().map(|piece| &piece.pattern)
    }

    /// Performs an action. A failure becomes a notice, and leaves the world as it was.
    pub(crate) fn apply(&mut self, action: Action, now: Instant) {
        if !matches!(action, Action::StrokeTo(_) | Action::PointAt(_)) {
            self.stroke = None;
        }
        if let Err(error) = self.try_to(action, now) {
            self.report_error(&*error);
        }
    }

    fn try_to(&mut self, action: Action, now: Instant) -> Outcome {
        match action {
            Action::RunOrPause if self.is_running() => self.pause(),
            Action::RunOrPause => self.start_stepping(Mode::Running, Count::ZERO, now)?,
            Action::Step => self.start_stepping(Mode::Paused, self.viewer.every.clone(), now)?,
            Action::StepBack => self.step_back(now)?,
            Action::Play(count) => self.start_stepping(Mode::Playing(count), Count::ZERO, now)?,
            Action::Jump(count) => self.start_stepping(Mode::Paused, count, now)?,
            Action::GoTo(generation) => self.go_to(&generation, now)?,
            Action::Reset => self.reset()?,
            Action::Interval(interval) => self.set_interval(interval, now),
            Action::Every(count) => self.viewer.every = count.max(Count::ONE),
            Action::Faster => self.go_faster(now),
            Action::Slower => self.go_slower(now),

            Action::Rule(spec) => self.change_rule(spec)?,
            Action::Edges(edges) => self.change_edges(edges)?,
            Action::Resize(size) => self.resize(size)?,
            Action::Starter(starter) => self.place_starter(starter)?,
            Action::Fill if let Some(area) = self.selection.clone() => self.fill(&area)?,
            Action::Fill | Action::Random => self.randomize()?,
            Action::Clear if let Some(area) = self.selection.clone() => {
                self.replace(Some(&area), &Pattern::default())?;
            }
            Action::Clear => self.clear()?,

            Action::Pen(state) => self.choose_pen(state)?,
            Action::Flip(point) => self.flip(point)?,
            Action::StrokeTo(point) => self.stroke_to(point)?,
            Action::EndStroke => self.clock.limit_lag(now, self.viewer.interval),
            Action::Undo => self.travel(Way::Undo)?,
            Action::Redo => self.travel(Way::Redo)?,

            Action::PointAt(cell) => self.point_at(cell)?,
            Action::Select(area) => self.select(&area),
            Action::SelectAll => self.select_all()?,
            Action::Deselect => self.deselect(),
            Action::Lift => self.lift()?,
            Action::Turn(turn) => self.turn(turn)?,
            Action::Place => self.place()?,
            Action::Copy => self.copy()?,
            Action::Cut => self.cut()?,
            Action::Paste(text) => self.paste(&text)?,

            Action::Open(path) => self.open(&path)?,
            Action::OpenText(text) => self.open_text(&text)?,
            Action::Save(path) => self.save(&path)?,
            Action::Quit => self.events.push(Event::Quit { is_unsaved: self.is_unsaved }),

            Action::Fit => self.fit()?,
            Action::Follow(kind) => self.toggle_following(kind)?,
            Action::NextTheme if self.viewer.theme == Theme::Dark => {
                self.viewer.theme = Theme::Light;
            }
            Action::NextTheme => self.viewer.theme = Theme::Dark,
            Action::Identify => self.show_identity()?,
            Action::Comments => self.show_comments(),
        }
        Ok(())
    }

    pub(crate) fn status(&mut self) -> Result<Status, Error> {
        let generation = self.engine.generation();
        let population = match self.population.take() {
            Some(known) => known,
            None => {
                let counted = self.engine.population()?;
                // An edit moves the last point, and going back drops those after it.
                while self.graph.pop_back_if(|(at, _)| *at >= generation).is_some() {}
                self.graph.push_back((generation.clone(), counted.to_f64()));
                self.graph.drain(..self.graph.len().saturating_sub(GRAPH_LENGTH));
                self.keep_fitted()?;
                counted
            }
        };
        let point = |(at, population): &(Count, f64)| {
            [at.to_f64(), *population].map(|it| it.min(Axis::MAX))
        };
        Ok(Status {
            name: self.viewer.document.name.clone(),
            generation,
            population: self.population.insert(population).clone(),
            graph: self.graph.iter().map(point).collect(),
            rule: self.engine.rule().clone(),
            theme: self.viewer.theme,
            palette: self.viewer.theme.palette(self.engine.rule()),
            pen: self.pen,
            topology: self.engine.topology(),
            is_running: self.is_running(),
            interval: self.viewer.interval,
            every: self.viewer.every.clone(),
            pointed: self.pointed()?,
            selection: self.selection.clone(),
            piece: self.piece().map(|piece| piece.frame().clone()),
            following: self.tracker.as_ref().map(Tracker::kind),
            focus: self.focus(),
        })
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Called whenever the cells change.
    fn note_change(&mut self) {
        (self.population, self.revision) = (None, self.revision + 1);
        // It is no longer what lies where it was lifted from.
        self.piece.take_if(|piece| piece.source.is_some());
    }

    /// Called when the user changes some of them.
    fn note_edit(&mut self) {
        (self.is_unsaved, self.is_in_run, self.timeline.is_current) = (true, false, false);
        self.note_change();
    }

    fn reset(&mut self) -> Outcome {
        let mut origin = self.viewer.document.clone();
        if self.engine.generation() == *origin.world.generation() {
            origin.world = self.engine.to_world()?;
        }
        self.change_to(Snapshot::at_start(origin))?;
        self.pause();
        if self.engine.topology().size().is_none() && self.tracker.is_none() {
            self.events.push(Event::Reveal(self.area_of_interest()?));
        }
        Ok(())
    }

    /// Starts afresh on another world.
    fn begin(&mut self, document: Document) -> Outcome {
        self.change_to(Snapshot::at_start(document))?;
        (self.selection, self.tracker) = (None, None);
        self.graph.clear();
        Ok(())
    }

    /// The same, and brings it into view.
    fn load(&mut self, document: Document) -> Outcome {
        self.begin(document)?;
        self.fit()
    }

    fn say(&mut self, text: impl Into<String>) {
        self.events.push(Event::Notice(Notice::plain(text)));
    }

    fn report_error(&mut self, error: &dyn error::Error) {
        self.events.push(Event::Notice(Notice::error(error)));
    }
}
