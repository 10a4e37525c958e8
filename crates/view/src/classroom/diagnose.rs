//! Finding the mistake behind a wrong answer, by making each and comparing the result.

use std::iter;

use torula::grid::{BitGrid, Edges, Symmetry};
use torula::life::{Boundary, Bounds, Count, Pattern, Point, Topology, World, WorldBuilder};

use super::check::Checker;
use super::mistake::without_diagonals;
use super::{Mistake, TextOptions, infer};
use crate::Error;

const BOARD_EDGES: [Boundary; 3] = [Boundary::Wrap, Boundary::Dead, Boundary::Frozen];

/// Bugs are replayed cell by cell, so only for runs of up to this many cell updates.
const MAX_REPLAYED_CELLS: f64 = 1e7;

impl Checker<'_> {
    /// The first explanation that fits, with the simplest tried first.
    ///
    /// The boards' cells are `given` where they fit best, and so many of them are `wrong`.
    pub(super) fn mistakes(
        &self,
        given: &[Pattern],
        wrong: Option<usize>,
    ) -> Result<Vec<Mistake>, Error> {
        for candidate in self.candidates() {
            if self.is_explained_by(&candidate)? {
                return Ok(candidate);
            }
        }
        for (edges, also) in self.edges() {
            let Some(area) = self.replay_area(edges) else { continue };
            let cells = |pattern| TextOptions::new().cells(pattern, &area);
            let boards = given.iter().map(cells).collect::<Result<Vec<_>, _>>()?;
            let Some(first) = self.first_generation(self.generations) else { break };
            let run = infer::Run {
                start: cells(self.before.pattern())?,
                edges,
                first: first.to_f64() as usize,
                boards,
            };
            // A rule is no explanation if it has as many slips as it explains.
            let max_changes = wrong.unwrap_or(0).saturating_sub(1);
            if let Some(rule) = run.nearest_rule(self.before.rule(), max_changes, also.is_none()) {
                let candidate: Vec<_> = iter::once(Mistake::Rule(rule)).chain(also).collect();
                if self.is_explained_by(&candidate)? {
                    return Ok(candidate);
                }
            }
        }
        Ok(Vec::new())
    }

    /// The question's edges, and then the others that a board could have, each with its mistake.
    fn edges(&self) -> impl Iterator<Item = (Boundary, Option<Mistake>)> + Clone {
        let topology = self.before.topology();
        let is_other = move |&edges: &Boundary| {
            topology.size().is_some() && topology.boundary() != Some(edges)
        };
        let others = BOARD_EDGES
            .into_iter()
            .filter(is_other)
            .map(|edges| (edges, Some(Mistake::Edges(edges))));
        topology.boundary().map(|edges| (edges, None)).into_iter().chain(others)
    }

    fn candidates(&self) -> Vec<Vec<Mistake>> {
        let one_fewer = self.generations.checked_sub(&1u32.into());
        let counts =
            one_fewer.into_iter().chain([self.generations + 1u32]).map(Mistake::Generations);
        let alone =
            counts.chain(self.edges().filter_map(|(_, also)| also)).chain([Mistake::Transposed]);
        let mut candidates: Vec<_> = alone.map(|mistake| vec![mistake]).collect();
        let with_edges = |mistake: Mistake, also: &Option<Mistake>| {
            iter::once(mistake).chain(also.clone()).collect()
        };
        for (_, also) in self.edges() {
            candidates.extend(Mistake::LOOP_BUGS.map(|bug| with_edges(bug, &also)));
        }
        if let Some(size) = self.before.topology().size() {
            let cylinders = [Edges::WRAPPED_ROWS, Edges::WRAPPED_COLS]
                .map(|edges| Topology::board(size, edges));
            candidates.extend(cylinders.map(|cylinder| vec![Mistake::OneAxis(cylinder)]));
            candidates.push(vec![Mistake::NegativeIndex]);
        }
        let no_diagonals = Mistake::NoDiagonals(without_diagonals(self.before.rule()));
        candidates.extend(self.edges().map(|(_, also)| with_edges(no_diagonals.clone(), &also)));
        candidates
    }

    /// Whether a program that makes these mistakes gives every board of the answer.
    fn is_explained_by(&self, mistakes: &[Mistake]) -> Result<bool, Error> {
        let (mut world, mut last) = (self.before.clone().into_builder(), self.generations);
        let (mut bug, mut is_transposed) = (None, false);
        for mistake in mistakes {
            match mistake {
                Mistake::Generations(count) => last = count,
                Mistake::Edges(edges) => world = world.boundary(*edges),
                Mistake::OneAxis(cylinder) => world = world.topology(*cylinder),
                Mistake::NoDiagonals(rule) | Mistake::Rule(rule) => {
                    world = world.rule(rule.clone());
                }
                Mistake::Transposed => is_transposed = true,
                Mistake::NegativeIndex => {
                    (world, bug) = (world.boundary(Boundary::Wrap), Some(mistake));
                }
                _ => bug = Some(mistake),
            }
        }
        let Some(first) = self.first_generation(last) else { return Ok(false) };
        match bug {
            Some(bug) => self.is_replayed(&world.build()?, bug, &first),
            None => self.is_run(world, first, is_transposed),
        }
    }

    fn is_run(
        &self,
        world: WorldBuilder,
        first: Count,
        is_transposed: bool,
    ) -> Result<bool, Error> {
        // An engine that was chosen by name may not take this rule or these edges.
        let Ok(results) = self.run(world.build()?, first) else { return Ok(false) };
        for (answer, result) in self.answers.iter().zip(results) {
            let framed = result?.framed_pattern();
            let expected = if is_transposed { transposed(&framed) } else { Some(framed) };
            if !expected.is_some_and(|cells| answer.is(&cells)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_replayed(&self, world: &World, bug: &Mistake, first: &Count) -> Result<bool, Error> {
        let Some(edges) = world.topology().boundary() else { return Ok(false) };
        let Some(area) = self.replay_area(edges) else { return Ok(false) };
        let start = TextOptions::new().cells(world.pattern(), &area)?;
        let step = |past: &BitGrid| Some(bug.step(past, world.rule(), edges));
        let mut results = iter::successors(Some(start), step).skip(first.to_f64() as usize);
        let mut result =
            || results.next().map(|bits| Pattern::from(bits).moved_to(area.top_left.clone()));
        Ok(self.answers.iter().all(|answer| result().is_some_and(|cells| answer.is(&cells))))
    }

    /// The cells to replay one by one, unless they are too many.
    fn replay_area(&self, edges: Boundary) -> Option<Bounds> {
        let mut area = self.before.framed_pattern().frame().clone();
        if edges == Boundary::Unbounded {
            // Room to grow in, on a board whose edges are never reached.
            let margin = self.generations + 2u32;
            area.top_left = &area.top_left - &Point::new(margin.clone(), margin.clone());
            (area.rows, area.cols) = (area.rows + &margin * 2u32, area.cols + &margin * 2u32);
        }
        let updates = area.rows.to_f64() * area.cols.to_f64() * self.generations.to_f64().max(1.0);
        (updates <= MAX_REPLAYED_CELLS).then_some(area)
    }
}

fn transposed(framed: &Pattern) -> Option<Pattern> {
    let cells = TextOptions::new().cells(framed, framed.frame()).ok()?;
    let corner = &framed.frame().top_left;
    let swapped = Pattern::from(cells.transformed(Symmetry::Transpose));
    Some(swapped.moved_to(Point::new(&corner.col, &corner.row)))
}
