//! The way out of an error. The libraries know nothing of flags, so it is worded here.

use std::io::ErrorKind;

use torula::Starter;
use torula::analysis::AnalysisError;
use torula::io::{Limit, ReadError, ReadErrorKind, WriteError};
use torula::life::{EngineError, PatternError, Simd, WorldError};
use torula_view::Error as ViewError;

use crate::flags::LimitFlags;

const SMALLER_BOARD: &str = "choose a smaller --width and --height";

pub(crate) fn remedy(error: &anyhow::Error) -> Option<String> {
    (error.downcast_ref().and_then(read_remedy))
        .or_else(|| error.downcast_ref().and_then(WriteError::limit).and_then(limit_remedy))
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
        _ => error.limit().and_then(limit_remedy),
    }
}

fn limit_remedy(limit: Limit) -> Option<String> {
    Some(format!("raise the limit with {}", LimitFlags::flag_for(limit)?))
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
        WorldError::DoesNotFit { .. } => "enlarge the board with --width and --height",
        WorldError::Outside(_) => "on a board, --offset must be 0 or more",
        WorldError::Conflict(..) => {
            "the suffix of --rule, --width, --height and --edges must agree"
        }
        WorldError::Size(_) => SMALLER_BOARD,
        _ => return None,
    };
    Some(remedy.to_owned())
}

fn engine_remedy(error: &EngineError) -> Option<String> {
    Some(match error {
        EngineError::Unsupported { .. } => "choose another --engine, or other --edges".to_owned(),
        EngineError::B0OnPlane => "--width and --height put the pattern on a torus".to_owned(),
        EngineError::OutOfMemory { .. } => "raise the cap with --memory".to_owned(),
        EngineError::Pattern(PatternError::Size(_)) => SMALLER_BOARD.to_owned(),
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
