//! Reading rule strings.

use std::str::FromStr;

use super::{CENTER, Neighbors, Notation, Rule, hensel, map, names, range};

/// Why a rule string was refused, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct RuleError {
    kind: RuleErrorKind,
    offset: usize,
}

impl RuleError {
    /// The cause.
    pub fn kind(&self) -> &RuleErrorKind {
        &self.kind
    }

    /// How many bytes of the string come before the fault.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The same fault, in a string with `bytes` more in front.
    pub(crate) fn after(self, bytes: usize) -> Self {
        self.kind.at(self.offset + bytes)
    }
}

/// The cause of a [`RuleError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleErrorKind {
    /// A family, such as Generations, that only a [`RuleBook`](crate::RuleBook) reads.
    #[error("{0} are not supported here; a RuleBook reads them")]
    Unsupported(&'static str),
    /// A name that is not known. It may be that of a rule table.
    #[error(
        "unknown rule {0:?}; write it like B3/S23 (a RuleBook reads rule tables, and knows more names)"
    )]
    Unknown(String),
    /// A family that is recognized, but that nothing here can run.
    #[error("{0} are not supported")]
    Foreign(&'static str),
    /// A name that a [`RuleBook`](crate::RuleBook) has no table for.
    #[error("unknown rule {0:?}; write it like B3/S23, or supply the file {file:?}", file = format!("{}.rule", .0))]
    NoTable(String),
    /// A fault in a rule file.
    #[error("{place}, line {line}: {cause}")]
    #[non_exhaustive]
    Table {
        /// The file.
        place: String,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// Any other fault in a rule of a further family.
    #[error("{0}")]
    Malformed(String),
    /// A character that has no meaning where it stands.
    #[error("unexpected {0:?} in the rule")]
    Unexpected(char),
    /// A count above the number of neighbors.
    #[error("the rule counts {count} neighbors, but a cell has only {most}")]
    TooManyNeighbors {
        /// The count in the rule.
        count: u32,
        /// How many neighbors a cell has.
        most: u32,
    },
    /// A letter that names no arrangement of that many neighbors.
    #[error("{count}{letter} is not an arrangement of neighbors in this kind of rule")]
    NoSuchLetter {
        /// The digit before the letter.
        count: u32,
        /// The letter.
        letter: char,
    },
    /// A `MAP` rule of the wrong length.
    #[error("a MAP rule has 86, 22 or 6 characters, but this has {0}")]
    MapLength(usize),
    /// A bounded-grid suffix that describes no surface.
    #[error("{0}")]
    Topology(&'static str),
}

impl RuleErrorKind {
    pub(crate) fn at(self, offset: usize) -> RuleError {
        RuleError { kind: self, offset }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a rule with no bounded-grid suffix. [`RuleSpec`](crate::RuleSpec) takes one too.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let indent = text.len() - text.trim_start().len();
        parse(text.trim()).map_err(|error| error.after(indent))
    }
}

fn parse(text: &str) -> Result<Rule, RuleError> {
    if let Some(base64) = text.strip_prefix(map::PREFIX) {
        return map::parse(base64);
    }
    if let Some(spelling) = names::spelling(text) {
        return parse(spelling);
    }
    if let Some(number) = text.strip_prefix(['W', 'w']).filter(|it| is_number(it)) {
        return wolfram(number);
    }
    // Generations with two states is the plain rule.
    let two_states = |end: &&str| text.strip_suffix(*end).filter(|rest| rest.contains('/'));
    let text = ["/2", "/C2", "/G2"].iter().find_map(two_states).unwrap_or(text);
    if let Some(family) = wide_family(&text.to_ascii_lowercase()) {
        return Err(RuleErrorKind::Unsupported(family).at(0));
    }
    if !looks_like_counts(text) {
        return Err(RuleErrorKind::Unknown(text.to_owned()).at(0));
    }
    births_and_survivals(text)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A rule that draws each generation of a one-dimensional one below the last.
fn wolfram(number: &str) -> Result<Rule, RuleError> {
    let cause =
        || RuleErrorKind::Malformed("a Wolfram rule has an even number from 0 to 254".into());
    let number =
        number.parse().ok().filter(|it: &u8| it.is_multiple_of(2)).ok_or_else(|| cause().at(1))?;
    let next = |cells: usize| cells & CENTER != 0 || number >> (cells >> 6) & 1 == 1;
    Ok(Rule::tabulate(Neighbors::Moore, Notation::Wolfram(number), next))
}

fn wide_family(text: &str) -> Option<&'static str> {
    let is_lifelibs =
        text.strip_prefix('g').and_then(|it| it.split_once('b')).is_some_and(|it| is_number(it.0));
    if text.matches('/').count() == 2 || is_lifelibs {
        Some("Generations rules")
    } else {
        range::looks_like(text).then_some("Larger than Life rules")
    }
}

/// The two-state rule and the number of states, if the text has the form of a Generations rule.
pub(super) fn generations(text: &str) -> Option<Result<(Rule, usize), RuleError>> {
    let lower = text.to_ascii_lowercase();
    // lifelib writes the states first, as in `g4b2s345`.
    let first = lower
        .strip_prefix('g')
        .and_then(|rest| rest.find('b'))
        .map(|end| (1..end + 1, end + 1..text.len()));
    let last = || {
        let is_map = text.starts_with(map::PREFIX);
        let at = text
            .rfind(['/', '_'])
            .filter(|&at| is_map || text[..at].contains(['/', '_', 'S', 's']))?;
        Some((at + 1..text.len(), 0..at))
    };
    let (states, base) =
        first.filter(|(states, _)| is_number(&text[states.clone()])).or_else(last)?;
    let field = lower[states.clone()].trim().trim_start_matches(['c', 'g']);
    let digits = field.trim_end_matches(['h', 'v']).trim_end();
    if !is_number(digits) {
        return (text.matches('/').count() == 2).then(|| Err(states_fault(states.start)));
    }
    let count = digits
        .parse()
        .ok()
        .filter(|it| (2..=256).contains(it))
        .ok_or_else(|| states_fault(states.start));
    let spelling = format!("{}{}", &text[base.clone()], &field[digits.len()..]);
    let rule = match spelling.strip_prefix(map::PREFIX) {
        Some(base64) => map::parse(base64),
        None if spelling.contains('/')
            || looks_like_counts(&spelling)
            || spelling.starts_with(|it: char| it.is_ascii_digit()) =>
        {
            births_and_survivals(&spelling)
        }
        None => return None,
    };
    let rule = rule.map_err(|error| error.kind.at(base.start + error.offset.min(base.len())));
    Some(rule.and_then(|rule| Ok((rule, count?))))
}

fn states_fault(at: usize) -> RuleError {
    RuleErrorKind::Malformed(
        "a Generations rule ends in its number of states, from 2 to 256".into(),
    )
    .at(at)
}

/// Tells a misspelled `B3/S23` from a name such as `BriansBrain`.
fn looks_like_counts(text: &str) -> bool {
    let after_tag = text.strip_prefix(['B', 'b', 'S', 's']);
    text.contains('/')
        || after_tag.is_some_and(|rest| {
            ["", "s"].contains(&&*rest.to_ascii_lowercase())
                || rest.trim_start_matches(['S', 's']).starts_with(|c: char| c.is_ascii_digit())
        })
}

/// Characters in lower case, each with its offset.
type Symbols<'a> = &'a [(usize, char)];

fn unexpected(&(at, symbol): &(usize, char)) -> RuleError {
    RuleErrorKind::Unexpected(symbol).at(at)
}

fn births_and_survivals(text: &str) -> Result<Rule, RuleError> {
    let symbols = text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace());
    let symbols: Vec<_> = symbols.map(|(at, symbol)| (at, symbol.to_ascii_lowercase())).collect();
    let (neighbors, symbols) = match &symbols[..] {
        [rest @ .., (_, 'h')] => (Neighbors::Hexagonal, rest),
        [rest @ .., (_, 'v')] => (Neighbors::VonNeumann, rest),
        all => (Neighbors::Moore, all),
    };
    let (births, survivals) = halves(symbols)?;
    let (births, survivals) =
        (arrangements(births, neighbors)?, arrangements(survivals, neighbors)?);
    Ok(Rule::tabulate(neighbors, Notation::Counts, |cells| {
        if cells & CENTER == 0 { births[cells] } else { survivals[cells & !CENTER] }
    }))
}

/// Splits a rule into births and survivals. With neither `B` nor `S`, survivals come first.
fn halves(symbols: Symbols<'_>) -> Result<(Symbols<'_>, Symbols<'_>), RuleError> {
    fn tagged(half: Symbols<'_>) -> (Option<char>, Symbols<'_>) {
        match half {
            [(_, tag @ ('b' | 's')), rest @ ..] => (Some(*tag), rest),
            _ => (None, half),
        }
    }
    let (first_tag, rest) = tagged(symbols);
    let end = rest.iter().position(|&(_, symbol)| "/_bs".contains(symbol)).unwrap_or(rest.len());
    let (first, rest) = match rest.split_at(end) {
        (first, [(_, '/' | '_'), rest @ ..]) | (first, rest) => (first, rest),
    };
    let (second_tag, second) = tagged(rest);
    match (first_tag, second_tag) {
        (Some(a), Some(b)) if a == b => Err(unexpected(&rest[0])),
        (Some('b'), _) | (_, Some('s')) => Ok((first, second)),
        _ => Ok((second, first)),
    }
}

/// Marks the arrangements of neighbors that a half such as `2-a34q` lists.
fn arrangements(half: Symbols<'_>, neighbors: Neighbors) -> Result<[bool; 512], RuleError> {
    let mut listed = [false; 512];
    for term in half.chunk_by(|_, (_, next)| !next.is_ascii_digit()) {
        let (at, digit) = term[0];
        let count = digit.to_digit(10).ok_or_else(|| unexpected(&term[0]))?;
        if count > neighbors.count() {
            return Err(RuleErrorKind::TooManyNeighbors { count, most: neighbors.count() }.at(at));
        }
        let (negated, letters) = match &term[1..] {
            [minus @ (_, '-')] => return Err(unexpected(minus)),
            [(_, '-'), letters @ ..] => (true, letters),
            letters => (letters.is_empty(), letters),
        };
        let mut named = [false; 512];
        for symbol in letters {
            hensel::images(neighbors, arrangement(count, symbol, neighbors)?)
                .for_each(|cells| named[cells] = true);
        }
        for cells in (0..512usize).filter(|cells| cells.count_ones() == count) {
            listed[cells] |= named[cells] != negated;
        }
    }
    Ok(listed)
}

fn arrangement(
    count: u32,
    symbol: &(usize, char),
    neighbors: Neighbors,
) -> Result<usize, RuleError> {
    let &(at, letter) = symbol;
    match hensel::letters(neighbors, count).find(|&(known, _)| known == letter) {
        Some((_, cells)) => Ok(cells),
        _ if letter.is_ascii_alphabetic() => {
            Err(RuleErrorKind::NoSuchLetter { count, letter }.at(at))
        }
        _ => Err(unexpected(symbol)),
    }
}
