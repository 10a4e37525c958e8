//! Any rule string is refused at a place within it, or has a canonical form that means the same.
//! Any rule file is refused with a clean message, or gives only states that it has.

#![no_main]

use libfuzzer_sys::fuzz_target;
use torula_life::{Point, RuleBook, RuleError, RuleSpec};

fuzz_target!(|text: &str| {
    check_spelling(text, str::parse);
    check_spelling(text, |text| RuleBook::new().spec(text));
    match RuleBook::new().add_table(text) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(rule) => {
            for cells in text.as_bytes().windows(9).take(20) {
                let next =
                    rule.next(&Point::ORIGIN, |it| cells[(3 * it.rows + it.cols + 4) as usize] % 8);
                assert!(usize::from(next) < rule.states());
            }
        }
    }
});

fn check_spelling(text: &str, read: impl Fn(&str) -> Result<RuleSpec, RuleError>) {
    match read(text) {
        Err(error) => {
            assert!(text.is_char_boundary(error.offset()));
            assert!(!error.to_string().contains(char::is_control));
        }
        Ok(spec) => {
            let canonical = spec.to_string();
            let back = read(&canonical).unwrap();
            assert_eq!(back.rule, spec.rule);
            assert_eq!(back.topology.unwrap_or_default(), spec.topology.unwrap_or_default());
            assert_eq!(back.to_string(), canonical);
        }
    }
}
