//! Keeping trips under way when the world's origin moves, or a grid scrolls.

use glam::Vec2;

use super::exits::ExitField;
use super::order::Order;
use super::{Intents, Motion, Progress, flag};
use crate::base::handle::Handle;
use crate::base::shift::{Shift, shifted};
use crate::grid::Cell;
use crate::map::Maps;
use crate::spatial::Bodies;

shifted!(Order { point });
shifted!(ExitField { exits });
shifted!(Intents {
    orders,
    routes,
    fields,
    #[cfg(feature = "steering")]
    steerings,
    #[cfg(feature = "steering")]
    steering_states,
    #[cfg(feature = "groups")]
    groups
});
shifted!(Progress { monitors, goals, paths });

impl Motion {
    pub fn shift(&mut self, by: Vec2, bodies: &mut Bodies) {
        bodies.positions.shift(by);
        bodies.previous.shift(by);
        for slot in 0..bodies.slots() {
            let (mover, mut order) = (&mut self.progress.movers[slot], self.intents.orders[slot]);
            // A queue is named after its place.
            if mover.queue == order.queue(slot) {
                order.shift(by);
                mover.queue = order.queue(slot);
            }
            if bodies.handle(slot).is_some() {
                bodies.set_spot(slot, bodies.spot(slot));
                mover.flags |= flag::FRESH;
                self.progress.schedule.wake(slot);
            }
        }
        self.intents.shift(by);
        self.intents.crossers.iter_mut().for_each(|(_, crossing)| crossing.shift(by));
        self.progress.shift(by);
        // Rounding may have put someone a hair inside a wall.
        self.note_edit();
    }

    /// A grid has scrolled, and the numbers of the cells that stay on it have changed by this much.
    pub fn note_scroll(&mut self, map: Handle, by: Cell, bodies: &Bodies, maps: &Maps) {
        self.progress.goals.note_scroll(map, by, maps);
        for slot in bodies.live_slots().filter(|&slot| bodies.traits[slot].map == map) {
            let was_outside = self.progress.movers[slot].is(flag::OUTSIDE);
            self.note_place(slot, bodies, maps);
            if self.progress.movers[slot].is(flag::OUTSIDE) != was_outside && self.intents.orders[slot].is_active {
                self.set_out(slot, bodies, maps);
            }
        }
        self.note_edit();
    }
}
