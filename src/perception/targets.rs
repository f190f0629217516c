//! Letting memories fade, and choosing a target among them.

use super::memory::{Awareness, Memory};
use super::senses::{Sensors, Surroundings};
use super::{Knowledge, Perception};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, min};
use crate::map::Map;
use crate::paths::Spot;
use crate::spatial::Bodies;

/// Threat that has faded to this share of its peak is gone.
const FORGIVEN: f32 = 0.001;

/// What counts in choosing a target, the weightiest first.
#[derive(Clone, Copy)]
struct Rank {
    threat: f32,
    is_within_reach: bool,
    is_present: bool,
    distance: f32,
}

impl Rank {
    const LOWEST: Self = Self { threat: -1.0, is_within_reach: false, is_present: false, distance: 0.0 };

    #[inline(always)]
    fn beats(self, other: Self) -> bool {
        match self {
            _ if self.threat != other.threat => self.threat > other.threat,
            _ if self.is_within_reach != other.is_within_reach => self.is_within_reach,
            _ if self.is_present != other.is_present => self.is_present,
            _ => self.distance < other.distance,
        }
    }
}

impl Memory {
    /// Keeps this share of the threat, and takes in what has been added since the last look.
    #[inline(never)]
    fn fade(&mut self, kept: f32) {
        self.threat = clamp(self.threat * kept + std::mem::take(&mut self.new_threat), 0.0, 1e30);
        self.peak_threat = max(self.peak_threat, self.threat);
        if self.threat < FORGIVEN * self.peak_threat {
            (self.threat, self.peak_threat) = (0.0, 0.0);
        }
    }
}

impl Awareness {
    #[inline(always)]
    fn note_last_known(&mut self, memory: Memory) {
        (self.last_known, self.last_known_height) = (Some(memory.position), Some(memory.height));
    }

    /// Notes the storey of all that has just been sensed. A noise that nobody made is on the listener's.
    #[inline(never)]
    fn note_storeys(&mut self, slot: usize, bodies: &Bodies, now: u32) {
        for memory in self.memories.iter_mut().filter(|memory| memory.sensed == now) {
            memory.height =
                bodies.heights[if bodies.handles.contains(memory.agent) { memory.agent.slot() } else { slot }];
        }
    }
}

impl Perception {
    /// Whether the teams are so small that trying each member beats a search of the index.
    #[cfg(feature = "tactics")]
    pub fn are_few(&mut self, teams: u32, bodies: &Bodies) -> bool {
        self.teams_present(bodies) & teams == 0 || !self.rosters.has_many(teams)
    }

    /// The height of the floor on which the agent last sensed its target.
    pub fn target_height(&self, slot: usize) -> f32 {
        self.knowledge.minds[slot].target.height
    }

    pub fn last_known_height(&self, slot: usize) -> Option<f32> {
        self.knowledge.minds[slot].last_known_height
    }

    /// Fixes the agent's target until step `until`, or with `NONE` lets it choose again.
    pub fn force_target(&mut self, slot: usize, target: Handle, until: u32, bodies: &Bodies) {
        let mind = &mut self.knowledge.minds[slot];
        (mind.target, mind.forced_until) = (Memory { agent: target, is_present: true, ..Memory::default() }, until);
        if bodies.handles.contains(target) {
            Spot { point: mind.target.position, height: mind.target.height } = bodies.spot(target.slot());
            mind.note_last_known(mind.target);
        }
        self.prompt(slot);
    }

    /// Fixes the target by a brain's own rule, or with `NONE` ends that. What the game has fixed comes first.
    #[cfg(feature = "tactics")]
    pub fn prefer_target(&mut self, slot: usize, target: Handle, bodies: &Bodies, now: u32) {
        const BY_RULE: u32 = u32::MAX - 1;
        let mind = &self.knowledge.minds[slot];
        let is_by_rule = mind.forced_until == BY_RULE;
        let is_free = now >= mind.forced_until || !bodies.handles.contains(mind.target.agent);
        if if is_by_rule { mind.target.agent != target } else { is_free && target.is_some() } {
            self.force_target(slot, target, if target.is_some() { BY_RULE } else { 0 }, bodies);
        }
    }

    /// Being hurt gives the attacker away at once, with no reaction delay.
    pub fn add_threat(&mut self, slot: usize, source: Handle, amount: f32, bodies: &Bodies, now: u32) {
        let memory =
            self.knowledge.minds[slot].note(source, bodies.positions[source.slot()], bodies.positions[slot], now, now);
        (memory.new_threat, memory.known) =
            (clamp(memory.new_threat + amount, -memory.threat, 1e30), min(memory.known, now));
        memory.height = bodies.heights[source.slot()];
        self.prompt(slot);
    }

    /// Returns the step at which a reaction delay or a taunt next runs out.
    pub(super) fn choose_target(
        &mut self,
        slot: usize,
        sensors: &Sensors,
        around: &Surroundings,
        meter: &mut Meter,
    ) -> u32 {
        let Knowledge { minds, relations, hidden, .. } = &mut self.knowledge;
        let (mind, Surroundings { bodies, now, .. }) = (&mut minds[slot], *around);
        let steps = now.saturating_sub(std::mem::replace(&mut mind.looked, now)) as f32;
        let kept = if sensors.threat_decay > 0.0 { libm::powf(1.0 - sensors.threat_decay, steps) } else { 1.0 };
        let forced = bodies.position_of(mind.target.agent).filter(|_| now < mind.forced_until);
        if let Some(position) = forced {
            let memory = mind.note(mind.target.agent, position, bodies.positions[slot], now, now);
            (memory.is_present, memory.known) = (true, min(memory.known, now));
        }

        if around.map.is_some_and(Map::has_heights) {
            mind.note_storeys(slot, bodies, now);
        }

        let (team, position, old) = (bodies.traits[slot].team, bodies.positions[slot], mind.target.agent);
        let mut alarm = if forced.is_some() { mind.forced_until } else { u32::MAX };
        let (enemies, mut clue, mut count) = (relations.enemies_of(team), None, 0);
        let (mut best, mut best_rank) = (usize::MAX, Rank::LOWEST);
        let was_cut_off = std::mem::take(&mut mind.is_cut_off);
        meter.spend(2 * mind.memories.len() as u32);
        for at in 0..mind.memories.len() {
            let memory = &mut mind.memories[at];
            let is_kept = if memory.known > now {
                alarm = min(alarm, memory.known);
                memory.is_present || memory.pending.is_some()
            } else {
                let is_alive = bodies.handles.contains(memory.agent);
                if let Some(sensation) = memory.pending.take().filter(|_| is_alive || !memory.agent.is_some()) {
                    self.news.push((sensation, memory.agent));
                    clue = Some(*memory);
                }
                if memory.peak_threat != 0.0 || memory.new_threat != 0.0 {
                    memory.fade(kept);
                }
                let is_current = memory.agent == old;
                let is_forced = is_current && forced.is_some();
                let is_foe = is_alive
                    && (is_forced
                        || hidden.is_targetable(memory.agent.slot())
                            && (memory.threat > 0.0 || enemies >> bodies.traits[memory.agent.slot()].team & 1 != 0));
                let is_kept = is_foe && now.saturating_sub(memory.sensed) <= sensors.memory;
                if is_kept {
                    let edge = if is_current { 1.0 + sensors.stickiness } else { 1.0 };
                    let rank = Rank {
                        threat: if is_forced { f32::INFINITY } else { memory.threat * edge },
                        is_within_reach: !was_cut_off || around.can_reach(slot, memory.agent.slot(), meter),
                        is_present: memory.is_present,
                        distance: memory.position.distance(position) / edge,
                    };
                    if !rank.is_within_reach {
                        mind.is_cut_off = true;
                    }
                    if rank.beats(best_rank) {
                        (best, best_rank) = (count, rank);
                    }
                }
                is_kept
            };
            if count != at {
                mind.memories[count] = mind.memories[at];
            }
            count += usize::from(is_kept);
        }
        mind.memories.truncate(count);
        let best = mind.memories.get(best).copied().unwrap_or_default();
        if forced.is_none() {
            mind.forced_until = 0;
        }
        let is_newer =
            best.agent.is_some() && (best.is_present || best.agent != old || best.sensed != mind.target.sensed);
        if let Some(newest) = if is_newer { Some(best) } else { clue } {
            mind.note_last_known(newest);
        }
        mind.target = best;
        alarm
    }

    /// The agent's target, or `NONE` for its loss, if that has changed since this was last asked.
    #[inline(always)]
    pub fn new_target(&mut self, slot: usize) -> Option<Handle> {
        let mind = &mut self.knowledge.minds[slot];
        (std::mem::replace(&mut mind.announced, mind.target.agent) != mind.target.agent).then_some(mind.target.agent)
    }
}
