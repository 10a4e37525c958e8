//! Changing a board between steps.

use std::sync::Arc;

use torula_grid::{BitGrid, Edges, GridLike, Offset, Pos, Rect, Size};

use super::Board;
use super::cycle::Cycle;
use crate::engine::{EngineError, Result};
use crate::rule::Rule;

impl Board {
    /// Makes one cell alive or dead.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the board, as indexing does.
    #[track_caller]
    pub fn set(&mut self, pos: Pos, alive: bool) {
        Arc::make_mut(&mut self.now).set(pos, alive);
        self.touch(Rect::new(pos, Size::square(1)));
    }

    /// Makes a dead cell alive, or a live one dead.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the board, as indexing does.
    #[track_caller]
    pub fn toggle(&mut self, pos: Pos) {
        self.set(pos, !self.now[pos]);
    }

    /// Kills every cell. The count of generations goes on.
    pub fn clear(&mut self) {
        Arc::make_mut(&mut self.now).fill(false);
        self.touch(self.size().into());
    }

    /// Goes on from the present cells under another rule.
    ///
    /// # Errors
    ///
    /// If the rule has a [family](Rule::family_name). [`World::start`](crate::World::start) runs those.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if let Some(what) = rule.family_name() {
            return Err(EngineError::Unsupported { engine: "dense", what });
        }
        self.stepper.set_rule(&rule);
        (self.rule, self.cycle) = (rule, Cycle::default());
        Ok(())
    }

    /// Copies `cells` in, dead ones too, with their top-left corner at `at`. What would fall beyond
    /// the board is left out, even on a torus: see [`paste_across`](Self::paste_across).
    pub fn paste(&mut self, at: Pos, cells: &BitGrid) {
        if let Some(covered) = Rect::new(at, cells.size()).intersection(self.size().into()) {
            Arc::make_mut(&mut self.now).paste(at, cells, Edges::CLIPPED);
            self.touch(covered);
        }
    }

    /// Copies `cells` in, dead ones too, with their top-left corner `at` a position or a signed
    /// offset. They go on over each edge that is joined, mirrored or shifted as that seam is.
    ///
    /// Cells beyond any other edge are left out. On a joined axis, `cells` is cut to the board's length.
    ///
    /// ```
    /// use torula_grid::{BitGrid, Edges, Pos, Size};
    /// use torula_life::{Board, Rule};
    ///
    /// let mut board = Board::from_grid(BitGrid::new(Size::new(1, 5)), Rule::LIFE, Edges::WRAPPED)?;
    /// board.paste_across(Pos::new(0, 4), &"###".parse()?);
    /// assert_eq!(board.cells().to_string(), "##..#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "paste_wrapped", alias = "stamp")]
    pub fn paste_across(&mut self, at: impl Into<Offset>, cells: &BitGrid) {
        let (at, surface) = (at.into(), self.stepper.surface);
        let inside = Pos::ORIGIN.checked_add(at).map(|origin| Rect::new(origin, cells.size()));
        if let Some(rect) = inside.filter(|&it| it.intersection(surface.size.into()) == Some(it)) {
            return self.paste(rect.origin, cells);
        }
        let board = Arc::make_mut(&mut self.now);
        if let Some(edges) = surface.plain_edges() {
            board.paste(at, cells, edges);
        } else {
            for (pos, &alive) in cells.window(surface.size.into(), Edges::CLIPPED).cells() {
                let (row, col) =
                    (at.rows as i128 + pos.row as i128, at.cols as i128 + pos.col as i128);
                surface.fold(row, col).inspect(|&pos| board.set(pos, alive));
            }
        }
        self.touch(surface.size.into());
    }

    fn touch(&mut self, edited: Rect) {
        self.stepper.tiles.touch(edited);
        self.cycle = Cycle::default();
    }
}
