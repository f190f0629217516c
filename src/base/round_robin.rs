//! Whose turn it is when a stage cannot serve every agent in one step.

use std::ops::Range;

use self::Importance::{High, Low, Normal};
use super::codec::stored;
use super::named::named_enum;

named_enum! {
    /// Who is served first when the budget is short. With budget to spare it makes no difference.
    #[derive(Default)]
    pub enum Importance {
        /// Served half as often as a normal one.
        Low = "low",
        /// The usual.
        #[default]
        Normal = "normal",
        /// Served twice as often as a normal one.
        High = "high",
    }
}

/// Whose turn it is, over and over: four for the important, two for the normal and one for the rest.
const TURNS: [Importance; 7] = [High, Normal, High, Low, High, Normal, High];
/// A turn covers one of this many parts of the agents.
const PARTS: u32 = 16;
/// The turns after which each importance is back at the first part.
const CYCLE: u32 = PARTS * TURNS.len() as u32;

/// Goes round the agents, and resumes where the budget stopped it. Each importance then goes round at its own rate, so
/// that the turns of one important agent are spread evenly among many others'.
#[derive(Clone, Copy, Default)]
pub struct RoundRobin {
    /// The place within the part, and the turn within the cycle.
    cursor: u32,
    lap: u32,
    /// Whether the last step ran out of budget.
    short: bool,
}
stored!(RoundRobin { cursor, lap, short });

impl RoundRobin {
    /// Offers runs of the `count` places to `serve`, which returns the place at which it stops for lack of budget, if any.
    ///
    /// After a short step, each offer is for one importance only, and `serve` may see a place more than once.
    #[inline(always)]
    pub fn go_round(&mut self, count: usize, mut serve: impl FnMut(Range<usize>, Turn) -> Option<usize>) {
        for _ in 0..if self.short { CYCLE + 1 } else { 1 } {
            let (turn, first, end) = if self.short { self.part(count) } else { (Turn(None), 0, count) };
            if let Some(at) = serve(first.saturating_add(if self.short { self.cursor as usize } else { 0 })..end, turn)
            {
                (self.cursor, self.short) = (if self.short { (at - first) as u32 } else { 0 }, true);
                return;
            }
            (self.cursor, self.lap) = (0, (self.lap % CYCLE + u32::from(self.short)) % CYCLE);
        }
        self.short = false;
    }

    /// The present turn, and the places that it covers.
    #[inline(never)]
    fn part(&self, count: usize) -> (Turn, usize, usize) {
        let (rounds, at) = (self.lap % CYCLE / TURNS.len() as u32, self.lap as usize % TURNS.len());
        let importance = TURNS[at];
        let part = ((rounds << importance as u8) as usize + (at >> (3 - importance as u8))) % PARTS as usize;
        (Turn(Some(importance)), count * part / PARTS as usize, count * (part + 1) / PARTS as usize)
    }
}

/// Takes from `places` as far as the first whose step in `due` has come, and returns that.
#[inline(always)]
pub fn next_due(due: &[u32], places: &mut Range<usize>, now: u32) -> Option<usize> {
    let mut rest = due.get(places.clone())?;
    // Most are not due, and an interpreter pays more for the loop than for the test.
    while let [a, b, c, d, more @ ..] = rest
        && (*a > now) & (*b > now) & (*c > now) & (*d > now)
    {
        rest = more;
    }
    let place = places.end - rest.len() + rest.iter().position(|&step| step <= now)?;
    places.start = place + 1;
    Some(place)
}

/// Whom an offer of a [`RoundRobin`] is for: one importance, or everyone.
#[derive(Clone, Copy)]
pub struct Turn(Option<Importance>);

impl Turn {
    #[inline(always)]
    pub fn includes(self, importance: Importance) -> bool {
        self.0.is_none_or(|only| only == importance)
    }
}
