//! The kinds of picture file.

use std::path::Path;

use torula::grid::Size;
use torula::life::internal::named;

use crate::Error;

/// A kind of picture file. Its name is also its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PictureFormat {
    /// One frame.
    Png,
    /// An animation.
    Gif,
}

named!(PictureFormat { Png => "png", Gif => "gif" });

impl PictureFormat {
    /// The format that a file's extension stands for, ignoring a final `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = torula::io::internal::extension(path)?;
        Self::ALL.iter().copied().find(|format| extension == format.name())
    }

    /// Refuses a size that the format's header cannot hold.
    pub(super) fn check(self, pixels: Size) -> Result<(), Error> {
        let max = match self {
            Self::Png => i32::MAX as usize,
            Self::Gif => u16::MAX.into(),
        };
        let side = pixels.rows.max(pixels.cols);
        if side > max { Err(Error::TooWide { side, max }) } else { Ok(()) }
    }
}
