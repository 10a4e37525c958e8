//! Replacing a file so that a failure leaves the old one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf, absolute, is_separator};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::format::is_gzip_path;

/// Makes what `fill` writes the content of the file at `path`, all at once or not at all.
///
/// The bytes go to a hidden file beside the old one, which takes its place and its permissions
/// once it is safely on disk. A symbolic link stays, and its target is replaced. A pipe or a
/// device cannot be replaced, so it is written to directly. The writer is buffered, and compresses
/// if the name ends in `.gz`.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// use std::io;
///
/// torula_io::replace_file(&path, |out| out.write_all(b"old"))?;
/// let failed = torula_io::replace_file(&path, |out| {
///     out.write_all(b"half of the n")?;
///     Err::<(), _>(io::Error::other("out of ideas"))
/// });
/// assert!(failed.is_err());
/// assert_eq!(std::fs::read(&path)?, b"old");
/// # Ok::<(), io::Error>(())
/// ```
///
/// # Errors
///
/// If `fill` fails, or the file or its folder cannot be written.
pub fn replace_file<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let path = path.as_ref();
    let fill = |out: &mut dyn Write| -> Result<T, E> {
        if !is_gzip_path(path) {
            return buffered(out, fill);
        }
        let mut encoder = GzEncoder::new(out, Compression::default());
        let result = buffered(&mut encoder, fill)?;
        encoder.try_finish()?;
        Ok(result)
    };
    let Some(target) = replaceable_target(path)? else {
        return fill(&mut File::options().append(true).open(path)?);
    };
    let mut file = AtomicWriteFile::open(target)?;
    let result = fill(&mut file)?;
    file.commit()?;
    Ok(result)
}

fn buffered<T, E: From<io::Error>>(
    file: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::new(file);
    let result = fill(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Where the links from `path` end, or `None` if what is there must be written in place.
pub(crate) fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let names_a_folder = path.to_string_lossy().ends_with(is_separator);
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Ok(None),
        // Renaming asks only the folder, and would get around a file's write protection.
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder => {}
        Err(error) => return Err(error),
    }
    // Links are followed by hand because the last may lead to a file that is yet to be made. A loop
    // of links has already failed above.
    let mut target = absolute(path)?;
    while let Some(folder) = target.parent() {
        let folder = folder.canonicalize()?;
        // `/dev/stdout` leads to a file that the shell holds open, and expects to stay.
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        let Ok(link) = fs::read_link(&target) else { break };
        target = folder.join(link);
    }
    Ok(Some(target))
}
