//! Connect Four, on a flat board and then on one rolled into a cylinder.
//!
//! Give the opening moves as column numbers from 1 to 7, and the computer plays out the rest:
//!
//! ```text
//! cargo run --example connect_four -- 4 4 5
//! ```

use std::{env, fmt};

use anyhow::{Context, Result};
use torula::grid::{Edges, Grid, GridLike, Pos, Size};
use torula::spatial::{Line, lines_through};

const SIZE: Size = Size::new(6, 7);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Player {
    Red,
    Yellow,
}

impl Player {
    fn rival(self) -> Self {
        match self {
            Self::Red => Self::Yellow,
            Self::Yellow => Self::Red,
        }
    }
}

struct Game {
    board: Grid<Option<Player>>,
    edges: Edges,
    to_move: Player,
    win: Option<Line>,
}

impl Game {
    fn new(edges: Edges) -> Self {
        Self { board: Grid::filled(SIZE, None), edges, to_move: Player::Red, win: None }
    }

    /// Where a disc dropped in `col` would come to rest.
    fn landing(&self, col: usize) -> Option<Pos> {
        let row = self.board.column(col)?.rposition(Option::is_none)?;
        Some(Pos::new(row, col))
    }

    /// The longest line that a disc at `pos` would give `player`.
    fn best_line(&self, player: Player, pos: Pos) -> Option<Line> {
        let mut discs = self.board.mask(|&slot| slot == Some(player));
        discs.set(pos, true);
        lines_through(&discs, pos, 2, self.edges).max_by_key(Line::length)
    }

    /// Wins if it can, blocks if it must, and otherwise plays where lines grow, near the middle.
    fn choose(&self) -> Option<Pos> {
        (0..SIZE.cols).filter_map(|col| self.landing(col)).max_by_key(|&pos| {
            let length = |player| self.best_line(player, pos).map_or(1, |line| line.length());
            let (ours, theirs) = (length(self.to_move), length(self.to_move.rival()));
            (ours >= 4, theirs >= 4, ours + theirs, pos.col.min(SIZE.cols - 1 - pos.col))
        })
    }

    fn play(&mut self, pos: Pos) {
        self.win = self.best_line(self.to_move, pos).filter(|line| line.length() >= 4);
        self.board[pos] = Some(self.to_move);
        self.to_move = self.to_move.rival();
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut picture = self.board.map(|slot| match slot {
            Some(Player::Red) => 'r',
            Some(Player::Yellow) => 'y',
            None => '.',
        });
        let Some(line) = self.win else { return write!(f, "{picture:2}\nA draw.") };
        line.positions().for_each(|pos| picture[pos].make_ascii_uppercase());
        let winner = self.to_move.rival();
        write!(f, "{picture:2}\n{winner:?} wins, {} from {}.", line.direction(), line.start())
    }
}

fn main() -> Result<()> {
    for (name, edges) in [("Flat", Edges::CLIPPED), ("On a cylinder", Edges::WRAPPED_COLS)] {
        let mut game = Game::new(edges);
        let mut opening = env::args().skip(1);
        while game.win.is_none() {
            let pos = match opening.next() {
                Some(column) => {
                    let col = column.parse().ok().and_then(|col: usize| col.checked_sub(1));
                    col.and_then(|col| game.landing(col))
                        .with_context(|| format!("{column:?} is not an open column from 1 to 7"))?
                }
                None => match game.choose() {
                    Some(pos) => pos,
                    None => break,
                },
            };
            game.play(pos);
        }
        println!("{name}:\n{game}\n");
    }
    Ok(())
}
