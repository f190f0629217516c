//! How lists, text, options and tuples are stored.

use std::collections::VecDeque;

use super::{Described, Input, Output, Stored, halved, pack_field, stir, unpack_field};

/// Whether a call for each item of a list would cost more than the item itself.
pub(super) const fn is_small<T: Described>() -> bool {
    matches!(T::WIDTH, 1..=8)
}

#[inline(always)]
pub(super) fn read_items<T: Stored + Described + Default>(items: &mut Vec<T>, length: usize, input: &mut Input) {
    items.truncate(length);
    if is_small::<T>()
        && let Some(rows) = input.rest.split_off(..T::WIDTH.saturating_mul(length))
    {
        items.resize_with(length, T::default);
        let rows = items.iter_mut().zip(rows.chunks_exact(T::WIDTH));
        return input.require(rows.fold(true, |is_sound, (item, row)| is_sound & item.unpack(row)));
    }
    // The list grows only as its items are found, so that a false length takes no memory.
    let mut at = 0;
    while at < length && input.is_sound {
        if at == items.len() {
            items.push(T::default());
        }
        items[at].read(input);
        at += 1;
    }
}

impl<T: Stored + Described + Default> Stored for Vec<T> {
    #[inline(never)]
    fn write(&self, out: &mut Output) {
        out.count(self.len());
        if !self.is_empty() {
            T::write_list(self, out);
        }
    }

    #[inline(never)]
    fn read(&mut self, input: &mut Input) {
        if let Some(length) = input.length() {
            T::read_list(self, length, input);
        }
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        if self.is_empty() { 0 } else { digest_items(self) }
    }

    #[cfg(feature = "replay")]
    fn digest_stripe(&self, stripe: super::Stripe) -> u64 {
        digest_items(self.chunks(self.len() / stripe.count + 1).nth(stripe.number).unwrap_or_default())
    }
}

#[inline(never)]
fn digest_items<T: Stored>(items: &[T]) -> u64 {
    halved(T::digest_list(items))
}

impl<T: Stored + Described + Default> Stored for VecDeque<T> {
    fn write(&self, out: &mut Output) {
        out.count(self.len());
        (0..self.len()).for_each(|at| self[at].write(out));
    }

    fn read(&mut self, input: &mut Input) {
        let Some(length) = input.length() else { return };
        self.clear();
        while self.len() < length && input.is_sound {
            self.push_back(input.next());
        }
    }

    fn digest(&self) -> u64 {
        halved((0..self.len()).fold(self.len() as u64, |sum, at| stir(sum, self[at].digest())))
    }
}

impl Stored for String {
    fn write(&self, out: &mut Output) {
        out.count(self.len());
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

    fn digest(&self) -> u64 {
        u8::digest_list(self.as_bytes())
    }
}

impl<T: Stored + Default> Stored for Option<T> {
    fn write(&self, out: &mut Output) {
        out.count(self.is_some().into());
        self.iter().for_each(|value| value.write(out));
    }

    fn read(&mut self, input: &mut Input) {
        match input.byte() {
            Some(0) => *self = None,
            Some(_) => self.get_or_insert_default().read(input),
            None => {}
        }
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        self.as_ref().map_or(0, |value| stir(1, value.digest()))
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Output) {
        T::write(self, out);
    }

    fn read(&mut self, input: &mut Input) {
        T::read(self, input);
    }

    fn digest(&self) -> u64 {
        T::digest(self)
    }
}

impl<T: Stored + Described, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Output) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(&mut self, input: &mut Input) {
        self.iter_mut().for_each(|item| item.read(input));
    }

    fn pack(&self, bytes: &mut [u8]) {
        self.iter().zip(bytes.chunks_exact_mut(T::WIDTH)).for_each(|(item, row)| item.pack(row));
    }

    fn unpack(&mut self, bytes: &[u8]) -> bool {
        self.iter_mut().zip(bytes.chunks_exact(T::WIDTH)).all(|(item, row)| item.unpack(row))
    }

    fn digest(&self) -> u64 {
        halved(self.iter().fold(0, |sum, item| stir(sum, item.digest())))
    }
}

impl<A: Stored + Described, B: Stored + Described> Stored for (A, B) {
    fn write(&self, out: &mut Output) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(&mut self, input: &mut Input) {
        self.0.read(input);
        self.1.read(input);
    }

    #[inline(always)]
    fn pack(&self, bytes: &mut [u8]) {
        let at = &mut 0;
        pack_field(&self.0, bytes, at);
        pack_field(&self.1, bytes, at);
    }

    #[inline(always)]
    fn unpack(&mut self, bytes: &[u8]) -> bool {
        let at = &mut 0;
        unpack_field(&mut self.0, bytes, at) & unpack_field(&mut self.1, bytes, at)
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        halved(stir(self.0.digest(), self.1.digest()))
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
        assert!(!Input::read_all(&[0xff, 0xff, 0xff, 0xff, 0x0f, 7], &mut list));
        assert_eq!(list.capacity(), 0);
    }
}
