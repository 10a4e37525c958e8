//! Finding out from its first lines how a board is drawn.

use torula_grid::Size;

use super::alphabet::{self, Alphabet, Tally};
use super::blanks::Blanks;
use super::likeness::Spelling;
use super::list;
use super::sample::Sample;
use super::symbols::{self, BAR, BLANK, count, is_two_toned, may_be_text, trimmed};
use crate::tools::{Ambiguity, Line, ReadError, ReadErrorKind, ReadOptions, Result};

/// A survey passes over its lines several times, so it first tries about so much text.
const GLANCE_BYTES: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// A line is a row, and its blanks are nothing. If it `has_bars`, they are nothing too.
    Marks {
        has_bars: bool,
    },
    Blanks(Blanks),
    List,
}

pub(super) struct Survey {
    pub layout: Layout,
    pub alphabet: Alphabet,
    /// How many cells most rows have.
    pub width: usize,
    /// How the rows are spelled, if the sure ones agree.
    pub spelling: Option<Spelling>,
}

/// Surveys the first `lines`. If boards are known to be of a `size`, it settles what blanks mean.
pub(super) fn survey(
    lines: &[Line<'_>],
    size: Option<Size>,
    options: &ReadOptions,
) -> Result<Survey> {
    let mut bytes = 0;
    let glanced = lines.iter().position(|line| {
        bytes += line.text.len();
        bytes > GLANCE_BYTES
    });
    let glance = glanced.and_then(|last| survey_all(&lines[..=last], size, options).ok());
    // Where blanks are dead, any row may be the widest.
    match glance.filter(|it| it.alphabet.has_dead() && !matches!(it.layout, Layout::Blanks(_))) {
        Some(survey) => Ok(survey),
        None => survey_all(lines, size, options),
    }
}

fn survey_all(lines: &[Line<'_>], size: Option<Size>, options: &ReadOptions) -> Result<Survey> {
    let told = options.alive_characters()?;
    lines.iter().copied().try_for_each(symbols::check_escapes)?;
    if let Some(rows) = list::rows_among(lines) {
        return survey_list(&rows, told);
    }
    let Sample { lines: filled, rows, width, promise } = Sample::of(lines)?;
    let unrecognized = ReadErrorKind::Unrecognized(None);
    let Some(first) = rows.first() else {
        // Rows such as `10 11` look like sizes.
        let alphabet = Alphabet::new(&['0', '1'], told).ok().filter(|_| promise.is_made());
        let alphabet = alphabet.ok_or_else(|| ReadError::new(unrecognized))?;
        return Ok(Survey {
            layout: Layout::Marks { has_bars: false },
            alphabet,
            width,
            spelling: None,
        });
    };
    let mut tally = Tally::default();
    let usual = rows.iter().map(trimmed).filter(|text| count(text) == width);
    tally.extend(usual.flat_map(symbols::cells).map(|(symbol, _)| symbol));
    if tally.ranked().len() == 1 {
        // The only row with both symbols may have a typo.
        let is_mistyped =
            |text: &&str| count(text) == width && !may_be_text(text) && !is_two_toned(text);
        let mistyped = filled.iter().map(trimmed).filter(is_mistyped);
        tally.extend(mistyped.flat_map(symbols::cells).map(|(symbol, _)| symbol));
    }
    if !tally.is_drawing() && told.is_empty() {
        return Err(first.error(trimmed(first), unrecognized));
    }
    let mut ranked = tally.ranked();
    let is_framed = rows.iter().map(trimmed).all(symbols::is_framed);
    let has_bars = !told.contains(BAR) && (ranked.len() > 2 || is_framed);
    ranked.retain(|&symbol| symbol != BAR || !has_bars);

    let ambiguous = |cause: Ambiguity| first.error(trimmed(first), cause);
    let mut layout = Layout::Marks { has_bars };
    if has_no_dead_mark(&filled, width, &ranked, told) {
        let is_row = |text: &&str| {
            symbols::kinds(text, ranked.len() + 1).iter().all(|it| ranked.contains(it))
        };
        let rows: Vec<_> = filled.iter().map(|line| line.text).filter(is_row).collect();
        let others: Vec<_> =
            lines.iter().filter(|line| trimmed(line).is_empty()).map(|line| line.text).collect();
        let blanks = Blanks::survey(&rows, &others, promise.size().or(size), options.format);
        if let Some(blanks) = blanks.map_err(ambiguous)? {
            layout = Layout::Blanks(blanks);
            ranked.push(BLANK);
        }
    }
    let width = if let Layout::Blanks(blanks) = layout { blanks.width } else { width };
    let spelling = Spelling::shared_by(rows.iter().map(trimmed).filter(|text| !may_be_text(text)));
    Ok(Survey {
        layout,
        alphabet: Alphabet::new(&ranked, told).map_err(ambiguous)?,
        width,
        spelling,
    })
}

/// Whether the `ranked` symbols are all of one side, and no line that could be a row has another.
/// Then blanks may be the other side.
fn has_no_dead_mark(lines: &[Line<'_>], width: usize, ranked: &[char], told: &str) -> bool {
    let is_alive = |symbol| match Alphabet::new(&[symbol], told) {
        Ok(alphabet) => alphabet.state(symbol) == Some(true) || told.contains(BLANK),
        Err(_) => true,
    };
    let has_dead = |line: &Line<'_>| {
        let is_dead = |(symbol, _)| alphabet::is_empty(symbol) && !ranked.contains(&symbol);
        count(line.text) == width
            && is_two_toned(line.text)
            && symbols::cells(line.text).any(is_dead)
    };
    (ranked.len() == 1 || !told.is_empty())
        && ranked.iter().copied().all(is_alive)
        && !lines.iter().any(has_dead)
}

fn survey_list(rows: &[Vec<char>], told: &str) -> Result<Survey> {
    let mut tally = Tally::default();
    tally.extend(rows.iter().flatten().copied());
    let ranked = tally.ranked();
    if ranked.len() > 2
        && ranked.iter().all(char::is_ascii_digit)
        && rows.iter().any(|row| row.len() == 2)
    {
        return Err(ReadError::new(Ambiguity::Coordinates));
    }
    let alphabet = Alphabet::new(&ranked, told).map_err(ReadError::new)?;
    Ok(Survey {
        layout: Layout::List,
        alphabet,
        width: rows.first().map_or(0, Vec::len),
        spelling: None,
    })
}
