//! The model behind both viewers: a world, a clock, and all that the user can do to them.
//!
//! A [`Playback`] knows no screen and no thread, and is told the time. A [`Player`] runs one on a
//! thread of its own.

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

pub(crate) use player::{Player, Scene, Sight};
pub(crate) use protocol::{Action, Event, Notice, Status};
use torula::grid::Size;
use torula::io::Document;
use torula::life::{Bounds, Control, Count, Engine};

use self::clock::{Clock, FRAME};
use self::edit::Stroke;
use self::history::{History, Snapshot};
use crate::zoom::extent;
use crate::{Error, Viewer};

/// How many populations the graph shows.
pub(crate) const GRAPH_LENGTH: usize = 120;

/// A long advance comes up for air this often, so that its progress shows.
const PATIENCE: Duration = Duration::from_millis(100);

/// The end of an action. A failure is only ever shown to the user.
type Outcome<T = ()> = Result<T, Box<dyn error::Error>>;

pub(crate) struct Playback {
    /// The settings. Its document is what a reset goes back to.
    viewer: Viewer,
    engine: Box<dyn Engine>,
    /// The size to come back to from the plane.
    board_size: Size,
    mode: Mode,
    clock: Clock,
    /// Generations that are due, and not yet run.
    owed: Count,
    patience: Duration,
    history: History,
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
    /// Running, with this many generations yet to fall due.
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
            owed: Count::ZERO,
            patience: PATIENCE,
            history: History::default(),
            stroke: None,
            population: None,
            graph: VecDeque::new(),
            events: Vec::new(),
            viewer: viewer.clone(),
        })
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// Opening a window takes a while, and the first generation deserves its full time.
    pub(crate) fn restart_clock(&mut self, now: Instant) {
        self.clock = Clock::starting(now);
    }

    /// Obeys the user. What fails becomes a notice, and leaves the world as it was.
    pub(crate) fn apply(&mut self, action: Action, now: Instant) {
        if let Err(error) = self.try_to(action, now) {
            self.complain(&*error);
        }
    }

    fn try_to(&mut self, action: Action, now: Instant) -> Outcome {
        match action {
            Action::RunOrPause if self.is_running() => self.pause(),
            Action::RunOrPause => self.set_off(Mode::Running, Count::ZERO, now)?,
            Action::Step => self.set_off(Mode::Paused, self.viewer.every.clone(), now)?,
            Action::Play(count) => self.set_off(Mode::Playing(count), Count::ZERO, now)?,
            Action::Jump(count) => self.set_off(Mode::Paused, count, now)?,
            Action::Reset => self.reset()?,
            Action::Interval(interval) => {
                self.viewer.interval = interval;
                self.clock.forgive(now, interval);
            }
            Action::Every(count) => self.viewer.every = count.max(1u32.into()),
            Action::Rule(spec) => self.change_laws(spec)?,
            Action::Edges(edges) => self.change_edges(edges)?,
            Action::Resize(size) => self.resize(size)?,
            Action::Starter(starter) => self.place_starter(starter)?,
            Action::Random => self.randomize()?,
            Action::Clear => self.clear()?,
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
            _ if !self.owed.is_zero() => Some(now),
            Mode::Paused => None,
            _ => self.clock.next_beat(self.viewer.interval),
        }
    }

    /// Runs the generations that are due at `now`. It gives up soon if the user is `waiting`.
    pub(crate) fn tick(&mut self, now: Instant, waiting: &(dyn Fn() -> bool + Sync)) {
        if self.owed.is_zero() && self.mode != Mode::Paused {
            self.owed = &self.viewer.every * self.clock.beats(now, self.viewer.interval);
            if let Mode::Playing(left) = &self.mode {
                self.owed = left.min(&self.owed).clone();
                let left = left.checked_sub(&self.owed).filter(|left| !left.is_zero());
                self.mode = left.map_or(Mode::Paused, Mode::Playing);
            }
        }
        if !self.owed.is_zero() {
            self.catch_up(waiting);
        }
    }

    fn catch_up(&mut self, waiting: &(dyn Fn() -> bool + Sync)) {
        let (began, patience) = (Instant::now(), self.patience);
        let stop = || began.elapsed() > if waiting() { FRAME / 2 } else { patience };
        match self.engine.advance(&self.owed, &Control::new().stop_when(&stop)) {
            // One leap of HashLife can outlast any patience, and must get to land some time.
            Ok(ran) if ran.is_zero() => return self.patience = began.elapsed().max(PATIENCE) * 2,
            Ok(ran) => self.owed = self.owed.checked_sub(&ran).unwrap_or_default(),
            Err(error) => {
                self.pause();
                self.complain(&error);
            }
        }
        self.clock.note_cost(began.elapsed());
        (self.patience, self.population) = (PATIENCE, None);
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
        self.mode != Mode::Paused || !self.owed.is_zero()
    }

    fn pause(&mut self) {
        (self.mode, self.owed) = (Mode::Paused, Count::ZERO);
    }

    /// Begins to step. Those generations that are due `at_once` come before any later action,
    /// unless they take long.
    fn set_off(&mut self, mode: Mode, at_once: Count, now: Instant) -> Outcome {
        let was_behind = !self.owed.is_zero();
        if !self.is_running() {
            let present = self.snapshot()?;
            // What was drawn before the first step is part of the start.
            if present.world.generation() == present.origin.world.generation() {
                self.viewer.document.world = present.world.clone();
            }
            self.history.record(present);
        }
        (self.mode, self.clock) = (mode, Clock::overdue(now, self.viewer.interval));
        self.owed += at_once;
        if !was_behind && !self.owed.is_zero() {
            self.catch_up(&|| false);
        }
        Ok(())
    }

    fn reset(&mut self) -> Outcome {
        let origin = self.viewer.document.clone();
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
        dead_end: &str,
    ) -> Outcome {
        // The history moves only if the engine does.
        let mut history = self.history.clone();
        let state = way(&mut history, self.snapshot()?).ok_or(dead_end)?;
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
        self.board_size = self.engine.topology().size().unwrap_or(self.board_size);
        (self.owed, self.stroke, self.population) = (Count::ZERO, None, None);
        self.graph.clear();
        Ok(())
    }

    fn fit(&mut self) -> Outcome {
        let area = self.area_of_interest()?;
        self.events.push(Event::Fit(area));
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

    fn complain(&mut self, error: &dyn error::Error) {
        self.events.push(Event::Notice(Notice::error(error)));
    }
}
