//! Picks the size of the index's cells, so that neither one giant nor one stray makes every cell huge.

use glam::Vec2;

use super::Body;
use crate::base::math::{clamp, max, whole_root};

/// The neighbours that a body of the median size tests when cells just suit it.
const NEIGHBOURS: f32 = 10.0;
/// Size classes are a quarter of an octave wide: a float's exponent and two more bits.
const CLASS_SHIFT: u32 = 21;
const CLASSES: usize = 96;

/// Lengths sorted into classes, from the largest down. All that are tiny beside the largest share the last class.
struct Histogram {
    /// The number in each class, and the largest of them.
    classes: [(u32, f32); CLASSES],
    total: u32,
}

impl Histogram {
    /// Lengths of 0 are left out.
    #[inline(never)]
    fn of(count: usize, length: &dyn Fn(usize) -> f32) -> Self {
        let top = (0..count).map(length).fold(0.0, max).to_bits() >> CLASS_SHIFT;
        let mut histogram = Self { classes: [(0, 0.0); CLASSES], total: 0 };
        for length in (0..count).map(length).filter(|&length| length > 0.0) {
            let class = clamp((top - (length.to_bits() >> CLASS_SHIFT)) as usize, 0, CLASSES - 1);
            let (number, largest) = &mut histogram.classes[class];
            (*number, *largest, histogram.total) = (*number + 1, max(*largest, length), histogram.total + 1);
        }
        histogram
    }

    fn median(&self) -> f32 {
        let mut passed = 0;
        let is_past_half = |class: &&(u32, f32)| {
            passed += class.0;
            2 * passed > self.total
        };
        self.classes.iter().find(is_past_half).map_or(0.0, |class| class.1)
    }
}

/// The largest radius that counts as ordinary, or 0 if all are points. Everyone tests the larger bodies one by one.
pub fn ordinary_radius(slots: &[u32], traits: &[Body]) -> f32 {
    let radii = Histogram::of(slots.len(), &|at| traits[slots[at] as usize].radius);
    let (median, mut giants, mut best) = (radii.median(), 0, (f32::INFINITY, 0.0));
    for &(count, radius) in radii.classes.iter().filter(|class| class.0 > 0) {
        let tests = NEIGHBOURS * (radius / median) * (radius / median) + giants as f32;
        if tests < best.0 {
            best = (tests, radius);
        }
        giants += count;
    }
    best.1
}

/// About the distance between neighbours if the agents were spread evenly, from a sample of pairs.
pub fn spacing(slots: &[u32], positions: &[Vec2]) -> f32 {
    let pick = |number: usize| positions[slots[number * 7919 % slots.len()] as usize];
    let distances = Histogram::of(slots.len().min(32), &|at| pick(at).distance(pick(at * at + 32)));
    2.0 * distances.median() / max(whole_root(slots.len()), 1) as f32
}
