//! The calls by which a driver works a world's player.

use super::{Cue, CueKind, Divergence, Overview, Player};
use crate::base::budget::Quota;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::text::{decimal, join};
use crate::replay::Contents;
use crate::world::World;
use crate::world::snapshot::{HEADER, is_of_this_simulation};

#[calls]
impl World {
    /// Makes this the world of a replay, which then wants its first keyframe restored.
    #[export]
    pub(super) fn start_playing(&mut self, content: &[u8]) -> Result<Overview> {
        let player = self.player.insert(Box::new(Player::new(content.to_vec())?));
        let Contents { segments, last_step, .. } = &player.contents;
        Ok(Overview {
            first_step: segments[0].start,
            last_step: *last_step,
            keyframes: player.keyframes().map(|step| step.min(*last_step)).collect(),
            is_same_version: is_of_this_simulation(
                player.contents.keyframe(&player.content, 0).get(HEADER..).unwrap_or_default(),
            ),
        })
    }

    /// Sets the step to play to. With `may_skip`, it goes by way of the last keyframe before that.
    #[export]
    pub(super) fn aim_player(&mut self, step: f64, may_skip: bool) -> Result<()> {
        let Some(player) = &mut self.player else { return Ok(()) };
        let (first, last, target) = (player.contents.segments[0].start, player.contents.last_step, step as u32);
        let rule = join(&["a whole number from ", &decimal(first as usize), " to ", &decimal(last as usize)]);
        require(f64::from(target) == step && (first..=last).contains(&target), "step", &rule)?;
        let segment = player.keyframes().take_while(|&shown| shown <= target).count() - 1;
        if target < player.step || may_skip && segment > player.segment {
            (player.wanted, player.hash_before) = (Some(segment), None);
        }
        (player.target, player.is_restored) = (target, false);
        Ok(())
    }

    #[export]
    pub(super) fn next_cue(&mut self) -> Cue {
        self.with_player(Player::next)
    }

    /// Does what the game did about this message of the batch.
    #[export]
    pub(super) fn play_message(&mut self, position: usize) -> Cue {
        if let Some(player) = &mut self.player {
            player.position = position;
        }
        self.with_player(Player::play_message)
    }

    #[export]
    pub(super) fn copy_keyframe(&self, number: usize) -> Vec<u8> {
        let player = self.player.as_ref().filter(|player| number < player.contents.segments.len());
        player.map_or(Vec::new(), |player| player.contents.keyframe(&player.content, number))
    }

    /// For what goes wrong with a cue.
    #[export]
    pub(super) fn report_divergence(&mut self, problem: &str) {
        if let Some(player) = &mut self.player {
            player.diverge(&[problem]);
        }
    }

    #[export]
    pub(super) fn find_divergence(&self) -> Option<Divergence> {
        self.player.as_ref()?.divergence.clone()
    }
}

impl World {
    #[inline(never)]
    fn with_player(&mut self, work: fn(&mut Player, &mut Self) -> Cue) -> Cue {
        let Some(mut player) = self.player.take() else { return Cue { kind: CueKind::Done, number: 0, step: 0 } };
        let cue = work(&mut player, self);
        self.player = Some(player);
        cue
    }

    /// A step is about to begin.
    pub(in crate::world) fn play_quota(&self, quota: Quota) -> Quota {
        self.player.as_ref().filter(|_| self.options.budget_ms.is_some()).map_or(quota, |player| player.quota)
    }

    pub(in crate::world) fn play_restore(&mut self) {
        if let Some(player) = &mut self.player {
            player.is_restored = true;
        }
    }
}
