//! Where the result of a call waits for the shim.

use bumpalo::Bump;
use bytemuck::cast_slice_mut;

use super::{Flat, REGISTERS, Sink};
use crate::base::text::Scanner;

/// A register that stands for a list or a string holds an address. There lies its length as an `f64`, and then its items.
/// A string is UTF-16, which JavaScript reads without a codec.
pub struct Results {
    pub registers: [f64; REGISTERS],
    lists: Bump,
}

impl Default for Results {
    fn default() -> Self {
        Self { registers: [0.0; REGISTERS], lists: Bump::new() }
    }
}

impl Results {
    #[inline(always)]
    pub fn put<T: Flat>(&mut self, result: &T) {
        if const { T::SHAPE.has_lists() } {
            forget(&mut self.lists);
        }
        result.put(&mut Writer { registers: &mut self.registers, written: 0, lists: &self.lists });
    }
}

#[inline(never)]
fn forget(lists: &mut Bump) {
    lists.reset();
}

/// Room for a list of `count` items in `bytes`: its address, and where the items go.
#[inline(never)]
#[allow(clippy::mut_from_ref, reason = "it is an arena")]
fn allocate(lists: &Bump, count: usize, bytes: usize) -> (f64, &mut [f64]) {
    let list = lists.alloc_slice_fill_copy(1 + bytes.div_ceil(8), 0.0);
    list[0] = count as f64;
    (list.as_ptr() as usize as f64, &mut list[1..])
}

#[inline(never)]
fn copy_text(lists: &Bump, text: &str) -> f64 {
    let mut units = Vec::new();
    Scanner::new(text).for_each(|letter| units.extend_from_slice(letter.encode_utf16(&mut [0; 2])));
    copy_bytes(lists, units.len(), bytemuck::cast_slice(&units))
}

#[inline(never)]
fn copy_bytes(lists: &Bump, count: usize, bytes: &[u8]) -> f64 {
    let (address, items) = allocate(lists, count, bytes.len());
    cast_slice_mut(items)[..bytes.len()].copy_from_slice(bytes);
    address
}

#[inline(never)]
fn copy_rows(lists: &Bump, count: usize, width: usize, put_row: &dyn Fn(usize, &mut dyn Sink)) -> f64 {
    let (address, registers) = allocate(lists, count, 8 * count * width);
    let mut rows = Writer { registers, written: 0, lists };
    (0..count).for_each(|row| put_row(row, &mut rows));
    address
}

struct Writer<'a> {
    registers: &'a mut [f64],
    written: usize,
    lists: &'a Bump,
}

/// Inlined, so that a small result is a few stores.
impl Sink for Writer<'_> {
    #[inline(always)]
    fn number(&mut self, number: f64) {
        self.registers[self.written] = number;
        self.written += 1;
    }

    #[inline(always)]
    fn nothing(&mut self, registers: usize) {
        self.registers[self.written..][..registers].fill(f64::NAN);
        self.written += registers;
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.number(copy_text(self.lists, text));
    }

    #[inline(always)]
    fn bytes(&mut self, count: usize, bytes: &[u8]) {
        self.number(copy_bytes(self.lists, count, bytes));
    }

    #[inline(always)]
    fn rows(&mut self, count: usize, width: usize, put_row: &dyn Fn(usize, &mut dyn Sink)) {
        self.number(copy_rows(self.lists, count, width, put_row));
    }
}
