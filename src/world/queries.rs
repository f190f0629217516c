//! Finding agents in an area.

use glam::Vec2;

use super::agents::require_team;
use super::{AgentId, MapId, World};
use crate::base::error::{MAX_DISTANCE, Result, is_point, require, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::base::math::{min, rotation, split};
use crate::spatial::{QueryFilter, Relation, Shape};

/// Where to look for agents. One counts if any of its body is inside.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Area {
    /// A centre and a radius, which may be infinite.
    Circle(Vec2, f32),
    /// An apex, a radius, the direction of the middle, and the whole angle in degrees.
    Sector(Vec2, f32, Vec2, f32),
    /// Two opposite corners.
    Box(Vec2, Vec2),
    /// A line from one point to another, cut short at the first opaque cell of the map if one is given.
    Ray(Vec2, Vec2, Option<MapId>),
}

/// Which agents to look for. All that are given must hold.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Filter {
    /// Only this team.
    #[flat(shape = Integer)]
    pub team: Option<u32>,
    /// Only the enemies of this team.
    #[flat(shape = Integer)]
    pub enemies_of: Option<u32>,
    /// Only the allies of this team.
    #[flat(shape = Integer)]
    pub allies_of: Option<u32>,
    /// Only agents that have one of these tag bits.
    #[flat(shape = Bits)]
    pub tags: Option<u32>,
    /// Not this agent.
    pub except: Option<AgentId>,
    /// Put those with the least [distance left](World::distance_left) first, not the nearest.
    #[flat(name = "order", shape = Choice(&["nearest", "distance-left"]))]
    pub by_distance_left: bool,
}

#[calls]
impl World {
    /// Sets how two teams stand, both ways. A team may be its own enemy.
    #[input]
    pub fn set_relation(
        &mut self,
        #[flat(name = "teamA", shape = Integer)] a: u32,
        #[flat(name = "teamB", shape = Integer)] b: u32,
        relation: Relation,
    ) -> Result<()> {
        require_team(a).and(require_team(b)).map(|()| self.relations_mut().set(a as u8, b as u8, relation))
    }

    /// Up to `limit` agents in an area, the nearest to its centre first; for a ray, the first hit first.
    pub fn query(&mut self, area: Area, filter: Filter, limit: usize) -> Result<impl Iterator<Item = AgentId>> {
        Ok(self.find(area, filter, limit)?.iter().map(|&agent| AgentId(agent)))
    }

    /// For each circle, which is x, y and a radius, the nearest agent that touches it.
    pub fn find_nearest_agents(
        &mut self,
        circles: &[[f32; 3]],
        filter: Filter,
    ) -> Result<impl Iterator<Item = Option<AgentId>>> {
        Ok(self.find_in_circles(circles, filter)?.iter().map(|&agent| agent.is_some().then_some(AgentId(agent))))
    }

    /// For each segment, which is the x and y of its start and then of its end, the first agent that it hits. With a map,
    /// a segment ends at the first opaque cell.
    pub fn find_first_hits(
        &mut self,
        segments: &[[f32; 4]],
        map: Option<MapId>,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Option<AgentId>>> {
        Ok(self.find_on_segments(segments, map, filter)?.iter().map(|&agent| agent.is_some().then_some(AgentId(agent))))
    }

    pub(crate) fn find_in_circles(&mut self, circles: &[[f32; 3]], filter: Filter) -> Result<&[Handle]> {
        let checked = self.checked_filter(filter)?;
        if !filter.by_distance_left && self.finder.first_in_each(&self.bodies, circles.as_flattened(), 3, &checked) {
            return Ok(&self.finder.firsts);
        }
        // This way is slower, but names what is wrong with a circle.
        self.find_firsts(circles.len(), filter, &|at| {
            Area::Circle(Vec2::new(circles[at][0], circles[at][1]), circles[at][2])
        })
    }

    pub(crate) fn find_on_segments(
        &mut self,
        segments: &[[f32; 4]],
        map: Option<MapId>,
        filter: Filter,
    ) -> Result<&[Handle]> {
        let area = |at: usize| {
            let [from_x, from_y, to_x, to_y] = segments[at];
            Area::Ray(Vec2::new(from_x, from_y), Vec2::new(to_x, to_y), map)
        };
        let checked = self.checked_filter(filter)?;
        if filter.by_distance_left || !self.finder.first_in_each(&self.bodies, segments.as_flattened(), 4, &checked) {
            return self.find_firsts(segments.len(), filter, &area);
        }
        // Walls matter only where someone is hit. The first segment is tried anyway, so that a wrong map is refused.
        for at in 0..if map.is_some() { segments.len() } else { 0 } {
            if at == 0 || self.finder.firsts[at].is_some() {
                self.finder.firsts[at] = self.find(area(at), filter, 1)?.first().copied().unwrap_or_default();
            }
        }
        Ok(&self.finder.firsts)
    }

    fn find_firsts(&mut self, count: usize, filter: Filter, area: &dyn Fn(usize) -> Area) -> Result<&[Handle]> {
        self.finder.firsts.clear();
        for at in 0..count {
            let first = self.find(area(at), filter, 1)?.first().copied().unwrap_or_default();
            self.finder.firsts.push(first);
        }
        Ok(&self.finder.firsts)
    }

    pub(crate) fn find(&mut self, area: Area, filter: Filter, limit: usize) -> Result<&[Handle]> {
        let (checked, shape) = (self.checked_filter(filter)?, self.checked_shape(area)?);
        let left = |slot| self.motion.distance_left(slot, &self.bodies, &self.maps);
        let rank: Option<&dyn Fn(usize) -> f32> = if filter.by_distance_left { Some(&left) } else { None };
        Ok(self.finder.search(&self.bodies, shape, &checked, limit, rank))
    }

    fn checked_filter(&self, filter: Filter) -> Result<QueryFilter> {
        let relations = self.relations();
        let mut teams = u32::MAX;
        if let Some(team) = filter.team {
            teams = require_team(team).map(|()| 1 << team)?;
        }
        if let Some(team) = filter.enemies_of {
            teams &= require_team(team).map(|()| relations.enemies_of(team as u8))?;
        }
        if let Some(team) = filter.allies_of {
            teams &= require_team(team).map(|()| relations.allies_of(team as u8))?;
        }
        Ok(QueryFilter { teams, tags: filter.tags, except: filter.except.map_or(Handle::NONE, |agent| agent.0) })
    }

    pub(super) fn checked_shape(&self, area: Area) -> Result<Shape> {
        let (first, second, radius) = match area {
            Area::Circle(centre, radius) => (centre, centre, radius),
            Area::Sector(apex, radius, direction, _) => (apex, direction, radius),
            Area::Box(a, b) | Area::Ray(a, b, _) => (a, b, 0.0),
        };
        if !(is_point(first) && is_point(second)) {
            require_point("coordinates", first).and(require_point("coordinates", second))?;
        }
        require(radius >= 0.0, "radius", "0 or more")?;
        // No two points are further apart than this, and unlike infinity it can be multiplied by zero.
        let radius = min(radius, 4.0 * MAX_DISTANCE);
        Ok(match area {
            Area::Sector(.., angle) if !(360.0..).contains(&angle) => {
                require(angle >= 0.0, "angle", "0 or more")?;
                require(second != Vec2::ZERO, "directionX and directionY", "a direction, and so not both 0")?;
                Shape::Sector(first, radius, split(second).0, rotation(0.5 * angle))
            }
            Area::Circle(..) | Area::Sector(..) => Shape::Circle(first, radius),
            Area::Box(a, b) => Shape::Box(a.min(b), a.max(b)),
            Area::Ray(a, b, None) => Shape::Ray(a, b),
            Area::Ray(a, b, Some(map)) => Shape::Ray(a, a + (b - a) * self.map(map)?.cast(a.into(), b, true)),
        })
    }
}
