//! The agents whom nobody senses or targets, such as the dead and what is no combatant.

use crate::base::codec::stored;

/// Who has said that an agent is no target. Each is a bit.
#[derive(Clone, Copy)]
pub enum HiddenBy {
    Game = 1,
    State = 2,
}

/// By slot, as far as the last that has ever been hidden.
#[derive(Default)]
pub struct Hidden(Vec<u8>);
stored!(Hidden { 0 });

impl Hidden {
    #[inline(always)]
    pub fn is_targetable(&self, slot: usize) -> bool {
        self.0.get(slot).is_none_or(|&reasons| reasons == 0)
    }

    pub fn set(&mut self, slot: usize, by: HiddenBy, is_hidden: bool) {
        if is_hidden && slot >= self.0.len() {
            self.0.resize(slot + 1, 0);
        }
        if let Some(reasons) = self.0.get_mut(slot) {
            *reasons = *reasons & !(by as u8) | if is_hidden { by as u8 } else { 0 };
        }
    }
}
