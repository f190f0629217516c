//! What every other module stands on: errors, handles, the work budget, hashing and maths.

pub mod budget;
pub mod codec;
pub mod error;
pub mod flat;
pub mod handle;
pub mod hash;
pub mod heap;
#[cfg(feature = "learning")]
pub mod lanes;
#[cfg(feature = "codegen")]
pub mod layout;
pub mod math;
pub mod named;
pub mod names;
pub mod random;
#[cfg(feature = "inspection")]
pub mod report;
pub mod round_robin;
pub mod shift;
pub mod text;
#[cfg(feature = "serde")]
pub mod unbounded;
