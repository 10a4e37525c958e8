//! The report of a run.

use crate::engine::{Engine, Result};
use crate::geometry::Count;
use crate::rule::RuleSpec;

/// Where a run stands. All engines agree on it, but for their own name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The rule and the topology.
    pub rule: RuleSpec,
    /// How many generations have passed.
    pub generation: Count,
    /// How many cells are alive.
    pub population: Count,
    /// The engine's name.
    pub engine: &'static str,
    /// On a board, the [`checksum`](crate::checksum) of its cells.
    pub checksum: Option<u64>,
}

impl Summary {
    /// Asks an engine.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    pub fn of(engine: &dyn Engine) -> Result<Self> {
        Ok(Self {
            rule: RuleSpec { rule: engine.rule().clone(), topology: Some(engine.topology()) },
            generation: engine.generation(),
            population: engine.population()?,
            engine: engine.name(),
            checksum: engine.board_checksum()?,
        })
    }
}
