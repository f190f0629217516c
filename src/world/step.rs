//! One step, stage by stage. Between stages, and between the brains' rounds, control goes back to the caller, who
//! may read a clock or answer mail.

use super::World;
use crate::base::budget::{Meter, Quota, STAGES, Stage, StageReport, TICKS_PER_UNIT};
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::math::max;
use crate::base::named::Named;
use crate::mail::{Message, Topic};

/// Listeners that keep causing events get this many batches in a row. The rest waits, so that the frame ends.
const MAX_BATCHES: u32 = 16;
/// Timers are step numbers, so the count must never wrap. What is left above this is room for their sums.
pub(super) const MAX_STEPS: u32 = 4_000_000_000;

/// What the last step did.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StepReport {
    stages: [StageReport; STAGES],
    /// Thinks finished.
    pub thinks: u32,
    /// Searches finished for agents.
    pub searches: u32,
    /// Flow fields in use.
    pub fields: u32,
    /// The stages that cannot wait took more than the whole budget.
    pub is_outrun: bool,
}
stored!(StepReport { stages, thinks, searches, fields, is_outrun });

impl StepReport {
    /// One stage's part.
    pub fn stage(&self, stage: Stage) -> StageReport {
        self.stages[stage as usize]
    }
}

#[derive(Default)]
pub struct Stepper {
    /// Steps begun.
    pub count: u32,
    pub report: StepReport,
    running: Option<Running>,
}

struct Running {
    quota: Quota,
    stage: Stage,
    meter: Meter,
}

impl World {
    /// How many steps have run.
    pub fn step_count(&self) -> u32 {
        self.stepper.count
    }

    /// Steps a second.
    pub fn step_hz(&self) -> f64 {
        self.options.step_hz
    }

    /// What the last step did.
    pub fn report(&self) -> &StepReport {
        &self.stepper.report
    }

    /// Whether a stage cannot keep up: it has put work off in every step of the last second, or it is one of those that
    /// cannot wait and they took more than the whole budget.
    pub fn is_overloaded(&self, stage: Stage) -> bool {
        let report = &self.stepper.report;
        if stage.can_defer() {
            f64::from(report.stage(stage).behind_for) >= self.options.step_hz
        } else {
            report.is_outrun
        }
    }

    pub(crate) fn is_stepping(&self) -> bool {
        self.stepper.running.is_some()
    }

    pub(crate) fn require_idle(&self) -> Result<()> {
        match self.is_stepping() || !self.mail().delivered.is_empty() {
            true => {
                Err(Error::new(ErrorCode::Busy, &["a handler cannot step, hash, snapshot or dispose of its world"]))
            }
            false => Ok(()),
        }
    }

    pub(crate) fn begin_step(&mut self, quota: Quota) -> Result<()> {
        self.require_idle()?;
        if self.stepper.count >= MAX_STEPS {
            return Err(Error::new(ErrorCode::Limit, &["a world runs 4000000000 steps at most"]));
        }
        #[cfg(feature = "replay")]
        let quota = self.record_step(self.play_quota(quota));
        self.stepper.count += 1;
        self.stepper.running = Some(Running { quota, stage: Stage::ALL[0], meter: Meter::UNLIMITED });
        Ok(())
    }

    /// Runs the next stage or round, and returns which stage that was. Any mail must be exchanged before the next call.
    pub(crate) fn advance(&mut self) -> Option<Stage> {
        let &Running { stage, mut meter, .. } = self.stepper.running.as_ref()?;
        let outcome = self.run_stage(stage, &mut meter);
        let running = self.stepper.running.as_mut()?;
        let Some(deferred) = outcome else {
            running.meter = meter;
            return Some(stage);
        };
        let quota = &running.quota;
        let report = &mut self.stepper.report;
        if matches!(stage, Stage::Index | Stage::Brains) && quota.total < f64::INFINITY {
            // The stages that come first share what these two leave, and go by their last reports.
            for (later, ticks) in [Stage::Steering, Stage::Movement].into_iter().zip(self.motion.forecast(&self.bodies))
            {
                let work = &mut report.stages[later as usize].work;
                *work = max(*work, f64::from(ticks) / f64::from(TICKS_PER_UNIT));
            }
        }
        let behind_for = if deferred > 0 { report.stages[stage as usize].behind_for.saturating_add(1) } else { 0 };
        report.stages[stage as usize] =
            StageReport { work: meter.spent() as f64 / f64::from(TICKS_PER_UNIT), deferred, behind_for };
        match Stage::ALL.get(stage as usize + 1) {
            Some(&next) => (running.stage, running.meter) = (next, quota.meter(next, &report.stages)),
            None => {
                report.is_outrun = quota.is_outrun(&report.stages);
                self.stepper.running = None;
                self.post_stops();
                #[cfg(feature = "replay")]
                if !self.mail().has_post() {
                    self.record_end_of_step();
                }
            }
        }
        Some(stage)
    }

    /// Returns what the stage put off, or `None` if it needs another round.
    fn run_stage(&mut self, stage: Stage, meter: &mut Meter) -> Option<u32> {
        let Self { bodies, maps, motion, scratch, stepper, .. } = self;
        match stage {
            Stage::Index => {
                motion.begin_step(bodies, meter);
                #[cfg(feature = "learning")]
                self.run_directors(meter);
            }
            #[cfg(feature = "senses")]
            Stage::Senses => {
                let (brains, mut scene) = self.brains_and_scene();
                return Some(brains.run_senses(&mut scene, meter));
            }
            #[cfg(not(feature = "senses"))]
            Stage::Senses => {}
            Stage::Brains => {
                let (thinks, deferred) = self.run_brains(meter)?;
                self.stepper.report.thinks = thinks;
                return Some(deferred);
            }
            Stage::Paths => {
                let before = motion.search_count();
                #[cfg(feature = "groups")]
                let groups = meter.lend(meter.left() / 2 + 1, |meter| motion.lead_groups(bodies, maps, meter));
                #[cfg(not(feature = "groups"))]
                let groups = 0;
                #[cfg(feature = "tactics")]
                let zones =
                    |slot, visit: &mut dyn FnMut(_, _, _)| self.brains.visit_known_zones(slot, stepper.count, visit);
                #[cfg(not(feature = "tactics"))]
                let zones = |_, _: &mut dyn FnMut(_, _, _)| {};
                let deferred = groups + motion.plan(bodies, maps, &zones, meter);
                stepper.report.searches = motion.search_count().wrapping_sub(before);
                stepper.report.fields = motion.field_count() as u32;
                return Some(deferred);
            }
            Stage::Steering => motion.steer(bodies, maps, scratch, self.options.seed, stepper.count, meter),
            Stage::Avoidance => return Some(motion.avoid(bodies, maps, scratch, meter)),
            Stage::Movement => {
                motion.advance(bodies, maps, scratch, meter);
                maps.iter_mut().for_each(|map| map.settle());
            }
        }
        Some(0)
    }

    /// Tells the game and the brains who has stopped, and who has come to a link.
    pub(super) fn post_stops(&mut self) {
        for at in 0..self.motion.link_entries().len() {
            let (agent, crossing) = self.motion.link_entries()[at];
            self.mail_mut().post(Topic::Link, agent, [crossing.link.0, crossing.kind as u32, 0]);
        }
        for at in 0..self.motion.stops().len() {
            let (agent, status) = self.motion.stops()[at];
            if self.bodies.handles.contains(agent) {
                self.mail_mut().post(Topic::Stop, agent, [status as u32, 0, 0]);
                self.wake_mind(agent.slot());
            }
        }
        self.motion.forget_events();
        #[cfg(feature = "groups")]
        if self.motion.has_group_news() {
            self.post_groups();
        }
    }

    /// Reads the answers to the last batch, and returns the next. Call it until a batch is empty, counting from 0.
    pub(crate) fn exchange_mail(&mut self, batch: u32) -> &mut [Message] {
        #[cfg(feature = "replay")]
        {
            self.record_answers(batch);
            self.play_end_of_batch();
        }
        self.hear_answers();
        if batch < MAX_BATCHES {
            self.mail_mut().deliver();
        }
        #[cfg(feature = "replay")]
        self.record_end_of_step();
        &mut self.mail_mut().delivered
    }
}
