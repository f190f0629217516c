//! Crossing links. Once begun, a crossing runs to its end whatever orders come, and the agent then finds a new route.

use glam::Vec2;

use super::{Guide, Motion, MoveStatus};
use crate::base::budget::Meter;
use crate::base::math::{max, split};
use crate::grid::Flow;
use crate::map::Maps;
use crate::paths::{Crossing, LinkKind};
use crate::spatial::Bodies;

impl Motion {
    /// The link that the agent is on.
    pub fn crossing(&self, slot: usize) -> Option<&Crossing> {
        self.intents.crossers.iter().find(|crosser| crosser.0 as usize == slot).map(|crosser| &crosser.1)
    }

    pub fn is_crossing(&self, slot: usize) -> bool {
        self.progress.movers[slot].guide == Guide::Cross
    }

    /// The agent has come to the link that its route or its field leads over.
    pub(super) fn reach_link(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let mover = &self.progress.movers[slot];
        let crossing =
            match self.progress.goals.field(mover.goal).map(|field| field.flow_at(bodies.positions[slot], false)) {
                Some(Flow::Gate(crossing)) if mover.guide == Guide::Field => *crossing,
                _ => self.intents.routes[slot].crossing,
            };
        if maps.get(bodies.traits[slot].map).and_then(|map| map.crossing(crossing.link, crossing.from.point)).is_none()
        {
            // It has been shut since. A field will catch up by itself.
            self.progress.movers[slot].stride = 0.0;
            return self.set_out(slot, bodies, maps);
        }
        self.intents.crossers.push((slot as u32, crossing));
        self.progress.entries.push((bodies.handle(slot), crossing));
        self.mount(slot, bodies);
    }

    pub(super) fn mount(&mut self, slot: usize, bodies: &Bodies) {
        let mover = &mut self.progress.movers[slot];
        (mover.guide, mover.stride, mover.coast) = (Guide::Cross, 0.0, 0);
        self.progress.paths.forget(slot);
        self.set_locomotion(slot, bodies, self.locomotion(slot));
    }

    /// Takes the agent off its link where it is, if it is on one, and lets it go on with its order.
    pub fn dismount(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        if !self.is_crossing(slot) {
            return;
        }
        self.intents.crossers.retain(|crosser| crosser.0 as usize != slot);
        self.progress.movers[slot].guide = Guide::Rest;
        self.set_locomotion(slot, bodies, self.locomotion(slot));
        let order = &mut self.intents.orders[slot];
        if order.is_active {
            (order.is_scripted, order.status) = (false, MoveStatus::Moving);
            self.set_out(slot, bodies, maps);
        }
    }

    /// Ends the agent's crossing. A body that the world moves is put at the far end.
    pub fn land(&mut self, slot: usize, bodies: &mut Bodies, maps: &Maps) {
        let Some(&Crossing { to, kind, .. }) = self.crossing(slot) else { return };
        let body = bodies.traits[slot];
        if !body.external {
            let place =
                maps.get(body.map).and_then(|map| map.surface(body.radius).place(to, &mut { Meter::UNLIMITED }));
            bodies.set_spot(slot, place.unwrap_or(to));
            if kind != LinkKind::Walk {
                bodies.previous[slot] = bodies.positions[slot];
            }
        }
        self.dismount(slot, bodies, maps);
    }

    /// Moves those on the links that the world sees to.
    pub(super) fn cross_links(&mut self, bodies: &mut Bodies, maps: &Maps, meter: &mut Meter) {
        // Backwards, since landing removes an entry.
        for at in (0..self.intents.crossers.len()).rev() {
            let Some(&(slot, Crossing { to, kind, .. })) = self.intents.crossers.get(at) else { continue };
            let slot = slot as usize;
            let (mover, body) = (&mut self.progress.movers[slot], bodies.traits[slot]);
            let (heading, distance) = split(to.point - bodies.positions[slot]);
            meter.spend(4);
            if !body.external {
                bodies.previous[slot] = bodies.positions[slot];
            }
            if kind == LinkKind::Walk && heading != Vec2::ZERO {
                (bodies.facings[slot], bodies.velocities[slot]) = (heading, heading * (mover.pace * self.step_hz));
            }
            match kind {
                LinkKind::Walk if distance > max(mover.pace, if body.external { body.radius } else { 0.0 }) => {
                    mover.rank = max(mover.rank - mover.pace, 0.0);
                    if !body.external {
                        bodies.positions[slot] += heading * mover.pace;
                        bodies.set_spot(slot, bodies.spot(slot));
                        bodies.heights[slot] += (to.height - bodies.heights[slot]) * (mover.pace / distance);
                    }
                }
                LinkKind::Walk => self.land(slot, bodies, maps),
                LinkKind::Teleport if !body.external => self.land(slot, bodies, maps),
                _ => {}
            }
        }
    }
}
