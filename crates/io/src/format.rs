//! The formats, by name and by extension.

use std::path::Path;
use std::str::FromStr;

use torula_life::Rule;
use torula_life::internal::{embedded_table, named};

/// A kind of pattern file.
///
/// ```
/// use torula_io::Format;
///
/// assert_eq!("life106".parse(), Ok(Format::Life106));
/// assert_eq!(Format::from_path("gemini.mc.gz"), Some(Format::Macrocell));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `.` and `*` with blanks between them.
    Spaced,
    /// A line `rows cols`, then rows of `0` and `1`.
    Numeric,
    /// Rows of `.` and `X` with nothing between them.
    Printed,
    /// Run-length encoding, with Golly's extensions for position and generation.
    Rle,
    /// Plaintext: `!` comments, then rows of `.` and `O`.
    Cells,
    /// Life 1.05: blocks of `.` and `*`, each at a position.
    Life105,
    /// Life 1.06: a live cell on each line, as `x y`.
    Life106,
    /// Golly's quadtree, for patterns too large to list.
    Macrocell,
    /// MCell's format. It is read but not written.
    MCell,
    /// A code such as `xq4_153`. It is read but not written; see
    /// [`extended_wechsler`](crate::extended_wechsler).
    Apgcode,
    /// Netpbm's bitmap, for large dense boards. Both `P1` and `P4` are read, and `P4` is written.
    Pbm,
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}; the formats are {names}", names = Format::names())]
pub struct ParseFormatError(String);

named!(Format {
    Spaced => "spaced", Numeric => "numeric", Printed => "printed", Rle => "rle", Cells => "cells",
    Life105 => "life105", Life106 => "life106", Macrocell => "mc", MCell => "mcell",
    Apgcode => "apgcode", Pbm => "pbm",
});

impl Format {
    /// The format that a path's extension stands for, looking through a final `.gz`.
    ///
    /// `.txt` stands for none, as all three of the labs' formats use it.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            "mcl" => Some(Self::MCell),
            "apgcode" => Some(Self::Apgcode),
            "pbm" => Some(Self::Pbm),
            _ => None,
        }
    }

    /// The format in which to save to `path` a pattern that was read as `self`, if its extension
    /// says. It is as [`from_path`](Self::from_path), but `.txt` keeps a lab's format, or is spaced.
    pub fn saved_as(self, path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.as_str() {
            "txt" => Some(if self.is_lab() { self } else { Self::Spaced }),
            _ => Self::from_path(path),
        }
    }

    /// Whether [`write`](crate::write()) takes this format.
    pub const fn is_writable(self) -> bool {
        !matches!(self, Self::MCell | Self::Apgcode)
    }

    /// Whether a world under this rule can be written with no loss of states, or of a table that
    /// came with it.
    pub fn holds(self, rule: &Rule) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
            || rule.states() == 2 && embedded_table(rule).is_none()
    }

    /// Whether this is spaced, numeric or printed: a torus under Conway's rule, and nothing else.
    pub const fn is_lab(self) -> bool {
        matches!(self, Self::Spaced | Self::Numeric | Self::Printed)
    }

    fn names() -> String {
        Self::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn is_gzip_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The name of the file, without a final `.gz`.
pub(crate) fn without_gzip(path: &Path) -> &Path {
    let name = if is_gzip_path(path) { path.file_stem() } else { path.file_name() };
    Path::new(name.unwrap_or_default())
}

/// The extension in lower case, looking through a final `.gz`.
pub fn extension(path: &Path) -> Option<String> {
    Some(without_gzip(path).extension()?.to_string_lossy().to_ascii_lowercase())
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, ParseFormatError> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| ParseFormatError(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_back() {
        for &format in Format::ALL {
            assert_eq!(format.to_string().parse(), Ok(format));
        }
        assert!("jpeg".parse::<Format>().unwrap_err().to_string().contains("spaced, numeric"));
    }

    #[test]
    fn extensions_are_seen_through_gzip_and_case() {
        let format = |path: &str| Format::from_path(Path::new(path));
        assert_eq!(format("dir.mc/A.RLE.GZ"), Some(Format::Rle));
        assert_eq!(format("a.lif"), Some(Format::Life106));
        assert_eq!(["a.txt", "a.gz", "rle", "dir.mc/a.gz"].map(format), [None; 4]);
    }
}
