//! Getting out of danger zones.

use glam::Vec2;

use super::positioning::{FOUND, RING};
use crate::base::math::{max, min, segment_distance_squared};
use crate::brain::expr::Number;
use crate::brain::places::{Judge, Search};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Pause, Scene, Slots, Status, Think, Tick, Visit, explained};
use crate::motion::Avoidance;

/// In radii of its body: the room that a refuge has, and the room at which it stops on the way there.
const MARGIN: f32 = 1.5;
const CLEAR: f32 = 1.2;
const DEFAULT_WAIT: f32 = 3.0;

definition! {
    /// Goes to the nearest place that is outside every danger zone, stands firm until the danger has passed, and succeeds. Being in a
    /// zone is its leading condition. Fails if it is in none, or finds no such place.
    pub struct DodgeNode {
        /// How far to look.
        radius: Number,
        /// The longest that it waits, in seconds, for the place that it has left to be safe. The default is 3.
        wait: Option<Number>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

/// After `RING`: whether no straight way out was found, the step at which the wait ends or 0, and the way from the agent's
/// home to where it began. Unlike a position, that outlasts a shift of the origin.
const IS_ROUTED: usize = 1;
const WAIT_END: usize = 2;
const START: usize = 3;

/// Whether none of `others` will be standing on the way to `refuge`. Each will stand where it is bound.
fn is_uncrowded(think: &mut Think, refuge: Vec2, others: &[u32]) -> bool {
    let (position, radius, Scene { bodies, motion, .. }) = (think.position(), think.body().radius, &*think.scene);
    think.ticks += others.len() as u32;
    others.iter().map(|&other| other as usize).all(|other| {
        let end = motion.goal_point(other).map_or(bodies.positions[other], |goal| goal.point);
        // One that it touches now blocks only the ways that lead nearer.
        let room = min(radius + bodies.traits[other].radius, 0.99 * end.distance(position));
        motion.locomotion(other).avoidance == Avoidance::None
            || segment_distance_squared(position, refuge, end) >= room * room
    })
}

impl DodgeNode {
    fn find_refuge(&self, think: &mut Think, at: Slots) -> Search {
        let (body, radius) = (think.body().radius, think.length(Some(self.radius), 0.0));
        // Of places that are as near, one that keeps it in the fight.
        let (anchor, is_routed) =
            (think.target.map_or(think.mind.home, |it| it.position), think.get(at, IS_ROUTED) != 0);
        let mut others = std::mem::take(&mut think.tactics.neighbours);
        let position = think.position();
        think.gather(None, position, radius, &mut others);
        let judge = Judge {
            score: &|point| -point.distance_squared(anchor),
            passes: &|think, spot| {
                think.danger_at(spot.point, MARGIN * body) == 0
                    && match is_routed {
                        false => is_uncrowded(think, spot.point, &others) && think.can_walk_to(spot),
                        true => think.fits_at(spot) && think.can_get_to(spot),
                    }
            },
        };
        let search = think.find_nearest(at, max(body, radius / 32.0), radius, &judge);
        think.tactics.neighbours = others;
        match search {
            // A place behind a wall or a crowd may be far on foot, so it is the last resort.
            Search::Failed if !is_routed => {
                think.set(at, IS_ROUTED, 1);
                think.set(at, RING, 0);
                self.find_refuge(think, at)
            }
            search => search,
        }
    }

    fn wait(&self, think: &mut Think, at: Slots) -> Status {
        if think.get(at, WAIT_END) == 0 {
            let end = think.after(self.wait, DEFAULT_WAIT);
            think.set(at, WAIT_END, max(end, 1));
            // It must not make way for a passer by stepping back into the zone.
            if think.take_control() {
                think.scene.motion.withdraw(think.slot);
                think.scene.motion.hold_position(think.slot, think.scene.bodies);
            }
        }
        let start = think.mind.home + Vec2::from_array([0, 1].map(|axis| f32::from_bits(think.get(at, START + axis))));
        let is_over = think.has_come(think.get(at, WAIT_END)) || think.danger_at(start, think.body().radius) == 0;
        if is_over { Status::Success } else { Status::Running }
    }
}

impl Behavior for DodgeNode {
    fn slots(&self) -> usize {
        START + 2
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        let (body, is_in_danger) = (think.body().radius, think.is_in_danger());
        if visit == Visit::First {
            if !is_in_danger {
                return Ok(Status::Failure);
            }
            let start = think.position() - think.mind.home;
            think.mind.slots[at.0..][..START + 2].copy_from_slice(&[0, 0, 0, start.x.to_bits(), start.y.to_bits()]);
        }
        if think.get(at, RING) == FOUND {
            // A new zone may have covered the refuge.
            let goal = think.scene.motion.goal_point(think.slot).filter(|_| think.trip() == Status::Running);
            // Once it is clear it stops, or a way round a neighbour might lead it back in.
            let position = think.position();
            if goal.is_some_and(|goal| think.danger_at(goal.point, body) == 0)
                && think.danger_at(position, CLEAR * body) > 0
            {
                return Ok(Status::Running);
            }
            think.stand();
            think.mind.slots[at.0..][..WAIT_END].fill(0);
        }
        if !is_in_danger {
            return Ok(self.wait(think, at));
        }
        let search = self.find_refuge(think, at);
        if matches!(search, Search::Found(_)) {
            think.set(at, WAIT_END, 0);
        }
        Ok(think.go_to_found(at, search))
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        Ok(Some(think.is_in_danger()))
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        let is_holding = think.get(at, WAIT_END) != 0 && think.mind.driver == think.node.index();
        think.stand();
        if is_holding {
            think.scene.motion.cancel(think.slot, think.scene.bodies);
        }
    }

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for DodgeNode {
        fn obstacle(&self, _: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
            Some(Blocked::by(Evaluation::beyond("danger(self)", 0.0, ">", 0.0)))
        }
    }
}
