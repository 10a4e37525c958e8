//! Serde for rules, numbers and worlds. Reading makes the same checks as building does.

use std::fmt::Display;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geometry::{Coord, Count, Topology};
use crate::pattern::Pattern;
use crate::rule::{Family, Rule, RuleBook, RuleError, RuleSpec, suffix};
use crate::world::World;

/// Each type is stored as text.
macro_rules! as_text {
    ($($name:ident: $print:expr, $parse:expr;)*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&$print(self))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(String::deserialize(deserializer)?.as_str()).map_err(Error::custom)
            }
        }
    )*};
}

as_text! {
    Count: Self::to_string, str::parse::<Self>;
    Coord: Self::to_string, str::parse::<Self>;
    Rule: |it: &Self| with_table(it, it), |text| book_of(text).and_then(|(book, name)| book.rule(name));
    RuleSpec: |it: &Self| with_table(it, &it.rule), |text| book_of(text).and_then(|(book, name)| book.spec(name));
    Topology: Self::to_string, suffix::parse;
}

/// A rule string, and on the lines after it any table that it names.
fn with_table(name: &impl Display, rule: &Rule) -> String {
    match rule.family() {
        Some(Family::Table(table)) => format!("{name}\n{}", table.source),
        _ => name.to_string(),
    }
}

fn book_of(text: &str) -> Result<(RuleBook, &str), RuleError> {
    let (mut book, (name, table)) = (RuleBook::new(), text.split_once('\n').unwrap_or((text, "")));
    if !table.is_empty() {
        book.add_table(table)?;
    }
    Ok((book, name))
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct Stored {
    rule: RuleSpec,
    generation: Count,
    pattern: Pattern,
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (generation, pattern) = (self.generation.clone(), self.pattern.clone());
        Stored { rule: self.rule_spec(), generation, pattern }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { rule, generation, pattern } = Stored::deserialize(deserializer)?;
        let position = pattern.frame().top_left.clone();
        let builder = Self::builder(pattern).rule(rule).generation(generation).position(position);
        builder.build().map_err(Error::custom)
    }
}
