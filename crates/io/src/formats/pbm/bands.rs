//! `P4` a band at a time. Every row has the same length, so each has a known place in the file.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use torula_grid::{BitGrid, Size};
use torula_life::Pattern;

use super::{check_end, cut_short, header, read_raw_header, read_rows, write_rows};
use crate::document::Document;
use crate::format::{Format, is_gzip_path};
use crate::tools::classify::starts_with_magic;
use crate::tools::{
    Draft, Metadata, ReadError, ReadOptions, Result, WriteError, buffered, replaceable_target,
};

const BUFFER_BYTES: usize = 1 << 16;

/// A PBM file of which any rows can be read alone, for a board that is too large to hold.
///
/// See [`PbmWriter`] for an example.
#[derive(Debug)]
pub struct PbmReader {
    path: PathBuf,
    input: BufReader<File>,
    options: ReadOptions,
    blank: Document,
    size: Size,
    header_bytes: u64,
}

impl PbmReader {
    /// Reads the header, or gives `None` for anything but a regular file of uncompressed `P4`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, its header is wrong, or its length is not what that promises.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Option<Self>> {
        Self::check(path.as_ref(), options).map_err(|error| error.in_file(path.as_ref()))
    }

    fn check(path: &Path, options: &ReadOptions) -> Result<Option<Self>> {
        // A look into a pipe would take its first bytes from the next reader.
        if !fs::metadata(path)?.is_file() {
            return Ok(None);
        }
        let mut input = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
        let mut head = Vec::new();
        input.by_ref().take(256).read_to_end(&mut head)?;
        if !starts_with_magic(&head, b"P4") {
            return Ok(None);
        }
        input.rewind()?;
        let mut metadata = Metadata::default();
        let (header, text) = read_raw_header(&mut input, &mut metadata, options)?;
        let (size, header_bytes) = (header.promised_size()?, text.len() as u64);

        let length = input.get_ref().metadata()?.len();
        let whole_rows = length.saturating_sub(header_bytes) / bytes_of(1, size);
        if whole_rows < size.rows as u64 {
            return Err(cut_short(size.rows, whole_rows as usize));
        }
        input.seek(SeekFrom::Start(header_bytes + bytes_of(size.rows, size)))?;
        check_end(&mut input, &text, &mut metadata)?;

        let frame = Pattern::default().with_frame(size.into()).expect("no cell is left out");
        let frame = header.place(frame, &mut metadata)?;
        let (blank, options) = (metadata.finish(Format::Pbm, frame)?, options.clone());
        Ok(Some(Self { path: path.into(), input, options, blank, size, header_bytes }))
    }

    /// All that the file holds but its live cells. The pattern's frame is the whole picture.
    pub fn blank(&self) -> &Document {
        &self.blank
    }

    /// The size of the whole picture.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Reads those of `rows` that the picture has.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the band passes [`Limit::BoardBytes`](crate::Limit).
    pub fn read_band(&mut self, rows: Range<usize>) -> Result<BitGrid> {
        let rows = rows.start.min(self.size.rows)..rows.end.min(self.size.rows);
        let band = Size::new(rows.len(), self.size.cols);
        let mut read = || {
            self.options.check_board(band).map_err(ReadError::new)?;
            self.input.seek(SeekFrom::Start(self.header_bytes + bytes_of(rows.start, band)))?;
            read_rows(&mut self.input, band)
        };
        read().map_err(|error| error.in_file(&self.path))
    }
}

/// A PBM file that is written a band at a time, perhaps by many processes.
///
/// The bands go to a hidden draft. Only [`commit`](Self::commit) puts that in the place of the old
/// file, as [`replace_file`](crate::replace_file) would; dropping the writer removes it.
///
/// ```
/// use torula_grid::Size;
/// use torula_io::{PbmReader, PbmWriter, ReadOptions};
/// use torula_life::{Pattern, Soup, World};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("soup.pbm");
/// let (soup, size) = (Soup::new(7), Size::new(30, 100));
/// let blank = World::builder(Pattern::default()).width(100).height(30).build()?;
/// let writer = PbmWriter::create(&path, &blank.into())?.expect("it is a plain file");
/// PbmWriter::write_band(writer.draft(), size, 12, &soup.band(12..30, 100)?)?;
/// PbmWriter::write_band(writer.draft(), size, 0, &soup.band(0..12, 100)?)?;
/// writer.commit()?;
///
/// let mut reader = PbmReader::open(&path, &ReadOptions::new())?.expect("it is P4");
/// assert_eq!(reader.read_band(10..20)?, soup.band(10..20, 100)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PbmWriter {
    path: PathBuf,
    draft: Draft,
}

impl PbmWriter {
    /// Starts a draft with the header of `document`, and no cell alive.
    ///
    /// Gives `None` if the world has no board, or `path` names a pipe, a device or a `.gz` file.
    ///
    /// # Errors
    ///
    /// If the file or its folder cannot be written.
    pub fn create(path: impl AsRef<Path>, document: &Document) -> Result<Option<Self>, WriteError> {
        let path = path.as_ref();
        Self::start(path, document).map_err(|error| WriteError::from(error).in_file(path))
    }

    fn start(path: &Path, document: &Document) -> io::Result<Option<Self>> {
        let size = document.world.topology().size().filter(|_| !is_gzip_path(path));
        let (Some(size), Some(target)) = (size, replaceable_target(path)?) else { return Ok(None) };
        let draft = Draft::create(target)?;
        let mut file = draft.file.as_file();
        buffered(&mut file, |out| header::write(out, document, size))?;
        let length = file.stream_position()?.saturating_add(bytes_of(size.rows, size));
        file.set_len(length)?;
        file.sync_all()?;
        Ok(Some(Self { path: path.into(), draft }))
    }

    /// Where the draft is, for those who write its bands.
    pub fn draft(&self) -> &Path {
        self.draft.file.path()
    }

    /// Writes `band` from row `top` on, in the draft of a board of `size`, and waits for the disk.
    ///
    /// # Errors
    ///
    /// If the draft cannot be written, or has no such band.
    pub fn write_band(
        draft: impl AsRef<Path>,
        size: Size,
        top: usize,
        band: &BitGrid,
    ) -> Result<(), WriteError> {
        let write = || {
            let fits = |&rows: &usize| band.size().rows <= rows && band.size().cols == size.cols;
            let outside = io::Error::new(ErrorKind::InvalidInput, "the band is not on the board");
            let rows_to_end = size.rows.checked_sub(top).filter(fits).ok_or(outside)?;
            let back = i64::try_from(bytes_of(rows_to_end, size)).map_err(io::Error::other)?;
            let mut file = File::options().write(true).open(&draft)?;
            file.seek(SeekFrom::End(-back))?;
            buffered(&mut file, |out| write_rows(out, band))?;
            file.sync_all()
        };
        write().map_err(|error| WriteError::from(error).in_file(draft.as_ref()))
    }

    /// Puts the draft in the place of the file.
    ///
    /// # Errors
    ///
    /// If the draft cannot be renamed. The old file is then as it was.
    pub fn commit(self) -> Result<(), WriteError> {
        self.draft.commit().map_err(|e| WriteError::from(e).in_file(&self.path))
    }
}

/// The bytes that so many rows of a picture take.
fn bytes_of(rows: usize, picture: Size) -> u64 {
    (rows as u64).saturating_mul(picture.cols.div_ceil(8) as u64)
}
