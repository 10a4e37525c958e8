//! New patterns from old. The work is done on quadtrees, which can hold any pattern, unless a
//! bitmap already has room for the result.

use torula_grid::{Offset, Symmetry};

use super::{Cells, Pattern, PatternError, Quadtree, ages_of, with_ages};
use crate::geometry::{Bounds, Point};

impl Pattern {
    /// The pattern turned or mirrored together with its frame, whose top-left corner stays put.
    ///
    /// # Errors
    ///
    /// As for [`to_quadtree`](Self::to_quadtree).
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    pub fn transformed(&self, symmetry: Symmetry) -> Result<Self, PatternError> {
        let tree = self.to_quadtree(&self.anchor)?.transformed(symmetry);
        let [down, right] = [Offset::new(1, 0), Offset::new(0, 1)].map(|o| symmetry.map_offset(o));
        let [start, end] = [&self.frame.top_left, &self.frame.end()].map(|corner| {
            let Point { row, col } = corner - &self.anchor;
            Point::new(&row * down.rows + &col * right.rows, &row * down.cols + &col * right.cols)
        });
        let frame = Bounds {
            rows: (&end.row - &start.row).unsigned_abs(),
            cols: (&end.col - &start.col).unsigned_abs(),
            top_left: Point::new(start.row.min(end.row), start.col.min(end.col)),
        };
        let turned = Self { frame, ..Self::from_quadtree(tree, &Point::ORIGIN) };
        let ages = ages_of(self)
            .iter()
            .map(|plane| plane.transformed(symmetry))
            .collect::<Result<_, _>>()?;
        Ok(with_ages(turned.moved_to(self.frame.top_left.clone()), ages, self.state_bound()))
    }

    /// The cells that are alive in either pattern, in a frame with no dead margin. Where both are
    /// alive, a cell has the state that it has in this one.
    ///
    /// ```
    /// use torula_grid::{BitGrid, Symmetry};
    /// use torula_life::{Pattern, Point};
    ///
    /// let glider = Pattern::from(".#.\n..#\n###".parse::<BitGrid>()?);
    /// let oncoming = glider.transformed(Symmetry::FlipLeftRight)?.moved_by(&Point::new(0, 6));
    /// let both = glider.union(&oncoming)?;
    /// assert_eq!(both.to_bits()?.to_string(), ".#.....#.\n..#...#..\n###...###");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two do not fit in one [quadtree](Self::to_quadtree).
    #[doc(alias = "combine", alias = "merge")]
    pub fn union(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(other, |a, b| a | b)
    }

    /// The cells that are alive in both patterns, in a frame with no dead margin.
    ///
    /// # Errors
    ///
    /// As for [`union`](Self::union).
    pub fn intersection(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(other, |a, b| a & b)
    }

    /// The cells that are alive here and dead in `other`, in a frame with no dead margin.
    ///
    /// # Errors
    ///
    /// As for [`union`](Self::union).
    pub fn difference(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(other, |a, b| a & !b)
    }

    fn combined(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Result<Self, PatternError> {
        let live = self.combined_live(other, operation)?;
        let count = 1 + ages_of(self).len().max(ages_of(other).len());
        let age = |(own, others): (&Self, &Self)| {
            let others = others.combined_live(self, |a, b| a & !b)?;
            own.combined_live(&others, |a, b| a | b)?.combined_live(&live, |a, b| a & b)
        };
        let planes = [self, other].map(|it| it.planes(count));
        let ages = planes[0].iter().zip(&planes[1]).skip(1).map(age).collect::<Result<_, _>>()?;
        Ok(with_ages(live, ages, self.state_bound().max(other.state_bound())))
    }

    fn combined_live(
        &self,
        other: &Self,
        operation: fn(u64, u64) -> u64,
    ) -> Result<Self, PatternError> {
        if let Some(frame) = self.bitmap_around(other).or_else(|| other.bitmap_around(self)) {
            let (mut cells, others) = (self.bits_in(&frame)?.into_owned(), other.bits_in(&frame)?);
            cells.edit_words(|words| {
                words.iter_mut().zip(others.words()).for_each(|(a, &b)| *a = operation(*a, b));
            });
            let cells = cells.any().then(|| Self::from(cells).moved_to(frame.top_left).trimmed());
            return Ok(cells.unwrap_or_default());
        }
        let center = &self.anchor;
        let level = self.level_around(center)?.max(other.level_around(center)?);
        let trees = [&self.quadtree_of(center, level)?, &other.quadtree_of(center, level)?];
        let tree = Quadtree::combined(trees, operation);
        Ok(Self::from_quadtree(tree, center))
    }

    /// What its bitmap covers, if it is kept as one that has room for the other's cells.
    fn bitmap_around(&self, other: &Self) -> Option<Bounds> {
        let Cells::Bitmap(bitmap) = &self.cells else { return None };
        let frame = Bounds::from(bitmap.size()).shifted(&self.anchor);
        other.bounds().is_none_or(|live| frame.encloses(&live)).then_some(frame)
    }
}
