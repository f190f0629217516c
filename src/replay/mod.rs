//! The parts of a recording, and its file. docs/reference/formats.md describes the bytes.
//!
//! A recording is a run of `record`s, cut into segments by keyframes. A recorder keeps them on a `tape`, and a player finds
//! its way by their `contents`. A call is stored as `values`, which its `signature` names. `world::recording` and
//! `world::playing` connect these to a world.

mod contents;
mod file;
mod record;
mod signature;
mod tape;
mod values;

pub use self::contents::Contents;
pub use self::file::{pack, unpack};
pub use self::record::{Record, Tag, from_half, to_half, usual_answer};
pub use self::signature::Signature;
pub use self::tape::Tape;
pub use self::values::{FirstNumber, ValueWriter, read_arguments};
use crate::base::error::{Error, ErrorCode};

/// The records between two keyframes.
pub const MAX_LOG_BYTES: usize = 8_000_000;
const MAX_KEYFRAMES: usize = 10_000;
/// A file, once inflated.
pub const MAX_CONTENT_BYTES: usize = 256_000_000;

fn refuse(problem: &str) -> Error {
    Error::new(ErrorCode::InvalidFile, &["the replay ", problem])
}

fn malformed() -> Error {
    refuse("is damaged: its parts do not fit together")
}
