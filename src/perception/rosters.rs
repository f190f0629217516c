//! Finding agents by team: from a list when the teams are small, and from the spatial index when they are large.

use glam::Vec2;

use super::Perception;
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::math::max;
use crate::spatial::{Bodies, TEAMS};

/// Up to this many candidates, trying each beats asking the index.
const FEW: usize = 64;
/// In a search among many, everyone within this many cells of the index is tried.
const NEAR_CELLS: f32 = 6.0;

#[derive(Default)]
pub struct Rosters {
    /// The slots of each team's members.
    members: [Vec<u32>; TEAMS as usize],
    /// The teams that have any.
    present: u32,
    largest_radius: f32,
    pub is_current: bool,
}

impl Rosters {
    fn refresh(&mut self, bodies: &Bodies) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.members.iter_mut().for_each(Vec::clear);
        (self.present, self.largest_radius) = (0, 0.0);
        for slot in bodies.live_slots() {
            let team = bodies.traits[slot].team;
            self.members[team as usize].push(slot as u32);
            self.present |= 1 << team;
            self.largest_radius = max(self.largest_radius, bodies.traits[slot].radius);
        }
    }

    fn count(&self, teams: u32) -> usize {
        self.of(teams).map(<[u32]>::len).sum()
    }

    fn of(&self, teams: u32) -> impl Iterator<Item = &[u32]> {
        let mut left = teams & self.present;
        std::iter::from_fn(move || {
            let team = self.members.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(&team[..])
        })
    }
}

impl Perception {
    /// Calls `visit` with the slot and the squared distance of each agent of `teams` within `range` of `centre`.
    /// Returns the ticks used.
    pub fn each_within(
        &mut self,
        bodies: &Bodies,
        teams: u32,
        centre: Vec2,
        range: f32,
        visit: &mut dyn FnMut(usize, f32),
    ) -> u32 {
        self.rosters.refresh(bodies);
        let mut tried = 0;
        let mut try_all = |slots: &[u32]| {
            tried += 2 + slots.len() as u32;
            for slot in slots.iter().map(|&slot| slot as usize) {
                let squared = bodies.positions[slot].distance_squared(centre);
                if squared <= range * range
                    && teams >> bodies.traits[slot].team & 1 != 0
                    && bodies.handle(slot).is_some()
                {
                    visit(slot, squared);
                }
            }
        };
        let count: usize = self.rosters.count(teams);
        if count <= FEW || !bodies.index.helps_with(range) {
            self.rosters.of(teams).for_each(try_all);
        } else {
            bodies.index.runs_within(centre, range, &mut |start, end| try_all(&bodies.index.entries()[start..end]));
        }
        tried / 2
    }

    pub(super) fn teams_present(&mut self, bodies: &Bodies) -> u32 {
        self.rosters.refresh(bodies);
        self.rosters.present
    }

    /// Whether anyone has so many enemies that finding them takes the spatial index.
    pub fn needs_index(&mut self, bodies: &Bodies) -> bool {
        let present = self.teams_present(bodies);
        (0..TEAMS as u8)
            .any(|team| present >> team & 1 != 0 && self.rosters.count(self.knowledge.relations.enemies_of(team)) > FEW)
    }

    pub(super) fn largest_radius(&mut self, bodies: &Bodies) -> f32 {
        self.rosters.refresh(bodies);
        self.rosters.largest_radius
    }

    /// The nearest agent of `teams` that has one of `tags`. Among many who are all far off it is the best of a sample,
    /// which differs each time, so the target improves from look to look at a bounded cost.
    pub(super) fn nearest(
        &mut self,
        bodies: &Bodies,
        slot: usize,
        (teams, tags): (u32, u32),
        now: u32,
        meter: &mut Meter,
    ) -> Handle {
        self.rosters.refresh(bodies);
        let (centre, count) = (bodies.positions[slot], self.rosters.count(teams));
        let mut best = (f32::INFINITY, usize::MAX);
        let mut consider = |other: usize, squared: f32| {
            if (squared, other) < best && other != slot && bodies.traits[other].tags & tags != 0 {
                best = (squared, other);
            }
        };
        if count > FEW {
            meter.spend(self.each_within(bodies, teams, centre, NEAR_CELLS * bodies.index.cell_size(), &mut consider));
        }
        let stride = count.div_ceil(FEW);
        let phase = if stride > 1 { fold(now.into(), slot as u64) as u32 as usize } else { 0 };
        for team in self.rosters.of(teams) {
            let mut at = phase % stride.min(team.len());
            while let Some(&other) = team.get(at) {
                consider(other as usize, bodies.positions[other as usize].distance_squared(centre));
                at += stride;
            }
        }
        meter.spend(count.min(FEW) as u32 / 2);
        bodies.handles.by_slot().get(best.1).copied().unwrap_or_default()
    }
}
