//! Tidying a layout. Forces act between nodes only, so they leave edges that cross or that run through a node.

use crate::picture::canvas::{Point, point};

/// Nodes read well when they are this far apart.
pub const SPACING: f64 = 42.0;
/// An edge this near to a node's centre seems to touch it.
const CLEARANCE: f64 = 19.0;
const PASSES: usize = 8;

pub struct Placement<'a> {
    pub points: Vec<Point>,
    /// Pairs of indices into `points`.
    pub links: &'a [(usize, usize)],
    /// The room for the layout.
    pub size: Point,
}

impl Placement<'_> {
    /// Nudges each node to the nearest spot that lessens its clutter, for as long as that helps.
    pub fn untangled(mut self) -> Self {
        let compass = [(1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7)].map(|(x, y)| point(x, y));
        let nudges = [8.0, -8.0, 18.0, -18.0, 32.0, -32.0, 56.0, -56.0].map(|far| compass.map(|way| way * far));
        let fits = |at: f64, room: f64| (SPACING / 3.0..=room - SPACING / 3.0).contains(&at);
        for _ in 0..PASSES {
            let before = self.points.clone();
            for (node, &home) in before.iter().enumerate() {
                let mut best = (self.clutter_of(node, home), home);
                for spot in nudges.as_flattened().iter().map(|&nudge| home + nudge) {
                    if best.0 > 0 && fits(spot.x, self.size.x) && fits(spot.y, self.size.y) {
                        best = std::cmp::min_by_key(best, (self.clutter_of(node, spot), spot), |&(clutter, _)| clutter);
                    }
                }
                self.points[node] = best.1;
            }
            if self.points == before {
                break;
            }
        }
        self
    }

    pub fn clutter(&self) -> usize {
        self.points.iter().enumerate().map(|(node, &at)| self.clutter_of(node, at)).sum()
    }

    /// What would read badly with `node` placed `at`: worst a node close by, then a node on an edge, then a crossing.
    fn clutter_of(&self, node: usize, at: Point) -> usize {
        let others = || self.points.iter().enumerate().filter(|&(other, _)| other != node);
        let unattached = || self.links.iter().filter(|&&(one, other)| one != node && other != node);
        let line = |&(one, other): &(usize, usize)| [self.points[one], self.points[other]];
        let close = |reach: f64| others().filter(|&(_, &other)| (other - at).length() < reach).count();
        let mut touches = unattached().filter(|link| touch(at, line(link))).count();
        let mut crossings = 0;
        for &(one, other) in self.links.iter().filter(|&&(one, other)| one == node || other == node) {
            let far = one + other - node;
            let edge = [at, self.points[far]];
            touches += others().filter(|&(third, &spot)| third != far && touch(spot, edge)).count();
            crossings += unattached().filter(|link| cross(edge, line(link))).count();
        }
        40 * close(0.8 * SPACING) + 6 * close(SPACING - 2.0) + 4 * touches + crossings
    }
}

fn touch(spot: Point, [from, to]: [Point; 2]) -> bool {
    let (edge, offset) = (to - from, spot - from);
    let miss = offset - edge * (offset.dot(edge) / edge.dot(edge).max(1e-9)).clamp(0.0, 1.0);
    miss.dot(miss) < CLEARANCE * CLEARANCE
}

/// Lines that only share an end do not cross.
fn cross(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|end| (end - from).dot((to - from).turn_90()));
        first * second < -1e-3
    };
    parts(one, other) && parts(other, one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_moved_off_an_edge_that_is_not_its_own() {
        let points = vec![point(20.0, 100.0), point(180.0, 100.0), point(100.0, 101.0)];
        let placement = Placement { points, links: &[(0, 1)], size: point(200.0, 200.0) };
        assert!(placement.clutter() > 0);
        assert_eq!(placement.untangled().clutter(), 0);
    }
}
