//! What goes to standard output: text, and reports as JSON or as a table.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Error, Result};
use serde_json::{Map, Value};
use torula::life::{Engine, Summary};

/// One JSON object, whose keys keep the order that they were added in.
#[derive(Debug, Default)]
pub(crate) struct Report(pub Map<String, Value>);

impl Report {
    /// The facts that are known.
    pub(crate) fn of<const N: usize>(facts: [(&str, Option<Value>); N]) -> Self {
        Self(facts.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect())
    }

    /// Where a run ended.
    pub(crate) fn of_run(engine: &dyn Engine, seed: Option<u64>) -> Result<Self> {
        let (mut report, summary) = (Self::default(), Summary::of(engine)?);
        report.add("rule", summary.rule.to_string());
        // Many readers of JSON round numbers past 2^53, so these are strings.
        report.add("generation", summary.generation.to_string());
        report.add("population", summary.population.to_string());
        report.add("engine", summary.engine);
        if let Some(checksum) = summary.checksum {
            report.add("checksum", checksum.to_string());
        }
        if let Some(seed) = seed {
            report.add("seed", seed.to_string());
        }
        Ok(report)
    }

    pub(crate) fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    pub(crate) fn print_json(self) -> Result<()> {
        print(&format!("{}\n", Value::Object(self.0)))
    }

    /// Prints a line a key, for people.
    pub(crate) fn print_table(self) -> Result<()> {
        let width = self.0.keys().map(String::len).max().unwrap_or(0);
        let line = |(key, value): (&String, &Value)| {
            Some(format!("{:width$}  {}\n", key.replace('_', " "), readable(value)?))
        };
        print(&self.0.iter().filter_map(line).collect::<String>())
    }
}

/// Writes to standard output. Unlike `print!`, this does not panic when the reader has gone.
pub(crate) fn print(text: &str) -> Result<()> {
    io::stdout().write_all(text.as_bytes()).context("cannot write to standard output")
}

/// Names the stream in an error of input or output, which the library could not.
pub(crate) fn on_stream(name: &'static str) -> impl Fn(torula_view::Error) -> Error {
    move |error| match error {
        torula_view::Error::Io(cause) => Error::from(cause).context(name),
        error => error.into(),
    }
}

pub(crate) fn is_caused_by(error: &Error, kind: ErrorKind) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == kind)
}

fn readable(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if number.is_f64() => number.as_f64().map(four_digits),
        other => Some(other.to_string()),
    }
}

/// A measurement, to four significant digits.
fn four_digits(measured: f64) -> String {
    if !(1e-3..1e4).contains(&measured) {
        return format!("{measured:.3e}");
    }
    let decimals = (3.0 - measured.log10().floor()) as usize;
    format!("{measured:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measurements_keep_four_digits() {
        let shown = [0.000_012_34, 0.012_341, 1.5, 1234.4, 1.234_1e11].map(four_digits);
        assert_eq!(shown, ["1.234e-5", "0.01234", "1.500", "1234", "1.234e11"]);
    }
}
