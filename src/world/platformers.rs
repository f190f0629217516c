//! Side-view levels, for agents whose bodies belong to the game's physics. A level is part of the map that it makes.

use glam::{DVec2, Vec2};

use super::setups::Task;
use super::{AgentId, AgentOptions, MapId, SetupId, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_point};
use crate::base::flat::calls;
use crate::motion::{Avoidance, MoveStatus};
use crate::platformer::{AgentState, Controls, Level, Platform, PlatformerOptions};

#[calls]
impl World {
    /// Finds the platforms and the ways between them, and adds them as a map. It runs at once, outside the budget.
    #[input]
    pub fn create_platformer(&mut self, options: &PlatformerOptions) -> Result<MapId> {
        self.carry_out(Task::Platformer(Level::new(options)?))
    }

    /// Begins the same, for [`step_setup`](Self::step_setup) to carry out.
    #[input]
    pub fn start_platformer(&mut self, options: &PlatformerOptions) -> Result<SetupId> {
        self.start_setup(Task::Platformer(Level::new(options)?))
    }

    /// Checks that these options made `map`. A map from a snapshot of format 1 has only its cells and links, and is given
    /// its level.
    #[input]
    pub fn attach_platformer(&mut self, map: MapId, options: &PlatformerOptions) -> Result<()> {
        let (level, map) = (Level::new(options)?, self.maps.require_mut("map", map.0)?);
        let fits = match &map.platformer {
            Some(own) => own.is_like(&level),
            None => map.require_grid()?.tiles.lattice.size == level.tiles()?.lattice.size,
        };
        require(fits, "map", "one that these same options made")?;
        map.platformer.get_or_insert(Box::new(level));
        Ok(())
    }

    /// Each stretch that the body can walk along.
    #[export]
    pub fn platforms(&self, map: MapId) -> Result<Vec<Platform>> {
        Ok(self.level(map)?.platforms().collect())
    }

    /// The options for an agent on this map whose feet are here, on the floor or above it. It is external, runs at the
    /// body's speed and avoids nobody.
    pub fn platformer_agent(&self, map: MapId, feet: DVec2) -> Result<AgentOptions<'static>> {
        let level = self.level_at(map, "x and y", feet)?;
        let mut options = AgentOptions::at(level.start_for(feet));
        let traits = &mut options.traits;
        (traits.radius, traits.speed, traits.map) = (level.agent_radius(), level.agent_speed(), Some(map));
        (traits.external, traits.avoidance) = (true, Avoidance::None);
        Ok(options)
    }

    /// The point of the map at or below these feet, for orders and searches. `None` over a pit, or inside a solid.
    #[export]
    pub fn find_floor(
        &self,
        map: MapId,
        #[flat(name = "feet", shape = PutBy("putPointObject", &Point))] feet: DVec2,
    ) -> Result<Option<Vec2>> {
        Ok(self.level_at(map, "feet.x and feet.y", feet)?.find_floor(feet))
    }

    /// Whether the floor ends, or a hazard begins, within `distance` of the body's front. `direction` is -1 or 1.
    #[export]
    pub fn is_ledge_ahead(
        &self,
        map: MapId,
        #[flat(name = "feet", shape = PutBy("putPointObject", &Point))] feet: DVec2,
        direction: i32,
        distance: f32,
    ) -> Result<bool> {
        Ok(self.level_ahead(map, feet, direction, distance)?.is_ledge_ahead(feet, direction, distance))
    }

    /// Whether a solid, or the level's side, is within `distance` of the body's front. `direction` is -1 or 1.
    #[export]
    pub fn is_wall_ahead(
        &self,
        map: MapId,
        #[flat(name = "feet", shape = PutBy("putPointObject", &Point))] feet: DVec2,
        direction: i32,
        distance: f32,
    ) -> Result<bool> {
        Ok(self.level_ahead(map, feet, direction, distance)?.is_wall_ahead(feet, direction, distance))
    }

    /// Tells the world where a body is that the game alone moves, such as the player.
    #[input]
    pub fn track_body(
        &mut self,
        map: MapId,
        agent: AgentId,
        #[flat(name = "body", shape = PutBy("putPointObject", &Point))] feet: DVec2,
        on_ground: bool,
    ) -> Result<()> {
        self.set_position(agent, self.level_at(map, "body.x and body.y", feet)?.track(feet, on_ground))
    }

    /// Call before each step of the physics, which will last `dt` seconds. Tells the world where the body is, and says
    /// what to press.
    #[input]
    pub fn steer_body(
        &mut self,
        map: MapId,
        agent: AgentId,
        #[flat(name = "body", shape = PutBy("putPointObject", &Point))] feet: DVec2,
        on_ground: bool,
        dt: f64,
    ) -> Result<Controls> {
        let level = self.level_at(map, "body.x and body.y", feet)?;
        require((0.0..f64::INFINITY).contains(&dt), "dt", "0 or more")?;
        let link = self.crossing(agent)?.and_then(|(link, _)| self.links.get(link.0));
        let status = self.move_status(agent)?;
        let state = AgentState {
            position: self.position(agent)?,
            // Without an order, the world would give back the body's own velocity.
            wish: if status == MoveStatus::Idle { 0.0 } else { self.velocity(agent)?.x },
            link: link.map(|(_, link)| (link.kind, link.from.point, link.to.point)),
            is_under_way: matches!(status, MoveStatus::Moving | MoveStatus::Planning),
            quarry: self.motion.quarry(self.slot(agent)?, &self.bodies),
        };
        let decision = level.steer(&state, feet, on_ground, dt);
        if let Some(position) = decision.position {
            self.set_position(agent, position)?;
        }
        if decision.has_left_link {
            self.finish_link(agent)?;
        }
        Ok(decision.controls)
    }

    fn level(&self, map: MapId) -> Result<&Level> {
        let lack = || {
            Error::new(ErrorCode::InvalidArgument, &["map must be one that createPlatformer has made or been given"])
        };
        self.map(map)?.platformer.as_deref().ok_or_else(lack)
    }

    fn level_at(&self, map: MapId, name: &str, feet: DVec2) -> Result<&Level> {
        require_point(name, feet.as_vec2()).and_then(|()| self.level(map))
    }

    fn level_ahead(&self, map: MapId, feet: DVec2, direction: i32, distance: f32) -> Result<&Level> {
        require(direction == 1 || direction == -1, "direction", "-1 or 1")?;
        require(distance >= 0.0, "distance", "0 or more")?;
        self.level_at(map, "feet.x and feet.y", feet)
    }
}
