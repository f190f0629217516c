//! Following a leader.

use super::travel::stands_on_stop;
use crate::brain::expr::{Number, Place, Point};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::{Destination, FollowOptions};

definition! {
    /// Keeps its place beside a leader and gets out of the leader's way, for ever. Fails if there is no leader.
    pub struct FollowNode {
        /// Whom.
        leader: Place,
        /// Its place beside a leader who walks along the x axis. Without it, followers spread out behind.
        offset: Option<Point>,
        /// How far behind it keeps if it has no offset. The default is two and a half times the sum of the radii.
        range: Option<Number>,
        /// The top speed.
        speed: Option<Number>,
    }
}

impl Behavior for FollowNode {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(spot) = think.locate(self.leader) else { return Ok(Status::Failure) };
        let options =
            FollowOptions { offset: self.offset.map(|offset| offset.0), range: think.length(self.range, 0.0) };
        match think.destination(spot) {
            // A leader who is only remembered is looked for where it was.
            Destination::Point(_) => think.go(spot, options.range, true),
            Destination::Agent(leader) if think.take_control() => {
                think.poll();
                think.scene.motion.send_after(think.slot, think.scene.bodies, think.scene.maps, leader, options);
            }
            Destination::Agent(_) => {}
        }
        Ok(Status::Running)
    }

    stands_on_stop!();
}
