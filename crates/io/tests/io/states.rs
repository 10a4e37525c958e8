//! Files in rules with more states, and the tables that they name or bring along.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use torula_grid::{Grid, Size};
use torula_io::{Document, Format, ReadOptions, Reader};
use torula_life::{Pattern, Point, RuleBook, World};

const SWAP: &str = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                    0012\n@COLORS\n2 1 2 3\n@NAMES\n2 second\n";

fn reader() -> Reader {
    ReadOptions::new().with_rules(RuleBook::new())
}

fn first_row(document: &Document, cols: i32) -> Vec<u8> {
    let pattern = document.world.pattern();
    let corner = pattern.bounds().unwrap().top_left;
    (0..cols).map(|col| pattern.state(&(&corner + &Point::new(0, col)))).collect()
}

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    torula_io::write(&mut file, document, format).unwrap();
    file
}

#[test]
fn each_format_spells_states_in_its_own_way() {
    for (text, states) in [
        ("x = 5, y = 1, rule = /2/256\nA.X2pAyO!", &[1, 0, 24, 25, 25, 255][..]),
        ("#MCell 4.20\n#GAME Generations\n#RULE /2/60\n#L B.aAbB", &[2, 0, 25, 50]),
        ("[M2]\n#R /2/5\n1 4 2 0 0\n2 1 1 0 0", &[4, 2, 4, 2]),
    ] {
        let document = reader().read(text.as_bytes()).unwrap();
        assert_eq!(first_row(&document, states.len() as i32), states, "{text}");
        assert!(torula_io::read(text.as_bytes()).unwrap_err().to_string().contains("RuleBook"));
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    for rule in ["/2/4", "WireWorld"] {
        let error =
            reader().read(format!("x = 2, y = 1, rule = {rule}\nAD!").as_bytes()).unwrap_err();
        assert!(error.to_string().contains("state 4"), "{error}");
    }
}

#[test]
fn history_has_two_states_unless_asked_or_walled() {
    let read = |runs: &str, all_states| {
        let reader = ReadOptions::new().all_states(all_states).with_rules(RuleBook::new());
        let document =
            reader.read(format!("x = 3, y = 1, rule = LifeHistory\n{runs}!").as_bytes()).unwrap();
        (document.world.rule().to_string(), first_row(&document, 3))
    };
    assert_eq!(read("ABC", false), ("B3/S23".to_owned(), vec![1, 0, 1]));
    assert_eq!(read("ABC", true), ("LifeHistory".to_owned(), vec![1, 2, 3]));
    assert_eq!(read("BAF", false), ("LifeHistory".to_owned(), vec![2, 1, 6]));
}

#[test]
fn a_table_that_came_with_a_pattern_is_saved_with_it() {
    let document =
        reader().read(format!("x = 2, y = 1, rule = Swap\nAB!\n{SWAP}").as_bytes()).unwrap();
    let rule = document.world.rule();
    assert_eq!((rule.color(2), rule.state_name(2)), (Some([1, 2, 3]), Some("second")));
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(reader().read(&written(&document, format)[..]).unwrap().world, document.world);
    }
}

#[test]
fn a_fault_in_such_a_table_names_the_line_of_the_file() {
    let text = format!("x = 1, y = 1, rule = Swap\nA!\n{}", SWAP.replace("0012", "0,0,1"));
    assert!(reader().read(text.as_bytes()).unwrap_err().to_string().starts_with("line 8"));
}

#[test]
fn a_table_is_found_beside_the_pattern_but_never_by_a_path() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    fs::write(folder.path().join("Swap.rule"), SWAP).unwrap();
    let load = |folder: &std::path::Path, rule: &str| {
        let path = folder.join("pattern.rle");
        fs::write(&path, format!("x = 1, y = 1, rule = {rule}\nB!")).unwrap();
        reader().load(path).map(|document| document.world.rule().states())
    };
    assert_eq!(load(folder.path(), "Swap").unwrap(), 3);
    assert!(load(&inner, "Swap").is_err());
    assert!(load(&inner, "../Swap").is_err());
    assert!(load(&inner, folder.path().join("Swap").to_str().unwrap()).is_err());
}

#[test]
fn a_format_with_no_place_for_states_writes_nothing() {
    let document = reader().read("x = 2, y = 1, rule = /2/3:T4,4\nAB!".as_bytes()).unwrap();
    for format in Format::ALL.iter().filter(|it| !matches!(it, Format::Rle | Format::Macrocell)) {
        let mut file = Vec::new();
        assert!(
            torula_io::write(&mut file, &document, *format).is_err() && file.is_empty(),
            "{format}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn states_survive_saving(
        states in 3..=256usize,
        cells in prop::collection::vec(prop_oneof![Just(0u8), Just(2), any::<u8>()], 12 * 19),
        suffix in "|:T19,12|:P30,21|:T0,12|:P19,0",
    ) {
        let cells = Vec::from_iter(cells.iter().map(|&cell| (usize::from(cell) % states) as u8));
        let pattern = Pattern::from_states(&Grid::from_vec(Size::new(12, 19), cells).unwrap());
        let spec = RuleBook::new().spec(&format!("23/3/{states}{suffix}")).unwrap();
        let document = Document::new(World::builder(pattern).rule(spec).build().unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&reader().read(&written(&document, format)[..]).unwrap().world, &document.world);
        }
    }
}
