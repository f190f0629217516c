//! The cursors that write and read bytes.

use super::Stored;

/// Bytes being written. The list is kept longer than they are, so that every number can go in by one store of eight bytes.
#[derive(Default)]
pub struct Output {
    room: Vec<u8>,
    length: usize,
}

impl Output {
    /// Writes over what `room` holds.
    pub fn over(room: Vec<u8>) -> Self {
        Self { room, length: 0 }
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.room[..self.length]
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.room.truncate(self.length);
        self.room
    }

    /// Adds this many bytes, for the caller to fill in.
    #[inline(never)]
    pub fn add(&mut self, count: usize) -> &mut [u8] {
        let start = self.length;
        self.length += count;
        if self.room.len() < self.length + 8 {
            self.room.resize(self.length + 256, 0);
        }
        &mut self.room[start..self.length]
    }

    /// Adds the lowest `count` bytes of `bits`.
    #[inline(always)]
    pub(super) fn put(&mut self, bits: u64, count: usize) {
        match self.room.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut) {
            Some(bytes) => (*bytes, self.length) = (bits.to_le_bytes(), self.length + count),
            None => self.grow_and_put(bits, count),
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_put(&mut self, bits: u64, count: usize) {
        self.add(count).copy_from_slice(&bits.to_le_bytes()[..count]);
    }

    /// Seven bits a byte, lowest first, since most words are small.
    #[inline(always)]
    pub(super) fn word(&mut self, mut word: u32) {
        let (mut bits, mut shift) = (0, 0);
        while word >= 0x80 {
            (bits, word, shift) = (bits | u64::from(word as u8 | 0x80) << shift, word >> 7, shift + 8);
        }
        self.put(bits | u64::from(word) << shift, shift / 8 + 1);
    }
}

pub struct Input<'a> {
    /// As far as the next gap.
    pub(super) rest: &'a [u8],
    pub(super) is_sound: bool,
    whole: &'a [u8],
    /// The places in `whole` where a value is missing.
    gaps: &'a [u32],
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with_gaps(bytes, 0, &[])
    }

    /// Reads `whole` from `start` on. The gaps are in order, and within that part.
    #[inline(never)]
    pub fn with_gaps(whole: &'a [u8], start: usize, gaps: &'a [u32]) -> Self {
        let end = gaps.first().map_or(whole.len(), |&gap| gap as usize);
        Self { rest: &whole[start..end], is_sound: true, whole, gaps }
    }

    /// A value has found too few bytes. That is a fault, unless it stands at a gap.
    #[cold]
    #[inline(never)]
    fn run_out(&mut self) {
        match (self.rest, self.gaps) {
            ([], [gap, later @ ..]) => *self = Self::with_gaps(self.whole, *gap as usize, later),
            _ => self.fail(),
        }
    }

    /// Passes over the next value if it is missing. Returns whether it was.
    #[inline(always)]
    pub fn skip_if_missing(&mut self) -> bool {
        let is_missing = self.rest.is_empty();
        if is_missing {
            self.run_out();
        }
        is_missing
    }

    /// Reads `value` from `bytes`, and returns whether they held exactly one.
    pub fn read_all(bytes: &[u8], value: &mut dyn Stored) -> bool {
        let mut input = Input::new(bytes);
        value.read(&mut input);
        input.is_finished()
    }

    /// Whether every byte has been read, without a fault.
    pub fn is_finished(&self) -> bool {
        self.is_sound && self.rest.is_empty() && self.gaps.is_empty()
    }

    /// Passes over the next value if it is `value`, byte for byte. Returns whether it was.
    #[inline(never)]
    pub fn skip_if_same(&mut self, value: &dyn Stored, scratch: &mut Output) -> bool {
        scratch.length = 0;
        value.write(scratch);
        self.rest.strip_prefix(scratch.bytes()).map(|rest| self.rest = rest).is_some()
    }

    pub fn fail(&mut self) {
        (self.rest, self.gaps, self.is_sound) = (&[], &[], false);
    }

    pub fn next<T: Stored + Default>(&mut self) -> T {
        let mut value = T::default();
        value.read(self);
        value
    }

    #[inline(always)]
    pub(super) fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            self.run_out();
            return None;
        };
        self.rest = rest;
        Some(*bytes)
    }

    #[inline(never)]
    pub fn byte(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    #[inline(never)]
    pub(super) fn slice(&mut self, length: usize) -> &'a [u8] {
        self.rest.split_off(..length).unwrap_or_else(|| {
            self.fail();
            &[]
        })
    }

    #[inline(always)]
    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.fail();
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> Option<u32> {
        if let &[byte @ ..0x80, ref rest @ ..] = self.rest {
            self.rest = rest;
            return Some(byte.into());
        }
        let (mut word, mut shift, mut rest) = (0, 0, self.rest);
        while let (&[byte, ref after @ ..], ..32) = (rest, shift) {
            (word, shift, rest) = (word | u32::from(byte & 0x7f) << shift, shift + 7, after);
            if byte < 0x80 {
                self.rest = rest;
                return Some(word);
            }
        }
        self.run_out();
        None
    }

    /// A number below `end`, such as an enum's variant.
    #[inline(never)]
    pub fn below(&mut self, end: usize) -> usize {
        let number = self.word().map_or(end, |word| word as usize);
        if number >= end {
            self.fail();
            return 0;
        }
        number
    }

    /// Every item takes at least a byte or a gap, so a false length cannot ask for memory out of proportion to the input.
    pub fn length(&mut self) -> usize {
        self.below(
            self.rest.len() + self.gaps.first().map_or(0, |&gap| self.whole.len() - gap as usize + self.gaps.len()),
        )
    }
}
