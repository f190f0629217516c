//! Slows, hastes, stuns, roots and knock-backs: what happens to an agent's movement for a while.

use glam::Vec2;

use super::{Intents, Motion, flag};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{max, min};
use crate::base::named::named_enum;
use crate::spatial::Bodies;

/// Beyond this many on one agent, a new one replaces that of its kind which ends soonest.
const MAX_EFFECTS: usize = 32;
/// However many hastes are stacked.
const MAX_SCALE: f32 = 100.0;

named_enum! {
    /// Something that happens to an agent for a while.
    #[derive(Default)]
    pub enum EffectKind {
        /// Its speed is multiplied by a factor below 1.
        #[default]
        Slow = "slow",
        /// Its speed is multiplied by a factor above 1.
        Haste = "haste",
        /// It cannot move, and its actions and attacks are cut short and held back.
        Stun = "stun",
        /// It cannot move, but can act.
        Root = "root",
        /// It is pushed, and cannot move by itself meanwhile.
        Knockback = "knockback",
    }
}

named_enum! {
    /// How an effect combines with others of its kind.
    #[derive(Default)]
    pub enum Stacking {
        /// Only the strongest counts, and each lasts its own time.
        #[default]
        Strongest = "strongest",
        /// Its time is added to that of one with the same factor.
        Extend = "extend",
        /// Its factor multiplies with all the others.
        Stack = "stack",
    }
}

#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub kind: EffectKind,
    pub stacking: Stacking,
    /// What speed is multiplied by.
    pub factor: f32,
    pub steps_left: u32,
    /// For a knock-back, the way still to go.
    pub offset: Vec2,
}
stored!(Effect { kind, stacking, factor, steps_left, offset } if is_sound);

impl Effect {
    fn is_sound(&self) -> bool {
        (0.0..=MAX_SCALE).contains(&self.factor)
    }
}

impl Motion {
    /// Returns false if the agent is immune. Past `max_stacks`, a stacking effect replaces the one that ends soonest.
    pub fn apply_effect(&mut self, slot: usize, bodies: &Bodies, effect: Effect, max_stacks: usize) -> bool {
        let Intents { locomotions, effects, affected, .. } = &mut self.intents;
        if locomotions[slot].immunities >> effect.kind as u8 & 1 != 0 || effect.steps_left == 0 {
            return false;
        }
        if !std::mem::replace(&mut locomotions[slot].is_listed, true) {
            affected.push(slot as u32);
        }
        let list = &mut effects[slot];
        let is_stack = |other: &Effect| other.kind == effect.kind && other.stacking == Stacking::Stack;
        let merges = effect.stacking != Stacking::Stack && effect.kind != EffectKind::Knockback;
        let twin = list
            .iter()
            .position(|other| merges && other.kind == effect.kind && other.factor == effect.factor && !is_stack(other));
        match twin.map(|twin| &mut list[twin].steps_left) {
            Some(left) if effect.stacking == Stacking::Extend => *left = left.saturating_add(effect.steps_left),
            Some(left) => *left = max(*left, effect.steps_left),
            None => {
                let is_full = is_stack(&effect) && list.iter().filter(|other| is_stack(other)).count() >= max_stacks;
                let rivals = (0..list.len()).filter(|&at| {
                    if is_full {
                        is_stack(&list[at])
                    } else {
                        list.len() >= MAX_EFFECTS && list[at].kind == effect.kind
                    }
                });
                match rivals.reduce(|a, b| if list[b].steps_left < list[a].steps_left { b } else { a }) {
                    Some(soonest) => list[soonest] = effect,
                    None => list.push(effect),
                }
            }
        }
        self.rescale(slot, bodies);
        true
    }

    pub fn clear_effects(&mut self, slot: usize, bodies: &Bodies, kind: Option<EffectKind>) {
        self.intents.effects[slot].retain(|effect| kind.is_some_and(|kind| kind != effect.kind));
        self.rescale(slot, bodies);
    }

    /// The steps for which the agent is still under an effect of this kind.
    pub fn effect_left(&self, slot: usize, kind: EffectKind) -> u32 {
        self.intents.effects[slot]
            .iter()
            .filter(|effect| effect.kind == kind)
            .fold(0, |most, effect| max(most, effect.steps_left))
    }

    pub(super) fn rescale(&mut self, slot: usize, bodies: &Bodies) {
        let (mut slowest, mut fastest, mut stacked) = (1.0, 1.0, 1.0);
        let mut knockback = Vec2::ZERO;
        for effect in &self.intents.effects[slot] {
            knockback += effect.offset / max(effect.steps_left, 1) as f32;
            match effect.stacking {
                Stacking::Stack => stacked = min(stacked * effect.factor, MAX_SCALE),
                _ => (slowest, fastest) = (min(slowest, effect.factor), max(fastest, effect.factor)),
            }
        }
        let mover = &mut self.progress.movers[slot];
        if std::mem::replace(&mut mover.knockback, knockback) != knockback {
            mover.flags &= !(flag::POSTED | flag::OFF_POST);
            self.progress.monitors[slot].displaced = true;
        }
        let scale = min(slowest * fastest * stacked, MAX_SCALE);
        self.set_locomotion(slot, bodies, super::Locomotion { scale, ..self.locomotion(slot) });
    }

    /// Counts one step off every effect.
    pub(super) fn wear_effects(&mut self, bodies: &Bodies, meter: &mut Meter) {
        meter.spend(2 * self.intents.affected.len() as u32);
        // Backwards, since an agent whose effects are over leaves the list.
        for position in (0..self.intents.affected.len()).rev() {
            let slot = self.intents.affected[position] as usize;
            let list = &mut self.intents.effects[slot];
            let mut has_ended = list.is_empty();
            for effect in list.iter_mut() {
                if effect.steps_left > 1 {
                    effect.offset -= effect.offset / effect.steps_left as f32;
                    effect.steps_left -= 1;
                } else {
                    (effect.steps_left, has_ended) = (0, true);
                }
            }
            if has_ended {
                self.drop_ended(slot, position, bodies);
            }
        }
    }

    #[inline(never)]
    fn drop_ended(&mut self, slot: usize, position: usize, bodies: &Bodies) {
        let list = &mut self.intents.effects[slot];
        let count = list.len();
        list.retain(|effect| effect.steps_left > 0);
        if list.is_empty() {
            self.intents.locomotions[slot].is_listed = false;
            self.intents.affected.swap_remove(position);
        }
        if count > 0 {
            self.rescale(slot, bodies);
        }
    }
}
