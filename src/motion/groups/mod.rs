//! Group orders: many agents who march to one goal in formation.
//!
//! `planning` has one member find a route, widens that to a `corridor`, and gives each member a place: an offset in the
//! `formation`, and a slot at the goal from `placement`. In the `march`, an anchor moves along the corridor and the members
//! keep their offsets from it. `review` sets the anchor's pace, and `members` deals with those who are lost or held up.
//!
//! Every member has an ordinary order all the while. Whoever cannot use the corridor follows that to the goal, and all walk
//! the last stretch to their slots by it. So a group gets wherever its members would get alone.

mod assignment;
mod corridor;
mod formation;
mod march;
mod members;
mod placement;
mod planning;
mod review;

use glam::Vec2;

use self::corridor::{Corridor, Cursor};
pub use self::formation::{Formation, GroupOptions};
use self::placement::Placement;
use super::order::Role;
use super::{Motion, MoveStatus};
use crate::base::budget::Meter;
use crate::base::codec::{Stored, stored, stored_enum};
use crate::base::error::{MAX_DISTANCE, Result, is_point};
use crate::base::handle::{Handle, Pool};
use crate::base::math::{max, split};
use crate::base::shift::shifted;
use crate::map::Maps;
use crate::paths::Spot;
use crate::spatial::Bodies;

/// The assignment tests every pair.
pub const MAX_MEMBERS: usize = 1024;
/// The default spacing, in radii; and for bodies that have none, in seconds of walking.
const SPACING_RADII: f32 = 3.0;
const SPACING_SECONDS: f32 = 0.25;
/// An order whose goal has moved by no more than this many spacings is a repeat.
const SAME_ORDER: f32 = 2.0;

/// How far a group has got with its order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Phase {
    #[default]
    Starting,
    /// The pathfinder waits for its route.
    Routing,
    /// The route leads over a link, which the members make for one by one.
    Scattered,
    Surveying,
    Placing,
    /// The members find where they are in the corridor.
    Joining,
    Assigning,
    Marching,
    /// The front has come to the goal, and the slots there are being assigned.
    Closing,
    /// The members leave the corridor for their slots.
    Forming,
}
stored_enum!(Phase {
    0 => Starting, 1 => Routing, 2 => Scattered, 3 => Surveying, 4 => Placing, 5 => Joining, 6 => Assigning, 7 => Marching,
    8 => Closing, 9 => Forming
});

/// How a member is getting there.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Mode {
    /// In the corridor, or standing until there is one.
    #[default]
    InRanks,
    /// To the goal, by its own route.
    Straggling,
    /// To its slot, by its own route.
    Parking,
    Parked,
}
stored_enum!(Mode { 0 => InRanks, 1 => Straggling, 2 => Parking, 3 => Parked });

#[derive(Clone, Copy, Default)]
struct Place {
    /// In the formation, with x to the front.
    offset: Vec2,
    /// At the goal.
    slot: Spot,
    /// How far before the end of the corridor its member leaves that.
    short_of_end: f32,
}
stored!(Place { offset, slot, short_of_end } if is_sound);
shifted!(Place { slot });

impl Place {
    fn is_sound(&self) -> bool {
        is_point(self.offset * 1e-4) && is_point(self.slot.point * 1e-4)
    }
}

#[derive(Clone, Copy, Default)]
struct Member {
    agent: Handle,
    mode: Mode,
    place: u32,
    cursor: Cursor,
    /// How far it was behind its place at its last update.
    lag: f32,
    /// For the assignment: where it is, and where its place is. On the march they are measured along the corridor and
    /// across it, and at the goal they are offsets from that.
    position: Vec2,
    bound_for: Vec2,
    /// How often it has lost the corridor, and missed or left its slot; and the step at which it next looks for either.
    losses: u32,
    misses: u32,
    wait_until: u32,
}
stored!(Member { agent, mode, place, cursor, lag, position, bound_for, losses, misses, wait_until });

#[derive(Default)]
struct Group {
    // The order.
    map: Handle,
    /// The goal of its route, and the one that it was last given.
    goal: Spot,
    wanted: Spot,
    /// Zero until it is known, unless the game has chosen it.
    facing: Vec2,
    has_facing: bool,
    spacing: f32,
    /// That of the widest member.
    radius: f32,
    /// The most that it may go in a step, or 0.
    top_pace: f32,
    breaks_ranks: bool,
    /// A member that leaves is replaced from the rear.
    closes_ranks: bool,
    /// A digest of the call but for its goal, by which a repeat is known.
    signature: u64,

    members: Vec<Member>,
    places: Vec<Place>,
    /// The corners of the box round the offsets, as of the last route.
    extent: [Vec2; 2],
    phase: Phase,
    /// The step at which the phase began.
    since: u32,
    /// While it plans, its members go on as they were until this step.
    coast_until: u32,
    /// What it will report.
    outcome: MoveStatus,

    pathfinder: Handle,
    /// Its route goes round bodies that will not move; and the first step at which it may look for such a route again.
    detours: bool,
    next_detour: u32,
    /// The version of the map that the corridor suits, and the step at which that is next checked.
    version: u32,
    next_check: u32,
    corridor: Corridor,
    placement: Placement,
    /// Walls hide many of the slots from the end of the route.
    is_cramped: bool,

    /// Where the middle of the formation is, and what that moves by in a step.
    anchor: Cursor,
    stride: f32,
    /// What its slowest member can go in a step.
    pace: f32,
    /// The next member to be reviewed, and what has been found of those before it.
    reviewed: u32,
    tally: review::Tally,
    /// The next member to look for a trade, and how many in a row have found none.
    trader: u32,
    untraded: u32,
    /// The last step at which a member was on its way to its slot.
    last_walked: u32,
}
stored!(Group {
    map, goal, wanted, facing, has_facing, spacing, radius, top_pace, breaks_ranks, closes_ranks, signature, members, places, extent, phase,
    since, coast_until, outcome, pathfinder, detours, next_detour, version, next_check, corridor, placement, is_cramped, anchor, stride, pace, reviewed, tally,
    trader, untraded, last_walked
} if is_sound);
shifted!(Group { goal, wanted, places, corridor });

impl Group {
    fn is_sound(&self) -> bool {
        let is_length = |length: &f32| (0.0..=1e3 * MAX_DISTANCE).contains(length);
        self.members.iter().all(|member| (member.place as usize) < self.places.len())
            && self.placement.fits(self.places.len())
            && (self.phase < Phase::Surveying || !self.corridor.is_empty())
            && [self.spacing, self.radius, self.top_pace, self.stride, self.pace].iter().all(is_length)
            && self.spacing > 0.0
            && self.facing.length_squared() < 2.0
            && is_point(self.goal.point)
            && is_point(self.wanted.point)
    }

    fn measure(&mut self) {
        let offsets = self.members.iter().map(|member| self.places[member.place as usize].offset);
        self.extent = offsets.fold([Vec2::MAX, Vec2::MIN], |[low, high], offset| [low.min(offset), high.max(offset)]);
    }
}

/// Every group that is under way.
#[derive(Default)]
pub struct Groups {
    all: Pool<Group>,
    /// For each slot, as far as the last that has been in a group: its last group, and its position among the members.
    seats: Vec<(Handle, u32)>,
    /// Until the world reports them: the groups that have ended, and the agents that have left one. Each of those comes
    /// with whether it was there to the end, and the direction that it should then face in, or zero.
    ended: Vec<(Handle, MoveStatus)>,
    dismissed: Vec<(Handle, bool, Vec2)>,
}
stored!(Groups { all, seats } skip { ended, dismissed });
shifted!(Groups { all });

impl Groups {
    #[inline(always)]
    pub(super) fn are_used(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Whether groups read from a snapshot suit this many slots, and these maps.
    pub(super) fn fit(&self, slots: usize, maps: &mut Maps) -> bool {
        self.seats.len() <= slots
            && self.all.iter().all(|group| {
                group.members.iter().all(|member| member.agent.slot() < self.seats.len())
                    && maps.get_mut(group.map).is_none_or(|map| map.admit(group.radius).is_ok())
            })
    }
}

impl Motion {
    /// Replaces the orders of `agents`, who are alive, distinct, able to move and on one map.
    pub fn send_group(
        &mut self,
        agents: &[Handle],
        bodies: &Bodies,
        maps: &Maps,
        goal: Vec2,
        options: &GroupOptions,
    ) -> Result<Handle> {
        let first = agents[0].slot();
        let (mut radius, mut speed) = (0.0, 0.0);
        for agent in agents {
            let locomotion = &self.intents.locomotions[agent.slot()];
            (radius, speed) = (
                max(radius, bodies.traits[agent.slot()].radius),
                max(speed, max(locomotion.speed, locomotion.current_speed())),
            );
        }
        let usual = if radius > 0.0 { SPACING_RADII * radius } else { SPACING_SECONDS * speed };
        let spacing = max(if options.spacing > 0.0 { options.spacing } else { usual }, 1e-9);
        let goal = Spot { point: goal, height: options.height.unwrap_or(bodies.heights[first]) };
        let mut group = Group {
            map: bodies.traits[first].map,
            facing: split(options.facing.unwrap_or_default()).0,
            has_facing: options.facing.is_some(),
            spacing,
            radius,
            top_pace: options.speed / self.step_hz,
            breaks_ranks: options.break_ranks,
            closes_ranks: options.formation != Formation::Ring,
            outcome: MoveStatus::Arrived,
            ..Group::default()
        };
        for (offset, &agent) in options.lay_out(agents.len(), spacing).into_iter().zip(agents) {
            group.members.push(Member { agent, place: group.places.len() as u32, ..Member::default() });
            group.places.push(Place { offset, ..Place::default() });
        }
        group.signature = group.digest();
        (group.goal, group.wanted, group.coast_until) =
            (goal, goal, self.progress.step.saturating_add(self.intervals.check));
        // Games repeat an order every frame, and may move its goal a little each time. That must not keep restarting it.
        let old = self.group_of(first);
        let is_same = agents.iter().all(|agent| self.group_of(agent.slot()) == old);
        if let Some(running) =
            self.intents.groups.all.get_mut(old).filter(|old| is_same && old.signature == group.signature)
            && running.wanted.point.distance(goal.point) <= SAME_ORDER * spacing
        {
            running.wanted = Spot { height: options.height.unwrap_or(running.wanted.height), ..goal };
            return Ok(old);
        }
        let handle = self.intents.groups.all.insert("groups", Group::default())?;
        for (at, agent) in agents.iter().enumerate() {
            let (seats, slot) = (&mut self.intents.groups.seats, agent.slot());
            seats.resize(max(seats.len(), slot + 1), (Handle::NONE, 0));
            seats[slot] = (handle, at as u32);
            self.fall_in(&mut group, at, bodies, maps);
        }
        self.put_back(handle, group);
        Ok(handle)
    }

    /// The group that the agent is in, or `NONE`.
    pub fn group_of(&self, slot: usize) -> Handle {
        let seat = self.intents.groups.seats.get(slot).filter(|_| self.is_member(slot));
        seat.map_or(Handle::NONE, |seat| seat.0)
    }

    #[inline(always)]
    pub fn is_member(&self, slot: usize) -> bool {
        self.intents.orders[slot].role == Role::Member
    }

    fn member(&self, slot: usize) -> Option<(&Group, &Member)> {
        let group = self.intents.groups.all.get(self.group_of(slot))?;
        Some((group, group.members.get(self.intents.groups.seats[slot].1 as usize)?))
    }

    /// Whether an agent that a group lists has not died or had another order since.
    fn is_still_in(&self, group: Handle, agent: Handle, bodies: &Bodies) -> bool {
        bodies.handles.contains(agent) && self.group_of(agent.slot()) == group
    }

    pub fn group_members(&self, handle: Handle, bodies: &Bodies) -> impl Iterator<Item = Handle> {
        let members = self.intents.groups.all.get(handle).map_or(&[][..], |group| &group.members);
        members.iter().map(|member| member.agent).filter(move |&agent| self.is_still_in(handle, agent, bodies))
    }

    /// Where a member will stand at the goal, once that is known.
    pub fn group_slot(&self, slot: usize) -> Option<Vec2> {
        let (group, member) = self.member(slot).filter(|(group, _)| group.phase >= Phase::Marching)?;
        Some(group.places[member.place as usize].slot.point)
    }

    /// Whether the agent's group lets it go when it has a target.
    pub fn may_break_ranks(&self, slot: usize) -> bool {
        self.member(slot).is_some_and(|(group, _)| group.breaks_ranks)
    }

    /// Takes the agent out of its group, if it is in one, and has it stand. Nothing is reported.
    pub fn leave_group(&mut self, slot: usize) {
        if self.is_member(slot) {
            self.intents.orders[slot].role = Role::Alone;
            self.rest(slot, MoveStatus::Idle);
        }
    }

    /// Returns false if the group had ended already.
    pub fn stop_group(&mut self, handle: Handle, bodies: &Bodies) -> bool {
        let is_under_way = self.intents.groups.all.get(handle).is_some();
        self.end_group(handle, bodies, MoveStatus::Cancelled);
        is_under_way
    }

    fn end_group(&mut self, handle: Handle, bodies: &Bodies, status: MoveStatus) {
        let Ok(group) = self.intents.groups.all.remove("group", handle) else { return };
        self.intents.groups.ended.push((handle, status));
        for &Member { agent, .. } in &group.members {
            let is_in = self.is_still_in(handle, agent, bodies);
            let has_arrived = is_in && matches!(status, MoveStatus::Arrived | MoveStatus::Partial);
            self.intents.groups.dismissed.push((agent, is_in, if has_arrived { group.facing } else { Vec2::ZERO }));
            if is_in {
                self.intents.orders[agent.slot()].role = Role::Alone;
            }
            if is_in && !has_arrived {
                self.rest(agent.slot(), status);
            }
        }
    }

    /// The paths stage's part. Returns how many groups have work left for a later step.
    #[inline(never)]
    pub fn lead_groups(&mut self, bodies: &Bodies, maps: &Maps, meter: &mut Meter) -> u32 {
        let (count, mut put_off) = (self.intents.groups.all.slots(), 0);
        for turn in 0..count {
            // Short of budget, a different one goes first in each step.
            let handle = self.intents.groups.all.handle_at((turn + self.progress.step as usize) % count);
            let Some(mut group) = self.intents.groups.all.get_mut(handle).map(std::mem::take) else { continue };
            let end = self.lead(handle, &mut group, bodies, maps, meter);
            put_off += u32::from(meter.is_spent());
            self.put_back(handle, group);
            end.into_iter().for_each(|status| self.end_group(handle, bodies, status));
        }
        put_off
    }

    /// A group is taken out of the pool while its members' orders are changed.
    fn put_back(&mut self, handle: Handle, group: Group) {
        if let Some(entry) = self.intents.groups.all.get_mut(handle) {
            *entry = group;
        }
    }

    pub fn take_ended_groups(&mut self) -> Vec<(Handle, MoveStatus)> {
        std::mem::take(&mut self.intents.groups.ended)
    }

    /// Turns those whose group has arrived. Returns all who have left a group, each with whether it stayed to the end.
    pub fn take_dismissed(&mut self, bodies: &mut Bodies) -> Vec<(usize, bool)> {
        let mut slots = Vec::new();
        for (agent, has_stayed, facing) in std::mem::take(&mut self.intents.groups.dismissed) {
            if bodies.handles.contains(agent) {
                slots.push((agent.slot(), has_stayed));
                if facing != Vec2::ZERO {
                    self.turn_to(agent.slot(), bodies, facing);
                }
            }
        }
        slots
    }

    #[inline(always)]
    pub fn has_group_news(&self) -> bool {
        !self.intents.groups.ended.is_empty() || !self.intents.groups.dismissed.is_empty()
    }
}
