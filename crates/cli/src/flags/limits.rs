//! The limits that keep a file from exhausting the machine.

use clap::Args;
use torula::io::{Limit, ReadOptions, WriteOptions};
use torula::life::Count;
use torula_view::PictureOptions;
use torula_view::classroom::TextOptions;

use super::values;

/// Each flag is named after the option that it sets. They are seldom needed, so only `--help` shows them.
#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// The most memory for the cells read from a file [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, hide_short_help = true)]
    max_board_bytes: Option<u64>,

    /// The most that a gzip file may inflate to [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, hide_short_help = true)]
    max_decompressed_bytes: Option<u64>,

    /// The longest line of text to read [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, hide_short_help = true)]
    max_line_bytes: Option<u64>,

    /// The most cells to write out one by one [default: 2^32]
    #[arg(long, value_name = "N", value_parser = saturated, hide_short_help = true)]
    max_cells: Option<u64>,

    /// The most pixels in a picture, summed over its frames [default: 2^32]
    #[arg(long, value_name = "N", value_parser = saturated, hide_short_help = true)]
    max_pixels: Option<u64>,

    #[arg(skip)]
    memory: Option<usize>,
}

impl LimitFlags {
    pub(super) fn with_memory(&self, memory: Option<usize>) -> Self {
        Self { memory, ..self.clone() }
    }

    /// `--memory`, in the commands that have it.
    pub(crate) fn memory(&self) -> usize {
        self.memory.unwrap_or(usize::MAX)
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let chosen = |flag: Option<u64>, limit: Limit| flag.unwrap_or(limit.default_value());
        ReadOptions::new()
            .max_memory(self.memory())
            .max_board_bytes(chosen(self.max_board_bytes, Limit::BoardBytes))
            .max_decompressed_bytes(chosen(self.max_decompressed_bytes, Limit::DecompressedBytes))
            .max_line_bytes(chosen(self.max_line_bytes, Limit::LineBytes))
    }

    pub(crate) fn write_options(&self) -> WriteOptions {
        let options = WriteOptions::new().max_memory(self.memory());
        self.max_cells.into_iter().fold(options, WriteOptions::max_cells)
    }

    pub(crate) fn text_options(&self) -> TextOptions {
        let options = TextOptions::new().max_memory(self.memory());
        self.max_cells.into_iter().fold(options, TextOptions::max_cells)
    }

    pub(crate) fn picture_options(&self) -> PictureOptions {
        let options = PictureOptions::new().max_memory(self.memory());
        self.max_pixels.into_iter().fold(options, PictureOptions::max_pixels)
    }
}

fn saturated(text: &str) -> anyhow::Result<u64> {
    Ok(text.parse::<Count>()?.try_into().unwrap_or(u64::MAX))
}
