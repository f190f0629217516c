//! Doing nothing for a while.

use crate::brain::expr::Duration;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};

definition! {
    /// Waits, and then succeeds.
    pub struct WaitNode {
        /// How long. Without it, the wait lasts until something interrupts it.
        seconds: Option<Duration>,
    }
}

const DEADLINE: usize = 0;

impl Behavior for WaitNode {
    fn slots(&self) -> usize {
        1
    }

    fn start(&self, think: &mut Think, at: Slots) {
        let deadline = self.seconds.map_or(u32::MAX, |seconds| think.deadline_from_now(seconds, at));
        think.set(at, DEADLINE, deadline);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        Ok(if think.has_come(think.get(at, DEADLINE)) { Status::Success } else { Status::Running })
    }
}
