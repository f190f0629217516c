//! Creating agents, and reading and changing what they are.

use glam::Vec2;

use super::{AgentId, BrainId, MapId, VarValue, World};
use crate::base::budget::Meter;
use crate::base::error::{MAX_DISTANCE, Result, lacking, require, require_length, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::base::math::split;
use crate::base::named::Named;
use crate::base::round_robin::Importance;
#[cfg(feature = "inertia")]
use crate::motion::Agility;
use crate::motion::{Avoidance, EffectKind, Locomotion, is_outside};
use crate::paths::Spot;
use crate::spatial::{Body, TEAMS};

/// What an agent is. Any of it can be changed later.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct AgentTraits {
    /// With 0, it touches nobody.
    pub radius: f32,
    /// World units a second.
    pub speed: f32,
    /// Of two that overlap, the lighter gives way more.
    pub mass: f32,
    /// From 0 to 31.
    #[flat(shape = Integer)]
    pub team: u32,
    /// Bits that the game gives meaning to, for queries and for senses. The default is 1.
    #[flat(shape = Bits)]
    pub tags: u32,
    /// The kinds of effect that it is immune to, each as bit `1 << kind as u8`.
    #[flat(shape = Set(EffectKind::NAMES))]
    pub immunities: u8,
    /// The map whose walls it keeps out of.
    pub map: Option<MapId>,
    /// The game owns its position. It pushes others, and is never pushed.
    #[flat(name = "motion", shape = Choice(&["steered", "external"]))]
    pub external: bool,
    /// How it treats other bodies.
    pub avoidance: Avoidance,
    /// It takes account only of bodies that have one of these tag bits. The default is all of them.
    #[flat(shape = Bits)]
    pub avoids: u32,
    /// Of two that use ORCA, the one with the lower priority does the avoiding. Equals share it.
    pub priority: i32,
    /// How well it is served when the budget is short.
    pub importance: Importance,
    /// Degrees a second. With 0, it turns at once.
    pub turn_rate: f32,
    /// World units a second squared, for speeding up, braking and turning. With 0, there is no limit.
    pub acceleration: f32,
}

impl Default for AgentTraits {
    fn default() -> Self {
        let (avoidance, importance) = (Avoidance::default(), Importance::default());
        Self {
            radius: 0.0,
            speed: 0.0,
            mass: 1.0,
            team: 0,
            tags: 1,
            immunities: 0,
            map: None,
            external: false,
            avoidance,
            avoids: u32::MAX,
            priority: 0,
            importance,
            turn_rate: 0.0,
            acceleration: 0.0,
        }
    }
}

impl AgentTraits {
    #[cfg(feature = "inertia")]
    fn agility(&self) -> Agility {
        Agility { turn_rate: self.turn_rate, acceleration: self.acceleration }
    }

    fn applied_to(&self, mut locomotion: Locomotion) -> Locomotion {
        (locomotion.speed, locomotion.mass, locomotion.avoidance, locomotion.immunities) =
            (self.speed, self.mass, self.avoidance, self.immunities);
        (locomotion.avoids, locomotion.priority) = (self.avoids, self.priority);
        locomotion
    }
}

/// How to make an agent.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentOptions<'a> {
    /// Where it starts, and its home. If that is in a wall, the nearest floor is taken. From outside its grid, it walks in.
    pub position: Vec2,
    /// On a navmesh with storeys, it starts on the one that is nearest to this height.
    pub height: f32,
    /// What it is.
    pub traits: AgentTraits,
    /// What it thinks with.
    pub brain: Option<BrainId>,
    /// Its own values for its brain's variables, and any others.
    #[flat(shape = PutBy("putVars", &<&[(&str, VarValue)]>::SHAPE))]
    pub vars: &'a [(&'a str, VarValue<'a>)],
    /// Its own waypoints for its brain's `Patrol` nodes.
    pub patrol: &'a [Vec2],
}

impl AgentOptions<'_> {
    /// A point with no speed, no map and no brain.
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }
}

#[calls]
impl World {
    /// Adds an agent.
    #[input]
    pub fn create_agent(&mut self, #[flat(name = "agent")] options: &AgentOptions) -> Result<AgentId> {
        let spot = Spot { point: options.position, height: options.height };
        spot.check("x and y")?;
        options.patrol.iter().try_for_each(|&point| require_point("patrol", point))?;
        let body = self.checked_body(&options.traits)?;
        let inside = self.placed(spot, body)?;
        let spot = if self.maps.get(body.map).is_some_and(|map| is_outside(map, spot.point)) { spot } else { inside };
        let layer = options.traits.avoidance.layer(body.radius);
        let create_body = |world: &mut Self| {
            let agent = world.bodies.create(spot, body, layer)?;
            world.motion.add(
                agent.slot(),
                &world.bodies,
                &world.maps,
                options.traits.applied_to(Locomotion::default()),
            );
            #[cfg(feature = "inertia")]
            world.motion.set_agility(agent.slot(), options.traits.agility());
            Ok(agent)
        };
        self.create_with_mind(options, spot.point, create_body).map(AgentId)
    }

    /// Removes an agent. Its running actions are aborted, and those chasing it stop.
    #[input]
    pub fn destroy_agent(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot(agent)?;
        self.remove_mind(slot);
        #[cfg(feature = "tactics")]
        if !self.bodies.footprints.is_empty() {
            // Only a forged snapshot can make this fail, and the agent must go all the same.
            drop(self.free_site(agent));
        }
        self.motion.remove(slot);
        if !self.claims.is_empty() {
            self.release_all(agent.0);
        }
        self.bodies.destroy(slot);
        Ok(())
    }

    /// Whether the handle stands for an agent now.
    pub fn is_alive(&self, agent: AgentId) -> bool {
        self.bodies.handles.contains(agent.0)
    }

    /// Every agent.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.bodies.live_slots().map(|slot| AgentId(self.bodies.handle(slot)))
    }

    /// What an agent is.
    #[export]
    pub fn traits(&self, agent: AgentId) -> Result<AgentTraits> {
        let slot = self.slot(agent)?;
        let Body { radius, map, team, tags, importance, external } = self.bodies.traits[slot];
        let Locomotion { speed, mass, avoidance, avoids, priority, immunities, .. } = self.motion.locomotion(slot);
        let map = map.is_some().then_some(MapId(map));
        #[cfg(feature = "inertia")]
        let Agility { turn_rate, acceleration } = self.motion.agility(slot);
        #[cfg(not(feature = "inertia"))]
        let (turn_rate, acceleration) = (0.0, 0.0);
        Ok(AgentTraits {
            radius,
            speed,
            mass,
            team: team.into(),
            tags,
            immunities,
            map,
            external,
            avoidance,
            avoids,
            priority,
            importance,
            turn_rate,
            acceleration,
        })
    }

    /// Changes what an agent is. It keeps its order, and finds a new route if it needs one.
    #[input(native)]
    pub fn set_traits(&mut self, agent: AgentId, traits: &AgentTraits) -> Result<()> {
        let (slot, body) = (self.slot(agent)?, self.checked_body(traits)?);
        let old = self.bodies.traits[slot];
        let is_reshaped = (old.radius, old.map, old.external) != (body.radius, body.map, body.external);
        if is_reshaped {
            #[cfg(feature = "tactics")]
            if self.bodies.footprints.of(agent.0).is_some() {
                require(body.external && body.map == old.map, "a building's map and motion", "left as they are")?;
            }
            let nearest = self.placed(self.bodies.spot(slot), body)?;
            self.bodies.set_spot(slot, self.room_to_grow(slot, body).unwrap_or(nearest));
        }
        self.bodies.traits[slot] = body;
        let locomotion = self.motion.locomotion(slot);
        if (old.radius, locomotion.avoidance) != (body.radius, traits.avoidance) {
            self.bodies.refile(slot, traits.avoidance.layer(body.radius));
        }
        self.motion.set_locomotion(slot, &self.bodies, traits.applied_to(locomotion));
        #[cfg(feature = "inertia")]
        self.motion.set_agility(slot, traits.agility());
        if is_reshaped {
            self.motion.displace(slot, &self.bodies, &self.maps, true);
        }
        self.note_new_traits(slot, is_reshaped || old.team != body.team);
        Ok(())
    }

    /// Where the agent is as of the last step.
    pub fn position(&self, agent: AgentId) -> Result<Vec2> {
        Ok(self.bodies.positions[self.slot(agent)?])
    }

    /// The height of the floor that it stands on. It is 0 but on a navmesh that has heights.
    pub fn height(&self, agent: AgentId) -> Result<f32> {
        Ok(self.bodies.heights[self.slot(agent)?])
    }

    /// How it moved in the last step, in world units a second.
    pub fn velocity(&self, agent: AgentId) -> Result<Vec2> {
        Ok(self.bodies.velocities[self.slot(agent)?])
    }

    /// The unit vector that it faces along.
    pub fn facing(&self, agent: AgentId) -> Result<Vec2> {
        Ok(self.bodies.facings[self.slot(agent)?])
    }

    /// Turns the agent, until it next moves.
    #[input]
    pub fn set_facing(&mut self, agent: AgentId, direction: Vec2) -> Result<()> {
        let (slot, facing) = (self.slot(agent)?, split(direction).0);
        require_point("x and y", direction)?;
        require(facing != Vec2::ZERO, "x and y", "a direction, and so not both 0")?;
        self.bodies.facings[slot] = facing;
        Ok(())
    }

    /// Says that the game has moved the agent. Its route goes on.
    pub fn set_position(&mut self, agent: AgentId, position: Vec2) -> Result<()> {
        self.relocate(agent, position, None, false)
    }

    /// Makes the agent jump: it finds a new route to the same goal, and is not drawn in between.
    pub fn teleport(&mut self, agent: AgentId, position: Vec2) -> Result<()> {
        self.relocate(agent, position, None, true)
    }

    /// The same, to the storey of a navmesh that is nearest to a height.
    pub fn teleport_to(&mut self, agent: AgentId, spot: Spot) -> Result<()> {
        self.relocate(agent, spot.point, Some(spot.height), true)
    }

    #[input]
    pub(crate) fn relocate(&mut self, agent: AgentId, point: Vec2, height: Option<f32>, jump: bool) -> Result<()> {
        let slot = self.slot(agent)?;
        let spot = Spot { point, height: height.unwrap_or(self.bodies.heights[slot]) };
        spot.check("x and y")?;
        #[cfg(feature = "tactics")]
        if !self.bodies.footprints.is_empty() && self.move_building(agent, point, height)? {
            return Ok(());
        }
        // On a link, the game may take the agent through walls and through the air.
        let is_free = !jump && self.motion.is_crossing(slot);
        self.bodies.set_spot(slot, if is_free { spot } else { self.placed(spot, self.bodies.traits[slot])? });
        if jump {
            if self.motion.effect_left(slot, EffectKind::Knockback) > 0 {
                self.motion.clear_effects(slot, &self.bodies, Some(EffectKind::Knockback));
            }
            self.bodies.previous[slot] = self.bodies.positions[slot];
        }
        self.motion.displace(slot, &self.bodies, &self.maps, jump);
        Ok(())
    }

    pub(super) fn slot(&self, agent: AgentId) -> Result<usize> {
        self.bodies.handles.slot("agent", agent.0)
    }

    /// The agent's slot, after checking that the argument `name` is another live agent.
    pub(super) fn slot_against(&self, agent: AgentId, name: &str, other: AgentId) -> Result<usize> {
        let slot = self.slot(agent)?;
        self.bodies.handles.slot(name, other.0)?;
        require(other != agent, name, "another agent").map(|()| slot)
    }

    fn checked_body(&mut self, traits: &AgentTraits) -> Result<Body> {
        let AgentTraits { radius, speed, mass, team, tags, map, external, importance, .. } = *traits;
        let is_length = |length: f32| (0.0..=MAX_DISTANCE).contains(&length);
        // One test for the usual case spares an interpreter eight calls.
        if !(is_length(radius) && is_length(speed) && Locomotion::MASSES.contains(&mass) && team < TEAMS) {
            require_length("radius", radius)?;
            require_length("speed", speed)?;
            require(Locomotion::MASSES.contains(&mass), "mass", "between 0.000001 and 1000000000")?;
            require_team(team)?;
        }
        if traits.turn_rate != 0.0 || traits.acceleration != 0.0 {
            if !cfg!(feature = "inertia") {
                return Err(lacking("turnRate or acceleration", "standard"));
            }
            require_length("turnRate", traits.turn_rate)?;
            require_length("acceleration", traits.acceleration)?;
        }
        if !cfg!(feature = "orca") && traits.avoidance == Avoidance::Orca {
            return Err(lacking("ORCA", "full"));
        }
        if let Some(map) = map {
            self.maps.require_mut("map", map.0)?.admit(radius)?;
        }
        Ok(Body { radius, map: map.map_or(Handle::NONE, |map| map.0), team: team as u8, tags, importance, external })
    }

    /// Where an agent goes to become `body`, if that is only to grow where it stands on a grid.
    fn room_to_grow(&self, slot: usize, body: Body) -> Option<Spot> {
        let (old, point, map) = (self.bodies.traits[slot], self.bodies.positions[slot], self.maps.get(body.map)?);
        let grows = old.map == body.map && body.radius > old.radius && !old.external && !body.external;
        (grows && !is_outside(map, point)).then_some(())?;
        Some(map.grid()?.walls_for(body.radius).eject(point, &mut { Meter::UNLIMITED }).into())
    }

    /// `spot`, or the nearest place to it where a body that the world moves can stand. Any body gets its floor's height.
    #[inline(always)]
    fn placed(&self, spot: Spot, body: Body) -> Result<Spot> {
        if body.map.is_some() { self.placed_on_map(spot, body) } else { Ok(spot) }
    }

    #[inline(never)]
    fn placed_on_map(&self, spot: Spot, body: Body) -> Result<Spot> {
        let Some(map) = self.maps.get(body.map) else { return Ok(spot) };
        let (surface, meter) = (map.surface(body.radius), &mut { Meter::UNLIMITED });
        if body.external {
            return Ok(Spot { height: surface.clear(spot, meter).unwrap_or(spot).height, ..spot });
        }
        let place = surface.place(spot, meter);
        require(place.is_some(), "map", "one with some floor that a body of this radius fits on")?;
        Ok(place.unwrap_or(spot))
    }
}

pub(super) fn require_team(team: u32) -> Result<()> {
    require(team < TEAMS, "team", "a whole number from 0 to 31")
}
