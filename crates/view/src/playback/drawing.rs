//! Changing cells one by one.

use torula::life::{Engine, EngineError, Point};

use super::history::CellLog;
use super::{Outcome, Playback};

/// A stroke that jumps more cells than this between two events is dropped.
const MAX_STROKE: f64 = 10_000.0;

/// A line that is being drawn or erased.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    tip: Point,
    state: u8,
}

/// Puts cells in their states, and notes what those that change were before.
pub(super) fn set_cells(
    engine: &mut dyn Engine,
    cells: impl IntoIterator<Item = (Point, u8)>,
    log: &mut CellLog,
) -> Outcome {
    for (point, state) in cells {
        let before = engine.state(&point)?;
        if before != state {
            engine.set_state(&point, state)?;
            log.push((point, before));
        }
    }
    Ok(())
}

impl Playback {
    pub(super) fn choose_pen(&mut self, state: u8) -> Outcome {
        if usize::from(state) >= self.engine.rule().states() {
            return Err(EngineError::NoSuchState(state).into());
        }
        self.pen = state;
        Ok(())
    }

    pub(super) fn flip(&mut self, point: Point) -> Outcome {
        if self.engine.topology().contains(&point) {
            let state = if self.engine.state(&point)? == self.pen { 0 } else { self.pen };
            self.edit_cells([(point.clone(), state)], true)?;
            self.stroke = Some(Stroke { tip: point, state });
        }
        Ok(())
    }

    /// Joins the stroke's tip to `end`, so that a fast drag leaves no gaps.
    pub(super) fn stroke_to(&mut self, end: Point) -> Outcome {
        let Some(Stroke { tip, state }) = self.stroke.take() else { return Ok(()) };
        let way = &end - &tip;
        let (down, right) = (way.row.to_f64(), way.col.to_f64());
        let length = down.abs().max(right.abs());
        if length > MAX_STROKE {
            return Ok(());
        }
        let points = (1..=length as u32).map(|step| {
            let share = f64::from(step) / length;
            &tip + &Point::new((down * share).round() as i64, (right * share).round() as i64)
        });
        let topology = self.engine.topology();
        self.edit_cells(points.filter(|it| topology.contains(it)).map(|it| (it, state)), false)?;
        self.stroke = Some(Stroke { tip: end, state });
        Ok(())
    }

    /// Unless the edit `is_new`, it is undone together with the last.
    pub(super) fn edit_cells(
        &mut self,
        cells: impl IntoIterator<Item = (Point, u8)>,
        is_new: bool,
    ) -> Outcome {
        self.note_edit();
        set_cells(&mut *self.engine, cells, self.history.cell_log(is_new))
    }
}
