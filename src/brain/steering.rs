//! How steering behaviours are written.

use super::compile::Compiler;
use super::expr::Point;
use super::source::{Json, Read, choice, definition, written_as};
use crate::base::error::MAX_DISTANCE;
use crate::base::named::Named;
use crate::motion::{self, BehaviorKind, Steering};

const MAX_BEHAVIORS: usize = 32;

impl Read for BehaviorKind {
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
        r#type: BehaviorKind,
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
        let SteeringBehavior { r#type: kind, weight, radius, distance, jitter, prediction, r#loop, bounds } =
            Read::read(json, compiler);
        let or = |size: Option<Size>, default| size.map_or(default, |size| size.0);
        let amount = match kind {
            BehaviorKind::Wander => or(jitter, 15.0),
            BehaviorKind::FollowPath => u8::from(r#loop == Some(true)).into(),
            _ => or(prediction, 2.0),
        };
        let mut behavior = motion::Behavior {
            kind,
            weight: or(weight, 1.0),
            radius: or(radius, 0.0),
            distance: or(distance, 0.0),
            amount,
            ..Default::default()
        };
        match (kind, bounds.as_deref()) {
            _ if compiler.fault_count() > faults => {}
            (BehaviorKind::StayInBounds, Some([a, b])) => behavior.bounds = [a.0.min(b.0), a.0.max(b.0)],
            (BehaviorKind::StayInBounds, _) => compiler.fault(json, &["\"bounds\" must be two opposite corners"]),
            (BehaviorKind::Separation | BehaviorKind::Alignment | BehaviorKind::Cohesion, _)
                if behavior.radius < 1e-6 =>
            {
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
            if behavior.kind as u8 >= BehaviorKind::Separation as u8 && flocking >> behavior.kind as u8 & 1 != 0 {
                compiler.fault(json, &["\"", BehaviorKind::NAMES[behavior.kind as usize], "\" may be given only once"]);
            }
            flocking |= 1 << behavior.kind as u8;
            behaviors.push(behavior);
        }
        if compiler.fault_count() == faults && !(1..=MAX_BEHAVIORS).contains(&behaviors.len()) {
            compiler.fault(json, &["\"behaviors\" must list from 1 to 32"]);
        }
        let (max_force, turn_rate) = (max_force.unwrap_or_default().0, turn_rate.unwrap_or_default().0);
        Self { behaviors, by_priority: blend == Some(SteeringBlend::Priority), max_force, turn_rate, is_held: false }
    }
}
