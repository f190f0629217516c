//! Floats side by side: four with wasm SIMD, one without.
//!
//! A sum is made in the same four parts at either width, so both builds give the same bits.

#[allow(unsafe_code)]
#[cfg_attr(target_feature = "simd128", path = "four.rs")]
#[cfg_attr(not(target_feature = "simd128"), path = "one.rs")]
mod raw;

use self::raw::WIDTH;

/// The sum of the products of `a` and the start of `b`, added up in four parts at either width.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    #[inline(always)]
    fn add_product(parts: &mut [raw::Floats], a: &[f32; 4], b: &[f32; 4], at: usize) {
        if let Some(part) = parts.get_mut(at) {
            *part = raw::add(*part, raw::mul(raw::load(&a.as_chunks().0[at]), raw::load(&b.as_chunks().0[at])));
        }
    }

    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let mut parts = [raw::splat(0.0); 4 / WIDTH];
    for (a, b) in a.iter().zip(b) {
        // Written out, since a build for size would keep a loop, and the parts in memory.
        add_product(&mut parts, a, b, 0);
        add_product(&mut parts, a, b, 1);
        add_product(&mut parts, a, b, 2);
        add_product(&mut parts, a, b, 3);
    }
    a_rest.iter().zip(b_rest).fold(raw::sum(parts), |sum, (a, b)| sum + a * b)
}
