//! Dividing a pattern that grows into emitters and debris.
//!
//! The pieces that do not repeat alone belong to emitters, and are sorted by how far they have moved
//! a period later. An emitter also needs some of the pieces that do repeat, such as its eaters and
//! escorts. So it takes those within a margin, which widens until a whole period is foretold.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use torula_grid::{Metric, Offset};

use super::Source;
use super::emitter::Emitter;
use super::proof::{Future, prove};
use crate::arena::Arena;
use crate::ash::cache::OrbitCache;
use crate::ash::{Ash, Body, Pieces, cells_at};
use crate::motion::Motion;
use crate::search::LOOKAHEAD;
use crate::shape::{Extent, sorted};

/// An emitter that comes back flipped or turned has a multiple of its population's period.
const MULTIPLES: [u64; 3] = [1, 2, 4];

const MARGINS: [isize; 6] = [4, 16, 64, 256, 1024, isize::MAX];

/// More velocities than this are a sign of chaos.
const MAX_EMITTERS: usize = 16;

/// The sources of a pattern, which account for all that it does in the next period.
#[derive(Debug)]
pub(crate) struct Forecast {
    pub sources: Vec<Source>,
    /// There is one if they are proved to go on forever.
    pub future: Option<Future>,
    lag: u64,
}

impl Forecast {
    /// Looks for the sources of a population that grows with a period of `lag`, if it does. Some
    /// phases hide them, so while the lag is the same, the `last` forecast stands if none is found.
    pub(crate) fn renew(
        last: &mut Option<Self>,
        lag: Option<u64>,
        arena: &Arena,
        cache: &mut OrbitCache<'_>,
    ) {
        let standing = last.take().filter(|it| Some(it.lag) == lag);
        *last = lag.and_then(|lag| Self::of(&arena.cells(cache)?, lag, cache)).or(standing);
    }

    fn of(cells: &[Offset], lag: u64, cache: &mut OrbitCache<'_>) -> Option<Self> {
        let pieces = Pieces::of(cells, LOOKAHEAD, cache);
        MULTIPLES.into_iter().find_map(|multiple| {
            let period = multiple * lag;
            let later = sorted(cache.run(cells, period)?);
            let alive = later.iter().copied().collect();
            let (sources, future) = Trial { pieces: &pieces, period, later, alive }.run(cache)?;
            Some(Self { sources, future, lag })
        })
    }
}

/// A pattern, a guess at its period, and its cells that much later.
struct Trial<'a> {
    pieces: &'a Pieces,
    period: u64,
    later: Vec<Offset>,
    alive: FxHashSet<Offset>,
}

/// The cells that are meant for an emitter, and how far they move.
type Group = (Vec<Offset>, Offset);

impl Trial<'_> {
    fn run(&self, cache: &mut OrbitCache<'_>) -> Option<(Vec<Source>, Option<Future>)> {
        let restless = self.restless_groups()?;
        let (mut found, mut last_len) = (None, None);
        for margin in MARGINS {
            let (groups, debris) = self.widen(&restless, margin);
            if last_len.replace(debris.len()) == Some(debris.len()) {
                continue;
            }
            let Some((emitters, future)) = self.test(&groups, &debris, cache) else { continue };
            // A wider margin may be needed for the proof, but can take in what lengthens the period.
            let sources = found.map_or_else(|| sources(&emitters, cache), |(it, _)| Some(it))?;
            let is_proved = future.is_some();
            found = Some((sources, future));
            if is_proved {
                break;
            }
        }
        found.filter(|(sources, _)| !sources.is_empty())
    }

    fn recurs(&self, cells: impl IntoIterator<Item = Offset>, shift: Offset) -> bool {
        cells.into_iter().all(|cell| self.alive.contains(&(cell + shift)))
    }

    /// Sorts the restless pieces by their shifts. Of those that fit the largest piece, each is the
    /// one that fits the most cells.
    fn restless_groups(&self) -> Option<Vec<Group>> {
        let mut left: Vec<_> = self.pieces.restless.iter().collect();
        let mut groups = Vec::new();
        while let Some(&largest) = left.iter().max_by_key(|piece| piece.len()) {
            let fits = |piece: &[Offset], shift| self.recurs(piece.iter().copied(), shift);
            let length = |shift: Offset| shift.length(Metric::Chebyshev) as u64;
            let fitting = |shift| left.iter().filter(move |piece| fits(piece, shift));
            let shift = (self.later.iter().map(|&cell| cell - largest[0]))
                .filter(|&shift| length(shift) <= self.period && fits(largest, shift))
                .max_by_key(|&shift| {
                    (fitting(shift).map(|piece| piece.len()).sum::<usize>(), Reverse(length(shift)))
                })
                .filter(|_| groups.len() < MAX_EMITTERS)?;
            let pieces = left.extract_if(.., |piece| fits(piece, shift));
            groups.push((pieces.flatten().copied().collect(), shift));
        }
        Some(groups)
    }

    /// Adds to each group the bodies within `margin` that move with it. Also gives those left over.
    fn widen(&self, groups: &[Group], margin: isize) -> (Vec<Group>, Vec<&Body>) {
        let (mut groups, mut debris) = (groups.to_vec(), Vec::from_iter(&self.pieces.bodies));
        for (cells, shift) in &mut groups {
            let extent = Extent::of(cells.iter().copied());
            let belongs = |body: &mut &Body| {
                extent.distance_to(Extent::of(body.cells())) <= margin
                    && self.recurs(body.cells(), *shift)
            };
            cells.extend(debris.extract_if(.., belongs).flat_map(Body::cells));
        }
        (groups, debris)
    }

    /// The groups as emitters, if they and the debris, each run alone, add up to the later cells.
    fn test(
        &self,
        groups: &[Group],
        debris: &[&Body],
        cache: &mut OrbitCache<'_>,
    ) -> Option<(Vec<Emitter>, Option<Future>)> {
        let emitter = |(cells, shift): &Group| {
            Emitter::of(cells, Motion { period: self.period, shift: *shift }, cache)
        };
        let emitters: Vec<_> = groups.iter().map(emitter).collect::<Option<_>>()?;
        let ash = Ash::of(debris.iter().flat_map(|body| body.cells()), LOOKAHEAD, cache);
        let bodies =
            ash.as_ref().map_or_else(|| debris.to_vec(), |ash| ash.bodies.iter().collect());
        let mut later_debris = cells_at(bodies, self.period as i64, cache)?;
        later_debris.extend(emitters.iter().flat_map(|emitter| emitter.output.cells()));
        let foretold = emitters.iter().flat_map(Emitter::later_cells).chain(later_debris.clone());
        if sorted(foretold) != self.later {
            return None;
        }
        let future = ash.and_then(|ash| {
            let later_ash = Ash::of(later_debris, LOOKAHEAD, cache)?;
            prove(&emitters, [&ash, &later_ash], cache)
        });
        Some((emitters, future))
    }
}

/// Leaves out the emitters that emit nothing, which are large oscillators and spaceships.
fn sources(emitters: &[Emitter], cache: &mut OrbitCache<'_>) -> Option<Vec<Source>> {
    let emitting = emitters.iter().filter(|emitter| !emitter.output.bodies.is_empty());
    emitting.map(|emitter| emitter.source(cache)).collect()
}
