//! Whole-number coordinates, on which geometry is exact.

/// A power of two, so that every multiple within reach is a 32-bit float, and the result is as convex as it was here.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub unit: f64,
}

impl Lattice {
    /// The finest on which nothing within `reach` of the origin needs more than 24 bits.
    pub fn reaching(reach: f64) -> Self {
        let (_, exponent) = libm::frexp(reach.max(1e-9));
        Self { unit: libm::ldexp(1.0, exponent - 24) }
    }

    pub fn round(self, length: f64) -> f64 {
        (length / self.unit).round() * self.unit
    }
}
