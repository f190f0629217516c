//! Some versions of WebKit accept SIMD and then give wrong floats, so the shim asks a question whose answer is known.
#![allow(unsafe_code)]

use std::hint::black_box;

use crate::base::lanes::Lanes;

/// Uses each kind of arithmetic, with operands whose order matters. Every result is exact.
#[unsafe(no_mangle)]
extern "C" fn is_simd_right() -> bool {
    let [a, b] = black_box([[1.0, 4.0, 9.0, 16.0], [8.0, 2.0, 16.0, 0.5]]);
    let (a, b) = (Lanes::join(a), Lanes::join(b));
    let is_less = a.below(b);
    let sum = (a - b) * a + a / b + a.sqrt() + a.min(b) * a.min(b) - a.max(b) + is_less.select(a, b * b);
    sum.to_array() == [-11.875, 16.0, 14.5625, 268.5] && sum.least() == -11.875 && is_less.bits() == 0b0101
}
