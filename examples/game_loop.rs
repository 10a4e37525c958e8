//! A sandbox's main loop: handle the input, step, and draw into a buffer of pixels.
//!
//! A window crate would show the buffer and supply the input. Here a script stands in for the
//! player, and some of the frames are printed.

use anyhow::Result;
use torula::prelude::*;

const BOARD: Size = Size::new(10, 36);
const SCALE: usize = 2;
const SCREEN: Size = Size::new(BOARD.rows * SCALE, BOARD.cols * SCALE);
const BLACK: u32 = 0x00_00_00;
const GREEN: u32 = 0x33_ff_66;

enum Input {
    /// A click on a pixel.
    Click(Pos),
    Stamp(&'static str, Pos),
    NewRule(&'static str),
    Clear,
}

fn script(frame: u32) -> Option<Input> {
    Some(match frame {
        0 => Input::Stamp("glider", Pos::new(8, 35)),
        1 => Input::Stamp("lightweight_spaceship", Pos::new(2, 12)),
        10 => Input::Click(Pos::new(7, 37)),
        20 => Input::NewRule("Maze"),
        50 => Input::Clear,
        _ => return None,
    })
}

fn main() -> Result<()> {
    let mut board = Board::from_grid(BitGrid::new(BOARD), Rule::LIFE, Edges::WRAPPED)?;
    let mut screen = Grid::filled(SCREEN, BLACK);

    for frame in 0..=50 {
        match script(frame) {
            Some(Input::Click(pixel)) => {
                board.toggle(Pos::new(pixel.row / SCALE, pixel.col / SCALE));
            }
            Some(Input::Stamp(name, at)) => {
                board.paste_across(at, &Starter::named(name)?.pattern().into_bits()?);
            }
            Some(Input::NewRule(name)) => board.set_rule(name.parse()?)?,
            Some(Input::Clear) => board.clear(),
            None => {}
        }
        board.step();
        board.cells().paint(screen.as_mut_slice(), SCREEN.cols, SCALE, [BLACK, GREEN]);

        if frame == 1 || frame == 49 {
            println!("Frame {frame}: {} alive under {}", board.count_alive(), board.rule());
            println!("{}\n", screen.display_with(|&color| if color == GREEN { '#' } else { '.' }));
        }
    }
    Ok(())
}
