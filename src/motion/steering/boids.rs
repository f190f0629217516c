//! Boids (Reynolds, 1987): separation, alignment and cohesion, among the steered agents of a team.
//!
//! A boid looks at its flockmates in the step before its update.

use glam::Vec2;

use super::{BehaviorKind, Steering};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::base::math::{cap, direction, max, min, split};
use crate::motion::{Guide, Motion, Scratch, flag};
use crate::spatial::{Bodies, Layer, Neighbours};

/// The three in turn, and what each counts for at a weight of 1. At full strength they would make a flock twitch.
const RULES: [(BehaviorKind, f32); 3] =
    [(BehaviorKind::Separation, 0.3), (BehaviorKind::Alignment, 0.25), (BehaviorKind::Cohesion, 0.15)];
/// The side of the index's cells that suits a flock, as a share of its largest radius.
const CELL_SHARE: f32 = 0.9;

/// What follows from each steering.
#[derive(Default)]
pub struct Flocks {
    rules: Vec<Rules>,
    /// The least of the steerings' largest radii. It is 0 if none has any of the three.
    least_reach: f32,
}

#[derive(Clone, Copy, Default)]
struct Rules {
    radii: [f32; 3],
    weights: [f32; 3],
    /// The largest radius. It is 0 if the steering has none of the three.
    reach: f32,
    /// The steps between updates. Only a flock that aims at nothing and has no limits to keep is updated less than always.
    interval: u32,
}

impl Flocks {
    /// Catches up with the steerings that are new. `longest` is the longest interval of any agent.
    pub fn learn(&mut self, steerings: &[Steering], longest: u32) {
        for steering in &steerings[self.rules.len()..] {
            let mut rules = Rules::default();
            for (at, &(kind, strength)) in RULES.iter().enumerate() {
                if let Some(behavior) = steering.find(kind) {
                    (rules.radii[at], rules.weights[at]) = (behavior.radius, behavior.weight * strength);
                    rules.reach = max(rules.reach, behavior.radius);
                }
            }
            let is_aimless = |kind| {
                matches!(
                    kind,
                    BehaviorKind::Separation
                        | BehaviorKind::Alignment
                        | BehaviorKind::Cohesion
                        | BehaviorKind::Wander
                        | BehaviorKind::StayInBounds
                )
            };
            let is_relaxed = rules.reach > 0.0
                && steering.max_force == 0.0
                && steering.turn_rate == 0.0
                && steering.behaviors.iter().all(|behavior| is_aimless(behavior.kind));
            rules.interval = if is_relaxed { (2 * longest).div_ceil(3) } else { 1 };
            if rules.reach > 0.0 && (rules.reach < self.least_reach || self.least_reach == 0.0) {
                self.least_reach = rules.reach;
            }
            self.rules.push(rules);
        }
    }

    #[inline(always)]
    pub fn interval(&self, steering: u32) -> u32 {
        self.rules[steering as usize].interval
    }
}

impl Motion {
    /// The least size of the index's cells that suits the flocks.
    pub(in crate::motion) fn least_cell(&mut self) -> f32 {
        self.progress.flocks.learn(&self.intents.steerings, self.intervals.longest);
        CELL_SHARE * self.progress.flocks.least_reach
    }

    /// Returns how many boids keep their last pull for lack of budget.
    #[inline(never)]
    pub(super) fn flock(
        &mut self,
        bodies: &Bodies,
        Scratch { due, rare, near, .. }: &mut Scratch,
        meter: &mut Meter,
    ) -> u32 {
        if self.least_cell() == 0.0 {
            return 0;
        }
        let (movers, step, brief) = (&self.progress.movers, self.progress.step, self.intervals.brief);
        rare.clear();
        self.progress.schedule.upcoming().for_each(|slot| {
            if movers[slot].guide == Guide::Free && movers[slot].interval > 1 {
                rare.push((slot as u32, None));
            }
        });
        // Those who are updated in every step look in every few.
        for &slot in &*due {
            let mover = &movers[slot as usize];
            let is_time = || step.wrapping_add(slot) % (brief + 1) == 0 || mover.velocity == Vec2::ZERO;
            if mover.guide == Guide::Free && (mover.interval == 1 || mover.is(flag::FRESH | flag::JOSTLED)) && is_time()
            {
                rare.push((slot, None));
            }
        }
        let first = self.progress.steering_cursors[1] as usize % max(rare.len(), 1);
        for (served, &(slot, _)) in rare[first..].iter().chain(&rare[..first]).enumerate() {
            if meter.is_spent() {
                self.progress.steering_cursors[1] = (first + served) as u32;
                return (rare.len() - served) as u32;
            }
            let slot = slot as usize;
            let rules = &self.progress.flocks.rules[self.intents.steering_states[slot].steering as usize];
            if rules.reach > 0.0 {
                self.intents.steering_states[slot].flocking = self.flock_pull(slot, rules, bodies, near);
                meter.spend(8 + 2 * near.count as u32 + min(bodies.index.cells_within(rules.reach), 1e4) as u32 / 3);
            }
        }
        0
    }

    /// The three pulls together, in shares of the boid's speed.
    #[inline(always)]
    fn flock_pull(&self, slot: usize, rules: &Rules, bodies: &Bodies, near: &mut Neighbours) -> Vec2 {
        let movers = &self.progress.movers[..];
        let (positions, traits) = (&bodies.positions[..movers.len()], &bodies.traits[..movers.len()]);
        let (own, position, team, [apart, along, towards]) =
            (&movers[slot], positions[slot], traits[slot].team, rules.radii);
        near.count = 0;
        for layer in [Layer::Solid, Layer::Passable] {
            bodies.index.gather_all(layer, positions, position, rules.reach, near);
        }
        let (apart_squared, lead) = (max(apart * apart, 1e-12), self.intervals.brief as f32 + 1.0);
        let ([mut crowding, mut heading, mut middle], mut mates, mut is_stacked) = ([Vec2::ZERO; 3], 0.0, false);
        for &at in &*near.slots() {
            let at = at as usize;
            let (other, offset) = (&movers[at], positions[at] - position);
            if other.guide != Guide::Free || traits[at].team != team || at == slot {
                continue;
            }
            let squared = offset.length_squared();
            is_stacked |= squared == 0.0;
            if squared < apart_squared {
                // The pull is kept for several steps. Aimed at where the two are now, it would come late and rock them.
                let soon = offset + cap((other.velocity - own.velocity) * lead, 0.5 * squared.sqrt());
                let squared = soon.length_squared();
                crowding += soon * (max(apart_squared - squared, 0.0) / max(squared, apart_squared * (1.0 / 1024.0)));
            }
            if squared < along * along && other.stride > 0.0 {
                heading += other.heading;
            }
            if squared < towards * towards {
                (middle, mates) = (middle + offset, mates + towards);
            }
        }
        let crowding = crowding * (apart / apart_squared);
        let mut pull = middle * (rules.weights[2] / max(mates, 1e-12))
            - crowding * (rules.weights[0] * 4.0 / max(crowding.length(), 4.0));
        if heading != Vec2::ZERO {
            let effort = own.stride / max(own.pace, max(own.stride, f32::MIN_POSITIVE));
            pull += (split(heading).0 - own.heading * effort) * rules.weights[1];
        }
        if is_stacked {
            // Those spawned on one spot have no direction in which to part.
            pull += direction(fold(0, slot as u64)) * rules.weights[0];
        }
        pull
    }
}
