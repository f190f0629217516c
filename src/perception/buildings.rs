//! Targets that stand in walls of their own. Those must not hide the agent nor keep it out of range, so sight and distance
//! go to its edge.
//!
//! One from `create_building` has a footprint. One that the game has made is known by standing still inside wall cells, or
//! inside an obstacle of a navmesh.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::{max, min, nearest_on_segment, rotation, split};
use crate::grid::Grid;
use crate::map::Map;
use crate::paths::Spot;
use crate::spatial::Bodies;

/// Any run of its multiples spreads evenly round a circle.
const GOLDEN_ANGLE: f32 = 137.507_77;
/// How many cells a block of walls may reach from an agent that is too small to show the building's size.
const BLOCK_CELLS: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Building<'a> {
    centre: Vec2,
    /// Of the agent's body, which may stick out of the walls.
    radius: f32,
    /// The corners of the box round it.
    low: Vec2,
    high: Vec2,
    /// Its outline, with the first corner again at the end. Empty if it is the box.
    ring: &'a [Vec2],
    /// How far outside its edge a ray must end to be clear of it.
    skin: f32,
}

impl<'a> Building<'a> {
    /// False for nearly every agent: one that the world moves on a map is never in a wall.
    #[inline(always)]
    pub fn is_possible(slot: usize, bodies: &Bodies) -> bool {
        let body = &bodies.traits[slot];
        (body.external || !body.map.is_some()) && bodies.velocities[slot] == Vec2::ZERO
    }

    /// The building that the agent in `slot` is on this map, if it is one.
    #[inline(always)]
    pub fn of(slot: usize, bodies: &Bodies, map: Option<&'a Map>) -> Option<Self> {
        map.filter(|_| Self::is_possible(slot, bodies)).and_then(|map| Self::measure(slot, bodies, map))
    }

    #[inline(never)]
    fn measure(slot: usize, bodies: &Bodies, map: &'a Map) -> Option<Self> {
        let (centre, radius) = (bodies.positions[slot], bodies.traits[slot].radius);
        let boxed =
            |low, high| Self { centre, radius, low: centre + low, high: centre + high, ring: &[], skin: skin_on(map) };
        #[cfg(feature = "tactics")]
        if let Some(footprint) = bodies.footprints.of(bodies.handle(slot)) {
            return Some(Self { radius: 0.0, ..boxed(footprint.low, footprint.high) });
        }
        #[cfg(feature = "navmesh")]
        if let crate::map::MapKind::Mesh(mesh) = &map.kind {
            let (ring, [low, high]) = mesh.outline_round(bodies.spot(slot))?;
            return Some(Self { ring, ..boxed(low - centre, high - centre) });
        }
        block_round(map.grid()?, centre, radius).map(|[low, high]| boxed(low, high))
    }

    /// The point of its edge that is nearest to `from`.
    fn edge_near(&self, from: Vec2) -> Vec2 {
        let points = self.ring.windows(2).map(|side| nearest_on_segment(side[0], side[1], from));
        let nearest = points.reduce(|a, b| if b.distance_squared(from) < a.distance_squared(from) { b } else { a });
        nearest.unwrap_or(from.max(self.low).min(self.high))
    }

    /// The point just outside it that is nearest to `from`.
    #[inline(never)]
    pub fn nearest_to(&self, from: Vec2) -> Vec2 {
        let edge = self.edge_near(from);
        let (outwards, distance) = split(from - edge);
        edge + outwards * min(self.skin, distance)
    }

    /// The distance to its edge.
    #[inline(never)]
    pub fn distance_from(&self, from: Vec2) -> f32 {
        max(min(from.distance(self.edge_near(from)), from.distance(self.centre) - self.radius), 0.0)
    }

    pub fn shorter_side(&self) -> f32 {
        (self.high - self.low).min_element()
    }

    /// Where attacker `number` stands, `gap` from the edge. Each number has another place.
    pub fn place_for(&self, number: usize, gap: f32) -> Vec2 {
        let (heading, gap) = (rotation((number % 1024) as f32 * GOLDEN_ANGLE), max(gap, 2.1 * self.skin));
        let on_square = heading / heading.abs().max_element();
        let outside = 0.5 * (self.low + self.high) + on_square * (0.5 * (self.high - self.low) + gap);
        let edge = self.edge_near(outside);
        let (outwards, distance) = split(edge + split(outside - edge).0 * gap - self.centre);
        self.centre + outwards * max(distance, self.radius + gap)
    }
}

fn skin_on(map: &Map) -> f32 {
    // A mesh ends a body's radius from an obstacle, and a ray may end anywhere in that margin.
    #[cfg(feature = "navmesh")]
    if let crate::map::MapKind::Mesh(mesh) = &map.kind {
        return 0.5 * mesh.margin() + 0.001 * map.grain();
    }
    0.01 * map.grain()
}

/// From `centre` to the corners of the building that the wall cells round it make, if they make one.
fn block_round(grid: &Grid, centre: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    let (lattice, cell) = (&grid.tiles.lattice, grid.cell_size());
    let is_wall = |point: Vec2| grid.tiles.is_wall(lattice.cell_at(grid.to_cells(point)));
    (lattice.covers(grid.to_cells(centre)) && is_wall(centre)).then_some(())?;
    // A body that is wider than its cell shows the size to within a cell, and thicker walls are not its own.
    let is_wide = radius > 0.5 * cell;
    let limit = if is_wide { radius + 0.99 * cell } else { BLOCK_CELLS * cell };
    let [left, top, right, bottom] = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y].map(|heading| {
        let mut reach = if is_wide { 1.01 * radius } else { 0.51 * cell };
        while is_wall(centre + heading * reach) {
            (reach < limit).then_some(())?;
            reach = min(reach + cell, limit);
        }
        Some(reach * (1.0 - grid.cast(centre + heading * reach, centre, false)))
    });
    match (left, top, right, bottom) {
        (Some(left), Some(top), Some(right), Some(bottom)) => Some([Vec2::new(-left, -top), Vec2::new(right, bottom)]),
        // A small body in a long wall is there by accident.
        _ if radius < 0.45 * cell => None,
        _ => {
            let side = |own: Option<f32>| own.filter(|&own| own < radius + cell).unwrap_or(radius);
            Some([Vec2::new(-side(left), -side(top)), Vec2::new(side(right), side(bottom))])
        }
    }
}

/// Whether nothing opaque lies between two spots, each with the agent that stands there or `NONE`. A building's own walls
/// hide it from nobody, and nobody from it.
#[inline(always)]
pub fn has_sight(map: &Map, bodies: &Bodies, ends: [(Spot, Handle); 2], meter: &mut Meter) -> bool {
    let [(mut from, viewer), (mut to, other)] = ends;
    let building = |agent: Handle| Building::of(agent.slot(), bodies, Some(map));
    if other.is_some()
        && let Some(building) = building(other)
    {
        to.point = building.nearest_to(from.point);
    }
    if viewer.is_some()
        && let Some(building) = building(viewer)
    {
        from.point = building.nearest_to(to.point);
    }
    map.has_sight(from, to, meter)
}
