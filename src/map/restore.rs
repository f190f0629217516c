//! Making the maps of a snapshot ready for use.

use super::{Map, Maps};

/// Returns whether they are whole. A map that is much like its namesake among the `donors` takes what that one has worked
/// out, and repairs it where the two differ. A second call, with the two swapped, gives it back.
pub fn revive_maps(maps: &mut Maps, donors: &mut Maps) -> bool {
    (0..maps.slots()).all(|slot| {
        let handle = maps.handle_at(slot);
        maps.get_mut(handle).is_none_or(|map| map.is_built || map.revive(donors.get_mut(handle)))
    })
}

impl Map {
    fn revive(&mut self, donor: Option<&mut Self>) -> bool {
        let mut donor = donor.filter(|donor| donor.is_built);
        if self.class.check().is_err() || !self.crossings.iter().all(|crossing| crossing.link.is_some()) {
            return false;
        }
        #[cfg(feature = "platformer")]
        if let Some(level) = &mut self.platformer
            && level.revive(donor.as_ref().and_then(|donor| donor.platformer.as_deref())).is_err()
        {
            return false;
        }
        donor.take_if(|donor| !self.kind.inherit(&self.crossings, &mut donor.kind, &donor.crossings));
        self.is_built = donor.map(|donor| donor.is_built = false).is_some() || self.kind.revive(&self.crossings);
        self.is_built
    }
}
