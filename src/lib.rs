//! Grids, spatial queries and very fast Life, as one dependency.
//!
//! ```
//! use torula::Starter;
//! use torula::io::{self, Document, Format};
//!
//! // A glider crosses its 30 by 30 torus in 120 generations.
//! let start = Starter::named("glider")?.world();
//! let mut engine = start.clone().start()?;
//! engine.step_by(120)?;
//!
//! let end = engine.to_world()?;
//! assert_eq!(end.pattern(), start.pattern());
//! io::write(std::io::stdout(), &Document::new(end), Format::Rle)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | keep cells of any type in rows and columns | [`grid::Grid`], [`grid::BitGrid`] |
//! | ask where there is room, or what stands in a line | [`spatial`] |
//! | run Life, or another rule, on a board or on the plane | [`life::Board`], [`life::World`] |
//! | read and write pattern files | [`io::load`], [`io::save`] |
//! | learn what a pattern is, or count what soups leave | [`analysis::identify`], [`analysis::Census`] |
//! | try a well-known pattern | [`Starter`] |
//! | import all the usual names | [`prelude`] |
//!
//! Each module is also a crate of its own, such as `torula-grid`, for those who need only that.
//!
//! # Features
//!
//! - `rayon` (default) steps large boards and takes a census on all cores.
//! - `serde` makes grids, rules, patterns and worlds serializable.

#[cfg(doctest)]
mod manual;
mod starter;

pub use starter::{Starter, StarterError, StarterKind};
#[doc(inline)]
pub use {
    torula_analysis as analysis, torula_grid as grid, torula_io as io, torula_life as life,
    torula_spatial as spatial,
};

/// The names that nearly every program needs: `use torula::prelude::*;`
pub mod prelude {
    #[doc(no_inline)]
    pub use torula_grid::prelude::*;
    #[doc(no_inline)]
    pub use torula_life::{Board, Count, Engine, Pattern, Point, Rule, Soup, World};

    #[doc(no_inline)]
    pub use crate::Starter;
}
