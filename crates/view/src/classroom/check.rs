//! Checking an answer, and finding its wrong cells.

use std::{iter, mem};

use torula::grid::Size;
use torula::io::{Document, Series};
use torula::life::internal::{live_neighbors, wide_part};
use torula::life::{Boundary, Control, Count, Engine, EngineError, Pattern, Point, World};

use super::answer::{Answer, Comparison};
use super::mistake::is_on_border;
use super::report::{Fault, WrongBoard, WrongCell};
use super::{Check, TextOptions};
use crate::Error;

/// Checks that `after` is what `before` becomes in so many generations.
///
/// `start` makes the engines; [`World::start`] will do. Only the cells of `after` count, not its
/// rule or edges. If its file does not say where they lie, their shape is enough.
///
/// ```
/// use torula::io::read;
/// use torula::life::{Boundary, World};
/// use torula_view::classroom::{Mistake, check};
///
/// let before = read(".XXX.\n.....\n.....\n.....".as_bytes())?;
/// let after = read("..X..\n..X..\n.....\n.....".as_bytes())?;
/// let found = check(&before.world, &after, &1u32.into(), World::start)?;
/// assert!(!found.is_right());
/// assert_eq!(found.mistakes(), [Mistake::Edges(Boundary::Dead)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an engine fails, or the world has a rule with a family, a tube, or B0 on the plane.
pub fn check(
    before: &World,
    after: &Document,
    generations: &Count,
    start: impl Fn(World) -> Result<Box<dyn Engine>, EngineError>,
) -> Result<Check, Error> {
    check_series(before, &after.clone().into(), generations, start)
}

/// Like [`check`], for an answer whose boards are successive generations that end at `generations`.
///
/// ```
/// use torula::io::{ReadOptions, read};
/// use torula::life::World;
/// use torula_view::classroom::check_series;
///
/// let before = read(".....\n.XXX.\n.....\n.....".as_bytes())?.world;
/// let printout = "-----  --#--\n-###-  --#--\n-----  --#--\n-----  ----#";
/// let answer = ReadOptions::new().read_series(printout.as_bytes(), before.topology().size())?;
/// let found = check_series(&before, &answer, &1u32.into(), World::start)?;
/// assert_eq!(found.wrong_cells(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an engine fails, or the world has a rule with a family, a tube, or B0 on the plane.
pub fn check_series(
    before: &World,
    after: &Series,
    generations: &Count,
    start: impl Fn(World) -> Result<Box<dyn Engine>, EngineError>,
) -> Result<Check, Error> {
    if let Some(what) = wide_part(before) {
        return Err(Error::NoCheck(what));
    }
    let answers = after.boards().map(|board| Answer::new(board, before)).collect();
    let checker = Checker { before, answers, generations, start: &start };
    let mut found = Check {
        generations: generations.clone(),
        boards: checker.answers.len(),
        symbols: after.symbols().unwrap_or(['.', 'X']),
        first_wrong: None,
        wrong_cells: Some(0),
        mistakes: Vec::new(),
    };
    let given = checker.compare(&mut found)?;
    if !found.is_right() {
        found.mistakes = checker.mistakes(&given, found.wrong_cells)?;
    }
    Ok(found)
}

pub(super) struct Checker<'a> {
    pub before: &'a World,
    /// At least one.
    pub answers: Vec<Answer>,
    pub generations: &'a Count,
    start: &'a dyn Fn(World) -> Result<Box<dyn Engine>, EngineError>,
}

impl Checker<'_> {
    /// The generation of the first board, if that of the last is `last`.
    pub(super) fn first_generation(&self, last: &Count) -> Option<Count> {
        last.checked_sub(&(self.answers.len() - 1).into())
    }

    /// What a world is at the generation `first`, and at each one after it.
    pub(super) fn run(
        &self,
        world: World,
        first: Count,
    ) -> Result<impl Iterator<Item = Result<World, EngineError>>, EngineError> {
        let (mut engine, mut stride) = ((self.start)(world)?, first);
        Ok(iter::repeat_with(move || {
            engine.advance(&mem::replace(&mut stride, 1u32.into()), &Control::new())?;
            engine.to_world()
        }))
    }

    /// Notes what is wrong with the boards, and gives their cells where they fit best.
    fn compare(&self, found: &mut Check) -> Result<Vec<Pattern>, Error> {
        // If there are too many boards, the first is taken for the start.
        let first = self.first_generation(self.generations).unwrap_or_default();
        let (rights, mut given) = (self.run(self.before.clone(), first.clone())?, Vec::new());
        for (index, (answer, right)) in self.answers.iter().zip(rights).enumerate() {
            let (right, generation) = (right?, &first + index);
            let is_right = answer.is(&right.framed_pattern());
            let (cells, compared) = answer.compared(&right)?;
            if !is_right || generation > *self.generations {
                let wrong =
                    if is_right { Some(0) } else { wrong_cells(answer, &right, compared.as_ref()) };
                found.wrong_cells = found.wrong_cells.zip(wrong).map(|(sum, more)| sum + more);
                if found.is_right() {
                    let fault = self.fault(answer, &right, compared, &generation)?;
                    found.first_wrong = Some(WrongBoard { generation, fault });
                }
            }
            given.push(cells);
        }
        Ok(given)
    }

    fn fault(
        &self,
        answer: &Answer,
        right: &World,
        compared: Option<Comparison>,
        generation: &Count,
    ) -> Result<Fault, Error> {
        let board = right.topology().size();
        if generation > self.generations {
            return Ok(Fault::Surplus);
        } else if let Some((given, right)) = answer.size.zip(board).filter(|(a, b)| a != b) {
            return Ok(Fault::Size { given, right });
        }
        let Some(Comparison { wrong, first: point, excerpt }) = compared else {
            return Ok(Fault::Vast);
        };
        let is_frozen = right.topology().boundary() == Some(Boundary::Frozen)
            && point.to_pos().zip(board).is_some_and(|(pos, size)| is_on_border(pos, size));
        let (should_live, past) =
            (right.pattern().contains(&point), self.past_of(&point, generation)?);
        Ok(Fault::Cells {
            wrong,
            first: WrongCell { point, should_live, past, is_frozen },
            excerpt,
        })
    }

    /// A cell's state and number of neighbors, one generation earlier.
    fn past_of(&self, point: &Point, generation: &Count) -> Result<Option<(bool, usize)>, Error> {
        let Some(earlier) = generation.checked_sub(&1u32.into()) else { return Ok(None) };
        let past = self.run(self.before.clone(), earlier)?.next().transpose()?;
        Ok(past.map(|past| (past.pattern().contains(point), live_neighbors(&past, point))))
    }
}

/// How many cells differ. On a board of the wrong size, so does each that is missing or extra.
fn wrong_cells(answer: &Answer, right: &World, compared: Option<&Comparison>) -> Option<usize> {
    let Some((given, board)) = answer.size.zip(right.topology().size()).filter(|(a, b)| a != b)
    else {
        return compared.map(|it| it.wrong);
    };
    let shared = Size::new(given.rows.min(board.rows), given.cols.min(board.cols));
    let [ours, theirs] = [right.pattern(), &answer.cells]
        .map(|it| TextOptions::new().cells(it, &shared.into()).ok());
    let unshared =
        given.rows * given.cols + board.rows * board.cols - 2 * shared.rows * shared.cols;
    Some((ours? ^ theirs?).count_ones() + unshared)
}
