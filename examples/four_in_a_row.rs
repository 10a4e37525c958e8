//! Do four ducks stand in a line? If so, where?

use torula::grid::{Edges, Grid, GridLike, ParseError};
use torula::spatial::{four_in_a_row, lines};

const PONDS: [&str; 2] = [
    "\
.....d
....d.
...d..
..d...
......
......",
    "\
......
......
......
......
.ddd..
......",
];

fn main() -> Result<(), ParseError> {
    for picture in PONDS {
        let squares: Grid<char> = picture.parse()?;
        let pond = squares.map(|&square| (square != '.').then_some(square));
        println!("{squares:2}\nFour in a row: {}", four_in_a_row(&pond));

        let ducks = squares.mask(|&square| square == 'd');
        for line in lines(&ducks, 4, Edges::CLIPPED) {
            println!("{} ducks run {} from {}", line.length(), line.direction(), line.start());
        }
        println!();
    }
    Ok(())
}
