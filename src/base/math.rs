//! Scalar helpers that compile to a few instructions in wasm 1.0, where the standard ones become calls.

use glam::Vec2;

#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// Rounds down. Exact within ±2^22; beyond that the result is meaningless, though the same everywhere.
#[inline(always)]
pub fn floor(value: f32) -> i32 {
    // At this magnitude one unit is one step of the mantissa, so the sum's low bits are the integer.
    const SHIFT: f32 = 12_582_912.0;
    (value.floor() + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

/// The unit vector along `vector`, and its length. A zero vector gives zeros.
#[inline(always)]
pub fn split(vector: Vec2) -> (Vec2, f32) {
    let length = vector.length();
    (if length > 1e-20 { vector * (1.0 / length) } else { Vec2::ZERO }, length)
}

/// `vector`, shortened to `limit` if it is longer.
#[inline(always)]
pub fn cap(vector: Vec2, limit: f32) -> Vec2 {
    let squared = vector.length_squared();
    if squared > limit * limit { vector * (limit / squared.sqrt()) } else { vector }
}

/// A unit vector picked evenly by `bits`, without trigonometry.
pub fn direction(bits: u64) -> Vec2 {
    // A rational parametrisation of half the circle; the lowest bit picks the half.
    let t = (bits >> 40) as f32 / (1 << 23) as f32 - 1.0;
    let t = t * (0.78 + 0.22 * t * t);
    Vec2::new(1.0 - t * t, 2.0 * t) * (if bits & 1 == 0 { 1.0 } else { -1.0 } / (1.0 + t * t))
}

/// The squared distance from `point` to the segment from `a` to `b`.
pub fn segment_distance_squared(a: Vec2, b: Vec2, point: Vec2) -> f32 {
    let along = b - a;
    let share = clamp((point - a).dot(along) / max(along.length_squared(), f32::MIN_POSITIVE), 0.0, 1.0);
    (point - a - along * share).length_squared()
}
