//! Doubts that do not stop a read or a write.

use torula_life::{Rule, Topology};

use crate::format::Format;

/// Something that the user should hear about a file that was read or written all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file has no closing `!`.
    #[error("there is no closing '!', so the file may be cut short")]
    MissingEnd,
    /// A numeric file has no line `rows cols`.
    #[error("there is no line 'rows cols', so the size is taken from the rows")]
    MissingSize,
    /// A macrocell file has nodes that its root does not use.
    #[error("the last node leaves others unused, so the file may be cut short")]
    UnusedNodes,
    /// A file has more comments than are kept.
    #[error("there are too many comments to keep them all")]
    CommentsDropped,
    /// Under this B0 rule and at this generation, Golly swaps the live cells and the dead.
    #[error(
        "under this B0 rule Golly stores the complement of the pattern, \
         but here the file's cells are the true cells"
    )]
    GollyComplement,
    /// The format has no place for the rule.
    #[error("the {0} format cannot hold the rule {1}; it will read back as B3/S23")]
    RuleLost(Format, Rule),
    /// The format has no place for the edges.
    #[error("the {} format cannot hold {}", .0, lost_edges(*.0, *.1))]
    TopologyLost(Format, Topology),
    /// Golly runs a B0 rule differently at a dead edge.
    #[error("under a B0 rule with dead edges, Golly's run will differ")]
    GollyDeadEdges,
    /// Golly has no such edges, and refuses the file.
    #[error("Golly has no edges :{0}, and will refuse this file")]
    GollyTopology(Topology),
    /// A position or a length passes 32 bits, so Golly misplaces cells.
    #[error("Golly misreads positions past 32 bits in this format; give it the mc format instead")]
    GollyRange,
    /// A PBM file goes on after its first picture.
    #[error("only the first picture is read, and what follows it is ignored")]
    TrailingData,
}

fn lost_edges(format: Format, topology: Topology) -> String {
    let surface = if format.is_lab() { "a torus" } else { "the unbounded plane" };
    match topology.size() {
        Some(_) => format!("the edges :{topology}; it will read back on {surface}"),
        None => format!("the unbounded edges of the plane; it will read back on {surface}"),
    }
}
