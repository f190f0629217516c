//! How numbers, points, text and containers are stored.

use std::collections::VecDeque;

use glam::Vec2;

use super::{Input, Output, Stored};

/// Implements [`Stored`] for types that are kept as a `u32`.
macro_rules! stored_as_word {
    ($($name:ty),+) => {
        $(impl Stored for $name {
            #[inline(always)]
            fn write(&self, out: &mut Output) {
                (*self as u32).write(out);
            }

            #[inline(never)]
            fn read(&mut self, input: &mut Input) {
                if let Some(word) = input.word() {
                    *self = word as Self;
                }
            }
        })+
    };
}
stored_as_word!(u16, i32, usize);

/// NaN must never be stored, and would slip through checks of a range. It is read as zero and not refused, so that a fault
/// which did store one would not cost a player the whole save.
#[inline(always)]
fn or_zero<T: Copy + Default + PartialOrd>(number: T) -> T {
    if number.partial_cmp(&number).is_some() { number } else { T::default() }
}

/// Implements [`Stored`] for numbers of eight bytes.
macro_rules! little_endian {
    ($($name:ty),+) => {
        $(impl Stored for $name {
            #[inline(never)]
            fn write(&self, out: &mut Output) {
                out.put(u64::from_le_bytes(self.to_le_bytes()), 8);
            }

            #[inline(never)]
            fn read(&mut self, input: &mut Input) {
                if let Some(bytes) = input.bytes() {
                    *self = or_zero(Self::from_le_bytes(bytes));
                }
            }
        })+
    };
}
little_endian!(u64, f64);

impl Stored for u128 {
    fn write(&self, out: &mut Output) {
        (*self as u64, (*self >> 64) as u64).write(out);
    }

    fn read(&mut self, input: &mut Input) {
        *self = input.bytes().map_or(*self, Self::from_le_bytes);
    }
}

impl Stored for f32 {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.put(self.to_bits().into(), 4);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some(bytes) = input.bytes() {
            *self = or_zero(Self::from_le_bytes(bytes));
        }
    }

    fn write_list(items: &[Self], out: &mut Output) {
        out.add(4 * items.len())
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(items)
            .for_each(|(bytes, item)| *bytes = item.to_le_bytes());
    }

    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input) {
        let words = input.slice(length.saturating_mul(4)).as_chunks().0;
        items.resize(words.len(), 0.0);
        items.iter_mut().zip(words).for_each(|(item, &bytes)| *item = or_zero(Self::from_le_bytes(bytes)));
    }
}

/// Both in one call, since points are much of a snapshot.
impl Stored for Vec2 {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.put(u64::from(self.x.to_bits()) | u64::from(self.y.to_bits()) << 32, 8);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        let Some(bits) = input.bytes().map(u64::from_le_bytes) else { return };
        *self = Self::new(or_zero(f32::from_bits(bits as u32)), or_zero(f32::from_bits((bits >> 32) as u32)));
    }
}

impl Stored for u8 {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.put((*self).into(), 1);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some([byte]) = input.bytes() {
            *self = byte;
        }
    }

    #[inline(never)]
    fn write_list(items: &[Self], out: &mut Output) {
        out.add(items.len()).copy_from_slice(items);
    }

    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input) {
        input.slice(length).clone_into(items);
    }
}

impl Stored for bool {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.put((*self).into(), 1);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some([byte]) = input.bytes() {
            *self = byte != 0;
        }
    }
}

impl Stored for u32 {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.word(*self);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some(word) = input.word() {
            *self = word;
        }
    }

    fn write_list(items: &[Self], out: &mut Output) {
        items.iter().for_each(|&word| out.word(word));
    }

    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input) {
        items.resize(length, 0);
        items.iter_mut().for_each(|word| *word = input.word().unwrap_or(0));
    }
}

impl<T: Stored + Default> Stored for Vec<T> {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        self.len().write(out);
        T::write_list(self, out);
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if !input.skip_if_missing() {
            T::read_list(self, input.length(), input);
        }
    }
}

impl<T: Stored + Default> Stored for VecDeque<T> {
    fn write(&self, out: &mut Output) {
        self.len().write(out);
        (0..self.len()).for_each(|at| self[at].write(out));
    }

    fn read(&mut self, input: &mut Input) {
        let mut items = Vec::from(std::mem::take(self));
        items.read(input);
        *self = items.into();
    }
}

impl Stored for String {
    fn write(&self, out: &mut Output) {
        self.len().write(out);
        u8::write_list(self.as_bytes(), out);
    }

    fn read(&mut self, input: &mut Input) {
        let mut bytes = std::mem::take(self).into_bytes();
        bytes.read(input);
        match Self::from_utf8(bytes) {
            Ok(text) => *self = text,
            Err(_) => input.fail(),
        }
    }
}

impl<T: Stored + Default> Stored for Option<T> {
    fn write(&self, out: &mut Output) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(&mut self, input: &mut Input) {
        match input.byte() {
            Some(0) => *self = None,
            Some(_) => self.get_or_insert_default().read(input),
            None => {}
        }
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Output) {
        T::write(self, out);
    }

    fn read(&mut self, input: &mut Input) {
        T::read(self, input);
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Output) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(&mut self, input: &mut Input) {
        self.iter_mut().for_each(|item| item.read(input));
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, out: &mut Output) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(&mut self, input: &mut Input) {
        self.0.read(input);
        self.1.read(input);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use crate::base::codec::{Input, bytes_of};

    #[test]
    fn nan_is_read_as_zero_over_whatever_was_there() {
        let mut value = ((1f32, 1f64), (Some(Vec2::ONE), vec![1f32; 9]));
        let stored = ((f32::NAN, f64::NAN), (Some(Vec2::new(2.0, f32::NAN)), vec![f32::NAN, f32::INFINITY]));
        assert!(Input::read_all(&bytes_of(&stored), &mut value));
        assert_eq!(value, ((0.0, 0.0), (Some(Vec2::new(2.0, 0.0)), vec![0.0, f32::INFINITY])));
    }

    #[test]
    fn a_false_length_takes_no_memory() {
        let mut list = Vec::<u32>::new();
        assert!(!Input::read_all(&bytes_of(&(u32::MAX, 7u8)), &mut list));
        assert_eq!(list.capacity(), 0);
    }
}
