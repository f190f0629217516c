//! Some versions of WebKit accept SIMD and then give wrong floats, so the shim asks a question whose answer is known.
#![allow(unsafe_code)]

use core::arch::wasm32::*;
use std::hint::black_box;

/// Uses each kind of arithmetic, with operands whose order matters. Every result is exact.
#[unsafe(no_mangle)]
extern "C" fn is_simd_right() -> bool {
    let [a, b] = black_box([f32x4(1.0, 4.0, 9.0, 16.0), f32x4(8.0, 2.0, 16.0, 0.5)]);
    let (is_less, least) = (f32x4_lt(a, b), f32x4_pmin(a, b));
    let terms = [
        f32x4_mul(f32x4_sub(a, b), a),
        f32x4_div(a, b),
        f32x4_sqrt(a),
        f32x4_sub(f32x4_mul(least, least), f32x4_pmax(a, b)),
        v128_bitselect(a, f32x4_mul(b, b), is_less),
    ];
    let sum = terms.into_iter().fold(f32x4_splat(0.0), |sum, term| f32x4_add(sum, term));
    i32x4_all_true(f32x4_eq(sum, f32x4(-11.875, 16.0, 14.5625, 268.5))) && i32x4_bitmask(is_less) == 0b0101
}
