//! Running shapes alone, and remembering those that repeat.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use torula_grid::Offset;
use torula_life::{Control, EngineError, Rule, Simd, Tiled, World};

use super::course::Course;
use super::split::split;
use crate::apgcode::{Apgcode, Speller};
use crate::motion::Motion;
use crate::shape::{Extent, Shape};

/// The catalog starts afresh when it holds this many cells and phases.
const MAX_REMEMBERED: u64 = 1 << 20;

/// A shape that repeats when left alone.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub shape: Shape,
    pub motion: Motion,
    /// Of each phase.
    pub(super) populations: Vec<u64>,
    /// The box around all the phases of its first period.
    pub(super) envelope: Extent,
    pub(super) course: Course,
    objects: OnceCell<Vec<Apgcode>>,
}

/// The orbits met so far in one rule. Soups leave the same few shapes over and over.
///
/// Its methods give `None` once the control says to stop.
#[derive(Debug)]
pub(crate) struct Catalog<'a> {
    rule: Rule,
    speller: Speller,
    plane: Tiled,
    control: Control<'a>,
    orbits: FxHashMap<Shape, Rc<Orbit>>,
    remembered: u64,
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(rule: &Rule, simd: Simd, control: &Control<'a>) -> Result<Self, EngineError> {
        let empty = World::default().into_builder().rule(rule.clone()).build();
        Ok(Self {
            rule: rule.clone(),
            speller: Speller::new(rule),
            plane: Tiled::with_simd(empty.expect("any rule can be put on the plane"), simd)?,
            control: *control,
            orbits: FxHashMap::default(),
            remembered: 0,
        })
    }

    /// A plane to try things on, with these cells alive.
    pub(crate) fn plane_of(
        &mut self,
        cells: impl IntoIterator<Item = Offset>,
    ) -> Option<&mut Tiled> {
        self.plane.load(cells).ok()?;
        Some(&mut self.plane)
    }

    /// The orbit of a shape, if it comes back within `max_period` generations.
    pub(super) fn orbit(&mut self, shape: &Shape, max_period: u64) -> Option<Rc<Orbit>> {
        if let Some(orbit) = self.orbits.get(shape) {
            // The answer must not depend on what happens to be remembered.
            return (orbit.motion.period <= max_period).then(|| Rc::clone(orbit));
        }
        let motion = self.motion(shape, max_period)?;
        let orbit = Rc::new(self.trace(shape, motion)?);
        if self.remembered > MAX_REMEMBERED {
            self.orbits.clear();
            self.remembered = 0;
        }
        self.remembered += shape.population() + motion.period;
        self.orbits.insert(shape.clone(), Rc::clone(&orbit));
        Some(orbit)
    }

    fn motion(&mut self, shape: &Shape, max_period: u64) -> Option<Motion> {
        // A part of an oscillator may well explode without the rest.
        let hopeless = 100_000 + 100 * shape.population();
        self.plane_of(shape.cells())?;
        for period in 1..=max_period {
            self.plane.step();
            let population = self.plane.count_alive();
            if population == 0 || population > hopeless || self.control.should_stop() {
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

    fn trace(&mut self, shape: &Shape, motion: Motion) -> Option<Orbit> {
        let (mut populations, mut extents) = (Vec::new(), Vec::new());
        let plane = self.plane_of(shape.cells())?;
        for _ in 0..motion.period {
            populations.push(plane.count_alive());
            extents.push(Extent::of(plane.cells()));
            plane.step();
        }
        Some(Orbit {
            shape: shape.clone(),
            motion,
            populations,
            envelope: Extent::around(extents.iter().copied()),
            course: Course::around(motion, extents.into_iter()),
            objects: OnceCell::new(),
        })
    }

    /// The code of each object that an orbit is made of.
    pub(super) fn objects<'o>(&mut self, orbit: &'o Orbit) -> Option<&'o [Apgcode]> {
        if let Some(objects) = orbit.objects.get() {
            return Some(objects);
        }
        self.plane_of(orbit.shape.cells())?;
        let parts = split(&mut self.plane, &self.rule, orbit.motion, &self.control)?;
        let mut objects = Vec::new();
        if let [_] = parts[..] {
            let oversized = self.speller.oversized(orbit.motion, orbit.shape.population());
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
        self.speller.code(motion, shape.population(), phases)
    }
}
