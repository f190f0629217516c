//! The layouts of the snapshot's sections that the hash depends on, for `diffWorlds`.

use serde_json::{Value, json};

use super::World;
use super::snapshot::{SECTIONS, Section};
use crate::base::layout::Layouts;

/// The durable sections that the hash leaves out, or takes in through the maps.
const UNHASHED: [&str; 5] = ["clock", "requests", "links", "graphs", "obstacles"];

impl World {
    /// Each section's tag and layout, by its name.
    pub(crate) fn describe_sections(layouts: &mut Layouts) -> Value {
        let hashed = SECTIONS
            .iter()
            .filter(|&&(section, name, _)| (section as u8) < Section::Layouts as u8 && !UNHASHED.contains(&name));
        hashed.map(|&(section, name, layout)| (name, json!([section as u8, layouts.describe(layout)]))).collect()
    }
}
