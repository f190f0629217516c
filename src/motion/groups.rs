//! Gathering round a goal. Those who all come from one side would stop in a long tail, so whoever is held up outside
//! the disc that the group would fill goes round the others.

use std::f32::consts::TAU;

use glam::Vec2;

use super::watch::HEADWAY;
use super::{Motion, Mover};
use crate::base::budget::Meter;
use crate::base::math::{floor, split};
use crate::map::{Map, Maps};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// Queues that share an entry are told apart, and all but the first are then taken to be alone.
const ENTRIES: usize = 128;

#[derive(Clone, Copy, Default)]
struct Group {
    queue: f32,
    /// The sum of its members' squared radii, and of their positions weighted by those.
    area: f32,
    moment: Vec2,
    /// The sum of the widths of the chasers that are within range.
    ring: f32,
}

/// The share of the ground that a crowd covers once it has come to rest. Asking for more keeps the last few circling.
const PACKING: f32 = 0.45;

/// The same for the circle round a target.
const RING_PACKING: f32 = 0.7;

pub struct Groups([Group; ENTRIES]);

impl Groups {
    fn count(movers: &[Mover], positions: &[Vec2]) -> Self {
        let mut groups = [Group::default(); ENTRIES];
        for (mover, &position) in movers.iter().zip(positions).filter(|(mover, _)| mover.queue > 0.0) {
            let (group, area) = (&mut groups[Self::entry(mover)], mover.bulk * mover.bulk);
            if group.queue == 0.0 || group.queue == mover.queue {
                let ring = group.ring + if mover.is_near { 2.0 * mover.bulk } else { 0.0 };
                *group =
                    Group { queue: mover.queue, area: group.area + area, moment: group.moment + position * area, ring };
            }
        }
        Self(groups)
    }

    #[inline(always)]
    fn entry(mover: &Mover) -> usize {
        floor(mover.queue * 0.5) as usize % ENTRIES
    }

    /// The radius of the disc that the agent's whole group would fill, and where its members are on average.
    fn disc(&self, mover: &Mover, range: f32) -> Option<(f32, Vec2)> {
        let group = self.0[Self::entry(mover)];
        // While there is room within range of their target, chasers settle for nothing less.
        let has_room = group.ring > 0.0 && group.ring + 2.0 * mover.bulk <= RING_PACKING * TAU * range;
        let radius = if has_room { range } else { (range * range + group.area / PACKING).sqrt() };
        (group.queue == mover.queue && group.area > 0.0).then(|| (radius, group.moment / group.area))
    }
}

/// Where an agent stands in relation to its group.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    OnItsWay,
    Inside,
    /// Held up outside, with room to go round on this hand: 1 or -1.
    Outside(f32),
}

impl Motion {
    /// `groups` is counted the first time that it is needed.
    pub(super) fn standing(
        &self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        groups: &mut Option<Groups>,
        meter: &mut Meter,
    ) -> Standing {
        let (mover, order, position) =
            (&self.progress.movers[slot], &self.intents.orders[slot], bodies.positions[slot]);
        // Behind a moving target, a tail is just what is wanted.
        let is_moving = || {
            order.target.is_some()
                && bodies.velocities[order.target.slot()].length() > HEADWAY * mover.pace * self.step_hz
        };
        if !mover.is_in_view || order.field.is_some() || !mover.is_held_up() || is_moving() {
            return Standing::OnItsWay;
        }
        let groups = groups.get_or_insert_with(|| Groups::count(&self.progress.movers, &bodies.positions));
        let (Some(goal), Some((radius, middle))) = (order.destination(bodies), groups.disc(mover, order.range)) else {
            return Standing::OnItsWay;
        };
        let (outward, distance) = split(position - goal);
        if distance <= radius {
            return Standing::Inside;
        }
        // Where the way to the disc is narrow, it is queueing for a door and must keep its place.
        let is_wide = |map: &Map| {
            map.is_clear(
                bodies.spot(slot),
                Spot { point: goal + outward * radius, height: bodies.heights[slot] },
                2.0 * mover.bulk,
                meter,
            )
        };
        match maps.get(bodies.traits[slot].map).is_none_or(is_wide) {
            true => Standing::Outside(if (middle - goal).perp_dot(outward) > 0.0 { -1.0 } else { 1.0 }),
            false => Standing::OnItsWay,
        }
    }
}
