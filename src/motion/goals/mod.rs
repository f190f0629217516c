//! Counts who is bound where, so that those with one goal can share a flow field.

mod fields;
mod shared_field;
#[cfg(feature = "endless")]
mod shift;

use glam::Vec2;

use self::shared_field::SharedField;
use super::order::Order;
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::grid::{Cell, Grid};
use crate::map::{Map, Maps};
use crate::spatial::Body;

pub const NO_GOAL: u32 = u32::MAX;
/// This many with one goal are a horde.
const HORDE: u32 = 12;
const CHAINS: usize = 1024;
const OFF_THE_MAP: Cell = Cell { x: -1, y: -1 };

#[derive(Clone, Copy, PartialEq, Default)]
struct Key {
    map: Handle,
    /// The layer's size, since a field serves bodies of one width.
    size: i32,
    target: Handle,
    /// The node of a fixed point; unused for a target.
    node: Cell,
    /// The name of a fixed point that is on no grid.
    point: u32,
}
stored!(Key { map, size, target, node, point });

impl Key {
    fn chain(&self) -> usize {
        let place = (self.node.y as u32) << 13 ^ self.node.x as u32 ^ self.target.0 ^ self.point;
        (place.wrapping_mul(0x9e37_79b9) >> 16) as usize % CHAINS
    }
}

#[derive(Default)]
struct Goal {
    key: Key,
    /// The radius of one of its users, which picks the layer.
    radius: f32,
    users: u32,
    /// The next goal in its hash chain.
    next: u32,
    field: Option<Box<SharedField>>,
    /// Empty unless this is one of the game's own fields.
    exits: Vec<Vec2>,
}
stored!(Goal { key, radius, field, exits } skip { users, next });

#[derive(Default)]
pub struct Goals {
    goals: Vec<Goal>,
    chains: Vec<u32>,
    free: Vec<u32>,
    /// The goals that have fields, the next to be served first.
    fielded: Vec<u32>,
    /// The last field dropped, kept for its memory. It is stored, since its leftovers show in the next field's bytes.
    spare: Option<Box<SharedField>>,
}
stored!(Goals { goals, free, fielded, spare } skip { chains });

impl Goals {
    /// Off a grid, a fixed point is shared only by those who are sent to that very point.
    pub fn join(&mut self, grid: Option<&Grid>, body: &Body, order: &Order) -> u32 {
        let mut key = Key { map: body.map, size: -1, target: order.target, ..Key::default() };
        if let Some(grid) = grid {
            let (layer, point) = (grid.layer(body.radius), grid.to_cells(order.point));
            let blocked = || Some(layer.node_at(point)).filter(|&node| layer.contains(node)).unwrap_or(OFF_THE_MAP);
            key.size = layer.size;
            if !order.target.is_some() {
                key.node = layer.entry(&grid.tiles, point).unwrap_or_else(blocked);
            }
        } else if !order.target.is_some() {
            key.point = order.queue(0);
        }
        let mut at = self.chains.get(key.chain()).copied().unwrap_or(NO_GOAL);
        while let Some(goal) = self.goals.get_mut(at as usize) {
            if goal.key == key {
                goal.users += 1;
                return at;
            }
            at = goal.next;
        }
        self.add(key, body.radius)
    }

    #[inline(always)]
    pub fn is_horde(&self, index: u32) -> bool {
        self.goals.get(index as usize).is_some_and(|goal| goal.users >= HORDE)
    }

    /// Adds a goal with one user.
    fn add(&mut self, key: Key, radius: f32) -> u32 {
        let index = self.free.pop().unwrap_or(self.goals.len() as u32);
        put(&mut self.goals, index as usize, Goal { key, radius, ..Goal::default() });
        self.hold(index)
    }

    /// Whether goals read from a snapshot are whole, once every user has [held](Self::hold) its own again.
    pub fn revive(&mut self, maps: &Maps) -> bool {
        // `next` marks those that have been seen.
        let is_unused = |goal: &mut Goal| goal.users == 0 && std::mem::replace(&mut goal.next, NO_GOAL) == 0;
        let fits = |Goal { key, field, .. }: &mut Goal| {
            field
                .as_mut()
                .is_none_or(|field| maps.get(key.map).and_then(Map::grid).is_some_and(|grid| field.revive(grid)))
        };
        self.free.iter().all(|&index| self.goals.get_mut(index as usize).is_some_and(is_unused))
            && self.fielded.iter().all(|&index| self.goals.get(index as usize).is_some_and(|goal| goal.field.is_some()))
            && self.goals.iter_mut().all(fits)
    }

    /// Counts one more user of a goal, and returns it; or `NO_GOAL` if there is no such goal.
    #[inline(never)]
    pub fn hold(&mut self, index: u32) -> u32 {
        let Some(goal) = self.goals.get_mut(index as usize) else { return NO_GOAL };
        if goal.users == 0 {
            self.chains.resize(CHAINS, NO_GOAL);
            goal.next = std::mem::replace(&mut self.chains[goal.key.chain()], index);
        }
        goal.users += 1;
        index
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
}

#[cfg(test)]
mod tests {
    use super::{Goal, Goals};
    use crate::map::Maps;

    #[test]
    fn a_stored_goal_is_free_only_once_and_only_if_nobody_holds_it() {
        let is_sound = |free: &[u32]| {
            let mut goals =
                Goals { goals: vec![Goal::default(), Goal::default()], free: free.into(), ..Goals::default() };
            goals.hold(0);
            goals.revive(&Maps::default())
        };
        assert!(is_sound(&[1]));
        assert!(!is_sound(&[0]) && !is_sound(&[1, 1]) && !is_sound(&[2]));
    }
}
