//! The entry points of a search, which choose among [`board`], [`plane`] and [`wide`].

use torula_life::internal::wide_part;
use torula_life::{Control, World};

use crate::error::Result;
use crate::identity::Identity;
use crate::search::Search;
use crate::{board, plane, wide};

/// Says what a world's pattern is or becomes, within the default limits of a [`Search`].
///
/// ```
/// use torula_life::World;
///
/// let glider = torula_io::read("bo$2bo$3o!".as_bytes())?.world.into_pattern();
/// let boxed_in = World::builder(glider).topology("P10,10".parse()?).build()?;
/// assert_eq!(torula_analysis::identify(&boxed_in)?.name(), Some("block"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Search::identify`].
pub fn identify(world: &World) -> Result<Identity> {
    Search::new().identify(world, &Control::new())
}

impl Search {
    /// Says what a world's pattern is or becomes. If `control` says to stop, the search ends there.
    ///
    /// Under a rule with a [family](torula_life::Rule::family_name), on a tube, and under B0 on the plane,
    /// it finds only whole patterns that die or repeat, and gives no code, objects or heat.
    ///
    /// # Errors
    ///
    /// If a board does not fit in memory, or the processor lacks the SIMD level. On the plane, if
    /// the pattern has more than 2^24 live cells or is 2^61 across.
    pub fn identify(&self, world: &World, control: &Control<'_>) -> Result<Identity> {
        let mut identity = match world.topology().size() {
            _ if wide_part(world).is_some() => wide::identify(world, self, control),
            Some(_) => board::identify(world, self, control),
            None => plane::identify(world, self, control),
        }?;
        identity.size = identity.size.or_else(|| world.pattern().bounds()?.size());
        Ok(identity)
    }
}
