//! Where everything is in a recording that has been read.

use std::ops::Range;

use super::record::{Record, Tag};
use super::signature::Signature;
use super::{MAX_KEYFRAMES, malformed};
use crate::base::error::Result;
use crate::base::named::Named;
use crate::mail::Answer;

/// A signature is a few hundred bytes, and there is one for each kind of call.
const MAX_SIGNATURE_BYTES: usize = 1 << 18;
/// A snapshot's header, and a section for each tag.
const MAX_PIECES: usize = 257;

pub struct Segment {
    /// The step after which the keyframe was taken.
    pub start: u32,
    /// The keyframe does not follow from the segment before, as when the game has loaded a saved world.
    pub is_cut: bool,
    pub hash: u32,
    pieces: Vec<Range<usize>>,
    pub log: Range<usize>,
}

#[derive(Default)]
pub struct Contents {
    pub signatures: Vec<Signature>,
    /// One at least.
    pub segments: Vec<Segment>,
    pub last_step: u32,
}

impl Contents {
    /// Checks that the records are whole and in a possible order, but not what is in calls and snapshots.
    pub fn of(content: &[u8]) -> Result<Self> {
        let (mut contents, mut at, mut last) = (Self::default(), 0, Tag::Signature);
        while let Some(record) = Record::at(content, at) {
            contents.add(&record, last).ok_or_else(malformed)?;
            at = record.end;
            if record.tag != Tag::Result {
                last = record.tag;
            }
        }
        if at == content.len() && !contents.segments.is_empty() { Ok(contents) } else { Err(malformed()) }
    }

    fn add(&mut self, record: &Record, last: Tag) -> Option<()> {
        let (Record { tag, numbers: [first, second, hash], bytes, end }, count) = (*record, self.segments.len());
        let is_in_message = matches!(last, Tag::Message | Tag::InnerCall);
        let fits = match tag {
            Tag::Signature if count == 0 && end <= MAX_SIGNATURE_BYTES => {
                return Signature::from_bytes(bytes).map(|signature| self.signatures.push(signature));
            }
            Tag::Keyframe => {
                let start = second;
                let follows = self.segments.last().is_none_or(|before| before.start < start && start == self.last_step);
                self.segments.push(Segment { start, is_cut: first != 0, hash, pieces: Vec::new(), log: end..end });
                self.last_step = start;
                follows && count < MAX_KEYFRAMES
            }
            Tag::Piece => {
                let (segment, earlier) = self.segments.split_last_mut()?;
                let same = || earlier.last()?.pieces.get(segment.pieces.len()).cloned();
                let piece = if bytes.is_empty() { same()? } else { end - bytes.len()..end };
                segment.pieces.push(piece);
                segment.log.start = end;
                matches!(last, Tag::Keyframe | Tag::Piece) && segment.pieces.len() <= MAX_PIECES
            }
            Tag::Step => {
                self.last_step = self.last_step.checked_add(1)?;
                true
            }
            Tag::Signature => false,
            Tag::Stripe => first < second,
            Tag::Call => first as usize <= self.signatures.len(),
            Tag::InnerCall => is_in_message && first as usize <= self.signatures.len(),
            Tag::Answer => is_in_message && (first as usize) < Answer::ALL.len(),
            Tag::Message => is_in_message || matches!(last, Tag::Step | Tag::Mail | Tag::Call | Tag::Answer),
            _ => true,
        };
        self.segments.last_mut().filter(|_| fits).map(|segment| segment.log.end = end)
    }

    pub fn keyframe(&self, content: &[u8], segment: usize) -> Vec<u8> {
        let mut snapshot = Vec::new();
        self.segments[segment].pieces.iter().for_each(|piece| snapshot.extend_from_slice(&content[piece.clone()]));
        snapshot
    }
}
