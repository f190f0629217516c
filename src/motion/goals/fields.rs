//! Gives a flow field to each goal that many share.

use glam::Vec2;

use super::shared_field::{Crowd, SharedField};
use super::{Goals, Key};
use crate::base::budget::Meter;
use crate::base::error::{Error, ErrorCode, Result};
#[cfg(feature = "inspection")]
use crate::base::handle::Handle;
use crate::grid::{Field, Grid};
use crate::map::{Map, Maps};
use crate::motion::Mover;
use crate::motion::exits::ExitField;
use crate::spatial::Bodies;

/// From within this many cells, a search costs next to nothing beside a field.
const SHORT_TRIP: f32 = 16.0;
/// All fields together cover at most this many cells, at ten bytes each. Beyond it, agents search for themselves.
const MAX_FIELD_CELLS: usize = 1 << 23;

impl Goals {
    /// Adds a goal for one of the game's fields, and builds that at once unless `built` is up to date.
    pub fn pin(&mut self, field: &ExitField, built: Field, maps: &Maps) -> Result<u32> {
        let grid = maps.require("map", field.map)?.require_grid()?;
        if !self.has_room_for(grid, maps, 2 * MAX_FIELD_CELLS) {
            return Err(Error::new(ErrorCode::Limit, &["all flow fields together may cover 16777216 cells at most"]));
        }
        // No layer has a size of 0, so no agent joins it by chance.
        let index = self.add(Key { map: field.map, ..Key::default() }, field.radius);
        self.add_field(index);
        let goal = &mut self.goals[index as usize];
        goal.exits.extend_from_slice(&field.exits);
        if let Some(shared) = &mut goal.field {
            shared.live = built;
        }
        let nobody = Crowd { index, bodies: &Bodies::default(), movers: &[], step_hz: 1.0 };
        goal.build_field(nobody, maps, &mut { Meter::UNLIMITED });
        Ok(index)
    }

    pub(super) fn drop_field(&mut self, index: u32) {
        if let Some(mut field) = self.goals[index as usize].field.take() {
            field.clear();
            self.spare = Some(field);
            self.fielded.retain(|&other| other != index);
        }
    }

    /// Whether the goal has a field, giving it one if it is popular enough. The agent that asks has this trip to make.
    pub fn share_field(&mut self, index: u32, [from, to]: [Vec2; 2], grid: &Grid, maps: &Maps) -> bool {
        let Some(goal) = self.goals.get(index as usize) else { return false };
        let is_worthwhile = goal.users >= goal.crowd_size(grid)
            && (from.distance(to) > SHORT_TRIP * grid.cell_size() || goal.users as usize >= grid.tiles.area() / 256);
        if goal.field.is_none() && is_worthwhile && self.has_room_for(grid, maps, MAX_FIELD_CELLS) {
            self.add_field(index);
        }
        self.extend_field(index, from)
    }

    /// Calls for a whole field if the live one ends short of `position`. Returns whether the goal has a field.
    #[inline(never)]
    pub fn extend_field(&mut self, index: u32, position: Vec2) -> bool {
        let Some(field) = self.goals.get_mut(index as usize).and_then(|goal| goal.field.as_mut()) else { return false };
        field.is_outgrown |= field.live.is_cut_short && !field.live.reaches(position);
        true
    }

    fn has_room_for(&self, grid: &Grid, maps: &Maps, cells: usize) -> bool {
        let grids =
            self.fielded.iter().filter_map(|&other| maps.get(self.goals[other as usize].key.map).and_then(Map::grid));
        grids.map(|grid| grid.tiles.area()).sum::<usize>() + grid.tiles.area() <= cells
    }

    fn add_field(&mut self, index: u32) {
        let mut field = self.spare.take().unwrap_or_default();
        // One from a snapshot may hold anything.
        field.clear();
        self.goals[index as usize].field = Some(field);
        self.fielded.push(index);
    }

    /// Until the first field is whole, those near the goal already follow its draft.
    #[inline(always)]
    pub fn field(&self, index: u32) -> Option<&Field> {
        let SharedField { live, builder, .. } = &**self.goals.get(index as usize)?.field.as_ref()?;
        Some(if live.is_built() { live } else { builder.draft() })
    }

    /// Whether the goal's first field, or a larger one, is still being built.
    pub fn is_pending(&self, index: u32) -> bool {
        self.goals
            .get(index as usize)
            .and_then(|goal| goal.field.as_ref())
            .is_some_and(|field| !field.live.is_built() || field.is_outgrown)
    }

    /// The goals that have fields, each with its map.
    #[cfg(feature = "inspection")]
    pub fn with_fields(&self) -> impl Iterator<Item = (u32, Handle)> {
        self.fielded.iter().map(|&goal| (goal, self.goals[goal as usize].key.map))
    }

    pub fn field_count(&self) -> usize {
        self.fielded.len()
    }

    /// Works on the fields that are missing or out of date. Returns how many the budget held back.
    pub fn build_fields(
        &mut self,
        bodies: &Bodies,
        movers: &[Mover],
        maps: &Maps,
        step_hz: f32,
        meter: &mut Meter,
    ) -> u32 {
        let step_hz = step_hz * (self.fielded.len() as f32).sqrt();
        let mut held_back = 0;
        let mut position = 0;
        while let Some(&index) = self.fielded.get(position) {
            match self.goals[index as usize].build_field(Crowd { index, bodies, movers, step_hz }, maps, meter) {
                Some(short) => {
                    held_back += u32::from(short);
                    position += 1;
                }
                None => self.drop_field(index),
            }
        }
        if held_back > 0 {
            self.fielded.rotate_left(1);
        }
        held_back
    }
}
