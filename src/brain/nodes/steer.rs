//! Moving by steering behaviours.

use glam::Vec2;

use super::Build;
use super::travel::stands_on_stop;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Number, Place, Point};
use crate::brain::source::{Json, definition};
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::{Aims, BehaviorKind, MoveStatus, Steering};

definition! {
    /// Moves by steering behaviours, with no route. It fails if they need a target or a path and there is none.
    pub struct SteerNode {
        /// The behaviours.
        steering: Steering,
        /// What to seek, arrive at, pursue or follow. The default is `"target"`.
        target: Option<Place>,
        /// What to flee or evade. The default is the same as `target`.
        threat: Option<Place>,
        /// Its place beside a leader who faces along the x axis.
        offset: Option<Point>,
        /// The points to follow. An agent's own, from `createAgent` or `setPatrol`, take their place.
        path: Option<Vec<Point>>,
        /// Succeed this near to the target, or to the end of the path. Without it, the node runs for ever.
        range: Option<Number>,
        /// The top speed.
        speed: Option<Number>,
    }
}

struct Steer {
    node: SteerNode,
    path: Vec<Vec2>,
}

impl Build for SteerNode {
    fn build<'a>(self, _: Json<'a>, _: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let mut path = Vec::new();
        self.path.iter().flatten().for_each(|point| path.push(point.0));
        Box::new(Steer { node: self, path })
    }
}

const STEERING: usize = 0;

impl Behavior for Steer {
    fn slots(&self) -> usize {
        1
    }

    fn start(&self, think: &mut Think, at: Slots) {
        let number = think.scene.motion.define_steering(&self.node.steering).unwrap_or(u32::MAX);
        think.set(at, STEERING, number);
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        let Self { node, path } = self;
        think.set_speed(node.speed);
        think.poll();
        if visit != Visit::First && think.scene.motion.status(think.slot) == MoveStatus::Arrived {
            return Ok(Status::Success);
        }
        let (range, number) = (node.range.map(|range| think.length(Some(range), 0.0)), think.get(at, STEERING));
        let patrol = std::mem::take(&mut think.mind.patrol);
        let mut locate = |place| think.locate(place).map(|spot| think.destination(spot));
        let mut aims = Aims {
            threat: node.threat.and_then(&mut locate),
            offset: node.offset.unwrap_or_default().0,
            range,
            ..Aims::default()
        };
        if node.steering.find(BehaviorKind::FollowPath).is_some() {
            aims.path = if patrol.is_empty() { path } else { &patrol };
        }
        // One that needs no target must not lose its order, or its path's end, to the one that its senses give it.
        if node.steering.lacks(&aims).is_some() {
            aims.target = locate(node.target.unwrap_or_default());
        }
        let can_go = think.scene.motion.steering(number).is_some() && node.steering.lacks(&aims).is_none();
        if can_go && think.take_control() {
            think.ticks += aims.path.len() as u32;
            think.scene.motion.send_steered(think.slot, think.scene.bodies, think.scene.maps, number, &aims);
        }
        think.mind.patrol = patrol;
        Ok(if can_go { Status::Running } else { Status::Failure })
    }

    stands_on_stop!();
}
