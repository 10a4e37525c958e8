//! Editing a pattern by rectangles.

use std::array;

use rustc_hash::FxHashMap;

use super::{NodeId, Pattern, PatternError, Quadtree, QuadtreeBuilder};
use crate::geometry::{Bounds, Coord, Count, Point};

impl Pattern {
    /// The cells within a rectangle, where they are. The rectangle becomes the frame.
    ///
    /// ```
    /// use torula_grid::{BitGrid, Symmetry};
    /// use torula_life::{Bounds, Pattern, Point};
    ///
    /// let scene = Pattern::from("###..\n#....\n....#".parse::<BitGrid>()?);
    /// let area = Bounds::spanning(&Point::new(0, 0), &Point::new(1, 2));
    /// let piece = scene.cropped(&area)?.transformed(Symmetry::FlipLeftRight)?;
    /// let scene = scene.cleared(&area)?.overlaid(&piece.moved_by(&Point::new(0, 1)))?;
    /// assert_eq!(scene.to_bits()?.to_string(), ".###.\n...#.\n....#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_quadtree`](Self::to_quadtree).
    #[doc(alias = "copy", alias = "select")]
    pub fn cropped(&self, area: &Bounds) -> Result<Self, PatternError> {
        Ok(Self { frame: area.clone(), ..self.intersection(&self.mask(area)?)? })
    }

    /// The pattern with every cell of a rectangle dead, in the same frame.
    ///
    /// # Errors
    ///
    /// As for [`to_quadtree`](Self::to_quadtree).
    #[doc(alias = "cut", alias = "erase")]
    pub fn cleared(&self, area: &Bounds) -> Result<Self, PatternError> {
        Ok(Self { frame: self.frame.clone(), ..self.difference(&self.mask(area)?)? })
    }

    /// The pattern with the live cells of a `piece` laid over it, in a frame around both frames.
    ///
    /// To have the piece's dead cells count too, [clear](Self::cleared) its frame first.
    ///
    /// # Errors
    ///
    /// As for [`union`](Self::union).
    #[doc(alias = "add", alias = "paste", alias = "stamp")]
    pub fn overlaid(&self, piece: &Self) -> Result<Self, PatternError> {
        Ok(Self { frame: self.frame.union(&piece.frame), ..piece.union(self)? })
    }

    /// A solid rectangle that covers the live cells in `area`.
    fn mask(&self, area: &Bounds) -> Result<Self, PatternError> {
        let Some(area) = self.bounds().and_then(|live| live.intersection(area)) else {
            return Ok(Self::default());
        };
        let level = ((&area.rows).max(&area.cols) - 1u32).bits().max(4);
        let level = u32::try_from(level).ok().filter(|&level| level <= Quadtree::MAX_LEVEL);
        let level = level.ok_or(PatternError::TooDeep)?;
        let mut solid = Solid::default();
        let root = solid.node(level, [area.rows, area.cols])?;
        let half = Coord::from(1) << (level - 1);
        Ok(Self::from_quadtree(
            solid.builder.finish(root),
            &(area.top_left + Point::new(&half, &half)),
        ))
    }
}

/// Builds the tree of a rectangle, which has at most four different nodes on each level.
#[derive(Default)]
struct Solid {
    builder: QuadtreeBuilder,
    known: FxHashMap<(u32, [Count; 2]), Option<NodeId>>,
}

impl Solid {
    /// The square of `level` in which so many rows and columns are alive, from its top left.
    fn node(&mut self, level: u32, lengths: [Count; 2]) -> Result<Option<NodeId>, PatternError> {
        let key = (level, lengths.map(|length| length.min(Count::ONE << level)));
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }
        let node = if level == 3 {
            let is_alive = |bit: &u64| key.1[0] > bit / 8 && key.1[1] > bit % 8;
            self.builder.leaf((0..64).filter(is_alive).map(|bit| 1 << bit).sum())
        } else {
            let mut quarters = [None; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let skipped = [index / 2, index % 2].map(|half| Count::from(half) << (level - 1));
                let left =
                    |axis: usize| key.1[axis].checked_sub(&skipped[axis]).unwrap_or_default();
                *quarter = self.node(level - 1, array::from_fn(left))?;
            }
            self.builder.branch(level, quarters)?
        };
        self.known.insert(key, node);
        Ok(node)
    }
}
