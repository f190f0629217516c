//! One agent's look at the world: sight and touch, and then what it makes of them.

use glam::Vec2;

use super::Perception;
use super::memory::{MAX_MEMORIES, Sensation};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::{is_in_cone, max, rotation};
use crate::grid::Grid;
use crate::spatial::Bodies;

/// Rays go to this many of the nearest enemies in the cone, which bounds the cost of a look at a crowd.
const CANDIDATES: usize = 2 * MAX_MEMORIES;
/// Bodies count as touching a little apart, since avoidance keeps them so.
const TOUCH: f32 = 1.1;

/// How sharp an agent's senses are now. Times are in steps.
#[derive(Clone, Copy, Default)]
pub struct Acuity {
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
    pub grid: Option<&'a Grid>,
    pub now: u32,
}

impl Acuity {
    /// Whether the agent in `slot` would see `point` now.
    pub fn sees(&self, slot: usize, point: Vec2, around: &Surroundings, meter: &mut Meter) -> bool {
        let eye = around.bodies.positions[slot];
        self.covers(around.bodies.facings[slot], point - eye, rotation(0.5 * self.sight_angle).x)
            && around.grid.is_none_or(|grid| grid.has_sight(eye, point, meter))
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
            *end = *eye + reach * around.grid.map_or(1.0, |grid| grid.cast(*eye, *eye + reach));
        }
    }
}

impl Perception {
    /// Brings the agent's memory and target up to date, and leaves what it noticed in `news`. Returns the step at
    /// which a reaction delay next runs out.
    pub fn sense(&mut self, slot: usize, acuity: &Acuity, around: &Surroundings, meter: &mut Meter) -> u32 {
        self.news.clear();
        meter.spend(6);
        if !self.strains_leash(slot, acuity, around) {
            if acuity.is_omniscient {
                self.know_nearest(slot, acuity, around, meter);
            } else {
                self.look(slot, acuity, around, meter);
            }
            self.listen(slot, acuity, around, meter);
        }
        self.reflect(slot, acuity, around, meter)
    }

    /// Past its leash an agent forgets everyone, and notices nobody until it is half way back.
    fn strains_leash(&mut self, slot: usize, acuity: &Acuity, around: &Surroundings) -> bool {
        let mind = &mut self.knowledge.minds[slot];
        let limit = if mind.is_leashed { 0.5 * acuity.leash } else { acuity.leash };
        let was_leashed =
            std::mem::replace(&mut mind.is_leashed, around.bodies.positions[slot].distance(acuity.home) > limit);
        if mind.is_leashed {
            mind.memories.clear();
            (mind.last_known, mind.calls_heard) = (None, self.knowledge.calls.count);
            self.news.extend((!was_leashed).then_some((Sensation::Leashed, Handle::NONE)));
        }
        mind.is_leashed
    }

    fn know_nearest(&mut self, slot: usize, acuity: &Acuity, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, now, .. } = *around;
        let enemies = self.knowledge.relations.enemies_of(bodies.traits[slot].team);
        let nearest = self.nearest(bodies, slot, (enemies, acuity.tags), now, meter);
        let mind = &mut self.knowledge.minds[slot];
        let target = mind.target.agent;
        mind.memories.retain(|memory| {
            memory.threat > 0.0 || memory.pending.is_some() || [target, nearest].contains(&memory.agent)
        });
        if nearest.is_some() {
            mind.note(nearest, Vec2::ZERO, now, now.saturating_add(acuity.delay));
        }
        for memory in &mut mind.memories {
            if let Some(position) = bodies.position_of(memory.agent) {
                (memory.position, memory.sensed, memory.is_present, memory.is_visible) = (position, now, true, true);
            }
        }
    }

    fn look(&mut self, slot: usize, acuity: &Acuity, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, grid, now } = *around;
        let (eye, facing, body) = (bodies.positions[slot], bodies.facings[slot], bodies.traits[slot]);
        let cosine = rotation(0.5 * acuity.sight_angle).x;
        let touches = |other: usize, squared: f32| {
            acuity.touch && squared.sqrt() <= TOUCH * (body.radius + bodies.traits[other].radius)
        };

        // Those already in mind are checked whoever else is nearer, so that a crowd does not hide a target.
        let mut candidates = [(f32::INFINITY, usize::MAX); MAX_MEMORIES + CANDIDATES];
        let remembered =
            self.knowledge.minds[slot].memories.iter().filter(|memory| bodies.handles.contains(memory.agent));
        let known = remembered
            .zip(&mut candidates[..MAX_MEMORIES])
            .map(|(memory, entry)| *entry = (0.0, memory.agent.slot()))
            .count();
        let (old, fresh) = candidates[..known + CANDIDATES].split_at_mut(known);
        let range = max(
            acuity.sight_range,
            if acuity.touch { TOUCH * (body.radius + self.largest_radius(bodies)) } else { 0.0 },
        );
        let enemies = self.knowledge.relations.enemies_of(body.team);
        meter.spend(self.each_within(bodies, enemies, eye, range, &mut |other, squared| {
            let is_new = || {
                other != slot
                    && bodies.traits[other].tags & acuity.tags != 0
                    && old.iter().all(|entry| entry.1 != other)
            };
            let is_sensed = || acuity.covers(facing, bodies.positions[other] - eye, cosine) || touches(other, squared);
            let mut entry = (squared, other);
            if entry < fresh[CANDIDATES - 1] && is_sensed() && is_new() {
                for nearer in fresh.iter_mut() {
                    if entry < *nearer {
                        std::mem::swap(nearer, &mut entry);
                    }
                }
            }
        }));

        let (mind, mut present) = (&mut self.knowledge.minds[slot], 0);
        for &(_, other) in candidates.iter().take_while(|entry| entry.1 != usize::MAX) {
            let (agent, position) = (bodies.handle(other), bodies.positions[other]);
            meter.spend(4);
            let is_visible = bodies.traits[other].tags & acuity.tags != 0
                && acuity.covers(facing, position - eye, cosine)
                && grid.is_none_or(|grid| grid.has_sight(eye, position, meter));
            let is_touching = touches(other, position.distance_squared(eye));
            let memory = match mind.memories.iter().position(|memory| memory.agent == agent) {
                _ if is_visible || is_touching => mind.note(agent, position, now, now.saturating_add(acuity.delay)),
                Some(at) => &mut mind.memories[at],
                None => continue,
            };
            if is_visible && !memory.is_visible {
                memory.pending = Some(Sensation::Seen);
            } else if is_touching && !memory.is_touching {
                memory.pending = memory.pending.or(Some(Sensation::Touched));
            } else if memory.is_visible && !is_visible {
                // A glimpse shorter than the reaction delay goes unnoticed.
                memory.pending = (memory.known <= now).then_some(Sensation::Lost);
            }
            (memory.is_visible, memory.is_touching, memory.is_present) =
                (is_visible, is_touching, is_visible || is_touching);
            present += usize::from(memory.is_present);
            if present == MAX_MEMORIES {
                break;
            }
        }
    }
}
