//! Areas that are dangerous for a while, such as those that a boss marks before it strikes.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::shift::Shift;
use crate::brain::Brains;
use crate::spatial::Shape;

const MAX_ZONES: usize = 256;

#[derive(Clone, Copy)]
struct Zone {
    shape: Shape,
    /// How far it reaches beyond its shape.
    margin: f32,
    /// The step at which it was made, and its last.
    made: u32,
    until: u32,
}
stored!(Zone { shape, margin, made, until });

impl Default for Zone {
    fn default() -> Self {
        Self { shape: Shape::Circle(Vec2::ZERO, 0.0), margin: 0.0, made: 0, until: 0 }
    }
}

#[derive(Default)]
pub struct Zones(Vec<Zone>);
stored!(Zones { 0 });

impl Zones {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, shape: Shape, margin: f32, now: u32, steps: u32) -> Result<()> {
        if self.0.len() >= MAX_ZONES {
            return Err(Error::new(ErrorCode::Limit, &["a world has 256 danger zones at most"]));
        }
        self.0.push(Zone { shape, margin, made: now, until: now.saturating_add(steps) });
        Ok(())
    }

    /// Each one's shape, its margin and its last step.
    #[cfg(feature = "inspection")]
    pub fn extents(&self) -> impl Iterator<Item = (Shape, f32, u32)> {
        self.0.iter().map(|zone| (zone.shape, zone.margin, zone.until))
    }

    pub fn expire(&mut self, now: u32) {
        self.0.retain(|zone| now <= zone.until);
    }

    /// Visits those made before step `known`: each one's shape, its margin, and the step at which it was made.
    fn visit(&self, known: u32, visit: &mut dyn FnMut(Shape, f32, u32)) {
        self.0.iter().filter(|zone| zone.made < known).for_each(|zone| visit(zone.shape, zone.margin, zone.made));
    }

    /// How many of those made before step `known` touch a body, and the ticks that finding out took.
    pub fn count_at(&self, centre: Vec2, radius: f32, known: u32) -> (u32, u32) {
        let touches = |zone: &&Zone| zone.made < known && zone.shape.hit(centre, radius + zone.margin).is_some();
        (self.0.iter().filter(touches).count() as u32, 2 * self.0.len() as u32)
    }
}

impl Shift for Zones {
    fn shift(&mut self, by: Vec2) {
        for zone in &mut self.0 {
            match &mut zone.shape {
                Shape::Circle(centre, _) | Shape::Sector(centre, ..) => centre.shift(by),
                Shape::Box(a, b) | Shape::Ray(a, b) => [a, b].into_iter().for_each(|corner| corner.shift(by)),
            }
        }
    }
}

impl Brains {
    /// Visits the zones that an agent has had time to notice.
    pub fn visit_known_zones(&self, slot: usize, now: u32, visit: &mut dyn FnMut(Shape, f32, u32)) {
        let delay = self.state.minds.get(slot).filter(|mind| mind.brain != 0).map_or(0, |mind| mind.reaction_delay);
        self.tactics.zones.visit(now.saturating_sub(delay), visit);
    }
}
