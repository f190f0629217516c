//! Doors, jumps and teleporters.

use super::{AgentId, MapId, World};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::{Flat, calls};
use crate::base::shift::shifted;
use crate::map::Map;
use crate::paths::{Crossing, LinkId, LinkKind, Spot};

/// A way from one spot to another that does not follow the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Spot,
    /// Where it ends.
    pub to: Spot,
    /// How it is crossed.
    pub kind: LinkKind,
    /// It cannot be taken from its end to its start.
    pub one_way: bool,
    /// What it adds to a path's cost. The default is its length, or 0 for a teleporter.
    #[flat(shape = Float)]
    pub cost: Option<f32>,
    /// Nobody may take it for now.
    #[flat(name = "open", shape = InverseFlag)]
    pub is_shut: bool,
}
stored!(Link { from, to, kind, one_way, cost, is_shut } if is_sound);
shifted!(Link { from, to });

impl Link {
    /// An open link that is walked in both directions.
    pub fn new(from: impl Into<Spot>, to: impl Into<Spot>) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }

    fn is_sound(&self) -> bool {
        self.cost.is_some_and(|cost| cost >= 0.0)
    }

    /// Checks the link, and fills in its cost.
    #[inline(never)]
    pub(super) fn priced(&self) -> Result<Self> {
        self.from.check("fromX and fromY")?;
        self.to.check("toX and toY")?;
        let length = if self.kind == LinkKind::Teleport { 0.0 } else { self.from.point.distance(self.to.point) };
        let cost = self.cost.unwrap_or(length);
        require((0.0..=1e12).contains(&cost), "cost", "between 0 and 1000000000000")?;
        Ok(Self { cost: Some(cost), ..*self })
    }

    /// The same, for a link that must be on this map.
    #[inline(never)]
    pub(super) fn priced_on(&self, map: &Map) -> Result<Self> {
        let link = self.priced()?;
        require(map.can_anchor(link.from, &mut Meter::default()), "fromX and fromY", "on the map")?;
        require(map.can_anchor(link.to, &mut Meter::default()), "toX and toY", "on the map").map(|()| link)
    }
}

#[calls]
impl World {
    /// Adds a link to a map and all its movement classes, or to one class alone.
    #[input]
    pub fn add_link(&mut self, map: MapId, link: &Link) -> Result<LinkId> {
        self.add_priced_link(map, &link.priced_on(self.map(map)?)?)
    }

    pub(super) fn add_priced_link(&mut self, map: MapId, link: &Link) -> Result<LinkId> {
        let handle = self.links.insert("links", (map.0, Link { is_shut: true, ..*link })).map(LinkId)?;
        self.set_link_open(handle, !link.is_shut).map(|()| handle)
    }

    /// The links that have been added to a map, or to a movement class alone.
    #[export]
    pub fn links_of(&self, map: MapId) -> Result<Vec<LinkId>> {
        self.map(map)?;
        let handles = (0..self.links.slots()).map(|slot| self.links.handle_at(slot));
        Ok(handles.filter(|&link| self.links.get(link).is_some_and(|link| link.0 == map.0)).map(LinkId).collect())
    }

    /// Opens or shuts a link. Routes catch up by themselves, and those who are on it finish crossing.
    #[input]
    pub fn set_link_open(&mut self, link: LinkId, #[flat(name = "open")] is_open: bool) -> Result<()> {
        let (map, stored) = self.links.require_mut("link", link.0)?;
        if std::mem::replace(&mut stored.is_shut, !is_open) != is_open {
            return Ok(());
        }
        let (handle, Link { from, to, kind, one_way, cost, .. }) = (*map, *stored);
        let forward = Crossing { link: link.0, kind, from, to, cost: cost.unwrap_or(0.0) };
        for slot in 0..self.maps.slots() {
            let view = self.maps.handle_at(slot);
            let Some(map) = self.maps.get_mut(view).filter(|map| view == handle || map.base == handle) else {
                continue;
            };
            if !is_open {
                map.remove_crossings(link.0);
                continue;
            }
            map.add_crossing(forward);
            if !one_way {
                map.add_crossing(Crossing { from: to, to: from, ..forward });
            }
        }
        Ok(())
    }

    /// Removes a link. Those who are on it finish crossing.
    #[input]
    pub fn remove_link(&mut self, link: LinkId) -> Result<()> {
        self.set_link_open(link, false)?;
        self.links.remove("link", link.0).map(drop)
    }

    /// A link as it is now, with its cost filled in.
    #[export]
    pub fn link(&self, link: LinkId) -> Result<Link> {
        Ok(self.links.require("link", link.0)?.1)
    }

    /// The link that the agent is on, and the end that it is making for.
    pub fn crossing(&self, agent: AgentId) -> Result<Option<(LinkId, Spot)>> {
        Ok(self.motion.crossing(self.slot(agent)?).map(|crossing| (LinkId(crossing.link), crossing.to)))
    }

    /// Takes the agent back from the game, and lets it go on. A body that the world moves is put at the link's far end,
    /// and an external one stays where the game has put it. An agent that is on no link is left alone.
    #[input]
    pub fn finish_link(&mut self, agent: AgentId) -> Result<()> {
        self.motion.land(self.slot(agent)?, &mut self.bodies, &self.maps);
        Ok(())
    }
}
