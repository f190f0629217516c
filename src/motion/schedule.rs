//! When each agent is next updated.
//!
//! In an update an agent steers, avoids its neighbours and tests the walls. It then keeps its velocity for as many steps
//! as is safe, which is its interval. One that is at rest has no next update until something wakes it.

use crate::base::codec::stored;
use crate::base::handle::put;
use crate::spatial::SlotSet;

/// The steps that the timing wheel holds. An interval is shorter than this.
const WHEEL: usize = 16;
const ASLEEP: u32 = u32::MAX;

/// Intervals in steps.
#[derive(Clone, Copy)]
pub struct Intervals {
    pub longest: u32,
    /// For one of a horde that has a clear view of a distant target.
    pub relaxed: u32,
    /// The bounds for an agent that is getting past another. The faster it is for its size, the shorter.
    pub brief: u32,
    pub longest_brief: u32,
    /// From one check of an agent's route and progress to the next.
    pub check: u32,
}

impl Intervals {
    pub fn at(step_hz: f32) -> Self {
        let steps = |rate: f32| ((step_hz / rate) as u32).max(1);
        Self {
            longest: steps(7.4).min(WHEEL as u32 - 1),
            relaxed: steps(4.0).min(WHEEL as u32 - 1),
            brief: steps(30.0).min(4),
            longest_brief: steps(12.0).min(10),
            check: steps(4.0),
        }
    }
}

#[derive(Default)]
pub struct Schedule {
    /// The place on the wheel of the next step that has not taken its agents.
    next: u32,
    /// Each slot's place on the wheel, or `ASLEEP`.
    places: Vec<u32>,
    wheel: [SlotSet; WHEEL],
}
stored!(Schedule { next, places } skip { wheel });

impl Schedule {
    /// Makes room for a slot, which starts asleep.
    pub fn add(&mut self, slot: usize) {
        if slot == self.places.len() {
            put(&mut self.places, slot, ASLEEP);
            if slot.is_multiple_of(32) {
                self.wheel.iter_mut().for_each(|set| set.grow(slot + 1));
            }
        }
    }

    /// Has the agent updated as soon as possible.
    #[inline(always)]
    pub fn wake(&mut self, slot: usize) {
        if self.places[slot] != self.next {
            self.wake_within(slot, 1);
        }
    }

    /// Has the agent updated within this many steps. Returns how many it will be.
    #[inline(never)]
    pub fn wake_within(&mut self, slot: usize, interval: u32) -> u32 {
        let old = self.places[slot];
        if let Some(set) = self.wheel.get_mut(old as usize) {
            let booked = old.wrapping_sub(self.next) % WHEEL as u32 + 1;
            if booked <= interval {
                return booked;
            }
            set.remove(slot);
        }
        self.book(slot, interval);
        interval
    }

    /// Whether the agent has an update to come. One that is being updated has none, unless it has been woken since.
    #[inline(always)]
    pub fn is_booked(&self, slot: usize) -> bool {
        self.places[slot] != ASLEEP
    }

    /// Books the next update of an agent that has none.
    #[inline(always)]
    pub fn book(&mut self, slot: usize, interval: u32) {
        let place = (self.next + interval - 1) % WHEEL as u32;
        self.places[slot] = place;
        self.wheel[place as usize].insert(slot);
    }

    /// Begins a step, and lists those who are updated in it. Returns the ticks used.
    pub fn take_due(&mut self, due: &mut Vec<u32>) -> u32 {
        let set = &mut self.wheel[self.next as usize % WHEEL];
        due.clear();
        due.reserve(self.places.len());
        set.for_each(|slot| {
            self.places[slot] = ASLEEP;
            due.push(slot as u32);
        });
        set.clear();
        self.next = (self.next + 1) % WHEEL as u32;
        set.words().len() as u32 / 8
    }

    /// Those who are booked for the step after this one.
    pub fn upcoming(&self) -> &SlotSet {
        &self.wheel[self.next as usize % WHEEL]
    }

    /// Whether one read from a snapshot suits this many slots. If so, it is made ready for use.
    pub fn revive(&mut self, slots: usize) -> bool {
        self.wheel.iter_mut().for_each(|set| set.grow(slots));
        let book = |(slot, &place): (usize, &u32)| {
            self.wheel.get_mut(place as usize).map_or(place == ASLEEP, |set| (set.insert(slot), true).1)
        };
        self.places.len() == slots && self.next < WHEEL as u32 && self.places.iter().enumerate().all(book)
    }
}
