//! Checking the motion that has been read from a snapshot, and working out the parts that are not stored.

use super::{Guide, Intents, Motion, Mover, Progress};
use crate::base::codec::are_below;
use crate::map::Maps;
use crate::spatial::Bodies;

impl Intents {
    /// How many slots may be steered, or `None` if one has a steering that does not exist.
    fn steered_slots(&self) -> Option<usize> {
        #[cfg(feature = "steering")]
        return self
            .steering_states
            .iter()
            .all(|state| (state.steering as usize) < self.steerings.len())
            .then_some(self.steering_states.len());
        #[cfg(not(feature = "steering"))]
        Some(0)
    }

    fn fit(&self, slots: usize, maps: &mut Maps) -> bool {
        let Self { locomotions, orders, routes, effects, affected, crossers, fields, .. } = self;
        #[cfg(feature = "inertia")]
        if !self.inertias.fit(slots) {
            return false;
        }
        #[cfg(feature = "groups")]
        if !self.groups.fit(slots, maps) {
            return false;
        }
        [locomotions.len(), orders.len(), routes.len(), effects.len()] == [slots; 4]
            && are_below(affected, slots)
            && crossers.iter().all(|crosser| (crosser.0 as usize) < slots)
            && self
                .steered_slots()
                .is_some_and(|steered| steered <= slots && !orders[steered..].iter().any(|order| order.is_steered))
            && fields.iter().all(|field| {
                !field.exits.is_empty() && maps.get_mut(field.map).is_some_and(|map| map.admit(field.radius).is_ok())
            })
    }
}

impl Motion {
    /// Whether it fits together. Without its progress, every trip is planned again.
    pub fn revive(&mut self, has_progress: bool, bodies: &mut Bodies, maps: &mut Maps) -> bool {
        self.intents.fit(bodies.slots(), maps)
            && if has_progress { self.take_up_progress(bodies, maps) } else { self.start_afresh(bodies, maps) }
    }

    fn take_up_progress(&mut self, bodies: &mut Bodies, maps: &Maps) -> bool {
        let Progress { movers, monitors, ways, rates, schedule, goals, paths, .. } = &mut self.progress;
        let slots = bodies.slots();
        let is_sound = [movers.len(), monitors.len(), ways.len(), rates.len()] == [slots; 4]
            && bodies.index.revive(bodies.handles.by_slot(), &bodies.positions)
            && schedule.revive(slots)
            && paths.fits(slots)
            && !movers[self.intents.steered_slots().unwrap_or(0)..].iter().any(|mover| mover.guide == Guide::Free)
            && movers.iter().all(|mover| mover.is_sound() && goals.hold(mover.goal) == mover.goal)
            && self.intents.fields.iter().all(|field| goals.hold(field.goal) == field.goal)
            && goals.revive(maps);
        for slot in (0..slots).filter(|_| is_sound) {
            self.progress.integrator.add(slot);
            if bodies.handle(slot).is_some() {
                self.apply_locomotion(slot, bodies);
                self.progress.integrator.enrol(slot, &self.progress.movers[slot]);
            } else {
                self.progress.goals.leave(std::mem::replace(&mut self.progress.movers[slot], Mover::IDLE).goal);
            }
        }
        is_sound
    }

    fn start_afresh(&mut self, bodies: &mut Bodies, maps: &Maps) -> bool {
        bodies.index.reset(bodies.slots());
        for slot in 0..bodies.slots() {
            self.progress.add(slot);
            if bodies.handle(slot).is_some() {
                let layer = self.locomotion(slot).avoidance.layer(bodies.traits[slot].radius);
                bodies.index.insert(slot, layer, &bodies.positions, &bodies.traits);
            }
        }
        let is_sound = self.intents.fields.iter_mut().all(|field| {
            self.progress.goals.pin(field, Default::default(), maps).map(|goal| field.goal = goal).is_ok()
        });
        for slot in bodies.live_slots().filter(|_| is_sound) {
            self.rescale(slot, bodies);
            if self.crossing(slot).is_some() {
                self.mount(slot, bodies);
            }
            self.note_place(slot, bodies, maps);
            if self.intents.orders[slot].is_holding {
                self.note_holder(slot);
            }
            if self.intents.orders[slot].is_active {
                self.begin_trip(slot);
                self.set_out(slot, bodies, maps);
            }
        }
        is_sound
    }
}
