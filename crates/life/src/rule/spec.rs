//! A whole rule string: a rule and its bounded-grid suffix.

use std::fmt;
use std::str::FromStr;

use crate::geometry::Topology;
use crate::rule::{Rule, RuleError};

/// A rule with an optional bounded-grid suffix, as pattern files and `--rule` spell it.
///
/// ```
/// use torula_grid::Size;
/// use torula_life::{Rule, RuleSpec, Topology};
///
/// let spec: RuleSpec = "life:t40,30".parse()?;
/// assert_eq!(spec.rule, Rule::LIFE);
/// assert_eq!(spec.topology, Some(Topology::torus(Size::new(30, 40))));
/// assert_eq!(spec.to_string(), "B3/S23:T40,30");
/// # Ok::<(), torula_life::RuleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSpec {
    /// What comes before the colon.
    pub rule: Rule,
    /// What comes after it, if there is one.
    pub topology: Option<Topology>,
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, topology: None }
    }
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let Some((before, suffix)) = text.split_once(':') else {
            return text.parse::<Rule>().map(Self::from);
        };
        let rule = before.parse()?;
        let topology = suffix.parse().map_err(|error: RuleError| error.after(before.len() + 1))?;
        Ok(Self { rule, topology: Some(topology) })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology {
            Some(topology) if topology != Topology::PLANE => write!(f, "{}:{topology}", self.rule),
            _ => self.rule.fmt(f),
        }
    }
}
