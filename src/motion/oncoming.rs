//! Keeps count of the traffic on the maps where walkers have met head on, so that later routes avoid more such meetings.

use super::flag::IN_HORDE;
use super::{Guide, Motion};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::grid::Traffic;
use crate::map::Map;
use crate::spatial::Bodies;

/// Seconds for which the count goes on after the last meeting.
const BUSY_SECONDS: u32 = 30;

#[derive(Default)]
struct BusyMap {
    map: Handle,
    /// Seconds since the last meeting.
    quiet: u32,
    traffic: Traffic,
}
stored!(BusyMap { map, quiet, traffic });

#[derive(Default)]
pub struct Oncoming(Vec<BusyMap>);
stored!(Oncoming { 0 });

impl Oncoming {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note_meeting(&mut self, map: Handle) {
        match self.0.iter_mut().find(|busy| busy.map == map) {
            Some(busy) => busy.quiet = 0,
            None => self.0.push(BusyMap { map, ..BusyMap::default() }),
        }
    }

    pub fn traffic(&self, map: Handle) -> Option<&Traffic> {
        self.0.iter().find(|busy| busy.map == map).map(|busy| &busy.traffic)
    }

    /// Call it once a second.
    pub fn fade(&mut self, meter: &mut Meter) {
        self.0.retain_mut(|busy| {
            busy.traffic.fade(meter);
            busy.quiet = busy.quiet.saturating_add(1);
            busy.quiet <= BUSY_SECONDS
        });
    }
}

impl Motion {
    /// Counts the last `steps` of the agent's trip.
    pub(super) fn count_traffic(&mut self, slot: usize, bodies: &Bodies, map: &Map, steps: u32) {
        let (mover, body) = (&self.progress.movers[slot], &bodies.traits[slot]);
        let busy = self.progress.oncoming.0.iter_mut().find(|busy| busy.map == body.map);
        if let Some((busy, grid)) = busy.zip(map.grid())
            && mover.guide == Guide::Route
            && !mover.is(IN_HORDE)
        {
            let way = mover.heading * (mover.stride * steps as f32);
            busy.traffic.count(grid, bodies.positions[slot], way, body.radius);
        }
    }
}
