//! Adds jump and drop links, by looking straight out from points along the mesh's border. One unit is one cell here.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Frame;
use super::jumps::{Jumper, Ways};
use crate::bounds::{BoundsTree, bounds};
use crate::error::{Refusal, Result};
use crate::islands::Islands;
use crate::mesh::{Link, LinkKind, Mesh, Spot, height_in};

/// Columns of voxels looked at.
const MAX_PROBES: usize = 1 << 27;
/// What finding the polygons at a place counts as.
const PROBES_PER_LOOKUP: usize = 16;
/// Half of what a world can have.
const MAX_LINKS: usize = 1 << 16;
/// A link's ends lie this far inside the mesh, so that rounding leaves them on it.
const INSET: f64 = 1.0 / 16.0;
/// How far apart the places are at which a landing is tried.
const STRIDE: f64 = 0.5;

struct Linker<'a> {
    mesh: &'a Mesh,
    frame: &'a Frame,
    jumper: Jumper<'a>,
    polygons: BoundsTree,
    islands: Vec<usize>,
    /// The ends of each link, both ways round, by the square of the link spacing that the first is in.
    made: BTreeMap<[i32; 2], Vec<[Spot; 2]>>,
    links: Vec<Link>,
}

pub fn find_links(mesh: &Mesh, frame: &Frame, jumper: Jumper) -> Result<Vec<Link>> {
    let position = |vertex: u32| frame.in_cells(mesh.position(vertex));
    let boxes = mesh.polygons.iter().map(|polygon| bounds(polygon.corners.iter().map(|&at| position(at).xy())));
    let (polygons, islands) = (BoundsTree::new(&boxes.collect::<Vec<_>>()), Islands::of(mesh).of_polygon);
    let body_width = 2.0 * f64::from(jumper.body.radius);
    let mut linker = Linker { mesh, frame, jumper, polygons, islands, made: BTreeMap::new(), links: Vec::new() };

    // Long sides face a gap squarely, where short ones go round corners. So they have the first choice.
    let mut border: Vec<_> = mesh.sides().into_iter().filter(|side| side.across.is_none()).collect();
    border.sort_by_key(|side| !position(side.ends.0).xy().distance(position(side.ends.1).xy()).to_bits());
    for side in border {
        let (a, b) = (position(side.ends.0), position(side.ends.1));
        let (along, length) = (b - a).xy().normalize_and_length();
        let count = (length / body_width).ceil() as u32 | 1;
        // From the middle outwards.
        for at in (count / 2..count).chain((0..count / 2).rev()) {
            let mut position = a.lerp(b, (f64::from(at) + 0.5) / f64::from(count));
            position += (along.perp() * INSET).extend(0.0);
            linker.look_out(Spot { position, polygon: side.polygon }, -along.perp());
            if linker.jumper.probes > MAX_PROBES || linker.links.len() > MAX_LINKS {
                return Err(Refusal::limit("there are too many jumps to try; lower jumpReach, or raise linkSpacing"));
            }
        }
    }
    Ok(linker.links)
}

impl Linker<'_> {
    /// Links `from` to the first place that can be reached on each island in that direction.
    fn look_out(&mut self, from: Spot, outwards: DVec2) {
        let mut reached = Vec::new();
        for step in 1..=(self.jumper.longest_link() / STRIDE).ceil() as u32 {
            let place = from.position.xy() + outwards * (f64::from(step) * STRIDE + 2.0 * INSET);
            if self.jumper.is_walled(place, from.position.z) || self.jumper.probes > MAX_PROBES {
                return;
            }
            self.jumper.probes += PROBES_PER_LOOKUP;
            for to in self.floors_at(place) {
                let island = self.islands[to.polygon];
                if reached.contains(&island) || !self.jumper.is_in_range(from.position.z, to.position.z) {
                    continue;
                }
                if self.has_link_like(from, to) {
                    reached.push(island);
                } else if let Some(ways) = self.jumper.ways(from.position, to.position) {
                    if island != self.islands[from.polygon] || !self.jumper.is_short_walk(from.position, to.position) {
                        self.add(from, to, ways);
                    }
                    reached.push(island);
                }
            }
        }
    }

    fn floors_at(&self, place: DVec2) -> Vec<Spot> {
        let spot = |polygon: usize| {
            let in_cells = |corners: [DVec3; 3]| corners.map(|corner| self.frame.in_cells(corner));
            let height = self.mesh.fan(polygon).find_map(|corners| height_in(&in_cells(corners), place))?;
            Some(Spot { position: place.extend(height), polygon })
        };
        self.polygons.near(place, 0.0).into_iter().filter_map(spot).collect()
    }

    fn square_of(&self, spot: Spot) -> [i32; 2] {
        (spot.position.xy() / self.jumper.jumps.spacing).floor().as_ivec2().to_array()
    }

    /// Whether a link already joins the same floors, with both its ends near these.
    fn has_link_like(&self, from: Spot, to: Spot) -> bool {
        let is_near = |a: Spot, b: Spot| {
            let offset = a.position - b.position;
            self.islands[a.polygon] == self.islands[b.polygon]
                && offset.xy().length() < self.jumper.jumps.spacing
                && offset.z.abs() < self.jumper.body.height.into()
        };
        let heading = (to.position - from.position).xy();
        let is_like = |&[a, b]: &[Spot; 2]| {
            is_near(a, from) && is_near(b, to) && heading.dot((b.position - a.position).xy()) > 0.0
        };
        let [x, y] = self.square_of(from);
        (x - 1..=x + 1).flat_map(|x| self.made.range([x, y - 1]..=[x, y + 1])).flat_map(|square| square.1).any(is_like)
    }

    fn add(&mut self, from: Spot, to: Spot, ways: Ways) {
        for ends in [[from, to], [to, from]] {
            self.made.entry(self.square_of(ends[0])).or_default().push(ends);
        }
        let [from, to] = [from, to].map(|end| Spot { position: self.frame.vertex(end.position).position(), ..end });
        self.links.push(match ways {
            Ways::Both => Link { from, to, kind: LinkKind::Jump, one_way: false },
            Ways::Forward(kind) => Link { from, to, kind, one_way: true },
            Ways::Back => Link { from: to, to: from, kind: LinkKind::Jump, one_way: true },
        });
    }
}
