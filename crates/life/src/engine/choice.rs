//! Choosing an engine for a world.

use crate::engine::{Auto, Board, Engine, EngineError, HashLife, Reference, Result, Tiled, Wide};
use crate::memory::default_cap;
use crate::names::named;
use crate::simd::{Cpu, Simd};
use crate::world::{World, wide_part};

/// The engines of this crate. Each kind has a second form, for the rules of other families.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// The dense board on a board. On the plane, HashLife or the tiles: it times itself, and changes
    /// over while it runs. [`Engine::name`] says which is running.
    #[default]
    Auto,
    /// [`Reference`]: plain and slow, for any world.
    Reference,
    /// [`Board`]: the SIMD kernel, for any board.
    Dense,
    /// [`HashLife`]: for the plane.
    HashLife,
    /// [`Tiled`]: for chaos on the plane.
    Tiled,
}

named!(FromStr for EngineKind { Auto => "auto", Reference => "reference", Dense => "dense", HashLife => "hashlife", Tiled => "tiled" });

/// Which engine to start, and what it may use.
///
/// ```
/// use torula_life::{EngineKind, EngineOptions, Soup, World};
///
/// let world = World::random(Soup::new(1)).build()?;
/// let engine = EngineOptions::new().kind(EngineKind::Reference).start(world)?;
/// assert_eq!(engine.name(), "reference");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct EngineOptions {
    kind: EngineKind,
    simd: Option<Simd>,
    memory: Option<usize>,
}

impl EngineOptions {
    /// The engine that suits the world, at the best SIMD level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn kind(self, kind: EngineKind) -> Self {
        Self { kind, ..self }
    }

    /// Chooses the SIMD level.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd: Some(simd), ..self }
    }

    /// Caps the bytes that the engine may hold, with the pattern that it is loading.
    ///
    /// A board takes two bits a cell, and a third if a world that shares its cells is kept while it steps.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Starts the engine on a world.
    ///
    /// # Errors
    ///
    /// If the engine cannot run this world, the processor lacks the SIMD level, or the world does
    /// not fit in memory.
    pub fn start(&self, world: World) -> Result<Box<dyn Engine>> {
        let simd = self.simd.unwrap_or_else(Simd::best);
        let cpu = Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?;
        if self.kind != EngineKind::Reference && wide_part(&world).is_some() {
            return Ok(Box::new(Wide::start(world, self.kind, cpu, self.memory)?));
        }
        let cap = || self.memory.unwrap_or_else(default_cap);
        Ok(match (self.kind, world.topology().size()) {
            (EngineKind::Dense, _) | (EngineKind::Auto, Some(_)) => {
                Box::new(Board::start(world, simd, self.memory.unwrap_or(usize::MAX))?)
            }
            (EngineKind::Auto, None) => Box::new(Auto::start(world, simd, cap())?),
            (EngineKind::HashLife, _) => Box::new(HashLife::start(world, simd, cap())?),
            (EngineKind::Tiled, _) => Box::new(Tiled::start(world, simd, cap())?),
            (EngineKind::Reference, _) => Box::new(Reference::start(world, self.memory)?),
        })
    }
}

impl World {
    /// Starts the engine that suits this world. [`EngineOptions`] gives the choice to you.
    ///
    /// # Errors
    ///
    /// If the world does not fit in memory, or its rule does not go with its surface.
    pub fn start(self) -> Result<Box<dyn Engine>> {
        EngineOptions::new().start(self)
    }
}
