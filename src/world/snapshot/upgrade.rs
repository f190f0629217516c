//! Brings a snapshot of another version or another preset into this build's layouts.

use super::body::{Body, begin_section, end_section, find, is_of_this_simulation};
use super::migrations::MIGRATIONS;
use super::refuse;
use super::sections::{LAYOUTS, Section};
use crate::base::codec::{Input, Mismatch, Resolver, Schema, Tree, take_name, take_number};
use crate::base::error::{Error, Result};
use crate::base::text::join;

const MAX_LAYOUT_BYTES: usize = 1 << 16;
/// Gaps allowed beyond one for each byte, so that a small snapshot may lack whole sections.
const SPARE_GAPS: usize = 4096;

/// One line of the layouts.
struct Entry<'a> {
    tag: u8,
    version: usize,
    schema: Schema<'a>,
}

impl Entry<'_> {
    fn is_transient(&self) -> bool {
        self.tag > Section::Simulation as u8
    }
}

#[inline(never)]
fn parse(mut text: &[u8]) -> Option<Vec<Entry<'_>>> {
    let mut entries: Vec<Entry> = Vec::new();
    (1..=MAX_LAYOUT_BYTES).contains(&text.len()).then_some(())?;
    while !text.is_empty() {
        let (tag, name) = (take_number(&mut text)? as u8, take_name(&mut text));
        text.split_off_first();
        let (version, schema) = (take_number(&mut text)?, Schema::parse(&mut text)?);
        text.split_off_first();
        entries.iter().all(|entry| entry.tag != tag).then_some(())?;
        entries.push(Entry { tag, version, schema: Schema { name, ..schema } });
    }
    Some(entries)
}

fn damaged() -> Error {
    refuse("is damaged: its layouts do not fit its sections")
}

/// `name` is made of letters and digits.
#[inline(never)]
fn needs(name: &[u8], what: &str) -> Error {
    refuse(&join(&["has \"", str::from_utf8(name).unwrap_or_default(), "\" in it, which needs ", what]))
}

const LATER_VERSION: &str = "a later version of miniwits";

fn explain(mismatch: Mismatch) -> Error {
    match mismatch {
        Mismatch::Unknown(name) => needs(name, &join(&["the \"full\" preset, or ", LATER_VERSION])),
        Mismatch::Unfit => damaged(),
    }
}

pub fn upgrade(sections: &[u8], layouts: &[u8], resolver: &mut Resolver) -> Result<Body<'static>> {
    let (theirs, ours) = parse(layouts).zip(parse(&LAYOUTS)).ok_or_else(damaged)?;
    let has_progress = is_of_this_simulation(sections);

    let mut tree = Tree::default();
    for entry in &theirs {
        let own = ours.iter().find(|own| own.schema.name == entry.schema.name);
        if own.is_some_and(|own| own.version < entry.version) {
            return Err(needs(entry.schema.name, LATER_VERSION));
        }
        let is_wanted = !entry.is_transient() || has_progress && own.is_some();
        if let Some(content) = find(sections, entry.tag).filter(|_| is_wanted) {
            let input = &mut Input::new(content);
            tree.child(entry.schema.name).replace(Tree::packed(&entry.schema, input));
            input.is_finished().then_some(()).ok_or_else(damaged)?;
        }
    }

    let (mut migrations, mut passed) = (Vec::new(), [0u8; 256]);
    for migration in MIGRATIONS.into_iter().flatten() {
        let tag = migration.section as u8;
        passed[usize::from(tag)] += 1;
        // An earlier migration may have made a section that the snapshot lacks.
        if !theirs.iter().any(|entry| entry.tag == tag && entry.version > passed[usize::from(tag)].into()) {
            (migration.before_reading)(&mut tree);
            migrations.push(migration);
        }
    }

    resolver.most_gaps = sections.len() + SPARE_GAPS;
    for entry in &ours {
        let start = begin_section(&mut resolver.out, entry.tag);
        // Another preset may have work in progress that this one lacks, but only for what a durable section holds.
        resolver.drops_unknown = entry.is_transient();
        resolver.write(tree.child(entry.schema.name).detach(), &entry.schema).map_err(explain)?;
        end_section(&mut resolver.out, start);
    }
    resolver.drops_unknown = false;
    resolver.drop_rest(tree).map_err(explain)?;
    let (out, gaps) = (std::mem::take(&mut resolver.out), std::mem::take(&mut resolver.gaps));
    Ok(Body { sections: out.finish().into(), gaps, migrations })
}

#[cfg(test)]
mod tests {
    use super::super::HEADER;
    use super::super::body::FORMAT_1_LAYOUTS;
    use super::*;

    /// A field that holds something is refused in any build. This also finds one that is blank in all the samples.
    #[test]
    fn every_field_of_a_released_format_has_a_place_or_a_migration_that_takes_it() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats");
        let files = std::fs::read_dir(folder).unwrap().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
        let samples: Vec<_> = files.filter(|bytes| bytes.starts_with(b"MWIT")).collect();
        assert!(samples.len() >= 5);
        for sample in &samples {
            let (sections, mut resolver) = (&sample[HEADER..], Resolver::default());
            let layouts = find(sections, Section::Layouts as u8).unwrap_or(FORMAT_1_LAYOUTS);
            assert_eq!(upgrade(sections, layouts, &mut resolver).err(), None);
            assert_eq!(resolver.dropped, [""; 0]);
        }
    }
}
