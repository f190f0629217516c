//! Counts who is bound where, and keeps a flow field for each goal that many share.

use super::Mover;
use super::order::Order;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::math::max;
use crate::grid::{Cell, Field, FieldBuilder, Grid, Maps};
use crate::spatial::{Bodies, Body};

pub const NO_GOAL: u32 = u32::MAX;
const CHAINS: usize = 1024;

/// A field is rebuilt evenly over this long, so that no frame pays for all of it. It lags by twice this at most.
const REBUILD_SECONDS: f32 = 0.24;
/// How often those who are held up are counted, while nothing else calls for a new field.
const COUNT_SECONDS: f32 = 0.75;
/// A small map's field is not worth spreading out.
const LEAST_SLICE: u64 = 4096;
/// All fields together cover at most this many cells, at ten bytes each. Beyond it, agents search for themselves.
const MAX_FIELD_CELLS: usize = 1 << 23;

#[derive(Clone, Copy, PartialEq, Default)]
struct Key {
    map: Handle,
    /// The layer's size, since a field serves bodies of one width.
    size: i32,
    target: Handle,
    /// The node of a fixed point; unused for a target.
    node: Cell,
}
stored!(Key { map, size, target, node });

impl Key {
    fn chain(&self) -> usize {
        let place = (self.node.y as u64) << 32 | u64::from(self.node.x as u32 ^ self.target.0);
        fold(0, place) as usize % CHAINS
    }
}

#[derive(Clone, Default)]
struct SharedField {
    live: Field,
    builder: FieldBuilder,
    /// The steps until the crowd is next counted, and the digest of the last count.
    until_count: u32,
    congestion: u32,
}
stored!(SharedField { live, builder, until_count, congestion });

#[derive(Clone, Default)]
struct Goal {
    key: Key,
    /// The radius of one of its users, which picks the layer.
    radius: f32,
    users: u32,
    /// The next goal in its hash chain.
    next: u32,
    field: Option<Box<SharedField>>,
}
stored!(Goal { key, radius, users, next, field });

#[derive(Clone, Default)]
pub struct Goals {
    goals: Vec<Goal>,
    chains: Vec<u32>,
    free: Vec<u32>,
    /// The goals that have fields, the next to be served first.
    fielded: Vec<u32>,
    /// The last field dropped, kept for its memory.
    spare: Option<Box<SharedField>>,
}
stored!(Goals { goals, chains, free, fielded } skip { spare });

/// How many agents make a field cheaper than a search each.
fn crowd_size(grid: &Grid) -> u32 {
    max(grid.tiles.area().isqrt() as u32 / 16, 8)
}

impl Goals {
    pub fn join(&mut self, grid: &Grid, body: Body, order: &Order) -> u32 {
        let layer = grid.layer(body.radius);
        let point = grid.to_cells(order.point);
        let fixed = || layer.entry(&grid.tiles, point).unwrap_or(layer.node_at(point));
        let node = if order.target.is_some() { Cell::default() } else { fixed() };
        let key = Key { map: body.map, size: layer.size, target: order.target, node };
        self.chains.resize(CHAINS, NO_GOAL);
        let head = &mut self.chains[key.chain()];
        let mut at = *head;
        while let Some(goal) = self.goals.get_mut(at as usize) {
            if goal.key == key {
                goal.users += 1;
                return at;
            }
            at = goal.next;
        }
        let goal = Goal { key, radius: body.radius, users: 1, next: *head, field: None };
        *head = self.free.pop().unwrap_or(self.goals.len() as u32);
        crate::base::handle::put(&mut self.goals, *head as usize, goal);
        *head
    }

    pub fn leave(&mut self, index: u32) {
        let Some(goal) = self.goals.get_mut(index as usize) else { return };
        goal.users -= 1;
        if goal.users > 0 {
            return;
        }
        let (chain, next) = (goal.key.chain(), goal.next);
        self.drop_field(index);
        self.free.push(index);
        let mut at = self.chains[chain];
        if at == index {
            self.chains[chain] = next;
            return;
        }
        while self.goals[at as usize].next != index {
            at = self.goals[at as usize].next;
        }
        self.goals[at as usize].next = next;
    }

    fn drop_field(&mut self, index: u32) {
        if let Some(field) = self.goals[index as usize].field.take() {
            self.spare = Some(field);
            self.fielded.retain(|&other| other != index);
        }
    }

    /// Whether the goal has a field, giving it one if it is popular enough.
    pub fn share_field(&mut self, index: u32, grid: &Grid, maps: &Maps) -> bool {
        let goal = &self.goals[index as usize];
        if goal.field.is_none() && goal.users >= crowd_size(grid) {
            let maps = self.fielded.iter().filter_map(|&other| maps.get(self.goals[other as usize].key.map));
            if maps.map(|grid| grid.tiles.area()).sum::<usize>() + grid.tiles.area() <= MAX_FIELD_CELLS {
                let mut field = self.spare.take().unwrap_or_default();
                field.live.clear();
                field.builder.clear();
                (field.until_count, field.congestion) = (0, 0);
                self.goals[index as usize].field = Some(field);
                self.fielded.push(index);
            }
        }
        self.goals[index as usize].field.is_some()
    }

    /// Until the first field is whole, those near the goal already follow its draft.
    #[inline(always)]
    pub fn field(&self, index: u32) -> Option<&Field> {
        let SharedField { live, builder, .. } = &**self.goals.get(index as usize)?.field.as_ref()?;
        Some(if live.is_built() { live } else { builder.draft() })
    }

    /// Whether the goal's first field is still being built.
    pub fn is_pending(&self, index: u32) -> bool {
        self.goals.get(index as usize).and_then(|goal| goal.field.as_ref()).is_some_and(|field| !field.live.is_built())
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
        let mut held_back = 0;
        let mut position = 0;
        while let Some(&index) = self.fielded.get(position) {
            match self.goals[index as usize].build_field(index, bodies, movers, maps, step_hz, meter) {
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

impl Goal {
    /// Returns whether the budget held the work back, or `None` if the field is no longer of use.
    fn build_field(
        &mut self,
        index: u32,
        bodies: &Bodies,
        movers: &[Mover],
        maps: &Maps,
        step_hz: f32,
        meter: &mut Meter,
    ) -> Option<bool> {
        let (grid, SharedField { live, builder, until_count, congestion }) =
            (maps.get(self.key.map)?, &mut **self.field.as_mut()?);
        let layer = grid.layer(self.radius);
        *until_count = until_count.saturating_sub(1);
        if !builder.is_building() {
            let node = match self.key.target {
                Handle::NONE => Some(self.key.node).filter(|&node| layer.is_open(node))?,
                target => grid.approach_node(layer, bodies.position_of(target)?, meter)?,
            };
            let is_current = live.is_built() && live.goal == node && live.version == grid.version();
            let old = *congestion;
            if *until_count == 0 || !is_current {
                let waiting =
                    movers.iter().zip(&bodies.positions).filter(|(mover, _)| mover.goal == index && mover.is_held_up());
                let mut nodes = waiting.map(|(_, &position)| layer.index(layer.node_at(grid.to_cells(position))));
                *congestion = builder.congestion.count(grid.tiles.area(), &mut nodes);
                *until_count = (COUNT_SECONDS * step_hz) as u32;
                meter.spend(movers.len() as u32 / 4 + self.users);
            }
            if is_current && *congestion == old {
                return Some(false);
            }
            if self.users < crowd_size(grid) / 2 {
                return None;
            }
            builder.start(grid, layer, node);
        }
        let even_slice = FieldBuilder::full_cost(grid) / max((REBUILD_SECONDS * step_hz) as u64, 1);
        let slice = if live.is_built() { max(even_slice, LEAST_SLICE) } else { u64::MAX };
        meter.lend(slice, |meter| builder.advance(grid, layer, live, meter));
        Some(builder.is_building() && meter.is_spent())
    }
}
