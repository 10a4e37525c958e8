//! Doubts that do not stop a read or a write.

use std::fmt;

use torula_life::{Rule, Topology};

use crate::format::Format;

/// Something that the user should hear about a file that was read or written all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file has no closing `!`.
    MissingEnd,
    /// A numeric file has no line `rows cols`.
    MissingSize,
    /// A macrocell file has nodes that its root does not use.
    UnusedNodes,
    /// A file has more comments than are kept.
    CommentsDropped,
    /// Under this B0 rule and at this generation, Golly swaps the live cells and the dead.
    GollyComplement,
    /// Golly runs a B0 rule differently at a dead edge.
    GollyDeadEdges,
    /// Golly has no such edges, and refuses the file.
    GollyTopology(Topology),
    /// A position or a length passes 32 bits, so Golly misplaces cells.
    GollyRange,
    /// A PBM file goes on after its first picture.
    TrailingData,
    /// The format has no place for the rule.
    RuleLost(Format, Rule),
    /// The format has no place for the edges.
    TopologyLost(Format, Topology),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingEnd => {
                f.write_str("there is no closing '!', so the file may be cut short")
            }
            Self::MissingSize => {
                f.write_str("there is no line 'rows cols', so the size is taken from the rows")
            }
            Self::UnusedNodes => {
                f.write_str("the last node leaves others unused, so the file may be cut short")
            }
            Self::CommentsDropped => f.write_str("there are too many comments to keep them all"),
            Self::GollyComplement => f.write_str(
                "under this B0 rule Golly stores the complement of the pattern, \
                 but here the file's cells are the true cells",
            ),
            Self::GollyDeadEdges => {
                f.write_str("under a B0 rule with dead edges, Golly's run will differ")
            }
            Self::GollyTopology(edges) => {
                write!(f, "Golly has no edges :{edges}, and will refuse this file")
            }
            Self::GollyRange => f.write_str(
                "Golly misreads positions past 32 bits in this format; it reads them rightly as mc",
            ),
            Self::TrailingData => {
                f.write_str("only the first picture is read, and what follows it is ignored")
            }
            Self::RuleLost(format, rule) => write!(
                f,
                "the {format} format cannot hold the rule {rule}; it will read back as B3/S23"
            ),
            Self::TopologyLost(format, topology) => {
                write!(f, "the {format} format cannot hold ")?;
                match topology.size() {
                    Some(_) => write!(f, "the edges :{topology}"),
                    None => f.write_str("the unbounded edges of the plane"),
                }?;
                let surface = if format.is_lab() { "a torus" } else { "the unbounded plane" };
                write!(f, "; it will read back on {surface}")
            }
        }
    }
}
