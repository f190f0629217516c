//! Sight and touch: checking on those whom an agent has in mind, and finding the strangers worth a ray.

use glam::Vec2;

use super::memory::{MAX_MEMORIES, Memory};
use super::senses::{Sensors, Surroundings};
use super::{Knowledge, PROMPTED, Perception, has_sight};
use crate::base::budget::Meter;
use crate::base::math::{max, min};
use crate::spatial::Bodies;

/// Rays go to this many of the nearest enemies in the cone, which bounds the cost of a look at a crowd.
const CANDIDATES: usize = 2 * MAX_MEMORIES;
/// Bodies count as touching a little apart, since avoidance keeps them so.
const TOUCH: f32 = 1.1;
/// With this many in mind, one test of the box round them all is likely to spare a ray to each.
const WORTH_A_BOX: usize = 3;

/// One agent's point of view during a look.
struct View<'a> {
    slot: usize,
    eye: Vec2,
    facing: Vec2,
    sensors: &'a Sensors,
    around: &'a Surroundings<'a>,
    /// Two corners of a box round the eye that holds nothing opaque. It may be empty.
    clear: [Vec2; 2],
}

/// The squared distances and slots of the nearest enemies that an agent might sense and does not have in mind, in order.
#[derive(Default)]
pub struct Strangers {
    nearest: [(f32, u32); CANDIDATES],
    count: usize,
}

impl Strangers {
    #[inline(always)]
    fn would_take(&self, entry: (f32, u32)) -> bool {
        self.count < CANDIDATES || entry < self.nearest[CANDIDATES - 1]
    }

    fn insert(&mut self, entry: (f32, u32)) {
        let mut at = min(self.count, CANDIDATES - 1);
        self.count = at + 1;
        while at > 0 && entry < self.nearest[at - 1] {
            self.nearest[at] = self.nearest[at - 1];
            at -= 1;
        }
        self.nearest[at] = entry;
    }
}

impl Perception {
    /// In a crowd, most looks only make sure of the target. Returns whether that was enough.
    #[inline(never)]
    pub(super) fn glance(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) -> bool {
        let (Knowledge { minds, due, .. }, now) = (&mut self.knowledge, around.now);
        let (mind, round) = (&mut minds[slot], |step: u32| step.wrapping_add(slot as u32) / sensors.crowd_period);
        let Memory { agent, is_visible, is_touching, .. } = mind.target;
        let is_calm = is_visible && round(now) == round(mind.looked) && due[slot] != PROMPTED;
        let Some(position) = around.bodies.position_of(agent).filter(|_| is_calm) else { return false };
        let mut view = View::of(slot, sensors, around);
        view.find_clear_box(&[Memory { position, ..mind.target }], meter);
        let is_same = view.senses(agent.slot(), position, meter) == (true, is_touching);
        if let Some(memory) = mind.memories.iter_mut().find(|memory| memory.agent == agent && is_same) {
            (memory.position, memory.sensed) = (position, now);
            (mind.target, mind.last_known) = (*memory, Some(position));
        }
        is_same
    }

    pub(super) fn look(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) {
        let Surroundings { bodies, now, .. } = *around;
        let (eye, mind) = (bodies.positions[slot], &mut self.knowledge.minds[slot]);
        let mut view = View::of(slot, sensors, around);
        if mind.memories.len() >= WORTH_A_BOX {
            view.find_clear_box(&mind.memories, meter);
        }
        for memory in &mut mind.memories {
            if let Some(position) = bodies.position_of(memory.agent) {
                memory.update(view.senses(memory.agent.slot(), position, meter), position, now);
            }
        }

        self.find_strangers(&view, meter);
        #[cfg(feature = "tactics")]
        if !bodies.footprints.is_empty() {
            self.find_wide_strangers(&view, meter);
        }
        let (mind, strangers) = (&mut self.knowledge.minds[slot], &self.strangers);
        // If a crowd behind a wall takes up every ray, the next look starts beyond it.
        mind.look_beyond = if strangers.count == CANDIDATES { strangers.nearest[CANDIDATES - 1].0 } else { 0.0 };
        for &(squared, other) in &strangers.nearest[..strangers.count] {
            if squared >= mind.room(eye) {
                mind.look_beyond = 0.0;
                break;
            }
            let (other, position) = (other as usize, bodies.positions[other as usize]);
            let sensed = view.senses_stranger(other, position, meter);
            if sensed != (false, false) {
                mind.look_beyond = 0.0;
                mind.note(bodies.handle(other), position, eye, now, now.saturating_add(sensors.delay))
                    .update(sensed, position, now);
            }
        }
    }

    /// Adds the buildings whose edges are in sight, though their centres are too far off.
    #[cfg(feature = "tactics")]
    #[inline(never)]
    fn find_wide_strangers(&mut self, view: &View, meter: &mut Meter) {
        let (bodies, Knowledge { minds, relations, hidden, .. }) = (view.around.bodies, &self.knowledge);
        let (enemies, range) = (relations.enemies_of(bodies.traits[view.slot].team), view.sensors.sight_range);
        meter.spend(bodies.footprints.all().len() as u32);
        for footprint in bodies.footprints.all() {
            let (Some(centre), other) = (bodies.position_of(footprint.agent), footprint.agent.slot()) else { continue };
            let entry = (centre.distance_squared(view.eye), other as u32);
            if enemies >> bodies.traits[other].team & 1 != 0
                && entry.0 > range * range
                && footprint.edge_near(view.eye - centre).distance_squared(view.eye - centre) <= range * range
                && self.strangers.would_take(entry)
                && minds[view.slot].recall(footprint.agent).is_none()
                && hidden.is_targetable(other)
            {
                self.strangers.insert(entry);
            }
        }
    }

    #[inline(always)]
    fn find_strangers(&mut self, view: &View, meter: &mut Meter) {
        let (&View { slot, sensors, eye, .. }, bodies) = (view, view.around.bodies);
        let (body, mind, rosters) = (&bodies.traits[slot], &self.knowledge.minds[slot], &mut self.rosters);
        let touch = if sensors.touch { TOUCH * (body.radius + bodies.index.largest_radius()) } else { 0.0 };
        let (room, enemies) = (mind.room(eye), self.knowledge.relations.enemies_of(body.team));
        let range = min(max(sensors.sight_range, touch), room.sqrt());
        // With room for anyone and an army in sight, the nearest few are found in widening rings.
        let mut reach = if room == f32::INFINITY && rosters.has_many(enemies) { range / 8.0 } else { range };
        let (mut beyond, strangers) = (mind.look_beyond, &mut self.strangers);
        strangers.count = 0;
        loop {
            meter.spend(rosters.each_enemy_within(bodies, enemies, eye, reach, &mut |other, squared| {
                let (entry, agent) = ((squared, other as u32), bodies.handle(other));
                if squared >= beyond
                    && strangers.would_take(entry)
                    && mind.memories.iter().all(|memory| memory.agent != agent)
                    && other != slot
                    && self.knowledge.hidden.is_targetable(other)
                    && view.might_sense(other, bodies.positions[other]) != (false, false)
                {
                    strangers.insert(entry);
                }
            }));
            if reach >= range || strangers.count == CANDIDATES {
                return;
            }
            beyond = max(beyond, f32::from_bits((reach * reach).to_bits() + 1));
            reach = min(max(2.0 * reach, f32::MIN_POSITIVE), range);
        }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    fn of(slot: usize, sensors: &'a Sensors, around: &'a Surroundings<'a>) -> Self {
        let (eye, facing) = (around.bodies.positions[slot], around.bodies.facings[slot]);
        Self { slot, eye, facing, sensors, around, clear: [Vec2::ONE, Vec2::ZERO] }
    }

    fn find_clear_box(&mut self, memories: &[Memory], meter: &mut Meter) {
        let Some(map) = self.around.map else { return };
        let [mut low, mut high] = [self.eye; 2];
        for &Memory { position: Vec2 { x, y }, .. } in memories {
            (low.x, low.y, high.x, high.y) = (min(low.x, x), min(low.y, y), max(high.x, x), max(high.y, y));
        }
        if let Some(clear) = map.clear_view_round(low, high, meter) {
            self.clear = clear;
        }
    }

    /// Whether the agent in slot `other` is in the cone, and whether it is touching.
    #[inline(always)]
    fn might_sense(&self, other: usize, position: Vec2) -> (bool, bool) {
        let (&Self { slot, sensors, .. }, traits) = (self, &self.around.bodies.traits);
        if traits[other].tags & sensors.tags == 0 {
            return (false, false);
        }
        let offset = position - self.eye;
        let touches = sensors.touch && offset.length() <= TOUCH * (traits[slot].radius + traits[other].radius);
        let is_in_cone = sensors.covers(self.facing, offset);
        #[cfg(feature = "tactics")]
        if !is_in_cone
            && !self.around.bodies.footprints.is_empty()
            && let Some(footprint) = self.around.bodies.footprints.of(self.around.bodies.handle(other))
        {
            return (sensors.covers(self.facing, offset + footprint.edge_near(-offset)), touches);
        }
        (is_in_cone, touches)
    }

    /// Whether it is visible, and whether it is touching.
    #[inline(always)]
    fn senses(&self, other: usize, position: Vec2, meter: &mut Meter) -> (bool, bool) {
        let ((is_in_cone, touches), [low, high]) = (self.might_sense(other, position), self.clear);
        let is_in_box = || low.x < position.x && position.x < high.x && low.y < position.y && position.y < high.y;
        meter.spend(2);
        (is_in_cone && (is_in_box() || self.has_sight_of(other, meter)), touches && self.shares_storey(other, meter))
    }

    #[inline(never)]
    fn shares_storey(&self, other: usize, meter: &mut Meter) -> bool {
        let Bodies { heights, traits, .. } = self.around.bodies;
        (heights[other] - heights[self.slot]).abs() <= traits[self.slot].radius || self.has_sight_of(other, meter)
    }

    #[inline(never)]
    fn senses_stranger(&self, other: usize, position: Vec2, meter: &mut Meter) -> (bool, bool) {
        self.senses(other, position, meter)
    }

    #[inline(never)]
    fn has_sight_of(&self, other: usize, meter: &mut Meter) -> bool {
        let Surroundings { bodies, map, .. } = self.around;
        let end = |slot| (bodies.spot(slot), bodies.handle(slot));
        map.is_none_or(|map| has_sight(map, bodies, [end(self.slot), end(other)], meter))
    }
}
