//! What one agent remembers.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::max;
use crate::base::named::named_enum;

/// The most that one agent keeps in mind. Beyond it, the one that matters least is forgotten.
pub const MAX_MEMORIES: usize = 8;

named_enum! {
    /// Something that an agent has noticed. Its brain gets an event of the same name.
    #[derive(Default)]
    pub enum Sensation {
        /// An enemy has come into view.
        #[default]
        Seen = "seen",
        /// An enemy has gone out of view.
        Lost = "lost",
        /// A noise.
        Heard = "heard",
        /// An enemy has touched it.
        Touched = "touched",
        /// An ally has called for help.
        Alerted = "alerted",
        /// It has strayed too far from home, and forgotten everyone.
        Leashed = "leashed",
    }
}

#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// `NONE` for a noise that nobody was seen to make.
    pub agent: Handle,
    pub position: Vec2,
    /// Of the floor there. It is kept only on a map that has storeys.
    pub height: f32,
    /// The step at which it was last sensed.
    pub sensed: u32,
    /// The step from which the agent reacts to it.
    pub known: u32,
    pub threat: f32,
    /// Threat added since the last look, which has not yet begun to fade, and the most that there has been.
    pub new_threat: f32,
    pub peak_threat: f32,
    /// Sensed at the last look, so that its true position may be used.
    pub is_present: bool,
    pub is_visible: bool,
    pub is_touching: bool,
    /// What to announce once the reaction delay is over.
    pub pending: Option<Sensation>,
}
stored!(Memory {
    agent,
    position,
    height,
    sensed,
    known,
    threat,
    new_threat,
    peak_threat,
    is_present,
    is_visible,
    is_touching,
    pending
});

impl Memory {
    /// Takes in whether its agent is visible and touching now.
    #[inline(always)]
    pub fn update(&mut self, (is_visible, is_touching): (bool, bool), position: Vec2, now: u32) {
        if is_visible && !self.is_visible {
            self.pending = Some(Sensation::Seen);
        } else if is_touching && !self.is_touching {
            self.pending = self.pending.or(Some(Sensation::Touched));
        } else if self.is_visible && !is_visible {
            // A glimpse shorter than the reaction delay goes unnoticed.
            self.pending = (self.known <= now).then_some(Sensation::Lost);
        }
        (self.is_visible, self.is_touching, self.is_present) = (is_visible, is_touching, is_visible || is_touching);
        if self.is_present {
            (self.position, self.sensed) = (position, now);
        }
    }

    #[inline(always)]
    pub fn total_threat(&self) -> f32 {
        max(self.threat + self.new_threat, 0.0)
    }
}

#[derive(Clone, Default)]
pub struct Awareness {
    pub memories: Vec<Memory>,
    /// A copy of the target's memory.
    pub target: Memory,
    /// The target is forced until this step, by the game or by a taunt.
    pub forced_until: u32,
    pub last_known: Option<Vec2>,
    pub last_known_height: Option<f32>,
    pub is_leashed: bool,
    /// It knows of an enemy that it cannot get to, and so asks the map about each.
    pub is_cut_off: bool,
    /// The target that the game was last told of.
    pub announced: Handle,
    /// Strangers nearer than the root of this are skipped in the next look.
    pub look_beyond: f32,
    /// The step of its last look.
    pub looked: u32,
    /// How many of the world's stimuli it has been through.
    pub stimuli_heard: u32,
}
stored!(Awareness {
    memories,
    target,
    forced_until,
    last_known,
    last_known_height,
    is_leashed,
    is_cut_off,
    announced,
    look_beyond,
    looked,
    stimuli_heard
});

impl Awareness {
    /// Readies it for a new agent, keeping the list's memory.
    pub fn begin(&mut self, stimuli_heard: u32) {
        self.memories.clear();
        *self = Self { memories: std::mem::take(&mut self.memories), stimuli_heard, ..Self::default() };
    }

    /// Whether it has nobody in mind, and has been through this many of the world's stimuli.
    #[inline(always)]
    pub fn is_blank(&self, stimuli: u32) -> bool {
        self.memories.is_empty() && !self.target.agent.is_some() && self.stimuli_heard == stimuli
    }

    pub fn recall(&self, agent: Handle) -> Option<&Memory> {
        self.memories.iter().find(|memory| memory.agent == agent && agent.is_some())
    }

    /// The memory that matters least to an agent at `eye`: the one of least threat, then the oldest, then the furthest.
    #[inline(never)]
    fn least(&self, eye: Vec2) -> usize {
        let (mut least, mut threat, mut sensed, mut squared) = (0, f32::INFINITY, 0, 0.0);
        for (at, memory) in self.memories.iter().enumerate() {
            let (own_threat, own_squared) = (memory.total_threat(), memory.position.distance_squared(eye));
            let is_less = own_threat < threat
                || own_threat == threat && (memory.sensed < sensed || memory.sensed == sensed && own_squared > squared);
            if is_less && (memory.agent != self.target.agent || !memory.agent.is_some()) {
                (least, threat, sensed, squared) = (at, own_threat, memory.sensed, own_squared);
            }
        }
        least
    }

    /// The squared distance within which a stranger is worth forgetting someone for, if it comes to that.
    #[inline(always)]
    pub fn room(&self, eye: Vec2) -> f32 {
        if self.memories.len() < MAX_MEMORIES {
            return f32::INFINITY;
        }
        match &self.memories[self.least(eye)] {
            least if !least.is_present => f32::INFINITY,
            least if least.total_threat() > 0.0 => 0.0,
            // It must be clearly nearer, or two at the same distance would keep replacing each other.
            least => least.position.distance_squared(eye) / 1.5,
        }
    }

    /// Notes `agent` at `position` now. If it is new, the agent at `eye` reacts to it from step `known`.
    pub fn note(&mut self, agent: Handle, position: Vec2, eye: Vec2, now: u32, known: u32) -> &mut Memory {
        let at = self.memories.iter().position(|memory| memory.agent == agent).unwrap_or_else(|| {
            if self.memories.len() >= MAX_MEMORIES {
                self.memories.remove(self.least(eye));
            }
            self.memories.push(Memory { agent, known, ..Memory::default() });
            self.memories.len() - 1
        });
        let memory = &mut self.memories[at];
        (memory.position, memory.sensed) = (position, now);
        memory
    }
}
