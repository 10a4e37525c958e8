//! What a check found, in words for the student.

use std::fmt;

use torula::grid::Size;
use torula::life::internal::counted;
use torula::life::{Count, Point};

use super::Mistake;

/// What [`check`](super::check()) found. It prints as a report for the student.
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) generations: Count,
    pub(super) fault: Option<Fault>,
    pub(super) mistakes: Vec<Mistake>,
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
        boards: Option<[String; 2]>,
    },
    /// The patterns differ, but cover too much of the plane to be laid side by side.
    Vast,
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
        self.fault.is_none()
    }

    /// The mistakes that together give exactly this answer: none, one, or a bug and wrong edges.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = counted(&self.generations, "generation");
        match &self.fault {
            None => return writeln!(f, "Right: every cell is as it should be after {span}."),
            Some(Fault::Vast) => writeln!(f, "Wrong: the cells differ after {span}.")?,
            Some(Fault::Size { given, right }) => {
                let shape = |size: &Size| {
                    format!("{} of {}", counted(size.rows, "row"), counted(size.cols, "column"))
                };
                writeln!(f, "Wrong: the answer has {}, not {}.", shape(given), shape(right))?;
            }
            Some(Fault::Cells { wrong, first, boards }) => {
                writeln!(f, "Wrong in {} after {span}.", counted(*wrong, "cell"))?;
                if let Some([given, right]) = boards {
                    let width = given.lines().next().map_or(0, str::len).max("given".len());
                    writeln!(f, "\n{:width$}  right", "given")?;
                    for (given, right) in given.lines().zip(right.lines()) {
                        writeln!(f, "{given:width$}  {right}")?;
                    }
                    writeln!(f)?;
                }
                writeln!(f, "{first}")?;
            }
        }
        if self.mistakes.is_empty() {
            return writeln!(f, "No usual mistake was found that gives this answer.");
        }
        self.mistakes.iter().try_for_each(|mistake| writeln!(f, "Likely mistake: {mistake}"))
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
