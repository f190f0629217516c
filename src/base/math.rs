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

/// NaN gives `low`, so the result is always fit to be an index.
#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(low, value), high)
}

/// For integers, `contains` is unrolled for long lists at every use.
#[inline(always)]
#[allow(clippy::manual_contains)]
pub fn has<T: Copy + PartialEq>(list: &[T], wanted: T) -> bool {
    list.iter().any(|&item| item == wanted)
}

/// Rounds down. Exact within ±2^22; beyond that the result is meaningless, though the same everywhere.
#[inline(always)]
pub fn floor(value: f32) -> i32 {
    // At this magnitude one unit is one step of the mantissa, so the sum's low bits are the integer.
    const SHIFT: f32 = 12_582_912.0;
    (value.floor() + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

/// The square root, rounded down. `isqrt` brings in a kilobyte of tables.
pub fn whole_root(number: usize) -> u32 {
    (number as f64).sqrt() as u32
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

/// A unit vector picked evenly by `bits`.
pub fn direction(bits: u64) -> Vec2 {
    rotation((bits >> 48) as u32 as f32 * (360.0 / 65536.0))
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub fn nearest_on_segment(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let along = b - a;
    a + along * clamp((point - a).dot(along) / along.length_squared(), 0.0, 1.0)
}

/// The squared distance from `point` to the segment from `a` to `b`.
pub fn segment_distance_squared(a: Vec2, b: Vec2, point: Vec2) -> f32 {
    (point - a - nearest_on_segment(Vec2::ZERO, b - a, point - a)).length_squared()
}

/// The unit vector at `degrees` from the x axis, for [`Vec2::rotate`]. Plain arithmetic, so the same everywhere.
pub fn rotation(degrees: f32) -> Vec2 {
    // A short series for a sixteenth of the angle, doubled four times.
    let turns = f64::from(degrees) / 360.0;
    let angle = (turns - (turns + 0.5).floor()) * (std::f64::consts::TAU / 16.0);
    let squared = angle * angle;
    let mut cosine = 1.0 - squared / 2.0 * (1.0 - squared / 12.0 * (1.0 - squared / 30.0));
    let mut sine = angle * (1.0 - squared / 6.0 * (1.0 - squared / 20.0 * (1.0 - squared / 42.0)));
    for _ in 0..4 {
        (cosine, sine) = (cosine * cosine - sine * sine, 2.0 * sine * cosine);
    }
    Vec2::new(cosine as f32, sine as f32)
}

/// Whether `offset` lies within the cone round the unit vector `middle` whose half-angle has this `cosine`.
pub fn is_in_cone(middle: Vec2, offset: Vec2, cosine: f32) -> bool {
    middle.dot(offset) >= (cosine - 1e-6) * offset.length()
}

/// `a % b`, exactly, by long division. The library's takes a kilobyte of wasm.
pub fn remainder(a: f64, b: f64) -> f64 {
    let (mut rest, divisor) = (a.abs(), b.abs());
    if !(rest.is_finite() && divisor > 0.0) {
        return f64::NAN;
    }
    let mut multiple = divisor;
    while 2.0 * multiple <= rest {
        multiple *= 2.0;
    }
    while rest >= divisor {
        // The rest is under twice the multiple, so the difference is exact.
        if rest >= multiple {
            rest -= multiple;
        }
        multiple /= 2.0;
    }
    rest.copysign(a)
}

/// The steps that `seconds` take, rounded up but for the error in a fraction such as 0.1.
#[inline(always)]
pub fn whole_steps(seconds: f64, step_hz: f64) -> u32 {
    (seconds * step_hz - 1e-6).ceil() as u32
}

#[cfg(test)]
mod tests {
    use crate::base::hash::mix;

    #[test]
    fn remainder_agrees_with_the_operator() {
        let edges = [0.0, -0.0, 1.0, -3.5, 0.1, 5e-324, f64::MIN_POSITIVE, f64::MAX, f64::INFINITY, f64::NAN];
        let random = (1..60).flat_map(|seed| [f64::from_bits(mix(seed)), (mix(seed) % 2000) as f64 / 7.0]);
        let numbers: Vec<f64> = edges.into_iter().chain(random).collect();
        for (a, b) in numbers.iter().flat_map(|&a| numbers.iter().map(move |&b| (a, b))) {
            let (ours, theirs) = (super::remainder(a, b), a % b);
            assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{a} % {b}");
        }
    }
}
