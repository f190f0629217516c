//! What brings the sections of an older snapshot up to date. docs/reference/formats.md says which changes need one.

mod brains;
mod maps;
mod motion;

use super::Section;
use crate::base::codec::Tree;
use crate::world::World;

/// Raises a section's version by one. Once released, it keeps its place among those of its section.
///
/// It may be given anything that a player can write, so it must not index or loop by a number from the snapshot.
pub struct Migration {
    pub section: Section,
    /// Changes the snapshot, as a struct with a field for each section.
    pub before_reading: fn(&mut Tree),
    /// Changes the world, once its brains are compiled and before it is checked. The slots of nodes are moved here.
    pub after_reading: fn(&mut World),
}

impl Migration {
    pub const fn new(section: Section, before_reading: fn(&mut Tree)) -> Self {
        Self { section, before_reading, after_reading: |_| {} }
    }

    #[allow(dead_code, reason = "no released node has changed its slots yet: see docs/reference/formats.md")]
    pub const fn then(self, after_reading: fn(&mut World)) -> Self {
        Self { after_reading, ..self }
    }
}

/// In the order in which they run.
pub const MIGRATIONS: [&[Migration]; 3] = [maps::MIGRATIONS, motion::MIGRATIONS, brains::MIGRATIONS];

/// One more than the number of its migrations.
pub const fn version_of(section: Section) -> usize {
    let (mut version, mut topic) = (1, 0);
    while topic < MIGRATIONS.len() {
        let mut rest = MIGRATIONS[topic];
        while let [migration, later @ ..] = rest {
            (version, rest) = (version + (migration.section as u8 == section as u8) as usize, later);
        }
        topic += 1;
    }
    version
}
