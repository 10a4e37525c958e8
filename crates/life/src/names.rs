//! Choices that are given by name, as on a command line, and nouns in messages.

use std::fmt::Display;

/// A number with its noun, such as `1 row` or `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {choices}")]
pub struct NameError {
    name: String,
    choices: String,
}

impl NameError {
    pub(crate) fn new(name: &str, choices: &[&str]) -> Self {
        Self { name: name.to_owned(), choices: choices.join(", ") }
    }
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named {
    ($choice:ident { $($variant:ident => $name:literal),* $(,)? }) => {
        impl $choice {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that this parses from and prints as.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::names::NameError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|choice| choice.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| $crate::names::NameError::new(name, &[$($name),*]))
            }
        }
    };
}

pub(crate) use named;
