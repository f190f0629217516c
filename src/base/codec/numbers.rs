//! How numbers and points are stored.

use glam::Vec2;

use super::{Described, Input, Output, Stored, halved, stir};
use crate::base::hash::fold_bytes;

/// NaN must never be stored, and would slip through checks of a range. It is read as zero and not refused, so that a fault
/// which did store one would not cost a player the whole save.
#[inline(always)]
fn or_zero<T: Copy + Default + PartialOrd>(number: T) -> T {
    if number.partial_cmp(&number).is_some() { number } else { T::default() }
}

/// Implements [`Stored`] for a type that is kept as the little-endian bytes of a whole number.
macro_rules! stored_as {
    ($name:ty as $bits:ty, |$value:ident| $to:expr, |$word:ident| $from:expr, $digest:expr $(, { $($lists:item)+ })?) => {
        impl Stored for $name {
            #[inline(never)]
            fn write(&self, out: &mut Output) {
                self.pack(out.add(Self::WIDTH));
            }

            #[inline(never)]
            fn read(&mut self, input: &mut Input) {
                if let Some(bytes) = input.bytes::<{ size_of::<$bits>() }>() {
                    self.unpack(&bytes);
                }
            }

            #[inline(always)]
            fn pack(&self, bytes: &mut [u8]) {
                let $value = *self;
                bytes.copy_from_slice(&<$bits>::to_le_bytes($to));
            }

            #[inline(always)]
            fn unpack(&mut self, bytes: &[u8]) -> bool {
                let $word = bytes.first_chunk().map_or(0, |&bytes| <$bits>::from_le_bytes(bytes));
                *self = $from;
                true
            }

            #[inline(always)]
            fn digest(&self) -> u64 {
                let $value = *self;
                $digest($to)
            }

            $($($lists)+)?
        }
    };
}

stored_as!(bool as u8, |value| value.into(), |word| word != 0, <u64 as From<u8>>::from);
stored_as!(u16 as u32, |value| value.into(), |word| word as Self, <u64 as From<u32>>::from);
stored_as!(i32 as u32, |value| value as u32, |word| word as Self, u64::from);
stored_as!(usize as u32, |value| value as u32, |word| word as Self, u64::from);
stored_as!(f32 as u32, |value| value.to_bits(), |word| or_zero(Self::from_bits(word)), u64::from);
stored_as!(u64 as u64, |value| value, |word| word, halved);
stored_as!(f64 as u64, |value| value.to_bits(), |word| or_zero(Self::from_bits(word)), halved);
stored_as!(u128 as u128, |value| value, |word| word, |word: u128| stir(
    halved(word as u64),
    halved((word >> 64) as u64)
));

stored_as!(u8 as u8, |value| value, |word| word, u64::from, {
    #[inline(never)]
    fn write_list(items: &[Self], out: &mut Output) {
        out.add(items.len()).copy_from_slice(items);
    }

    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input) {
        input.slice(length).clone_into(items);
    }

    fn digest_list(items: &[Self]) -> u64 {
        if items.is_empty() { 0 } else { fold_bytes(0, items) }
    }
});

stored_as!(u32 as u32, |value| value, |word| word, u64::from, {
    fn write_list(items: &[Self], out: &mut Output) {
        out.counts(items);
    }

    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input) {
        items.resize(length, 0);
        input.counts(items);
    }

    /// Four at a time, so that fewer products wait for each other.
    fn digest_list(items: &[Self]) -> u64 {
        let (fours, rest) = items.as_chunks();
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let sum = rest.iter().fold(items.len() as u64, |sum, &item| stir(sum, item.into()));
        fours.iter().fold(sum, |sum, &[a, b, c, d]| stir(sum, halved(stir(halved(pair(a, b)), halved(pair(c, d))))))
    }
});

impl Stored for Vec2 {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        self.pack(out.add(Self::WIDTH));
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some(bytes) = input.bytes::<8>() {
            self.unpack(&bytes);
        }
    }

    #[inline(always)]
    fn pack(&self, bytes: &mut [u8]) {
        self.x.pack(&mut bytes[..4]);
        self.y.pack(&mut bytes[4..]);
    }

    #[inline(always)]
    fn unpack(&mut self, bytes: &[u8]) -> bool {
        self.x.unpack(&bytes[..4]) & self.y.unpack(&bytes[4..])
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        halved(u64::from(self.x.to_bits()) | u64::from(self.y.to_bits()) << 32)
    }
}
