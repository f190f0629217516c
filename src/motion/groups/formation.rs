//! The shapes that a group can take, and the options of its order.

use glam::Vec2;

use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::Flat;
use crate::base::math::{max, min, rotation, whole_root};
use crate::base::named::named_enum;

named_enum! {
    /// The shape of a group.
    #[derive(Default)]
    pub enum Formation {
        /// Rows of equal length, one behind another.
        #[default]
        Block = "block",
        /// One row, side by side.
        Line = "line",
        /// A triangle with its point to the front.
        Wedge = "wedge",
        /// A circle round the goal.
        Ring = "ring",
    }
}

/// How a group marches.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GroupOptions<'a> {
    /// Its shape.
    pub formation: Formation,
    /// The game's own slots in place of that, round a goal at (0, 0) and with x to the front. At least one for each member.
    pub offsets: &'a [Vec2],
    /// From centre to centre. The default, 0, is three times the largest radius.
    pub spacing: f32,
    /// How many stand in a row of a block. The default, 0, makes it square.
    pub columns: u32,
    /// The direction that it faces at the goal. The default is the one in which it comes there.
    #[flat(shape = Optional(&PutBy("putPointObject", &Point)))]
    pub facing: Option<Vec2>,
    /// A speed below that of its slowest member. The default, 0, is none.
    pub speed: f32,
    /// A member leaves when its brain has a target.
    pub break_ranks: bool,
    /// On a navmesh with storeys, the height of the goal. The default is that of the first member.
    pub height: Option<f32>,
}

impl GroupOptions<'_> {
    /// Refuses options that do not suit `count` members, of whom the widest has this radius.
    pub(crate) fn check(&self, count: usize, radius: f32) -> Result<()> {
        require_length("spacing", self.spacing)?;
        require(self.spacing == 0.0 || self.spacing >= 2.0 * radius, "spacing", "at least twice the largest radius")?;
        require_length("speed", self.speed)?;
        require_point("height", Vec2::splat(self.height.unwrap_or(0.0)))?;
        require_point("facing", self.facing.unwrap_or_default())?;
        require(self.facing != Some(Vec2::ZERO), "facing", "a direction, and so not both 0")?;
        require(self.offsets.is_empty() || self.offsets.len() >= count, "offsets", "at least as many as the agents")?;
        self.offsets.iter().try_for_each(|&offset| require_point("offsets", offset))
    }

    /// The slots of `count` members, with x to the front. A group that loses members gives up the last ones.
    pub(super) fn lay_out(&self, count: usize, spacing: f32) -> Vec<Vec2> {
        if !self.offsets.is_empty() {
            return self.offsets[..count].to_vec();
        }
        let mut offsets = Vec::new();
        match self.formation {
            Formation::Block if self.columns > 0 => add_rows(&mut offsets, count, self.columns as usize, 0),
            Formation::Block => add_rows(&mut offsets, count, whole_root(count - 1) as usize + 1, 0),
            Formation::Line => add_rows(&mut offsets, count, count, 0),
            Formation::Wedge => add_rows(&mut offsets, count, 1, 1),
            Formation::Ring => {
                let degrees = 360.0 / count as f32;
                // Neighbours are one spacing apart, and there is room for someone in the middle.
                let radius = if count > 1 { max(0.5 / rotation(0.5 * degrees).y, 1.0) } else { 0.0 };
                (0..count).for_each(|at| offsets.push(rotation(degrees * at as f32) * radius));
            }
        }
        offsets.iter_mut().for_each(|offset| *offset *= spacing);
        offsets
    }
}

/// Rows that start `width` wide and grow by `growth`, with the middle of their depth at 0. Each is filled from its middle.
fn add_rows(offsets: &mut Vec<Vec2>, count: usize, mut width: usize, growth: usize) {
    let mut rows = 0.0;
    while offsets.len() < count {
        let filled = min(width, count - offsets.len());
        for at in 0..filled {
            let steps = (at + filled % 2) / 2;
            let aside = steps as f32 + if filled.is_multiple_of(2) { 0.5 } else { 0.0 };
            offsets.push(Vec2::new(-rows, if at.is_multiple_of(2) { -aside } else { aside }));
        }
        (rows, width) = (rows + 1.0, width.saturating_add(growth));
    }
    offsets.iter_mut().for_each(|offset| offset.x += 0.5 * (rows - 1.0));
}
