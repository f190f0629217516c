//! Going somewhere, and what every node that moves the agent shares.

use crate::brain::expr::{Duration, Location, Number, Place};
use crate::brain::mind::NOBODY;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit, explained};
use crate::motion::{Destination, MoveOptions, MoveStatus};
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

    /// Sends the agent off, or keeps it going if that is already its order.
    pub fn go(&mut self, to: Destination, range: f32, partial: bool) {
        self.poll();
        self.keep_going(to, range, partial);
    }

    fn keep_going(&mut self, to: Destination, range: f32, partial: bool) {
        self.ticks += 12;
        self.mind.driver = self.node.index();
        let options = MoveOptions { range, partial, ..MoveOptions::default() };
        self.scene.motion.send(self.slot, self.scene.bodies, self.scene.maps, to, options);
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
            if spot.position.distance(self.position()) <= range + 0.01 * self.body().radius {
                return Status::Success;
            }
            self.go(Destination::Point(spot.position), range, partial);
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
        /// Near enough, from centre to centre. The default is touching.
        range: Option<Number>,
        /// Never succeed: stay within range as the target moves.
        follow: Option<bool>,
        /// If the target cannot be reached, wait at the nearest place that can.
        partial: Option<bool>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

impl ChaseNode {
    /// Each attacker makes for its own place round the building, and stops wherever it first comes within reach.
    #[inline(never)]
    fn besiege(&self, think: &mut Think, building: Building, reach: f32) -> Status {
        let (radius, follows) = (think.body().radius, self.follow == Some(true));
        // Bodies keep a little clear of walls.
        if building.distance_from(think.position()) <= reach + 0.5 * radius {
            think.stand();
            return if follows { Status::Running } else { Status::Success };
        }
        think.go(Destination::Point(building.place_for(think.slot, 1.25 * radius)), 0.0, true);
        if think.scene.motion.status(think.slot) != MoveStatus::Partial {
            return Status::Running;
        }
        think.scene.perception.note_cut_off(think.slot);
        if self.partial == Some(true) { Status::Running } else { Status::Failure }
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
        let reach = to.reach(range, think.body().radius, think.scene.bodies);
        if let Some(building) = think.building_at(spot) {
            return Ok(self.besiege(think, building, reach));
        }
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
            think.keep_going(to, range, self.partial == Some(true));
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
