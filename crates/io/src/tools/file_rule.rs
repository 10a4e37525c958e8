//! A rule as files give it, and how the states of their cells are read.

use torula_life::internal::{age_planes, with_ages};
use torula_life::{
    Pattern, PatternError, Rule, RuleBook, RuleError, RuleErrorKind, RuleSpec, Topology,
};

use crate::text::before_suffix;
use crate::tools::{Line, ReadError, Result};

/// The one marker state that changes how its neighbors evolve.
const WALL: u32 = 6;

/// The states that a file's cells may have. A reader sorts the cells into *layers*, which are
/// two-state patterns. State 1 is always in the first layer alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct States {
    pub count: u32,
    reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reading {
    /// Odd states are alive, and even ones dead. History and Super only mark cells with the rest.
    Folded,
    /// The layers are the live cells, and the bits of their ages.
    Kept,
    /// Folded, unless there is a wall. The layers are the odd states, the even, the walls, and the ages.
    FoldedWithoutWalls,
}

impl States {
    pub(crate) const TWO: Self = Self { count: 2, reading: Reading::Folded };

    /// For a table that is still to come.
    pub(crate) const ANY: Self = Self { count: 256, reading: Reading::Kept };

    pub(crate) fn layers(self) -> usize {
        match self.reading {
            Reading::Folded => 1,
            Reading::Kept => 1 + age_planes(self.count as usize),
            Reading::FoldedWithoutWalls => 3 + age_planes(self.count as usize),
        }
    }

    /// The layers that a cell in `state` is in, a bit each; or else why the state cannot be read.
    #[inline]
    pub(crate) fn layers_of(self, state: u32) -> Result<u32, String> {
        match self.reading {
            _ if state >= self.count => Err(format!(
                "a cell is in state {state}, but the rule has only {} states",
                self.count
            )),
            Reading::Folded if state == WALL => {
                Err("state 6 kills its neighbors, so the pattern has no two-state equivalent"
                    .into())
            }
            Reading::Folded => Ok(state % 2),
            _ if state == 0 => Ok(0),
            Reading::Kept => Ok(1 | (state - 1) << 1),
            Reading::FoldedWithoutWalls => {
                Ok((2 - state % 2) | u32::from(state == WALL) << 2 | (state - 1) << 3)
            }
        }
    }
}

/// Which rules a read may give.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// Without one, only those of two states and eight neighbors.
    pub book: Option<RuleBook>,
    /// Whether History and Super keep their states even where they need not.
    pub keeps_marks: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct FileRule {
    pub spec: RuleSpec,
    pub states: States,
    /// The History or Super rule, which takes the place of its base if there is a wall.
    marked: Option<Rule>,
    /// Whether folding lost a state.
    pub has_lost_marks: bool,
}

impl Default for FileRule {
    fn default() -> Self {
        Self { spec: RuleSpec::default(), states: States::TWO, marked: None, has_lost_marks: false }
    }
}

impl Rules {
    /// Reads `text`, which is a part of `line`.
    pub(crate) fn parse(&self, line: Line<'_>, text: &str) -> Result<FileRule> {
        let fault =
            |error: RuleError| line.error(text.get(error.offset()..).unwrap_or(text), error);
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let name = name.trim_end();
        if before_suffix(name, "Investigator").is_some() {
            return Err(line.error(name, "Investigator rules are not supported"));
        }
        let marked = marked(name).transpose().map_err(fault)?;
        let Some(book) = &self.book else {
            let Some((rule, count)) = marked else {
                return Ok(FileRule { spec: text.parse().map_err(fault)?, ..FileRule::default() });
            };
            let topology = suffix
                .strip_prefix(':')
                .map(|it| it.parse().map_err(|error: RuleError| line.error(it, error)));
            let spec = RuleSpec { rule, topology: topology.transpose()? };
            return Ok(FileRule {
                spec,
                states: States { count, reading: Reading::Folded },
                ..FileRule::default()
            });
        };
        if let Some((base, _)) = &marked
            && base.has_b0()
        {
            return Self::default().parse(line, text);
        }
        let spec = book.spec(text).map_err(fault)?;
        let count = spec.rule.states() as u32;
        Ok(match marked {
            Some((base, _)) if !self.keeps_marks => FileRule {
                spec: RuleSpec { rule: base, ..spec },
                states: States { count, reading: Reading::FoldedWithoutWalls },
                marked: Some(spec.rule),
                has_lost_marks: false,
            },
            _ if count == 2 => FileRule { spec, ..FileRule::default() },
            _ => FileRule {
                spec,
                states: States { count, reading: Reading::Kept },
                ..FileRule::default()
            },
        })
    }

    /// Whether the text may name a table, which a file could bring along further on.
    pub(crate) fn may_name_table(&self, text: &str) -> bool {
        let name = text.split(':').next().unwrap_or(text).trim();
        let is_spelled = || {
            RuleBook::new()
                .rule(name)
                .is_ok_and(|rule| rule.family_name().is_none() || name.contains(['/', ',']))
        };
        self.book.is_some() && marked(name).is_none_or(|it| it.is_err()) && !is_spelled()
    }
}

/// The base of a History or Super rule, and its number of states.
fn marked(name: &str) -> Option<Result<(Rule, u32), RuleError>> {
    let strip = |(suffix, count)| {
        Some((before_suffix(name, suffix).filter(|base| !base.is_empty())?, count))
    };
    let (base, count) = [("History", 7), ("Super", 26)].into_iter().find_map(strip)?;
    // A MAP rule can end in any letters, and so can the name of a table.
    match base.parse() {
        _ if name.parse::<Rule>().is_ok() => None,
        Err(_) if !base.contains('/') => None,
        base => Some(base.map(|rule| (rule, count))),
    }
}

impl FileRule {
    pub(crate) fn topology(&self) -> Topology {
        self.spec.topology.unwrap_or_default()
    }

    /// The pattern that these layers make up, if they were sorted by `states`. Empty ones at the end
    /// may be missing.
    pub(crate) fn assemble(
        &mut self,
        states: States,
        mut layers: Vec<Pattern>,
    ) -> Result<Pattern, PatternError> {
        let (first, highest) = (layers.remove(0), (states.count - 1) as u8);
        match (states.reading, &mut layers[..]) {
            (Reading::Kept, _) => Ok(with_ages(first, layers, highest)),
            (Reading::FoldedWithoutWalls, [even, walls, ages @ ..]) if !walls.is_empty() => {
                self.spec.rule = self.marked.take().unwrap_or_default();
                let live = first.union(even)?;
                Ok(with_ages(
                    live.clone().with_frame(first.frame().clone()).unwrap_or(live),
                    ages.to_vec(),
                    highest,
                ))
            }
            (_, marks) => {
                self.has_lost_marks = marks.iter().any(|layer| !layer.is_empty());
                Ok(first)
            }
        }
    }
}

/// A rule table that a pattern's file brings along.
#[derive(Default)]
pub(crate) struct TableText {
    text: String,
    first_line: usize,
}

impl TableText {
    const MAX_BYTES: usize = 1 << 26;

    pub(crate) fn has_begun(&self) -> bool {
        !self.text.is_empty()
    }

    pub(crate) fn push(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        if self.text.len() + text.len() > Self::MAX_BYTES {
            return Err(
                line.error(text, format!("a rule table has at most {} bytes", Self::MAX_BYTES))
            );
        } else if !self.has_begun() {
            self.first_line = line.number;
        }
        self.text.extend([text, "\n"]);
        Ok(())
    }

    /// Adds the table to the book, if there are both. A fault names the line of the whole file.
    pub(crate) fn add_to(self, rules: &mut Rules) -> Result<()> {
        let Some(book) = rules.book.as_mut().filter(|_| self.has_begun()) else { return Ok(()) };
        book.add_table(&self.text).map(drop).map_err(|error| match error.kind() {
            RuleErrorKind::Table { line, cause, .. } => {
                let text = self.text.lines().nth(line - 1).unwrap_or_default();
                ReadError::new(cause.clone()).at(self.first_line + line - 1, "", text)
            }
            _ => ReadError::new(error),
        })
    }
}
