//! The container: a header, and then sections with a tag and a length each.

use std::borrow::Cow;

use super::migrations::Migration;
use super::sections::{LAYOUTS, Section};
use super::upgrade::upgrade;
use super::{FORMAT, HEADER, MAGIC, SIMULATION, refuse};
use crate::base::codec::{Gap, Input, Output, Stored, are_same};
use crate::base::error::Result;
use crate::base::hash::fold_bytes;
use crate::base::text::{decimal, join};

/// Snapshots of format 1 did not carry their layouts.
pub const FORMAT_1_LAYOUTS: &[u8] = include_bytes!("format-1.txt");

#[inline(never)]
pub fn write(out: &mut Output, section: Section, value: &dyn Stored) {
    write_section(out, section, &mut |out| value.write(out));
}

pub fn write_section(out: &mut Output, section: Section, content: &mut dyn FnMut(&mut Output)) {
    let start = begin_section(out, section as u8);
    content(out);
    end_section(out, start);
}

#[inline(never)]
pub fn begin_section(out: &mut Output, tag: u8) -> usize {
    out.add(5)[0] = tag;
    out.bytes().len()
}

#[inline(never)]
pub fn end_section(out: &mut Output, start: usize) {
    let bytes = out.bytes();
    let length = (bytes.len() - start) as u32;
    bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Where a section's content starts and ends.
#[inline(never)]
fn locate(sections: &[u8], wanted: u8) -> Option<(usize, usize)> {
    let mut rest = sections;
    loop {
        let (&[tag, length @ ..], content) = rest.split_first_chunk::<5>()?;
        rest = content.get(u32::from_le_bytes(length) as usize..)?;
        if tag == wanted {
            return Some((sections.len() - content.len(), sections.len() - rest.len()));
        }
    }
}

pub fn find(sections: &[u8], tag: u8) -> Option<&[u8]> {
    locate(sections, tag).map(|(start, end)| &sections[start..end])
}

/// The header, and then each section with its tag and length, of a snapshot that this build has written.
#[cfg(feature = "replay")]
pub fn pieces_of(mut snapshot: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut length = HEADER;
    std::iter::from_fn(move || {
        let piece = snapshot.split_off(..length)?;
        length = 5 + snapshot.first_chunk::<5>().map_or(0, |&[_, length @ ..]| u32::from_le_bytes(length) as usize);
        Some(piece)
    })
}

/// What tells one snapshot from another.
#[cfg(feature = "replay")]
pub fn checksum_of(snapshot: &[u8]) -> u64 {
    Input::new(&snapshot[HEADER - 8..]).next()
}

/// Whether a snapshot's work in progress can go on in this version.
pub fn is_of_this_simulation(sections: &[u8]) -> bool {
    find(sections, Section::Simulation as u8) == Some(&SIMULATION.to_le_bytes())
}

/// The sections of a snapshot, in this build's layouts.
pub struct Body<'a> {
    pub(super) sections: Cow<'a, [u8]>,
    /// Where values are missing from them.
    pub(super) gaps: Vec<Gap>,
    /// Those that it has been through.
    pub migrations: Vec<&'static Migration>,
}

impl<'a> Body<'a> {
    pub fn of(snapshot: &'a [u8]) -> Result<Self> {
        let (format, sections) = unwrap(snapshot)?;
        let layouts = if format == 1 { Some(FORMAT_1_LAYOUTS) } else { find(sections, Section::Layouts as u8) };
        if layouts.is_some_and(|layouts| are_same(layouts, &LAYOUTS)) {
            return Ok(Self { sections: sections.into(), gaps: Vec::new(), migrations: Vec::new() });
        }
        upgrade(sections, layouts.unwrap_or_default(), &mut Default::default())
    }

    /// Whether it was written in these layouts, so that reading it overwrites all of an old value.
    pub fn is_native(&self) -> bool {
        matches!(self.sections, Cow::Borrowed(_))
    }

    #[inline(never)]
    pub fn input(&self, section: Section) -> Option<Input<'_>> {
        let (start, end) = locate(&self.sections, section as u8)?;
        let before = |place: usize| self.gaps.iter().take_while(|gap| gap.at < place).count();
        Some(Input::with_gaps(&self.sections[..end], start, &self.gaps[before(start)..before(end + 1)]))
    }

    #[inline(never)]
    pub fn read(&self, section: Section, value: &mut dyn Stored) -> Option<()> {
        let mut input = self.input(section)?;
        value.read(&mut input);
        input.is_finished().then_some(())
    }
}

/// The format and the sections of a snapshot, if its header and its checksum are right.
fn unwrap(snapshot: &[u8]) -> Result<(u32, &[u8])> {
    if !snapshot.starts_with(MAGIC) {
        return Err(refuse("does not begin as a miniwits snapshot does"));
    }
    let (header, body) = snapshot.split_at_checked(HEADER).ok_or_else(|| refuse("is cut short"))?;
    let word = |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
    if !(1..=FORMAT).contains(&word(4)) {
        return Err(refuse(&join(&[
            "has format ",
            &decimal(word(4) as usize),
            ", and this miniwits reads formats 1 to ",
            &decimal(FORMAT as usize),
        ])));
    }
    if word(8) as usize != snapshot.len() {
        return Err(refuse(&join(&[
            "should be ",
            &decimal(word(8) as usize),
            " bytes long, but is ",
            &decimal(snapshot.len()),
        ])));
    }
    if fold_bytes(0, body).to_le_bytes() != header[12..] {
        return Err(refuse("is damaged: its checksum is wrong"));
    }
    Ok((word(4), body))
}
