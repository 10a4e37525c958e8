//! Proving by induction that emitters go on forever.
//!
//! The *visitors* of an emitter are the bodies of debris that will ever be within its reach. If they
//! do no harm for one period, and at its end the visitors are a moved copy of them, then every
//! period near that emitter is the same. Away from the emitters, nothing may ever meet.

use num_integer::gcd;
use torula_grid::Offset;
use torula_life::Tiled;
use torula_life::internal::is_union;

use super::emitter::Emitter;
use crate::ash::cache::OrbitCache;
use crate::ash::{Ash, Body, MovingBox, Populations, REACH};
use crate::motion::Motion;
use crate::shape::{Extent, sorted};

/// The longest period of a future population that is worked out.
const MAX_CYCLE: u64 = 1 << 20;

/// The population at every time to come.
#[derive(Debug)]
pub(crate) struct Future {
    /// The total of the emitters, in each generation of a period.
    emitters: Vec<u64>,
    /// What they emit in one period.
    output: Populations,
    debris: Populations,
    /// A multiple of every period.
    pub cycle: u64,
}

impl Future {
    /// From time 0 on.
    pub(crate) fn populations(&self) -> impl Iterator<Item = u64> {
        let mut with_output = self.emitters.clone();
        (0..).map(move |time: usize| {
            let (phase, period) = (time % with_output.len(), with_output.len());
            if let Some(oldest_age) = time.checked_sub(period) {
                with_output[phase] += self.output.at(oldest_age as i64);
            }
            with_output[phase] + self.debris.at(time as i64)
        })
    }
}

/// `debris` is all besides the emitters, now and a period later. The emitters have one period.
pub(super) fn prove(
    emitters: &[Emitter],
    [debris, later_debris]: [&Ash; 2],
    cache: &mut OrbitCache<'_>,
) -> Option<Future> {
    let period = emitters.first()?.motion.period;
    let streams: Vec<Vec<_>> = emitters.iter().map(Path::streams_of).collect();
    let bodies: Vec<_> = later_debris.bodies.iter().map(Path::of_body).collect();
    // Bodies of one velocity can meet only as one of them is made, and the other is then a visitor.
    let crosses = |stream: &Path| {
        let mut others = streams.iter().flatten().chain(&bodies);
        others.any(|other| other.velocity != stream.velocity && other.meets(stream))
    };
    if streams.iter().flatten().any(crosses) {
        return None;
    }

    let (mut populations, mut paths) = (vec![0; period as usize], Vec::new());
    for emitter in emitters {
        let moving_box = measure(emitter, &mut populations, cache)?;
        let shift = emitter.motion.shift;
        let visitors = self::visitors(debris, &moving_box);
        let later_visitors = self::visitors(later_debris, &moving_box.moved_by(shift));
        if !visitors.iter().map(|&cell| cell + shift).eq(later_visitors) {
            return None;
        }
        paths.push(Path::new(&moving_box, emitter.motion, emitter.motion));
        check_harmless(emitter, &visitors, cache)?;
    }
    for (index, (path, emitter)) in paths.iter().zip(emitters).enumerate() {
        // The streams start a period later than the emitters' paths.
        let later = Path { extent: path.extent.moved_by(emitter.motion.shift), ..*path };
        let mut others = (0..emitters.len()).filter(|&other| other != index);
        let is_in_the_way = |other: usize| {
            paths[other].meets(path) || streams[other].iter().any(|stream| stream.meets(&later))
        };
        if others.any(is_in_the_way) {
            return None;
        }
    }

    let output = Ash::populations(emitters.iter().flat_map(|emitter| &emitter.output.bodies));
    let [debris, later_debris] = [debris, later_debris].map(|ash| Ash::populations(&ash.bodies));
    let lcm = |a: u64, b: u64| Some(a / gcd(a, b) * b).filter(|&lcm| lcm <= MAX_CYCLE);
    let all = [&output, &debris, &later_debris];
    let cycle = all.into_iter().flat_map(Populations::periods).try_fold(period, lcm)?;
    // The output could join the debris near it as another oscillator.
    let adds_up = |time| output.at(time) + debris.at(time + period as i64) == later_debris.at(time);
    (0..cycle as i64).all(adds_up).then_some(Future {
        emitters: populations,
        output,
        debris,
        cycle,
    })
}

/// The box around an emitter and what it is making. Adds its population in each generation.
fn measure(emitter: &Emitter, totals: &mut [u64], cache: &mut OrbitCache<'_>) -> Option<MovingBox> {
    let control = cache.control;
    let plane = cache.plane_of(emitter.cells.iter().copied())?;
    let mut extents = vec![Extent::of_plane(plane)];
    for total in totals {
        *total += plane.count_alive();
        plane.step();
        extents.push((!control.should_stop()).then(|| Extent::of_plane(plane))?);
    }
    // In a later phase, what it has made can reach farther.
    let output = emitter.output.bodies.iter().map(|body| body.moving_box().extent());
    let last = Extent::around(output.chain(extents.pop()));
    extents.push(last);
    Some(MovingBox::around(emitter.motion, extents.into_iter()))
}

fn visitors(debris: &Ash, emitter: &MovingBox) -> Vec<Offset> {
    let visits = |body: &&Body| body.moving_box().contact(emitter, 0).is_some();
    sorted(debris.bodies.iter().filter(visits).flat_map(Body::cells))
}

/// Checks that an emitter and its visitors evolve the same together as apart, for a period.
fn check_harmless(
    emitter: &Emitter,
    visitors: &[Offset],
    cache: &mut OrbitCache<'_>,
) -> Option<()> {
    let mut plane = |parts: &[&[Offset]]| cache.plane_of(parts.concat()).cloned();
    let mut planes =
        [plane(&[&emitter.cells, visitors])?, plane(&[&emitter.cells])?, plane(&[visitors])?];
    (0..emitter.motion.period).try_for_each(|_| {
        planes.iter_mut().for_each(Tiled::step);
        let [together, apart @ ..] = &planes;
        (is_union(together, apart) && !cache.control.should_stop()).then_some(())
    })
}

/// All the places of a box that goes for any time with an emitter, and from then on by itself.
#[derive(Clone, Copy, Debug)]
struct Path {
    extent: Extent,
    emitter: Motion,
    velocity: Motion,
}

impl Path {
    fn new(moving_box: &MovingBox, emitter: Motion, own: Motion) -> Self {
        Self { extent: moving_box.extent(), emitter: emitter.velocity(), velocity: own.velocity() }
    }

    fn of_body(body: &Body) -> Self {
        Self::new(&body.moving_box(), body.orbit.motion, body.orbit.motion)
    }

    /// For each body that an emitter emits, the path of all its copies.
    fn streams_of(emitter: &Emitter) -> Vec<Self> {
        let stream = |body: &Body| Self::new(&body.moving_box(), emitter.motion, body.orbit.motion);
        emitter.output.bodies.iter().map(stream).collect()
    }

    /// Whether the two may come within reach. The ways that one can move against the other form a
    /// cone, and the moves that would bring them together form a box. This is the separating axis
    /// test of those two.
    fn meets(&self, other: &Self) -> bool {
        let wide = |it: Offset| [it.rows as i128, it.cols as i128];
        let against = |a: Motion, b: Motion| {
            let scaled =
                |it: Motion, by: Motion| wide(it.shift).map(|it| it * i128::from(by.period));
            [0, 1].map(|axis| scaled(a, b)[axis] - scaled(b, a)[axis])
        };
        let ways = [self.emitter, self.velocity]
            .map(|own| [other.emitter, other.velocity].map(|theirs| against(own, theirs)));
        let (ways, reach) = (ways.as_flattened(), Offset::new(REACH, REACH));
        let moves = Extent {
            min: other.extent.min - self.extent.max - reach,
            max: other.extent.max - self.extent.min + reach,
        };
        let dot = |a: [i128; 2], b: [i128; 2]| a[0] * b[0] + a[1] * b[1];
        let separates = |axis: [i128; 2]| {
            ways.iter().all(|&way| dot(way, axis) <= 0)
                && moves.corners().into_iter().all(|corner| dot(wide(corner), axis) > 0)
        };
        let edges = ways.iter().copied().chain([[0, 1], [1, 0]]);
        !edges.flat_map(|[rows, cols]| [[-cols, rows], [cols, -rows]]).any(separates)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn path() -> impl Strategy<Value = Path> {
        let offset = |most: isize| {
            (-most..=most, -most..=most).prop_map(|(rows, cols)| Offset::new(rows, cols))
        };
        let motion = || offset(2).prop_map(|shift| Motion { period: 1, shift });
        (offset(12), motion(), motion()).prop_map(|(min, emitter, velocity)| Path {
            extent: Extent { min, max: min + Offset::new(2, 1) },
            emitter,
            velocity,
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn paths_meet_if_any_of_their_boxes_do(a in path(), b in path()) {
            let boxes = |path: Path, time: isize| (0..=time).map(move |alone| {
                path.extent.moved_by(path.emitter.shift * (time - alone) + path.velocity.shift * alone)
            });
            let meet_at = |time| boxes(a, time).any(|a| boxes(b, time).any(|b| a.distance_to(b) <= REACH));
            prop_assert_eq!(a.meets(&b), (0..120).any(meet_at));
        }
    }
}
