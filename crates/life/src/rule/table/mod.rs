//! Rule files: a `@TABLE` of transitions or a `@TREE`, with the colors and names of its states.

mod diagram;
mod looks;
mod symmetry;
mod transitions;
mod tree;

use std::hash::{Hash, Hasher};
use std::str::FromStr;

pub(crate) use looks::Looks;
pub(crate) use tree::Tree;

/// Electrons on wires, as Brian Silverman defined it.
pub(super) const WIREWORLD: &str = "\
@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var t={0,2,3}
var u={t}
var v={t}
var w={t}
var x={t}
var y={t}
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,3
3,1,a,t,u,v,w,x,y,1
@COLORS
1 80 160 255
2 255 255 255
3 255 128 0
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
";

#[derive(Debug)]
pub(crate) struct Table {
    pub name: String,
    pub tree: Tree,
    pub looks: Looks,
    pub source: String,
    /// Whether it came as text, and so cannot be found again by its name.
    pub is_embedded: bool,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.tree) == (&other.name, &other.tree)
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// What is wrong with a rule file, and on which line.
pub(super) struct Fault {
    pub line: usize,
    pub cause: String,
}

/// A line without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { line: self.number, cause: cause.into() }
    }

    fn parse<T: FromStr + PartialOrd + std::fmt::Display>(
        self,
        word: &str,
        what: &str,
        least: T,
        most: T,
    ) -> Result<T, Fault> {
        let number = word.trim().parse().ok().filter(|it| (&least..=&most).contains(&it));
        number.ok_or_else(|| {
            self.fault(format!(
                "expected {what} from {least} to {most}, but found {:?}",
                word.trim()
            ))
        })
    }
}

/// A rule file, in its sections.
pub(super) struct RuleFile<'a> {
    pub name: &'a str,
    /// Each is its `@` line, and the lines after it that have something on them.
    sections: Vec<(Line<'a>, Vec<Line<'a>>)>,
}

impl<'a> RuleFile<'a> {
    pub(super) fn split(source: &'a str) -> Result<Self, Fault> {
        let source = source.trim_start_matches('\u{FEFF}');
        // An old Macintosh file has only carriage returns.
        let ending = if source.contains('\n') { '\n' } else { '\r' };
        let mut sections: Vec<(Line<'_>, Vec<_>)> = Vec::new();
        for (text, number) in source.split(ending).zip(1..) {
            let line = Line { number, text: text.split('#').next().unwrap_or(text).trim() };
            match sections.last_mut() {
                _ if line.text.is_empty() => {}
                _ if line.text.starts_with('@') => sections.push((line, Vec::new())),
                Some((_, lines)) => lines.push(line),
                None => return Err(line.fault("a rule file must start with @RULE and its name")),
            }
        }
        let first = sections.first().map_or(Line { number: 1, text: "" }, |section| section.0);
        let name = first.text.strip_prefix("@RULE").map(str::trim).filter(|name| !name.is_empty());
        let name =
            name.ok_or_else(|| first.fault("a rule file must start with @RULE and its name"))?;
        Ok(Self { name, sections })
    }

    fn section(&self, tag: &str) -> &[Line<'a>] {
        self.sections.iter().find(|(head, _)| head.text == tag).map_or(&[], |(_, lines)| lines)
    }

    /// The first `@TABLE` or `@TREE`, if there is either.
    pub(super) fn tree(&self) -> Option<Result<Tree, Fault>> {
        self.sections.iter().find_map(|(head, lines)| match head.text {
            "@TABLE" => Some(transitions::compile(*head, lines)),
            "@TREE" => Some(Tree::parse(*head, lines)),
            _ => None,
        })
    }

    pub(super) fn looks(&self, states: usize) -> Looks {
        Looks::parse(self.section("@COLORS"), self.section("@NAMES"), states)
    }
}
