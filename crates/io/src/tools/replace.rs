//! Atomic replacement: a file is written as a hidden draft, which is then renamed over the old one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::mem;
use std::path::{Path, PathBuf, absolute, is_separator};
use std::sync::{Mutex, MutexGuard, PoisonError};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::{Builder, NamedTempFile};

use crate::format::is_gzip_path;

/// The buffer that every format writes to.
pub(crate) type Out<'a> = BufWriter<&'a mut dyn Write>;

const BUFFER_BYTES: usize = 1 << 20;

/// Runs `fill` on a buffer over `output`. If it fails, what is still in the buffer is dropped.
pub(crate) fn buffered<T, E: From<io::Error>>(
    output: &mut dyn Write,
    fill: impl FnOnce(&mut Out<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, output);
    let result = fill(&mut out).and_then(|value| Ok(out.flush().map(|()| value)?));
    drop(out.into_parts());
    result
}

/// Makes what `fill` writes the content of the file at `path`, all at once or not at all.
///
/// The bytes go to a hidden file beside the old one, which takes its place once it is safely on
/// disk. On Unix it keeps the old file's permissions, and its owner where that is allowed.
///
/// A symbolic link stays, and its target is replaced. A pipe or a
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
            return buffered(out, |out| fill(out));
        }
        let mut encoder = GzEncoder::new(out, Compression::default());
        let result = buffered(&mut encoder, |out| fill(out))?;
        encoder.try_finish()?;
        Ok(result)
    };
    let Some(target) = replaceable_target(path)? else {
        return fill(&mut File::options().append(true).open(path)?);
    };
    let draft = Draft::create(target)?;
    let result = fill(&mut draft.file.as_file())?;
    draft.commit()?;
    Ok(result)
}

/// Says whether [`replace_file`] could write to `path`, and leaves it as it is. Call it before a
/// long run, so that a mistyped path does not cost the result.
///
/// # Errors
///
/// If `path` is a folder, or the file or its folder cannot be written.
pub fn check_replaceable(path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder; name a file"));
    } else if let Some(folder) = path.parent().filter(|it| *it != Path::new("") && !it.is_dir()) {
        let cause = format!("there is no folder {}", folder.display());
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    }
    replaceable_target(path)?.map_or(Ok(()), |target| Draft::create(target).map(drop))
}

/// The paths of the drafts that exist.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft, for a process that is about to exit. From then on, saving blocks.
pub fn abandon_drafts() {
    let drafts = drafts();
    drafts.iter().for_each(|path| drop(fs::remove_file(path)));
    mem::forget(drafts);
}

/// A hidden file beside its target. It is removed if it is dropped.
#[derive(Debug)]
pub(crate) struct Draft {
    pub file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn create(target: PathBuf) -> io::Result<Self> {
        let mut drafts = drafts();
        let folder = target.parent().unwrap_or(&target);
        let prefix = format!(".{:.50}.", target.file_name().unwrap_or_default().to_string_lossy());
        let file = Builder::new().prefix(&prefix).make_in(folder, |it| File::create_new(it))?;
        drafts.retain(|path| path.exists());
        drafts.push(file.path().to_owned());
        #[cfg(unix)]
        if let Ok(old) = fs::metadata(&target) {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        // This makes the new name last through a power cut, on the systems that can sync a folder.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// Where the links from `path` end, or `None` if what is there must be written in place.
pub(crate) fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let names_a_folder = path.to_string_lossy().ends_with(is_separator);
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Ok(None),
        // A rename needs only the folder's permission, and would ignore the file's write protection.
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
