//! Serde for patterns. The cells keep their form, so a vast pattern is never expanded.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use torula_grid::BitGrid;

use super::{
    Cells, NodeId, Pattern, PatternBuilder, QuadNode, Quadtree, QuadtreeBuilder, Run, ages_of,
};
use crate::geometry::{Bounds, Point};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pattern")]
struct Stored<'a> {
    frame: Bounds,
    /// The corner of a bitmap or of runs, or the center of a tree.
    anchor: Point,
    cells: Form<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form<'a> {
    Bitmap(Cow<'a, BitGrid>),
    /// The row, the first column and the length of each.
    Runs(Vec<[u64; 3]>),
    /// The root comes last.
    Quadtree(Vec<Node>),
    /// The live cells, and then each bit of their states less one.
    Planes(Vec<Pattern>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Node {
    Leaf(u64),
    /// The level, and the quarters: earlier nodes, counted from 1, or 0 where all is dead.
    Branch(u32, [u32; 4]),
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (ages, back) = (ages_of(self).len(), &Point::ORIGIN - &self.anchor);
        let cells = match &self.cells {
            _ if ages > 0 => Form::Planes(self.clone().moved_by(&back).planes(1 + ages)),
            Cells::Bitmap(bitmap) => Form::Bitmap(Cow::Borrowed(bitmap)),
            Cells::Runs(runs) => {
                Form::Runs(runs.iter().map(|it| [it.row, it.col, it.len]).collect())
            }
            Cells::Tree(_) => {
                let tree = self.to_quadtree(&self.anchor).map_err(ser::Error::custom)?;
                Form::Quadtree(tree.nodes().iter().map(Node::of).collect())
            }
        };
        Stored { frame: self.frame.clone(), anchor: self.anchor.clone(), cells }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { frame, anchor, cells } = Stored::deserialize(deserializer)?;
        let pattern = match cells {
            Form::Bitmap(bitmap) => Self::from(bitmap.into_owned()),
            Form::Runs(runs) => {
                let mut builder = PatternBuilder::default();
                for [row, col, len] in runs {
                    builder.push(Run { row, col, len }).map_err(Error::custom)?;
                }
                builder.finish()
            }
            Form::Quadtree(nodes) => Self::from_quadtree(build_tree(&nodes)?, &Point::ORIGIN),
            Form::Planes(planes) => from_planes(planes)?,
        };
        let pattern = pattern.moved_by(&anchor).with_frame(frame);
        pattern.ok_or_else(|| Error::custom("the pattern has live cells outside its frame"))
    }
}

fn from_planes<E: Error>(planes: Vec<Pattern>) -> Result<Pattern, E> {
    let is_among_live = |plane: &Pattern| {
        ages_of(plane).is_empty() && plane.difference(&planes[0]).is_ok_and(|it| it.is_empty())
    };
    if !(1..=9).contains(&planes.len()) || !planes.iter().all(is_among_live) {
        return Err(E::custom(
            "there must be 1 to 9 planes, whose cells are all among the first one's",
        ));
    }
    let in_all =
        planes[1..].iter().try_fold(planes[0].clone(), |all, plane| all.intersection(plane));
    if planes.len() == 9 && !in_all.map_err(E::custom)?.is_empty() {
        return Err(E::custom("a cell is in state 256"));
    }
    let states = (1 << (planes.len() - 1)) + 1;
    Ok(Pattern::from_planes(planes, states.min(256)))
}

impl Node {
    fn of(node: &QuadNode) -> Self {
        match *node {
            QuadNode::Leaf(cells) => Self::Leaf(cells),
            QuadNode::Branch { level, quarters } => {
                Self::Branch(level, quarters.map(|it| it.map_or(0, NodeId::number)))
            }
        }
    }
}

fn build_tree<E: Error>(nodes: &[Node]) -> Result<Quadtree, E> {
    let (mut builder, mut ids) = (QuadtreeBuilder::new(), vec![None]);
    for node in nodes {
        let fault =
            |cause: &dyn std::fmt::Display| E::custom(format!("node {}: {cause}", ids.len()));
        let id = match *node {
            Node::Leaf(cells) => builder.leaf(cells),
            Node::Branch(_, quarters) if quarters.iter().any(|&it| it as usize >= ids.len()) => {
                return Err(fault(&"its quarters must come before it"));
            }
            Node::Branch(level, quarters) => builder
                .branch(level, quarters.map(|it| ids[it as usize]))
                .map_err(|it| fault(&it))?,
        };
        ids.push(id);
    }
    Ok(builder.finish(ids.pop().flatten()))
}
