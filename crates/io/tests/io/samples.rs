//! Files as the first release wrote them. Every later release must read them, and write them, so.

use std::fs;
use std::path::Path;

use torula_grid::Pos;
use torula_io::{Document, Format};
use torula_life::{Pattern, Point, World};

use crate::support::*;

fn document(rule: &str, position: Point) -> Document {
    let cells = [(0, 0), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (2, 1), (4, 10)];
    let pattern: Pattern = cells.into_iter().map(|(row, col)| Pos::new(row, col)).collect();
    let world = World::builder(pattern)
        .rule(rule.parse::<torula_life::RuleSpec>().unwrap())
        .position(position)
        .generation(12_u32)
        .build();
    let mut document = Document::new(world.unwrap());
    document.name = Some("Sample".to_owned());
    document.comments = vec!["A heptomino and a lone cell.".to_owned()];
    document
}

#[test]
fn kept_files_are_written_and_read_as_they_were() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let board = document("B36/S23:F13,7", Point::new(1, 2));
    let plane = document("B36/S23", Point::new(-3, 70));
    for (name, document) in [("board", board), ("plane", plane)] {
        for format in writable() {
            let path = folder.join(format!("{name}.{format}"));
            assert_eq!(written(&document, format), fs::read(&path).unwrap(), "{path:?}");

            let back = torula_io::load(&path).unwrap();
            let shape =
                |document: &Document| document.world.pattern().clone().trimmed().into_bits();
            assert_eq!((back.format, shape(&back)), (format, shape(&document)), "{path:?}");
            if matches!(format, Format::Rle | Format::Macrocell | Format::Pbm) {
                assert_eq!(back.world, document.world, "{path:?}");
            }
            if !format.is_lab() {
                assert_eq!((&back.name, &back.comments), (&document.name, &document.comments));
            }
        }
    }
}
