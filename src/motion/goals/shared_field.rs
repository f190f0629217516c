//! Keeps one goal's flow field up to date, for no more work than its crowd is worth.

use std::ops::RangeInclusive;

use super::Goal;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, whole_root};
use crate::base::shift::shifted;
use crate::grid::{Cell, Congestion, Field, FieldBuilder, Grid, Ground, Layer};
use crate::map::Maps;
use crate::motion::{Mover, flag};
use crate::spatial::Bodies;

/// A field is rebuilt evenly over this long, so that no frame pays for all of it. It lags by twice this at most.
const REBUILD_SECONDS: f32 = 0.24;
/// While a near field follows the goal, the rest is rebuilt at a pace that grows with its drift: the distance in cells
/// from the goal to the place that it leads to. Past the end of this range, it is rebuilt at full pace.
const DRIFTS: RangeInclusive<f32> = 4.0..=24.0;
/// The ticks of a step for each user and each cell of drift. So a field costs in proportion to its crowd.
const FAR_PACE: f32 = 1.0 / 20.0;
/// A smaller crowd counts as this many.
const LEAST_PAYERS: u32 = 320;
/// How often those who are held up are counted, while nothing else calls for a new field.
const COUNT_SECONDS: f32 = 0.75;
/// A small map's field is not worth spreading out.
const LEAST_SLICE: u64 = 512;

#[derive(Default)]
pub struct SharedField {
    pub live: Field,
    pub builder: FieldBuilder,
    near_builder: FieldBuilder,
    congestion: Congestion,
    /// The steps until the crowd is next counted, and the digest of the last count.
    until_count: u32,
    counted: u32,
    /// The steps until another near field may be begun.
    until_near: u32,
    /// The field in hand reaches all its users in the slots below this. Once that is everyone, it is cut short.
    covered: usize,
    /// Someone is beyond the live field's edge, and waits for a whole one.
    pub is_outgrown: bool,
}
stored!(SharedField {
    live,
    builder,
    near_builder,
    congestion,
    until_count,
    counted,
    until_near,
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
        self.congestion.fits(grid.tiles.area())
            && self.builder.revive(grid, false)
            && self.near_builder.revive(grid, true)
    }

    #[inline(never)]
    pub(super) fn clear(&mut self) {
        self.live.clear();
        self.builder.clear();
        self.near_builder.clear();
        self.congestion.clear();
        (self.until_count, self.counted, self.until_near, self.is_outgrown) = (0, 0, 0, false);
    }

    fn is_fresh(&self, grid: &Grid) -> bool {
        self.live.is_built() && self.live.version == grid.version()
    }

    /// The drift, while a near field makes up for it.
    fn drift(&self, grid: &Grid) -> Option<f32> {
        let drift = max(self.live.near_cost(self.live.goal), *DRIFTS.start());
        (self.is_fresh(grid) && drift <= *DRIFTS.end()).then_some(drift)
    }

    fn drop_near(&mut self) {
        self.live.clear_near();
        if self.near_builder.is_building() {
            self.near_builder.clear();
        }
    }

    /// Begins the fields that are due, for a goal that is now at `node`. Returns whether a whole one was among them.
    fn follow(
        &mut self,
        node: Cell,
        is_near_due: bool,
        crowd: Crowd,
        grid: &Grid,
        layer: &Layer,
        meter: &mut Meter,
    ) -> bool {
        let is_current = self.is_fresh(grid) && self.live.goal == node && !self.is_outgrown;
        let is_edited = self.near_builder.draft().version != grid.version();
        let renews_near = is_near_due && !is_current && (is_edited || self.live.near_cost(node) > 0.0);
        let can_wait = self.until_count > 0 && (is_current || self.drift(grid).is_some());
        let is_due = !self.builder.is_building() && !can_wait;
        if is_current {
            self.drop_near();
        } else if renews_near {
            self.near_builder.start_near(grid, layer, node);
            // It is built in half the time of a whole field, so this lets it lag by as much.
            self.until_near = crowd.rebuild_steps().saturating_mul(3) / 2;
        }
        let counted = if renews_near || is_due { self.count_waiting(crowd, grid, layer, meter) } else { 0 };
        if !is_due {
            return false;
        }
        self.until_count = (COUNT_SECONDS * crowd.step_hz) as u32;
        let is_stale = std::mem::replace(&mut self.counted, counted) != counted || !is_current;
        if is_stale {
            self.covered = 0;
            self.builder.start(grid, layer, node, &[]);
        }
        is_stale
    }

    /// Adds those who are held up to the congestion, and returns its digest.
    fn count_waiting(
        &mut self,
        Crowd { index, bodies, movers, .. }: Crowd,
        grid: &Grid,
        layer: &Layer,
        meter: &mut Meter,
    ) -> u32 {
        let waiting =
            movers.iter().zip(&bodies.positions).filter(|(mover, _)| mover.goal == index && mover.is(flag::QUEUED));
        meter.spend(movers.len() as u32 / 2);
        let mut nodes = waiting.map(|(_, &position)| layer.index(layer.node_at(grid.to_cells(position))));
        self.congestion.count(grid.tiles.area(), &mut nodes)
    }

    /// Cuts the field in hand short once it reaches all its users.
    fn wind_up_once_covered(&mut self, Crowd { index, bodies, movers, .. }: Crowd, meter: &mut Meter) {
        let Self { builder, covered, .. } = self;
        if builder.is_building() && *covered < movers.len() {
            let is_beyond =
                |&slot: &usize| movers[slot].goal == index && !builder.draft().reaches(bodies.positions[slot]);
            let first = *covered;
            *covered = (first..movers.len()).find(is_beyond).unwrap_or(movers.len());
            meter.spend((*covered - first) as u32);
            if *covered == movers.len() {
                builder.wind_up();
            }
        }
    }
}

/// Everyone who may use the field of goal `index`.
#[derive(Clone, Copy)]
pub(super) struct Crowd<'a> {
    pub index: u32,
    pub bodies: &'a Bodies,
    pub movers: &'a [Mover],
    /// The more fields there are, the higher this is, so that each is rebuilt less often.
    pub step_hz: f32,
}

impl Crowd<'_> {
    fn rebuild_steps(self) -> u32 {
        max((REBUILD_SECONDS * self.step_hz) as u32, 1)
    }
}

impl Goal {
    /// How many users make a field cheaper than a search each. One that follows a target must be rebuilt all the time.
    pub(super) fn crowd_size(&self, grid: &Grid) -> u32 {
        let usual = max(whole_root(grid.tiles.area()) / 16, 8);
        if self.key.target.is_some() { clamp(grid.tiles.area() as u32 / 1024, usual, 4 * usual) } else { usual }
    }

    /// Returns whether the budget held the work back, or `None` if the field is no longer of use.
    pub(super) fn build_field(&mut self, crowd: Crowd, maps: &Maps, meter: &mut Meter) -> Option<bool> {
        let grid = maps.get(self.key.map)?.grid()?;
        let (is_popular, field) = (self.users >= self.crowd_size(grid) / 2, &mut **self.field.as_mut()?);
        let (layer, is_pinned) = (grid.layer(self.radius), !self.exits.is_empty());
        let is_paced = field.live.is_built() && !is_pinned && !field.is_outgrown;
        let even_slice = max(FieldBuilder::full_cost(grid) / u64::from(crowd.rebuild_steps()), LEAST_SLICE);
        // A large horde jams far beyond a near field, and needs fresh counts of that. It can afford them.
        let has_near = is_paced && 8 * u64::from(self.users) < even_slice && FieldBuilder::suits_near_fields(layer);
        if !has_near {
            field.drop_near();
        }
        field.until_count = field.until_count.saturating_sub(1);
        field.until_near = field.until_near.saturating_sub(1);
        let is_near_due = has_near && field.until_near == 0 && !field.near_builder.is_building();
        if is_pinned {
            if !field.builder.is_building() && !field.is_fresh(grid) {
                field.builder.start(grid, layer, Cell::default(), &self.exits);
            }
        } else if is_near_due || !field.builder.is_building() {
            let node = match self.key.target {
                Handle::NONE => Some(self.key.node).filter(|&node| layer.is_open(node))?,
                target => grid.approach_node(layer, crowd.bodies.position_of(target)?, meter)?,
            };
            let is_begun = field.follow(node, is_near_due, crowd, grid, layer, meter);
            (is_popular || !is_begun).then_some(())?;
        }

        let slice = match field.drift(grid) {
            _ if !is_paced => u64::MAX,
            Some(drift) => (FAR_PACE * drift * max(self.users, LEAST_PAYERS) as f32) as u64,
            None => even_slice,
        };
        let SharedField { live, builder, near_builder, congestion, .. } = field;
        let ground = Ground { grid, layer, congestion };
        if near_builder.is_building() {
            let slice = FieldBuilder::NEAR_TICKS / u64::from(crowd.rebuild_steps().div_ceil(2));
            meter.lend(max(slice, 1), |meter| near_builder.advance_near(ground, live, meter));
        }
        if builder.is_building() {
            meter.lend(slice, |meter| builder.advance(ground, live, meter));
            field.is_outgrown &= builder.is_building() || live.is_cut_short;
        }
        if is_paced {
            field.wind_up_once_covered(crowd, meter);
        }
        Some((field.builder.is_building() || field.near_builder.is_building()) && meter.is_spent())
    }
}
