//! Skills that dash. The line is fixed as the wind-up begins, so enemies can see it and step off it.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::error::{MAX_DISTANCE, is_point};
use crate::base::handle::Handle;
use crate::base::math::{has, segment_distance_squared};
use crate::base::names::Name;
use crate::base::shift::shifted;
use crate::brain::expr::Location;
use crate::brain::mind::NOBODY;
use crate::brain::think::Think;
use crate::mail::Topic;
use crate::paths::Spot;

/// How often the way to the first wall is halved to find its length.
const HALVINGS: u32 = 10;
/// A dash ends a little short of walls, and hits a building that is within this many radii.
const BUILDING_REACH: f32 = 1.5;

#[derive(Default)]
pub struct Dash {
    pub agent: Handle,
    /// Where it was at its last step, so that the line behind it is safe again.
    pub from: Vec2,
    pub to: Spot,
    pub radius: f32,
    pub team: u8,
    /// The step at which it was planned.
    pub made: u32,
    speed: f32,
    /// Each is hit once.
    victims: Vec<Handle>,
}
stored!(Dash { agent, from, to, radius, team, made, speed, victims } if is_sound);
shifted!(Dash { from, to });

impl Dash {
    fn is_sound(&self) -> bool {
        is_point(self.from * 0.5) && self.to.check("").is_ok() && (0.0..=MAX_DISTANCE).contains(&self.speed)
    }

    /// Whether what is left of it would hit a body.
    pub fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let reach = self.radius + radius;
        segment_distance_squared(self.from, self.to.point, centre) <= reach * reach
    }
}

/// Those that are being wound up or are under way, in the order of their agents' handles.
#[derive(Default)]
pub struct Dashes(pub Vec<Dash>);
stored!(Dashes { 0 });

impl Dashes {
    #[inline(never)]
    fn position(&self, agent: Handle) -> Result<usize, usize> {
        self.0.binary_search_by_key(&agent, |dash| dash.agent)
    }

    pub fn of(&self, agent: Handle) -> Option<&Dash> {
        self.0.get(self.position(agent).ok()?)
    }
}

impl Think<'_, '_> {
    /// Fixes the line: along the agent's facing, for `distance` or as far as the first wall.
    pub fn plan_dash(&mut self, distance: f32, speed: f32) {
        let (from, heading) = (self.spot(), self.scene.bodies.facings[self.slot]);
        let along = |length: f32| Spot { point: from.point + heading * length, ..from };
        let (mut free, mut blocked) = (0.0, distance);
        for halving in 0..=HALVINGS {
            let length = if halving == 0 { distance } else { 0.5 * (free + blocked) };
            *(if self.can_walk_to(along(length)) { &mut free } else { &mut blocked }) = length;
            if free == distance {
                break;
            }
        }
        let (radius, team, made) = (self.body().radius, self.body().team, self.scene.now);
        let dash = Dash {
            agent: self.agent,
            from: from.point,
            to: along(free),
            radius,
            team,
            made,
            speed,
            victims: Vec::new(),
        };
        if let Err(position) = self.tactics.dashes.position(self.agent) {
            self.tactics.dashes.0.insert(position, dash);
        }
    }

    /// Sets out, if the agent has planned a dash. Returns the steps that it may take.
    pub fn start_dash(&mut self) -> Option<u32> {
        let (position, at) = (self.position(), self.tactics.dashes.position(self.agent).ok()?);
        let dash = &mut self.tactics.dashes.0[at];
        (dash.from, self.mind.driver) = (position, NOBODY);
        let seconds = if dash.speed > 0.0 { position.distance(dash.to.point) / dash.speed } else { 0.0 };
        Some(self.scene.steps(seconds.into()).saturating_add(1))
    }

    /// Keeps the agent on its line, and reports whom it has run into since the last step. Returns whether it has arrived.
    pub fn continue_dash(&mut self, skill: Name, target: Handle) -> bool {
        let Ok(at) = self.tactics.dashes.position(self.agent) else { return false };
        let (mut dash, position) = (std::mem::take(&mut self.tactics.dashes.0[at]), self.position());
        let mut near = std::mem::take(&mut self.tactics.neighbours);
        let (bodies, enemies) =
            (&*self.scene.bodies, self.scene.perception.knowledge.relations.enemies_of(dash.team % 32));
        let reach = 0.5 * position.distance(dash.from) + dash.radius + bodies.index.ordinary_radius();
        near.clear();
        self.ticks += 8 + bodies.index.visit_near(0.5 * (dash.from + position), reach, &mut |other| {
            let (body, reach) = (&bodies.traits[other], dash.radius + bodies.traits[other].radius);
            if enemies >> body.team & 1 != 0
                && segment_distance_squared(dash.from, position, bodies.positions[other]) <= reach * reach
            {
                near.push(other as u32);
            }
        });
        let aimed_at = bodies.position_of(target).map(|position| Location::of(target, position));
        if let Some(building) = aimed_at.and_then(|target| self.building_at(target))
            && building.distance_from(position) <= BUILDING_REACH * dash.radius
        {
            near.push(target.slot() as u32);
        }
        for other in near.iter().map(|&other| other as usize) {
            let victim = Location::of(self.scene.bodies.handle(other), self.scene.bodies.positions[other]);
            if other != self.slot
                && self.scene.perception.knowledge.hidden.is_targetable(other)
                && !has(&dash.victims, victim.agent)
                && self.shares_storey(victim)
            {
                dash.victims.push(victim.agent);
                self.post(Topic::Attack, [skill.0, victim.agent.0, 0]);
            }
        }
        let has_arrived = position.distance(dash.to.point) <= 0.05 * dash.speed / self.scene.step_hz as f32;
        if !has_arrived {
            self.scene.motion.dash(self.slot, self.scene.bodies, self.scene.maps, dash.to, dash.speed);
            self.think_again_soon();
        }
        (self.tactics.dashes.0[at], self.tactics.neighbours) = (Dash { from: position, ..dash }, near);
        has_arrived
    }

    pub fn end_dash(&mut self) {
        if let Ok(at) = self.tactics.dashes.position(self.agent) {
            self.tactics.dashes.0.remove(at);
            self.scene.motion.end_dash(self.slot, self.scene.bodies);
        }
    }
}
