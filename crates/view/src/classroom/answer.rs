//! The cells that were handed in, and how they differ from the right ones.

use torula::grid::Size;
use torula::io::{Document, Format, to_printed};
use torula::life::{Pattern, Point, World};

use super::TextOptions;
use crate::Error;
use crate::zoom::around;

/// A wrong answer is printed beside the right one if no side is longer than this.
const MAX_PRINTED_SIDE: usize = 38;

/// The cells that were handed in.
pub(super) struct Answer {
    pub cells: Pattern,
    /// The size of its board, if the question has a board too.
    pub size: Option<Size>,
    is_placed: bool,
}

impl Answer {
    pub(super) fn new(after: &Document, before: &World) -> Self {
        let (cells, board) = (after.world.framed_pattern(), before.topology().size());
        let size = after.world.topology().size().filter(|_| board.is_some());
        let is_placed = size.is_some()
            || board.is_some_and(|board| *cells.frame() == board.into())
            || after.format == Format::Life106
            || cells.frame().top_left != Point::ORIGIN;
        Self { cells, size, is_placed }
    }

    /// The cells, moved onto `other` if their file gave no position.
    pub(super) fn laid_on(&self, other: &Pattern) -> Pattern {
        match other.bounds() {
            Some(live) if !self.is_placed => self.cells.clone().trimmed().moved_to(live.top_left),
            _ => self.cells.clone(),
        }
    }

    pub(super) fn is(&self, framed: &Pattern) -> bool {
        self.size.is_none_or(|size| framed.frame().size() == Some(size))
            && self.laid_on(framed) == *framed
    }
}

/// How two patterns differ, cell by cell.
pub(super) struct Comparison {
    pub wrong: usize,
    pub first: Point,
    pub boards: Option<[String; 2]>,
}

impl Comparison {
    /// `None` if they are too large to compare cell by cell.
    pub(super) fn of(
        given: &Pattern,
        right: &Pattern,
        board: Option<Size>,
    ) -> Result<Option<Self>, Error> {
        let areas = [given.bounds(), right.bounds(), board.map(Into::into)];
        let area = around(areas.into_iter().flatten()).unwrap_or_default();
        let Ok(viewport) = TextOptions::new().viewport(&area, 1.0) else { return Ok(None) };
        let (given, right) = (given.view(&viewport)?, right.view(&viewport)?);
        let (wrong, size) = (&given ^ &right, viewport.size());
        let is_small = size.rows.max(size.cols) <= MAX_PRINTED_SIDE;
        Ok(wrong.ones().next().map(|first| Self {
            wrong: wrong.count_ones(),
            first: &area.top_left + &first.into(),
            boards: is_small.then(|| [to_printed(&given), to_printed(&right)]),
        }))
    }
}
