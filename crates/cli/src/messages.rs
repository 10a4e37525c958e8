//! All that is said on standard error: failures and their remedies, warnings and notes.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use torula::io::internal::printable;

/// Says what failed, with any excerpt of a file, and any remedy.
pub(crate) fn error(cause: &str, excerpt: Option<&str>, remedy: Option<String>) {
    say("error", AnsiColor::Red, cause);
    excerpt.iter().flat_map(|it| it.lines()).for_each(|line| put(format_args!("    {line}")));
    remedy.into_iter().for_each(|remedy| say("help", AnsiColor::Cyan, remedy));
}

/// Something may not be what the user expects.
pub(crate) fn warn(message: impl Display) {
    say("warning", AnsiColor::Yellow, message);
}

/// Something is worth knowing.
pub(crate) fn note(message: impl Display) {
    say("note", AnsiColor::Cyan, message);
}

/// Says where the work of a run that did not end as planned is.
pub(crate) fn saved(generation: impl Display, path: &Path) {
    note(format!("generation {generation} is saved in {}", path.display()));
}

pub(crate) fn has_color(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn say(label: &str, color: AnsiColor, message: impl Display) {
    let style = if has_color(io::stderr()) { color.on_default().bold() } else { Style::new() };
    put(format_args!("{style}{label}:{style:#} {}", printable(&message.to_string())));
}

fn put(line: impl Display) {
    // If standard error is closed, there is nowhere to say so.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
