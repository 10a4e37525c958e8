//! The keys, which the window and the terminal share, and the help that lists them.

use super::Question;
use crate::playback::Action;

/// What a key or a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Act(Action),
    Ask(Question),
    Faster,
    Slower,
    NextEdges,
    /// Draws in a state so many further on.
    NextPen(isize),
    ZoomIn,
    ZoomOut,
    /// Moves the view down and right, in units of an eighth of the screen.
    Pan([i64; 2]),
    /// Moves the pen by so many cells down and right.
    MovePen([i64; 2]),
    FlipAtPen,
    Help,
    /// Closes the dialog, the help and the notice, and hides the pen.
    Dismiss,
    Quit,
}

/// Each line of the help: the keys, and what they do.
pub(crate) const HELP: [(&str, &str); 26] = [
    ("space", "run or pause"),
    ("s", "step"),
    ("n", "step N, at the set speed"),
    ("j", "jump N, at once"),
    ("r", "reset"),
    ("] [", "faster, slower"),
    ("k", "generations a step"),
    ("arrows", "pan (or right drag)"),
    ("+ -", "zoom (or the wheel)"),
    ("f", "fit"),
    (", .", "previous, next state"),
    ("?", "this help"),
    ("q", "quit"),
    ("d", "flip a cell (or left drag)"),
    ("shift+arrows", "move the pen for d"),
    ("t", "type the state to draw in"),
    ("u U", "undo, redo"),
    ("x", "clear"),
    ("a", "a random soup"),
    ("p", "pick a starter"),
    ("l", "rule"),
    ("e", "next kind of edges"),
    ("b", "board size"),
    ("o w", "open, save"),
    ("c", "copy as RLE"),
    ("paste", "load the pasted pattern"),
];

impl Command {
    pub(crate) fn of_key(key: char) -> Option<Self> {
        Some(match key {
            ' ' => Self::Act(Action::RunOrPause),
            's' => Self::Act(Action::Step),
            'n' => Self::Ask(Question::Play),
            'j' => Self::Ask(Question::Jump),
            'r' => Self::Act(Action::Reset),
            ']' => Self::Faster,
            '[' => Self::Slower,
            'k' => Self::Ask(Question::Every),
            '+' | '=' => Self::ZoomIn,
            '-' => Self::ZoomOut,
            'f' => Self::Act(Action::Fit),
            '?' | 'h' => Self::Help,
            'q' => Self::Quit,
            'd' => Self::FlipAtPen,
            ',' => Self::NextPen(-1),
            '.' => Self::NextPen(1),
            't' => Self::Ask(Question::Pen),
            'u' => Self::Act(Action::Undo),
            'U' => Self::Act(Action::Redo),
            'x' => Self::Act(Action::Clear),
            'a' => Self::Act(Action::Random),
            'p' => Self::Ask(Question::Starter),
            'l' => Self::Ask(Question::Rule),
            'e' => Self::NextEdges,
            'b' => Self::Ask(Question::Size),
            'o' => Self::Ask(Question::Open),
            'w' => Self::Ask(Question::Save),
            'c' => Self::Act(Action::Copy),
            _ => return None,
        })
    }

    pub(crate) fn of_arrow(direction: [i64; 2], shift: bool) -> Self {
        if shift { Self::MovePen(direction) } else { Self::Pan(direction) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_key_but_two_aliases() {
        let words = HELP.iter().flat_map(|(keys, _)| keys.split(' '));
        let mut listed: Vec<char> = words.filter_map(|word| word.parse().ok()).collect();
        listed.extend([' ', '=', 'h']);
        listed.sort_unstable();
        assert_eq!(
            listed,
            Vec::from_iter((' '..='~').filter(|&key| Command::of_key(key).is_some()))
        );
    }
}
