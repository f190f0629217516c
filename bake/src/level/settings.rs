//! The options of a bake in space, their defaults, and the body's measurements in cells.

use serde::Deserialize;
use tsify::Tsify;

use crate::error::{MAX_LENGTH, MIN_SIZE, Result, within};

/// A cell keeps its clearance in a byte, in half cells.
const MAX_RADIUS_CELLS: f64 = 100.0;
const MAX_HEIGHT_CELLS: f64 = 250.0;

/// The body that `bakeTriangles` bakes for, and how finely. Lengths are in the level's own unit.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LevelSettings {
    /// The body's.
    pub radius: f64,
    /// The headroom that the body needs.
    height: f64,
    /// In degrees, up to 85. The default is 45.
    #[tsify(optional)]
    max_slope: Option<f64>,
    /// The highest step that the body takes. The default is a quarter of `height`.
    #[tsify(optional)]
    max_step: Option<f64>,
    /// The highest ledge or hurdle that the body jumps onto or over. The default is 0.
    #[tsify(optional)]
    jump_height: Option<f64>,
    /// The widest gap that the body jumps across. The default is 0.
    #[tsify(optional)]
    jump_reach: Option<f64>,
    /// The furthest that the body drops from a ledge. The default is `jumpHeight`.
    #[tsify(optional)]
    drop_height: Option<f64>,
    /// About how far apart the links along one ledge are. The default is eight times `radius`.
    #[tsify(optional)]
    link_spacing: Option<f64>,
    /// The side of a voxel. The default is half of `radius`.
    #[tsify(optional)]
    cell_size: Option<f64>,
    /// The height of a voxel. The default is about half of `cellSize`.
    #[tsify(optional)]
    cell_height: Option<f64>,
    /// How far the mesh may be above or below the ground. The default is an eighth of `height`.
    #[tsify(optional)]
    height_tolerance: Option<f64>,
    /// Islands with less area are left out. The default is a square as wide as the body.
    #[tsify(optional)]
    min_area: Option<f64>,
}

/// The settings in range, and with their defaults.
pub struct Config {
    pub max_slope: f64,
    pub cell_size: f64,
    pub cell_height: f64,
    pub height_tolerance: f64,
    pub min_area: f64,
    pub body: Body,
    pub jumps: Option<Jumps>,
}

/// In cells.
pub struct Body {
    pub radius: u8,
    pub height: u16,
    pub step: u16,
    /// How far the steepest slope rises over one cell.
    pub rise: f64,
    /// The most that it gets up from one cell to the next by one step, or by a slope.
    pub climb: u16,
    /// The same by the several steps of a stair whose treads are narrower than a cell.
    pub stair_climb: u16,
}

/// In cells.
pub struct Jumps {
    pub height: f64,
    pub reach: f64,
    pub drop: f64,
    pub spacing: f64,
}

impl LevelSettings {
    pub fn resolve(&self) -> Result<Config> {
        let radius = within("radius", self.radius, MIN_SIZE, MAX_LENGTH)?;
        let height = within("height", self.height, MIN_SIZE, MAX_LENGTH)?;
        let max_slope = within("maxSlope", self.max_slope.unwrap_or(45.0), 0.0, 85.0)?;
        let max_step = within("maxStep", self.max_step.unwrap_or(height / 4.0), 0.0, height)?;
        let cell_size = self.cell_size.unwrap_or(radius / 2.0);
        within("cellSize", cell_size, radius / MAX_RADIUS_CELLS, MAX_LENGTH)?;
        let cell_height = self.cell_height.unwrap_or_else(|| default_cell_height(cell_size, height, max_step));
        within("cellHeight", cell_height, height / MAX_HEIGHT_CELLS, height / 2.0)?;
        let height_tolerance = self.height_tolerance.unwrap_or(height / 8.0);
        within("heightTolerance", height_tolerance, MIN_SIZE, MAX_LENGTH)?;
        let min_area = within("minArea", self.min_area.unwrap_or(4.0 * radius * radius), 0.0, f64::INFINITY)?;

        let rise = libm::tan(max_slope.to_radians()) * cell_size / cell_height;
        let body = Body::new(radius / cell_size, height / cell_height, max_step / cell_height, rise);
        let jumps = self.jumps(cell_size, cell_height)?;
        Ok(Config { max_slope, cell_size, cell_height, height_tolerance, min_area, body, jumps })
    }

    fn jumps(&self, cell_size: f64, cell_height: f64) -> Result<Option<Jumps>> {
        let height = within("jumpHeight", self.jump_height.unwrap_or(0.0), 0.0, MAX_LENGTH)?;
        let reach = within("jumpReach", self.jump_reach.unwrap_or(0.0), 0.0, MAX_LENGTH)?;
        let drop = within("dropHeight", self.drop_height.unwrap_or(height), 0.0, MAX_LENGTH)?;
        let spacing = self.link_spacing.map(|given| within("linkSpacing", given, self.radius, MAX_LENGTH));
        let spacing = spacing.unwrap_or(Ok(8.0 * self.radius))?;
        Ok((height + reach + drop > 0.0).then(|| Jumps {
            height: height / cell_height,
            reach: reach / cell_size,
            drop: drop / cell_height,
            spacing: spacing / cell_size,
        }))
    }
}

/// A whole number of them make `max_step`, so that a step of just that height counts.
fn default_cell_height(cell_size: f64, height: f64, max_step: f64) -> f64 {
    let wanted = (cell_size / 2.0).min(height / 8.0).max(height / 100.0);
    if max_step < wanted / 2.0 { wanted } else { max_step / (max_step / wanted).ceil() }
}

impl Body {
    fn new(radius: f64, height: f64, step: f64, rise: f64) -> Self {
        // Allowances keep a length that is a whole number of cells from being rounded to the next.
        let at_least = |cells: f64| (cells - 1e-6).ceil() as u16;
        let (radius, height, step) = (at_least(radius).max(1) as u8, at_least(height), (step + 1e-6) as u16);
        let climb = step.max(at_least(rise)).min(height);
        // A stair is at most one step above its own slope, and a step with so narrow a tread is below the rise.
        let stair_climb = at_least(rise + rise.min(step.into())).max(climb).min(height);
        Self { radius, height, step, rise, climb, stair_climb }
    }
}
