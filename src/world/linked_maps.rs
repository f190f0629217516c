//! Maps that come with links of their own.

use super::{Link, MapId, World};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::handle::SLOT_BITS;
use crate::base::text::decimal;
use crate::map::Map;

/// Checks each of the links, and names the one that is refused.
pub(super) fn check_links(links: &[Link], check: &dyn Fn(&Link) -> Result<Link>) -> Result<Vec<Link>> {
    let mut checked = Vec::new();
    for (at, link) in links.iter().enumerate() {
        let name = |error: Error| Error::new(error.code(), &["links[", &decimal(at), "]: ", error.message()]);
        checked.push(check(link).map_err(name)?);
    }
    Ok(checked)
}

impl World {
    /// The links are checked first, since a handle that a refused call had used up would put lockstep out of step.
    pub(super) fn add_linked_map(&mut self, map: Map, links: &[Link]) -> Result<MapId> {
        let priced = check_links(links, &|link| link.priced_on(&map))?;
        self.add_with_priced_links(map, &priced)
    }

    pub(super) fn add_with_priced_links(&mut self, map: Map, links: &[Link]) -> Result<MapId> {
        if self.links.iter().count() + links.len() > 1 << SLOT_BITS {
            return Err(Error::new(ErrorCode::Limit, &["there is room for 131072 links at most"]));
        }
        let map = self.add_map(map)?;
        links.iter().try_for_each(|link| self.add_priced_link(map, link).map(drop)).map(|()| map)
    }
}
