//! A pattern with states as one quadtree, whose leaves have a byte for each cell.

use std::array;

use rustc_hash::FxHashMap;

use super::{NodeId, Pattern, PatternError, QuadNode, Quadtree, ages_of};
use crate::geometry::Point;

/// A square with a live cell. Its quarters have the names that they were given.
#[derive(Clone, Copy, Debug)]
pub enum StateNode<T> {
    /// The states of 8x8 cells, in reading order.
    Leaf([u8; 64]),
    /// The level, and the quarters.
    Branch(u32, [Option<T>; 4]),
}

/// Has `name` name each different square of the least tree around `center`, after its quarters.
/// It gives the root and its level.
#[expect(
    clippy::missing_errors_doc,
    reason = "they are those of `Pattern::to_quadtree` and `name`"
)]
pub fn visit_state_nodes<T: Copy, E: From<PatternError>>(
    pattern: &Pattern,
    center: &Point,
    name: impl FnMut(StateNode<T>) -> Result<T, E>,
) -> Result<(Option<T>, u32), E> {
    let level = pattern.level_around(center)?;
    let planes = pattern.planes(1 + ages_of(pattern).len());
    let trees = planes
        .iter()
        .map(|plane| plane.quadtree_of(center, level))
        .collect::<Result<Vec<_>, _>>()?;
    let roots = array::from_fn(|plane| Some(trees.get(plane)?.root()?.0));
    Ok((Zipper { trees, name, names: FxHashMap::default() }.visit(roots)?, level))
}

/// A square in each of the planes.
type Stack = [Option<NodeId>; 9];

struct Zipper<T, F> {
    trees: Vec<Quadtree>,
    name: F,
    names: FxHashMap<Stack, T>,
}

impl<T: Copy, E, F: FnMut(StateNode<T>) -> Result<T, E>> Zipper<T, F> {
    fn visit(&mut self, stack: Stack) -> Result<Option<T>, E> {
        if let Some(&name) = self.names.get(&stack) {
            return Ok(Some(name));
        }
        let nodes: [_; 9] =
            array::from_fn(|plane| Some(self.trees.get(plane)?.nodes()[stack[plane]?.index()]));
        let node = match nodes[0] {
            None => return Ok(None),
            Some(QuadNode::Leaf(_)) => {
                let [live, ages @ ..] = nodes
                    .map(|node| if let Some(QuadNode::Leaf(cells)) = node { cells } else { 0 });
                let state = |cell| {
                    ages.iter().rfold(0, |age, plane| age << 1 | plane >> cell & 1)
                        + (live >> cell & 1)
                };
                StateNode::Leaf(array::from_fn(|cell| state(cell) as u8))
            }
            Some(QuadNode::Branch { level, .. }) => {
                let mut quarter = |at: usize| {
                    self.visit(nodes.map(|node| {
                        if let Some(QuadNode::Branch { quarters, .. }) = node {
                            quarters[at]
                        } else {
                            None
                        }
                    }))
                };
                StateNode::Branch(level, [quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
            }
        };
        let name = (self.name)(node)?;
        self.names.insert(stack, name);
        Ok(Some(name))
    }
}
