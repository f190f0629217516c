//! Reading a brain's text: JSON as people write it, and from that the typed definitions.

mod json;
mod number;
mod read;
#[cfg(feature = "codegen")]
pub mod shapes;

pub use self::json::{Item, Json, Kind};
pub use self::number::parse_number;
pub use self::read::{Deferred, Entries, Field, Fields, Read, Text};
pub(crate) use self::read::{choice, definition, written_as};
