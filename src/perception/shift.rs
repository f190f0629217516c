//! The places that agents know of, when the world's origin moves.

use glam::Vec2;

use super::Perception;
use super::memory::{Awareness, Memory};
use crate::base::shift::{Shift, shifted};

shifted!(Memory { position });
shifted!(Awareness { memories, target, last_known });

impl Shift for Perception {
    fn shift(&mut self, by: Vec2) {
        self.knowledge.minds.shift(by);
        self.knowledge.stimuli.shift(by);
    }
}
