//! The senses stage: each agent looks round at its own rate, as sharply as its brain says.

use glam::Vec2;

use super::Brains;
use super::compile::Compiler;
use super::expr::{Expr, Number, Place, Type};
use super::mail::Topic;
use super::schedule::NEVER;
use super::source::{Json, Read, definition, written_as};
use super::think::{Scene, Think};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::math::{min, rotation, split};
use crate::base::named::Named;
use crate::perception::{Sensation, Sensors, Surroundings};

const DEFAULT_SENSE_HZ: f32 = 10.0;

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
        reaction_delay: Option<Number>,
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
    pub fn sensors(&mut self) -> Sensors {
        let senses = &self.program.senses;
        let decay = min(self.length(senses.threat_decay, 0.0), 1.0);
        Sensors {
            is_omniscient: senses.sight_range.is_none() && senses.hearing.is_none() && senses.touch.is_none(),
            sight_range: self.length(senses.sight_range, 0.0),
            sight_angle: min(self.length(senses.sight_angle, 360.0), 360.0),
            tags: senses.tags.map_or(u32::MAX, |tags| self.value(tags.0) as i64 as u32),
            hearing: self.length(senses.hearing, 0.0),
            through_walls: min(self.length(senses.through_walls, 0.5), 1.0),
            touch: senses.touch == Some(true),
            memory: self.after(senses.memory, 5.0) - self.scene.now,
            delay: self.after(senses.reaction_delay, 0.0) - self.scene.now,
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

    /// The direction of the target, give or take the aiming error. It differs from step to step, not from call to call.
    pub fn aim(&mut self) -> Vec2 {
        let towards = self.locate(Place::Target).map(|spot| split(spot.position - self.position()).0);
        let error = self.length(self.program.senses.aim_error, 0.0)
            * (2.0 * self.mind.random.share_for((self.scene.now, u32::MAX)) as f32 - 1.0);
        rotation(error)
            .rotate(towards.filter(|&towards| towards != Vec2::ZERO).unwrap_or(self.scene.bodies.facings[self.slot]))
    }

    /// Returns whether the brain should think about what has changed.
    fn sense(&mut self) -> bool {
        let (mut meter, slot, mut alarm) = (Meter::UNLIMITED, self.slot, NEVER);
        self.scene.perception.news.clear();
        if self.program.senses.leash.is_some() || !self.scene.perception.has_nothing_to_sense(slot, self.scene.bodies) {
            let sensors = self.sensors();
            let around = Surroundings { bodies: self.scene.bodies, map: self.map(), now: self.scene.now };
            alarm = self.scene.perception.sense(slot, &sensors, &around, &mut meter);
        }
        self.ticks += 4 + meter.spent() as u32;
        self.scene.perception.knowledge.due[slot] =
            min(alarm, self.next_turn(self.program.senses.hz, DEFAULT_SENSE_HZ));

        for position in 0..self.scene.perception.news.len() {
            let (sensation, other) = self.scene.perception.news[position];
            self.post(Topic::Sense, [sensation as u32, other.0, 0]);
            let event = self.program.sense_events[sensation as usize];
            if event.0 != 0 && self.mind.is_enabled && !self.mind.inbox.contains(&event) {
                self.mind.receive(event);
            }
        }
        let target =
            self.scene.perception.new_target(slot).inspect(|target| self.post(Topic::Target, [0, target.0, 0]));
        target.is_some() || !self.scene.perception.news.is_empty()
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
        rota.go_round(count, |slot, turn| {
            if scene.perception.knowledge.due[slot] > now || !turn.includes(scene.bodies.traits[slot].importance) {
                return true;
            }
            is_short = meter.is_spent();
            if !is_short {
                // An agent without a brain stays at this.
                scene.perception.knowledge.due[slot] = NEVER;
                let mut has_news = false;
                meter.spend(self.with_think(slot, scene, &mut |think| has_news = think.sense()));
                if has_news {
                    self.wake(slot);
                }
            }
            !is_short
        });
        meter.spend(count as u32 / 8);
        scene.perception.knowledge.rota = rota;
        if is_short { scene.perception.knowledge.due.iter().filter(|&&due| due <= now).count() as u32 } else { 0 }
    }
}
