//! Identifying a pattern under a rule with a family, on a tube, or under B0 on the plane.
//!
//! It finds only whole patterns that repeat, by Brent's cycle detection: each generation is
//! compared with one snapshot, which is retaken at powers of two.

use torula_grid::{Edges, Offset};
use torula_life::internal::{ages_of, is_in_phase};
use torula_life::{Control, Engine, EngineKind, EngineOptions, Pattern, Point, Topology, World};

use crate::board;
use crate::error::Result;
use crate::identity::{Identity, Outcome};
use crate::motion::Motion;
use crate::search::{LOOKAHEAD, Search};

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    let kind =
        if world.topology().size().is_some() { EngineKind::Dense } else { EngineKind::Tiled };
    let start = || EngineOptions::new().kind(kind).simd(search.simd).start(world.clone());
    let (unknown, period) = find_period(&mut *start()?, search, control)?;
    let Some(period) = period else { return Ok(unknown) };

    let (mut early, mut late) = (start()?, start()?);
    late.step_by(period)?;
    for from in (0..=search.generations).take_while(|_| !control.should_stop()) {
        let population = population(&*early)?;
        if population == self::population(&*late)?
            && let Some(shift) = shift_between(&early.to_world()?, &late.to_world()?, period)?
        {
            let has_died = population == 0 && !world.rule().has_b0();
            let outcome =
                if has_died { Outcome::Dies } else { Outcome::Repeats(Motion { period, shift }) };
            let size = early.bounds()?.and_then(|bounds| bounds.size());
            return Ok(Identity { size, ..Identity::new(outcome, from, population) });
        }
        early.step()?;
        late.step()?;
    }
    Ok(unknown)
}

fn population(engine: &dyn Engine) -> Result<u64> {
    Ok(engine.population()?.try_into().unwrap_or(u64::MAX))
}

/// The `Unknown` result to fall back on, and the least period if a cycle was found.
fn find_period(
    engine: &mut dyn Engine,
    search: &Search,
    control: &Control<'_>,
) -> Result<(Identity, Option<u64>)> {
    let (limit, first) = (search.generations, population(engine)?);
    let end = limit.saturating_add(limit.max(LOOKAHEAD));
    let is_endless = engine.topology().size().is_none();
    let most =
        if is_endless { search.max_population.max(first.saturating_mul(2)) } else { u64::MAX };
    let (mut snapshot, mut taken_at, mut counted) = (engine.to_world()?, 0, first);
    let mut unknown = Identity::new(Outcome::Unknown, 0, first);
    for generation in (1..=end).take_while(|_| !control.should_stop()) {
        control.report(generation as f64 / end as f64);
        engine.step()?;
        let population = population(engine)?;
        if generation <= limit {
            unknown = Identity::new(Outcome::Unknown, generation, population);
        }
        if population == counted
            && shift_between(&snapshot, &engine.to_world()?, generation - taken_at)?.is_some()
        {
            return Ok((unknown, Some(generation - taken_at)));
        } else if population > most {
            break;
        } else if generation == limit || generation < limit && generation.is_power_of_two() {
            (snapshot, taken_at, counted) = (engine.to_world()?, generation, population);
        }
    }
    Ok((unknown, None))
}

/// The move that turns a world into a `late` one of the same population, so many generations on.
fn shift_between(early: &World, late: &World, generations: u64) -> Result<Option<Offset>> {
    let topology = early.topology();
    let shift = match topology.size() {
        Some(_) => {
            shift_on_board(&early.framed_pattern(), &late.framed_pattern(), board::edges(topology))?
        }
        None => shift_when_endless(early.pattern(), late.pattern(), topology),
    };
    Ok(shift.filter(|it| {
        is_in_phase(early.rule(), topology.size().is_none(), generations, it.rows + it.cols)
    }))
}

fn shift_on_board(early: &Pattern, late: &Pattern, edges: Edges) -> Result<Option<Offset>> {
    let bits = |pattern: Pattern| pattern.into_bits().map_err(torula_life::EngineError::from);
    let Some(shift) = board::shift_between(&bits(early.clone())?, &bits(late.clone())?, edges)
    else {
        return Ok(None);
    };
    for (early, late) in ages_of(early).into_iter().zip(ages_of(late)) {
        if bits(early)?.shifted(shift, edges) != bits(late)? {
            return Ok(None);
        }
    }
    Ok(Some(shift))
}

fn shift_when_endless(early: &Pattern, late: &Pattern, topology: Topology) -> Option<Offset> {
    let corner = |pattern: &Pattern| pattern.bounds().map_or(Point::ORIGIN, |it| it.top_left);
    let way = corner(late) - corner(early);
    let shift = Offset::new((&way.row).try_into().ok()?, (&way.col).try_into().ok()?);
    // Across a tube, a pattern that has moved meets the edges differently.
    let [rows, cols] = topology.sides();
    let is_along = (rows.is_none() || shift.rows == 0) && (cols.is_none() || shift.cols == 0);
    (is_along && early.clone().moved_by(&way) == *late).then_some(shift)
}
