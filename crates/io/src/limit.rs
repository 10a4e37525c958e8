//! Limits, which turn a file that would exhaust the machine into a quick refusal.

use std::fmt;

use torula_life::Quadtree;
use torula_life::internal::named;

/// Something that [`ReadOptions`](crate::ReadOptions) or [`WriteOptions`](crate::WriteOptions)
/// put a cap on. It prints as the name of the method that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes that gzip data may inflate to: 4 GiB by default.
    DecompressedBytes,
    /// The bytes in one line of text: 256 MiB by default.
    LineBytes,
    /// The memory for the cells that are read: 4 GiB by default.
    BoardBytes,
    /// The level of a macrocell node: by default the highest there can be, 1,024.
    MacrocellLevel,
    /// The cells that a writer spells out: 2^32 by default.
    Cells,
}

impl Limit {
    /// The cap that applies unless another is set.
    pub const fn default_value(self) -> u64 {
        match self {
            Self::DecompressedBytes | Self::BoardBytes => 4 << 30,
            Self::LineBytes => 256 << 20,
            Self::MacrocellLevel => Quadtree::MAX_LEVEL as u64,
            Self::Cells => 1 << 32,
        }
    }

    pub(crate) fn passed(self, max: u64) -> LimitError {
        LimitError { limit: self, max }
    }
}

named!(Limit {
    DecompressedBytes => "max_decompressed_bytes", LineBytes => "max_line_bytes",
    BoardBytes => "max_board_bytes", MacrocellLevel => "max_macrocell_level", Cells => "max_cells",
});

/// A [`Limit`] was passed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct LimitError {
    /// Which one.
    pub limit: Limit,
    /// Its value at the time.
    pub max: u64,
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, max } = self;
        match limit {
            Limit::DecompressedBytes => write!(f, "the gzip data inflates to over {max} bytes"),
            Limit::LineBytes => write!(f, "a line is over {max} bytes long"),
            Limit::BoardBytes => write!(f, "the cells need over {max} bytes of memory"),
            Limit::MacrocellLevel => write!(f, "a node is above level {max}"),
            Limit::Cells => write!(f, "this format would spell out over {max} cells"),
        }?;
        write!(f, ", which is the limit ({limit})")
    }
}
