//! Recording a world: starting, saving and stopping, and what the recorder keeps between calls.

mod hooks;

use std::cell::{RefCell, RefMut};

use super::World;
use super::snapshot::pieces_of;
use crate::base::budget::STAGES;
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::flat::{Flat, calls};
use crate::mail::{Answer, Message};
use crate::replay::{self, MAX_CONTENT_BYTES, Tag, Tape, ValueWriter, usual_answer};

/// How much a recording keeps, and how closely it checks.
#[derive(Clone, Copy, Debug, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RecordOptions {
    /// Keeps at least this many of the latest seconds of game time, and forgets the rest. The default is all.
    pub last_seconds: f64,
    /// The game time between snapshots. The default is 10, or half of `last_seconds` if that is less.
    pub keyframe_seconds: Option<f64>,
    /// The game time between hashes. With 0, every step is hashed. The default is 0.25, or a step for every 64 agents if
    /// that is longer.
    pub hash_seconds: Option<f64>,
    /// Past this much memory, the oldest part is forgotten. The default is 64 MB.
    pub max_bytes: f64,
}

impl Default for RecordOptions {
    fn default() -> Self {
        Self { last_seconds: f64::INFINITY, keyframe_seconds: None, hash_seconds: None, max_bytes: 64e6 }
    }
}

/// What the shim reads and writes in place.
#[derive(Default)]
#[repr(C)]
struct Window {
    /// The position in its batch of the message that the game is at.
    message: usize,
    /// The address and the length of the tape's extents.
    extents: [usize; 2],
}

#[derive(Default)]
pub(super) struct Recorder {
    window: Window,
    options: RecordOptions,
    tape: Tape,
    /// The names of the calls that have a signature, in order.
    signed: Vec<&'static str>,
    arguments: ValueWriter,
    /// What the log has last said of the quota and the epoch, each plus 1. A rollback may have taken that back.
    said: [u32; STAGES + 2],
    is_in_step: bool,
    /// Where the records begin of the step or the mail in hand, and of the call in hand if its result is to be noted.
    entry_start: usize,
    call_start: usize,
    notes_result: bool,
    /// Of the messages of that step or mail: those in earlier batches, those whose answers have been noted, and those up
    /// to the last that has a record.
    earlier: usize,
    answered: usize,
    noted: usize,
}

impl Recorder {
    /// Writes a record if the log has not said the same last.
    fn say(&mut self, part: usize, tag: Tag, numbers: &[u32]) {
        let value = numbers[numbers.len() - 1].wrapping_add(1);
        if std::mem::replace(&mut self.said[part], value) != value {
            self.tape.write(tag, numbers, &[]);
        }
    }

    #[inline(never)]
    fn begin_entry(&mut self, epoch: u32) {
        (self.entry_start, self.earlier, self.answered, self.noted) = (self.tape.log_length(), 0, 0, 0);
        self.say(STAGES + 1, Tag::Epoch, &[epoch]);
    }

    #[inline(never)]
    fn note_message(&mut self, batch: &[Message], at: usize) {
        let position = self.earlier + at;
        if let Some((message, skipped)) = batch.get(at).zip(position.checked_sub(self.noted)) {
            self.tape.write(Tag::Message, &[skipped as u32, message.topic, message.agent.0], &[]);
            self.noted = position + 1;
        }
    }

    /// Notes the unusual answers to the messages of `batch` that come before `end`.
    #[inline(never)]
    fn note_answers(&mut self, batch: &[Message], end: usize) {
        for at in self.answered - self.earlier..end.min(batch.len()) {
            let answer = batch[at].answer;
            if answer != Answer::None as u32 && answer != usual_answer(&batch[at]) {
                self.note_message(batch, at);
                self.tape.write(Tag::Answer, &[answer], &[]);
            }
            self.answered += 1;
        }
    }

    /// Gives up the entry in hand, and so all until the next keyframe.
    fn overflow(&mut self) {
        self.tape.truncate(self.entry_start);
        self.tape.is_open = false;
    }

    fn publish(&mut self) {
        self.window.extents = [self.tape.extents().as_ptr() as usize, self.tape.extents().len()];
    }
}

#[derive(Default)]
pub(super) struct Recording {
    /// In a cell, because taking a snapshot leaves a mark.
    recorder: Option<Box<RefCell<Recorder>>>,
    /// There is a recorder, and no input is under way.
    is_listening: bool,
}

#[calls]
impl World {
    /// Starts to record. The recording opens with the world as it is at its next step or snapshot.
    #[export]
    pub fn start_recording(&mut self, options: RecordOptions) -> Result<()> {
        require(options.last_seconds >= 0.0, "lastSeconds", "0 or more")?;
        require(options.keyframe_seconds.is_none_or(|seconds| seconds >= 0.0), "keyframeSeconds", "0 or more")?;
        require(options.hash_seconds.is_none_or(|seconds| seconds >= 0.0), "hashSeconds", "0 or more")?;
        let most = (MAX_CONTENT_BYTES / 2) as f64;
        require((0.0..=most).contains(&options.max_bytes), "maxBytes", "from 0 to 128000000")?;
        if self.recording.recorder.is_some() || self.player.is_some() {
            return Err(Error::new(ErrorCode::Busy, &["this world is already being recorded or replayed"]));
        }
        let recorder = Some(Box::new(RefCell::new(Recorder { options, ..Recorder::default() })));
        self.recording = Recording { recorder, is_listening: true };
        Ok(())
    }

    /// Ends the recording, and frees it. [Save](Self::save_recording) it first.
    #[export]
    pub fn stop_recording(&mut self) {
        self.recording = Recording::default();
    }

    /// The address of the recorder's `Window`.
    #[export]
    fn locate_recording(&self) -> usize {
        self.recorder().map_or(0, |recorder| &raw const recorder.window as usize)
    }

    /// Brings the tape up to this moment, which may be in a handler.
    #[export]
    fn settle_recording(&self) {
        if self.require_idle().is_ok() {
            self.open_recording();
        }
        let Some(mut recorder) = self.open_recorder() else { return };
        match self.hash() {
            Ok(hash) => recorder.tape.write(Tag::Hash, &[hash], &[]),
            Err(_) => {
                let reached = recorder.window.message;
                recorder.note_answers(&self.brains.state.mail.delivered, reached);
            }
        }
    }
}

impl World {
    /// The recording so far, as a file for [`Replay`](crate::Replay) or for JavaScript's `loadReplay`. It also works from
    /// a handler, and after a panic in one.
    pub fn save_recording(&self) -> Result<Vec<u8>> {
        self.settle_recording();
        let mut content = Vec::new();
        if let Some(recorder) = self.recorder() {
            recorder.tape.parts(&mut |part| content.extend_from_slice(part));
        }
        if content.is_empty() {
            return Err(Error::new(ErrorCode::Busy, &["nothing has been recorded yet"]));
        }
        replay::pack(&content)
    }

    /// The memory that the recording holds. Its file is much smaller.
    pub fn recording_bytes(&self) -> usize {
        self.recorder().map_or(0, |recorder| recorder.tape.bytes())
    }

    #[inline(never)]
    fn recorder(&self) -> Option<RefMut<'_, Recorder>> {
        self.recording.recorder.as_ref()?.try_borrow_mut().ok()
    }

    #[inline(never)]
    fn open_recorder(&self) -> Option<RefMut<'_, Recorder>> {
        self.recorder().filter(|recorder| recorder.tape.is_open)
    }

    fn steps_of(&self, seconds: f64) -> u32 {
        ((seconds * self.options.step_hz + 0.5) as u32).max(1)
    }

    fn open_recording(&self) {
        if let Some(mut recorder) = self.recorder().filter(|recorder| !recorder.tape.is_open) {
            self.add_keyframe(&mut recorder);
        }
    }

    /// The snapshot leaves no mark, since the recorder is borrowed.
    #[inline(never)]
    fn add_keyframe(&self, recorder: &mut Recorder) {
        if let (Ok(snapshot), Ok(hash)) = (self.snapshot(), self.hash()) {
            let max_bytes = recorder.options.max_bytes as usize;
            recorder.tape.add_keyframe(pieces_of(&snapshot), hash, self.stepper.count, max_bytes);
            recorder.said = Default::default();
            recorder.publish();
        }
    }
}
