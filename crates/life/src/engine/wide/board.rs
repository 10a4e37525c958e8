//! A board as two buffers of bit planes.

use std::mem;
use std::sync::Arc;

use torula_grid::{BitGrid, Pos, Rect, Size};

use super::pass::{Area, Pass, size_of_area};
use crate::engine::control::Latch;
use crate::engine::dense::restore_border;
use crate::engine::{Control, EngineError, Result};
use crate::geometry::{Boundary, Point};
use crate::kernel::Effort;
use crate::kernel::stencil::{Stencil, Window};
use crate::pattern::bits::bitmap_bytes;
use crate::pattern::{Pattern, bits_of, state_in};
use crate::rule::Rule;
use crate::simd::Cpu;

/// On a board of this many cells, a shorter circuit repays the search for it.
const CELLS_FOR_THOROUGH: usize = 1 << 20;

pub(super) struct PlaneBoard {
    pub stencil: Arc<Stencil>,
    /// Shared with the worlds that were taken from it.
    now: Vec<Arc<BitGrid>>,
    next: Vec<Arc<BitGrid>>,
    size: Size,
}

impl PlaneBoard {
    /// `pattern` is framed by the board.
    pub(super) fn new(
        pattern: Pattern,
        size: Size,
        rule: &Rule,
        cpu: Cpu,
        cap: usize,
    ) -> Result<Self> {
        let is_large = size.checked_area().is_none_or(|cells| cells >= CELLS_FOR_THOROUGH);
        let stencil =
            Stencil::new(rule, if is_large { Effort::Thorough } else { Effort::Quick }, cpu);
        let mut board =
            Self { stencil: Arc::new(stencil), now: Vec::new(), next: Vec::new(), size };
        board.check_room(2, cap)?;
        let planes = pattern.planes(board.stencil.planes());
        // Free the source before allocating the second buffer.
        drop(pattern);
        for plane in planes {
            board.now.push(plane.into_shared()?);
        }
        for _ in 0..board.now.len() {
            board.next.push(Arc::new(BitGrid::try_new(size)?));
        }
        Ok(board)
    }

    fn check_room(&self, buffers: usize, cap: usize) -> Result<()> {
        let bytes = bitmap_bytes(self.size).saturating_mul(buffers * self.stencil.planes());
        if bytes > cap { Err(EngineError::OutOfMemory { cap }) } else { Ok(()) }
    }

    pub(super) fn live(&self) -> &BitGrid {
        &self.now[0]
    }

    pub(super) fn planes(&self) -> Vec<Pattern> {
        self.now.iter().cloned().map(Pattern::from_shared).collect()
    }

    pub(super) fn state(&self, point: &Point) -> u8 {
        point
            .to_pos()
            .filter(|&pos| self.size.contains(pos))
            .map_or(0, |pos| state_in(&self.now, pos))
    }

    pub(super) fn set(&mut self, pos: Pos, state: u8, cap: usize) -> Result<()> {
        if self.now.iter().any(|plane| Arc::strong_count(plane) > 1) {
            self.check_room(3, cap)?;
        }
        self.now
            .iter_mut()
            .zip(bits_of(state))
            .for_each(|(plane, bit)| Arc::make_mut(plane).set(pos, bit));
        Ok(())
    }

    /// Returns the generations run, which is 0 if `control` stopped it.
    pub(super) fn run(&mut self, pass: &Pass, control: &Control<'_>, cap: usize) -> Result<usize> {
        for plane in 0..self.next.len() {
            if Arc::strong_count(&self.next[plane]) > 1 {
                self.check_room(3, cap)?;
                self.next[plane] = Arc::new(BitGrid::try_new(self.size)?);
            }
        }
        let mut next: Vec<_> =
            self.next.drain(..).map(|it| Arc::unwrap_or_clone(it).into_words()).collect();
        let (block, stride, latch) =
            (self.block(pass), self.size.cols.div_ceil(64), Latch::new(control));
        let mut planes: Vec<_> =
            next.iter_mut().map(|words| words.chunks_mut(block.rows * stride)).collect();
        let band = |top| (top, Vec::from_iter(planes.iter_mut().filter_map(Iterator::next)));
        let bands = (0..self.size.rows).step_by(block.rows).map(band).collect();
        pass.share(bands, self.size.rows * self.size.cols, |(top, mut band)| {
            for left in (0..self.size.cols).step_by(block.cols).take_while(|_| !latch.should_stop())
            {
                let part = Rect::new(Pos::new(top, left), block).intersection(self.size.into());
                self.step_part(pass, part.expect("its corner is on the board"), &mut band);
            }
        });
        for (mut words, now) in next.into_iter().zip(&self.now) {
            if pass.topology.boundary() == Some(Boundary::Frozen) {
                restore_border(now, 0, &mut words);
            }
            let plane = BitGrid::from_words(self.size, words).expect("it has the same words");
            self.next.push(Arc::new(plane));
        }
        if latch.has_stopped() {
            return Ok(0);
        }
        mem::swap(&mut self.now, &mut self.next);
        Ok(pass.depth)
    }

    /// A size that cuts the board into nearly equal parts, of whole words.
    fn block(&self, pass: &Pass) -> Size {
        let (Size { rows, cols }, most) = (self.size, self.stencil.block(pass.depth));
        // Each thread gets as many bands, unless they would be mostly halo.
        let bands = rows.div_ceil(most.rows).next_multiple_of(pass.threads(rows * cols));
        let bands = bands.min(rows.div_ceil(most.rows / 4));
        let strips = cols.div_ceil(most.cols);
        Size::new(rows.div_ceil(bands), cols.div_ceil(strips).next_multiple_of(64))
    }

    /// Writes the future of a part to its `band`, which has its rows of each plane.
    fn step_part(&self, pass: &Pass, part: Rect, band: &mut [&mut [u64]]) {
        let area = [part.rows(), part.cols()].map(|it| it.start as i64..it.end as i64);
        let (stride, words) =
            (self.size.cols.div_ceil(64), part.cols().start / 64..part.cols().end.div_ceil(64));
        let copy = |window: &mut Window, piece: &Area, to| {
            let corner = Pos::new(piece[0].start as usize, piece[1].start as usize);
            window.copy_in(&self.now, Rect::new(corner, size_of_area(piece)), to);
        };
        let put = |window: &Window| {
            for (index, plane) in band.iter_mut().enumerate() {
                let rows = plane.chunks_exact_mut(stride).zip(window.rows(index));
                rows.for_each(|(row, cells)| row[words.clone()].copy_from_slice(cells));
            }
        };
        if pass.step(&area, copy, put).is_none() {
            band.iter_mut()
                .flat_map(|it| it.chunks_exact_mut(stride))
                .for_each(|row| row[words.clone()].fill(0));
        }
    }
}
