//! The places that brains remember, when the world's origin moves.

use glam::Vec2;

use super::mind::Mind;
use super::{Brains, Value, Vars};
use crate::base::shift::{Shift, shifted};
use crate::paths::Spot;

shifted!(Mind { home, patrol });

impl Shift for Vars {
    fn shift(&mut self, by: Vec2) {
        for var in &mut self.0 {
            if let Value::Point(point) | Value::Spot(Spot { point, .. }) = &mut var.value {
                point.shift(by);
            }
        }
    }
}

impl Shift for Brains {
    fn shift(&mut self, by: Vec2) {
        self.state.minds.shift(by);
        self.state.blackboard.shift(by);
        self.state.focus.iter_mut().for_each(|(point, _)| point.shift(by));
        #[cfg(feature = "tactics")]
        self.tactics.shift(by);
        self.touch_all();
    }
}
