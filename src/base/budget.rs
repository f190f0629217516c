//! Counting work, and sharing a step's quota among its stages. Nothing here reads a clock.

use super::codec::stored;
use super::math::{max, min};
use super::named::{Named, named_enum};

/// Work is counted in ticks. The public work unit is this many: about one node of a path search.
pub const TICKS_PER_UNIT: u32 = 16;

named_enum! {
    /// The parts of a step, in the order in which they run.
    pub enum Stage {
        /// Tending the index of where agents are.
        Index = "index",
        /// Noticing others, and choosing targets.
        Senses = "senses",
        /// Thinking.
        Brains = "brains",
        /// Searches, flow fields and route checks.
        Paths = "paths",
        /// Choosing each agent's heading.
        Steering = "steering",
        /// Keeping bodies apart.
        Avoidance = "avoidance",
        /// Moving bodies, and sliding them along walls.
        Movement = "movement",
    }
}

pub const STAGES: usize = Stage::ALL.len();

impl Stage {
    /// Whether the stage leaves work for later when the quota is short. The others always finish.
    pub(crate) fn can_defer(self) -> bool {
        !matches!(self, Self::Index | Self::Steering | Self::Movement)
    }
}

/// Counts the ticks of one piece of work against an allowance.
#[derive(Clone, Copy, Default)]
pub struct Meter {
    spent: u64,
    allowance: u64,
}

impl Meter {
    pub const UNLIMITED: Self = Self::new(u64::MAX);

    pub const fn new(allowance: u64) -> Self {
        Self { spent: 0, allowance }
    }

    #[inline(always)]
    pub fn spend(&mut self, ticks: u32) {
        self.spent += u64::from(ticks);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.allowance
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.allowance.saturating_sub(self.spent)
    }

    /// Runs `work` on a meter of at most `ticks`, and charges this one with what it used.
    #[inline(always)]
    pub fn lend<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Meter) -> T) -> T {
        let mut part = Meter::new(min(ticks, self.left()));
        let result = work(&mut part);
        self.spent += part.spent;
        result
    }
}

/// What one stage did in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StageReport {
    /// Work units spent.
    pub work: f64,
    /// Agents or jobs left waiting for a later step.
    pub deferred: u32,
    /// The steps in a row in which it has left some waiting.
    pub behind_for: u32,
}
stored!(StageReport { work, deferred, behind_for });

/// How much work a step may do.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub total: f64,
    /// What a work unit of each stage counts for. The shim prices them in milliseconds; a fixed quota prices all at 1.
    pub prices: [f64; STAGES],
}

impl Quota {
    pub fn of_work(total: f64) -> Self {
        Self { total, prices: [1.0; STAGES] }
    }

    fn price_of(&self, stage: Stage, reports: &[StageReport; STAGES]) -> f64 {
        reports[stage as usize].work * self.prices[stage as usize]
    }

    /// The allowance of `stage`. `reports` holds this step's for the earlier stages and the last step's for the rest.
    ///
    /// Later stages keep what they needed last time, up to an equal share. Each stage gets a sliver even when movement
    /// alone exceeds the quota, so that nothing starves.
    pub fn meter(&self, stage: Stage, reports: &[StageReport; STAGES]) -> Meter {
        if !stage.can_defer() || self.total == f64::INFINITY {
            return Meter::UNLIMITED;
        }
        let waits = |other: &&Stage| **other as usize > stage as usize && other.can_defer();
        let settled = Stage::ALL.iter().filter(|other| **other != stage && !waits(other));
        let spare = max(self.total - settled.map(|&other| self.price_of(other, reports)).sum::<f64>(), 0.0);
        let share = spare / (1 + Stage::ALL.iter().filter(waits).count()) as f64;
        let claim = |&other: &Stage| match reports[other as usize].deferred {
            0 => min(self.price_of(other, reports), share),
            _ => share,
        };
        let mine = max(spare - Stage::ALL.iter().filter(waits).map(claim).sum::<f64>(), self.total / 16.0);
        Meter::new(max((mine / self.prices[stage as usize] * f64::from(TICKS_PER_UNIT)) as u64, 1))
    }

    /// Whether the stages that cannot wait took more than the whole quota.
    pub fn is_outrun(&self, reports: &[StageReport; STAGES]) -> bool {
        let price = |stage| self.price_of(stage, reports);
        price(Stage::Index) + price(Stage::Steering) + price(Stage::Movement) > self.total
    }
}
