//! Cutting a printout into its boards.

use torula_grid::{BitGrid, Pos, Rect, Size};

use super::symbols::{BAR, count};
use super::table::Table;
use crate::document::Document;
use crate::tools::classify::fields;
use crate::tools::{ReadError, ReadOptions, Result};

/// Into how many equal parts a row is divided by gaps that are wider than those between its cells.
pub(super) fn abreast(row: &str) -> usize {
    let is_packed = fields(row).any(|field| count(field) > 1);
    let row = row.replace(BAR, "   ");
    let parts: Vec<_> = if is_packed {
        fields(&row).map(count).collect()
    } else {
        row.split('\t').flat_map(|part| part.split("  ")).map(count).filter(|&it| it > 0).collect()
    };
    let is_divided = parts.iter().all(|&part| part > 1 && part == parts[0]);
    if is_divided { parts.len().max(1) } else { 1 }
}

/// Appends the boards in a table. It is cut by their `size` where that fits, and else at its gaps.
pub(super) fn cut(
    table: Table,
    size: Option<Size>,
    boards: &mut Vec<BitGrid>,
    options: &ReadOptions,
) -> Result<()> {
    let Size { rows, cols } = table.size;
    let width = size.map(|it| it.cols).filter(|it| cols % it == 0).unwrap_or(cols / table.abreast);
    let mut tops = vec![0];
    match size.filter(|size| size.cols == width && rows % size.rows == 0) {
        Some(size) => tops.extend((size.rows..rows).step_by(size.rows)),
        None if table.is_stacked() => tops.extend(&table.gaps),
        None => {}
    }
    let total = boards.len() + tops.len() * (cols / width);
    options.check_list::<Document>(total as u64).map_err(ReadError::new)?;
    tops.push(rows);
    let bits = table.into_bits();
    for band in tops.windows(2) {
        for left in (0..cols).step_by(width) {
            let rect = Rect::new(Pos::new(band[0], left), Size::new(band[1] - band[0], width));
            boards.push(bits.cropped(rect).expect("the cuts lie within the table"));
        }
    }
    Ok(())
}
