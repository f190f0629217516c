//! Where every `#[input]` method reports itself, and so do the step, the mail and snapshots.

use super::{RecordOptions, Recorder};
use crate::base::budget::Quota;
use crate::base::flat::{Call, Recorded, Shape};
use crate::replay::{FirstNumber, MAX_LOG_BYTES, Signature, Tag, ValueWriter, from_half, to_half};
use crate::world::World;
use crate::world::snapshot::checksum_of;

/// To restore a snapshot that is at most this old is a rollback, and the steps since then never happened.
const ROLLBACK_SECONDS: f64 = 2.0;
/// With more agents, each step hashes a stripe of them, so that no frame stands out.
const MAX_HASHED_AT_ONCE: usize = 128;
/// By default a stripe is no wider, since hashing an agent that waits costs many times its step.
const USUAL_STRIPE: usize = 64;

impl World {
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
    pub(in crate::world) fn record_step(&self, mut quota: Quota) -> Quota {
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
    pub(in crate::world) fn record_answers(&self, number: u32) {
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
    pub(in crate::world) fn record_position(&self, position: usize) {
        if let Some(mut recorder) = self.recorder() {
            recorder.window.message = position;
        }
    }

    /// No mail is waiting to be delivered now, so the step is over if its last stage is.
    pub(in crate::world) fn record_end_of_step(&self) {
        let Some(mut recorder) = self.recorder().filter(|_| self.require_idle().is_ok()) else { return };
        if !std::mem::take(&mut recorder.is_in_step) || !recorder.tape.is_open {
            return;
        }
        let (RecordOptions { last_seconds, keyframe_seconds, hash_seconds, max_bytes }, tape) =
            (recorder.options, &mut recorder.tape);
        tape.step = tape.step.saturating_add(1);
        let interval = keyframe_seconds.unwrap_or((last_seconds / 2.0).min(10.0));
        let least = if hash_seconds.is_none() { self.bodies.slots() / USUAL_STRIPE } else { 0 };
        let period = self.steps_of(hash_seconds.unwrap_or(0.25)).max(least as u32);
        let is_long = tape.log_length() > (MAX_LOG_BYTES / 2).min(max_bytes as usize / 4);
        if is_long || tape.steps_since_keyframe() >= self.steps_of(interval) {
            self.add_keyframe(&mut recorder);
        } else if period > 1 && self.bodies.slots() > MAX_HASHED_AT_ONCE {
            let stripe = tape.step % period;
            tape.write(Tag::Stripe, &[stripe, period, self.hash_stripe(stripe, period)], &[]);
        } else if tape.step % period == 0 {
            tape.write(Tag::Hash, &[self.hash().unwrap_or(0)], &[]);
        }
        let oldest = recorder.tape.step.saturating_sub(self.steps_of(last_seconds));
        recorder.tape.forget_up_to(oldest);
        recorder.publish();
    }

    pub(in crate::world) fn record_snapshot(&self, snapshot: &[u8]) {
        self.open_recording();
        if let Some(mut recorder) = self.recorder() {
            recorder.tape.mark(checksum_of(snapshot));
        }
    }

    pub(in crate::world) fn record_restore(&self, snapshot: &[u8]) {
        let Some(mut recorder) = self.recorder() else { return };
        let earliest = recorder.tape.step.saturating_sub(self.steps_of(ROLLBACK_SECONDS));
        recorder.tape.rewind(checksum_of(snapshot), earliest);
        recorder.said = Default::default();
        recorder.publish();
    }
}
