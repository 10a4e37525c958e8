//! Reporting an error with its remedy. The libraries know nothing of flags, so that is worded here.

use std::io::ErrorKind;

use torula::Starter;
use torula::analysis::AnalysisError;
use torula::io::{Ambiguity, Limit, ReadError, ReadErrorKind, Warning, WriteError, WriteErrorKind};
use torula::life::internal::{in_units, process_limit};
use torula::life::{EngineError, PatternError, RuleError, RuleErrorKind, Simd, WorldError};
use torula_view::Error as ViewError;

use crate::messages;
use crate::report::is_caused_by;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    /// `check` found a difference.
    Differs,
    Interrupted,
    /// The cause has been printed.
    Failed,
}

pub(crate) fn report(error: &anyhow::Error) -> Outcome {
    // The reader has seen enough, as `head` has.
    if is_caused_by(error, ErrorKind::BrokenPipe) {
        return Outcome::Done;
    }
    let excerpt = error.downcast_ref().and_then(ReadError::excerpt);
    messages::error(&causes(error), excerpt, remedy(error));
    if is_caused_by(error, ErrorKind::Interrupted) { Outcome::Interrupted } else { Outcome::Failed }
}

/// The chain of causes on one line, without those that an error has already spelled out.
pub(crate) fn causes(error: &anyhow::Error) -> String {
    let texts = error.chain().skip(1).map(ToString::to_string);
    texts.fold(error.to_string(), |line, cause| {
        if line.ends_with(&cause) { line } else { format!("{line}: {cause}") }
    })
}

fn remedy(error: &anyhow::Error) -> Option<String> {
    (error.downcast_ref().and_then(read_remedy))
        .or_else(|| error.downcast_ref().and_then(write_remedy))
        .or_else(|| error.downcast_ref().and_then(rule_remedy))
        .or_else(|| error.downcast_ref().and_then(world_remedy))
        .or_else(|| error.downcast_ref().and_then(engine_remedy))
        .or_else(|| error.downcast_ref().and_then(analysis_remedy))
        .or_else(|| error.downcast_ref().and_then(view_remedy))
}

fn read_remedy(error: &ReadError) -> Option<String> {
    match error.kind() {
        ReadErrorKind::Io(cause) if cause.kind() == ErrorKind::NotFound => {
            let starter = Starter::named(error.path()?.to_str()?).ok()?;
            Some(format!("for the built-in pattern, write --starter {starter}"))
        }
        ReadErrorKind::Unrecognized(None) => {
            Some("if you know its format, name it with --from".to_owned())
        }
        ReadErrorKind::Rule(cause) => rule_remedy(cause),
        ReadErrorKind::Ambiguous(doubt) => ambiguity_remedy(doubt),
        ReadErrorKind::Pattern(cause) => pattern_remedy(cause),
        _ => error.limit().and_then(limit_remedy),
    }
}

fn rule_remedy(error: &RuleError) -> Option<String> {
    let remedy =
        "name the table's folder with --rules, as in --rules ., or put it beside the pattern";
    matches!(error.kind(), RuleErrorKind::NoTable(_)).then(|| remedy.to_owned())
}

fn ambiguity_remedy(doubt: &Ambiguity) -> Option<String> {
    let remedy = match doubt {
        Ambiguity::Alive(symbols) => {
            let choices = Vec::from_iter(symbols.iter().map(|it| format!("--alive {it:?}")));
            return Some(format!("say which is alive: {}", choices.join(" or ")));
        }
        Ambiguity::Blanks => {
            "--from printed takes every blank as a dead cell, and --from spaced every other one"
        }
        Ambiguity::Coordinates => {
            "if each line is a column and a row, and none is a size, give --from life106"
        }
        Ambiguity::SwappedSize(_) => "or give --from numeric, which takes the rows as they are",
        _ => return None,
    };
    Some(remedy.to_owned())
}

/// What settles a reader's doubt.
pub(crate) fn warning_remedy(warning: &Warning) -> Option<&'static str> {
    Some(match warning {
        Warning::SkippedRow(_) => {
            "if it is a row, use the others' symbols, or name the live ones with --alive"
        }
        Warning::MarksDropped => "--all-states keeps them",
        Warning::UnusedRule(_) => "--rule sets the rule",
        Warning::UnusedSize(_) | Warning::BlankMargins => "--width and --height set the size",
        Warning::SeveralBoards => "keep one board in a file, or write its size above it",
        Warning::BlanksBetweenCells => "with --from printed, they are dead cells",
        _ => return None,
    })
}

fn write_remedy(error: &WriteError) -> Option<String> {
    match error.kind() {
        WriteErrorKind::Pattern(cause) => pattern_remedy(cause),
        _ => error.limit().and_then(limit_remedy),
    }
}

fn pattern_remedy(error: &PatternError) -> Option<String> {
    Some(match *error {
        PatternError::OutOfMemory { cap } if cap < process_limit() => "raise the cap with --memory".to_owned(),
        PatternError::OutOfMemory { .. } => {
            "that is all this process may use; raise `ulimit -v` or the job's limit, or use a larger machine".to_owned()
        }
        PatternError::Size(_) => {
            format!("this process may use {}; choose a smaller --width and --height", in_units(process_limit()))
        }
        PatternError::TooManyCells => "--width and --height put it on a board, which rle and pbm can hold".to_owned(),
        _ => return None,
    })
}

fn limit_remedy(limit: Limit) -> Option<String> {
    // Each flag is named after its limit. The highest level of a macrocell node is fixed.
    let flag = limit.name().replace('_', "-");
    (limit != Limit::MacrocellLevel).then(|| format!("raise the limit with --{flag}"))
}

fn analysis_remedy(error: &AnalysisError) -> Option<String> {
    match error {
        AnalysisError::Engine(error) => engine_remedy(error),
        AnalysisError::World(error) => world_remedy(error),
        _ => None,
    }
}

fn world_remedy(error: &WorldError) -> Option<String> {
    let remedy = match error {
        WorldError::DoesNotFit { .. } | WorldError::TooSmall(_) => {
            "enlarge the board with --width and --height"
        }
        WorldError::Outside(_) => "on a board, --offset must be 0 or more",
        WorldError::Conflict(..) => {
            "the suffix of --rule, --width, --height and --edges must agree"
        }
        WorldError::Size(cause) => return pattern_remedy(&cause.clone().into()),
        WorldError::Pattern(cause) => return pattern_remedy(cause),
        _ => return None,
    };
    Some(remedy.to_owned())
}

fn engine_remedy(error: &EngineError) -> Option<String> {
    Some(match error {
        EngineError::Unsupported { engine: "auto", .. } => "choose other --edges".to_owned(),
        EngineError::Unsupported { .. } => "choose another --engine, or other --edges".to_owned(),
        EngineError::B0OnPlane => "put the pattern on a torus with --width and --height".to_owned(),
        &EngineError::OutOfMemory { cap } => pattern_remedy(&PatternError::OutOfMemory { cap })?,
        EngineError::Pattern(cause) => pattern_remedy(cause)?,
        EngineError::NoSuchSimd(_) => {
            let levels: Vec<_> = Simd::available().map(Simd::name).collect();
            format!("here, --simd can be {}", levels.join(", "))
        }
        _ => return None,
    })
}

fn view_remedy(error: &ViewError) -> Option<String> {
    let remedy = match error {
        ViewError::Engine(cause) => return engine_remedy(cause),
        ViewError::TooManyPixels { .. } => {
            "lower --scale, show fewer generations with --every, or raise the limit with --max-pixels"
        }
        ViewError::TooManyCells { .. } => {
            "show fewer generations with --every, or raise the limit with --max-cells"
        }
        ViewError::TooWide { .. } => "lower --scale, or leave it out to zoom out to fit",
        _ => return None,
    };
    Some(remedy.to_owned())
}
