//! How a world is shown: how fast, how large, and which of its generations.

use std::time::Duration;

use clap::Args;
use torula::life::Count;
use torula_view::classroom::TextOptions;
use torula_view::{PictureOptions, Viewer};

use super::limits::LimitFlags;
use super::values;

#[derive(Debug, Args)]
#[command(next_help_heading = "Display")]
pub(crate) struct DisplayFlags {
    /// Milliseconds between generations, when watching and in a GIF
    #[arg(long, value_name = "MS", default_value = "500", value_parser = values::number::<u32>(0..=u32::MAX), allow_negative_numbers = true)]
    speed: u32,

    /// Pixels a cell, in the window and in pictures [default: 10, or to fit]
    #[arg(long, value_name = "PX", value_parser = values::number::<u32>(1..=u32::MAX), allow_negative_numbers = true)]
    scale: Option<u32>,

    #[command(flatten)]
    every: EveryFlag,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Display")]
pub(super) struct EveryFlag {
    /// Show only each Kth generation
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive_count, allow_negative_numbers = true)]
    every: Count,
}

impl DisplayFlags {
    pub(crate) fn picture_options(&self, limits: &LimitFlags) -> PictureOptions {
        let options = limits.picture_options().interval(self.interval()).every(&self.every.every);
        self.scale.into_iter().fold(options, PictureOptions::scale)
    }

    pub(crate) fn apply(&self, viewer: Viewer) -> Viewer {
        let viewer = viewer.interval(self.interval()).every(&self.every.every);
        self.scale.into_iter().fold(viewer, Viewer::scale)
    }

    pub(crate) fn every(&self) -> Count {
        self.every.every.clone()
    }

    fn interval(&self) -> Duration {
        Duration::from_millis(self.speed.into())
    }
}

impl EveryFlag {
    pub(crate) fn text_options(&self, limits: &LimitFlags) -> TextOptions {
        limits.text_options().every(&self.every)
    }
}
