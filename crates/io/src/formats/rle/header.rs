//! All that comes before the runs, and where it puts them.

use std::ops::Range;

use torula_life::{Point, Topology};

use super::body::Body;
use crate::text::{split_while, split_word};
use crate::tools::classify::split_field;
use crate::tools::{
    FileRule, Line, Lines, Metadata, ReadOptions, Result, Rules, States, TableText, golly,
    read_point,
};

#[derive(Default)]
pub(super) struct Header {
    is_present: bool,
    /// The box, which is only a hint: files give 0, too much and too little.
    rows: u64,
    cols: u64,
    /// A bad `#r` line is no fault if the header goes on to give a rule.
    rule: Option<Result<FileRule>>,
    has_rule_field: bool,
    /// A rule field that may name a table at the end of the file: its line's number and text, and
    /// where in that it lies.
    pending: Option<(usize, String, Range<usize>)>,
    /// From `#CXRLE`.
    position: Option<Point>,
    /// From `#P` or `#R`, which are older than bounded grids.
    plane_position: Option<Point>,
}

impl Header {
    pub(super) fn is_present(&self) -> bool {
        self.is_present
    }

    /// Reads a line of `key = value` fields, and returns any runs that share the line.
    pub(super) fn read_fields<'a>(
        &mut self,
        line: Line<'_>,
        text: &'a str,
        rules: &Rules,
    ) -> Result<&'a str> {
        self.is_present = true;
        let is_gap = |symbol: char| symbol == ',' || symbol.is_whitespace();
        let runs_start = text.find(['$', '!']).and_then(|at| text[..at].rfind([' ', '\t']));
        let (mut fields, runs) = text.split_at(runs_start.unwrap_or(text.len()));
        while !fields.is_empty() {
            let (key, rest) = split_field(fields).unwrap_or_default();
            let (value, after) = split_while(rest, |symbol| !is_gap(symbol));
            match key.to_ascii_lowercase().as_str() {
                "x" => self.cols = line.parse("the width", value)?,
                "y" => self.rows = line.parse("the height", value)?,
                // A rule may hold commas and blanks, so it takes the rest.
                "rule" => {
                    let rule = rest.trim_end_matches(is_gap);
                    self.has_rule_field |= !rule.is_empty();
                    if !rule.is_empty() && rules.may_name_table(rule) {
                        let start = line.offset_of(rule);
                        self.pending =
                            Some((line.number, line.text.to_owned(), start..start + rule.len()));
                    } else if !rule.is_empty() {
                        (self.rule, self.pending) = (Some(Ok(rules.parse(line, rule)?)), None);
                    }
                    break;
                }
                "z" => {
                    return Err(line.error(fields, "three-dimensional patterns are not supported"));
                }
                _ => return Err(line.expected("'x =', 'y =' or 'rule ='", fields)),
            }
            fields = after.trim_start_matches(is_gap);
        }
        Ok(runs)
    }

    /// Reads a line that starts with `#`.
    pub(super) fn read_tag(
        &mut self,
        line: Line<'_>,
        text: &str,
        metadata: &mut Metadata,
    ) -> Result<()> {
        let (tag, rest) = split_word(text);
        match tag {
            "#CXRLE" => self.read_extension(line, rest, metadata)?,
            "#P" | "#R" if let Ok(point) = read_point(line, rest) => {
                self.plane_position = Some(point);
            }
            "#r" | "#R" if !self.has_rule_field => match metadata.rules.parse(line, rest) {
                Err(_) if tag == "#R" && !rest.contains('/') => metadata.comment(rest),
                rule => self.rule = Some(rule),
            },
            _ => metadata.tagged_note(&text[1..]),
        }
        Ok(())
    }

    /// Reads `Pos=x,y Gen=n`. Other keys are for other programs.
    fn read_extension(
        &mut self,
        line: Line<'_>,
        mut fields: &str,
        metadata: &mut Metadata,
    ) -> Result<()> {
        while !fields.is_empty() {
            let (key, rest) =
                split_field(fields).ok_or_else(|| line.expected("'key=value'", fields))?;
            let (mut value, mut after) = split_word(rest);
            if key.eq_ignore_ascii_case("Pos") {
                (value, after) = split_while(rest, |symbol| !symbol.is_alphabetic());
                self.position = Some(read_point(line, value)?);
            } else if key.eq_ignore_ascii_case("Gen") {
                metadata.generation = line.parse("a generation", value)?;
            }
            fields = after;
        }
        Ok(())
    }

    /// Settles the rule, which decides what the runs may hold.
    pub(super) fn start_body<'a>(
        &mut self,
        metadata: &mut Metadata,
        options: &'a ReadOptions,
    ) -> Result<Body<'a>> {
        if self.pending.is_some() {
            return Ok(Body::new(self.rows, self.cols, States::ANY, options));
        }
        metadata.rule = self.rule.take().transpose()?.unwrap_or_default();
        Ok(Body::new(self.rows, self.cols, metadata.rule.states, options))
    }

    /// Settles a rule that was left pending, with any table of its name in the rest of the file.
    pub(super) fn settle_rule(
        &mut self,
        lines: &mut Lines<'_>,
        metadata: &mut Metadata,
    ) -> Result<()> {
        let Some((number, text, place)) = self.pending.take() else { return Ok(()) };
        let rule = &text[place];
        let name = rule.split(':').next().unwrap_or(rule).trim();
        let mut table = TableText::default();
        while let Some(line) = lines.next()? {
            if table.has_begun() || split_word(line.text) == ("@RULE", name) {
                table.push(line, line.text)?;
            }
        }
        table.add_to(&mut metadata.rules)?;
        metadata.rule = metadata.rules.parse(Line { number, text: &text }, rule)?;
        Ok(())
    }

    /// Where the first run starts. On a board, Golly centers the header's box if that fits.
    pub(super) fn top_left(self, topology: Topology) -> Point {
        let origin = golly::origin(topology);
        let [rows, cols] = topology.sides();
        let fits = |length: u64, room: Option<usize>| {
            (1..=room.map_or(u64::MAX, |it| it as u64)).contains(&length)
        };
        match self.position {
            Some(position) => &origin + &position,
            None if topology == Topology::PLANE => self.plane_position.unwrap_or_default(),
            None if fits(self.rows, rows) && fits(self.cols, cols) => {
                &origin - &Point::new(self.rows / 2, self.cols / 2)
            }
            None => Point::ORIGIN,
        }
    }
}
