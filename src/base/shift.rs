//! Moving every stored position when the world's origin moves.
#![cfg_attr(not(feature = "endless"), allow(dead_code, reason = "types say how they shift in every build"))]

use glam::Vec2;

use super::error::MAX_DISTANCE;
use super::handle::Pool;
use super::math::clamp;

/// Something that holds positions in world units. Directions and offsets are left as they are.
pub trait Shift {
    fn shift(&mut self, by: Vec2);
}

impl Shift for Vec2 {
    /// What a free slot or an ended order has left behind drifts ever further, and must stay in range.
    #[inline(never)]
    fn shift(&mut self, by: Vec2) {
        *self = (*self + by).map(|coordinate| clamp(coordinate, -MAX_DISTANCE, MAX_DISTANCE));
    }
}

impl<T: Shift> Shift for [T] {
    fn shift(&mut self, by: Vec2) {
        self.iter_mut().for_each(|item| item.shift(by));
    }
}

impl<T: Shift> Shift for Option<T> {
    fn shift(&mut self, by: Vec2) {
        self.as_mut_slice().shift(by);
    }
}

impl<T: Shift> Shift for Box<T> {
    fn shift(&mut self, by: Vec2) {
        T::shift(self, by);
    }
}

impl<T: Shift> Shift for Pool<T> {
    fn shift(&mut self, by: Vec2) {
        self.iter_mut().for_each(|item| item.shift(by));
    }
}

/// Implements [`Shift`] for a struct, given the fields that hold positions.
macro_rules! shifted {
    ($name:ident { $($(#[$meta:meta])* $field:ident),+ $(,)? }) => {
        impl $crate::base::shift::Shift for $name {
            fn shift(&mut self, by: glam::Vec2) {
                $($(#[$meta])* self.$field.shift(by);)+
            }
        }
    };
}
pub(crate) use shifted;
