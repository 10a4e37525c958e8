//! What a PNG or a GIF shows, and in which colors.

use clap::Args;
use torula::life::Bounds;
use torula_view::{PictureOptions, Theme};

use super::values;

#[derive(Debug, Default, PartialEq, Eq, Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct PictureFlags {
    /// Show the cells between two corners, such as 0,0:9,19 [default: the board, or all that lives]
    #[arg(long, value_name = "RECT", value_parser = values::rectangle, allow_hyphen_values = true)]
    area: Option<Bounds>,

    /// Show so many more cells on each side
    #[arg(long, value_name = "CELLS", value_parser = values::small_count, allow_negative_numbers = true)]
    margin: Option<u64>,

    /// Draw lines between cells, if they are 3 pixels wide or more
    #[arg(long)]
    grid: bool,

    /// Red on black, or dark blue on white [default: dark]
    #[arg(long, value_name = "THEME", value_parser = values::theme())]
    theme: Option<Theme>,

    /// The color of each state from 0 on, such as ffffff,0050c8
    #[arg(long, value_name = "RGB,...", value_parser = values::color, value_delimiter = ',')]
    colors: Vec<[u8; 3]>,
}

impl PictureFlags {
    pub(crate) fn apply(&self, options: PictureOptions) -> PictureOptions {
        let options = options.margin(self.margin.unwrap_or(0)).grid(self.grid);
        let options = options.theme(self.theme.unwrap_or_default()).colors(self.colors.clone());
        self.area.clone().into_iter().fold(options, PictureOptions::area)
    }
}
