//! An engine that records its population as it is stepped, whoever steps it.

use std::fmt;

use anyhow::Result;
use torula::grid::{BitGrid, Grid};
use torula::life::internal::{advance_by, debug_engine};
use torula::life::{
    Bounds, Control, Count, Engine, EngineError, Point, Rule, Topology, Viewport, World,
};

use super::Trace;

pub(crate) struct Traced<'a> {
    engine: &'a mut dyn Engine,
    traces: Vec<Trace>,
    every: Count,
    /// The generations that have run since the last record.
    since: Count,
}

impl<'a> Traced<'a> {
    /// Records the first generation.
    pub(crate) fn new(
        engine: &'a mut dyn Engine,
        traces: Vec<Trace>,
        every: Count,
    ) -> Result<Self> {
        let mut traced = Self { engine, traces, every, since: Count::default() };
        traced.record()?;
        Ok(traced)
    }

    /// Records the last generation.
    pub(crate) fn finish(mut self) -> Result<()> {
        if !self.since.is_zero() {
            self.record()?;
        }
        self.traces.iter_mut().try_for_each(Trace::finish)
    }

    fn record(&mut self) -> Result<()> {
        self.since = Count::default();
        let (generation, population) = (self.engine.generation(), self.engine.population()?);
        self.traces.iter_mut().try_for_each(|trace| trace.record(&generation, &population))
    }
}

impl Engine for Traced<'_> {
    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        let quiet = control.on_progress(&drop);
        advance_by(generations, control, |left| {
            let ran =
                self.engine.advance(&(&self.every - &self.since).min(left.clone()), &quiet)?;
            self.since += &ran;
            if self.since == self.every {
                self.record().map_err(|error| EngineError::Other(error.into()))?;
            }
            Ok(ran)
        })
    }

    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn rule(&self) -> &Rule {
        self.engine.rule()
    }

    fn topology(&self) -> Topology {
        self.engine.topology()
    }

    fn generation(&self) -> Count {
        self.engine.generation()
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        self.engine.set_cell(point, alive)
    }

    fn to_world(&self) -> Result<World, EngineError> {
        self.engine.to_world()
    }

    fn shared_world(&mut self) -> Result<World, EngineError> {
        self.engine.shared_world()
    }

    fn bounds(&self) -> Result<Option<Bounds>, EngineError> {
        self.engine.bounds()
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid, EngineError> {
        self.engine.view(viewport)
    }

    fn view_states(&self, viewport: &Viewport) -> Result<Grid<u8>, EngineError> {
        self.engine.view_states(viewport)
    }
}

impl fmt::Debug for Traced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Traced", f)
    }
}
