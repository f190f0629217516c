//! Four lanes, in wasm SIMD.

use core::arch::wasm32::*;
pub use core::arch::wasm32::{f32x4_add as add, f32x4_mul as mul, f32x4_splat as splat, v128 as Floats};

pub const WIDTH: usize = 4;

#[inline(always)]
pub fn load(values: &[f32; WIDTH]) -> Floats {
    // SAFETY: the reference covers the sixteen bytes read, and wasm loads need no alignment.
    unsafe { v128_load(values.as_ptr().cast()) }
}

#[inline(always)]
pub fn sum([floats]: [Floats; 1]) -> f32 {
    let pairs = add(floats, i32x4_shuffle::<2, 3, 0, 1>(floats, floats));
    f32x4_extract_lane::<0>(add(pairs, i32x4_shuffle::<1, 0, 3, 2>(pairs, pairs)))
}
