//! The avoidance stage: keeps bodies apart, with one SIMD pass over each agent's neighbours.
//!
//! Pushing alone cannot hold a jam, since everyone behind keeps adding pressure. So there are three rules:
//! - Bodies that overlap push each other apart, the lighter giving more.
//! - Of two bound for the same place, the one with further to go advances only as far as there is room.
//! - Anyone else in the way is walked round.

use glam::Vec2;

use super::sizes::ordinary_radius;
use super::{Motion, Mover};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::base::lanes::{Group, Lanes, Table, Tally};
use crate::base::math::{cap, direction, max, min};
use crate::spatial::{Bodies, Index};

/// The share of an overlap that one step undoes. More would ring in a packed crowd.
const STIFFNESS: f32 = 0.5;
/// The share of the free distance ahead that one step may use up.
const BRAKING: f32 = 0.7;
/// How deep, as a share of the smaller radius, an agent presses into one ahead in its queue, one at rest, and anyone.
const PRESS_QUEUE: f32 = 0.08;
const PRESS_RESTING: f32 = 0.16;
const PRESS_ANY: f32 = 0.3;
/// A neighbour with less than this share of the two masses is pushed aside without braking.
const FLIMSY: f32 = 0.1;
/// A neighbour is ahead if the cosine of its bearing exceeds this.
const AHEAD: f32 = 0.1;
/// The most entries tested in one run, which bounds the cost when everyone stands on one spot.
const MAX_RUN: usize = 64;
/// Where bodies that nobody should meet are put. Its square is still finite.
const NOWHERE: f32 = 1e18;

const X: usize = 0;
const Y: usize = 1;
const RADIUS: usize = 2;
const MASS: usize = 3;
const QUEUE: usize = 4;
const RANK: usize = 5;

/// Everyone's neighbourhood for one step. None of it outlasts the step.
#[derive(Default)]
pub struct Crowd {
    /// A row for each entry of the index, then one for each giant.
    table: Table<6>,
    /// The slots of the bodies that are larger than `ordinary`.
    giants: Vec<u32>,
    ordinary: f32,
    step: u32,
    /// How far beyond touching an ordinary body may look.
    margin: f32,
}

impl Crowd {
    /// Takes the crowd's measure for this step. Returns whether any bodies can meet.
    pub fn measure(&mut self, motion: &Motion, step: u32) -> bool {
        (self.ordinary, self.step) = (ordinary_radius(&motion.progress.movers), step);
        // Two who meet head-on close by two strides a step.
        self.margin = min(2.0 * motion.progress.typical_stride, 2.0 * self.ordinary);
        self.ordinary > 0.0
    }

    /// Builds the index, with cells that suit the crowd.
    pub fn sort(&self, bodies: &mut Bodies, meter: &mut Meter) {
        let cell_size = if self.ordinary > 0.0 { 2.0 * self.ordinary + self.margin } else { 1.0 };
        bodies.index.rebuild(&bodies.handles, &bodies.positions, max(cell_size, 1e-6), meter);
    }

    fn gather(&mut self, bodies: &Bodies, movers: &[Mover]) {
        let (entries, giants, ordinary) = (bodies.index.entries(), &mut self.giants, self.ordinary);
        let (positions, agents) = (&bodies.positions[..movers.len()], bodies.index.agents());
        giants.clear();
        giants.extend(entries[..agents].iter().filter(|&&slot| movers[slot as usize].bulk > ordinary));
        self.table.fill(entries.len() + giants.len(), |row| {
            let slot = *entries.get(row).unwrap_or_else(|| &giants[row - entries.len()]) as usize;
            let (mover, position) = (&movers[slot], positions[slot]);
            let present = mover.bulk > 0.0 && (mover.bulk <= ordinary || row >= entries.len());
            [if present { position.x } else { NOWHERE }, position.y, mover.bulk, mover.mass, mover.queue, mover.rank]
        });
    }

    /// Works out one agent's response to its neighbours. Returns how many it tested.
    #[inline(always)]
    fn respond(&self, index: &Index, slot: usize, position: Vec2, mover: &mut Mover) -> usize {
        let margin = min(2.0 * mover.stride, self.margin);
        let mut contacts = Contacts::new(position, mover, margin);
        let mut tested = 0;
        let rows = index.entries().len();
        let [above, beside, below] = index.runs_beside(slot);
        let runs = [above, beside, below, (rows, rows + self.giants.len())];
        for (number, &(mut start, mut end)) in runs.iter().enumerate() {
            if end - start > MAX_RUN && number < 3 {
                // Each agent samples its own part of a heap, so the heap as a whole still spreads.
                start += slot % (end - start - MAX_RUN);
                end = start + MAX_RUN;
            }
            tested += end - start;
            self.table.scan(
                start,
                end,
                #[inline(always)]
                |group| contacts.meet(group),
            );
        }
        contacts.conclude(slot, self.step, mover);
        tested
    }

    #[cold]
    fn respond_as_giant(&self, index: &Index, slot: usize, position: Vec2, mover: &mut Mover) -> usize {
        let margin = min(2.0 * mover.stride, mover.bulk);
        let mut contacts = Contacts::new(position, mover, margin);
        let mut tested = 0;
        let mut scan = |start, end| {
            tested += end - start;
            self.table.scan(start, end, |group| contacts.meet(group));
        };
        index.runs_within(position, mover.bulk + margin + self.ordinary, &mut scan);
        scan(index.entries().len(), index.entries().len() + self.giants.len());
        contacts.conclude(slot, self.step, mover);
        tested
    }
}

/// One agent, and the sum of what its neighbours do to it.
struct Contacts {
    x: Lanes,
    y: Lanes,
    radius: Lanes,
    reach: Lanes,
    mass: Lanes,
    queue: Lanes,
    rank: Lanes,
    heading: [Lanes; 2],
    stride: Lanes,
    /// Tallies count in this length, which keeps their terms near 1 whether the game uses pixels or metres.
    unit: f32,
    per_unit: Lanes,

    push: [Tally; 2],
    swerve: [Tally; 2],
    /// Bodies on exactly the same spot, itself included.
    stacked: Tally,
    room: Lanes,
    lead: Lanes,
}

impl Contacts {
    #[inline(always)]
    fn new(position: Vec2, mover: &Mover, margin: f32) -> Self {
        let (splat, unit) = (Lanes::splat, mover.bulk + mover.stride);
        let heading = if mover.stride > 0.0 { mover.heading } else { Vec2::ZERO };
        Self {
            x: splat(position.x),
            y: splat(position.y),
            radius: splat(mover.bulk),
            reach: splat(mover.bulk + margin),
            mass: splat(mover.mass),
            queue: splat(mover.queue),
            // One that steps sideways gives way to all its fellows.
            rank: splat(if mover.is_on_course() { mover.rank } else { f32::INFINITY }),
            heading: [splat(heading.x), splat(heading.y)],
            stride: splat(mover.stride),
            unit,
            per_unit: splat(1.0 / unit),
            push: [Tally::ZERO; 2],
            swerve: [Tally::ZERO; 2],
            stacked: Tally::ZERO,
            room: splat(f32::INFINITY),
            lead: splat(f32::INFINITY),
        }
    }

    #[inline(always)]
    fn meet(&mut self, group: Group<'_, 6>) {
        let splat = Lanes::splat;
        let (zero, one, far) = (splat(0.0), splat(1.0), splat(f32::INFINITY));
        let (dx, dy, radius) = (group.load(X) - self.x, group.load(Y) - self.y, group.load(RADIUS));
        let (squared, reach) = (dx * dx + dy * dy, self.reach + radius);
        let near = group.live & squared.below(reach * reach);
        if !near.any() {
            return;
        }
        let stacked = near & squared.equals(zero);
        self.stacked.add(stacked.select(one, zero));
        let near = near.without(stacked);
        if !near.any() {
            return;
        }

        // Lanes that are not near get a zero normal, which silences every term below.
        let distance = squared.sqrt();
        let inverse = near.select(one / distance, zero);
        let (nx, ny) = (dx * inverse, dy * inverse);
        let (gap, smaller) = (distance - self.radius - radius, self.radius.min(radius));
        let mass = group.load(MASS);
        let share = mass / (mass + self.mass);
        let shove = gap.min(zero).max(zero - self.radius) * share * self.per_unit;
        self.push[0].add(nx * shove);
        self.push[1].add(ny * shove);

        let cosine = nx * self.heading[0] + ny * self.heading[1];
        let ahead = splat(AHEAD).below(cosine);
        let (rank, fellow) = (group.load(RANK), group.load(QUEUE).equals(self.queue));
        let leader = ahead & fellow & rank.below(self.rank);
        let press = leader.select(splat(PRESS_QUEUE), splat(PRESS_ANY));
        self.room = self.room.min((ahead & splat(FLIMSY).below(share)).select((gap + press * smaller) / cosine, far));
        self.lead = self.lead.min(leader.select(rank, far));

        let stranger = ahead.without(fellow);
        if stranger.any() {
            // The part of the stride that would close more than half the gap is turned sideways.
            let free = gap + rank.below(zero).select(splat(PRESS_RESTING) * smaller, zero);
            let excess = (self.stride * cosine - free.max(zero) * splat(0.5)).max(zero);
            let turn = stranger.select(excess * (share + share).min(one) * self.per_unit, zero);
            // Dead ahead, both keep to the same hand and so pass.
            let side = (self.heading[0] * ny - self.heading[1] * nx).below(splat(-0.05)).select(splat(-1.0), one);
            self.swerve[0].add((ny * side - nx) * turn);
            self.swerve[1].add((zero - nx * side - ny) * turn);
        }
    }

    #[inline(always)]
    fn conclude(&self, slot: usize, step: u32, mover: &mut Mover) {
        let mut push = Vec2::new(self.push[0].total(), self.push[1].total()) * (self.unit * STIFFNESS);
        if self.stacked.total() > 1.0 {
            // A new direction at each step, in case a wall stands in the way of one.
            push += direction(fold(step.into(), slot as u64)) * (0.25 * mover.bulk);
        }
        mover.push = cap(push, 0.5 * mover.bulk);
        mover.swerve = Vec2::new(self.swerve[0].total(), self.swerve[1].total()) * self.unit;
        mover.room = max(self.room.least() * BRAKING, 0.0);
        mover.lead = self.lead.least();
    }
}

impl Motion {
    /// Returns how many agents keep their last response for lack of budget.
    pub fn avoid(&mut self, bodies: &Bodies, crowd: &mut Crowd, meter: &mut Meter) -> u32 {
        if crowd.ordinary == 0.0 {
            return 0;
        }
        let movers = &mut self.progress.movers[..];
        crowd.gather(bodies, movers);
        let (crowd, count) = (&*crowd, bodies.index.agents());
        // Gathering is charged afterwards, or it alone could use up a small allowance in every step.
        let (allowance, mut spent, mut served) = (min(meter.left(), u32::MAX.into()) as usize, 0, 0);
        let allowance = max(allowance.saturating_sub(count), allowance / 2);
        self.progress.avoidance.go_round(
            count,
            #[inline(always)]
            |entry, turn| {
                let slot = bodies.index.entries()[entry] as usize;
                if served == count || !turn.includes(bodies.traits[slot].importance) {
                    return true;
                }
                if spent > allowance {
                    return false;
                }
                let (mover, position) = (&mut movers[slot], bodies.positions[slot]);
                served += 1;
                spent += match mover.bulk {
                    0.0 => 0,
                    bulk if bulk > crowd.ordinary => {
                        8 + crowd.respond_as_giant(&bodies.index, slot, position, mover) / 2
                    }
                    _ => 4 + crowd.respond(&bodies.index, slot, position, mover) / 2,
                };
                true
            },
        );
        meter.spend((count + spent) as u32);
        (count - served) as u32
    }
}
