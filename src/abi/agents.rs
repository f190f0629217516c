//! Agents, their columns and their movement.

use glam::Vec2;

use super::Extent;
use crate::base::error::Result;
use crate::base::flat::{Argument, Arguments, Flat, Shape, Sink, calls};
use crate::paths::{LinkId, Spot};
use crate::world::{AgentId, AgentTraits, FieldId, World};

/// The addresses of the agents' columns.
#[derive(Flat)]
#[flat(result)]
struct ColumnAddresses {
    ids: usize,
    positions: usize,
    velocities: usize,
    facings: usize,
    heights: usize,
    /// 0 in a build without brains.
    states: usize,
}

/// The traits that a call gives, to be laid over those that the agent has.
struct TraitChanges<'a>([f64; AgentTraits::SPAN], &'a Arguments);

impl Flat for TraitChanges<'_> {
    const SHAPE: Shape = AgentTraits::SHAPE;

    fn put(&self, out: &mut impl Sink) {
        self.0.put(out);
    }
}

impl<'a> Argument<'a> for TraitChanges<'a> {
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        Self(Argument::take(registers, arguments), arguments)
    }
}

#[derive(Flat)]
#[flat(result)]
struct Crossing {
    link: LinkId,
    end: Spot,
}

#[derive(Flat)]
#[flat(result)]
struct FieldSample {
    heading: Vec2,
    cost: f32,
}

#[calls]
impl World {
    #[export]
    fn change_traits(&mut self, agent: AgentId, traits: TraitChanges) -> Result<()> {
        let mut changed = self.traits(agent)?;
        changed.update(&traits.0, traits.1);
        self.set_traits(agent, &changed)
    }

    #[export]
    fn count_agents(&self) -> usize {
        self.bodies.handles.count()
    }

    #[export]
    fn locate_columns(&self) -> ColumnAddresses {
        let bodies = &self.bodies;
        ColumnAddresses {
            ids: Extent::of(bodies.handles.by_slot()).address,
            positions: Extent::of(&bodies.positions).address,
            velocities: Extent::of(&bodies.velocities).address,
            facings: Extent::of(&bodies.facings).address,
            heights: Extent::of(&bodies.heights).address,
            #[cfg(not(feature = "brains"))]
            states: 0,
            #[cfg(feature = "brains")]
            states: Extent::of(self.state_numbers()).address,
        }
    }

    /// Works out each agent's move status, and returns that column's address.
    #[export]
    fn locate_statuses(&mut self) -> usize {
        Extent::of(self.move_statuses()).address
    }

    /// Works out where to draw each agent, and returns that column's address.
    #[export]
    fn locate_interpolated(&mut self) -> usize {
        Extent::of(self.interpolate()).address
    }

    #[export]
    fn read_crossing(&self, agent: AgentId) -> Result<Option<Crossing>> {
        Ok(self.crossing(agent)?.map(|(link, end)| Crossing { link, end }))
    }

    #[export]
    fn read_field(&self, field: FieldId, point: Vec2) -> Result<FieldSample> {
        self.sample_field(field, point).map(|(heading, cost)| FieldSample { heading, cost })
    }
}
