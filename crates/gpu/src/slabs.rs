//! The cells on the device: two generations of each slab, and the copies to and from them.

use std::ops::Range;

use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use torula_grid::{BitGrid, Pos};
use wgpu::{Buffer, BufferUsages, ComputePipeline};

use crate::device::{Gpu, Job};
use crate::error::Result;
use crate::plan::Plan;
use crate::strip::{self, STRIP_BYTES, STRIP_COLS, Strip};

/// Copies go in pieces of about this many strips, so that the host never holds the board twice.
const PIECE_STRIPS: usize = 1 << 20;

const CELLS: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

#[derive(Debug)]
struct Slab {
    plan: Plan,
    uniform: Buffer,
    sides: [Buffer; 2],
}

#[derive(Debug)]
pub(crate) struct Slabs {
    slabs: Vec<Slab>,
    /// Which side of each slab holds the present generation.
    pub now: usize,
}

impl Slabs {
    pub(crate) fn allocate(gpu: &Gpu, plans: &[Plan]) -> Result<Self> {
        let slab = |(index, plan): (usize, &Plan)| {
            let fields = plan.uniform(&plans[(index + plans.len() - 1) % plans.len()]);
            let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
            let uniform = gpu.buffer(size_of_val(&fields) as u64, usage)?;
            gpu.write(&uniform, 0, bytes_of(&fields))?;
            let side = || gpu.buffer(plan.offset_of(plan.rows.end), CELLS);
            Ok(Slab { plan: plan.clone(), uniform, sides: [side()?, side()?] })
        };
        Ok(Self { slabs: plans.iter().enumerate().map(slab).collect::<Result<_, _>>()?, now: 0 })
    }

    pub(crate) fn len(&self) -> usize {
        self.slabs.len()
    }

    /// For each slab, the bindings and the workgroups of a pass that reads side `from`.
    pub(crate) fn pass(&self, gpu: &Gpu, step: &ComputePipeline, from: usize) -> Vec<Job> {
        let count = self.slabs.len();
        let job = |(index, Slab { plan, uniform, sides }): (usize, &Slab)| {
            let [above, below] =
                [count - 1, 1].map(|by| &self.slabs[(index + by) % count].sides[from]);
            let buffers = [uniform, &sides[from], above, below, &sides[1 - from]];
            (gpu.bind(step, &buffers), plan.workgroups())
        };
        self.slabs.iter().enumerate().map(job).collect()
    }

    pub(crate) fn count(&self, gpu: &Gpu, count: &ComputePipeline) -> Result<u64> {
        let mut halves = [0u32; 2];
        let total = gpu.buffer(size_of_val(&halves) as u64, CELLS)?;
        for Slab { plan, uniform, sides } in &self.slabs {
            let bindings = gpu.bind(count, &[uniform, &sides[self.now], &total]);
            gpu.dispatch(count, &[(bindings, plan.workgroups())]);
        }
        gpu.read(&total, 0, bytes_of_mut(&mut halves))?;
        gpu.check_finished()?;
        Ok(u64::from(halves[1]) << 32 | u64::from(halves[0]))
    }

    pub(crate) fn upload(&self, gpu: &Gpu, cells: &BitGrid) -> Result<()> {
        let mut piece = Vec::new();
        for (Slab { plan, sides, .. }, rows) in self.pieces(0..cells.size().rows) {
            piece.resize(rows.len() * plan.strips(), Strip::default());
            for (row, strips) in rows.clone().zip(piece.chunks_mut(plan.strips())) {
                strip::pack(cells.row_words(row), strips);
            }
            gpu.write(&sides[self.now], plan.offset_of(rows.start), cast_slice(&piece))?;
        }
        Ok(())
    }

    /// Fills an empty grid of the board's width, from row `top` on.
    pub(crate) fn download(&self, gpu: &Gpu, top: usize, cells: &mut BitGrid) -> Result<()> {
        let (wanted, stride) = (top..top + cells.size().rows, cells.words_per_row());
        let mut piece = Vec::new();
        cells.edit_words(|words| {
            let mut targets = words.chunks_mut(stride);
            for (Slab { plan, sides, .. }, rows) in self.pieces(wanted) {
                piece.resize(rows.len() * plan.strips(), Strip::default());
                gpu.read(&sides[self.now], plan.offset_of(rows.start), cast_slice_mut(&mut piece))?;
                for (strips, row) in piece.chunks(plan.strips()).zip(&mut targets) {
                    strip::unpack(strips, row);
                }
            }
            Ok(())
        })
    }

    pub(crate) fn get(&self, gpu: &Gpu, pos: Pos) -> Result<bool> {
        let ((buffer, at), (word, bit)) = (self.strip_of(pos), strip::locate(pos.col));
        let mut strip = Strip::default();
        gpu.read(buffer, at, bytes_of_mut(&mut strip))?;
        Ok(strip[word] & bit != 0)
    }

    pub(crate) fn set(&self, gpu: &Gpu, pos: Pos, alive: bool) -> Result<()> {
        let ((buffer, at), (word, bit)) = (self.strip_of(pos), strip::locate(pos.col));
        let mut strip = Strip::default();
        gpu.read(buffer, at, bytes_of_mut(&mut strip))?;
        strip[word] = if alive { strip[word] | bit } else { strip[word] & !bit };
        gpu.write(buffer, at, bytes_of(&strip))
    }

    /// The buffer that holds a cell, and where its strip starts there.
    fn strip_of(&self, pos: Pos) -> (&Buffer, u64) {
        let index = self.slabs.partition_point(|slab| slab.plan.rows.end <= pos.row);
        let Slab { plan, sides, .. } = &self.slabs[index];
        (&sides[self.now], plan.offset_of(pos.row) + (pos.col / STRIP_COLS) as u64 * STRIP_BYTES)
    }

    /// Cuts rows of the board into pieces that each lie in one slab.
    fn pieces(&self, rows: Range<usize>) -> impl Iterator<Item = (&Slab, Range<usize>)> {
        self.slabs.iter().flat_map(move |slab| {
            let (start, end) =
                (rows.start.max(slab.plan.rows.start), rows.end.min(slab.plan.rows.end));
            let height = PIECE_STRIPS.div_ceil(slab.plan.strips());
            (start..end).step_by(height).map(move |top| (slab, top..end.min(top + height)))
        })
    }
}
