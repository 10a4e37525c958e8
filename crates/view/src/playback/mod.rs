//! The model behind both viewers: a world, a clock, and all that the user can do to them.
//!
//! A [`Playback`] has no screen and no thread. Its caller gives the time that schedules steps; it reads
//! the real clock only to limit how long they take. A [`Player`] runs one on a thread of its own.

mod clock;
mod edit;
mod files;
mod history;
mod player;
mod protocol;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{error, mem};

pub(crate) use player::{Image, Player, Scene};
pub(crate) use protocol::{Action, Event, Notice, Status};
use torula::grid::Size;
use torula::io::Document;
use torula::life::{Bounds, Control, Count, Engine, Pacer, RuleBook};

use self::clock::{Clock, FRAME};
use self::edit::Stroke;
use self::history::{History, Snapshot};
use crate::spots::palette;
use crate::zoom::extent;
use crate::{Error, Viewer};

/// How many populations the graph shows.
pub(crate) const GRAPH_LENGTH: usize = 120;

/// A long advance is interrupted this often, so that its progress shows.
const LONGEST_LEG: Duration = Duration::from_millis(100);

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
    /// The state that is drawn in.
    pen: u8,
    stroke: Option<Stroke>,
    /// Counted only when the cells have changed, since that can take as long as a step.
    population: Option<Count>,
    /// Generations, and their populations.
    graph: VecDeque<(Count, f64)>,
    events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Mode {
    Paused,
    Running,
    /// Running, with this many generations still to be scheduled.
    Playing(Count),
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
            pen: 1,
            stroke: None,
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

    /// Called once the screen is open, so that the first generation is shown for a full interval.
    pub(crate) fn restart_clock(&mut self, now: Instant) {
        self.clock = Clock::starting(now);
    }

    /// Performs an action. A failure becomes a notice, and leaves the world as it was.
    pub(crate) fn apply(&mut self, action: Action, now: Instant) {
        if let Err(error) = self.try_to(action, now) {
            self.report_error(&*error);
        }
    }

    fn try_to(&mut self, action: Action, now: Instant) -> Outcome {
        match action {
            Action::RunOrPause if self.is_running() => self.pause(),
            Action::RunOrPause => self.start_stepping(Mode::Running, Count::ZERO, now)?,
            Action::Step => self.start_stepping(Mode::Paused, self.viewer.every.clone(), now)?,
            Action::Play(count) => self.start_stepping(Mode::Playing(count), Count::ZERO, now)?,
            Action::Jump(count) => self.start_stepping(Mode::Paused, count, now)?,
            Action::Reset => self.reset_to(self.viewer.document.clone())?,
            Action::Interval(interval) => {
                self.viewer.interval = interval;
                self.clock.limit_lag(now, interval);
            }
            Action::Every(count) => self.viewer.every = count.max(1u32.into()),
            Action::Rule(spec) => self.change_rule(spec)?,
            Action::Edges(edges) => self.change_edges(edges)?,
            Action::Resize(size) => self.resize(size)?,
            Action::Starter(starter) => self.place_starter(starter)?,
            Action::Random => self.randomize()?,
            Action::Clear => self.clear()?,
            Action::Pen(state) => self.choose_pen(state)?,
            Action::Flip(point) => self.flip(point)?,
            Action::StrokeTo(point) => self.stroke_to(point)?,
            Action::Undo => self.travel(History::undo, "There is nothing to undo.")?,
            Action::Redo => self.travel(History::redo, "There is nothing to redo.")?,
            Action::Open(path) => self.open(&path)?,
            Action::Save(path) => self.save(&path)?,
            Action::Paste(text) => self.paste(&text)?,
            Action::Copy => self.copy()?,
            Action::Fit => self.fit()?,
        }
        Ok(())
    }

    /// When [`tick`](Self::tick) next has work, if ever.
    pub(crate) fn next_tick(&self, now: Instant) -> Option<Instant> {
        match self.mode {
            _ if self.is_behind() => Some(now),
            Mode::Paused => None,
            _ => self.clock.next_beat(self.viewer.interval),
        }
    }

    /// Runs the generations that are due at `now`. It returns early if input is `waiting`.
    pub(crate) fn tick(&mut self, now: Instant, waiting: &(dyn Fn() -> bool + Sync)) {
        if !self.is_behind() && self.mode != Mode::Paused {
            let mut due = &self.viewer.every * self.clock.beats(now, self.viewer.interval);
            if let Mode::Playing(left) = &self.mode {
                due = due.min(left.clone());
                let left = left.checked_sub(&due).filter(|left| !left.is_zero());
                self.mode = left.map_or(Mode::Paused, Mode::Playing);
            }
            self.set_due(due);
        }
        self.run_due(waiting);
    }

    fn set_due(&mut self, generations: Count) {
        self.due = Pacer::new(generations).interval(LONGEST_LEG);
    }

    fn is_behind(&self) -> bool {
        !self.due.left().is_zero()
    }

    fn run_due(&mut self, waiting: &(dyn Fn() -> bool + Sync)) {
        let began = Instant::now();
        let stop = || waiting() && began.elapsed() > FRAME / 2;
        match self.due.advance(&mut *self.engine, &Control::new().stop_when(&stop)) {
            Ok(false) => return,
            Ok(true) => {}
            Err(error) => {
                self.pause();
                self.report_error(&error);
            }
        }
        self.clock.note_cost(began.elapsed());
        self.population = None;
    }

    pub(crate) fn status(&mut self) -> Result<Status, Error> {
        let generation = self.engine.generation();
        let population = match self.population.take() {
            Some(known) => known,
            None => {
                let counted = self.engine.population()?;
                // An edit moves the last point, and only a step adds one.
                self.graph.pop_back_if(|(at, _)| *at == generation);
                self.graph.push_back((generation.clone(), counted.to_f64()));
                self.graph.drain(..self.graph.len().saturating_sub(GRAPH_LENGTH));
                counted
            }
        };
        Ok(Status {
            name: self.viewer.document.name.clone(),
            generation,
            population: self.population.insert(population).clone(),
            graph: self.graph.iter().map(|&(_, population)| population).collect(),
            rule: self.engine.rule().clone(),
            palette: palette(self.engine.rule()),
            pen: self.pen,
            topology: self.engine.topology(),
            is_running: self.is_running(),
            interval: self.viewer.interval,
            every: self.viewer.every.clone(),
        })
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    fn is_running(&self) -> bool {
        self.mode != Mode::Paused || self.is_behind()
    }

    fn pause(&mut self) {
        self.mode = Mode::Paused;
        self.set_due(Count::ZERO);
    }

    /// Begins to step. The `at_once` generations run before the next action is handled, unless
    /// they take longer than [`LONGEST_LEG`].
    fn start_stepping(&mut self, mode: Mode, at_once: Count, now: Instant) -> Outcome {
        let was_behind = self.is_behind();
        if !self.is_running() {
            let present = self.snapshot()?;
            // What was drawn before the first step is part of the start.
            if present.world.generation() == present.origin.world.generation() {
                self.viewer.document.world = present.world.clone();
            }
            self.history.record(present);
        }
        (self.mode, self.clock) = (mode, Clock::overdue(now, self.viewer.interval));
        self.set_due(self.due.left() + at_once);
        if !was_behind {
            self.run_due(&|| false);
        }
        Ok(())
    }

    fn reset_to(&mut self, origin: Document) -> Outcome {
        self.change_to(Snapshot::at_start(origin))?;
        self.pause();
        Ok(())
    }

    /// Starts afresh on another world, and brings it into view.
    fn load(&mut self, document: Document) -> Outcome {
        self.change_to(Snapshot::at_start(document))?;
        self.fit()
    }

    /// Goes to another state, in a way that can be undone.
    fn change_to(&mut self, state: Snapshot) -> Outcome {
        let present = self.snapshot()?;
        self.restore(state)?;
        self.history.record(present);
        Ok(())
    }

    fn travel(
        &mut self,
        way: fn(&mut History, Snapshot) -> Option<Snapshot>,
        if_none: &str,
    ) -> Outcome {
        // Work on a copy, so that the history is unchanged if the engine fails to start.
        let mut history = self.history.clone();
        let state = way(&mut history, self.snapshot()?).ok_or(if_none)?;
        let old_size = self.engine.topology().size();
        self.restore(state)?;
        self.history = history;
        self.pause();
        if self.engine.topology().size() == old_size { Ok(()) } else { self.fit() }
    }

    fn snapshot(&self) -> Outcome<Snapshot> {
        let origin = self.viewer.document.clone();
        Ok(Snapshot { world: self.engine.to_world()?, origin })
    }

    fn restore(&mut self, Snapshot { world, origin }: Snapshot) -> Outcome {
        self.engine = (self.viewer.start)(world)?;
        self.viewer.document = origin;
        self.pen = if usize::from(self.pen) < self.engine.rule().states() { self.pen } else { 1 };
        self.board_size = self.engine.topology().size().unwrap_or(self.board_size);
        (self.stroke, self.population) = (None, None);
        self.set_due(Count::ZERO);
        self.graph.clear();
        Ok(())
    }

    fn fit(&mut self) -> Outcome {
        self.events.push(Event::Fit(self.area_of_interest()?));
        Ok(())
    }

    /// The board, or on the plane the live cells with some room to move.
    pub(crate) fn area_of_interest(&self) -> Result<Bounds, Error> {
        let area = extent(self.engine())?.unwrap_or_default();
        Ok(if self.engine.topology().size().is_some() { area } else { edit::with_margin(area) })
    }

    fn say(&mut self, text: String) {
        self.events.push(Event::Notice(Notice { text, is_error: false }));
    }

    fn report_error(&mut self, error: &dyn error::Error) {
        self.events.push(Event::Notice(Notice::error(error)));
    }
}
