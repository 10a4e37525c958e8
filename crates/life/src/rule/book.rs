//! The one way to rules with more states or a larger neighborhood, and to tubes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use torula_grid::Size;

use super::family::Family;
use super::table::{Fault, Looks, RuleFile, Table, WIREWORLD};
use super::{Rule, RuleError, RuleErrorKind, RuleSpec, marked, names, parse, range, suffix};
use crate::geometry::Topology;

const MAX_FILE_BYTES: u64 = 1 << 26;

/// Reads rules of every family: Generations, Larger than Life, History and Super, and tables.
///
/// [`Rule::from_str`](std::str::FromStr) gives only rules that [`Rule::next_state`] wholly
/// describes, so that a program which knows no other kind is never handed one.
///
/// ```
/// use torula_life::{RuleBook, Soup, World};
///
/// let book = RuleBook::new().folder("rules");
/// assert_eq!(book.rule("WireWorld")?.states(), 4);
/// assert_eq!(book.rule("R5,C0,M1,S34..58,B34..45,NM")?.range(), 5);
///
/// let brain = World::random(Soup::new(1)).rule(book.spec("/2/3:T200,100")?).build()?;
/// brain.start()?.step_by(100)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RuleBook {
    /// Those that were given as text, the latest last.
    tables: Vec<Rule>,
    folders: Vec<PathBuf>,
}

impl RuleBook {
    /// A book whose only table is `WireWorld`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks for `NAME.rule` in this folder, after those that it has.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Also looks in this folder, before those that it has.
    pub fn folder_first(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.insert(0, folder.into());
        self
    }

    /// Reads the text of a rule file, and keeps the rule under its name, ahead of any file. A
    /// pattern that is saved in this rule carries the text.
    ///
    /// # Errors
    ///
    /// If the text has no `@TABLE` or `@TREE`, has a fault, or passes a limit.
    pub fn add_table(&mut self, text: &str) -> Result<Rule, RuleError> {
        let in_text = |fault| table_error("the rule table", fault);
        let file = RuleFile::split(text).map_err(in_text)?;
        if !is_table_name(file.name) {
            return Err(in_text(Fault {
                line: 1,
                cause: format!("{:?} cannot be the name of a table", file.name),
            }));
        }
        let tree = file.tree().unwrap_or_else(|| Err(no_table())).map_err(in_text)?;
        let (name, looks) = (file.name.to_owned(), file.looks(tree.states));
        let table = Table { name, tree, looks, source: text.to_owned(), is_embedded: true };
        self.tables.push(Rule::of_family(Family::Table(table)));
        Ok(self.tables[self.tables.len() - 1].clone())
    }

    /// Reads a rule with no bounded-grid suffix. [`spec`](Self::spec) takes one too.
    ///
    /// # Errors
    ///
    /// If it is misspelled, or names a table that is missing, has a fault or passes a limit.
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        if let Some(colon) = text.find(':') {
            return Err(RuleErrorKind::Unexpected(':').at(colon));
        }
        let (indent, text) = (text.len() - text.trim_start().len(), text.trim());
        let added = self.tables.iter().rfind(|table| table.to_string() == text);
        let rule = match (added, spelled(text)) {
            (Some(table), _) => Ok(table.clone()),
            (_, Ok(rule)) => Ok(rule),
            // A table may have a name such as `B3_S23-marked`, which looks like a misspelled rule.
            (_, Err(error)) => self.find(text).unwrap_or_else(|| named(text, error)),
        };
        let rule = rule.map_err(|error| match error.kind() {
            RuleErrorKind::NoTable(_) if let Some(Ok((place, _))) = self.files(text).next() => {
                table_error(&place, no_table())
            }
            _ => error,
        });
        rule.map_err(|error| error.after(indent))
    }

    /// Reads a rule with any suffix, that of a tube included.
    ///
    /// # Errors
    ///
    /// As for [`rule`](Self::rule), or if the suffix describes no surface.
    pub fn spec(&self, text: &str) -> Result<RuleSpec, RuleError> {
        let Some((before, after)) = text.split_once(':') else {
            return self.rule(text).map(RuleSpec::from);
        };
        let rule = self.rule(before)?;
        let topology = suffix::parse(after).map_err(|kind| kind.at(before.len() + 1))?;
        Ok(RuleSpec { topology: Some(roomy(topology, &rule)), rule })
    }

    /// The table of this name, if a folder or the book itself has one.
    fn find(&self, name: &str) -> Option<Result<Rule, RuleError>> {
        let built_in = name
            .replace([' ', '-', '_'], "")
            .eq_ignore_ascii_case("WireWorld")
            .then(|| Ok((name.to_owned(), WIREWORLD.to_owned())));
        // A file with no table gives only its looks, and the search goes on.
        let mut earlier = Vec::new();
        for found in self.files(name).chain(built_in) {
            let table = found.and_then(|(place, source)| {
                let file = RuleFile::split(&source).map_err(|fault| table_error(&place, fault))?;
                let tree = file.tree().transpose().map_err(|fault| table_error(&place, fault))?;
                let name = if source == WIREWORLD { file.name } else { name }.to_owned();
                earlier.push(source.clone());
                Ok(tree.map(|tree| Table {
                    looks: self.looks(&name, &earlier, tree.states),
                    name,
                    tree,
                    source,
                    is_embedded: false,
                }))
            });
            if let Some(table) = table.transpose() {
                return Some(table.map(|table| Rule::of_family(Family::Table(table))));
            }
        }
        None
    }

    /// The first colors and names among these sources. `Foo-bar` also takes those of `Foo-shared`.
    fn looks(&self, name: &str, sources: &[String], states: usize) -> Looks {
        let shared = name
            .rsplit_once('-')
            .and_then(|(stem, _)| self.files(&format!("{stem}-shared")).next()?.ok());
        let sources = sources.iter().chain(shared.as_ref().map(|(_, source)| source));
        sources
            .filter_map(|it| Some(RuleFile::split(it).ok()?.looks(states)))
            .fold(Looks::default(), Looks::or)
    }

    /// Each `NAME.rule` in the folders: its path, and its text.
    fn files(
        &self,
        name: &str,
    ) -> impl Iterator<Item = Result<(String, String), RuleError>> + use<'_> {
        let file_name = is_table_name(name).then(|| format!("{}.rule", name.replace('/', "_")));
        let paths =
            self.folders.iter().filter_map(move |folder| Some(folder.join(file_name.as_ref()?)));
        paths.filter(|path| path.is_file()).map(|path| {
            let place = path.display().to_string().replace(char::is_control, " ");
            let unreadable = |error| RuleErrorKind::Malformed(format!("{place}: {error}")).at(0);
            Ok((place.clone(), read_text(&path).map_err(unreadable)?))
        })
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("a rule file has at most {MAX_FILE_BYTES} bytes")));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether a name can stand in a file's header, and leads to no other folder. A slash is stored as `_`.
fn is_table_name(name: &str) -> bool {
    name.len() <= 200
        && name.starts_with(char::is_alphanumeric)
        && !name.contains(|symbol: char| {
            symbol.is_control() || symbol.is_whitespace() || "\\:$!".contains(symbol)
        })
}

fn no_table() -> Fault {
    Fault { line: 1, cause: "there is no @TABLE or @TREE".to_owned() }
}

fn table_error(place: &str, Fault { line, cause }: Fault) -> RuleError {
    RuleErrorKind::Table { place: place.to_owned(), line, cause }.at(0)
}

/// A rule that its text spells out.
fn spelled(text: &str) -> Result<Rule, RuleError> {
    // The whole text is tried first, because a MAP rule can end in any letters.
    text.parse().or_else(|error| {
        let is_marked = |&states: &usize| {
            let start = text.len().saturating_sub(marked::suffix(states).len());
            start > 0
                && text
                    .get(start..)
                    .is_some_and(|end| end.eq_ignore_ascii_case(marked::suffix(states)))
        };
        if let Some(states) =
            [marked::HISTORY_STATES, marked::SUPER_STATES].into_iter().find(is_marked)
        {
            let base: Rule = text[..text.len() - marked::suffix(states).len()].parse()?;
            with_states(base, Family::Marked { states })
        } else if range::looks_like(text) {
            Ok(Rule::of_family(Family::Range(range::parse(text)?)))
        } else if let Some((base, states)) = parse::generations(text).transpose()? {
            if states == 2 { Ok(base) } else { with_states(base, Family::Generations { states }) }
        } else {
            Err(error)
        }
    })
}

fn with_states(base: Rule, family: Family) -> Result<Rule, RuleError> {
    if base.has_b0() {
        return Err(
            RuleErrorKind::Malformed("a rule with B0 can have only two states".into()).at(0)
        );
    }
    Ok(base.with_family(family))
}

/// The rule that people know by this name, or why there is none. `error` is that of its spelling.
fn named(name: &str, error: RuleError) -> Result<Rule, RuleError> {
    let lower = name.to_ascii_lowercase();
    let foreign = match lower.as_str() {
        "jvn29" | "jvn-29" | "nobili32" | "hutton32" => {
            "von Neumann's 29-state rule and its relatives"
        }
        _ if lower.ends_with("investigator") => "Investigator rules",
        _ if lower.starts_with("3d") && lower.contains('/') => "three-dimensional rules",
        _ => {
            return match (names::wide_spelling(name), error.kind()) {
                (Some(spelling), _) => spelled(spelling),
                (_, RuleErrorKind::Unknown(_)) => {
                    Err(RuleErrorKind::NoTable(name.to_owned()).at(0))
                }
                _ => Err(error),
            };
        }
    };
    Err(RuleErrorKind::Foreign(foreign).at(0))
}

/// Under Larger than Life, Golly raises a side to twice the range, even an endless side of a tube.
pub(crate) fn roomy(topology: Topology, rule: &Rule) -> Topology {
    if !matches!(rule.family(), Some(Family::Range(_))) || topology == Topology::PLANE {
        return topology;
    }
    let [rows, cols] = topology.sides().map(|side| side.unwrap_or(0).max(2 * rule.range()));
    topology.resized(Size::new(rows, cols)).unwrap_or(topology)
}
