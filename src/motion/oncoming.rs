//! Keeps count of the traffic on the maps where walkers have met head on at a gap, so that later routes avoid more such meetings.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::min;
use crate::grid::{Narrowness, Traffic};

/// Seconds for which the count goes on after the last meeting.
const BUSY_SECONDS: u32 = 30;

/// The ticks in a second that searches with tolls may take. Beyond it, routes take no account of traffic.
const ALLOWANCE: u32 = 24_000;
const MOST_DEBT: u64 = 3 * ALLOWANCE as u64;

#[derive(Default)]
struct BusyMap {
    map: Handle,
    /// Seconds since the last meeting.
    quiet: u32,
    traffic: Traffic,
}
stored!(BusyMap { map, quiet, traffic });

#[derive(Default)]
pub struct Oncoming {
    maps: Vec<BusyMap>,
    /// The ticks that searches with tolls have taken beyond their allowance.
    debt: u32,
}
stored!(Oncoming { maps, debt });

impl Oncoming {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.maps.is_empty() && self.debt == 0
    }

    pub fn note_meeting(&mut self, map: Handle) {
        match self.maps.iter_mut().find(|busy| busy.map == map) {
            Some(busy) => busy.quiet = 0,
            None => self.maps.push(BusyMap { map, ..BusyMap::default() }),
        }
    }

    pub fn traffic(&self, map: Handle) -> Option<&Traffic> {
        self.maps.iter().find(|busy| busy.map == map).map(|busy| &busy.traffic)
    }

    /// The same, if a search may pay for it now.
    pub fn traffic_to_shun(&self, map: Handle) -> Option<&Traffic> {
        self.traffic(map).filter(|_| self.debt < ALLOWANCE)
    }

    pub fn charge(&mut self, ticks: u64) {
        self.debt = min(u64::from(self.debt) + ticks, MOST_DEBT) as u32;
    }

    pub fn count(&mut self, map: Handle, narrowness: Narrowness, way: Vec2) {
        if let Some(busy) = self.maps.iter_mut().find(|busy| busy.map == map) {
            busy.traffic.count(narrowness, way);
        }
    }

    /// Call it once a second.
    pub fn fade(&mut self, meter: &mut Meter) {
        self.debt = self.debt.saturating_sub(ALLOWANCE);
        self.maps.retain_mut(|busy| {
            busy.traffic.fade(meter);
            busy.quiet = busy.quiet.saturating_add(1);
            busy.quiet <= BUSY_SECONDS
        });
    }
}
