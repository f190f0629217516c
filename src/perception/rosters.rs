//! Finding agents by team: from a list when the teams are small, and from the spatial index when they are large.

use glam::Vec2;

use super::Perception;
use super::team_cells::TeamCells;
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::math::max;
use crate::spatial::{Bodies, TEAMS};

/// Up to this many candidates, trying each beats asking the index.
const FEW: usize = 64;
/// Up to this many are not worth sorting into cells.
const HANDFUL: usize = 12;
/// A team of up to this many is sorted into cells for the first search of a step.
const SORTED_AT_ONCE: u32 = 256;
/// In a search among many, everyone within this many cells of the index is tried.
const NEAR_CELLS: f32 = 6.0;
const NO_TEAM: u8 = u8::MAX;

#[derive(Default)]
pub struct Rosters {
    /// Each slot's team as last noted, and the slots that may have changed since.
    teams: Vec<u8>,
    changed: Vec<u32>,
    counts: [u32; TEAMS as usize],
    /// The slots of each team's members, if `listed` has its bit. A horde that nobody looks for is never listed.
    members: [Vec<u32>; TEAMS as usize],
    listed: u32,
    /// The teams that have any members, and more than a few.
    present: u32,
    large: u32,
    /// By team: the ticks that looking for its members has taken in this step, and its cells, if `sorted` has its bit.
    searched: [u32; TEAMS as usize],
    cells: Vec<TeamCells>,
    sorted: u32,
}

impl Rosters {
    /// The agent in `slot` has come, gone, or changed its team.
    pub fn note_change(&mut self, slot: usize) {
        if self.changed.len() < self.teams.len() {
            self.changed.push(slot as u32);
        } else {
            // Counting everyone again is no more work.
            self.teams.clear();
            self.changed.clear();
            (self.counts, self.listed, self.present, self.large) = ([0; _], 0, 0, 0);
        }
    }

    /// Brings the counts up to date, and the lists of these teams.
    #[inline(always)]
    fn refresh(&mut self, bodies: &Bodies, teams: u32) {
        if !self.changed.is_empty() || self.teams.len() < bodies.slots() {
            self.count_changes(bodies);
        }
        if teams & self.present & !self.listed != 0 {
            self.list(teams & self.present & !self.listed);
        }
    }

    #[inline(never)]
    fn count_changes(&mut self, bodies: &Bodies) {
        let Self { teams, changed, counts, listed, present, large, .. } = self;
        changed.extend(teams.len() as u32..bodies.slots() as u32);
        teams.resize(bodies.slots(), NO_TEAM);
        while let Some(slot) = changed.pop().map(|slot| slot as usize) {
            let new = if bodies.handle(slot).is_some() { bodies.traits[slot].team } else { NO_TEAM };
            let old = std::mem::replace(&mut teams[slot], new);
            for (team, change) in [(old, -1), (new, 1)] {
                if let Some(count) = counts.get_mut(team as usize).filter(|_| old != new) {
                    let others = !(1 << team);
                    (*count, *listed) = (count.wrapping_add_signed(change), *listed & others);
                    *present = *present & others | u32::from(*count > 0) << team;
                    *large = *large & others | u32::from(*count as usize > FEW) << team;
                }
            }
        }
    }

    #[inline(never)]
    fn list(&mut self, teams: u32) {
        self.listed |= teams;
        for (team, members) in (0..).zip(&mut self.members).filter(|(team, _)| teams >> team & 1 != 0) {
            members.clear();
            members.extend((0..).zip(&self.teams).filter(|(_, own)| **own == team).map(|(slot, _)| slot as u32));
        }
    }

    #[inline(always)]
    pub fn has_many(&self, teams: u32) -> bool {
        teams & self.large != 0
    }

    /// [`Perception::each_within`] for the senses stage, in which nobody moves. Once the searches for a large team have cost
    /// as much as sorting it into cells, it is sorted.
    #[inline(never)]
    pub fn each_enemy_within(
        &mut self,
        bodies: &Bodies,
        teams: u32,
        centre: Vec2,
        range: f32,
        visit: &mut dyn FnMut(usize, f32),
    ) -> u32 {
        self.refresh(bodies, teams);
        let (mut left, mut ticks) = (teams & self.present, 0);
        while left != 0 {
            let (team, bit) = (left.trailing_zeros() as usize, left & left.wrapping_neg());
            left ^= bit;
            let members = &self.members[team];
            if members.len() <= HANDFUL {
                ticks += try_each(members, bodies, centre, range, visit);
                continue;
            }
            if self.sorted & bit == 0 && 2 * self.searched[team] + SORTED_AT_ONCE >= members.len() as u32 {
                self.cells.resize_with(max(self.cells.len(), team + 1), TeamCells::default);
                self.cells[team].fill(members, &bodies.positions);
                (self.sorted, ticks) = (self.sorted | bit, ticks + members.len() as u32);
            }
            if self.sorted & bit != 0 {
                self.cells[team].each_run(centre, range, |run| ticks += try_each(run, bodies, centre, range, visit));
            } else {
                let spent = self.each_within(bodies, bit, centre, range, visit);
                (self.searched[team], ticks) = (self.searched[team] + spent, ticks + spent);
            }
        }
        ticks
    }

    #[inline(never)]
    fn each_within(
        &self,
        bodies: &Bodies,
        teams: u32,
        centre: Vec2,
        range: f32,
        visit: &mut dyn FnMut(usize, f32),
    ) -> u32 {
        if self.count(teams) <= FEW || !bodies.index.helps_with(range) {
            return self.of(teams).map(|members| 2 * try_each(members, bodies, centre, range, visit)).sum();
        }
        bodies.index.visit_near(centre, range, &mut |slot| {
            let squared = bodies.positions[slot].distance_squared(centre);
            if squared <= range * range && teams >> bodies.traits[slot].team & 1 != 0 {
                visit(slot, squared);
            }
        })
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

/// Calls `visit` for those of `slots` that are within `range` of `centre`. Returns the ticks used.
#[inline(never)]
fn try_each(slots: &[u32], bodies: &Bodies, centre: Vec2, range: f32, visit: &mut dyn FnMut(usize, f32)) -> u32 {
    let (positions, limit) = (&bodies.positions[..], range * range);
    for &slot in slots {
        let squared = positions[slot as usize].distance_squared(centre);
        if squared <= limit {
            visit(slot as usize, squared);
        }
    }
    1 + slots.len() as u32 / 4
}

impl Perception {
    /// Call it before the first look of a step, since agents have moved.
    pub fn begin_step(&mut self) {
        (self.rosters.searched, self.rosters.sorted) = ([0; TEAMS as usize], 0);
    }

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
        self.rosters.refresh(bodies, teams);
        self.rosters.each_within(bodies, teams, centre, range, visit)
    }

    #[inline(always)]
    pub(super) fn teams_present(&mut self, bodies: &Bodies) -> u32 {
        self.rosters.refresh(bodies, 0);
        self.rosters.present
    }

    /// The nearest agent of `teams` that has one of `tags` and `suits`. Among many who are all far off it is the best of a sample,
    /// which differs each time, so the target improves from look to look at a bounded cost.
    pub(super) fn nearest(
        &mut self,
        bodies: &Bodies,
        slot: usize,
        (teams, tags): (u32, u32),
        now: u32,
        meter: &mut Meter,
        suits: &mut dyn FnMut(usize) -> bool,
    ) -> Handle {
        self.rosters.refresh(bodies, teams);
        let (centre, count) = (bodies.positions[slot], self.rosters.count(teams));
        let mut best = (f32::INFINITY, usize::MAX);
        let mut consider = |other: usize, squared: f32| {
            if (squared, other) < best
                && other != slot
                && bodies.traits[other].tags & tags != 0
                && self.knowledge.hidden.is_targetable(other)
                && suits(other)
            {
                best = (squared, other);
            }
        };
        if count > FEW {
            meter.spend(self.rosters.each_within(
                bodies,
                teams,
                centre,
                NEAR_CELLS * bodies.index.cell_size(),
                &mut consider,
            ));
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
