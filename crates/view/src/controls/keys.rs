//! The commands and their keys. The window's menus and both screens' help are made from one table.

use torula::grid::Symmetry;

use super::{Question, Tool};
use crate::playback::{Action, Follow};

/// What a key or a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Act(Action),
    Ask(Question),
    /// Clears the selection, and without one does nothing.
    Delete,
    /// Asks the screen for the clipboard's text, to float it.
    Paste,
    /// The same, to open it in place of the world.
    OpenClipboard,
    NextEdges,
    /// Draws in a state so many further on.
    NextPen(isize),
    /// Takes up a tool, or if it is in hand, goes back to drawing.
    Tool(Tool),
    ZoomIn,
    ZoomOut,
    /// An arrow key: its way down and right, and whether Shift is held.
    Arrow([i64; 2], bool),
    /// Does at the cursor what the left button does.
    PressAtCursor,
    Graph,
    Numbers,
    Help,
    /// Closes what has popped up, or else drops the floating piece or the selection.
    Dismiss,
    /// Quits, though there is unsaved work.
    Quit,
}

/// A key, the name of what it does, and its command.
pub(crate) type Entry = (char, &'static str, Command);

pub(crate) const MENUS: [(&str, &[Entry]); 5] = [
    (
        "File",
        &[
            ('o', "Open…", Command::Ask(Question::Open)),
            ('O', "Open from the clipboard", Command::OpenClipboard),
            ('w', "Save…", Command::Ask(Question::Save)),
            ('q', "Quit", Command::Act(Action::Quit)),
        ],
    ),
    (
        "Edit",
        &[
            ('u', "Undo", Command::Act(Action::Undo)),
            ('U', "Redo", Command::Act(Action::Redo)),
            ('A', "Select all", Command::Act(Action::SelectAll)),
            ('X', "Cut", Command::Act(Action::Cut)),
            ('c', "Copy", Command::Act(Action::Copy)),
            ('y', "Paste", Command::Paste),
            ('x', "Clear", Command::Act(Action::Clear)),
            ('a', "Fill at random", Command::Act(Action::Fill)),
            ('m', "Move", Command::Act(Action::Lift)),
            ('>', "Turn right", Command::Act(Action::Turn(Symmetry::RotateRight))),
            ('<', "Turn left", Command::Act(Action::Turn(Symmetry::RotateLeft))),
            ('|', "Flip left to right", Command::Act(Action::Turn(Symmetry::FlipLeftRight))),
            ('_', "Flip top to bottom", Command::Act(Action::Turn(Symmetry::FlipTopBottom))),
        ],
    ),
    (
        "Pattern",
        &[
            ('p', "Starter", Command::Ask(Question::Starter)),
            ('l', "Rule…", Command::Ask(Question::Rule)),
            ('e', "Edges", Command::NextEdges),
            ('b', "Board size…", Command::Ask(Question::Size)),
            ('i', "Identify", Command::Act(Action::Identify)),
            ('C', "Comments", Command::Act(Action::Comments)),
        ],
    ),
    (
        "Time",
        &[
            (' ', "Run or pause", Command::Act(Action::RunOrPause)),
            ('s', "Step forward", Command::Act(Action::Step)),
            ('S', "Step backward", Command::Act(Action::StepBack)),
            ('n', "Run N at the set speed…", Command::Ask(Question::Play)),
            ('j', "Jump N at once…", Command::Ask(Question::Jump)),
            ('g', "Go to a generation…", Command::Ask(Question::GoTo)),
            ('r', "Back to the start", Command::Act(Action::Reset)),
            (']', "Speed up", Command::Act(Action::Faster)),
            ('[', "Slow down", Command::Act(Action::Slower)),
            ('k', "Generations a step…", Command::Ask(Question::Every)),
        ],
    ),
    (
        "View",
        &[
            ('+', "Zoom in", Command::ZoomIn),
            ('-', "Zoom out", Command::ZoomOut),
            ('f', "Fit everything", Command::Act(Action::Fit)),
            ('K', "Keep the pattern fitted", Command::Act(Action::Follow(Follow::AllCells))),
            ('F', "Follow a spaceship", Command::Act(Action::Follow(Follow::Ship))),
            ('G', "Population graph", Command::Graph),
            ('#', "Row and column numbers", Command::Numbers),
            ('T', "Light theme", Command::Act(Action::NextTheme)),
        ],
    ),
];

/// The keys that no menu has.
const TOOL_KEYS: &[Entry] = &[
    ('v', "Select, or draw again", Command::Tool(Tool::Select)),
    ('d', "Click at the cursor", Command::PressAtCursor),
    (',', "Previous state to draw", Command::NextPen(-1)),
    ('.', "Next state to draw", Command::NextPen(1)),
    ('t', "Type a state to draw…", Command::Ask(Question::Pen)),
    ('?', "This help", Command::Help),
];

const OTHER_INPUT: [(&str, &str); 7] = [
    ("arrows", "Pan, or move a piece"),
    ("shift+arrows", "Move the cursor"),
    ("enter", "Place a piece"),
    ("esc", "Drop it, or deselect"),
    ("left drag", "Draw, select or move"),
    ("right drag", "Pan"),
    ("wheel", "Zoom"),
];

pub(crate) fn key_name(key: char) -> String {
    if key == ' ' { "space".to_owned() } else { key.to_string() }
}

/// The sections of the help, each with its keys and what they do.
pub(crate) fn help() -> Vec<(&'static str, Vec<(String, &'static str)>)> {
    let lines = |entries: &[Entry]| {
        entries.iter().map(|&(key, name, _)| (key_name(key), name.trim_end_matches('…'))).collect()
    };
    let other = OTHER_INPUT.map(|(input, job)| (input.to_owned(), job)).to_vec();
    let menus = MENUS.into_iter().map(|(title, entries)| (title, lines(entries)));
    menus.chain([("Tools", [lines(TOOL_KEYS), other].concat())]).collect()
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.into_iter().flat_map(|(_, entries)| entries).chain(TOOL_KEYS)
}

impl Command {
    pub(crate) fn of_key(key: char) -> Option<Self> {
        let key = match key {
            '=' => '+',
            'h' => '?',
            key => key,
        };
        entries().find(|entry| entry.0 == key).map(|entry| entry.2.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_commands() {
        assert!(entries().all(|(key, _, command)| Command::of_key(*key).as_ref() == Some(command)));
    }
}
