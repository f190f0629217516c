//! Reading a brain's text: JSON as people write it, and from that the typed definitions.

mod json;
mod number;
mod read;
#[cfg(feature = "codegen")]
pub mod shapes;

pub use self::json::{Document, Json, Kind};
pub use self::number::parse_number;
pub use self::read::{Entries, Fields, Later, Read, Text};
pub(crate) use self::read::{choice, definition, written_as};

/// Splits `text` after `length` bytes. Indexing would link a panic that formats characters, at 3 KB of wasm.
pub fn cut(text: &str, length: usize) -> (&str, &str) {
    text.split_at_checked(length).unwrap_or((text, ""))
}
