//! The one error type, and the checks that arguments go through.

use glam::Vec2;

use super::named::named_enum;
use super::text::join;

named_enum! {
    /// The kind of an [`Error`].
    pub enum ErrorCode {
        /// An argument is missing, of the wrong type or out of range.
        InvalidArgument = "invalid-argument",
        /// The handle's object is gone, or never existed.
        StaleHandle = "stale-handle",
        /// A stated limit would be exceeded.
        Limit = "limit",
        /// A brain or another definition has faults, which the message lists.
        InvalidDefinition = "invalid-definition",
        /// Nothing has that name.
        UnknownName = "unknown-name",
        /// The bytes are not a whole snapshot that this version reads.
        InvalidSnapshot = "invalid-snapshot",
        /// The call is not allowed in the middle of a step.
        Busy = "busy",
        /// The bytes are not a whole replay that this version reads.
        InvalidFile = "invalid-file",
        /// This build was made without the feature. The message names the preset that has it.
        NotInPreset = "not-in-preset",
    }
}

/// Why a call was refused. A refused call changes nothing.
// Boxed, so that a `Result<()>` is one word and `?` is one branch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct Error(Box<(ErrorCode, String)>);

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Joins `parts`, which takes far less code at each call site than `format!`.
    #[cold]
    #[inline(never)]
    pub(crate) fn new(code: ErrorCode, parts: &[&str]) -> Self {
        Self(Box::new((code, join(parts))))
    }

    /// The kind of fault.
    pub fn code(&self) -> ErrorCode {
        self.0.0
    }

    /// Names the argument, or the path in a definition.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

/// The largest coordinate, length or speed. Up to here an `f32` still holds every whole number.
pub const MAX_DISTANCE: f32 = 16_000_000.0;

/// Refuses the argument `name` unless `holds`. The message reads "`name` must be `rule`".
#[inline(always)]
pub fn require(holds: bool, name: &str, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(broken(name, rule)) }
}

#[cold]
#[inline(never)]
fn broken(name: &str, rule: &str) -> Error {
    Error::new(ErrorCode::InvalidArgument, &[name, " must be ", rule])
}

/// The error for asking a build for what it was made without.
#[inline(never)]
pub fn lacking(what: &str, preset: &str) -> Error {
    Error::new(ErrorCode::NotInPreset, &[what, " is not in this preset of miniwits: use the \"", preset, "\" preset"])
}

pub fn is_point(point: Vec2) -> bool {
    point.x.abs() <= MAX_DISTANCE && point.y.abs() <= MAX_DISTANCE
}

#[inline(never)]
pub fn require_point(name: &str, point: Vec2) -> Result<()> {
    require(is_point(point), name, "between -16000000 and 16000000")
}

#[inline(never)]
pub fn require_length(name: &str, length: f32) -> Result<()> {
    require((0.0..=MAX_DISTANCE).contains(&length), name, "between 0 and 16000000")
}
