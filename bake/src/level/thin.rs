//! Removes every point of the sheet that neither its outline nor its heights need.
//!
//! A point goes by moving onto a neighbour, if no triangle turns over. Each triangle keeps samples of the ground under
//! it, and of the points that it has replaced. It must stay near them all, so errors do not add up.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::border::find_corners;
use super::sheet::{Sheet, next, previous};
use crate::mesh::{NONE, height_in, nearest_share, sides, turn};

/// Shares of the tolerance, and how many of a point's nearest neighbours are tried. What is flat goes first, which
/// leaves the creases as the last to be given up. Far neighbours seldom work, and wait until few points are left.
const STAGES: [(f64, usize); 4] = [(0.01, 2), (0.3, 2), (1.0, 2), (1.0, usize::MAX)];

/// Ends the flipping on a sheet so long that rounding could flip an edge back and forth.
const FLIPS_PER_EDGE: usize = 16;

/// A point of the ground, with the height as z, and the triangle over it.
pub type Sample = (DVec3, u32);

/// A triangle as it would be after a change.
struct Draft {
    triangle: u32,
    corners: [DVec3; 3],
}

/// One of the points round a point.
#[derive(Clone, Copy)]
struct Neighbour {
    point: u32,
    position: DVec3,
    /// The square of the distance, or infinity once it is ruled out as a target.
    distance: f64,
}

struct Thinner<'a> {
    sheet: &'a mut Sheet,
    tolerance: f64,
    rise: f64,
    /// The sheet's points, which become samples as they are removed, and then the ground's.
    samples: Vec<DVec3>,
    /// A linked list of samples for each triangle.
    first_samples: Vec<u32>,
    next_samples: Vec<u32>,
    drafts: Vec<Draft>,
    /// The samples under the drafts, each with the triangle that it would go to.
    moves: Vec<(u32, u32)>,
}

/// `tolerance` is a height, and `rise` is that of the steepest slope over one cell.
pub fn thin(sheet: &mut Sheet, ground: &[Sample], tolerance: f64, rise: f64) {
    let is_corner = find_corners(sheet);
    let point_count = sheet.points.len() as u32;
    let mut loose: Vec<u32> = (0..point_count).filter(|&point| !is_corner[point as usize]).collect();
    let samples: Vec<_> = sheet.points.iter().copied().chain(ground.iter().map(|sample| sample.0)).collect();
    let (first_samples, next_samples) = (vec![NONE; sheet.edge_count() as usize / 3], vec![NONE; samples.len()]);
    let moves = (point_count..).zip(ground.iter().map(|sample| sample.1)).collect();
    let mut thinner = Thinner { sheet, tolerance, rise, samples, first_samples, next_samples, drafts: vec![], moves };
    thinner.move_samples(&[]);
    for (share, tries) in STAGES {
        thinner.tolerance = tolerance * share;
        thinner.remove_all(&mut loose, tries);
        thinner.fatten();
    }
}

impl Thinner<'_> {
    /// Works in rounds, and takes no two neighbours in one, so that the sheet thins evenly.
    fn remove_all(&mut self, loose: &mut Vec<u32>, tries: usize) {
        let mut changed_in = vec![0; self.sheet.points.len()];
        let (mut fan, mut ring) = (Vec::new(), Vec::new());
        for round in 1.. {
            let count = loose.len();
            loose.retain(|&point| {
                // It has been refused since it last changed, or it has changed in this round.
                if changed_in[point as usize] != round - 1 {
                    return true;
                }
                self.sheet.fan(point, &mut fan);
                let Some(target) = self.choose_target(point, &fan, &mut ring, tries) else { return true };
                ring.iter().for_each(|neighbour| changed_in[neighbour.point as usize] = round);
                self.move_samples(&fan);
                self.sheet.collapse(&fan, target);
                false
            });
            if loose.len() == count {
                break;
            }
        }
    }

    /// The nearest neighbour that the point can move onto. A point on the border can only move along it.
    fn choose_target(&mut self, point: u32, fan: &[u32], ring: &mut Vec<Neighbour>, tries: usize) -> Option<u32> {
        let (sheet, place) = (&*self.sheet, self.sheet.place(point));
        let neighbour = |edge: u32| {
            let (point, position) = (sheet.start(edge), sheet.points[sheet.start(edge) as usize]);
            Neighbour { point, position, distance: position.xy().distance_squared(place) }
        };
        ring.clear();
        ring.extend(fan.iter().map(|&edge| neighbour(next(edge))));
        ring.push(neighbour(previous(fan[fan.len() - 1])));
        let ruled_out = if sheet.twin(fan[0]) == NONE { 1..fan.len() } else { 0..1 };
        ring[ruled_out].iter_mut().for_each(|neighbour| neighbour.distance = f64::INFINITY);
        for _ in 0..tries {
            let nearest =
                ring.iter_mut().reduce(|best, other| if other.distance < best.distance { other } else { best })?;
            if std::mem::replace(&mut nearest.distance, f64::INFINITY).is_infinite() {
                return None;
            }
            let target = *nearest;
            if self.can_collapse(point, fan, ring, &target) {
                return Some(target.point);
            }
        }
        None
    }

    fn can_collapse(&mut self, point: u32, fan: &[u32], ring: &[Neighbour], target: &Neighbour) -> bool {
        self.drafts.clear();
        for (edge, [ahead, behind]) in fan.iter().zip(ring.array_windows()) {
            if ahead.point != target.point && behind.point != target.point {
                let corners @ [a, b, c] = [target.position, ahead.position, behind.position];
                if turn(a.xy(), b.xy(), c.xy()) <= 0.0 {
                    return false;
                }
                self.drafts.push(Draft { triangle: edge / 3, corners });
            }
        }
        if self.drafts.is_empty() {
            return self.can_clip_ear(fan[0]);
        }
        let Some(triangle) = self.cover(point) else { return false };
        let keeps_samples = self.keeps_samples(fan);
        self.moves.push((point, triangle));
        keeps_samples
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
        let is_first_half = |&edge: &u32| self.sheet.start(edge) != NONE && edge < self.sheet.twin(edge);
        let mut open: Vec<u32> = (0..self.sheet.edge_count()).filter(is_first_half).collect();
        let mut flips_left = FLIPS_PER_EDGE * open.len();
        while let Some(edge) = open.pop().filter(|_| flips_left > 0) {
            let twin = self.sheet.twin(edge);
            if twin != NONE && self.try_flip(edge, twin) {
                flips_left -= 1;
                open.extend([edge, previous(edge), twin, previous(twin)]);
            }
        }
    }

    fn try_flip(&mut self, edge: u32, twin: u32) -> bool {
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

    fn position(&self, point: u32) -> DVec3 {
        self.samples[point as usize]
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
        for draft in &self.drafts {
            if let Some(height) = height_in(&draft.corners, place) {
                return ((height - position.z).abs() <= self.tolerance).then_some(draft.triangle);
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
