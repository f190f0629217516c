//! Tries a jump or a drop in a small physics loop, steered just as an agent will be.

use glam::DVec2;

use super::flight::Move;
use super::level::{FLOORS, HAZARDS, Level, Run, SOLIDS};
use super::{TOUCH, cell_of};
use crate::base::budget::Meter;
use crate::base::math::{clamp, max};
use crate::paths::LinkKind;

pub const TICKS_PER_FRAME: u32 = 16;

/// One of the ways in which games' physics differ.
struct Physics {
    /// As a share of the longest frame.
    frame: f64,
    /// How much of a frame's gravity acts before the body moves. A half is exact, and 1 gives the lowest jump.
    pull: f64,
    /// As a share of the run speed. It leaves a margin for what lies between the extremes.
    pace: f64,
    /// How far from its mark the body takes off, in strides.
    slip: f64,
    falls_first: bool,
}

const EXTREMES: [Physics; 10] = [
    Physics { frame: 1.0, pull: 1.0, pace: 0.95, slip: -0.5, falls_first: true },
    Physics { frame: 1.0, pull: 1.0, pace: 0.95, slip: 0.5, falls_first: true },
    Physics { frame: 1.0, pull: 0.0, pace: 1.05, slip: -0.5, falls_first: false },
    Physics { frame: 1.0, pull: 0.0, pace: 1.05, slip: 0.5, falls_first: false },
    Physics { frame: 1.0, pull: 1.0, pace: 1.0, slip: -0.5, falls_first: false },
    Physics { frame: 1.0, pull: 1.0, pace: 1.0, slip: 0.5, falls_first: false },
    Physics { frame: 1.0, pull: 1.0, pace: 0.95, slip: 0.0, falls_first: false },
    Physics { frame: 1.0, pull: 0.0, pace: 1.0, slip: 0.0, falls_first: true },
    Physics { frame: 0.5, pull: 1.0, pace: 1.05, slip: -0.5, falls_first: false },
    Physics { frame: 0.5, pull: 0.0, pace: 0.95, slip: 0.5, falls_first: true },
];

/// Whether the move ends on its platform under every kind of physics.
pub fn always_lands(level: &Level, attempt: &Move, meter: &mut Meter) -> bool {
    let goal = level.run_under(attempt.to);
    EXTREMES.iter().all(|physics| Trial::new(level, attempt.from).fly(attempt, physics, meter) == goal)
}

/// A body in flight.
struct Trial<'a> {
    level: &'a Level,
    feet: DVec2,
    /// Those that it overlaps.
    columns: (i32, i32),
    /// The columns and the rows that it last overlapped without harm.
    safe: [(i32, i32); 2],
}

impl<'a> Trial<'a> {
    fn new(level: &'a Level, feet: DVec2) -> Self {
        Self { level, feet, columns: level.columns(feet.x), safe: [(0, -1); 2] }
    }

    /// The run that the body lands on.
    fn fly(&mut self, attempt: &Move, physics: &Physics, meter: &mut Meter) -> Option<&'a Run> {
        let (level, body, row) = (self.level, &self.level.body, cell_of(self.feet.y));
        let dt = 1.0 / body.min_frame_rate * physics.frame;
        let (stride, home) = (body.run_speed * physics.pace * dt, self.run_underfoot());
        self.run(physics.slip * stride);
        let drops_through = attempt.kind == LinkKind::Drop && attempt.from.x == attempt.to.x;
        if self.in_row(row - 1) & FLOORS == 0 || drops_through && self.in_row(row - 1) & SOLIDS != 0 {
            return None;
        }
        if drops_through {
            self.feet.y -= 2.0 * TOUCH;
        }

        let (mut rise, mut has_left) = (if attempt.kind == LinkKind::Jump { body.jump_speed() } else { 0.0 }, false);
        while rise > 0.0 || self.feet.y > attempt.to.y - TOUCH {
            meter.spend(TICKS_PER_FRAME);
            let last_x = self.feet.x;
            let step = clamp(level.aim_in_flight(attempt, self.feet).x - last_x, -stride, stride);
            let lift = max(rise - body.gravity * dt * physics.pull, -body.max_fall_speed) * dt;
            if !physics.falls_first {
                self.run(step);
            }
            let was_hurt = self.is_hurt();
            let is_stopped = if lift > 0.0 { self.climb(lift) } else { self.fall(-lift) };
            if was_hurt || self.is_hurt() {
                return None;
            }
            let is_held = is_stopped && lift <= 0.0;
            if is_held && (has_left || self.run_underfoot() != home) {
                return self.run_underfoot();
            }
            if physics.falls_first {
                self.run(step);
            }
            if is_held && (self.feet.x - last_x).abs() < TOUCH {
                return home;
            }
            (has_left, rise) = (!is_held, if is_stopped { 0.0 } else { rise - body.gravity * dt });
        }
        None
    }

    fn run_underfoot(&self) -> Option<&'a Run> {
        self.level.run_holding(self.feet.x, cell_of(self.feet.y))
    }

    #[inline(always)]
    fn in_row(&self, row: i32) -> u32 {
        self.level.within(self.columns, (row, row))
    }

    #[inline(always)]
    fn is_hurt(&mut self) -> bool {
        let block @ [columns, rows] = [self.columns, self.level.rows(self.feet.y)];
        if !self.level.has_hazards || columns == self.safe[0] && rows == self.safe[1] {
            return false;
        }
        let is_hurt = self.level.within(columns, rows) & HAZARDS != 0;
        if !is_hurt {
            self.safe = block;
        }
        is_hurt
    }

    fn run(&mut self, distance: f64) {
        let (level, (left, right)) = (self.level, self.columns);
        self.feet.x += distance;
        self.columns = level.columns(self.feet.x);
        let (step, old, new) = if distance > 0.0 { (1, right, self.columns.1) } else { (-1, left, self.columns.0) };
        if new != old
            && let Some(wall) = level.first_with(SOLIDS, (old + step, new), step, level.rows(self.feet.y))
        {
            self.feet.x = level.beside(wall, step, 0.0);
            self.columns = level.columns(self.feet.x);
        }
    }

    /// Returns whether its head hit.
    fn climb(&mut self, distance: f64) -> bool {
        let head = self.level.rows(self.feet.y).1;
        self.feet.y += distance;
        let ceiling = (head + 1..self.level.rows(self.feet.y).1 + 1).find(|&row| self.in_row(row) & SOLIDS != 0);
        ceiling.map(|row| self.feet.y = f64::from(row) - self.level.body.height).is_some()
    }

    /// Returns whether it landed. A fast fall stops in a hazard too, so as not to skip it.
    fn fall(&mut self, distance: f64) -> bool {
        let (end, mut row) = (self.feet.y - distance, self.level.rows(self.feet.y).0);
        while f64::from(row) >= end {
            self.feet.y = row.into();
            let is_held = self.in_row(row - 1) & FLOORS != 0;
            if is_held || self.is_hurt() {
                return is_held;
            }
            row -= 1;
        }
        self.feet.y = end;
        false
    }
}
