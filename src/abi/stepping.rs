//! Running a step from JavaScript, which reads a clock and delivers mail between its stages.

use super::Extent;
use crate::base::budget::{Quota, STAGES, Stage};
use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::base::named::Named;
use crate::world::World;

#[derive(Flat)]
#[flat(result)]
struct Settings {
    step_hz: f64,
    budget_ms: Option<f64>,
    budget_work: f64,
}

/// A `StepReport`, with the stages' figures in arrays.
#[derive(Flat)]
#[flat(result)]
struct StepFigures {
    work: [f64; STAGES],
    deferred: [f64; STAGES],
    thinks: u32,
    searches: u32,
    fields: u32,
    is_outrun: bool,
    /// A bit for each stage.
    overloaded: u32,
}

#[calls]
impl World {
    #[export]
    fn settings(&self) -> Settings {
        let options = &self.options;
        Settings { step_hz: options.step_hz, budget_ms: options.budget_ms, budget_work: options.budget_work }
    }

    #[export]
    fn count_steps(&self) -> u32 {
        self.step_count()
    }

    #[export]
    fn hash_world(&self) -> Result<u32> {
        self.hash()
    }

    /// `quota` is the step's milliseconds, and then each stage's price. Under a budget in work units it is ignored.
    #[export]
    fn start_step(&mut self, quota: [f64; 1 + STAGES], is_in_frame: bool) -> Result<()> {
        let [total, prices @ ..] = quota;
        self.begin_step(match self.options.budget_ms {
            Some(_) => Quota { total, prices },
            None => Quota::of_work(self.options.budget_work),
        })?;
        if !is_in_frame {
            self.stop_ticking();
        }
        Ok(())
    }

    /// Runs one stage or round, and returns the stage's number.
    #[export]
    fn advance_step(&mut self) -> usize {
        // A stage that had next to nothing to do is not worth a reading of the clock.
        while let Some(stage) = self.advance() {
            if self.report().stage(stage).work >= 1.0 || self.mail().has_post() || !self.is_stepping() {
                return stage as usize;
            }
        }
        STAGES - 1
    }

    #[export]
    fn step_figures(&self) -> StepFigures {
        let report = self.report();
        let (mut work, mut deferred) = ([0.0; STAGES], [0.0; STAGES]);
        let mut overloaded = 0;
        for (at, &stage) in Stage::ALL.iter().enumerate() {
            (work[at], deferred[at]) = (report.stage(stage).work, report.stage(stage).deferred.into());
            overloaded |= u32::from(self.is_overloaded(stage)) << at;
        }
        let (thinks, searches, fields) = (report.thinks, report.searches, report.fields);
        StepFigures { work, deferred, thinks, searches, fields, is_outrun: report.is_outrun, overloaded }
    }

    /// Takes in the answers to the last batch of messages, and returns the next.
    #[export]
    fn next_mail(&mut self, batch: u32) -> Extent {
        Extent::of(self.exchange_mail(batch))
    }
}
