//! One agent's look at the world: sight and touch, and then what it makes of them.

use glam::Vec2;

use super::memory::{MAX_MEMORIES, Sensation};
use super::{Knowledge, Perception};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::{is_in_cone, max, rotation};
use crate::map::Map;
use crate::paths::Spot;
use crate::spatial::Bodies;

/// Rays go to this many of the nearest enemies in the cone, which bounds the cost of a look at a crowd.
const CANDIDATES: usize = 2 * MAX_MEMORIES;
/// Bodies count as touching a little apart, since avoidance keeps them so.
const TOUCH: f32 = 1.1;

/// How sharp an agent's senses are now. Times are in steps.
#[derive(Clone, Copy, Default)]
pub struct Sensors {
    /// It has no senses to speak of, and so simply knows where its nearest enemy is.
    pub is_omniscient: bool,
    pub sight_range: f32,
    /// The whole cone, in degrees.
    pub sight_angle: f32,
    /// It notices only agents that have one of these tags.
    pub tags: u32,
    pub hearing: f32,
    pub through_walls: f32,
    pub touch: bool,
    pub memory: u32,
    pub delay: u32,
    pub stickiness: f32,
    /// The share of threat that is lost in a step.
    pub threat_decay: f32,
    pub leash: f32,
    pub home: Vec2,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub bodies: &'a Bodies,
    /// The agent's own map.
    pub map: Option<&'a Map>,
    pub now: u32,
}

impl Sensors {
    /// Whether the agent in `slot` would see `point` now.
    pub fn sees(&self, slot: usize, point: Vec2, around: &Surroundings, meter: &mut Meter) -> bool {
        let eye = around.bodies.spot(slot);
        self.covers(around.bodies.facings[slot], point - eye.point, rotation(0.5 * self.sight_angle).x)
            && around.map.is_none_or(|map| map.has_sight(eye, Spot { point, ..eye }, meter))
    }

    fn covers(&self, facing: Vec2, offset: Vec2, cosine: f32) -> bool {
        self.sight_range > 0.0
            && offset.length_squared() <= self.sight_range * self.sight_range
            && (self.sight_angle >= 360.0 || is_in_cone(facing, offset, cosine))
    }

    /// Fills `outline` with the eye and then the ends of a fan of rays across the cone.
    pub fn trace_outline(&self, slot: usize, around: &Surroundings, outline: &mut [Vec2]) {
        let Some((eye, rim)) = outline.split_first_mut() else { return };
        *eye = around.bodies.positions[slot];
        let gaps = max(rim.len(), 2) as f32 - 1.0;
        for (ray, end) in rim.iter_mut().enumerate() {
            let reach = rotation(self.sight_angle * (ray as f32 / gaps - 0.5)).rotate(around.bodies.facings[slot])
                * self.sight_range;
            *end = *eye + reach * around.map.map_or(1.0, |map| map.cast(around.bodies.spot(slot), *eye + reach, true));
        }
    }
}

impl Perception {
    /// Whether the agent has no enemies, no memories and no calls to go through.
    pub fn has_nothing_to_sense(&mut self, slot: usize, bodies: &Bodies) -> bool {
        let (present, Knowledge { minds, relations, calls, .. }) = (self.teams_present(bodies), &self.knowledge);
        present & relations.enemies_of(bodies.traits[slot].team) == 0
            && minds[slot].memories.is_empty()
            && !minds[slot].target.agent.is_some()
            && minds[slot].calls_heard == calls.count
    }

    /// Brings the agent's memory and target up to date, and leaves what it noticed in `news`. Returns the step at
    /// which a reaction delay next runs out.
    pub fn sense(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) -> u32 {
        meter.spend(16);
        if !self.strains_leash(slot, sensors, around) {
            if sensors.is_omniscient {
                self.know_nearest(slot, sensors, around, meter);
            } else {
                self.look(slot, sensors, around, meter);
            }
            self.listen(slot, sensors, around, meter);
        }
        self.choose_target(slot, sensors, around, meter)
    }

    /// Past its leash an agent forgets everyone, and notices nobody until it is half way back.
    fn strains_leash(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings) -> bool {
        let mind = &mut self.knowledge.minds[slot];
        let limit = if mind.is_leashed { 0.5 * sensors.leash } else { sensors.leash };
        let was_leashed =
            std::mem::replace(&mut mind.is_leashed, around.bodies.positions[slot].distance(sensors.home) > limit);
        if mind.is_leashed {
            mind.memories.clear();
            (mind.last_known, mind.calls_heard) = (None, self.knowledge.calls.count);
            self.news.extend((!was_leashed).then_some((Sensation::Leashed, Handle::NONE)));
        }
        mind.is_leashed
    }

    fn know_nearest(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, now, .. } = *around;
        let enemies = self.knowledge.relations.enemies_of(bodies.traits[slot].team);
        let nearest = self.nearest(bodies, slot, (enemies, sensors.tags), now, meter);
        let mind = &mut self.knowledge.minds[slot];
        let target = mind.target.agent;
        mind.memories.retain(|memory| {
            memory.total_threat() > 0.0 || memory.pending.is_some() || [target, nearest].contains(&memory.agent)
        });
        if nearest.is_some() {
            mind.note(nearest, Vec2::ZERO, bodies.positions[slot], now, now.saturating_add(sensors.delay));
        }
        for memory in &mut mind.memories {
            if let Some(position) = bodies.position_of(memory.agent) {
                (memory.position, memory.sensed, memory.is_present, memory.is_visible) = (position, now, true, true);
            }
        }
    }

    fn look(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, now, .. } = *around;
        let view = View { slot, sensors, around, cosine: rotation(0.5 * sensors.sight_angle).x };
        for memory in &mut self.knowledge.minds[slot].memories {
            if bodies.handles.contains(memory.agent) {
                let sensed = view.senses(memory.agent.slot(), meter);
                memory.update(sensed, bodies.positions[memory.agent.slot()], now);
            }
        }

        let strangers = self.nearest_strangers(&view, meter);
        let (mind, eye) = (&mut self.knowledge.minds[slot], bodies.positions[slot]);
        // If a crowd behind a wall takes up every ray, the next look starts beyond it.
        mind.look_beyond = Some(strangers[CANDIDATES - 1].0).filter(|squared| squared.is_finite()).unwrap_or(0.0);
        for &(squared, other) in strangers.iter().take_while(|entry| entry.0.is_finite()) {
            if !mind.has_room_for(squared, eye) {
                mind.look_beyond = 0.0;
                break;
            }
            let (sensed, position) = (view.senses(other, meter), bodies.positions[other]);
            if sensed != (false, false) {
                mind.look_beyond = 0.0;
                mind.note(bodies.handle(other), position, eye, now, now.saturating_add(sensors.delay))
                    .update(sensed, position, now);
            }
        }
    }

    /// The squared distances and slots of the nearest enemies that it might sense and does not have in mind, in order.
    fn nearest_strangers(&mut self, view: &View, meter: &mut Meter) -> [(f32, usize); CANDIDATES] {
        let (View { slot, sensors, .. }, bodies) = (*view, view.around.bodies);
        let (body, mind) = (bodies.traits[slot], &mut self.knowledge.minds[slot]);
        let (known, beyond) = (std::mem::take(&mut mind.memories), mind.look_beyond);
        let reach = if sensors.touch { TOUCH * (body.radius + self.largest_radius(bodies)) } else { 0.0 };
        let (enemies, range) = (self.knowledge.relations.enemies_of(body.team), max(sensors.sight_range, reach));
        let mut nearest = [(f32::INFINITY, 0); CANDIDATES];
        meter.spend(self.each_within(bodies, enemies, bodies.positions[slot], range, &mut |other, squared| {
            let mut entry = (squared, other);
            if squared >= beyond
                && entry < nearest[CANDIDATES - 1]
                && view.might_sense(other) != (false, false)
                && known.iter().all(|memory| memory.agent != bodies.handle(other))
            {
                for nearer in &mut nearest {
                    if entry < *nearer {
                        std::mem::swap(nearer, &mut entry);
                    }
                }
            }
        }));
        self.knowledge.minds[slot].memories = known;
        nearest
    }
}

/// One agent's point of view during a look.
#[derive(Clone, Copy)]
struct View<'a> {
    slot: usize,
    sensors: &'a Sensors,
    around: &'a Surroundings<'a>,
    /// Of half the cone's angle.
    cosine: f32,
}

impl View<'_> {
    /// Whether the agent in slot `other` is in the cone, and whether it is touching.
    fn might_sense(&self, other: usize) -> (bool, bool) {
        let (Self { slot, sensors, cosine, .. }, bodies) = (*self, self.around.bodies);
        if other == slot || bodies.traits[other].tags & sensors.tags == 0 {
            return (false, false);
        }
        let offset = bodies.positions[other] - bodies.positions[slot];
        let touches =
            sensors.touch && offset.length() <= TOUCH * (bodies.traits[slot].radius + bodies.traits[other].radius);
        (sensors.covers(bodies.facings[slot], offset, cosine), touches)
    }

    /// Whether it is visible, and whether it is touching.
    fn senses(&self, other: usize, meter: &mut Meter) -> (bool, bool) {
        let ((is_in_cone, touches), bodies) = (self.might_sense(other), self.around.bodies);
        meter.spend(4);
        (
            is_in_cone
                && self.around.map.is_none_or(|map| map.has_sight(bodies.spot(self.slot), bodies.spot(other), meter)),
            touches,
        )
    }
}
