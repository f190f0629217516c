//! A follower and its leader among the walls.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::math::{min, rotation, split};
use crate::map::Map;
use crate::paths::Spot;

// These are multiples of the distance at which the two bodies touch.
/// How far a follower keeps from the line on which its leader walks, and from the leader as it goes round it.
pub const BERTH: f32 = 1.2;
/// From how far off it backs away with one that cannot step aside.
pub const RETREAT: f32 = 8.0;

pub struct Pair<'a> {
    pub map: Option<&'a Map>,
    pub radius: f32,
    pub own: Spot,
    pub leader: Spot,
    /// The direction in which the leader walks, or zero.
    pub course: Vec2,
    pub touching: f32,
}

impl Pair<'_> {
    /// Where the follower's body would get to from `spot`.
    fn slide(&self, spot: Spot, offset: Vec2, meter: &mut Meter) -> Spot {
        let Some(map) = self.map else { return Spot { point: spot.point + offset, ..spot } };
        let mut height = spot.height;
        Spot { point: map.surface(self.radius).slide(spot.point, &mut height, offset, meter), height }
    }

    fn sees(&self, spot: Spot, radius: f32, meter: &mut Meter) -> bool {
        self.map.is_none_or(|map| map.is_clear(self.own, spot, radius, meter))
    }

    /// How far the follower is ahead of the leader, and to its left.
    fn bearing(&self) -> (f32, f32) {
        let away = self.own.point - self.leader.point;
        (self.course.dot(away), self.course.perp_dot(away))
    }

    /// As near to `ideal` as the walls allow, if the follower can walk straight there and the leader is not on it.
    pub fn fit(&self, ideal: Vec2, meter: &mut Meter) -> Option<Vec2> {
        let offset = ideal - self.leader.point;
        let place = self.slide(self.leader, offset, meter);
        let has_room = place.point.distance(self.leader.point) >= min(self.touching, 0.9 * offset.length());
        (has_room && self.sees(place, 0.9 * self.radius, meter)).then_some(place.point)
    }

    /// If the follower is in the leader's way within `notice`, the direction out of it: aside where there is room, and
    /// otherwise ahead. With that comes whether the followers beyond it must back away too.
    pub fn way_out(&self, notice: f32, is_retreating: bool, meter: &mut Meter) -> Option<(Vec2, bool)> {
        let ((along, aside), away) = (self.bearing(), self.own.point - self.leader.point);
        let is_ahead = |reach: f32| along > 0.0 && along < reach && aside.abs() < BERTH * self.touching;
        let is_near = is_retreating && away.length() < RETREAT * self.touching && along > -self.touching;
        if !is_ahead(notice) && !is_near {
            return None;
        }
        let mut reach = |offset: Vec2| self.slide(self.own, offset, meter).point - self.own.point;
        let nearer = 1f32.copysign(aside);
        let step_aside = [nearer, -nearer].into_iter().find_map(|hand| {
            let step = self.course.perp() * (hand * 1.05 * BERTH * self.touching - aside);
            ((aside + self.course.perp_dot(reach(step))) * hand > self.touching).then_some(step)
        });
        // At a bend, ahead is whichever way takes it furthest from the leader.
        let mut best = (Vec2::ZERO, 0.0);
        for degrees in [0.0, 70.0, -70.0] {
            let way = reach(split(away).0.rotate(rotation(degrees)) * (2.0 * self.touching));
            let gain = (away + way).length() - away.length() + 0.5 * way.length();
            best = if gain > best.1 { (way, gain) } else { best };
        }
        let ahead = split(best.0).0;
        if !self.sees(self.leader, 0.0, meter) {
            return is_near.then_some((ahead, false));
        }
        match step_aside {
            _ if !is_ahead(f32::MAX) => is_near.then_some((ahead, false)),
            Some(step) => Some((split(split(step).0 + self.course * 0.5).0, false)),
            None => Some((ahead, is_ahead(notice))),
        }
    }

    /// Whether `velocity` leads back into the way of a leader who has yet to pass.
    pub fn would_cut_in(&self, velocity: Vec2, notice: f32) -> bool {
        let (along, aside) = self.bearing();
        along > 0.0
            && along < notice
            && aside.abs() < 1.3 * BERTH * self.touching
            && self.course.perp_dot(velocity) * aside < 0.0
    }

    /// The direction in which the follower gets to `place` without walking into the leader. Zero if there is none.
    pub fn way_to(&self, place: Vec2, meter: &mut Meter) -> Vec2 {
        let ((way, length), to_leader) = (split(place - self.own.point), self.leader.point - self.own.point);
        let (along, aside, berth) = (way.dot(to_leader), way.perp_dot(to_leader), BERTH * self.touching);
        if along <= 0.0 || along >= length || aside.abs() >= berth {
            return way;
        }
        let (bearing, distance) = split(to_leader);
        let (sine, nearer) = (min(berth / distance, 1.0), -1f32.copysign(aside));
        let has_room = |&hand: &f32| {
            let side = self.slide(self.leader, way.perp() * (hand * berth), meter);
            way.perp_dot(side.point - self.leader.point) * hand > self.touching
        };
        let hand = [nearer, -nearer].into_iter().find(has_room);
        hand.map_or(Vec2::ZERO, |hand| bearing.rotate(Vec2::new((1.0 - sine * sine).sqrt(), hand * sine)))
    }
}
