//! Any rule string is refused at a place within it, or has a canonical form that means the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use torula_life::RuleSpec;

fuzz_target!(|text: &str| {
    match text.parse::<RuleSpec>() {
        Err(error) => {
            assert!(text.is_char_boundary(error.offset()));
            assert!(!error.to_string().contains(char::is_control));
        }
        Ok(spec) => {
            let canonical = spec.to_string();
            let back: RuleSpec = canonical.parse().unwrap();
            assert_eq!(back.rule, spec.rule);
            assert_eq!(back.topology.unwrap_or_default(), spec.topology.unwrap_or_default());
            assert_eq!(back.to_string(), canonical);
        }
    }
});
