//! Links: ways from one spot to another that do not follow the floor.

use super::Spot;
use crate::base::codec::stored;
use crate::base::error::is_point;
use crate::base::handle::{Handle, ids};
use crate::base::named::named_enum;
use crate::base::shift::shifted;

ids! {
    /// A link.
    LinkId,
}

named_enum! {
    /// How a link is crossed. The world sees to the first two, and hands the agent to the game for the others.
    #[derive(Default)]
    pub enum LinkKind {
        /// In a straight line, through whatever is in the way.
        #[default]
        Walk = "walk",
        /// At once.
        Teleport = "teleport",
        /// By opening something.
        Door = "door",
        /// Through the air.
        Jump = "jump",
        /// By falling.
        Drop = "drop",
        /// By climbing.
        Ladder = "ladder",
    }
}

/// One direction of an open link, in world units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Crossing {
    pub link: Handle,
    pub kind: LinkKind,
    pub from: Spot,
    pub to: Spot,
    /// 0 or more. It may be less than the distance.
    pub cost: f32,
}
stored!(Crossing { link, kind, from, to, cost } if is_sound);
shifted!(Crossing { from, to });

impl Crossing {
    fn is_sound(&self) -> bool {
        is_point(self.from.point) && is_point(self.to.point) && (0.0..=f32::MAX).contains(&self.cost)
    }
}

/// The crossings of one map.
pub type Crossings = Vec<Crossing>;
