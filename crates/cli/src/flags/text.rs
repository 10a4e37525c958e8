//! The flags of the commands that print a run as text.

use anyhow::Result;
use clap::Args;
use torula::life::Engine;
use torula_view::classroom::TextOptions;

use super::display::EveryFlag;
use super::engine::EngineFlags;
use super::source::SourceFlags;

#[derive(Debug, Args)]
pub(crate) struct TextFlags {
    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    every: EveryFlag,

    #[command(flatten)]
    engine: EngineFlags,
}

impl TextFlags {
    /// An engine at the first generation, and how to print it.
    pub(crate) fn start(&self) -> Result<(Box<dyn Engine>, TextOptions)> {
        self.engine.cpu.set_threads()?;
        let (document, _) = self.source.open(&self.engine.limits())?;
        Ok((self.engine.start(document.world)?, self.every.text_options(&self.engine.limits())))
    }
}
