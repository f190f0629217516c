//! One bit for each cell, so that 64 cells are worked on at once.

use super::cell::{Cell, STEPS};

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A rectangle of bits, each row in whole words. It has a border of zeros, so that a cell's neighbours can all be read.
#[derive(Default)]
pub struct BitRows {
    pub words: Vec<u64>,
    /// The words in a row.
    pub stride: usize,
}

impl BitRows {
    pub fn new(size: Cell) -> Self {
        let stride = size.x as usize / 64 + 1;
        Self { words: vec![0; stride * (size.y as usize + 2) + 2], stride }
    }

    /// The number of the word that holds a cell.
    #[inline(always)]
    pub fn word_of(&self, cell: Cell) -> usize {
        ((cell.y + 1) * self.stride as i32 + (cell.x >> 6) + 1) as usize
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> bool {
        self.words[self.word_of(cell)] >> (cell.x & 63) & 1 != 0
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        let (at, shift) = (self.word_of(cell), cell.x & 63);
        self.words[at] = self.words[at] & !(1 << shift) | u64::from(value) << shift;
    }

    /// For the cells of a word, their neighbours by each of the [`STEPS`].
    #[inline(always)]
    pub fn neighbours(&self, word: usize) -> [u64; STEPS.len()] {
        let row = |middle: usize| {
            let [before, own, after] = *self.words[middle - 1..].first_chunk().unwrap_or(&[0; 3]);
            (own << 1 | before >> 63, own, own >> 1 | after << 63)
        };
        let (above, level, below) = (row(word - self.stride), row(word), row(word + self.stride));
        [level.2, below.2, below.1, below.0, level.0, above.0, above.1, above.2]
    }
}

/// Turns the eight bytes of a word, as rows of bits, into columns.
#[inline(always)]
pub fn transpose(word: u64) -> u64 {
    let swap = |word: u64, mask: u64, by: u32| {
        let differing = (word ^ word >> by) & mask;
        word ^ differing ^ differing << by
    };
    swap(swap(swap(word, 0x00aa_00aa_00aa_00aa, 7), 0x0000_cccc_0000_cccc, 14), 0xf0f0_f0f0, 28)
}

/// The eight bytes from `at` on. Those beyond the end are zero.
#[inline(always)]
pub fn word_at(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    rest.first_chunk().map_or_else(|| short_word(rest), |&word| u64::from_le_bytes(word))
}

#[cold]
fn short_word(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// One bit for each flag, set where it is not zero.
pub fn pack(flags: &[u8]) -> Vec<u8> {
    let byte = |word: u64| {
        let set = (word | ((word & (0x7f * LOW_BITS)) + 0x7f * LOW_BITS)) >> 7 & LOW_BITS;
        (set.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    let ((eights, rest), mut bits) = (flags.as_chunks(), vec![0; flags.len().div_ceil(8)]);
    bits.iter_mut().zip(eights).for_each(|(bits, &eight)| *bits = byte(u64::from_le_bytes(eight)));
    bits[eights.len()..].fill(byte(short_word(rest)));
    bits
}

/// The first `count` bits, one to a byte.
pub fn unpack(bits: &[u8], count: usize) -> Vec<u8> {
    let mut flags = vec![0; 8 * bits.len()];
    for (eight, &byte) in flags.as_chunks_mut().0.iter_mut().zip(bits) {
        // Each byte keeps one bit of the eight, and the sum carries that to its top.
        let own = (u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((own + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
    }
    flags.truncate(count);
    flags
}
