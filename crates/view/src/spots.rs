//! What a viewport shows, in the states of its rule.

use torula::grid::{BitGrid, Grid, GridLike, Pos, Rect, Size};
use torula::life::{Engine, EngineError, Pattern, PatternError, Viewport};

#[derive(Clone, Debug)]
pub(crate) struct Spots {
    pub lit: BitGrid,
    /// Under a rule with more than two.
    pub states: Option<Grid<u8>>,
}

impl Spots {
    pub(crate) fn of(engine: &dyn Engine, viewport: &Viewport) -> Result<Self, EngineError> {
        Ok(match engine.rule().states() {
            2 => Self { lit: engine.view(viewport)?, states: None },
            _ => Self::of_states(engine.view_states(viewport)?),
        })
    }

    /// The same for a pattern, under a rule with so many states.
    pub(crate) fn of_pattern(
        pattern: &Pattern,
        states: usize,
        viewport: &Viewport,
    ) -> Result<Self, PatternError> {
        Ok(match states {
            2 => Self { lit: pattern.view(viewport)?, states: None },
            _ => Self::of_states(pattern.view_states(viewport)?),
        })
    }

    pub(crate) fn of_states(states: Grid<u8>) -> Self {
        Self { lit: states.mask(|&state| state > 0), states: Some(states) }
    }

    pub(crate) fn size(&self) -> Size {
        self.lit.size()
    }

    pub(crate) fn state(&self, pos: Pos) -> u8 {
        self.states.as_ref().map_or_else(|| self.lit[pos].into(), |states| states[pos])
    }

    pub(crate) fn into_pattern(self) -> Pattern {
        self.states.as_ref().map_or_else(|| self.lit.into(), Pattern::from_states)
    }

    /// The least rectangle around the spots that differ from those of the same viewport.
    pub(crate) fn changes_from(&self, other: &Self) -> Option<Rect> {
        match self.states {
            None => (&self.lit ^ &other.lit).bounding_rect(),
            Some(_) => Rect::enclosing(
                self.size().positions().filter(|&pos| self.state(pos) != other.state(pos)),
            ),
        }
    }

    /// A row in `.` and `X`, or with more states in the letters of RLE, and `#` from state 25 up.
    pub(crate) fn printed_row(&self, row: usize) -> String {
        let symbol = |col| match self.state(Pos::new(row, col)) {
            0 => '.',
            _ if self.states.is_none() => 'X',
            state @ ..=24 => char::from(b'A' + state - 1),
            _ => '#',
        };
        (0..self.size().cols).map(symbol).collect()
    }

    pub(crate) fn printed(&self) -> String {
        (0..self.size().rows).map(|row| self.printed_row(row) + "\n").collect()
    }
}
