//! Keeping goals and their fields when the world's origin moves, or a grid scrolls.

use glam::Vec2;

use super::{Goal, Goals, NO_GOAL, OFF_THE_MAP};
use crate::base::handle::Handle;
use crate::base::shift::{Shift, shifted};
use crate::grid::Cell;
use crate::map::{Map, Maps};

/// In a key, a size that nobody joins.
const CLOSED: i32 = -2;

shifted!(Goals { goals });

impl Shift for Goal {
    fn shift(&mut self, by: Vec2) {
        self.field.shift(by);
        self.exits.shift(by);
        if self.key.point != 0 {
            // Its name now stands for another place.
            self.key.size = CLOSED;
        }
    }
}

impl Goals {
    pub fn note_scroll(&mut self, map: Handle, by: Cell, maps: &Maps) {
        let Some(grid) = maps.get(map).and_then(Map::grid) else { return };
        self.chains.fill(NO_GOAL);
        for (index, goal) in self.goals.iter_mut().enumerate().filter(|(_, goal)| goal.users > 0) {
            let key = &mut goal.key;
            if key.map == map {
                goal.field.iter_mut().for_each(|field| field.start_again());
                if key.size > 0 && !key.target.is_some() && key.node != OFF_THE_MAP {
                    let node = Cell::new(key.node.x + by.x, key.node.y + by.y);
                    key.node = if grid.tiles.contains(node) { node } else { OFF_THE_MAP };
                }
            }
            goal.next = std::mem::replace(&mut self.chains[key.chain()], index as u32);
        }
    }
}
