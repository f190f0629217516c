//! Movement classes: what each kind of ground costs one kind of mover.

use std::ops::RangeInclusive;

use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::Flat;
use crate::base::math::clamp;

/// What distance may be multiplied by.
pub const COSTS: RangeInclusive<f32> = 0.001..=1_000_000.0;

/// How one kind of mover, such as a swimmer, finds a map.
#[derive(Clone, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct MovementClass {
    /// What the map's own costs are multiplied by, for each terrain number. Infinity blocks. Those left out are 1.
    pub costs: Vec<f32>,
    /// The walls of a grid do not stop it.
    pub crosses_walls: bool,
}
stored!(MovementClass { costs, crosses_walls });

impl MovementClass {
    pub(crate) fn check(&self) -> Result<()> {
        let is_cost = |cost: &f32| COSTS.contains(cost) || *cost == f32::INFINITY;
        require(self.costs.len() <= 256, "costs", "at most 256 entries long, one for each terrain")?;
        require(self.costs.iter().all(is_cost), "costs", "between 0.001 and 1000000, or Infinity to block")
    }

    /// What ground of this terrain and this cost costs the class. `None` if it cannot go there.
    pub(crate) fn cost(&self, terrain: u8, cost: f32) -> Option<f32> {
        let factor = self.costs.get(terrain as usize).copied().unwrap_or(1.0);
        factor.is_finite().then(|| clamp(factor * cost, *COSTS.start(), *COSTS.end()))
    }
}
