//! What stands in for `minds.rs` in a build without brains.

use glam::Vec2;

use super::{AgentOptions, World};
use crate::base::budget::Meter;
use crate::base::error::{Result, lacking};
use crate::base::handle::Handle;
use crate::mail::Mail;
use crate::spatial::Relations;

impl World {
    #[inline(always)]
    pub(crate) fn mail(&self) -> &Mail {
        &self.mail
    }

    #[inline(always)]
    pub(super) fn mail_mut(&mut self) -> &mut Mail {
        &mut self.mail
    }

    pub(super) fn relations(&self) -> &Relations {
        &self.relations
    }

    pub(super) fn relations_mut(&mut self) -> &mut Relations {
        &mut self.relations
    }

    pub(super) fn create_with_mind(
        &mut self,
        options: &AgentOptions,
        _home: Vec2,
        create_body: impl FnOnce(&mut Self) -> Result<Handle>,
    ) -> Result<Handle> {
        match options.brain.is_none() && options.vars.is_empty() && options.patrol.is_empty() {
            true => create_body(self),
            false => Err(lacking("an agent's brain, vars or patrol", "standard")),
        }
    }

    pub(super) fn remove_mind(&mut self, _slot: usize) {}

    pub(super) fn note_new_traits(&mut self, _slot: usize, _is_sensed_anew: bool) {}

    pub(super) fn wake_mind(&mut self, _slot: usize) {}

    pub(super) fn stun_mind(&mut self, _slot: usize) {}

    pub(super) fn run_brains(&mut self, _meter: &mut Meter) -> Option<(u32, u32)> {
        Some((0, 0))
    }

    pub(super) fn hear_answers(&mut self) {}

    pub(super) fn hash_minds(&self) -> u64 {
        0
    }
}
