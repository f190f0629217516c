//! Saving a world as bytes. docs/reference/formats.md describes the bytes.

mod body;
mod migrations;
mod sections;
mod upgrade;

pub(super) use self::body::Body;
#[cfg(feature = "replay")]
pub(super) use self::body::{checksum_of, is_of_this_simulation, pieces_of};
use self::body::{write, write_section};
use self::sections::LAYOUTS;
#[cfg(feature = "codegen")]
pub(super) use self::sections::SECTIONS;
pub(super) use self::sections::Section;
use super::World;
use crate::base::codec::Output;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::hash::fold_bytes;

const MAGIC: &[u8; 4] = b"MWIT";
/// That of the container. Each section has a version of its own.
const FORMAT: u32 = 2;
/// Raise this in a release in which a transient section changes its meaning, or the same inputs give other results.
pub(super) const SIMULATION: u32 = 2;
/// The magic, the format, the length and the checksum.
pub(super) const HEADER: usize = 20;

pub(super) fn refuse(problem: &str) -> Error {
    Error::new(ErrorCode::InvalidSnapshot, &["the snapshot ", problem])
}

impl World {
    /// The whole world as bytes, work in progress included.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.snapshot_into(&mut bytes).map(|()| bytes)
    }

    /// The same, in place of what `bytes` holds. A game that saves every step keeps their memory this way.
    pub fn snapshot_into(&self, bytes: &mut Vec<u8>) -> Result<()> {
        self.require_idle()?;
        let out = &mut Output::over(std::mem::take(bytes));
        out.add(HEADER);
        write_section(out, Section::Layouts, &mut |out| out.add(LAYOUTS.len()).copy_from_slice(&LAYOUTS));
        self.write_all(out);
        write(out, Section::Requests, &self.searches.requests());
        write(out, Section::Simulation, &SIMULATION);

        *bytes = std::mem::take(out).finish();
        let (length, checksum) = (bytes.len() as u32, fold_bytes(0, &bytes[HEADER..]));
        bytes[..4].copy_from_slice(MAGIC);
        bytes[4..8].copy_from_slice(&FORMAT.to_le_bytes());
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        bytes[12..HEADER].copy_from_slice(&checksum.to_le_bytes());
        #[cfg(feature = "replay")]
        self.record_snapshot(bytes);
        Ok(())
    }
}
