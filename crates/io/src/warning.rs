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
    /// A History or Super file was read as its two-state pattern.
    #[error("the file is read in two states, without the marks of its History or Super rule")]
    MarksDropped,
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
    /// Golly has no isotropic hexagonal rules, and no macrocell files for Larger than Life.
    #[error("Golly does not read this rule in the {0} format")]
    GollyRule(Format),
    /// A position or a length passes 32 bits, so Golly misplaces cells.
    #[error("Golly misreads positions past 32 bits in this format; give it the mc format instead")]
    GollyRange,
    /// A PBM file goes on after its first picture.
    #[error("only the first picture is read, and what follows it is ignored")]
    TrailingData,
    /// The line with this number looks like a row of cells, but was taken for a title or a comment.
    #[error(
        "line {0} looks like a row of cells, but does not match the others, and is passed over"
    )]
    SkippedRow(usize),
    /// The words on this line name a rule, which is not the one that the file is read under.
    #[error("line {0} names a rule, but in words that are read as a title, so it is not used")]
    UnusedRule(usize),
    /// The words or the number on this line look like a size, which is not that of the rows.
    #[error("line {0} seems to give a size, but the size is taken from the rows, which differ")]
    UnusedSize(usize),
    /// Gaps divide a drawing that has no size above it.
    #[error(
        "blank lines or columns divide the cells, as if into several boards, but they are read as one"
    )]
    SeveralBoards,
    /// Dead cells are blanks, and the rows are of unequal lengths.
    #[error("dead cells are blanks, so the board's margins may not be where they were meant to be")]
    BlankMargins,
    /// A drawing has only live cells, with a blank between each and the next.
    #[error("every cell is read as alive, since the blanks are taken to lie between the cells")]
    BlanksBetweenCells,
    /// The line with this number is as long as the title above it, and is read as a row.
    #[error(
        "line {0} may underline the title, but is read as a row; a size above the rows settles it"
    )]
    UnderlineAsRow(usize),
    /// A drawing's columns come in equal pairs.
    #[error(
        "every cell seems to be drawn two characters wide, but each character is read as a cell"
    )]
    DoubledCells,
}

fn lost_edges(format: Format, topology: Topology) -> String {
    let surface = if format.is_lab() { "a torus" } else { "the unbounded plane" };
    match topology {
        Topology::PLANE => {
            format!("the unbounded edges of the plane; it will read back on {surface}")
        }
        _ => format!("the edges :{topology}; it will read back on {surface}"),
    }
}
