//! One agent's look at the world: how sharp its senses are, and the order in which it uses them.

use glam::Vec2;

use super::memory::{MAX_MEMORIES, Sensation};
use super::{Building, Knowledge, Perception, has_sight};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::Handle;
use crate::base::math::{has, is_in_cone, max, min, rotation};
use crate::map::Map;
use crate::paths::Spot;
use crate::spatial::Bodies;

/// How sharp an agent's senses are now. Times are in steps.
#[derive(Clone, Copy, Default)]
pub struct Sensors {
    /// From one look to the next.
    pub period: u32,
    /// The same for whole looks, while its mind is full.
    pub crowd_period: u32,
    /// It has no senses to speak of, and so simply knows where its nearest enemy is.
    pub is_omniscient: bool,
    pub sight_range: f32,
    /// The whole cone, in degrees.
    pub sight_angle: f32,
    /// Of half of it.
    pub cosine: f32,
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

impl Surroundings<'_> {
    /// Whether any route leads the agent in `slot` to the one in `other`.
    #[inline(never)]
    pub(super) fn can_reach(&self, slot: usize, other: usize, meter: &mut Meter) -> bool {
        let (bodies, radius) = (self.bodies, self.bodies.traits[slot].radius);
        meter.spend(8);
        self.map
            .is_none_or(|map| map.connects(bodies.spot(slot), map.approach(bodies.spot(other), radius, meter), radius))
    }
}

impl Sensors {
    /// Whether the agent in `slot` would see `point` now.
    pub fn sees(&self, slot: usize, point: Vec2, around: &Surroundings, meter: &mut Meter) -> bool {
        let eye = around.bodies.spot(slot);
        self.covers(around.bodies.facings[slot], point - eye.point)
            && around.map.is_none_or(|map| {
                let ends = [(eye, around.bodies.handle(slot)), (Spot { point, ..eye }, Handle::NONE)];
                has_sight(map, around.bodies, ends, meter)
            })
    }

    #[inline(always)]
    pub(super) fn covers(&self, facing: Vec2, offset: Vec2) -> bool {
        self.sight_range > 0.0
            && offset.length_squared() <= self.sight_range * self.sight_range
            && (self.sight_angle >= 360.0 || is_in_cone(facing, offset, self.cosine))
    }

    /// Fills `outline` with the eye and then the ends of a fan of rays across the cone.
    pub fn trace_outline(&self, slot: usize, around: &Surroundings, outline: &mut [Vec2]) {
        let Some((eye, rim)) = outline.split_first_mut() else { return };
        *eye = around.bodies.positions[slot];
        let own = Building::of(slot, around.bodies, around.map);
        let gaps = max(rim.len(), 2) as f32 - 1.0;
        for (ray, end) in rim.iter_mut().enumerate() {
            let reach = rotation(self.sight_angle * (ray as f32 / gaps - 0.5)).rotate(around.bodies.facings[slot])
                * self.sight_range;
            // A tower looks out from its edge.
            let start = own.map_or(*eye, |own| own.nearest_to(*eye + reach));
            let (from, to) = (Spot { point: start, ..around.bodies.spot(slot) }, *eye + reach);
            *end = start + (reach - (start - *eye)) * around.map.map_or(1.0, |map| map.cast(from, to, true));
        }
    }
}

impl Perception {
    /// Whether the agent has no enemies, no memories, no stimuli to go through and no leash.
    #[inline(always)]
    pub fn has_nothing_to_sense(&mut self, slot: usize, sensors: &Sensors, bodies: &Bodies) -> bool {
        let (present, Knowledge { minds, relations, stimuli, .. }) = (self.teams_present(bodies), &self.knowledge);
        present & relations.enemies_of(bodies.traits[slot].team) == 0
            && sensors.leash > MAX_DISTANCE
            && minds[slot].is_blank(stimuli.count)
    }

    /// Brings the agent's memory and target up to date, and leaves what it noticed in `news`. Returns the step at
    /// which a reaction delay next runs out.
    pub fn sense(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) -> u32 {
        meter.spend(6);
        if !self.strains_leash(slot, sensors, around) {
            if sensors.is_omniscient {
                self.know_nearest(slot, sensors, around, meter);
            } else if self.knowledge.minds[slot].memories.len() < MAX_MEMORIES
                || !self.glance(slot, sensors, around, meter)
            {
                self.look(slot, sensors, around, meter);
            } else if let Some(alarm) = self.quiet_until(slot, around) {
                return alarm;
            }
            if self.knowledge.minds[slot].stimuli_heard != self.knowledge.stimuli.count {
                self.listen(slot, sensors, around, meter);
            }
        }
        let mind = &mut self.knowledge.minds[slot];
        if mind.is_blank(mind.stimuli_heard) {
            (mind.looked, mind.forced_until) = (around.now, 0);
            return u32::MAX;
        }
        self.choose_target(slot, sensors, around, meter)
    }

    /// If nothing calls for choosing a target again, the step at which a reaction delay next runs out.
    #[inline(always)]
    fn quiet_until(&self, slot: usize, &Surroundings { bodies, now, .. }: &Surroundings) -> Option<u32> {
        let Knowledge { minds, relations, hidden, stimuli, .. } = &self.knowledge;
        let (mind, mut alarm) = (&minds[slot], u32::MAX);
        for memory in mind.memories.iter().filter(|memory| memory.pending.is_some()) {
            alarm = min(alarm, memory.known);
        }
        let target = mind.target.agent.slot();
        let is_foe = hidden.is_targetable(target)
            && relations.enemies_of(bodies.traits[slot].team) >> bodies.traits[target].team & 1 != 0;
        (alarm > now && is_foe && mind.forced_until == 0 && mind.stimuli_heard == stimuli.count).then_some(alarm)
    }

    /// Past its leash an agent forgets everyone, and notices nobody until it is half way back.
    fn strains_leash(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings) -> bool {
        let mind = &mut self.knowledge.minds[slot];
        let limit = if mind.is_leashed { 0.5 * sensors.leash } else { sensors.leash };
        let was_leashed =
            std::mem::replace(&mut mind.is_leashed, around.bodies.positions[slot].distance(sensors.home) > limit);
        if mind.is_leashed {
            mind.memories.clear();
            (mind.last_known, mind.stimuli_heard) = (None, self.knowledge.stimuli.count);
            self.news.extend((!was_leashed).then_some((Sensation::Leashed, Handle::NONE)));
        }
        mind.is_leashed
    }

    fn know_nearest(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, now, .. } = *around;
        let enemies = self.knowledge.relations.enemies_of(bodies.traits[slot].team);
        let mut nearest = self.nearest(bodies, slot, (enemies, sensors.tags), now, meter, &mut |_| true);
        let mut unreachable = Handle::NONE;
        if self.knowledge.minds[slot].is_cut_off && nearest.is_some() && !around.can_reach(slot, nearest.slot(), meter)
        {
            // It is kept in mind too, so that the agent goes on asking the map.
            unreachable = nearest;
            let mut asking = Meter::UNLIMITED;
            nearest = self.nearest(bodies, slot, (enemies, sensors.tags), now, meter, &mut |other| {
                around.can_reach(slot, other, &mut asking)
            });
            meter.spend(asking.spent() as u32);
        }
        let mind = &mut self.knowledge.minds[slot];
        let target = mind.target.agent;
        mind.memories.retain(|memory| {
            memory.total_threat() > 0.0
                || memory.pending.is_some()
                || has(&[target, nearest, unreachable], memory.agent)
        });
        for enemy in [nearest, unreachable].into_iter().filter(|enemy| enemy.is_some()) {
            mind.note(enemy, Vec2::ZERO, bodies.positions[slot], now, now.saturating_add(sensors.delay));
        }
        for memory in &mut mind.memories {
            if let Some(position) = bodies.position_of(memory.agent) {
                (memory.position, memory.sensed, memory.is_present, memory.is_visible) = (position, now, true, true);
            }
        }
    }
}
