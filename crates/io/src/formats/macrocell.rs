//! Macrocell: a quadtree with a node on each line, read and written without expanding it.

use std::io::{self, Write};

use torula_life::internal::{pattern_bytes, visit_nodes};
use torula_life::{
    NodeId, Pattern, PatternError, Point, QuadNode, Quadtree, QuadtreeBuilder, Topology,
};

use crate::document::Document;
use crate::limit::Limit;
use crate::text::{split_word, tagged_value};
use crate::tools::{
    FileRule, Line, Lines, Metadata, Out, ReadError, ReadOptions, Result, States, WriteError,
    WriteOptions, golly, notes,
};
use crate::warning::Warning;

/// The level of a square of 8x8 cells.
const LEAF_LEVEL: u32 = 3;

/// Where the root's south-east quarter starts: Golly has it one row below its origin.
fn center(topology: Topology) -> Point {
    &golly::origin(topology) + &Point::new(1, 0)
}

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut nodes = Nodes::default();
    let mut has_timeline = false;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        let is_first_line = text.starts_with("[M2]") && nodes.list.is_empty();
        if let Some(rule) = tagged_value(text, "#R") {
            metadata.rule = FileRule::parse(line, rule)?;
        } else if let Some(generation) = tagged_value(text, "#G") {
            metadata.generation = line.parse("a generation", generation)?;
        } else if text.starts_with("#FRAME") {
            has_timeline = true;
        } else if let Some(note) = text.strip_prefix('#') {
            metadata.tagged_note(note);
        } else if text.starts_with(['.', '*', '$']) {
            nodes.push(LEAF_LEVEL, Contents::Small(read_leaf(line, text)?));
        } else if !(text.is_empty() || is_first_line) {
            nodes.read_branch(line, text, metadata.rule.states, options)?;
        }
        options.check_list::<Node>(nodes.list.len() as u64).map_err(ReadError::new)?;
    }
    // The root is simply the last node, so a file that is cut short shows it only by this.
    if !has_timeline && nodes.list.iter().rev().skip(1).any(|node| !node.is_used) {
        metadata.warn(Warning::UnusedNodes);
    }
    Ok(Pattern::from_quadtree(nodes.finish(), &center(metadata.rule.topology())))
}

fn read_leaf(line: Line<'_>, text: &str) -> Result<u64> {
    let (mut cells, mut row, mut col) = (0_u64, 0_usize, 0_usize);
    for (at, mark) in text.bytes().enumerate() {
        match mark {
            b'$' => (row, col) = (row + 1, 0),
            b'.' => col += 1,
            b'*' if row < 8 && col < 8 => (cells, col) = (cells | 1 << (8 * row + col), col + 1),
            b'*' => return Err(line.error(&text[at..], "this cell is outside its 8x8 leaf")),
            _ => return Err(line.expected("'.', '*' or '$'", &text[at..])),
        }
    }
    Ok(cells)
}

#[derive(Clone, Copy)]
enum Contents {
    /// Up to 8x8 cells, in the top-left corner of a leaf. Files with more states start at 2x2.
    Small(u64),
    Large(Option<NodeId>),
}

struct Node {
    level: u32,
    contents: Contents,
    is_used: bool,
}

/// The nodes so far, in the file's order.
#[derive(Default)]
struct Nodes {
    list: Vec<Node>,
    tree: QuadtreeBuilder,
}

impl Nodes {
    fn push(&mut self, level: u32, contents: Contents) {
        self.list.push(Node { level, contents, is_used: false });
    }

    /// Reads `level nw ne sw se`.
    fn read_branch(
        &mut self,
        line: Line<'_>,
        text: &str,
        states: States,
        options: &ReadOptions,
    ) -> Result<()> {
        let (word, mut rest) = split_word(text);
        let level: u32 = line.parse("a leaf, or the level of a node", word)?;
        if level == 0 {
            return Err(line.error(word, "a node cannot be of level 0"));
        } else if level > Quadtree::MAX_LEVEL {
            return Err(line.error(word, PatternError::TooDeep));
        } else if u64::from(level) > options.max_macrocell_level {
            return Err(line.error(word, Limit::MacrocellLevel.passed(options.max_macrocell_level)));
        }

        let mut quarters = [Contents::Small(0); 4];
        for quarter in &mut quarters {
            let word;
            (word, rest) = split_word(rest);
            let number = line.parse("four numbers after the level", word)?;
            let found = match level {
                1 => states.is_alive(number).map(|is_alive| Contents::Small(is_alive.into())),
                _ => self.quarter(number, level - 1),
            };
            *quarter = found.map_err(|cause| line.error(word, cause))?;
        }
        if !rest.is_empty() {
            return Err(line.expected("nothing after the four quarters", rest));
        }
        let contents = self.join(level, quarters).map_err(|error| line.error(text, error))?;
        self.push(level, contents);
        Ok(())
    }

    /// The square that a node's `number` stands for, which must be of `level`.
    fn quarter(&mut self, number: u32, level: u32) -> Result<Contents, String> {
        let Some(index) = number.checked_sub(1) else { return Ok(Contents::Small(0)) };
        match self.list.get_mut(index as usize) {
            None => Err(format!("node {number} has not been defined yet")),
            Some(Node { level: found, .. }) if *found != level => {
                Err(format!("node {number} is of level {found}, but must be of level {level}"))
            }
            Some(node) => {
                node.is_used = true;
                Ok(node.contents)
            }
        }
    }

    fn join(&mut self, level: u32, quarters: [Contents; 4]) -> Result<Contents, PatternError> {
        if level > LEAF_LEVEL {
            let quarters = quarters.map(|contents| self.id(contents));
            return self.tree.branch(level, quarters).map(Contents::Large);
        }
        let half = 1 << (level - 1);
        let mut joined = 0;
        for (contents, shift) in quarters.into_iter().zip([0, half, 8 * half, 8 * half + half]) {
            if let Contents::Small(cells) = contents {
                joined |= cells << shift;
            }
        }
        Ok(Contents::Small(joined))
    }

    fn id(&mut self, contents: Contents) -> Option<NodeId> {
        match contents {
            Contents::Small(cells) => self.tree.leaf(cells),
            Contents::Large(id) => id,
        }
    }

    fn finish(mut self) -> Quadtree {
        let root = self.list.pop().and_then(|root| match root.contents {
            Contents::Small(cells) => {
                // A root that is smaller than a leaf has its center at the leaf's.
                let margin = 4 - (1 << (root.level - 1));
                self.tree.leaf(cells << (8 * margin + margin))
            }
            Contents::Large(id) => id,
        });
        drop(self.list);
        self.tree.finish(root)
    }
}

pub(crate) fn write(
    out: &mut Out<'_>,
    document: &Document,
    options: &WriteOptions,
) -> Result<(), WriteError> {
    let world = &document.world;
    writeln!(out, "[M2] (torula)\n#R {}", world.rule_spec())?;
    if !world.generation().is_zero() {
        writeln!(out, "#G {}", world.generation())?;
    }
    notes::write_tagged(out, document)?;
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
