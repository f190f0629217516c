//! The senses stage: each agent looks round at its own rate, as sharply as its brain says.

use glam::Vec2;

use super::compile::Compiler;
use super::expr::{Expr, Location, Number, Type};
use super::schedule::{NEVER, next_turn};
use super::source::{Json, Read, definition, written_as};
use super::think::{Scene, Think};
use super::waiting::Inputs;
use super::{Brains, Minds};
use crate::base::budget::Meter;
use crate::base::error::{MAX_DISTANCE, is_point};
use crate::base::handle::Handle;
use crate::base::math::{min, rotation, split};
use crate::base::named::Named;
use crate::base::round_robin::next_due;
use crate::mail::Topic;
use crate::motion::Destination;
use crate::perception::{Sensation, Sensors, Surroundings};

const DEFAULT_SENSE_HZ: f32 = 10.0;
/// How often an agent that has its target in view looks at the rest of a crowd.
const CROWD_SENSE_HZ: f32 = 2.0;

definition! {
    /// How an agent notices enemies and picks its target. With none of `sightRange`, `hearing` and `touch`, it simply
    /// knows where its nearest enemy is.
    pub struct SensesDefinition {
        /// Looks a second, budget allowing. The default is 10.
        hz: Option<Number>,
        /// How far it sees.
        sight_range: Option<Number>,
        /// The whole width of its view, in degrees. The default is 360.
        sight_angle: Option<Number>,
        /// It sees and feels only agents that have one of these `tags` bits. The default is all.
        tags: Option<Mask>,
        /// What a noise's range is multiplied by. 1 is ordinary, and the default is 0, deaf.
        hearing: Option<Number>,
        /// What each opaque wall in between multiplies a noise's range by. The default is 0.5.
        through_walls: Option<Number>,
        /// It feels enemies that touch it.
        touch: Option<bool>,
        /// The seconds for which it remembers an enemy that it no longer senses. The default is 5.
        memory: Option<Number>,
        /// The seconds before it reacts to something new. The default is 0.
        pub reaction_delay: Option<Number>,
        /// How many degrees `getAim` may be off to either side. The default is 0.
        aim_error: Option<Number>,
        /// By what share another enemy must beat its target, in threat or nearness, to replace it. The default is 0.1.
        stickiness: Option<Number>,
        /// The share of threat that fades in a second. The default is 0.
        threat_decay: Option<Number>,
        /// Further than this from home it forgets everyone, until it is half way back.
        leash: Option<Number>,
    }
}

/// Thirty-two bits, which JavaScript writes as a negative number when the highest is set.
#[derive(Clone, Copy, Default)]
pub struct Mask(Expr);
written_as!(Mask => NumberExpression);

impl Read for Mask {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self(compiler.term(json, Type::Number, false).expr)
    }
}

impl Think<'_, '_> {
    /// The default is every bit.
    pub fn mask(&mut self, mask: Option<Mask>) -> u32 {
        mask.map_or(u32::MAX, |mask| self.value(mask.0) as i64 as u32)
    }

    #[inline(never)]
    pub fn sensors(&mut self) -> Sensors {
        let senses = &self.program.senses;
        let decay = min(self.length(senses.threat_decay, 0.0), 1.0);
        let sight_angle = min(self.length(senses.sight_angle, 360.0), 360.0);
        Sensors {
            period: self.period(senses.hz, DEFAULT_SENSE_HZ),
            crowd_period: self.period(None, CROWD_SENSE_HZ),
            is_omniscient: senses.sight_range.is_none() && senses.hearing.is_none() && senses.touch.is_none(),
            sight_range: self.length(senses.sight_range, 0.0),
            sight_angle,
            cosine: rotation(0.5 * sight_angle).x,
            tags: self.mask(senses.tags),
            hearing: self.length(senses.hearing, 0.0),
            through_walls: min(self.length(senses.through_walls, 0.5), 1.0),
            touch: senses.touch == Some(true),
            memory: self.steps_of(senses.memory, 5.0),
            delay: self.steps_of(senses.reaction_delay, 0.0),
            stickiness: self.length(senses.stickiness, 0.1),
            threat_decay: if decay > 0.0 {
                1.0 - libm::powf(1.0 - decay, 1.0 / self.scene.step_hz as f32)
            } else {
                0.0
            },
            leash: self.length(senses.leash, 4.0 * MAX_DISTANCE),
            home: self.mind.home,
        }
    }

    /// Where a shot of `speed` from the agent meets a target that keeps its velocity. If none can, it is where the target is.
    pub fn intercept(&mut self, target: Location, speed: f32) -> Vec2 {
        let Destination::Agent(agent) = self.destination(target) else { return target.position };
        let (offset, velocity) = (target.position - self.position(), self.scene.bodies.velocities[agent.slot()]);
        // The earliest time at which |offset + velocity × time| = speed × time, in the form that allows equal speeds.
        let (closing, squared) = (offset.dot(velocity), offset.length_squared());
        let root = (closing * closing + (speed * speed - velocity.length_squared()) * squared).sqrt();
        let time = squared / (root - closing);
        let meeting = target.position + velocity * time;
        if speed > 0.0 && time >= 0.0 && is_point(meeting) { meeting } else { target.position }
    }

    /// The direction of the target, give or take the aiming error. It differs from step to step, not from call to call.
    pub fn aim(&mut self) -> Vec2 {
        let lead = self.shot().map(|(target, speed)| self.intercept(target, speed));
        let towards = lead.or(self.target.map(|target| target.position)).map(|point| split(point - self.position()).0);
        let error = self.length(self.program.senses.aim_error, 0.0)
            * (2.0 * self.mind.random.share_for((self.scene.now, u32::MAX)) as f32 - 1.0);
        rotation(error)
            .rotate(towards.filter(|&towards| towards != Vec2::ZERO).unwrap_or(self.scene.bodies.facings[self.slot]))
    }
}

pub const SENSATIONS: usize = Sensation::ALL.len();

impl Brains {
    /// Returns how many agents were due but had to wait.
    pub fn run_senses(&mut self, scene: &mut Scene, meter: &mut Meter) -> u32 {
        if self.library.programs.is_empty() {
            return 0;
        }
        let (mut rota, count, now) = (scene.perception.knowledge.rota, scene.bodies.slots(), scene.now);
        let mut is_short = false;
        scene.perception.begin_step();
        rota.go_round(
            count,
            #[inline(always)]
            |mut slots, turn| {
                while let Some(slot) = next_due(&scene.perception.knowledge.due, &mut slots, now) {
                    if turn.includes(scene.bodies.traits[slot].importance) {
                        is_short = meter.is_spent();
                        if is_short {
                            return Some(slot);
                        }
                        scene.perception.knowledge.due[slot] = self.sense(slot, scene, meter);
                    }
                }
                None
            },
        );
        meter.spend(count as u32 / 8);
        scene.perception.knowledge.rota = rota;
        if is_short { scene.perception.knowledge.due.iter().filter(|&&due| due <= now).count() as u32 } else { 0 }
    }

    /// One agent's look. Returns the step of its next.
    #[inline(never)]
    fn sense(&mut self, slot: usize, scene: &mut Scene, meter: &mut Meter) -> u32 {
        let is_lasting = self.state.minds[slot].sensors.is_some() || self.work_out_sensors(slot, scene);
        let (mind, Scene { bodies, maps, perception, now, .. }) = (&mut self.state.minds[slot], &mut *scene);
        let Some(sensors) = &mind.sensors else { return NEVER };
        let mut due = next_turn(slot, sensors.period, *now, &self.state.focus, bodies);
        meter.spend(2);
        if !perception.has_nothing_to_sense(slot, sensors, bodies) {
            let around = Surroundings { bodies, map: maps.get(bodies.traits[slot].map), now: *now };
            due = min(due, perception.sense(slot, sensors, &around, meter));
        }
        if !is_lasting {
            mind.sensors = None;
        }
        let target = scene.perception.new_target(slot);
        if target.is_some() || !scene.perception.news.is_empty() {
            self.announce(slot, target, scene, meter);
        }
        due
    }

    /// Gives the agent its sensors, if it has a brain, and returns whether they may be kept. It spends no work, since a
    /// restored world has kept none and must count alike.
    #[inline(never)]
    fn work_out_sensors(&mut self, slot: usize, scene: &mut Scene) -> bool {
        let mut inputs = Inputs::NONE;
        self.with_think(slot, scene, &mut |think| {
            let sensors = think.sensors();
            (think.mind.reaction_delay, think.mind.sensors) = (sensors.delay, Some(sensors));
            inputs = think.inputs;
        });
        inputs.are_own()
    }

    /// Tells the game and the agent's brain what it has noticed.
    #[inline(never)]
    fn announce(&mut self, slot: usize, target: Option<Handle>, scene: &mut Scene, meter: &mut Meter) {
        let (Minds { minds, mail, .. }, agent) = (&mut self.state, scene.bodies.handle(slot));
        let (mind, news) = (&mut minds[slot], &mut scene.perception.news);
        for &(sensation, other) in &*news {
            mail.post(Topic::Sense, agent, [sensation as u32, other.0, 0]);
            let event = self.library.program(mind.brain).map(|program| program.sense_events[sensation as usize]);
            if let Some(event) = event.filter(|event| event.0 != 0 && mind.is_enabled && !mind.inbox.contains(event)) {
                mind.receive(event);
            }
        }
        meter.spend(2 + 2 * news.len() as u32);
        news.clear();
        if let Some(target) = target {
            // Sensors that read `target` were kept only because there was none.
            mind.sensors = None;
            mail.post(Topic::Target, agent, [0, target.0, 0]);
        }
        self.wake(slot);
    }
}
