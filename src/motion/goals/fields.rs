//! Gives a flow field to each goal that many share, and keeps it up to date.

use glam::Vec2;

use super::{Goal, Goals, Key};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::handle::Handle;
use crate::base::math::{max, whole_root};
use crate::base::shift::shifted;
use crate::grid::{Cell, Congestion, Field, FieldBuilder, Grid, Ground};
use crate::map::{Map, Maps};
use crate::motion::exits::ExitField;
use crate::motion::{Mover, flag};
use crate::spatial::Bodies;

/// A field is rebuilt evenly over this long, so that no frame pays for all of it. Its near field is renewed as often.
const REBUILD_SECONDS: f32 = 0.24;
/// While a near field follows the goal, the rest is rebuilt with one tick a step for each user, or at least with these.
/// That keeps its cost in proportion to the crowd's own.
const LEAST_FAR_SLICE: u32 = 256;
/// The rest is rebuilt at full pace once it leads to a place that is this far from the goal, in cells.
const MAX_DRIFT: f32 = 16.0;
/// From within this many cells, a search costs next to nothing beside a field.
const SHORT_TRIP: f32 = 16.0;
/// How often those who are held up are counted, while nothing else calls for a new field.
const COUNT_SECONDS: f32 = 0.75;
/// A small map's field is not worth spreading out.
const LEAST_SLICE: u64 = 4096;
/// All fields together cover at most this many cells, at ten bytes each. Beyond it, agents search for themselves.
const MAX_FIELD_CELLS: usize = 1 << 23;

#[derive(Default)]
pub struct SharedField {
    live: Field,
    builder: FieldBuilder,
    congestion: Congestion,
    /// The steps until the crowd is next counted, and the digest of the last count.
    until_count: u32,
    counted: u32,
    /// The steps until the near field may be renewed, and the version of the map that it was built on.
    until_near: u32,
    near_version: u32,
    /// The field in hand reaches all its users in the slots below this. Once that is everyone, it is cut short.
    covered: usize,
    /// Someone is beyond the live field's edge, and waits for a whole one.
    is_outgrown: bool,
}
stored!(SharedField {
    live,
    builder,
    congestion,
    until_count,
    counted,
    until_near,
    near_version,
    covered,
    is_outgrown
});
shifted!(SharedField { live, builder });

impl SharedField {
    /// Drops the field in hand, and calls for a whole one as soon as may be. The live one serves until then.
    #[cfg(feature = "endless")]
    pub(super) fn start_again(&mut self) {
        self.builder.clear();
        self.congestion.clear();
        self.is_outgrown = true;
    }

    /// Whether one read from a snapshot can go on with its work on `grid`.
    pub(super) fn revive(&mut self, grid: &Grid) -> bool {
        self.congestion.fits(grid.tiles.area()) && self.builder.revive(grid)
    }

    #[inline(never)]
    fn clear(&mut self) {
        self.live.clear();
        self.builder.clear();
        self.congestion.clear();
        (self.until_count, self.counted, self.until_near, self.is_outgrown) = (0, 0, 0, false);
    }
}

/// How many agents make a field cheaper than a search each.
fn crowd_size(grid: &Grid) -> u32 {
    max(whole_root(grid.tiles.area()) / 16, 8)
}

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
        let nobody = Crowd { bodies: &Bodies::default(), movers: &[], step_hz: 1.0 };
        goal.build_field(index, nobody, maps, &mut self.near_builder, &mut { Meter::UNLIMITED });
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
        let is_worthwhile = goal.users >= crowd_size(grid)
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
        // The more fields there are, the less often each is rebuilt.
        let crowd = Crowd { bodies, movers, step_hz: step_hz * (self.fielded.len() as f32).sqrt() };
        let mut held_back = 0;
        let mut position = 0;
        while let Some(&index) = self.fielded.get(position) {
            match self.goals[index as usize].build_field(index, crowd, maps, &mut self.near_builder, meter) {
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

/// Everyone who may use a field.
#[derive(Clone, Copy)]
struct Crowd<'a> {
    bodies: &'a Bodies,
    movers: &'a [Mover],
    step_hz: f32,
}

impl Goal {
    /// Returns whether the budget held the work back, or `None` if the field is no longer of use.
    fn build_field(
        &mut self,
        index: u32,
        Crowd { bodies, movers, step_hz }: Crowd,
        maps: &Maps,
        near_builder: &mut FieldBuilder,
        meter: &mut Meter,
    ) -> Option<bool> {
        let (grid, field) = (maps.get(self.key.map)?.grid()?, &mut **self.field.as_mut()?);
        let SharedField { live, builder, congestion, covered, is_outgrown, .. } = field;
        let (layer, rebuild_steps) = (grid.layer(self.radius), max((REBUILD_SECONDS * step_hz) as u32, 1));
        (field.until_count, field.until_near) =
            (field.until_count.saturating_sub(1), field.until_near.saturating_sub(1));
        let (is_pinned, is_fresh) = (!self.exits.is_empty(), live.is_built() && live.version == grid.version());
        if is_pinned && !builder.is_building() {
            if is_fresh {
                return Some(false);
            }
            builder.start(grid, layer, Cell::default(), &self.exits);
        }
        let is_paced = live.is_built() && !is_pinned && !*is_outgrown;
        let even_slice = max(FieldBuilder::full_cost(grid) / u64::from(rebuild_steps), LEAST_SLICE);
        let far_slice = u64::from(max(self.users, LEAST_FAR_SLICE));
        let has_near = is_paced && far_slice < even_slice && FieldBuilder::suits_near_fields(layer);
        if !has_near {
            live.clear_near();
        }
        let is_near_due = has_near && field.until_near == 0 && !meter.is_spent();
        if is_near_due || !builder.is_building() {
            let node = match self.key.target {
                Handle::NONE => Some(self.key.node).filter(|&node| layer.is_open(node))?,
                target => grid.approach_node(layer, bodies.position_of(target)?, meter)?,
            };
            let is_current = is_fresh && live.goal == node && !*is_outgrown;
            if is_current {
                live.clear_near();
            } else if is_near_due && (live.near_cost(node) > 0.0 || field.near_version != grid.version()) {
                meter.spend(near_builder.build_near(Ground { grid, layer, congestion }, node, live));
                (field.until_near, field.near_version) = (rebuild_steps, grid.version());
            }
            if !builder.is_building() {
                if field.until_count > 0 && is_fresh && live.near_cost(live.goal) <= MAX_DRIFT {
                    return Some(false);
                }
                let old = field.counted;
                if field.until_count == 0 || !is_current {
                    let waiting = movers
                        .iter()
                        .zip(&bodies.positions)
                        .filter(|(mover, _)| mover.goal == index && mover.is(flag::QUEUED));
                    let mut nodes = waiting.map(|(_, &position)| layer.index(layer.node_at(grid.to_cells(position))));
                    field.counted = congestion.count(grid.tiles.area(), &mut nodes);
                    field.until_count = (COUNT_SECONDS * step_hz) as u32;
                    meter.spend(movers.len() as u32 / 4 + self.users);
                }
                if is_current && field.counted == old {
                    return Some(false);
                }
                if self.users < crowd_size(grid) / 2 {
                    return None;
                }
                *covered = 0;
                builder.start(grid, layer, node, &[]);
            }
        }
        let slice = match is_paced {
            true if is_fresh && live.near_cost(live.goal) <= MAX_DRIFT => far_slice,
            true => even_slice,
            false => u64::MAX,
        };
        meter.lend(slice, |meter| builder.advance(Ground { grid, layer, congestion }, live, meter));
        *is_outgrown &= builder.is_building() || live.is_cut_short;
        if is_paced && builder.is_building() && *covered < movers.len() {
            let is_beyond =
                |&slot: &usize| movers[slot].goal == index && !builder.draft().reaches(bodies.positions[slot]);
            let first = *covered;
            *covered = (first..movers.len()).find(is_beyond).unwrap_or(movers.len());
            meter.spend((*covered - first) as u32);
            if *covered == movers.len() {
                builder.wind_up();
            }
        }
        Some(builder.is_building() && meter.is_spent())
    }
}
