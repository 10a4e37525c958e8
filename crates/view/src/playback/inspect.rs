//! What the user can ask about the cells: under the pointer, of the selection or of the whole.

use std::time::{Duration, Instant};

use torula::analysis::{Identity, Search};
use torula::life::internal::neighbors;
use torula::life::{Control, World};

use super::protocol::{Page, Pointed};
use super::{Event, Outcome, Playback};
use crate::Error;

/// Nothing else is done during a search, so it is cut short.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// The neighbors of a longer range are too many to ask for in each frame.
const MAX_RANGE: usize = 10;

/// Also tells whether time ran out.
pub(super) fn identify(world: &World) -> Outcome<(Identity, bool)> {
    let began = Instant::now();
    let is_late = || began.elapsed() > SEARCH_TIME;
    Ok((Search::new().identify(world, &Control::new().stop_when(&is_late))?, is_late()))
}

impl Playback {
    pub(super) fn pointed(&self) -> Result<Option<Pointed>, Error> {
        let (rule, topology) = (self.engine.rule(), self.engine.topology());
        let Some(cell) = self.pointer.clone().filter(|it| topology.contains(it)) else {
            return Ok(None);
        };
        let count = || {
            let states = neighbors(rule, topology, &cell).map(|it| self.engine.state(&it));
            states.map(|state| state.map(|state| usize::from(state == 1))).sum::<Result<_, _>>()
        };
        Ok(Some(Pointed { neighbors: (rule.range() <= MAX_RANGE).then(count).transpose()?, cell }))
    }

    pub(super) fn show_identity(&mut self) -> Outcome {
        let (identity, is_cut_short) = identify(&self.selected_world()?)?;
        let mut text = identity.report();
        if is_cut_short {
            text += "\nThe search was cut short. Save the pattern, and `torula identify` goes further.\n";
        }
        let subject = if self.selection.is_some() { "The selection alone" } else { "The pattern" };
        let title = format!("{subject}, counting from now");
        self.events.push(Event::Page(Page { title, text }));
        Ok(())
    }

    pub(super) fn show_comments(&mut self) {
        let document = &self.viewer.document;
        if document.comments.is_empty() {
            return self.say("The pattern has no comments.");
        }
        let title = document.name.clone().unwrap_or_else(|| "Comments".to_owned());
        self.events.push(Event::Page(Page { title, text: document.comments.join("\n") }));
    }
}
