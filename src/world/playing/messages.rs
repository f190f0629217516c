//! Matching the messages that a replayed world sends with those that were recorded.

use std::ops::Range;

use super::{Cue, CueKind, Player};
use crate::base::named::Named;
use crate::base::text::{decimal, join};
use crate::mail::{Message, Topic};
use crate::replay::{Record, Tag, usual_answer};
use crate::world::World;

/// How many recorded messages are searched for one that has moved.
const LOOK_AHEAD: usize = 256;

/// A message that the game did something about.
pub struct Expected {
    /// Among all those of its step or its delivery.
    position: usize,
    topic: u32,
    agent: u32,
    /// The records of its calls.
    calls: Range<usize>,
    answer: Option<u32>,
}

impl Expected {
    fn is(&self, message: &Message) -> bool {
        self.topic == message.topic && self.agent == message.agent.0
    }
}

#[inline(never)]
fn describe(topic: u32, agent: u32) -> String {
    join(&["\"", Topic::NAMES.get(topic as usize).unwrap_or(&""), "\" for agent ", &decimal(agent as usize)])
}

impl Player {
    /// Reads the records of the messages that follow.
    #[inline(never)]
    pub(super) fn expect_messages(&mut self) {
        let mut next = 0usize;
        self.earlier = 0;
        while let Some(Record { tag, numbers: [first, topic, agent], end, .. }) = self.peek() {
            match (tag, self.expected.back_mut()) {
                (Tag::Message, _) => {
                    let position = next.wrapping_add(first as usize);
                    self.expected.push_back(Expected { position, topic, agent, calls: end..end, answer: None });
                    next = position.wrapping_add(1);
                }
                (Tag::InnerCall | Tag::Result, Some(last)) => last.calls.end = end,
                (Tag::Answer, Some(last)) => last.answer = Some(first),
                _ => return,
            }
            self.at = end;
        }
    }

    /// The game's calls for a message that has not come are made all the same. Returns whether there was one.
    pub(super) fn give_up_message(&mut self) -> bool {
        let Some(Expected { topic, agent, calls, .. }) = self.expected.pop_front() else { return false };
        self.diverge(&["the game was given ", &describe(topic, agent), ", and now is not"]);
        self.due = calls;
        true
    }

    /// It is called again for the same message after each call that the driver makes.
    pub(super) fn play_message(&mut self, world: &mut World) -> Cue {
        let batch = &world.brains.state.mail.delivered;
        if let Some(message) = batch.get(self.position).filter(|_| self.answer.is_none()) {
            self.pass_withdrawn(&batch[..self.position]);
            let recorded = self.take_expected(message);
            self.answer = recorded.as_ref().and_then(|recorded| recorded.answer).or(Some(usual_answer(message)));
            self.due = recorded.map_or(0..0, |recorded| recorded.calls);
        }
        self.make_due_calls(world).unwrap_or_else(|| {
            let answer = self.answer.take().unwrap_or(0);
            self.cue(CueKind::Done, answer as usize)
        })
    }

    /// The core answers a request that it withdraws, so that has a record though the game is never given it.
    #[inline(never)]
    fn pass_withdrawn(&mut self, passed: &[Message]) {
        while self.expected.front().is_some_and(|next| {
            let message = passed.get(next.position.wrapping_sub(self.earlier));
            message.is_some_and(|message| next.is(message) && next.answer == Some(message.answer))
        }) {
            self.expected.pop_front();
        }
    }

    fn take_expected(&mut self, message: &Message) -> Option<Expected> {
        if !self.is_adrift {
            let next = self.expected.front().filter(|next| next.position <= self.earlier + self.position)?;
            if !next.is(message) || next.position != self.earlier + self.position {
                let (then, now) = (describe(next.topic, next.agent), describe(message.topic, message.agent.0));
                self.diverge(&["the game was given ", &then, ", and now is given ", &now]);
            }
        }
        // Once adrift, positions have shifted, and the best guess is the next message of the same kind for the same agent.
        let at = self.expected.iter().take(LOOK_AHEAD).position(|expected| expected.is(message))?;
        (0..at).rev().for_each(|before| self.expected.swap(before, before + 1));
        self.expected.pop_front()
    }
}

impl World {
    /// The batch that is out, if one is, has been delivered.
    pub(in crate::world) fn play_end_of_batch(&mut self) {
        if let Some(player) = &mut self.player {
            player.pass_withdrawn(&self.brains.state.mail.delivered);
            player.earlier += self.brains.state.mail.delivered.len();
        }
    }
}
