//! A group's route, widened to as much of the formation as the walls leave room for.
//!
//! The route is cut into cross-sections, which fan out round each corner. Each holds a band, and a member keeps its share
//! of the band's width all the way. So the formation moves away from a wall, narrows for a door and wheels round a corner,
//! and no member has to look for walls itself.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::is_point;
use crate::base::math::{clamp, max, min, split};
use crate::base::shift::shifted;
use crate::map::Map;
use crate::paths::Spot;

/// A longer route has its sections further apart.
const MAX_SECTIONS: f32 = 2048.0;
/// The turn from one section of a fan to the next: 22.5 degrees.
const FAN: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);
/// How fast the band may narrow or widen, on each side, for each unit along the route.
const TAPER: f32 = 0.75;
/// A band with less than this share of the formation's width makes its members queue.
const NARROW: f32 = 0.75;
/// So does the inside of a corner that bends by more than this, which is 75 degrees.
const SHARP: f32 = 0.6;

#[derive(Clone, Copy, Default)]
struct Section {
    /// On the route.
    spot: Spot,
    forward: Vec2,
    /// At a corner, the sine of half its angle, which is positive to the left.
    bend: f32,
    /// How far a body can go to the right and to the left.
    room: [f32; 2],
    /// The band's right and left edges, measured to the left.
    band: [f32; 2],
    /// The distance from the start, along the middle of the band.
    along: f32,
    /// How many sections are narrow, as far as this one.
    narrows: u32,
}
stored!(Section { spot, forward, bend, room, band, along, narrows } if is_sound);
shifted!(Section { spot });

impl Section {
    fn is_sound(&self) -> bool {
        let lengths = [self.spot.point, self.room.into(), self.band.into(), Vec2::splat(1e-3 * self.along)];
        lengths.iter().all(|&length| is_point(length * 0.01)) && self.forward.length_squared() < 2.0
    }

    #[inline(always)]
    fn lane(&self, share: f32) -> Vec2 {
        self.spot.point + self.forward.perp() * (self.band[0] + (self.band[1] - self.band[0]) * share)
    }
}

/// A place along a corridor. It remembers its section, so that a place near by is found at once.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    section: u32,
    pub along: f32,
}
stored!(Cursor { section, along });

impl Cursor {
    pub fn at(along: f32) -> Self {
        Self { section: 0, along }
    }

    /// The place `distance` further on.
    #[inline(always)]
    pub fn ahead(self, distance: f32) -> Self {
        Self { along: self.along + distance, ..self }
    }
}

/// A point of a lane.
pub struct LanePoint {
    pub spot: Spot,
    pub forward: Vec2,
    /// How far the lane goes here for each unit along the band: more on the outside of a corner, and less on the inside.
    stretch: f32,
}

#[derive(Default)]
pub struct Corridor {
    /// None, or at least two.
    sections: Vec<Section>,
    /// The usual distance between them.
    interval: f32,
    /// The formation's right and left edges.
    edges: [f32; 2],
    /// How many sections have been measured.
    surveyed: u32,
}
stored!(Corridor { sections, interval, edges, surveyed } if is_sound);
shifted!(Corridor { sections });

impl Corridor {
    fn is_sound(&self) -> bool {
        self.sections.len() != 1 && is_point(Vec2::from(self.edges) * 0.01)
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Cuts up a route that leaves `start` and turns at `corners`, of which the last is its end.
    pub fn lay(&mut self, start: Spot, corners: &[Vec2], interval: f32, edges: [f32; 2]) {
        let length = corners.iter().fold((start.point, 0.0), |(from, sum), &to| (to, sum + from.distance(to))).1;
        (self.interval, self.edges, self.surveyed) = (max(interval, length / MAX_SECTIONS), edges, 0);
        self.sections.clear();
        let mut section = Section { spot: start, ..Section::default() };
        for &corner in corners {
            let (from, (forward, length)) = (section.spot.point, split(corner - section.spot.point));
            if forward == Vec2::ZERO {
                continue;
            }
            if let Some(last) = self.sections.last_mut() {
                let hand = 1f32.copysign(last.forward.perp_dot(forward));
                section.bend = hand * max(0.5 - 0.5 * last.forward.dot(forward), 0.0).sqrt();
                last.bend = section.bend;
                while section.forward.dot(forward) < FAN.x {
                    section.forward = section.forward.rotate(Vec2::new(FAN.x, hand * FAN.y));
                    self.sections.push(section);
                }
            }
            section.forward = forward;
            self.sections.push(section);
            let count = (length / self.interval).ceil();
            for at in 1..=count as u32 {
                (section.spot.point, section.bend) = (from.lerp(corner, at as f32 / count), 0.0);
                self.sections.push(section);
            }
        }
        if self.sections.len() < 2 {
            self.sections.resize(2, Section { forward: Vec2::X, ..section });
        }
    }

    /// The point of the route at the section before `cursor`.
    pub fn on_route(&self, cursor: Cursor) -> Spot {
        self.sections[locate(&self.sections, &mut { cursor }).0].spot
    }

    /// The corners ahead of `cursor`, and the end.
    pub fn corners_from(&self, cursor: Cursor, visit: &mut dyn FnMut(Vec2)) {
        let ahead = self.sections.get(cursor.section.saturating_add(1) as usize..).unwrap_or_default();
        for (at, section) in ahead.iter().enumerate() {
            let next = ahead.get(at + 1);
            if next.is_none_or(|next| section.bend != 0.0 && next.spot.point != section.spot.point) {
                visit(section.spot.point);
            }
        }
    }

    /// The walls may have changed.
    pub fn survey_again(&mut self) {
        self.surveyed = 0;
    }

    pub fn is_surveyed(&self) -> bool {
        self.surveyed as usize >= self.sections.len()
    }

    /// Measures the room at each section, as far as the budget goes. After the last it fits the band, which moves all
    /// distances along the corridor, and so also the `cursors`.
    pub fn survey(
        &mut self,
        map: Option<&Map>,
        radius: f32,
        cursors: &mut dyn Iterator<Item = &mut Cursor>,
        meter: &mut Meter,
    ) {
        let [right, left] = self.edges;
        let reach = max(left - right, max(left, -right));
        // A navmesh has the radius baked in, and its routes touch its corners. A lane must lead round those.
        let is_mesh = map.is_some_and(|map| map.grid().is_none());
        let (margin, least) = if is_mesh { (0.5 * radius, -0.5 * radius) } else { (radius, 0.0) };
        while !self.is_surveyed() {
            if meter.is_spent() {
                return;
            }
            let at = self.surveyed as usize;
            let (before, section) = (self.sections[at.saturating_sub(1)].spot, &mut self.sections[at]);
            section.room = [reach; 2];
            if let Some(map) = map {
                if map.has_heights() {
                    section.spot.height = before.height;
                    map.surface(radius).slide(
                        before.point,
                        &mut section.spot.height,
                        section.spot.point - before.point,
                        meter,
                    );
                }
                for (room, hand) in section.room.iter_mut().zip([-1.0, 1.0]) {
                    let to = section.spot.point + section.forward.perp() * (hand * (reach + margin));
                    *room = max(map.cast(section.spot, to, false) * (reach + margin) - margin, least);
                    meter.spend(14 + 6 * min(*room / map.grain(), 1e4) as u32);
                }
                if is_mesh && section.bend.abs() > FAN.y {
                    section.room[usize::from(section.bend > 0.0)] = least;
                }
            }
            meter.spend(6);
            self.surveyed += 1;
        }
        let before = self.sections.clone();
        self.fit_band();
        for cursor in cursors {
            let (at, share) = locate(&before, cursor);
            if before[at + 1].along > 0.0 {
                cursor.along += (self.sections[at].along - before[at].along) * (1.0 - share)
                    + (self.sections[at + 1].along - before[at + 1].along) * share;
            }
        }
    }

    fn fit_band(&mut self) {
        let ([right, left], count) = (self.edges, self.sections.len());
        // The band first holds the room that is left by tapering.
        for section in &mut self.sections {
            section.band = section.room;
            if section.bend != 0.0 {
                // On the inside of a corner the sections cross.
                let inner = &mut section.band[usize::from(section.bend > 0.0)];
                *inner = min(*inner, 0.5 * self.interval / section.bend.abs());
            }
        }
        for (from, to) in (1..count).map(|at| (at - 1, at)).chain((1..count).rev().map(|at| (at, at - 1))) {
            let (Section { spot, band, .. }, section) = (self.sections[from], &mut self.sections[to]);
            let slack = TAPER * spot.point.distance(section.spot.point);
            section.band = [min(section.band[0], band[0] + slack), min(section.band[1], band[1] + slack)];
        }
        let (width, mut along, mut narrows, mut last) = (left - right, 0.0, 0, None);
        for section in &mut self.sections {
            let [to_right, to_left] = section.band;
            section.band = [-min(to_right, max(-right, width - to_left)), min(to_left, max(left, width - to_right))];
            if section.band[0] > section.band[1] {
                section.band = [0.5 * (section.band[0] + section.band[1]); 2];
            }
            let middle = section.lane(0.5);
            along += last.replace(middle).map_or(0.0, |last| max(last.distance(middle), 0.01 * self.interval));
            narrows += u32::from(section.band[1] - section.band[0] < NARROW * width || section.bend.abs() > SHARP);
            (section.along, section.narrows) = (along, narrows);
        }
    }

    pub fn length(&self) -> f32 {
        self.sections.last().map_or(0.0, |section| section.along)
    }

    pub fn end(&self) -> Spot {
        self.sections.last().map_or(Spot::default(), |section| section.spot)
    }

    pub fn width(&self) -> f32 {
        self.edges[1] - self.edges[0]
    }

    /// The lane of a slot that is `aside` to the left in the formation, as a share of the band.
    #[inline(always)]
    pub fn lane_of(&self, aside: f32) -> f32 {
        if self.width() > 0.0 { (aside - self.edges[0]) / self.width() } else { 0.5 }
    }

    /// About how far to the left of the band's middle a lane is at `cursor`.
    #[inline(always)]
    pub fn aside_of(&self, lane: f32, cursor: Cursor) -> f32 {
        self.sections
            .get(cursor.section as usize)
            .map_or(0.0, |section| (lane - 0.5) * (section.band[1] - section.band[0]))
    }

    /// The point of a lane at `cursor`, or at the end of the corridor that it is beyond.
    pub fn lane_at(&self, lane: f32, cursor: &mut Cursor) -> LanePoint {
        let (at, share) = locate(&self.sections, cursor);
        let (from, to) = (&self.sections[at], &self.sections[at + 1]);
        let (start, way) = (from.lane(lane), to.lane(lane) - from.lane(lane));
        let (forward, length) = (from.forward + (to.forward - from.forward) * share, max(to.along - from.along, 1e-9));
        let height = from.spot.height + (to.spot.height - from.spot.height) * share;
        LanePoint { spot: Spot { point: start + way * share, height }, forward, stretch: way.dot(forward) / length }
    }

    /// Moves `cursor` abreast of `position`, which is near it, and returns how far to the left of the lane that is.
    pub fn track(&self, lane: f32, cursor: &mut Cursor, position: Vec2) -> f32 {
        let LanePoint { spot, forward, stretch } = self.lane_at(lane, cursor);
        let offset = position - spot.point;
        // The inside of a corner may lead backwards, and a cursor that followed it would never get round.
        let ahead = if stretch < 0.5 { max(offset.dot(forward), 0.0) } else { offset.dot(forward) };
        cursor.along = clamp(cursor.along, 0.0, self.length()) + ahead / max(stretch, 1.0);
        forward.perp_dot(offset)
    }

    /// Of the `last` few sections, the one that is nearest to `position`.
    pub fn nearest(&self, position: Vec2, last: usize, meter: &mut Meter) -> Cursor {
        meter.spend(min(self.sections.len(), last) as u32 / 2);
        let mut best = (Cursor::default(), f32::INFINITY);
        for (at, section) in self.sections.iter().enumerate().rev().take(last) {
            let distance = section.spot.point.distance_squared(position);
            if distance < best.1 {
                best = (Cursor { section: at as u32, along: section.along }, distance);
            }
        }
        best.0
    }

    /// Whether it is narrow anywhere from `behind` before `cursor` to `ahead` beyond it.
    pub fn is_narrow(&self, cursor: Cursor, behind: f32, ahead: f32) -> bool {
        let at = |offset: f32| locate(&self.sections, &mut cursor.ahead(offset)).0;
        self.sections[at(ahead) + 1].narrows != self.sections[at(-behind)].narrows
    }
}

/// The section before `cursor`, and the share of the way from that to the next.
#[inline(always)]
fn locate(sections: &[Section], cursor: &mut Cursor) -> (usize, f32) {
    let mut at = min(cursor.section as usize, sections.len() - 2);
    while at + 2 < sections.len() && sections[at + 1].along <= cursor.along {
        at += 1;
    }
    while at > 0 && sections[at].along > cursor.along {
        at -= 1;
    }
    cursor.section = at as u32;
    (at, clamp((cursor.along - sections[at].along) / (sections[at + 1].along - sections[at].along), 0.0, 1.0))
}
