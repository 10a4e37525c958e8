use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::tempdir;
use torula_io::{Format, Warning, WriteOptions, check_replaceable, load, replace_file, save};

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

#[test]
fn a_path_is_checked_without_a_change_to_it() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    put(&path("old.rle"), "old").unwrap();
    check_replaceable(path("old.rle")).and(check_replaceable(path("new.rle"))).unwrap();
    assert_eq!(check_replaceable(path("")).unwrap_err().kind(), io::ErrorKind::IsADirectory);
    assert_eq!(check_replaceable(path("no/new.rle")).unwrap_err().kind(), io::ErrorKind::NotFound);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read(path("old.rle")).unwrap(), b"old");
}

#[test]
fn a_rescue_takes_the_first_free_name() {
    let (folder, vast) = (tempdir().unwrap(), read(full_square(40)));
    for name in ["a.b.rescued.mc", "a.b.rescued-2.mc"] {
        let path = WriteOptions::new().rescue(folder.path().join("a.b.rle.gz"), &vast).unwrap();
        assert_eq!(path, folder.path().join(name));
        assert_eq!(load(path).unwrap().world, vast.world);
    }
}

#[test]
fn what_golly_would_misread_is_written_with_a_warning() {
    let warnings = |text: &str, format| torula_io::write(io::sink(), &read(text), format).unwrap();
    let under = |rule: &str| warnings(&format!("x = 1, y = 1, rule = {rule}\no!"), Format::Rle);
    assert!(matches!(under("B3/S23:F5,5")[..], [Warning::GollyTopology(_)]));
    assert_eq!(under("B03/S23:P5,5"), [Warning::GollyDeadEdges]);
    assert_eq!(under("B3/S23:P5,5"), []);
    for far in ["#Life 1.06\n0 2147483648", "#Life 1.06\n-2000000000 0\n2000000000 0"] {
        assert_eq!(warnings(far, Format::Rle), [Warning::GollyRange]);
        assert_eq!(warnings(far, Format::Macrocell), []);
    }
}
