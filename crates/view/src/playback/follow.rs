//! What the camera is to show: all of the world once, or something that moves.

use torula::life::{Bounds, Count, Point};

use super::inspect::identify;
use super::protocol::Follow;
use super::{Event, Outcome, Playback};
use crate::Error;
use crate::drift::{Drift, wrapped};
use crate::zoom::{extent, middle, widened};

#[derive(Debug)]
pub(super) enum Tracker {
    /// A cell that goes at the ship's velocity, so that the view is steady whatever the step.
    Ship { drift: Drift, start: Point, since: Count },
    /// With the area that was last fitted.
    AllCells(Bounds),
}

impl Tracker {
    pub(super) fn kind(&self) -> Follow {
        match self {
            Self::Ship { .. } => Follow::Ship,
            Self::AllCells(_) => Follow::AllCells,
        }
    }
}

/// The area with a margin on each side: an eighth of its longer side, and at least 12 cells.
pub(super) fn with_margin(area: Bounds) -> Bounds {
    let margin = ((&area.rows).max(&area.cols).clone() >> 3).max(Count::from(12u32));
    widened(area, &margin)
}

impl Playback {
    pub(super) fn fit(&mut self) -> Outcome {
        self.tracker.take_if(|it| it.kind() == Follow::Ship);
        self.events.push(Event::Fit(self.area_of_interest()?));
        Ok(())
    }

    /// The board, or on the plane the live cells with some room to move.
    pub(crate) fn area_of_interest(&self) -> Result<Bounds, Error> {
        let area = extent(self.engine())?.unwrap_or_default();
        Ok(if self.engine.topology().size().is_some() { area } else { with_margin(area) })
    }

    pub(super) fn toggle_following(&mut self, kind: Follow) -> Outcome {
        if self.tracker.take().is_some_and(|it| it.kind() == kind) {
            return Ok(());
        } else if kind == Follow::AllCells {
            self.tracker = Some(Tracker::AllCells(Bounds::default()));
            return Ok(self.keep_fitted()?);
        }
        let world = self.selected_world()?;
        let (identity, _) = identify(&world)?;
        let drift = Drift::of(&identity).ok_or_else(|| {
            format!("This does not move as one ({identity}). Select a spaceship to follow.")
        })?;
        let start = middle(&world.pattern().bounds().unwrap_or_default());
        self.tracker = Some(Tracker::Ship { drift, start, since: self.engine.generation() });
        self.selection = None;
        Ok(())
    }

    pub(super) fn focus(&self) -> Option<Point> {
        let Some(Tracker::Ship { drift, start, since }) = &self.tracker else { return None };
        Some(wrapped(
            start + &drift.between(since, &self.engine.generation()),
            self.engine.topology(),
        ))
    }

    /// Fits the live cells again once they leave the last area, or would fit in half of it.
    pub(super) fn keep_fitted(&mut self) -> Result<(), Error> {
        if let Some(Tracker::AllCells(fitted)) = &mut self.tracker
            && let Some(live) = self.engine.bounds()?
        {
            let area = with_margin(live.clone());
            let has_shrunk = &area.rows * 2u32 < fitted.rows && &area.cols * 2u32 < fitted.cols;
            if has_shrunk || !fitted.encloses(&live) {
                fitted.clone_from(&area);
                self.events.push(Event::Fit(area));
            }
        }
        Ok(())
    }
}
