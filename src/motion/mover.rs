//! What the stages of an update pass to each other about one agent, and what its neighbours read of it.

use glam::Vec2;

use super::goals::NO_GOAL;
use crate::base::codec::{stored, stored_enum};
use crate::base::error::is_point;
use crate::base::math::{clamp, floor};

/// The rank of an agent that is going nowhere. It is below any distance, so those bound for its spot queue behind it.
pub const AT_REST: f32 = -1.0;
pub const NO_QUEUE: u32 = 0;
pub const NOBODY: u32 = u32::MAX;

/// Where an agent's heading comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd)]
pub enum Guide {
    #[default]
    Rest,
    /// It is on a link, and out of the crowd.
    Cross,
    /// Its steering behaviours.
    Free,
    /// It has an order, but no way there yet.
    Wait,
    /// Straight at the destination.
    Direct,
    Route,
    Field,
}
stored_enum!(Guide { 0 => Rest, 1 => Wait, 2 => Direct, 3 => Route, 4 => Field, 5 => Cross, 6 => Free });

impl Guide {
    /// Whether the agent is making its way to a destination.
    #[inline(always)]
    pub fn is_under_way(self) -> bool {
        self > Self::Free
    }
}

/// Facts about a [`Mover`], a bit each, so that one test rules out all the rare cases.
pub mod flag {
    /// A chaser that has caught up with its target.
    pub const NEAR: u32 = 1;
    /// Its field does not reach where it stands.
    pub const LOST: u32 = 1 << 1;
    /// It has stalled, and not behind anyone.
    pub const SNAGGED: u32 = 1 << 2;
    /// Nothing but other bodies lies between it and its destination.
    pub const IN_VIEW: u32 = 1 << 3;
    /// It has been sent somewhere at some time. If the game moves it, its velocity is then an instruction.
    pub const DRIVEN: u32 = 1 << 4;
    /// Someone has been sent after it at some time.
    pub const CHASED: u32 = 1 << 5;
    /// Many are bound for the same place. Its neighbours are then seldom oncoming, and it looks less far.
    pub const IN_HORDE: u32 = 1 << 6;
    /// Its next interval is cut short, so that those who set out together are not all updated in the same step.
    pub const FRESH: u32 = 1 << 7;
    pub const EXTERNAL: u32 = 1 << 8;
    pub const ORCA: u32 = 1 << 9;
    /// It ignores some bodies.
    pub const CHOOSY: u32 = 1 << 10;
    /// Someone has claimed right of way over it.
    pub const CLAIMED: u32 = 1 << 11;
    /// It is leaving its course to let that one pass.
    pub const YIELDING: u32 = 1 << 12;
    /// It has arrived at a place of its own, and goes back there after making way.
    pub const POSTED: u32 = 1 << 13;
    pub const OFF_POST: u32 = 1 << 14;
    /// Those ahead in its queue leave it well short of its stride.
    pub const QUEUED: u32 = 1 << 15;
    /// Some body has changed its velocity.
    pub const JOSTLED: u32 = 1 << 16;
    /// It has been held up for a while, and presses on whoever is in its way.
    pub const STALLED: u32 = 1 << 17;
    /// It has looked for a way round the others to its target for long enough.
    pub const SETTLED: u32 = 1 << 18;
    /// Walls are tested at each of its steps.
    pub const SLIDING: u32 = 1 << 19;
    /// It is outside its grid, and walks in before it looks for a route.
    pub const OUTSIDE: u32 = 1 << 20;
    /// It has jumped since the last step, and its chasers have yet to notice.
    pub const JUMPED: u32 = 1 << 21;
    /// ORCA has found someone on a course to meet it.
    #[cfg(feature = "orca")]
    pub const DODGING: u32 = 1 << 22;
    /// Overlaps push it firmly.
    pub const SQUEEZED: u32 = 1 << 23;
    /// It has just turned back, and may not do so again for a moment.
    pub const TURNED: u32 = 1 << 24;
    /// It has lately found no room to pass.
    pub const CRAMPED: u32 = 1 << 25;
    /// It is cramped, and overlaps those who can move a little so as to get by.
    pub const BRUSHING: u32 = 1 << 26;

    /// Those that outlast an order.
    pub const LASTING: u32 = DRIVEN | CHASED | JUMPED | EXTERNAL | ORCA | CHOOSY | CLAIMED | SLIDING | OUTSIDE;
}

/// Velocities here are distances a step.
#[derive(Clone, Copy, Default)]
pub struct Mover {
    pub guide: Guide,
    pub flags: u32,
    pub goal: u32,
    /// Equal for agents bound for the same place. They queue behind each other, and go round everyone else.
    pub queue: u32,
    /// The slot of the agent that it chases.
    pub target: u32,
    /// Steps left in which to keep going without guidance.
    pub coast: u32,
    /// The step of the next check of its route and its progress.
    pub next_check: u32,
    /// The steps from this update to the next. Each stage may shorten it.
    pub interval: u32,

    // From its traits and effects.
    pub longest_interval: u32,
    /// Its interval while it is getting past another.
    pub brief: u32,
    /// Full speed.
    pub pace: f32,
    /// The radius that other bodies keep clear of; 0 for none.
    pub bulk: f32,
    pub mass: f32,
    pub knockback: Vec2,

    // From steering.
    pub heading: Vec2,
    pub stride: f32,
    /// The distance left, which orders a queue.
    pub rank: f32,
    /// Its own, or that of a claim on it. The lower goes first.
    pub priority: u64,

    // From avoidance.
    pub walk: Vec2,
    /// The slot of the body that is most in its way.
    pub blocker: u32,
    /// The side on which it is going round that: 1 for left, -1 for right, or 0.
    pub hand: f32,
    /// The steps for which the budget has had no room for its avoidance.
    pub missed: u32,

    // From integration.
    /// What it tries to move by, and what the walls let it.
    pub step: Vec2,
    pub velocity: Vec2,
}
// The rest follows from the agent's traits.
stored!(Mover {
    guide, flags, goal, queue, target, coast, next_check, interval, knockback, heading, stride, rank, priority, walk, blocker, hand,
    missed, step, velocity
} skip { longest_interval, brief, pace, bulk, mass });

impl Mover {
    pub const IDLE: Self = Self {
        guide: Guide::Rest,
        flags: 0,
        goal: NO_GOAL,
        queue: NO_QUEUE,
        target: NOBODY,
        coast: 0,
        next_check: 0,
        interval: 1,
        longest_interval: 1,
        brief: 1,
        pace: 0.0,
        bulk: 0.0,
        mass: 1.0,
        knockback: Vec2::ZERO,
        heading: Vec2::ZERO,
        stride: 0.0,
        rank: AT_REST,
        priority: u64::MAX,
        walk: Vec2::ZERO,
        blocker: NOBODY,
        hand: 0.0,
        missed: 0,
        step: Vec2::ZERO,
        velocity: Vec2::ZERO,
    };

    /// Whether one read from a snapshot is harmless. A step that nobody tests again must not lead out of the world.
    pub fn is_sound(&self) -> bool {
        (1..16).contains(&self.interval) && self.missed <= 1 << 20 && is_point(self.step * 0.001)
    }

    /// Whether it has any of the flags.
    #[inline(always)]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: u32, is_set: bool) {
        self.flags = if is_set { self.flags | flags } else { self.flags & !flags };
    }

    /// Whether it queues with `other`, and so neither goes round it nor claims the way from it.
    #[inline(always)]
    pub fn is_fellow(&self, other: &Self) -> bool {
        self.queue == other.queue && self.queue != NO_QUEUE || self.charges_with(other)
    }

    /// Whether both run straight at targets that lie much the same way, as the ranks of an army do.
    #[inline(always)]
    pub fn charges_with(&self, other: &Self) -> bool {
        self.target != NOBODY
            && other.target != NOBODY
            && self.flags & other.flags & flag::IN_VIEW != 0
            && (self.flags | other.flags) & (flag::NEAR | flag::YIELDING) == 0
            && self.heading.dot(other.heading) > 0.3
    }

    /// Whether it is trying to get somewhere, and able to.
    #[inline(always)]
    pub fn is_travelling(&self) -> bool {
        self.stride > 0.0 || self.is(flag::YIELDING)
    }

    /// Whether it has come as near to its goal as it will.
    #[inline(always)]
    pub fn has_settled(&self) -> bool {
        self.is(flag::NEAR | flag::SETTLED) || self.guide == Guide::Rest
    }

    /// Whether it would step aside if asked.
    pub fn can_yield(&self) -> bool {
        self.pace > 0.0
            && self.mass != super::Locomotion::ROOTED_MASS
            && !self.is(flag::NEAR)
            && self.guide != Guide::Free
            && !(self.is(flag::EXTERNAL) && self.guide == Guide::Rest)
    }

    /// Shortens the interval to the steps in which `speed` covers `distance`, if that is less.
    #[inline(always)]
    pub fn update_within(&mut self, distance: f32, speed: f32) {
        if distance < speed * self.interval as f32 {
            self.interval = floor(clamp(distance / speed, 1.0, self.interval as f32)) as u32;
        }
    }
}
