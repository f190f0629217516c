//! Finding agents by team: from a list when the teams are small, and from the spatial index when they are large.

use glam::Vec2;

use super::Perception;
use crate::base::handle::Handle;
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
    pub is_current: bool,
}

impl Rosters {
    fn refresh(&mut self, bodies: &Bodies) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.members.iter_mut().for_each(Vec::clear);
        self.present = 0;
        for slot in bodies.live_slots() {
            let team = bodies.traits[slot].team;
            self.members[team as usize].push(slot as u32);
            self.present |= 1 << team;
        }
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
        let count: usize = self.rosters.of(teams).map(<[u32]>::len).sum();
        if count <= FEW || !bodies.index.helps_with(range) {
            self.rosters.of(teams).for_each(try_all);
        } else {
            bodies.index.runs_within(centre, range, &mut |start, end| try_all(&bodies.index.entries()[start..end]));
        }
        tried / 2
    }

    /// The nearest agent of `teams`. Among many who are all far off it is the best of `current` and a sample, which
    /// differs each time, so the choice improves from look to look at a bounded cost.
    pub(super) fn nearest(
        &mut self,
        bodies: &Bodies,
        slot: usize,
        teams: u32,
        current: Handle,
        now: u32,
        ticks: &mut u32,
    ) -> Handle {
        self.rosters.refresh(bodies);
        let centre = bodies.positions[slot];
        let mut best = (f32::INFINITY, usize::MAX);
        let mut consider = |other: usize, squared: f32| {
            if (squared, other) < best && other != slot {
                best = (squared, other);
            }
        };
        let count: usize = self.rosters.of(teams).map(<[u32]>::len).sum();
        let range = if count <= FEW { f32::INFINITY } else { NEAR_CELLS * bodies.index.cell_size() };
        *ticks += self.each_within(bodies, teams, centre, range, &mut consider);
        if count > FEW {
            let stride = count.div_ceil(FEW);
            let first = crate::base::hash::fold(now.into(), slot as u64) as u32 as usize;
            let sample = self
                .rosters
                .of(teams)
                .flat_map(|team| team.iter().skip(first % stride.min(team.len())).step_by(stride));
            let current = Some(current).filter(|&agent| bodies.handles.contains(agent)).map(Handle::slot);
            for other in sample
                .map(|&other| other as usize)
                .chain(current.filter(|&other| teams >> bodies.traits[other].team & 1 != 0))
            {
                consider(other, bodies.positions[other].distance_squared(centre));
            }
            *ticks += FEW as u32;
        }
        bodies.handles.by_slot().get(best.1).copied().unwrap_or_default()
    }
}
