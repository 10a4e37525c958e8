//! The engine.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::ops::Range;

use torula_grid::{BitGrid, Size};
use torula_life::internal::{advance_by, check_two_states, debug_engine};
use torula_life::{
    Control, Coord, Count, Engine, EngineError, Pattern, Point, Rule, Topology, Viewport, World,
};
use wgpu::ComputePipeline;

use crate::device::{Gpu, Job};
use crate::error::{GpuError, Result};
use crate::options::GpuOptions;
use crate::pace::Pace;
use crate::plan::Plan;
use crate::shader::{self, Generator};
use crate::slabs::Slabs;

const NAME: &str = "gpu";

/// A bounded world that is stored and stepped on a GPU.
///
/// The cells stay on the device, at a little over two bits each, and are counted there.
/// [`Engine::view`] fetches the rows in its viewport; [`Engine::to_world`] and [`Engine::bounds`] fetch
/// them all. Once the device has failed, so does every call that touches cells.
pub struct GpuBoard {
    gpu: Gpu,
    slabs: Slabs,
    generator: Generator,
    /// By depth. Each is compiled when it is first needed.
    kernels: HashMap<usize, Kernel>,
    counter: ComputePipeline,
    pace: Pace,
    rule: Rule,
    topology: Topology,
    size: Size,
    generation: Count,
}

/// A shader, and the dispatches of its pass from each side of the slabs to the other.
struct Kernel {
    pipeline: ComputePipeline,
    passes: [Vec<Job>; 2],
}

impl GpuOptions {
    /// Copies a world to the GPU.
    ///
    /// # Errors
    ///
    /// As for [`GpuBoard::new`], or if there is no such adapter, or the board passes the cap.
    pub fn start(&self, world: World) -> Result<GpuBoard, EngineError> {
        let topology = world.topology();
        let on_plane = EngineError::Unsupported { engine: NAME, what: "the unbounded plane" };
        let size = topology.size().ok_or(on_plane)?;
        check_two_states(&world, NAME)?;
        let boundary = topology.boundary().ok_or(GpuError::Topology(topology))?;
        if let Some(cap) = self.memory.filter(|&cap| Plan::bytes_for(size) > cap) {
            return Err(EngineError::OutOfMemory { cap });
        }
        let cells = world.to_bits()?;

        let gpu = Gpu::open(self.adapter.as_deref())?;
        let max_bytes = gpu.max_buffer_bytes().min(self.max_buffer_bytes.unwrap_or(u64::MAX));
        let slabs = Slabs::allocate(&gpu, &Plan::split(size, max_bytes)?)?;
        slabs.upload(&gpu, &cells)?;
        let mut board = GpuBoard {
            counter: gpu.compile(&shader::count())?,
            generator: Generator::new(world.rule(), boundary),
            kernels: HashMap::new(),
            pace: Pace::new(),
            rule: world.rule().clone(),
            generation: world.generation().clone(),
            gpu,
            slabs,
            topology,
            size,
        };
        // Compile now, so that a driver error comes at the start and the first step is not delayed.
        board.run_passes(board.generator.depth(), 0)?;
        Ok(board)
    }
}

impl GpuBoard {
    /// Copies a world to the most powerful GPU. Use [`GpuOptions`] to choose another.
    ///
    /// # Errors
    ///
    /// If the edges are not wrapping, dead or frozen, there is no GPU, or the board does not fit on it.
    pub fn new(world: World) -> Result<Self, EngineError> {
        GpuOptions::new().start(world)
    }

    /// The name of the GPU, and of the interface that it is reached through.
    pub fn adapter(&self) -> &str {
        &self.gpu.name
    }

    /// Submits as many of `wanted` generations as are quick to run, and returns how many that is.
    fn submit(&mut self, wanted: usize) -> Result<usize> {
        let depth = self.generator.depth().min(wanted);
        let passes = (self.pace.dispatches() / self.slabs.len()).clamp(1, wanted / depth);
        self.run_passes(depth, passes)?;
        Ok(passes * depth)
    }

    fn run_passes(&mut self, depth: usize, passes: usize) -> Result<()> {
        let Self { gpu, slabs, .. } = self;
        let kernel = match self.kernels.entry(depth) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let pipeline = gpu.compile(&self.generator.step(depth))?;
                let passes = [0, 1].map(|from| slabs.pass(gpu, &pipeline, from));
                new.insert(Kernel { pipeline, passes })
            }
        };
        let jobs = kernel.passes.iter().cycle().skip(slabs.now).take(passes).flatten();
        self.pace.run(gpu, &kernel.pipeline, &Vec::from_iter(jobs.cloned()))?;
        slabs.now = (slabs.now + passes) % 2;
        Ok(())
    }

    fn fetch(&self, rows: Range<usize>) -> Result<Pattern, EngineError> {
        let mut cells = BitGrid::try_new(Size::new(rows.len(), self.size.cols))?;
        self.slabs.download(&self.gpu, rows.start, &mut cells)?;
        Ok(Pattern::from(cells).moved_to(Point::new(rows.start, 0)))
    }
}

impl Engine for GpuBoard {
    fn name(&self) -> &'static str {
        NAME
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        self.topology
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        let done = advance_by(generations, control, |left| {
            let ran = self.submit(usize::try_from(left).unwrap_or(usize::MAX))?;
            self.generation += ran;
            Ok::<_, GpuError>(ran.into())
        })?;
        self.pace.finish(&self.gpu)?;
        self.gpu.check_finished()?;
        Ok(done)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        let pos = point.to_pos().filter(|&pos| self.size.contains(pos));
        let pos = pos.ok_or_else(|| EngineError::Outside(point.clone()))?;
        Ok(self.slabs.set(&self.gpu, pos, alive)?)
    }

    fn to_world(&self) -> Result<World, EngineError> {
        let world = World::builder(self.fetch(0..self.size.rows)?).topology(self.topology);
        let world = world.rule(self.rule.clone()).generation(self.generation()).build();
        Ok(world.expect("the cells are as large as their board"))
    }

    fn cell(&self, point: &Point) -> Result<bool, EngineError> {
        let pos = point.to_pos().filter(|&pos| self.size.contains(pos));
        Ok(pos.map_or(Ok(false), |pos| self.slabs.get(&self.gpu, pos))?)
    }

    fn population(&self) -> Result<Count, EngineError> {
        Ok(self.slabs.count(&self.gpu, &self.counter)?.into())
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid, EngineError> {
        let on_board = |row: Coord| {
            let row = row.clamp(Coord::ZERO, self.size.rows.into());
            usize::try_from(&row).expect("it is no more than the height")
        };
        let seen = viewport.bounds();
        let rows = on_board(seen.top_left.row.clone())..on_board(seen.end().row);
        Ok(self.fetch(rows)?.view(viewport)?)
    }
}

impl fmt::Debug for GpuBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "GpuBoard", f)
    }
}

#[cfg(test)]
mod tests {
    use torula_life::Soup;

    use super::*;

    #[test]
    #[ignore = "needs a GPU adapter"]
    fn work_that_was_dropped_in_silence_is_an_error() {
        let mut board = GpuBoard::new(World::random(Soup::new(1)).build().unwrap()).unwrap();
        board.step_by(8).unwrap();
        board.gpu.started.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        for error in [board.step_by(9).unwrap_err(), board.to_world().unwrap_err()] {
            assert!(error.to_string().ends_with("it dropped some of its work"), "{error}");
        }
    }

    #[test]
    #[ignore = "needs a GPU adapter"]
    fn a_lost_device_is_an_error_of_every_call() {
        let mut board = GpuBoard::new(World::random(Soup::new(1)).build().unwrap()).unwrap();
        board.step_by(8).unwrap();
        board.gpu.device.destroy();
        let errors = [
            board.step_by(9).unwrap_err(),
            board.population().unwrap_err(),
            board.to_world().unwrap_err(),
            board.set_cell(&Point::ORIGIN, true).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().starts_with("the GPU was lost"), "{error}");
        }
    }
}
