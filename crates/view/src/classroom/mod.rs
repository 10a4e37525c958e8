//! Life as the labs print it: generations side by side, steps on request, and answers checked.
//!
//! ```
//! use torula::io::read;
//! use torula_view::classroom::TextOptions;
//!
//! let blinker = read(".....\n.....\n.XXX.\n.....\n.....".as_bytes())?.world;
//! let mut text = Vec::new();
//! TextOptions::new().table(&mut text, &mut *blinker.start()?, &2u32.into())?;
//! assert!(String::from_utf8(text)?.contains(".XXX.  ..X..  .XXX."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod check;
mod diagnose;
mod infer;
mod mistake;
mod prompt;
mod report;
mod table;

pub use check::{check, check_series};
pub use mistake::Mistake;
pub use report::Check;
use torula::grid::BitGrid;
use torula::io::Limit;
use torula::life::{Bounds, Count, Pattern, Viewport};

use crate::zoom::Zoom;
use crate::{Error, series};

/// How boards are printed, in `.` and `X`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TextOptions {
    every: Count,
    line_width: usize,
    max_cells: u64,
    max_memory: usize,
}

impl Default for TextOptions {
    fn default() -> Self {
        let max_cells = Limit::Cells.default_value();
        Self { every: 1u32.into(), line_width: usize::MAX, max_cells, max_memory: usize::MAX }
    }
}

impl TextOptions {
    /// Every generation, on lines of any length.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves this many generations between boards, at least 1.
    pub fn every(self, generations: impl Into<Count>) -> Self {
        Self { every: generations.into().max(1u32.into()), ..self }
    }

    /// Continues a table below when its lines would be longer than this.
    pub fn line_width(self, characters: usize) -> Self {
        Self { line_width: characters, ..self }
    }

    /// Refuses a table, or a board at the prompt, of more cells than this. The default is 2^32.
    ///
    /// In a table, each board after the first counts as at least 4,096 cells, since even the smallest
    /// takes time and memory.
    pub fn max_cells(self, cells: u64) -> Self {
        Self { max_cells: cells, ..self }
    }

    /// Refuses boards that would not fit beside an engine that has this cap on its memory.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// The viewport on `area`, unless so many boards of it would pass the limit.
    fn viewport(&self, area: &Bounds, boards: f64) -> Result<Viewport, Error> {
        let cells = area.rows.to_f64() * area.cols.to_f64();
        let within_limit = series::total(cells, boards) <= self.max_cells as f64;
        let viewport = Zoom::at_scale(1).viewport_over(area).filter(|_| within_limit);
        viewport.ok_or(Error::TooManyCells { max: self.max_cells })
    }

    fn cells(&self, pattern: &Pattern, area: &Bounds) -> Result<BitGrid, Error> {
        Ok(pattern.view(&self.viewport(area, 1.0)?)?)
    }
}
