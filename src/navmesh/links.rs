//! Where the ends of links lie on a mesh, and which islands they join.

use super::NavMesh;
use super::locate::Location;
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::paths::{Crossing, Spot};

pub struct Link {
    pub crossing: Crossing,
    /// `None` while an end is off the floor, as under an obstacle.
    pub ends: Option<[Location; 2]>,
}

impl NavMesh {
    pub fn add_crossing(&mut self, crossing: Crossing) {
        self.links.push(Link { crossing, ends: self.anchor(&crossing) });
    }

    pub fn remove_crossings(&mut self, link: Handle) {
        while let Some(at) = self.links.iter().position(|other| other.crossing.link == link) {
            self.links.remove(at);
        }
    }

    #[inline(never)]
    fn anchor(&self, crossing: &Crossing) -> Option<[Location; 2]> {
        let meter = &mut Meter::default();
        Some([self.snap(crossing.from, meter)?, self.snap(crossing.to, meter)?])
    }

    /// Catches up with the carving of `cells`.
    pub(super) fn anchor_links(&mut self, cells: &[u32]) {
        for &cell in cells {
            let area = self.polygon(cell).bounds.grown(self.margin());
            for at in 0..self.links.len() {
                let crossing = self.links[at].crossing;
                if area.holds(crossing.from.point) || area.holds(crossing.to.point) {
                    self.links[at].ends = self.anchor(&crossing);
                }
            }
        }
    }

    /// Lists the islands that can be reached from `start`.
    #[inline(never)]
    pub(super) fn list_islands(&self, start: &Location, islands: &mut Vec<u32>, meter: &mut Meter) {
        islands.clear();
        islands.push(self.island(start));
        let mut at = 0;
        while let Some(&island) = islands.get(at) {
            meter.spend(self.links.len() as u32 / 4);
            for link in &self.links {
                if let Some([from, to]) = &link.ends
                    && self.island(from) == island
                    && !islands.contains(&self.island(to))
                {
                    islands.push(self.island(to));
                }
            }
            at += 1;
        }
    }

    /// Answers a question about the islands that can be reached from `start`.
    #[inline(always)]
    pub(super) fn with_islands<T>(&self, start: &Location, answer: impl FnOnce(&[u32]) -> T) -> T {
        let mut islands = self.spare.take();
        self.list_islands(start, &mut islands, &mut Meter::default());
        let result = answer(&islands);
        self.spare.set(islands);
        result
    }

    /// Whether there is any way from `a` to `b`.
    pub fn connects(&self, a: Spot, b: Spot) -> bool {
        let meter = &mut Meter::default();
        let (Some(from), Some(to)) = (self.snap(a, meter), self.snap(b, meter)) else { return false };
        let goal = self.island(&to);
        self.island(&from) == goal || self.with_islands(&from, |islands| islands.contains(&goal))
    }
}
