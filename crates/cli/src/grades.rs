//! The verdicts on a class's answers, for a teacher or as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Error, Result};
use serde_json::{Value, json};
use torula::io::internal::printable;
use torula::life::internal::counted;
use torula_view::classroom::Check;

use crate::failure;
use crate::flags::Place;

pub(crate) struct Grade {
    pub place: Place,
    /// An error if the answer could not be read.
    pub found: Result<Check>,
    /// The arguments with which `run` gives the same wrong answer.
    pub flags: Option<Vec<String>>,
}

impl Grade {
    pub(crate) fn is_right(&self) -> bool {
        self.found.as_ref().is_ok_and(Check::is_right)
    }

    fn verdict(&self) -> &'static str {
        match self.found {
            Err(_) => "unreadable",
            Ok(_) if self.is_right() => "right",
            Ok(_) => "wrong",
        }
    }

    fn mistake(&self) -> Option<String> {
        let sentences: Vec<_> =
            self.found.as_ref().ok()?.mistakes().iter().map(ToString::to_string).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Why the answer cannot be read, without its name.
    fn cause(&self, error: &Error) -> String {
        let causes = failure::causes(error);
        causes.strip_prefix(&format!("{}: ", self.place.name())).unwrap_or(&causes).to_owned()
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut object = json!({ "file": self.place.name(), "verdict": self.verdict() });
        match &self.found {
            Err(error) => object["error"] = self.cause(error).into(),
            Ok(found) if found.is_right() => {}
            Ok(found) => {
                object["wrong_cells"] = found.wrong_cells().into();
                object["mistake"] = self.mistake().into();
                object["flags"] = self.flags.clone().into();
            }
        }
        object
    }

    fn line(&self) -> String {
        match &self.found {
            Err(error) => format!("Unreadable: {}", self.cause(error)),
            Ok(found) if found.is_right() => "Right".to_owned(),
            Ok(found) => format!("{} {}", found.headline(), self.mistake().unwrap_or_default()),
        }
    }
}

/// A line for each answer, the totals, and the mistakes from the commonest down.
pub(crate) fn overview(grades: &[Grade]) -> String {
    let width = grades.iter().map(|grade| grade.place.name().chars().count()).max().unwrap_or(0);
    let mut lines: Vec<_> = grades
        .iter()
        .map(|grade| format!("{:width$}  {}", grade.place.name(), grade.line()))
        .collect();

    let total = |verdict| {
        format!("{} {verdict}", grades.iter().filter(|it| it.verdict() == verdict).count())
    };
    let totals = ["right", "wrong", "unreadable"].map(total).join(", ");
    lines.extend([String::new(), format!("{}: {totals}.", counted(grades.len(), "answer"))]);

    let mut mistakes = BTreeMap::<_, usize>::new();
    for grade in grades.iter().filter(|grade| grade.verdict() == "wrong") {
        *mistakes.entry(grade.mistake()).or_default() += 1;
    }
    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|(mistake, count)| (mistake.is_none(), Reverse(*count)));
    for (mistake, count) in mistakes {
        lines.push(format!(
            "{count:4}  {}",
            mistake.as_deref().unwrap_or("No usual mistake was found.")
        ));
    }
    lines.iter().map(|line| printable(line.trim_end()) + "\n").collect()
}

/// An argument as a shell needs it typed.
pub(crate) fn quoted(argument: &str) -> String {
    let is_plain =
        argument.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-/:,+".contains(symbol));
    if is_plain { argument.to_owned() } else { format!("'{argument}'") }
}
