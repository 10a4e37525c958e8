//! MCell: a `#KEY value` on each line, with runs after `#L`.

use torula_grid::Size;
use torula_life::{Coord, Count, Pattern, Point, Topology};

use super::rle::Body;
use crate::text::{split_word, tagged_value};
use crate::tools::{FileRule, Line, Lines, Metadata, ReadError, Result, after_blank};

/// The games whose rules are, or may be, ones that we can run or refuse by name.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut settings = Settings::default();
    let mut body: Option<Body<'_>> = None;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if let Some(data) = tagged_value(text, "#L") {
            let body = match &mut body {
                Some(body) => body,
                None => body.insert(Body::for_mcell(settings.take_rule(metadata)?.states, options)),
            };
            if !body.has_ended() {
                body.feed(line, data)?;
            }
        } else if !text.is_empty() {
            settings.read(line, text, metadata)?;
        }
    }
    settings.take_rule(metadata)?;
    if let Some(size) = settings.board {
        let board = if settings.wraps { Topology::torus(size) } else { Topology::dead(size) };
        metadata.rule.spec.topology.get_or_insert(board);
    }
    let pattern = body.map(|body| body.finish(&mut metadata.rule)).transpose()?.unwrap_or_default();
    Ok(match metadata.rule.topology().size() {
        Some(board) => centered(pattern.trimmed(), board),
        None => pattern,
    })
}

/// MCell rounds the margin before a pattern up.
fn centered(pattern: Pattern, board: Size) -> Pattern {
    let margin = |room: usize, length: &Count| {
        ((Coord::from(room) + 1 - length.clone()) >> 1).max(Coord::ZERO)
    };
    let frame = pattern.frame();
    let top_left = Point::new(margin(board.rows, &frame.rows), margin(board.cols, &frame.cols));
    pattern.moved_to(top_left)
}

/// Faults in `#GAME` and `#RULE` are held back, because a `#GOLLY` line overrides both.
#[derive(Default)]
struct Settings {
    foreign_game: Option<ReadError>,
    rule: Option<Result<FileRule>>,
    has_golly_rule: bool,
    board: Option<Size>,
    wraps: bool,
}

impl Settings {
    fn read(&mut self, line: Line<'_>, text: &str, metadata: &mut Metadata) -> Result<()> {
        let (key, value) = split_word(text);
        match key {
            "#GOLLY" => {
                metadata.rule = metadata.rules.parse(line, value)?;
                self.has_golly_rule = true;
            }
            "#GAME" if !GAMES.iter().any(|game| game.eq_ignore_ascii_case(value)) => {
                let cause = format!("MCell's game {value:?} is not supported");
                self.foreign_game = Some(line.error(value, cause));
            }
            "#RULE" => self.rule = Some(metadata.rules.parse(line, value)),
            "#BOARD" => {
                let (cols, rows) = value
                    .split_once(['x', 'X'])
                    .ok_or_else(|| line.error(value, "expected the size as WIDTHxHEIGHT"))?;
                let cols = line.parse("the width", cols.trim())?;
                self.board = Some(Size::new(line.parse("the height", rows.trim())?, cols));
            }
            "#WRAP" if matches!(value, "0" | "1") => self.wraps = value == "1",
            "#WRAP" => return Err(line.expected("0 or 1", value)),
            "#N" => metadata.name(value),
            "#D" | "#d" => metadata.comment_or_name(after_blank(&text[key.len()..])),
            _ if key.starts_with('#') => {}
            _ => return Err(line.expected("a line that starts with '#'", text)),
        }
        Ok(())
    }

    /// Moves the rule that was given so far into the metadata.
    fn take_rule<'a>(&mut self, metadata: &'a mut Metadata) -> Result<&'a FileRule> {
        if !self.has_golly_rule {
            if let Some(error) = self.foreign_game.take() {
                return Err(error);
            }
            if let Some(rule) = self.rule.take() {
                metadata.rule = rule?;
            }
        }
        Ok(&metadata.rule)
    }
}
