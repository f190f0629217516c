//! Works out what to press, along a platform or over a link. It remembers nothing from one frame to the next.

use glam::{DVec2, Vec2};

use super::flight::{Aim, Move};
use super::level::{Level, Run};
use super::{LIP, SINKAGE, TOUCH, cell_of, middle_of};
use crate::base::flat::Flat;
use crate::base::math::{clamp, max, min};
use crate::paths::LinkKind;

/// A body on a crate or among spikes counts as on the floor, if that is within this many cells.
const STRAY: i32 = 3;

/// What to press in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Flat)]
#[flat(result)]
#[non_exhaustive]
pub struct Controls {
    /// From -1 to 1: the share of the run speed to move at along x.
    #[flat(name = "move")]
    pub run: f64,
    /// `run`, for a body that runs at full speed or not at all.
    pub left: bool,
    /// The same, the other way.
    pub right: bool,
    /// Pressed on the ground, and held until the landing.
    pub jump: bool,
    /// Climb a ladder.
    pub up: bool,
    /// Climb down a ladder, or fall through a one-way platform.
    pub down: bool,
}

/// What the world knows of a body's agent, in world units.
pub struct AgentState {
    /// As of the last frame.
    pub position: Vec2,
    /// The speed along x that its order calls for.
    pub wish: f32,
    /// The kind and the ends of the link that it is on.
    pub link: Option<(LinkKind, Vec2, Vec2)>,
    pub is_under_way: bool,
    /// Where the agent that it chases is, and how near it wants to be.
    pub quarry: Option<(Vec2, f32)>,
}

/// What comes of one frame.
#[derive(Default)]
pub struct Decision {
    pub controls: Controls,
    /// Where the agent is now, unless it stays where it was.
    pub position: Option<Vec2>,
    pub has_left_link: bool,
}

/// A body in this frame.
struct Pilot<'a> {
    level: &'a Level,
    feet: DVec2,
    on_ground: bool,
    /// The run that it stands on.
    run: Option<&'a Run>,
    /// How far it runs in the frame.
    stride: f64,
}

impl Level {
    /// Where the world should have a body's agent.
    pub fn track(&self, feet: DVec2, on_ground: bool) -> Vec2 {
        Pilot::new(self, feet, on_ground, 0.0).position()
    }

    /// `dt` is how long the next step of the game's physics will last.
    pub fn steer(&self, agent: &AgentState, feet: DVec2, on_ground: bool, dt: f64) -> Decision {
        let mut pilot = Pilot::new(self, feet, on_ground, dt);
        let way = agent.link.and_then(|link| self.move_along(link));
        if way.is_none_or(|way| way.kind == LinkKind::Ladder)
            && let Some(controls) = agent.quarry.and_then(|quarry| pilot.climb_to(quarry))
        {
            return Decision { controls, position: Some(pilot.position()), has_left_link: way.is_some() };
        }
        if let Some(way) = &way
            && pilot.goes_on(way, self.frame.feet_of(agent.position))
        {
            return Decision { controls: pilot.cross(way), position: Some(pilot.position()), has_left_link: false };
        }
        let mut decision = Decision { has_left_link: way.is_some(), ..Decision::default() };
        if way.is_none()
            && !on_ground
            && let Some(rungs) = self.rungs_at(pilot.feet)
        {
            // Routes begin on a floor. A chaser makes for the one that its quarry is nearer to.
            let up = agent.quarry.is_some_and(|(quarry, _)| rungs.leads_up_to(self.frame.feet_of(quarry)));
            let down = !up && (agent.is_under_way || agent.quarry.is_some());
            let controls = Controls { up, down, ..Controls::default() };
            return Decision { controls, position: Some(pilot.position()), has_left_link: false };
        }
        // A body that is falling or knocked back stays where it was on the map, so that its order does not fail.
        if pilot.place_near().is_some() {
            if way.is_none() {
                decision.controls = pilot.walk(f64::from(agent.wish) / (self.body.run_speed * self.frame.cell_size()));
            }
            // The world's next step comes after this move, and would answer a frame late if it were not told of it.
            pilot.anticipate(decision.controls.run);
            decision.position = pilot.place_near().map(|place| self.frame.position_of(place));
        }
        decision
    }

    /// The game sees to any other kind of link.
    fn move_along(&self, (kind, from, to): (LinkKind, Vec2, Vec2)) -> Option<Move> {
        let [from, to] = [from, to].map(|end| self.frame.feet_of(end)).map(|end| end.with_y((end.y + 0.5).floor()));
        matches!(kind, LinkKind::Jump | LinkKind::Drop | LinkKind::Ladder).then_some(Move { kind, from, to })
    }
}

impl<'a> Pilot<'a> {
    fn new(level: &'a Level, feet: DVec2, on_ground: bool, dt: f64) -> Self {
        let feet = level.frame.to_level(feet);
        let row = cell_of(feet.y + 0.5);
        let is_standing = on_ground && (feet.y - f64::from(row)).abs() < SINKAGE;
        let run = if is_standing { level.run_holding(feet.x, row) } else { None };
        let feet = if run.is_some() { feet.with_y(row.into()) } else { feet };
        Self { level, feet, on_ground, run, stride: clamp(level.body.run_speed * dt, TOUCH, 1e6) }
    }

    fn position(&self) -> Vec2 {
        let place = self.run.and_then(|run| self.level.place_in(self.feet.x, run.row, 0));
        self.level.frame.position_of(place.unwrap_or(self.feet))
    }

    /// The body's place on the map. For one that stands on something else, it may be a little below or beside it.
    fn place_near(&self) -> Option<DVec2> {
        let (level, x, row) = (self.level, self.feet.x, cell_of(self.feet.y + SINKAGE));
        let stray = if self.on_ground { STRAY } else { 0 };
        (0..stray + 1).find_map(|depth| level.place_in(x, row - depth, 0)).or_else(|| level.place_in(x, row, stray))
    }

    /// Whether the body is still on the link. It is not once it has landed, stands elsewhere or well away from the
    /// start, or has climbed all the way.
    fn goes_on(&mut self, &Move { kind, from, to }: &Move, last_feet: DVec2) -> bool {
        let (level, DVec2 { x, y }, is_ladder) = (self.level, self.feet, kind == LinkKind::Ladder);
        // A wide body that climbs down may catch on a one-way platform beside the ladder.
        let is_on_ladder = is_ladder && cell_of(x) == cell_of(from.x) && y < from.y && y > to.y;
        if is_on_ladder && level.run_at(cell_of(x), cell_of(y + 0.5)).is_none() {
            self.run = None;
        } else if self.on_ground && (last_feet.y - from.y).abs() > 10.0 * TOUCH {
            // The agent was in the middle of the link's row only for as long as the body stood there.
            return false;
        }
        match self.run {
            None => !(is_ladder && if to.y > from.y { y > to.y - TOUCH } else { y < to.y + TOUCH }),
            run => run == level.run_under(from) && (x - from.x).abs() <= 2.0 + level.body.half_width(),
        }
    }

    /// The keys that lead to a quarry on a ladder, if the body is on the same stretch of it or can walk to that.
    fn climb_to(&self, (quarry, range): (Vec2, f32)) -> Option<Controls> {
        let (level, frame) = (self.level, &self.level.frame);
        let quarry = frame.feet_of(quarry);
        let rungs = level.rungs_at(quarry)?;
        if !self.run.map_or_else(|| level.rungs_at(self.feet) == Some(rungs), |run| rungs.starts_on(run)) {
            return None;
        }
        if self.feet.distance(quarry) * frame.cell_size() <= f64::from(range) {
            return Some(Controls::default());
        }
        let x = middle_of(rungs.column);
        let mut controls = self.head_for(Aim { x, is_barred: false });
        let rise = quarry.y - self.feet.y;
        if (x - self.feet.x).abs() <= self.stride / 2.0 + TOUCH && rise.abs() > self.stride {
            (controls.up, controls.down) = (rise > 0.0, rise < 0.0);
        }
        Some(controls)
    }

    /// It stops at a ledge, which a target that has jumped would lure it over.
    fn walk(&self, wish: f64) -> Controls {
        let room = self.run.map_or(f64::INFINITY, |run| {
            let (x, first, last) = (self.feet.x, middle_of(run.first) - LIP, middle_of(run.last) + LIP);
            max(if wish > 0.0 { last - x } else { x - first }, 0.0) / self.stride
        });
        // Adding zero turns a negative one into the plain kind.
        let run = clamp(wish, -min(room, 1.0), min(room, 1.0)) + 0.0;
        Controls { run, left: wish < 0.0 && room > 0.5, right: wish > 0.0 && room > 0.5, ..Controls::default() }
    }

    /// Moves the feet to where this frame will take them. Routes turn at the middles of cells, so it does not skip one.
    fn anticipate(&mut self, run: f64) {
        let x = self.feet.x;
        let middle = if run > 0.0 { (x + 0.5).floor() + 0.5 } else { (x - 0.5).ceil() - 0.5 };
        let is_passed = run != 0.0 && (middle - x).abs() <= self.stride + TOUCH;
        self.feet.x = if is_passed { middle } else { x + run * self.stride };
    }

    fn cross(&self, way: &Move) -> Controls {
        let (Move { kind, from, to }, is_standing) = (*way, self.run.is_some());
        let is_short_of_mark = is_standing && (from.x - self.feet.x).abs() > self.stride / 2.0 + TOUCH;
        let (is_drop, is_straight) = (kind == LinkKind::Drop, (to.x - from.x).abs() < 0.05);
        let walks_off = is_drop && !is_straight;
        let mut controls = self.head_for(match kind == LinkKind::Ladder || is_short_of_mark && !walks_off {
            true => Aim { x: from.x, is_barred: false },
            false => self.level.aim_in_flight(way, self.feet),
        });
        if is_standing && walks_off {
            (controls.left, controls.right) = (to.x <= from.x, to.x > from.x);
        }
        if !is_short_of_mark {
            controls.jump = kind == LinkKind::Jump;
            controls.up = kind == LinkKind::Ladder && to.y > from.y;
            controls.down =
                kind == LinkKind::Ladder && to.y < from.y || is_drop && is_straight && self.feet.y > from.y - SINKAGE;
        }
        controls
    }

    fn head_for(&self, aim: Aim) -> Controls {
        // A whole stride may overshoot a landing, but must not carry the body under a solid.
        let (strides, least) = ((aim.x - self.feet.x) / self.stride, if aim.is_barred { 1.0 } else { 0.5 });
        Controls {
            run: clamp(strides, -1.0, 1.0),
            left: strides < -least,
            right: strides > least,
            ..Controls::default()
        }
    }
}
