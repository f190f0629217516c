//! Side-view levels: the platforms that a body can stand on, the jumps, drops and ladders between them, and the keys
//! that take it across.
//!
//! The game's physics owns each body. Inside this module a cell is one unit, y points up, and a body is placed by the
//! middle of its feet.

mod candidates;
mod flight;
mod floor_grid;
mod frame;
mod ladder;
mod level;
mod link_finder;
mod options;
mod pilot;
mod probes;
mod trial;

pub use self::level::{Level, Platform};
pub use self::link_finder::LinkFinder;
pub use self::options::{PlatformerBody, PlatformerOptions};
pub use self::pilot::{AgentState, Controls};

/// A box that overlaps a cell by less than this only touches it.
const TOUCH: f64 = 0.001;
/// How far past the middle of a platform's last cell a body walks. A long jump takes off there.
const LIP: f64 = 0.4;
/// Physics engines rest a body a little above or below the surface.
const SINKAGE: f64 = 0.25;

/// The column or the row that holds a coordinate. In wasm 1.0, `as i32` is a call.
#[inline(always)]
fn cell_of(coordinate: f64) -> i32 {
    // At this magnitude one unit is one step of the mantissa, so the sum's low bits are the integer.
    (coordinate.floor() + 6_755_399_441_055_744.0).to_bits() as i32
}

#[inline(always)]
fn middle_of(column: i32) -> f64 {
    f64::from(column) + 0.5
}
