//! Side-view levels.

use glam::{DVec2, Vec2};

use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::world::{MapId, World};

/// What a platformer's `createAgent` fills in.
#[derive(Flat)]
#[flat(result)]
struct PlatformerAgent {
    x: f32,
    y: f32,
    radius: f32,
    speed: f32,
}

#[calls]
impl World {
    #[export]
    fn read_platformer_agent(
        &self,
        map: MapId,
        #[flat(name = "agent", shape = PutBy("putPointObject", &Point))] feet: DVec2,
    ) -> Result<PlatformerAgent> {
        let agent = self.platformer_agent(map, feet)?;
        let (Vec2 { x, y }, traits) = (agent.position, agent.traits);
        Ok(PlatformerAgent { x, y, radius: traits.radius, speed: traits.speed })
    }
}
