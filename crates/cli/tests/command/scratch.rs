//! A folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const GLIDER_RLE: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
pub(crate) const BLINKER_NUMERIC: &str = "3 5\n0 0 0 0 0\n0 1 1 1 0\n0 0 0 0 0\n";

pub(crate) struct Scratch(TempDir);

/// What a finished command left behind.
#[derive(Debug)]
pub(crate) struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of all files, hidden ones too, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }

    /// Starts `torula` with the words of `line` as its arguments.
    pub(crate) fn spawn(&self, line: &str) -> Child {
        self.start(Command::new(env!("CARGO_BIN_EXE_torula")), line)
    }

    /// Like [`spawn`](Self::spawn), after a line of shell such as `ulimit -v 1000`.
    #[cfg(unix)]
    pub(crate) fn spawn_after(&self, setup: &str, line: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_torula")]);
        self.start(shell, line)
    }

    fn start(&self, mut command: Command, line: &str) -> Child {
        command.args(line.split_whitespace()).current_dir(&self.0);
        // No test is to open a window.
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub(crate) fn run(&self, line: &str) -> Ended {
        self.feed(line, "")
    }

    pub(crate) fn feed(&self, line: &str, input: &str) -> Ended {
        let mut child = self.spawn(line);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Ended::wait_for(child)
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn text(&self, line: &str) -> String {
        let ended = self.run(line);
        assert_eq!(ended.code, Some(0), "{line}: {}", ended.stderr);
        ended.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// The board that a command writes, with `/` between its rows.
    #[track_caller]
    pub(crate) fn board(&self, line: &str) -> String {
        self.text(&format!("{line} --to printed")).trim_end().replace('\n', "/")
    }

    /// Checks that a command fails, with a message that mentions each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &[&str]) {
        let Ended { code, stdout, stderr } = self.run(line);
        assert_eq!((code, &*stdout), (Some(2), ""), "{line}: {stderr}");
        for word in words {
            assert!(stderr.contains(word), "{line}: no {word:?} in: {stderr}");
        }
    }
}

impl Ended {
    pub(crate) fn wait_for(child: Child) -> Self {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}
