//! The values that flags take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use torula::grid::Symmetry;
use torula::io::Format;
use torula::life::{Boundary, Bounds, Count, EngineKind, Point, Simd, SoupSymmetry};
use torula_view::{PictureFormat, Theme};

/// What can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Pattern(Format),
    Picture(PictureFormat),
}

impl Output {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pattern(format) => format.name(),
            Self::Picture(format) => format.name(),
        }
    }
}

/// What steps the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineChoice {
    Cpu(EngineKind),
    Gpu,
    Mpi,
}

impl EngineChoice {
    fn name(self) -> &'static str {
        match self {
            Self::Cpu(kind) => kind.name(),
            Self::Gpu => "gpu",
            Self::Mpi => "mpi",
        }
    }

    fn is_built(self) -> bool {
        (self != Self::Gpu || cfg!(feature = "gpu")) && (self != Self::Mpi || cfg!(feature = "mpi"))
    }
}

/// A level, or `None` for `auto`. The alias keeps `clap` from reading it as an optional flag.
pub(crate) type SimdChoice = Option<Simd>;

/// One of the library's choices, by name. The help lists them, and a typo gets a suggestion.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<T> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(move |given| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("no such choice")
    })
}

pub(crate) fn format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL.iter().copied(), Format::name)
}

pub(crate) fn output() -> impl TypedValueParser<Value = Output> {
    let patterns = Format::ALL.iter().copied().filter(|&format| can_write(format));
    let pictures = PictureFormat::ALL.iter().copied().map(Output::Picture);
    one_of(patterns.map(Output::Pattern).chain(pictures), Output::name)
}

/// The command writes apgcodes too, as it can search for the canonical one.
pub(crate) fn can_write(format: Format) -> bool {
    format.is_writable() || format == Format::Apgcode
}

pub(crate) fn edges() -> impl TypedValueParser<Value = Boundary> {
    one_of(Boundary::ALL.iter().copied(), Boundary::name)
}

pub(crate) fn symmetry() -> impl TypedValueParser<Value = SoupSymmetry> {
    one_of(SoupSymmetry::ALL.iter().copied(), SoupSymmetry::name)
}

pub(crate) fn theme() -> impl TypedValueParser<Value = Theme> {
    one_of(Theme::ALL.iter().copied(), Theme::name)
}

const TURNS: [(&str, Symmetry); 7] = [
    ("right", Symmetry::RotateRight),
    ("left", Symmetry::RotateLeft),
    ("half", Symmetry::RotateHalf),
    ("flip-lr", Symmetry::FlipLeftRight),
    ("flip-tb", Symmetry::FlipTopBottom),
    ("transpose", Symmetry::Transpose),
    ("anti-transpose", Symmetry::AntiTranspose),
];

pub(crate) fn turn() -> impl TypedValueParser<Value = Symmetry> {
    one_of(TURNS, |(name, _)| name).map(|(_, turn)| turn)
}

pub(crate) fn turn_named(name: &str) -> Result<Symmetry> {
    let turn = TURNS.into_iter().find(|&(known, _)| known == name).map(|(_, turn)| turn);
    turn.with_context(|| format!("a turn is one of {}", TURNS.map(|(name, _)| name).join(", ")))
}

/// A row and a column, such as `10,-3`.
pub(crate) fn point(text: &str) -> Result<Point> {
    let (row, col) =
        text.split_once(',').context("write a cell as its row and column, like 10,20")?;
    Ok(Point { row: row.trim().parse()?, col: col.trim().parse()? })
}

/// Two opposite corners, which are both inside.
pub(crate) fn rectangle(text: &str) -> Result<Bounds> {
    let (first, last) = text.split_once(':').context("write two corners, like 0,0:9,19")?;
    Ok(Bounds::spanning(&point(first)?, &point(last)?))
}

pub(crate) fn color(text: &str) -> Result<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#');
    ensure!(
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        "write a color as six hexadecimal digits, like ff8000"
    );
    let [_, red, green, blue] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok([red, green, blue])
}

/// An engine that this build lacks is known by name, so that the error can say how to get it.
pub(crate) fn engine() -> impl TypedValueParser<Value = EngineChoice> {
    let on_cpu = EngineKind::ALL.iter().copied().map(EngineChoice::Cpu);
    one_of(on_cpu.chain([EngineChoice::Gpu, EngineChoice::Mpi]), EngineChoice::name).try_map(|it| {
        let name = it.name();
        ensure!(
            it.is_built(),
            "this build has no {name} engine; build torula with --features {name}"
        );
        Ok(it)
    })
}

pub(crate) fn simd() -> impl TypedValueParser<Value = SimdChoice> {
    let levels = Simd::ALL.iter().copied().map(Some);
    one_of([None].into_iter().chain(levels), |level| level.map_or("auto", Simd::name))
}

pub(crate) fn folder(text: &str) -> Result<PathBuf> {
    ensure!(Path::new(text).is_dir(), "there is no such folder");
    Ok(text.into())
}

pub(crate) fn positive_count(text: &str) -> Result<Count> {
    let count: Count = text.parse()?;
    ensure!(!count.is_zero(), "it must be at least 1");
    Ok(count)
}

/// Reads a count as [`Count`] does, for what is done one at a time.
pub(crate) fn small_count(text: &str) -> Result<u64> {
    u64::try_from(&text.parse::<Count>()?).ok().context("it must be less than 2^64")
}

/// Reads a number within a range as [`Count`] does.
pub(crate) fn number<T: TryFrom<u32>>(
    range: RangeInclusive<u32>,
) -> impl Fn(&str) -> Result<T> + Clone {
    move |text| {
        let number = u32::try_from(text.parse::<Count>()?).ok().filter(|it| range.contains(it));
        number.and_then(|it| it.try_into().ok()).with_context(|| format!("it must be in {range:?}"))
    }
}

/// Reads a width or a height as [`Count`] does, so that `2^14` will do.
pub(crate) fn side(text: &str) -> Result<usize> {
    usize::try_from(&text.parse::<Count>()?).ok().context("no board can be that large")
}

/// Reads a number. Whether it is from 0 to 1 is for the soup to say.
pub(crate) fn chance(text: &str) -> Result<f64> {
    text.parse().ok().context("write a number between 0 and 1, like 0.2")
}

/// Reads `256M`, `1.5G` or `4GiB`. The units are powers of 1,024, and a bare number is bytes.
pub(crate) fn bytes(text: &str) -> Result<u64> {
    let units = ["", "k", "m", "g", "t"];
    let size = quantity(text).and_then(|(number, unit)| {
        let unit = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = units.iter().position(|&known| known == unit)?;
        Some(number * 1024f64.powi(power as i32)).filter(|&bytes| bytes >= 1.0)
    });
    Ok(size.context("write a size above zero, like 256M or 4G")? as u64)
}

/// Reads `500ms`, `30s`, `10m`, `1.5h` or `1d`.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0)];
    let time = quantity(text).and_then(|(number, unit)| {
        let (_, seconds) = units.iter().find(|&&(known, _)| known == unit)?;
        Duration::try_from_secs_f64(number * seconds).ok().filter(|time| !time.is_zero())
    });
    time.context("write a time above zero with its unit, like 30s, 10m or 2h")
}

/// A number above zero, and the letters after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let number = digits.trim().parse().ok().filter(|&number| number > 0.0)?;
    Some((number, text[digits.len()..].to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        for text in ["1610612736", "1572864k", "1536M", "1536 MB", "1.5G", "1.5GiB"] {
            assert_eq!(bytes(text).unwrap(), 3 << 29, "{text}");
        }
        for text in ["", "G", "0", "0.5", "-1G", "4X", "4GG", "inf", "NaN"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_need_a_unit() {
        for text in ["5400000ms", "5400s", "90m", "1.5h", "0.0625d"] {
            assert_eq!(duration(text).unwrap(), Duration::from_secs(5400), "{text}");
        }
        for text in ["", "10", "0s", "-1m", "1e-20s", "1e300h", "1 week"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
