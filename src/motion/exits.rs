//! The game's own flow fields, which lead to the nearest of several exits and last until it destroys them.

use glam::Vec2;

use super::goals::NO_GOAL;
use super::order::Order;
use super::{Destination, Motion, MoveOptions};
use crate::base::codec::stored;
use crate::base::error::Result;
use crate::base::handle::Handle;
use crate::grid::{Field, Grid};
use crate::map::Maps;
use crate::spatial::Bodies;

#[derive(Default)]
pub struct ExitField {
    pub map: Handle,
    pub radius: f32,
    /// At least one.
    pub exits: Vec<Vec2>,
    /// The goal that keeps its field.
    pub(super) goal: u32,
}
stored!(ExitField { map, radius, exits, goal });

impl ExitField {
    /// Whether a body at `point` can get to any exit.
    pub fn serves(&self, grid: &Grid, point: Vec2) -> bool {
        self.exits.iter().any(|&exit| grid.connects(point, exit, self.radius))
    }
}

impl Motion {
    /// Builds the whole field at once, unless `built` is that already. The grid must have admitted the radius.
    pub fn create_field(
        &mut self,
        map: Handle,
        radius: f32,
        exits: &[Vec2],
        built: Field,
        maps: &Maps,
    ) -> Result<Handle> {
        let field = ExitField { map, radius, exits: exits.to_vec(), goal: NO_GOAL };
        let goal = self.progress.goals.pin(&field, built, maps)?;
        self.intents.fields.insert("fields", ExitField { goal, ..field })
    }

    pub fn destroy_field(&mut self, field: Handle, bodies: &Bodies) -> Result<()> {
        let goal = self.intents.fields.remove("field", field)?.goal;
        for slot in 0..bodies.slots() {
            if self.follows(slot, field) {
                self.cancel(slot, bodies);
            }
        }
        self.progress.goals.leave(goal);
        Ok(())
    }

    pub fn exit_field(&self, field: Handle) -> Result<&ExitField> {
        self.intents.fields.require("field", field)
    }

    pub fn follows(&self, slot: usize, field: Handle) -> bool {
        self.intents.orders[slot].field == field
    }

    pub fn has_field_on(&self, map: Handle) -> bool {
        self.intents.fields.iter().any(|field| field.map == map)
    }

    /// Sends the agent down a live field.
    pub fn send_down(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, field: Handle, options: MoveOptions) {
        let first = self.intents.fields.get(field).map_or(Vec2::ZERO, |field| field.exits[0]);
        let order = Order { field, ..Order::new(Destination::Point(first), options, 0.0, bodies) };
        self.give(slot, bodies, maps, order);
    }
}
