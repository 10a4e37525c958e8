//! The three notations: classic, Evans's and HROT.

use std::fmt;
use std::ops::RangeInclusive;

use super::{RangeRule, Shape};
use crate::rule::{RuleError, RuleErrorKind};

type Counts = Vec<RangeInclusive<i64>>;

pub(crate) fn looks_like(text: &str) -> bool {
    let rest = text.strip_prefix(['R', 'r']).unwrap_or(text);
    rest.starts_with(|symbol: char| symbol.is_ascii_digit()) && text.matches(',').count() >= 3
}

pub(crate) fn parse(text: &str) -> Result<RangeRule, RuleError> {
    let upper = text.to_ascii_uppercase();
    let mut cursor = Cursor { text: &upper, at: 0 };
    let rule = if cursor.takes("R") { cursor.fields()? } else { cursor.evans()? };
    check(&rule).map_err(|cause| RuleErrorKind::Malformed(cause).at(0))?;
    Ok(rule)
}

fn check(rule: &RangeRule) -> Result<(), String> {
    let weights: i64 =
        rule.offsets().map(|(down, right)| rule.weight(false, down, right).max(0)).sum();
    let heaviest = (0..rule.states).map(|state| rule.value(state as u8)).max().unwrap_or(1);
    let most = weights * heaviest
        + i64::from(rule.shape.is_weighted() && rule.counts_middle == Some(true));
    if let Some(counts) = rule.births.iter().chain(&rule.survivals).find(|it| *it.end() > most) {
        Err(format!(
            "the rule has a count of {}, but this neighborhood gives at most {most}",
            counts.end()
        ))
    } else if rule.states > 2 && rule.has_b0() {
        Err("a rule with births at 0 can have only two states".to_owned())
    } else {
        Ok(())
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl Cursor<'_> {
    fn rest(&self) -> &str {
        self.text[self.at..].trim_start()
    }

    fn fault(&self, cause: impl Into<String>) -> RuleError {
        RuleErrorKind::Malformed(cause.into()).at(self.at)
    }

    /// Passes `tag` if it comes next, with any blanks before and within it.
    fn takes(&mut self, tag: &str) -> bool {
        let rest = tag
            .chars()
            .try_fold(self.rest(), |rest, symbol| rest.trim_start().strip_prefix(symbol));
        rest.map(str::len).map(|left| self.at = self.text.len() - left).is_some()
    }

    fn expect(&mut self, tag: &str) -> Result<(), RuleError> {
        if self.takes(tag) {
            return Ok(());
        }
        Err(self.fault(format!(
            "expected {tag:?}, as in R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8"
        )))
    }

    fn number(&mut self, what: &str, within: RangeInclusive<i64>) -> Result<i64, RuleError> {
        let after = self.rest().trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let (digits, end) =
            (&self.rest()[..self.rest().len() - after.len()], self.text.len() - after.len());
        let number = digits.parse().ok().filter(|number| within.contains(number));
        let number = number.ok_or_else(|| {
            self.fault(format!("expected {what}, from {} to {}", within.start(), within.end()))
        })?;
        self.at = end;
        Ok(number)
    }

    fn count(&mut self, least: i64) -> Result<i64, RuleError> {
        self.number("a count", least..=i32::MAX.into())
    }

    /// Two counts with `link` between them.
    fn span(&mut self, link: &str) -> Result<Counts, RuleError> {
        let least = self.count(0)?;
        self.expect(link)?;
        Ok(vec![least..=self.number("the higher count", least..=i32::MAX.into())?])
    }

    /// A list such as `0,7-12`, which may be empty.
    fn list(&mut self) -> Result<Counts, RuleError> {
        let mut counts = Counts::new();
        loop {
            let before = self.at;
            let is_next = counts.is_empty() || self.takes(",");
            if !is_next || !self.rest().starts_with(|symbol: char| symbol.is_ascii_digit()) {
                self.at = before;
                break;
            }
            let least = self.count(0)?;
            counts.push(least..=if self.takes("-") { self.count(least)? } else { least });
        }
        counts.sort_by_key(|counts| *counts.start());
        counts.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Ok(counts)
    }

    fn end(&self) -> Result<(), RuleError> {
        let next = self.rest().chars().next();
        next.map_or(Ok(()), |symbol| Err(RuleErrorKind::Unexpected(symbol).at(self.at)))
    }

    /// What follows `R`, in the classic notation or in HROT.
    fn fields(&mut self) -> Result<RangeRule, RuleError> {
        let range = self.number("a range", 1..=500)? as isize;
        self.expect(",C")?;
        let states = self.number("a number of states", 0..=256)?.max(2) as usize;
        let counts_middle = self
            .takes(",M")
            .then(|| self.number("the M field", 0..=1))
            .transpose()?
            .map(|it| it == 1);
        let mut counts = |tag| {
            self.expect(tag)?;
            if counts_middle.is_some() { self.span("..") } else { self.list() }
        };
        let (survivals, births) = (counts(",S")?, counts(",B")?);
        let shape = if self.takes(",N") {
            Shape::parse(self.rest(), range, states).map_err(|cause| self.fault(cause))?
        } else {
            self.end().map(|()| Shape::Named('M'))?
        };
        if range > shape.max_range() {
            return Err(
                self.fault(format!("this neighborhood's range is at most {}", shape.max_range()))
            );
        }
        Ok(RangeRule { range, states, shape, births, survivals, counts_middle })
    }

    /// The range, the least and most for a birth, and the same for survival.
    fn evans(&mut self) -> Result<RangeRule, RuleError> {
        let range = self.number("a range", 1..=500)? as isize;
        let mut counts = || self.expect(",").and_then(|()| self.span(","));
        let (births, survivals) = (counts()?, counts()?);
        self.end()?;
        Ok(RangeRule {
            range,
            states: 2,
            shape: Shape::Named('M'),
            births,
            survivals,
            counts_middle: Some(true),
        })
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{},C{}", self.range, if self.states == 2 { 0 } else { self.states })?;
        if let Some(counts_middle) = self.counts_middle {
            write!(f, ",M{}", u8::from(counts_middle))?;
        }
        let spelled = |counts: &RangeInclusive<i64>| match (counts.start(), counts.end()) {
            (least, most) if self.counts_middle.is_some() => format!("{least}..{most}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        let list = |counts: &Counts| Vec::from_iter(counts.iter().map(spelled)).join(",");
        write!(f, ",S{},B{}", list(&self.survivals), list(&self.births))?;
        match &self.shape {
            Shape::Named('M') if self.counts_middle.is_none() => Ok(()),
            Shape::Named(letter) => write!(f, ",N{letter}"),
            Shape::Listed { spelling, .. } => write!(f, ",N{spelling}"),
        }
    }
}
