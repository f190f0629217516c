//! Making searches on a grid faster in advance.

use super::setups::Task;
use super::{MapId, SetupId, World};
use crate::base::error::Result;
use crate::base::flat::calls;
use crate::grid::{Preparation, Preparer};

#[calls]
impl World {
    /// Works out in advance, outside the budget, what makes searches on a grid faster. Building walls does no harm, but
    /// any other edit drops the landmarks.
    #[input]
    pub fn prepare_map(&mut self, map: MapId, #[flat(name = "options")] preparation: Preparation) -> Result<()> {
        Preparer::default().finish(self.maps.require_mut("map", map.0)?.require_grid_mut()?, preparation)
    }

    /// Begins the same, for [`step_setup`](Self::step_setup) to carry out.
    /// An edit of the map meanwhile starts the work again.
    #[input]
    pub fn start_preparation(
        &mut self,
        map: MapId,
        #[flat(name = "options")] preparation: Preparation,
    ) -> Result<SetupId> {
        self.start_checked(Task::Preparation(map.0, preparation))
    }
}
