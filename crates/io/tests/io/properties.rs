use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use torula_grid::{BitGrid, Pos, Size};
use torula_io::{Document, Format, ReadOptions, Warning, WriteOptions, extended_wechsler};
use torula_life::{Pattern, Point, Rule, Topology, World};

use crate::support::*;

const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B/S", "B2-a/S12", "B2/S34H", "MAPARYXfw"];

/// Grids from empty to full, with widths on both sides of a word.
fn grids() -> impl Strategy<Value = BitGrid> {
    let cols = prop_oneof![1..10_usize, 62..67_usize, 127..131_usize];
    (1..12_usize, cols, select(&[0.0, 0.05, 0.5, 1.0][..])).prop_flat_map(
        |(rows, cols, density)| {
            vec(prop::bool::weighted(density), rows * cols).prop_map(move |cells| {
                BitGrid::from_fn(Size::new(rows, cols), |Pos { row, col }| cells[row * cols + col])
            })
        },
    )
}

/// Worlds on the plane, near and far, and on boards with or without a margin.
fn worlds() -> impl Strategy<Value = World> {
    let surfaces = select(&["", "T", "P", "F", "K", "C"][..]);
    let coord = || prop_oneof![-70..70_i128, any::<i128>()];
    let generations = prop_oneof![Just(0), any::<u128>()];
    (grids(), select(&RULES[..]), surfaces, 0..4_usize, (coord(), coord()), generations).prop_map(
        |(grid, rule, surface, margin, (row, col), generation)| {
            let Size { rows, cols } = grid.size();
            let builder = World::builder(grid).rule(rule.parse::<Rule>().unwrap());
            let builder = match surface {
                "" => builder.position(Point::new(row, col)),
                _ => builder.topology(
                    format!("{surface}{},{}", cols + margin, rows + margin).parse().unwrap(),
                ),
            };
            builder.generation(generation).build().unwrap()
        },
    )
}

fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.clone().trimmed().moved_to(Point::ORIGIN)
}

/// Files that are right, of every format, with a few bytes changed or put in, and perhaps cut.
fn damaged_files() -> impl Strategy<Value = Vec<u8>> {
    let written = (worlds(), select(writable().collect::<Vec<_>>()))
        .prop_map(|(world, format)| written(&world.into(), format));
    let unwritten = select(
        &[
            "#MCell 4\n#GAME Life\n#RULE 23/3\n#BOARD 9x8\n#WRAP 1\n#L 2A.A$3A",
            "xs16_33w33y133zzx33",
            "P1\n# torula rule=B3/S23 position=1,2\n3 2\n101 010",
            "[M2]\n#R LifeHistory\n1 1 2 4 3\n2 0 1 0 0\n3 0 0 2 0\n",
        ][..],
    );
    let byte = prop_oneof![any::<u8>(), select(&b"0199$!#.*ob \n\r,=-"[..])];
    let edits = vec((any::<Index>(), byte, any::<bool>()), 0..5);
    (prop_oneof![3 => written, 1 => unwritten.prop_map(Vec::from)], edits, any::<Option<Index>>())
        .prop_map(|(mut bytes, edits, cut)| {
            for (at, byte, replaces) in edits {
                // Most of what can go wrong is in the header.
                let at = at.index(bytes.len().min(150));
                bytes.splice(at..at + usize::from(replaces), [byte]);
            }
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
            bytes
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_format_keeps_all_that_it_can_hold(world in worlds()) {
        let document = Document::new(world.clone());
        for format in writable() {
            let back = read(written(&document, format));
            prop_assert_eq!(&back.warnings, &[]);
            match format {
                Format::Rle | Format::Macrocell | Format::Pbm => prop_assert_eq!(&back.world, &world),
                Format::Life105 => {
                    prop_assert_eq!(back.world.pattern(), world.pattern());
                    prop_assert_eq!(back.world.rule_spec(), world.rule_spec());
                }
                Format::Life106 => prop_assert_eq!(back.world.pattern(), world.pattern()),
                _ => prop_assert_eq!(back.world.to_bits().unwrap(), world.to_bits().unwrap()),
            }
            // One column is both spaced and printed.
            prop_assert!(back.format == format || world.to_bits().unwrap().size().cols == 1);
        }
    }

    #[test]
    fn no_warning_means_no_change_of_rule_or_edges(world in worlds()) {
        for format in writable() {
            let mut bytes = Vec::new();
            let warnings = torula_io::write(&mut bytes, &world.clone().into(), format).unwrap();
            let is_lost = |it: &Warning| matches!(it, Warning::RuleLost(..) | Warning::TopologyLost(..));
            prop_assert_eq!(!warnings.iter().any(is_lost), read(bytes).world.rule_spec() == world.rule_spec());
        }
    }

    #[test]
    fn sparse_patterns_keep_their_places(cells in vec((any::<i32>(), -200..200_i64), 0..30)) {
        let points = cells.into_iter().map(|(far, near)| Point::new(near, i64::from(far) * near));
        let document = Document::new(World::new(Pattern::from_points(points).unwrap()));
        for format in [Format::Rle, Format::Life105, Format::Life106, Format::Macrocell] {
            prop_assert_eq!(&read(written(&document, format)).world, &document.world);
        }
    }

    /// A leading zero keeps the reader off its path for short runs.
    #[test]
    fn short_runs_read_as_any_others(runs in vec((1..12_u8, "[bo$]"), 0..40)) {
        let spelled = |count: fn(u8) -> String| {
            let runs: String = runs.iter().map(|(len, symbol)| count(*len) + symbol).collect();
            read(format!("x = 9, y = 9\n{runs}!")).world
        };
        let short = spelled(|len| if len == 1 { String::new() } else { len.to_string() });
        prop_assert_eq!(short, spelled(|len| format!("0{len}")));
    }

    #[test]
    fn wechsler_text_reads_back(grid in grids()) {
        let pattern = Pattern::from(grid);
        let back = read(format!("xp2_{}", extended_wechsler(&pattern).unwrap())).world;
        prop_assert_eq!(back.topology(), Topology::PLANE);
        prop_assert_eq!(back.pattern(), &at_origin(&pattern));
    }

    #[test]
    fn any_bytes_are_refused_cleanly_or_read_for_good(
        bytes in prop_oneof![1 => vec(any::<u8>(), 0..40), 9 => damaged_files()],
    ) {
        let options = ReadOptions::new().max_board_bytes(1 << 20);
        let forced = Format::ALL.iter().map(|&format| options.clone().format(format));
        for options in forced.chain([options.clone()]) {
            match options.read(&bytes[..]) {
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
                Ok(document) => {
                    let mut rle = Vec::new();
                    let limits = WriteOptions::new().max_cells(1 << 20);
                    if limits.write(&mut rle, &document, Format::Rle).is_ok() {
                        prop_assert_eq!(read(rle).world, document.world);
                    }
                }
            }
        }
    }
}
