//! The header: a magic word, the width and the height, with comments anywhere among them.
//!
//! One comment holds what a picture cannot: `# torula rule=B3/S23:T30,30 generation=12`. For a
//! pattern on the plane it ends with `position=x,y`.

use std::io::{self, BufRead, Read, Write};

use torula_grid::Size;
use torula_life::{Pattern, Point, Topology, WorldError};

use crate::document::Document;
use crate::text::split_word;
use crate::tools::{
    Line, Metadata, Out, ReadError, ReadOptions, Result, after_blank, notes, read_point,
};

/// The magic word, the width and the height.
const WORDS: usize = 3;

/// Takes the bytes of a `P4` header, which ends with the first blank after its last word.
pub(super) fn take_bytes(input: &mut dyn BufRead, options: &ReadOptions) -> Result<Vec<u8>> {
    let mut header = Vec::new();
    let (mut words, mut in_word, mut in_comment) = (0, false, false);
    for byte in input.bytes() {
        let byte = byte?;
        header.push(byte);
        options.check_line(header.len()).map_err(ReadError::new)?;
        in_comment = (in_comment || byte == b'#') && !b"\r\n".contains(&byte);
        let is_word = !in_comment && !byte.is_ascii_whitespace();
        words += usize::from(is_word && !in_word);
        in_word = is_word;
        if words == WORDS && !in_word && !in_comment {
            break;
        }
    }
    Ok(header)
}

pub(super) struct Header {
    magic: &'static str,
    words_read: usize,
    size: Size,
    has_settings: bool,
    position: Option<Point>,
}

impl Header {
    pub(super) fn new(magic: &'static str) -> Self {
        Self { magic, words_read: 0, size: Size::new(0, 0), has_settings: false, position: None }
    }

    /// Reads a line's comment, and its words as far as the header goes. Returns the rest.
    pub(super) fn read<'a>(&mut self, line: Line<'a>, metadata: &mut Metadata) -> Result<&'a str> {
        let mut text = line.text;
        if let Some((before, comment)) = text.split_once('#') {
            text = before;
            match split_word(comment) {
                ("torula", settings) if !self.has_settings && settings.contains('=') => {
                    self.read_settings(line, settings, metadata)?;
                }
                _ => metadata.comment_or_name(after_blank(comment)),
            }
        }
        while self.words_read < WORDS && !text.trim().is_empty() {
            let word;
            (word, text) = split_word(text);
            match self.words_read {
                0 if word == self.magic => {}
                0 => return Err(line.error(word, "a PBM file starts with P1 or P4")),
                1 => self.size.cols = line.parse("the width", word)?,
                _ => self.size.rows = line.parse("the height", word)?,
            }
            self.words_read += 1;
        }
        Ok(text.trim())
    }

    fn read_settings(&mut self, line: Line<'_>, text: &str, metadata: &mut Metadata) -> Result<()> {
        self.has_settings = true;
        for setting in text.split_whitespace() {
            match setting.split_once('=') {
                Some(("rule", rule)) => metadata.rule = metadata.rules.parse(line, rule)?,
                Some(("generation", count)) => {
                    metadata.generation = line.parse("a generation", count)?;
                }
                Some(("position", point)) => self.position = Some(read_point(line, point)?),
                _ => return Err(line.error(setting, "expected rule=, generation= or position=")),
            }
        }
        Ok(())
    }

    /// The size that is promised, if a board of that size is allowed.
    pub(super) fn size(&self, options: &ReadOptions) -> Result<Size> {
        options.check_board(self.promised_size()?).map_err(ReadError::new)?;
        Ok(self.size)
    }

    pub(super) fn promised_size(&self) -> Result<Size> {
        if self.words_read < WORDS {
            Err(ReadError::new("the header ends before its width and height"))
        } else if self.size.rows == 0 || self.size.cols == 0 {
            Err(ReadError::new(WorldError::NoCells))
        } else {
            Ok(self.size)
        }
    }

    /// Makes the picture a torus, unless the settings say otherwise.
    pub(super) fn place(self, picture: Pattern, metadata: &mut Metadata) -> Result<Pattern> {
        let implied =
            if self.position.is_some() { Topology::PLANE } else { Topology::torus(self.size) };
        let topology = *metadata.rule.spec.topology.get_or_insert(implied);
        if topology.size().is_some_and(|size| size != self.size) {
            let Size { rows, cols } = self.size;
            let cause = format!(
                "the picture is {cols} wide and {rows} high, but its rule says :{topology}"
            );
            return Err(ReadError::new(cause));
        }
        Ok(picture.moved_to(self.position.unwrap_or_default()))
    }
}

pub(super) fn write(out: &mut Out<'_>, document: &Document, size: Size) -> io::Result<()> {
    let world = &document.world;
    write!(out, "P4\n# torula rule={} generation={}", world.rule_spec(), world.generation())?;
    if world.topology().size().is_none() {
        let Point { row, col } = &world.pattern().frame().top_left;
        write!(out, " position={col},{row}")?;
    }
    writeln!(out)?;
    notes::write_labeled(out, document, "# ", false)?;
    writeln!(out, "{} {}", size.cols, size.rows)
}
