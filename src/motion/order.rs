//! What an agent has been told to do, and how it gets about.

use glam::Vec2;

use crate::base::codec::{stored, stored_enum};
use crate::base::error::{MAX_DISTANCE, Result, require_length, require_point};
use crate::base::flat::Flat;
use crate::base::handle::Handle;
use crate::base::math::max;
use crate::base::named::named_enum;
use crate::paths::Spot;
use crate::spatial::{Bodies, Layer};

named_enum! {
    /// What an agent is doing, or why it stopped.
    #[derive(Default)]
    pub enum MoveStatus {
        /// It has not been sent anywhere, or its brain has withdrawn the order.
        #[default]
        Idle = "idle",
        /// It is waiting for a route.
        Planning = "planning",
        /// It is on its way.
        Moving = "moving",
        /// It is within range, or as near as others sent to the same point let it get.
        Arrived = "arrived",
        /// It is at the nearest reachable place to a goal that cannot be reached.
        Partial = "partial",
        /// No route leads to the goal.
        Unreachable = "unreachable",
        /// It has made no headway for two seconds.
        Stuck = "stuck",
        /// It was stopped, or its target was destroyed.
        Cancelled = "cancelled",
        /// It is on a link.
        Crossing = "crossing",
    }
}

named_enum! {
    /// How an agent treats other bodies.
    #[derive(Default)]
    pub enum Avoidance {
        /// It passes through them, and they through it.
        None = "none",
        /// It queues, swerves and pushes by mass.
        #[default]
        Separation = "separation",
        /// It also looks a second ahead, and picks a velocity that passes others without touching them.
        Orca = "orca",
    }
}

/// The traits that decide how an agent gets about.
#[derive(Clone, Copy, Default)]
pub struct Locomotion {
    pub speed: f32,
    /// The speed that the brain's current state sets in its place.
    pub state_speed: Option<f32>,
    /// The speed of a dash, which comes before both.
    #[cfg(feature = "tactics")]
    pub dash_speed: Option<f32>,
    /// What effects multiply any of them by.
    pub scale: f32,
    /// One bit for each kind of effect.
    pub immunities: u8,
    /// The slot is in the list of those under an effect.
    pub(super) is_listed: bool,
    pub mass: f32,
    pub avoidance: Avoidance,
    /// The tags of the bodies that it minds. With every bit, it minds those that have no tags too.
    pub avoids: u32,
    pub priority: i32,
}
stored!(Locomotion { speed, state_speed, #[cfg(feature = "tactics")] dash_speed, scale, immunities, is_listed, mass, avoidance, avoids, priority } if is_sound);

impl Avoidance {
    pub(crate) fn layer(self, radius: f32) -> Layer {
        if self == Self::None || radius == 0.0 { Layer::Passable } else { Layer::Solid }
    }
}

impl Locomotion {
    pub const MASSES: std::ops::RangeInclusive<f32> = 1e-6..=1e9;
    /// The mass of a body that the game moves.
    pub(super) const EXTERNAL_MASS: f32 = 1e15;
    /// The mass of one that is rooted, stunned or holding its position, which not even those carry off.
    pub(super) const ROOTED_MASS: f32 = 1e20;

    pub fn current_speed(&self) -> f32 {
        #[cfg(feature = "tactics")]
        if let Some(speed) = self.dash_speed {
            return speed;
        }
        self.state_speed.unwrap_or(self.speed)
    }

    #[inline(always)]
    pub fn is_dashing(&self) -> bool {
        #[cfg(feature = "tactics")]
        return self.dash_speed.is_some();
        #[cfg(not(feature = "tactics"))]
        false
    }

    fn is_sound(&self) -> bool {
        [self.speed, self.state_speed.unwrap_or(0.0), self.current_speed()]
            .iter()
            .all(|speed| (0.0..=MAX_DISTANCE).contains(speed))
            && (0.0..=100.0).contains(&self.scale)
            && Self::MASSES.contains(&self.mass)
    }
}

#[derive(Clone, Copy)]
pub enum Destination {
    Point(Vec2),
    /// A live agent.
    Agent(Handle),
}

impl Destination {
    /// The range that a body of `radius` really stops at. A chaser can get no nearer than touching.
    pub fn reach(self, range: f32, radius: f32, bodies: &Bodies) -> f32 {
        match self {
            Self::Point(_) => range,
            Self::Agent(target) => max(range, radius + bodies.traits[target.slot()].radius),
        }
    }
}

/// How to carry out a move.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct MoveOptions {
    /// Stop this far from the goal, measured from centre to centre along the route.
    pub range: f32,
    /// If the goal cannot be reached, go to the nearest place that can.
    pub partial: bool,
    /// When following the game's own points, turn for the next once this near to one.
    pub waypoint_range: f32,
    /// On a navmesh with storeys, the height of the point. The default is the agent's own.
    pub height: Option<f32>,
}

impl MoveOptions {
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<()> {
        let is_length = |length: f32| (0.0..=MAX_DISTANCE).contains(&length);
        if self.height.is_none() && is_length(self.range) && is_length(self.waypoint_range) {
            Ok(())
        } else {
            self.check_each()
        }
    }

    #[inline(never)]
    fn check_each(&self) -> Result<()> {
        require_point("height", Vec2::splat(self.height.unwrap_or(0.0)))?;
        require_length("range", self.range)?;
        require_length("waypointRange", self.waypoint_range)
    }
}

/// What else has a say in where an agent walks, beside its order.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Alone,
    /// Its group, which also reports for it.
    Member,
    /// Its place beside the agent that it chases.
    Follower,
}
stored_enum!(Role { 0 => Alone, 1 => Member, 2 => Follower });

#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    pub is_active: bool,
    /// The route is the game's own, and is replaced only if it turns out to be blocked.
    pub is_scripted: bool,
    /// It has steering behaviours, and no route. `range` is then negative if it never arrives.
    pub is_steered: bool,
    /// It has no order, and neither makes way nor is shoved.
    pub is_holding: bool,
    pub partial: bool,
    pub role: Role,
    pub status: MoveStatus,
    /// The agent chased, or `NONE` to go to `point`.
    pub target: Handle,
    /// The game's field that it follows, or `NONE`. `point` is then just one of the exits.
    pub field: Handle,
    pub point: Vec2,
    pub height: f32,
    pub range: f32,
    /// The distance that it makes for: inside the range, so that neither rounding nor a target's step leaves it out.
    pub aim: f32,
}
stored!(Order {
    is_active,
    is_scripted,
    is_steered,
    is_holding,
    partial,
    role,
    status,
    target,
    field,
    point,
    height,
    range,
    aim
});

impl Order {
    #[inline(always)]
    pub fn new(to: Destination, options: MoveOptions, radius: f32, bodies: &Bodies) -> Self {
        let (target, point) = match to {
            Destination::Point(point) => (Handle::NONE, point),
            Destination::Agent(target) => (target, bodies.positions[target.slot()]),
        };
        let range = to.reach(options.range, radius, bodies);
        let aim = if target.is_some() { max(0.9 * range, 0.999 * to.reach(0.0, radius, bodies)) } else { 0.98 * range };
        let (partial, status) = (options.partial, MoveStatus::Moving);
        Self { is_active: true, partial, status, target, point, range, aim, ..Self::default() }
    }

    pub fn same_trip(&self, other: &Self) -> bool {
        (self.target, self.field, self.partial) == (other.target, other.field, other.partial)
            && (self.waits() || (self.point, self.height) == (other.point, other.height))
    }

    /// Whether the agent is only going back to where it had arrived.
    pub fn is_returning(&self) -> bool {
        self.is_active && self.status == MoveStatus::Arrived && !self.target.is_some()
    }

    /// A number that is equal for orders that lead to one place, and never `NO_QUEUE`. A steered agent has its own.
    pub fn queue(&self, slot: usize) -> u32 {
        let name = match (self.target, self.field) {
            _ if self.is_steered => return 1 << 30 | slot as u32,
            (Handle::NONE, Handle::NONE) => {
                let mixed = self.point.x.to_bits().wrapping_mul(0x9e37_79b1).rotate_left(15) ^ self.point.y.to_bits();
                mixed.wrapping_mul(0x85eb_ca6b).rotate_left(15)
            }
            (Handle::NONE, field) => field.0,
            (target, _) => return target.0,
        };
        name | 1 << 31
    }

    /// Whether it stays in force while there is no way.
    pub fn waits(&self) -> bool {
        self.target.is_some() || self.field.is_some()
    }

    /// The [destination](Self::destination), with its height.
    pub fn spot(&self, bodies: &Bodies) -> Option<Spot> {
        let height = || if self.target.is_some() { bodies.heights[self.target.slot()] } else { self.height };
        self.destination(bodies).map(|point| Spot { point, height: height() })
    }

    /// Where the agent is bound now. `None` if its target is gone.
    #[inline(always)]
    pub fn destination(&self, bodies: &Bodies) -> Option<Vec2> {
        if self.target.is_some() { bodies.position_of(self.target) } else { Some(self.point) }
    }
}
