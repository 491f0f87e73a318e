//! Golly's bounded grids, such as `:T30,20`, and how their edges join.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;

use super::{Reading, number};

/// A world for Life of limited width, height or both, which a rule names after a colon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BoundedGrid {
    /// A side of 0 is endless.
    pub sides: [i64; 2],
    pub seams: Seams,
}

/// How the edges of a bounded grid join: not at all, or as a torus, a Klein bottle or
/// cross-surface, or a sphere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seams {
    None,
    /// How far x slips on crossing the bottom edge, and y on crossing the right.
    Torus([i64; 2]),
    /// Whether x is mirrored on crossing the top or the bottom, and y on crossing a side.
    Twisted([bool; 2]),
    /// The top joins the left, and the bottom the right.
    Sphere,
}

impl BoundedGrid {
    /// Reads what follows the colon, in lower case. `None` is the endless plane.
    pub(super) fn read(text: &str) -> Reading<Option<Self>> {
        let unknown = || {
            "asks for an unknown kind of grid, which is not supported; use :T30,20 or :P30,20"
                .to_owned()
        };
        let (kind, sizes) = text
            .split_at_checked(1)
            .filter(|(kind, _)| "ptkcs".contains(kind))
            .ok_or_else(unknown)?;
        let (width, height) = sizes
            .split_once(',')
            .unwrap_or((sizes, sizes.trim_end_matches('*')));
        let parts = [width, height]
            .map(|side| side.split_at(side.find(['*', '+', '-']).unwrap_or(side.len())));
        let sides = [number(parts[0].0)?, number(parts[1].0)?].map(i64::from);
        let marks = parts.map(|(_, mark)| mark);
        let seams = match (kind, marks) {
            ("p", ["", ""]) => Seams::None,
            ("t", ["", ""]) => Seams::Torus([0, 0]),
            _ if sides.contains(&0) => return Err("needs both sides for that shape of grid".into()),
            ("t", [slip, ""]) => Seams::Torus([signed(slip)?, 0]),
            ("t", ["", slip]) => Seams::Torus([0, signed(slip)?]),
            ("k", ["*", ""]) => Seams::Twisted([true, false]),
            ("k", ["", "*" | ""]) => Seams::Twisted([false, true]),
            ("k", _) => {
                return Err(
                    "asks for a shifted Klein bottle, which is not supported; use :K30*,20".into(),
                );
            }
            ("c", ["", ""]) => Seams::Twisted([true, true]),
            ("s", ["", ""]) if sides[0] == sides[1] => Seams::Sphere,
            _ => return Err(unknown()),
        };
        Ok((sides != [0, 0]).then_some(Self { sides, seams }))
    }

    /// Whether `cell`, counted from the grid's top left, lies in the grid.
    pub fn holds(&self, cell: [i128; 2]) -> bool {
        (0..2)
            .all(|axis| self.sides[axis] == 0 || (0..self.sides[axis].into()).contains(&cell[axis]))
    }

    /// The cell of the grid that shows at `cell`, which lies just outside it.
    pub fn behind(&self, cell: [i128; 2]) -> Option<[i128; 2]> {
        let sides = self.sides.map(i128::from);
        let crossing = |axis: usize, at: i128| match sides[axis] {
            0 => 0,
            side => i128::from(at >= side) - i128::from(at < 0),
        };
        let crossed = [0, 1].map(|axis| crossing(axis, cell[axis]));
        let moved = match self.seams {
            Seams::None => return None,
            Seams::Torus(slips) => {
                [0, 1].map(|axis| cell[axis] + crossed[1 - axis] * i128::from(slips[axis]))
            }
            Seams::Twisted(mirrors) => [0, 1].map(|axis| {
                if mirrors[axis] && crossed[1 - axis] != 0 {
                    -1 - cell[axis]
                } else {
                    cell[axis]
                }
            }),
            Seams::Sphere => {
                let is_corner = !crossed.contains(&0);
                if is_corner { cell } else { [cell[1], cell[0]] }
                    .map(|at| at.clamp(0, sides[0] - 1))
            }
        };
        // Dividing such wide numbers is slow, and is needed only after a long slip.
        let wrapped = |axis: usize| {
            let once = moved[axis] - crossing(axis, moved[axis]) * sides[axis];
            match crossing(axis, once) {
                0 => once,
                _ => once.rem_euclid(sides[axis]),
            }
        };
        Some([wrapped(0), wrapped(1)])
    }

    /// The places just outside at which `cell` shows. They lie beside the cells that it sees across
    /// the edge.
    pub fn images(&self, cell: [i128; 2]) -> Vec<[i128; 2]> {
        let mut images = Vec::new();
        for place in self.outside_around(cell) {
            let Some(seen) = self.behind(place) else {
                continue;
            };
            for image in self.outside_around(seen) {
                if !images.contains(&image) && self.behind(image) == Some(cell) {
                    images.push(image);
                }
            }
        }
        images
    }

    /// Those of the eight places around a cell that lie outside the grid.
    fn outside_around(&self, [x, y]: [i128; 2]) -> ArrayVec<[i128; 2], 8> {
        let mut places = ArrayVec::new();
        for row in [y - 1, y, y + 1] {
            for column in [x - 1, x, x + 1] {
                if !self.holds([column, row]) {
                    places.push([column, row]);
                }
            }
        }
        places
    }
}

fn signed(text: &str) -> Reading<i64> {
    let size = i64::from(number(text.strip_prefix(['+', '-']).unwrap_or(text))?);
    Ok(if text.starts_with('-') { -size } else { size })
}

impl Display for BoundedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.sides;
        match self.seams {
            Seams::None => write!(f, "P{width},{height}"),
            Seams::Torus([0, 0]) => write!(f, "T{width},{height}"),
            Seams::Torus([slip, 0]) => write!(f, "T{width}{slip:+},{height}"),
            Seams::Torus([_, slip]) => write!(f, "T{width},{height}{slip:+}"),
            Seams::Twisted([true, true]) => write!(f, "C{width},{height}"),
            Seams::Twisted([true, _]) => write!(f, "K{width}*,{height}"),
            Seams::Twisted(_) => write!(f, "K{width},{height}*"),
            Seams::Sphere => write!(f, "S{width}"),
        }
    }
}
