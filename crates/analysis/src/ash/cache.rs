//! Running a shape alone to find its orbit and objects, with memoization.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use torula_grid::Offset;
use torula_life::{Control, EngineError, Rule, Simd, Tiled, World};

use super::moving_box::MovingBox;
use super::split::split;
use crate::apgcode::{Apgcode, Encoder};
use crate::motion::Motion;
use crate::shape::{Extent, Shape, sorted};

/// The cache is cleared when the cells and phases of its orbits add up to more than this.
const CAPACITY: u64 = 1 << 20;

/// Larger bodies are told apart by their boxes alone.
const MAX_FOOTPRINT: usize = 64;

/// A shape that is periodic when run alone, and what is known of its cycle.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub shape: Shape,
    pub motion: Motion,
    /// The population of each phase.
    pub populations: Vec<u64>,
    /// The box around all the phases of its first period.
    pub(super) envelope: Extent,
    pub(super) moving_box: MovingBox,
    /// The cells of all those phases, unless there are more than [`MAX_FOOTPRINT`].
    pub(super) footprint: Option<Vec<Offset>>,
    objects: OnceCell<Vec<Apgcode>>,
    changes: OnceCell<u64>,
}

/// The orbits found so far under one rule. Soups leave the same few shapes over and over.
///
/// Its methods give `None` once the control says to stop.
#[derive(Debug)]
pub(crate) struct OrbitCache<'a> {
    encoder: Encoder,
    plane: Tiled,
    pub control: Control<'a>,
    orbits: FxHashMap<Shape, Rc<Orbit>>,
    used: u64,
}

impl<'a> OrbitCache<'a> {
    pub(crate) fn new(rule: &Rule, simd: Simd, control: &Control<'a>) -> Result<Self, EngineError> {
        let empty = World::default().into_builder().rule(rule.clone()).build();
        Ok(Self {
            encoder: Encoder::new(rule),
            plane: Tiled::with_simd(empty.expect("any rule can be put on the plane"), simd)?,
            control: *control,
            orbits: FxHashMap::default(),
            used: 0,
        })
    }

    /// The scratch engine, reloaded with these cells.
    pub(crate) fn plane_of(
        &mut self,
        cells: impl IntoIterator<Item = Offset>,
    ) -> Option<&mut Tiled> {
        self.plane.load(cells).ok()?;
        Some(&mut self.plane)
    }

    /// What some cells become when left alone.
    pub(crate) fn run(&mut self, cells: &[Offset], generations: u64) -> Option<Vec<Offset>> {
        let (control, max_population) = (self.control, max_growth(cells.len() as u64));
        let plane = self.plane_of(cells.iter().copied())?;
        for done in (0..generations).step_by(Tiled::STRIDE as usize) {
            plane.run(Tiled::STRIDE.min(generations - done));
            if plane.count_alive() > max_population || control.should_stop() {
                return None;
            }
        }
        Some(plane.cells().collect())
    }

    /// The orbit of a shape, if it repeats within `max_period` generations.
    pub(super) fn orbit(&mut self, shape: &Shape, max_period: u64) -> Option<Rc<Orbit>> {
        if let Some(orbit) = self.orbits.get(shape) {
            // Apply the limit here too, so that a cache hit gives the same answer as a miss.
            return (orbit.motion.period <= max_period).then(|| Rc::clone(orbit));
        }
        let motion = self.find_motion(shape, max_period)?;
        let orbit = Rc::new(self.measure_orbit(shape, motion)?);
        if self.used > CAPACITY {
            self.orbits.clear();
            self.used = 0;
        }
        self.used += shape.population() + motion.period;
        self.orbits.insert(shape.clone(), Rc::clone(&orbit));
        Some(orbit)
    }

    fn find_motion(&mut self, shape: &Shape, max_period: u64) -> Option<Motion> {
        let max_population = max_growth(shape.population());
        self.plane_of(shape.cells())?;
        for period in 1..=max_period {
            self.plane.step();
            let population = self.plane.count_alive();
            if population == 0 || population > max_population || self.control.should_stop() {
                break;
            } else if population == shape.population()
                && let (later, shift) = Shape::of(self.plane.cells())
                && later == *shape
            {
                return Some(Motion { period, shift });
            }
        }
        None
    }

    fn measure_orbit(&mut self, shape: &Shape, motion: Motion) -> Option<Orbit> {
        let (mut populations, mut extents) = (Vec::new(), Vec::new());
        let mut footprint = Some(Vec::new());
        let plane = self.plane_of(shape.cells())?;
        for _ in 0..motion.period {
            footprint = footprint.and_then(|cells| {
                let mut cells = sorted(cells.into_iter().chain(plane.cells()));
                cells.dedup();
                (cells.len() <= MAX_FOOTPRINT).then_some(cells)
            });
            populations.push(plane.count_alive());
            extents.push(Extent::of_plane(plane));
            plane.step();
        }
        Some(Orbit {
            shape: shape.clone(),
            motion,
            populations,
            envelope: Extent::around(extents.iter().copied()),
            moving_box: MovingBox::around(motion, extents.into_iter()),
            footprint,
            objects: OnceCell::new(),
            changes: OnceCell::new(),
        })
    }

    /// How many births and deaths there are in a period.
    pub(super) fn changes(&mut self, orbit: &Orbit) -> Option<u64> {
        if let Some(&changes) = orbit.changes.get() {
            return Some(changes);
        }
        let control = self.control;
        let (plane, mut changes) = (self.plane_of(orbit.shape.cells())?, 0);
        for _ in 0..orbit.motion.period {
            let before: FxHashSet<_> = (!control.should_stop()).then(|| plane.cells().collect())?;
            plane.step();
            changes += before.symmetric_difference(&plane.cells().collect()).count() as u64;
        }
        Some(*orbit.changes.get_or_init(|| changes))
    }

    /// The code of each object that an orbit is made of.
    pub(super) fn objects<'o>(&mut self, orbit: &'o Orbit) -> Option<&'o [Apgcode]> {
        if let Some(objects) = orbit.objects.get() {
            return Some(objects);
        }
        self.plane_of(orbit.shape.cells())?;
        let parts =
            split(&mut self.plane, orbit.motion, self.encoder.is_hexagonal(), &self.control)?;
        let mut objects = Vec::new();
        if let [_] = parts[..] {
            let oversized = self.encoder.oversized(orbit.motion, orbit.shape.population());
            objects.push(self.apgcode(&orbit.shape, orbit.motion).unwrap_or(oversized));
        } else {
            for part in parts {
                let part = self.orbit(&Shape::of(part).0, orbit.motion.period)?;
                objects.extend_from_slice(self.objects(&part)?);
            }
        }
        (!self.control.should_stop()).then(|| &orbit.objects.get_or_init(|| objects)[..])
    }

    /// The code of a shape as a whole, unless it is too large.
    pub(super) fn apgcode(&mut self, shape: &Shape, motion: Motion) -> Option<Apgcode> {
        self.plane_of(shape.cells())?;
        let phases = (0..motion.period).map(|_| {
            self.plane.step();
            (!self.control.should_stop()).then(|| Shape::of(self.plane.cells()).0)
        });
        self.encoder.encode(motion, shape.population(), phases)
    }
}

/// When to give up on a part of a pattern, which can grow without bound when run alone.
fn max_growth(population: u64) -> u64 {
    100_000 + 100 * population
}
