//! Migrations of maps, links, graphs, claims and searches.

use super::{Migration, Section};

pub const MIGRATIONS: &[Migration] = &[Migration::new(Section::Maps, |save| {
    for map in save.field("maps.items").items().iter_mut().flat_map(|slot| slot.items()) {
        map.rename("ground", "kind");
        let kind = map.field("kind");
        if kind.is("Grid") {
            kind.items().iter_mut().for_each(|grid| grid.rename("tiles.lattice.plan", "tiles.lattice.spec"));
        }
    }
})];
