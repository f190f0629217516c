//! Noises and alerts, kept until each listener has had its turn.

use std::collections::VecDeque;

use glam::Vec2;

use super::memory::Sensation;
use super::senses::{Sensors, Surroundings};
use super::{Knowledge, Perception};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::shift::Shift;
use crate::spatial::Bodies;

/// A stimulus waits for its listeners until it is this many steps old, or this many newer ones have come.
const MAX_AGE: u32 = 1024;
const MAX_STIMULI: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Stimulus {
    step: u32,
    origin: Vec2,
    range: f32,
    /// Whom it gives away, if anyone, and where.
    subject: Handle,
    position: Vec2,
    /// For an alert, who calls and on which team. Walls do not stop one.
    caller: Option<(Handle, u8)>,
}
stored!(Stimulus { step, origin, range, subject, position, caller });

#[derive(Default)]
pub struct Stimuli {
    latest: VecDeque<Stimulus>,
    pub count: u32,
}
stored!(Stimuli { latest, count });

impl Shift for Stimuli {
    fn shift(&mut self, by: Vec2) {
        for stimulus in &mut self.latest {
            stimulus.origin.shift(by);
            stimulus.position.shift(by);
        }
    }
}

impl Stimuli {
    fn add(&mut self, stimulus: Stimulus) {
        while self.latest.front().is_some_and(|oldest| {
            self.latest.len() >= MAX_STIMULI || stimulus.step.saturating_sub(oldest.step) > MAX_AGE
        }) {
            self.latest.pop_front();
        }
        self.latest.push_back(stimulus);
        self.count = self.count.wrapping_add(1);
    }
}

impl Perception {
    pub fn make_noise(&mut self, origin: Vec2, range: f32, source: Handle, step: u32) {
        self.knowledge.stimuli.add(Stimulus { step, origin, range, subject: source, position: origin, caller: None });
    }

    /// Tells the allies within `range` what the agent in `slot` knows: its target, or else its last known place.
    pub fn alert(&mut self, slot: usize, range: f32, bodies: &Bodies, step: u32) {
        let origin = bodies.positions[slot];
        let (subject, position) =
            self.target(slot, bodies).unwrap_or((Handle::NONE, self.last_known(slot).unwrap_or(origin)));
        let caller = Some((bodies.handle(slot), bodies.traits[slot].team));
        self.knowledge.stimuli.add(Stimulus { step, origin, range, subject, position, caller });
    }

    pub(super) fn listen(&mut self, slot: usize, sensors: &Sensors, around: &Surroundings, meter: &mut Meter) {
        let Knowledge { minds, stimuli, relations, .. } = &mut self.knowledge;
        let (mind, Surroundings { bodies, map, now }) = (&mut minds[slot], *around);
        let (position, team) = (bodies.positions[slot], bodies.traits[slot].team);
        let unheard = stimuli.count.wrapping_sub(std::mem::replace(&mut mind.stimuli_heard, stimuli.count)) as usize;
        for number in stimuli.latest.len().saturating_sub(unheard)..stimuli.latest.len() {
            let stimulus = &stimuli.latest[number];
            meter.spend(1);
            let subject = Some(stimulus.subject).filter(|&subject| bodies.handles.contains(subject));
            if subject.is_some_and(|subject| !relations.are_enemies(team, bodies.traits[subject.slot()].team)) {
                continue;
            }
            let distance = position.distance(stimulus.origin);
            let reaches = match stimulus.caller {
                Some((caller, side)) => {
                    distance <= stimulus.range && caller != bodies.handle(slot) && relations.are_allies(team, side)
                }
                None => {
                    let mut range = stimulus.range * sensors.hearing;
                    if let Some(map) = map.filter(|_| distance < range) {
                        (0..map.walls_between(bodies.spot(slot), stimulus.origin, meter))
                            .for_each(|_| range *= sensors.through_walls);
                    }
                    distance < range
                }
            };
            if reaches {
                let memory = mind.note(
                    subject.unwrap_or_default(),
                    stimulus.position,
                    position,
                    now,
                    now.saturating_add(sensors.delay),
                );
                memory.pending = memory.pending.or(Some(if stimulus.caller.is_some() {
                    Sensation::Alerted
                } else {
                    Sensation::Heard
                }));
            }
        }
    }
}
