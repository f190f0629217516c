//! Going somewhere, and what every node that moves the agent shares.

use crate::base::error::MAX_DISTANCE;
use crate::base::math::{clamp, max};
use crate::brain::expr::{Duration, Location, Number, Place};
use crate::brain::mind::NOBODY;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit, explained};
use crate::motion::{Destination, MoveOptions, MoveStatus};
use crate::paths::Spot;
use crate::perception::Building;

const LEGS: usize = 0;
const PAUSE_END: usize = 1;
const WALKING: u32 = u32::MAX;

impl Think<'_, '_> {
    /// Sets the agent's speed for as long as the calling node keeps doing so.
    #[inline(always)]
    pub fn set_speed(&mut self, speed: Option<Number>) {
        if speed.is_some() {
            self.speed = Some(self.length(speed, 0.0));
        }
    }

    /// The speed that the agent walks at, but for effects.
    pub fn current_speed(&self) -> f32 {
        self.speed.unwrap_or(self.scene.motion.locomotion(self.slot).speed)
    }

    /// Sends the agent to a point or after another agent, or keeps it going if that is already its order.
    pub fn go(&mut self, to: Location, range: f32, partial: bool) {
        self.poll();
        self.keep_going(to, range, partial);
    }

    fn keep_going(&mut self, place: Location, range: f32, partial: bool) {
        let to = self.destination(place);
        // A forged snapshot may hold any height.
        let height =
            matches!(to, Destination::Point(_)).then(|| clamp(self.spot_of(place).height, -MAX_DISTANCE, MAX_DISTANCE));
        if self.take_control() {
            let options = MoveOptions { range, partial, height, ..MoveOptions::default() };
            self.scene.motion.send(self.slot, self.scene.bodies, self.scene.maps, to, options);
        }
    }

    /// Sends the agent along a line that is known to be clear, with no search.
    #[cfg(feature = "tactics")]
    pub fn go_straight(&mut self, to: Spot) {
        if self.take_control() {
            let options = MoveOptions { height: Some(to.height), ..MoveOptions::default() };
            self.scene.motion.send_along(self.slot, self.scene.bodies, self.scene.maps, &[to.point], options);
        }
    }

    /// Makes the calling node the one whose order the agent follows, unless the agent is committed to a dash, or
    /// its group moves it.
    #[inline(always)]
    pub fn take_control(&mut self) -> bool {
        self.ticks += 12;
        if self.mind.skill.is_busy() && self.scene.motion.locomotion(self.slot).is_dashing() || !self.may_move() {
            self.poll();
            return false;
        }
        self.mind.driver = self.node.index();
        true
    }

    /// Whether a place is within `range`, and on the agent's storey.
    pub fn is_within(&mut self, place: Location, range: f32) -> bool {
        self.distance_to(place) <= range && self.shares_storey(place)
    }

    /// A target that is only remembered is somewhere else by now, and the agent must not know where.
    pub fn destination(&self, spot: Location) -> Destination {
        let is_there = spot.agent != self.agent && self.scene.bodies.position_of(spot.agent) == Some(spot.position);
        if is_there { Destination::Agent(spot.agent) } else { Destination::Point(spot.position) }
    }

    /// Slots for a node that walks leg after leg with pauses between: the legs walked, and when the pause ends.
    pub const LEG_SLOTS: usize = 2;

    pub fn begin_legs(&mut self, at: Slots, from_first: bool) {
        self.set(at, LEGS, if from_first { 0 } else { self.get(at, LEGS) });
        self.set(at, PAUSE_END, 0);
    }

    /// The number of the leg to set out on, once the last has ended and the pause after it is over.
    pub fn next_leg(&mut self, at: Slots, pause: Option<Duration>) -> Option<usize> {
        if self.get(at, PAUSE_END) == WALKING {
            let pause_end = match (self.trip(), pause) {
                (Status::Running, _) => return None,
                (Status::Success, Some(pause)) => self.deadline_from_now(pause, at).min(WALKING - 1),
                (Status::Success, None) => 0,
                // With nowhere in reach, this keeps the agent from trying again at every step.
                (Status::Failure, _) => self.after(None, 0.1),
            };
            self.set(at, LEGS, self.get(at, LEGS).wrapping_add(1));
            self.set(at, PAUSE_END, pause_end);
        }
        self.has_come(self.get(at, PAUSE_END)).then(|| self.get(at, LEGS) as usize)
    }

    /// The agent has been sent on the leg that [`next_leg`](Self::next_leg) gave.
    pub fn walk_leg(&mut self, at: Slots) {
        self.set(at, PAUSE_END, WALKING);
    }

    /// How the agent's order stands. The end of a trip wakes the agent, so it may wait for that.
    pub fn trip(&mut self) -> Status {
        let status = match self.scene.motion.status(self.slot) {
            MoveStatus::Planning | MoveStatus::Moving | MoveStatus::Crossing => return Status::Running,
            MoveStatus::Arrived | MoveStatus::Partial => Status::Success,
            _ => Status::Failure,
        };
        self.poll();
        status
    }

    /// Withdraws the agent's order, if the calling node gave it.
    pub fn stand(&mut self) {
        if self.mind.driver == self.node.index() {
            self.mind.driver = NOBODY;
            self.scene.motion.withdraw(self.slot);
        }
    }

    /// One tick of a trip to a place, which is looked up once, at the start.
    fn travel(&mut self, to: Place, range: Option<Number>, partial: bool, visit: Visit) -> Status {
        if visit == Visit::First {
            let (Some(spot), range) = (self.locate(to), self.length(range, 0.0)) else { return Status::Failure };
            // Sending an agent that is already there would cost a step and an event at every think.
            if self.is_within(spot, range + 0.01 * self.body().radius) {
                return Status::Success;
            }
            let (goal, range) = match self.building_at(spot) {
                Some(building) => (self.place_at(building, spot, range), 0.0),
                None => (self.spot_of(spot), range),
            };
            self.go(goal.into(), range, partial);
        }
        self.trip()
    }
}

/// Writes the `stop` of a node that moves the agent.
macro_rules! stands_on_stop {
    () => {
        fn stop(&self, think: &mut Think, _: Slots, _: Status) {
            think.stand();
        }
    };
}
pub(super) use stands_on_stop;

definition! {
    /// Goes to where a place is now. Fails if it cannot get there.
    pub struct MoveToNode {
        /// Where to.
        to: Place,
        /// Near enough. The default is 0.
        range: Option<Number>,
        /// If the place cannot be reached, go to the nearest that can.
        partial: Option<bool>,
        /// Look the place up again at each think, as for a variable that changes.
        follow: Option<bool>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

impl Behavior for MoveToNode {
    fn tick(&self, think: &mut Think, _: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        // A trip that has ended is not begun again.
        let looks_again = self.follow == Some(true) && visit != Visit::First && think.trip() == Status::Running;
        let visit = if looks_again { Visit::First } else { visit };
        Ok(think.travel(self.to, self.range, self.partial == Some(true), visit))
    }

    stands_on_stop!();
}

definition! {
    /// Goes back to where the agent was created, or to the home that the game has given it.
    pub struct GoHomeNode {
        /// Near enough. The default is 0.
        range: Option<Number>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

impl Behavior for GoHomeNode {
    fn tick(&self, think: &mut Think, _: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        Ok(think.travel(Place::Home, self.range, true, visit))
    }

    stands_on_stop!();
}

definition! {
    /// Runs after an agent, and succeeds within range. Fails if there is nobody to chase, no way there, or nobody where
    /// a remembered target was.
    pub struct ChaseNode {
        /// Whom. The default is `"target"`.
        target: Option<Place>,
        /// Near enough, from centre to centre or to the edge of a building. The default is touching.
        range: Option<Number>,
        /// Never succeed: stay within range as the target moves.
        follow: Option<bool>,
        /// If the target cannot be reached, wait at the nearest place that can.
        partial: Option<bool>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

/// In radii of an attacker: how far it keeps from a building's edge, and the range beyond which it is no melee attacker.
const GAP: f32 = 1.25;
const MELEE: f32 = 4.0;
/// How near to its own place is near enough, since another may stand there.
const LEEWAY: f32 = 2.5;
/// How much further than round a square building it walks to its own place, so that it does not go round a long wall.
const DETOUR: f32 = 16.0;
/// The places that it tries, since some may be in other walls.
const TRIES: usize = 8;

impl Think<'_, '_> {
    /// Where to stand to have a building within `range`. Each melee attacker has its own place, so they use all its faces.
    fn place_at(&mut self, building: Building, target: Location, range: f32) -> Spot {
        let (position, radius, floor) = (self.position(), self.body().radius, self.spot_of(target));
        let furthest = building.distance_from(position) + 1.5 * building.shorter_side() + DETOUR * radius;
        let nearest = building.nearest_to(position);
        let front = nearest + (position - nearest).clamp_length_max(max(0.9 * range, GAP * radius));
        let first = (range > MELEE * radius).then_some(front);
        // Numbers that are far apart keep one's second choice from being its neighbour's first.
        let (slot, mut spot) = (self.slot, floor);
        let round = (0..TRIES).map(|number| building.place_for(slot + 379 * number, GAP * radius));
        for point in first.into_iter().chain(round.filter(|point| point.distance(position) <= furthest)).chain([front])
        {
            spot.point = point;
            if self.fits_at(spot) && self.can_get_to(spot) && self.sight_between(spot.into(), target) {
                break;
            }
        }
        spot
    }
}

impl ChaseNode {
    #[inline(never)]
    fn besiege(&self, think: &mut Think, building: Building, target: Location, visit: Visit) -> Status {
        let (radius, range, follows) = (think.body().radius, think.length(self.range, 0.0), self.follow == Some(true));
        let (position, reach) = (think.position(), max(range, (GAP + 0.25) * radius));
        let distance = building.distance_from(position);
        let is_in_reach = distance <= reach && think.has_sight_of(target);
        let has_stopped = if visit == Visit::First { !follows } else { think.trip() != Status::Running };
        let settle = |think: &mut Think| {
            think.stand();
            if follows { Status::Running } else { Status::Success }
        };
        if is_in_reach && (has_stopped || range > MELEE * radius) {
            return settle(think);
        }
        if visit != Visit::First && think.scene.motion.status(think.slot) == MoveStatus::Partial {
            think.scene.perception.note_cut_off(think.slot);
            if self.partial != Some(true) {
                return Status::Failure;
            }
        }
        // Choosing a place takes rays, so it keeps the one that it is bound for.
        let goal = think
            .scene
            .motion
            .goal_point(think.slot)
            .filter(|goal| visit != Visit::First && !has_stopped && building.distance_from(goal.point) <= reach);
        if goal.is_none() && distance > reach + DETOUR * radius || !think.may_move() {
            // From afar all make for the building itself, so that a horde shares one field.
            think.go(target, 0.0, true);
            return Status::Running;
        }
        let place = goal.unwrap_or_else(|| think.place_at(building, target, range));
        if is_in_reach && position.distance(place.point) <= LEEWAY * radius {
            return settle(think);
        } else if goal.is_none() {
            think.go(place.into(), 0.0, true);
        }
        Status::Running
    }
}

impl Behavior for ChaseNode {
    fn slots(&self) -> usize {
        2
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        let is_at_target = matches!(self.target, None | Some(Place::Target));
        let spot = if is_at_target { think.watch_target() } else { think.locate(self.target.unwrap_or_default()) };
        let Some(spot) = spot else { return Ok(Status::Failure) };
        let (range, follows) = (think.length(self.range, 0.0), self.follow == Some(true));
        let to = think.destination(spot);
        let in_view = matches!(to, Destination::Agent(_));
        if let Some(building) = think.building_at(spot) {
            return Ok(self.besiege(think, building, spot, visit));
        }
        let reach = to.reach(range, think.body().radius, think.scene.bodies);
        let is_near = spot.position.distance(think.scene.bodies.positions[think.slot]) <= reach;
        if visit == Visit::First && is_near && !follows && think.has_line_to(spot) {
            return Ok(Status::Success);
        }
        // Two slots tell a remembered place that has changed from one that the agent is already bound for.
        let place = if in_view { [u32::MAX; 2] } else { [spot.position.x, spot.position.y].map(f32::to_bits) };
        if in_view
            || visit == Visit::First
            || think.scene.motion.is_chasing(think.slot)
            || place != [think.get(at, 0), think.get(at, 1)]
        {
            think.mind.slots[at.0..][..2].copy_from_slice(&place);
            think.keep_going(spot, range, self.partial == Some(true));
        }
        // Giving the same order again changes nothing, and the agent is woken when its status does.
        think.inputs.is_chasing = true;
        let status = think.scene.motion.status(think.slot);
        if matches!(status, MoveStatus::Partial | MoveStatus::Unreachable) {
            think.poll();
            if !is_near && is_at_target {
                think.scene.perception.note_cut_off(think.slot);
            }
        }
        Ok(match status {
            MoveStatus::Arrived if !follows => (in_view || !spot.agent.is_some()).into(),
            MoveStatus::Unreachable => Status::Failure,
            _ => Status::Running,
        })
    }

    stands_on_stop!();

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::Explain;

    impl Explain for ChaseNode {
        fn needs_target(&self) -> bool {
            matches!(self.target.unwrap_or_default(), Place::Target)
        }
    }
}
