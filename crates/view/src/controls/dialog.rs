//! The questions that take a typed answer.

use std::env;
use std::error::Error;
use std::path::PathBuf;

use torula::Starter;
use torula::grid::Size;
use torula::life::RuleBook;

use crate::playback::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Play,
    Jump,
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
    /// Why the last answer was rejected.
    pub objection: Option<String>,
    /// The file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
}

impl Question {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Play => "Generations to step",
            Self::Jump => "Generations to jump",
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
            Self::Play | Self::Jump | Self::Every => "Such as 10, 1e6 or 2^40.",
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
            Self::Every => Action::Every(answer.parse()?),
            Self::Starter if answer == "random" => Action::Random,
            Self::Starter => Action::Starter(answer.parse()?),
            Self::Rule => {
                Action::Rule(rules.map_or_else(|| answer.parse(), |book| book.spec(answer))?)
            }
            Self::Pen => Action::Pen(answer.parse().or(Err("Write a state from 0 to 255."))?),
            Self::Size => Action::Resize(size(answer).ok_or("Write a size like 100x80.")?),
            Self::Open => Action::Open(path(answer)?),
            Self::Save => Action::Save(path(answer)?),
        })
    }
}

impl Dialog {
    pub(super) fn new(question: Question) -> Self {
        Self { question, answer: String::new(), objection: None, warned_of: None }
    }

    /// The action that the answer asks for, or else `None` and an objection.
    pub(super) fn submit(&mut self, rules: Option<&RuleBook>) -> Option<Action> {
        self.objection = Some(match self.question.action(&self.answer, rules) {
            Ok(Action::Save(path)) if path.is_file() && self.warned_of.as_ref() != Some(&path) => {
                self.warned_of = Some(path);
                "That file exists. Press Enter again to replace it.".to_owned()
            }
            Ok(action) => return Some(action),
            Err(error) => error.to_string(),
        });
        None
    }
}

/// Reads `100x80`, or `100` for a square.
fn size(text: &str) -> Option<Size> {
    let (cols, rows) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    Some(Size::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}

/// Expands a leading `~`, since no shell has done so.
fn path(text: &str) -> Result<PathBuf, &'static str> {
    match (text.strip_prefix("~/"), env::home_dir()) {
        _ if text.is_empty() => Err("Type the path of a file."),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(text.into()),
    }
}
