//! The cursors that write and read bytes.

use super::{Described, Stored, are_same};

/// Bytes being written. The list is kept longer than they are, so that adding to them seldom has to fill it.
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

    pub fn written(&self) -> &[u8] {
        &self.room[..self.length]
    }

    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Gives back the memory that is not in use.
    #[inline(never)]
    pub fn shrink(&mut self) {
        self.room = self.written().to_vec();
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
        if self.room.len() < self.length {
            self.grow();
        }
        &mut self.room[start..][..count]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.room.resize(self.length + 1024, 0);
    }

    /// A length, or another number that is usually small: seven bits a byte, lowest first.
    #[inline(never)]
    pub fn count(&mut self, count: usize) {
        match self.room.get_mut(self.length) {
            Some(byte) if count < 0x80 => (*byte, self.length) = (count as u8, self.length + 1),
            _ => self.counts(&[count as u32]),
        }
    }

    /// Each as a count, since the slots of brains are most of a snapshot, and mostly zero.
    #[inline(never)]
    pub(super) fn counts(&mut self, counts: &[u32]) {
        let (start, mut at) = (self.length, 0);
        let room = self.add(5 * counts.len());
        let mut rest = counts;
        while let Some((&(mut count), later)) = rest.split_first() {
            if let (&[a, b, c, d, ref later @ ..], Some(four)) = (rest, room[at..].first_chunk_mut())
                && a | b | c | d < 0x80
            {
                (*four, at, rest) = ((a | b << 8 | c << 16 | d << 24).to_le_bytes(), at + 4, later);
                continue;
            }
            while count >= 0x80 {
                (room[at], at, count) = (count as u8 | 0x80, at + 1, count >> 7);
            }
            (room[at], at, rest) = (count as u8, at + 1, later);
        }
        self.length = start + at;
    }
}

/// A place where a value is missing from an input.
#[derive(Clone, Copy)]
pub struct Gap {
    pub at: usize,
    /// That of the value, if it is fixed.
    pub width: usize,
}

pub struct Input<'a> {
    /// As far as the next gap.
    pub(super) rest: &'a [u8],
    pub(super) is_sound: bool,
    whole: &'a [u8],
    gaps: &'a [Gap],
    /// The bytes of a struct that has gaps, as it was before reading.
    spare: Vec<u8>,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with_gaps(bytes, 0, &[])
    }

    /// Reads `whole` from `start` on. The gaps are in order, and within that part.
    #[inline(never)]
    pub fn with_gaps(whole: &'a [u8], start: usize, gaps: &'a [Gap]) -> Self {
        let end = gaps.first().map_or(whole.len(), |gap| gap.at);
        Self { rest: &whole[start..end], is_sound: true, whole, gaps, spare: Vec::new() }
    }

    /// A value has found too few bytes. That is a fault, unless it stands at a gap.
    #[cold]
    #[inline(never)]
    fn run_out(&mut self) {
        match (self.rest, self.gaps) {
            ([], [gap, later @ ..]) => {
                let end = later.first().map_or(self.whole.len(), |next| next.at);
                (self.rest, self.gaps) = (&self.whole[gap.at..end], later);
            }
            _ => self.fail(),
        }
    }

    /// Reads the part of a struct whose width is fixed.
    #[inline(always)]
    pub fn read_head<T: Stored + Described>(&mut self, value: &mut T) {
        if self.rest.len() < T::HEAD {
            value.pack(self.make_spare(T::HEAD));
        }
        let is_sound = value.unpack(self.head(T::HEAD));
        self.require(is_sound);
    }

    #[cold]
    #[inline(never)]
    fn make_spare(&mut self, width: usize) -> &mut [u8] {
        self.spare = vec![0; width];
        &mut self.spare
    }

    /// The next `width` bytes, with the spare ones in the gaps.
    #[inline(never)]
    fn head(&mut self, width: usize) -> &[u8] {
        if let Some(bytes) = self.rest.split_off(..width) {
            return bytes;
        }
        let mut at = 0;
        while at < width && self.is_sound {
            let gap = self.gaps.first().map_or(1, |gap| gap.width);
            at += self.byte().map_or(gap, |byte| {
                self.spare[at] = byte;
                1
            });
        }
        &self.spare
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
        let parts = self.rest.split_at_checked(scratch.length);
        parts.filter(|(next, _)| are_same(next, scratch.written())).map(|(_, rest)| self.rest = rest).is_some()
    }

    /// The bytes as far as the next gap.
    pub fn left(&self) -> usize {
        self.rest.len()
    }

    /// A list of bytes, where it lies.
    #[inline(never)]
    pub fn list(&mut self) -> Option<&'a [u8]> {
        self.length().map(|length| self.slice(length))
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

    #[inline(never)]
    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.fail();
        }
    }

    /// What [`Output::count`] wrote.
    #[inline(never)]
    pub fn count(&mut self) -> Option<usize> {
        if let &[byte @ ..0x80, ref rest @ ..] = self.rest {
            self.rest = rest;
            return Some(byte.into());
        }
        let (mut count, mut shift, mut rest) = (0, 0, self.rest);
        while let (&[byte, ref after @ ..], ..32) = (rest, shift) {
            (count, shift, rest) = (count | u32::from(byte & 0x7f) << shift, shift + 7, after);
            if byte < 0x80 {
                self.rest = rest;
                return Some(count as usize);
            }
        }
        self.run_out();
        None
    }

    #[inline(never)]
    pub(super) fn counts(&mut self, counts: &mut [u32]) {
        let mut at = 0;
        while at < counts.len() {
            if let (Some((&bytes, rest)), Some(four)) = (self.rest.split_first_chunk(), counts[at..].first_chunk_mut())
                && u32::from_le_bytes(bytes) & 0x8080_8080 == 0
            {
                let [a, b, c, d] = bytes;
                (*four, self.rest, at) = ([a.into(), b.into(), c.into(), d.into()], rest, at + 4);
            } else {
                (counts[at], at) = (self.count().unwrap_or(0) as u32, at + 1);
            }
        }
    }

    /// A count below `end`, such as an enum's variant.
    #[inline(never)]
    pub fn below(&mut self, end: usize) -> usize {
        let number = self.count().filter(|&number| number < end);
        self.require(number.is_some());
        number.unwrap_or(0)
    }

    /// Every item takes at least a byte or a gap, so a false length cannot ask for memory out of proportion to the input.
    #[inline(never)]
    pub fn length(&mut self) -> Option<usize> {
        if let [0, rest @ ..] = self.rest {
            self.rest = rest;
            return Some(0);
        }
        let length = self.count()?;
        let fits = length <= self.rest.len()
            || self.gaps.first().is_some_and(|gap| length <= self.whole.len() - gap.at + self.gaps.len());
        self.require(fits);
        fits.then_some(length)
    }
}
