//! Group orders: many agents who march to one goal in formation.
//!
//! `planning` has one member find a route, widens that to a `corridor`, and gives each member a place: an offset in the
//! `formation`, and a slot at the goal from `placement`. In the `march`, an anchor moves along the corridor and the members
//! keep their offsets from it. `review` sets the anchor's pace, and `members` deals with those who are lost or held up.
//!
//! Every member has an ordinary order all the while. Whoever cannot use the corridor follows that to the goal, and all walk
//! the last stretch to their slots by it. So a group gets wherever its members would get alone.

mod assignment;
mod commands;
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
use super::MoveStatus;
use crate::base::codec::{stored, stored_enum};
use crate::base::error::{MAX_DISTANCE, is_point};
use crate::base::handle::{Handle, Pool};
use crate::base::shift::shifted;
use crate::map::Maps;
use crate::paths::Spot;

/// The assignment tests every pair.
pub const MAX_MEMBERS: usize = 1024;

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
