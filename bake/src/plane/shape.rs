//! The shapes that outlines, obstacles and areas are made of.

use std::f64::consts::PI;

use glam::DVec2;

use super::clip::{self, Contour};
use super::offset::{direction, offset};
use super::snap;
use crate::error::Result;
use crate::lattice::Lattice;

pub enum Shape {
    /// Wound either way, and free to cross itself.
    Polygon(Vec<DVec2>),
    Circle {
        centre: DVec2,
        radius: f64,
    },
}

impl Shape {
    pub fn rotated_box(centre: DVec2, size: DVec2, degrees: f64) -> Self {
        // Quarter turns are exact, so that such boxes still meet their neighbours.
        let axis = direction((degrees % 360.0).to_radians());
        let axis = if degrees % 90.0 == 0.0 { axis.round() } else { axis };
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::Polygon(corners.map(|corner| centre + axis.rotate(size * DVec2::from(corner))).to_vec())
    }

    /// How far from the origin it comes along either axis.
    pub fn reach(&self) -> f64 {
        match self {
            Self::Polygon(points) => points.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max),
            Self::Circle { centre, radius } => centre.abs().max_element() + radius * 1.1,
        }
    }

    /// Contours that do not cross, with the shape on their left. A circle's lie within it.
    pub fn contours(&self, lattice: Lattice, body_radius: f64) -> Result<Vec<Contour>> {
        let contour = match self {
            Self::Polygon(points) => on_lattice(points, lattice),
            &Self::Circle { centre, radius } => regular(centre, radius, side_count(radius, body_radius), lattice),
        };
        Ok(clip::enclosed(&[contour])?.concat())
    }

    /// Contours that wind anticlockwise round everything within `distance` of the shape.
    pub fn grown(&self, lattice: Lattice, distance: f64) -> Result<Vec<Contour>> {
        match self {
            Self::Polygon(points) => {
                let mut contours = self.contours(lattice, distance)?;
                // With no inside, it is a thin wall along its edges.
                if contours.is_empty() {
                    contours =
                        clip::edges(&[on_lattice(points, lattice)]).filter(|[a, b]| a != b).map(Vec::from).collect();
                }
                if contours.is_empty() {
                    return Self::Circle { centre: points[0], radius: 0.0 }.grown(lattice, distance);
                }
                Ok(contours.iter().map(|contour| offset(contour, distance / lattice.unit)).collect())
            }
            &Self::Circle { centre, radius } => {
                let count = side_count(radius + distance, distance);
                let to_corner = (radius + distance) / libm::cos(PI / f64::from(count));
                Ok(vec![regular(centre, to_corner, count, lattice)])
            }
        }
    }
}

fn on_lattice(points: &[DVec2], lattice: Lattice) -> Contour {
    points.iter().map(|&point| snap(point / lattice.unit)).collect()
}

/// Enough sides to stay within 9% of the body's radius of the circle, up to 32 of them.
fn side_count(radius: f64, body_radius: f64) -> u32 {
    let is_close = |count: &u32| radius / libm::cos(PI / f64::from(*count)) - radius <= 0.09 * body_radius;
    (8..32).step_by(4).find(is_close).unwrap_or(32)
}

/// It has sides, not corners, towards the axes, where walls most often are.
fn regular(centre: DVec2, to_corner: f64, count: u32, lattice: Lattice) -> Contour {
    let corner = |at: u32| centre + direction(PI * f64::from(2 * at + 1) / f64::from(count)) * to_corner;
    (0..count).map(|at| snap(corner(at) / lattice.unit)).collect()
}
