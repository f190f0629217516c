//! Noises and alerts, kept until each listener has had its turn.

use std::collections::VecDeque;

use glam::Vec2;

use super::memory::Sensation;
use super::senses::{Acuity, Surroundings};
use super::{Knowledge, Perception};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::spatial::Bodies;

/// A call waits for its listeners until it is this many steps old, or this many newer ones have come.
const MAX_AGE: u32 = 1024;
const MAX_CALLS: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Call {
    step: u32,
    origin: Vec2,
    range: f32,
    /// Whom it gives away, if anyone, and where.
    subject: Handle,
    position: Vec2,
    /// For an alert, who calls and on which team. Walls do not stop one.
    caller: Option<(Handle, u8)>,
}
stored!(Call { step, origin, range, subject, position, caller });

#[derive(Default)]
pub struct Calls {
    latest: VecDeque<Call>,
    pub count: u32,
}
stored!(Calls { latest, count });

impl Calls {
    fn add(&mut self, call: Call) {
        while self
            .latest
            .front()
            .is_some_and(|oldest| self.latest.len() >= MAX_CALLS || call.step.saturating_sub(oldest.step) > MAX_AGE)
        {
            self.latest.pop_front();
        }
        self.latest.push_back(call);
        self.count = self.count.wrapping_add(1);
    }
}

impl Perception {
    pub fn make_noise(&mut self, origin: Vec2, range: f32, source: Handle, step: u32) {
        self.knowledge.calls.add(Call { step, origin, range, subject: source, position: origin, caller: None });
    }

    /// Tells the allies within `range` what the agent in `slot` knows: its target, or else its last known place.
    pub fn alert(&mut self, slot: usize, range: f32, bodies: &Bodies, step: u32) {
        let origin = bodies.positions[slot];
        let (subject, position) =
            self.target(slot, bodies).unwrap_or((Handle::NONE, self.last_known(slot).unwrap_or(origin)));
        let caller = Some((bodies.handle(slot), bodies.traits[slot].team));
        self.knowledge.calls.add(Call { step, origin, range, subject, position, caller });
    }

    pub(super) fn listen(&mut self, slot: usize, acuity: &Acuity, around: &Surroundings, meter: &mut Meter) {
        let Knowledge { minds, calls, relations, .. } = &mut self.knowledge;
        let (mind, Surroundings { bodies, map, now }) = (&mut minds[slot], *around);
        let (position, team) = (bodies.positions[slot], bodies.traits[slot].team);
        let unheard = calls.count.wrapping_sub(std::mem::replace(&mut mind.calls_heard, calls.count)) as usize;
        for number in calls.latest.len().saturating_sub(unheard)..calls.latest.len() {
            let call = &calls.latest[number];
            meter.spend(1);
            let subject = Some(call.subject).filter(|&subject| bodies.handles.contains(subject));
            if subject.is_some_and(|subject| !relations.are_enemies(team, bodies.traits[subject.slot()].team)) {
                continue;
            }
            let distance = position.distance(call.origin);
            let reaches = match call.caller {
                Some((caller, side)) => {
                    distance <= call.range && caller != bodies.handle(slot) && relations.are_allies(team, side)
                }
                None => {
                    let mut range = call.range * acuity.hearing;
                    if let Some(map) = map.filter(|_| distance < range) {
                        (0..map.walls_between(bodies.spot(slot), call.origin, meter))
                            .for_each(|_| range *= acuity.through_walls);
                    }
                    distance < range
                }
            };
            if reaches {
                let memory = mind.note(
                    subject.unwrap_or_default(),
                    call.position,
                    position,
                    now,
                    now.saturating_add(acuity.delay),
                );
                memory.pending =
                    memory.pending.or(Some(if call.caller.is_some() { Sensation::Alerted } else { Sensation::Heard }));
            }
        }
    }
}
