//! The records that a recorder holds. It adds keyframes, forgets the oldest, and winds back for a rollback.

use std::collections::VecDeque;
use std::sync::Arc;

use super::MAX_KEYFRAMES;
use super::record::{Record, Tag, write_record};
use super::signature::Signature;
use crate::base::codec::{Output, are_same};

const MAX_MARKS: usize = 1024;
const SAME_PIECE: &[u8] = &[Tag::Piece as u8, 0];

/// A keyframe, and all that has happened up to the next.
struct Segment {
    /// No other has had this one.
    number: u64,
    start: u32,
    keyframe: Vec<u8>,
    /// Their records. One that has not changed is shared with the segment before.
    pieces: Vec<Arc<Vec<u8>>>,
    log: Output,
}

/// Where the tape stood when the game took a snapshot.
#[derive(Clone, Copy)]
struct Mark {
    checksum: u64,
    segment: u64,
    step: u32,
    length: usize,
}

#[derive(Default)]
pub struct Tape {
    signatures: Output,
    segments: VecDeque<Segment>,
    segments_made: u64,
    marks: VecDeque<Mark>,
    /// Whether the world follows from the tape. If not, nothing is noted until there is a new keyframe.
    pub is_open: bool,
    pub step: u32,
    /// The address and the length of each of its [`parts`](Self::parts), kept up to date. From these the shim reads the
    /// tape without a call, as it must after a crash.
    extents: Vec<[usize; 2]>,
}

fn extent_of(bytes: &[u8]) -> [usize; 2] {
    [bytes.as_ptr() as usize, bytes.len()]
}

impl Tape {
    /// One after another, they are the content of a file. The last is the open log.
    pub fn parts(&self, visit: &mut dyn FnMut(&[u8])) {
        let mut before: &[Arc<Vec<u8>>] = &[];
        for (number, segment) in self.segments.iter().enumerate() {
            if number == 0 {
                visit(self.signatures.written());
            }
            visit(&segment.keyframe);
            for (at, piece) in segment.pieces.iter().enumerate() {
                visit(if before.get(at).is_some_and(|old| Arc::ptr_eq(old, piece)) { SAME_PIECE } else { piece });
            }
            visit(segment.log.written());
            before = &segment.pieces;
        }
    }

    #[inline(never)]
    fn list_extents(&mut self) {
        let mut extents = std::mem::take(&mut self.extents);
        extents.clear();
        self.parts(&mut |part| extents.push(extent_of(part)));
        self.extents = extents;
    }

    pub fn extents(&self) -> &[[usize; 2]] {
        &self.extents
    }

    pub fn bytes(&self) -> usize {
        self.extents.iter().map(|extent| extent[1]).sum()
    }

    /// The length of the last log.
    pub fn log_length(&self) -> usize {
        self.extents.last().map_or(0, |extent| extent[1])
    }

    pub fn steps_since_keyframe(&self) -> u32 {
        self.segments.back().map_or(0, |last| self.step - last.start)
    }

    #[inline(always)]
    fn change_log(&mut self, change: impl FnOnce(&mut Output)) {
        if let (Some(Segment { log, .. }), Some(extent)) = (self.segments.back_mut(), self.extents.last_mut()) {
            change(log);
            *extent = extent_of(log.written());
        }
    }

    #[inline(never)]
    pub fn write(&mut self, tag: Tag, numbers: &[u32], bytes: &[u8]) {
        self.change_log(|log| write_record(log, tag, numbers, bytes));
    }

    /// Goes back to an earlier [`log_length`](Self::log_length).
    #[inline(never)]
    pub fn truncate(&mut self, length: usize) {
        self.change_log(|log| log.truncate(length));
    }

    pub fn add_signature(&mut self, signature: &Signature) {
        write_record(&mut self.signatures, Tag::Signature, &[], &signature.to_bytes());
        self.list_extents();
    }

    /// Starts a segment, and drops the oldest until the tape is within `max_bytes`.
    pub fn add_keyframe<'a>(
        &mut self,
        snapshot: impl Iterator<Item = &'a [u8]>,
        hash: u32,
        step_count: u32,
        max_bytes: usize,
    ) {
        let is_cut = !self.is_open && !self.segments.is_empty();
        if self.steps_since_keyframe() == 0 {
            self.segments.pop_back();
            self.list_extents();
        }
        if self.segments.is_empty() {
            self.step = step_count;
        }
        self.change_log(Output::shrink);
        let bytes_of = |tag, numbers: &[u32], bytes: &[u8]| {
            let mut out = Output::default();
            write_record(&mut out, tag, numbers, bytes);
            out.shrink();
            out.finish()
        };
        let mut pieces = Vec::new();
        for piece in snapshot {
            let old = self.segments.back().and_then(|last| last.pieces.get(pieces.len()));
            let same = old.filter(|old| Record::at(old, 0).is_some_and(|old| are_same(old.bytes, piece)));
            pieces.push(same.cloned().unwrap_or_else(|| Arc::new(bytes_of(Tag::Piece, &[], piece))));
        }
        let keyframe = bytes_of(Tag::Keyframe, &[is_cut.into(), self.step, hash], &[]);
        (self.is_open, self.segments_made) = (true, self.segments_made + 1);
        let (number, start) = (self.segments_made, self.step);
        self.segments.push_back(Segment { number, start, keyframe, pieces, log: Output::default() });
        self.list_extents();
        while self.segments.len() > MAX_KEYFRAMES || self.segments.len() > 1 && self.bytes() > max_bytes {
            self.drop_oldest();
        }
    }

    #[inline(never)]
    fn drop_oldest(&mut self) {
        self.segments.pop_front();
        self.list_extents();
    }

    /// Forgets the segments that end by that step.
    pub fn forget_up_to(&mut self, step: u32) {
        while self.segments.get(1).is_some_and(|second| second.start <= step) {
            self.drop_oldest();
        }
    }

    pub fn mark(&mut self, checksum: u64) {
        let Some(last) = self.segments.back() else { return };
        if self.marks.len() == MAX_MARKS {
            self.marks.pop_front();
        }
        self.marks.push_back(Mark { checksum, segment: last.number, step: self.step, length: self.log_length() });
    }

    /// Takes back all since a snapshot was marked, if that was no earlier than `earliest`. Otherwise, the tape closes.
    pub fn rewind(&mut self, checksum: u64, earliest: u32) {
        self.is_open = false;
        let Some(position) = self.marks.iter().rposition(|mark| mark.checksum == checksum) else { return };
        let mark = self.marks[position];
        let segment = self.segments.iter().rposition(|segment| segment.number == mark.segment);
        let Some(segment) = segment.filter(|_| mark.step >= earliest) else { return };
        while self.segments.len() > segment + 1 {
            self.segments.pop_back();
            self.list_extents();
        }
        self.marks.truncate(position + 1);
        self.truncate(mark.length);
        (self.step, self.is_open) = (mark.step, true);
    }
}
