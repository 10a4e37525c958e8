//! The limits within which to read and write.

use std::array;

use torula_grid::Size;
use torula_life::internal::{bitmap_bytes, pattern_bytes, process_limit, spare_bytes};
use torula_life::{Count, PatternError, World};

use crate::format::Format;
use crate::limit::Limit;
use crate::tools::{ReadError, ReadErrorKind, WriteError};

const MAX_ALIVE_BYTES: usize = 64;

/// How to read: in which format, and within which limits.
///
/// ```
/// use torula_io::{Format, Limit, ReadOptions};
///
/// let options = ReadOptions::new().format(Format::Pbm).max_board_bytes(1 << 20);
/// let error = options.read("P4 10000 10000\n".as_bytes()).unwrap_err();
/// assert_eq!(error.limit(), Some(Limit::BoardBytes));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    /// The text and its length. A `String` would keep the setters from being `const`.
    alive: ([u8; MAX_ALIVE_BYTES], usize),
    pub(crate) keeps_marks: bool,
    pub(crate) max_decompressed_bytes: u64,
    max_line_bytes: u64,
    max_board_bytes: u64,
    pub(crate) max_macrocell_level: u64,
    max_memory: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl ReadOptions {
    /// The format is told by content, and each [`Limit`] has its default.
    pub const fn new() -> Self {
        Self {
            format: None,
            alive: ([0; MAX_ALIVE_BYTES], 0),
            keeps_marks: false,
            max_decompressed_bytes: Limit::DecompressedBytes.default_value(),
            max_line_bytes: Limit::LineBytes.default_value(),
            max_board_bytes: Limit::BoardBytes.default_value(),
            max_macrocell_level: Limit::MacrocellLevel.default_value(),
            max_memory: usize::MAX,
        }
    }

    /// Reads the content as this format, whatever it looks like.
    pub const fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// In a board that is drawn as text, takes these characters as alive, and the one other as dead.
    ///
    /// ```
    /// let options = torula_io::ReadOptions::new().alive("*");
    /// let blinker = options.read("ooooo\no***o\nooooo".as_bytes())?;
    /// assert_eq!(blinker.world.pattern().population(), 3);
    /// # Ok::<(), torula_io::ReadError>(())
    /// ```
    ///
    /// With more than 64 bytes of them, reading a drawing fails.
    pub fn alive(self, characters: &str) -> Self {
        let bytes = array::from_fn(|at| characters.as_bytes().get(at).copied().unwrap_or(0));
        Self { alive: (bytes, characters.len()), ..self }
    }

    pub(crate) fn has_alive(&self) -> bool {
        self.alive.1 > 0
    }

    pub(crate) fn alive_characters(&self) -> Result<&str, ReadError> {
        let text = self.alive.0.get(..self.alive.1).and_then(|bytes| str::from_utf8(bytes).ok());
        let cause =
            || format!("the live characters take over {MAX_ALIVE_BYTES} bytes, which is the limit");
        text.ok_or_else(|| ReadError::new(cause()))
    }

    /// [With rules](Self::with_rules), keeps every state of a History or Super file. Otherwise it is
    /// read as two states, unless it has a cell in state 6.
    pub const fn all_states(self, keeps_them: bool) -> Self {
        Self { keeps_marks: keeps_them, ..self }
    }

    /// Sets how many bytes gzip data may inflate to.
    pub const fn max_decompressed_bytes(self, bytes: u64) -> Self {
        Self { max_decompressed_bytes: bytes, ..self }
    }

    /// Sets the longest line of text. Text is read a line at a time.
    pub const fn max_line_bytes(self, bytes: u64) -> Self {
        Self { max_line_bytes: bytes, ..self }
    }

    /// Sets the memory for the cells that are read.
    ///
    /// PBM and the labs' formats count a bit a cell, and so does RLE whose header gives the right
    /// box, if that is less. Otherwise each run, listed cell or node counts some 24 bytes.
    pub const fn max_board_bytes(self, bytes: u64) -> Self {
        Self { max_board_bytes: bytes, ..self }
    }

    /// Sets the highest level of a macrocell node. None can be above
    /// [`Quadtree::MAX_LEVEL`](torula_life::Quadtree::MAX_LEVEL).
    pub const fn max_macrocell_level(self, level: u32) -> Self {
        Self { max_macrocell_level: level as u64, ..self }
    }

    /// Caps all the memory that reading takes. Without it, the cap is what the process may use.
    ///
    /// The cells may take half as a bitmap, or a third as a list, and a line may take a quarter.
    pub const fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Refuses a bitmap that would take too much memory.
    pub(crate) fn check_board(&self, size: Size) -> Result<(), ReadErrorKind> {
        self.check(bitmap_bytes(size) as u64, Limit::BoardBytes, self.max_board_bytes, 2)
    }

    /// Refuses a list of `count` items that would take too much memory.
    #[inline]
    pub(crate) fn check_list<T>(&self, count: u64) -> Result<(), ReadErrorKind> {
        let bytes = count.saturating_mul(size_of::<T>() as u64);
        self.check(bytes, Limit::BoardBytes, self.max_board_bytes, 3)
    }

    #[inline]
    pub(crate) fn check_line(&self, bytes: usize) -> Result<(), ReadErrorKind> {
        self.check(bytes as u64, Limit::LineBytes, self.max_line_bytes, 4)
    }

    /// Refuses `bytes` above `max`, or above one of so many `parts` of the memory.
    #[inline]
    fn check(&self, bytes: u64, limit: Limit, max: u64, parts: usize) -> Result<(), ReadErrorKind> {
        let cap = self.max_memory.min(process_limit());
        if bytes > max {
            Err(limit.passed(max).into())
        } else if bytes > (cap / parts) as u64 {
            Err(PatternError::OutOfMemory { cap }.into())
        } else {
            Ok(())
        }
    }
}

/// The limits within which to write.
///
/// ```
/// use torula_io::{Format, Limit, WriteOptions};
///
/// let line = torula_io::read("1001o!".as_bytes())?;
/// let error = WriteOptions::new().max_cells(1000).write(Vec::new(), &line, Format::Life106);
/// assert_eq!(error.unwrap_err().limit(), Some(Limit::Cells));
/// # Ok::<(), torula_io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct WriteOptions {
    max_cells: u64,
    max_memory: usize,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl WriteOptions {
    /// Each [`Limit`] has its default.
    pub const fn new() -> Self {
        Self { max_cells: Limit::Cells.default_value(), max_memory: usize::MAX }
    }

    /// Sets how many cells may be spelled out.
    ///
    /// RLE, Life 1.05 and Life 1.06 count the live cells. Plaintext and the labs' formats count the
    /// dead too. PBM counts each eight as one, and macrocell expands nothing.
    pub const fn max_cells(self, cells: u64) -> Self {
        Self { max_cells: cells, ..self }
    }

    /// Caps the memory of the world's cells and the writer together. A board's cells count twice,
    /// for the second buffer of its engine. Without it, the cap is what the process may use.
    pub const fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// The memory that is left for a writer.
    pub(crate) fn working_bytes(&self, world: &World) -> usize {
        let copies = if world.topology().size().is_some() { 2 } else { 1 };
        let held = pattern_bytes(world.pattern()).saturating_mul(copies);
        spare_bytes(self.cap(), held)
    }

    pub(crate) fn cap(&self) -> usize {
        self.max_memory.min(process_limit())
    }

    /// Refuses to spell out `cells`, in a format that packs `packing` of them as one.
    pub(crate) fn check_cells(&self, cells: &Count, packing: u64) -> Result<(), WriteError> {
        if *cells > Count::from(self.max_cells) * packing {
            return Err(Limit::Cells.passed(self.max_cells).into());
        }
        Ok(())
    }

    /// Refuses to spell out the whole board or frame.
    pub(crate) fn check_area(&self, world: &World, packing: u64) -> Result<(), WriteError> {
        let area = world.framed_pattern().frame().clone();
        self.check_cells(&(&area.rows * &area.cols), packing)?;
        // A bitmap that the pattern is kept as is borrowed.
        let room = self.working_bytes(world).max(pattern_bytes(world.pattern()));
        if area.size().is_none_or(|size| bitmap_bytes(size) > room) {
            return Err(PatternError::OutOfMemory { cap: self.cap() }.into());
        }
        Ok(())
    }
}
