//! What an agent remembers, for inspection.

use super::Perception;
use crate::base::report::reported;
use crate::spatial::Bodies;

reported! {
    /// Someone, or a noise, that an agent has in mind.
    pub struct MemoryReport {
        /// 0 for a noise.
        agent: u32,
        /// Where it was last sensed.
        x: f64,
        /// The same, along the second axis.
        y: f64,
        /// Whether it was in view at the last look.
        visible: bool,
        /// Seconds since it was last sensed.
        age: f64,
        /// How much the agent wants to fight it.
        threat: f64,
    }
}

impl Perception {
    pub fn report_memories(&self, slot: usize, bodies: &Bodies, now: u32, step_hz: f64) -> Vec<MemoryReport> {
        let memories = self.knowledge.minds[slot].memories.iter();
        let alive = memories.filter(|memory| !memory.agent.is_some() || bodies.handles.contains(memory.agent));
        alive
            .map(|memory| MemoryReport {
                agent: memory.agent.0,
                x: memory.position.x.into(),
                y: memory.position.y.into(),
                visible: memory.is_visible,
                age: if memory.is_present { 0.0 } else { f64::from(now.saturating_sub(memory.sensed)) / step_hz },
                threat: memory.total_threat().into(),
            })
            .collect()
    }
}
