//! How many are bound for each place, and on which side of it they have gathered.

use glam::Vec2;

use super::Mover;

/// Queues that share an entry are told apart, and all but the first are then taken to be alone.
const ENTRIES: usize = 128;

#[derive(Clone, Copy, Default)]
struct Group {
    queue: f32,
    /// The sum of its members' squared radii, and of their positions weighted by those.
    area: f32,
    moment: Vec2,
}

/// The share of the ground that a crowd covers once it has come to rest.
const PACKING: f32 = 0.6;

pub struct Groups([Group; ENTRIES]);

impl Groups {
    pub fn count(movers: &[Mover], positions: &[Vec2]) -> Self {
        let mut groups = [Group::default(); ENTRIES];
        for (mover, &position) in movers.iter().zip(positions).filter(|(mover, _)| mover.queue > 0.0) {
            let (group, area) = (&mut groups[Self::entry(mover)], mover.bulk * mover.bulk);
            if group.queue == 0.0 || group.queue == mover.queue {
                *group = Group { queue: mover.queue, area: group.area + area, moment: group.moment + position * area };
            }
        }
        Self(groups)
    }

    #[inline(always)]
    fn entry(mover: &Mover) -> usize {
        crate::base::math::floor(mover.queue * 0.5) as usize % ENTRIES
    }

    /// For an agent outside the disc that its whole group would fill round `goal`, the hand on which to go round those
    /// in its way: 1 or -1, away from the side where they have gathered.
    pub fn way_round(&self, mover: &Mover, position: Vec2, goal: Vec2, range: f32) -> Option<f32> {
        let group = Some(self.0[Self::entry(mover)]).filter(|group| group.queue == mover.queue && group.area > 0.0)?;
        let (offset, gathered) = (position - goal, group.moment / group.area - goal);
        let is_outside = offset.length_squared() > range * range + group.area / PACKING;
        is_outside.then(|| if gathered.perp_dot(offset) > 0.0 { -1.0 } else { 1.0 })
    }
}
