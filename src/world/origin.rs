//! Moving the origin, so that an endless world keeps its numbers small and exact.

use glam::Vec2;

use super::World;
use crate::base::error::{Result, is_point, require, require_point};
use crate::base::flat::calls;
use crate::base::shift::Shift;
use crate::map::shift_maps;

#[calls]
impl World {
    /// Makes `origin` the point (0, 0), by taking it from every position that the world holds. Points that are written in
    /// a brain stay as they are written.
    #[input]
    pub fn shift_origin(&mut self, origin: Vec2) -> Result<()> {
        self.require_idle()?;
        require_point("x and y", origin)?;
        let (by, positions) = (-origin, &self.bodies.positions);
        let stay_in_range = self.bodies.live_slots().all(|slot| is_point(positions[slot] + by));
        require(stay_in_range, "x and y", "such that every agent stays within 16000000 of the origin")?;
        shift_maps(&mut self.maps, by)?;
        self.links.iter_mut().for_each(|(_, link)| link.shift(by));
        self.graphs.shift(by);
        self.searches.shift(by);
        #[cfg(feature = "setups")]
        self.setups.shift(by);
        self.motion.shift(by, &mut self.bodies);
        #[cfg(feature = "brains")]
        self.perception.shift(by);
        #[cfg(feature = "brains")]
        self.brains.shift(by);
        Ok(())
    }
}
