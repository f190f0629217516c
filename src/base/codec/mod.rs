//! The byte form of values, for snapshots, and their digests, for hashes.
//!
//! Serde does the same in several times the code, and the wasm has a size limit. Here a struct's fields of fixed width come
//! first, so that one check of the room serves them all and each is a load and a store. Reading overwrites a value in
//! place, and a fault sets a flag in place of unwinding through every caller.
//!
//! The bytes hold no names. A snapshot says once what `layout` they have. If that is not this build's, it is parsed into a
//! `schema`, the bytes become a `tree` that migrations can change, and `resolve` writes the tree in this build's layout.

mod bytes;
mod containers;
mod layout;
mod macros;
mod numbers;
mod resolve;
mod schema;
mod tree;

pub use self::bytes::{Gap, Input, Output};
pub use self::layout::{Described, Layout, LayoutText, fixed_first, layout_of};
pub(crate) use self::layout::{described, variant_layouts};
pub use self::macros::{pack_field, read_field, unpack_field, write_field};
pub(crate) use self::macros::{stored, stored_enum};
pub use self::resolve::{Mismatch, Resolver};
pub use self::schema::{Schema, take_name, take_number};
pub use self::tree::Tree;
use super::hash::{fold_bytes, mix};

/// Only the first two methods must be written. The others are faster ways to do the same.
pub trait Stored {
    fn write(&self, out: &mut Output);

    /// Overwrites all of `self`, and keeps its memory where that saves time. After a fault, it may be left as anything.
    /// A part that falls on a gap in the input stays as it is.
    fn read(&mut self, input: &mut Input);

    /// Writes a value of fixed width into just as many bytes.
    fn pack(&self, bytes: &mut [u8])
    where
        Self: Sized,
    {
        bytes.copy_from_slice(&bytes_of(self));
    }

    /// Reads one from them, and returns whether it is sound.
    fn unpack(&mut self, bytes: &[u8]) -> bool
    where
        Self: Sized,
    {
        Input::read_all(bytes, self)
    }

    /// A word that stands for all that `write` writes. It is not well mixed.
    fn digest(&self) -> u64
    where
        Self: Sized,
    {
        fold_bytes(0, &bytes_of(self))
    }

    /// The same for one stripe of each list that is not inside another.
    #[cfg(feature = "replay")]
    fn digest_stripe(&self, _stripe: Stripe) -> u64
    where
        Self: Sized,
    {
        self.digest()
    }

    /// Writes values one after another. Bytes and words override this and the next.
    #[inline(always)]
    fn write_list(items: &[Self], out: &mut Output)
    where
        Self: Sized + Described,
    {
        if !containers::is_small::<Self>() {
            return items.iter().for_each(|item| item.write(out));
        }
        let rows = out.add(Self::WIDTH * items.len()).chunks_exact_mut(Self::WIDTH);
        items.iter().zip(rows).for_each(|(item, row)| item.pack(row));
    }

    #[inline(always)]
    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input)
    where
        Self: Sized + Described + Default,
    {
        containers::read_items(items, length, input);
    }

    #[inline(always)]
    fn digest_list(items: &[Self]) -> u64
    where
        Self: Sized,
    {
        items.iter().fold(items.len() as u64, |sum, item| stir(sum, item.digest()))
    }
}

/// One of `count` equal parts of a list. It is below that.
#[cfg(feature = "replay")]
#[derive(Clone, Copy)]
pub struct Stripe {
    pub number: usize,
    pub count: usize,
}

/// Adds a word to a digest. A change in the top bits reaches no others, so a wide word must be [`halved`] first.
#[inline(always)]
pub fn stir(sum: u64, word: u64) -> u64 {
    sum.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(word)
}

/// Brings the top half to bear on the bottom one. Zero stays zero, so a blank field that a preset lacks changes no hash.
#[inline(always)]
pub fn halved(word: u64) -> u64 {
    word ^ word >> 32
}

#[inline(never)]
pub fn bytes_of(value: &dyn Stored) -> Vec<u8> {
    let mut out = Output::default();
    value.write(&mut out);
    out.finish()
}

pub fn digest(value: &impl Stored) -> u64 {
    mix(value.digest())
}

/// Eight bytes at a time. In wasm, `==` takes one.
#[inline(never)]
pub fn are_same(a: &[u8], b: &[u8]) -> bool {
    let ((a_words, a_rest), (b_words, b_rest)) = (a.as_chunks(), b.as_chunks());
    let is_same = |(a, b): (&[u8; 8], &[u8; 8])| u64::from_ne_bytes(*a) == u64::from_ne_bytes(*b);
    a.len() == b.len() && a_rest == b_rest && a_words.iter().zip(b_words).all(is_same)
}

/// Whether numbers that have been read can all be positions in a list of this length.
#[inline(never)]
pub fn are_below(numbers: &[u32], length: usize) -> bool {
    numbers.iter().all(|&number| (number as usize) < length)
}
