//! The lines down the middle of passages, which tubes and routes are drawn along.
//!
//! Each cell draws its own part: an *arm* from its middle to each open side. Where it has just two,
//! they make one bend. An arm that leads into a tunnel stops short of the passage above, so nothing
//! has to be painted over it.

use arrayvec::ArrayVec;

use super::corners::bent;
use super::scope::Scope;
use crate::model::stretch::moved;
use crate::model::{Edge, Stretch, Tile, Tiling};

/// One cell's lines.
#[derive(Default)]
pub struct Tube {
    pub lines: ArrayVec<Stretch, 6>,
    /// Whether one of them ends at a tunnel.
    pub meets_tunnel: bool,
}

impl Scope<'_> {
    /// The lines of `tile` toward the neighbours that `is_joined` picks. An arm that leads into a
    /// tunnel is `tunnel_arm` long.
    pub fn tube(&self, tile: Tile, is_joined: impl Fn(Tile) -> bool, tunnel_arm: f64) -> Tube {
        let center = self.lattice.center(tile);
        let mut tube = Tube::default();
        for edge in self.lattice.edges(tile) {
            if !is_joined(edge.beyond) || self.passages.is_tunnel(tile, edge.beyond) {
                continue;
            }
            let mut arm = self.arm(tile, edge);
            if self.passages.is_tunnel(edge.beyond, tile) {
                arm.to = moved(center, arm.direction_at(0.0), tunnel_arm);
                tube.meets_tunnel = true;
            }
            tube.lines.push(arm);
        }
        if let [one, other] = tube.lines[..] {
            tube.lines.clear();
            match self.lattice.tiling {
                // Bends would make a row of triangles a wave, though the passage is straight.
                Tiling::Triangles => tube.lines.push(Stretch::straight(one.to, other.to)),
                _ => tube.lines.extend(bent(one.reversed(), other)),
            }
        }
        tube
    }

    fn arm(&self, tile: Tile, edge: Edge) -> Stretch {
        let center = self.lattice.center(tile);
        if let Some(doorway) = self.doorway(tile, edge.beyond) {
            return Stretch::straight(center, doorway.middle);
        }
        let radius = match self.lattice.tiling {
            Tiling::Rings(rings) if edge.beyond[1] == tile[1] => {
                let is_clockwise = self.lattice.joint(tile, edge.beyond).keeper == tile;
                let radius = rings.outer_radius(tile[1]) - 0.5;
                if is_clockwise { radius } else { -radius }
            }
            _ => 0.0,
        };
        Stretch::arc(center, edge.line.at(0.5), radius)
    }
}
