//! Finding floor for a body that an obstacle has been put on, without taking it through a wall or another obstacle.

use glam::Vec2;

use super::NavMesh;
use super::geometry::{Bounds, clip, lines_of};
use super::locate::Location;
use crate::base::budget::Meter;
use crate::base::math::max;
use crate::paths::Spot;

impl NavMesh {
    /// The place of a spot that is on the floor, or else the best way out. `None` if there is no floor at all.
    pub(super) fn eject(&self, spot: Spot, meter: &mut Meter) -> Option<Location> {
        let nearest = self.nearest(spot, &[], meter)?;
        if nearest.miss <= self.tolerance() * self.tolerance() {
            return Some(nearest);
        }
        let over =
            self.obstacles.iter().map(|obstacle| self.reach_of(obstacle)).filter(|reach| reach.holds(spot.point));
        let reach = over.fold(0.0, |most, reach| max(most, reach.size().length()));
        let rank = |place: &Location| (self.barriers_between(spot.point, place.spot.point), place.miss);
        let mut best = (rank(&nearest), nearest);
        if best.0.0 > 0 {
            meter.spend(
                16 * self.visit_near(spot, 2.0 * reach, &[], &mut |place| {
                    let own = rank(&place);
                    if own < best.0 && (place.spot.height - spot.height).abs() <= self.step + reach {
                        best = (own, place);
                    }
                    true
                }),
            );
        }
        Some(best.1)
    }

    /// 2 if the line leaves the mesh as it was given, 1 if it only runs into an obstacle, and otherwise 0.
    fn barriers_between(&self, a: Vec2, b: Vec2) -> u8 {
        let (margin, area, mut stretches) = (2.0 * self.seam(), Bounds::of(&[a, b]), Vec::new());
        self.visit(&area.grown(margin), true, &mut |_, cell| {
            stretches.extend(clip(&mut lines_of(&cell.ring), margin, a, b));
            true
        });
        let mut covered = 0.0;
        while let Some(&(_, end)) = stretches.iter().find(|&&(start, end)| start <= covered && end > covered) {
            covered = end;
        }
        let is_met = |stretch: Option<(f32, f32)>| stretch.is_some_and(|(start, _)| start > 0.0);
        let mut near = self.obstacles.iter().filter(|obstacle| self.reach_of(obstacle).meets(&area));
        match covered < 1.0 {
            true => 2,
            false => near.any(|near| is_met(clip(&mut lines_of(&near.ring), 0.0, a, b))).into(),
        }
    }
}
