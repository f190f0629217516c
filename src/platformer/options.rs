//! What the game says about its level and its body.

use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::Flat;
use crate::base::math::{max, min};
use crate::base::text::join;

/// Describes a side-view level. As on any grid, cell (column, row) is entry `row * width + column`, and row 0 has the
/// least y.
#[derive(Clone, Copy, Debug, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PlatformerOptions<'a> {
    /// Columns, up to 2048.
    pub width: u32,
    /// Rows, up to 682.
    pub height: u32,
    /// Non-zero is solid.
    pub solids: &'a [u8],
    /// Cells whose top holds a body that comes from above.
    pub one_ways: Option<&'a [u8]>,
    /// The top of a ladder is a one-way platform.
    pub ladders: Option<&'a [u8]>,
    /// Cells that no route stands in or flies through.
    pub hazards: Option<&'a [u8]>,
    /// A cell's side, in world units.
    pub cell_size: f64,
    /// The level's least x.
    pub origin_x: f64,
    /// Its least y.
    pub origin_y: f64,
    /// Whether y points up, so that row 0 is the lowest.
    pub y_up: bool,
    /// The kind of body that the level is for.
    pub body: PlatformerBody,
}

impl Default for PlatformerOptions<'_> {
    fn default() -> Self {
        Self::new(0, 0, &[], PlatformerBody::default())
    }
}

impl<'a> PlatformerOptions<'a> {
    /// A level of solids alone, with cells of 1 and y pointing down.
    pub fn new(width: u32, height: u32, solids: &'a [u8], body: PlatformerBody) -> Self {
        let (one_ways, ladders, hazards) = (None, None, None);
        Self {
            width,
            height,
            solids,
            one_ways,
            ladders,
            hazards,
            cell_size: 1.0,
            origin_x: 0.0,
            origin_y: 0.0,
            y_up: false,
            body,
        }
    }
}

/// A body's box, and what it can do. In world units and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PlatformerBody {
    /// Of its box.
    #[flat(name = "bodyWidth")]
    pub width: f64,
    /// Of its box.
    #[flat(name = "bodyHeight")]
    pub height: f64,
    /// How far a full jump lifts the feet. 0 for a body that cannot jump.
    pub jump_height: f64,
    /// On the ground and in the air.
    pub run_speed: f64,
    /// Positive.
    pub gravity: f64,
    /// It may be infinite.
    pub max_fall_speed: f64,
    /// It only weighs ladders against other ways. The default is half the run speed.
    pub climb_speed: Option<f64>,
    /// How far below its start a link may end. It may be infinite.
    pub max_drop: f64,
    /// Whether pressing down falls through a one-way platform.
    pub drops_through: bool,
    /// The lowest rate of the game's physics at which every link must work.
    pub min_frame_rate: f64,
}
stored!(PlatformerBody {
    width,
    height,
    jump_height,
    run_speed,
    gravity,
    max_fall_speed,
    climb_speed,
    max_drop,
    drops_through,
    min_frame_rate
});

impl Default for PlatformerBody {
    fn default() -> Self {
        Self::new(0.0, 0.0, 0.0, 0.0, 0.0)
    }
}

impl PlatformerBody {
    /// A body that falls any distance at any speed, and has 30 frames a second or more.
    pub fn new(width: f64, height: f64, jump_height: f64, run_speed: f64, gravity: f64) -> Self {
        Self {
            width,
            height,
            jump_height,
            run_speed,
            gravity,
            max_fall_speed: f64::INFINITY,
            climb_speed: None,
            max_drop: f64::INFINITY,
            drops_through: true,
            min_frame_rate: 30.0,
        }
    }

    /// The same body, measured in cells. The limits are in cells too, so that a length in the wrong unit is caught.
    pub(super) fn in_cells(mut self, cell_size: f64) -> Result<Self> {
        let climb_speed = self.climb_speed.get_or_insert(self.run_speed / 2.0);
        for (name, length, least, most, range) in [
            ("runSpeed", &mut self.run_speed, 0.1, 200.0, "from 0.1 to 200"),
            ("bodyWidth", &mut self.width, 0.1, 16.0, "from 0.1 to 16"),
            ("bodyHeight", &mut self.height, 0.1, 16.0, "from 0.1 to 16"),
            ("jumpHeight", &mut self.jump_height, 0.0, 64.0, "from 0 to 64"),
            ("gravity", &mut self.gravity, 1.0, 10_000.0, "from 1 to 10000"),
            ("maxFallSpeed", &mut self.max_fall_speed, 1.0, f64::INFINITY, "at least 1"),
            ("climbSpeed", climb_speed, 0.05, 200.0, "from 0.05 to 200"),
            ("maxDrop", &mut self.max_drop, 0.0, f64::INFINITY, "at least 0"),
        ] {
            let fits = (least * cell_size..=most * cell_size).contains(length);
            require(fits, name, &join(&[range, " times cellSize"]))?;
            *length /= cell_size;
        }
        require((10.0..=240.0).contains(&self.min_frame_rate), "minFrameRate", "from 10 to 240").map(|()| self)
    }

    #[inline(always)]
    pub(super) fn half_width(&self) -> f64 {
        0.5 * self.width
    }

    /// The speed at which a full jump leaves the ground.
    pub(super) fn jump_speed(&self) -> f64 {
        (2.0 * self.gravity * self.jump_height).sqrt()
    }

    /// The seconds until a body that first rises by `rise` is `down` below its start.
    pub(super) fn air_time(&self, rise: f64, down: f64) -> f64 {
        let Self { gravity, max_fall_speed, .. } = *self;
        let fall = max(rise + down, 0.0);
        let free_fall = min(fall, max_fall_speed * max_fall_speed / (2.0 * gravity));
        (2.0 * rise / gravity).sqrt() + (2.0 * free_fall / gravity).sqrt() + (fall - free_fall) / max_fall_speed
    }
}
