//! Whose turn it is when a stage cannot serve every agent in one step.

use super::codec::stored;
use super::named::named_enum;

named_enum! {
    /// Who is served first when the budget is short. With budget to spare it makes no difference.
    #[derive(Default)]
    pub enum Importance {
        /// Served on every fourth round.
        Low = "low",
        /// Served on every second round.
        #[default]
        Normal = "normal",
        /// Served on every round.
        High = "high",
    }
}

/// A cursor that goes round the agents and resumes where the budget stopped it.
#[derive(Clone, Copy, Default)]
pub struct Rota {
    cursor: u32,
    lap: u32,
    /// Whether the last step ran out of budget.
    short: bool,
}
stored!(Rota { cursor, lap, short });

impl Rota {
    /// Offers each of `count` places to `serve`, which returns false to stop there for lack of budget.
    ///
    /// After a short step, less important places sit out some laps, and `serve` may see a place more than once.
    #[inline(always)]
    pub fn go_round(&mut self, count: usize, mut serve: impl FnMut(usize, Turn) -> bool) {
        // Four laps reach every place, whatever its importance.
        let laps = if self.short { 4 } else { 1 };
        let mut at = if self.short && (self.cursor as usize) < count { self.cursor as usize } else { 0 };
        let mut left = count * laps;
        while left > 0 {
            let turn = Turn { least: if self.short { 2 - self.lap.trailing_zeros().min(2) as u8 } else { 0 } };
            let end = count.min(at + left);
            left -= end - at;
            while at < end {
                if !serve(at, turn) {
                    (self.cursor, self.short) = (at as u32, true);
                    return;
                }
                at += 1;
            }
            at = 0;
            self.lap = self.lap.wrapping_add(self.short.into());
        }
        *self = Self::default();
    }
}

/// One lap of a [`Rota`].
#[derive(Clone, Copy)]
pub struct Turn {
    least: u8,
}

impl Turn {
    #[inline(always)]
    pub fn includes(self, importance: Importance) -> bool {
        importance as u8 >= self.least
    }
}
