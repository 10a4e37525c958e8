//! Merging transitions into a decision tree whose equal nodes are stored once.
//!
//! Each transition is a chain of nodes. They are merged in pairs, as in a merge sort, so that a large
//! tree is rewritten only a few times.

use rustc_hash::FxHashMap;

use super::tree::{MAX_ENTRIES, Tree};

/// No transition matches. At the last input, any other entry is an output plus one, and before that a node.
const NO_MATCH: u32 = 0;

type Result<T> = std::result::Result<T, String>;

pub(super) struct Diagram {
    states: usize,
    nodes: Nodes,
    /// The sets of states that inputs accept, and their numbers.
    sets: Vec<Vec<bool>>,
    set_numbers: FxHashMap<Vec<bool>, u32>,
    /// The roots of runs of transitions, earliest first. Each has at least twice those of the next.
    roots: Vec<(u32, usize)>,
    depth: usize,
    /// The entries at which unused nodes are next dropped.
    threshold: usize,
}

/// Node 0 matches nothing, at any depth.
struct Nodes {
    entries: Vec<u32>,
    /// Keyed by the inputs that are left, and the entries.
    numbers: FxHashMap<(usize, Box<[u32]>), u32>,
    states: usize,
}

impl Nodes {
    fn new(states: usize) -> Self {
        Self { entries: vec![NO_MATCH; states], numbers: FxHashMap::default(), states }
    }

    fn entry(&self, node: u32, state: usize) -> u32 {
        self.entries[node as usize * self.states + state]
    }

    fn add(&mut self, depth: usize, entries: Vec<u32>) -> Result<u32> {
        if self.entries.len() + self.states > MAX_ENTRIES {
            return Err(format!(
                "as a tree, the table needs over {MAX_ENTRIES} entries, which is the limit"
            ));
        }
        Ok(*self.numbers.entry((depth, entries.into())).or_insert_with_key(|(_, entries)| {
            self.entries.extend(entries);
            (self.entries.len() / self.states - 1) as u32
        }))
    }

    /// What `first` gives, and where it has no match, what `second` gives.
    fn merge(
        &mut self,
        depth: usize,
        pair @ [first, second]: [u32; 2],
        known: &mut FxHashMap<[u32; 2], u32>,
    ) -> Result<u32> {
        if first == NO_MATCH {
            return Ok(second);
        } else if depth == 0 || second == NO_MATCH || first == second {
            return Ok(first);
        } else if let Some(&node) = known.get(&pair) {
            return Ok(node);
        }
        let mut entries = Vec::with_capacity(self.states);
        for state in 0..self.states {
            entries.push(self.merge(depth - 1, pair.map(|node| self.entry(node, state)), known)?);
        }
        let node = self.add(depth, entries)?;
        known.insert(pair, node);
        Ok(node)
    }

    /// Copies a node of `source`. With `is_final`, a cell that nothing matches keeps its state.
    fn copy(
        &mut self,
        source: &Self,
        depth: usize,
        node: u32,
        is_final: bool,
        known: &mut FxHashMap<(usize, u32), u32>,
    ) -> Result<u32> {
        if node == NO_MATCH && !is_final {
            return Ok(NO_MATCH);
        } else if let Some(&copy) = known.get(&(depth, node)) {
            return Ok(copy);
        }
        let mut entries = Vec::with_capacity(self.states);
        for state in 0..self.states {
            entries.push(match (depth, source.entry(node, state), is_final) {
                (1, NO_MATCH, true) => state as u32,
                (1, output, _) => output - u32::from(is_final),
                (_, next, false) => self.copy(source, depth - 1, next, false, known)?,
                (_, next, true) => {
                    self.copy(source, depth - 1, next, true, known)? * self.states as u32
                }
            });
        }
        let copy = self.add(depth, entries)?;
        known.insert((depth, node), copy);
        Ok(copy)
    }
}

impl Diagram {
    pub(super) fn new(states: usize) -> Self {
        Self {
            states,
            nodes: Nodes::new(states),
            sets: Vec::new(),
            set_numbers: FxHashMap::default(),
            roots: Vec::new(),
            depth: 0,
            threshold: 1 << 20,
        }
    }

    /// The number of a set of states.
    pub(super) fn set_of(&mut self, states: &[u8]) -> u32 {
        let mut set = vec![false; self.states];
        states.iter().for_each(|&state| set[usize::from(state)] = true);
        *self.set_numbers.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as u32 - 1
        })
    }

    /// Adds a transition, which holds where no earlier one does.
    pub(super) fn add(&mut self, inputs: &[u32], output: u8) -> Result<()> {
        self.depth = inputs.len();
        let mut node = u32::from(output) + 1;
        for (&set, depth) in inputs.iter().rev().zip(1..) {
            let entries =
                self.sets[set as usize].iter().map(|&has| if has { node } else { NO_MATCH });
            node = self.nodes.add(depth, entries.collect())?;
        }
        let mut count = 1;
        while let Some((earlier, more)) = self.roots.pop_if(|(_, earlier)| *earlier <= count) {
            node = self.nodes.merge(self.depth, [earlier, node], &mut FxHashMap::default())?;
            count += more;
        }
        self.roots.push((node, count));
        if self.nodes.entries.len() > self.threshold { self.drop_unused() } else { Ok(()) }
    }

    fn drop_unused(&mut self) -> Result<()> {
        let (mut kept, mut known) = (Nodes::new(self.states), FxHashMap::default());
        for (root, _) in &mut self.roots {
            *root = kept.copy(&self.nodes, self.depth, *root, false, &mut known)?;
        }
        self.threshold = self.threshold.max(2 * kept.entries.len());
        self.nodes = kept;
        Ok(())
    }

    pub(super) fn finish(mut self, inputs: Vec<usize>) -> Result<Tree> {
        let mut root = NO_MATCH;
        for &(earlier, _) in self.roots.iter().rev() {
            root = self.nodes.merge(inputs.len(), [earlier, root], &mut FxHashMap::default())?;
        }
        let mut tree = Nodes::new(self.states);
        let root = tree.copy(&self.nodes, inputs.len(), root, true, &mut FxHashMap::default())?;
        Ok(Tree {
            states: self.states,
            inputs,
            entries: tree.entries,
            root: root * self.states as u32,
        })
    }
}
