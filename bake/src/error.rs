//! Why a bake was refused.

use serde::Serialize;
use tsify::Tsify;

/// As in the runtime.
pub const MAX_LENGTH: f64 = 16_000_000.0;
pub const MIN_SIZE: f64 = 0.000_001;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum RefusalCode {
    InvalidArgument,
    Limit,
}

#[derive(Serialize, Tsify)]
pub struct Refusal {
    code: RefusalCode,
    message: String,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self { code: RefusalCode::InvalidArgument, message: message.into() }
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self { code: RefusalCode::Limit, message: message.into() }
    }

    pub fn no_room() -> Self {
        Self::invalid("no floor is left that the body fits on; is its size in the same unit as the level?")
    }

    pub fn too_far_out() -> Self {
        Self::limit("the level reaches too far from the origin for cells this small; move it nearer, or raise cellSize")
    }
}

/// The option called `name`, if it is in range.
pub fn within(name: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    Err(Refusal::invalid(format!("{name} must be from {least} to {most}, not {value}")))
}
