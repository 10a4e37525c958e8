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

/// Gives an enum `ALL`, `name` and `Display`, and after `FromStr for` that too.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    (FromStr for $choice:ident $names:tt) => {
        $crate::__named!($choice $names);

        impl std::str::FromStr for $choice {
            type Err = $crate::names::NameError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::names::choose(Self::ALL, name)
            }
        }
    };
    ($choice:ident { $($variant:ident => $name:literal),* $(,)? }) => {
        impl $choice {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that this prints as.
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
    };
}

pub use __named as named;

/// The choice of this name, in any case.
pub(crate) fn choose<T: Copy + Display>(all: &[T], name: &str) -> Result<T, NameError> {
    let names = Vec::from_iter(all.iter().map(T::to_string));
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    Ok(all[found.ok_or_else(|| NameError { name: name.into(), choices: names.join(", ") })?])
}
