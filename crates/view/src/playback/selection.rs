//! The selection, and the floating piece that is to be placed.
//!
//! The engine is asked only for the selected cells, and told only of those that change. For very
//! many, it is quicker to edit the whole pattern and start another engine.

use torula::grid::Symmetry;
use torula::life::internal::fresh_seed;
use torula::life::{Bounds, Coord, Count, Pattern, Point, Soup, Viewport, World};

use super::history::Snapshot;
use super::{Outcome, Playback};
use crate::spots::Spots;
use crate::zoom::{area, extent, middle, surface_in};

/// The largest area that is fetched as a picture.
const MAX_VIEWED: f64 = (1 << 24) as f64;

/// The most live cells that are changed one by one.
const MAX_CELLWISE: u64 = 1 << 14;

/// The largest area that is filled at random.
const MAX_FILLED: f64 = (1 << 26) as f64;

#[derive(Debug)]
pub(super) struct Piece {
    pub pattern: Pattern,
    /// The cell that the pointer holds it by, from its top left.
    grip: Point,
    /// The selection that it was lifted from, which is cleared when it is placed.
    pub source: Option<Bounds>,
}

impl Playback {
    pub(super) fn select(&mut self, area: &Bounds) {
        self.selection = area.intersection(&surface_in(self.engine.topology(), area));
    }

    pub(super) fn select_all(&mut self) -> Outcome {
        self.selection = Some(extent(self.engine())?.ok_or("There is nothing to select.")?);
        Ok(())
    }

    pub(super) fn deselect(&mut self) {
        if self.piece.take().is_none() {
            self.selection = None;
        }
    }

    pub(super) fn selected_area(&self) -> Outcome<Bounds> {
        Ok(self
            .selection
            .clone()
            .ok_or("Nothing is selected. Press v, and drag over some cells.")?)
    }

    /// The cells of an area, framed by it.
    pub(super) fn cells_in(&self, area: &Bounds) -> Outcome<Pattern> {
        let Some(size) = area.size().filter(|&size| self::area(size) <= MAX_VIEWED) else {
            return Ok(self.engine.to_world()?.pattern().cropped(area)?);
        };
        let spots = Spots::of(self.engine(), &Viewport::new(area.top_left.clone(), size))?;
        Ok(spots.into_pattern().moved_to(area.top_left.clone()))
    }

    /// The selected cells alone on the plane, or else the world.
    pub(super) fn selected_world(&self) -> Outcome<World> {
        let Some(area) = &self.selection else { return Ok(self.engine.to_world()?) };
        Ok(World::builder(self.cells_in(area)?).rule(self.engine.rule().clone()).build()?)
    }

    /// Clears an area, and then adds live cells, as one step of the history.
    pub(super) fn replace(&mut self, cleared: Option<&Bounds>, added: &Pattern) -> Outcome {
        let erased = cleared.map(|area| self.cells_in(area)).transpose()?.unwrap_or_default();
        if erased.population() + added.population() <= MAX_CELLWISE {
            let dead = erased.points().map(|point| (point, 0));
            let alive = added.points().map(|point| (point.clone(), added.state(&point)));
            return self.edit_cells(dead.chain(alive), true);
        }
        let present = self.snapshot()?;
        let pattern = present.world.pattern().difference(&erased)?.overlaid(added)?.trimmed();
        let world = present.world.clone().into_builder().pattern(pattern).build()?;
        self.change_to(Snapshot { world, ..present })?;
        self.note_edit();
        Ok(())
    }

    pub(super) fn fill(&mut self, area: &Bounds) -> Outcome {
        let size = area.size().filter(|&size| self::area(size) <= MAX_FILLED);
        let soup =
            Soup::new(fresh_seed()).to_bits(size.ok_or("The selection is too large to fill.")?)?;
        self.replace(Some(area), &Pattern::from(soup).moved_to(area.top_left.clone()))
    }

    pub(super) fn lift(&mut self) -> Outcome {
        let area = self.selected_area()?;
        let held =
            self.pointer.clone().filter(|it| area.contains(it)).unwrap_or_else(|| middle(&area));
        let (pattern, grip) = (self.cells_in(&area)?, &held - &area.top_left);
        self.pause();
        self.piece = Some(Piece { pattern, grip, source: Some(area) });
        Ok(())
    }

    /// Makes a pattern the floating piece. With no pointer in view, it goes to the middle.
    pub(super) fn float(&mut self, pattern: Pattern, source: Option<Bounds>) -> Outcome {
        let grip = &middle(pattern.frame()) - &pattern.frame().top_left;
        let held = self
            .pointer
            .clone()
            .filter(|it| self.view.contains(it))
            .unwrap_or_else(|| middle(&self.view));
        let pattern = self.kept_on_board(pattern.moved_to(&held - &grip))?;
        self.piece = Some(Piece { pattern, grip, source });
        Ok(())
    }

    pub(super) fn point_at(&mut self, cell: Option<Point>) -> Outcome {
        if let Some((cell, mut piece)) =
            cell.as_ref().and_then(|cell| Some((cell, self.piece.take()?)))
        {
            piece.pattern = self.kept_on_board(piece.pattern.moved_to(cell - &piece.grip))?;
            self.piece = Some(piece);
        }
        self.pointer = cell;
        Ok(())
    }

    pub(super) fn turn(&mut self, turn: Symmetry) -> Outcome {
        if let Some(Piece { pattern, source, .. }) = &self.piece {
            return self.float(turned_in_place(pattern, turn)?, source.clone());
        }
        let area = self.selected_area()?;
        let turned = self.kept_on_board(turned_in_place(&self.cells_in(&area)?, turn)?)?;
        // Turning it back would take along the cells that it came to lie on.
        if !self.cells_in(turned.frame())?.cleared(&area)?.is_empty() {
            self.pause();
            self.say(
                "Other cells are in the way. Click or press Enter to place it, or Esc to leave it.",
            );
            return self.float(turned, Some(area));
        }
        self.replace(Some(&area), &turned)?;
        self.selection = Some(turned.frame().clone());
        Ok(())
    }

    pub(super) fn place(&mut self) -> Outcome {
        let Some(Piece { pattern, source, .. }) = self.piece.take() else { return Ok(()) };
        // A click on the selection lifts it and puts it back.
        if source.as_ref() != Some(pattern.frame()) || self.cells_in(pattern.frame())? != pattern {
            self.replace(source.as_ref(), &pattern)?;
        }
        self.selection = Some(pattern.frame().clone());
        Ok(())
    }

    /// The pattern, moved as little as it takes to lie on the board.
    fn kept_on_board(&self, pattern: Pattern) -> Outcome<Pattern> {
        let Bounds { top_left, rows, cols } = pattern.frame().clone();
        let start = |at: Coord, length: &Count, side: Option<usize>| match side {
            Some(side) => {
                Some(at.clamp(Coord::ZERO, Count::from(side).checked_sub(length)?.into()))
            }
            None => Some(at),
        };
        let sides = self.engine.topology().sides();
        let corner = start(top_left.row, &rows, sides[0]).zip(start(top_left.col, &cols, sides[1]));
        let (row, col) = corner.ok_or_else(|| {
            format!("It would be {cols} wide and {rows} high, which is more than the board. Press b for a larger one.")
        })?;
        Ok(pattern.moved_to(Point { row, col }))
    }
}

/// Turns a pattern about the middle of its frame. Four quarter turns bring it back to its place.
fn turned_in_place(pattern: &Pattern, turn: Symmetry) -> Outcome<Pattern> {
    let turned = pattern.transformed(turn)?;
    let (old, new) = (pattern.frame(), turned.frame());
    let half = |old: &Count, new: &Count| Coord::from(old.clone() >> 1) - (new.clone() >> 1);
    let shift = Point::new(half(&old.rows, &new.rows), half(&old.cols, &new.cols));
    Ok(turned.moved_by(&shift))
}
