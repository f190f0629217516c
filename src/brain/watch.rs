//! Waiting with a target. Its distance changes at every step, but a think that only compares the distance with limits goes the
//! same way until one of them is crossed. That takes far less to test than the think.

use super::expr::Location;
use super::think::{Scene, Think};
use crate::base::codec::stored;
use crate::base::math::{max, min};
use crate::perception::Building;

/// What must stay true of a target in plain view for a think to go as the last did.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    /// Its distance is between these.
    near: f32,
    far: f32,
    radius: f32,
    /// The agent is chasing it, to within this range.
    chase: Option<f32>,
}
stored!(Watch { near, far, radius, chase });

impl Watch {
    #[inline(never)]
    pub fn holds(&self, slot: usize, scene: &Scene) -> bool {
        let Some(target) = scene.perception.target_in_view(slot, scene.bodies) else { return false };
        let distance = scene.bodies.positions[target.slot()].distance(scene.bodies.positions[slot]);
        self.near < distance
            && distance < self.far
            && self.radius == scene.bodies.traits[target.slot()].radius
            && (self.chase.is_none() || self.chase == scene.motion.chase_range(slot, target))
            && !(Building::is_possible(target.slot(), scene.bodies) && is_building(target.slot(), slot, scene))
    }
}

/// Walls may go up round a target at any time.
#[inline(never)]
fn is_building(target: usize, viewer: usize, scene: &Scene) -> bool {
    Building::of(target, scene.bodies, scene.maps.get(scene.bodies.traits[viewer].map)).is_some()
}

impl Think<'_, '_> {
    /// The target, for a caller that reads no more than that it exists, its radius, and whether it is sensed.
    #[inline(always)]
    pub fn watch_target(&mut self) -> Option<Location> {
        self.inputs.watches_target |= self.target.is_some();
        self.target
    }

    /// The distance to the target, or infinity, for a caller that only compares it with `limit`.
    #[inline(never)]
    pub fn target_distance_against(&mut self, limit: f32) -> f32 {
        let Some(target) = self.watch_target() else { return f32::INFINITY };
        if let Some(building) = self.building_at(target) {
            return building.distance_from(self.position());
        }
        let (distance, [near, far]) =
            (target.position.distance(self.scene.bodies.positions[self.slot]), self.inputs.distances);
        // At the limit itself no distance is left between the two.
        self.inputs.distances = [
            if distance >= limit { max(near, limit) } else { near },
            if distance <= limit { min(far, limit) } else { far },
        ];
        distance
    }

    /// What this think has relied on, unless the target is not in plain view.
    #[inline(never)]
    pub(super) fn make_watch(&self) -> Option<Watch> {
        let (Scene { bodies, perception, motion, .. }, [near, far]) = (&*self.scene, self.inputs.distances);
        let target = perception.target_in_view(self.slot, bodies)?;
        let chase = if self.inputs.is_chasing { Some(motion.chase_range(self.slot, target)?) } else { None };
        Some(Watch { near, far, radius: bodies.traits[target.slot()].radius, chase })
    }
}
