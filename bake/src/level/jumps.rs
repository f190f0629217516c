//! Whether a body can jump or drop between two points of the floor. One unit is one cell here.
//!
//! A jump is taken to go straight up, across, and straight down, at the least height that clears what is in the way.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::floor::{Cell, Floor};
use super::settings::{Body, Jumps};
use crate::mesh::LinkKind;

/// A link is left out where a walk along the axes is no more than this many times as long.
const WORTHWHILE_DETOUR: f64 = 3.0;
/// In voxels. A height of exactly the limit counts.
const ALLOWANCE: f64 = 0.01;

/// Which ways a body can take between two points.
pub enum Ways {
    Both,
    Forward(LinkKind),
    Back,
}

pub struct Jumper<'a> {
    floor: &'a Floor,
    pub body: &'a Body,
    pub jumps: &'a Jumps,
    /// How many columns it has looked at.
    pub probes: usize,
}

impl<'a> Jumper<'a> {
    pub fn new(floor: &'a Floor, body: &'a Body, jumps: &'a Jumps) -> Self {
        Self { floor, body, jumps, probes: 0 }
    }

    /// From the mesh to the mesh. It lies back from each edge of a gap by the radius, and by up to a cell more.
    pub fn longest_link(&self) -> f64 {
        let diagonal = (self.floor.width + self.floor.depth()) as f64;
        self.jumps.reach.min(diagonal) + 2.0 * f64::from(self.body.radius + 1)
    }

    /// Whether a floor is at a height worth trying. One that is higher is tried from its own edge.
    pub fn is_in_range(&self, from: f64, to: f64) -> bool {
        let step = f64::from(self.body.step);
        (-step..=self.jumps.drop.max(self.jumps.height).max(step) + ALLOWANCE).contains(&(from - to))
    }

    /// Whether something at `place` is too high to jump over.
    pub fn is_walled(&mut self, place: DVec2, from: f64) -> bool {
        let highest = from + self.jumps.height + f64::from(self.body.stair_climb) + 1.0;
        self.top_in_the_way(place, highest, from + f64::from(self.body.height)).is_some()
    }

    pub fn ways(&mut self, from: DVec3, to: DVec3) -> Option<Ways> {
        let apex = self.apex(from, to)?;
        let step = f64::from(self.body.step);
        let gets_up = |start: DVec3| apex - start.z <= self.jumps.height.max(step) + ALLOWANCE;
        let gets_down = |end: DVec3| apex - end.z <= self.jumps.drop.max(step) + (apex - from.z.max(to.z)) + ALLOWANCE;
        let is_drop = apex <= from.z && from.z - to.z > step;
        let can_jump = self.jumps.height + self.jumps.reach > 0.0;
        let ways = match (gets_up(from) && gets_down(to), can_jump && gets_up(to) && gets_down(from)) {
            (true, true) => Ways::Both,
            (true, false) if is_drop => Ways::Forward(LinkKind::Drop),
            (true, false) if can_jump => Ways::Forward(LinkKind::Jump),
            (false, true) => Ways::Back,
            _ => return None,
        };
        let is_open = [from, to].into_iter().all(|end| self.can_rise(end, apex));
        (is_open && !self.has_floor_between(from, to)).then_some(ways)
    }

    fn cells_at(&mut self, place: DVec2) -> impl Iterator<Item = (usize, &'a Cell)> + use<'a> {
        self.probes += 1;
        let floor = self.floor;
        let column = if place.min_element() < 0.0 { 0..0 } else { floor.column(place.x as usize, place.y as usize) };
        column.map(|cell| (cell, &floor.cells[cell]))
    }

    /// The top of the highest thing in a column that is between two heights.
    fn top_in_the_way(&mut self, place: DVec2, low: f64, high: f64) -> Option<f64> {
        let spans = self.cells_at(place).map(|(_, cell)| (f64::from(cell.bottom), f64::from(cell.top)));
        spans.filter(|&(bottom, top)| top > low && bottom < high).map(|(_, top)| top).last()
    }

    /// The least height at which the whole width of the body passes. Its feet clear a step without help.
    fn apex(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let (feet, head) = (f64::from(self.body.stair_climb) + 1.0, f64::from(self.body.height) - 1.0);
        let across = (to - from).xy().normalize_or_zero().perp();
        let radius = i32::from(self.body.radius);
        let mut apex = from.z.max(to.z);
        let highest = apex + self.jumps.height + ALLOWANCE;
        while apex <= highest {
            let mut obstacle: Option<f64> = None;
            for centre in points_between(from, to) {
                for side in -radius..radius {
                    let place = centre.xy() + across * (f64::from(side) + 0.5);
                    let top = self.top_in_the_way(place, apex + feet, apex + head.max(feet));
                    obstacle = obstacle.into_iter().chain(top).reduce(f64::max);
                }
            }
            // The true top is somewhere in the highest voxel.
            let Some(top) = obstacle else { return Some(apex) };
            apex = top - 1.0;
        }
        None
    }

    /// Whether the body is clear of everything on its way up from `end`.
    fn can_rise(&mut self, end: DVec3, apex: f64) -> bool {
        let (radius, head) = (f64::from(self.body.radius), f64::from(self.body.height) - 1.0);
        let feet = end.z + f64::from(self.body.stair_climb) + 1.0;
        let offsets = || (0..2 * self.body.radius).map(move |at| f64::from(at) + 0.5 - radius);
        let disc = offsets().flat_map(|x| offsets().map(move |y| DVec2::new(x, y)));
        let disc: Vec<_> = disc.filter(|offset| offset.length() <= radius).collect();
        disc.into_iter().all(|offset| {
            let ground = feet + self.body.rise * offset.length();
            apex <= end.z || self.top_in_the_way(end.xy() + offset, ground, apex + head).is_none()
        })
    }

    /// The floor that is within a step of a point.
    fn cell_under(&mut self, point: DVec3) -> Option<usize> {
        let reach = f64::from(self.body.stair_climb) + 1.0;
        let is_near = |cell: &Cell| cell.is_walkable && (f64::from(cell.top) - point.z).abs() <= reach;
        self.cells_at(point.xy()).find(|(_, cell)| is_near(cell)).map(|(number, _)| number)
    }

    /// Whether steps lead straight across. The mesh is then cut there because the way is too narrow for the body.
    fn has_floor_between(&mut self, from: DVec3, to: DVec3) -> bool {
        let (floor, climb) = (self.floor, self.body.stair_climb);
        let Some(mut height) = self.cell_under(from).map(|cell| floor.cells[cell].top) else { return false };
        let is_unbroken = points_between(from, to).all(|point| {
            let next =
                self.cells_at(point.xy()).find(|(_, cell)| cell.is_walkable && cell.top.abs_diff(height) <= climb);
            next.map(|(_, cell)| height = cell.top).is_some()
        });
        is_unbroken && (f64::from(height) - to.z).abs() <= f64::from(climb) + 1.0
    }

    pub fn is_short_walk(&mut self, from: DVec3, to: DVec3) -> bool {
        let (Some(start), Some(goal)) = (self.cell_under(from), self.cell_under(to)) else { return false };
        let (mut seen, mut front) = (BTreeSet::from([start]), vec![start]);
        for round in 0..(WORTHWHILE_DETOUR * from.xy().distance(to.xy())) as usize {
            self.probes += 16 * front.len();
            let neighbours = front.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way)));
            let neighbours: Vec<_> = neighbours.map(|(cell, way)| self.floor.neighbour(cell, way)).collect();
            if neighbours.contains(&goal) {
                return true;
            }
            // The mesh's border can be a cell outside those with room.
            let is_open = |cell: usize| self.floor.has_room(cell) || (round == 0 && cell < self.floor.cells.len());
            front = neighbours.into_iter().filter(|&cell| is_open(cell) && seen.insert(cell)).collect();
        }
        false
    }
}

/// At every half cell of the plan, both ends included.
fn points_between(from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
    let count = (2.0 * from.xy().distance(to.xy())).ceil().max(1.0);
    (0..=count as u32).map(move |at| from.lerp(to, f64::from(at) / count))
}
