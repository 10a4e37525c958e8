//! A world to watch, and how to begin.

use std::fmt;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use torula::grid::Size;
use torula::io::{Document, ReadOptions, WriteOptions};
use torula::life::{Control, Count, Engine, EngineError, Pacer, RuleBook, World};

use crate::spots::Spots;
use crate::zoom::{Sizing, Zoom, extent};
use crate::{Error, Theme, USUAL_INTERVAL, terminal};

type Start = dyn Fn(World) -> Result<Box<dyn Engine>, EngineError> + Send + Sync;

/// Shows a running world, and lets the user step, edit, open and save it.
///
/// The window and the terminal have the same keys, which `?` lists. The engine runs on a thread of
/// its own, so a slow step never holds up the view.
///
/// ```no_run
/// use std::time::Duration;
/// use torula::Starter;
/// use torula_view::Viewer;
///
/// let viewer = Viewer::new(Starter::named("glider")?.world()).interval(Duration::from_millis(50));
/// viewer.show_in_terminal(|| false)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Viewer {
    pub(crate) document: Document,
    pub(crate) start: Arc<Start>,
    pub(crate) interval: Duration,
    pub(crate) every: Count,
    pub(crate) sizing: Sizing,
    pub(crate) paused: bool,
    pub(crate) theme: Theme,
    pub(crate) has_numbers: bool,
    pub(crate) read_options: ReadOptions,
    pub(crate) write_options: WriteOptions,
    /// `None` for engines that may know only rules of two states and eight neighbors.
    pub(crate) rules: Option<RuleBook>,
}

impl Viewer {
    /// The labs' viewer: ten pixels a cell or less to fit, and a generation every half second.
    pub fn new(document: impl Into<Document>) -> Self {
        Self {
            document: document.into(),
            start: Arc::new(World::start),
            interval: USUAL_INTERVAL,
            every: 1u32.into(),
            sizing: Sizing::USUAL,
            paused: false,
            theme: Theme::Dark,
            has_numbers: false,
            read_options: ReadOptions::new(),
            write_options: WriteOptions::new(),
            rules: Some(RuleBook::new()),
        }
    }

    /// Makes each engine with `start`, in place of [`World::start`].
    ///
    /// The user can then choose only rules of two states and eight neighbors, unless
    /// [`rules`](Self::rules) is called afterward.
    pub fn start_with(
        self,
        start: impl Fn(World) -> Result<Box<dyn Engine>, EngineError> + Send + Sync + 'static,
    ) -> Self {
        Self { start: Arc::new(start), rules: None, ..self }
    }

    /// Sets where the rules come from that the user types, or opens a file in.
    pub fn rules(self, book: RuleBook) -> Self {
        Self { rules: Some(book), ..self }
    }

    /// Sets the time between steps. At zero, there are up to a million a second.
    pub fn interval(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Sets the generations in a step, at least 1.
    pub fn every(self, generations: impl Into<Count>) -> Self {
        Self { every: generations.into().max(1u32.into()), ..self }
    }

    /// Opens the window at this many pixels a cell, whether the board then fits or not.
    pub fn scale(self, pixels: u32) -> Self {
        Self { sizing: Sizing::Exactly(pixels), ..self }
    }

    /// Opens the window at the largest scale that fits.
    pub fn fill_window(self) -> Self {
        Self { sizing: Sizing::FILL, ..self }
    }

    /// Waits for the user before the first step, or does not.
    pub fn paused(self, paused: bool) -> Self {
        Self { paused, ..self }
    }

    /// Sets the colors to begin with.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Numbers the rows and columns in the window from the start, or does not.
    pub fn numbers(self, has_numbers: bool) -> Self {
        Self { has_numbers, ..self }
    }

    /// Sets the limits for the files that the user opens and saves.
    pub fn file_options(self, read_options: ReadOptions, write_options: WriteOptions) -> Self {
        Self { read_options, write_options, ..self }
    }

    /// Opens a window, and returns when it is closed. Call it on the main thread.
    ///
    /// # Errors
    ///
    /// If the engine cannot start, or there is no display.
    #[cfg(feature = "window")]
    pub fn show_window(&self) -> Result<(), Error> {
        crate::window::show(self)
    }

    /// Takes over the terminal until the user quits or `stop` returns true, and then restores it.
    ///
    /// It returns whether it was interrupted, by `stop` or by Ctrl-C.
    ///
    /// # Errors
    ///
    /// If the engine cannot start, or the terminal fails.
    pub fn show_in_terminal(&self, stop: impl Fn() -> bool) -> Result<bool, Error> {
        terminal::show(self, &stop)
    }

    /// Prints the first five boards as text, for when there is no screen. Large ones are shrunk.
    ///
    /// # Errors
    ///
    /// If the engine or the output fails.
    pub fn print(&self, mut output: impl Write) -> Result<(), Error> {
        const ROOM: Size = Size::square(320);
        let mut engine = (self.start)(self.document.world.clone())?;
        let mut pacer = Pacer::new(&self.every * 4u32).every(&self.every);
        loop {
            let area = extent(&*engine)?.unwrap_or_default();
            let zoom = Zoom::fitting(&area, ROOM, 1);
            let viewport = zoom.viewport_over(&area).expect("it fits the room");
            let (generation, population) = (engine.generation(), engine.population()?);
            write!(output, "Generation {generation}, population {population}")?;
            if zoom.shift > 0 {
                write!(output, ", shrunk {zoom}")?;
            }
            writeln!(output, "\n{}", Spots::of(&*engine, &viewport)?.printed())?;
            if !pacer.advance(&mut *engine, &Control::new())? {
                return Ok(output.flush()?);
            }
        }
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer")
            .field("document", &self.document)
            .field("interval", &self.interval)
            .field("every", &self.every)
            .field("sizing", &self.sizing)
            .finish_non_exhaustive()
    }
}
