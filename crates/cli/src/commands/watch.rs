//! `torula watch`, which is also what `torula` does with no command word.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Result, ensure};
use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};
use torula::io::Document;
use torula_view::Viewer;

use super::Outcome;
use crate::flags::{DisplayFlags, EngineFlags, LimitFlags, Place, SourceFlags};
use crate::{arguments, interrupt, messages};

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

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    display: DisplayFlags,

    #[command(flatten)]
    engine: EngineFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula --starter glider
  torula --starter engine --speed 10 --scale 4 --width 300 --height 100
  torula watch board.txt --edges frozen --paused
  torula watch gun.rle --speed 50 --terminal

In the viewer, ? lists the keys.";

impl Watch {
    /// With no command word, a SOURCE must not look like one, so that new commands break nothing.
    pub(crate) fn execute_unnamed(self) -> Result<Outcome> {
        if let Some(Place::File(path)) = self.source.place() {
            let name = path.display();
            ensure!(
                !arguments::is_word(path.as_os_str()),
                "a command must come first; if {name} is a file, write ./{name}"
            );
        }
        self.execute()
    }

    pub(super) fn execute(self) -> Result<Outcome> {
        self.engine.set_background_threads()?;
        let (document, _) = self.source.open_for(&self.engine, &self.limits)?;
        let (wants_window, viewer) = (!self.terminal, self.viewer(document));
        if wants_window && show_window(&viewer)? {
            return Ok(Outcome::Done);
        }
        if io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb") {
            return show_in_terminal(&viewer);
        }
        viewer.print(io::BufWriter::new(io::stdout().lock()))?;
        messages::note("there is no window or terminal to watch in; `torula run` goes further");
        Ok(Outcome::Done)
    }

    fn viewer(self, mut document: Document) -> Viewer {
        document.name = document.name.or_else(|| self.source.name());
        let mut viewer = Viewer::new(document)
            .paused(self.paused)
            .file_options(self.limits.read_options(), self.limits.write_options());
        if self.source.place().is_some() {
            viewer = viewer.fill_window();
        }
        self.display.apply(viewer).start_with(self.engine.into_starter())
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
    // The first signal leaves time to restore the terminal, and a second ends the program at once.
    let signaled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let code = interrupt::EXIT_CODE.into();
        signal_hook::flag::register_conditional_shutdown(signal, code, Arc::clone(&signaled))?;
        signal_hook::flag::register(signal, Arc::clone(&signaled))?;
    }
    let is_interrupted = viewer.show_in_terminal(|| signaled.load(SeqCst))?;
    Ok(if is_interrupted { Outcome::Interrupted } else { Outcome::Done })
}
