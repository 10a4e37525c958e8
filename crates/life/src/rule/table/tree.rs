//! A rule as a decision tree with shared nodes, and the `@TREE` section that spells one.

use super::{Fault, Line};
use crate::rule::family::Nine;

/// The most entries of a tree, which is its nodes times its states.
pub(super) const MAX_ENTRIES: usize = 1 << 24;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub states: usize,
    /// The places among the nine cells that it asks about, in order. The middle one is last.
    pub inputs: Vec<usize>,
    /// A node is an entry for each state: where the next node starts, or at the end the answer.
    pub(super) entries: Vec<u32>,
    pub(super) root: u32,
}

impl Tree {
    #[inline]
    pub(crate) fn next(&self, cells: Nine) -> u8 {
        let descend =
            |node: u32, &place: &usize| self.entries[node as usize + usize::from(cells[place])];
        self.inputs.iter().fold(self.root, descend) as u8
    }

    /// The same for a row of cells, whose neighbors at a place are `seen` in a row too. They descend
    /// together, so that their loads overlap. `nodes` is working memory.
    #[inline(always)]
    pub(crate) fn next_of_many<'a>(
        &self,
        seen: impl Fn(usize) -> &'a [u8],
        nodes: &mut [u32],
        next: &mut [u8],
    ) {
        let nodes = &mut nodes[..next.len()];
        nodes.fill(self.root);
        for &place in &self.inputs {
            for (node, &state) in nodes.iter_mut().zip(seen(place)) {
                *node = self.entries[*node as usize + usize::from(state)];
            }
        }
        next.iter_mut().zip(nodes).for_each(|(next, node)| *next = *node as u8);
    }

    pub(super) fn parse(head: Line<'_>, lines: &[Line<'_>]) -> Result<Self, Fault> {
        let (header, nodes) =
            lines.split_at(lines.iter().take_while(|it| it.text.contains('=')).count());
        let setting = |key: &str, least, most| {
            let value = |line: &Line<'_>| {
                let (_, value) = line.text.split_once('=').filter(|it| it.0.trim() == key)?;
                Some(line.parse(value, key, least, most))
            };
            header
                .iter()
                .find_map(value)
                .unwrap_or_else(|| Err(head.fault(format!("the tree has no line {key}="))))
        };
        let states = setting("num_states", 2, 256)?;
        let inputs = match setting("num_neighbors", 4, 8)? {
            4 => vec![1, 3, 5, 7, 4],
            8 => vec![0, 2, 6, 8, 1, 3, 5, 7, 4],
            _ => return Err(head.fault("num_neighbors must be 4 or 8")),
        };
        let count = setting("num_nodes", 1, MAX_ENTRIES / states)?;
        if nodes.len() != count {
            return Err(head.fault(format!("num_nodes is {count}, but {} follow", nodes.len())));
        }

        let (mut levels, mut entries) = (Vec::new(), Vec::new());
        for line in nodes {
            let words: Vec<_> = line.text.split_whitespace().collect();
            if words.len() != 1 + states {
                return Err(line.fault(format!("a node is a level and {states} numbers")));
            }
            let level = line.parse(words[0], "a level", 1, inputs.len())?;
            for word in &words[1..] {
                entries.push(match level {
                    1 => line.parse(word, "a state", 0, states - 1)?,
                    _ => match word.parse::<usize>() {
                        Ok(node) if levels.get(node) == Some(&(level - 1)) => node * states,
                        _ => {
                            return Err(line.fault(format!(
                                "{word:?} is no earlier node of level {}",
                                level - 1
                            )));
                        }
                    },
                } as u32);
            }
            levels.push(level);
        }
        if levels.last() != Some(&inputs.len()) {
            return Err(
                nodes[count - 1].fault(format!("the last node must be of level {}", inputs.len()))
            );
        }
        Ok(Self { states, inputs, entries, root: ((count - 1) * states) as u32 })
    }
}
