//! The engine: one rank's rows of a board.

use std::ops::Range;
use std::thread;

use torula_grid::{BitGrid, Pos};
use torula_life::{
    Board, Bounds, Control, Count, Engine, EngineError, Pattern, Point, Rule, Topology, Viewport,
    World, checksum_of_parts, checksum_part,
};

use crate::cluster::{Cluster, LEADER};
use crate::error::{MpiError, Result};
use crate::seam::Seams;
use crate::split::{NAME, Split};

/// One rank's rows of a board that is spread over a [`Cluster`].
///
/// As an [`Engine`] it stands for the whole board, and every method that touches cells is
/// collective. An advance stops on all ranks soon after any rank's [`Control`] says so.
/// [`Engine::to_world`] gives the whole board to every rank: to keep each to its own rows, use
/// [`checksum`](Self::checksum) and [`save_pbm`](Self::save_pbm).
#[derive(Debug)]
pub struct Band {
    pub(crate) cluster: Cluster,
    pub(crate) topology: Topology,
    pub(crate) split: Split,
    pub(crate) board: Board,
    pub(crate) seams: Seams,
}

impl Band {
    /// Which rows of the board this rank has.
    pub fn rows(&self) -> Range<usize> {
        self.split.rows_of(self.cluster.rank())
    }

    /// The cells of those rows.
    pub fn cells(&self) -> &BitGrid {
        self.board.cells()
    }

    /// The [`checksum`](torula_life::checksum) of the whole board. Collective.
    pub fn checksum(&self) -> u64 {
        let parts = self.cluster.share(checksum_part(self.cells(), self.rows().start));
        checksum_of_parts(self.split.size, parts)
    }

    /// The whole world on the leader, and `None` on the other ranks. Collective.
    ///
    /// # Errors
    ///
    /// If the board does not fit in the leader's memory.
    pub fn gather(&self) -> Result<Option<World>> {
        self.gather_on(LEADER)
    }

    fn gather_on(&self, root: usize) -> Result<Option<World>> {
        let (cluster, own) = (&self.cluster, self.cells());
        let whole = (cluster.rank() == root).then(|| BitGrid::try_new(self.split.size));
        let Some(mut whole) = cluster.agree(whole.transpose().map_err(MpiError::from))? else {
            cluster.network.transfer(&[(root, own.words())], &mut []);
            return Ok(None);
        };
        whole.edit_words(|words| {
            for rank in 0..cluster.ranks() {
                let (rows, stride) = (self.split.rows_of(rank), own.words_per_row());
                let words = &mut words[rows.start * stride..rows.end * stride];
                if rank == root {
                    words.copy_from_slice(own.words());
                } else {
                    cluster.network.transfer(&[], &mut [(rank, words)]);
                }
            }
        });
        Ok(Some(self.world_of(whole.into())))
    }

    /// A world with the present rule, board and generation. `pattern` is empty or fills the board.
    pub(crate) fn world_of(&self, pattern: Pattern) -> World {
        let world = World::builder(pattern).topology(self.topology).rule(self.rule().clone());
        world.generation(self.generation()).build().expect("the pattern fits")
    }

    /// The band's cells where they lie on the board.
    fn pattern(&self) -> Result<Pattern, EngineError> {
        Ok(self.board.to_world()?.into_pattern().moved_to(Point::new(self.rows().start, 0)))
    }

    /// Runs no more generations than the seams are deep. Returns whether any rank said `stop`.
    fn round(&mut self, generations: u64, stop: bool) -> bool {
        let Self { cluster, board, seams, .. } = self;
        let edges = seams.open(board.cells());
        let (halos, stops) = thread::scope(|scope| {
            let exchange =
                scope.spawn(|| (seams.exchange(cluster, &edges), cluster.share(stop.into())));
            board.run(generations);
            exchange.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        seams.close(board, &halos, generations);
        stops.contains(&1)
    }
}

impl Engine for Band {
    fn name(&self) -> &'static str {
        NAME
    }

    fn rule(&self) -> &Rule {
        self.board.rule()
    }

    fn topology(&self) -> Topology {
        self.topology
    }

    fn generation(&self) -> Count {
        self.board.generation()
    }

    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        if self.cluster.ranks() == 1 {
            return self.board.advance(generations, control);
        }
        let (mut done, mut stopped) = (Count::ZERO, false);
        while let Some(left) = generations.checked_sub(&done).filter(|left| !left.is_zero())
            && !stopped
        {
            let next = u64::try_from(&left).unwrap_or(u64::MAX).min(self.split.depth() as u64);
            stopped = self.round(next, control.should_stop());
            done += next;
            control.report(done.to_f64() / generations.to_f64());
        }
        Ok(done)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        let pos = point.to_pos().filter(|&pos| self.split.size.contains(pos));
        let pos = self.cluster.agree(pos.ok_or_else(|| EngineError::Outside(point.clone())))?;
        if self.rows().contains(&pos.row) {
            self.board.set(Pos::new(pos.row - self.rows().start, pos.col), alive);
        }
        Ok(())
    }

    fn to_world(&self) -> Result<World, EngineError> {
        let mut own = None;
        for root in 0..self.cluster.ranks() {
            own = own.or(self.gather_on(root)?);
        }
        Ok(own.expect("each rank had its turn"))
    }

    fn board_checksum(&self) -> Result<Option<u64>, EngineError> {
        Ok(Some(self.checksum()))
    }

    fn cell(&self, point: &Point) -> Result<bool, EngineError> {
        let own = self.board.cell(&Point::new(&point.row - self.rows().start, &point.col))?;
        Ok(self.cluster.share(own.into()).contains(&1))
    }

    fn population(&self) -> Result<Count, EngineError> {
        Ok(self.cluster.share(self.board.count_alive()).iter().sum::<u64>().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>, EngineError> {
        let live = self.cells().bounding_rect();
        // The union of all ranks' ranges on one axis: the least start and the greatest end.
        let span = |own: Option<Range<usize>>, by: usize| {
            let (start, end) = own.map_or((usize::MAX, 0), |own| (own.start + by, own.end + by));
            let start = self.cluster.share(start as u64).into_iter().fold(u64::MAX, u64::min);
            start..self.cluster.share(end as u64).into_iter().fold(0, u64::max)
        };
        let rows = span(live.map(|live| live.rows()), self.rows().start);
        let cols = span(live.map(|live| live.cols()), 0);
        Ok((!rows.is_empty()).then(|| {
            let last = Point::new(rows.end - 1, cols.end - 1);
            Bounds::spanning(&Point::new(rows.start, cols.start), &last)
        }))
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid, EngineError> {
        let cluster = &self.cluster;
        let own = cluster.agree(self.pattern().and_then(|own| Ok(own.view(viewport)?)))?;
        let (mut picture, mut other) = (own.clone(), own.clone());
        for distance in 1..cluster.ranks() {
            let [to, from] = [distance, cluster.ranks() - distance]
                .map(|by| (cluster.rank() + by) % cluster.ranks());
            other.edit_words(|words| {
                cluster.network.transfer(&[(to, own.words())], &mut [(from, words)]);
            });
            picture |= &other;
        }
        Ok(picture)
    }
}
