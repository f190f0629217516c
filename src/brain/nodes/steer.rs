//! Steering behaviours, as a definition and as a node.

use glam::Vec2;

use super::Build;
use super::travel::stands_on_stop;
use crate::base::error::MAX_DISTANCE;
use crate::base::named::Named;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Number, Place, Point};
use crate::brain::source::{Json, Read, choice, definition, written_as};
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::{self, Aims, MoveStatus, Steering, Urge};

const MAX_BEHAVIORS: usize = 32;

impl Read for Urge {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self::ALL[compiler.one_of(json, Self::NAMES)]
    }
}

choice! {
    /// How behaviours are combined.
    pub enum SteeringBlend {
        Weighted = "weighted",
        Priority = "priority",
    }
}

definition! {
    /// One pull on an agent's velocity. A length that is left out follows the agent's speed.
    pub struct SteeringBehavior {
        /// What it does.
        r#type: Urge,
        /// What its pull is multiplied by. The default is 1.
        weight: Option<Size>,
        /// For `"arrive"` and `"followLeader"`, where slowing begins. For `"flee"` and `"evade"`, how near the threat
        /// must be. For `"wander"`, the circle's. For `"followPath"`, how near to a point it turns for the next. For
        /// `"stayInBounds"`, the margin in which it turns. For the three of a flock, which need it, how far mates count.
        radius: Option<Size>,
        /// For `"wander"`, how far ahead the circle is. For `"avoidObstacles"`, how far ahead it looks.
        distance: Option<Size>,
        /// For `"wander"`, the most degrees that its point moves round the circle in 1/60 s. The default is 15.
        jitter: Option<Size>,
        /// For `"pursue"` and `"evade"`, the most seconds that it looks ahead. The default is 2.
        prediction: Option<Size>,
        /// For `"followPath"`, go round and round. Otherwise it stops at the last point.
        r#loop: Option<bool>,
        /// For `"stayInBounds"`, two opposite corners.
        bounds: Option<Vec<Point>>,
    }
}

definition! {
    /// Steering behaviours, and how they combine.
    pub struct SteeringDefinition {
        /// From 1 to 32.
        behaviors: Vec<CheckedBehavior>,
        /// `"weighted"` (the default) adds them up. With `"priority"`, each gets only the force that those before it leave.
        blend: Option<SteeringBlend>,
        /// The most acceleration, in world units a second squared. The default is ten times the agent's speed.
        max_force: Option<Size>,
        /// The most degrees that it turns in a second. The default is no limit.
        turn_rate: Option<Size>,
    }
}

/// A constant from 0 up.
#[derive(Clone, Copy, Default)]
pub struct Size(f32);
written_as!(Size => f64);

impl Read for Size {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match json.number().map(|number| number as f32).filter(|number| (0.0..=MAX_DISTANCE).contains(number)) {
            Some(number) => Self(number),
            None => compiler.refuse(json, &["expected a number from 0 to 16000000"]),
        }
    }
}

#[derive(Default)]
pub struct CheckedBehavior(motion::Behavior);
written_as!(CheckedBehavior => SteeringBehavior);

impl Read for CheckedBehavior {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let faults = compiler.fault_count();
        let SteeringBehavior { r#type: urge, weight, radius, distance, jitter, prediction, r#loop, bounds } =
            Read::read(json, compiler);
        let or = |size: Option<Size>, default| size.map_or(default, |size| size.0);
        let amount = match urge {
            Urge::Wander => or(jitter, 15.0),
            Urge::FollowPath => u8::from(r#loop == Some(true)).into(),
            _ => or(prediction, 2.0),
        };
        let mut behavior = motion::Behavior {
            urge,
            weight: or(weight, 1.0),
            radius: or(radius, 0.0),
            distance: or(distance, 0.0),
            amount,
            ..Default::default()
        };
        match (urge, bounds.as_deref()) {
            _ if compiler.fault_count() > faults => {}
            (Urge::StayInBounds, Some([a, b])) => behavior.bounds = [a.0.min(b.0), a.0.max(b.0)],
            (Urge::StayInBounds, _) => compiler.fault(json, &["\"bounds\" must be two opposite corners"]),
            (Urge::Separation | Urge::Alignment | Urge::Cohesion, _) if behavior.radius < 1e-6 => {
                compiler.fault(json, &["\"radius\" must be given, and above 0"]);
            }
            _ => {}
        }
        Self(behavior)
    }
}

written_as!(Steering => SteeringDefinition);

impl Read for Steering {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let faults = compiler.fault_count();
        let SteeringDefinition { behaviors: list, blend, max_force, turn_rate } = Read::read(json, compiler);
        let (mut behaviors, mut flocking) = (Vec::new(), 0u32);
        for CheckedBehavior(behavior) in list {
            if behavior.urge as u8 >= Urge::Separation as u8 && flocking >> behavior.urge as u8 & 1 != 0 {
                compiler.fault(json, &["\"", Urge::NAMES[behavior.urge as usize], "\" may be given only once"]);
            }
            flocking |= 1 << behavior.urge as u8;
            behaviors.push(behavior);
        }
        if compiler.fault_count() == faults && !(1..=MAX_BEHAVIORS).contains(&behaviors.len()) {
            compiler.fault(json, &["\"behaviors\" must list from 1 to 32"]);
        }
        let (max_force, turn_rate) = (max_force.unwrap_or_default().0, turn_rate.unwrap_or_default().0);
        Self { behaviors, by_priority: blend == Some(SteeringBlend::Priority), max_force, turn_rate, is_held: false }
    }
}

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
        if node.steering.find(Urge::FollowPath).is_some() {
            aims.path = if patrol.is_empty() { path } else { &patrol };
        }
        // One that needs no target must not lose its order, or its path's end, to the one that its senses give it.
        if node.steering.lacks(&aims).is_some() {
            aims.target = locate(node.target.unwrap_or_default());
        }
        let can_go = think.scene.motion.steering(number).is_some() && node.steering.lacks(&aims).is_none();
        if can_go {
            (think.ticks, think.mind.driver) = (think.ticks + 12 + aims.path.len() as u32, think.node.index());
            think.scene.motion.send_steered(think.slot, think.scene.bodies, think.scene.maps, number, &aims);
        }
        think.mind.patrol = patrol;
        Ok(if can_go { Status::Running } else { Status::Failure })
    }

    stands_on_stop!();
}
