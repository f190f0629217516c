//! Making and freeing worlds.

use crate::base::error::Result;
use crate::base::flat::calls;
use crate::base::handle::{Handle, Pool};
use crate::world::{World, WorldOptions};

const DEFAULT_BUDGET_MS: f64 = 2.0;

/// The worlds of one instance.
#[derive(Default)]
pub struct Runtime {
    pub(super) worlds: Pool<Box<World>>,
}

#[calls]
impl Runtime {
    #[export]
    fn create_world(
        &mut self,
        seed: Option<u64>,
        step_hz: Option<f64>,
        budget_ms: Option<f64>,
        budget_work: Option<f64>,
    ) -> Result<Handle> {
        let default = WorldOptions::default();
        let options = WorldOptions {
            seed: seed.unwrap_or(default.seed),
            step_hz: step_hz.unwrap_or(default.step_hz),
            budget_work: budget_work.unwrap_or(default.budget_work),
            budget_ms: budget_ms.or(budget_work.is_none().then_some(DEFAULT_BUDGET_MS)),
        };
        self.worlds.insert("worlds", Box::new(World::new(options)?))
    }

    #[export]
    fn dispose_world(&mut self, world: Handle) -> Result<()> {
        self.worlds.remove("world", world).map(drop)
    }
}
