//! Removes every point of the sheet that neither its outline nor its heights need.
//!
//! A point goes by moving onto a neighbour, if no triangle turns over. Each triangle remembers samples of the points
//! that it has replaced and must stay near them, so errors do not add up.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::border::find_corners;
use super::sheet::{NONE, Sheet, next, previous};
use crate::mesh::{nearest_share, sides, turn};

/// Shares of the tolerance. What is flat goes first, which leaves the creases as the last to be given up.
const STAGES: [f64; 4] = [0.01, 0.3, 1.0, 1.0];

/// A triangle as it would be after a change.
struct Draft {
    triangle: u32,
    corners: [DVec3; 3],
}

struct Thinner<'a> {
    sheet: &'a mut Sheet,
    tolerance: f64,
    rise: f64,
    /// Samples are removed points, in a linked list for each triangle.
    first_samples: Vec<u32>,
    next_samples: Vec<u32>,
    drafts: Vec<Draft>,
    /// The samples under the drafts, each with the triangle that it would go to.
    moves: Vec<(u32, u32)>,
}

/// `tolerance` is a height, and `rise` is that of the steepest slope over one cell.
pub fn thin(sheet: &mut Sheet, tolerance: f64, rise: f64) {
    let is_corner = find_corners(sheet);
    let mut loose: Vec<u32> = (0..sheet.points.len() as u32).filter(|&point| !is_corner[point as usize]).collect();
    let (first_samples, next_samples) = (vec![NONE; sheet.edge_count() as usize / 3], vec![NONE; sheet.points.len()]);
    let mut thinner = Thinner { sheet, tolerance, rise, first_samples, next_samples, drafts: vec![], moves: vec![] };
    for share in STAGES {
        thinner.tolerance = tolerance * share;
        thinner.remove_all(&mut loose);
        thinner.fatten();
    }
}

impl Thinner<'_> {
    /// Works in rounds, and takes no two neighbours in one, so that the sheet thins evenly.
    fn remove_all(&mut self, loose: &mut Vec<u32>) {
        let mut changed_in = vec![0; self.sheet.points.len()];
        let (mut fan, mut targets) = (Vec::new(), Vec::new());
        for round in 1.. {
            let count = loose.len();
            loose.retain(|&point| {
                // It has been refused since it last changed, or it has changed in this round.
                if changed_in[point as usize] != round - 1 {
                    return true;
                }
                self.sheet.fan(point, &mut fan);
                self.list_targets(point, &fan, &mut targets);
                let Some(&target) = targets.iter().find(|&&target| self.can_collapse(&fan, target)) else {
                    return true;
                };
                for corner in fan.iter().flat_map(|&edge| self.sheet.corners(edge)) {
                    changed_in[corner as usize] = round;
                }
                self.move_samples(&fan);
                self.sheet.collapse(&fan, target);
                false
            });
            if loose.len() == count {
                break;
            }
        }
    }

    /// The nearest first. A point on the border can only move along it.
    fn list_targets(&self, point: u32, fan: &[u32], targets: &mut Vec<u32>) {
        let sheet = &*self.sheet;
        targets.clear();
        if sheet.twin(fan[0]) == NONE {
            targets.extend([sheet.corners(fan[0])[1], sheet.start(previous(fan[fan.len() - 1]))]);
        } else {
            targets.extend(fan.iter().map(|&edge| sheet.corners(edge)[1]));
        }
        targets.sort_by_key(|&target| sheet.place(target).distance_squared(sheet.place(point)) as u64);
    }

    fn can_collapse(&mut self, fan: &[u32], target: u32) -> bool {
        self.drafts.clear();
        for &edge in fan {
            let [_, ahead, behind] = self.sheet.corners(edge);
            if ahead != target && behind != target && !self.draft(edge, [target, ahead, behind]) {
                return false;
            }
        }
        let point = self.sheet.start(fan[0]);
        if self.drafts.is_empty() {
            return self.can_clip_ear(fan[0]);
        }
        let Some(triangle) = self.cover(point) else { return false };
        if !self.keeps_samples(fan) {
            return false;
        }
        // One point in four is enough to remember.
        let place = self.sheet.place(point).as_uvec2();
        if (place.x | place.y).is_multiple_of(2) {
            self.moves.push((point, triangle));
        }
        true
    }

    /// A point with one triangle takes that with it, and the triangle beyond answers for the samples.
    fn can_clip_ear(&mut self, edge: u32) -> bool {
        let beyond = self.sheet.twin(next(edge));
        beyond != NONE
            && self.draft(beyond, self.sheet.corners(beyond))
            && self.cover(self.sheet.start(edge)).is_some()
            && self.keeps_samples(&[edge])
    }

    /// Flips edges towards a Delaunay triangulation, as far as the heights allow. Slivers would block the next stage.
    fn fatten(&mut self) {
        let edges: Vec<u32> = (0..self.sheet.edge_count()).filter(|&edge| self.sheet.start(edge) != NONE).collect();
        for _ in 0..16 {
            if edges.iter().filter(|&&edge| self.try_flip(edge)).count() == 0 {
                break;
            }
        }
    }

    fn try_flip(&mut self, edge: u32) -> bool {
        let twin = self.sheet.twin(edge);
        if twin == NONE || twin < edge {
            return false;
        }
        let ([a, b, c], [_, _, d]) = (self.sheet.corners(edge), self.sheet.corners(twin));
        let lifted = |point| self.sheet.place(point) - self.sheet.place(d);
        let [p, q, r] = [a, b, c].map(lifted).map(|place: DVec2| place.extend(place.length_squared()));
        self.drafts.clear();
        let is_better = p.dot(q.cross(r)) > 0.0 && self.draft(edge, [a, d, c]) && self.draft(twin, [b, c, d]);
        let flips = is_better && self.is_flat(a, b) && self.keeps_samples(&[edge, twin]);
        if flips {
            self.move_samples(&[edge, twin]);
            self.sheet.flip(edge);
        }
        flips
    }

    /// Whether the drafts pass near the edge that they replace. A small fold may have no samples to speak for it.
    fn is_flat(&self, from: u32, to: u32) -> bool {
        let [_, d, c] = self.drafts[0].corners;
        let (a, b) = (self.position(from), self.position(to));
        let (before, after) = (turn(d.xy(), c.xy(), a.xy()), turn(c.xy(), d.xy(), b.xy()));
        let crossing = a.lerp(b, before / (before + after));
        (d.lerp(c, nearest_share(d.xy(), c.xy(), crossing.xy())).z - crossing.z).abs() <= self.tolerance
    }

    /// The place, and the height as z.
    fn position(&self, point: u32) -> DVec3 {
        self.sheet.place(point).extend(self.sheet.points[point as usize].height.into())
    }

    /// Returns whether the triangle is the right way up.
    fn draft(&mut self, edge: u32, points: [u32; 3]) -> bool {
        let corners @ [a, b, c] = [self.position(points[0]), self.position(points[1]), self.position(points[2])];
        self.drafts.push(Draft { triangle: edge / 3, corners });
        turn(a.xy(), b.xy(), c.xy()) > 0.0
    }

    /// Whether the drafts pass near the samples of these edges' triangles.
    fn keeps_samples(&mut self, edges: &[u32]) -> bool {
        self.moves.clear();
        for edge in edges {
            let mut sample = self.first_samples[*edge as usize / 3];
            while sample != NONE {
                let Some(triangle) = self.cover(sample) else { return false };
                self.moves.push((sample, triangle));
                sample = self.next_samples[sample as usize];
            }
        }
        true
    }

    fn move_samples(&mut self, edges: &[u32]) {
        edges.iter().for_each(|edge| self.first_samples[*edge as usize / 3] = NONE);
        for &(sample, triangle) in &self.moves {
            self.next_samples[sample as usize] = std::mem::replace(&mut self.first_samples[triangle as usize], sample);
        }
    }

    /// The draft triangle that stands in for a point, unless it is at the wrong height there.
    fn cover(&self, point: u32) -> Option<u32> {
        let position = self.position(point);
        let place = position.xy();
        for &Draft { triangle, corners: [a, b, c] } in &self.drafts {
            let [u, v, w] = [turn(b.xy(), c.xy(), place), turn(c.xy(), a.xy(), place), turn(a.xy(), b.xy(), place)];
            if u >= 0.0 && v >= 0.0 && w >= 0.0 {
                let height = (a.z * u + b.z * v + c.z * w) / (u + v + w);
                return ((height - position.z).abs() <= self.tolerance).then_some(triangle);
            }
        }
        // The border has moved in past it. The ground between may slope.
        let nearest_points = self.drafts.iter().flat_map(|draft| {
            sides(&draft.corners)
                .map(|(a, b)| (a.lerp(b, nearest_share(a.xy(), b.xy(), place)) - position, draft.triangle))
        });
        let (offset, triangle) = nearest_points.min_by_key(|(offset, _)| offset.xy().length_squared().to_bits())?;
        (offset.z.abs() <= self.tolerance + self.rise * offset.xy().length()).then_some(triangle)
    }
}
