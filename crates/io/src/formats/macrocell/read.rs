//! Reading the nodes, into a tree for each of the [layers](States).

use std::mem;

use torula_life::{NodeId, Pattern, PatternError, Quadtree, QuadtreeBuilder};

use super::{LEAF_LEVEL, TABLE_TAG, center};
use crate::limit::Limit;
use crate::text::{split_word, tagged_value};
use crate::tools::{
    Line, Lines, Metadata, ReadError, ReadOptions, Result, States, TableText, after_blank,
};
use crate::warning::Warning;

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut nodes = Nodes::new(States::TWO);
    let (mut has_timeline, mut table) = (false, TableText::default());
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        let is_first_line = text.starts_with("[M2]") && nodes.list.is_empty();
        if let Some(rule) = tagged_value(text, "#R") {
            mem::take(&mut table).add_to(&mut metadata.rules)?;
            metadata.rule = metadata.rules.parse(line, rule)?;
            if nodes.list.is_empty() {
                nodes = Nodes::new(metadata.rule.states);
            }
        } else if let Some(text) =
            text.strip_prefix(TABLE_TAG).filter(|it| table.has_begun() || it.starts_with(" @RULE"))
        {
            table.push(line, after_blank(text))?;
        } else if let Some(generation) = tagged_value(text, "#G") {
            metadata.generation = line.parse("a generation", generation)?;
        } else if text.starts_with("#FRAME") {
            has_timeline = true;
        } else if let Some(note) = text.strip_prefix('#') {
            metadata.tagged_note(note);
        } else if text.starts_with(['.', '*', '$']) {
            nodes.push_leaf(read_leaf(line, text)?);
        } else if !(text.is_empty() || is_first_line) {
            nodes.read_branch(line, text, options)?;
        }
        options
            .check_list::<(Node, Contents)>((nodes.list.len() * nodes.layers.len()) as u64)
            .map_err(ReadError::new)?;
    }
    // The root is simply the last node, so a file that is cut short shows it only by this.
    if !has_timeline && nodes.list.iter().rev().skip(1).any(|node| !node.is_used) {
        metadata.warn(Warning::UnusedNodes);
    }
    let (level, center) =
        (nodes.list.last().map_or(LEAF_LEVEL, |root| root.level), center(metadata.rule.topology()));
    drop(nodes.list);
    let layers =
        nodes.layers.into_iter().map(|it| Pattern::from_quadtree(it.finish(level), &center));
    metadata.rule.assemble(nodes.states, layers.collect()).map_err(ReadError::new)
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
    is_used: bool,
}

/// The nodes so far, in the file's order.
struct Nodes {
    list: Vec<Node>,
    states: States,
    layers: Vec<Layer>,
}

#[derive(Clone, Default)]
struct Layer {
    /// For each of the nodes.
    contents: Vec<Contents>,
    tree: QuadtreeBuilder,
}

impl Nodes {
    fn new(states: States) -> Self {
        Self { list: Vec::new(), states, layers: vec![Layer::default(); states.layers()] }
    }

    fn push_leaf(&mut self, mut cells: u64) {
        self.list.push(Node { level: LEAF_LEVEL, is_used: false });
        self.layers
            .iter_mut()
            .for_each(|it| it.contents.push(Contents::Small(mem::take(&mut cells))));
    }

    /// Reads `level nw ne sw se`.
    fn read_branch(&mut self, line: Line<'_>, text: &str, options: &ReadOptions) -> Result<()> {
        let (word, mut rest) = split_word(text);
        let level: u32 = line.parse("a leaf, or the level of a node", word)?;
        if level == 0 {
            return Err(line.error(word, "a node cannot be of level 0"));
        } else if level > Quadtree::MAX_LEVEL {
            return Err(line.error(word, PatternError::TooDeep));
        } else if u64::from(level) > options.max_macrocell_level {
            return Err(line.error(word, Limit::MacrocellLevel.passed(options.max_macrocell_level)));
        }

        // At level 1, the layers that each cell is in. Above, the numbers of nodes.
        let mut quarters = [0; 4];
        for quarter in &mut quarters {
            let word;
            (word, rest) = split_word(rest);
            let number = line.parse("four numbers after the level", word)?;
            let found = match level {
                1 => self.states.layers_of(number),
                _ => self.check_quarter(number, level - 1).map(|()| number),
            };
            *quarter = found.map_err(|cause| line.error(word, cause))?;
        }
        if !rest.is_empty() {
            return Err(line.expected("nothing after the four quarters", rest));
        }
        for (index, layer) in self.layers.iter_mut().enumerate() {
            let quarters = quarters.map(|number| match (level, number) {
                (1, layers) => Contents::Small(u64::from(layers >> index & 1)),
                (_, 0) => Contents::Small(0),
                _ => layer.contents[number as usize - 1],
            });
            let contents = layer.join(level, quarters).map_err(|error| line.error(text, error))?;
            layer.contents.push(contents);
        }
        self.list.push(Node { level, is_used: false });
        Ok(())
    }

    /// Checks that a node's `number` stands for a square of `level`.
    fn check_quarter(&mut self, number: u32, level: u32) -> Result<(), String> {
        let Some(index) = number.checked_sub(1) else { return Ok(()) };
        match self.list.get_mut(index as usize) {
            None => Err(format!("node {number} has not been defined yet")),
            Some(Node { level: found, .. }) if *found != level => {
                Err(format!("node {number} is of level {found}, but must be of level {level}"))
            }
            Some(node) => {
                node.is_used = true;
                Ok(())
            }
        }
    }
}

impl Layer {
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

    /// The tree under the last node, which is of `level`.
    fn finish(mut self, level: u32) -> Quadtree {
        let root = self.contents.pop().and_then(|root| match root {
            Contents::Small(cells) => {
                // A root that is smaller than a leaf has its center at the leaf's.
                let margin = 4 - (1 << (level - 1));
                self.tree.leaf(cells << (8 * margin + margin))
            }
            Contents::Large(id) => id,
        });
        drop(self.contents);
        self.tree.finish(root)
    }
}
