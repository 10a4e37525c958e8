//! `torula convert`

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::destination::Destination;
use crate::flags::{
    DisplayFlags, EditFlags, LimitFlags, Output, PictureFlags, Place, WorldFlags, values,
};

/// Write a pattern in another format
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// A file in any known format, or - for standard input
    #[arg(value_name = "IN")]
    input: Place,

    /// The file to write, or - for standard output; a further .gz compresses it
    #[arg(value_name = "OUT")]
    output: Place,

    /// The format to write [default: by the extension of OUT, else that of IN]
    #[arg(long, value_name = "FORMAT", value_parser = values::output())]
    to: Option<Output>,

    #[command(flatten)]
    world: WorldFlags,

    #[command(flatten)]
    edits: EditFlags,

    #[command(flatten)]
    display: DisplayFlags,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula convert board.txt board.rle
  torula convert gun.rle gun.png --scale 4
  torula convert gun.rle - --to printed
  torula convert gun.rle both.rle --add gun.rle@0,60:flip-lr
  torula convert gun.rle gun.pbm.gz --width 200 --height 200 --edges dead";

impl Convert {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let document = self.world.load(&self.input, &self.limits)?;
        let document = self.edits.apply(document, &self.world, &self.limits)?;
        let destination = Destination::new(
            self.output,
            self.to,
            &document,
            &self.display,
            &self.picture,
            &self.limits,
        )?;
        destination.check_not_binary_on_terminal()?;
        destination.write(&document)?;
        Ok(Outcome::Done)
    }
}
