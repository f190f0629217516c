//! A dash: a straight run at a speed of its own, through other bodies.

use super::{Locomotion, Motion, MoveOptions};
use crate::map::Maps;
use crate::paths::Spot;
use crate::spatial::Bodies;

impl Motion {
    /// Replaces the agent's order, if the dash has not already.
    pub fn dash(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, to: Spot, speed: f32) {
        let (locomotion, order) = (self.locomotion(slot), &self.intents.orders[slot]);
        if locomotion.dash_speed.is_none() || !(order.is_active && order.is_scripted && order.point == to.point) {
            self.set_locomotion(slot, bodies, Locomotion { dash_speed: Some(speed), ..locomotion });
            self.send_along(
                slot,
                bodies,
                maps,
                &[to.point],
                MoveOptions { height: Some(to.height), ..Default::default() },
            );
        }
    }

    pub fn end_dash(&mut self, slot: usize, bodies: &Bodies) {
        if self.locomotion(slot).is_dashing() {
            self.withdraw(slot);
            self.set_locomotion(slot, bodies, Locomotion { dash_speed: None, ..self.locomotion(slot) });
        }
    }
}
