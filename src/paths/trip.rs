//! A route that an agent is following, as a map sees it when asked whether its edits matter.

use glam::Vec2;

use super::Spot;
use crate::base::handle::Handle;

/// A new opening is worth a new search if a way through it could be this much of the present route, or less.
const WORTHWHILE_SHORTCUT: f32 = 0.9;

/// All in world units.
pub struct Trip<'a> {
    pub from: Spot,
    /// The waypoints still ahead, the next one last.
    pub ahead: &'a [Vec2],
    pub destination: Vec2,
    pub radius: f32,
    /// The length that is left. Infinite if the route falls short.
    pub left: f32,
}

/// What edits have done to a route, the worst last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verdict {
    Good,
    Improvable,
    Spoilt,
}

impl Trip<'_> {
    /// The legs left to walk, in order.
    pub fn legs(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.ahead.iter().rev().scan(self.from.point, |from, &to| Some((std::mem::replace(from, to), to)))
    }

    /// Whether `test` holds for a leg whose box comes within `reach` of `point`.
    #[inline(never)]
    pub fn any_leg_near(&self, point: Vec2, reach: f32, test: &dyn Fn(Vec2, Vec2) -> bool) -> bool {
        let (low, high) = (point - reach, point + reach);
        self.legs().any(|(a, b)| {
            let is_aside = a.x < low.x && b.x < low.x || a.x > high.x && b.x > high.x;
            !(is_aside || a.y < low.y && b.y < low.y || a.y > high.y && b.y > high.y) && test(a, b)
        })
    }

    pub fn could_gain_by(&self, opening: Vec2) -> bool {
        opening.distance(self.from.point) + opening.distance(self.destination) < WORTHWHILE_SHORTCUT * self.left
    }
}

/// A spot, and the convex area of the floor that it is in.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    pub spot: Spot,
    pub area: u32,
}

/// Takes a way out of an area: the point at which it leaves, where it leads, and the link that it crosses with its cost.
pub type VisitExit<'a> = dyn FnMut(Vec2, Place, Handle, f32) + 'a;
