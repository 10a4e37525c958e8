use torula_io::{Format, Warning};
use torula_life::Count;

use crate::support::*;

#[test]
fn the_south_east_quarter_starts_one_row_below_the_origin() {
    let document = read("[M2] (golly 3.3)\n#R B36/S23\n#G 42\n*$.*$\n4 1 0 0 1\n");
    assert_eq!(cells(&document), [(-7, -8), (-6, -7), (1, 0), (2, 1)]);
    assert_eq!(document.world.rule().to_string(), "B36/S23");
    assert_eq!(*document.world.generation(), 42);
    assert_eq!(cells(&read("[M2]\n#R B3/S23:T5,6\n*$\n4 0 0 0 1\n")), [(4, 2)]);
}

#[test]
fn a_root_may_be_a_leaf_or_smaller_or_absent() {
    assert_eq!(cells(&read("[M2]\n*$")), [(-3, -4)]);
    assert_eq!(cells(&read("[M2]\n1 1 0 0 1")), [(0, -1), (1, 0)]);
    assert_eq!(cells(&read("[M2]\n")), []);
}

#[test]
fn leaves_of_more_states_are_read_as_their_live_cells() {
    let history = read("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 0 1 0 0\n3 0 0 2 0\n4 0 0 0 3\n");
    assert_eq!(cells(&history), [(5, 2), (6, 3)]);
}

#[test]
fn shared_nodes_are_never_expanded() {
    let document = read(full_square(40));
    assert_eq!(document.world.pattern().population(), Count::from(1_u32) << 80);
    let bytes = written(&document, Format::Macrocell);
    assert!(bytes.len() < 1000);
    assert_eq!(read(bytes).world, document.world);
}

#[test]
fn unused_nodes_suggest_a_cut_file_unless_they_are_frames() {
    let nodes = "*$\n.*$\n4 1 0 0 0\n4 2 0 0 0\n";
    assert_eq!(read(format!("[M2]\n{nodes}")).warnings, [Warning::UnusedNodes]);
    assert_eq!(read(format!("[M2]\n#FRAMES 2 0 2^0\n{nodes}")).warnings, []);
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(&[
        ("[M2]\n*$\n4 1 0 0 2", "line 3, column 9: node 2 has not been defined yet"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 3: node 1 is of level 3, but must be of level 4"),
        ("[M2]\n*$\n4 1 0", "line 3, column 6: expected four numbers after the level"),
        ("[M2]\n*$\n4 1 0 0 0 0", "line 3, column 11: expected nothing after the four quarters"),
        ("[M2]\n........*$", "line 2, column 9: this cell is outside its 8x8 leaf"),
        ("[M2]\n$$$$$$$$*", "line 2, column 9: this cell is outside its 8x8 leaf"),
        ("[M2]\n1 0 2 0 0", "line 2, column 5: a cell is in state 2"),
        ("[M2]\n0 0 0 0 0", "line 2, column 1: a node cannot be of level 0"),
        ("[M2]\n*$\n1000000000 1 0 0 0", "line 3, column 1: the pattern reaches beyond"),
    ]);
}

#[test]
fn a_long_comment_is_split_into_lines_that_golly_can_read() {
    let text = converted(&format!("#C {}\no!", "é".repeat(12_000)), Format::Macrocell);
    assert!(text.lines().all(|line| line.len() < 10_000));
    assert_eq!(text.matches('é').count(), 12_000);
}
