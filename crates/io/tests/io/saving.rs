use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::tempdir;
use torula_io::{Format, load, replace_file, save};

use crate::support::*;

fn put(path: &Path, text: &str) -> io::Result<()> {
    replace_file(path, |out| out.write_all(text.as_bytes()))
}

#[test]
fn a_file_may_be_saved_over_itself_and_compressed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("sample.rle.GZ");
    fs::write(&path, "ob2o$3o$bo!").unwrap();
    save(&path, &load(&path).unwrap(), Format::Macrocell).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(&[0x1F, 0x8B]));
    assert_eq!(picture(&load(&path).unwrap()), SAMPLE);
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("keep.rle");
    put(&path, "old").unwrap();
    let failed = replace_file(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        assert_eq!(fs::read(&path)?, b"old");
        Err::<(), _>(io::Error::other("the disk is full"))
    });
    assert!(failed.is_err());
    let refused = save(&path, &read(full_square(40)), Format::Rle).unwrap_err();
    assert_eq!(refused.path(), Some(&*path));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_folder_is_neither_replaced_nor_made() {
    let folder = tempdir().unwrap();
    for path in ["", "absent/file", "absent/"] {
        assert!(put(&folder.path().join(path), "text").is_err(), "{path:?}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;
    use std::thread;

    use super::*;

    #[test]
    fn links_stay_and_their_target_keeps_its_permissions() {
        let folder = tempdir().unwrap();
        let [first, second, target] = ["first", "second", "target"].map(|n| folder.path().join(n));
        symlink("second", &first).unwrap();
        symlink("target", &second).unwrap();
        put(&first, "made").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        put(&first, "replaced").unwrap();
        assert!(first.is_symlink() && second.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"replaced");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_loop_of_links_is_an_error() {
        let folder = tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        assert!(put(&folder.path().join("loop"), "text").is_err());
    }

    #[test]
    fn a_named_pipe_is_written_to_and_stays() {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        thread::scope(|scope| {
            scope.spawn(|| put(&pipe, "through").unwrap());
            assert_eq!(fs::read(&pipe).unwrap(), b"through");
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_file_named_by_its_descriptor_is_added_to() {
        use std::os::fd::AsRawFd;

        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"earlier ").unwrap();
        put(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), "later").unwrap();
        assert_eq!(fs::read(&log).unwrap(), b"earlier later");
    }
}
