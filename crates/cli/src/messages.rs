//! All that is said on standard error: failures and their remedies, warnings and notes.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use torula::io::ReadError;

use crate::remedy::remedy;

/// Says what failed, shows the place if it is in a file, and names a flag that would help.
pub(crate) fn error(error: &anyhow::Error) {
    say("error", AnsiColor::Red, causes(error));
    if let Some(excerpt) = error.downcast_ref::<ReadError>().and_then(ReadError::excerpt) {
        excerpt.lines().for_each(|line| put(format_args!("    {}", printable(line))));
    }
    if let Some(remedy) = remedy(error) {
        say("help", AnsiColor::Cyan, remedy);
    }
}

/// Something may not be what the user expects.
pub(crate) fn warn(message: impl Display) {
    say("warning", AnsiColor::Yellow, message);
}

/// Something is worth knowing.
pub(crate) fn note(message: impl Display) {
    say("note", AnsiColor::Cyan, message);
}

/// The chain of causes on one line, without those that an error has already spelled out.
fn causes(error: &anyhow::Error) -> String {
    let texts = error.chain().skip(1).map(ToString::to_string);
    texts.fold(error.to_string(), |line, cause| {
        if line.ends_with(&cause) { line } else { format!("{line}: {cause}") }
    })
}

fn say(label: &str, color: AnsiColor, message: impl Display) {
    let colored =
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
    let style = if colored { color.on_default().bold() } else { Style::new() };
    put(format_args!("{style}{label}:{style:#} {}", printable(&message.to_string())));
}

fn put(line: impl Display) {
    // If standard error is closed, there is nowhere to say so.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Messages quote files and their names, which must not get to command the terminal or reorder a line.
fn printable(text: &str) -> String {
    let reorders = |symbol| matches!(symbol, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(|symbol: char| symbol.is_control() || reorders(symbol), "\u{FFFD}")
}
