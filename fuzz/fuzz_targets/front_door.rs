//! Any bytes are refused with a clean message, or read as a document that survives being written.

#![no_main]

use libfuzzer_sys::fuzz_target;
use torula_io::{Format, ReadOptions, WriteOptions};
use torula_life::RuleBook;

fuzz_target!(|bytes: &[u8]| {
    let options = ReadOptions::new().max_decompressed_bytes(1 << 16).max_board_bytes(1 << 20);
    let document = match options.with_rules(RuleBook::new()).read(bytes) {
        Ok(document) => document,
        Err(error) => {
            let excerpt = error.excerpt().unwrap_or_default().replacen('\n', "", 1);
            assert!(!format!("{error}{excerpt}").contains(char::is_control));
            return;
        }
    };
    let population = document.world.pattern().population();
    if population > 10_000 && document.format != Format::Macrocell {
        return;
    }

    // One format an input keeps the runs quick, and the length soon varies.
    let format = Format::ALL[bytes.len() % Format::ALL.len()];
    let mut file = Vec::new();
    if WriteOptions::new().max_cells(10_000).write(&mut file, &document, format).is_err() {
        assert!(file.is_empty());
        return;
    }
    let back =
        ReadOptions::new().all_states(true).with_rules(RuleBook::new()).read(&file[..]).unwrap();
    assert_eq!(back.world.pattern().population(), population);
    if matches!(format, Format::Rle | Format::Macrocell | Format::Pbm) {
        assert_eq!(back.world, document.world);
    }
    if !format.is_lab() && bytes.len() < 5000 && !bytes.starts_with(b"\x1F\x8B") {
        assert_eq!((back.name, back.comments), (document.name, document.comments));
    }
});
