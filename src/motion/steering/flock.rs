//! Separation, alignment and cohesion, in one SIMD pass over each agent's flockmates: the steered agents of its team.

use glam::Vec2;

use super::{Steering, Urge};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::base::lanes::{Lanes, Sum, Table, WIDTH};
use crate::base::math::{cap, direction, max, min, split};
use crate::motion::avoid::{MAX_RUN, NOWHERE, sample};
use crate::motion::{Guide, Motion};
use crate::spatial::{Bodies, Index};

const X: usize = 0;
const Y: usize = 1;
const HEADING_X: usize = 2;
const HEADING_Y: usize = 3;
const TEAM: usize = 4;

/// The three in turn, and what each counts for at a weight of 1. At full strength they would make a flock twitch.
const RULES: [(Urge, f32); 3] = [(Urge::Separation, 0.3), (Urge::Alignment, 0.25), (Urge::Cohesion, 0.15)];

/// Everyone's flockmates for one step. None of it outlasts the step.
#[derive(Default)]
pub struct Flocks {
    index: Index,
    table: Table<5>,
    /// For each steering.
    rules: Vec<Rules>,
}

#[derive(Clone, Copy, Default)]
struct Rules {
    radii: [f32; 3],
    weights: [f32; 3],
    /// The largest radius. It is 0 if the steering has none of the three.
    reach: f32,
    /// A mate shoves by the inverse square of its distance less `threshold`. No square counts as less than `closest`.
    threshold: f32,
    closest: f32,
}

impl Rules {
    fn of(steering: &Steering) -> Self {
        let mut rules = Self::default();
        for (at, &(urge, strength)) in RULES.iter().enumerate() {
            if let Some(behavior) = steering.find(urge) {
                (rules.radii[at], rules.weights[at]) = (behavior.radius, behavior.weight * strength);
                rules.reach = max(rules.reach, behavior.radius);
            }
        }
        let apart = max(rules.radii[0] * rules.radii[0], 1e-12);
        Self { threshold: 1.0 / apart, closest: apart / 1024.0, ..rules }
    }
}

impl Flocks {
    /// The three pulls together, in shares of the agent's speed, and how many entries were tested.
    #[inline(always)]
    fn pull(&self, slot: usize, position: Vec2, team: u8, rules: &Rules, velocity: Vec2) -> (Vec2, usize) {
        let (splat, zero) = (Lanes::splat, Lanes::splat(0.0));
        let (x, y, team) = (splat(position.x), splat(position.y), splat(team.into()));
        let [apart, along, towards] = rules.radii;
        let (along_squared, towards_squared) = (splat(along * along), splat(towards * towards));
        let (closest, threshold) = (splat(rules.closest), splat(rules.threshold));
        let (mut sums, mut tested) = ([Sum::zero(); 7], 0);
        for &run in &self.index.runs_beside(slot) {
            let (start, end) = sample(run, slot, MAX_RUN);
            tested += end - start;
            self.table.scan(
                start,
                end,
                #[inline(always)]
                |group| {
                    let (dx, dy) = (group.load(X) - x, group.load(Y) - y);
                    let squared = dx * dx + dy * dy;
                    // With four lanes, the branch would cost more than it saves.
                    if WIDTH == 1 && !squared.below(splat(rules.reach * rules.reach)).any() {
                        return;
                    }
                    let (mate, row) =
                        (group.live & zero.below(squared) & group.load(TEAM).equals(team), group.row() - start);
                    let shove = mate.keep((splat(1.0) / squared.max(closest) - threshold).max(zero));
                    let (is_along, is_towards) =
                        (mate & squared.below(along_squared), mate & squared.below(towards_squared));
                    sums[0].add(row, dx * shove);
                    sums[1].add(row, dy * shove);
                    sums[2].add(row, is_along.keep(group.load(HEADING_X)));
                    sums[3].add(row, is_along.keep(group.load(HEADING_Y)));
                    sums[4].add(row, is_towards.keep(dx));
                    sums[5].add(row, is_towards.keep(dy));
                    sums[6].add(row, is_towards.keep(splat(1.0)));
                },
            );
        }
        let crowding = cap(Vec2::new(sums[0].total(), sums[1].total()) * apart, 4.0);
        let heading = split(Vec2::new(sums[2].total(), sums[3].total())).0;
        let middle = Vec2::new(sums[4].total(), sums[5].total()) * (1.0 / max(sums[6].total() * towards, 1e-12));
        let turning = if heading == Vec2::ZERO { heading } else { heading - velocity };
        (turning * rules.weights[1] + middle * rules.weights[2] - crowding * rules.weights[0], tested)
    }
}

impl Motion {
    /// Returns how many agents keep their last pull for lack of budget.
    #[inline(never)]
    pub(in crate::motion) fn flock(&mut self, bodies: &Bodies, flocks: &mut Flocks, meter: &mut Meter) -> u32 {
        let (movers, pilots, rules) = (&self.progress.movers[..], &mut self.intents.pilots[..], &mut flocks.rules);
        self.intents.steerings[rules.len()..].iter().for_each(|steering| rules.push(Rules::of(steering)));
        let (mut reach, mut count) = (0.0, 0);
        for (pilot, _) in pilots.iter().zip(movers).filter(|(_, mover)| mover.guide == Guide::Free) {
            let own = rules[pilot.steering as usize].reach;
            (reach, count) = (max(reach, own), count + usize::from(own > 0.0));
        }
        if count == 0 {
            return 0;
        }

        // Sorting is charged afterwards, or it alone could use up a small allowance in every step.
        let allowance = min(meter.left(), u32::MAX.into()) as usize;
        let (allowance, mut spent, mut served) = (max(allowance.saturating_sub(2 * movers.len()), allowance / 2), 0, 0);
        flocks.index.rebuild(&bodies.handles, &bodies.positions, reach, meter);
        let entries = flocks.index.entries();
        flocks.table.fill(entries.len(), |entry| {
            let slot = entries[entry] as usize;
            let (mover, position) = (&movers[slot], bodies.positions[slot]);
            let heading = if mover.stride > 0.0 { mover.heading } else { Vec2::ZERO };
            [
                if mover.guide == Guide::Free { position.x } else { NOWHERE },
                position.y,
                heading.x,
                heading.y,
                bodies.traits[slot].team.into(),
            ]
        });
        let mut last = Vec2::NAN;
        self.progress.flocking.go_round(
            flocks.index.agents(),
            #[inline(always)]
            |entry, turn| {
                let slot = entries[entry] as usize;
                let (mover, body, position) = (&movers[slot], &bodies.traits[slot], bodies.positions[slot]);
                if served == count || mover.guide != Guide::Free || !turn.includes(body.importance) {
                    return true;
                }
                let rules = &flocks.rules[pilots[slot].steering as usize];
                if rules.reach > 0.0 && spent <= allowance {
                    let velocity = mover.heading * (mover.stride / max(mover.pace, f32::MIN_POSITIVE));
                    let (pull, tested) = flocks.pull(slot, position, body.team, rules, velocity);
                    // Those spawned on one spot come one after another here, and have no direction in which to part.
                    let is_stacked = std::mem::replace(&mut last, position) == position;
                    let pull =
                        if is_stacked { pull + direction(fold(0, slot as u64)) * rules.weights[0] } else { pull };
                    (pilots[slot].flocking, spent, served) = (pull, spent + 4 + tested / 3, served + 1);
                    return true;
                }
                rules.reach == 0.0
            },
        );
        meter.spend((entries.len() + spent) as u32);
        (count - served) as u32
    }
}
