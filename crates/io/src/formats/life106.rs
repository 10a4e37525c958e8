//! Life 1.06: a live cell on each line, as `x y`.

use std::io::{self, Write};

use torula_life::Pattern;

use super::life105::read_tag;
use crate::document::Document;
use crate::text::tagged_value;
use crate::tools::{Lines, Metadata, Out, Result, Scatter, golly, notes, read_point};

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let mut cells = Scatter::new(lines.options);
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if tagged_value(text, "#P").is_some() {
            return Err(line.error(text, "Life 1.06 has no #P blocks; they belong to Life 1.05"));
        } else if text.starts_with('#') {
            read_tag(line, text, metadata)?;
        } else if !text.is_empty() {
            cells.push(read_point(line, text)?)?;
        }
    }
    cells.finish(&golly::origin(metadata.rule.topology()))
}

pub(crate) fn write(out: &mut Out<'_>, document: &Document) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    notes::write_labeled(out, document, "#D ", false)?;

    let pattern = document.world.pattern();
    let corner = &pattern.frame().top_left;
    // Where machine integers will do, the cells come faster, and in reading order.
    let (Ok(top), Ok(left), Ok(runs)) =
        (i64::try_from(&corner.row), i64::try_from(&corner.col), pattern.runs())
    else {
        return pattern.points().try_for_each(|point| writeln!(out, "{} {}", point.col, point.row));
    };
    for run in runs {
        let row = i128::from(top) + i128::from(run.row);
        for col in run.col..run.col + run.len {
            writeln!(out, "{} {row}", i128::from(left) + i128::from(col))?;
        }
    }
    Ok(())
}
