//! Cells given by signed coordinates of any size, in any order.

use torula_life::{Pattern, PatternBuilder, PatternError, Point, Run};

use crate::text::split_while;
use crate::tools::{Line, ReadError, ReadOptions, Result};

/// Reads `x y` or `x,y`: the column comes first.
pub(crate) fn read_point(line: Line<'_>, text: &str) -> Result<Point> {
    let is_gap = |symbol: char| matches!(symbol, ',' | ';') || symbol.is_whitespace();
    let next_word = |text| split_while(str::trim_start_matches(text, is_gap), |c| !is_gap(c));
    let (col, rest) = next_word(text);
    let (row, rest) = next_word(rest);
    let col = line.parse("a whole number for x", col)?;
    let row = line.parse("a whole number for y", row)?;
    match next_word(rest).0 {
        "" => Ok(Point { row, col }),
        extra => Err(line.expected("nothing after x and y", extra)),
    }
}

/// Collects cells. Nearly all have small coordinates, which are kept in an eighth of the memory.
pub(crate) struct Scatter<'a> {
    options: &'a ReadOptions,
    bytes: u64,
    near: Vec<(i32, i32)>,
    far: Vec<Point>,
}

impl<'a> Scatter<'a> {
    pub(crate) fn new(options: &'a ReadOptions) -> Self {
        Self { options, bytes: 0, near: Vec::new(), far: Vec::new() }
    }

    pub(crate) fn push(&mut self, point: Point) -> Result<()> {
        let pushed = match (i32::try_from(&point.row), i32::try_from(&point.col)) {
            (Ok(row), Ok(col)) => self.near.try_reserve(1).map(|()| self.near.push((row, col))),
            _ => {
                let bits = point.row.unsigned_abs().bits() + point.col.unsigned_abs().bits();
                self.bytes += size_of::<Point>() as u64 + bits / 8;
                self.far.try_reserve(1).map(|()| self.far.push(point))
            }
        };
        // Each cell may end as a run of its own.
        self.bytes += size_of::<Run>() as u64;
        self.options.check_list::<u8>(self.bytes).map_err(ReadError::new)?;
        pushed.map_err(ReadError::out_of_memory)
    }

    /// The pattern, with the file's (0, 0) at `origin`.
    pub(crate) fn finish(self, origin: &Point) -> Result<Pattern> {
        let pattern = self.into_pattern().map_err(ReadError::new)?;
        let top_left = origin + &pattern.frame().top_left;
        Ok(pattern.moved_to(top_left))
    }

    fn into_pattern(self) -> Result<Pattern, PatternError> {
        let Self { near, far, .. } = self;
        if near.is_empty() || !far.is_empty() {
            let near = near.into_iter().map(|(row, col)| Point::new(row, col));
            return Pattern::from_points(near.chain(far));
        }
        let span = |axis: fn(&(i32, i32)) -> i32| {
            let widen = |(least, most): (i32, i32), at| (least.min(at), most.max(at));
            let (least, most) = near.iter().map(axis).fold((i32::MAX, i32::MIN), widen);
            (least, u64::from(most.abs_diff(least)) + 1)
        };
        let ((top, rows), (left, cols)) = (span(|cell| cell.0), span(|cell| cell.1));
        let mut cells = PatternBuilder::new(rows, cols);
        for (row, col) in near {
            let (row, col) = (row.abs_diff(top).into(), col.abs_diff(left).into());
            cells.push(Run { row, col, len: 1 })?;
        }
        Ok(cells.finish().moved_to(Point::new(top, left)))
    }
}
