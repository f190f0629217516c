//! Where the arguments of a call wait for it.

use bumpalo::Bump;
use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::{Argument, REGISTERS};

/// One large map or brain should not keep its memory for good, but a rollback's should stay from frame to frame.
const KEPT_BYTES: usize = 1 << 21;

#[derive(Clone, Default)]
struct List {
    /// Words, so that any item is aligned.
    memory: Vec<u64>,
    bytes: usize,
}

/// A register that stands for a list or a string holds its number here.
pub struct Arguments {
    pub registers: [f64; REGISTERS],
    lists: Vec<List>,
    strings: Vec<String>,
    /// What has been read from lists of rows.
    rows: Bump,
    /// Whether [`trim`](Self::trim) has anything to do.
    pub is_large: bool,
}

impl Default for Arguments {
    fn default() -> Self {
        let (lists, strings) = (vec![List::default(); REGISTERS], Vec::new());
        Self { registers: [f64::NAN; REGISTERS], lists, strings, rows: Bump::new(), is_large: false }
    }
}

impl Arguments {
    /// Sizes the list with this number, which is below [`REGISTERS`], and returns its bytes to be filled in.
    pub fn reserve_list(&mut self, list: usize, bytes: usize) -> &mut [u8] {
        self.rows.reset();
        self.is_large |= bytes > KEPT_BYTES;
        let list = &mut self.lists[list];
        list.memory.resize(list.memory.len().max(bytes.div_ceil(8)), 0);
        list.bytes = bytes;
        &mut cast_slice_mut(&mut list.memory)[..bytes]
    }

    pub fn set_string(&mut self, number: usize, text: String) {
        self.strings.resize_with(self.strings.len().max(number + 1), String::new);
        self.strings[number] = text;
    }

    /// Frees the lists' memory.
    #[cold]
    pub fn trim(&mut self) {
        self.lists.fill_with(List::default);
        self.is_large = false;
    }

    #[inline(never)]
    pub fn string(&self, number: usize) -> &str {
        self.strings.get(number).map_or("", String::as_str)
    }

    #[inline(never)]
    fn bytes(&self, list: usize, item_size: usize) -> &[u8] {
        let words = self.lists.get(list).map_or((&[0u64][..], 0), |list| (&list.memory, list.bytes));
        &cast_slice(words.0)[..words.1 - words.1 % item_size]
    }

    /// A list of numbers or points.
    pub fn items<T: Pod>(&self, list: usize) -> &[T] {
        bytemuck::try_cast_slice(self.bytes(list, size_of::<T>())).unwrap_or_default()
    }

    /// A list of anything else.
    pub fn rows<'a, T: Argument<'a> + Copy>(&'a self, list: usize) -> &'a [T] {
        let registers = self.items::<f64>(list);
        self.rows.alloc_slice_fill_with(registers.len() / T::SPAN, |row| T::take(&registers[row * T::SPAN..], self))
    }
}
