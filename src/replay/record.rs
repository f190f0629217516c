//! One record: a tag, some whole numbers, and perhaps bytes.
//!
//! A record is written before what it stands for happens. So a recording that ends anywhere can be played, and one that
//! ends in a crash holds its cause.

use crate::base::codec::{Input, Output, Stored};
use crate::base::named::{Named, named_enum};
use crate::mail::{Answer, Message, Topic};

named_enum! {
    /// Files hold the numbers, so a new one goes at the end.
    pub enum Tag {
        /// How the arguments of a call lie. The nth of these is signature n, from 1.
        Signature = "signature",
        /// Starts a segment: whether it does not follow from the one before, the step, and the world's hash.
        Keyframe = "keyframe",
        /// The snapshot's header, or one of its sections. Empty if it is as in the keyframe before.
        Piece = "piece",
        /// A call from outside any handler: its signature, and its arguments.
        Call = "call",
        /// What the call before returned.
        Result = "result",
        /// A step.
        Step = "step",
        /// The game takes its mail between steps.
        Mail = "mail",
        /// The game does something about a message: how many came between the last such and it, its topic and its agent.
        Message = "message",
        /// A call from that message's handler or listeners.
        InnerCall = "innerCall",
        /// The answer to that message, if it is not the usual one.
        Answer = "answer",
        /// The world's hash.
        Hash = "hash",
        /// A part of the quota changes: 0 for the total or 1 plus the stage, and its half.
        Quota = "quota",
        /// What run ids are shifted by from now on.
        Epoch = "epoch",
        /// The hash of one stripe of the agents: its number, how many there are, and the hash.
        Stripe = "stripe",
    }
}

impl Tag {
    /// How many numbers follow it, and whether bytes follow those.
    fn form(self) -> (usize, bool) {
        match self {
            Self::Step | Self::Mail => (0, false),
            Self::Result | Self::Answer | Self::Hash | Self::Epoch => (1, false),
            Self::Quota => (2, false),
            Self::Keyframe | Self::Message | Self::Stripe => (3, false),
            Self::Signature | Self::Piece => (0, true),
            Self::Call | Self::InnerCall => (1, true),
        }
    }
}

#[inline(never)]
pub fn write_record(out: &mut Output, tag: Tag, numbers: &[u32], bytes: &[u8]) {
    out.count(tag as usize);
    numbers.iter().for_each(|&number| out.count(number as usize));
    if tag.form().1 {
        out.count(bytes.len());
        u8::write_list(bytes, out);
    }
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub tag: Tag,
    pub numbers: [u32; 3],
    pub bytes: &'a [u8],
    /// Where the next one starts.
    pub end: usize,
}

impl<'a> Record<'a> {
    /// `None` at the end, or if there is no whole record.
    #[inline(never)]
    pub fn at(content: &'a [u8], start: usize) -> Option<Self> {
        let input = &mut Input::new(content.get(start..)?);
        let (tag, mut numbers) = (*Tag::ALL.get(input.count()?)?, [0; 3]);
        for number in &mut numbers[..tag.form().0] {
            *number = input.count()? as u32;
        }
        let bytes = if tag.form().1 { input.list()? } else { &[] };
        Some(Self { tag, numbers, bytes, end: content.len() - input.left() })
    }
}

/// The answer that goes without saying. Most messages get it, and so leave no record.
pub fn usual_answer(message: &Message) -> u32 {
    match message.topic {
        topic if topic == Topic::Update as u32 => Answer::Running as u32,
        topic if topic < Topic::Abort as u32 => Answer::Failure as u32,
        _ => message.answer,
    }
}

/// The top half of an `f32`. That is within 1% of the number, and changes far less often.
pub fn to_half(number: f64) -> u32 {
    (number as f32).to_bits() >> 16
}

pub fn from_half(half: u32) -> f64 {
    f32::from_bits(half << 16).into()
}
