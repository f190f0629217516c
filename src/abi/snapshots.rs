//! Saving and restoring.

use super::Extent;
use super::instance::scratch;
use crate::base::error::Result;
use crate::base::flat::calls;
use crate::world::World;

#[calls]
impl World {
    #[export]
    fn write_snapshot(&self) -> Result<Extent> {
        let bytes = &mut scratch().bytes;
        self.snapshot_into(bytes).map(|()| Extent::of(bytes))
    }

    /// A snapshot of the maps alone.
    #[export]
    fn write_maps(&mut self) -> Result<Extent> {
        scratch().bytes = self.snapshot_maps()?;
        Ok(Extent::of(&scratch().bytes))
    }

    /// Run ids are shifted by `epoch`. Returns whether the brains, and so the sites, are those that the world had.
    #[export]
    fn read_snapshot(&mut self, snapshot: &[u8], epoch: u32) -> Result<bool> {
        self.replace(snapshot).inspect(|_| self.brains.state.mail.epoch = epoch)
    }
}
