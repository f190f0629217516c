//! How teams stand to each other.

use super::TEAMS;
use crate::base::codec::stored;
use crate::base::named::named_enum;

named_enum! {
    /// How two teams stand. A team starts as its own ally, and every other's enemy.
    pub enum Relation {
        /// They sense and target each other.
        Enemy = "enemy",
        /// They ignore each other until given threat.
        Neutral = "neutral",
        /// They answer each other's alerts.
        Ally = "ally",
    }
}

/// For each team, a set of teams as bits.
pub struct Relations {
    enemies: [u32; TEAMS as usize],
    allies: [u32; TEAMS as usize],
}
stored!(Relations { enemies, allies });

impl Default for Relations {
    fn default() -> Self {
        Self { enemies: std::array::from_fn(|team| !(1 << team)), allies: std::array::from_fn(|team| 1 << team) }
    }
}

impl Relations {
    pub fn set(&mut self, a: u8, b: u8, relation: Relation) {
        for (team, other) in [(a as usize, b), (b as usize, a)] {
            self.enemies[team] = self.enemies[team] & !(1 << other) | u32::from(relation == Relation::Enemy) << other;
            self.allies[team] = self.allies[team] & !(1 << other) | u32::from(relation == Relation::Ally) << other;
        }
    }

    #[inline(always)]
    pub fn enemies_of(&self, team: u8) -> u32 {
        self.enemies[team as usize]
    }

    pub fn allies_of(&self, team: u8) -> u32 {
        self.allies[team as usize]
    }

    pub fn are_enemies(&self, a: u8, b: u8) -> bool {
        self.enemies_of(a) >> b & 1 != 0
    }

    pub fn are_allies(&self, a: u8, b: u8) -> bool {
        self.allies_of(a).checked_shr(b.into()).is_some_and(|allies| allies & 1 != 0)
    }
}
