//! Writing the nodes, each after its quarters.

use std::collections::HashMap;
use std::io::{self, Write};

use torula_life::internal::{
    StateNode, embedded_table, pattern_bytes, visit_nodes, visit_state_nodes,
};
use torula_life::{QuadNode, World};

use super::{LEAF_LEVEL, TABLE_TAG, center};
use crate::document::Document;
use crate::tools::{Out, WriteError, WriteOptions, notes};

pub(crate) fn write(
    out: &mut Out<'_>,
    document: &Document,
    options: &WriteOptions,
) -> Result<(), WriteError> {
    let world = &document.world;
    writeln!(out, "[M2] (torula)")?;
    for line in embedded_table(world.rule()).into_iter().flat_map(str::lines) {
        writeln!(out, "{}", format!("{TABLE_TAG} {line}").trim_end())?;
    }
    writeln!(out, "#R {}", world.rule_spec())?;
    if !world.generation().is_zero() {
        writeln!(out, "#G {}", world.generation())?;
    }
    notes::write_tagged(out, document)?;
    // Golly reads the file of a table so, even if it has two states.
    if world.rule().states() > 2 || world.rule().is_table() {
        return write_states(out, world);
    }
    let cap = pattern_bytes(world.pattern()).saturating_add(options.working_bytes(world));
    visit_nodes(world.pattern(), &center(world.topology()), cap, |node| {
        Ok(match node {
            QuadNode::Leaf(cells) => write_leaf(out, cells),
            QuadNode::Branch { level, quarters } => {
                let [nw, ne, sw, se] = quarters.map(|id| id.map_or(0, |id| id.index() + 1));
                writeln!(out, "{level} {nw} {ne} {sw} {se}")
            }
        }?)
    })
}

/// Leaves out the dead cells at the end of each row, and the dead rows at the end.
fn write_leaf(out: &mut Out<'_>, mut cells: u64) -> io::Result<()> {
    while cells != 0 {
        let mut row = cells as u8;
        while row != 0 {
            out.write_all(&[b".*"[usize::from(row & 1)]])?;
            row >>= 1;
        }
        out.write_all(b"$")?;
        cells >>= 8;
    }
    out.write_all(b"\n")
}

fn write_states(out: &mut Out<'_>, world: &World) -> Result<(), WriteError> {
    let mut nodes = Numbering { out, known: HashMap::new() };
    let name = |node| {
        Ok::<_, WriteError>(match node {
            StateNode::Leaf(states) => nodes.square(&states, LEAF_LEVEL, 0),
            StateNode::Branch(level, quarters) => {
                nodes.add(level, quarters.map(Option::unwrap_or_default))
            }
        }?)
    };
    visit_state_nodes(world.pattern(), &center(world.topology()), name).map(drop)
}

/// Writes each different node once.
struct Numbering<'a, 'b> {
    out: &'a mut Out<'b>,
    known: HashMap<(u32, [usize; 4]), usize>,
}

impl Numbering<'_, '_> {
    fn add(&mut self, level: u32, quarters @ [nw, ne, sw, se]: [usize; 4]) -> io::Result<usize> {
        let next = self.known.len() + 1;
        let number = if quarters == [0; 4] {
            0
        } else {
            *self.known.entry((level, quarters)).or_insert(next)
        };
        if number == next {
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(number)
    }

    /// The square of `level` that starts at a cell of a leaf.
    fn square(&mut self, states: &[u8; 64], level: u32, first: usize) -> io::Result<usize> {
        let Some(below) = level.checked_sub(1) else { return Ok(states[first].into()) };
        let mut quarter = |offset: usize| self.square(states, below, first + (offset << below));
        let quarters = [quarter(0)?, quarter(1)?, quarter(8)?, quarter(9)?];
        self.add(level, quarters)
    }
}
