//! Life and its relatives on a GPU, through Vulkan, Metal or DirectX 12.
//!
//! ```no_run
//! use torula_gpu::GpuBoard;
//! use torula_life::{Engine, Soup, World};
//!
//! let world = World::random(Soup::new(42)).width(16_384).height(16_384).build()?;
//! let mut board = GpuBoard::new(world)?;
//! board.step_by(10_000)?;
//! println!("{} cells are alive on {}", board.population()?, board.adapter());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`GpuBoard`] is an [`Engine`](torula_life::Engine) like any other, and gives the same cells. It
//! runs every rule, on a board of any size with wrapping, dead or frozen edges.

mod board;
mod device;
mod error;
mod options;
mod pace;
mod plan;
mod shader;
mod slabs;
mod strip;

pub use board::GpuBoard;
pub use error::GpuError;
pub use options::GpuOptions;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
