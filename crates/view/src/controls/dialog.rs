//! The questions that take a typed answer.

use std::error::Error;
use std::mem;

use torula::Starter;
use torula::grid::Size;
use torula::life::RuleBook;

use super::folder::{self, Listing};
use crate::playback::{Action, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Play,
    Jump,
    GoTo,
    Every,
    Starter,
    Rule,
    Pen,
    Size,
    Open,
    Save,
}

/// A question that is being asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialog {
    pub question: Question,
    pub answer: String,
    /// Whether the answer is still the present value, which typing replaces.
    pub is_preset: bool,
    /// An answer that was rejected, and why.
    objection: Option<(String, String)>,
    listing: Listing,
}

const FILE_EXISTS: &str = "That file exists. Press Enter again to replace it.";

impl Question {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Play => "Generations to step",
            Self::Jump => "Generations to jump",
            Self::GoTo => "Generation to go to",
            Self::Every => "Generations a step",
            Self::Starter => "Starter",
            Self::Rule => "Rule",
            Self::Pen => "State to draw in",
            Self::Size => "Board size",
            Self::Open => "File to open",
            Self::Save => "File to save",
        }
    }

    pub(crate) fn hint(self) -> String {
        match self {
            Self::Play | Self::Jump | Self::GoTo | Self::Every => "Such as 10, 1e6 or 2^40.",
            Self::Starter => {
                return Vec::from_iter(Starter::ALL.iter().map(|it| it.name())).join(", ");
            }
            Self::Rule => "Such as B3/S23, B36/S23, seeds, 345/2/4, bosco or WireWorld.",
            Self::Pen => "A number, where 0 erases.",
            Self::Size => "The width and the height, such as 100x80.",
            Self::Open => "A pattern in any known format.",
            Self::Save => {
                "The extension picks the format: .rle, .txt, .cells, .lif, .mc, .pbm or .png."
            }
        }
        .to_owned()
    }

    pub(crate) fn is_for_file(self) -> bool {
        matches!(self, Self::Open | Self::Save)
    }

    /// What an answer asks for.
    pub(crate) fn action(
        self,
        answer: &str,
        rules: Option<&RuleBook>,
    ) -> Result<Action, Box<dyn Error>> {
        let answer = answer.trim();
        Ok(match self {
            Self::Play => Action::Play(answer.parse()?),
            Self::Jump => Action::Jump(answer.parse()?),
            Self::GoTo => Action::GoTo(answer.parse()?),
            Self::Every => Action::Every(answer.parse()?),
            Self::Starter if answer == "random" => Action::Random,
            Self::Starter => Action::Starter(answer.parse()?),
            Self::Rule => {
                Action::Rule(rules.map_or_else(|| answer.parse(), |book| book.spec(answer))?)
            }
            Self::Pen => Action::Pen(answer.parse().or(Err("Write a state from 0 to 255."))?),
            Self::Size => Action::Resize(size(answer).ok_or("Write a size like 100x80.")?),
            Self::Open | Self::Save if answer.is_empty() => Err("Type the path of a file.")?,
            Self::Open => Action::Open(folder::path(answer)),
            Self::Save => Action::Save(folder::path(answer)),
        })
    }
}

impl Dialog {
    pub(super) fn new(question: Question, status: &Status) -> Self {
        let answer = match (question, status.topology.size()) {
            (Question::Rule, _) => status.rule.to_string(),
            (Question::Every, _) => status.every.to_string(),
            (Question::Size, Some(size)) => format!("{}x{}", size.cols, size.rows),
            _ => String::new(),
        };
        Self {
            question,
            is_preset: !answer.is_empty(),
            answer,
            objection: None,
            listing: Listing::default(),
        }
    }

    pub(crate) fn type_in(&mut self, text: &str) {
        if mem::take(&mut self.is_preset) {
            self.answer.clear();
        }
        self.answer += text;
    }

    /// Why the answer was rejected, unless it has changed since.
    pub(crate) fn objection(&self) -> Option<&str> {
        self.objection.as_ref().filter(|it| it.0 == self.answer).map(|it| it.1.as_str())
    }

    pub(crate) fn object(&mut self, reason: impl Into<String>) {
        self.objection = Some((self.answer.clone(), reason.into()));
    }

    /// If a file is asked for, the names that the answer could go on to. A folder's ends in a slash.
    pub(crate) fn names(&mut self) -> &[String] {
        if self.question.is_for_file() { self.listing.of(&self.answer) } else { &[] }
    }

    /// Puts one of those names in the answer.
    pub(crate) fn choose(&mut self, name: &str) {
        self.answer = folder::with_name(&self.answer, name);
    }

    /// Adds as much to the answer as all those names agree on.
    pub(crate) fn complete(&mut self) {
        if let Some(start) = folder::common_start(self.names()) {
            self.choose(&start);
        }
    }

    /// The action that the answer asks for, or else `None` and an objection.
    pub(super) fn submit(&mut self, rules: Option<&RuleBook>) -> Option<Action> {
        match self.question.action(&self.answer, rules) {
            Ok(Action::Open(path) | Action::Save(path)) if path.is_dir() => {
                self.answer = self.answer.trim().trim_end_matches('/').to_owned() + "/";
            }
            Ok(Action::Save(path)) if path.is_file() && self.objection() != Some(FILE_EXISTS) => {
                self.object(FILE_EXISTS);
            }
            Ok(action) => return Some(action),
            Err(error) => self.object(error.to_string()),
        }
        None
    }
}

/// Reads `100x80`, or `100` for a square.
fn size(text: &str) -> Option<Size> {
    let (cols, rows) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    Some(Size::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}
