//! `torula watch`, which is also what `torula` does with no command word.

use std::env;
use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::Args;
use torula::io::Document;
use torula_view::{Theme, Viewer};

use super::Outcome;
use crate::flags::{DisplayFlags, EngineFlags, SourceFlags, values};
use crate::messages;
use crate::report::on_stream;
use crate::signals::{self, Policy};

/// Watch and edit a world in a window, or in the terminal; the word watch can be left out
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Watch {
    /// Watch in the terminal, though there is a display
    #[arg(long)]
    terminal: bool,

    /// Wait at the first generation
    #[arg(long)]
    paused: bool,

    /// Red on black, or dark blue on white
    #[arg(long, value_name = "THEME", default_value = "dark", value_parser = values::theme())]
    theme: Theme,

    /// Number the rows and columns in the window
    #[arg(long)]
    numbers: bool,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    display: DisplayFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula --starter glider
  torula --starter engine --speed 10 --scale 4 --width 300 --height 100
  torula watch board.txt --edges frozen --paused
  torula watch gun.rle --speed 50 --terminal

In the viewer, ? lists the keys.";

impl Watch {
    pub(crate) fn execute(self) -> Result<Outcome> {
        self.engine.cpu.set_background_threads()?;
        let (document, _) = self.source.open(&self.engine.limits())?;
        let (wants_window, viewer) = (!self.terminal, self.viewer(document));
        if wants_window && show_window(&viewer)? {
            return Ok(Outcome::Done);
        }
        if io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb") {
            return show_in_terminal(&viewer);
        }
        let output = io::BufWriter::new(io::stdout().lock());
        viewer.print(output).map_err(on_stream("standard output"))?;
        messages::note("there is no window or terminal to watch in; `torula run` goes further");
        Ok(Outcome::Done)
    }

    fn viewer(self, mut document: Document) -> Viewer {
        document.name = document.name.or_else(|| self.source.name());
        let (viewer, limits) = (Viewer::new(document).paused(self.paused), self.engine.limits());
        let mut viewer = viewer.theme(self.theme).numbers(self.numbers).file_options(
            limits.read_options().all_states(self.source.world.all_states),
            limits.write_options(),
        );
        if self.source.source.is_some() {
            viewer = viewer.fill_window();
        }
        let book = self.source.world.book(self.source.source.as_ref());
        self.display
            .apply(viewer)
            .start_with(move |world| self.engine.start_for_library(world))
            .rules(book)
    }
}

/// Returns whether there was a window.
#[cfg(feature = "window")]
fn show_window(viewer: &Viewer) -> Result<bool> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    match has_display.then(|| viewer.show_window()) {
        None => Ok(false),
        Some(Err(error @ torula_view::Error::NoWindow(_))) => {
            messages::warn(error);
            Ok(false)
        }
        Some(shown) => Ok(shown.map(|()| true)?),
    }
}

#[cfg(not(feature = "window"))]
fn show_window(_: &Viewer) -> Result<bool> {
    Ok(false)
}

fn show_in_terminal(viewer: &Viewer) -> Result<Outcome> {
    // The terminal must be restored before the program ends.
    signals::set_policy(Policy::DeferBriefly);
    let is_interrupted =
        viewer.show_in_terminal(signals::should_stop).map_err(on_stream("the terminal"))?;
    Ok(if is_interrupted { Outcome::Interrupted } else { Outcome::Done })
}
