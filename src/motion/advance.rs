//! The movement stage: moves each body by its stride and its neighbours' pushes, and keeps it out of walls.

use glam::Vec2;

use super::{Care, Guide, Motion, Mover};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::Handle;
use crate::base::math::{cap, min, split};
use crate::map::{Maps, Surface};
use crate::spatial::Bodies;

/// Static friction. A blocked agent stays put unless it would move by this share of its stride, so a jam comes to rest.
const STICTION: f32 = 0.08;
/// The same for an agent that stands, as a share of its radius.
const RESTING_STICTION: f32 = 0.001;

/// Moves by the game that are further apart than this, in seconds, are not one motion.
const LONGEST_GAP: f32 = 0.11;

impl Motion {
    pub fn advance(&mut self, bodies: &mut Bodies, maps: &Maps, meter: &mut Meter) {
        self.wear_effects(bodies, meter);
        bodies.index.is_fresh = false;
        let walls_changed = std::mem::take(&mut self.progress.walls_changed);
        let movers = &mut self.progress.movers[..];
        let count = movers.len();
        let (positions, previous) = (&mut bodies.positions[..count], &mut bodies.previous[..count]);
        let (velocities, facings) = (&mut bodies.velocities[..count], &mut bodies.facings[..count]);
        let (traits, handles) = (&bodies.traits[..count], &bodies.handles.by_slot()[..count]);
        let heights = &mut bodies.heights[..count];
        // Neighbouring slots nearly always share a map and a radius.
        let mut cached: (Handle, f32, Option<Surface>) = (Handle::NONE, 0.0, None);
        let mut moved = 0;
        for slot in 0..count {
            let (mover, body, from) = (&mut movers[slot], &traits[slot], positions[slot]);
            let mut offset = displacement(mover);
            mover.push = Vec2::ZERO;
            if mover.stride > 0.0 || mover.is_near && mover.heading != Vec2::ZERO {
                facings[slot] = mover.heading;
            }
            if body.external {
                if mover.stride == 0.0 {
                    offset = observe(
                        mover,
                        from - previous[slot],
                        velocities[slot] / self.step_hz,
                        &mut facings[slot],
                        self.step_hz,
                    );
                }
            } else if mover.guide == Guide::Cross {
                offset = Vec2::ZERO;
            } else if offset != Vec2::ZERO || walls_changed && handles[slot].is_some() {
                if cached.0 != body.map || cached.1 != body.radius {
                    cached = (body.map, body.radius, maps.get(body.map).map(|map| map.surface(body.radius)));
                }
                positions[slot] = cached.2.as_ref().map_or_else(
                    || (from + offset).max(Vec2::splat(-MAX_DISTANCE)).min(Vec2::splat(MAX_DISTANCE)),
                    #[inline(always)]
                    |surface| surface.slide(from, &mut heights[slot], offset, meter),
                );
                offset = positions[slot] - from;
                moved += 1;
            }
            previous[slot] = from;
            velocities[slot] = offset * self.step_hz;
        }
        meter.spend(count as u32 / 2 + 2 * moved);
        self.cross_links(bodies, maps, meter);
    }
}

#[inline(always)]
fn displacement(mover: &Mover) -> Vec2 {
    let mut advance = mover.heading * min(mover.stride, mover.room);
    if mover.swerve != Vec2::ZERO && mover.care == Care::Orca {
        advance = cap(advance + mover.swerve, mover.pace);
    } else if mover.swerve != Vec2::ZERO {
        advance += mover.swerve;
        // Several neighbours may each cancel the same approach. That stops an agent but must not send it back.
        advance = cap(advance - mover.heading * min(advance.dot(mover.heading), 0.0), mover.stride);
    }
    let offset = advance + mover.push;
    let least = match mover.stride {
        stride if stride > mover.room => STICTION * min(stride, 0.25 * mover.bulk),
        0.0 => RESTING_STICTION * mover.bulk,
        _ => return offset,
    };
    if offset.length_squared() < least * least { Vec2::ZERO } else { offset }
}

/// What to report as the step of a body that the game has `moved`, and that has nowhere to go now.
#[cold]
fn observe(mover: &mut Mover, moved: Vec2, last: Vec2, facing: &mut Vec2, step_hz: f32) -> Vec2 {
    // A frame may hold several steps. The game's move is spread over as many as lay between its last two.
    let [since, interval] = &mut mover.unmoved;
    *since = since.saturating_add(1);
    let mut offset = if *since < *interval { last } else { Vec2::ZERO };
    if moved != Vec2::ZERO {
        (*interval, *since) = (if f32::from(*since) <= LONGEST_GAP * step_hz { *since } else { 1 }, 0);
        offset = moved / f32::from(*interval);
        *facing = Some(split(moved).0).filter(|&along| along != Vec2::ZERO && !mover.is_near).unwrap_or(*facing);
    }
    // A game that applies the velocity must not have its own move handed back.
    if mover.is_driven { Vec2::ZERO } else { offset }
}
