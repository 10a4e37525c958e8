//! `torula free-to-roam` and `torula four-in-a-row`

use anyhow::Result;
use clap::Args;
use torula::grid::Grid;
use torula::io::ReadOptions;
use torula::spatial::{four_in_a_row, free_to_roam};

use super::Outcome;
use crate::flags::Place;
use crate::{messages, report};

/// List the moose (m) that have three empty squares on every side
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  torula free-to-roam field.py")]
pub(crate) struct FreeToRoam {
    #[command(flatten)]
    field: Field,
}

/// Say whether four ducks (d) stand in a line
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  torula four-in-a-row pond.txt")]
pub(crate) struct FourInARow {
    #[command(flatten)]
    field: Field,
}

#[derive(Debug, Args)]
struct Field {
    /// A Python list with None for empty, or rows of characters with . for empty; - is standard input
    file: Place,
}

impl Field {
    fn read(&self, sought: char) -> Result<Grid<Option<char>>> {
        let field = self.file.read_with(|input| ReadOptions::new().read_field(input))?;
        let capital = sought.to_ascii_uppercase();
        let has = |occupant| field.iter().any(|&square| square == Some(occupant));
        let name = self.file.name();
        if has(capital) {
            messages::warn(format!(
                "{name}: only {sought:?} counts, so {capital:?} is some other occupant"
            ));
        } else if !has(sought) {
            messages::warn(format!("{name}: no square holds {sought:?}"));
        }
        Ok(field)
    }
}

impl FreeToRoam {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let moose = free_to_roam(&self.field.read('m')?);
        let pairs: Vec<_> = moose.iter().map(|pos| format!("({}, {})", pos.row, pos.col)).collect();
        report::print(&format!("[{}]\n", pairs.join(", ")))?;
        Ok(Outcome::Done)
    }
}

impl FourInARow {
    pub(crate) fn execute(self) -> Result<Outcome> {
        report::print(if four_in_a_row(&self.field.read('d')?) { "True\n" } else { "False\n" })?;
        Ok(Outcome::Done)
    }
}
