//! What a file holds.

use torula_life::World;

use crate::format::Format;
use crate::warning::Warning;

/// A world, with what a file says about it.
///
/// ```
/// let document = torula_io::read("!Name: Block\n!The commonest still life.\nOO\nOO".as_bytes())?;
/// assert_eq!(document.name.as_deref(), Some("Block"));
/// assert_eq!(document.comments, ["The commonest still life."]);
/// # Ok::<(), torula_io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The cells, their rule and topology, and the generation.
    pub world: World,
    /// The format that it was read from. Writers do not look at this.
    pub format: Format,
    /// The pattern's name, or the file's title. As read, it has no control characters.
    pub name: Option<String>,
    /// Lines of free text. As read, they have no control characters.
    pub comments: Vec<String>,
    /// What the reader found doubtful. Writers do not look at this.
    pub warnings: Vec<Warning>,
}

impl Document {
    /// A world with no name and no comments, whose format is RLE.
    pub fn new(world: World) -> Self {
        Self { world, format: Format::Rle, name: None, comments: Vec::new(), warnings: Vec::new() }
    }
}

impl From<World> for Document {
    fn from(world: World) -> Self {
        Self::new(world)
    }
}
