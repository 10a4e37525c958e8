//! The cells that were handed in, and how they differ from the right ones.

use torula::grid::{BitGrid, Pos, Rect, Size};
use torula::io::{Document, Format};
use torula::life::{Pattern, Point, World};

use super::TextOptions;
use crate::Error;
use crate::zoom::around;

/// Of a larger board, a part of this side around the first wrong cell is printed.
const MAX_PRINTED_SIDE: usize = 38;

/// One board that was handed in.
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
    fn laid_on(&self, other: &Pattern) -> Pattern {
        match other.bounds() {
            Some(live) if !self.is_placed => self.cells.clone().trimmed().moved_to(live.top_left),
            _ => self.cells.clone(),
        }
    }

    pub(super) fn is(&self, framed: &Pattern) -> bool {
        self.size.is_none_or(|size| framed.frame().size() == Some(size))
            && self.laid_on(framed) == *framed
    }

    /// The cells where they differ least from the `right` ones, and how they do.
    pub(super) fn compared(&self, right: &World) -> Result<(Pattern, Option<Comparison>), Error> {
        let (board, right) = (right.topology().size(), right.pattern());
        let moved = self.laid_on(right);
        let compared = Comparison::of(&moved, right, board)?;
        // A stray outer cell shifts the alignment, so the unmoved answer may match better.
        Ok(match Comparison::of(&self.cells, right, board)? {
            Some(unmoved) if compared.as_ref().is_none_or(|moved| unmoved.wrong < moved.wrong) => {
                (self.cells.clone(), Some(unmoved))
            }
            _ => (moved, compared),
        })
    }
}

/// How two patterns differ, cell by cell.
pub(super) struct Comparison {
    pub wrong: usize,
    pub first: Point,
    pub excerpt: Box<Excerpt>,
}

/// The same part of the given board and the right one.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub given: BitGrid,
    pub right: BitGrid,
    /// Its top-left cell, if it is not the whole.
    pub corner: Option<Point>,
}

impl Comparison {
    /// `None` if they are too large to compare cell by cell, or have the same cells.
    fn of(given: &Pattern, right: &Pattern, board: Option<Size>) -> Result<Option<Self>, Error> {
        let areas = [given.bounds(), right.bounds(), board.map(Into::into)];
        let area = around(areas.into_iter().flatten()).unwrap_or_default();
        let Ok(viewport) = TextOptions::new().viewport(&area, 1.0) else { return Ok(None) };
        let (given, right) = (given.view(&viewport)?, right.view(&viewport)?);
        let wrong = &given ^ &right;
        Ok(wrong.ones().next().map(|first| {
            let part = part_around(first, wrong.size());
            let [given, right] = [given, right].map(|it| it.cropped(part).expect("it lies within"));
            let corner =
                (given.size() != wrong.size()).then(|| &area.top_left + &part.origin.into());
            let first = &area.top_left + &first.into();
            Self {
                wrong: wrong.count_ones(),
                first,
                excerpt: Box::new(Excerpt { given, right, corner }),
            }
        }))
    }
}

fn part_around(center: Pos, whole: Size) -> Rect {
    let size = Size::new(whole.rows.min(MAX_PRINTED_SIDE), whole.cols.min(MAX_PRINTED_SIDE));
    let start =
        |center: usize, length: usize, room| center.saturating_sub(length / 2).min(room - length);
    let corner = Pos::new(
        start(center.row, size.rows, whole.rows),
        start(center.col, size.cols, whole.cols),
    );
    Rect::new(corner, size)
}
