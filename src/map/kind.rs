//! The questions that every kind of map answers.

use glam::Vec2;

use super::Map;
use crate::base::budget::Meter;
use crate::base::codec::stored_enum;
use crate::base::error::Result;
use crate::base::handle::Handle;
use crate::grid::{Grid, Walls};
#[cfg(feature = "navmesh")]
use crate::navmesh::NavMesh;
use crate::paths::{Crossing, MovementClass, Spot, Trip, Verdict};

#[allow(clippy::large_enum_variant, reason = "a world has few maps, and every step reads them")]
pub enum MapKind {
    Grid(Grid),
    #[cfg(feature = "navmesh")]
    Mesh(NavMesh),
}
stored_enum!(MapKind { 0 => Grid(a), #[cfg(feature = "navmesh")] 1 => Mesh(a) });

impl Default for MapKind {
    fn default() -> Self {
        Self::Grid(Grid::default())
    }
}

impl MapKind {
    pub(super) fn seen_by(&self, class: &MovementClass) -> Self {
        match self {
            Self::Grid(grid) => Self::Grid(Grid::new(grid.tiles.seen_by(class))),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => Self::Mesh(mesh.seen_by(class)),
        }
    }

    pub(super) fn build(&mut self, meter: &mut Meter) -> Result<f32> {
        match self {
            Self::Grid(grid) => Ok(grid.build(meter)),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => mesh.build(meter),
        }
    }

    pub(super) fn inherit(&mut self, crossings: &[Crossing], other: &mut Self, other_crossings: &[Crossing]) -> bool {
        match (self, other) {
            (Self::Grid(grid), Self::Grid(other)) => grid.inherit(crossings, other, other_crossings),
            #[cfg(feature = "navmesh")]
            (Self::Mesh(mesh), Self::Mesh(other)) => mesh.inherit(crossings, other),
            #[cfg(feature = "navmesh")]
            _ => false,
        }
    }

    pub(super) fn revive(&mut self, crossings: &[Crossing]) -> bool {
        match self {
            Self::Grid(grid) => grid.revive(crossings),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => {
                let is_sound = mesh.build(&mut { Meter::UNLIMITED }).is_ok();
                crossings.iter().filter(|_| is_sound).for_each(|&crossing| mesh.add_crossing(crossing));
                is_sound
            }
        }
    }

    pub(super) fn hash(&self) -> u64 {
        match self {
            Self::Grid(grid) => grid.tiles.hash,
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => mesh.hash,
        }
    }

    pub(super) fn add_crossing(&mut self, crossing: Crossing) {
        match self {
            Self::Grid(grid) => grid.add_crossing(crossing),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => {
                mesh.add_crossing(crossing);
                mesh.note_link_edit();
            }
        }
    }

    pub(super) fn remove_crossings(&mut self, link: Handle) {
        match self {
            Self::Grid(grid) => grid.remove_crossings(link),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => {
                mesh.remove_crossings(link);
                mesh.note_link_edit();
            }
        }
    }

    #[cfg(feature = "navmesh")]
    pub fn mesh_mut(&mut self) -> Option<&mut NavMesh> {
        match self {
            Self::Grid(_) => None,
            Self::Mesh(mesh) => Some(mesh),
        }
    }

    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        match self {
            Self::Grid(grid) => Some(grid),
            #[cfg(feature = "navmesh")]
            Self::Mesh(_) => None,
        }
    }
}

/// A map as it affects bodies of one radius.
#[derive(Clone, Copy)]
pub enum Surface<'a> {
    Grid(Walls<'a>),
    #[cfg(feature = "navmesh")]
    Mesh(&'a NavMesh),
}

#[cfg_attr(not(feature = "navmesh"), allow(unused_variables, reason = "only a navmesh has heights"))]
impl Surface<'_> {
    /// Where a body ends up that tries to move by `offset`, sliding along what it meets. Its height follows the floor.
    #[inline(always)]
    pub fn slide(&self, from: Vec2, height: &mut f32, offset: Vec2, meter: &mut Meter) -> Vec2 {
        match self {
            Self::Grid(walls) => walls.slide(from, offset, meter),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => {
                let to = mesh.slide(Spot { point: from, height: *height }, offset, meter);
                *height = to.height;
                to.point
            }
        }
    }

    /// What the walls leave of a move by `offset`.
    #[inline(never)]
    pub fn reach(&self, from: Spot, offset: Vec2, meter: &mut Meter) -> Vec2 {
        self.slide(from.point, &mut { from.height }, offset, meter) - from.point
    }

    /// Whether a body can move by `offset` without touching a wall or changing its height.
    #[inline(always)]
    pub fn is_free(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> bool {
        match self {
            Self::Grid(walls) => walls.is_free(from, offset, meter),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => !mesh.has_heights() && mesh.is_clear(from.into(), (from + offset).into(), true, meter),
        }
    }

    /// The spot moved just clear of the walls beside it. `None` if it is inside one, or the body does not fit.
    pub fn clear(&self, spot: Spot, meter: &mut Meter) -> Option<Spot> {
        match self {
            Self::Grid(walls) => walls.clear(spot.point, meter).map(Spot::from),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => mesh.snap(spot, meter).map(|place| place.spot),
        }
    }

    /// The nearest place where the body fits. `None` if there is none on the map.
    pub fn place(&self, spot: Spot, meter: &mut Meter) -> Option<Spot> {
        match self {
            Self::Grid(walls) => walls.place(spot.point, meter).map(Spot::from),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => mesh.place(spot, meter),
        }
    }

    /// Visits the edges of the walls within `reach`. Each has the floor on its left, where [`Vec2::perp`] points, and
    /// comes with the distance that the body's centre must keep from it.
    pub fn edges_near(&self, spot: Spot, reach: f32, meter: &mut Meter, visit: &mut dyn FnMut(Vec2, Vec2, f32)) {
        match self {
            Self::Grid(walls) => walls.edges_near(spot.point, reach, meter, visit),
            #[cfg(feature = "navmesh")]
            Self::Mesh(mesh) => mesh.walls_near(spot, reach, meter, visit),
        }
    }
}

impl Map {
    #[inline(always)]
    pub fn grid(&self) -> Option<&Grid> {
        match &self.kind {
            MapKind::Grid(grid) => Some(grid),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(_) => None,
        }
    }

    /// Makes the map ready for bodies of `radius`. Every other call that takes a radius needs this first.
    pub fn admit(&mut self, radius: f32) -> Result<()> {
        self.kind.grid_mut().map_or(Ok(()), |grid| grid.admit(radius))
    }

    /// Changes at every edit.
    pub fn version(&self) -> u32 {
        match &self.kind {
            MapKind::Grid(grid) => grid.version(),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.version,
        }
    }

    /// A length below which two places are much the same, which tolerances follow.
    pub fn grain(&self) -> f32 {
        match &self.kind {
            MapKind::Grid(grid) => grid.cell_size(),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.grain(),
        }
    }

    /// Whether bodies on it may be above one another.
    pub fn has_heights(&self) -> bool {
        match &self.kind {
            MapKind::Grid(_) => false,
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.has_heights(),
        }
    }

    /// The low and the high corner of a box round the map.
    pub fn bounds(&self) -> [Vec2; 2] {
        match &self.kind {
            MapKind::Grid(grid) => grid.bounds(),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => [mesh.bounds.low, mesh.bounds.high],
        }
    }

    pub fn surface(&self, radius: f32) -> Surface<'_> {
        match &self.kind {
            MapKind::Grid(grid) => Surface::Grid(grid.walls_for(radius)),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => Surface::Mesh(mesh),
        }
    }

    /// Whether a clear straight line is always a cheapest way.
    pub fn allows_beelines(&self) -> bool {
        self.crossings.is_empty()
            && match &self.kind {
                MapKind::Grid(grid) => grid.tiles.allows_beelines(),
                #[cfg(feature = "navmesh")]
                MapKind::Mesh(mesh) => mesh.is_uniform,
            }
    }

    /// Whether a link may end at a spot. On a grid that may be a wall for now.
    #[cfg_attr(not(feature = "navmesh"), allow(unused_variables))]
    pub fn can_anchor(&self, spot: Spot, meter: &mut Meter) -> bool {
        match &self.kind {
            MapKind::Grid(grid) => grid.tiles.lattice.covers(grid.to_cells(spot.point)),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.snap(spot, meter).is_some(),
        }
    }

    /// Whether a body can get from `a` to `b` at all, links included.
    pub fn connects(&self, a: Spot, b: Spot, radius: f32) -> bool {
        match &self.kind {
            MapKind::Grid(grid) => grid.connects(a.point, b.point, radius),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.connects(a, b),
        }
    }

    /// Whether a body can go straight from `a` to `b`.
    pub fn is_clear(&self, a: Spot, b: Spot, radius: f32, meter: &mut Meter) -> bool {
        match &self.kind {
            MapKind::Grid(grid) => grid.is_clear(a.point, b.point, radius, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.is_clear(a, b, true, meter),
        }
    }

    /// On a navmesh, whether a body that goes along `heading` has no room for another beside it. It takes two rays.
    pub fn is_gap(&self, spot: Spot, heading: Vec2, radius: f32, meter: &mut Meter) -> bool {
        let across = heading.perp() * (2.0 * radius);
        meter.spend(16);
        let left = self.cast(spot, spot.point + across, false);
        left < 0.8 && left + self.cast(spot, spot.point - across, false) < 0.8
    }

    /// Where to go to get at something that may be inside a wall or off the map.
    pub fn approach(&self, spot: Spot, radius: f32, meter: &mut Meter) -> Spot {
        match &self.kind {
            MapKind::Grid(grid) => grid.approach(grid.layer(radius), spot.point, meter).into(),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.place(spot, meter).unwrap_or(spot),
        }
    }

    /// What the edits since `version` have done to a route.
    pub fn review(&self, version: u32, trip: &Trip, meter: &mut Meter) -> Verdict {
        match &self.kind {
            MapKind::Grid(grid) => grid.review(version, trip, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.review(version, trip, meter),
        }
    }

    /// Whether nothing opaque lies between two spots. The answer is the same from either end.
    pub fn has_sight(&self, a: Spot, b: Spot, meter: &mut Meter) -> bool {
        match &self.kind {
            MapKind::Grid(grid) => grid.has_sight(a.point, b.point, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.has_sight(a, b, meter),
        }
    }

    /// Two corners of a box round `low` and `high` in which nothing blocks sight, if one is quickly found.
    pub fn clear_view_round(&self, low: Vec2, high: Vec2, meter: &mut Meter) -> Option<[Vec2; 2]> {
        self.grid()?.clear_view_round(low, high, meter)
    }

    /// The share of the way from `a` to `b` that comes before anything opaque, or before any wall.
    pub fn cast(&self, a: Spot, b: Vec2, is_sight: bool) -> f32 {
        match &self.kind {
            MapKind::Grid(grid) => grid.cast(a.point, b, is_sight),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => mesh.cast(a, b),
        }
    }

    /// How many walls a sound passes through. A mesh knows only whether there are any.
    pub fn walls_between(&self, a: Spot, b: Vec2, meter: &mut Meter) -> u32 {
        match &self.kind {
            MapKind::Grid(grid) => grid.walls_between(a.point, b, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => u32::from(!mesh.has_sight(a, Spot { point: b, ..a }, meter)),
        }
    }
}
