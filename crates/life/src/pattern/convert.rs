//! Patterns from and to grids, lists of cells and quadtrees.

use std::borrow::Cow;
use std::sync::Arc;

use torula_grid::{BitGrid, Grid, Pos, Size};

use super::tree::{Leaf, Nodes, Tree};
use super::{Cells, Pattern, PatternBuilder, PatternError, Quadtree, Run, bits};
use crate::geometry::{Bounds, Coord, Point};

impl From<BitGrid> for Pattern {
    fn from(bitmap: BitGrid) -> Self {
        Self::from_shared(Arc::new(bitmap))
    }
}

impl From<Grid<bool>> for Pattern {
    fn from(grid: Grid<bool>) -> Self {
        Self::from(&grid)
    }
}

impl From<&Grid<bool>> for Pattern {
    fn from(grid: &Grid<bool>) -> Self {
        BitGrid::from(grid).into()
    }
}

impl FromIterator<Pos> for Pattern {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        Self::from_points(cells.into_iter().map(Point::from)).expect("positions fit in a quadtree")
    }
}

impl Pattern {
    pub(crate) fn from_shared(bitmap: Arc<BitGrid>) -> Self {
        Self::framed(bitmap.size().into(), Point::ORIGIN, Cells::Bitmap(bitmap))
    }

    /// The pattern with these live cells, in any order and however far apart.
    ///
    /// # Errors
    ///
    /// If the cells spread beyond the largest [`Quadtree`].
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self, PatternError> {
        let mut points: Vec<Point> = points.into_iter().collect();
        let top = points.iter().map(|point| &point.row).min();
        let left = points.iter().map(|point| &point.col).min();
        let (Some(top), Some(left)) = (top, left) else { return Ok(Self::default()) };
        let corner = Point::new(top, left);
        points.iter_mut().for_each(|point| *point = &*point - &corner);
        let level =
            points.iter().map(|point| point.row.0.bits().max(point.col.0.bits())).fold(0, u64::max);
        if level > u64::from(Quadtree::MAX_LEVEL) {
            return Err(PatternError::TooDeep);
        }
        if level >= 64 {
            let tree = Quadtree::from_points(level as u32, points);
            let center = corner.quarter_corner(level as u32, 3);
            return Ok(Self::from_quadtree(tree, &center));
        }
        let mut builder = PatternBuilder::default();
        for Point { row, col } in points {
            builder.push(Run { row: row.wrapped(), col: col.wrapped(), len: 1 })?;
        }
        Ok(builder.finish().moved_to(corner))
    }

    /// The pattern of a tree whose south-east quarter starts at `center`, framed by its live cells.
    pub fn from_quadtree(tree: Quadtree, center: &Point) -> Self {
        match tree.root() {
            None => Self::default(),
            Some((root, level)) if level > Leaf::LEVEL => {
                Self::from_tree(Tree { nodes: Arc::new(tree), root, level }, center)
            }
            Some((root, level)) => {
                let words = tree.leaf(root).0.map(u64::from).into();
                let cells =
                    BitGrid::from_words(Size::square(Leaf::SIDE), words).expect("a word a row");
                let half = Coord::from(1) << (level - 1);
                Self::tight(center - &Point::new(&half, &half), Cells::Bitmap(Arc::new(cells)))
            }
        }
    }

    pub(crate) fn from_tree(tree: Tree, center: &Point) -> Self {
        Self::tight(center.clone(), Cells::Tree(tree))
    }

    /// The whole frame as a grid, which is borrowed if the pattern is kept as one.
    ///
    /// # Errors
    ///
    /// If the grid does not fit in memory.
    pub fn to_bits(&self) -> Result<Cow<'_, BitGrid>, PatternError> {
        self.bits_in(&self.frame)
    }

    /// The whole frame as a grid, which is not copied if the pattern is kept as one.
    ///
    /// # Errors
    ///
    /// If the grid does not fit in memory.
    pub fn into_bits(self) -> Result<BitGrid, PatternError> {
        self.into_shared().map(Arc::unwrap_or_clone)
    }

    pub(crate) fn into_shared(self) -> Result<Arc<BitGrid>, PatternError> {
        match self.bitmap_of(&self.frame) {
            Some(bitmap) => Ok(Arc::clone(bitmap)),
            None => Ok(Arc::new(self.to_bits()?.into_owned())),
        }
    }

    /// The bitmap, if the pattern is kept as one that covers exactly `frame`.
    fn bitmap_of(&self, frame: &Bounds) -> Option<&Arc<BitGrid>> {
        let Cells::Bitmap(bitmap) = &self.cells else { return None };
        (frame.top_left == self.anchor && frame.size() == Some(bitmap.size())).then_some(bitmap)
    }

    /// The cells of a frame that holds them all, as a grid.
    pub(crate) fn bits_in(&self, frame: &Bounds) -> Result<Cow<'_, BitGrid>, PatternError> {
        if let Some(bitmap) = self.bitmap_of(frame) {
            return Ok(Cow::Borrowed(bitmap));
        }
        let mut bitmap = BitGrid::try_new(frame.size().ok_or(PatternError::TooWide)?)?;
        let stride = bitmap.words_per_row();
        let reframed = Self { frame: frame.clone(), ..self.clone() };
        let runs = reframed.runs()?;
        bitmap.edit_words(|words| {
            for run in runs {
                let row = &mut words[run.row as usize * stride..];
                bits::fill(row, run.col as usize..run.end() as usize);
            }
        });
        Ok(Cow::Owned(bitmap))
    }
}
