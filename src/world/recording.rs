//! Recording a world. Every `#[input]` method reports itself here, and so do the step, the mail and snapshots.

use std::cell::{RefCell, RefMut};

use super::World;
use super::snapshot::{checksum_of, pieces_of};
use crate::base::budget::{Quota, STAGES};
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::flat::{Call, Flat, Recorded, Shape, calls};
use crate::brain::{Answer, Message};
use crate::replay::{
    self, FirstNumber, MAX_CONTENT_BYTES, MAX_LOG_BYTES, Signature, Tag, Tape, ValueWriter, from_half, to_half,
    usual_answer,
};

/// To restore a snapshot that is at most this old is a rollback, and the steps since then never happened.
const ROLLBACK_SECONDS: f64 = 2.0;

/// How much a recording keeps, and how closely it checks.
#[derive(Clone, Copy, Debug, Flat)]
#[non_exhaustive]
pub struct RecordOptions {
    /// Keeps at least this many of the latest seconds of game time, and forgets the rest. The default is all.
    pub last_seconds: f64,
    /// The game time between snapshots. The default is 10, or half of `last_seconds` if that is less.
    pub keyframe_seconds: Option<f64>,
    /// The game time between hashes. The default is 0.25. With 0, every step is hashed.
    pub hash_seconds: f64,
    /// Past this much memory, the oldest part is forgotten. The default is 64 MB.
    pub max_bytes: f64,
}

impl Default for RecordOptions {
    fn default() -> Self {
        Self { last_seconds: f64::INFINITY, keyframe_seconds: None, hash_seconds: 0.25, max_bytes: 64e6 }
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
        require(options.hash_seconds >= 0.0, "hashSeconds", "0 or more")?;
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

    #[inline(always)]
    pub(crate) fn is_recording(&self) -> bool {
        self.recording.is_listening
    }

    pub(crate) fn begin_input(&mut self, call: &'static Call<Self>, arguments: &[&dyn Recorded]) {
        self.recording.is_listening = false;
        let Some(mut recorder) = self.open_recorder() else { return };
        let (recorder, mail) = (&mut *recorder, &self.brains.state.mail);
        let is_inner = !mail.delivered.is_empty();
        (recorder.call_start, recorder.notes_result) = (recorder.tape.log_length(), false);
        if is_inner {
            recorder.note_answers(&mail.delivered, recorder.window.message);
            recorder.note_message(&mail.delivered, recorder.window.message);
        } else if recorder.is_in_step {
            // The step itself makes this call, and will again.
            return;
        } else {
            recorder.begin_entry(mail.epoch);
        }

        // Names are compared by address, which at worst gives a call two signatures.
        let known = recorder.signed.iter().rposition(|&name| std::ptr::eq(name, call.name));
        let signature = known.unwrap_or_else(|| {
            recorder.signed.push(call.name);
            recorder.tape.add_signature(&Signature::of(call));
            recorder.publish();
            recorder.signed.len() - 1
        });
        let Recorder { arguments: writer, tape, .. } = recorder;
        writer.out.truncate(0);
        arguments.iter().for_each(|argument| argument.record(writer));
        if writer.has_overflowed || tape.log_length() + writer.out.written().len() > MAX_LOG_BYTES {
            *writer = ValueWriter::default();
            return recorder.overflow();
        }
        (recorder.call_start, recorder.notes_result) =
            (tape.log_length(), matches!(call.result, Shape::Handle | Shape::Flag));
        tape.write(if is_inner { Tag::InnerCall } else { Tag::Call }, &[signature as u32 + 1], writer.out.written());
    }

    /// `result` is `None` if the call was refused. That changes nothing, so it is left out.
    pub(crate) fn end_input(&mut self, result: Option<&dyn Recorded>) {
        self.recording.is_listening = true;
        let Some(mut recorder) = self.open_recorder() else { return };
        let Recorder { tape, call_start, notes_result, .. } = &mut *recorder;
        match result {
            Some(result) if *notes_result => {
                let mut number = FirstNumber(0);
                result.record(&mut number);
                tape.write(Tag::Result, &[number.0], &[]);
            }
            Some(_) => {}
            None => tape.truncate(*call_start),
        }
    }

    /// A step is about to begin. A quota in milliseconds is rounded to what the log can hold.
    pub(super) fn record_step(&self, mut quota: Quota) -> Quota {
        self.open_recording();
        let Some(mut recorder) = self.open_recorder() else { return quota };
        recorder.begin_entry(self.brains.state.mail.epoch);
        if self.options.budget_ms.is_some() {
            // Without a limit, the prices mean nothing.
            if quota.total == f64::INFINITY {
                quota = Quota::of_work(quota.total);
            }
            for (part, number) in std::iter::once(&mut quota.total).chain(&mut quota.prices).enumerate() {
                let half = to_half(*number);
                recorder.say(part, Tag::Quota, &[part as u32, half]);
                *number = from_half(half);
            }
        }
        recorder.tape.write(Tag::Step, &[], &[]);
        recorder.is_in_step = true;
        quota
    }

    /// The game has had the batch that is out, if one is, and asks for batch `number`.
    pub(super) fn record_answers(&self, number: u32) {
        let Some(mut recorder) = self.open_recorder() else { return };
        let mail = &self.brains.state.mail;
        if number == 0 && !recorder.is_in_step && mail.has_post() {
            recorder.begin_entry(mail.epoch);
            recorder.tape.write(Tag::Mail, &[], &[]);
        }
        recorder.note_answers(&mail.delivered, usize::MAX);
        recorder.earlier += mail.delivered.len();
    }

    /// The game is at this message of its batch. The shim writes to the window instead.
    pub(super) fn record_position(&self, position: usize) {
        if let Some(mut recorder) = self.recorder() {
            recorder.window.message = position;
        }
    }

    /// No mail is waiting to be delivered now, so the step is over if its last stage is.
    pub(super) fn record_end_of_step(&self) {
        let Some(mut recorder) = self.recorder().filter(|_| self.require_idle().is_ok()) else { return };
        if !std::mem::take(&mut recorder.is_in_step) || !recorder.tape.is_open {
            return;
        }
        let (RecordOptions { last_seconds, keyframe_seconds, hash_seconds, max_bytes }, tape) =
            (recorder.options, &mut recorder.tape);
        tape.step = tape.step.saturating_add(1);
        let interval = keyframe_seconds.unwrap_or((last_seconds / 2.0).min(10.0));
        let is_long = tape.log_length() > (MAX_LOG_BYTES / 2).min(max_bytes as usize / 4);
        if is_long || tape.steps_since_keyframe() >= self.steps_of(interval) {
            self.add_keyframe(&mut recorder);
        } else if tape.step % self.steps_of(hash_seconds) == 0 {
            tape.write(Tag::Hash, &[self.hash().unwrap_or(0)], &[]);
        }
        let oldest = recorder.tape.step.saturating_sub(self.steps_of(last_seconds));
        recorder.tape.forget_up_to(oldest);
        recorder.publish();
    }

    pub(super) fn record_snapshot(&self, snapshot: &[u8]) {
        self.open_recording();
        if let Some(mut recorder) = self.recorder() {
            recorder.tape.mark(checksum_of(snapshot));
        }
    }

    pub(super) fn record_restore(&self, snapshot: &[u8]) {
        let Some(mut recorder) = self.recorder() else { return };
        let earliest = recorder.tape.step.saturating_sub(self.steps_of(ROLLBACK_SECONDS));
        recorder.tape.rewind(checksum_of(snapshot), earliest);
        recorder.said = Default::default();
        recorder.publish();
    }
}
