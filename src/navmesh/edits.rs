//! What edits mean for the routes that agents are following.

use super::NavMesh;
use super::geometry::Bounds;
use crate::base::budget::Meter;
use crate::base::math::nearest_on_segment;
use crate::paths::{Trip, Verdict};

/// Whoever is further behind than this many edits searches again.
const REMEMBERED_EDITS: usize = 64;

impl NavMesh {
    pub(super) fn note_edit(&mut self, opening: Bounds) {
        if self.openings.len() >= REMEMBERED_EDITS {
            self.openings.remove(0);
        }
        self.openings.push(opening);
        self.version = self.version.wrapping_add(1);
    }

    /// A link can make any route shorter, so everyone is left behind.
    pub fn note_link_edit(&mut self) {
        self.openings.clear();
        self.version = self.version.wrapping_add(1);
    }

    /// What the edits since `version` have done to a route.
    pub fn review(&self, version: u32, trip: &Trip, meter: &mut Meter) -> Verdict {
        if version == self.version {
            return Verdict::Good;
        }
        let Some(mut place) = self.snap(trip.from, meter) else { return Verdict::Spoilt };
        for &point in trip.ahead.iter().rev() {
            let stop = self.walk(&place, point, meter);
            if stop.wall.is_some() {
                return Verdict::Spoilt;
            }
            place = stop.place;
        }
        let first = self.openings.len().wrapping_sub(self.version.wrapping_sub(version) as usize);
        let helps = |opening: &Bounds| {
            let near = nearest_on_segment(trip.from.point, trip.destination, opening.centre());
            opening.low.x <= opening.high.x && trip.could_gain_by(near.max(opening.low).min(opening.high))
        };
        match self.openings.get(first..) {
            Some(openings) if !openings.iter().any(helps) => Verdict::Good,
            _ => Verdict::Improvable,
        }
    }
}
