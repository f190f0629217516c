//! Strolling about, and searching an area.

use super::travel::stands_on_stop;
use crate::base::math::direction;
use crate::brain::expr::{Duration, Number, Place};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::paths::Spot;

/// Random points tried for one that can be walked to.
const TRIES: usize = 8;

definition! {
    /// Strolls between random points, for ever.
    pub struct WanderNode {
        /// The middle of the area. The default is `"home"`.
        around: Option<Place>,
        /// The size of the area.
        radius: Number,
        /// The pause at each point.
        wait: Option<Duration>,
        /// The speed on the way.
        speed: Option<Number>,
    } => Roam, |node| Roam { around: node.around.unwrap_or(Place::Home), radius: node.radius, wait: node.wait, speed: node.speed, visits: None }
}

definition! {
    /// Goes to a place and then to random points round it, and succeeds. Fails if there is no such place.
    pub struct SearchNode {
        /// The middle of the area. The default is `"lastKnown"`.
        around: Option<Place>,
        /// The size of the area.
        radius: Number,
        /// How many points to try after the middle. The default is 3.
        points: Option<Number>,
        /// The pause at each point.
        wait: Option<Duration>,
        /// The speed on the way.
        speed: Option<Number>,
    } => Roam, |node| Roam { around: node.around.unwrap_or(Place::LastKnown), radius: node.radius, wait: node.wait, speed: node.speed, visits: Some(node.points) }
}

struct Roam {
    around: Place,
    radius: Number,
    wait: Option<Duration>,
    speed: Option<Number>,
    /// For a search, its number of points if it gives one.
    visits: Option<Option<Number>>,
}

impl Roam {
    /// A point that the middle has a clear line to, so that the agent stays in the same room.
    fn pick(&self, think: &mut Think, middle: Spot) -> Spot {
        let mut radius = think.length(Some(self.radius), 0.0);
        for _ in 0..TRIES {
            let offset = direction(think.mind.random.bits()) * (radius * (think.mind.random.share() as f32).sqrt());
            let spot = Spot { point: middle.point + offset, ..middle };
            if think.is_clear(middle, spot, 0.0) && think.fits_at(spot) {
                return spot;
            }
            // The room may be much smaller than the area.
            radius *= 0.7;
        }
        middle
    }
}

impl Behavior for Roam {
    fn slots(&self) -> usize {
        Think::LEG_SLOTS
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.begin_legs(at, true);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(leg) = think.next_leg(at, self.wait) else { return Ok(Status::Running) };
        if self.visits.is_some_and(|points| leg as f32 > think.length(points, 3.0)) {
            return Ok(Status::Success);
        }
        let Some(middle) = think.locate(self.around) else { return Ok(Status::Failure) };
        let middle = think.spot_of(middle);
        let spot = if self.visits.is_some() && leg == 0 { middle } else { self.pick(think, middle) };
        think.go(spot.into(), 0.0, true);
        think.walk_leg(at);
        Ok(Status::Running)
    }

    stands_on_stop!();
}
