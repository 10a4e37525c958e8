//! Listing the folder of a path that is being typed.

use std::env;
use std::path::{PathBuf, is_separator};

/// The most entries of a folder that are read.
const MAX_ENTRIES: usize = 20_000;

const PARENT: &str = "../";

/// The names for the last text that was asked about, so that a folder is not read in each frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Listing(Option<(String, Vec<String>)>);

impl Listing {
    /// The entries that start as the last part of `text` does, folders first.
    pub(super) fn of(&mut self, text: &str) -> &[String] {
        self.0.take_if(|(listed, _)| listed != text);
        &self.0.get_or_insert_with(|| (text.to_owned(), list(text))).1
    }
}

fn list(text: &str) -> Vec<String> {
    let (folder, start) = split(text);
    let entries = path(folder).join(".").read_dir().into_iter().flatten().flatten();
    let name = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    };
    let mut names: Vec<_> = entries.take(MAX_ENTRIES).filter_map(name).collect();
    names.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    start.is_empty().then(|| PARENT.to_owned()).into_iter().chain(names).collect()
}

/// The folder with its separator, and what follows.
fn split(text: &str) -> (&str, &str) {
    text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1))
}

/// The text with another last part.
pub(super) fn with_name(text: &str, name: &str) -> String {
    let folder = split(text).0;
    let (parent, last) = split(folder.trim_end_matches(is_separator));
    match last {
        "" | "." | ".." | "~" => format!("{folder}{name}"),
        _ if name == PARENT => parent.to_owned(),
        _ => format!("{folder}{name}"),
    }
}

pub(super) fn common_start(names: &[String]) -> Option<String> {
    let common = |a: String, b: String| {
        a.chars().zip(b.chars()).map_while(|(a, b)| (a == b).then_some(a)).collect()
    };
    names.iter().filter(|&name| name != PARENT).cloned().reduce(common)
}

/// Expands a leading `~`, since no shell has done so.
pub(super) fn path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
