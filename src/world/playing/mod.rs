//! Playing a recording in the game's place, and noticing when the world stops doing what was recorded.
//!
//! The player makes the recorded calls itself. For a step, a delivery or a restore it gives a [`Cue`] to whoever drives it,
//! so that these go the usual way and listeners hear them.

mod controls;
mod messages;
mod native;

use std::collections::VecDeque;
use std::ops::Range;

pub(super) use self::controls::CALLS;
use self::messages::Expected;
pub use self::native::Replay;
use super::{CALLS as ALL_CALLS, World};
use crate::base::budget::Quota;
use crate::base::error::Result;
use crate::base::flat::{Arguments, Call, Flat, Results};
use crate::base::named::named_enum;
use crate::base::text::{decimal, join};
use crate::replay::{Contents, Record, Signature, Tag, from_half, read_arguments};

named_enum! {
    /// What the player wants of its driver.
    pub enum CueKind {
        /// Nothing: it has reached its step, or dealt with the message. The number is then the answer.
        Done = "done",
        /// Run a step.
        Step = "step",
        /// Deliver the mail.
        Mail = "mail",
        /// Restore the keyframe with this number.
        Restore = "restore",
        /// The same, because the world may have come to differ from it.
        Correct = "correct",
        /// Make the call with this number, from a file of format 1.
        Call = "call",
    }
}

#[derive(Clone, Copy, Flat)]
#[flat(result)]
struct Cue {
    kind: CueKind,
    number: usize,
    step: u32,
}

/// Where a replay stopped doing what was recorded.
#[derive(Clone, Debug, PartialEq, Eq, Flat)]
#[flat(result)]
#[non_exhaustive]
pub struct Divergence {
    /// The step at which it showed.
    pub step: u32,
    /// The last step before that at which the hashes agreed.
    pub agreed_step: u32,
    /// How it showed.
    pub message: String,
    /// The position of the next keyframe, which puts the world right.
    pub next_keyframe: usize,
}

#[derive(Flat)]
#[flat(result)]
struct Overview {
    first_step: u32,
    last_step: u32,
    keyframes: Vec<u32>,
    is_same_version: bool,
}

/// How far the step that the player is at has got.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The calls that come before it are being made.
    Before,
    Running,
    After,
}

pub(super) struct Player {
    content: Vec<u8>,
    contents: Contents,
    /// This version's call for each signature.
    calls: Vec<Option<&'static Call<World>>>,
    arguments: Arguments,
    results: Results,
    quota: Quota,

    segment: usize,
    /// Where the next record is.
    at: usize,
    step: u32,
    phase: Phase,
    target: u32,
    /// The keyframe that the driver has yet to restore, or has just restored.
    wanted: Option<usize>,
    is_restored: bool,
    /// The world's hash before that keyframe corrects it.
    hash_before: Option<u32>,
    /// The records of calls that are to be made next.
    due: Range<usize>,

    /// The recorded messages that the step or the delivery in hand has yet to send.
    expected: VecDeque<Expected>,
    /// How many it has sent in earlier batches, and the position of the last that it has sent in this one.
    earlier: usize,
    position: usize,
    /// The answer to that one, while its calls are being made.
    answer: Option<u32>,

    agreed_step: u32,
    /// The world has left the recording, until the next keyframe brings it back.
    is_adrift: bool,
    /// False if this version hashes the same world differently. Only keyframes can be compared then.
    can_compare_hashes: bool,
    divergence: Option<Divergence>,
}

impl Player {
    fn new(content: Vec<u8>) -> Result<Self> {
        let (mut contents, mut calls) = (Contents::of(&content)?, Vec::new());
        for signature in &mut contents.signatures {
            let call = ALL_CALLS.iter().copied().flatten().find(|call| call.is_input && call.name == signature.name());
            calls.push(call.inspect(|call| signature.link(&Signature::of(call))));
        }
        let step = contents.segments[0].start;
        Ok(Self {
            content,
            contents,
            calls,
            arguments: Arguments::default(),
            results: Results::default(),
            quota: Quota::of_work(f64::INFINITY),
            segment: 0,
            at: 0,
            step,
            phase: Phase::After,
            target: step,
            wanted: Some(0),
            is_restored: false,
            hash_before: None,
            due: 0..0,
            expected: VecDeque::new(),
            earlier: 0,
            position: 0,
            answer: None,
            agreed_step: step,
            is_adrift: false,
            can_compare_hashes: true,
            divergence: None,
        })
    }

    /// The step at which each keyframe can be shown. A cut's is what its first step starts from, and not how the step
    /// before it ended.
    fn keyframes(&self) -> impl Iterator<Item = u32> {
        let segments = self.contents.segments.iter().enumerate();
        segments.map(|(at, segment)| segment.start.saturating_add((segment.is_cut && at > 0).into()))
    }

    fn cue(&self, kind: CueKind, number: usize) -> Cue {
        Cue { kind, number, step: self.step }
    }

    /// The next record of the segment.
    #[inline(never)]
    fn peek(&self) -> Option<Record<'_>> {
        Record::at(&self.content[..self.contents.segments[self.segment].log.end], self.at)
    }

    fn next(&mut self, world: &mut World) -> Cue {
        loop {
            if let Some(segment) = self.wanted {
                if !std::mem::take(&mut self.is_restored) {
                    return self
                        .cue(if self.hash_before.is_some() { CueKind::Correct } else { CueKind::Restore }, segment);
                }
                let hash = world.hash().ok();
                if self.hash_before.take().is_some_and(|before| Some(before) != hash) {
                    self.diverge(&["the world differs from the keyframe"]);
                }
                self.can_compare_hashes = hash == Some(self.contents.segments[segment].hash);
                self.begin(segment);
            }
            if let Some(cue) = self.make_due_calls(world) {
                return cue;
            }
            if self.give_up_message() {
                continue;
            }
            if self.phase == Phase::Running {
                self.end_step(world);
                continue;
            }
            if self.phase == Phase::After {
                // At the last step the calls after it are made too, so that the world ends as it was when saved.
                let is_last = self.step == self.contents.last_step;
                if self.step == self.target && !is_last {
                    return self.cue(CueKind::Done, 0);
                }
                if self.contents.segments.get(self.segment + 1).is_some_and(|next| next.start == self.step) {
                    self.wanted = Some(self.segment + 1);
                    continue;
                }
                if !is_last {
                    (self.step, self.phase) = (self.step + 1, Phase::Before);
                }
            }
            if let Some(kind) = self.play_record(world) {
                return self.cue(kind, 0);
            }
        }
    }

    #[inline(never)]
    fn begin(&mut self, segment: usize) {
        let (start, at) = (self.contents.segments[segment].start, self.contents.segments[segment].log.start);
        (self.segment, self.at, self.step, self.agreed_step) = (segment, at, start, start);
        (self.wanted, self.phase, self.is_adrift, self.due) = (None, Phase::After, false, 0..0);
        self.expected.clear();
    }

    /// Returns what the driver must do for it.
    #[inline(never)]
    fn play_record(&mut self, world: &mut World) -> Option<CueKind> {
        let Some(Record { tag, numbers: [first, second, third], end, .. }) = self.peek() else {
            return Some(CueKind::Done);
        };
        let start = std::mem::replace(&mut self.at, end);
        match tag {
            Tag::Call => {
                self.at = self.peek().filter(|next| next.tag == Tag::Result).map_or(end, |result| result.end);
                self.due = start..self.at;
                self.expect_messages();
            }
            Tag::Step => {
                self.phase = Phase::Running;
                self.expect_messages();
                return Some(CueKind::Step);
            }
            Tag::Mail => {
                self.expect_messages();
                return Some(CueKind::Mail);
            }
            Tag::Hash if self.can_compare_hashes && !self.is_adrift => match world.hash() == Ok(first) {
                true => self.agreed_step = self.step - u32::from(self.phase == Phase::Before),
                false => self.diverge(&["the hash differs from the recorded one"]),
            },
            Tag::Stripe if self.can_compare_hashes && !self.is_adrift => {
                match world.hash_stripe(first, second) == third {
                    // Every stripe has agreed since then.
                    true => self.agreed_step = self.agreed_step.max(self.step.saturating_sub(second - 1)),
                    false => self.diverge(&["the hash differs from the recorded one"]),
                }
            }
            Tag::Quota if first == 0 => self.quota.total = from_half(second),
            Tag::Quota => *self.quota.prices.get_mut(first as usize - 1)? = from_half(second),
            Tag::Epoch => world.brains.state.mail.epoch = first,
            _ => {}
        }
        None
    }

    /// At a keyframe, goes on as it is if the world agrees, and otherwise from the keyframe.
    fn end_step(&mut self, world: &mut World) {
        self.phase = Phase::After;
        if self.peek().is_some_and(|next| matches!(next.tag, Tag::Hash | Tag::Stripe)) {
            self.play_record(world);
        }
        let next = self.contents.segments.get(self.segment + 1).filter(|next| next.start == self.step && !next.is_cut);
        let Some((recorded, hash)) = next.map(|next| (next.hash, world.hash().ok())) else { return };
        match self.can_compare_hashes && !self.is_adrift && hash == Some(recorded) {
            true => self.begin(self.segment + 1),
            false => (self.wanted, self.hash_before) = (Some(self.segment + 1), hash),
        }
    }

    /// Stops at a call that the driver must make.
    #[inline(never)]
    fn make_due_calls(&mut self, world: &mut World) -> Option<Cue> {
        loop {
            let records = &self.content[..self.due.end];
            let Record { tag, numbers: [signature, ..], bytes, end } = Record::at(records, self.due.start)?;
            self.due.start = end;
            if !matches!(tag, Tag::Call | Tag::InnerCall) {
                continue;
            }
            let Some(at) = (signature as usize).checked_sub(1) else {
                return Some(
                    self.cue(CueKind::Call, bytes.first_chunk().map_or(0, |&at| u32::from_le_bytes(at) as usize)),
                );
            };
            let recorded = Record::at(records, end).filter(|next| next.tag == Tag::Result).map(|next| next.numbers[0]);
            let signature = &self.contents.signatures[at];
            let problem = match self.calls[at] {
                None => join(&["the game called \"", signature.name(), "\", which is no input here"]),
                Some(call) if read_arguments(bytes, signature, &mut self.arguments).is_none() => {
                    join(&[call.name, " no longer takes its arguments"])
                }
                Some(call) => match (call.run)(world, &self.arguments, &mut self.results) {
                    Err(error) => join(&[call.name, " is now refused (", error.message(), ")"]),
                    Ok(()) if recorded.is_none_or(|result| self.results.registers[0] == f64::from(result)) => continue,
                    Ok(()) => join(&[call.name, " now has another result"]),
                },
            };
            self.diverge(&[&problem]);
        }
    }

    #[inline(never)]
    fn diverge(&mut self, problem: &[&str]) {
        let was_adrift = std::mem::replace(&mut self.is_adrift, true);
        let Self { step, agreed_step, segment, .. } = *self;
        if !was_adrift && self.divergence.as_ref().is_none_or(|earliest| step < earliest.step) {
            let message = join(&["at step ", &decimal(step as usize), ", ", &join(problem)]);
            self.divergence = Some(Divergence { step, agreed_step, message, next_keyframe: segment + 1 });
        }
    }
}
