//! Choosing a child, or steering, with a network.

use std::cell::Cell;

use glam::Vec2;

use super::selector::RETRY_DELAY;
use super::travel::stands_on_stop;
use super::{Build, Child};
use crate::base::error::MAX_DISTANCE;
use crate::base::math::{clamp, max, min, split};
use crate::base::text::decimal;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Expr, Number, Type};
use crate::brain::source::{Json, Read, Text, definition, written_as};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};
use crate::learn::{in_range, position};
use crate::motion::{self, Aims, Destination, Steering};

/// A steering policy seeks the point that it would reach in this many seconds, which is to say a direction.
const FAR_AHEAD: f32 = 1000.0;

definition! {
    /// Asks a network at each think. With children, it runs the one with the greatest output, among those whose leading
    /// conditions pass; if that fails it tries the next, and it fails when none is left. With none, it steers for
    /// ever: two outputs are the velocity to seek, as a share of the agent's speed.
    pub struct PolicyNode {
        /// A name given to `defineNetwork`.
        network: Text,
        /// A number or a boolean for each of the network's inputs.
        inputs: Vec<Input>,
        /// One for each output. Of equal outputs, the first wins.
        children: Option<Vec<Child>>,
        /// Let a child run to its end, whatever the outputs do meanwhile.
        commit: Option<bool>,
        /// The seconds before a child that has failed is considered again. The default is 0.5.
        retry_delay: Option<Number>,
    }
}

#[derive(Default)]
pub struct Input(Expr);
written_as!(Input => InputExpression);

impl Read for Input {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let term = compiler.term(json, Type::Any, true);
        if !term.kind.fits(Type::Number) && term.kind != Type::Boolean {
            compiler.fault(json, &["expected a number or a boolean, not ", term.kind.describe()]);
        }
        Self(term.expr)
    }
}

struct Policy {
    node: PolicyNode,
    children: Vec<Child>,
    network: usize,
    seek: Steering,
    /// Room for the network's working, which all agents use in turn.
    values: Cell<Vec<f32>>,
}

impl Build for PolicyNode {
    fn build<'a>(mut self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let (names, networks) = (&compiler.library.names, &compiler.library.learning.networks);
        let children = self.children.take().unwrap_or_default();
        let network = match position(networks.names(), names, "network", names.text(self.network.0)) {
            Ok(network) => {
                let (inputs, outputs) = networks.items()[network].ends();
                if inputs != self.inputs.len() || outputs != if children.is_empty() { 2 } else { children.len() } {
                    let rule = " outputs; it needs an output for each child, or 2 to steer";
                    compiler
                        .fault(json, &["the network has ", &decimal(inputs), " inputs and ", &decimal(outputs), rule]);
                }
                network
            }
            Err(error) => compiler.report(json, error),
        };
        let seek =
            Steering { behaviors: vec![motion::Behavior { weight: 1.0, ..Default::default() }], ..Default::default() };
        Box::new(Policy { node: self, children, network, seek, values: Cell::default() })
    }
}

/// The running child plus one, or 0.
const CURRENT: usize = 0;
/// Each output, and then the step from which each child may run.
const OUTPUTS: usize = 1;

impl Policy {
    fn allowed_slot(&self, child: usize) -> usize {
        OUTPUTS + max(self.children.len(), 2) + child
    }

    /// Leaves the outputs in the slots.
    #[inline(never)]
    fn infer(&self, think: &mut Think, at: Slots) -> Result<(), Pause> {
        let (network, mut values) = (&think.library.learning.networks.items()[self.network], self.values.take());
        // The game may replace the network's weights.
        think.poll();
        values.clear();
        self.node.inputs.iter().for_each(|input| values.push(in_range(think.value(input.0) as f32)));
        think.ticks += values.len() as u32;
        if !think.is_asking {
            think.ticks += network.ticks();
            for (output, value) in network.run(&mut values).iter().enumerate() {
                think.set(at, OUTPUTS + output, value.to_bits());
            }
        }
        self.values.set(values);
        think.answered(())
    }

    fn output(think: &Think, at: Slots, number: usize) -> f32 {
        f32::from_bits(think.get(at, OUTPUTS + number))
    }

    /// The best child that is fit to run, plus one; or 0.
    fn choose(&self, think: &mut Think, at: Slots) -> Result<usize, Pause> {
        let mut best = (0, f32::NEG_INFINITY);
        for (number, &child) in self.children.iter().enumerate() {
            let output = Self::output(think, at, number);
            think.ticks += 1;
            if output > best.1
                && think.has_come(think.get(at, self.allowed_slot(number)))
                && (think.is_running(child) || think.opens(child)? != Some(false))
            {
                best = (number + 1, output);
            }
        }
        Ok(best.0)
    }

    fn steer(&self, think: &mut Think, at: Slots) -> Tick {
        self.infer(think, at)?;
        let Ok(steering) = think.scene.motion.define_steering(&self.seek) else { return Ok(Status::Failure) };
        let (heading, share) = split(Vec2::new(Self::output(think, at, 0), Self::output(think, at, 1)));
        let speed = think.speed.unwrap_or(think.scene.motion.locomotion(think.slot).speed) * min(share, 1.0);
        let ahead = think.position() + heading * min(speed * FAR_AHEAD, MAX_DISTANCE / 16.0);
        let point = Vec2::new(clamp(ahead.x, -MAX_DISTANCE, MAX_DISTANCE), clamp(ahead.y, -MAX_DISTANCE, MAX_DISTANCE));
        let aims = Aims { target: Some(Destination::Point(point)), ..Aims::default() };
        think.speed = Some(speed);
        if think.take_control() {
            think.scene.motion.send_steered(think.slot, think.scene.bodies, think.scene.maps, steering, &aims);
        }
        Ok(Status::Running)
    }
}

impl Behavior for Policy {
    fn slots(&self) -> usize {
        self.allowed_slot(self.children.len())
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.set(at, CURRENT, 0);
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if self.children.is_empty() {
            return self.steer(think, at);
        }
        let child = |number: usize| self.children.get(number.wrapping_sub(1)).copied();
        let mut current = think.get(at, CURRENT) as usize;
        let mut chooses = current == 0 || visit == Visit::Review && self.node.commit != Some(true);
        loop {
            if chooses {
                self.infer(think, at)?;
                let chosen = self.choose(think, at)?;
                child(current).filter(|_| chosen != current).inspect(|&old| think.abort(old));
                current = chosen;
                think.set(at, CURRENT, current as u32);
            }
            let Some(running) = child(current) else { return Ok(Status::Failure) };
            match think.tick(running)? {
                Status::Failure => think.set(at, CURRENT, 0),
                status => return Ok(status),
            }
            let allowed = max(think.after(self.node.retry_delay, RETRY_DELAY), think.scene.now + 1);
            think.set(at, self.allowed_slot(current - 1), allowed);
            (current, chooses) = (0, true);
        }
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        if self.children.is_empty() { Ok(None) } else { think.any_opens(&self.children) }
    }

    stands_on_stop!();

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::Explain;

    impl Explain for Policy {
        fn is_choice(&self) -> bool {
            true
        }

        fn retry_step(&self, think: &Think, at: Slots, child: usize) -> u32 {
            think.get(at, self.allowed_slot(child))
        }

        fn score(&self, think: &Think, at: Slots, child: usize) -> Option<f32> {
            Some(Self::output(think, at, child))
        }
    }
}
