//! Groups of nearby cells, which may or may not repeat when left alone.

use torula_grid::Offset;
use torula_life::Tiled;
use torula_life::internal::inner_clusters;

use super::body::Body;
use super::cache::OrbitCache;
use super::reach::{REACH, connected_components, near_pairs};
use super::union_find::UnionFind;
use crate::shape::{Extent, Shape, sorted};

/// Some of a pattern's cells, and their orbit if they have one when left alone.
#[derive(Debug)]
pub(super) enum Component {
    Periodic(Body),
    Restless(Vec<Offset>),
}

impl Component {
    /// The groups of cells that are linked by steps of at most `reach`.
    pub(super) fn all_of(
        cells: impl IntoIterator<Item = Offset>,
        reach: isize,
        max_period: u64,
        cache: &mut OrbitCache<'_>,
    ) -> Vec<Self> {
        let groups = connected_components(sorted(cells), reach);
        groups.into_iter().map(|cells| Self::new(cells, max_period, cache)).collect()
    }

    /// The same for the cells on a plane, and a reach of [`REACH`].
    pub(super) fn all_on(plane: &Tiled, max_period: u64, cache: &mut OrbitCache<'_>) -> Vec<Self> {
        let mut all = Vec::with_capacity(32);
        let found = |cells| all.push(Self::new(cells, max_period, cache));
        let others = inner_clusters::<{ REACH as usize }>(plane, found);
        all.extend(Self::all_of(others, REACH, max_period, cache));
        all
    }

    pub(super) fn merged(parts: &[Self], max_period: u64, cache: &mut OrbitCache<'_>) -> Self {
        Self::new(sorted(parts.iter().flat_map(Self::cells)), max_period, cache)
    }

    /// The cells are in row-major order.
    fn new(cells: Vec<Offset>, max_period: u64, cache: &mut OrbitCache<'_>) -> Self {
        let (shape, corner) = Shape::of_sorted(cells);
        match cache.orbit(&shape, max_period) {
            Some(orbit) => Self::Periodic(Body { orbit, corner }),
            None => Self::Restless(shape.cells_at(corner).collect()),
        }
    }

    pub(super) fn body(&self) -> Option<Body> {
        match self {
            Self::Periodic(body) => Some(body.clone()),
            Self::Restless(_) => None,
        }
    }

    fn cells(&self) -> Vec<Offset> {
        match self {
            Self::Periodic(body) => body.cells().collect(),
            Self::Restless(cells) => cells.clone(),
        }
    }

    fn is_restless(&self) -> bool {
        matches!(self, Self::Restless(_))
    }
}

/// Joins each restless component to all those within `reach`.
pub(super) fn join_restless(components: &[Component], reach: isize) -> UnionFind {
    let mut sets = UnionFind::new(components.len());
    let extents = components.iter().map(|component| Extent::of(component.cells()));
    near_pairs(extents.enumerate(), reach, |a, b| {
        if components[a].is_restless() || components[b].is_restless() {
            sets.join(a, b);
        }
    });
    sets
}

/// A pattern in the smallest pieces that repeat alone, and those that are left. They may interact.
#[derive(Debug, Default)]
pub(crate) struct Pieces {
    pub bodies: Vec<Body>,
    pub restless: Vec<Vec<Offset>>,
}

impl Pieces {
    pub(crate) fn of(cells: &[Offset], max_period: u64, cache: &mut OrbitCache<'_>) -> Self {
        let mut components = Component::all_of(cells.iter().copied(), 1, max_period, cache);
        for reach in [2, 4, 8, 16] {
            let merge_if_periodic = |parts: Vec<_>| {
                let whole = (parts.len() > 1).then(|| Component::merged(&parts, max_period, cache));
                whole.filter(|it| !it.is_restless()).map_or(parts, |whole| vec![whole])
            };
            let groups = join_restless(&components, reach).group(components);
            components = groups.into_iter().flat_map(merge_if_periodic).collect();
        }
        let mut pieces = Self::default();
        for component in components {
            match component {
                Component::Periodic(body) => pieces.bodies.push(body),
                Component::Restless(cells) => pieces.restless.push(cells),
            }
        }
        pieces
    }
}
