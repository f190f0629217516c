//! Adding and removing obstacles. Each cell that one touches is carved afresh, and joined to its neighbours again.

use glam::Vec2;

use super::geometry::{Bounds, Ring, nearest_in};
use super::{NONE, NavMesh, Obstacle, Polygon, Side};
use crate::base::codec::digest;
use crate::base::handle::Handle;

impl NavMesh {
    pub fn add_obstacle(&mut self, obstacle: Obstacle) {
        self.obstacles.push(obstacle);
        let cells = self.toggle(self.obstacles.len() - 1);
        self.carve_all(&cells, Bounds::NOTHING);
    }

    /// Does nothing unless the mesh has this obstacle.
    pub fn remove_obstacle(&mut self, handle: Handle) {
        if let Some(at) = self.obstacles.iter().position(|obstacle| obstacle.handle == handle) {
            let (cells, obstacle) = (self.toggle(at), self.obstacles.remove(at));
            self.carve_all(&cells, self.reach_of(&obstacle));
        }
    }

    /// Puts an obstacle into the hash or takes it out, and returns the cells that it blocks.
    #[inline(never)]
    fn toggle(&mut self, at: usize) -> Vec<u32> {
        let obstacle = &self.obstacles[at];
        self.hash ^= digest(obstacle);
        let mut cells = Vec::new();
        for cell in self.list(&self.reach_of(obstacle), true) {
            if self.blocks(obstacle, cell) {
                cells.push(cell);
            }
        }
        cells
    }

    #[inline(never)]
    fn carve_all(&mut self, cells: &[u32], opening: Bounds) {
        for &cell in cells {
            self.carve(cell, &opening);
        }
        self.anchor_links(cells);
        self.note_edit(opening);
    }

    /// A box round an obstacle once it has grown. The sides of the grown shape turn by a right angle at most.
    #[inline(never)]
    pub(super) fn reach_of(&self, obstacle: &Obstacle) -> Bounds {
        obstacle.bounds.grown(1.5 * self.options.radius)
    }

    #[inline(never)]
    fn blocks(&self, obstacle: &Obstacle, cell: u32) -> bool {
        let ring = &self.polygon(cell).ring;
        let height = self.height_at(cell, nearest_in(ring, obstacle.bounds.centre()));
        (obstacle.heights.x - self.step..=obstacle.heights.y + self.step).contains(&height)
            && obstacle.subtract(ring, self.options.radius, self.slack, &mut Vec::new())
    }

    /// What the obstacles leave of a cell. `None` if they leave it whole.
    fn pieces(&self, cell: u32) -> Option<Vec<Ring>> {
        let (Polygon { ring, bounds, .. }, mut pieces) = (self.polygon(cell), None);
        for obstacle in &self.obstacles {
            let reach = self.reach_of(obstacle);
            if reach.meets(bounds) && self.blocks(obstacle, cell) {
                let mut left = Vec::new();
                for piece in pieces.unwrap_or_else(|| vec![ring.clone()]) {
                    let is_near = reach.meets(&Bounds::of(&piece));
                    if !(is_near && obstacle.subtract(&piece, self.options.radius, self.slack, &mut left)) {
                        left.push(piece);
                    }
                }
                pieces = Some(left);
            }
        }
        pieces
    }

    /// `opening` holds any floor that the cell gets back.
    pub(super) fn carve(&mut self, cell: u32, opening: &Bounds) {
        let pieces = self.pieces(cell);
        let polygon = self.polygon_mut(cell);
        if !std::mem::replace(&mut polygon.is_carved, pieces.is_some()) && pieces.is_none() {
            return;
        }
        let Polygon { source, cost, level, bounds, mut next, .. } = *polygon;
        polygon.island = 0;
        polygon.sides.clear();
        while next != NONE {
            self.vacant.push(next);
            next = self.polygon(next).next;
        }
        for ring in pieces.unwrap_or_default() {
            let piece =
                Polygon { bounds: Bounds::of(&ring), ring, source, cell, cost, level, next, ..Polygon::default() };
            next = self.vacant.pop().unwrap_or_else(|| {
                self.polygons.push(Polygon::default());
                self.polygons.len() as u32 - 1
            });
            *self.polygon_mut(next) = piece;
        }
        self.polygon_mut(cell).next = next;

        let (beside, mut seeds) = (self.beside(cell), Vec::new());
        for id in self.list(&bounds.grown(self.tolerance()), false) {
            let bordered = self.borders(id, cell, &Bounds::NOTHING);
            if self.borders(id, cell, &opening.grown(self.tolerance())) || beside.contains(&id) {
                self.stitch(id);
                if bordered || self.borders(id, cell, &Bounds::NOTHING) {
                    seeds.push(id);
                }
            }
        }
        self.label_islands(&seeds);
    }

    /// The polygons with an edge along the floor of `cell`. Those that are not joined to it count too: on a slope, a
    /// piece's edge may be within a step where the whole one was not.
    fn beside(&self, cell: u32) -> Vec<u32> {
        let mut near = self.list(&self.polygon(cell).bounds.grown(self.tolerance()), false);
        let mut own = near.clone();
        own.retain(|&id| self.polygon(id).cell == cell);
        near.retain(|&id| {
            let meets = |edge: &[Vec2]| self.stretch(id, &own, edge[0], edge[1], 0.0, f32::INFINITY) != (NONE, edge[1]);
            self.polygon(id).cell != cell && self.polygon(id).ring.windows(2).any(meets)
        });
        near
    }

    /// Whether a polygon is part of `cell`, has a side on it, or has a wall that meets `opening`.
    #[inline(never)]
    fn borders(&self, id: u32, cell: u32, opening: &Bounds) -> bool {
        let touches = |side: &[Side]| match self.polygons.get(side[0].across as usize) {
            Some(neighbour) => neighbour.cell == cell,
            None => opening.meets(&Bounds::of(&[side[0].start, side[1].start])),
        };
        self.polygon(id).cell == cell || self.polygon(id).sides.windows(2).any(touches)
    }
}
