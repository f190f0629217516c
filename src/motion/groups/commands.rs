//! Giving group orders, reading them and ending them.

use glam::Vec2;

use super::{Formation, Group, GroupOptions, Member, Phase, Place};
use crate::base::budget::Meter;
use crate::base::codec::Stored;
use crate::base::error::Result;
use crate::base::handle::Handle;
use crate::base::math::{max, split};
use crate::map::Maps;
use crate::motion::order::Role;
use crate::motion::{Motion, MoveStatus};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// The default spacing, in radii; and for bodies that have none, in seconds of walking.
const SPACING_RADII: f32 = 3.0;
const SPACING_SECONDS: f32 = 0.25;
/// An order whose goal has moved by no more than this many spacings is a repeat.
const SAME_ORDER: f32 = 2.0;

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

    pub(super) fn member(&self, slot: usize) -> Option<(&Group, &Member)> {
        let group = self.intents.groups.all.get(self.group_of(slot))?;
        Some((group, group.members.get(self.intents.groups.seats[slot].1 as usize)?))
    }

    /// Whether an agent that a group lists has not died or had another order since.
    pub(super) fn is_still_in(&self, group: Handle, agent: Handle, bodies: &Bodies) -> bool {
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
