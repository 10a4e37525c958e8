//! A rule that counts its neighbors, but for a few [shapes](super::shapes). Most Hensel rules in use
//! are such.
//!
//! Once the population is known, a shape is told by its live neighbors alone, or by its dead ones if
//! they are fewer.

use std::collections::BTreeMap;

use super::batch::{Batch, Rows};
use super::counts::{Population, Table};
use super::shapes::{self, Shape};
use crate::kernel::Vector;
use crate::rule::{CENTER, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Exceptions {
    table: Table,
    shapes: Vec<(Group, Shape)>,
}

/// The neighborhoods that share a number of neighbors and the state of the cell itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    neighbors: u32,
    own: bool,
}

impl Exceptions {
    /// Where a rule differs from a table, unless it tells a neighborhood from a turned or mirrored one.
    pub(super) fn new(rule: &Rule, table: Table) -> Option<Self> {
        let mut differs = BTreeMap::new();
        for cells in 0..512usize {
            let ring = shapes::ring_of(cells);
            let group = Group { neighbors: ring.count_ones(), own: cells & CENTER != 0 };
            let shape = Shape::of(if group.is_told_by_dead() { !ring } else { ring });
            let is_exception = rule.look_up(cells) != table.look_up(cells);
            if *differs.entry((group, shape)).or_insert(is_exception) != is_exception {
                return None;
            }
        }
        differs.retain(|_, &mut is_exception| is_exception);
        let shapes = differs.into_keys().map(|(group, shape)| Some((group, shape?)));
        Some(Self { table, shapes: shapes.collect::<Option<_>>()? })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.shapes.len()
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(&self, batch: Batch<'_, V>) -> Rows<V> {
        let counts = Population::of(batch);
        let mut next = self.table.apply(&counts);
        let zero = next[0] & !next[0];
        for (group, shape) in &self.shapes {
            let found = shape.find(batch, if group.is_told_by_dead() { !zero } else { zero });
            for (i, count) in counts.iter().enumerate() {
                next[i] = next[i] ^ group.keep_members(found[i], count, zero);
            }
        }
        next
    }
}

impl Group {
    fn is_told_by_dead(self) -> bool {
        self.neighbors > 4
    }

    /// Exceptions have 1 to 7 neighbors, so three bits and the cell itself tell the population.
    #[inline(always)]
    fn keep_members<V: Vector>(self, cells: V, count: &Population<V>, zero: V) -> V {
        let (unless, population) = ([!zero, zero], self.neighbors as usize + usize::from(self.own));
        let mut members = cells & (count.own ^ unless[usize::from(self.own)]);
        for (weight, &bit) in count.low_bits().iter().enumerate() {
            members = members & (bit ^ unless[population >> weight & 1]);
        }
        members
    }
}
