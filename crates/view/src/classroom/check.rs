//! Checking an answer, and finding its first wrong cell and the likely mistake.

use torula::grid::Symmetry;
use torula::io::Document;
use torula::life::{Boundary, Control, Count, Engine, EngineError, Pattern, Point, World};

use super::answer::{Answer, Comparison};
use super::mistake::is_on_border;
use super::report::{Fault, WrongCell};
use super::{Check, Mistake, TextOptions};
use crate::Error;

const BOARD_EDGES: [Boundary; 3] = [Boundary::Wrap, Boundary::Dead, Boundary::Frozen];

/// Bugs are replayed cell by cell, so only for runs of up to this many cell updates.
const MAX_REPLAYED_CELLS: f64 = 1e7;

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
/// If an engine fails.
pub fn check(
    before: &World,
    after: &Document,
    generations: &Count,
    start: impl Fn(World) -> Result<Box<dyn Engine>, EngineError>,
) -> Result<Check, Error> {
    let checker =
        Checker { before, answer: Answer::new(after, before), generations, start: &start };
    let right = checker.run(before.clone(), generations)?;
    let mut found = Check { generations: generations.clone(), fault: None, mistakes: Vec::new() };
    if !checker.answer.is(&right.framed_pattern()) {
        found.fault = Some(checker.fault(&right)?);
        found.mistakes = checker.mistakes(&right)?;
    }
    Ok(found)
}

struct Checker<'a> {
    before: &'a World,
    answer: Answer,
    generations: &'a Count,
    start: &'a dyn Fn(World) -> Result<Box<dyn Engine>, EngineError>,
}

impl Checker<'_> {
    fn run(&self, world: World, generations: &Count) -> Result<World, EngineError> {
        let mut engine = (self.start)(world)?;
        engine.advance(generations, &Control::new())?;
        engine.to_world()
    }

    fn fault(&self, right: &World) -> Result<Fault, Error> {
        let board = right.topology().size();
        if let (Some(given), Some(right)) = (self.answer.size, board)
            && given != right
        {
            return Ok(Fault::Size { given, right });
        }
        let (mut given, right) = (self.answer.laid_on(right.pattern()), right.pattern());
        let mut compared = Comparison::of(&given, right, board)?;
        // A stray outer cell shifts the alignment, so the unmoved answer may match better.
        if let Some(unmoved) = Comparison::of(&self.answer.cells, right, board)?
            && compared.as_ref().is_none_or(|moved| unmoved.wrong < moved.wrong)
        {
            (given, compared) = (self.answer.cells.clone(), Some(unmoved));
        }
        let Some(Comparison { wrong, first: point, boards }) = compared else {
            return Ok(Fault::Vast);
        };
        let is_frozen = self.before.topology().boundary() == Some(Boundary::Frozen)
            && point.to_pos().zip(board).is_some_and(|(pos, size)| is_on_border(pos, size));
        let (should_live, past) = (!given.contains(&point), self.past_of(&point)?);
        Ok(Fault::Cells { wrong, first: WrongCell { point, should_live, past, is_frozen }, boards })
    }

    /// A cell's state and number of neighbors, one generation before the end.
    fn past_of(&self, point: &Point) -> Result<Option<(bool, usize)>, Error> {
        let Some(earlier) = self.generations.checked_sub(&1u32.into()) else { return Ok(None) };
        let past = self.run(self.before.clone(), &earlier)?;
        Ok(Some((past.pattern().contains(point), past.live_neighbors(point))))
    }

    /// The first explanation that fits, with the simplest tried first.
    fn mistakes(&self, right: &World) -> Result<Vec<Mistake>, Error> {
        let topology = self.before.topology();
        let other_edges = BOARD_EDGES
            .into_iter()
            .filter(|&edges| topology.size().is_some() && topology.boundary() != Some(edges));
        let gives_answer = |world: World, generations: &Count| -> Result<bool, Error> {
            Ok(self.answer.is(&self.run(world, generations)?.framed_pattern()))
        };

        let one_fewer = self.generations.checked_sub(&1u32.into());
        for generations in one_fewer.into_iter().chain([self.generations + 1u32]) {
            if gives_answer(self.before.clone(), &generations)? {
                return Ok(vec![Mistake::Generations(generations)]);
            }
        }
        for edges in other_edges.clone() {
            let world = self.before.clone().into_builder().boundary(edges).build()?;
            if gives_answer(world, self.generations)? {
                return Ok(vec![Mistake::Edges(edges)]);
            }
        }
        if self.is_transpose_of(right) {
            return Ok(vec![Mistake::Transposed]);
        }
        let own_edges = topology.boundary().map(|edges| (edges, None));
        let wrong_edges = other_edges.map(|edges| (edges, Some(Mistake::Edges(edges))));
        for (edges, also) in own_edges.into_iter().chain(wrong_edges) {
            if let Some(bug) = self.bug(edges)? {
                return Ok([bug].into_iter().chain(also).collect());
            }
        }
        Ok(Vec::new())
    }

    fn is_transpose_of(&self, right: &World) -> bool {
        let framed = right.framed_pattern();
        let Ok(cells) = TextOptions::new().cells(&framed, framed.frame()) else { return false };
        let corner = &framed.frame().top_left;
        let swapped = Pattern::from(cells.transformed(Symmetry::Transpose));
        self.answer.is(&swapped.moved_to(Point::new(&corner.col, &corner.row)))
    }

    /// The bug that gives the answer with these edges, if one does.
    fn bug(&self, edges: Boundary) -> Result<Option<Mistake>, Error> {
        let mut area = self.before.framed_pattern().frame().clone();
        if edges == Boundary::Unbounded {
            // Room to grow in, on a board whose edges are never reached.
            let margin = self.generations + 2u32;
            area.top_left = &area.top_left - &Point::new(margin.clone(), margin.clone());
            (area.rows, area.cols) = (area.rows + &margin * 2u32, area.cols + &margin * 2u32);
        }
        let steps = self.generations.to_f64();
        if area.rows.to_f64() * area.cols.to_f64() * steps.max(1.0) > MAX_REPLAYED_CELLS {
            return Ok(None);
        }
        let (start, rule) =
            (TextOptions::new().cells(self.before.pattern(), &area)?, self.before.rule());
        Ok(Mistake::LOOP_BUGS.into_iter().find(|bug| {
            let end = (0..steps as u64).fold(start.clone(), |past, _| bug.step(&past, rule, edges));
            self.answer.is(&Pattern::from(end).moved_to(area.top_left.clone()))
        }))
    }
}
