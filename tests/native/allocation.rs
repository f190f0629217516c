//! A steady step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::scenes::Horde;

thread_local! {
    /// For each thread, since other tests run meanwhile.
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged. The default `realloc` goes through `alloc`.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Plays two of the hero's rounds to let the buffers grow, and asserts that a third allocates nothing.
fn assert_steady(mut horde: Horde, mut frame: impl FnMut(&mut Horde)) {
    let mut round = || allocations_in(|| (0..1200).for_each(|_| frame(&mut horde)));
    assert!(round() + round() > 0, "the counter counts");
    assert_eq!(round(), 0);
    assert_eq!(horde.world.report().fields, 1);
}

#[test]
fn a_horde_allocates_nothing_though_its_field_is_rebuilt() {
    for budget_work in [f64::INFINITY, 300.0] {
        assert_steady(Horde::new(300, budget_work), |horde| {
            horde.step();
            horde.world.interpolate();
        });
    }
}

#[test]
fn replacing_the_fallen_allocates_nothing() {
    assert_steady(Horde::new(300, f64::INFINITY), |horde| {
        let step = horde.world.step_count();
        if step % 4 == 0 {
            let at = step as usize / 4 % horde.agents.len();
            horde.world.destroy_agent(horde.agents[at]).unwrap();
            horde.agents[at] = horde.spawn(step % 1200);
        }
        horde.step();
    });
}
