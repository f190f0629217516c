//! Adding and removing obstacles. Each cell that one touches is carved afresh, and the pieces that are new are
//! joined to their neighbours.

use super::geometry::{Bounds, Ring, nearest_in};
use super::stitch::Stitcher;
use super::{NONE, NavMesh, Obstacle, Polygon};
use crate::base::codec::digest;
use crate::base::handle::{Handle, put};
use crate::base::math::has;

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
        self.hash ^= digest(&self.obstacles[at]);
        self.blocked_cells(&self.obstacles[at])
    }

    pub(super) fn blocked_cells(&self, obstacle: &Obstacle) -> Vec<u32> {
        let mut cells = self.list(&self.reach_of(obstacle), true);
        cells.retain(|&cell| self.blocks(obstacle, cell));
        cells
    }

    #[inline(never)]
    fn carve_all(&mut self, cells: &[u32], opening: Bounds) {
        self.carve(cells);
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
            && obstacle.subtract(ring, self.options.radius, self.slack, None)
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
                    if !(is_near && obstacle.subtract(&piece, self.options.radius, self.slack, Some(&mut left))) {
                        left.push(piece);
                    }
                }
                pieces = Some(left);
            }
        }
        pieces
    }

    /// Brings some cells up to date with the obstacles.
    pub(super) fn carve(&mut self, cells: &[u32]) {
        let (mut new, mut gone, mut stitcher) = (Vec::new(), Vec::new(), Stitcher::default());
        cells.iter().for_each(|&cell| self.replace_pieces(cell, &mut new, &mut gone));
        for &id in &gone {
            self.visit(&self.polygon(id).bounds.grown(2.0 * self.seam()), false, &mut |other, polygon| {
                stitcher.beside.extend(polygon.sides.iter().any(|side| side.across == id).then_some(other));
                true
            });
        }
        // Only now, so that no new piece has the number of one that its neighbours still name.
        for id in gone {
            let polygon = &mut self.polygons[id as usize];
            polygon.sides.clear();
            polygon.island = 0;
            self.vacant.extend((polygon.cell != id).then_some(id));
        }
        for &id in &new {
            self.stitch(id, &mut stitcher);
        }
        let mut changed = new;
        for id in std::mem::take(&mut stitcher.beside) {
            if !has(&changed, id) {
                self.stitch(id, &mut stitcher);
                changed.push(id);
            }
        }
        self.label_islands(&changed);
    }

    /// Lists the polygons of the floor that are `new`, and those that are `gone`. A piece that is as it was stays.
    fn replace_pieces(&mut self, cell: u32, new: &mut Vec<u32>, gone: &mut Vec<u32>) {
        let (pieces, mut old) = (self.pieces(cell), Vec::new());
        let Polygon { source, cost, level, is_carved, mut next, .. } = *self.polygon(cell);
        match (is_carved, pieces.is_some()) {
            (false, true) => gone.push(cell),
            (true, false) => new.push(cell),
            _ => {}
        }
        self.polygon_mut(cell).is_carved = pieces.is_some();
        while next != NONE {
            old.push(next);
            next = self.polygon(next).next;
        }
        for ring in pieces.unwrap_or_default() {
            let id = match old.iter().rposition(|&id| self.polygon(id).ring == ring) {
                Some(at) => old.remove(at),
                None => {
                    let id = self.vacant.pop().unwrap_or(self.polygons.len() as u32);
                    let piece =
                        Polygon { bounds: Bounds::of(&ring), ring, source, cell, cost, level, ..Polygon::default() };
                    put(&mut self.polygons, id as usize, piece);
                    new.push(id);
                    id
                }
            };
            self.polygon_mut(id).next = std::mem::replace(&mut next, id);
        }
        self.polygon_mut(cell).next = next;
        gone.extend(old);
    }
}
