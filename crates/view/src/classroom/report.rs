//! What a check found, in words for the student.

use std::fmt;

use torula::grid::{BitGrid, Pos, Size};
use torula::io::internal::printable;
use torula::life::internal::counted;
use torula::life::{Count, Point};

use super::Mistake;
use super::answer::Excerpt;

/// The cell's background is colored, so that a blank shows too.
const ON_RED: &str = "\x1B[97;41m";
const ON_GREEN: &str = "\x1B[30;42m";
const PLAIN: &str = "\x1B[0m";

/// What [`check`](super::check()) found. It prints as a report for the student.
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) generations: Count,
    pub(super) boards: usize,
    /// The answer's own, for dead and alive.
    pub(super) symbols: [char; 2],
    pub(super) first_wrong: Option<WrongBoard>,
    pub(super) wrong_cells: Option<usize>,
    pub(super) mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug)]
pub(super) struct WrongBoard {
    pub generation: Count,
    pub fault: Fault,
}

#[derive(Clone, Debug)]
pub(super) enum Fault {
    Size {
        given: Size,
        right: Size,
    },
    Cells {
        wrong: usize,
        first: WrongCell,
        excerpt: Box<Excerpt>,
    },
    /// The patterns differ, but cover too much of the plane to be laid side by side.
    Vast,
    /// There are more boards than generations.
    Surplus,
}

#[derive(Clone, Debug)]
pub(super) struct WrongCell {
    pub point: Point,
    pub should_live: bool,
    /// Its state and its live neighbors one generation earlier, if any generation was run.
    pub past: Option<(bool, usize)>,
    pub is_frozen: bool,
}

impl Check {
    /// Whether every cell is right.
    pub fn is_right(&self) -> bool {
        self.first_wrong.is_none()
    }

    /// How many cells are wrong, on all the boards together. Those that a board of the wrong size
    /// lacks, or has too many, count. It is `None` if the cells lie too far apart to be compared.
    pub fn wrong_cells(&self) -> Option<usize> {
        self.wrong_cells
    }

    /// The mistakes that together give exactly this answer: none, one, or one and wrong edges.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The verdict in one line, without the boards and the mistakes.
    pub fn headline(&self) -> String {
        let Some(WrongBoard { generation, fault }) = &self.first_wrong else {
            let span = counted(&self.generations, "generation");
            return match self.boards {
                1 => format!("Right: every cell is as it should be after {span}."),
                boards => format!(
                    "Right: all {boards} boards are as they should be, the last after {span}."
                ),
            };
        };
        let span = counted(generation, "generation");
        let shape = |size: &Size| {
            format!("{} of {}", counted(size.rows, "row"), counted(size.cols, "column"))
        };
        match fault {
            Fault::Vast => format!("Wrong: the cells differ after {span}."),
            Fault::Surplus => format!(
                "Wrong: the answer has {} boards, and the most is {generation}.",
                self.boards
            ),
            Fault::Size { given, right } => {
                format!("Wrong: the answer has {}, not {}.", shape(given), shape(right))
            }
            Fault::Cells { wrong, .. } => match self.wrong_cells.filter(|all| all != wrong) {
                Some(all) => format!(
                    "Wrong in {} after {span}, and in {all} in all.",
                    counted(*wrong, "cell")
                ),
                None => format!("Wrong in {} after {span}.", counted(*wrong, "cell")),
            },
        }
    }

    /// The report for a terminal, with the wrong cells in color and not in a panel of their own.
    pub fn colored(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write(f, true))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, has_color: bool) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        let Some(WrongBoard { fault, .. }) = &self.first_wrong else { return Ok(()) };
        if let Fault::Cells { first, excerpt, .. } = fault {
            self.write_boards(f, excerpt, has_color)?;
            writeln!(f, "{first}")?;
        }
        if self.mistakes.is_empty() {
            return writeln!(f, "No usual mistake was found that gives this answer.");
        }
        self.mistakes.iter().try_for_each(|mistake| writeln!(f, "Likely mistake: {mistake}"))
    }

    fn write_boards(
        &self,
        f: &mut fmt::Formatter<'_>,
        excerpt: &Excerpt,
        has_color: bool,
    ) -> fmt::Result {
        let Excerpt { given, right, corner } = excerpt;
        if let Some(corner) = corner {
            writeln!(f, "This part starts at {corner}.")?;
        }
        let Size { rows, cols } = given.size();
        let width = cols.max("given".len());
        let (gap, wrong) = (" ".repeat(width - cols + 2), given ^ right);
        let symbols = self.symbols.map(|symbol| printable(&symbol.to_string()));
        let line = |board: &BitGrid, row: usize, color: &str| -> String {
            let cell = |pos: Pos| match &symbols[usize::from(board[pos])] {
                symbol if has_color && wrong[pos] => format!("{color}{symbol}{PLAIN}"),
                symbol => symbol.clone(),
            };
            (0..cols).map(|col| cell(Pos::new(row, col))).collect()
        };
        let heading = format!(
            "{:width$}  {:width$}  {}",
            "given",
            "right",
            if has_color { "" } else { "wrong" }
        );
        writeln!(f, "\n{}", heading.trim_end())?;
        for row in 0..rows {
            write!(f, "{}{gap}{}", line(given, row, ON_RED), line(right, row, ON_GREEN))?;
            if !has_color {
                let mark = |col| if wrong[Pos::new(row, col)] { '!' } else { '.' };
                write!(f, "{gap}{}", (0..cols).map(mark).collect::<String>())?;
            }
            writeln!(f)?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl fmt::Display for WrongCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = |alive: bool| if alive { "alive" } else { "dead" };
        write!(f, "The first wrong cell is at {}, counting from 0. It ", self.point)?;
        if let Some((was_alive, neighbors)) = self.past {
            let neighbors = counted(neighbors, "live neighbor");
            let link = if self.is_frozen { "but on a frozen border" } else { "so" };
            write!(f, "was {} with {neighbors}, {link} it ", state(was_alive))?;
        }
        write!(f, "should be {}.", state(self.should_live))
    }
}
